"""Halving and Weighted Majority.

Statement: let $N$ experts give labels 0 and 1, and let $0 ≤ β < 1$. Weighted Majority follows the
vote in which an expert that has made $k$ mistakes weighs $β^k$. If $β > 0$ and some expert makes
only $m$ mistakes, it makes at most $(ln N + m ln(1/β))/ln(2/(1 + β))$, on any sequence. Halving is
the case $β = 0$: if some expert is always right, it makes at most $log_2 N$ mistakes.

Why: at a mistake half the weight or more was wrong, so the total shrinks by the factor $(1 + β)/2$
at least. It starts at $N$, and is never less than the best expert's $β^m$.

Not checked: for $β > 0$, that `weighted_majority_learner` hands the numerator and denominator to
`weighted_vote` is only tested. So is that Halving's mistakes are at least the Littlestone
dimension, and that the class of all labellings attains its bound. The randomised form.

Source: Littlestone and Warmuth, "The Weighted Majority Algorithm" (report UCSC-CRL-91-28),
cited second-hand.

Uses: powers, sums
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import (
    assume,
    by_induction,
    claim,
    lemma,
    proof,
    steps,
    telling,
    unfold,
    use,
)
from compac.kernel import (
    FiniteClass,
    Rational,
    Row,
    Sample,
    TotalLearner,
    finite_erm,
)
from compac.strategies import finite_classes, integers, sampled_from, samples, sized
from compac.strategies.reference.online import worst_case
from compac.theorems.lemmas import (
    power_monotone_base,
    scaling_monotone,
    sum_at_least_term,
)
from compac.theorems.lemmas.shattering import Table, is_table
from compac.theory import littlestone_dimension, weighted_majority_learner
from compac.theory.online import mistakes_of, weighted_vote

# The N experts are the rows of a `Table`, which may repeat. A proof covers every table, sequence
# and fraction: the ranges here are only those of its plain runs.

History = Annotated[list[tuple[int, int]], samples(points=3, max_size=6)]
Few = Annotated[int, integers(0, 3)]
Weights = list[Rational]
Vote = Callable[[FiniteClass, int, int, Sample[int, int], int], int]
Learner = Callable[[FiniteClass, Rational], TotalLearner[int, int]]

ZERO = Rational(0)


def assume_game(experts: FiniteClass, history: Sample[int, int]) -> None:
    """The experts and the examples have the same points, and the labels 0 and 1."""
    assume(is_table(experts) and all(0 <= x < experts.points and 0 <= y <= 1 for x, y in history))


def mistakes_made(
    predict: Callable[[Sample[int, int], int], int], history: list[tuple[int, int]], rounds: int
) -> int:
    """How many of the first labels are predicted wrongly from the examples before them."""
    return sum(predict(history[:t], history[t][0]) != history[t][1] for t in range(rounds))


def weight_for(experts: FiniteClass, weights: Weights, x: int, y: int, n: int) -> Rational:
    """The weight of those of the first n experts that give x the label y."""
    return sum((weights[i] if experts.rows[i][x] == y else ZERO for i in range(n)), ZERO)


@lemma(of=mistakes_of)
def mistakes_are_counted(
    count: Callable[[Row, Sample[int, int]], int], row: Row, history: History
) -> None:
    """An expert makes at most one mistake on each example."""
    assume(all(0 <= x < len(row) for x, _ in history))
    assert 0 <= count(row, history) <= len(history)


@lemma(of=weighted_vote, using=[mistakes_are_counted])
def vote_is_a_label(
    vote: Vote, experts: Table, top: Few, bottom: Few, history: History, x: Few
) -> None:
    """The vote is 0 or 1."""
    assume_game(experts, history)
    assume(0 <= x < experts.points)
    assert 0 <= vote(experts, top, bottom, history, x) <= 1


VOTES = mistakes_are_counted, vote_is_a_label


@proof(of=weighted_vote, main=True, using=VOTES)
def mistakes_le_best_expert_bound(
    vote: Vote, experts: Table, top: Few, bottom: Few, history: History
) -> None:
    """On any sequence, if Weighted Majority makes $M$ mistakes and one of $N$ experts $m$, then
    $β^m ≤ N((1 + β)/2)^M$. Its logarithm is the bound on $M$."""
    assume_game(experts, history)
    assume(0 <= top < bottom)
    beta, n = Rational(top, bottom), len(experts.rows)
    made = mistakes_made(lambda h, x: vote(experts, top, bottom, h, x), history, len(history))
    with steps():
        use(weight_shrinks, experts, top, bottom, history, len(history))
        use(each_weight_le_total, experts, beta, history)
    assert all(
        beta ** mistakes_of(row, history) <= n * ((1 + beta) / 2) ** made for row in experts.rows
    )


@mistakes_le_best_expert_bound.control
def never_forgives(
    cls: FiniteClass, top: int, bottom: int, history: Sample[int, int], x: int
) -> int:
    """Runs Halving, which has no voter left once each expert has erred."""
    return weighted_vote(cls, 0, 1, history, x)


@proof(of=weighted_majority_learner, main=True, using=VOTES)
def halving_mistakes_le_log(learner: Learner, experts: Table, history: History) -> None:
    """On any sequence that one of $N$ experts labels, Halving makes at most $log_2 N$ mistakes."""
    assume_game(experts, history)
    assume(any(mistakes_of(row, history) == 0 for row in experts.rows), "some expert is right")
    made = mistakes_made(learner(experts, ZERO).predict, history, len(history))
    with steps():
        use(mistakes_le_best_expert_bound, experts, 0, 1, history)
        use(power_of_two_le, len(experts.rows), made)
    assert 2**made <= len(experts.rows)


@halving_mistakes_le_log.control
def follows_the_leader(cls: FiniteClass, beta: Rational) -> TotalLearner[int, int]:
    """Trusts one expert with the fewest mistakes, so that a mistake may rule out only that one."""
    return TotalLearner(lambda history, x: cls.rows[finite_erm(cls.hypotheses(), history)][x])


halving_mistakes_le_log.without(
    "some expert is right", "Any learner can be contradicted each time."
)

TWO_CONSTANTS = FiniteClass(((0, 0, 0), (1, 1, 1)))
mistakes_le_best_expert_bound.pin(
    experts=TWO_CONSTANTS, top=1, bottom=2, history=[(0, 1), *[(0, 0)] * 9]
)
halving_mistakes_le_log.pin(
    experts=FiniteClass(((1, 0, 0), (0, 1, 0), (0, 0, 0))), history=[(0, 0), (1, 0)]
)


# The steps.


def weights_after(experts: FiniteClass, beta: Rational, history: Sample[int, int]) -> Weights:
    return [beta ** mistakes_of(row, history) for row in experts.rows]


def total(weights: Weights, n: int) -> Rational:
    return sum((weights[i] for i in range(n)), ZERO)


@lemma(decreases=lambda n, made: made)
def power_of_two_le(n: Rational, made: Few) -> None:
    """The bound at $β = 0$, with the division cleared."""
    assume(made >= 0 and n * Rational(1, 2) ** made >= 1)
    with steps():
        if made > 0:
            use(power_of_two_le, n / 2, made - 1)
    assert 2**made <= n


@lemma(using=VOTES)
def each_weight_le_total(experts: Table, beta: Rational, history: History) -> None:
    """No weight is negative, so each is at most their sum."""
    assume_game(experts, history)
    assume(beta >= 0)
    weights = weights_after(experts, beta, history)
    with steps():
        for row in experts.rows:
            use(power_monotone_base, beta, beta, mistakes_of(row, history))
        use(sum_at_least_term, weights, lambda w: w)
    assert all(0 <= w <= total(weights, len(weights)) for w in weights)


@lemma(decreases=lambda top, bottom, k, t: k)
def denominator_clears(top: Few, bottom: Few, k: Few, t: Few) -> None:
    """The vote's whole numbers are the weights times one positive number."""
    assume(0 <= top < bottom and 0 <= k <= t)
    with steps():
        if k > 0:
            use(denominator_clears, top, bottom, k - 1, t - 1)
    assert top**k * bottom ** (t - k) == bottom**t * Rational(top, bottom) ** k and bottom**t > 0


