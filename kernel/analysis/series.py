"""Elementary functions on enclosures, from their Taylor series. Plain and slow."""

from collections.abc import Callable
from math import isqrt

from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.kernel.errors import Undefined


def _sum(term: Enclosure, factor: Enclosure, ratio: Callable[[int], tuple[int, int]]) -> Enclosure:
    """The series whose term k is the one before, times the factor and a ratio of at most 1.

    Each term is then at most half the one before, so a tail is at most that one.
    """
    if term.size > term.one or 2 * factor.size > factor.one:
        raise TooCoarse
    total, k = term, 0
    while term.size > 2:
        k += 1
        term = (term * factor).scaled(*ratio(k))
        total = total + term
    return total.widened(term.size)


def _halved(x: Enclosure) -> tuple[Enclosure, int]:
    """x / 2^k, of size at most 1/4, and k."""
    halvings = max(x.size.bit_length() - x.precision + 2, 0)
    return x.scaled(1, 1 << halvings), halvings


def _odd_series(x: Enclosure, square: Enclosure) -> Enclosure:
    """x + x·square/3 + x·square²/5 + ..."""
    return _sum(x, square, lambda k: (2 * k - 1, 2 * k + 1))


def _half_angle(x: Enclosure) -> Enclosure:
    """x / (1 + √(1 + x²)), which is the tangent of half of atan x, and grows with x."""

    def at(end: int) -> Enclosure:
        bottom = x.one + isqrt(x.one * x.one + end * end)
        return x.between(end, end) / x.between(bottom, bottom + 1)

    return x.between(at(x.low).low, at(x.high).high)


def exp(x: Enclosure) -> Enclosure:
    small, halvings = _halved(x)
    value = _sum(x.between(x.one, x.one), small, lambda k: (1, k))
    for _ in range(halvings):
        value = value * value
    return value


def log(x: Enclosure) -> Enclosure:
    if x.high <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    if x.low <= 0 or x.one < 8:  # on so coarse a grid, roots that are rounded outwards never near 1
        raise TooCoarse
    one = x.between(x.one, x.one)
    if 4 * (x - one).size > x.one:
        return log(x.root(2)).scaled(2)
    ratio = (x - one) / (x + one)
    return _odd_series(ratio, ratio * ratio).scaled(2)


def sin_and_cos(x: Enclosure) -> tuple[Enclosure, Enclosure]:
    small, halvings = _halved(x)
    one, square = x.between(x.one, x.one), -(small * small)
    sin = _sum(small, square, lambda k: (1, 2 * k * (2 * k + 1)))
    cos = _sum(one, square, lambda k: (1, 2 * k * (2 * k - 1)))
    for _ in range(halvings):
        sin, cos = (sin * cos).scaled(2), one - (sin * sin).scaled(2)
    return sin, cos


def atan(x: Enclosure) -> Enclosure:
    small = _half_angle(_half_angle(x))  # the angle is now less than π/8
    return _odd_series(small, -(small * small)).scaled(4)


def pi(precision: int) -> Enclosure:
    one = 1 << precision
    return atan(Enclosure(one, one, precision)).scaled(4)
