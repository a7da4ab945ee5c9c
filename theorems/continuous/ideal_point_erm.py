"""ERM over ideal points.

Statement: let a hypothesis class, with discrete labels, have a computable presentation whose ideal
points are all indices. Go through them in order, and stop at one with empirical error 0. This
search halts on every realizable sample, and so is a computable proper ERM for the realizable case.

Why: a label depends continuously on the index, so near an index that fits, all do. A
realizable sample has such an index, and ideal points come arbitrarily near it. Each test on
the way halts, because the point being tested is an index.

Checked: with no bound, for every presentation, sample, name and fuel, that an answer fits and is
the first, keeps under more fuel, doesn't depend on the names, and comes on every realizable sample.
By search: thresholds, intervals, boxes, half-spaces, stumps, cylinders of Cantor space and a class
on $ℕ$. The answer is judged by exact arithmetic on the points' hidden values. Random targets are
irrational where they can be. On the whole list they lie close to one of its first few thousand
points. On a short list that ends in a fit they lie anywhere, as they do in `fast_fits`. Large cases
have over 2,000 examples of which the last decides, gaps near $2^{-3000}$, a first fit past ideal
point 10,000, or eight dimensions.

Not checked: that a given presentation meets the hypotheses. For the standard classes, see
`standard_classes_have_an_erm`.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk),
Theorem 4.2, with one hypothesis added by our own derivation: that ideal points are indices.

Uses: metric_space_axioms, computable_presentations

Claims by sentence:
  "stop at one with empirical error 0": a_certain_label_is_true, the_answer_is_the_first_fit
  "halts on every realizable sample": finds_*, learner_is_consistent,
    answer_depends_on_neither_names_nor_fuel, more_fuel_keeps_the_answer,
    other_names_give_the_same_answer, it_halts_on_every_realizable_sample,
    the_search_finds_the_first_fit
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias, TypeVar

from compac.claims import (
    answer,
    any_of,
    assume,
    claim,
    every,
    exhibit,
    proof,
    some,
    steps,
    telling,
    use,
)
from compac.fast.fitting import some_fit
from compac.kernel import (
    NATURALS,
    RATIONALS,
    Done,
    Enumeration,
    IdealPoint,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    RealizableProperLearner,
    Sample,
    Vector,
    exact_ideal_point_erm,
    ideal_point_erm,
    tolerance,
)
from compac.strategies import RealPoint
from compac.strategies.candidates.rounding import first_that_surely_fits
from compac.strategies.named import proofs
from compac.strategies.named.anywhere import AnyLesson
from compac.strategies.named.numbers import Fuel
from compac.strategies.named.presentations import (
    INTERVAL_PROBLEMS,
    INTERVALS,
    PROBLEMS_BY_CLASS,
    THRESHOLDS,
    EarlyThresholdProblem,
    IrrationalThresholdProblem,
    ThresholdProblem,
)
from compac.strategies.named.proofs import (
    ONE_THRESHOLD,
    TWO_THRESHOLDS,
    AnyProblem,
    AnyRenamedProblem,
    Early,
    Late,
    Point,
)
from compac.strategies.named.step import ROOT_TWO
from compac.theorems.contracts.erm_laws import (
    Names,
    has_its_labels,
    is_right,
    is_wrong,
    the_search_stops_at_the_first_not_wrong,
)
from compac.theorems.contracts.presentation_promises import evaluate_gives_a_settled_label
from compac.theorems.contracts.rational_laws import precision_for, tolerance_is_positive
from compac.theorems.laws import learner_laws
from compac.theorems.laws._presentations import Erm, erm_law, ignores_the_last_example
from compac.theory import NamedPoint
from compac.theory.presentations import sample_margin

Index = TypeVar("Index")
Step: TypeAlias = Presentation[Rational, Rational]
NamedSample: TypeAlias = Sample[Name[Rational], int]
Found: TypeAlias = Outcome[IdealPoint[Rational]]

STEP = THRESHOLDS.presentation
"""The cutoff c gives x the label 1 when x > c. The ideal points are the rationals."""


@claim(of=ideal_point_erm)
def finds_zero_error(erm: Erm[Rational, Rational], problem: ThresholdProblem) -> None:
    """On a realizable sample the search halts, at the first ideal point that fits.

    The search sees only names of the points. `fitted_by` judges a cutoff on their exact values.
    """
    outcome = erm(STEP, problem.named(), problem.fuel)
    assert isinstance(outcome, Done), "the fuel reaches an ideal point that fits"
    found = outcome.value
    telling(found.position > 0)
    assert found.value == RATIONALS(found.position)
    assert THRESHOLDS.fitted_by(found.value, problem.examples), f"{found} makes a mistake"
    earlier = RATIONALS.first(found.position)
    assert not any_of(THRESHOLDS.fitted_by(cutoff, problem.examples) for cutoff in earlier)


finds_zero_error.control(ignores_the_last_example)


@finds_zero_error.control
def skips_undecided_points(step: Step, sample: NamedSample, fuel: int) -> Found:
    """Reads three entries of each name, and moves on from an ideal point still in doubt."""
    return first_that_surely_fits(step, sample, tries=fuel, reads=3)


def takes_an_approximation_as_exact(
    presentation: Presentation[Index, Rational], sample: NamedSample, fuel: int
) -> Outcome[IdealPoint[Index]]:
    """Rounds each point to its name's entry at precision 4."""
    return exact_ideal_point_erm(presentation, [(point(4), y) for point, y in sample], fuel)


