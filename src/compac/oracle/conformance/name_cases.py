"""The cases for spaces and for names on demand: fixed ones, and drawn ones."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from compac.oracle.conformance.fixed_cases import FixedCase
from compac.oracle.conformance.geometry import fractions, label_near
from compac.oracle.conformance.hidden import DEEPEST, NAMINGS, hidden_points, space_of
from compac.oracle.conformance.laws import MOST_FUEL
from compac.oracle.conformance.requests import Requests
from compac.oracle.spaces import CYLINDER
from compac.oracle.wire import Field, Params

_IDS = "pqrstuvw"
_LINE, _PLANE = ({"kind": "reals", "dim": dimension} for dimension in (1, 2))
_CANTOR, _NATURALS = {"kind": "cantor"}, {"kind": "naturals"}
_BALL = {"space": _LINE, "center": ["1/6"], "radius": "1/3", "name": "p"}
_DISC = {"space": _PLANE, "center": ["1/6", "1/6"], "radius": "1/3", "name": "p"}
_MUCH_FUEL = 4096
_LONG = 260  # bits of a string. Reading each entry up to there takes quadratic time


def _point(near: list[str], toward: list[int], naming: str) -> Params:
    return {"near": near, "toward": toward, "naming": naming}


def _case(params: Params, depth: int, *points: Params) -> Params:
    ids = [_IDS[k] if len(points) <= len(_IDS) else f"p{k}" for k in range(len(points))]
    return params | {"hidden": {"depth": depth, "points": dict(zip(ids, points, strict=True))}}


def _hiding(case: Params, **more: object) -> Params:
    return case | {"hidden": case["hidden"] | more}


def _sample(of: Params, fit: list[str], depth: int, *points: Params) -> Params:
    case = _case({"class": of}, depth, *points)
    hidden = hidden_points(case)
    labels = [label_near(of, fractions(fit), x.point, Fraction(0))[0] for x in hidden.values()]
    rest = {"names": list(hidden), "labels": labels, "hidden": case["hidden"] | {"fit": fit}}
    return {"class": of} | rest


_EDGES: list[tuple[Params, str, str]] = [
    ({"kind": "threshold"}, "1/2", "1/2"),
    ({"kind": "interval"}, "0 1", "1"),
    ({"kind": "stump", "dim": 2}, "1 -1 0", "5/4 0"),
    ({"kind": "box", "dim": 1}, "-1 0", "-1"),
    ({"kind": "halfspace", "dim": 1}, "1 1", "-1"),
]
"""A class, an early index, and a place on its boundary."""


_THIRDS: list[tuple[Params, str, str]] = [
    ({"kind": "threshold"}, "1/3", "1/3"),
    ({"kind": "interval"}, "0 2/3", "2/3"),
    ({"kind": "stump", "dim": 2}, "1 -1 1/3", "5/4 1/3"),
    ({"kind": "box", "dim": 2}, "-1 1 -1/3 1", "1/4 -1/3"),
    ({"kind": "halfspace", "dim": 2}, "1/3 1 1/3", "1 -2/3"),
]
"""The same for a given index, which need not be early: on the last axis, and at no binary place."""


def _chases() -> Iterator[tuple[str, str, Params]]:
    """Each name is on the wrong side of a boundary, for as long as it can be."""
    for way, side, naming, opposite in (("above", 1, "low", "high"), ("below", -1, "high", "low")):
        one, other = _point(["1/2"], [side], naming), _point(["1/2"], [0], opposite)
        yield "name.compare", way, _case({"left": "p", "right": "q"}, 5, one, other)
        yield "ball.contains", f"reals/{way}", _case(_BALL, 5, one)
        for of, index, place in ((of, i.split(), x.split()) for of, i, x in _THIRDS):
            asked = {"class": of, "index": index, "name": "p"}
            this = _point(place, [side] * len(place), naming)
            yield "presentation.label", f"{of['kind']}/{way}", _case(asked, 5, this)
        for of, index, place in ((of, i.split(), x.split()) for of, i, x in _EDGES):
            this, that = (_point(place, [s] * len(place), naming) for s in (side, -side))
            yield "erm.run", f"{of['kind']}/{way}", _sample(of, index, 5, this, that)
    yield "ball.contains", "reals/last-axis", _case(_DISC, 5, _point(["0", "1/2"], [0, 1], "low"))
    for way, side, naming, fit in (("above", 1, "low", "1"), ("below", -1, "high", "-1")):
        lone = _sample({"kind": "threshold"}, [fit], 5, _point(["0"], [side], naming))
        yield "erm.run", f"threshold/alone-{way}", lone


def _unnested() -> Iterator[tuple[str, str, Params]]:
    one, other = _point(["1/2"], [1], "jumping"), _point(["1/2"], [0], "low")
    label = {"class": {"kind": "threshold"}, "index": ["1/2"], "name": "p"}
    yield "name.compare", "unnested", _case({"left": "p", "right": "q"}, 5, one, other)
    yield "ball.contains", "reals/unnested", _case(_BALL, 5, one)
    yield "presentation.label", "threshold/unnested", _case(label, 5, one)
    yield "erm.run", "threshold/unnested", _sample({"kind": "threshold"}, ["1/2"], 5, one)


def _much_fuel() -> Iterator[tuple[str, str, Params]]:
    for method, name, case in _unnested():
        yield method, name.replace("unnested", "much-fuel"), _hiding(case, fuel=_MUCH_FUEL)


def _last_digits() -> Iterator[tuple[str, str, Params]]:
    """The spaces and the classes in which no point can be chased."""
    string, large = list("011" * _LONG)[:_LONG], [str(2**_LONG)]
    ball = {"space": _CANTOR, "center": string, "radius": f"3/{2 ** (_LONG + 1)}", "name": "p"}
    cylinder = {"class": {"kind": CYLINDER}, "index": string, "name": "p"}
    for way, bits in (("inside", string), ("outside", [*string[:-1], "0"])):
        point = _point(bits, [], "plain")
        yield "ball.contains", f"cantor/{way}", _case(ball, _LONG, point)
        yield "presentation.label", f"{CYLINDER}/{way}", _case(cylinder, _LONG, point)
    ball = {"space": _NATURALS, "center": large, "radius": "1/2", "name": "p"}
    yield "ball.contains", "naturals/next", _case(ball, 0, _point([str(2**_LONG + 1)], [], "plain"))
    table, last = {"kind": "table", "rows": ["110", "111"]}, _point(["2"], [], "plain")
    asked = {"class": table, "index": ["1"], "name": "p"}
    yield "presentation.label", "table/last", _case(asked, 0, last)
    yield "erm.run", "table/last", _sample(table, ["1"], 0, last)
    twins = (_point(list(bits), [], "plain") for bits in ("011", "010"))
    yield "erm.run", f"{CYLINDER}/last", _sample({"kind": CYLINDER}, list("011"), 3, *twins)
    for space, a, b in (
        (_PLANE, ["0", "1/3"], ["0", "0"]),
        (_CANTOR, string, string[:-1]),
        (_NATURALS, large, [str(2**_LONG + 1)]),
    ):
        pair = {"space": space, "a": a, "b": b, "bits": DEEPEST}
        yield "space.distance", f"{space['kind']}/last", pair


def _most_fuel() -> Iterator[tuple[str, str, Params]]:
    """One case for each class and space."""
    for method, name, case in [*_chases(), *_last_digits()]:
        kind, _, way = name.rpartition("/")
        if way in ("above", "inside", "next", "last") and "hidden" in case:
            yield method, f"{kind}/most-fuel".lstrip("/"), _hiding(case, fuel=MOST_FUEL)


_DEGENERATE: list[tuple[str, Params, str, str]] = [
    ("single-point", {"kind": "interval"}, "0 0", "0"),
    ("reversed", {"kind": "interval"}, "1 0", "1/2"),
    ("reversed-end", {"kind": "interval"}, "1 0", "1"),
    ("single-point", {"kind": "box", "dim": 1}, "0 0", "0"),
    ("flat", {"kind": "box", "dim": 2}, "0 1 2 2", "1/2 2"),
    ("reversed", {"kind": "box", "dim": 2}, "1 0 1 0", "1/2 1/2"),
    ("reversed-side", {"kind": "box", "dim": 2}, "0 1 1 0", "0 1"),
    ("zero", {"kind": "halfspace", "dim": 1}, "0 0", "0"),
    ("constant-zero", {"kind": "halfspace", "dim": 2}, "0 0 0", "1 1"),
    ("constant-one", {"kind": "halfspace", "dim": 2}, "0 0 1/1024", "0 0"),
    ("negative", {"kind": "halfspace", "dim": 2}, "0 0 -1/1024", "0 0"),
    ("zero-weight", {"kind": "halfspace", "dim": 2}, "0 1 0", "0 1"),
    ("empty-string", {"kind": CYLINDER}, "", "1"),
    ("zeros", {"kind": CYLINDER}, "0 0", ""),
    ("one-cell", {"kind": "table", "rows": ["0"]}, "0", "0"),
]
"""A class, an index, and an exact point that would be on the boundary, if there were one there."""


def _degenerate() -> Iterator[tuple[str, str, Params]]:
    for name, of, index, place in _DEGENERATE:
        asked, near = {"class": of, "index": index.split(), "name": "p"}, place.split()
        point = _point(near, [0] * len(near) * (space_of(asked)["kind"] == "reals"), "plain")
        yield "presentation.label", f"{of['kind']}/{name}", _case(asked, 2, point)
    for of, fit in (({"kind": "interval"}, "-1 1"), ({"kind": "halfspace", "dim": 1}, "0 1")):
        lone = _sample(of, fit.split(), 5, _point(["0"], [1], "plain"))
        yield "erm.run", f"{of['kind']}/after-empty", lone


def across_a_gap(kind: str, gap: str, side: int, depth: int) -> Params:
    """A sample of two points, and a fit whose boundary is between them.

    The `gap` has a place for each point, and between them the fit's. The points lie about 2^-depth
    inside their places if `side` is 1, outside if it is -1, and at them if it is 0.
    """
    low, cut, high = gap.split()
    ends = ["-1", cut] if Fraction(cut) > 0 else [cut, "1"]
    of, fit = {
        "threshold": ({}, [cut]),
        "interval": ({}, ends),
        "stump": ({"dim": 2}, ["1", "-1", cut]),
        "box": ({"dim": 1}, ends),
        "halfspace": ({"dim": 1}, ["1", str(-Fraction(cut))]),
    }[kind]
    other = ["5/4"] * (kind == "stump")
    points = (
        _point([*other, place], [1] * len(other) + [toward], "plain")
        for place, toward in ((low, side), (high, -side))
    )
    return _sample({"kind": kind} | of, fit, depth, *points)


_WIDE = ["1/4 3/8 1/2", "-1 -3/4 -1/2", "-4 -3 -2"]
_GAPS = {
    "threshold": [*_WIDE, "21/64 1/3 11/32", "-39/100 -5/13 -19/50", "2 5/2 3"],
    "interval": _WIDE,
    "stump": [*_WIDE, "2 5/2 3"],
    "box": _WIDE,
    "halfspace": ["1/3 2/5 1/2", "-6 -5 -4"],
}
"""Orders by height, by powers of 2 or 10 and by the Calkin-Wilf tree all reach these.

