"""The enclosures of log, atan and $π$ hold the true values, and close in on them.

Statement: take any functions that are the sums of the series of log and atan, and that have their
laws for a square and for a doubled angle. If an enclosure holds x, then its log and atan hold their
values at x. Once it is narrow enough they are given, and at precision p their width is at most a
factor, which depends only on x, times its width plus p + 2 units. The enclosure of $π$ holds
4 atan 1.

Why: square roots bring x near to 1, and halving its angle twice brings it near to 0. Both series
are then $r ± r^3/3 + r^5/5 ± ...$ for a small r.

Not checked: that the factors are the least possible. `series_laws` tests far smaller ones.

Source: standard.

Uses: enclosure_laws, root_laws, series_sums, narrowness, power_series, powers
"""

from collections.abc import Callable

from compac.claims import assume, lemma, proof, steps, unfold, use
from compac.kernel import Rational, Undefined
from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.theorems.contracts.enclosure_laws import (
    enclosures_hold_quotients,
    quotient_slope,
)
from compac.theorems.contracts.root_laws import enclosures_hold_roots, root_slope, roots_are_least
from compac.theorems.contracts.series_sums import (
    SUMS,
    Unary,
    Wide,
    half_angles_are_tight,
    half_tangent,
    half_tangents_double,
    half_tangents_monotone,
    square_root,
    square_roots_exist,
    squares_are_small,
    sums_hold,
)
from compac.theorems.lemmas.narrowness import holds, is_on_grid, is_tight, spread
from compac.theorems.lemmas.power_series import (
    ONE,
    Elementary,
    Functions,
    One,
    Sums,
    Zero,
    atan_laws,
    for_odd,
    is_atan,
    is_atan_is_total,
    is_log,
    is_log_is_total,
    is_sum,
    log_laws,
)
from compac.theorems.lemmas.powers import scaling_monotone
from compac.theorems.lemmas.rounding import factors_regroup

ANGLES = (*SUMS, half_angles_are_tight, half_tangents_double)
PI_SLOPE = Rational(3_000)


def distance_from_1(a: Enclosure) -> int:
    return max(a.one - a.low, 0) + max(a.high - a.one, 0)


@lemma(of=series.log, using=[*SUMS, roots_are_least], decreases=lambda a: distance_from_1(a))
def log_ends(log: Unary, a: Enclosure) -> None:
    """The log of an enclosure is one on its grid, if the whole of it is positive. It is undefined
    just if none of it is."""
    assume(is_on_grid(a, a.precision))
    with steps():
        if a.low > 0 and a.one >= 8:
            root = a.root(2)
            use(roots_near_1, a.low, a.high, a.one, root.low, root.high)
    try:
        found = log(a)
    except Undefined:
        assert a.high <= 0
    except TooCoarse:
        assert a.high > 0
    else:
        assert a.low > 0 and a.one >= 8 and is_on_grid(found, a.precision)


def log_slope(t: Rational) -> Rational:
    return 256 * max(32 * (max(t, 1 / t) - 1), ONE) ** 4


@proof(using=[log_ends, is_log_is_total])
def log_is_enclosed(f: Functions, a: Wide, t: One) -> None:
    """If an enclosure holds a positive t, then its log holds log t. If it is narrow, that is given,
    and is narrow too."""
    p = a.precision
    assume(t > 0 and is_log(f, t), "log is the sum of its series, and log y² = 2 log y")
    assume(holds(a, t, p), "a holds t")
    bound = log_slope(t) * spread(a)
    with steps():
        use(log_is_enclosed_on_the_way, f, a, t, t)
    assert log_slope(t) >= 1
    try:
        found = series.log(a)
    except TooCoarse:
        assert bound > 2**p
    else:
        assert holds(found, f.log(t), p) and is_tight(found, bound)


log_is_enclosed.without("a holds t", "Then its log may be anything.")


def atan_slope(_: Rational) -> Rational:
    return Rational(300)


@proof(of=series.atan, using=[*ANGLES, is_atan_is_total])
def atan_is_enclosed(atan: Unary, f: Functions, a: Wide, t: Zero) -> None:
    """If an enclosure holds t, then its atan holds atan t. If it is narrow, that is given, and is
    narrow too."""
    p, bound = a.precision, atan_slope(t) * spread(a)
    assume(holds(a, t, p))
    assume(is_atan(f, t), "atan is the sum of its series, and doubles as an angle does")
    with steps():
        use(quarter_angles_hold, f, a, t)
    try:
        found = atan(a)
    except TooCoarse:
        assert bound > 2**p
    else:
        assert holds(found, f.atan(t), p) and is_tight(found, bound)


