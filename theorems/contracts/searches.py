"""Theorem 4.2, for a class that is known only at its ideal points.

Statement: let a rule keep its label within its radius, and keep half its radius within half of
that. Then the search's answer is the first ideal point that fits the points. If one fits, and no
radius at a point is 0, it answers from some fuel on. The rule need take only the ideal indices.

Why: up to an ideal point that fits there are finitely many radii, so one precision is within half
of each.

Not checked: that any class meets these hypotheses. Five do, in `standard_classes_have_an_erm`.

Source: the talk, Theorem 4.2.

Uses: erm_laws
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, every, exhibit, lemma, some, steps, use
from compac.kernel import (
    NATURALS,
    Done,
    Enumeration,
    IdealPoint,
    MetricSpace,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    tolerance,
)
from compac.kernel.learning.erm import first_fit
from compac.kernel.learning.presentation import Rule, settled
from compac.strategies import integers
from compac.theorems.contracts.erm_laws import (
    Names,
    Rules,
    first_fit_is_total,
    fit_test_reports_truly,
)
from compac.theorems.contracts.presentation_promises import LABELS, Point
from compac.theorems.contracts.rational_laws import precision_for, tolerance_is_positive
from compac.theory import NamedPoint

Index = TypeVar("Index")
X = TypeVar("X")

Reading: TypeAlias = tuple[int, Rational]
"""What a rule gives: a label and a radius."""

Examples: TypeAlias = Sequence[tuple[NamedPoint[X], int]]


# The terms of the statements. A rule is a formula, so in a proof it takes real points too.


def gives_each_label(cls: Presentation[Index, X], index: Index, examples: Examples[X]) -> bool:
    return all(cls.hypothesis(index)(x.point) == y for x, y in examples)


def assume_realizable(cls: Presentation[Index, X], examples: Examples[X], target: Index) -> None:
    """The names are true in the class's own metric, and a real index gives each point its label."""
    assume(
        all(
            cls.points.distance(x.name(n), x.point, n) < tolerance(n)
            for x, _ in examples
            for n in every(NATURALS)
        ),
        "each name is a name of its point",
    )
    assume(gives_each_label(cls, target, examples), "the target fits")


def names_of(examples: Examples[X]) -> list[tuple[Name[X], int]]:
    """All that a learner sees."""
    return [(x.name, y) for x, y in examples]


def is_first_fit(
    cls: Presentation[Index, X], found: Outcome[IdealPoint[Index]], examples: Examples[X]
) -> bool:
    """Whether an answer, if there is one, is the first ideal point that fits the points."""
    if isinstance(found, Pending):
        return True
    ideal, position = cls.indices.ideal_points, found.value.position
    return (
        position >= 0
        and found.value.value == ideal(position)
        and gives_each_label(cls, ideal(position), examples)
        and not any(gives_each_label(cls, ideal(k), examples) for k in range(position))
    )


def is_done_from_some_fuel(run: Callable[[int], Outcome[Index]]) -> bool:
    return any(
        all(isinstance(run(fuel), Done) for fuel in every(NATURALS) if fuel >= enough)
        for enough in every(NATURALS)
    )


def keeps_its_radius(at_entry: Reading, at_point: Reading, distance: Rational) -> bool:
    """The promise of a rule, at two places that are so far apart."""
    (label, radius), (true, room) = at_entry, at_point
    return (distance >= radius or label == true) and (2 * distance >= room or 2 * radius >= room)


def least(gaps: Iterable[Rational]) -> Rational:
    """A number that is no greater than any of these, and is positive if they all are."""
    return min(gaps, default=Rational(1))


def apply_theorem_4_2(
    cls: Presentation[Index, X],
    examples: Examples[X],
    fuel: int,
    promise: Callable[[Index, X, X], None],
    is_off: Callable[[int, X], None],
) -> None:
    """Use the theorem at a class. `promise(index, entry, x)` is to show `keeps_its_radius`, and
    `is_off(k, x)` when ideal point k has a positive radius at x."""
    ideal = cls.indices.ideal_points
    for k in every(NATURALS):
        for x, _ in examples:
            is_off(k, x.point)
            for n in every(NATURALS):
                promise(ideal(k), x.name(n), x.point)
    rules = Enumeration(lambda k: lambda x: cls.rule(ideal(k), x))
    use(first_fit_is_found, cls.points, rules, examples, fuel)


