"""The enclosures of exp, sin and cos hold the true values, and close in on them.

Statement: take any functions that are the sums of the Taylor series of exp, sin and cos, and that
have their laws for a doubled argument. If an enclosure holds x, then its exp, sin and cos hold
their values at x. Once it is narrow enough they are given, and at precision p their width is
at most a factor, which depends only on x, times its width plus p + 2 units.

Why: the series is summed at $x/2^k$, and the argument is then doubled k times. Each doubling at
most squares a bound on the sizes and on the widths.

Not checked: that the factor is the least possible. `series_laws` tests a far smaller one.

Source: standard.

Uses: enclosure_laws, series_sums, narrowness, power_series, powers
"""

from collections.abc import Callable
from math import ceil
from typing import TypeAlias

from compac.claims import assume, lemma, proof, steps, unfold, use
from compac.kernel import Rational
from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.theorems.contracts.enclosure_laws import (
    multiples_hold,
    products_are_bounded,
    products_hold,
)
from compac.theorems.contracts.series_sums import (
    ARITHMETIC,
    SUMS,
    Unary,
    Wide,
    fraction_shrinks,
    halving_is_enough,
    squares_are_small,
    sums_hold,
)
from compac.theorems.lemmas.narrowness import holds, is_on_grid, is_tight, spread
from compac.theorems.lemmas.power_series import (
    ONE,
    Elementary,
    Functions,
    Ratio,
    Sums,
    Zero,
    exp_laws,
    for_cos,
    for_exp,
    for_sin,
    is_at_most_1,
    is_exp,
    is_exp_is_total,
    is_sin_and_cos,
    is_sin_and_cos_is_total,
    is_sum,
    sin_and_cos_laws,
    sums_start_at_0,
)
from compac.theorems.lemmas.powers import (
    power_add,
    power_monotone_exponent,
    product_monotone,
    scaling_monotone,
)
from compac.theorems.lemmas.rounding import factors_regroup, size_scales, whole_numbers_multiply

Both: TypeAlias = Callable[[Enclosure], tuple[Enclosure, Enclosure]]

HALVING = (*SUMS, halving_is_enough)


def doubling_slope(t: Rational) -> Rational:
    return Rational(1024 ** (8 * ceil(abs(t)) + 8))


def growth(doublings: int) -> Rational:
    """A bound after so many doublings. Each squares it."""
    return Rational(1024 ** (2**doublings))


def is_within(e: Enclosure, most: Rational, a: Enclosure) -> bool:
    """Whether its size is at most an eighth of the bound, and so is its spread over that of a."""
    return 8 * e.size <= most * 2**a.precision and 8 * spread(e) <= most * spread(a)


def is_near(e: Enclosure, x: Rational, a: Enclosure, bound: Rational, doublings: int) -> bool:
    """Whether it holds x, and is within the growth so far if the last bound makes at most 1."""
    return holds(e, x, a.precision) and (bound > a.one or is_within(e, growth(doublings), a))


@lemma(of=is_near)
def near_is_on_grid(
    is_near: Callable[[Enclosure, Rational, Enclosure, Rational, int], bool],
    e: Enclosure,
    x: Rational,
    a: Enclosure,
    bound: Rational,
    doublings: int,
) -> None:
    """Such an enclosure is on the grid of the argument."""
    assume(doublings >= 0)
    assert not is_near(e, x, a, bound, doublings) or is_on_grid(e, a.precision)


DOUBLING = (*HALVING, near_is_on_grid)


@proof(of=series.exp, using=[*DOUBLING, is_exp_is_total])
def exp_is_enclosed(exp: Unary, f: Functions, a: Wide, t: Zero) -> None:
    """If an enclosure holds t, then its exp holds exp t. If it is narrow, that is given, and is
    narrow too."""
    p, bound = a.precision, doubling_slope(t) * spread(a)
    assume(holds(a, t, p))
    assume(is_exp(f, t), "exp is the sum of its series, and exp 2y = (exp y)²")
    with steps():
        use(halving_is_bounded, a, t)
        small, k = series._halved(a)
        y, one = t / 2**k, a.between(a.one, a.one)
        use(exp_laws_hold, f, t, k)
        use(sums_are_near, one, small, for_exp, ONE, y, f.exp.sums(y), f.exp(y), a, bound)
    assert doubling_slope(t) >= 1
    try:
        found = exp(a)
    except TooCoarse:
        assert bound > 2**p
    else:
        with steps():
            use(near_is_tight, found, f.exp(t), a, bound, series._halved(a)[1])
        assert holds(found, f.exp(t), p) and is_tight(found, bound)


