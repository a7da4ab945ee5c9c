"""Curried learners, induced learners and realizable samples.

Statement: a map from samples to hypotheses is the same thing as a map from a sample and a point to
a label. A proper learner induces the learner that labels the point by the chosen index. The search
over ideal points, if they are indices, halts on exactly the realizable samples, so those are
semi-decidable. For thresholds, on exact points and on names, ERM reaches the same number of
mistakes, though not always at the same index. A feature that equals an ideal point is outside the
domain, and leaves the test of that ideal point pending, unless another example is certainly missed.

Why: the first two parts are definitions, made so that a learner is a map between computable
metric spaces. An index that the search returns has been seen to fit, and a realizable sample is
fitted by some ideal point. The labellings that thresholds give depend only on the order of the
points. No entry of a name of $c$ shows on which side of $c$ it lies.

Checked: each part for thresholds, against exact arithmetic, on samples with repeats, ties and
contradictions; currying for a learner that returns all that it was given. Large cases have over a
thousand examples or hypotheses, of which the last decides, or a first fit past ideal point 2,048.

Not checked: other classes. That a run is pending for ever is seen only up to the fuel given.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk),
Definitions 2.18 and 3.4 to 3.6. The comparison with exact points is our own derivation.

Uses: ideal_point_erm, step_class

Claims by sentence:
  "is the same thing as": currying_loses_nothing
  "A proper learner induces": a_total_proper_learner_predicts_by_its_index,
    the_induced_learner_waits_for_the_index_and_the_label
  "halts on exactly the realizable samples": erm_halts_on_exactly_the_realizable_samples,
    the_last_example_and_the_last_hypothesis_count, a_long_sample_is_read_to_its_end
  "the same number of mistakes": exact_points_and_names_reach_equal_error_counts
  "leaves the test of that ideal point pending": a_tie_is_pending_unless_another_example_is_missed,
    the_search_stops_at_a_tie_that_it_cannot_rule_out
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from compac.claims import answer, claim, telling
from compac.kernel import (
    RATIONALS,
    Done,
    FiniteClass,
    Hypothesis,
    IdealPoint,
    InvalidArgument,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    RealizableLearner,
    RealizableProperLearner,
    Sample,
    TotalLearner,
    TotalProperLearner,
    empirical_error,
    enumerated,
    exact_ideal_point_erm,
    finite_erm,
    fits,
    ideal_point_erm,
    thresholds,
    tolerance,
)
from compac.strategies import RealPoint
from compac.strategies.candidates.rounding import first_that_surely_fits
from compac.strategies.named.analysis import Extent
from compac.strategies.named.presentations import ManyEntries, MuchFuel
from compac.strategies.named.step import (
    ROOT_TWO,
    AmpleFuel,
    LatePosition,
    Sign,
    SimpleCutoff,
    SimpleCutoffs,
    SmallExactSample,
    TwoIntegerExamples,
)
from compac.theory.standard_learners import classical_cutoff

Step: TypeAlias = Presentation[Rational, Rational]
Exact: TypeAlias = Sample[Rational, int]
NamedSample: TypeAlias = Sample[Name[Rational], int]
Found: TypeAlias = Outcome[IdealPoint[Rational]]
Learn: TypeAlias = Callable[[Sample[int, object]], Hypothesis[int, object]]
Proper: TypeAlias = RealizableProperLearner[Rational, Rational]

STEP = thresholds()
CUTOFFS = RATIONALS.first(7)
"""0, ±1, ±1/2 and ±2. They give every threshold's labels to the features that are drawn."""


@claim(of=TotalLearner.curried)
def currying_loses_nothing(
    curry: Callable[[Learn], TotalLearner[int, object]],
    first: TwoIntegerExamples,
    second: TwoIntegerExamples,
    x: int,
) -> None:
    """A learner that returns all that it was given does so in both forms, call after call."""
    learner = curry(lambda sample: lambda point: (list(sample), point))
    telling(len(first) + len(second) > 0)
    for sample in (first, second):
        assert learner.predict(sample, x) == (sample, x)
        assert learner(sample)(x) == (sample, x)


