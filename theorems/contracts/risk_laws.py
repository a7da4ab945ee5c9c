"""Risk is computed exactly.

Statement: under a distribution of finite support with rational weights, the mean of a
rational-valued function of $m$ independent draws is a rational. It can be summed over sequences,
over vectors of counts if the function ignores order, or over sets if it ignores repeats too, and
the sums are equal. For a hypothesis that is fixed before the draw, the mean of its total loss on a
sample is $m$ times its true error.

Why: a vector of counts stands for a multinomial number of sequences. All draws fall in a set
$U$ with probability $p(U)^m$, and inclusion and exclusion give that of drawing exactly $U$.

Not checked: the proofs are of functions of a summary, such as the counts or the set, to which draws
may be added in any order. `whole_weights`, which reads denominators, is only tested. So is the
total loss.

Source: elementary probability, and our own derivation.

Uses: sample_laws, probability, sum_over_counts, sum_over_sets
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Annotated, Protocol

from compac.claims import assume, by_induction, claim, lemma, proof, steps, telling, unfold, use
from compac.kernel import (
    Distribution,
    Hypothesis,
    Loss,
    Rational,
    Sample,
    empirical_loss,
    failure_probability,
    sample_expectation,
    true_error,
)
from compac.kernel.learning.risk import Sees, masses_of_sets, mean_by_kinds, sets_from
from compac.strategies import Domain, Draw, counts, large_cases, lists, sized, tuples
from compac.strategies.reference.risk import misses_a_coupon
from compac.theorems.contracts.sample_laws import AnyLoss, Classifier, Example, labelled_laws
from compac.theorems.lemmas.expectations import ZERO, expect, is_distribution
from compac.theorems.lemmas.expectations import Law as AnyLaw
from compac.theorems.lemmas.powers import power_monotone_exponent
from compac.theorems.lemmas.probability import (
    MEANS,
    OfMany,
    Size,
    after_one,
    given,
    mean_conditions_on_first,
)
from compac.theorems.lemmas.sum_over_counts import (
    SUMS,
    counts_come_to_an_end,
    counts_give_the_total,
)
from compac.theorems.lemmas.sum_over_sets import SETS, of_a_set, sets_give_the_total, up_to
from compac.theorems.lemmas.summaries import (
    Stat,
    State,
    ignores_order,
    ignores_repeats,
    is_scaled,
    score,
    summary,
    the_total_is_the_mean,
)
from compac.theorems.lemmas.sums import Item

H = Hypothesis[int, int]
Law = Distribution[tuple[int, int]]
Learner = Callable[[Sample[int, int]], H]
Value = Callable[[list[int]], int]
Fails = Callable[[Rational], bool]
Draws = tuple[list[int], int]
"""The weights of the atoms, and the size of a sample."""

WAYS: tuple[Sees, ...] = ("order", "counts", "set")


class Mean(Protocol):
    def __call__(
        self, law: Distribution[int], size: int, value: Value, /, *, sees: Sees = ...
    ) -> Rational: ...


def small_draws(most: int) -> Domain[Draws]:
    """A few light atoms, and up to that many draws."""
    weights = lists(counts(1, sized(6, proof=3)), min_size=1, max_size=sized(4, proof=3))
    return tuples(weights, counts(0, most))


# Large cases.


def small_weights(draw: Draw, count: int) -> list[int]:
    return [1 + draw.index(6) for _ in range(count)]


def heavy_atoms(draw: Draw) -> Draws:
    return [draw.integer(1) for _ in range(3)], draw.towards(0, 3)


def more_atoms(draw: Draw) -> Draws:
    return small_weights(draw, draw.towards(3, 9)), draw.towards(0, 3)


def odd_atoms_last(draw: Draw) -> Draws:
    return [2 * weight for weight in small_weights(draw, draw.towards(1, 320))] + [1, 1], 1


# Means of a sample.


def mean_by_recursion(
    weights: Sequence[int], size: int, value: Value, drawn: Sequence[int] = ()
) -> Fraction:
    """The mean of `value` on `size` draws, by conditioning on the next one. It uses no kernel."""
    if len(drawn) == size:
        return Fraction(value(list(drawn)))
    means = (
        w * mean_by_recursion(weights, size, value, [*drawn, k]) for k, w in enumerate(weights)
    )
    return sum(means, Fraction(0)) / sum(weights)


@proof(of=sample_expectation, using=MEANS)
def mean_is_over_the_first_draw_and_the_rest(
    mean: Callable[[Distribution[Item], int, OfMany], Rational], law: AnyLaw, m: Size, f: OfMany
) -> None:
    """The mean over no draws is the value at the empty sample. That over one more is the mean, over
    the first draw, of the mean over the rest. This fixes the sum in `sees="order"`."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    with steps():
        use(mean_conditions_on_first, law, 0, f)
        use(mean_conditions_on_first, law, m + 1, f)
        unfold(expect, law, after_one(law, m + 1, f))
    assert mean(law, 0, f) == f([])
    assert mean(law, m + 1, f) == law.expectation(lambda z: mean(law, m, given(f, z)))


