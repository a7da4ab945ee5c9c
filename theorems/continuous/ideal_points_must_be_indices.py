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

Not checked: the counterexample's own spaces, since no noncomputable cutoff can be written down, nor
learners other than those that round. Its VC dimension is checked with irrational cutoffs and
rational points in their place. Neither repair is checked in general: the first is tried on those
thresholds and on initial segments of $ℕ$, and the second on those thresholds, at 11 points. The
three failures are controls, in classes that have the first repair. The second repair can't always
be proper: with noncomputable cutoffs no member is computable.

Source: our own derivation, against Theorem 4.2 as the talk states it, where ideal points may lie
outside a space.

Uses: real_classifiers_constant

Contrasts with: ideal_point_erm
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Annotated

from compac.claims import Facts, Match, Owed, Refuted, Rejected, answer, claim, telling
from compac.claims.checkers.real_classifier import check
from compac.kernel import (
    NATURALS,
    RATIONALS,
    REALS,
    Done,
    Enumeration,
    MetricSpace,
    Name,
    Outcome,
    Presentation,
    Rational,
    Sample,
    ideal_point_erm,
    tolerance,
    unpair,
)
from compac.strategies import Surd, counts, indices, lists, sized
from compac.strategies.candidates.rounding import rounding_learners
from compac.theory.adversaries import real_classifier
from compac.theory.adversaries.stump_learner import StumpLearner
from compac.theory.standard_learners import shrinking_learner

# The counterexample.

LEARNERS = rounding_learners(precision=sized(12, proof=2), more=1)
"""Each takes entry n of each name for its point, for one n up to `precision`. If it sees both
labels, it takes entry n + `more`. It cuts at the greatest point labelled 0 (with no 0, at the least
point minus 1), plus any multiple of 10^-6. A search takes 0 or 1 for `more` and an offset within
2^-n. It may also round that point to a float, or move it halfway to the least point labelled 1, or
up by 1 if there is none."""


def trained(learner: StumpLearner, labels: Sequence[int]) -> real_classifier.Classifier:
    """A learner's hypothesis on the sample of the examples (0, 0) and (1, 1) with these labels."""
    return lambda x: learner([(Name.constant(Rational(y)), y) for y in labels], x)


def attack(learner: StumpLearner, labels: Sequence[int], match: Match) -> Refuted | Owed:
    """A certificate, by bisection, that the hypothesis errs or is no function of the point."""
    return real_classifier.attack(trained(learner, labels), match)


@claim(of=attack, main=True)
def no_learner_fits_two_computable_examples(
    adversary: Callable[[StumpLearner, Sequence[int], Match], Refuted | Owed],
    learner: Annotated[StumpLearner, LEARNERS],
    labels: Annotated[
        list[int], lists(indices(1), min_size=sized(1, proof=2), max_size=sized(6, proof=2))
    ],
) -> None:
    """Trained on copies of $(0, 0)$ and $(1, 1)$, a learner that rounds gives 0 and 1 the same
    label, or gives two labels to one rational. The checker accepts a certificate of which."""
    hypothesis = trained(learner, labels)
    outcome = adversary(learner, labels, Match())  # which allows it 1,000 halvings
    telling([hypothesis(Name.constant(Rational(y))) for y in (0, 1)] == [0, 1])
    assert isinstance(outcome, Refuted)
    objection = None
    try:
        check(hypothesis, Facts(outcome.facts))
    except Rejected as rejection:
        objection = rejection
    assert objection is None


@no_learner_fits_two_computable_examples.control
def one_certificate_for_every_sample(
    learner: StumpLearner, _: Sequence[int], match: Match
) -> Refuted | Owed:
    """Attacks only the hypothesis for ((0, 0), (1, 1)), though other samples give others."""
    return attack(learner, (0, 1), match)


# The first repair, for thresholds with irrational cutoffs on rational points.
# `Surd(a, (b,))` is a + b√2, and compares exactly. `tolerance(n)` is 2^-n.