@currying_loses_nothing.control
def trains_once_for_each_size(learn: Learn) -> TotalLearner[int, object]:
    """Saves work by keeping its hypotheses, and files them under the sample's length."""
    kept: dict[int, Hypothesis[int, object]] = {}
    return TotalLearner(lambda sample, x: kept.setdefault(len(sample), learn(sample))(x))


@claim(of=TotalProperLearner.induced)
def a_total_proper_learner_predicts_by_its_index(
    induce: Callable[[TotalProperLearner[Rational, Rational]], TotalLearner[Rational, int]],
    zeros: SimpleCutoffs,
    x: SimpleCutoff,
) -> None:
    """The learner that chooses the greatest 0 says 1 at just the points above every 0."""
    learner = induce(TotalProperLearner(STEP, classical_cutoff))
    label = learner([(zero, 0) for zero in zeros])(x)
    assert label == (1 if all(x > zero for zero in zeros) else 0)


@a_total_proper_learner_predicts_by_its_index.control
def swaps_the_index_and_the_point(
    proper: TotalProperLearner[Rational, Rational],
) -> TotalLearner[Rational, int]:
    """Passes the two in the wrong order, which their types allow."""
    return TotalLearner(lambda sample, x: proper.presentation.rule(x, proper.choose(sample))[0])


def _named(sample: Exact, shift: int) -> list[tuple[Name[Rational], int]]:
    """Unkind names for the features, each moved up by `shift` times √2/64."""
    return [(RealPoint(ROOT_TWO * Rational(shift, 64) + x, (99, -98)).name(), y) for x, y in sample]


def is_realizable(sample: Exact) -> bool:
    """Whether a sample lies in the graph of a threshold: whether each 0 is below each 1."""
    return all(low < high for low, a in sample for high, b in sample if a < b)


@claim(of=RealizableProperLearner.erm)
def erm_halts_on_exactly_the_realizable_samples(
    erm: Callable[[Step], Proper], sample: SmallExactSample
) -> None:
    """On irrational features, ERM chooses the first cutoff that fits if each 0 is below each 1, and
    is otherwise pending. The thresholds realize the sample in just that case."""
    fitting = [c for c in CUTOFFS if all((x >= c) == y for x, y in sample)]
    telling(len(sample) > 0)
    expected = Done(fitting[0]) if is_realizable(sample) else Pending()
    assert erm(STEP).choose(_named(sample, 1), 12) == expected
    restricted = FiniteClass.of(map(STEP.hypothesis, CUTOFFS), [x for x, _ in sample])
    assert restricted.realizes([(k, y) for k, (_, y) in enumerate(sample)]) == is_realizable(sample)


@erm_halts_on_exactly_the_realizable_samples.control
def falls_back_on_the_first_index(step: Step) -> Proper:
    """Makes itself total by choosing 0 when the fuel runs out."""

    def choose(sample: NamedSample, fuel: int) -> Outcome[Rational]:
        fitting = (c for c in RATIONALS.first(fuel) if fits(step, c, sample, fuel) == Done(True))
        return Done(next(fitting, Rational(0)))

    return RealizableProperLearner(step, choose)


@claim(of=RealizableProperLearner.induced)
def the_induced_learner_waits_for_the_index_and_the_label(
    induce: Callable[[Proper], RealizableLearner[Name[Rational], int]],
    gap: ManyEntries,
    needed: ManyEntries,
    fuel: MuchFuel,
    side: Sign,
) -> None:
    """The induced learner gives the right label just when the fuel suffices both to choose the
    index and to label the point, and is pending until then.

    The index takes `needed` fuel. A point $2^{-k}$ from it takes $k + 1$ entries to label.
    """

    def choose(sample: NamedSample, given: int) -> Outcome[Rational]:
        return Done(sample[-1][0](0)) if given >= needed else Pending()

    cutoff = Rational(7, 3)
    x = Name.constant(cutoff + side * tolerance(gap))
    learner = induce(RealizableProperLearner(STEP, choose))
    label = learner.predict([(x, 1)] * needed + [(Name.constant(cutoff), 0)], x, fuel)
    assert label == (Done(int(side == 1)) if fuel >= max(needed, gap + 1) else Pending())


