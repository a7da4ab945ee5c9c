"""A proper learner with a computable sample function gives an ERM.

Statement: a class on $ℕ$ with two labels has a total computable proper agnostic learner with a
computable sample function $M$ if and only if it has finite VC dimension and an ERM that is
computable on all samples. For a sample $S$ of size $n ≥ 1$, run the learner on every sequence of
$M(1/(n+1), 1/2)$ examples from $S$. An output with the fewest mistakes on $S$ has the fewest in the
whole class.

Why: under the uniform distribution on $S$, true error is empirical error, a multiple of $1/n$.
With positive probability the learner comes within $1/(n+1)$ of the best, and so equals it. In
the other direction, an ERM has the sample function that the VC dimension gives.

Not checked: distributions of infinite support. That the constructions are computable is seen from
their being programs. `erm_by_resampling` refuses more than a million resamples, and the proof is of
the search inside it, which has no limit.

Source: Sterkenburg, COLT 2022, Theorem 8 and Proposition 7.

Uses: fundamental_theorem

Contrasts with: proper_but_not_strong
"""

from collections.abc import Callable, Sequence
from math import floor
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, claim, lemma, proof, some, steps, unfold, use
from compac.kernel import (
    Rational,
    Sample,
    SampleFunction,
    empirical_error,
    failure_probability,
    sample_expectation,
    true_error,
    zero_one_loss,
)
from compac.strategies import Draw, domain, samples
from compac.theorems.classical.fundamental_theorem import (
    CONSTANTS,
    CONTRACTS,
    HALF,
    SURE,
    Few,
    OfSample,
    every_erm_learns_agnostically,
    is_bad_erm,
    is_erm,
    is_excessive,
    is_realizable,
    realizable_learner_bounds_the_dimension,
)
from compac.theorems.classical.no_free_lunch import EIGHTH, Points, is_defeated, labelled
from compac.theorems.lemmas.dimension_bounds import shattered_by
from compac.theorems.lemmas.errors import (
    Examples,
    Guess,
    Learner,
    Point,
    Source,
    loss,
    true_error_is_mean_loss,
    uniform,
    uniform_mean_is_average,
)
from compac.theorems.lemmas.expectations import ONE, ZERO, Law, draw_where, is_distribution
from compac.theorems.lemmas.fitting import Small
from compac.theorems.lemmas.generalisation import Class, assume_dimension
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
from compac.theory import Support, erm_by_resampling, sample_size
from compac.theory.agnostic import best_resample, cheapest, distinct

Cost: TypeAlias = Callable[[list[Item]], int]


@domain("sample functions that ask for up to two examples")
def sample_functions(draw: Draw) -> SampleFunction:
    most = draw.index(3)
    return lambda epsilon, delta: most


# The search is known by these two contracts, and by `none_is_cheaper` below.


@lemma(of=distinct)
def distinct_keeps_each(
    distinct: Callable[[Sequence[Item]], list[Item]], items: list[Item]
) -> None:
    """Each item is kept."""
    kept = distinct(items)
    assert all(item in kept for item in items)


@distinct_keeps_each.invariant()
def kept_so_far(items: Sequence[Item], kept: list[Item], done: int) -> bool:
    return all(items[k] in kept for k in range(done))


@lemma(of=cheapest, decreases=lambda cost, items, length: length)
def cheapest_has_its_cost(
    cheapest: Callable[[Cost, list[Item], int], tuple[int, list[Item]]],
    cost: Cost,
    items: list[Item],
    length: Size,
) -> None:
    """If there is an item, the search ends, at a sequence that has the cost which it gives."""
    assume(len(items) > 0)
    least, sequence = cheapest(cost, items, length)
    assert cost(sequence) == least


@proof(of=best_resample, main=True, using=(*CONTRACTS, distinct_keeps_each, cheapest_has_its_cost))
def resampling_gives_erm(
    resample: Callable[[Learner, SampleFunction, Examples], Examples],
    learn: Learner,
    size: Annotated[SampleFunction, sample_functions()],
    sample: Examples,
    rival: Guess,
) -> None:
    """Let a learner keep its promise to come within $ε$ of a rival, under the uniform distribution
    on $n$ examples, for $ε = 1/(n+1)$ and $δ = 1/2$. Then its output on the best resample makes no
    more mistakes than the rival. So if it is a proper agnostic learner, that output is an ERM."""
    assume(len(sample) > 0)
    law, epsilon = uniform(sample), Rational(1, len(sample) + 1)
    m, allowed = size(epsilon, HALF), true_error(rival, law) + epsilon
    assume(m >= 0)
    assume(
        failure_probability(learn, law, m, lambda e: e > allowed) <= HALF, "it keeps its promise"
    )

    def cost(drawn: Examples) -> int:
        return empirical_error(learn(drawn), sample)

    least = cost(resample(learn, size, sample))
    with steps():
        use(uniform_mean_is_average, sample, loss(rival))
        if m == 0:
            unfold(cheapest, cost, distinct(sample), m)
        use(none_is_cheaper, law, m, cost, distinct(sample), least)
        fails: OfSample = indicator(lambda s: true_error(learn(s), law) > allowed)
        cheaper: OfSample = indicator(lambda s: cost(s) < least)
        output = learn(sample_where(law, m, (-ONE, fails), (-ONE, cheaper)))
        use(a_close_error_is_no_worse, sample, output, rival)
    assert least <= empirical_error(rival, sample)