An index of several numbers comes later in any order, so its gaps are wider.
"""

_FAR = {"threshold": "6 7 8", "interval": "2 3 4", "stump": "6 7 8", "box": "2 3 4"}
"""An order that refines much faster than it spreads may need more fuel than we give for these."""


def _gaps() -> Iterator[tuple[str, str, Params]]:
    for kind, gaps in _GAPS.items():
        for number, gap in enumerate(gaps, 1):
            yield "erm.run", f"{kind}/gap-{number}", across_a_gap(kind, gap, 1, 12)
    twins = (_point(list(bits), [], "plain") for bits in ("0110111", "0110110"))
    yield "erm.run", f"{CYLINDER}/gap", _sample({"kind": CYLINDER}, list("0110111"), 7, *twins)
    table = {"kind": "table", "rows": [f"{row:08b}" for row in range(256)]}
    columns = (_point([str(column)], [], "plain") for column in range(8))
    yield "erm.run", "table/gap", _sample(table, ["255"], 0, *columns)


def _far_gaps() -> Iterator[tuple[str, str, Params]]:
    for kind, gap in _FAR.items():
        yield "erm.run", f"{kind}/far", _hiding(across_a_gap(kind, gap, 1, 12), pending="undecided")
    below = across_a_gap("threshold", "-8 -7 -6", 1, 12)
    yield "erm.run", "threshold/far-below", _hiding(below, pending="undecided")


def _narrow_gaps() -> Iterator[tuple[str, str, Params]]:
    for kind in _GAPS:
        case = across_a_gap(kind, "1/3 1/3 1/3", -1, 100)
        yield "erm.run", f"{kind}/narrow", _hiding(case, pending="passes")


def _exact_points() -> Iterator[tuple[str, str, Params]]:
    for kind in _GAPS:
        for way, gap in (("above", "0 1/2 1"), ("below", "-1 -1/2 0")):
            yield "erm.run", f"{kind}/exact-{way}", across_a_gap(kind, gap, 0, 2)


def _lists() -> Iterator[tuple[str, str, Params]]:
    spaces = {"line": _LINE, "plane": _PLANE, "naturals": _NATURALS, "cantor": _CANTOR}
    return (("space.ideal_point", name, {"space": space}) for name, space in spaces.items())


def fixed_scenes() -> Iterator[FixedCase]:
    for family, note in (
        (_chases, "a point just past the depth to which it has read"),
        (_unnested, "an early entry settles it, and a later one doesn't"),
        (_much_fuel, "much more fuel must keep the answer"),
        (_last_digits, "only the last digit settles it"),
        (_most_fuel, "the greatest fuel must keep the answer"),
        (_degenerate, "a degenerate index follows the same rule as any other"),
        (_gaps, "the search must reach a fit, since the ideal points are dense"),
        (_far_gaps, "each fit is far from 0"),
        (_narrow_gaps, "a search may never reach so narrow a gap, but a rounded index misses it"),
        (_exact_points, "the points are on the boundaries of the simplest indices"),
        (_lists, "the ideal points must be dense"),
    ):
        for method, name, case in family():
            yield FixedCase(f"{method}/{name}", method, case, note, is_chased=family is _chases)


def late_example(rows: int) -> Params:
    """A sample for thresholds whose only 0 is its last example."""
    ones, zero = [_point(["1/2"], [1], "plain")] * (rows - 1), _point(["1/2"], [-1], "plain")
    return _sample({"kind": "threshold"}, ["1/2"], 2, *ones, zero)


class NameCases(Requests):
    """`kind` is the class or the space."""

    dimensions = (1, 2, 2, 3, 8)

    def space(self) -> Params:
        is_real = self.kind == "reals"
        return {"kind": self.kind} | ({"dim": self.draw.choice(self.dimensions)} if is_real else {})

    def string(self, length: int) -> list[str]:
        return [self.draw.choice("01") for _ in range(length)]

    def place(self, space: Params) -> list[str]:
        if space["kind"] == "reals":
            return [str(self.number()) for _ in range(space["dim"])]
        if space["kind"] == "cantor":
            return self.string(self.draw.choice((0, 1, 2, 3, 5, 9, 70)))
        return [str(self.draw.choice((0, 1, 2, 7, 2**64, 2**64 + 1)))]

    def altered(self, string: list[str], place: int) -> list[str]:
        """The same point of Cantor space up to a place, and from there on any."""
        return [*string, *"0" * place][:place] + self.string(self.draw.index(4))

    def hide(self, near: list[str], space: Params, sides: tuple[int, ...] = (1, -1, 0)) -> Params:
        toward = [self.draw.choice(sides) for _ in near if space["kind"] == "reals"]
        return _point(near, toward, self.draw.choice(NAMINGS))

    def depth(self) -> int:
        return self.draw.choice((0, 1, 2, 3, 5, 8, 13, 20, 31, 55))

    def order(self) -> Params:
        left = self.place(_LINE)
        right = self.draw.choice((left, left, left, self.place(_LINE)))
        points = self.hide(left, _LINE), self.hide(right, _LINE)
        return _case({"left": "p", "right": self.draw.choice("qqqqqqqp")}, self.depth(), *points)

    def membership(self) -> Params:
        draw, space, depth = self.draw, self.space(), self.depth()
        center, radius = self.place(space), Fraction(draw.choice((1, 2, 2, 3, 4)), 2)
        if self.kind == "reals":
            radius = abs(self.number()) or radius
            shares = [Fraction(draw.choice((0, 3, -3)), 4) for _ in center]
            shares[draw.index(len(center))] = Fraction(draw.choice((1, -1, 1, -1, 0, 2)))
            near = [str(c + s * radius) for c, s in zip(fractions(center), shares, strict=True)]
        elif self.kind == "cantor":
            radius, near = radius / 2**depth, self.altered(center, max(depth - draw.index(2), 0))
        else:
            near = draw.choice((center, self.place(space)))
        ball = {"space": space, "center": center, "radius": str(radius), "name": "p"}
        return _case(ball, depth, self.hide(near, space))

    def labelling(self) -> Params:
        depth, of = self.depth(), {"kind": CYLINDER}
        if self.kind == CYLINDER:
            index = self.string(depth)
            near = self.altered(index, max(depth - self.draw.index(2), 0))
        else:
            of = self.hypothesis_class()
            numbers = self.index(of)
            index, near = list(map(str, numbers)), list(map(str, self.edge(of, numbers)))
        asked = {"class": of, "index": index, "name": "p"}
        return _case(asked, depth, self.hide(near, space_of(asked)))

    def early(self, of: Params) -> list[str]:
        """An index that any sensible order of ideal points soon reaches."""
        if self.kind == CYLINDER:
            return self.string(self.draw.index(4))
        entries = Field(of).hypothesis_class().entries
        index = [self.entry(of, entry) for entry in entries]
        for k, entry in enumerate(entries):
            if entry == "cutoff":
                index[k] = Fraction(self.draw.integer(-4, 4), 2)
            elif entry in ("weight", "offset"):
                index[k] = Fraction(self.draw.integer(-1, 1))
            elif entry == "high":
                index[k - 1 : k + 1] = map(Fraction, self.draw.choice(((0, 1), (-1, 0), (-1, 1))))
        return list(map(str, index))

    def example(self, of: Params, fit: list[str]) -> Params:
        draw, space = self.draw, space_of({"class": of})
        if self.kind == CYLINDER:
            near = self.altered(fit, draw.integer(0, len(fit) + 1))
        elif "rows" in of:
            near = [str(draw.index(len(of["rows"][0])))]
        elif draw.index(3):
            near = [str(Fraction(draw.integer(-10, 10), 4)) for _ in range(space["dim"])]
        else:
            near = list(map(str, self.edge(of, fractions(fit))))
        return self.hide(near, space, (1, -1))

    def realizable(self, size: int) -> Params:
        of: Params = {"kind": CYLINDER} if self.kind == CYLINDER else self.hypothesis_class()
        if "dim" in of and "feature" not in Field(of).hypothesis_class().entries:
            of["dim"] = min(of["dim"], 2)  # or no index would be early
        fit = self.early(of)
        points = [self.example(of, fit) for _ in range(size)]
        return _sample(of, fit, self.draw.choice((3, 5, 8, 13, 31)), *points)

    def learning(self) -> Params:
        """Now and then one point has both labels, so that no answer is true."""
        case = self.realizable(self.draw.integer(0, 5))
        if case["names"] and self.draw.index(8) == 0:
            case["hidden"]["points"]["z"] = case["hidden"]["points"]["p"]
            case["names"].append("z")
            case["labels"].append(1 - case["labels"][0])
        return case

    def position(self) -> Params:
        return {"space": self.space(), "position": self.draw.index(self.draw.choice((8, 250)))}

    def pair(self) -> Params:
        space = self.space()
        a, b = self.place(space), self.place(space)
        if self.kind == "cantor" and self.draw.index(3):
            b = self.altered(a, self.depth())
        return {"space": space, "a": a, "b": self.draw.choice((b, b, b, a)), "bits": self.bits()}


NAME_CASES: dict[str, Callable[[NameCases], Params]] = {
    "name.compare": NameCases.order,
    "ball.contains": NameCases.membership,
    "presentation.label": NameCases.labelling,
    "erm.run": NameCases.learning,
    "space.ideal_point": NameCases.position,
    "space.distance": NameCases.pair,
}
