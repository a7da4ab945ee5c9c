"""Ideal points must be indices.

Statement: a computable presentation whose ideal points are not indices may have no computable ERM,
and no computable PAC learner, even in the realizable case and with VC dimension 1. Thresholds with
noncomputable cutoffs, on the computable reals, are one. At an ideal point that is no index the
search can stall on the sample, stall on a test point, or leave the class. Two repairs work. Supply
a computable dense sequence of true indices, and the search is a proper ERM. Or, on the domain $ℕ$,
shrink a ball of indices that fit: that gives a total hypothesis which fits the sample, and which
agrees with some member of the class on each finite set.

Why: the sample $((0, 0), (1, 1))$ is realizable and has computable names. A learner's output on it
is a computable classifier of the computable reals, so it is constant, and has error $1/2$ when the
two examples are equally likely. The same holds for every longer sample of those two examples.

Checked: the adversary against generated learners, on up to six of those examples; each of the three
failures, as a control of the repaired search; that the search needs density and continuity; the
shrinking learner, for irrational cutoffs on the rationals.

Not checked: the counterexample's own spaces, since no noncomputable cutoff can be written down.
Irrational cutoffs on rational points show the two stalls, but that class has the first repair.
The second repair can't always be proper: with noncomputable cutoffs no member is computable.

Source: our own derivation, against Theorem 4.2 as it is stated in Ackerman, Asilis, Di, Freer and
Tristan, "The Computability of PAC Learning" (talk), where ideal points may lie outside a space.

Uses: real_classifiers_constant

Contrasts with: ideal_point_erm

Claims by sentence:
  "on the computable reals, are one": no_learner_fits_two_computable_examples
  "the search can stall": the_search_through_true_indices_halts, the_index_found_labels_every_point,
    the_index_found_is_in_the_class
  "dense sequence of true indices": the_search_through_true_indices_halts,
    a_continuous_rule_is_fitted_by_an_ideal_point, the_index_found_labels_every_point,
    the_index_found_is_in_the_class
  "shrink a ball of indices": shrinking_a_ball_stays_in_the_closure
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from compac.claims import Match, Owed, Refuted, answer, claim, telling
from compac.claims.certificates import accepts
from compac.claims.checkers.real_classifier import check
from compac.kernel import (
    RATIONALS,
    Done,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Sample,
    ideal_point_erm,
)
from compac.strategies import Surd
from compac.strategies.candidates.outside_indices import initial_segments, irrational_cutoffs
from compac.strategies.candidates.rounding import RoundingLearner
from compac.strategies.named.numbers import UpToThree
from compac.strategies.named.step import (
    ROOT_TWO,
    CoarseRoundingLearner,
    CopiesOfTwoExamples,
    EarlyPositions,
    SegmentPoints,
    SimpleRational,
    SimpleRationals,
    SimplestRational,
    UnitOffset,
)
from compac.theory.adversaries import real_classifier
from compac.theory.adversaries.stump_learner import StumpLearner
from compac.theory.attacks import narrated
from compac.theory.presentations import fitting_ball, settled_label, shrinking_learner

Attack: TypeAlias = Callable[[StumpLearner, Sequence[int], Match], Refuted | Owed]
Labels: TypeAlias = Outcome[Sequence[int | None]]


def trained(learner: StumpLearner, labels: Sequence[int]) -> real_classifier.Classifier:
    """A learner's hypothesis on the sample of the examples (0, 0) and (1, 1) with these labels."""
    return lambda x: learner([(Name.constant(Rational(y)), y) for y in labels], x)


def attack(learner: StumpLearner, labels: Sequence[int], match: Match) -> Refuted | Owed:
    """Bisect, to show that the hypothesis misses an example, or is no function of the point."""
    return real_classifier.attack(trained(learner, labels), match)


@claim(of=attack)
def no_learner_fits_two_computable_examples(
    adversary: Attack, learner: CoarseRoundingLearner, labels: CopiesOfTwoExamples
) -> None:
    """Trained on copies of $(0, 0)$ and $(1, 1)$, a learner gives 0 and 1 the same label, or gives
    two labels to one rational. The checker accepts a certificate that says which."""
    hypothesis = trained(learner, labels)
    outcome = adversary(learner, labels, Match())
    telling([hypothesis(Name.constant(Rational(y))) for y in (0, 1)] == [0, 1])
    assert accepts(check, hypothesis, outcome)