def above(c: Surd, x: Rational) -> tuple[int, Rational]:
    """The label of x > c, and a lower bound on their distance that is positive if they differ."""
    gap = abs(c - x)
    if not any(gap.roots):
        return int(c < x), gap.rational
    precision = next(n for n in count(8, 8) if gap > 2 * tolerance(n))
    return int(c < x), gap.approximation(precision) - tolerance(precision)


def irrational_cutoffs(ideal_point: Callable[[int], Surd]) -> Presentation[Surd, Rational]:
    """That class, with these ideal points. The type takes it on trust that they are irrational."""
    cutoffs = MetricSpace(
        "ℝ∖ℚ", Enumeration(ideal_point), lambda a, b, n: abs(a - b).approximation(n)
    )
    return Presentation("thresholds on ℚ", cutoffs, REALS, above)


SHIFT = Surd(Rational(0), (Rational(1, 64),))  # √2/64
SHIFTED = irrational_cutoffs(lambda k: SHIFT + RATIONALS(k))
UNSHIFTED = irrational_cutoffs(lambda k: Surd(RATIONALS(k)))

EARLY = counts(0, sized(14, proof=6)).map(RATIONALS)
"""One of the first rationals: 0, ±1, ±1/2, ±2, ..."""


@claim(of=above, main=True)
def vc_dimension_is_1(
    rule: Callable[[Surd, Rational], tuple[int, Rational]],
    x: Annotated[Rational, EARLY],
    y: Annotated[Rational, EARLY],
    q: Annotated[Rational, EARLY],
) -> None:
    """Irrational cutoffs give $x$ both labels. No cutoff $q + √2/64$ gives 1 to a point and 0 to a
    greater one, so no two points are shattered."""
    assert [rule(SHIFT + x + side, x)[0] for side in (1, -1)] == [0, 1]
    telling(x != y)
    assert rule(SHIFT + q, min(x, y))[0] <= rule(SHIFT + q, max(x, y))[0]


@vc_dimension_is_1.control
def bounded_steps(c: Surd, x: Rational) -> tuple[int, Rational]:
    """Labels only the points up to c + 2 with 1, and so has VC dimension 2."""
    return above(c, x) if x < c + 2 else (0, above(c + 2, x)[1])


