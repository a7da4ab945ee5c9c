r"""What a bet wins when a sample strays from a set's weight.

Statement: let a set have the weight $μ$, and let $m$ draws fall in it $k$ times. If $k = 0$, the
stake 1 makes the wealth $(1 + μ)^m$. If $k/m$ is $g$ or more from $μ$, for $g ≤ 1/2$, then a stake
of $2g$ on that side makes it $(1 + g^2)^m$ or more.

Why: a geometric mean is at least the harmonic mean, which here has only two values to average.
That takes the place of the logarithm and the exponential in Hoeffding's argument.

Not checked: the best rate, which is near $2g^2$.

Source: the inequality of the means is standard. The rest is our own derivation.

Uses: symmetrization, powers
"""

from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, by_induction, lemma, steps, unfold, use
from compac.kernel import Rational
from compac.strategies import sampled_from
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.expectations import (
    ONE,
    ZERO,
    Law,
    OfOne,
    draw_where,
    expect,
    is_distribution,
)
from compac.theorems.lemmas.families import Family, Sets
from compac.theorems.lemmas.powers import power_monotone_base, product_monotone
from compac.theorems.lemmas.probability import MEANS
from compac.theorems.lemmas.sums import Item
from compac.theorems.lemmas.symmetrization import Stake, bet, inside, product, product_ends

A = TypeVar("A")

Share: TypeAlias = Annotated[
    Rational, sampled_from([Rational(k, 8) for k in (4, 2, 1, 3, 6, 0, 8)], "some from 0 to 1")
]
"""Any number. Only its plain runs are from 0 to 1."""

_PRODUCTS = *MEANS, product_ends


@lemma(using=_PRODUCTS, decreases=lambda f, items, c: len(items))
def product_at_least(f: OfOne, items: list[Item], c: Share) -> None:
    r"""A product of $n$ factors, each at least $c ≥ 0$, is at least $c^n$."""
    assume(c >= 0 and all(f(z) >= c for z in items))
    with steps():
        unfold(product, f, items)
        if items:
            use(product_at_least, f, items[1:], c)
            use(product_monotone, c ** (len(items) - 1), product(f, items[1:]), c, f(items[0]))
    assert product(f, items) >= c ** len(items) >= 0


@lemma
def tangent_step(a: Rational, b: Rational, n: Rational, p: Rational, q: Rational) -> None:
    """The step of the next lemma, with $p = a^n$ and $q = b^{n+1}$."""
    assume(a >= 0 and b >= 0 and n >= 0 and p >= 0 and p * ((n + 1) * b - n * a) <= q)
    with steps():
        use(product_monotone, 0, p * (n + 1), 0, (a - b) * (a - b))
    assert p * a * ((n + 2) * b - (n + 1) * a) <= q * b


@lemma(decreases=lambda a, b, n: n)
def power_above_tangent(a: Share, b: Share, n: Count) -> None:
    """Bernoulli's inequality, for $b^{n+1}$ and its tangent at $a$."""
    assume(a >= 0 and b >= 0 and n >= 0)
    with steps():
        if n > 0:
            use(power_above_tangent, a, b, n - 1)
            use(power_monotone_base, a, a, n - 1)
            use(tangent_step, a, b, n - 1, a ** (n - 1), b**n)
    assert a**n * ((n + 1) * b - n * a) <= b ** (n + 1)


def _total(f: OfOne, items: list[Item], start: int, stop: int) -> Rational:
    return sum((f(items[k]) for k in range(start, stop)), ZERO)


def total(f: OfOne, items: list[Item]) -> Rational:
    return sum(map(f, items), ZERO)


@lemma
def total_has_a_first_term(f: OfOne, items: list[Item]) -> None:
    """A sum of positive terms is its first and the rest, which are not negative."""
    assume(len(items) > 0 and all(f(z) > 0 for z in items))
    rest = items[1:]
    with steps():
        assert by_induction(
            lambda n: _total(f, items, 0, n + 1) - f(items[0]) == _total(f, items, 1, n + 1) >= 0,
            len(rest),
        )
    assert total(f, items) == f(items[0]) + total(f, rest) and total(f, rest) >= 0


@lemma
def means_step(a: Rational, b: Rational, p: Rational, q: Rational, r: Rational) -> None:
    """The step of the next lemma."""
    assume(a >= 0 and p >= 0 and a * b == 1 and p * q >= 1 and q * b <= r)
    assert a * p * r >= 1


@lemma(using=_PRODUCTS, decreases=lambda f, inverse, items, c: len(items))
def geometric_ge_harmonic(f: OfOne, inverse: OfOne, items: list[Item], c: Share) -> None:
    """If the inverses of some positive factors have a mean of at most $c$, then their product is at
    least $c^{-n}$."""
    assume(all(f(z) > 0 and inverse(z) > 0 and f(z) * inverse(z) == 1 for z in items))
    assume(c >= 0 and total(inverse, items) <= len(items) * c)
    with steps():
        unfold(product, f, items)
        if items:
            z, rest, n = items[0], items[1:], len(items) - 1
            use(total_has_a_first_term, inverse, items)
            less = total(inverse, rest) / n if n > 0 else ZERO
            assert less >= 0 and total(inverse, rest) == n * less
            use(geometric_ge_harmonic, f, inverse, rest, less)
            use(product_at_least, f, rest, 0)
            use(power_above_tangent, less, c, n)
            use(power_monotone_base, less, less, n)
            use(product_monotone, less**n, less**n, inverse(z), (n + 1) * c - n * less)
            use(means_step, f(z), inverse(z), product(f, rest), less**n, c ** (n + 1))
    assert product(f, items) * c ** len(items) >= 1


