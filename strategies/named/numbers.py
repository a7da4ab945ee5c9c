"""Counts, sizes and fractions that claims on any subject share.

A claim whose other inputs stay symbolic can take one of these and still be proved by CrossHair,
unless it is `listed`.
"""

from typing import Annotated, TypeVar

from compac.claims.domains import aspect
from compac.kernel import Rational
from compac.strategies import (
    Domain,
    Draw,
    domain,
    grid_rationals,
    indices,
    integers,
    sampled_from,
    sized,
)
from compac.strategies.reasons import COUNTS

T = TypeVar("T")


def listed(low: int, high: int, *, effort: float | None = None) -> Domain[int]:
    """Integers for a claim that needs them plain, so that its proof is an enumeration."""
    return integers(low, high).tuned(no_crosshair=COUNTS, effort=effort)


@domain("0 to {last}")
def up_to(draw: Draw, last: int) -> int:
    """As `indices`, but near `last` in a large case."""
    return draw.towards(0, last)


@domain("{values}")
def seldom_large(draw: Draw, values: Domain[T]) -> T:
    """For a tail that costs too much to try in more than a third of the large cases."""
    if aspect(draw, "large", "usual", "usual") == "usual":
        return draw.ordinary(values)
    return draw(values)


Natural = Annotated[int, integers(0)]
OnGrid = Annotated[Rational, grid_rationals()]

ZeroOrOne = Annotated[int, indices(1)]
UpToThree = Annotated[int, indices(3)]
OneToThree = Annotated[int, listed(1, 3)]
OneToFive = Annotated[int, listed(1, 5)]

SmallCount = Annotated[int, listed(0, sized(9, quick=2, proof=3, deep=5))]
Count = Annotated[int, listed(0, sized(60, quick=3, proof=12, deep=60))]
Fuel = Annotated[int, indices(sized(24, quick=4, proof=8, deep=12))]

TinySampleSize = Annotated[int, listed(1, sized(3, quick=2, proof=3, deep=4))]
ShortSampleSize = Annotated[int, listed(1, sized(8, quick=3, proof=7, deep=12))]
SampleSize = Annotated[int, listed(1, sized(20, quick=3, proof=4, deep=12))]
LargeSampleSize = Annotated[int, listed(1, sized(200, quick=10, proof=100), effort=0.3)]

Accuracy = Annotated[Rational, sampled_from([Rational(1, n) for n in (2, 3, 4)], "1/2, 1/3 or 1/4")]
HalfOrMore = Annotated[Rational, sampled_from([Rational(3, 4), Rational(1, 2)], "1/2 or 3/4")]

_PERCENTS = sampled_from((99, -99), "a name off by 99% of its allowance, either way")
NameErrorPercent = Annotated[int, _PERCENTS.tuned(no_crosshair=COUNTS)]
