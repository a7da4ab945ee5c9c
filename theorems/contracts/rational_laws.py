"""The kernel's rationals are the ordered field.

Statement: each operation on `Rational` gives the value that the standard library's `Fraction`
does, and no value depends on whether a fraction is in lowest terms.

Why: a fraction is compared by cross-multiplying, which a common factor doesn't affect. That
matters because CrossHair can't get through a gcd, and so runs the kernel with no reduction.

Checked: every operation against `Fraction`, on reduced and unreduced inputs of up to 2,000 bits;
powers up to 20,000; where each height ends in the list of rationals, up to about 300; the laws
that tie sums and reciprocals to the order, for all rationals.

Not checked: the laws of multiplication for all rationals, which the solver can't decide here.

Source: standard.

Claims by sentence:
  "gives the value that the standard library's": agrees_with_fractions_reduced_or_not,
    numerals_are_read_exactly, tolerances_and_powers_are_exact
"""

import math
import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil
from typing import TypeAlias, TypeVar

from compac.claims import assume, by_induction, claim, every, proof, some, telling, use
from compac.kernel import NATURALS, RATIONALS, Enumeration, Rational, tolerance
from compac.kernel.analysis.rational import as_given
from compac.strategies.named.operands import (
    Decimals,
    Denominator,
    Exponent,
    Height,
    Numerator,
    PowerOfTen,
)

Binary: TypeAlias = Callable[[Rational, Rational], Rational]
Number = TypeVar("Number", Rational, Fraction)


def _each_operation(a: Number, b: Number) -> Iterator[object]:
    yield a + b, a - b, a * b
    yield a < b, a <= b, a > b, a >= b, a == b, a != b
    yield [(x < y, x <= y, x > y, x >= y) for x, y in ((a, 0 + a), (-a, 0 - a))]
    n = 3 + abs(math.floor(a))
    yield n + a, n - a, n * a, a - n, a / -n
    yield -a, abs(a), a**0, a**3
    yield (a / b, n / b, b**-3) if b else None
    yield math.floor(a), math.ceil(a), float(a), bool(a), str(a), hash(a)


def unreduced(value: Fraction, factor: int) -> Rational:
    """A rational as the symbolic engine may hold it."""
    return as_given(value.numerator * factor, value.denominator * factor)


@claim(of=unreduced)
def agrees_with_fractions_reduced_or_not(
    make: Callable[[Fraction, int], Rational],
    p: Numerator,
    q: Denominator,
    r: Numerator,
    s: Denominator,
    factor: Denominator,
) -> None:
    """Each operation gives on rationals, reduced or not, the value that it gives on fractions."""
    x, y = Fraction(p, q), Fraction(r, s)
    for a, b in ((Rational(-p, -q), Rational(str(y))), (make(x, factor), make(y, factor + 1))):
        for found, expected in zip(_each_operation(a, b), _each_operation(x, y), strict=True):
            assert found == expected
    for reduced in (Rational(p, q), Rational(p * factor, q * factor)):
        assert (reduced.numerator, reduced.denominator) == x.as_integer_ratio()


@agrees_with_fractions_reduced_or_not.control
def allows_a_negative_denominator(value: Fraction, factor: int) -> Rational:
    """Cross-multiplying turns the order round unless denominators are positive."""
    return unreduced(value, -factor)


@claim(of=Rational)
def numerals_are_read_exactly(
    read: Callable[[str], Rational], whole: Numerator, decimals: Decimals, exponent: PowerOfTen
) -> None:
    """Integers, fractions and decimals, with or without exponents, are read to exact values."""
    point = f"{whole}.{decimals:03}"
    plain = [f"{whole}", f"{whole}/{decimals + 1}", point]
    for text in [*plain, f"{point}e{exponent}", f"{whole}E{exponent:+}"]:
        assert read(text).fraction() == Fraction(text)


@numerals_are_read_exactly.control
def reads_through_a_float(text: str) -> Rational:
    """Rounds the number to a double on the way."""
    return Rational(float(Fraction(text)))


