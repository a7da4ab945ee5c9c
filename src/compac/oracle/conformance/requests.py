"""Draws small, awkward requests for each method, within what an implementation offers."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

from compac.answers.classes import CLASSES, Entry
from compac.claims.domains import Draw
from compac.oracle.conformance.capabilities import Capabilities
from compac.oracle.conformance.geometry import fractions, reference_of
from compac.oracle.conformance.values import is_fair, operations
from compac.oracle.wire import OPERATIONS, TABLE, Field, Params

_TWO = Fraction(2)


def _entries(of: Params) -> tuple[Entry, ...]:
    return Field(of).hypothesis_class().entries


class SeededDraw(Draw):
    """Python's `random()` is the same in every version, which Hypothesis's choices are not."""

    def __init__(self, random: Random) -> None:
        super().__init__("search")
        self._random = random

    def _choose(self, low: int | None, high: int | None) -> int:
        assert low is not None and high is not None
        return low + int(self._random.random() * (high - low + 1))


class Requests:
    """`kind` is the class, for the methods that take one."""

    dimensions: tuple[int, ...] = (2, 1, 2, 3)
    lengths: tuple[int, ...] = (1, 2, 3, 5, 8, 12, 30)  # of names

    def __init__(self, draw: Draw, offer: Capabilities, kind: str) -> None:
        self.draw, self.offer, self.kind = draw, offer, kind

    def small(self) -> Fraction:
        over = self.draw.choice((1, 2, 4, 16) if self.offer.floats else (1, 2, 3, 10))
        return Fraction(self.draw.integer(-9, 9), over)

    def number(self) -> Fraction:
        scale = self.draw.choice((0, 0, 0, 0, 0, 30, -30, 90, -90))
        return self.small() * _TWO**scale

    def expression(self, depth: int) -> Any:
        draw, offered = self.draw, self.offer.operations
        if depth == 0 or not offered or draw.index(6) == 5:
            return str(self.number())
        operation, x = draw.choice(offered), self.expression(depth - 1)
        if draw.index(5) == 4:
            q = str(abs(self.small()))
            disguises = [
                ["sub", x, x],
                ["div", x, x],
                ["mul", ["sqrt", q], ["sqrt", q]],
                ["log", ["exp", q]],
                ["sub", ["add", q, x], x],
            ]
            built = draw.choice(disguises)
        elif operation == "pow":
            built = [operation, x, draw.integer(-5, 9)]
        else:
            arity = OPERATIONS[operation][0]
            built = [operation, *([x, self.expression(depth - 1)] if arity == 2 else [x] * arity)]
        return built if operations(built) <= set(offered) and is_fair(built) else x

    def bits(self) -> int:
        return self.draw.choice((0, 1, 4, 10, 30, 52, 53, 64, 100, 200))

    def approx(self) -> Params:
        return {"expr": self.expression(3), "bits": self.bits()}

    def compare(self) -> Params:
        left, bits = self.expression(2), self.bits()
        if "add" in self.offer.operations and self.draw.index(3):
            gap = self.draw.choice((0, 1, -1, 2, -2, 3, -3, 4)) / _TWO ** (bits + 1)
            return {"left": ["add", str(gap), left], "right": left, "bits": bits}
        return {"left": left, "right": self.expression(2), "bits": bits}

    def image(self) -> Params:
        operation = self.draw.choice(
            [o for o in self.offer.operations if o not in ("pi", "pow")] or ["neg"]
        )
        balls = []
        for place in range(OPERATIONS[operation][0]):
            center = self.small() if operation == "exp" else self.number()
            radius = self.draw.choice((0, 1, 1, 3)) * _TWO ** self.draw.choice(
                (0, -2, -40, -42, -70, 2)
            )
            if operation in ("sqrt", "log") or (operation == "div" and place == 1):
                center = (center if operation == "div" else abs(center)) or Fraction(1)
                radius = min(radius, abs(center) * (1 if operation == "sqrt" else Fraction(7, 8)))
            balls.append({"center": str(center), "radius": str(radius)})
        return {"operation": operation, "balls": balls}

    def machine(self) -> Params:
        draw = self.draw
        states, symbols = draw.integer(1, 4), draw.choice((2, 2, 3, 4))
        moves = [
            f"{draw.index(symbols)}{draw.choice('RL')}{draw.choice('ABCD'[:states])}"
            for _ in range(states * symbols)
        ]
        moves[draw.index(len(moves))] = draw.choice(("1RZ", "---", "0LZ", "1LH"))
        rows = ["".join(moves[k : k + symbols]) for k in range(0, len(moves), symbols)]
        return {"machine": "_".join(rows), "fuel": draw.integer(0, draw.choice((8, 40, 2000)))}

    def rows(self, most: int, width: int) -> list[str]:
        return [f"{self.draw.index(2**width):0{width}b}" for _ in range(self.draw.integer(1, most))]

    def dimension(self) -> Params:
        return {"rows": self.rows(20, self.draw.integer(1, 7))}

    def hypothesis_class(self) -> Params:
        if self.kind == TABLE:
            return {"kind": TABLE, "rows": self.rows(6, self.draw.integer(1, 5))}
        flat = CLASSES[self.kind].on_the_line
        return {"kind": self.kind} | ({} if flat else {"dim": self.draw.choice(self.dimensions)})

    def entry(self, of: Params, entry: Entry) -> Fraction:
        if entry == "row":
            return Fraction(self.draw.index(len(of["rows"])))
        if entry == "feature":
            return Fraction(self.draw.index(of["dim"]))
        return Fraction(self.draw.choice((1, -1))) if entry == "direction" else self.small()

    def index(self, of: Params) -> list[Fraction]:
        entries = _entries(of)
        index = [self.entry(of, entry) for entry in entries]
        if "low" in entries and self.draw.index(4):
            index = [end for k in range(0, len(index), 2) for end in sorted(index[k : k + 2])]
        return index

    def edge(self, of: Params, index: list[Fraction]) -> list[Fraction]:
        """A point that is often on the boundary of `index`."""
        draw, entries, point = self.draw, _entries(of), []
        if "rows" in of:
            return [Fraction(draw.index(len(of["rows"][0])))]
        for axis in range(of.get("dim", 1)):
            edges = index[2 * axis : 2 * axis + 2] if "low" in entries else index[-1:]
            point.append(draw.choice([*edges, *edges, sum(edges, Fraction(0)) / 2, self.small()]))
        if "weight" in entries and index[0] and not self.offer.floats and draw.index(3):
            point[0] -= (
                sum(w * x for w, x in zip(index, [*point, Fraction(1)], strict=True)) / index[0]
            )
        return point

    def name(self, of: Params, index: list[Fraction]) -> list[list[str]]:
        """Of a point that is a few last tolerances from the boundary of `index`, or clear of it."""
        if "rows" in of:
            return [list(map(str, self.edge(of, index)))]
        draw = self.draw
        length, point = draw.choice(self.lengths), self.edge(of, index)
        point = [x + draw.integer(-24, 24) / _TWO ** (length + 1) for x in point]
        errors = [Fraction(draw.choice((0, 15, -15, 8)), 16) for _ in range(2 * len(point))]
        return [
            [str(x + errors[2 * k + n % 2] / 2**n) for k, x in enumerate(point)]
            for n in range(length)
        ]

    def evaluate(self) -> Params:
        of = self.hypothesis_class()
        index = self.index(of)
        return {"class": of, "index": list(map(str, index)), "name": self.name(of, index)}

    def label(self, of: Params, index: list[Fraction], point: list[str]) -> int:
        return int(reference_of(of).label(index, fractions(point)))

    def search(self) -> Params:
        of = self.hypothesis_class()
        listed = [self.index(of) for _ in range(self.draw.integer(1, 6))]
        names = [self.name(of, self.draw.choice(listed)) for _ in range(self.draw.integer(1, 3))]
        target = self.draw.choice(listed)
        labels = [self.label(of, target, name[-1]) for name in names]
        return {
            "class": of,
            "ideal_points": [list(map(str, i)) for i in listed],
            "names": names,
            "labels": labels,
        }

    def sample(self) -> Params:
        """On a small grid, for its ties, which is then squeezed or stretched."""
        draw, of = self.draw, self.hypothesis_class()
        dimension, target = of.get("dim", 1), self.index(of)
        most = (8 if dimension < 3 else 6) if "weight" in _entries(of) else 10
        low, high = (
            (0, len(of["rows"][0]) - 1) if "rows" in of else (-(span := draw.choice((2, 5))), span)
        )
        grid = [
            [draw.integer(low, high) for _ in range(dimension)]
            for _ in range(draw.integer(0, most))
        ]
        labels = [self.label(of, target, list(map(str, point))) for point in grid]
        if self.kind in self.offer.agnostic and draw.index(4):
            labels = [draw.index(2) for _ in grid]
        maps: list[tuple[int, Fraction]] = [(0, Fraction(1))] * 4 + [
            (0, _TWO**-30),
            (1, _TWO**-52),
            (0, _TWO**100),
        ]
        maps += [] if self.offer.floats else [(0, Fraction(1, 10)), (1, _TWO**-70)]
        offset, scale = maps[0] if "rows" in of else draw.choice(maps)
        return {
            "class": of,
            "points": [[str(offset + scale * c) for c in point] for point in grid],
            "labels": labels,
        }

    def predict(self) -> Params:
        params = self.sample()
        points, of = params["points"], params["class"]
        fresh = [["0"] * of.get("dim", 1)]
        if points and "rows" not in of:
            one, other = (list(map(Fraction, self.draw.choice(points))) for _ in range(2))
            fresh = [
                [str(a + share * (b - a)) for a, b in zip(one, other, strict=True)]
                for share in (2, -1)
            ]
        return params | {"queries": [list(q) for q in dict.fromkeys(map(tuple, [*points, *fresh]))]}


BUILDERS: dict[str, Callable[[Requests], Params]] = {
    "real.approx": Requests.approx,
    "real.compare": Requests.compare,
    "ball.image": Requests.image,
    "machine.run": Requests.machine,
    "presentation.evaluate": Requests.evaluate,
    "erm.search": Requests.search,
    "learn.index": Requests.sample,
    "learn.predict": Requests.predict,
    "vc.dimension": Requests.dimension,
}
