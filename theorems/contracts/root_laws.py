"""The root of an enclosure holds the true root, for any degree.

Statement: Newton's method in whole numbers ends, at the floor of the root. So the root of an
enclosure is the least interval on the grid whose power covers it, and it holds the true root. Away
from 0 it is wider than its argument by at most a factor that depends only on that root.

Why: a power is above its tangent, so a step from above the root goes down, and not past its floor.

Not checked: the number of steps, and how wide a root near 0 is.

Source: standard.

Uses: narrowness, powers, rounding
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, lemma, proof, steps, use
from compac.kernel import Rational, Undefined
from compac.kernel.analysis.enclosure import Enclosure, _floor_root
from compac.strategies import counts
from compac.theorems.lemmas.narrowness import holds, is_on_grid, is_tight, spread
from compac.theorems.lemmas.powers import (
    power_monotone_base,
    power_monotone_exponent,
    power_multiply,
    power_of_product,
    product_monotone,
    scaling_monotone,
)
from compac.theorems.lemmas.rounding import size_scales, whole_numbers_multiply

Degree: TypeAlias = Annotated[int, counts(1, 5)]


def signed_power(t: Rational | int, degree: int) -> Rational:
    """The power of |t|, with the sign of t."""
    return t * abs(Rational(t)) ** (degree - 1)


@proof(of=_floor_root)
def floor_root_rounds_down(floor_root: Callable[[int, int], int], n: int, degree: Degree) -> None:
    """Newton's method ends, at the greatest whole number whose signed power is at most n."""
    assume(degree >= 1)
    with steps():
        use(first_guess_is_above, abs(n).bit_length(), degree)
    root = floor_root(n, degree)
    with steps():
        for t in (root, root + 1):
            use(signed_power_is_a_power, t, degree)
        use(signed_power_monotone, root, root + 1, degree)
    assert signed_power(root, degree) <= n < signed_power(root + 1, degree)


@floor_root_rounds_down.invariant(decreases=lambda root: root)
def is_not_below_the_floor(n: int, degree: int, root: int) -> bool:
    if root >= 0:
        use(newton_steps_down, abs(n), degree, root)
    return root >= 0 and (root + 1) ** degree > abs(n)


@floor_root_rounds_down.control
def rounds_towards_0(n: int, degree: int) -> int:
    """Takes the root of a negative number from that of its absolute value."""
    return _floor_root(n, degree) if n >= 0 else -_floor_root(-n, degree)


@proof(of=Enclosure.root, using=[floor_root_rounds_down])
def roots_are_least(
    root: Callable[[Enclosure, int], Enclosure], a: Enclosure, degree: Degree
) -> None:
    """The root of an enclosure is the least interval on the grid whose power covers it, or covers
    its part from 0 up if the degree is even. It is undefined just if that part is empty."""
    assume(is_on_grid(a, a.precision) and degree >= 1)
    try:
        found = root(a, degree)
    except Undefined:
        assert degree % 2 == 0 and a.high < 0
        return
    low, scale = a.low if degree % 2 else max(a.low, 0), a.one ** (degree - 1)
    with steps():
        use(scaling_monotone, low, a.high, scale)
        use(signed_power_monotone, found.high, found.low, degree)
        for end in (low, a.high):
            use(whole_numbers_multiply, end, scale)
        for t in (found.high, found.high - 1):
            use(signed_power_is_a_power, t, degree)
    assert (degree % 2 == 1 or a.high >= 0) and is_on_grid(found, a.precision)
    assert signed_power(found.low, degree) <= low * scale < signed_power(found.low + 1, degree)
    assert signed_power(found.high - 1, degree) < a.high * scale <= signed_power(found.high, degree)


@roots_are_least.control
def rounds_both_ends_down(a: Enclosure, degree: int) -> Enclosure:
    """Takes the integer root of each end."""
    return a.between(a.root(degree).low, a.between(a.high, a.high).root(degree).low)


def root_slope(y: Rational, degree: int) -> Rational:
    return 2 + (2 + 1 / abs(y)) / abs(y) ** (degree - 1)