@no_learner_fits_two_computable_examples.control
def one_certificate_for_every_sample(
    learner: StumpLearner, _: Sequence[int], match: Match
) -> Refuted | Owed:
    """Attacks only the hypothesis for ((0, 0), (1, 1)), though other samples give others."""
    return attack(learner, (0, 1), match)


# Thresholds with irrational cutoffs, on rational points. Only SHIFTED's ideal points are cutoffs.
SHIFT = ROOT_TWO * Rational(1, 64)
SHIFTED = irrational_cutoffs(lambda k: SHIFT + RATIONALS(k))
UNSHIFTED = irrational_cutoffs(lambda k: Surd(RATIONALS(k)))


@claim(of=SHIFTED)
def the_search_through_true_indices_halts(
    presentation: Presentation[Surd, Rational], features: SimpleRationals, target: SimpleRational
) -> None:
    """With the ideal points $q + √2/64$, the search on a realizable sample ends at the first that
    fits. That comes no later than the one just above the target."""
    sample = [(x, presentation.rule(Surd(target), x)[0]) for x in features]
    found = ideal_point_erm(presentation, [(Name.constant(x), y) for x, y in sample], 15)
    telling(len(features) > 0)
    assert isinstance(found, Done), "the fuel reaches an index that fits"
    position, cutoff = found.value.position, found.value.value
    tried = presentation.indices.ideal_points.first(position + 1)
    fitting = [all(presentation.rule(c, x)[0] == y for x, y in sample) for c in tried]
    assert fitting == [False] * position + [True]
    assert position <= RATIONALS.first(15).index(target)
    assert all((cutoff < x) == (x > target) == (y == 1) for x, y in sample)