@atan_is_enclosed.control
def takes_the_low_end(a: Enclosure) -> Enclosure:
    """Sums the series at one end, as if the argument were exact."""
    return series.atan(a.between(a.low, a.low))


@lemma(of=series.atan, using=ANGLES)
def atan_ends(atan: Unary, a: Enclosure) -> None:
    """The atan of an enclosure is one on its grid, unless it asks for a finer precision."""
    assume(is_on_grid(a, a.precision))
    try:
        assert is_on_grid(atan(a), a.precision)
    except TooCoarse:
        return


@lemma(of=series.pi, using=[*SUMS, atan_ends])
def pi_ends(pi: Callable[[int], Enclosure], p: int) -> None:
    """So is $π$."""
    assume(p >= 0)
    try:
        assert is_on_grid(pi(p), p)
    except TooCoarse:
        return


@lemma(of=series.pi, using=[*SUMS, atan_ends, is_atan_is_total])
def pi_is_enclosed(pi: Callable[[int], Enclosure], f: Elementary, p: int) -> None:
    """The enclosure of $π$ holds 4 atan 1. On a fine grid it is given, and is narrow."""
    assume(p >= 0)
    assume(is_atan(f, ONE), "atan is the sum of its series, and doubles as an angle does")
    with steps():
        use(atan_is_enclosed, f, Enclosure(2**p, 2**p, p), ONE)
        use(factors_regroup, f.atan(ONE), 2**p)
    try:
        found = pi(p)
    except TooCoarse:
        assert PI_SLOPE * (p + 2) > 2**p
    else:
        assert holds(found, 4 * f.atan(ONE), p) and is_tight(found, PI_SLOPE * (p + 2))


# What both share.


@lemma(using=SUMS)
def odd_series_hold(
    r: Enclosure, x: Rational, alternates: bool, sums: Sums, value: Rational
) -> None:
    """The sum $r ± r^3/3 + ...$ holds the true one. It is given if r is at most 1/2 in size,
    and is not much wider."""
    p, z = r.precision, -(x * x) if alternates else x * x
    assume(holds(r, x, p) and is_sum(value, sums, x, z, for_odd))
    with steps():
        use(squares_are_small, r, x)
    try:
        square = -(r * r) if alternates else r * r
        with steps():
            use(sums_hold, r, square, for_odd, x, z, sums, value)
        total = series._sum(r, square, for_odd)
    except TooCoarse:
        assert not 4 <= 2**p >= 2 * r.size
    else:
        assert holds(total, value, p) and total.scaled(2) == total + total
        assert not 4 <= 2**p >= 2 * r.size or spread(total) <= 15 * spread(r)


# Lemmas for log.


@lemma(
    using=[*SUMS, log_ends, roots_are_least, is_log_is_total, square_roots_exist],
    decreases=lambda f, a, t, start: distance_from_1(a),
)
def log_is_enclosed_on_the_way(f: Functions, a: Wide, t: One, start: One) -> None:
    """The same as `log_is_enclosed`, at each t from the start to 1."""
    p = a.precision
    assume(t > 0 and is_log(f, start) and (start <= t <= 1 or 1 <= t <= start) and holds(a, t, p))
    bound, one = log_slope(t) * spread(a), a.between(a.one, a.one)
    with steps():
        y = square_root(t)
        use(log_slope_is_large, t, y, spread(a), 2**p)
        use(enclosures_hold_roots, a, 2, y)
        if 4 * (a - one).size <= a.one:
            use(log_laws_hold, f, start, t)
            use(log_is_enclosed_near_1, f, a, t)
        else:
            root = a.root(2)
            use(log_slope_grows, t, y, spread(a), spread(root), 2**p)
            if a.low > 0 and a.one >= 8:
                use(log_is_twice_that_of_root, a)
                use(log_is_enclosed_on_the_way, f, root, y, start)
                use(log_laws_hold, f, start, y)
                use(factors_regroup, f.log(y), 2**p)
    assert log_slope(t) >= 1
    try:
        found = series.log(a)
    except TooCoarse:
        assert bound > 2**p
    else:
        assert holds(found, f.log(t), p) and is_tight(found, bound)


