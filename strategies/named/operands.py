"""Numbers, expressions and precisions that grow to thousands of bits in a large case."""

from typing import Annotated

from compac.claims.domains import aspect
from compac.kernel import Rational
from compac.strategies import (
    Calculation,
    Domain,
    Draw,
    domain,
    integers,
    reals,
    sampled_from,
    sized,
)
from compac.strategies.named.numbers import listed, up_to
from compac.strategies.points import huge
from compac.strategies.reasons import COUNTS, NONLINEAR, SERIES

_WIDE, _LESS_WIDE = 2**2_000, 2**1_100  # A ratio of two such numbers is still a double.

Numerator = Annotated[
    int, integers(sized(-20, proof=-2, large=-_WIDE), sized(20, proof=2, large=_WIDE))
]
_DENOMINATORS = integers(1, sized(9, proof=2, large=_LESS_WIDE))
Denominator = Annotated[int, _DENOMINATORS.tuned(no_crosshair="it takes a gcd")]

WholePart = Annotated[
    int, integers(sized(-999, proof=-4, large=-_WIDE), sized(999, proof=4, large=_WIDE))
]
_DECIMALS = integers(0, sized(999, proof=11, large=_WIDE))
Decimals = Annotated[int, _DECIMALS.tuned(no_crosshair="it reads text")]
PowerOfTen = Annotated[
    int, integers(sized(-20, proof=-2, large=-9_000), sized(20, proof=2, large=9_000))
]
Places = Annotated[int, up_to(sized(3, proof=3, large=5_000))]
Exponent = Annotated[
    int, up_to(sized(70, proof=70, large=20_000)).tuned(no_crosshair=COUNTS, effort=0.2)
]
Height = Annotated[
    int, up_to(sized(12, proof=12, large=310)).tuned(no_crosshair=COUNTS, effort=0.1)
]

End = Annotated[
    int,
    listed(
        sized(-40, proof=-3, quick=-2, large=-4 * _WIDE),
        sized(40, proof=3, quick=1, large=8 * _WIDE),
    ),
]
"""An end of an enclosure, in its units."""
_GRID = sized(3, proof=3, large=2_000)
GridBits = Annotated[int, integers(_GRID, _GRID)]

_EXPRESSIONS = reals(sized(8, proof=1, large=1_300))
Expression = Annotated[Calculation, _EXPRESSIONS.tuned(no_crosshair=NONLINEAR)]
OutputBits = Annotated[int, up_to(sized(80, proof=1, large=1_300)).tuned(effort=2)]
PastADouble = Annotated[int, sampled_from((70, 140), "70 or 140")]
_EXTRA = up_to(sized(30, proof=0, large=3_000))
ExtraBits = Annotated[int, _EXTRA]
ExtraBitsOfPi = Annotated[int, _EXTRA.tuned(no_crosshair=SERIES, effort=0.1)]


@domain("{listed}")
def _or_far_more(draw: Draw, listed: Domain[int]) -> int:
    return draw.towards(0, 1_300) if aspect(draw, "fine") else draw(listed)


_AROUND = _or_far_more(sampled_from((70, 3, 10), "3, 10 or 70"))
AroundADouble = Annotated[int, _AROUND]
"""Precisions on either side of the 53 bits of a double."""
OperandBits = Annotated[int, _AROUND.tuned(no_crosshair="it shifts integers", effort=0.1)]
FarPastADouble = Annotated[int, _or_far_more(sampled_from((70, 0, 200), "0, 70 or 200"))]


@domain("for each function, one of 1/3, 4/3, ..., 25/3, or its negative but for log")
def _arguments(draw: Draw) -> dict[str, Rational]:
    """A large case has huge or tiny ones. For exp, it is the value that is huge or tiny."""
    way, sign = aspect(draw, "huge", "tiny", "tiny"), draw.choice((1, -1))
    size = Rational(3 * (huge(draw, 1_200) if way else draw.index(9)) + 1, 3)
    x = 1 / size if way == "tiny" else size
    exponent = Rational(draw.towards(0, 3_000), 3 if way == "huge" else -3) if way else sign * x
    return {"exp": exponent, "log": x, "sin": sign * x, "cos": sign * x, "atan": sign * x}


Arguments = Annotated[dict[str, Rational], _arguments().tuned(no_crosshair=SERIES, effort=0.1)]


@domain("an exponent and a degree, each from 1 to 9")
def _orders(draw: Draw) -> tuple[int, int]:
    if aspect(draw, "high"):
        return huge(draw, 320), draw.towards(1, 460)
    return 1 + draw.index(9), 1 + draw.index(9)


ExponentAndDegree = Annotated[tuple[int, int], _orders().tuned(no_crosshair=NONLINEAR, effort=0.1)]
Degree = Annotated[int, integers(sized(1, proof=2, large=400), sized(9, proof=3, large=2_000))]
