"""Interval arithmetic keeps the true value inside.

Statement: an enclosure is a closed interval whose ends are whole numbers of units $2^{-p}$. The
sum, difference, product and quotient of two enclosures hold those of any two reals inside them,
unless they ask for a finer precision. So do the other operations that need no series. Each gives
the least such interval on the grid.

Why: a product or a quotient is extreme at a corner, and each end is rounded outwards.

Not checked: roots, and that an interval is the least, past 2,000 bits.

Source: standard.

Uses: rational_laws
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, claim, lemma, proof, steps, use
from compac.kernel import Rational, Undefined
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.strategies import Draw, counts, domain, integers, sized

T = TypeVar("T")
Binary: TypeAlias = Callable[[T, T], T]
Operands: TypeAlias = tuple[Enclosure, Rational, Enclosure, Rational]


def holds(enclosure: Enclosure, units: Rational, precision: int) -> bool:
    """Whether it is on the grid of that precision, and holds that many of its units."""
    return enclosure.precision == precision and enclosure.low <= units <= enclosure.high


@domain("two enclosures on one grid, each followed by a number of units that it holds")
def operands(draw: Draw) -> Operands:
    precision = draw.index(8)

    def one() -> tuple[Enclosure, Rational]:
        low, width = draw.integer(-9, 9), draw.index(4)
        return Enclosure(low, low + width, precision), low + Rational(width * draw.index(4), 3)

    return *one(), *one()


@proof(of=Enclosure.around)
def enclosures_hold_rationals(
    around: Callable[[Rational, int], Enclosure], q: Rational, p: int, times: int, over: int
) -> None:
    """The enclosure of a rational holds it and is at most a unit wide. Scaling keeps it inside."""
    assume(p >= 0 and times > 0 and over > 0)
    found = around(q, p)
    units = q * found.one
    assert found.one == 2**p and holds(found, units, p) and found.high - found.low <= 1
    with steps():
        use(rounding_goes_outwards, found.low * times, over, units * times)
        use(rounding_goes_outwards, -found.high * times, over, -units * times)
    assert holds(found.scaled(times, over), units * times / over, p)


@enclosures_hold_rationals.control
def rounds_to_the_grid(q: Rational, p: int) -> Enclosure:
    """Keeps just the nearest point of the grid below."""
    return Enclosure(floor(q * 2**p), floor(q * 2**p), p)


@proof(of=Enclosure.__sub__)
def enclosures_hold_sums_and_extremes(
    subtract: Binary[Enclosure], case: Annotated[Operands, operands()], n: int
) -> None:
    """Sums, differences, signs, sizes, minima, maxima and widening keep the true value inside."""
    a, u, b, v = case
    p = a.precision
    assume(p >= 0 and holds(a, u, p) and holds(b, v, p))
    assert holds(a + b, u + v, p) and holds(subtract(a, b), u - v, p)
    assert holds(-a, -u, p) and holds(abs(a), abs(u), p) and abs(u) <= a.size
    assert holds(a.minimum(b), min(u, v), p) and holds(a.maximum(b), max(u, v), p)
    assert abs(v - u) > n or holds(a.widened(n), v, p)


@enclosures_hold_sums_and_extremes.control
def subtracts_end_from_end(a: Enclosure, b: Enclosure) -> Enclosure:
    """Forgets that a minus sign swaps the ends."""
    return a.between(a.low - b.low, a.high - b.high)


@proof(of=Enclosure.__mul__)
def enclosures_hold_products(
    multiply: Binary[Enclosure], case: Annotated[Operands, operands()]
) -> None:
    """A product holds the true one, unless it asks for a finer precision."""
    a, u, b, v = case
    p = a.precision
    assume(p >= 0 and holds(a, u, p) and holds(b, v, p))
    with steps():
        corners = [s * t for s in (a.low, a.high) for t in (b.low, b.high)]
        use(product_is_extreme_at_an_end, a.low, u, a.high, v, 0)
        for end in (a.low, a.high):
            use(product_is_extreme_at_an_end, b.low, v, b.high, u, end)
        assert min(corners) <= u * v <= max(corners)
        use(rounding_goes_outwards, min(corners), a.one, u * v)
        use(rounding_goes_outwards, -max(corners), a.one, -(u * v))
    try:
        product = multiply(a, b)
    except TooCoarse:
        return
    assert holds(product, u * v / a.one, p)


@enclosures_hold_products.control
def multiplies_end_by_end(a: Enclosure, b: Enclosure) -> Enclosure:
    """Is right only for positive numbers."""
    return a.between(a.low * b.low >> a.precision, -(-a.high * b.high >> a.precision))


@proof(of=Enclosure.__truediv__)
def enclosures_hold_quotients(
    divide: Binary[Enclosure], case: Annotated[Operands, operands()]
) -> None:
    """A quotient holds the true one. It is undefined only if the divisor is 0, and asks for a finer
    precision only if the divisor may be."""
    a, u, b, v = case
    p = a.precision
    assume(p >= 0 and holds(a, u, p) and holds(b, v, p))
    try:
        quotient = divide(a, b)
    except Undefined:
        assert v == 0
    except TooCoarse:
        assert b.low <= 0 <= b.high
    else:
        assert b.low > 0 or b.high < 0
        with steps():
            use(quotient_is_monotone_in_dividend, a.low, u, a.high, a.one, v)
            for end in (a.low, a.high):
                use(quotient_is_monotone_in_divisor, end * a.one, b.low, v, b.high)
                for bottom in (b.low, b.high):
                    use(rounding_goes_outwards, end * a.one, bottom, Rational(end * a.one))
                    use(rounding_goes_outwards, -(end * a.one), bottom, -Rational(end * a.one))
        assert holds(quotient, u * a.one / v, p)


@enclosures_hold_quotients.control
def divides_by_the_low_end(a: Enclosure, b: Enclosure) -> Enclosure:
    """Takes the divisor to be exact."""
    return a / b.between(b.low, b.low) if b.low > 0 else a / b


# No interval is wider than it must be.

End = Annotated[
    int, integers(sized(-40, proof=-3, large=-(2**2_002)), sized(40, proof=3, large=2**2_003))
]
"""An end of an enclosure, in its units."""
BITS = sized(3, proof=3, large=2_000)

OPERATIONS: dict[str, tuple[Binary[Enclosure], Binary[Fraction]]] = {
    "+": (operator.add, operator.add),
    "-": (operator.sub, operator.sub),
    "*": (operator.mul, operator.mul),
    "/": (operator.truediv, operator.truediv),
    "min": (Enclosure.minimum, min),
    "max": (Enclosure.maximum, max),
    "abs": (lambda x, _: abs(x), lambda x, _: abs(x)),
    "2/3": (lambda x, _: x.scaled(2, 3), lambda x, _: x * 2 / 3),
}


def enclose(operation: str, x: Enclosure, y: Enclosure) -> Enclosure:
    return OPERATIONS[operation][0](x, y)


@claim(of=enclose)
def enclosures_are_least(
    apply: Callable[[str, Enclosure, Enclosure], Enclosure],
    a: End,
    b: End,
    c: End,
    d: End,
    bits: Annotated[int, counts(BITS, BITS)],
) -> None:
    """Each operation on enclosures gives the least interval on the grid that holds every value. It
    refuses just a divisor that may be 0, and a product too large for its precision."""
    x, y = Enclosure(min(a, b), max(a, b), bits), Enclosure(min(c, d), max(c, d), bits)
    one = 2**bits

    def least(values: list[Fraction]) -> Enclosure:
        return Enclosure(floor(min(values) * one), ceil(max(values) * one), bits)

    def ends_and_0(e: Enclosure) -> list[Fraction]:
        return [Fraction(k, one) for k in (e.low, 0, e.high) if e.low <= k <= e.high]

    xs, ys = ends_and_0(x), ends_and_0(y)
    for operation, (_, exact) in OPERATIONS.items():
        try:
            found: object = apply(operation, x, y)
        except (TooCoarse, Undefined) as refusal:
            found = type(refusal)
        if operation == "/" and 0 in ys:
            assert found is (TooCoarse if any(ys) else Undefined)
            continue
        values = [exact(p, q) for p in xs for q in ys]
        too_large = operation == "*" and max(map(abs, values)) * one > one**2 - 1
        assert found == (TooCoarse if too_large else least(values)), operation
    times, over = abs(c) + 1, abs(d) + 1
    assert x.scaled(times, over) == least([p * times / over for p in xs])
    assert x.widened(times) == Enclosure(x.low - times, x.high + times, bits)
    assert x.size == max(abs(a), abs(b))
    assert Enclosure.around(Rational(a, over), bits) == least([Fraction(a, over)])


@enclosures_are_least.control
def allows_a_spare_unit(operation: str, x: Enclosure, y: Enclosure) -> Enclosure:
    """Widens each result for rounding, even if it is exact."""
    return enclose(operation, x, y).widened(1)


@claim(of=Enclosure.root)
def roots_are_least(
    root: Callable[[Enclosure, int], Enclosure],
    a: End,
    b: End,
    degree: Annotated[int, counts(1, 5)],
    bits: Annotated[int, counts(BITS, BITS)],
) -> None:
    """The root of an enclosure is the least interval on the grid whose power covers it. An even
    root is undefined just if the whole enclosure is negative."""
    x, scale = Enclosure(min(a, b), max(a, b), bits), 2 ** (bits * (degree - 1))
    try:
        found = root(x, degree)
    except Undefined:
        assert x.high < 0 and degree % 2 == 0
        return

    def signed_power(k: int) -> int:
        return k * int(abs(k) ** (degree - 1))

    low = x.low if degree % 2 else max(x.low, 0)
    assert signed_power(found.low) <= low * scale < signed_power(found.low + 1)
    assert signed_power(found.high - 1) < x.high * scale <= signed_power(found.high)
    assert x.high >= 0 or degree % 2 == 1


@roots_are_least.control
def rounds_both_ends_down(x: Enclosure, degree: int) -> Enclosure:
    """Takes the integer root of each end."""
    return x.between(x.root(degree).low, x.between(x.high, x.high).root(degree).low)


# Lemmas.


@lemma
def rounding_goes_outwards(a: int, b: int, x: Rational) -> None:
    """The floor of $a/b$ is at most $x/b$, if $x$ is $a$ or is past it in the direction of $b$."""
    assume(b != 0)
    assume(a <= x if b > 0 else x <= a)
    assert a // b <= x / b
    assert -(a // b) >= -x / b


@lemma
def product_is_extreme_at_an_end(low: int, u: Rational, high: int, v: Rational, n: int) -> None:
    """As $u$ goes from one end to the other, a multiple of it stays between its values there."""
    assume(low <= u <= high)
    assert min(low * v, high * v) <= u * v <= max(low * v, high * v)
    assert min(n * low, n * high) <= n * u <= max(n * low, n * high)


@lemma
def quotient_is_monotone_in_divisor(top: int, low: int, v: Rational, high: int) -> None:
    """As $v$ goes between two ends of one sign, a quotient by it stays between its values there."""
    assume(low <= v <= high)
    assume(low > 0 or high < 0)
    at_low, at_high = Rational(top, low), Rational(top, high)
    assert min(at_low, at_high) <= top / v <= max(at_low, at_high)


@lemma
def quotient_is_monotone_in_dividend(
    low: int, u: Rational, high: int, one: int, v: Rational
) -> None:
    """As $u$ goes from one end to the other, a quotient of it stays between its values there."""
    assume(v != 0)
    assume(low <= u <= high)
    assert min(low * one / v, high * one / v) <= u * one / v <= max(low * one / v, high * one / v)