@exp_is_enclosed.invariant()
def is_exp_so_far(
    f: Elementary, a: Enclosure, t: Rational, value: Enclosure, halvings: int, done: int
) -> bool:
    true, bound = f.exp(t / 2 ** (halvings - done)), doubling_slope(t) * spread(a)
    use(exp_laws_hold, f, t, halvings - done)
    use(products_are_near, value, true, value, true, a, bound, done, halvings)
    return is_near(value, true, a, bound, done)


@exp_is_enclosed.control
def takes_the_low_end(a: Enclosure) -> Enclosure:
    """Sums the series at one end, as if the argument were exact."""
    return series.exp(a.between(a.low, a.low))


@proof(of=series.sin_and_cos, using=[*DOUBLING, is_sin_and_cos_is_total])
def sin_and_cos_are_enclosed(sin_and_cos: Both, f: Functions, a: Wide, t: Zero) -> None:
    """If an enclosure holds t, then its sine and cosine hold those of t. If it is narrow, they are
    given, and are narrow too."""
    p, bound = a.precision, doubling_slope(t) * spread(a)
    assume(holds(a, t, p))
    assume(is_sin_and_cos(f, t), "sin and cos are the sums of their series, and double as they do")
    with steps():
        use(sin_and_cos_start_near, f, a, t)
    assert doubling_slope(t) >= 1
    try:
        sin, cos = sin_and_cos(a)
    except TooCoarse:
        assert bound > 2**p
    else:
        with steps():
            for found, true in ((sin, f.sin(t)), (cos, f.cos(t))):
                use(near_is_tight, found, true, a, bound, series._halved(a)[1])
        assert holds(sin, f.sin(t), p) and is_tight(sin, bound)
        assert holds(cos, f.cos(t), p) and is_tight(cos, bound)


@sin_and_cos_are_enclosed.invariant()
def are_sin_and_cos_so_far(
    f: Elementary,
    a: Enclosure,
    t: Rational,
    sin: Enclosure,
    cos: Enclosure,
    halvings: int,
    done: int,
) -> bool:
    bound = doubling_slope(t) * spread(a)
    use(sin_and_cos_laws_hold, f, t, halvings - done)
    s, c = f.sin(t / 2 ** (halvings - done)), f.cos(t / 2 ** (halvings - done))
    use(products_are_near, sin, s, cos, c, a, bound, done, halvings)
    use(products_are_near, sin, s, sin, s, a, bound, done, halvings)
    return is_near(sin, s, a, bound, done) and is_near(cos, c, a, bound, done)


@sin_and_cos_are_enclosed.control
def takes_a_small_angle(a: Enclosure) -> tuple[Enclosure, Enclosure]:
    """Stops each series at its first term that depends on the angle, taken at the low end."""
    low = a.between(a.low, a.low)
    return low, a.between(a.one, a.one) - (low * low).scaled(1, 2)


# Contracts, for the proofs that call these functions.


@lemma(of=series.exp, using=HALVING)
def exp_ends(exp: Unary, a: Enclosure) -> None:
    """The exp of an enclosure is one on its grid, unless it asks for a finer precision."""
    assume(is_on_grid(a, a.precision))
    try:
        assert is_on_grid(exp(a), a.precision)
    except TooCoarse:
        return


@exp_ends.invariant()
def exp_is_on_grid(x: Enclosure, value: Enclosure) -> bool:
    return is_on_grid(value, x.precision)


@lemma(of=series.sin_and_cos, using=HALVING)
def sin_and_cos_end(sin_and_cos: Both, a: Enclosure) -> None:
    """So are its sine and cosine."""
    assume(is_on_grid(a, a.precision))
    try:
        assert all(is_on_grid(found, a.precision) for found in sin_and_cos(a))
    except TooCoarse:
        return


@sin_and_cos_end.invariant()
def both_are_on_grid(x: Enclosure, sin: Enclosure, cos: Enclosure) -> bool:
    return is_on_grid(sin, x.precision) and is_on_grid(cos, x.precision)


# Lemmas.


@lemma(using=[is_exp_is_total, sums_start_at_0])
def exp_laws_hold(f: Functions, t: Zero, k: int) -> None:
    """The laws of exp hold at $t/2^k$."""
    assume(is_exp(f, t) and k >= 0)
    with steps():
        unfold(is_exp, f, t)
        use(halves_are_nearer_0, t, 2**k, 2 ** max(k - 1, 0))
    assert exp_laws(f, t / 2**k) and (
        t / 2**k == t if k == 0 else t / 2 ** (k - 1) == 2 * (t / 2**k)
    )