the_search_through_true_indices_halts.control(
    UNSHIFTED,
    name="as_in_the_talk_stalls_on_the_sample",
    why="Searches the rationals, which are no cutoffs here, and meets one that is a feature.",
)
the_search_through_true_indices_halts.control(
    irrational_cutoffs(lambda k: SHIFT + (k + 1) // 2 * (-1) ** k),
    name="ideal_points_are_not_dense",
    why="Has one ideal point in each unit interval, so a narrow gap holds none.",
)


@claim(of=SHIFTED.rule)
def a_continuous_rule_is_fitted_by_an_ideal_point(
    rule: Callable[[Surd, Rational], tuple[int, Rational]], x: SimpleRational, offset: UnitOffset
) -> None:
    """With every real for an index, $x$ and $x ± 1$ give $x$ both labels, and for each of those
    indices the search finds an ideal point that agrees with it on $x$."""
    assert {rule(Surd(x + shift), x)[0] for shift in (-1, 0, 1)} == {0, 1}
    label, _ = rule(Surd(x + offset), x)
    presentation = replace(SHIFTED, indices=replace(SHIFTED.indices, name="ℝ"), rule=rule)
    found = ideal_point_erm(presentation, [(Name.constant(x), label)], 30)
    assert isinstance(found, Done), "the fuel reaches an index that fits"
    assert rule(found.value.value, x)[0] == label


@a_continuous_rule_is_fitted_by_an_ideal_point.control
def the_presentation_is_not_continuous(c: Surd, x: Rational) -> tuple[int, Rational]:
    """Index c labels only c itself with 1, so the indices that fit are not an open set."""
    _, distance = SHIFTED.rule(c, x)
    return int(distance == 0), distance


@claim(of=SHIFTED)
def the_index_found_labels_every_point(
    presentation: Presentation[Surd, Rational], positive: SimpleRational, x: SimpleRational
) -> None:
    """The cutoff that the search finds for one example fits it, and labels each test point."""
    cutoff = answer(ideal_point_erm(presentation, [(Name.constant(positive), 1)], 30)).value
    assert cutoff < positive
    assert presentation.evaluate(cutoff, Name.constant(x), 30) == Done(int(cutoff < x))


the_index_found_labels_every_point.control(
    UNSHIFTED,
    name="as_in_the_talk_stalls_on_a_test_point",
    why="Returns a rational cutoff, which fits the sample and can't label itself.",
)


@claim(of=initial_segments(first_ideal_point=1))
def the_index_found_is_in_the_class(
    presentation: Presentation[Rational, int], features: SegmentPoints, length: UpToThree
) -> None:
    """In the class of finite initial segments of $ℕ$, the search finds an index that fits the
    sample, and whose segment ends.

    Index $c$ in $(0, 1]$ gives $n$ the label 1 when $c < √2·2^{-n}$.
    """
    sample = [(n, int(n <= length)) for n in features]
    found = ideal_point_erm(presentation, [(Name.constant(n), y) for n, y in sample], 30)
    assert isinstance(found, Done)
    labels = presentation.hypothesis(found.value.value)
    telling(len(sample) > 0)
    assert all(labels(n) == y for n, y in sample)
    assert labels(found.value.value.denominator + 1) == 0, "p/q is above √2·2^-n from n = q + 1 on"


the_index_found_is_in_the_class.control(
    initial_segments(first_ideal_point=0),
    name="as_in_the_talk_leaves_the_class",
    why="Has the ideal point 0, which is a limit of indices, and labels everything with 1.",
)


@claim(of=shrinking_learner)
def shrinking_a_ball_stays_in_the_closure(
    learn: Callable[[Sample[int, int], int, int], Labels],
    features: EarlyPositions,
    target: SimplestRational,
) -> None:
    """The shrinking learner gives the first 11 points labels that fit the sample, and that some
    irrational cutoff gives. Asking for fewer points changes no label.

    Point $n$ stands for rational number $n$.
    """
    sample = [(n, int(SHIFT + target < RATIONALS(n))) for n in features]
    outcome = learn(sample, 10, 2_000)
    telling(len(sample) > 0)
    assert isinstance(outcome, Done)
    labels = outcome.value
    assert all(labels[n] == y for n, y in sample)
    in_order = [labels[n] for n in sorted(range(11), key=RATIONALS)]
    assert in_order == [0] * in_order.count(0) + [1] * in_order.count(1)
    assert learn(sample, 3, 2_000) == Done(labels[:4])


@shrinking_a_ball_stays_in_the_closure.control
def keeps_the_first_ball(sample: Sample[int, int], last: int, fuel: int) -> Labels:
    """Never shrinks, so the points inside the ball get no label."""
    ball = answer(fitting_ball(sample, fuel))
    return Done([settled_label(ball, n) for n in range(last + 1)])


@shrinking_a_ball_stays_in_the_closure.control
def minds_only_the_positives(sample: Sample[int, int], last: int, fuel: int) -> Labels:
    """Starts from a ball that fits only the examples with the label 1."""
    return shrinking_learner([(n, y) for n, y in sample if y == 1], last, fuel)


def trace() -> Iterator[str]:
    zero, one = (Name.constant(Rational(k)) for k in (0, 1))
    yield "Irrational cutoffs on rational points. The talk's first ideal point is 0."
    for words, presentation in (("rationals", UNSHIFTED), ("shifted by √2/64", SHIFTED)):
        stalled = ideal_point_erm(presentation, [(zero, 1)], 100)
        found = "pending" if isinstance(stalled, Pending) else stalled.value.value
        yield f"Ideal points {words}: the search on ((0, 1)) is {found}."
        cutoff = ideal_point_erm(presentation, [(one, 1)], 100)
        if isinstance(cutoff, Done):
            label = presentation.evaluate(cutoff.value.value, zero, 100)
            yield f"  On ((1, 1)) it finds {cutoff.value.value}, whose label for 0 is {label}."
    yield "\nCutoffs in (0, 1], and the label 1 for n when the cutoff is below √2·2^-n."
    for c in (Rational(1, 8), Rational(0)):
        labels = map(initial_segments(first_ideal_point=0).hypothesis(c), range(12))
        yield f"  {c!s:3} gives {' '.join(map(str, labels))} ..."
    yield "\nOn the computable reals no repair helps. A learner, trained on ((0, 0), (1, 1)):"
    learner = RoundingLearner("midpoint", 3, Rational(0))
    yield from narrated(lambda match: attack(learner, (0, 1), match))