# The bets on one set.


def hits(family: Family[A], k: int, items: list[A]) -> int:
    """How many of the items are in set k."""
    return sum(family.holds(k, z) for z in items)


@lemma(using=_PRODUCTS)
def wealth_is_not_negative(law: Law, t: Stake, family: Sets, k: int, items: list[Item]) -> None:
    """A weight is from 0 to 1, so no bet loses more than all."""
    assume(is_distribution(law) and -1 <= t <= 1)
    f = inside(family, k)
    with steps():
        draw_where(law, (ONE, f))
        draw_where(law, (-ONE, f))
        assert 0 <= expect(law, f) <= 1
        assert 1 + t * expect(law, f) >= 0 and 1 + t * (expect(law, f) - 1) >= 0
        use(product_at_least, bet(law, t, f), items, 0)
    assert 0 <= expect(law, f) <= 1 and product(bet(law, t, f), items) >= 0


def strays(weight: Rational, gap: Rational, k: Rational, n: Rational) -> bool:
    """Whether k of n is below the weight by the gap, or above it if the gap is negative."""
    return k <= n * (weight - gap) if gap > 0 else k >= n * (weight - gap)


@lemma
def inverse_bets_are_small(weight: Share, gap: Stake, share: Share) -> None:
    """The harmonic mean of the two bets, if that share of the draws is inside."""
    assume(0 <= weight <= 1 and 0 <= share <= 1 and 0 < 2 * abs(gap) <= 1)
    assume(strays(weight, gap, share, ONE))
    win, loss = 1 + 2 * gap * weight, 1 + 2 * gap * (weight - 1)
    assert win > 0 and loss > 0
    with steps():
        most = loss + 2 * gap * (weight - gap)
        assert (1 - share) * loss + share * win <= most
        assert most * (1 + gap * gap) <= win * loss
    assert (1 - share) / win + share / loss <= 1 / (1 + gap * gap)


@lemma
def inverse_bets_add_up(weight: Share, gap: Stake, k: Rational, n: Rational) -> None:
    """The same, for k draws of n."""
    assume(0 <= weight <= 1 and 0 <= k <= n and n > 0 and 0 < 2 * abs(gap) <= 1)
    assume(strays(weight, gap, k, n))
    win, loss = 1 + 2 * gap * weight, 1 + 2 * gap * (weight - 1)
    with steps():
        use(inverse_bets_are_small, weight, gap, k / n)
    assert win > 0 and loss > 0
    with steps():
        use(scaled_mean, k, n, 1 / win, 1 / loss, 1 / (1 + gap * gap))
    assert (n - k) * (1 / win) + k * (1 / loss) <= n * (1 / (1 + gap * gap))


@lemma
def scaled_mean(k: Rational, n: Rational, a: Rational, b: Rational, c: Rational) -> None:
    """A bound on a mean of two values is one on their total."""
    assume(n > 0 and (1 - k / n) * a + k / n * b <= c)
    assert (n - k) * a + k * b <= n * c


@lemma
def inverse_power(p: Rational, rate: Rational, n: Count) -> None:
    """To be at least the inverse of $(1/r)^n$ is to be at least $r^n$."""
    assume(rate > 0 and n >= 0 and p * (1 / rate) ** n >= 1)
    with steps():
        assert by_induction(lambda k: (1 / rate) ** k * rate**k == 1, n)
    assert p >= rate**n


@lemma(using=_PRODUCTS)
def straying_makes_wealth(law: Law, gap: Stake, family: Sets, k: int, items: list[Item]) -> None:
    """If $m$ draws stray by $g$, then the stake $2g$ makes the wealth $(1 + g^2)^m$ or more."""
    f, n = inside(family, k), len(items)
    assume(is_distribution(law) and 0 < 2 * abs(gap) <= 1)
    assume(strays(expect(law, f), gap, Rational(hits(family, k, items)), Rational(n)))
    factor = bet(law, 2 * gap, f)
    with steps():
        unfold(product, factor, items)
        if items:
            weight = expect(law, f)
            use(wealth_is_not_negative, law, 0, family, k, items)
            use(inverse_bets_add_up, weight, gap, hits(family, k, items), n)
            win, loss = 1 + 2 * gap * weight, 1 + 2 * gap * (weight - 1)

            def inverse(z: Item) -> Rational:
                return 1 / loss if family.holds(k, z) else 1 / win

            def within(m: int) -> int:
                return sum(family.holds(k, items[j]) for j in range(m))

            assert by_induction(
                lambda m: (
                    _total(inverse, items, 0, m)
                    == (Rational(m) - within(m)) * (1 / win) + within(m) * (1 / loss)
                ),
                n,
            )
            for z in items:
                assert factor(z) == (loss if family.holds(k, z) else win)
                assert factor(z) > 0 and inverse(z) > 0 and factor(z) * inverse(z) == 1
            use(geometric_ge_harmonic, factor, inverse, items, 1 / (1 + gap * gap))
            use(inverse_power, product(factor, items), 1 + gap * gap, n)
    assert product(factor, items) >= (1 + gap * gap) ** n