@proof(using=[roots_are_least])
def enclosures_hold_roots(a: Enclosure, degree: Degree, y: Rational) -> None:
    """If an enclosure holds a power of y, then its root holds y. If it is narrow and y is not 0,
    then it leaves out 0, and its root is narrow too."""
    p = a.precision
    assume(degree >= 1 and holds(a, y**degree, p))
    assume(y >= 0 or degree % 2 == 1, "an even root is not negative")
    with steps():
        units, scale = y**degree * 2**p, a.one ** (degree - 1)
        use(power_in_units, y, degree, 2**p)
        for low, high in ((a.low, units), (0, units)) if y >= 0 else ((a.low, units),):
            use(scaling_monotone, low, high, scale)
        use(scaling_monotone, units, a.high, scale)
        for end in (a.low if degree % 2 else max(a.low, 0), a.high):
            use(whole_numbers_multiply, end, scale)
    found = a.root(degree)
    with steps():
        for t in (found.low, found.high, found.low + 1, found.high - 1):
            use(signed_power_monotone, t, y * 2**p, degree)
    assert holds(found, y, p)
    if y != 0:
        bound = root_slope(y, degree) * spread(a)
        with steps():
            use(power_monotone_base, 0, abs(y), degree - 1)
            use(slope_bounds_root, abs(y), abs(y) ** (degree - 1), spread(a), 2**p)
            if bound <= 2**p:
                assert a.low > 0 or a.high < 0
                if found.low + 1 < y * 2**p:
                    use(root_is_steady, found.low + 1, a.low, y, degree, 2**p, spread(a))
                if found.high - 1 > y * 2**p:
                    use(root_is_steady, found.high - 1, a.high, y, degree, 2**p, spread(a))
        assert root_slope(y, degree) >= 1 and is_tight(found, bound)
        assert bound > 2**p or a.low > 0 or a.high < 0


enclosures_hold_roots.without("an even root is not negative", "A square has two roots.")
enclosures_hold_roots.pin(a=Enclosure(2300, 2305, 10), degree=2, y=Rational(3, 2))
enclosures_hold_roots.pin(a=Enclosure(1, 1, 0), degree=2, y=Rational(-1))


# Newton's method.


@lemma
def first_guess_is_above(bits: int, degree: Degree) -> None:
    """The first guess is past the root of any number of so many bits."""
    assume(bits >= 0 and degree >= 1)
    share = bits // degree + 1
    with steps():
        assert share >= 1 and share * degree >= bits
        use(power_multiply, 2, share, degree)
        use(power_monotone_exponent, 2, bits, share * degree)
        use(power_monotone_base, 2**share, 2**share + 1, degree)
    assert share >= 1 and (2**share + 1) ** degree >= 2**bits


