"""The kernel's rationals are exact.

Statement: the field operations, the powers, the order and the rounding of `Rational` are those of
the fractions that its numerators and denominators stand for, in lowest terms or not. Numerals have
the values that the standard library's `Fraction` gives. The tolerance at precision $n$ is $2^{-n}$.
The list of $ℚ$ holds each rational once, by height, size and sign.

Why: cross-multiplying, which a common factor doesn't affect. Other proofs take a `Rational` for the
number that it stands for, and CrossHair runs the kernel with no reduction. This is their warrant.

Not checked: numerals, and conversions to and from other types, past some thousands of bits.

Source: standard. The order of the list is our own choice.

Uses: rational_list, heights
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil, floor, gcd
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, by_induction, claim, every, lemma, proof, some, steps, use
from compac.kernel import NATURALS, RATIONALS, Enumeration, Rational, tolerance, unpair
from compac.kernel.analysis.rational import as_given, exactly, lowest_terms
from compac.strategies import counts, indices, integers, sized
from compac.theorems.lemmas import gcd_bezout
from compac.theorems.lemmas.heights import height, is_simpler
from compac.theorems.lemmas.rational_list import (
    each_fraction_is_listed,
    each_item_is_a_fraction,
    is_fraction,
    items_are_in_order,
)

# The ordered field.

Fractions: TypeAlias = Callable[[int, int], Rational]


@proof(of=lowest_terms)
def reducing_keeps_the_value(reduce: Callable[[int, int], tuple[int, int]], a: int, b: int) -> None:
    """A reduced fraction has the same value, and its denominator is still positive."""
    assume(b > 0)
    top, bottom = reduce(a, b)
    assert bottom > 0 and top * b == a * bottom


@reducing_keeps_the_value.control
def halves_both(a: int, b: int) -> tuple[int, int]:
    """Takes 2 for a common factor."""
    return a // 2, b // 2


@proof(of=lowest_terms)
def reducing_leaves_no_common_factor(
    reduce: Callable[[int, int], tuple[int, int]], a: int, b: int
) -> None:
    """The terms of a reduced fraction are coprime."""
    assume(b > 0)
    top, bottom = reduce(a, b)
    with steps():
        g, rest = gcd(a, b), gcd(top, bottom)
        use(gcd_bezout, a, b)
        u = some(u for u in every(int) if any(u * a + v * b == g for v in every(int)))
        v = some(v for v in every(int) if u * a + v * b == g)
        use(a_factor_of_both_is_1, a, b, g, u, v, top, bottom, rest, top // rest, bottom // rest)
    assert gcd(top, bottom) == 1


reducing_leaves_no_common_factor.control(
    lambda a, b: (a, b), name="leaves_them_alone", why="Keeps the value, and lets the terms grow."
)


@lemma
def a_factor_of_both_is_1(
    a: int, b: int, g: int, u: int, v: int, top: int, bottom: int, rest: int, p: int, q: int
) -> None:
    """If $g$ is a combination of $a$ and $b$, then $a/g$ and $b/g$ have no common factor."""
    assume(g > 0 and rest > 0 and u * a + v * b == g)
    assume(a == top * g and b == bottom * g and top == p * rest and bottom == q * rest)
    with steps():
        assert (u * top + v * bottom) * g == g
        assert u * top + v * bottom == 1
        assert (u * p + v * q) * rest == 1
        use(only_1_divides_1, u * p + v * q, rest)
    assert rest == 1


@lemma
def only_1_divides_1(times: int, d: int) -> None:
    """No other positive number does."""
    assume(d > 0 and times * d == 1)
    assert d == 1


def stands_for(q: Rational, top: int, bottom: int) -> bool:
    return q.denominator > 0 and q.numerator * bottom == top * q.denominator


@proof(of=Rational, using=[reducing_keeps_the_value])
def rationals_are_a_field(fraction: Fractions, a: int, b: int, c: int, d: int, n: int) -> None:
    """A rational stands for the fraction that it was made from, and each field operation gives the
    fraction that the schoolbook's rule does, with an integer on either side too."""
    assume(b != 0 and d != 0)
    p, q = fraction(a, b), fraction(c, d)
    assert stands_for(p, a, b) and stands_for(q, c, d) and stands_for(Rational(n), n, 1)
    assert b < 0 or stands_for(as_given(a, b), a, b)
    a, b, c, d = p.numerator, p.denominator, q.numerator, q.denominator
    assert stands_for(p + q, a * d + c * b, b * d) and stands_for(p - q, a * d - c * b, b * d)
    assert stands_for(p * q, a * c, b * d) and stands_for(-p, -a, b)
    assert stands_for(exactly(p), a, b) and stands_for(exactly(n), n, 1)
    assert stands_for(p + n, a + n * b, b) and stands_for(n + p, a + n * b, b)
    assert stands_for(p * n, a * n, b) and stands_for(n * p, a * n, b)
    assert stands_for(p - n, a - n * b, b) and stands_for(n - p, n * b - a, b)
    assert c == 0 or stands_for(p / q, a * d, b * c)
    assert n == 0 or (stands_for(p / n, a, b * n) and stands_for(Rational(p, n), a, b * n))
    assert c == 0 or (stands_for(n / q, n * d, c) and stands_for(Rational(p, q), a * d, b * c))


