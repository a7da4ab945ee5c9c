"""Empirical risk minimisation, for every class, sample and fuel.

Statement: `fits` says no on a certain mistake, yes if each label is certainly right, and otherwise
names the first undecided example. Both searches over ideal points stop at the first that makes no
certain mistake. `finite_erm` gives the first hypothesis of least loss. A label that the class never
gives is refused. For thresholds, ERM makes equally few mistakes on exact points and on names.

Why: by an invariant of the loop over the sample. The labellings that thresholds give depend only on
the order of the points.

Not checked: that a certain label is the true one, which is a hypothesis of the result
`ideal_point_erm`. Exact points and names are compared only on samples of up to four examples.

Source: standard. The comparison with exact points is our own.

Uses: presentation_promises, fuel_laws
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Annotated, TypeAlias

from compac.claims import Opaque, answer, assume, claim, lemma, proof, telling
from compac.kernel import (
    RATIONALS,
    Done,
    Enumeration,
    Hypothesis,
    IdealPoint,
    InvalidArgument,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Sample,
    empirical_error,
    enumerated,
    exact_ideal_point_erm,
    finite_erm,
    fits,
    ideal_point_erm,
    thresholds,
)
from compac.kernel.learning.erm import _fits, _is_label, first_fit
from compac.kernel.learning.presentation import Rule, settled
from compac.strategies import RealPoint, Surd, counts, lists, sampled_from, sized, tuples
from compac.theorems.contracts.presentation_promises import (
    LABELS,
    Class,
    Index,
    Point,
    evaluate_gives_a_settled_label,
)

# A `Class` is any presentation, with any types `Index` and `Point`.
Names: TypeAlias = Sequence[tuple[Name[Point], int]]
Points: TypeAlias = Sequence[tuple[Point, int]]
Found: TypeAlias = Outcome[IdealPoint[Index]]
Evaluate: TypeAlias = Callable[[Name[Point]], Outcome[int]]
Fits: TypeAlias = Callable[[Class, Index, Names, int], Outcome[bool]]

# Testing one index.


def has_its_labels(presentation: Class, sample: Sequence[tuple[object, int]]) -> bool:
    """Whether each label in the sample is one that the class may give."""
    return all(
        y >= 0 and (presentation.labels is None or y < presentation.labels) for _, y in sample
    )


def is_right(presentation: Class, index: Index, sample: Names, fuel: int) -> bool:
    """Whether the index is certainly right on each example."""
    return all(presentation.evaluate(index, x, fuel) == Done(y) for x, y in sample)


def is_wrong(presentation: Class, index: Index, sample: Names, fuel: int) -> bool:
    """Whether the index is certainly wrong on some example."""
    return _errs(lambda x: presentation.evaluate(index, x, fuel), sample)


def _errs(evaluate: Evaluate, sample: Names) -> bool:
    return any(evaluate(x) not in (Pending(), Done(y)) for x, y in sample)


def reports(found: Outcome[bool], evaluate: Evaluate, sample: Names) -> bool:
    """Whether an outcome is the true report: no on a certain mistake, yes if each label is
    certainly right, and otherwise the first example that is undecided."""
    if isinstance(found, Done):
        is_each_right = all(evaluate(x) == Done(y) for x, y in sample)
        return is_each_right if found.value else _errs(evaluate, sample)
    at = found.example
    return (
        at is not None
        and 0 <= at < len(sample)
        and evaluate(sample[at][0]) == Pending()
        and all(evaluate(x) == Done(y) for x, y in sample[:at])
        and not _errs(evaluate, sample)
    )


@lemma(of=_fits, using=LABELS)
def fit_test_reports_truly(
    test: Callable[[Rule[Point], Names, int], Outcome[bool]],
    rule: Rule[Point],
    sample: Names,
    fuel: int,
) -> None:
    """The test of one rule gives the true report."""
    assume(fuel >= 0)
    assert reports(test(rule, sample, fuel), lambda x: settled(rule, x, fuel), sample)


@fit_test_reports_truly.invariant()
def no_mistake_so_far(
    rule: Rule[Point], sample: Names, fuel: int, outcome: Outcome[bool], done: int
) -> bool:
    return outcome != Done(False) and reports(
        outcome, lambda x: settled(rule, x, fuel), sample[:done]
    )


@proof(of=fits, using=[evaluate_gives_a_settled_label, fit_test_reports_truly])
def fits_reports_truly(
    test: Fits, presentation: Class, index: Index, sample: Names, fuel: int
) -> None:
    """On a sample whose labels the class has, `fits` says yes if each label is certainly right, and
    no if one is certainly wrong. Otherwise it names the first example that is undecided."""
    assume(fuel >= 0 and has_its_labels(presentation, sample))
    found = test(presentation, index, sample, fuel)
    assert reports(found, lambda x: presentation.evaluate(index, x, fuel), sample)


@fits_reports_truly.control
def takes_a_doubt_for_a_no(
    presentation: Class, index: Index, sample: Names, fuel: int
) -> Outcome[bool]:
    """Never waits for an undecided example."""
    return Done(is_right(presentation, index, sample, fuel))


# A point on the cutoff, which stays undecided, and after it a certain mistake.
fits_reports_truly.pin(
    presentation=thresholds(),
    index=Rational(0),
    sample=[(Name.constant(Rational(0)), 1), (Name.constant(Rational(1)), 0)],
    fuel=2,
)


@lemma(of=_is_label)
def labels_are_the_numbers_below_the_bound(
    is_label: Callable[[int, int | None], bool], label: int, labels: int | None
) -> None:
    """The check of a sample lets just these through."""
    assert is_label(label, labels) == (label >= 0 if labels is None else label in range(labels))


@claim(of=fits)
def fits_refuses_a_label_out_of_range(
    test: Callable[[Presentation[int, int], int, Sample[Name[int], int], int], Outcome[bool]],
    n: Annotated[int, counts(0, sized(12, proof=6, large=1_300))],
) -> None:
    """After $n$ examples with the greatest label of a class, $2^n$, one more is accepted, and one
    with the next label is refused."""
    constant = replace(enumerated(lambda _: lambda _: 2**n), labels=2**n + 1)

    def outcome(last: int) -> Outcome[bool] | None:
        try:
            return test(constant, 0, [(Name.constant(0), y) for y in [2**n] * n + [last]], 1)
        except InvalidArgument:
            return None

    assert outcome(2**n) == Done(True)
    assert outcome(2**n + 1) is None


fits_refuses_a_label_out_of_range.control(
    lambda cls, index, sample, fuel: _fits(lambda x: cls.rule(index, x), sample, fuel),
    name="checks_no_label",
    why="Takes a label that no hypothesis gives for a mistake.",
)


# Searching the ideal points.


def reach(presentation: Class, fuel: int) -> int:
    """How many ideal points a search may try."""
    size = presentation.indices.ideal_points.size
    return fuel if size is None else min(fuel, size)


@proof(of=ideal_point_erm, using=[evaluate_gives_a_settled_label, fit_test_reports_truly])
def search_stops_at_first_not_wrong(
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
        assert reports(found, lambda x: presentation.evaluate(listed(stop), x, fuel), sample)
    else:
        assert found.example is None


@search_stops_at_first_not_wrong.control
def ignores_the_first_example(presentation: Class, sample: Names, fuel: int) -> Found:
    """Counts the examples from 1."""
    return ideal_point_erm(presentation, sample[1:], fuel)


@search_stops_at_first_not_wrong.control
def blames_the_last_point_tried(presentation: Class, sample: Names, fuel: int) -> Found:
    """Names an ideal point even when the fuel ran out among misfits."""
    found = ideal_point_erm(presentation, sample, fuel)
    if isinstance(found, Pending) and found.position is None:
        return Pending(position=fuel - 1)
    return found


@search_stops_at_first_not_wrong.control
def keeps_the_last_undecided_example(presentation: Class, sample: Names, fuel: int) -> Found:
    """Overwrites the example each time that another is undecided."""
    found = ideal_point_erm(presentation, sample, fuel)
    if isinstance(found, Pending) and found.position is not None:
        index = presentation.indices.ideal_points(found.position)
        each = [fits(presentation, index, [example], fuel) for example in sample]
        return replace(found, example=max(k for k, one in enumerate(each) if one == Pending()))
    return found


# Two points on the first cutoff, and then two that no cutoff fits.
ON_ZERO, ABOVE = Name.constant(Rational(0)), Name.constant(Rational(9))
for stubborn in [(ON_ZERO, 1), (ON_ZERO, 1)], [(ABOVE, 0), (ABOVE, 1)]:
    search_stops_at_first_not_wrong.pin(presentation=thresholds(), sample=stubborn, fuel=2)

Rules: TypeAlias = Enumeration[Rule[Point]]


@lemma(of=first_fit, using=[*LABELS, fit_test_reports_truly])
def first_fit_is_total(
    first_fit: Callable[[Rules, Names, int], Outcome[int]], rules: Rules, sample: Names, fuel: int
) -> None:
    """As a contract, it lets a proof read `ideal_point_erm` at a class whose rule refuses some
    indices, as that of stumps does."""
    assume(fuel >= 0 and rules.size is None)
    found = first_fit(rules, sample, fuel)
    assert isinstance(found, Pending) or found.value >= 0


@proof(of=exact_ideal_point_erm)
def exact_search_gives_the_first_fit(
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


@exact_search_gives_the_first_fit.control
def tries_one_too_few(presentation: Class, sample: Points, fuel: int) -> Found:
    """Leaves the last unit of fuel unused."""
    return exact_ideal_point_erm(presentation, sample, max(fuel - 1, 0))


exact_search_gives_the_first_fit.pin(presentation=thresholds(), sample=[], fuel=1)


# Finitely many hypotheses.


class Label(Opaque):
    """The labels of any problem."""


Predictor: TypeAlias = Callable[[Point], Label]
Examples: TypeAlias = Sequence[tuple[Point, Label]]
Loss: TypeAlias = Callable[[Predictor, Point, Label], Rational | int]


@proof(of=finite_erm)
def finite_erm_is_first_of_least_loss(
    erm: Callable[[Iterable[Predictor], Examples, Loss], int],
    hypotheses: Sequence[Predictor],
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


@finite_erm_is_first_of_least_loss.control
def gives_the_last_of_a_tie(hypotheses: Iterable[Predictor], sample: Examples, loss: Loss) -> int:
    """Searches from the other end."""
    listed = list(hypotheses)
    return len(listed) - 1 - finite_erm(reversed(listed), sample, loss)


# Thresholds, on exact points and on names.

Step: TypeAlias = Presentation[Rational, Rational]
Exact: TypeAlias = Sample[Rational, int]

EXAMPLES = tuples(sampled_from(RATIONALS.first(5), "0, ±1 or ±1/2"), counts(0, 1))
CUTOFFS = RATIONALS.first(7)
"""0, ±1, ±1/2 and ±2. They give every threshold's labels to those features."""


