"""Ideal points must be indices.

Statement: a computable presentation whose ideal points are not indices may have no computable ERM,
and no computable PAC learner, even in the realizable case and with VC dimension 1. Thresholds with
noncomputable cutoffs, on the computable reals, are one.

Why: the sample $((0, 0), (1, 1))$ is realizable and has computable names. A learner's output on it
is a computable classifier of the computable reals, so it is constant, and has error $1/2$ when the
two examples are equally likely. The same holds for every longer sample of those two examples.

Not checked: that some real $z$ is noncomputable, and so each $z + q$ for a rational $q$. The proof
is of every $z$. That the midpoints of the bisection name a computable real, which is seen from how
they are made. The rest is in unmarked claims, on a few classes. At an ideal point that is no index
the search can stall on the sample, stall on a test point, or leave the class. One repair is to
supply a computable dense sequence of true indices. The search is then a proper ERM, as
`ideal_point_erm` proves. Another is not proved, and is tried only on thresholds, at 11 points: on
the domain $ℕ$, shrink a ball of indices that fit. That gives a total hypothesis which fits the
sample, and agrees with some member of the class on each finite set. It can't always be proper: with
noncomputable cutoffs no member is computable.

Source: our own derivation, against Theorem 4.2 as the talk states it, where ideal points may lie
outside a space.

Uses: real_classifiers_constant, step_class, rational_list

Contrasts with: ideal_point_erm
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Annotated

from compac.claims import answer, assume, claim, every, proof, steps, telling, use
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
from compac.strategies import Surd, counts, lists, sized
from compac.theorems.analysis.close_reals_look_alike import Fuel, NamedReal, is_named
from compac.theorems.analysis.real_classifiers_constant import (
    Labelling,
    midpoints,
    no_program_computes_a_nonconstant_map,
    other_end,
)
from compac.theorems.continuous.step_class import (
    BOUNDED,
    STEP,
    WHY_BOUNDED,
    Step,
    named_cutoff_labels_a_named_point,
)
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import precision_for, tolerance_is_positive
from compac.theorems.lemmas.rational_list import the_list_is_dense
from compac.theory.analysis import LearningProgram, run_on
from compac.theory.standard_learners import shrinking_learner

# The counterexample. In a proof a `Rational` stands for any real, and a domain is only for plain
# runs. The points are the computable reals, and the indices are all other reals.


@proof(using=[tolerance_is_positive], main=True)
def no_learner_fits_two_computable_examples(
    learner: LearningProgram, labels: list[bool], hypothesis: Labelling, last_read: Fuel
) -> None:
    """Train any program on any copies of $(0, 0)$ and $(1, 1)$. It computes no hypothesis that is
    right on both: if it ever answers at the limit of the bisection, then it departs from the
    hypothesis on a name of a rational."""
    assume(last_read >= 0)
    assume(not hypothesis(Rational(0)) and hypothesis(Rational(1)), "it is right on both")
    sample = [(Rational(int(y)), int(y)) for y in labels]

    def trained(start: list[Rational]) -> Outcome[int]:
        return learner([(sample, entry) for entry in start])

    with steps():
        use(no_program_computes_a_nonconstant_map, hypothesis, trained, last_read)
    label = run_on(trained, midpoints(hypothesis), last_read + 1)
    if isinstance(label, Done):
        end = other_end(hypothesis, last_read, label.value)
        assert run_on(trained, end.name, last_read + 1) == label != Done(int(hypothesis(end.point)))
        assert is_named(end)


no_learner_fits_two_computable_examples.without("it is right on both", "A constant is computable.")
no_learner_fits_two_computable_examples.pin(
    learner=lambda start: Done(0), labels=[False, True], hypothesis=lambda x: x > 0, last_read=1
)


@proof(of=STEP, using=[tolerance_is_positive, reading_order_has_each_precision], main=True)
def the_presentation_is_computable(step: Step, c: NamedReal, x: NamedReal, fuel: Fuel) -> None:
    """From names of an index and a point, which are different reals, one program gives the label
    of $x > c$ with all fuel from some amount on. With less it gives no other label."""
    assume(fuel >= 0)
    assume(
        all(abs(z.name(n) - z.point) < tolerance(n) for z in (c, x) for n in range(fuel)),
        "each is a name of its real",
    )
    assume(c.point != x.point, "no index is a point")
    with steps():
        use(named_cutoff_labels_a_named_point, c, x, fuel)
    outcome = step.as_map().run(Name(lambda n: (c.name(n), x.name(n))), 0, fuel)
    if isinstance(outcome, Done):
        assert outcome.value == int(x.point > c.point)
    else:
        assert fuel <= precision_for(abs(x.point - c.point) / 4)


the_presentation_is_computable.control(
    replace(STEP, leeway=lambda c, x: abs(x - c) - 1),
    name="waits_for_a_fixed_gap",
    why="Never labels a point that is within 1 of the cutoff.",
)


@proof(of=STEP, main=True)
def class_is_as_the_talk_asks(
    step: Step, z: Rational, low: Rational, high: Rational, c: Rational
) -> None:
    """Between any two reals lie a rational, which is a point and an ideal point of both spaces, and
    some $z + q$, which is an index if $z$ is. One such index fits $(0, 0)$ and $(1, 1)$, and
    another gives 0 the label 1. No index gives 1 to a point and 0 to a greater one, so the VC
    dimension is 1."""
    assume(low < high)
    assert step.hypothesis(c)(low) <= step.hypothesis(c)(high)
    with steps():
        for a, b in ((low, high), (low - z, high - z), (-z, 1 - z), (-1 - z, -z)):
            use(the_list_is_dense, a, b)
    assert any(low < RATIONALS(k) < high for k in every(NATURALS))
    assert any(low < z + RATIONALS(k) < high for k in every(NATURALS))
    for labels in ([0, 1], [1, 1]):
        assert any(
            [step.hypothesis(z + RATIONALS(k))(Rational(point)) for point in (0, 1)] == labels
            for k in every(NATURALS)
        )


class_is_as_the_talk_asks.control(BOUNDED, name="bounded_steps", why=WHY_BOUNDED)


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


@claim(of=SHIFTED)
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


@claim(of=SHIFTED)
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


@claim(of=initial_segments(first_ideal_point=1))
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


@claim(of=shrinking_learner)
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