@resampling_gives_erm.control
def allows_one_mistake_more(learn: Learner, size: SampleFunction, sample: Examples) -> Examples:
    """Asks for the accuracy 1/n, which an output with one mistake too many still has."""
    return best_resample(learn, lambda _, delta: size(Rational(1, len(sample)), delta), sample)


resampling_gives_erm.without("it keeps its promise", "A learner may need more than it asks for.")
resampling_gives_erm.pin(
    learn=lambda drawn: lambda x: drawn[0][1] if drawn else 0,
    size=lambda epsilon, delta: 1 if epsilon < 1 else 0,
    sample=[(Point(0), 1)],
    rival=lambda x: 1,
)


@proof(main=True, using=CONTRACTS)
def a_learner_bounds_the_dimension(
    learn: Learner, m: Few, cls: Class, last: Size, points: Points
) -> None:
    """If $m$ examples serve for $ε = δ = 1/8$, under the uniform distribution on each labelling of
    the shattered points, then those are fewer than $2m$. An excess of exactly $ε$ counts as a
    failure here, so a sample function's size for $ε = 1/9$ and $δ = 1/8$ is such an $m$."""
    assume(cls.is_binary(points) and cls.has(last) and m >= 0)
    shattered = shattered_by(cls, last, points)
    assume(len(shattered) > 0)
    labellings = range(2 ** len(shattered))

    def failure(c: int) -> Rational:
        law = uniform(labelled(shattered, c))
        return failure_probability(learn, law, m, is_excessive(law, cls, EIGHTH))

    assume(all(failure(c) <= EIGHTH for c in labellings), "m examples serve")
    with steps():
        if len(shattered) >= 2 * m:
            use(realizable_learner_bounds_the_dimension, learn, m, cls, last, points)
            for c in labellings:
                law = uniform(labelled(shattered, c))
                if is_realizable(law, cls):
                    use(a_defeat_is_an_excess, learn, law, m, cls)
                    assert not is_defeated(learn, labelled(shattered, c), m)
    assert len(shattered) < 2 * m


a_learner_bounds_the_dimension.without("m examples serve", "Any class has learners that fail.")
a_learner_bounds_the_dimension.pin(
    learn=lambda drawn: lambda x: drawn[0][1] if drawn else 0,
    m=1,
    cls=CONSTANTS,
    last=1,
    points=[Point(0)],
)


@proof(main=True, using=CONTRACTS)
def an_erm_has_a_sample_function(
    choose: Callable[[Sample[Point, int]], int],
    law: Source,
    m: Size,
    cls: Class,
    d: Few,
    epsilon: Small,
    delta: Small,
) -> None:
    """If a learner chooses a member with the fewest mistakes on each sample that can be drawn, then
    it is an agnostic learner, and `sample_size` is a sample function for it."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    excessive = is_excessive(law, cls, epsilon)

    def is_no_erm(s: Examples) -> bool:
        return not (cls.has(choose(s)) and is_erm(cls, cls.member(choose(s)), s))

    assume(sample_expectation(law, m, is_no_erm) == 0, "it is an ERM")
    failure = failure_probability(lambda s: cls.member(choose(s)), law, m, excessive)
    with steps():
        use(every_erm_learns_agnostically, law, m, cls, d, epsilon, delta)
        fails: OfSample = indicator(lambda s: excessive(true_error(cls.member(choose(s)), law)))
        worst = indicator(cls.some_member(is_bad_erm(law, cls, epsilon)))
        sample_where(law, m, (ONE, fails), (-ONE, worst), (-ONE, indicator(is_no_erm)))
    assert failure <= delta or m < sample_size(d, epsilon, delta, agnostic=True)


an_erm_has_a_sample_function.without("it is an ERM", "A proper learner may choose badly.")
ENOUGH = {"law": SURE, "m": 120, "cls": CONSTANTS, "d": 1, "epsilon": HALF, "delta": HALF}
an_erm_has_a_sample_function.pin(choose=lambda s: s[0][1] if s else 0, **ENOUGH)
an_erm_has_a_sample_function.pin(choose=lambda s: 0, **ENOUGH)


@claim(of=erm_by_resampling)
def the_limit_changes_nothing(
    erm: Callable[
        [Callable[[Sample[int, int]], Support], SampleFunction, Sample[int, int]], Support
    ],
    sample: Annotated[Sample[int, int], samples(points=2, max_size=3)],
) -> None:
    """Within its limit, `erm_by_resampling` is the learner's output on the best resample."""

    def learn(drawn: Sample[int, int]) -> Support:
        return Support(x for x, y in drawn if y == 1)

    def size(epsilon: Rational, delta: Rational) -> int:
        return floor(delta / epsilon)

    assert erm(learn, size, sample) == learn(best_resample(learn, size, sample))