@lemma(using=[*SUMS, log_ends, roots_are_least])
def log_is_twice_that_of_root(a: Enclosure) -> None:
    """Far from 1, the log of an enclosure is twice that of its square root, which is nearer."""
    assume(is_on_grid(a, a.precision) and a.low > 0 and a.one >= 8)
    assume(4 * (a - a.between(a.one, a.one)).size > a.one)
    root = a.root(2)
    with steps():
        use(roots_near_1, a.low, a.high, a.one, root.low, root.high)
        unfold(series.log, a)
    assert distance_from_1(root) < distance_from_1(a) and root.low > 0
    half = log_if_given(root)
    with steps():
        assert half is None or half.scaled(2) == half + half
    assert log_if_given(a) == (None if half is None else half + half)


def log_if_given(a: Enclosure) -> Enclosure | None:
    try:
        return series.log(a)
    except TooCoarse:
        return None


@lemma(using=[*SUMS, log_ends])
def log_is_enclosed_near_1(f: Functions, a: Wide, t: One) -> None:
    """Near 1, the series encloses log t, with a slope of 256."""
    p = a.precision
    assume(t > 0 and holds(a, t, p) and log_laws(f, t))
    one = a.between(a.one, a.one)
    assume(4 * (a - one).size <= a.one)
    with steps():
        use(ratio_is_small, a, t)
        use(factors_regroup, f.log(t), 2**p)
        ratio, r = (a - one) / (a + one), (t - 1) / (t + 1)
        use(odd_series_hold, ratio, r, False, f.log.sums(t), f.log(t) / 2)
        unfold(series.log, a)
    try:
        found = series.log(a)
    except TooCoarse:
        assert 256 * spread(a) > 2**p
    else:
        assert holds(found, f.log(t), p) and is_tight(found, Rational(256 * spread(a)))


@lemma(using=[*SUMS, is_log_is_total])
def log_laws_hold(f: Functions, start: One, y: One) -> None:
    """The laws of log hold at each point from the start to 1."""
    assume(is_log(f, start) and y > 0 and (start <= y <= 1 or 1 <= y <= start))
    with steps():
        unfold(is_log, f, start)
    assert log_laws(f, y)


@lemma
def roots_near_1(low: int, high: int, one: int, u: int, v: int) -> None:
    """Square roots that are rounded outwards are no farther from 1, and nearer if it is far."""
    assume(0 < low <= high and one >= 8)
    assume(u * abs(u) <= low * one < (u + 1) * abs(u + 1) and (v - 1) * abs(v - 1) < high * one)
    with steps():
        use(root_is_between, low, one, u + 1)
        use(root_is_between, high, one, v - 1)
    assert u >= min(low, one) and (4 * low >= 3 * one or u > low)
    assert v <= max(high, one) and (4 * high <= 5 * one or v < high)


@lemma
def root_is_between(end: Rational, one: Rational, r: Rational) -> None:
    """The arithmetic behind `roots_near_1`."""
    assume(end >= 1 and one >= 8)
    if end * one < r * abs(r):
        assert r > min(end, one) and (end + 3 > one or r > end + 1)
    if end * one > r * abs(r):
        assert r < max(end, one) and (end < one + 2 or r < end - 1)


@lemma
def log_slope_is_large(t: Rational, y: Rational, gap: Rational, one: Rational) -> None:
    """The slope of log is at least 256, and a square root is between its argument and 1."""
    assume(t > 0 and y >= 0 and y * y == t and gap > 0 and one > 0)
    with steps():
        assert log_slope(t) >= 256
        use(scaling_monotone, 256, log_slope(t), gap)
    assert log_slope(t) >= 256 and log_slope(t) * gap >= 256 * gap and t * one > 0
    assert 0 < t <= y <= 1 or 1 <= y <= t


@lemma
def log_slope_grows(
    t: Rational, y: Rational, gap: Rational, after: Rational, one: Rational
) -> None:
    """Away from 1, the slope of log at a square pays for a square root and a doubling."""
    assume(y > 0 and y * y == t and gap > 0 and after > 0 and one > 0)
    if 8 * abs(t * one - one) > one:
        with steps():
            assert 8 * abs(t - 1) > 1
            use(slopes_multiply, y)
            use(bounds_multiply, log_slope(t), log_slope(y), root_slope(y, 2), gap, after)
        assert root_slope(y, 2) * gap <= log_slope(t) * gap
        assert after > root_slope(y, 2) * gap or 2 * (log_slope(y) * after) <= log_slope(t) * gap


@lemma
def slopes_multiply(y: Rational) -> None:
    """The arithmetic behind `log_slope_grows`."""
    assume(y > 0 and 8 * abs(y * y - 1) > 1)
    assert log_slope(y * y) >= 2 * log_slope(y) * root_slope(y, 2)
    assert log_slope(y) >= 1 and root_slope(y, 2) >= 1


