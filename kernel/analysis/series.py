"""Elementary functions on enclosures, from their Taylor series. Plain and slow."""

from collections.abc import Callable

from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.kernel.errors import Undefined


def _sum(term: Enclosure, following: Callable[[Enclosure, int], Enclosure]) -> Enclosure:
    """A series in which each term is at most half the one before, so a tail is at most that one."""
    total, k = term, 0
    while term.size > 2:
        k += 1
        term = following(term, k)
        total += term
    return total.widened(term.size)


def _halved(x: Enclosure) -> tuple[Enclosure, int]:
    """x / 2^k, of size at most 1/4, and k."""
    halvings = max(x.size.bit_length() - x.precision + 2, 0)
    return x.scaled(1, 1 << halvings), halvings


def _odd_series(x: Enclosure, square: Enclosure) -> Enclosure:
    """x + x·square/3 + x·square²/5 + ..."""
    return _sum(x, lambda term, k: (term * square).scaled(2 * k - 1, 2 * k + 1))


def _increasing(function: Callable[[Enclosure], Enclosure], x: Enclosure) -> Enclosure:
    low, high = (function(x.between(end, end)) for end in (x.low, x.high))
    return x.between(low.low, high.high)


def exp(x: Enclosure) -> Enclosure:
    small, halvings = _halved(x)
    value = _sum(Enclosure.around(1, x.precision), lambda term, k: (term * small).scaled(1, k))
    for _ in range(halvings):
        value *= value
    return value


def log(x: Enclosure) -> Enclosure:
    if x.high <= 0:
        raise Undefined("the logarithm of a number that is not positive")
    if x.low <= 0:
        raise TooCoarse
    if x.precision < 3:  # on so coarse a grid, roots that are rounded outwards never near 1
        fine = log(Enclosure(8 * x.low, 8 * x.high, x.precision + 3)).scaled(1, 8)
        return x.between(fine.low, fine.high)
    one, factor = Enclosure.around(1, x.precision), 2
    while 4 * (x - one).size > x.one:
        x, factor = x.root(2), 2 * factor
    ratio = (x - one) / (x + one)
    return _odd_series(ratio, ratio * ratio).scaled(factor)


def sin_and_cos(x: Enclosure) -> tuple[Enclosure, Enclosure]:
    small, halvings = _halved(x)
    one, square = Enclosure.around(1, x.precision), -(small * small)
    sin = _sum(small, lambda term, k: (term * square).scaled(1, 2 * k * (2 * k + 1)))
    cos = _sum(one, lambda term, k: (term * square).scaled(1, 2 * k * (2 * k - 1)))
    for _ in range(halvings):
        sin, cos = (sin * cos).scaled(2), one - (sin * sin).scaled(2)
    return sin, cos


def atan(x: Enclosure) -> Enclosure:
    one = Enclosure.around(1, x.precision)

    def at(point: Enclosure) -> Enclosure:
        for _ in range(2):  # each round halves the angle, which leaves less than π/8
            point /= one + (one + point * point).root(2)
        return _odd_series(point, -(point * point)).scaled(4)

    return _increasing(at, x)


def pi(precision: int) -> Enclosure:
    return atan(Enclosure.around(1, precision)).scaled(4)
