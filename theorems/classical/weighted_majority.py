"""Halving and Weighted Majority.

Statement: let $N$ experts give labels 0 and 1, and let $0 ≤ β < 1$. Weighted Majority follows the
vote in which an expert that has made $k$ mistakes weighs $β^k$. If $β > 0$ and some expert makes
only $m$ mistakes, it makes at most $(ln N + m ln(1/β))/ln(2/(1 + β))$, on any sequence. Halving is
the case $β = 0$: if some expert is always right, it makes at most $log_2 N$ mistakes. So the
Littlestone dimension is at most $log_2 N$. The class of all labellings attains that.

Why: at a mistake half the weight or more was wrong, so the total shrinks by the factor $(1 + β)/2$
at least. It starts at $N$, and is never less than the best expert's $β^m$.

Checked: Halving on small classes against the worst teacher, by playing out every game. Weighted
Majority after any short opening, against a teacher who then contradicts each prediction.

Not checked: larger classes, other teachers, and the randomised form.

Source: Littlestone and Warmuth, "The Weighted Majority Algorithm" (report UCSC-CRL-91-28),
cited second-hand.

Uses: online_learning

Claims by sentence:
  "on any sequence": it_errs_little_more_than_the_best_expert
  "Halving is": halving_errs_at_most_log_n_times
"""

from collections.abc import Callable
from typing import TypeAlias

from compac.claims import at_most, claim, telling
from compac.kernel import (
    FiniteClass,
    Rational,
    Real,
    TotalLearner,
    empirical_error,
    finite_erm,
)
from compac.strategies.named.online import Discount, Experts, FewExperts, Opening, Rounds
from compac.strategies.reference.online import worst_case
from compac.theory import littlestone_dimension, weighted_majority_learner

Vote: TypeAlias = Callable[[FiniteClass, Rational], TotalLearner[int, int]]


def _ln(x: Rational | int) -> Real:
    return Real.of(x).log()


@claim(of=weighted_majority_learner)
def halving_errs_at_most_log_n_times(vote: Vote, cls: Experts) -> None:
    """On a sequence that one of $N$ experts labels, Halving makes at most $log_2 N$ mistakes. The
    worst sequence costs it the Littlestone dimension or more."""
    mistakes = worst_case(vote(cls, Rational(0)), cls)
    telling(mistakes > 1)
    assert at_most(2**mistakes, len(cls.rows))
    assert littlestone_dimension(cls) <= mistakes


@halving_errs_at_most_log_n_times.control
def follows_the_leader(cls: FiniteClass, beta: Rational) -> TotalLearner[int, int]:
    """Trusts one expert with the fewest mistakes, so that a mistake may rule out only that one."""
    return TotalLearner(lambda history, x: cls.rows[finite_erm(cls.hypotheses(), history)][x])


@claim(of=weighted_majority_learner)
def it_errs_little_more_than_the_best_expert(
    vote: Vote, cls: FewExperts, beta: Discount, opening: Opening, rounds: Rounds
) -> None:
    """If the best of $N$ experts makes $m$ mistakes, Weighted Majority makes at most
    $(ln N + m ln(1/β))/ln(2/(1 + β))$."""
    predict, history = vote(cls, beta).predict, list(opening)
    mistakes = rounds + sum(predict(history[:t], x) != y for t, (x, y) in enumerate(history))
    for t in range(rounds):
        x = t % cls.points
        history.append((x, 1 - predict(history, x)))
    n, m = len(cls.rows), min(empirical_error(h, history) for h in cls.hypotheses())
    telling(m < mistakes)
    assert at_most(mistakes, (_ln(n) + m * _ln(1 / beta)) / _ln(2 / (1 + beta)))


@it_errs_little_more_than_the_best_expert.control
def keeps_equal_weights(cls: FiniteClass, beta: Rational) -> TotalLearner[int, int]:
    """Takes a plain majority, in which the best expert can be outvoted for ever."""
    return TotalLearner(lambda _, x: int(2 * sum(row[x] for row in cls.rows) >= len(cls.rows)))


@it_errs_little_more_than_the_best_expert.control
def never_forgives(cls: FiniteClass, beta: Rational) -> TotalLearner[int, int]:
    """Runs Halving, which has no voter left once each expert has erred."""
    return weighted_majority_learner(cls, 0)
