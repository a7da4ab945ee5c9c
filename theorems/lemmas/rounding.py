"""Rounding, and products and quotients of numbers that lie between two ends.

Statement: floor division rounds down by less than 1. A product or a quotient is extreme where its
operands are, and changes little if they do.

Why: each is monotone in one operand while the other is fixed.

Not checked: nothing else.

Source: standard.
"""

from compac.claims import assume, lemma
from compac.kernel import Rational


@lemma
def division_rounds_down(a: int, b: int) -> None:
    """Floor division gives the floor of the quotient, and with two minus signs its ceiling."""
    assume(b != 0)
    assert a // b <= Rational(a, b) < a // b + 1
    assert -(-a // b) - 1 < Rational(a, b) <= -(-a // b)


@lemma
def whole_numbers_multiply(a: int, b: int) -> None:
    """A product of whole numbers is their product as reals."""
    assert a * b == Rational(a) * b and -a * b == -(a * b)


@lemma
def multiple_is_between(low: Rational, u: Rational, high: Rational, c: Rational) -> None:
    """As $u$ goes from one end to the other, a multiple of it stays between its values there."""
    assume(low <= u <= high)
    assert low * c <= u * c <= high * c or high * c <= u * c <= low * c
    assert c * low <= c * u <= c * high or c * high <= c * u <= c * low


@lemma
def quotient_is_between(top: Rational, low: Rational, v: Rational, high: Rational) -> None:
    """As $v$ goes between two ends of one sign, a quotient by it stays between its values there."""
    assume(low <= v <= high and (low > 0 or high < 0))
    assert top / low <= top / v <= top / high or top / high <= top / v <= top / low


@lemma
def division_keeps_order(a: Rational, b: Rational, c: Rational) -> None:
    """An inequality may be divided by a positive number, and a negative one turns it round."""
    assume(c != 0)
    assert (a / c <= b / c) == (a <= b if c > 0 else a >= b)
    assert (a / c >= b / c) == (a >= b if c > 0 else a <= b)


@lemma
def factors_regroup(x: Rational, one: Rational) -> None:
    """Doubling a real, halving it or taking it from 1 does the same to its number of units."""
    assert 2 * x * one == 2 * (x * one) and 4 * x * one == 4 * (x * one)
    assert 2 * (x / 2 * one) == x * one and (1 - 2 * x) * one == one - 2 * (x * one)


@lemma
def size_scales(x: Rational, one: Rational) -> None:
    """A positive factor may be taken out of an absolute value."""
    assume(one > 0)
    assert abs(x * one) == abs(x) * one and (abs(x) + 1) * one == abs(x * one) + one


@lemma
def corner_is_bounded(
    s: Rational, t: Rational, size: Rational, one: Rational, most: Rational
) -> None:
    """In units of which `one` make 1, bounds on the sizes of two factors multiply."""
    assume(one > 0 and -size <= s <= size and -(most * one) <= t <= most * one)
    assert -(most * size) <= s * t / one <= most * size


@lemma
def product_is_steady(
    c: Rational, low: Rational, high: Rational, one: Rational, most: Rational
) -> None:
    """In such units, a multiple of a difference is bounded by the size of the factor."""
    assume(one > 0 and low <= high and -(most * one) <= c <= most * one)
    assert -(most * (high - low)) <= c * high / one - c * low / one <= most * (high - low)
    assert c * low == low * c and c * high == high * c


@lemma
def quotient_is_steady(
    s: Rational, t: Rational, x: Rational, y: Rational, one: Rational, gap: Rational
) -> None:
    """If $s$ and $t$ are a few units from $x$ and $y$, then $s/t$ is a few units from $x/y$."""
    assume(one > 0 and y != 0 and 2 * gap <= abs(y) * one)
    assume(abs(s - x * one) <= gap and abs(t - y * one) <= gap)
    assert t != 0 and abs(s * one / t - x / y * one) <= 2 * (1 + abs(x / y)) / abs(y) * gap