@mean_is_over_the_first_draw_and_the_rest.control
def repeats_the_first_draw(law: Distribution[Item], m: int, f: OfMany) -> Rational:
    """Draws once, so that the examples are not independent."""
    return law.expectation(lambda z: f([z] * m))


@lemma(using=(*SUMS, *SETS, *MEANS, counts_come_to_an_end))
def kinds_give_the_mean(f: Stat, law: AnyLaw, m: Size, s: State, by_set: bool) -> None:
    """The sum over counts is the mean of a function that ignores order, and that over sets is the
    mean of one that ignores repeats too."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    whole, n = sum(weight for _, weight in f.atoms), len(f.atoms)
    assume(whole > 0 and is_scaled(law, whole, f.atoms), "the weights are in its proportions")
    assume(ignores_order(f) and (not by_set or ignores_repeats(f)))
    with steps():
        use(the_total_is_the_mean, f, law, whole, m, s)
        use(power_monotone_exponent, whole, 0, m)
        if by_set:
            use(sets_give_the_total, f, n, 0, m, s)
            sets, masses = sets_from(f.atoms, n), masses_of_sets(f.atoms, n, m, 0)
            term = of_a_set(f, n, 0, m, s)

            def first(j: int) -> Rational:
                drawn = (k for k in range(j) if masses[k] != 0)
                return sum((score(f, s)(sets[k]) * masses[k] for k in drawn), ZERO)

            assert by_induction(
                lambda j: first(j) == up_to(term, j),
                len(sets),
                lambda j: unfold(up_to, term, j + 1),
            )
        else:
            use(counts_give_the_total, f, s, n, m, [])
            unfold(summary, f, s, [], 0)
    found = mean_by_kinds(f.atoms, m, score(f, s), "set" if by_set else "counts", ZERO)
    assert found == sample_expectation(law, m, score(f, s))


@claim(of=sample_expectation)
def three_sums_agree(
    mean: Mean,
    draws: Annotated[Draws, large_cases(small_draws(4), heavy_atoms, more_atoms, odd_atoms_last)],
) -> None:
    """The sum over sequences gives the mean of any function of a sample. So does that over counts
    if the function ignores order, and that over sets if it ignores repeats too."""
    weights, size = draws
    law = Distribution.weighted(enumerate(weights))
    ways = WAYS if len(weights) <= 10 else WAYS[:2]
    telling(size > 0 and len(weights) > 1)
    values: list[Value] = [  # each tells apart all the samples that it may
        lambda drawn: sum((k + 1) * 5**place for place, k in enumerate(drawn)) ** 2,
        lambda drawn: sum(5**k for k in drawn) ** 2,
        lambda drawn: sum(2**k for k in set(drawn)) ** 2 - 3,
    ]
    assert mean(law, size, values[0]) == mean_by_recursion(weights, size, values[0])
    for coarseness, value in enumerate(values):
        expected = mean_by_recursion(weights, size, value)
        for way in ways[: coarseness + 1]:
            assert mean(law, size, value, sees=way) == expected, way


@three_sums_agree.control
def sorts_each_sample(
    law: Distribution[int], size: int, value: Value, sees: Sees = "order"
) -> Rational:
    """Sums over counts to save time, even for a function that looks at the order."""
    return sample_expectation(law, size, value, sees="counts" if sees == "order" else sees)


LONG_DRAWS = large_cases(
    small_draws(sized(60, proof=12)),
    heavy_atoms,
    lambda draw: (small_weights(draw, 2), draw.towards(0, 1_200)),
    # The factorial of this size fits in a double, and its binomials have too many digits.
    lambda draw: (small_weights(draw, 2), draw.towards(0, 160)),
    turns=6,
)


@claim(of=sample_expectation)
def long_samples_match_closed_forms(mean: Mean, draws: Annotated[Draws, LONG_DRAWS]) -> None:
    """The sum over counts gives the binomial law, for an event and for a learner's failure. The sum
    over sets gives the mean number of atoms seen, and the chance to collect all coupons."""
    weights, size = draws
    n, p = len(weights) + 1, Fraction(weights[0], sum(weights) + 1)
    telling(size > 1)
    coin = Distribution(((1, Rational(p)), (0, Rational(1 - p))))
    heads = size // 3
    binomial = comb(size, heads) * p**heads * (1 - p) ** (size - heads)
    assert mean(coin, size, lambda drawn: sum(drawn) == heads, sees="counts") == binomial

    def errs_on_that_count(sample: Sample[int, int]) -> H:
        label = int(sample.count((0, 0)) == size - heads)
        return lambda _: label

    tosses = Distribution(tuple(((side, 0), weight) for side, weight in coin.atoms))
    assert failure_probability(errs_on_that_count, tosses, size, bool, sees="counts") == binomial
    seen = sum(1 - (1 - Fraction(w, sum(weights))) ** size for w in weights)
    assert mean(Distribution.weighted(enumerate(weights)), size, len, sees="set") == seen
    collected = mean(Distribution.uniform(range(n)), size, lambda s: len(s) == n, sees="set")
    assert collected == 1 - misses_a_coupon(n, size)


@long_samples_match_closed_forms.control
def forgets_the_multinomial(
    law: Distribution[int], size: int, value: Value, sees: Sees = "order"
) -> Rational:
    """Gives a vector of counts the weight of one sequence, though it stands for many."""
    if sees != "counts":
        return sample_expectation(law, size, value, sees=sees)
    weight = dict(law.atoms)
    samples = combinations_with_replacement(law.support, size)
    return Rational(sum(value(list(drawn)) * prod(weight[k] for k in drawn) for drawn in samples))


# A learner's failure.


def half_distance(h: H, x: int, y: int) -> Rational:
    return Rational(abs(h(x) - y), 2)


class FailureProbability(Protocol):
    def __call__(
        self,
        learn: Learner,
        law: Law,
        size: int,
        fails: Fails,
        /,
        *,
        sees: Sees = ...,
        loss: Loss[int, int] = ...,
    ) -> Rational: ...


@lemma(using=MEANS)
def failure_is_the_chance_of_a_bad_error(
    learn: Callable[[Sequence[Example]], Classifier],
    law: Annotated[Distribution[Example], labelled_laws()],
    m: Size,
    fails: Fails,
    loss: AnyLoss,
) -> None:
    """It is the chance of the samples on which the output's mean loss is one that fails."""
    assume(m >= 0)

    def is_bad(sample: list[Example]) -> bool:
        h = learn(sample)
        return fails(sum((w * loss(h, x, y) for (x, y), w in law.atoms), ZERO))

    assert failure_probability(learn, law, m, fails, loss=loss) == sample_expectation(
        law, m, lambda sample: 1 if is_bad(sample) else 0
    )


