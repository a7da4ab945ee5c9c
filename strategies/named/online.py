"""Examples for the perceptron, and games against a vote of experts."""

from math import isqrt
from typing import Annotated, TypeAlias

from compac.claims.domains import large_cases
from compac.kernel import FiniteClass, Rational, Sample, Vector
from compac.strategies import (
    Draw,
    domain,
    finite_classes,
    integers,
    lists,
    sampled_from,
    samples,
    sized,
)
from compac.strategies.named.outsize import near
from compac.strategies.reasons import COUNTS, HASHED, SERIES

_Separated: TypeAlias = tuple[Sample[Vector, int], Vector, Rational, Rational]


@domain("three points of ℤ², shown in turn, with a direction, a radius and a margin")
def _separated(draw: Draw, *, noisy: bool = False, radius: int = 0) -> _Separated:
    """Now and then a label is flipped, and the margin is negative unless it is `noisy`."""
    u, *points = [(draw.integer(-4, 4), draw.integer(-4, 4)) for _ in range(4)]
    heights = [u[0] * a + u[1] * b for a, b in points]
    labels = [1 if height > 0 else -1 for height in heights]
    radius = radius or isqrt(max(a * a + b * b for a, b in points)) + 1
    labels[0] *= draw.choice((1, 1, -1))
    margin = min(abs(h) if noisy else y * h for y, h in zip(labels, heights, strict=True))
    examples = [(tuple(map(Rational, x)), y) for x, y in zip(points, labels, strict=True)]
    rounds = draw.choice((1, 0, 3))
    return examples * rounds, tuple(map(Rational, u)), Rational(radius), Rational(margin or 1)


@domain("weights in ℤ², an example, the weights after it, and a direction")
def _rounds(draw: Draw) -> tuple[Vector, tuple[Vector, int], Vector, Vector]:
    w, x = (tuple(Rational(draw.integer(-2, 2)) for _ in range(2)) for _ in range(2))
    y, reach = draw.choice((1, -1)), draw.choice((4, -4, 1))
    step = y * (y * (w[0] * x[0] + w[1] * x[1]) <= 0)
    after = tuple(a + step * b for a, b in zip(w, x, strict=True))
    return w, (x, y), after, (reach * x[0], reach * x[1] + 1)


MISLABELLED, FAR_OUT = _separated(noisy=True), _separated(radius=1)
# A proof is of every value of the type. These say only what its plain runs draw.
SeparatedSample = Annotated[_Separated, _separated()]
Round = Annotated[tuple[Vector, tuple[Vector, int], Vector, Vector], _rounds()]
AnySample = Annotated[Sample[Vector, int], _separated().map(lambda case: case[0])]
AnyDimension = Annotated[int, integers(2, 2)]

_SIGNS = lists(sampled_from((1, -1), "1 or -1"), min_size=1, max_size=sized(8, quick=3, proof=5))
Signs = Annotated[list[int], _SIGNS.tuned(no_crosshair=COUNTS, effort=0.1)]

_EXPERTS = finite_classes(sized(4, quick=2, proof=3)).tuned(no_crosshair=HASHED, effort=0.06)
Experts = Annotated[FiniteClass, _EXPERTS]
_FEW = finite_classes(sized(3, proof=2)).tuned(no_crosshair=SERIES, effort=0.4)
FewExperts = Annotated[FiniteClass, _FEW]
Opening = Annotated[
    list[tuple[int, int]], samples(sized(3, proof=2), max_size=sized(6, quick=0, proof=1))
]
_DISCOUNTS = [Rational(1, 2), Rational(1, 10), Rational(9, 10)]
Discount = Annotated[Rational, sampled_from(_DISCOUNTS, "1/10, 1/2 or 9/10")]
Rounds = Annotated[int, large_cases(sampled_from((1, 24), "1 or 24"), near(80), turns=6)]
