"""What the kernel's learners give, for every class, sample and fuel.

Statement: `fits` says no on a certain mistake, yes if each label is certainly right, and otherwise
names the first undecided example. Both searches stop at the first ideal point that makes no certain
mistake. The empirical error counts the mistakes, and `finite_erm` gives the first hypothesis of
least loss. An induced learner predicts with the index that was chosen.

Why: by an invariant of the loop over the sample, and by induction on its length.

Checked: the source of each, by the prover, with no bound.

Not checked: that a certain label is the true one, which is a hypothesis of `ideal_point_erm`.

Source: standard.

Uses: verified_names

Claims by sentence:
  "says no on a certain mistake": the_test_reports_its_labels, fits_is_that_test
  "Both searches stop": the_search_stops_at_the_first_not_wrong,
    the_exact_search_gives_the_first_fit
  "The empirical error counts the mistakes": the_empirical_error_counts_mistakes,
    finite_erm_gives_the_first_of_least_loss
  "An induced learner predicts": *_predicts_with_its_index
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

from compac.claims import assume, by_induction, proof
from compac.kernel import (
    Done,
    IdealPoint,
    Name,
    Outcome,
    Pending,
    Rational,
    RealizableLearner,
    RealizableProperLearner,
    TotalLearner,
    TotalProperLearner,
    empirical_error,
    exact_ideal_point_erm,
    finite_erm,
    fits,
    ideal_point_erm,
)
from compac.kernel.learning.erm import _fits
from compac.strategies.named.proofs import Index, Point, Thing
from compac.theorems.contracts.presentation_promises import Class, evaluate_gives_a_settled_label

Names: TypeAlias = Sequence[tuple[Name[Point], int]]
Points: TypeAlias = Sequence[tuple[Point, int]]
Found: TypeAlias = Outcome[IdealPoint[Index]]
Fits: TypeAlias = Callable[[Class, Index, Names, int], Outcome[bool]]
Guess: TypeAlias = Callable[[Point], Thing]
Examples: TypeAlias = Sequence[tuple[Point, Thing]]
Loss: TypeAlias = Callable[[Guess, Point, Thing], Rational | int]


def has_its_labels(presentation: Class, sample: Sequence[tuple[object, int]]) -> bool:
    return all(
        y >= 0 and (presentation.labels is None or y < presentation.labels) for _, y in sample
    )


def is_right(presentation: Class, index: Index, sample: Names, fuel: int) -> bool:
    """On each example, for certain."""
    return all(presentation.evaluate(index, x, fuel) == Done(y) for x, y in sample)


def is_wrong(presentation: Class, index: Index, sample: Names, fuel: int) -> bool:
    """On some example, for certain."""
    return any(presentation.evaluate(index, x, fuel) not in (Pending(), Done(y)) for x, y in sample)


def is_held_up(presentation: Class, index: Index, sample: Names, fuel: int, at: int | None) -> bool:
    """Example `at` is the first that is undecided, and none is certainly wrong."""
    return (
        at is not None
        and 0 <= at < len(sample)
        and presentation.evaluate(index, sample[at][0], fuel) == Pending()
        and is_right(presentation, index, sample[:at], fuel)
        and not is_wrong(presentation, index, sample, fuel)
    )


def reports(
    found: Outcome[bool], presentation: Class, index: Index, sample: Names, fuel: int
) -> bool:
    if isinstance(found, Pending):
        return is_held_up(presentation, index, sample, fuel, found.example)
    return (is_right if found.value else is_wrong)(presentation, index, sample, fuel)


@proof(of=_fits, using=[evaluate_gives_a_settled_label])
def the_test_reports_its_labels(
    test: Fits, presentation: Class, index: Index, sample: Names, fuel: int
) -> None:
    """The test says yes if each label is certainly right, and no if one is certainly wrong.
    Otherwise it names the first example that is undecided."""
    assume(fuel >= 0)
    assert reports(test(presentation, index, sample, fuel), presentation, index, sample, fuel)


@the_test_reports_its_labels.invariant()
def no_mistake_so_far(
    presentation: Class, index: Index, sample: Names, fuel: int, outcome: Outcome[bool], done: int
) -> bool:
    return outcome != Done(False) and reports(outcome, presentation, index, sample[:done], fuel)


@proof(of=fits, using=[evaluate_gives_a_settled_label, the_test_reports_its_labels])
def fits_is_that_test(
    test: Fits, presentation: Class, index: Index, sample: Names, fuel: int
) -> None:
    """`fits` does the same, on each sample whose labels the class has."""
    assume(fuel >= 0 and has_its_labels(presentation, sample))
    assert reports(test(presentation, index, sample, fuel), presentation, index, sample, fuel)


@the_test_reports_its_labels.control
@fits_is_that_test.control
def takes_a_doubt_for_a_no(
    presentation: Class, index: Index, sample: Names, fuel: int
) -> Outcome[bool]:
    """Never waits for an undecided example."""
    return Done(is_right(presentation, index, sample, fuel))


def reach(presentation: Class, fuel: int) -> int:
    """How many ideal points a search may try."""
    size = presentation.indices.ideal_points.size
    return fuel if size is None else min(fuel, size)


@proof(of=ideal_point_erm, using=[evaluate_gives_a_settled_label, the_test_reports_its_labels])
def the_search_stops_at_the_first_not_wrong(
    erm: Callable[[Class, Names, int], Found], presentation: Class, sample: Names, fuel: int
) -> None:
    """Each ideal point before the place where the search stops makes a certain mistake. The one
    there is certainly right, and is the answer, or is undecided, and is named with its example. If
    none is there, each one in reach makes a certain mistake."""
    listed, end = presentation.indices.ideal_points, reach(presentation, fuel)
    assume(fuel >= 0 and has_its_labels(presentation, sample))
    assume(listed.size is None or listed.size > 0)
    found = erm(presentation, sample, fuel)
    stop = found.value.position if isinstance(found, Done) else found.position
    assert stop is None or 0 <= stop < end
    passed = range(end if stop is None else stop)
    assert all(is_wrong(presentation, listed(k), sample, fuel) for k in passed)
    if isinstance(found, Done):
        assert found.value.value == listed(found.value.position)
        assert is_right(presentation, found.value.value, sample, fuel)
    elif stop is not None:
        assert is_held_up(presentation, listed(stop), sample, fuel, found.example)


@the_search_stops_at_the_first_not_wrong.control
def ignores_the_first_example(presentation: Class, sample: Names, fuel: int) -> Found:
    """Counts the examples from 1."""
    return ideal_point_erm(presentation, sample[1:], fuel)


@proof(of=exact_ideal_point_erm)
def the_exact_search_gives_the_first_fit(
    erm: Callable[[Class, Points, int], Found], presentation: Class, sample: Points, fuel: int
) -> None:
    """On exact points it gives the first ideal point that fits, if one in reach does."""
    listed, end = presentation.indices.ideal_points, reach(presentation, fuel)
    assume(fuel >= 0 and has_its_labels(presentation, sample))
    assume(listed.size is None or listed.size > 0)

    def does_fit(k: int) -> bool:
        return all(presentation.rule(listed(k), x)[0] == y for x, y in sample)

    found = erm(presentation, sample, fuel)
    stop = found.value.position if isinstance(found, Done) else end
    if isinstance(found, Done):
        assert 0 <= stop < end and found.value.value == listed(stop) and does_fit(stop)
    assert not any(map(does_fit, range(stop)))


@the_exact_search_gives_the_first_fit.control
def tries_one_too_few(presentation: Class, sample: Points, fuel: int) -> Found:
    """Leaves the last unit of fuel unused."""
    return exact_ideal_point_erm(presentation, sample, max(fuel - 1, 0))


@proof(of=empirical_error)
def the_empirical_error_counts_mistakes(
    error: Callable[[Guess, Examples], int], h: Guess, sample: Examples, k: int
) -> None:
    """It is 0 on no examples, and each further example adds 1 just if it is a mistake. So it is
    0 just if there is no mistake, and never more than the size of the sample."""
    assume(0 <= k < len(sample))

    def is_a_mistake(place: int) -> bool:
        return h(sample[place][0]) != sample[place][1]

    def is_so_of_the_first(m: int) -> bool:
        count = error(h, sample[:m])
        return 0 <= count <= m and (count > 0) == any(map(is_a_mistake, range(m)))

    assert error(h, sample[:0]) == 0
    assert error(h, sample[: k + 1]) == error(h, sample[:k]) + is_a_mistake(k)
    assert by_induction(is_so_of_the_first, len(sample))
    assert error(h, sample) == error(h, sample[: len(sample)])


@the_empirical_error_counts_mistakes.control
def only_says_whether(h: Guess, sample: Examples) -> int:
    """Stops counting at the first mistake."""
    return min(empirical_error(h, sample), 1)


@proof(of=finite_erm)
def finite_erm_gives_the_first_of_least_loss(
    erm: Callable[[Iterable[Guess], Examples, Loss], int],
    hypotheses: Sequence[Guess],
    sample: Examples,
    loss: Loss,
) -> None:
    """No hypothesis has a smaller total loss than the one chosen, and each earlier has a
    greater."""
    assume(len(hypotheses) > 0)

    def total(k: int) -> Rational:
        return Rational(sum(loss(hypotheses[k], x, y) for x, y in sample))

    best = erm(iter(hypotheses), sample, loss)
    assert 0 <= best < len(hypotheses)
    assert all(total(k) >= total(best) for k in range(len(hypotheses)))
    assert all(total(k) > total(best) for k in range(best))


@finite_erm_gives_the_first_of_least_loss.control
def gives_the_last_of_a_tie(hypotheses: Iterable[Guess], sample: Examples, loss: Loss) -> int:
    """Searches from the other end."""
    listed = list(hypotheses)
    return len(listed) - 1 - finite_erm(reversed(listed), sample, loss)


@proof(of=TotalProperLearner.induced)
def a_total_learner_predicts_with_its_index(
    induced: Callable[[TotalProperLearner[Index, Point]], TotalLearner[Point, int]],
    learner: TotalProperLearner[Index, Point],
    sample: Points,
    x: Point,
) -> None:
    """The induced learner, curried or not, gives the label of the index that was chosen."""
    label, _ = learner.presentation.rule(learner.choose(sample), x)
    assert induced(learner).predict(sample, x) == label == induced(learner)(sample)(x)


@a_total_learner_predicts_with_its_index.control
def chooses_before_it_sees_the_sample(
    learner: TotalProperLearner[Index, Point],
) -> TotalLearner[Point, int]:
    """Trains on nothing."""
    return TotalLearner(lambda _, x: learner.induced().predict([], x))


@proof(of=RealizableProperLearner.induced, using=[evaluate_gives_a_settled_label])
def a_realizable_learner_predicts_with_its_index(
    induced: Callable[[RealizableProperLearner[Index, Point]], RealizableLearner[Name[Point], int]],
    learner: RealizableProperLearner[Index, Point],
    sample: Names,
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


@a_realizable_learner_predicts_with_its_index.control
def leaves_no_fuel_for_the_point(
    learner: RealizableProperLearner[Index, Point],
) -> RealizableLearner[Name[Point], int]:
    """Reads nothing of the test point."""
    chosen = RealizableProperLearner(learner.presentation, lambda s, _: learner.choose(s, 9))
    return RealizableLearner(lambda sample, x, _: chosen.induced().predict(sample, x, 0))


@proof(
    of=RealizableProperLearner.erm,
    using=[evaluate_gives_a_settled_label, the_search_stops_at_the_first_not_wrong],
)
def the_proper_learner_is_the_search(
    erm: Callable[[Class], RealizableProperLearner[Index, Point]],
    presentation: Class,
    sample: Names,
    fuel: int,
) -> None:
    """It chooses the value of the ideal point that the search finds."""
    size = presentation.indices.ideal_points.size
    assume(fuel >= 0 and has_its_labels(presentation, sample) and (size is None or size > 0))
    found = ideal_point_erm(presentation, sample, fuel)
    expected = Done(found.value.value) if isinstance(found, Done) else Pending()
    assert erm(presentation).choose(sample, fuel) == expected


@the_proper_learner_is_the_search.control
def chooses_the_first_ideal_point(presentation: Class) -> RealizableProperLearner[Index, Point]:
    """Doesn't look at the sample."""
    first = presentation.indices.ideal_points(0)
    return RealizableProperLearner(presentation, lambda sample, fuel: Done(first))
