r"""What `sample_size` computes.

Statement: for a positive rate $r$ and $0 < δ < 1$, the sizes $m$ with $Φ(2m, d) ≤ δ(1 + r)^m$ are
just those from some size on, and the search finds that size. Its rounded powers decide nothing that
the exact ones wouldn't. Where the search would be slow, a closed form gives a size that is enough.

Why: $Φ$ is a polynomial, so the power overtakes it. The factor by which $Φ$ grows never rises, so
the power stays ahead. The closed form comes from $Φ(n, d) ≤ y^d (1 + 1/y)^n$, for $y ≥ 1$.

Not checked: how long the search takes, and how near the closed form is to the least size.

Source: our own derivation.

Uses: binomials, powers
"""

from collections.abc import Callable
from math import ceil, floor
from typing import Annotated, Protocol, TypeAlias

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import Rational
from compac.strategies import sampled_from
from compac.theorems.lemmas.binomials import (
    Count,
    phi,
    phi_is_a_count,
    phi_polynomial,
    rise,
    rise_falls,
    sauer_bound_is_phi,
)
from compac.theorems.lemmas.powers import (
    power_add,
    power_bernoulli,
    power_monotone_base,
    power_monotone_exponent,
    power_multiply,
    power_of_product,
    power_of_two_exceeds,
    product_monotone,
    scaling_monotone,
)
from compac.theory import sample_size, sauer_bound
from compac.theory.bounds import (
    ample_size,
    bits_of,
    is_enough,
    is_quick,
    least_enough,
    power_between,
    size_at_rate,
)

Small: TypeAlias = Annotated[
    Rational, sampled_from([Rational(k, 6) for k in (3, 2, 4, 5)], "1/3, 1/2, 2/3 or 5/6")
]
"""Any number. Only its plain runs are between 0 and 1."""


@lemma
def rounding_is_outwards(x: Rational, scale: Count) -> None:
    """A number is between its floor and its ceiling on a grid."""
    assume(x >= 0 and scale > 0)
    with steps():
        use(quotient_monotone, 0, floor(x * scale), x * scale, ceil(x * scale), scale, x)
    assert 0 <= Rational(floor(x * scale), scale) <= x <= Rational(ceil(x * scale), scale)


@lemma
def quotient_monotone(
    a: Rational, b: Rational, c: Rational, d: Rational, scale: Rational, x: Rational
) -> None:
    """Inequalities may be divided by a positive number."""
    assume(a <= b <= c <= d and scale > 0 and c == x * scale)
    assert a / scale <= b / scale <= x <= d / scale


