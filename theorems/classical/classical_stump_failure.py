"""The classical stump learner fails with probability exactly $(1 - ε)^m$.

Statement: let $m$ points be drawn uniformly from $[0, 1]$ and labelled by a threshold $c$, with
$0 < ε < c ≤ 1$. The learner that cuts at the greatest point with the label 0 has an error above $ε$
with probability exactly $(1 - ε)^m$.

Why: its error is the weight between its cutoff and $c$. That is above $ε$ just if no point falls in
$[c - ε, c]$, which each misses with probability $1 - ε$. For $c ≤ ε$ it never fails.

Not checked: the exact probability where $c$ and $ε$ lie on no small grid, or $m$ is large.

Source: the talk, the example of the decision stump, for the learner. The exact probability is our
own derivation.

Uses: classical_stump_noncomputable, distribution_laws
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from typing import Annotated

from compac.claims import answer, assume, claim, proof
from compac.kernel import Distribution, Rational, Sample, sample_expectation, thresholds
from compac.strategies import counts, integers, lists, sampled_from
from compac.theory import RandomPoints, disagreement, threshold_bound
from compac.theory.standard_learners import classical_cutoff, classical_cutoff_name

Bound = Callable[[int, Rational, int], Rational]
"""From a number of sides, ε and m to a probability. For one side it is (1 - ε)^m."""


@claim(of=threshold_bound, main=True)
def failure_probability_is_exact(
    bound: Bound, cells: Annotated[int, counts(2, 6)], m: Annotated[int, counts(1, 8)]
) -> None:
    """Cut $[0, 1]$ into equal cells. For all whole numbers of cells $0 < ε < c ≤ 1$, the learner
    fails with probability $(1 - ε)^m$. Only a point's cell matters, so we draw its middle."""
    middles = Distribution.uniform(Rational(2 * k + 1, 2 * cells) for k in range(cells))

    def failure(epsilon: Rational, c: Rational) -> Rational:
        def fails(points: list[Rational]) -> bool:
            cutoff = classical_cutoff([(x, int(x > c)) for x in points])
            return c - max(cutoff, Rational(0)) > epsilon

        # Exact, since the cutoff depends only on the set of points drawn.
        return sample_expectation(middles, m, fails, sees="set")

    for epsilon, c in combinations([Rational(k, cells) for k in range(1, cells + 1)], 2):
        assert failure(epsilon, c) == bound(1, epsilon, m)


@failure_probability_is_exact.control
def counts_both_sides(sides: int, epsilon: Rational, m: int) -> Rational:
    """Takes the bound that every ERM meets for this one's chance."""
    return threshold_bound(2, epsilon, m)


# The proof is of all reals. Its plain runs draw these.
TENTHS = integers(0, 10).map(lambda k: Rational(k, 10))


@proof(of=classical_cutoff)
def stump_fails_iff_gap_unsampled(
    learn: Callable[[Sample[Rational, int]], Rational],
    points: Annotated[Sequence[Rational], lists(TENTHS, max_size=4)],
    c: Annotated[Rational, TENTHS],
    epsilon: Annotated[Rational, TENTHS],
) -> None:
    """More than $ε$ of $[0, 1]$ lies between the cutoff and $c$ just if no point is in
    $[c - ε, c]$."""
    assume(epsilon > 0 and all(x <= 1 for x in points))
    assume(epsilon < c, "the target is above ε")
    cutoff = max(learn([(x, int(x > c)) for x in points]), Rational(0))
    assert cutoff <= c
    assert (c - cutoff > epsilon) == (not any(c - epsilon <= x <= c for x in points))


stump_fails_iff_gap_unsampled.without("the target is above ε", "Then it can't fail.")

SAMPLED = "a sampled frequency proves nothing"
RUNS = sampled_from([(Rational(1, 5), 3), (Rational(1, 2), 1)], "(ε, m) = (1/5, 3) or (1/2, 1)")


@claim(of=threshold_bound, no_crosshair=SAMPLED, no_enumeration=SAMPLED)
def frequency_is_near_probability(bound: Bound, run: Annotated[tuple[Rational, int], RUNS]) -> None:
    """In 500 trials on random reals, with $c = 2/3$, the share that fail is within 0.15 of
    $(1 - ε)^m$.

    By Hoeffding's inequality, the two cases together have a chance of at most $4e^{-22.5}$ of a
    false alarm, which is below $10^{-9}$.
    """
    epsilon, m = run
    c, uniform, failures = Rational(2, 3), RandomPoints.uniform(), 0
    for trial in range(500):
        sample = [(x, answer(thresholds().evaluate(c, x, 999))) for x in uniform.sample(m, trial)]
        error = disagreement(thresholds(), uniform, c, classical_cutoff_name(sample))
        failures += answer(error.compare(epsilon, 999)) == 1
    assert abs(Rational(failures, 500) - bound(1, epsilon, m)) < Rational("0.15")


frequency_is_near_probability.control(counts_both_sides)
