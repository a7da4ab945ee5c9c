"""Fixed hard cases. Each aims at a mistake that implementers make. Their ids never change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from compac.oracle.wire import Params


@dataclass(frozen=True)
class FixedCase:
    id: str
    method: str
    params: Params
    note: str
    is_chased: bool = False
    """Whether a pass is followed by the same case, with its hidden points deeper."""


def _two(power: int, plus: int | Fraction = 0) -> str:
    return str(Fraction(2) ** power + plus)


_PI, _ROOT = ["pi"], ["sqrt", "2"]
_ZERO, _TWO = ["sub", _PI, _PI], ["mul", _ROOT, _ROOT]
_NEXT = _two(-52, 1)  # the double after 1

_APPROX: list[tuple[str, Any, int, str]] = [
    ("constant", "-7/3", 20, "a negative rational with no finite binary form"),
    ("decimal", "1.5e-8", 60, "a decimal with an exponent is read exactly"),
    ("zero-bits", "5/2", 0, "a tolerance of 1"),
    ("at-the-bound", "3", 4, "an error of exactly 2^-bits is too much"),
    ("long", "1" + "0" * 400 + "1/3", 10, "a numeral too long for a double"),
    ("root", _ROOT, 200, "more bits than a double has"),
    ("large-root", ["sqrt", "10000000"], 50, "the tolerance is absolute, not relative"),
    ("root-squared", _TWO, 120, "2 in disguise"),
    (
        "root-of-zero",
        ["sqrt", _ZERO],
        40,
        "a root near 0 needs twice the bits, and mustn't go negative",
    ),
    (
        "root-of-tiny",
        ["sqrt", _two(-70)],
        40,
        "an argument below the tolerance whose root is above it",
    ),
    ("exp-of-zero", ["exp", _ZERO], 60, "zero in disguise"),
    ("abs-of-zero", ["abs", _ZERO], 60, "a sign that can't be decided"),
    ("min-of-equals", ["min", _TWO, "2"], 60, "a comparison that can't be decided"),
    ("max-of-equals", ["max", "2", _TWO], 60, "a comparison that can't be decided"),
    ("cancellation", ["sub", ["add", _ROOT, _two(200)], _two(200)], 30, "200 bits cancel"),
    ("large-product", ["mul", _two(100), _ROOT], 20, "a factor magnifies the other's error"),
    ("small-divisor", ["div", "1", ["sub", _NEXT, "1"]], 20, "values one double apart"),
    (
        "near-divisor",
        ["div", "1", ["sub", _PI, "884279719003555/281474976710656"]],
        20,
        "π less its double",
    ),
    ("third", ["div", "-1", "3"], 90, "a quotient past the precision of a double"),
    ("large-exp", ["exp", "200"], 20, "a result of 289 bits"),
    ("negative-exp", ["exp", "-40"], 80, "a series that cancels"),
    ("log-near-one", ["log", _NEXT], 130, "values one double apart"),
    ("log-of-tiny", ["log", _two(-300)], 30, "an argument below the tolerance"),
    ("huge-angle", ["sin", _two(300)], 30, "reducing an angle takes as many bits of π as it has"),
    ("huge-cosine", ["cos", "10000000000000000000000"], 30, "a huge angle"),
    ("sine-of-pi", ["sin", _PI], 100, "zero in disguise"),
    ("atan-of-one", ["atan", "1"], 70, "the plain series hardly converges here"),
    ("atan-of-large", ["atan", "-1048576"], 70, "outside the series' radius"),
    ("pi", _PI, 300, "more bits than a stored constant has"),
    ("zero-to-zero", ["pow", "0", 0], 10, "anything to the power 0 is 1"),
    ("negative-power", ["pow", "-3/2", -3], 60, "a negative base and exponent"),
    ("large-power", ["pow", _ROOT, 201], 20, "a power magnifies the error"),
]

_COMPARE: list[tuple[str, Any, Any, int, str]] = [
    ("equal", "1/2", "0.5", 30, "one number written two ways"),
    ("disguised", _TWO, "2", 100, "equal numbers that rounding tells apart"),
    ("zero", _ZERO, "0", 60, "zero in disguise"),
    ("at-the-bound", _two(-10), "0", 10, "a gap of exactly 2^-bits is not close"),
    ("at-the-bound-below", "2", ["add", _TWO, _two(-40)], 40, "a disguised gap of exactly 2^-bits"),
    ("one-double-apart", "1", _NEXT, 60, "values one double apart"),
    ("past-doubles", ["add", "1", _two(-80)], "1", 90, "a gap that a double loses"),
    ("large", _two(200), ["add", _two(200), "1"], 4, "the tolerance is absolute, not relative"),
    (
        "almost-integer",
        ["exp", ["mul", _PI, ["sqrt", "163"]]],
        ["mul", "640320", "410009702400"],
        50,
        "large values",
    ),
    ("pi", _PI, "884279719003555/281474976710656", 70, "π is above its double"),
]

_IMAGES: list[tuple[str, str, str, str]] = [
    ("exact-exp", "exp", "1/2 0", "an exact ball has an irrational image"),
    ("exact-root", "sqrt", "2 0", "an exact ball has an irrational image"),
    ("exact-quotient", "div", "1 0 3 0", "a rounded centre needs a radius"),
    ("rounded-sum", "add", f"1 0 {_two(-80)} 0", "a rounded centre needs a radius"),
    ("peak", "sin", "3/2 1/4", "the maximum is inside the ball"),
    ("trough", "cos", "3 1/2", "the minimum is inside the ball"),
    ("whole-turn", "sin", "0 7", "both extremes are inside the ball"),
    ("huge-angle", "sin", f"{_two(100)} 0", "a huge angle"),
    ("kink", "abs", "1/4 1", "the minimum is inside the ball"),
    ("across-zero", "mul", "1/2 2 -1 3", "both factors change sign"),
    ("second-order", "mul", "0 1 0 1", "the product of the radii counts"),
    ("radii-add", "sub", "1 1/2 1 1/2", "radii add, even in a difference"),
    ("near-pole", "div", "1 1/2 -1 63/64", "a first-order estimate is far too small"),
    ("touches-zero", "sqrt", "1 1", "the ball reaches the end of the domain"),
    ("steep-log", "log", "1 63/64", "a first-order estimate is far too small"),
    ("convex", "exp", "2 3", "a first-order estimate is too small"),
    ("overlap-min", "min", "0 1 1/2 4", "the ball with the larger centre has the least value"),
    ("overlap-max", "max", "0 4 1/2 1", "the ball with the smaller centre has the greatest value"),
    ("tight-sine", "sin", f"1 {_two(-40)}", "[-1, 1] is valid but doesn't tighten"),
    ("tight-atan", "atan", f"-16 {_two(-40)}", "the image must tighten"),
    ("negation", "neg", "3 1/2", "the radius stays positive"),
]

_MACHINES = [
    ("no-fuel", "1RB1LB_1LA1RZ", 0, "no step is taken"),
    ("one-short", "1RB1LB_1LA1RZ", 5, "the fuel ends one step before the halt"),
    ("last-step", "1RB1LB_1LA1RZ", 6, "the halting move uses the last of the fuel"),
    ("spare-fuel", "1RB1LB_1LA1RZ", 100, "the halting move counts as a step"),
    ("halting-write", "1RZ1RZ", 1, "the halting move writes"),
    ("halting-erase", "1RB0RZ_1LA1LA", 9, "the halting move may write a blank"),
    ("dashes", "1RB---_------", 5, "--- acts as 1RZ"),
    ("other-letter", "1RB1LB_1LA1RH", 50, "any letter with no row halts"),
    ("next-letter", "1RB1LB_1LA1RC", 50, "any letter with no row halts"),
    (
        "eight-states",
        "1RB---_1RC---_1RD---_1RE---_1RF---_1RG---_1RH---_1LZ---",
        50,
        "H is a state if it has a row",
    ),
    ("far-left", "1LA1LA", 70_000, "a long tape, leftwards"),
    ("far-right", "1RB---_0RA---", 70_000, "a long tape, rightwards"),
    (
        "three-symbols",
        "1RB2LB1RZ_2LA2RB1LB",
        100,
        "each symbol but 0 is non-blank, and counts once",
    ),
    ("four-states", "1RB1LB_1LA0LC_1RZ1LD_1RD0RA", 107, "the longest halting run with 4 states"),
    ("in-place", "1RB1RB_1LA1LA", 1001, "a machine that loops still takes every step"),
]

_T, _I = {"kind": "threshold"}, {"kind": "interval"}
_S, _B, _H = ({"kind": kind, "dim": 2} for kind in ("stump", "box", "halfspace"))
_TABLE = {"kind": "table", "rows": ["0110", "0011", "0110", "1000"]}


def _points(text: str) -> list[list[str]]:
    return [point.split(",") for point in text.split()]


def _steady(point: str, length: int) -> list[list[str]]:
    return [point.split(",")] * length


_LABELS: list[tuple[str, Params, str, list[list[str]], str]] = [
    ("last-entry", _T, "0", _steady("1/64", 4), "the last entry is not the point"),
    ("on-the-cutoff", _T, "1/2", _steady("1/2", 12), "a point on the boundary stays pending"),
    ("just-short", _T, "0", _steady("7/64", 4), "an entry just under 2^-n from the cutoff"),
    ("plain", _T, "0", _steady("33/64", 4), "just plain, so null is wrong"),
    ("one-entry", _T, "0", _steady("-5", 1), "the first entry has tolerance 1"),
    ("late", _T, "0", _steady(_two(-66), 70), "plain only past the precision of a double"),
    ("unnested", _T, "0", _points("7/8 -3/8 1/8 -1/16"), "entries that jump about"),
    ("empty", _I, "1,0", _steady("1/2", 3), "an empty interval labels everything 0"),
    ("single-point", _I, "0,0", _steady("0", 6), "an empty interval has no boundary"),
    (
        "straddled",
        _I,
        "-1/16,1/16",
        _steady("0", 2),
        "both ends of the ball have one label, and its middle another",
    ),
    ("downwards", _S, "1,-1,0", _steady("5,-3", 3), "the second feature, downwards"),
    ("other-feature", _S, "0,1,0", _steady("3,0", 3), "only one feature matters"),
    (
        "corner",
        _B,
        "0,1,0,1",
        _steady("1/2,1", 8),
        "inside on one axis, and on the edge on the other",
    ),
    ("far-on-one-axis", _B, "0,1,0,1", _steady("0,5", 3), "outside on one axis settles it"),
    ("flat", _B, "0,1,2,2", _steady("1/2,2", 6), "an empty box has no boundary"),
    ("steep", _H, "64,64,0", _steady("1/32,1/32", 4), "the weights magnify the error"),
    ("diagonal", _H, "1,1,0", _steady("7/64,7/64", 4), "the errors of two coordinates add"),
    ("shallow", _H, "1/1024,0,0", _steady("1,0", 4), "small weights don't make a label less plain"),
    ("constant-zero", _H, "0,0,0", _steady("1,1", 1), "w = 0 and b = 0 is 0 everywhere"),
    ("constant-one", _H, "0,0,1/1024", _steady("0,0", 1), "w = 0 and b > 0 is 1 everywhere"),
    ("lookup", _TABLE, "1", [["3"]], "rows and columns count from 0"),
]

_SEARCHES: list[tuple[str, Params, str, list[list[list[str]]], str, str]] = [
    (
        "skips-undecided",
        _T,
        "0 -1",
        [_steady("1/64", 4)],
        "1",
        "an undecided ideal point mustn't be skipped",
    ),
    ("last-entry", _T, "0 1", [_steady("1/64", 4)], "0", "the last entry is not the point"),
    ("first-of-many", _T, "4 0 1 -1", [_steady("2", 8)], "1", "the first fit, not any fit"),
    (
        "last-example",
        _T,
        "0 1",
        [_steady("3", 8), _steady("1/2", 8)],
        "10",
        "the last example counts",
    ),
    ("last-ideal-point", _T, "3 2 0", [_steady("1", 8)], "1", "the last ideal point counts"),
    ("none-fits", _T, "0 1", [_steady("-2", 8)], "1", "the best ideal point is not a fit"),
    ("no-examples", _T, "5 0", [], "", "everything fits the empty sample"),
    ("no-ideal-points", _T, "", [_steady("1", 3)], "1", "nothing to search"),
    (
        "uneven-names",
        _T,
        "0",
        [_steady("9", 1), _steady("-1/64", 12)],
        "10",
        "each name has its own length",
    ),
    (
        "undecided-later",
        _T,
        "-1 1",
        [_steady("1", 8)],
        "1",
        "what comes after the first fit doesn't matter",
    ),
    (
        "after-empty",
        _I,
        "0,0 1,-1 -1,1",
        [_steady("0", 8)],
        "1",
        "empty intervals plainly miss a 1",
    ),
    (
        "after-flat",
        _B,
        "0,0,0,0 -1,1,0,0 -1,1,-1,1",
        [_steady("0,0", 8)],
        "1",
        "an empty box plainly misses a 1",
    ),
    (
        "after-zero",
        _H,
        "0,0,0 0,0,1",
        [_steady("0,0", 8)],
        "1",
        "w = 0 and b = 0 plainly misses a 1",
    ),
    ("repeats", _TABLE, "1 3 0 2", [[["1"]], [["3"]]], "10", "a position, not a row"),
]

_SAMPLES: list[tuple[str, Sequence[Params], str, str, str]] = [
    ("empty", (_T, _I, _S, _B, _H, _TABLE), "", "", "the empty sample"),
    (
        "only-ones",
        (_T, _I, _S, _B, _H),
        "-3,0 2,1",
        "11",
        "one label, with the least point included",
    ),
    ("only-zeros", (_T, _I, _S, _B, _H), "-3,0 2,1", "00", "one label"),
    (
        "one-double-apart",
        (_T, _I, _S, _B, _H),
        f"1,0 {_NEXT},0",
        "01",
        "a midpoint that rounds onto a point",
    ),
    (
        "midpoint-rounds-up",
        (_T, _S),
        f"{_NEXT},0 {_two(-51, 1)},0",
        "01",
        "a midpoint that rounds onto the 1",
    ),
    (
        "past-doubles",
        (_T, _I, _S, _B, _H),
        "1/3,0 0.33333333333333333334,0",
        "01",
        "points that no double separates",
    ),
    (
        "tiny-gap",
        (_T, _I, _S, _B, _H),
        f"0,0 {_two(-30)},0",
        "01",
        "a gap below a built-in tolerance",
    ),
    (
        "very-large",
        (_T, _I, _S, _B, _H),
        f"{_two(1023)},0 {3 * 2**1022},0",
        "01",
        "a midpoint that overflows",
    ),
    ("duplicates", (_T, _I, _S, _B, _H), "1,1 1,1 2,2 2,2", "0011", "repeated examples"),
    ("contradiction", (_T, _I, _S, _B, _H), "1,1 1,1", "01", "no cut falls between equal points"),
    ("majority", (_T, _I, _S, _B, _H), "1,1 1,1 1,1 0,0", "0110", "repeats count"),
    ("reversed", (_T, _S), "0,0 1,0", "10", "thresholds go one way, and stumps both"),
    ("second-feature", (_S, _B, _H), "0,1 1,0 2,1 3,0", "0101", "the first feature is no use"),
    (
        "impurity",
        (_T, _S),
        "0,0 1,0 2,0 3,0 4,0 5,0 6,0 7,0 8,0",
        "000101011",
        "ties in mistakes, but not in impurity",
    ),
    (
        "purest-is-not-best",
        (_S,),
        "0,0 0,0 0,0 0,1 1,0 0,1 0,1 1,1 1,1 1,1",
        "0000011110",
        "the purest split is not the best",
    ),
    ("greedy-run", (_I, _B), "0,0 1,0 2,0 3,0 4,0", "11011", "the best interval takes in a 0"),
    ("outlier", (_I, _B), "0,0 1,0 2,0 3,0 4,0", "11001", "the best interval leaves out a 1"),
    ("exclusive-or", (_S, _B, _H), "0,0 0,1 1,0 1,1", "0110", "not realizable"),
    ("collinear", (_H, _B), "0,0 1,1 2,2 3,3", "0101", "points that are not in general position"),
    (
        "thin-margin",
        (_H,),
        f"0,0 2,2 1,{_two(-30, 1)}",
        "001",
        "a perceptron would take 2^60 steps",
    ),
    ("rows", (_TABLE,), "1 2 3 3", "0110", "the best row is not perfect"),
]

_TABLES = [
    ("one-row", "0110", "dimension 0"),
    ("repeated-rows", "01 01 01 01", "repeats add nothing"),
    ("everything", "000 001 010 011 100 101 110 111", "all columns, the last too"),
    ("thresholds", "0000 0001 0011 0111 1111", "five rows, but dimension 1"),
    ("greedy", "100 001 010 011", "the first column that varies is in no largest set"),
    ("apart", "000 001 100 101", "the shattered columns are not neighbours"),
    ("one-missing", "001 010 011 100 101 110 111", "only the pattern 000 is missing"),
    ("wide", f"{'0' * 70} {'0' * 69}1 {'0' * 68}10 {'0' * 68}11", "columns past a machine word"),
]


def _sample_probes() -> Iterator[FixedCase]:
    for name, classes, text, labels, note in _SAMPLES:
        for of in classes:
            dimension = of.get("dim", 1)
            points = [point[:dimension] for point in _points(text)]
            params = {"class": of, "points": points, "labels": list(map(int, labels))}
            queries = [
                list(q)
                for q in dict.fromkeys(map(tuple, [*points, ["0"] * dimension, ["3"] * dimension]))
            ]
            yield FixedCase(f"learn.index/{of['kind']}/{name}", "learn.index", params, note)
            yield FixedCase(
                f"learn.predict/{of['kind']}/{name}",
                "learn.predict",
                params | {"queries": queries},
                note,
            )


def long_names(length: int) -> Iterator[FixedCase]:
    """Names that keep to one place, about their last tolerance from a boundary at 0."""
    for of, index, place in (
        (_T, "0", "x"),
        (_I, "0,1", "x"),
        (_S, "1,1,0", "5,x"),
        (_B, "0,1,0,1", "1/2,x"),
        (_H, "1,1,0", "x,x"),
    ):
        for name, eighths, note in (
            ("long-above", 7, "no entry is the point, however late it comes"),
            ("long-below", -7, "no entry is the point, however late it comes"),
            ("long-plain", 33, "only the last entries make it plain"),
        ):
            entries = _steady(place.replace("x", str(Fraction(eighths, 4 << length))), length)
            sample = {"names": [entries], "labels": [int(eighths > 0)]}
            for method, params in (
                ("presentation.evaluate", {"index": index.split(","), "name": entries}),
                ("erm.search", {"ideal_points": _points(index)} | sample),
            ):
                yield FixedCase(
                    f"{method}/{of['kind']}/{name}", method, {"class": of} | params, note
                )


def fixed_cases() -> list[FixedCase]:
    found = list(_sample_probes())

    def add(method: str, name: str, note: str, params: Params) -> None:
        kind = f"{params['class']['kind']}/" if "class" in params else ""
        found.append(FixedCase(f"{method}/{kind}{name}", method, params, note))

    for name, expression, bits, note in _APPROX:
        add("real.approx", name, note, {"expr": expression, "bits": bits})
    for name, left, right, bits, note in _COMPARE:
        add("real.compare", name, note, {"left": left, "right": right, "bits": bits})
    for name, operation, text, note in _IMAGES:
        balls = [
            {"center": c, "radius": r}
            for c, r in zip(text.split()[::2], text.split()[1::2], strict=True)
        ]
        add("ball.image", name, note, {"operation": operation, "balls": balls})
    for name, machine, fuel, note in _MACHINES:
        add("machine.run", name, note, {"machine": machine, "fuel": fuel})
    for name, of, index, entries, note in _LABELS:
        add(
            "presentation.evaluate",
            name,
            note,
            {"class": of, "index": index.split(","), "name": entries},
        )
    for name, of, listed, names, labels, note in _SEARCHES:
        params = {
            "class": of,
            "ideal_points": _points(listed),
            "names": names,
            "labels": list(map(int, labels)),
        }
        add("erm.search", name, note, params)
    for name, rows, note in _TABLES:
        add("vc.dimension", name, note, {"rows": rows.split()})
    return [*found, *long_names(160)]