@lemma
def squaring_keeps_bounds(low: Rational, high: Rational, base: Rational, m: Count) -> None:
    """Bounds on the power for half of $m$ give bounds on that for $m$."""
    assume(base >= 0 and m > 0 and 0 <= low <= base ** (m // 2) <= high)
    below, above = (low * low * base, high * high * base) if m % 2 else (low * low, high * high)
    with steps():
        half = base ** (m // 2)
        use(power_add, base, m // 2, m // 2)
        use(product_monotone, low, half, low, half)
        use(product_monotone, half, high, half, high)
        use(product_monotone, low * low, half * half, base, base)
        use(product_monotone, half * half, high * high, base, base)
        assert base**m == (half * half * base if m % 2 else half * half)
    assert 0 <= below <= base**m <= above


@lemma(of=power_between, decreases=lambda base, m, scale: m)
def power_is_between(
    between: Callable[[Rational, int, int], tuple[Rational, Rational]],
    base: Rational,
    m: Count,
    scale: Count,
) -> None:
    """The rounded powers enclose the exact one."""
    assume(base >= 0 and m >= 0 and scale > 0)
    with steps():
        if m > 0:
            a, b = between(base, m // 2, scale)
            use(squaring_keeps_bounds, a, b, base, m)
            for end in (a, b):
                use(rounding_is_outwards, end * end * base if m % 2 else end * end, scale)
    low, high = between(base, m, scale)
    assert 0 <= low <= base**m <= high


def suffices(d: int, rate: Rational, delta: Rational, m: int) -> bool:
    return sauer_bound(2 * m, d) <= delta * (1 + rate) ** m


@lemma(of=bits_of)
def bits_are_enough(bits: Callable[[Rational], int], x: Small) -> None:
    """It is at least the logarithm to the base 2."""
    assume(x > 0)
    with steps():
        use(power_of_two_exceeds, ceil(x))
    assert bits(x) > 0 and x <= 2 ** bits(x)


@lemma(using=[phi_is_a_count], decreases=lambda n, d, x, y: n)
def phi_exponential(n: Count, d: Count, x: Rational, y: Rational) -> None:
    """$Φ(n, d) ≤ y^d (1 + x)^n$, if $y ≥ 1$ and $xy ≥ 1$."""
    assume(n >= 0 and d >= 0 and x >= 0 and y >= 1 and x * y >= 1)
    with steps():
        unfold(phi, n, d)
        use(power_monotone_exponent, y, 0, d)
        if n > 0:
            use(phi_exponential, n - 1, d, x, y)
            use(power_monotone_exponent, 1 + x, 0, n - 1)
            if d > 0:
                use(phi_exponential, n - 1, d - 1, x, y)
                use(power_monotone_exponent, y, 0, d - 1)
                use(product_monotone, 1, y ** (d - 1), 1, (1 + x) ** (n - 1))
                use(product_monotone, 1, x * y, *[y ** (d - 1) * (1 + x) ** (n - 1)] * 2)
    assert phi(n, d) <= y**d * (1 + x) ** n


@lemma
def blocks_double(s: Small, k: Count, j: Count, m: Count) -> None:
    """A power of $1 + s$ doubles in each block of $1/s$ steps."""
    assume(s > 0 and k >= 0 and k * s >= 1 and j >= 0 and m >= k * j)
    with steps():
        use(power_bernoulli, 1 + s, k)
        use(power_multiply, 1 + s, k, j)
        use(power_monotone_base, 2, (1 + s) ** k, j)
        use(power_monotone_exponent, 1 + s, k * j, m)
    assert (1 + s) ** m >= Rational(2) ** j


@lemma
def rate_splits(r: Small, rate: Small, m: Count) -> None:
    """The power pays for the part of $Φ$ that grows, with three quarters of its rate to spare."""
    assume(0 < r <= 1 and r <= rate and m >= 0)
    with steps():
        x, s = 1 + r / 16, 1 + 3 * r / 4
        use(power_add, x, m, m)
        use(power_of_product, x, x, m)
        use(power_of_product, x * x, s, m)
        use(power_monotone_base, x * x * s, 1 + rate, m)
        use(power_monotone_exponent, x, 0, 2 * m)
    assert (1 + r / 16) ** (2 * m) >= 1
    assert (1 + r / 16) ** (2 * m) * (1 + 3 * r / 4) ** m <= (1 + rate) ** m


@lemma
def spare_power_pays(
    fixed: Rational, growing: Rational, odds: Rational, spare: Rational, delta: Rational
) -> None:
    """The last step of the next lemma."""
    assume(fixed >= 0 and growing >= 0 and delta > 0 and 1 / delta <= odds)
    assume(fixed * odds <= spare)
    assert fixed * growing <= delta * (growing * spare)


@lemma(of=ample_size, using=[phi_is_a_count, bits_are_enough])
def ample_size_is_positive(
    ample: Callable[[int, Rational, Rational], int], d: Count, rate: Small, delta: Small
) -> None:
    """The closed form is 1 or more."""
    assume(d >= 0 and rate > 0 and delta > 0)
    assert ample(d, rate, delta) >= 1


@lemma(using=[sauer_bound_is_phi, phi_is_a_count, bits_are_enough, ample_size_is_positive])
def ample_size_suffices(d: Count, rate: Small, delta: Small, m: Count) -> None:
    """Each size from the closed form on is enough."""
    assume(d >= 0 and rate > 0 and delta > 0 and m >= 0)
    with steps():
        if m >= ample_size(d, rate, delta):
            unfold(ample_size, d, rate, delta)
            r, two = min(rate, Rational(1)), Rational(2)
            b, c = bits_of(16 / r), bits_of(1 / delta)
            growing, spare = (1 + r / 16) ** (2 * m), (1 + 3 * r / 4) ** m
            use(blocks_double, 3 * r / 4, ceil(4 / (3 * r)), d * b + c, m)
            use(power_add, two, d * b, c)
            use(power_multiply, two, b, d)
            use(phi_exponential, 2 * m, d, r / 16, two**b)
            use(power_monotone_base, 0, two**b, d)
            use(rate_splits, r, rate, m)
            use(spare_power_pays, (two**b) ** d, growing, two**c, spare, delta)
            use(scaling_monotone, growing * spare, (1 + rate) ** m, delta)
    assert m < ample_size(d, rate, delta) or suffices(d, rate, delta, m)


@lemma(of=is_enough, using=[sauer_bound_is_phi, power_is_between])
def is_enough_is_exact(
    is_enough: Callable[[int, Rational, Rational, int], bool],
    d: Count,
    rate: Small,
    delta: Small,
    m: Count,
) -> None:
    """It says what exact arithmetic does."""
    assume(d >= 0 and rate > 0 and delta > 0 and m >= 0)
    with steps():
        use(ample_size_suffices, d, rate, delta, m)
        assert m / rate >= 0
        assert suffices(d, rate, delta, m) == (sauer_bound(2 * m, d) / delta <= (1 + rate) ** m)
    assert is_enough(d, rate, delta, m) == suffices(d, rate, delta, m)


@is_enough_is_exact.invariant(decreases=lambda m, bits: m + 4096 - bits)
def precision_is_positive(bits: int) -> bool:
    return bits > 0


_SIZES = phi_is_a_count, sauer_bound_is_phi, is_enough_is_exact


def _two_rises(m: int, d: int) -> Rational:
    return rise(2 * m, d) * rise(2 * m + 1, d)


@lemma(using=_SIZES)
def two_rises_fall(m: Count, more: Count, d: Count) -> None:
    """The factor by which $Φ(2m, d)$ grows with one more example never rises."""
    assume(0 <= m <= more and d >= 0)
    with steps():
        use(rise_falls, 2 * m, 2 * more, d)
        use(rise_falls, 2 * m + 1, 2 * more + 1, d)
        low, high = (rise(2 * more, d), rise(2 * more + 1, d)), (rise(2 * m, d), rise(2 * m + 1, d))
        use(product_monotone, low[0], high[0], low[1], high[1])
        use(ratios_telescope, phi(2 * m, d), phi(2 * m + 1, d), phi(2 * m + 2, d))
    assert 0 <= _two_rises(more, d) <= _two_rises(m, d)
    assert phi(2 * m + 2, d) == phi(2 * m, d) * _two_rises(m, d)


@lemma
def ratios_telescope(a: Rational, b: Rational, c: Rational) -> None:
    """Two ratios in a row multiply to one."""
    assume(a > 0 and b > 0)
    assert c == a * (b / a * (c / b))


@lemma(using=_SIZES, decreases=lambda d, rate, m, later: m)
def fast_growth_is_ahead(d: Count, rate: Small, m: Count, later: Count) -> None:
    """If $Φ$ is still to grow as fast as the power, then it has always done so, and is ahead."""
    assume(d >= 0 and rate > 0 and 0 <= m <= later and _two_rises(later, d) >= 1 + rate)
    with steps():
        if m > 0:
            use(fast_growth_is_ahead, d, rate, m - 1, later)
            use(two_rises_fall, m - 1, later, d)
            power, count = (1 + rate) ** (m - 1), phi(2 * (m - 1), d)
            use(product_monotone, power, count, 1 + rate, _two_rises(m - 1, d))
    assert phi(2 * m, d) >= (1 + rate) ** m


@lemma
def staying_ahead(
    count: Rational, growth: Rational, power: Rational, base: Rational, delta: Rational
) -> None:
    """The step of the next lemma."""
    assume(0 < count <= delta * power and 0 < delta < 1 and growth >= 0)
    assume(growth < base or count >= power)
    assert count * growth <= delta * (power * base)


@lemma(using=_SIZES, decreases=lambda d, rate, delta, m, more: more - m)
def more_suffice(d: Count, rate: Small, delta: Small, m: Count, more: Count) -> None:
    """If $m$ examples are enough, then so are more."""
    assume(d >= 0 and rate > 0 and 0 < delta < 1 and 0 <= m <= more and suffices(d, rate, delta, m))
    with steps():
        if m < more:
            n = more - 1
            use(more_suffice, d, rate, delta, m, n)
            use(two_rises_fall, n, n, d)
            if _two_rises(n, d) >= 1 + rate:
                use(fast_growth_is_ahead, d, rate, n, n)
            count = sauer_bound(2 * n, d)
            use(staying_ahead, count, _two_rises(n, d), (1 + rate) ** n, 1 + rate, delta)
    assert suffices(d, rate, delta, more)


def _blocks(d: int, rate: Rational, delta: Rational) -> int:
    return ceil((4 * d + 3) / (rate * rate * delta) + 1 / (rate * delta))


def plenty(d: int, rate: Rational, delta: Rational) -> int:
    """A size that is far more than enough."""
    return _blocks(d, rate, delta) * (2 * d + 1)


@lemma
def blocks_are_long(
    k: Rational, d: Rational, rate: Rational, delta: Rational, power: Rational
) -> None:
    """The power over one block of $k$ examples pays for δ, and its square for a factor of $Φ$."""
    assume(d >= 0 and rate > 0 and 0 < delta < 1 and power >= k * rate)
    assume(k >= (4 * d + 3) / (rate * rate * delta) + 1 / (rate * delta) and (k <= 0 or k >= 1))
    with steps():
        assert k > 0 and k * rate * delta >= 1
        assert k * rate * rate >= 4 * d + 3
        use(product_monotone, k * rate, power, k * rate, power)
        use(product_monotone, k, k, 4 * d + 3, k * rate * rate)
    assert k >= 1 and delta * power >= 1 and power * power >= 2 * (k * (2 * d + 1)) + 1


@lemma(using=_SIZES)
def plenty_suffices(d: Count, rate: Small, delta: Small) -> None:
    """Some size is enough."""
    assume(d >= 0 and rate > 0 and 0 < delta < 1)
    m = plenty(d, rate, delta)
    with steps():
        k = _blocks(d, rate, delta)
        use(blocks_are_long, k, d, rate, delta, k * rate)
        use(product_monotone, 1, k, 1, 2 * d + 1)
        power = (1 + rate) ** k
        use(power_bernoulli, 1 + rate, k)
        use(blocks_are_long, k, d, rate, delta, power)
        use(power_multiply, 1 + rate, k, 2 * d + 1)
        use(power_multiply, power, 2, d)
        use(phi_is_a_count, 2 * m, d)
        use(phi_polynomial, 2 * m, d)
        use(power_monotone_base, 2 * m + 1, power**2, d)
        assert sauer_bound(2 * m, d) <= power ** (2 * d)
        use(product_monotone, sauer_bound(2 * m, d), power ** (2 * d), 1, delta * power)
        assert delta * power ** (2 * d + 1) == power ** (2 * d) * (delta * power)
    assert m >= 0 and suffices(d, rate, delta, m)


@lemma(of=least_enough, using=_SIZES)
def search_finds_where_it_starts(
    least: Callable[[int, Rational, Rational], int], d: Count, rate: Small, delta: Small
) -> None:
    """The search ends, at a size that is enough, and one example fewer is not."""
    assume(d >= 0 and rate > 0 and 0 < delta < 1)
    m = least(d, rate, delta)
    assert m >= 1 and suffices(d, rate, delta, m) and not suffices(d, rate, delta, m - 1)


@search_finds_where_it_starts.invariant(
    decreases=lambda dimension, rate, delta, high: plenty(dimension, rate, delta) - high
)
def low_is_too_few(dimension: int, rate: Rational, delta: Rational, low: int, high: int) -> bool:
    use(plenty_suffices, dimension, rate, delta)
    if high >= plenty(dimension, rate, delta):
        use(more_suffice, dimension, rate, delta, plenty(dimension, rate, delta), high)
    return 0 <= low < high and not suffices(dimension, rate, delta, low)


@search_finds_where_it_starts.invariant(loop=1, decreases=lambda low, high: high - low)
def high_is_enough(dimension: int, rate: Rational, delta: Rational, low: int, high: int) -> bool:
    return (
        0 <= low < high
        and not suffices(dimension, rate, delta, low)
        and suffices(dimension, rate, delta, high)
    )


SIZES = *_SIZES, search_finds_where_it_starts
"""The contracts of a proof that speaks of `sample_size` or `sauer_bound`."""


@lemma(using=SIZES)
def least_enough_is_least(d: Count, rate: Small, delta: Small, m: Count) -> None:
    """A size is enough just if it is at least the one that the search finds."""
    assume(d >= 0 and rate > 0 and 0 < delta < 1 and m >= 0)
    least = least_enough(d, rate, delta)
    with steps():
        if m >= least:
            use(more_suffice, d, rate, delta, least, m)
        elif suffices(d, rate, delta, m):
            use(more_suffice, d, rate, delta, m, least - 1)
    assert (m >= least) == suffices(d, rate, delta, m)


@lemma(of=size_at_rate, using=[*SIZES, bits_are_enough])
def size_is_least_or_more(
    size: Callable[[int, Rational, Rational], int], d: Count, rate: Small, delta: Small
) -> None:
    """It is enough, and is the least size that is wherever the search is quick."""
    assume(d >= 0 and rate > 0 and 0 < delta < 1)
    with steps():
        use(ample_size_suffices, d, rate, delta, ample_size(d, rate, delta))
        use(least_enough_is_least, d, rate, delta, ample_size(d, rate, delta))
    m, least = size(d, rate, delta), least_enough(d, rate, delta)
    assert m == least if is_quick(d, rate, delta) else m >= least


@lemma
def cancels_a_power(chance: Rational, power: Rational, delta: Rational) -> None:
    """A positive factor may be cancelled."""
    assume(power > 0 and chance * power <= delta * power)
    assert chance <= delta


@lemma(using=[*SIZES, size_is_least_or_more])
def enough_makes_it_small(chance: Rational, d: Count, rate: Small, delta: Small, m: Count) -> None:
    """A chance of at most $Φ(2m, d)/(1 + r)^m$ is at most δ, from that size on."""
    assume(d >= 0 and rate > 0 and 0 < delta < 1 and m >= 0)
    assume(chance * (1 + rate) ** m <= sauer_bound(2 * m, d), "it is within the bound")
    with steps():
        use(least_enough_is_least, d, rate, delta, m)
        if suffices(d, rate, delta, m):
            use(cancels_a_power, chance, (1 + rate) ** m, delta)
    assert m < least_enough(d, rate, delta) or chance <= delta
    assert m < size_at_rate(d, rate, delta) or chance <= delta


class SampleSize(Protocol):
    def __call__(self, d: int, e: Rational, delta: Rational, /, *, agnostic: bool = ...) -> int: ...


@lemma(of=sample_size, using=[*SIZES, size_is_least_or_more])
def sample_size_suffices(
    size: SampleSize, d: Count, epsilon: Small, delta: Small, m: Count, agnostic: bool
) -> None:
    """From `sample_size` on, the bound of the fundamental theorem is at most δ. If the search is
    quick, it is not before."""
    assume(d >= 0 and 0 < epsilon < 1 and 0 < delta < 1 and m >= 0)
    rate, share = (epsilon * epsilon / 4, delta / 2) if agnostic else (epsilon, delta)
    with steps():
        use(least_enough_is_least, d, rate, share, m)
    is_past = m >= size(d, epsilon, delta, agnostic=agnostic)
    assert suffices(d, rate, share, m) or not is_past
    assert is_past or not (is_quick(d, rate, share) and suffices(d, rate, share, m))
