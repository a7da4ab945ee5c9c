"""Small operands and weights, for the contracts of numbers and of constructors."""

from typing import Annotated

from compac.claims.domains import aspect
from compac.kernel import Rational
from compac.strategies import (
    Domain,
    Draw,
    domain,
    integers,
    lists,
    rationals,
    sampled_from,
    sized,
)
from compac.strategies.reasons import COMPILED, COUNTS, SERIES

_SMALL = integers(sized(-20, proof=-2), sized(20, proof=2))
Thirds = Annotated[int, _SMALL.tuned(no_crosshair=SERIES, effort=0.5)]
Sevenths = Annotated[
    int,
    integers(sized(-300, proof=-9, quick=-2), sized(300, proof=30, quick=4)).tuned(
        no_crosshair=COMPILED
    ),
]
Eighths = Annotated[
    int, integers(sized(-40, proof=-3), sized(40, proof=9)).tuned(no_crosshair=SERIES)
]
GapInEighths = Annotated[int, integers(sized(-20, proof=-99), sized(20, proof=99))]

_NEAR = sampled_from((-1, 0, 1), "-1, 0 or 1, for under, at and over the limit")
PastTheLimit = Annotated[int, _NEAR.tuned(no_crosshair="it shifts integers")]

WorkingBits = Annotated[int, sampled_from((40, 200), "40 or 200")]


_QUARTERS = sampled_from([Rational(k, 4) for k in range(-1, 5)], "-1/4, 0, 1/4, ..., or 1")


@domain("{weights}")
def _or_many(draw: Draw, weights: Domain[list[Rational]]) -> list[Rational]:
    """A large case is a long distribution, or misses being one by its last weight alone."""
    if not (way := aspect(draw, "right", "a hair over", "a zero")):
        return draw(weights)
    count = draw.towards(1, 1_200)
    last = {"right": [], "a hair over": [Rational(1, 2**3000)], "a zero": [Rational(0)]}[way]
    return [Rational(1, count)] * count + last


_WEIGHTS = _or_many(lists(_QUARTERS, max_size=3))
WouldBeWeights = Annotated[list[Rational], _WEIGHTS.tuned(no_crosshair=COUNTS)]


@domain("a fraction with numerator -2 to 2 and denominator 2 or 3")
def _fractions(draw: Draw) -> Rational:
    if draw.searching:
        return draw(rationals())
    return Rational(draw.integer(-2, 2), draw.integer(2, 3))


SmallFraction = Annotated[Rational, _fractions().tuned(no_crosshair=COUNTS, effort=0.3)]


@domain("a power of two up to 2^62, or next to one, with either sign")
def _words(draw: Draw) -> int:
    if aspect(draw, "wide"):
        return draw.choice((1, -1)) * ((1 << draw.towards(0, 62)) + 1)
    return draw.choice((1, -1)) * ((1 << (62 - draw.index(63))) + draw.choice((1, 0, -1)))


MachineWord = Annotated[int, _words().tuned(no_crosshair=COMPILED, effort=0.3)]