@lemma(using=[is_sin_and_cos_is_total, sums_start_at_0])
def sin_and_cos_laws_hold(f: Functions, t: Zero, k: int) -> None:
    """The laws of sin and cos hold at $t/2^k$."""
    assume(is_sin_and_cos(f, t) and k >= 0)
    with steps():
        unfold(is_sin_and_cos, f, t)
        use(halves_are_nearer_0, t, 2**k, 2 ** max(k - 1, 0))
    assert sin_and_cos_laws(f, t / 2**k) and (
        t / 2**k == t if k == 0 else t / 2 ** (k - 1) == 2 * (t / 2**k)
    )


@lemma
def halves_are_nearer_0(t: Rational, power: Rational, half: Rational) -> None:
    """The arithmetic behind those two."""
    assume(power >= 1 and half >= 1)
    assert abs(t / power) <= abs(t) and (power != 2 * half or t / half == 2 * (t / power))
    assert power != 1 or t / power == t


@lemma(using=HALVING)
def halving_is_bounded(a: Enclosure, t: Rational) -> None:
    """The halved enclosure holds $t/2^k$. If a is narrow, it is small, and k is bounded."""
    p, bound = a.precision, doubling_slope(t) * spread(a)
    assume(holds(a, t, p))
    small, k = series._halved(a)
    with steps():
        most = 8 * ceil(abs(t)) + 8
        use(multiples_hold, a, t, 1, 2**k)
        use(whole_numbers_multiply, 2**k, 2**p)
        assert small == a.scaled(1, 2**k)
        use(fraction_shrinks, a.low, a.high, 1, 2**k)
        use(power_monotone_exponent, 1024, 1, most)
        use(scaling_monotone, 1024, doubling_slope(t), spread(a))
        if bound <= 2**p:
            use(size_scales, t, 2**p)
            use(halvings_are_few, abs(t), a.size, 2**k, 2**p, a.low, a.high)
            assert 2**k <= most
            use(power_monotone_exponent, 1024, 2**k, most)
            use(scaling_monotone, growth(k), doubling_slope(t), spread(a))
    assert holds(small, t / 2**k, p) and spread(small) <= spread(a) + 2 and doubling_slope(t) >= 1
    assert bound > 2**p or (growth(k) * spread(a) <= bound and 4 <= 2**p >= 2 * small.size)


@lemma
def halvings_are_few(
    t: Rational, size: Rational, power: Rational, one: Rational, low: Rational, high: Rational
) -> None:
    """The arithmetic behind `halving_is_bounded`."""
    assume(t >= 0 and power >= 1 and one >= 1 and size <= (t + 1) * one)
    assume(4 * size < power * one and -size <= low <= high <= size)
    assert -one <= 4 * (low / power) and 4 * (high / power) <= one
    assert power * one > max(8 * size, 4 * ONE) or power <= 8 * t + 8


@lemma(using=[*DOUBLING, is_sin_and_cos_is_total])
def sin_and_cos_start_near(f: Functions, a: Wide, t: Zero) -> None:
    """The series of sin and cos at the halved argument are a start for the doublings."""
    p, bound = a.precision, doubling_slope(t) * spread(a)
    assume(holds(a, t, p) and is_sin_and_cos(f, t))
    small, k = series._halved(a)
    y, one = t / 2**k, a.between(a.one, a.one)
    with steps():
        use(halving_is_bounded, a, t)
        use(sin_and_cos_laws_hold, f, t, k)
        use(squares_are_small, small, y)
    assert doubling_slope(t) >= 1 and (bound > 2**p or growth(k) * spread(a) <= bound)
    try:
        square, z = -(small * small), -(y * y)
        with steps():
            use(sums_are_near, small, square, for_sin, y, z, f.sin.sums(y), f.sin(y), a, bound)
            use(sums_are_near, one, square, for_cos, ONE, z, f.cos.sums(y), f.cos(y), a, bound)
        sin, cos = series._sum(small, square, for_sin), series._sum(one, square, for_cos)
    except TooCoarse:
        assert bound > 2**p
    else:
        assert is_near(sin, f.sin(y), a, bound, 0) and is_near(cos, f.cos(y), a, bound, 0)


@lemma(using=DOUBLING)
def near_is_tight(e: Enclosure, x: Rational, a: Enclosure, bound: Rational, k: int) -> None:
    """After the last doubling, an enclosure holds its value, and is tight."""
    assume(k >= 0 and is_near(e, x, a, bound, k))
    assume(bound > a.one or growth(k) * spread(a) <= bound)
    with steps():
        unfold(is_near, e, x, a, bound, k)
    assert holds(e, x, a.precision) and is_tight(e, bound)