@lemma
def scaling_distributes(c: Rational, before: Rational, term: Rational, after: Rational) -> None:
    """Over a term that is added, or taken away."""
    assert after != before + term or c * after == c * before + c * term
    assert after != before - term or c * after == c * before - c * term


@lemma
def lead_is_scaled(experts: Table, weights: Weights, scale: Few, whole: list[int], x: Few) -> None:
    """The label 1 leads in whole numbers just if it has half of the weight or more."""
    n = len(experts.rows)
    assume(is_table(experts) and 0 <= x < experts.points and len(weights) == len(whole) == n)
    assume(scale > 0 and all(whole[i] == scale * weights[i] for i in range(n)))

    def lead(m: int) -> int:
        return sum(whole[i] if experts.rows[i][x] else -whole[i] for i in range(m))

    def balance(m: int) -> Rational:
        return weight_for(experts, weights, x, 1, m) - weight_for(experts, weights, x, 0, m)

    def step(i: int) -> None:
        assert balance(i + 1) == balance(i) + (weights[i] if experts.rows[i][x] else -weights[i])
        use(scaling_distributes, Rational(scale), balance(i), weights[i], balance(i + 1))

    with steps():
        assert by_induction(lambda m: lead(m) == scale * balance(m), n, step)
    assert (lead(n) >= 0) == (balance(n) >= 0)


