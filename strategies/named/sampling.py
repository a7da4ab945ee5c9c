"""Inputs for claims about random samples, and about the true error under a distribution."""

from dataclasses import dataclass
from typing import Annotated, Any

from compac import kernel
from compac.claims.domains import aspect
from compac.kernel import Distribution, Name, Presentation, Rational, Vector, tolerance
from compac.strategies import Draw, domain, integers, sampled_from, sized
from compac.strategies.named.numbers import listed, up_to
from compac.strategies.points import FINEST, huge, name_errors
from compac.strategies.reasons import COUNTS, SERIES

_CHANCE = "a sampled frequency proves nothing"


@domain("multiples of 1/n with 0 < ε < c ≤ 1, for n from 2 to {cells}")
def _grids(draw: Draw, cells: int) -> tuple[int, int, int]:
    count = 2 + draw.index(cells - 1)
    target = 2 + draw.index(count - 1)
    return count, 1 + draw.index(target - 1), target


CellsEpsilonTarget = Annotated[
    tuple[int, int, int], _grids(sized(6, quick=3, proof=6)).tuned(no_crosshair=COUNTS, effort=0.2)
]
"""A number of cells, and two smaller numbers of them."""

_SHORT_RUNS = sampled_from([(Rational(1, 5), 3), (Rational(1, 2), 1)], "(1/5, 3) or (1/2, 1)")
EpsilonAndSize = Annotated[
    tuple[Rational, int], _SHORT_RUNS.tuned(no_crosshair=_CHANCE, no_enumeration=_CHANCE)
]
"""Two cases and no more, however long the search, so that their chances of a false alarm add up."""

_LAWS = sampled_from(["uniform", "normal"], "uniform or normal")
Law = Annotated[str, _LAWS.tuned(no_crosshair=SERIES)]
SampledLaw = Annotated[str, _LAWS.tuned(no_crosshair=_CHANCE, no_enumeration=_CHANCE)]
Seed = Annotated[int, integers().tuned(no_enumeration="they are too many")]
Precision = Annotated[int, up_to(sized(80, proof=80, large=FINEST))]

MuchSampleSize = Annotated[int, listed(1, sized(60, quick=4, proof=12, large=400))]


@domain("2 to {most} weighted points with coordinates -2 to 2, in 1 to {widest} dimensions")
def _atoms(draw: Draw, most: int, widest: int) -> Distribution[tuple[Vector, int]]:
    """The origin is heavy and the others light, which is when a side is easily missed. The box
    that labels them leaves out only those with a coordinate of 2."""
    axes = range(draw.towards(1, widest))
    others = [
        (tuple(Rational(draw.choice((0, 1, -1, -2, 2))) for _ in axes), 1 + draw.index(3))
        for _ in range(1 + draw.index(most - 1))
    ]
    atoms = [((Rational(0),) * len(axes), 1 + draw.index(9)), *others]
    return Distribution.weighted(((x, int(2 not in x)), weight) for x, weight in atoms)


BoxLaw = Annotated[
    Distribution[tuple[Vector, int]],
    _atoms(5, sized(3, proof=3, large=8)).tuned(
        no_crosshair=COUNTS, no_enumeration="they are too many", effort=0.3
    ),
]


@dataclass(frozen=True)
class Rivals:
    """Two indices of one class. The second is the target, and has an unkind name."""

    kind: str
    dimension: int
    index: Vector
    target: Vector
    errors: tuple[int, ...]

    @property
    def presentation(self) -> Presentation[Any, Any]:
        if self.kind in ("threshold", "interval"):
            return kernel.thresholds() if self.kind == "threshold" else kernel.intervals()
        build = {"stump": kernel.stumps, "box": kernel.boxes, "halfspace": kernel.halfspaces}
        return build[self.kind](self.dimension)

    def name(self) -> Name[Vector]:
        def entry(n: int) -> Vector:
            shares = (self.errors[(n + k) % len(self.errors)] for k in range(len(self.target)))
            pairs = zip(self.target, shares, strict=True)
            return tuple(x + tolerance(n) * Rational(share, 100) for x, share in pairs)

        return Name(entry)


@domain("two indices of {kinds}, in twelfths from -2 to 2")
def _rivals(draw: Draw, kinds: tuple[str, ...]) -> Rivals:
    """In a large case the numbers are huge or tiny."""
    kind, way = draw.choice(kinds), aspect(draw, "huge", "tiny")
    dimension = 1 if kind in ("threshold", "interval") else 2 - draw.index(2)
    unit = Rational(huge(draw, 1_100)) ** (1 if way == "huge" else -1) if way else Rational(1)

    def index() -> Vector:
        count = {"threshold": 1, "stump": 1, "halfspace": dimension + 1}.get(kind, 2 * dimension)
        numbers = [unit * Rational(draw.integer(-24, 24) or 5, 12) for _ in range(count)]
        if kind == "stump":
            return Rational(draw.index(dimension)), Rational(draw.choice((1, -1))), numbers[0]
        if kind == "halfspace":
            return tuple(x * (draw.index(5) < 4 or k == dimension) for k, x in enumerate(numbers))
        pairs = [numbers[k : k + 2] for k in range(0, count, 2)]
        return tuple(x for pair in pairs for x in (sorted(pair) if draw.index(6) < 5 else pair))

    return Rivals(kind, dimension, index(), index(), name_errors(draw))


@domain("two intervals with ends at multiples of 1/{cells}, from one below 0 to one above 1")
def _on_a_grid(draw: Draw, cells: int) -> tuple[int, Vector, Vector]:
    a, b, c, d = (Rational(draw.integer(-1, cells + 1), cells) for _ in range(4))
    return cells, (a, b), (c, d)


GridIntervals = Annotated[
    tuple[int, Vector, Vector],
    _on_a_grid(sized(12, proof=2, large=300)).tuned(no_crosshair=SERIES, effort=0.3),
]
"""A number of cells, and two pairs of ends, in either order."""

_AXES = ("threshold", "interval", "stump", "box")
AxisRivals = Annotated[
    Rivals,
    _rivals(_AXES).tuned(no_crosshair=SERIES, no_enumeration="they are too many", effort=0.3),
]
HalfPlanes = Annotated[
    Rivals,
    _rivals(("halfspace",)).tuned(
        no_crosshair=SERIES, no_enumeration="they are too many", effort=0.5
    ),
]