# The theorem, of the rules of the ideal points.

Small: TypeAlias = Annotated[int, integers(0, 9)]
Points: TypeAlias = MetricSpace[Point]


def assume_promises(points: Points, rules: Rules, examples: Examples[Point]) -> None:
    assume(rules.size is None, "the list of ideal points has no end")
    assume(
        all(
            points.distance(x.name(n), x.point, n) < tolerance(n)
            for x, _ in examples
            for n in every(NATURALS)
        ),
        "each name is a name of its point",
    )
    assume(
        all(
            keeps_its_radius(
                rules(k)(x.name(n)), rules(k)(x.point), points.distance(x.name(n), x.point, n)
            )
            for k in every(NATURALS)
            for x, _ in examples
            for n in every(NATURALS)
        ),
        "each rule keeps its radius",
    )


def _fits(rule: Rule[Point], examples: Examples[Point]) -> bool:
    return all(rule(x.point)[0] == y for x, y in examples)


@lemma(using=[tolerance_is_positive, first_fit_is_total])
def first_fit_is_found(
    points: Points, rules: Rules, examples: Examples[Point], fuel: Small
) -> None:
    """An answer is the first rule that fits. If one fits, and no radius at a point is 0, then from
    some fuel on there is an answer."""
    assume_promises(points, rules, examples)
    assume(fuel >= 0)
    sample = names_of(examples)
    with steps():
        use(answer_fits_first, points, rules, examples, fuel)
    found = first_fit(rules, sample, fuel)
    assert isinstance(found, Pending) or (
        _fits(rules(found.value), examples)
        and not any(_fits(rules(k), examples) for k in range(found.value))
    )
    is_clear = all(rules(k)(x.point)[1] > 0 for k in every(NATURALS) for x, _ in examples)
    is_due = is_clear and any(_fits(rules(k), examples) for k in every(NATURALS))
    with steps():
        if is_due:
            fit = some(k for k in every(NATURALS) if _fits(rules(k), examples))
            radii = [rules(k)(x.point)[1] for k in range(fit + 1) for x, _ in examples]
            fine = precision_for(least(radii) / 2)
            for more in every(NATURALS):
                if more > max(fit, fine):
                    use(it_answers_past_a_clear_fit, points, rules, examples, fit, fine, more)
            exhibit(max(fit, fine) + 1)
            assert is_done_from_some_fuel(lambda n: first_fit(rules, sample, n))
    assert is_done_from_some_fuel(lambda n: first_fit(rules, sample, n)) or not is_due


@lemma(of=first_fit, using=[*LABELS, fit_test_reports_truly])
def answer_fits_first(
    search: Callable[[Rules, Names, int], Outcome[int]],
    points: Points,
    rules: Rules,
    examples: Examples[Point],
    fuel: Small,
) -> None:
    """Each label that the search goes by is that of the point itself."""
    assume_promises(points, rules, examples)
    assume(fuel >= 0)
    with steps():
        for k in every(NATURALS):
            for x, _ in examples:
                assert settled(rules(k), x.name, fuel) in (Pending(), Done(rules(k)(x.point)[0]))
    if isinstance(found := search(rules, names_of(examples), fuel), Done):
        assert _fits(rules(found.value), examples)
        assert not any(_fits(rules(k), examples) for k in range(found.value))


@lemma(of=first_fit, using=[*LABELS, fit_test_reports_truly])
def it_answers_past_a_clear_fit(
    search: Callable[[Rules, Names, int], Outcome[int]],
    points: Points,
    rules: Rules,
    examples: Examples[Point],
    fit: Small,
    fine: Small,
    fuel: Small,
) -> None:
    """It answers once the fuel reaches a rule that fits, and a precision that is within half of
    each radius up to there."""
    assume_promises(points, rules, examples)
    assume(0 <= fit < fuel and 0 <= fine < fuel and _fits(rules(fit), examples))
    tried = range(fit + 1)
    assume(all(rules(k)(x.point)[1] > 2 * tolerance(fine) for k in tried for x, _ in examples))
    with steps():
        for k in tried:
            for x, _ in examples:
                assert rules(k)(x.name(fine))[1] >= tolerance(fine)
                assert settled(rules(k), x.name, fuel) == Done(rules(k)(x.point)[0])
    assert isinstance(search(rules, names_of(examples), fuel), Done)
