"""What an enclosure holds, and how narrow operands must be for a result to be narrow.

Statement: an operation on enclosures widens them by at most some factor, and by a few units for
each bit of the precision. So its result is within $2^{-n}$ once its operands are within $2^{-m}$,
on a grid of at least m bits, where m depends only on n and the factor.

Why: $p/2^p$ tends to 0.

Not checked: that m is the least possible.

Source: standard.

Uses: powers
"""

from collections.abc import Callable
from math import ceil

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import Rational
from compac.kernel.analysis.enclosure import Enclosure
from compac.theorems.lemmas.powers import (
    power_add,
    power_monotone_exponent,
    power_of_two_exceeds,
    product_monotone,
    scaling_monotone,
)


def is_on_grid(e: Enclosure, p: int) -> bool:
    """Whether it is an interval, on the grid of precision p."""
    return p >= 0 and e.precision == p and e.low <= e.high


def holds(e: Enclosure, x: Rational, p: int) -> bool:
    """Whether it is on the grid of precision p, and holds the real x."""
    return p >= 0 and e.precision == p and e.low <= x * 2**p <= e.high


def spread(e: Enclosure) -> int:
    """Its width in units, and an allowance for rounding: a series has up to one term for a bit."""
    return e.high - e.low + e.precision + 2


def is_tight(e: Enclosure, bound: Rational) -> bool:
    """Whether its spread is within a bound, if that many units make at most 1."""
    return bound > 2**e.precision or spread(e) <= bound


def is_narrow(e: Enclosure, n: int) -> bool:
    """Whether it is at most 2^-n wide, on a grid of at least n bits."""
    return e.precision >= n and (e.high - e.low) * 2**n <= 2**e.precision


def modulus(slope: Rational, n: int) -> int:
    return 2 * (n + ceil(slope).bit_length()) + 6


@lemma(of=modulus)
def moduli_are_larger(modulus: Callable[[Rational, int], int], slope: Rational, n: int) -> None:
    """The operands need at least as many bits as the result."""
    assume(n >= 0)
    assert modulus(slope, n) >= n


@lemma(using=[moduli_are_larger])
def narrow_operands_are_enough(a: Enclosure, b: Enclosure, slope: Rational, n: int) -> None:
    """If two operands are narrow enough, then their spread times the slope is at most $2^{-n}$."""
    p = a.precision
    assume(n >= 0 and slope >= 1 and is_on_grid(a, p) and is_on_grid(b, p))
    assume(is_narrow(a, modulus(slope, n)) and is_narrow(b, modulus(slope, n)))
    bound = slope * (spread(a) + spread(b))
    with steps():
        unfold(modulus, slope, n)
        m, bits = modulus(slope, n), ceil(slope).bit_length()
        used = n + bits + 2
        use(power_add, 2, bits, n)
        use(power_add, 2, bits + n, 2)
        use(power_add, 2, p - used, used)
        use(power_monotone_exponent, 2, used, m)
        use(power_of_two_exceeds, p - used - 1)
        use(scaling_monotone, p + 2, 2 ** (p - used), 2**used)
        for e in (a, b):
            use(product_monotone, e.high - e.low, e.high - e.low, 2**used, 2**m)
        wide_a, wide_b = a.high - a.low, b.high - b.low
        use(shares_add_up, wide_a, wide_b, p + 2, slope, 2**bits, 2**n, 2**used, 2**p)
    assert p >= n and bound * 2**n <= 2**p and bound <= 2**p and slope * spread(a) <= bound


@lemma(using=[moduli_are_larger])
def tight_results_are_narrow(
    a: Enclosure, b: Enclosure, slope: Rational, n: int, e: Enclosure
) -> None:
    """A result that is tight, for one such operand or for both, is at most $2^{-n}$ wide."""
    p = a.precision
    assume(n >= 0 and slope >= 1 and is_on_grid(a, p) and is_on_grid(b, p) and e.precision == p)
    assume(is_narrow(a, modulus(slope, n)) and is_narrow(b, modulus(slope, n)))
    bound = slope * (spread(a) + spread(b))
    assume(is_tight(e, bound) or is_tight(e, slope * spread(a)))
    with steps():
        use(narrow_operands_are_enough, a, b, slope, n)
        use(scaling_monotone, e.high - e.low, bound, 2**n)
    assert is_narrow(e, n)


@lemma
def shares_add_up(
    u: Rational,
    v: Rational,
    w: Rational,
    slope: Rational,
    most: Rational,
    fine: Rational,
    both: Rational,
    one: Rational,
) -> None:
    """The arithmetic behind `modulus`: two widths and two allowances each take a quarter."""
    assume(u >= 0 and v >= 0 and w >= 0 and 0 <= slope <= most and fine >= 1)
    assume(both == 4 * (most * fine) and u * both <= one and v * both <= one and w * both <= one)
    total = u + w + (v + w)
    with steps():
        use(scaling_monotone, slope, most, total * fine)
        assert 4 * (most * (total * fine)) == u * both + v * both + 2 * (w * both)
        assert slope * (total * fine) == slope * total * fine
    assert slope * (u + w) <= slope * total <= slope * total * fine <= one
