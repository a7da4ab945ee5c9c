"""Halving and Weighted Majority.

Statement: let $N$ experts give labels 0 and 1, and let $0 ≤ β < 1$. Weighted Majority follows the
vote in which an expert that has made $k$ mistakes weighs $β^k$. If $β > 0$ and some expert makes
only $m$ mistakes, it makes at most $(ln N + m ln(1/β))/ln(2/(1 + β))$, on any sequence. Halving is
the case $β = 0$: if some expert is always right, it makes at most $log_2 N$ mistakes. So the
Littlestone dimension is at most $log_2 N$. The class of all labellings attains that.

Why: at a mistake half the weight or more was wrong, so the total shrinks by the factor $(1 + β)/2$
at least. It starts at $N$, and is never less than the best expert's $β^m$.

Not checked: any $β > 0$ but three, and for those, long sequences other than those that contradict
each prediction. Experts on more than a few points. The randomised form.

Source: Littlestone and Warmuth, "The Weighted Majority Algorithm" (report UCSC-CRL-91-28),
cited second-hand.

Uses: online_learning
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import at_most, claim, telling
from compac.kernel import FiniteClass, Rational, Real, TotalLearner, empirical_error, finite_erm
from compac.strategies import finite_classes, sampled_from, samples, sized
from compac.strategies.reference.online import worst_case
from compac.theory import littlestone_dimension, weighted_majority_learner

Vote = Callable[[FiniteClass, Rational], TotalLearner[int, int]]
"""From the experts and β to an online learner. The N experts are the rows of a class: any set of
labellings of just that many points, so that 1 ≤ N ≤ 2^points, but a search may repeat rows."""


# `at_most` compares reals with certainty, but passes a tie within 2^-1000.
@claim(of=weighted_majority_learner, main=True)
def halving_mistakes_le_log(
    vote: Vote, experts: Annotated[FiniteClass, finite_classes(points=sized(4, proof=3))]
) -> None:
    """On the worst sequence that one of $N$ experts labels, found by playing out every game,
    Halving makes at most $log_2 N$ mistakes, and at least the Littlestone dimension. For the class
    of all labellings of $n$ points, the mistakes and the dimension are both $n$."""
    mistakes = worst_case(vote(experts, Rational(0)), experts)
    telling(mistakes > 1)
    assert at_most(2**mistakes, len(experts.rows))
    assert littlestone_dimension(experts) <= mistakes
    if len(set(experts.rows)) == 2**experts.points:
        assert littlestone_dimension(experts) == mistakes == experts.points


@halving_mistakes_le_log.control
def follows_the_leader(cls: FiniteClass, beta: Rational) -> TotalLearner[int, int]:
    """Trusts one expert with the fewest mistakes, so that a mistake may rule out only that one."""
    return TotalLearner(lambda history, x: cls.rows[finite_erm(cls.hypotheses(), history)][x])


POINTS = sized(3, proof=2)
BETAS = sampled_from([Rational(k, 10) for k in (5, 1, 9)], "1/10, 1/2 or 9/10")


def ln(x: Rational | int) -> Real:
    return Real.of(x).log()


@claim(of=weighted_majority_learner, main=True)
def mistakes_le_best_expert_bound(
    vote: Vote,
    experts: Annotated[FiniteClass, finite_classes(points=POINTS)],
    beta: Annotated[Rational, BETAS],
    opening: Annotated[list[tuple[int, int]], samples(POINTS, max_size=sized(6, proof=1))],
    rounds: Annotated[int, sampled_from((1, 24), "1 or 24")],
) -> None:
    """After an opening with any labels, let the points come in turn for some rounds, and each
    prediction be contradicted. If the best of $N$ experts makes $m$ mistakes, Weighted Majority
    makes at most $(ln N + m ln(1/β))/ln(2/(1 + β))$."""
    predict, history = vote(experts, beta).predict, list(opening)
    mistakes = rounds + sum(predict(history[:t], x) != y for t, (x, y) in enumerate(history))
    for t in range(rounds):
        x = t % experts.points
        history.append((x, 1 - predict(history, x)))
    n, m = len(experts.rows), min(empirical_error(h, history) for h in experts.hypotheses())
    telling(m < mistakes)
    assert at_most(mistakes, (ln(n) + m * ln(1 / beta)) / ln(2 / (1 + beta)))


@mistakes_le_best_expert_bound.control
def never_forgives(cls: FiniteClass, beta: Rational) -> TotalLearner[int, int]:
    """Runs Halving, which has no voter left once each expert has erred."""
    return weighted_majority_learner(cls, 0)