@claim(of=SHIFTED, main=True)
def search_through_true_indices_halts(
    presentation: Presentation[Surd, Rational],
    features: Annotated[list[Rational], lists(EARLY, max_size=sized(4, proof=2))],
    target: Annotated[Rational, EARLY],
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


search_through_true_indices_halts.control(
    UNSHIFTED,
    name="as_in_the_talk_stalls_on_the_sample",
    why="Searches the rationals, which are no cutoffs here, and meets one that is a feature.",
)
search_through_true_indices_halts.control(
    irrational_cutoffs(lambda k: SHIFT + (k + 1) // 2 * (-1) ** k),
    name="ideal_points_are_not_dense",
    why="Has one ideal point in each unit interval, so a narrow gap holds none.",
)


@claim(of=SHIFTED, main=True)
def found_index_labels_every_point(
    presentation: Presentation[Surd, Rational],
    positive: Annotated[Rational, EARLY],
    x: Annotated[Rational, EARLY],
) -> None:
    """The cutoff that the search finds for one example fits it, and labels each test point."""
    cutoff = answer(ideal_point_erm(presentation, [(Name.constant(positive), 1)], 30)).value
    assert cutoff < positive
    assert presentation.evaluate(cutoff, Name.constant(x), 30) == Done(int(cutoff < x))


found_index_labels_every_point.control(
    UNSHIFTED,
    name="as_in_the_talk_stalls_on_a_test_point",
    why="Returns a rational cutoff, which fits the sample and can't label itself.",
)


def initial_segments(*, first_ideal_point: int) -> Presentation[Rational, int]:
    """The class in which c in (0, 1] gives n the label 1 when c < √2·2^-n, so to finitely many n.

    The other ideal points are 1, 1/2, 1, 1/3, 2/3, 1, 1/4, ...: every rational in (0, 1] comes.
    """

    def ideal_point(position: int) -> Rational:
        if position == 0:
            return Rational(first_ideal_point)
        a, b = unpair(position - 1)
        return Rational(b + 1, a + b + 1)

    space = MetricSpace("(0, 1]", Enumeration(ideal_point), REALS.distance, exact=True)
    return Presentation(
        "initial segments", space, NATURALS, lambda c, n: (int(c * c * 4**n < 2), Rational(1))
    )


@claim(of=initial_segments(first_ideal_point=1), main=True)
def found_index_is_in_the_class(
    presentation: Presentation[Rational, int],
    features: Annotated[list[int], lists(counts(0, 4), max_size=sized(5, proof=3))],
    length: Annotated[int, counts(0, 3)],
) -> None:
    """In the class of finite initial segments of $ℕ$, the search finds an index that fits the
    sample, and whose segment ends."""
    sample = [(n, int(n <= length)) for n in features]
    found = ideal_point_erm(presentation, [(Name.constant(n), y) for n, y in sample], 30)
    assert isinstance(found, Done)
    labels = presentation.hypothesis(found.value.value)
    telling(len(sample) > 0)
    assert all(labels(n) == y for n, y in sample)
    assert labels(found.value.value.denominator + 1) == 0, "p/q is above √2·2^-n from n = q + 1 on"


found_index_is_in_the_class.control(
    initial_segments(first_ideal_point=0),
    name="as_in_the_talk_leaves_the_class",
    why="Has the ideal point 0, which is a limit of indices, and labels everything with 1.",
)


# The second repair. Point n stands for rational number n, and `learn(sample, last, fuel)` gives
# the labels of the points 0 to `last`.


@claim(of=shrinking_learner, main=True)
def shrinking_a_ball_stays_in_the_closure(
    learn: Callable[[Sample[int, int], int, int], Outcome[list[int]]],
    features: Annotated[list[int], lists(counts(0, 6), max_size=sized(4, proof=2))],
    target: Annotated[Rational, counts(0, sized(6, proof=2)).map(RATIONALS)],
) -> None:
    """Shrinking a ball of cutoffs gives the first 11 points labels that fit the sample, and that
    some irrational cutoff gives. Asking for fewer points changes no label."""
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
def minds_only_the_positives(sample: Sample[int, int], last: int, fuel: int) -> Outcome[list[int]]:
    """Starts from a ball that fits only the examples with the label 1."""
    return shrinking_learner([(n, y) for n, y in sample if y == 1], last, fuel)


# The first repair needs continuity too.


@claim(of=above)
def continuous_rule_is_fitted_by_an_ideal_point(
    rule: Callable[[Surd, Rational], tuple[int, Rational]],
    x: Annotated[Rational, EARLY],
    offset: Annotated[int, counts(-1, 1)],
) -> None:
    """With every real for an index, $x$ and $x ± 1$ give $x$ both labels, and for each of those
    indices the search finds an ideal point that agrees with it on $x$."""
    assert {rule(Surd(x + shift), x)[0] for shift in (-1, 0, 1)} == {0, 1}
    label, _ = rule(Surd(x + offset), x)
    presentation = replace(SHIFTED, indices=replace(SHIFTED.indices, name="ℝ"), rule=rule)
    found = ideal_point_erm(presentation, [(Name.constant(x), label)], 30)
    assert isinstance(found, Done), "the fuel reaches an index that fits"
    assert rule(found.value.value, x)[0] == label


@continuous_rule_is_fitted_by_an_ideal_point.control
def the_presentation_is_not_continuous(c: Surd, x: Rational) -> tuple[int, Rational]:
    """Index c labels only c itself with 1, so the indices that fit are not an open set."""
    _, distance = above(c, x)
    return int(distance == 0), distance
