"""Curried learners, induced learners and realizable samples.

Statement: a map from samples to hypotheses is the same thing as a map from a sample and a point to
a label. A proper learner induces the learner that labels the point by the chosen index. ERM over
ideal points is a proper learner that halts on exactly the realizable samples, so those are
semi-decidable.

Why: the first two parts are definitions, made so that a learner is a map between computable metric
spaces. An index that the search returns has been seen to fit, and a realizable sample is fitted by
some ideal point.

Not checked: when ERM halts, for any class but thresholds: see `ideal_point_erm` for the others.
That a run is pending for ever is seen only up to the fuel given.

Source: the talk, Definitions 2.18 and 3.4 to 3.6.

Uses: erm_laws, ideal_point_erm
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, claim, proof, telling
from compac.kernel import (
    RATIONALS,
    Done,
    FiniteClass,
    Hypothesis,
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
    ideal_point_erm,
    thresholds,
)
from compac.strategies import RealPoint, Surd, counts, lists, sampled_from, sized, tuples
from compac.theorems.contracts.erm_laws import (
    has_its_labels,
    search_stops_at_first_not_wrong,
)
from compac.theorems.contracts.presentation_promises import (
    Index,
    Point,
    evaluate_gives_a_settled_label,
)

# Currying.

Learn: TypeAlias = Callable[[Sample[Point, int]], Hypothesis[Point, int]]


@proof(of=TotalLearner.curried)
def currying_loses_nothing(
    curry: Callable[[Learn], TotalLearner[Point, int]],
    learn: Learn,
    first: Sample[Point, int],
    second: Sample[Point, int],
    x: Point,
) -> None:
    """A learner gives the label of its hypothesis in both forms, call after call."""
    learner = curry(learn)
    for sample in (first, second):
        assert learner.predict(sample, x) == learn(sample)(x) == learner(sample)(x)


currying_loses_nothing.pin(
    learn=lambda sample: lambda _: sample[0][1],
    first=[(Point(0), 0)],
    second=[(Point(0), 1)],
    x=Point(0),
)


@currying_loses_nothing.control
def trains_once_for_each_size(learn: Learn) -> TotalLearner[Point, int]:
    """Saves work by keeping its hypotheses, and files them under the sample's length."""
    kept: dict[int, Hypothesis[Point, int]] = {}
    return TotalLearner(lambda sample, x: kept.setdefault(len(sample), learn(sample))(x))


# Induced learners. `Index` and `Point` are any types.


@proof(of=TotalProperLearner.induced)
def total_learner_predicts_by_its_index(
    induced: Callable[[TotalProperLearner[Index, Point]], TotalLearner[Point, int]],
    learner: TotalProperLearner[Index, Point],
    sample: Sample[Point, int],
    x: Point,
) -> None:
    """The induced learner, curried or not, gives the label of the index that was chosen."""
    label, _ = learner.presentation.rule(learner.choose(sample), x)
    assert induced(learner).predict(sample, x) == label == induced(learner)(sample)(x)


@total_learner_predicts_by_its_index.control
def chooses_before_it_sees_the_sample(
    learner: TotalProperLearner[Index, Point],
) -> TotalLearner[Point, int]:
    """Trains on nothing."""
    return TotalLearner(lambda _, x: learner.induced().predict([], x))


@proof(of=RealizableProperLearner.induced, using=[evaluate_gives_a_settled_label])
def realizable_learner_predicts_by_its_index(
    induced: Callable[[RealizableProperLearner[Index, Point]], RealizableLearner[Name[Point], int]],
    learner: RealizableProperLearner[Index, Point],
    sample: Sample[Name[Point], int],
    x: Name[Point],
    fuel: int,
) -> None:
    """The induced learner evaluates the index that was chosen, and is pending until there is
    one."""
    assume(fuel >= 0)
    index, predicted = learner.choose(sample, fuel), induced(learner).predict(sample, x, fuel)
    if isinstance(index, Done):
        assert predicted == learner.presentation.evaluate(index.value, x, fuel)
    else:
        assert predicted == Pending()


@realizable_learner_predicts_by_its_index.control
def leaves_no_fuel_for_the_point(
    learner: RealizableProperLearner[Index, Point],
) -> RealizableLearner[Name[Point], int]:
    """Reads nothing of the test point."""
    chosen = RealizableProperLearner(learner.presentation, lambda s, _: learner.choose(s, 9))
    return RealizableLearner(lambda sample, x, _: chosen.induced().predict(sample, x, 0))


# ERM as a proper learner.


@proof(
    of=RealizableProperLearner.erm,
    using=[evaluate_gives_a_settled_label, search_stops_at_first_not_wrong],
)
def erm_learner_is_the_search(
    erm: Callable[[Presentation[Index, Point]], RealizableProperLearner[Index, Point]],
    presentation: Presentation[Index, Point],
    sample: Sample[Name[Point], int],
    fuel: int,
) -> None:
    """ERM chooses the value of the ideal point that the search finds, and is of the same class."""
    size = presentation.indices.ideal_points.size
    assume(fuel >= 0 and has_its_labels(presentation, sample) and (size is None or size > 0))
    found = ideal_point_erm(presentation, sample, fuel)
    expected = Done(found.value.value) if isinstance(found, Done) else Pending()
    assert erm(presentation).choose(sample, fuel) == expected
    assert erm(presentation).presentation.name == presentation.name


@erm_learner_is_the_search.control
def chooses_the_first_ideal_point(
    presentation: Presentation[Index, Point],
) -> RealizableProperLearner[Index, Point]:
    """Doesn't look at the sample."""
    first = presentation.indices.ideal_points(0)
    return RealizableProperLearner(presentation, lambda sample, fuel: Done(first))


Step: TypeAlias = Presentation[Rational, Rational]

EXAMPLES = tuples(sampled_from(RATIONALS.first(5), "0, ±1 or ±1/2"), counts(0, 1))
CUTOFFS = RATIONALS.first(7)
"""0, ±1, ±1/2 and ±2. They give every threshold's labels to those features."""


@claim(of=RealizableProperLearner.erm)
def erm_halts_iff_realizable(
    erm: Callable[[Step], RealizableProperLearner[Rational, Rational]],
    sample: Annotated[Sample[Rational, int], lists(EXAMPLES, max_size=sized(4, proof=2))],
) -> None:
    """With the features moved up by $√2/64$, ERM chooses the first cutoff that fits if each 0 is
    below each 1, and is otherwise pending. The thresholds realize the sample in just that case."""
    step = thresholds()
    named = [(RealPoint(Surd(x, (Rational(1, 64),)), (99, -98)).name(), y) for x, y in sample]
    realizable = all(low < high for low, a in sample for high, b in sample if a < b)
    fitting = [c for c in CUTOFFS if all((x >= c) == y for x, y in sample)]
    telling(len(sample) > 0)
    assert erm(step).choose(named, 12) == (Done(fitting[0]) if realizable else Pending())
    restricted = FiniteClass.of(map(step.hypothesis, CUTOFFS), [x for x, _ in sample])
    assert restricted.realizes([(k, y) for k, (_, y) in enumerate(sample)]) == realizable


@erm_halts_iff_realizable.control
def falls_back_on_the_first_index(step: Step) -> RealizableProperLearner[Rational, Rational]:
    """Makes itself total by choosing 0 when the fuel runs out."""

    def choose(sample: Sample[Name[Rational], int], fuel: int) -> Outcome[Rational]:
        found = RealizableProperLearner.erm(step).choose(sample, fuel)
        return found if isinstance(found, Done) else Done(Rational(0))

    return RealizableProperLearner(step, choose)
