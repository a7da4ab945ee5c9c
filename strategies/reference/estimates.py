"""Rationals beside reals that have thousands of bits, before the point or after it."""

from math import comb

from compac.claims import answer
from compac.kernel import Rational, Real, tolerance

_FUEL = 1 << 15
_FINE = 64  # bits, so that a double is too coarse


def either_side(x: Real | int, scale: int = 1) -> tuple[Rational, Rational]:
    """Rationals just under and just over x. They are at most 2^-64 / `scale` apart."""
    bits = _FINE + 1 + scale.bit_length()
    middle = answer(Real.of(x).approximate(bits, _FUEL))
    return middle - tolerance(bits), middle + tolerance(bits)


def small_sets(points: int, most: int) -> int:
    """How many sets have at most that many of the points."""
    return sum(comb(points, size) for size in range(most + 1))