@lemma(using=VOTES)
def vote_has_half(experts: Table, top: Few, bottom: Few, history: History, x: Few) -> None:
    """The vote goes to a label with at least as much weight as the other."""
    assume_game(experts, history)
    assume(0 <= top < bottom and 0 <= x < experts.points)
    beta, n, t = Rational(top, bottom), len(experts.rows), len(history)
    weights, y = (
        weights_after(experts, beta, history),
        weighted_vote(experts, top, bottom, history, x),
    )
    with steps():
        counts = [mistakes_of(row, history) for row in experts.rows]
        for k in counts:
            use(denominator_clears, top, bottom, k, t)
        use(denominator_clears, top, bottom, 0, t)
        whole = [top**k * bottom ** (t - k) for k in counts]
        use(lead_is_scaled, experts, weights, bottom**t, whole, x)
        use(each_weight_le_total, experts, beta, history)
        use(no_voter_no_weight, experts, weights, x)
        unfold(weighted_vote, experts, top, bottom, history, x)
    assert weight_for(experts, weights, x, y, n) >= weight_for(experts, weights, x, 1 - y, n)


@lemma
def no_voter_no_weight(experts: Table, weights: Weights, x: Few) -> None:
    """A label that no expert gives has no more weight than the other."""
    n = len(experts.rows)
    assume(is_table(experts) and 0 <= x < experts.points and len(weights) == n)
    assume(all(w >= 0 for w in weights))
    if not any(row[x] == 1 for row in experts.rows):
        assert by_induction(
            lambda m: (
                weight_for(experts, weights, x, 1, m) <= weight_for(experts, weights, x, 0, m)
            ),
            n,
        )


@lemma
def wrong_weight_is_discounted(
    experts: Table, beta: Rational, before: Weights, after: Weights, x: Few, y: Few
) -> None:
    """The total is the weight of the two labels, and an example discounts that of the wrong one."""
    n = len(experts.rows)
    assume(is_table(experts) and 0 <= x < experts.points and 0 <= y <= 1)
    assume(len(before) == len(after) == n and all(w >= 0 for w in before))
    assume(
        all(
            after[i] == (before[i] if experts.rows[i][x] == y else beta * before[i])
            for i in range(n)
        )
    )

    def holds(m: int) -> bool:
        right, wrong = (weight_for(experts, before, x, label, m) for label in (y, 1 - y))
        return wrong >= 0 and (total(before, m), total(after, m)) == (
            right + wrong,
            right + beta * wrong,
        )

    assert by_induction(holds, n)


@lemma
def a_mistake_costs_a_share(
    beta: Rational, right: Rational, wrong: Rational, n: Few, before: Few, after: Few
) -> None:
    """If half of the weight or more is discounted, then the total shrinks by $(1 + β)/2$."""
    assume(0 <= beta < 1 and wrong >= 0 and before >= 0)
    assume(after == before or (after == before + 1 and wrong >= right))
    assume(right + wrong <= n * ((1 + beta) / 2) ** before)
    with steps():
        use(scaling_monotone, right + wrong, n * ((1 + beta) / 2) ** before, (1 + beta) / 2)
    assert right + beta * wrong <= n * ((1 + beta) / 2) ** after