@the_induced_learner_waits_for_the_index_and_the_label.control
def says_0_until_it_knows(proper: Proper) -> RealizableLearner[Name[Rational], int]:
    """Gives the label 0 while no index is chosen, and may take it back with more fuel."""

    def predict(sample: NamedSample, x: Name[Rational], fuel: int) -> Outcome[int]:
        index = proper.choose(sample, fuel)
        return Done(0) if isinstance(index, Pending) else STEP.evaluate(index.value, x, fuel)

    return RealizableLearner(predict)


@claim(of=exact_ideal_point_erm)
def exact_points_and_names_reach_equal_error_counts(
    exact_erm: Callable[[Step, Exact, int], Found], sample: SmallExactSample
) -> None:
    """ERM makes equally few mistakes on exact points and on names. Both searches halt just when
    that number is 0, and the exact one at the first cutoff that fits.

    The names are of the same features, moved a little off the rationals.
    """
    named = _named(sample, 1)
    on_names = [_on_names(c) for c in CUTOFFS]
    counts = [sum((x > c) != y for x, y in sample) for c in CUTOFFS]
    best = counts.index(min(counts))
    telling(len(sample) > 0)
    assert finite_erm(map(STEP.hypothesis, CUTOFFS), sample) == best
    assert empirical_error(on_names[finite_erm(on_names, named)], named) == counts[best]
    found = ideal_point_erm(STEP, named, 12)
    if counts[best] > 0:
        assert exact_erm(STEP, sample, 12) == found == Pending()
    else:
        assert exact_erm(STEP, sample, best + 1) == Done(IdealPoint(best, CUTOFFS[best]))
        assert exact_erm(STEP, sample, best) == Pending()
        assert isinstance(found, Done)
        assert empirical_error(on_names[found.value.position], named) == 0


@claim(of=exact_ideal_point_erm)
def the_last_example_and_the_last_hypothesis_count(
    exact_erm: Callable[[Step, Exact, int], Found], n: Extent, position: LatePosition
) -> None:
    """The search on exact points finds a cutoff that two examples pin down, however late it is,
    and finds none if the last of many examples is a contradiction. Among finitely many
    hypotheses the best is found, though it comes last or is best only on the last example."""
    cutoff, gap = RATIONALS(position), Rational(1, 3 ** (n + 20))
    below, above = [(cutoff - gap, 0)], [(cutoff + gap, 1)]
    sample = above + below * (n + 1)
    assert exact_erm(STEP, sample, position + 1) == Done(IdealPoint(position, cutoff))
    assert exact_erm(STEP, [*sample, (cutoff + gap, 0)], position + 1) == Pending()
    wrong, right = STEP.hypothesis(cutoff + 2 * gap), STEP.hypothesis(cutoff)
    assert finite_erm([wrong, right], below * n + above) == 1
    assert finite_erm([wrong] * n + [right], above) == n


the_last_example_and_the_last_hypothesis_count.control(
    lambda step, sample, fuel: exact_ideal_point_erm(step, sample[:-1], fuel),
    name="ignores_the_last_example",
    why="Has a loop that stops one short.",
)


def _on_names(cutoff: Rational) -> Hypothesis[Name[Rational], int]:
    return lambda x: answer(STEP.evaluate(cutoff, x, 12))


