"""The chance that some draws all miss a set.

Statement: the first $k$ of $m$ draws all miss a set of weight $p$ with probability $(1-p)^k$. If
$p ≥ ε$, that is at most $δ$ from any $k$ with $(1-ε)^k ≤ δ$ on, and so from $1/εδ$ on.

Why: by induction on the draws, and then by Bernoulli's inequality.

Not checked: distributions of infinite support.

Source: standard.

Uses: probability, powers
"""

from collections.abc import Callable
from typing import TypeVar

from compac.claims import assume, lemma, steps, use
from compac.kernel import Rational
from compac.theorems.lemmas.expectations import ONE, Law, OfOne, draw_where, expect, is_distribution
from compac.theorems.lemmas.fitting import Small
from compac.theorems.lemmas.powers import (
    power_add,
    power_bernoulli,
    power_monotone_base,
    power_of_product,
    product_monotone,
)
from compac.theorems.lemmas.probability import (
    MEANS,
    Size,
    after_one,
    given,
    indicator,
    mean,
    mean_conditions_on_first,
    sample_where,
)
from compac.theorems.lemmas.sums import Item

A = TypeVar("A")


def is_missed(k: int, hit: Callable[[A], Rational], s: list[A]) -> bool:
    """Whether the first k draws are outside the set on which `hit` is 1."""
    return all(hit(s[j]) == 0 for j in range(min(k, len(s))))


@lemma(of=is_missed)
def missing_is_no_early_hit(
    is_missed: Callable[[int, OfOne, list[Item]], bool], k: int, hit: OfOne, s: list[Item]
) -> None:
    """The definition."""
    assert is_missed(k, hit, s) == all(hit(s[j]) == 0 for j in range(min(k, len(s))))


def all_miss(k: int, hit: Callable[[A], Rational]) -> Callable[[list[A]], Rational]:
    return indicator(lambda sample: is_missed(k, hit, sample))


@lemma(using=(*MEANS, missing_is_no_early_hit), decreases=lambda law, m, k, hit: m)
def first_draws_all_miss(law: Law, m: Size, k: Size, hit: OfOne) -> None:
    """The first $k$ of $m$ draws all miss a set of weight $p$ with probability $(1-p)^k$."""
    assume(is_distribution(law) and 0 <= k <= m and all(hit(z) in (0, 1) for z in law.support))
    missed = all_miss(k, hit)
    with steps():
        for c in (ONE, -ONE):
            if k == 0:
                assert missed(sample_where(law, m, (c, missed))) == 1
            else:
                use(mean_conditions_on_first, law, m, missed)
                use(first_draws_all_miss, law, m - 1, k - 1, hit)
                rest = all_miss(k - 1, hit)
                terms = (c, after_one(law, m, missed)), (c * mean(law, m - 1, rest), hit)
                z = draw_where(law, *terms)
                s = sample_where(law, m - 1, (c, given(missed, z)), (c * (hit(z) - 1), rest))
                assert missed([z, *s]) == (1 - hit(z)) * rest(s)
    assert mean(law, m, missed) == (1 - expect(law, hit)) ** k


def are_enough(k: int, epsilon: Rational, delta: Rational) -> bool:
    """Whether (1 - ε)^k ≤ δ, or k is 1/εδ or more. So for any ε and δ some k is enough."""
    return k >= 1 / (epsilon * delta) or (k >= 0 and (1 - epsilon) ** k <= delta)


@lemma
def a_long_miss_is_rare(p: Small, epsilon: Small, delta: Small, k: Size, more: Size) -> None:
    """If $k$ draws are enough for the weight $ε$, then so are more, for any greater weight."""
    assume(0 < epsilon <= p <= 1 and delta > 0 and are_enough(k, epsilon, delta) and more >= k)
    with steps():
        use(power_monotone_base, 1 - p, 1 - epsilon, k)
        if k >= 1 / (epsilon * delta):
            use(power_bernoulli, 1 + p, k)
            use(power_of_product, 1 - p, 1 + p, k)
            use(power_monotone_base, (1 - p) * (1 + p), 1, k)
            assert (1 + p) ** k * delta >= 1
        assert (1 - p) ** k <= delta
        use(power_add, 1 - p, k, more - k)
        use(power_monotone_base, 1 - p, 1, more - k)
        use(product_monotone, (1 - p) ** k, delta, (1 - p) ** (more - k), 1)
    assert (1 - p) ** more <= delta
