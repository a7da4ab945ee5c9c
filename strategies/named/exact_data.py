"""Samples of exact numbers, and gaps between rationals, for the fast solvers."""

from fractions import Fraction
from functools import partial
from typing import Annotated, TypeAlias

from compac.claims.domains import large_cases
from compac.strategies import Domain, Draw, domain, integers, lists, sampled_from, sized
from compac.strategies.named.classes import PAST_16_BITS
from compac.strategies.reasons import COMPILED

NumeralTable: TypeAlias = list[tuple[tuple[str, ...], int]]
"""Labelled points, with each coordinate written as a numeral."""

# Two spellings of one number, two numbers with one double, and one that is past every double.
_VALUES = ["0", "1", "2", "-1", "1/3", "1.0", "1.00000000000000000001", "3", "1e400", "-5/2"]


@domain("an example")
def _examples(draw: Draw, dimension: int, values: int) -> tuple[tuple[str, ...], int]:
    return tuple(_VALUES[draw.index(values)] for _ in range(dimension)), draw.index(2)


@domain(
    "{size} labelled points in dimension {dimension}, "
    f"with coordinates among the first {{values}} of {', '.join(_VALUES)}"
)
def _tables(draw: Draw, dimension: int, size: int, values: int) -> NumeralTable:
    few = draw.choice((3, values)) if draw.searching else values
    least = 0 if draw.searching else size
    return draw(lists(_examples(dimension, few), min_size=least, max_size=size))


def _scattered(dimension: int, size: int, bits: int, draw: Draw) -> NumeralTable:
    """Points over one denominator, whose labels alternate."""
    over = draw.towards(1, 2**bits - 1)
    return [
        (tuple(f"{draw.integer(-over, over)}/{over}" for _ in range(dimension)), row % 2)
        for row in range(draw.towards(0, size))
    ]


def _round_a_word(usual: Domain[NumeralTable], dimension: int, size: int) -> Domain[NumeralTable]:
    """In the large cases a coordinate fits in 64 bits, and a product of two to four may not."""
    tails = [partial(_scattered, dimension, size, bits) for bits in (18, 20, 24, 28, 31, 62)]
    return large_cases(usual, *tails).tuned(no_crosshair=COMPILED)


_LINE = _tables(1, sized(9, proof=4, quick=3, deep=6), sized(10, proof=3, quick=2))
_PLANE = _tables(2, sized(9, proof=3, deep=5), sized(10, proof=2))

ON_THE_LINE = _LINE.tuned(no_crosshair=COMPILED)
IN_THE_PLANE = _round_a_word(_PLANE, 2, 9)
IN_SPACE = _tables(3, 9, 10).tuned(no_crosshair=COMPILED)
FEW_IN_SPACE = _round_a_word(_tables(3, 7, 10), 3, 7)
"""Few enough to eliminate three unknowns for each subset of them."""


@domain("up to 9 labelled points in the plane, or 7 in space")
def _small_tables(draw: Draw) -> NumeralTable:
    return draw(FEW_IN_SPACE if draw.index(2) else IN_THE_PLANE)


SMALL_TABLES = _small_tables().tuned(
    no_crosshair=COMPILED, no_enumeration="z3 is slow to start", effort=0.5
)
Steps = Annotated[int, sampled_from([10**18, 0, 40, 150, 600, 2_500], "a budget of up to 10¹⁸")]
Shown = Annotated[int, sampled_from([100, 1, 3], "1, 3 or 100")]

Values: TypeAlias = list[Fraction | int]


def _many_values(draw: Draw) -> Values:
    """The last three have one double."""
    return [*range(PAST_16_BITS + draw.index(100)), 2**60 + 2, 2**60, 2**60 + 1]


def _one_crowd(draw: Draw) -> Values:
    count, unit = draw.towards(1, 700), Fraction(1, 3**700)
    return [1 + unit * k for k in reversed(range(count))]


def _many_crowds(draw: Draw) -> Values:
    return [(k << 60) + extra for k in range(1, draw.towards(2, 700)) for extra in (2, 0, 1)]


_LISTED = sampled_from([Fraction(text) for text in _VALUES], f"one of {', '.join(_VALUES)}")
_COLUMNS = lists(_LISTED, min_size=1, max_size=sized(9, proof=2, deep=4))
ExactValues = Annotated[
    Values,
    large_cases(
        _COLUMNS.tuned(no_crosshair=COMPILED, effort=0.2),
        _many_values,
        _one_crowd,
        _many_crowds,
        turns=6,
    ),
]

Numerator = Annotated[int, integers(sized(-60, proof=-12), sized(60, proof=12))]
Width = Annotated[int, integers(1, sized(9, proof=3))]
_DENOMINATORS = integers(1, sized(20, proof=5, quick=3))
CommonDenominator = Annotated[
    int, _DENOMINATORS.tuned(no_crosshair="continued fractions divide by unknowns")
]


@domain("any of -{most}/q to {most}/q, for q from 2 to {most}")
def _fractions(draw: Draw, most: int) -> Fraction:
    return Fraction(draw.integer(-most, most), draw.integer(2, most))


def _huge_quotient(draw: Draw) -> Fraction:
    return draw.integer() + Fraction(1, draw.integer(2))


AnyFraction = Annotated[
    Fraction,
    large_cases(
        _fractions(sized(10**6, quick=4, proof=12)).tuned(
            no_crosshair="it takes a gcd", effort=0.2
        ),
        _huge_quotient,
        lambda draw: draw(_fractions(2**3_000)),
    ),
]