@exact_points_and_names_reach_equal_error_counts.control
def wraps_exact_points_in_names(step: Step, sample: Exact, fuel: int) -> Found:
    """Hands constant names to the search on names, which can't decide a tie."""
    return ideal_point_erm(step, [(Name.constant(x), y) for x, y in sample], fuel + 3)


def _verdict(cutoff: Rational, sample: Exact) -> Outcome[bool]:
    """What names can show: a miss off the cutoff is certain, and a feature on it is in doubt."""
    if any(x != cutoff and (x > cutoff) != y for x, y in sample):
        return Done(False)
    return Pending() if any(x == cutoff for x, _ in sample) else Done(True)


@claim(of=fits)
def a_tie_is_pending_unless_another_example_is_missed(
    test: Callable[[Step, Rational, NamedSample, int], Outcome[bool]],
    sample: SmallExactSample,
    fuel: AmpleFuel,
) -> None:
    """The test of a cutoff fails if it misses an example that is not on it. Otherwise the test is
    pending if a feature is on the cutoff, with either label, and passes if none is."""
    named = _named(sample, 0)
    telling(len(sample) > 0)
    for cutoff in CUTOFFS:
        assert test(STEP, cutoff, named, fuel) == _verdict(cutoff, sample)


@a_tie_is_pending_unless_another_example_is_missed.control
def stops_at_the_first_doubt(
    step: Step, cutoff: Rational, sample: NamedSample, fuel: int
) -> Outcome[bool]:
    """Goes through the examples in order, and never sees a mistake that comes after a tie."""
    each = (fits(step, cutoff, [example], fuel) for example in sample)
    return next((outcome for outcome in each if outcome != Done(True)), Done(True))


@claim(of=fits)
def a_long_sample_is_read_to_its_end(
    test: Callable[[Step, Rational, NamedSample, int], Outcome[bool]], n: Extent
) -> None:
    """After $n$ examples that the cutoff 0 fits, one that it misses by $4^{-n}$ fails the test, and
    makes ERM choose the next cutoff. A label there is refused just if the class can't give it."""
    easy, close = [(Name.constant(Rational(-1)), 0)] * n, Name.constant(Rational(1, 4**n) / 2)
    sample, fuel = [*easy, (close, 0)], 2 * n + 2
    assert test(STEP, Rational(0), sample, fuel) == Done(False)
    assert RealizableProperLearner.erm(STEP).choose(sample, fuel) == Done(Rational(1))
    constant = replace(enumerated(lambda _: lambda _: 2**n), labels=2**n + 1)
    for label in (2**n, 2**n + 1):
        examples = [(Name.constant(0), y) for y in [2**n] * n + [label]]
        try:
            assert fits(constant, 0, examples, 1) == Done(True)
        except InvalidArgument:
            assert label > 2**n


a_long_sample_is_read_to_its_end.control(
    lambda step, cutoff, sample, fuel: fits(step, cutoff, sample[:-1], fuel),
    name="ignores_the_last_example",
    why="Has a loop that stops one short.",
)


@claim(of=ideal_point_erm)
def the_search_stops_at_a_tie_that_it_cannot_rule_out(
    erm: Callable[[Step, NamedSample, int], Found], sample: SmallExactSample, fuel: AmpleFuel
) -> None:
    """The search passes over each ideal point that is certainly wrong, and none in doubt."""
    listed = (IdealPoint(k, RATIONALS(k)) for k in range(fuel))
    reached = next((p for p in listed if _verdict(p.value, sample) != Done(False)), None)
    fitting = reached is not None and _verdict(reached.value, sample) == Done(True)
    telling(len(sample) > 0)
    assert erm(STEP, _named(sample, 0), fuel) == (Done(reached) if fitting else Pending())


@the_search_stops_at_a_tie_that_it_cannot_rule_out.control
def skips_a_tie(step: Step, sample: NamedSample, fuel: int) -> Found:
    """Moves on from an ideal point that is still in doubt."""
    return first_that_surely_fits(step, sample, tries=fuel, reads=fuel)