the_limit_changes_nothing.control(
    lambda learn, size, sample: learn(sample),
    name="does_not_resample",
    why="Runs the learner once, on the sample itself.",
)


# The steps.


@lemma(using=(*MEANS, cheapest_has_its_cost), decreases=lambda law, m, cost, items, least: m)
def none_is_cheaper(law: Law, m: Size, cost: Cost, items: list[Item], least: int) -> None:
    """If the items include the atoms, then no sample that can be drawn costs less."""
    assume(is_distribution(law) and m >= 0 and len(items) > 0)
    assume(all(z in items for z in law.support))
    assume(least <= cheapest(cost, items, m)[0])
    cheaper: Callable[[list[Item]], Rational] = indicator(lambda s: cost(s) < least)
    with steps():
        use(mean_conditions_on_first, law, m, cheaper)
        unfold(cheapest, cost, items, m)
        if m > 0:
            z = draw_where(law, (ONE, after_one(law, m, cheaper)))
            j = some(j for j in range(len(items)) if items[j] == z)
            unfold(cheapest, given(cost, items[j]), items, m - 1)
            assert cost([z] * m) == (cost([z]) if m == 1 else given(cost, z)([z] * (m - 1)))
            use(none_is_cheaper, law, m - 1, given(cost, items[j]), items, least)
    assert mean(law, m, cheaper) <= 0


@lemma
def less_than_one_more(n: Size, error: Rational, other: Rational, k: int, more: int) -> None:
    """Two multiples of $1/n$ that differ are more than $1/(n+1)$ apart."""
    assume(n > 0 and n * error == k and n * other == more)
    assert k <= more or error > other + Rational(1, n + 1)


@lemma(using=CONTRACTS)
def a_close_error_is_no_worse(sample: Examples, h: Guess, rival: Guess) -> None:
    """Under the uniform distribution on a sample, true error is the share of mistakes."""
    assume(len(sample) > 0)
    law, n = uniform(sample), len(sample)

    def counts_mistakes(one: Guess) -> None:
        use(true_error_is_mean_loss, law, one)
        use(uniform_mean_is_average, sample, loss(one))
        assert by_induction(
            lambda j: (
                sum((loss(one)(sample[k]) for k in range(j)), ZERO)
                == sum(zero_one_loss(one, sample[k][0], sample[k][1]) for k in range(j))
            ),
            n,
        )

    errors = true_error(h, law), true_error(rival, law)
    counts = empirical_error(h, sample), empirical_error(rival, sample)
    with steps():
        counts_mistakes(h)
        counts_mistakes(rival)
        use(less_than_one_more, n, *errors, *counts)
    assert counts[0] <= counts[1] or errors[0] > errors[1] + Rational(1, n + 1)


@lemma(using=CONTRACTS)
def a_defeat_is_an_excess(learn: Learner, law: Source, m: Size, cls: Class) -> None:
    """If some member has no error, then an error above $1/8$ is an excess of $1/8$."""
    assume(is_distribution(law) and m >= 0 and is_realizable(law, cls))
    excessive = is_excessive(law, cls, EIGHTH)
    with steps():
        errs: OfSample = indicator(lambda s: true_error(learn(s), law) > EIGHTH)
        exceeds: OfSample = indicator(lambda s: excessive(true_error(learn(s), law)))
        sample_where(law, m, (ONE, errs), (-ONE, exceeds))
    defeat = failure_probability(learn, law, m, lambda e: e > EIGHTH)
    assert defeat <= failure_probability(learn, law, m, excessive)