@lemma(using=VOTES)
def one_more_example(row: Row, beta: Rational, history: History, t: Few) -> None:
    """An example discounts an expert just if it is wrong."""
    assume(0 <= t < len(history) and all(0 <= x < len(row) for x, _ in history))
    before, after = (beta ** mistakes_of(row, history[:end]) for end in (t, t + 1))
    with steps():
        unfold(mistakes_of, row, history[:t])
        unfold(mistakes_of, row, history[: t + 1])
    assert after == (before if row[history[t][0]] == history[t][1] else beta * before)


@lemma(using=VOTES, decreases=lambda experts, top, bottom, history, t: t)
def weight_shrinks(experts: Table, top: Few, bottom: Few, history: History, t: Few) -> None:
    """After $M$ mistakes, the total weight is at most $N((1 + β)/2)^M$."""
    assume_game(experts, history)
    assume(0 <= top < bottom and 0 <= t <= len(history))
    beta, n = Rational(top, bottom), len(experts.rows)
    after = weights_after(experts, beta, history[:t])

    def made(rounds: int) -> int:
        return mistakes_made(
            lambda h, x: weighted_vote(experts, top, bottom, h, x), history, rounds
        )

    with steps():
        if t == 0:
            assert by_induction(lambda m: total(after, m) == m, n)
        else:
            before, (x, y) = weights_after(experts, beta, history[: t - 1]), history[t - 1]
            use(weight_shrinks, experts, top, bottom, history, t - 1)
            use(each_weight_le_total, experts, beta, history[: t - 1])
            use(vote_has_half, experts, top, bottom, history[: t - 1], x)
            for row in experts.rows:
                use(one_more_example, row, beta, history, t - 1)
            use(wrong_weight_is_discounted, experts, beta, before, after, x, y)
            right, wrong = (weight_for(experts, before, x, label, n) for label in (y, 1 - y))
            is_mistake = weighted_vote(experts, top, bottom, history[: t - 1], x) != y
            assert made(t) == made(t - 1) + is_mistake
            use(a_mistake_costs_a_share, beta, right, wrong, n, made(t - 1), made(t))
    assert total(after, n) <= n * ((1 + beta) / 2) ** made(t)


# What is only tested.


@claim(of=weighted_majority_learner)
def halving_mistakes_ge_dimension(
    learner: Learner, experts: Annotated[FiniteClass, finite_classes(points=sized(4, proof=3))]
) -> None:
    """On the worst sequence that an expert labels, found by playing out every game, Halving makes
    as many mistakes as the Littlestone dimension, or more. For the class of all labellings of $n$
    points, both are $n$."""
    mistakes = worst_case(learner(experts, ZERO), experts)
    telling(mistakes > 1)
    assert littlestone_dimension(experts) <= mistakes
    if len(set(experts.rows)) == 2**experts.points:
        assert littlestone_dimension(experts) == mistakes == experts.points


halving_mistakes_ge_dimension.pin(experts=FiniteClass(((0, 0), (0, 1), (1, 0), (1, 1))))
halving_mistakes_ge_dimension.control(
    lambda cls, beta: TotalLearner(lambda history, x: 0),
    name="ignores_the_history",
    why="Always says 0, and so can be made to repeat a mistake.",
)


@claim(of=weighted_majority_learner)
def learner_is_the_weighted_vote(
    learner: Learner,
    experts: Annotated[FiniteClass, finite_classes(points=2)],
    tenths: Annotated[int, sampled_from((5, 1, 9), "1, 5 or 9")],
    history: Annotated[list[tuple[int, int]], samples(2, max_size=sized(6, proof=2))],
) -> None:
    """For $β > 0$ too, it predicts as `weighted_vote` does."""
    predicted = learner(experts, Rational(tenths, 10)).predict(history, 0)
    assert predicted == weighted_vote(experts, tenths, 10, history, 0)


learner_is_the_weighted_vote.control(follows_the_leader)
