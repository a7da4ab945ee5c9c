"""The step learner.

Statement: on the domain $ℝ∖ℚ$, the first cutoff $q$, in a computable list of $ℚ$, for which $x > q$
labels a sample without a mistake is a proper ERM for thresholds, computable in the realizable case.
It is the search over ideal points, for this class. On $m$ independent examples from a realizable
distribution it has error $ε$ or more with probability at most $2(1-ε)^m - (1-2ε)^m$, for
$0 < ε ≤ 1/2$.

Why: an irrational point differs from each cutoff, so every comparison ends. A realizable
sample leaves a gap between its two labels, and the gap holds a rational. A cutoff with error
$ε$ is possible only if the sample misses a block of weight $ε$ on one side of the target.

Checked: with no bound, that an answer is the first cutoff that fits, and that one comes whenever a
real cutoff fits, with the density of the list of $ℚ$ as a hypothesis. By search: the learner,
written out on its own, against exact arithmetic and against the generic search; the precision that
it needs; its exact probability of failure on up to four atoms.

Not checked: that the list is dense, past its start. The probability of failure on distributions of
infinite support. The talk takes the computable reals for cutoffs and all other reals for points. No
program's input lies in that domain, so the same learner runs here on irrational points.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk),
the algorithm for the step class. The bounds are our own derivation.

Uses: ideal_point_erm, real_apartness, fundamental_theorem

Claims by sentence:
  "is a proper ERM for thresholds": separates_the_labels_as_the_generic_search_does,
    any_answer_is_the_first_cutoff_that_fits, it_halts_whenever_a_real_cutoff_fits
  "It is the search over ideal points": separates_the_labels_as_the_generic_search_does
  "with probability at most": fails_no_more_often_than_the_bound
"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from compac.claims import answer, assume, claim, every, proof, telling
from compac.kernel import (
    NATURALS,
    RATIONALS,
    Distribution,
    Done,
    Name,
    Outcome,
    Rational,
    Sample,
    failure_probability,
    ideal_point_erm,
    sample_expectation,
    thresholds,
    tolerance,
)
from compac.strategies import RealPoint
from compac.strategies.named.numbers import (
    Accuracy,
    NameErrorPercent,
    SampleSize,
    SmallCount,
    UpToThree,
)
from compac.strategies.named.proofs import ABOVE_ZERO, AnyCutoff, AnyStepSample
from compac.strategies.named.step import (
    ROOT_TWO,
    EarlyPosition,
    PellPair,
    StepProblem,
    WeightedAtoms,
)
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import precision_for, tolerance_is_positive
from compac.theory.bounds import threshold_bound
from compac.theory.standard_learners import _side, liouville_precision, step_learner

Learner: TypeAlias = Callable[[Sample[Name[Rational], int], int], Outcome[Rational]]


@claim(of=step_learner)
def separates_the_labels_as_the_generic_search_does(step: Learner, problem: StepProblem) -> None:
    """On a realizable sample the step learner halts. Its cutoff lies above each 0 and below each 1,
    and is the one that the search over ideal points finds."""
    outcome = step(problem.named(), problem.fuel)
    assert isinstance(outcome, Done), "the fuel reaches a cutoff that fits"
    cutoff = outcome.value
    telling(cutoff != 0)
    for point, label in problem.examples:
        assert point.value > cutoff if label == 1 else point.value < cutoff
    other_names = problem.named(variant=1)
    assert cutoff == answer(ideal_point_erm(thresholds(), other_names, problem.fuel)).value


@separates_the_labels_as_the_generic_search_does.control
def minds_only_the_positives(sample: Sample[Name[Rational], int], fuel: int) -> Outcome[Rational]:
    """Checks that each 1 lies above the cutoff, and forgets the 0s."""
    return step_learner([(x, y) for x, y in sample if y == 1], fuel)


@claim(of=liouville_precision)
def a_known_precision_settles_each_comparison(
    precision: Callable[[int, int, int, Fraction], int],
    numerator: PellPair,
    shift: SmallCount,
    position: EarlyPosition,
    error: NameErrorPercent,
) -> None:
    """A precision that is read off $a$, $b$, $c$ and a rational cutoff settles on which side of it
    $(a + b√2)/c$ lies. At the cutoff 0, with $a + b√2$ near 0, it is within five bits of tight."""
    (a, b), c, cutoff = numerator, 1 + shift, RATIONALS(position)
    x = RealPoint((ROOT_TWO * b + a) * Rational(1, c), (error,))
    fuel = precision(a, b, c, cutoff.fraction()) + 1
    assert thresholds().evaluate(cutoff, x.name(), fuel) == Done(int(x.value > cutoff))
    assert cutoff != 0 or abs(x.value) < 24 * tolerance(fuel), "these points all but attain it"


@a_known_precision_settles_each_comparison.control
def counts_only_denominators(a: int, b: int, c: int, cutoff: Fraction) -> int:
    """Uses the gap 1/(cr) between two rationals, though one of the two is not."""
    return (2 * c * cutoff.denominator).bit_length()


@claim(of=partial(threshold_bound, 2))
def fails_no_more_often_than_the_bound(
    bound: Callable[[Rational, int], Rational],
    atoms: WeightedAtoms,
    last_zero: UpToThree,
    m: SampleSize,
    epsilon: Accuracy,
) -> None:
    """On $m$ examples the step learner has error $ε$ or more with probability at most the bound,
    which is the chance of missing one of two blocks of weight $ε$.

    Atom $k$ lies at $(k + 1)√2/4$, and those up to `last_zero` have the label 0.
    """
    names = [RealPoint(ROOT_TWO * Rational(k + 1, 4)).name() for k in range(4)]
    distribution = Distribution.weighted(((k, int(k > last_zero)), 1 + w) for k, w in atoms)

    def learn(sample: Sample[int, int]) -> Callable[[int], int]:
        cutoff = answer(step_learner([(names[k], y) for k, y in sample], 30))
        return lambda k: answer(thresholds().evaluate(cutoff, names[k], 30))

    failure = failure_probability(
        learn, distribution, m, lambda error: error >= epsilon, sees="set"
    )
    telling(failure > 0)
    assert failure <= bound(epsilon, m)
    blocks = Distribution.uniform(range(epsilon.denominator))  # 0 and 1 lie beside the target
    missed = sample_expectation(blocks, m, lambda seen: int(not {0, 1} <= set(seen)), sees="set")
    assert bound(epsilon, m) == missed


@fails_no_more_often_than_the_bound.control
def only_one_side_counts(epsilon: Rational, m: int) -> Rational:
    """The bound (1 - ε)^m of the learner that cuts at the greatest 0, which errs on one side."""
    return threshold_bound(1, epsilon, m)


@proof(of=_side, using=[tolerance_is_positive, reading_order_has_each_precision])
def a_side_is_that_of_an_entry_clear_of_the_cutoff(
    side: Callable[[Name[Rational], Rational, int], int | None],
    x: Name[Rational],
    cutoff: Rational,
    fuel: int,
) -> None:
    """A comparison gives the side of an entry that is its tolerance or more from the cutoff. If no
    entry below the fuel is, it gives nothing."""
    assume(fuel >= 0)
    found = side(x, cutoff, fuel)
    if found is None:
        assert all(abs(x(n) - cutoff) < tolerance(n) for n in range(fuel))
    else:
        assert found in (0, 1)
        assert any((x(n) - cutoff if found else cutoff - x(n)) >= tolerance(n) for n in range(fuel))


@a_side_is_that_of_an_entry_clear_of_the_cutoff.control
def trusts_entry_0(x: Name[Rational], cutoff: Rational, fuel: int) -> int | None:
    """Takes the first entry for the point."""
    return int(x(0) > cutoff)


def names_of(examples: AnyStepSample) -> Sample[Name[Rational], int]:
    assume(all(y in (0, 1) for _, y in examples), "each label is 0 or 1")
    assume(
        all(abs(x.name(n) - x.point) < tolerance(n) for x, _ in examples for n in every(NATURALS)),
        "each name is a name of its point",
    )
    return [(x.name, y) for x, y in examples]


def separates(cutoff: Rational, examples: AnyStepSample) -> bool:
    return all((x.point > cutoff) == y for x, y in examples)


@proof(
    of=step_learner, using=[tolerance_is_positive, a_side_is_that_of_an_entry_clear_of_the_cutoff]
)
def any_answer_is_the_first_cutoff_that_fits(
    step: Learner, examples: AnyStepSample, fuel: int
) -> None:
    """An answer makes no mistake on the points themselves, and each earlier rational makes one."""
    sample = names_of(examples)
    assume(fuel >= 0)
    found = step(sample, fuel)
    if isinstance(found, Done):
        assert separates(found.value, examples)
        assert any(
            RATIONALS(k) == found.value
            and not any(separates(RATIONALS(j), examples) for j in range(k))
            for k in range(fuel)
        )


@proof(
    of=step_learner, using=[tolerance_is_positive, a_side_is_that_of_an_entry_clear_of_the_cutoff]
)
def it_halts_whenever_a_real_cutoff_fits(
    step: Learner, examples: AnyStepSample, target: AnyCutoff, fit: int, spare: int
) -> None:
    """If any real cutoff fits a sample, then so do those in an interval above it, where some listed
    rational lies. If no point is rational, then from some fuel on the learner answers."""
    sample, tried = names_of(examples), range(fit + 1)
    assume(separates(target, examples), "the target fits")
    room = min((x.point - target for x, y in examples if y == 1), default=Rational(1))
    assert room > 0
    assume(
        fit >= 0 and target <= RATIONALS(fit) < target + room,
        "`fit` is the place of a rational in that interval, as the list is dense",
    )
    assume(
        all(x.point != RATIONALS(k) for k in tried for x, _ in examples),
        "no point is one of the rationals up to there",
    )
    assert separates(RATIONALS(fit), examples)
    gaps = [abs(x.point - RATIONALS(k)) / 2 for k in tried for x, _ in examples]
    fine = precision_for(min(gaps, default=Rational(1)))
    fuel = max(fit, fine) + 1 + abs(spare)
    assert all(abs(x(fine) - RATIONALS(k)) >= tolerance(fine) for k in tried for x, _ in sample)
    assert all(
        _side(x.name, RATIONALS(k), fuel) == int(x.point > RATIONALS(k))
        for k in tried
        for x, _ in examples
    )
    assert isinstance(step(sample, fuel), Done)


any_answer_is_the_first_cutoff_that_fits.control(minds_only_the_positives)
any_answer_is_the_first_cutoff_that_fits.pin(examples=ABOVE_ZERO, fuel=3)
it_halts_whenever_a_real_cutoff_fits.pin(examples=ABOVE_ZERO, target=Rational(0), fit=0, spare=0)


@it_halts_whenever_a_real_cutoff_fits.control
def gives_up_after_three(sample: Sample[Name[Rational], int], fuel: int) -> Outcome[Rational]:
    """Tries three cutoffs at most, and reads three entries."""
    return step_learner(sample, min(fuel, 3))