@lemma
def bounds_multiply(
    both: Rational, outer: Rational, inner: Rational, gap: Rational, after: Rational
) -> None:
    """Slopes multiply, as one function follows another."""
    assume(outer >= 1 and inner >= 1 and both >= 2 * outer * inner and gap > 0)
    assert inner * gap <= both * gap and (after > inner * gap or 2 * (outer * after) <= both * gap)


@lemma(using=SUMS)
def ratio_is_small(a: Enclosure, t: Rational) -> None:
    """Near 1, the enclosure of (t - 1)/(t + 1) is given, and if a is narrow it is small."""
    p = a.precision
    assume(holds(a, t, p) and t > 0)
    one = a.between(a.one, a.one)
    assume(4 * (a - one).size <= a.one)
    with steps():
        use(quotient_slope_is_small, t, 2**p, 2 * spread(a))
        use(enclosures_hold_quotients, a - one, t - 1, a + one, t + 1)
    ratio = (a - one) / (a + one)
    assert holds(ratio, (t - 1) / (t + 1), p)
    assert 32 * spread(a) > 2**p or (spread(ratio) <= 8 * spread(a) and 2 * ratio.size <= 2**p)


@lemma
def quotient_slope_is_small(t: Rational, one: Rational, gap: Rational) -> None:
    """The arithmetic behind `ratio_is_small`."""
    assume(one > 0 and gap > 0 and 4 * abs(t * one - one) <= one)
    with steps():
        assert 4 * abs(t - 1) <= 1 and quotient_slope(t - 1, t + 1) <= 4
    assert (t - 1) * one == t * one - one and (t + 1) * one == t * one + one
    assert quotient_slope(t - 1, t + 1) * gap <= 4 * gap
    assert 4 * abs((t - 1) / (t + 1) * one) <= one


# Lemmas for atan.


@lemma(using=[*ANGLES, is_atan_is_total])
def quarter_angles_hold(f: Functions, a: Wide, t: Zero) -> None:
    """The series at a quarter of the angle holds a quarter of atan t, with a slope of 75."""
    p = a.precision
    assume(holds(a, t, p) and is_atan(f, t))
    small = series._half_angle(series._half_angle(a))
    with steps():
        y = half_tangent(half := half_tangent(t))
        use(half_angles_hold, a, t)
        use(half_angles_hold, series._half_angle(a), half)
        use(quarter_angles_are_small, t, half, y, 2**p)
        for point in (half, y):
            use(atan_laws_hold, f, t, point)
            use(factors_regroup, f.atan(point), 2**p)
        use(odd_series_hold, small, y, True, f.atan.sums(y), f.atan(y))
    try:
        found = series._sum(small, -(small * small), for_odd)
    except TooCoarse:
        assert 300 * spread(a) > 2**p
    else:
        assert 4 * found.low <= f.atan(t) * 2**p <= 4 * found.high
        assert 300 * spread(a) > 2**p or spread(found) <= 75 * spread(a)


@lemma(using=ANGLES)
def half_angles_hold(a: Enclosure, t: Rational) -> None:
    """Halving an angle keeps the true tangent inside."""
    p = a.precision
    assume(holds(a, t, p))
    with steps():
        low, high = (half_tangent(Rational(end, 2**p)) for end in (a.low, a.high))
        assert t * 2**p / 2**p == t
        use(half_tangents_monotone, a.low, t * 2**p, 2**p, low, half_tangent(t))
        use(half_tangents_monotone, t * 2**p, a.high, 2**p, half_tangent(t), high)
    assert holds(series._half_angle(a), half_tangent(t), p)


@lemma
def quarter_angles_are_small(t: Rational, half: Rational, y: Rational, one: Rational) -> None:
    """The tangent of a quarter of an angle is at most 7/16, and each halving nears 0."""
    assume(-1 < half < 1 and t * (1 - half * half) == 2 * half and one > 0)
    assume(-1 < y < 1 and half * (1 - y * y) == 2 * y)
    assert abs(y) <= abs(half) <= abs(t) and half * half < 1 and y * y < 1
    assert 2 * half / (1 - half * half) == t and 2 * y / (1 - y * y) == half
    assert 16 * abs(y * one) <= 7 * one


@lemma(using=[*SUMS, is_atan_is_total])
def atan_laws_hold(f: Functions, t: Zero, y: Zero) -> None:
    """The laws of atan hold between -1 and 1, as far out as t."""
    assume(is_atan(f, t) and y * y < 1 and abs(y) <= abs(t))
    with steps():
        unfold(is_atan, f, t)
    assert atan_laws(f, y)
