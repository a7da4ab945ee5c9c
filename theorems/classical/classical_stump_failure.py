"""The classical stump learner fails with probability exactly $(1 - ε)^m$.

Statement: let $m$ points be drawn uniformly from $[0, 1]$ and labelled by a threshold $c$, with
$0 < ε < c ≤ 1$. The learner that cuts at the greatest point with the label 0 has an error above $ε$
with probability exactly $(1 - ε)^m$.

Why: its error is the weight between its cutoff and $c$. That is above $ε$ just if no point falls in
$[c - ε, c]$, which each misses with probability $1 - ε$. For $c ≤ ε$ it never fails.

Checked: with no bound, that it fails just if the sample misses that block. Exactly, the probability
where $c$ and $ε$ lie on a small grid. By sampling, the frequency on random reals, with errors that
are certified. That claim has a chance below $10^{-9}$ of a false alarm.

Not checked: the probability past those cases.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
example of the decision stump, for the learner. The exact probability is our own derivation.

Uses: classical_stump_noncomputable, continuous_distributions

Claims by sentence:
  "with probability exactly": it_fails_just_if_it_misses_the_block, the_chance_is_exact,
    random_reals_bear_it_out
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compac.claims import answer, assume, claim, proof
from compac.kernel import (
    Rational,
    thresholds,
)
from compac.strategies.named.numbers import ShortSampleSize
from compac.strategies.named.proofs import Share, Shares
from compac.strategies.named.sampling import CellsEpsilonTarget, EpsilonAndSize
from compac.strategies.reference.risk import chance_of_what_is_seen
from compac.theory import RandomPoints, disagreement, threshold_bound
from compac.theory.standard_learners import classical_cutoff, classical_cutoff_name

Chance: TypeAlias = Callable[[int, Rational, int], Rational]


@proof(of=classical_cutoff)
def it_fails_just_if_it_misses_the_block(
    cutoff: Callable[[Sequence[tuple[Rational, int]]], Rational],
    points: Shares,
    c: Share,
    epsilon: Share,
) -> None:
    """More than $ε$ of $[0, 1]$ lies between the cutoff and $c$ just if no point is in
    $[c - ε, c]$."""
    assume(epsilon > 0 and all(x <= 1 for x in points))
    assume(epsilon < c, "the target is above ε")
    found = max(cutoff([(x, int(x > c)) for x in points]), Rational(0))
    assert found <= c
    assert (c - found > epsilon) == (not any(c - epsilon <= x <= c for x in points))


it_fails_just_if_it_misses_the_block.without("the target is above ε", "Then it can't fail.")


@claim(of=threshold_bound)
def the_chance_is_exact(chance: Chance, grid: CellsEpsilonTarget, m: ShortSampleSize) -> None:
    """If $c$ and $ε$ are whole numbers of cells, only each point's cell matters. Summed over the
    cells, the probability of failure is $(1 - ε)^m$."""
    cells = grid[0]
    epsilon, c = Rational(grid[1], cells), Rational(grid[2], cells)
    middles = [Rational(2 * k + 1, 2 * cells) for k in range(cells)]

    def fails(seen: Sequence[Rational]) -> bool:
        return c - max(classical_cutoff([(x, int(x > c)) for x in seen]), Rational(0)) > epsilon

    failure = chance_of_what_is_seen(middles, m, fails)
    assert failure == chance(1, epsilon, m)


@claim(of=threshold_bound)
def random_reals_bear_it_out(chance: Chance, case: EpsilonAndSize) -> None:
    """In 500 trials with $c = 2/3$, the share that fail is within 0.15 of $(1 - ε)^m$.

    By Hoeffding's inequality, the two cases together have a chance of at most $4e^{-22.5}$ of a
    false alarm, which is below $10^{-9}$.
    """
    (epsilon, m), c, uniform = case, Rational(2, 3), RandomPoints.uniform()
    failures = 0
    for trial in range(500):
        points = uniform.sample(m, trial)
        sample = [(x, answer(thresholds().evaluate(c, x, 999))) for x in points]
        error = disagreement(thresholds(), uniform, c, classical_cutoff_name(sample))
        failures += answer(error.compare(epsilon, 999)) == 1
    assert abs(Rational(failures, 500) - chance(1, epsilon, m)) < Rational("0.15")


@the_chance_is_exact.control
@random_reals_bear_it_out.control
def counts_both_sides(sides: int, epsilon: Rational, m: int) -> Rational:
    """Takes the bound that every ERM meets for this one's chance."""
    return threshold_bound(2, epsilon, m)
