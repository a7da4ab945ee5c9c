"""Rationals just under and just over a real, and Sauer's bound by its definition."""

from math import comb

from compac.claims import answer
from compac.kernel import Rational, Real, tolerance

_FUEL = 1 << 15


def either_side(x: Real | int, bits: int) -> tuple[Rational, Rational]:
    """Rationals just under and just over x. They are 2^-bits apart."""
    middle = answer(Real.of(x).approximate(bits + 1, _FUEL))
    return middle - tolerance(bits + 1), middle + tolerance(bits + 1)


def just_below(x: Real | int) -> Rational:
    """A rational under x, and within 2^-23 of it, which is short enough to raise to a power."""
    return either_side(x, 23)[0]


def count_small_sets(points: int, most: int) -> int:
    """How many sets have at most that many of the points."""
    return sum(comb(points, size) for size in range(most + 1))