@lemma
def newton_steps_down(n: int, degree: Degree, r: int) -> None:
    """From above the root of n, a step goes down, and not below the floor of that root."""
    assume(n >= 0 and degree >= 1 and r >= 0)
    with steps():
        use(power_monotone_base, r, r + 1, degree)
    if r**degree > n:
        assert r > 0
        after = ((degree - 1) * r + n // r ** (degree - 1)) // degree
        with steps():
            use(step_is_between, n, degree, r, r ** (degree - 1))
            use(power_is_above_its_tangent, after + 1, r, degree - 1)
        assert 0 <= after < r and (after + 1) ** degree > n


@lemma
def step_is_between(n: int, degree: int, r: int, power: int) -> None:
    """The same, with any positive number for $r^{d-1}$, and the tangent for the power."""
    assume(n >= 0 and degree >= 1 and r > 0 and power > 0 and power * r > n)
    after = ((degree - 1) * r + n // power) // degree
    with steps():
        assert 0 <= n // power < r and (n // power + 1) * power > n
        use(scaling_monotone, n // power + 1, degree * (after + 1) - (degree - 1) * r, power)
    assert 0 <= after < r and (degree * (after + 1) - (degree - 1) * r) * power > n


@lemma(decreases=lambda y, r, k: k)
def power_is_above_its_tangent(y: Rational, r: Rational, k: int) -> None:
    """The power k + 1 of y is at least the value at y of its tangent at r."""
    assume(y >= 0 and r > 0 and k >= 0)
    with steps():
        if k > 0:
            use(power_is_above_its_tangent, y, r, k - 1)
            use(tangents_differ_by_a_square, y, r, k, y**k, r ** (k - 1))
    assert y ** (k + 1) >= ((k + 1) * y - k * r) * r**k


@lemma
def tangents_differ_by_a_square(
    y: Rational, r: Rational, k: Rational, above: Rational, below: Rational
) -> None:
    """The step of that induction, with any numbers for the powers."""
    assume(y >= 0 and below >= 0 and k >= 0 and above >= (k * y - (k - 1) * r) * below)
    with steps():
        use(scaling_monotone, (k * y - (k - 1) * r) * below, above, y)
        use(product_monotone, 0, k * below, 0, (y - r) * (y - r))
    assert above * y >= ((k + 1) * y - k * r) * (below * r)


# Signed powers.


@lemma
def signed_power_is_a_power(t: int, degree: Degree) -> None:
    """The signed power is odd, and is the power itself from 0 up."""
    assume(degree >= 1)
    assert signed_power(t, degree) == (t**degree if t >= 0 else -((-t) ** degree))
    assert signed_power(-t, degree) == -signed_power(t, degree)


@lemma
def signed_power_monotone(t: Rational, u: Rational, degree: Degree) -> None:
    """Signed powers are in the order of their bases. Between bases of one sign, they differ by at
    least the bases do, times the next lower power of either."""
    assume(degree >= 1)
    at_t, at_u = signed_power(t, degree), signed_power(u, degree)
    with steps():
        use(power_monotone_base, min(abs(t), abs(u)), max(abs(t), abs(u)), degree - 1)
        use(weights_keep_order, t, u, abs(t) ** (degree - 1), abs(u) ** (degree - 1))
    assert (at_t < at_u) == (t < u) and (at_t > at_u) == (t > u)
    assert t < 0 < u or u < 0 < t or abs(t - u) * abs(u) ** (degree - 1) <= abs(at_t - at_u)


@lemma
def weights_keep_order(t: Rational, u: Rational, m: Rational, n: Rational) -> None:
    """The same, for any weights that grow with the absolute value."""
    assume((m > 0 or t == 0) and (n > 0 or u == 0) and m >= 0 and n >= 0)
    assume((abs(t) > abs(u) or m <= n) and (abs(t) < abs(u) or m >= n))
    assert (t * m < u * n) == (t < u) and (t * m > u * n) == (t > u)
    assert t < 0 < u or u < 0 < t or abs(t - u) * n <= abs(t * m - u * n)


@lemma
def power_in_units(y: Rational, degree: Degree, one: int) -> None:
    """The signed power of a root in units is its power in units, times a power of the unit."""
    assume(degree >= 1 and one > 0 and (y >= 0 or degree % 2 == 1))
    lower, scale = abs(y) ** (degree - 1), one ** (degree - 1)
    with steps():
        assert by_induction(
            lambda k: abs(y) ** k == (y**k if y >= 0 or k % 2 == 0 else -(y**k)), degree - 1
        )
        use(power_of_product, abs(y), one, degree - 1)
        use(power_monotone_base, 0, abs(y), degree - 1)
        use(size_scales, y, one)
        use(factors_commute, y, lower, one, scale)
    assert abs(y * one) ** (degree - 1) == lower * scale
    assert signed_power(y * one, degree) == y**degree * one * scale
    assert abs(y**degree * one) == abs(y) * lower * one and (y < 0 or y**degree * one >= 0)


@lemma
def factors_commute(y: Rational, lower: Rational, one: Rational, scale: Rational) -> None:
    """The arithmetic behind it."""
    assume(lower >= 0 and one > 0)
    assert y * one * (lower * scale) == lower * y * one * scale
    assert abs(lower * y * one) == abs(y) * lower * one and (y < 0 or lower * y * one >= 0)


@lemma
def root_is_steady(t: int, end: int, y: Rational, degree: Degree, one: int, gap: int) -> None:
    """A number whose power is between that of y and an end near it is near y, all in units."""
    assume(degree >= 1 and one > 0 and y != 0 and (y > 0 or degree % 2 == 1))
    units, scale, power = y**degree * one, one ** (degree - 1), signed_power(t, degree)
    assume(abs(units - end) <= gap < abs(units))
    assume(units * scale <= power <= end * scale or end * scale <= power <= units * scale)
    with steps():
        use(power_in_units, y, degree, one)
        use(signed_power_monotone, t, y * one, degree)
        use(signed_power_monotone, t, 0, degree)
        use(signed_power_monotone, y * one, 0, degree)
        use(scale_cancels, power, units, end, gap, scale, abs(t - y * one), abs(y) ** (degree - 1))
    assert abs(t - y * one) <= gap / abs(y) ** (degree - 1)


@lemma
def scale_cancels(
    power: Rational,
    units: Rational,
    end: Rational,
    gap: Rational,
    scale: Rational,
    distance: Rational,
    lower: Rational,
) -> None:
    """The arithmetic behind it."""
    assume(scale > 0 and lower > 0 and abs(units - end) <= gap < abs(units))
    assume(units * scale <= power <= end * scale or end * scale <= power <= units * scale)
    assert (power > 0) == (units * scale > 0) and (power < 0) == (units * scale < 0)
    assert distance * (lower * scale) > abs(power - units * scale) or distance <= gap / lower


@lemma
def slope_bounds_root(y: Rational, lower: Rational, gap: Rational, one: Rational) -> None:
    """The arithmetic behind `root_slope`."""
    assume(y > 0 and lower > 0 and gap > 0)
    slope = 2 + (2 + 1 / y) / lower
    assert slope >= 1 and gap / lower > 0 and slope * gap >= 2 * gap + 2 * (gap / lower)
    assert slope * gap > one or gap < y * lower * one