@lemma(using=DOUBLING)
def sums_are_near(
    first: Enclosure,
    factor: Enclosure,
    ratio: Ratio,
    x: Rational,
    z: Rational,
    sums: Sums,
    value: Rational,
    a: Enclosure,
    bound: Rational,
) -> None:
    """A series whose first term and factor are small and narrow is a start for the doublings."""
    p = a.precision
    assume(is_on_grid(a, p) and holds(first, x, p) and holds(factor, z, p))
    assume(is_sum(value, sums, x, z, ratio) and is_at_most_1(ratio))
    is_small = first.size <= 2**p and 2 * factor.size <= 2**p
    assume(bound > 2**p or (is_small and spread(first) + spread(factor) <= 5 * spread(a)))
    with steps():
        use(sums_hold, first, factor, ratio, x, z, sums, value)
    try:
        found = series._sum(first, factor, ratio)
    except TooCoarse:
        assert bound > 2**p
        return
    with steps():
        unfold(is_near, found, value, a, bound, 0)
    assert is_near(found, value, a, bound, 0)


@lemma(using=DOUBLING)
def products_are_near(
    u: Enclosure,
    x: Rational,
    v: Enclosure,
    y: Rational,
    a: Enclosure,
    bound: Rational,
    j: int,
    k: int,
) -> None:
    """From two enclosures after j of k doublings, xy, 2xy and 1 - 2xy are enclosed for the next."""
    p = a.precision
    assume(is_on_grid(a, p) and j >= 0 and k >= 0)
    assume(bound > 2**p or growth(k) * spread(a) <= bound)
    if j < k and is_near(u, x, a, bound, j) and is_near(v, y, a, bound, j):
        with steps():
            use(products_hold, u, x, v, y)
            use(factors_regroup, x * y, 2**p)
            unfold(is_near, u, x, a, bound, j)
            unfold(is_near, v, y, a, bound, j)
            if bound <= 2**p:
                use(products_are_within, u, v, a, j, k)
        try:
            product = u * v
        except TooCoarse:
            assert bound > 2**p
            return
        twice, one = product.scaled(2), a.between(a.one, a.one)
        for e, z in ((product, x * y), (twice, 2 * (x * y)), (one - twice, 1 - 2 * (x * y))):
            with steps():
                unfold(is_near, e, z, a, bound, j + 1)
            assert is_near(e, z, a, bound, j + 1)


@lemma(using=ARITHMETIC)
def products_are_within(u: Enclosure, v: Enclosure, a: Enclosure, j: int, k: int) -> None:
    """If two factors are within one bound, then their product is well within the next."""
    p = a.precision
    assume(is_on_grid(a, p) and is_on_grid(u, p) and is_on_grid(v, p) and 0 <= j < k)
    most = growth(j)
    assume(is_within(u, most, a) and is_within(v, most, a) and growth(k) * spread(a) <= 2**p)
    with steps():
        use(power_add, 1024, 2**j, 2**j)
        use(power_monotone_exponent, 1024, 1, 2**j)
        use(power_monotone_exponent, 2, j + 1, k)
        use(power_monotone_exponent, 1024, 2 ** (j + 1), 2**k)
        use(product_monotone, growth(j + 1), growth(k), 2, spread(a))
        use(whole_numbers_multiply, 2**p, 2**p)
        use(whole_numbers_multiply, 1024**2**j, 1024**2**j)
        assert growth(j + 1) == most * most
        wide_u, wide_v = u.high - u.low, v.high - v.low
        use(bounds_square, most, growth(j + 1), u.size, wide_u, wide_v, p + 2, spread(a), 2**p)
        use(products_are_bounded, u, v, most / 8, most / 8)
    product = u * v
    assert 32 * product.size <= growth(j + 1) * 2**p >= 16 * 2**p
    assert 32 * spread(product) <= growth(j + 1) * spread(a)


@lemma
def bounds_square(
    most: Rational,
    square: Rational,
    size: Rational,
    u: Rational,
    v: Rational,
    extra: Rational,
    gap: Rational,
    one: Rational,
) -> None:
    """The arithmetic behind `products_are_within`."""
    assume(most >= 1024 and square == most * most and 2 * square <= one and extra >= 2)
    assume(
        8 * size <= most * one and 8 * (u + extra) <= most * gap and 8 * (v + extra) <= most * gap
    )
    with steps():
        use(scaling_monotone, 8 * (u + extra), most * gap, most)
        use(scaling_monotone, 8 * (v + extra), most * gap, most)
        use(scaling_monotone, 8 * size, most * one, most)
    assert most / 8 * one == most * one / 8 and square * one >= 64 * one
    assert most / 8 * size <= square * one / 64 <= one * one - 1
    assert 32 * (most / 8 * v + most / 8 * u + 2 + extra) <= square * gap