@rationals_are_a_field.control
class AddsTopsAndBottoms(Rational):
    """Takes the mediant for the sum."""

    def __add__(self, other: Rational | int) -> Rational:
        q = Rational(other)
        return Rational(self.numerator + q.numerator, self.denominator + q.denominator)


@proof(of=Rational, using=[reducing_keeps_the_value])
def rationals_are_ordered(fraction: Fractions, a: int, b: int, c: int, d: int, n: int) -> None:
    """Rationals compare as their cross-products do, and round to the integers beside them."""
    assume(b > 0 and d > 0)
    p, q = fraction(a, b), fraction(c, d)
    a, b, c, d = p.numerator, p.denominator, q.numerator, q.denominator
    for other, lead in ((q, a * d - c * b), (n, a - n * b)):
        assert (p < other, p <= other, p == other) == (lead < 0, lead <= 0, lead == 0)
        assert (p > other, p >= other, p != other) == (lead > 0, lead >= 0, lead != 0)
    assert stands_for(abs(p), abs(a), b) and bool(p) == (a != 0)
    assert floor(p) * b <= a < floor(p) * b + b
    assert ceil(p) * b - b < a <= ceil(p) * b


@rationals_are_ordered.control
class RoundsTowardsZero(Rational):
    """Cuts the fractional part off, which for a negative number is rounding up."""

    def __floor__(self) -> int:
        size = abs(self.numerator) // self.denominator
        return size if self.numerator >= 0 else -size


@proof(of=Rational, using=[reducing_keeps_the_value])
def a_power_raises_both_terms(
    fraction: Fractions, a: int, b: int, n: Annotated[int, indices(9)]
) -> None:
    """The power $n$ of $a/b$ is $a^n/b^n$, and the power $-n$ is $b^n/a^n$."""
    assume(b != 0 and n >= 0)
    p = fraction(a, b)
    a, b = p.numerator, p.denominator
    assert stands_for(p**n, a**n, b**n)
    if a != 0:
        with steps():
            assert by_induction(lambda k: a**k != 0, n)
        assert stands_for(p**-n, b**n, a**n)


@a_power_raises_both_terms.control
class DropsTheSign(Rational):
    """Takes a negative exponent for its size."""

    def __pow__(self, exponent: int) -> Rational:
        return Rational(self) ** abs(exponent)


# Against the standard library.

Number = TypeVar("Number", Rational, Fraction)

# The ratio of a large numerator to a large denominator is still a double.
Numerator = Annotated[
    int, integers(sized(-20, proof=-2, large=-(2**2_000)), sized(20, proof=2, large=2**2_000))
]
Denominator = Annotated[int, integers(1, sized(9, proof=2, large=2**1_100))]


def each_operation(a: Number, b: Number) -> Iterator[object]:
    yield a + b, a - b, a * b
    yield a < b, a <= b, a > b, a >= b, a == b, a != b
    yield [(x < y, x <= y, x > y, x >= y) for x, y in ((a, 0 + a), (-a, 0 - a))]
    n = 3 + abs(floor(a))
    yield n + a, n - a, n * a, a - n, a / -n
    yield -a, abs(a), a**0, a**3
    yield (a / b, n / b, b**-3) if b else None
    yield floor(a), ceil(a), float(a), bool(a), str(a), hash(a)


def unreduced(value: Fraction, factor: int) -> Rational:
    """A rational with a common factor left in, as CrossHair may hold it."""
    return as_given(value.numerator * factor, value.denominator * factor)


