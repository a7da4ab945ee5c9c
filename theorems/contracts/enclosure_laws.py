"""Interval arithmetic keeps the true value inside, and closes in on it.

Statement: an enclosure is a closed interval whose ends are whole numbers of units $2^{-p}$. The
sum, difference, product and quotient of two enclosures are the least intervals on the grid that
hold those of any two reals inside them. So are the results of the other operations that need no
root or series. A result is wider than its operands by at most a factor that depends only on the
true values, once the operands are narrow enough.

Why: a product or a quotient is extreme at a corner, and each end is rounded outwards.

Not checked: that the factors are the least possible. They are far from it.

Source: standard.

Uses: rational_laws, narrowness, powers, rounding
"""

from collections.abc import Callable
from math import floor
from typing import TypeAlias

from compac.claims import assume, lemma, proof, steps, use
from compac.kernel import Rational, Undefined
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.theorems.lemmas.narrowness import holds, is_on_grid, is_tight, spread
from compac.theorems.lemmas.powers import product_monotone, scaling_monotone
from compac.theorems.lemmas.rounding import (
    corner_is_bounded,
    division_keeps_order,
    division_rounds_down,
    multiple_is_between,
    product_is_steady,
    quotient_is_between,
    quotient_is_steady,
    size_scales,
    whole_numbers_multiply,
)

Binary: TypeAlias = Callable[[Enclosure, Enclosure], Enclosure]

NEAR_1, ACROSS_0 = Enclosure(1023, 1026, 10), Enclosure(-700, 5, 10)


def is_least(e: Enclosure, units: list[Rational], p: int) -> bool:
    """Whether it is the least interval on the grid that holds each of those numbers of units."""
    return (
        is_on_grid(e, p)
        and all(e.low <= u <= e.high for u in units)
        and any(u < e.low + 1 for u in units)
        and any(u > e.high - 1 for u in units)
    )


# Each result is the least interval that holds the values at the ends.


@proof(of=Enclosure.around)
def enclosures_hold_rationals(
    around: Callable[[Rational, int], Enclosure], q: Rational, p: int
) -> None:
    """The enclosure of a rational is the least that holds it, so it is at most a unit wide."""
    assume(p >= 0)
    found = around(q, p)
    assert holds(found, q, p) and is_least(found, [q * 2**p], p) and found.high - found.low <= 1


@enclosures_hold_rationals.control
def rounds_to_the_grid(q: Rational, p: int) -> Enclosure:
    """Keeps just the nearest point of the grid below."""
    return Enclosure(floor(q * 2**p), floor(q * 2**p), p)


@proof(of=Enclosure.__sub__)
def sums_and_extremes_are_least(
    subtract: Binary, a: Enclosure, u: Rational, b: Enclosure, v: Rational, n: int
) -> None:
    """Sums, differences, signs, absolute values, minima and maxima hold the true value, and each of
    their ends is such a value. Widening moves both ends, and the size is that of the farther."""
    p = a.precision
    assume(is_on_grid(a, p) and is_on_grid(b, p) and a.low <= u <= a.high and b.low <= v <= b.high)
    pairs = [
        (u, v),
        *((Rational(s), Rational(t)) for s in (a.low, a.high) for t in (b.low, b.high)),
    ]
    assert is_least(a + b, [s + t for s, t in pairs], p)
    assert is_least(subtract(a, b), [s - t for s, t in pairs], p)
    assert is_least(a.minimum(b), [min(s, t) for s, t in pairs], p)
    assert is_least(a.maximum(b), [max(s, t) for s, t in pairs], p)
    assert is_least(-a, [-s for s, _ in pairs], p)
    nearest_0 = Rational(max(a.low, min(0, a.high)))
    assert is_least(abs(a), [abs(nearest_0), *(abs(s) for s, _ in pairs)], p)
    assert a.widened(n) == Enclosure(a.low - n, a.high + n, p)
    assert a.size == max(abs(a.low), abs(a.high)) and a.one == 2**p


@sums_and_extremes_are_least.control
def subtracts_end_from_end(a: Enclosure, b: Enclosure) -> Enclosure:
    """Forgets that a minus sign swaps the ends."""
    return a.between(a.low - b.low, a.high - b.high)


sums_and_extremes_are_least.pin(a=ACROSS_0, u=Rational(0), b=NEAR_1, v=Rational(1024), n=1)