finds_zero_error.control(takes_an_approximation_as_exact)


@finds_zero_error.control
def trusts_entry_8(step: Step, sample: NamedSample, fuel: int) -> Found:
    """Reads the one entry that nearly always settles a label, and doesn't ask whether it did."""
    return exact_ideal_point_erm(step, [(point(8), y) for point, y in sample], fuel)


# The same claim, of the other classes.
on_intervals = erm_law("finds_zero_error_on_intervals", INTERVALS, INTERVAL_PROBLEMS)
on_intervals.control(takes_an_approximation_as_exact)
on_other_classes = [
    erm_law(f"finds_zero_error_on_{name}", setting, problems)
    for name, (setting, problems) in PROBLEMS_BY_CLASS.items()
]


@claim(of=ideal_point_erm)
def finds_a_target_anywhere(erm: Erm[Vector, Vector], lesson: AnyLesson) -> None:
    """Let a list hold ideal points that fit ever longer starts of a sample, and then all of it. The
    search stops at the first that fits the whole, wherever the target lies."""
    presentation, sample, fuel = lesson.presentation, lesson.named(), lesson.fuel
    lengths = sorted({len(sample) * k // 4 for k in range(5)})
    listed = [answer(some_fit(presentation, sample[:length], fuel)) for length in lengths]
    first = next(k for k, index in enumerate(listed) if lesson.is_fitted_by(index))
    telling(first > 0)
    shortened = replace(presentation.indices, ideal_points=Enumeration.of(listed))
    found = erm(replace(presentation, indices=shortened), lesson.named(variant=1), fuel)
    assert found == Done(IdealPoint(first, listed[first]))


finds_a_target_anywhere.control(ignores_the_last_example)

# As a learner, the search picks an index that fits, keeps it with more fuel, and predicts by it.
as_a_learner = learner_laws(RealizableProperLearner.erm(STEP), THRESHOLDS)


@claim(of=ideal_point_erm)
def answer_depends_on_neither_names_nor_fuel(
    erm: Erm[Rational, Rational], problem: EarlyThresholdProblem, fuel: Fuel
) -> None:
    """Other names for the points give the same ideal point, and less fuel gives it or none."""
    found = answer(erm(STEP, problem.named(), problem.fuel))
    telling(len(problem.examples) > 0)
    assert erm(STEP, problem.named(variant=1), problem.fuel) == Done(found)
    assert erm(STEP, problem.named(variant=1), fuel) in (Done(found), Pending())


@answer_depends_on_neither_names_nor_fuel.control
def dovetails(step: Step, sample: NamedSample, fuel: int) -> Found:
    """At stage t, tries t ideal points at precision t, and takes whichever is confirmed first."""
    stages = (first_that_surely_fits(step, sample, tries=t, reads=t) for t in range(fuel + 1))
    return next((found for found in stages if isinstance(found, Done)), Pending())


@claim(of=sample_margin)
def the_indices_that_fit_form_an_open_set(
    margin: Callable[[Step, Rational, NamedSample], Rational], problem: IrrationalThresholdProblem
) -> None:
    """The cutoff that the search finds has a positive margin. The irrational cutoffs just inside
    that distance both fit, and one of those just outside it doesn't."""
    assume(len(problem.examples) > 0)
    cutoff = answer(ideal_point_erm(STEP, problem.named(), problem.fuel)).value
    radius = margin(STEP, cutoff, problem.named())

    def both_fit(share: Rational) -> bool:
        nearby = (ROOT_TWO * (side * share * radius) + cutoff for side in (1, -1))
        return all(THRESHOLDS.fitted_by(index, problem.examples) for index in nearby)

    assert radius > 0
    assert both_fit(Rational(7, 10)), "7/10·√2 is just below 1"
    assert not both_fit(Rational(5, 7)), "and 5/7·√2 is just above"


@the_indices_that_fit_form_an_open_set.control
def looks_at_the_first_example(step: Step, cutoff: Rational, sample: NamedSample) -> Rational:
    """Takes one example's margin for the whole sample's."""
    return sample_margin(step, cutoff, sample[:1])


# The theorem itself, for every presentation, sample, name and fuel.

AnyErm: TypeAlias = Erm[proofs.Index, Point]
AnyClass: TypeAlias = Presentation[proofs.Index, Point]
AnyFound: TypeAlias = Outcome[IdealPoint[proofs.Index]]

CONTRACTS = (
    tolerance_is_positive,
    evaluate_gives_a_settled_label,
    the_search_stops_at_the_first_not_wrong,
)


def named(problem: AnyProblem) -> Names:
    """The sample that the search sees, given what makes it a sample of a presented class."""
    semantics, examples = problem.semantics, problem.examples
    listed, d = semantics.presentation.indices.ideal_points, semantics.between_points
    assume(listed.size is None or listed.size > 0, "there is an ideal point")
    assume(has_its_labels(semantics.presentation, examples), "each label is one that the class has")
    assume(
        all(d(x.name(n), x.point) < tolerance(n) for x, _ in examples for n in every(NATURALS)),
        "each name is a name of its point",
    )
    assume(
        all(
            semantics.keeps_its_radius(listed(k), x.name(n), x.point)
            for k in every(NATURALS)
            for x, _ in examples
            for n in every(NATURALS)
        ),
        "the rule's label holds within its radius",
    )
    return problem.sample


@proof(using=CONTRACTS[:2])
def a_certain_label_is_true(problem: AnyProblem, k: int, fuel: int) -> None:
    """An ideal point that is certainly right fits the points themselves, and one that is certainly
    wrong doesn't."""
    presentation, sample = problem.semantics.presentation, named(problem)
    assume(k >= 0 and fuel >= 0)
    index = presentation.indices.ideal_points(k)
    assert not is_right(presentation, index, sample, fuel) or problem.is_fitted_by(index)
    assert not is_wrong(presentation, index, sample, fuel) or not problem.is_fitted_by(index)


@proof(of=ideal_point_erm, using=CONTRACTS)
def the_answer_is_the_first_fit(erm: AnyErm, problem: AnyProblem, fuel: int) -> None:
    """An answer is an ideal point that fits the points themselves, and no earlier one does."""
    presentation, sample = problem.semantics.presentation, named(problem)
    assume(fuel >= 0)
    found, listed = erm(presentation, sample, fuel), presentation.indices.ideal_points
    if isinstance(found, Done):
        position = found.value.position
        assert position >= 0 and found.value.value == listed(position)
        for k in range(position + 1):
            use(a_certain_label_is_true, problem, k, fuel)
        assert problem.is_fitted_by(found.value.value)
        assert not any(problem.is_fitted_by(listed(k)) for k in range(position))


@proof(of=ideal_point_erm, using=CONTRACTS)
def more_fuel_keeps_the_answer(erm: AnyErm, problem: AnyProblem, fuel: int, more: Late) -> None:
    """An answer is given again with any more fuel."""
    presentation, sample = problem.semantics.presentation, named(problem)
    assume(0 <= fuel <= more)
    found, listed = erm(presentation, sample, fuel), presentation.indices.ideal_points
    if isinstance(found, Done):
        for k in range(found.value.position + 1):
            for x, _ in sample:
                label = presentation.evaluate(listed(k), x, fuel)
                assert label in (Pending(), presentation.evaluate(listed(k), x, more))
        assert erm(presentation, sample, more) == found


@proof(of=ideal_point_erm, using=CONTRACTS)
def other_names_give_the_same_answer(
    erm: AnyErm, case: AnyRenamedProblem, fuel: int, other_fuel: int
) -> None:
    """Two answers on any two namings of the same points are one, whatever fuel each had."""
    problem, other_name = case
    examples = [
        (NamedPoint(x.point, other_name(k)), y) for k, (x, y) in enumerate(problem.examples)
    ]
    renamed = replace(problem, examples=examples)
    presentation, sample, other_sample = (
        problem.semantics.presentation,
        named(problem),
        named(renamed),
    )
    assume(fuel >= 0 and other_fuel >= 0)
    use(the_answer_is_the_first_fit, problem, fuel)
    use(the_answer_is_the_first_fit, renamed, other_fuel)
    found, other = erm(presentation, sample, fuel), erm(presentation, other_sample, other_fuel)
    assert found == other or Pending() in (found, other)


def is_listed(presentation: AnyClass, k: int) -> bool:
    size = presentation.indices.ideal_points.size
    return size is None or k < size


def assume_it_is_realizable(problem: AnyProblem) -> None:
    semantics, target = problem.semantics, problem.target
    listed, d = semantics.presentation.indices.ideal_points, semantics.between_indices
    assume(listed.size is None or listed.size > 0, "there is an ideal point")
    assume(problem.is_fitted_by(target), "the target fits")
    assume(
        all(
            any(
                is_listed(semantics.presentation, k) and d(listed(k), target) < tolerance(n)
                for k in every(NATURALS)
            )
            for n in every(NATURALS)
        ),
        "ideal points come arbitrarily near the target",
    )
    assume(
        all(
            semantics.margin(target, x.point) > 0 and semantics.is_open(target, listed(k), x.point)
            for x, _ in problem.examples
            for k in every(NATURALS)
        ),
        "indices near the target give each point its label",
    )


def assume_its_points_are_clear(problem: AnyProblem) -> None:
    semantics, listed = problem.semantics, problem.semantics.presentation.indices.ideal_points
    assume(
        all(
            semantics.clearance(listed(k), x.point) > 0
            and semantics.is_clear(listed(k), x.name(n), x.point)
            for k in every(NATURALS)
            for x, _ in problem.examples
            for n in every(NATURALS)
        ),
        "no point is on the boundary of an ideal point",
    )


@proof(using=[tolerance_is_positive])
def some_ideal_point_fits(problem: AnyProblem) -> None:
    """If any index fits a sample, then an ideal point does."""
    assume_it_is_realizable(problem)
    semantics, target = problem.semantics, problem.target
    listed = semantics.presentation.indices.ideal_points
    margins = [semantics.margin(target, x.point) for x, _ in problem.examples]
    near = tolerance(precision_for(min(margins, default=Rational(1))))
    fit = some(
        k
        for k in every(NATURALS)
        if is_listed(semantics.presentation, k)
        and semantics.between_indices(listed(k), target) < near
    )
    assert fit >= 0 and is_listed(semantics.presentation, fit) and problem.is_fitted_by(listed(fit))


@proof(using=CONTRACTS[:2])
def a_clear_point_gets_a_label(
    problem: AnyProblem, k: Early, j: Early, n: Late, fuel: Late
) -> None:
    """Ideal point $k$ labels example $j$, once the fuel reaches an entry within its clearance."""
    semantics, listed = problem.semantics, problem.semantics.presentation.indices.ideal_points
    assume(k >= 0 and 0 <= j < len(problem.examples) and n >= 0 and fuel >= 0)
    assume(listed.size is None or listed.size > 0)
    x, _ = problem.examples[j]
    assume(n < fuel, "the fuel reaches the entry")
    assume(
        semantics.between_points(x.name(n), x.point)
        < tolerance(n)
        < semantics.clearance(listed(k), x.point)
    )
    assume(semantics.is_clear(listed(k), x.name(n), x.point))
    assert semantics.presentation.evaluate(listed(k), x.name, fuel) != Pending()


@proof(of=ideal_point_erm, using=CONTRACTS)
def it_halts_on_every_realizable_sample(erm: AnyErm, problem: AnyProblem, spare: int) -> None:
    """If any index at all fits, and no point is on an ideal point's boundary, then from some fuel
    on the search answers."""
    semantics, points = problem.semantics, [x for x, _ in problem.examples]
    presentation, sample = semantics.presentation, named(problem)
    listed = presentation.indices.ideal_points
    assume_it_is_realizable(problem)
    assume_its_points_are_clear(problem)
    use(some_ideal_point_fits, problem)
    fit = some(
        k for k in every(NATURALS) if is_listed(presentation, k) and problem.is_fitted_by(listed(k))
    )
    rooms = [semantics.clearance(listed(k), x.point) for k in range(fit + 1) for x in points]
    fine = precision_for(min(rooms, default=Rational(1)))
    fuel = max(fit, fine) + 1 + abs(spare)
    for k in range(fit + 1):
        for j in range(len(points)):
            use(a_clear_point_gets_a_label, problem, k, j, fine, fuel)
    use(a_certain_label_is_true, problem, fit, fuel)
    assert isinstance(erm(presentation, sample, fuel), Done)


@proof(of=ideal_point_erm, main=True)
def the_search_finds_the_first_fit(erm: AnyErm, problem: AnyProblem, fuel: int) -> None:
    """Theorem 4.2. If any index fits, and no point is on an ideal point's boundary, then from some
    fuel on the search answers. An answer is the first ideal point that fits the points."""
    presentation, sample = problem.semantics.presentation, named(problem)
    listed = presentation.indices.ideal_points
    assume_it_is_realizable(problem)
    assume_its_points_are_clear(problem)
    assume(fuel >= 0)

    def answers(given: int) -> bool:
        return isinstance(erm(presentation, sample, given), Done)

    with steps():
        use(the_answer_is_the_first_fit, problem, fuel)
    if isinstance(found := erm(presentation, sample, fuel), Done):
        position, index = found.value.position, found.value.value
        assert position >= 0 and index == listed(position) and problem.is_fitted_by(index)
        assert not any(problem.is_fitted_by(listed(k)) for k in range(position))
    with steps():
        use(it_halts_on_every_realizable_sample, problem, 0)
        least = some(given for given in every(NATURALS) if answers(given))
        for more in every(NATURALS):
            if more >= least:
                use(more_fuel_keeps_the_answer, problem, least, more)
                assert answers(more)
        exhibit(least)
    assert any(
        all(answers(more) for more in every(NATURALS) if more >= enough)
        for enough in every(NATURALS)
    )


a_certain_label_is_true.without("each name is a name of its point", "It may name another.")
a_clear_point_gets_a_label.without("the fuel reaches the entry", "With no fuel there is no label.")
some_ideal_point_fits.without("the target fits", "No threshold puts a 0 above a 1.")


@the_answer_is_the_first_fit.control
@other_names_give_the_same_answer.control
@the_search_finds_the_first_fit.control
def trusts_entry_0(presentation: AnyClass, sample: Names, fuel: int) -> AnyFound:
    """Takes the first entry of each name for its point."""
    return exact_ideal_point_erm(presentation, [(x(0), y) for x, y in sample], fuel)


@more_fuel_keeps_the_answer.control
def skips_what_is_undecided(presentation: AnyClass, sample: Names, fuel: int) -> AnyFound:
    """Goes on to a later ideal point, though more fuel might confirm this one."""
    for k in range(fuel):
        if is_right(presentation, presentation.indices.ideal_points(k), sample, fuel):
            return Done(presentation.indices.ideal_point(k))
    return Pending()


@it_halts_on_every_realizable_sample.control
def gives_up_after_three(presentation: AnyClass, sample: Names, fuel: int) -> AnyFound:
    """Tries three ideal points at most, and reads three entries."""
    return ideal_point_erm(presentation, sample, min(fuel, 3))


a_certain_label_is_true.pin(problem=ONE_THRESHOLD, k=0, fuel=3)
the_answer_is_the_first_fit.pin(problem=ONE_THRESHOLD, fuel=3)
more_fuel_keeps_the_answer.pin(problem=ONE_THRESHOLD, fuel=3, more=4)
other_names_give_the_same_answer.pin(
    case=(ONE_THRESHOLD, lambda _: Name(lambda n: Rational(1) if n else Rational(3, 2))),
    fuel=3,
    other_fuel=4,
)
the_search_finds_the_first_fit.pin(problem=TWO_THRESHOLDS, fuel=3)
some_ideal_point_fits.pin(problem=ONE_THRESHOLD)
it_halts_on_every_realizable_sample.pin(problem=ONE_THRESHOLD, spare=0)


def trace() -> Iterator[str]:
    examples = [
        (ROOT_TWO * Rational(1, 4), 0),
        (ROOT_TWO * Rational(1, 2), 1),
        (ROOT_TWO * Rational(1, 4096) + Rational(1, 2), 0),
    ]
    yield "Thresholds: the cutoff c gives x the label 1 when x > c. The sample is"
    yield from (
        f"  x = {x} (about {float(x.approximation(30)):.5f}), label {y}" for x, y in examples
    )
    yield "The search sees only names of these points.\n"
    names = [RealPoint(x, (98, -98)).name() for x, _ in examples]
    for position, cutoff in enumerate(STEP.indices.ideal_points.first(100)):
        watched = [name.recorded() for name in names]
        wrong = (
            x
            for name, (x, y) in zip(watched, examples, strict=True)
            if STEP.evaluate(cutoff, name, 100) != Done(y)
        )
        missed = next(wrong, None)
        ending = "fits every point" if missed is None else f"misses x = {missed}"
        use = max(name.use for name in watched)
        yield f"ideal point {position:2}  c = {cutoff!s:4}  read to precision {use:2}  {ending}"
        if missed is None:
            break
    sample = [(name, y) for name, (_, y) in zip(names, examples, strict=True)]
    yield f"\nThe kernel's search returns {ideal_point_erm(STEP, sample, 100)}."