@claim(of=unreduced, no_crosshair="it takes a gcd")
def agrees_with_fractions_reduced_or_not(
    make: Callable[[Fraction, int], Rational],
    p: Numerator,
    q: Denominator,
    r: Numerator,
    s: Denominator,
    factor: Denominator,
) -> None:
    """Each operation gives on rationals, reduced or not, the value that it gives on fractions. The
    constructor reduces."""
    x, y = Fraction(p, q), Fraction(r, s)
    for a, b in ((Rational(-p, -q), Rational(str(y))), (make(x, factor), make(y, factor + 1))):
        for found, expected in zip(each_operation(a, b), each_operation(x, y), strict=True):
            assert found == expected
    for reduced in (Rational(p, q), Rational(p * factor, q * factor)):
        assert (reduced.numerator, reduced.denominator) == x.as_integer_ratio()


@agrees_with_fractions_reduced_or_not.control
def allows_a_negative_denominator(value: Fraction, factor: int) -> Rational:
    """Cross-multiplying turns the order round unless denominators are positive."""
    return unreduced(value, -factor)


@claim(of=Rational, no_crosshair="it reads text")
def numerals_are_read_exactly(
    read: Callable[[str], Rational],
    whole: Numerator,
    decimals: Annotated[int, integers(0, sized(999, proof=11, large=2**2_000))],
    exponent: Annotated[
        int, integers(sized(-20, proof=-2, large=-9_000), sized(20, proof=2, large=9_000))
    ],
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


# The list of ℚ. The height of p/q in lowest terms is max(|p|, q).


@proof(of=RATIONALS)
def rationals_come_by_height(
    listed: Enumeration[Rational],
    j: Annotated[int, indices(40)],
    k: Annotated[int, indices(40)],
    p: Annotated[int, integers(-3, 3)],
    q: Annotated[int, counts(1, 3)],
) -> None:
    """The list has each fraction and nothing else: by height, then by size, and then with the
    positive one first. So none comes twice."""
    assume(0 <= j < k and q > 0)
    x, y = listed(j), listed(k)
    with steps():
        use(each_item_is_a_fraction, j)
        use(each_item_is_a_fraction, k)
        use(each_fraction_is_listed, p, q)
        use(items_are_in_order, j, k)
    assert height(x) < height(y) or (height(x) == height(y) and is_simpler(x, y))
    assert listed.size is None and is_fraction(x)
    assert any(listed(n) == Rational(p, q) for n in every(NATURALS))


rationals_come_by_height.pin(j=0, k=1, p=1, q=2)
rationals_come_by_height.control(
    Enumeration(lambda k: Rational((unpair(k // 2)[0]) * (-1) ** k, unpair(k // 2)[1] + 1)),
    name="unpairs_the_position",
    why="Reads a numerator and a denominator off the position, and so repeats itself.",
)
rationals_come_by_height.control(
    Enumeration(lambda k: RATIONALS(max(k - 1, 0))),
    name="lists_zero_twice",
    why="Gives every number both signs.",
)


# Tolerances, and what other proofs use of them.

Tolerance: TypeAlias = Callable[[int], Rational]


@claim(of=tolerance)
def tolerances_and_powers_are_exact(
    allowed: Tolerance, n: Annotated[int, counts(0, sized(70, proof=70, large=20_000))]
) -> None:
    """The tolerance at precision $n$ is $2^{-n}$, and the power $±n$ of $2/3$ is exact."""
    assert (allowed(n).numerator, allowed(n).denominator) == (1, 2**n)
    for exponent in (n, -n):
        assert (Rational(2, 3) ** exponent).fraction() == Fraction(2, 3) ** exponent


@tolerances_and_powers_are_exact.control
def shifts_a_machine_word(n: int) -> Rational:
    """Shifts by n modulo 64, as a processor does."""
    return tolerance(n % 64)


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


@lemma(using=[tolerance_is_positive])
def tolerance_falls(n: int, later: int) -> None:
    """A later tolerance is no greater."""
    assume(n >= 0 and later >= 0)
    assume(n <= later, "it is later")
    assert by_induction(
        lambda k: k < n or tolerance(k) <= tolerance(n), later, lambda k: use(tolerance_halves, k)
    )
    assert tolerance(later) <= tolerance(n)


@lemma(using=[tolerance_is_positive])
def tolerance_tends_to_0(gap: Rational, n: int) -> None:
    """From $n = 1/g$ on, the tolerance is below a positive $g$."""
    assume(gap > 0 and n >= 0)
    assume(n * gap >= 1, "n is large")
    assert by_induction(
        lambda k: (k + 1) * tolerance(k) <= 1, n, lambda k: use(tolerance_halves, k)
    )
    assert tolerance(n) < gap


def precision_for(gap: Rational) -> int:
    """The first precision whose tolerance is below a positive gap. It is for use in proofs."""
    use(tolerance_tends_to_0, gap, ceil(1 / gap))
    return some(n for n in every(NATURALS) if tolerance(n) < gap)