@proof(of=Enclosure.scaled)
def multiples_are_least(
    scaled: Callable[[Enclosure, int, int], Enclosure], a: Enclosure, times: int, over: int
) -> None:
    """A positive multiple of an enclosure is the least that holds those of its ends."""
    assume(is_on_grid(a, a.precision) and times > 0 and over > 0)
    low, high = Rational(a.low * times, over), Rational(a.high * times, over)
    with steps():
        use(scaling_monotone, a.low, a.high, times)
        use(division_keeps_order, a.low * times, a.high * times, over)
        use(division_rounds_down, a.low * times, over)
        use(division_rounds_down, a.high * times, over)
        assert -a.high * times == -(a.high * times)
    assert is_least(scaled(a, times, over), [low, high], a.precision)


@multiples_are_least.control
def allows_a_spare_unit(a: Enclosure, times: int, over: int) -> Enclosure:
    """Adds a unit for rounding, even if the result is exact."""
    return a.between(a.low * times // over, a.high * times // over + 1)


multiples_are_least.pin(a=NEAR_1, times=2, over=3)


@proof(of=Enclosure.__mul__)
def products_are_least(multiply: Binary, a: Enclosure, b: Enclosure) -> None:
    """A product is the least enclosure that holds the products of the ends. It asks for a finer
    precision just if one of those is within a unit of $±2^p$, or is past it."""
    p = a.precision
    assume(is_on_grid(a, p) and is_on_grid(b, p))
    ends = [s * t for s in (a.low, a.high) for t in (b.low, b.high)]
    corners = [Rational(end, 2**p) for end in ends]
    with steps():
        assert ends == [t * s for s in (a.low, a.high) for t in (b.low, b.high)]
        for end in ends:
            use(division_keeps_order, min(ends), end, 2**p)
            use(division_keeps_order, end, max(ends), 2**p)
        use(division_rounds_down, min(ends), 2**p)
        use(division_rounds_down, max(ends), 2**p)
    is_vast = any(abs(corner) > 2**p * 2**p - 1 for corner in corners)
    try:
        product = multiply(a, b)
    except TooCoarse:
        assert is_vast
    else:
        assert is_least(product, corners, p) and not is_vast


@products_are_least.control
def multiplies_end_by_end(a: Enclosure, b: Enclosure) -> Enclosure:
    """Is right only for positive numbers."""
    return a.between(a.low * b.low >> a.precision, -(-a.high * b.high >> a.precision))


products_are_least.pin(a=ACROSS_0, b=NEAR_1)


@proof(of=Enclosure.__truediv__)
def quotients_are_least(divide: Binary, a: Enclosure, b: Enclosure) -> None:
    """A quotient is the least enclosure that holds the quotients of the ends. It is undefined just
    if the divisor is 0, and otherwise asks for a finer precision just if the divisor may be."""
    p = a.precision
    assume(is_on_grid(a, p) and is_on_grid(b, p))
    try:
        quotient = divide(a, b)
    except Undefined:
        assert b.low == b.high == 0
    except TooCoarse:
        assert b.low <= 0 <= b.high and b.low < b.high
    else:
        assert b.low > 0 or b.high < 0
        ends = [(s * 2**p, t) for s in (a.low, a.high) for t in (b.low, b.high)]
        with steps():
            for top, bottom in ends:
                use(division_rounds_down, top, bottom)
        assert is_least(quotient, [Rational(top, bottom) for top, bottom in ends], p)


@quotients_are_least.control
def divides_by_the_low_end(a: Enclosure, b: Enclosure) -> Enclosure:
    """Takes the divisor to be exact."""
    return a / b.between(b.low, b.low) if b.low > 0 else a / b


quotients_are_least.pin(a=NEAR_1, b=NEAR_1)


# So each holds the true value, and is not much wider than its operands.


def product_slope(x: Rational, y: Rational) -> Rational:
    return (abs(x) + 2) * (abs(y) + 2)


@proof(using=[products_are_least])
def enclosures_hold_products(a: Enclosure, x: Rational, b: Enclosure, y: Rational) -> None:
    """A product holds the true one. If the factors are narrow, it is given, and is narrow too."""
    p = a.precision
    assume(holds(a, x, p))
    assume(holds(b, y, p), "b holds y")
    bound = product_slope(x, y) * (spread(a) + spread(b))
    with steps():
        use(products_hold, a, x, b, y)
        wide_a, wide_b = a.high - a.low, b.high - b.low
        use(slope_bounds_product, x, y, wide_a, wide_b, spread(a) + spread(b), a.size, 2**p)
        if bound <= 2**p:
            use(products_are_bounded, a, b, abs(x) + 1, abs(y) + 1)
    assert product_slope(x, y) >= 1
    try:
        found = a * b
    except TooCoarse:
        assert bound > 2**p
    else:
        assert holds(found, x * y, p) and is_tight(found, bound)


enclosures_hold_products.without("b holds y", "Then y may be any number.")
enclosures_hold_products.pin(a=NEAR_1, x=Rational(1), b=NEAR_1, y=Rational(1))
enclosures_hold_products.pin(a=NEAR_1, x=Rational(1), b=NEAR_1, y=Rational(2))


def quotient_slope(x: Rational, y: Rational) -> Rational:
    return 4 * (1 + abs(x / y)) / abs(y) + 1


@proof(using=[quotients_are_least])
def enclosures_hold_quotients(a: Enclosure, x: Rational, b: Enclosure, y: Rational) -> None:
    """A quotient by a real other than 0 holds the true one. If the operands are narrow, it is
    given, and is narrow too."""
    p = a.precision
    assume(holds(a, x, p) and y != 0)
    assume(holds(b, y, p), "b holds y")
    bound = quotient_slope(x, y) * (gap := spread(a) + spread(b))
    with steps():
        u, v = x * 2**p, y * 2**p
        use(slope_bounds_quotient, x, y, gap, 2**p)
        if b.low > 0 or b.high < 0:
            use(scaling_monotone, a.low, u, 2**p)
            use(scaling_monotone, u, a.high, 2**p)
            for end in (a.low, a.high):
                use(division_keeps_order, end * 2**p, u * 2**p, v)
                use(quotient_is_between, end * 2**p, b.low, v, b.high)
        if bound <= 2**p:
            for s, t in [(s, t) for s in (a.low, a.high) for t in (b.low, b.high)]:
                use(quotient_is_steady, s, t, x, y, 2**p, gap)
    assert quotient_slope(x, y) >= 1
    try:
        found = a / b
    except TooCoarse:
        assert bound > 2**p
    else:
        assert holds(found, x / y, p) and is_tight(found, bound)


enclosures_hold_quotients.without("b holds y", "Then y may be any number.")
enclosures_hold_quotients.pin(a=NEAR_1, x=Rational(1), b=NEAR_1, y=Rational(1))
enclosures_hold_quotients.pin(a=NEAR_1, x=Rational(1), b=NEAR_1, y=Rational(2))


# Lemmas.


@lemma(of=Enclosure.__mul__)
def products_end(multiply: Binary, a: Enclosure, b: Enclosure) -> None:
    """A product stays on its grid. This contract keeps the corners out of sight."""
    assume(is_on_grid(a, a.precision) and is_on_grid(b, a.precision))
    with steps():
        ends = [s * t for s in (a.low, a.high) for t in (b.low, b.high)]
        use(division_keeps_order, min(ends), max(ends), a.one)
        use(division_rounds_down, min(ends), a.one)
        use(division_rounds_down, max(ends), a.one)
    try:
        assert is_on_grid(multiply(a, b), a.precision)
    except TooCoarse:
        return


@lemma(using=[products_are_least])
def products_are_bounded(a: Enclosure, b: Enclosure, most_a: Rational, most_b: Rational) -> None:
    """Bounds on the sizes of two factors give bounds on the size and width of their product."""
    p = a.precision
    assume(is_on_grid(a, p) and is_on_grid(b, p))
    assume(a.size <= most_a * 2**p and b.size <= most_b * 2**p)
    with steps():
        use(corners_are_bounded, a, b, 2**p, most_a, most_b)
    try:
        found = a * b
    except TooCoarse:
        assert most_b * a.size > 2**p * 2**p - 1
    else:
        assert found.size < most_b * a.size + 1
        assert found.high - found.low < most_a * (b.high - b.low) + most_b * (a.high - a.low) + 2


@lemma(using=[products_are_least])
def products_hold(a: Enclosure, x: Rational, b: Enclosure, y: Rational) -> None:
    """A product holds the true one, unless it asks for a finer precision."""
    p = a.precision
    assume(holds(a, x, p) and holds(b, y, p))
    with steps():
        u, v = x * 2**p, y * 2**p
        use(multiple_is_between, a.low, u, a.high, v)
        for end in (a.low, a.high):
            use(multiple_is_between, b.low, v, b.high, end)
        for corner in [s * t for s in (a.low, a.high) for t in (b.low, b.high)]:
            use(division_keeps_order, corner, u * v, 2**p)
        for s, t in [(s, t) for s in (a.low, a.high) for t in (b.low, b.high)]:
            use(whole_numbers_multiply, s, t)
        assert u * v / 2**p == x * y * 2**p
    try:
        assert holds(a * b, x * y, p)
    except TooCoarse:
        return


@lemma(using=[multiples_are_least])
def multiples_hold(a: Enclosure, x: Rational, times: int, over: int) -> None:
    """A positive multiple of an enclosure holds that of the true value."""
    p = a.precision
    assume(holds(a, x, p) and times > 0 and over > 0)
    with steps():
        use(scaling_monotone, a.low, x * 2**p, times)
        use(scaling_monotone, x * 2**p, a.high, times)
        for end in (a.low, a.high):
            use(whole_numbers_multiply, end, times)
            use(division_keeps_order, end * times, x * 2**p * times, over)
        assert x * 2**p * times / over == x * times / over * 2**p
    assert holds(a.scaled(times, over), x * times / over, p)


@lemma
def corners_are_bounded(
    a: Enclosure, b: Enclosure, one: Rational, most_a: Rational, most_b: Rational
) -> None:
    """The products of the ends are small if the ends are, and close together if they are."""
    assume(one > 0 and a.low <= a.high and b.low <= b.high)
    assume(a.size <= most_a * one and b.size <= most_b * one)
    ends = [(s, t) for s in (a.low, a.high) for t in (b.low, b.high)]
    with steps():
        for s, t in ends:
            use(corner_is_bounded, s, t, a.size, one, most_b)
        for end in (a.low, a.high):
            use(product_is_steady, end, b.low, b.high, one, most_a)
        for end in (b.low, b.high):
            use(product_is_steady, end, a.low, a.high, one, most_b)
    corners = [s * t / one for s, t in ends]
    assert all(abs(c) <= most_b * a.size for c in corners)
    assert max(corners) - min(corners) <= most_a * (b.high - b.low) + most_b * (a.high - a.low)


@lemma
def slope_bounds_product(
    x: Rational,
    y: Rational,
    wide_a: Rational,
    wide_b: Rational,
    gap: Rational,
    size: Rational,
    one: Rational,
) -> None:
    """The arithmetic behind `product_slope`."""
    assume(wide_a >= 0 and wide_b >= 0 and wide_a + wide_b + 4 <= gap and one >= 1)
    assume(0 <= size <= abs(x * one) + wide_a)
    bound, most_a, most_b = product_slope(x, y) * gap, abs(x) + 1, abs(y) + 1
    with steps():
        use(product_monotone, 2, most_a + 1, 2, most_b + 1)
        assert product_slope(x, y) == most_a * most_b + most_a + most_b + 1
        use(product_monotone, 1, most_a, 1, most_b)
        use(product_monotone, most_a, most_a, wide_b, gap)
        use(product_monotone, most_b, most_b, wide_a, gap)
        use(product_monotone, 1, most_a * most_b, gap, gap)
        assert bound == most_a * most_b * gap + most_a * gap + most_b * gap + gap
        use(product_monotone, 4, product_slope(x, y), gap, gap)
        use(product_monotone, product_slope(x, y), product_slope(x, y), 1, gap)
        use(size_scales, x, one)
        use(size_scales, y, one)
        if bound <= one:
            use(product_monotone, most_b, most_b, size, most_a * one)
            use(scaling_monotone, most_a * most_b, one - 1, one)
            assert most_b * (most_a * one) == most_a * most_b * one
            assert (one - 1) * one == one * one - one
    assert product_slope(x, y) >= 1 and gap <= bound
    assert most_a * one == abs(x * one) + one and most_b * one == abs(y * one) + one
    assert most_a * wide_b + most_b * wide_a + gap <= bound
    assert bound > one or most_b * size <= one * one - 1


@lemma
def slope_bounds_quotient(x: Rational, y: Rational, gap: Rational, one: Rational) -> None:
    """The arithmetic behind `quotient_slope`."""
    assume(y != 0 and gap > 0 and one > 0)
    with steps():
        use(size_scales, y, one)
        use(divisor_is_apart, abs(x / y), abs(y), gap, one)
    assert quotient_slope(x, y) >= 1 and y * one != 0 and x * one * one / (y * one) == x / y * one
    assert quotient_slope(x, y) * gap == 2 * (2 * (1 + abs(x / y)) / abs(y) * gap) + gap
    assert quotient_slope(x, y) * gap > one or 2 * gap <= abs(y) * one == abs(y * one)


@lemma
def divisor_is_apart(z: Rational, y: Rational, gap: Rational, one: Rational) -> None:
    """The same, of the sizes of the quotient and the divisor."""
    assume(z >= 0 and y > 0 and gap > 0)
    slope = 4 * (1 + z) / y + 1
    assert slope >= 1 and slope * gap == 2 * (2 * (1 + z) / y * gap) + gap
    assert slope * gap > one or 2 * gap <= y * one