@claim(of=exact_ideal_point_erm)
def exact_points_and_names_err_equally(
    exact_erm: Callable[[Step, Exact, int], Outcome[IdealPoint[Rational]]],
    sample: Annotated[Exact, lists(EXAMPLES, max_size=sized(4, proof=2))],
) -> None:
    """ERM makes equally few mistakes on exact points and on names. Both searches halt just when
    that number is 0, and the exact one at the first cutoff that fits.

    The names are of the same features moved up by $√2/64$, which takes them off the boundaries.
    """
    step = thresholds()
    named = [(RealPoint(Surd(x, (Rational(1, 64),)), (99, -98)).name(), y) for x, y in sample]

    def on_names(position: int) -> Hypothesis[Name[Rational], int]:
        return lambda x: answer(step.evaluate(CUTOFFS[position], x, 12))

    mistakes = [sum((x > c) != y for x, y in sample) for c in CUTOFFS]
    best = mistakes.index(min(mistakes))
    telling(len(sample) > 0)
    assert finite_erm(map(step.hypothesis, CUTOFFS), sample) == best
    best_on_names = finite_erm(map(on_names, range(len(CUTOFFS))), named)
    assert empirical_error(on_names(best_on_names), named) == mistakes[best]
    found = ideal_point_erm(step, named, 12)
    if mistakes[best] > 0:
        assert exact_erm(step, sample, 12) == found == Pending()
    else:
        assert exact_erm(step, sample, best + 1) == Done(IdealPoint(best, CUTOFFS[best]))
        assert exact_erm(step, sample, best) == Pending()
        assert isinstance(found, Done)
        assert empirical_error(on_names(found.value.position), named) == 0


@exact_points_and_names_err_equally.control
def wraps_exact_points_in_names(
    step: Step, sample: Exact, fuel: int
) -> Outcome[IdealPoint[Rational]]:
    """Hands constant names to the search on names, which can't decide a tie."""
    return ideal_point_erm(step, [(Name.constant(x), y) for x, y in sample], fuel + 3)