@claim(of=tolerance)
def tolerances_and_powers_are_exact(allowed: Callable[[int], Rational], n: Exponent) -> None:
    """The tolerance at precision $n$ is $2^{-n}$, and the power $±n$ of $2/3$ is exact."""
    assert (allowed(n).numerator, allowed(n).denominator) == (1, 2**n)
    for exponent in (n, -n):
        assert (Rational(2, 3) ** exponent).fraction() == Fraction(2, 3) ** exponent


@tolerances_and_powers_are_exact.control
def shifts_a_machine_word(n: int) -> Rational:
    """Shifts by n modulo 64, as a processor does."""
    return tolerance(n % 64)


@claim(of=RATIONALS)
def each_height_ends_where_it_should(listed: Enumeration[Rational], below: Height) -> None:
    """The rationals of height up to $h$ come first. The last is $-h$, and next is $1/(h + 1)$."""
    h = below + 1
    count = 3 + 4 * sum(math.gcd(p, q) == 1 for q in range(2, h + 1) for p in range(1, q))
    assert (listed(count - 1), listed(count)) == (Rational(-h), Rational(1, h + 1))


each_height_ends_where_it_should.control(
    Enumeration(lambda k: RATIONALS(max(k - 1, 0))),
    name="lists_zero_twice",
    why="Gives every number both signs.",
)


@claim(of=operator.add)
def sums_respect_the_order(add: Binary, a: Rational, b: Rational) -> None:
    """Addition commutes, subtraction undoes it, and adding b moves a the way that b points."""
    telling(b != 0)
    assert add(a, b) == add(b, a)
    assert add(a, b) - b == a
    assert (add(a, b) > a) == (b > 0)


@sums_respect_the_order.control
def takes_the_mediant(a: Rational, b: Rational) -> Rational:
    """Adds the numerators and the denominators."""
    return Rational(a.numerator + b.numerator, a.denominator + b.denominator)


@claim
def reciprocals_turn_the_order_round(a: Rational, b: Rational) -> None:
    """For numbers of one sign, $a < b$ just when $1/b < 1/a$."""
    assume(a != 0 and b != 0)
    assume((a > 0) == (b > 0), "one sign")
    telling(a != b)
    assert (a < b) == (1 / b < 1 / a)
    assert a * (1 / a) == 1


reciprocals_turn_the_order_round.without("one sign", "Across 0 the order stays as it is.")


Tolerance: TypeAlias = Callable[[int], Rational]


@proof(of=tolerance)
def tolerance_is_positive(allowed: Tolerance, n: int) -> None:
    """Each tolerance is positive, and at most 1."""
    assume(n >= 0)
    assert 0 < allowed(n) <= 1


@proof(of=tolerance)
def tolerance_halves(allowed: Tolerance, n: int) -> None:
    """The tolerance starts at 1, and halves with each step."""
    assume(n >= 0)
    assert allowed(0) == 1
    assert allowed(n) == 2 * allowed(n + 1)


@tolerance_is_positive.control
@tolerance_halves.control
def starts_at_2(n: int) -> Rational:
    """Is one bit too coarse."""
    return 2 * tolerance(n)


@proof(using=[tolerance_is_positive])
def tolerance_falls(n: int, later: int) -> None:
    """A later tolerance is no greater."""
    assume(n >= 0 and later >= 0)
    assume(n <= later, "it is later")
    assert by_induction(
        lambda k: k < n or tolerance(k) <= tolerance(n), later, lambda k: use(tolerance_halves, k)
    )
    assert tolerance(later) <= tolerance(n)


tolerance_falls.without("it is later", "An earlier one is greater.")


@proof(using=[tolerance_is_positive])
def tolerance_tends_to_0(gap: Rational, n: int) -> None:
    """From $n = 1/g$ on, the tolerance is below a positive $g$."""
    assume(gap > 0 and n >= 0)
    assume(n * gap >= 1, "n is large")
    assert by_induction(
        lambda k: (k + 1) * tolerance(k) <= 1, n, lambda k: use(tolerance_halves, k)
    )
    assert tolerance(n) < gap


tolerance_tends_to_0.without("n is large", "The first tolerance is 1.")


def precision_for(gap: Rational) -> int:
    """For proofs: the first precision whose tolerance is below a positive gap."""
    use(tolerance_tends_to_0, gap, ceil(1 / gap))
    return some(n for n in every(NATURALS) if tolerance(n) < gap)