@claim(of=failure_probability)
def failure_is_weight_of_bad_samples(
    probability: FailureProbability,
    draws: Annotated[Draws, large_cases(small_draws(3), heavy_atoms, more_atoms)],
    level: Annotated[int, counts(0, 3)],
) -> None:
    """A learner's probability of failure is the weight of the samples that leave its true error too
    large, for either of two losses. The mean loss on $m$ examples is $m$ times the true error.

    Point $k$ has the label $k$. One learner repeats its last label, and one memorises.
    """
    weights, size = draws
    law = Distribution.weighted(((k, k), w) for k, w in enumerate(weights))
    telling(size > 0 and len(weights) > 1)

    def fails(error: Rational) -> bool:
        return error * sum(weights) > level

    def repeat(sample: Sample[int, int]) -> H:
        return lambda _: sample[-1][1] if sample else 0

    def memorise(sample: Sample[int, int]) -> H:
        return lambda x: dict(sample).get(x, -2)

    def far(drawn: list[int]) -> bool:
        return sum(w * abs(k - [0, *drawn][-1]) for k, w in enumerate(weights)) > 2 * level

    def unseen(drawn: list[int]) -> bool:
        return sum(w for k, w in enumerate(weights) if k not in drawn) > level

    expected = mean_by_recursion(weights, size, far)
    assert probability(repeat, law, size, fails, loss=half_distance) == expected
    expected = mean_by_recursion(weights, size, unseen)
    for way in WAYS:
        assert probability(memorise, law, size, fails, sees=way) == expected, way
    total = sample_expectation(law, size, lambda s: empirical_loss(lambda _: 1, s, half_distance))
    assert total == size * true_error(lambda _: 1, law, half_distance)


@failure_is_weight_of_bad_samples.control
def drops_the_loss(
    learn: Learner, law: Law, size: int, fails: Fails, sees: Sees = "order", loss: object = None
) -> Rational:
    """Counts mistakes, whatever loss it was given."""
    return failure_probability(learn, law, size, fails, sees=sees)
