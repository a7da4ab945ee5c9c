"""ERM over ideal points.

Statement: let a hypothesis class, with discrete labels, have a computable presentation whose ideal
points are all indices. Go through them in order, and stop at one with empirical error 0. This
search halts on every realizable sample, and so is a computable proper ERM for the realizable case.
With two labels and VC dimension at most $d$ it is a PAC learner in the realizable case: from
`sample_size` examples on, it errs by $ε$ or more with probability at most $δ$.

Why: a label depends continuously on the index, so near an index that fits, all do. A
realizable sample has such an index, and ideal points come arbitrarily near it. Each test on
the way halts, because the point being tested is an index. The ideal points are a countable class,
so one that fits seldom errs.

Not checked: that every computable presentation is continuous in the form that the proof assumes,
with a margin and a clearance. The standard classes need no such hypothesis: see
`standard_classes_have_an_erm` and `standard_classes_are_pac`. Distributions of infinite support:
`every_distribution` bounds the chance that any ideal point fits and errs, but the step from there
to this search is not proved.

Source: the talk, Theorem 4.2, with one hypothesis added by our own derivation: that ideal points
are indices. The talk's corollary leaves out that the dimension is finite.

Uses: metric_space_axioms, computable_presentations, fitting
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Generic, TypeAlias, TypeVar

from compac.claims import (
    answer,
    any_of,
    assume,
    claim,
    every,
    exhibit,
    lemma,
    proof,
    some,
    steps,
    telling,
    use,
)
from compac.kernel import (
    NATURALS,
    RATIONALS,
    REALS,
    Distribution,
    Done,
    Enumeration,
    Hypothesis,
    IdealPoint,
    MetricSpace,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    RealizableProperLearner,
    Sample,
    empirical_error,
    exact_ideal_point_erm,
    ideal_point_erm,
    sample_expectation,
    signed,
    tolerance,
    true_error,
)
from compac.strategies import (
    Domain,
    Draw,
    Problem,
    RealPoint,
    Surd,
    box_setting,
    cylinder_setting,
    domain,
    enumerated_setting,
    halfspace_setting,
    indices,
    integers,
    interval_setting,
    realizable_samples,
    sized,
    stump_setting,
    threshold_problems,
    threshold_setting,
)
from compac.strategies.candidates.rounding import first_that_surely_fits
from compac.theorems.contracts.erm_laws import (
    Names,
    has_its_labels,
    is_right,
    is_wrong,
    search_stops_at_first_not_wrong,
)
from compac.theorems.contracts.presentation_promises import (
    Class,
    Index,
    Point,
    evaluate_gives_a_settled_label,
)
from compac.theorems.contracts.rational_laws import precision_for, tolerance_is_positive
from compac.theorems.laws import erm_law, learner_laws
from compac.theorems.lemmas.errors import empirical_error_zero_iff, true_error_congruent
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.fitting import PAC, fitting_is_enough, hardest_sample
from compac.theorems.lemmas.fitting import Small as Share
from compac.theorems.lemmas.generalisation import CountableClass, assume_dimension, fits_but_errs
from compac.theorems.lemmas.probability import chance_bounds, indicator, sample_where
from compac.theory import LearningProblem, NamedPoint, Semantics, sample_size
from compac.theory.presentations import THRESHOLD_SEMANTICS

Found = Outcome[IdealPoint[Index]]
Erm = Callable[[Class, Names, int], Found]
LabelledPoints = Annotated[LearningProblem[Index, Point], threshold_problems()]
"""Any presented class, with any labelled points, their names, and a target index. `Index` and
`Point` stand for any types, and `Class` is a presentation on them. A proof covers every such
problem: only its runs in plain Python are of thresholds."""


@proof(of=ideal_point_erm, main=True)
def the_search_finds_the_first_fit(erm: Erm, problem: LabelledPoints, fuel: int) -> None:
    """Theorem 4.2. If any index fits, and no point is on an ideal point's boundary, then from some
    fuel on the search answers. An answer is the first ideal point that fits the points."""
    assume_presented(problem)
    assume_realizable(problem)
    assume_off_the_boundaries(problem)
    assume(fuel >= 0)
    presentation, sample = problem.semantics.presentation, problem.sample
    ideal = presentation.indices.ideal_points

    def answers(given: int) -> bool:
        return isinstance(erm(presentation, sample, given), Done)

    with steps():
        use(answer_is_the_first_fit, problem, fuel)
    if isinstance(found := erm(presentation, sample, fuel), Done):
        position, index = found.value.position, found.value.value
        assert position >= 0 and index == ideal(position) and problem.is_fitted_by(index)
        assert not any(problem.is_fitted_by(ideal(k)) for k in range(position))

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


@the_search_finds_the_first_fit.control
def trusts_entry_0(presentation: Class, sample: Names, fuel: int) -> Found:
    """Takes the first entry of each name for its point."""
    return exact_ideal_point_erm(presentation, [(x(0), y) for x, y in sample], fuel)


C = TypeVar("C")
P = TypeVar("P")
Examples: TypeAlias = list[tuple[P, int]]
Event: TypeAlias = Callable[[Examples[P]], bool]
Search: TypeAlias = Callable[
    [Presentation[C, P], Sample[Name[P], int], int], Outcome[IdealPoint[C]]
]


@dataclass(frozen=True)
class Task(Generic[C, P]):
    """A presented class, a distribution of finite support, a name for each point, and a target."""

    semantics: Semantics[C, P]
    law: Distribution[tuple[P, int]]
    name: Callable[[P], Name[P]]
    target: C

    def on(self, sample: Sample[P, int]) -> LearningProblem[C, P]:
        examples = [(NamedPoint(x, self.name(x)), y) for x, y in sample]
        return LearningProblem(self.semantics, examples, self.target)

    def has_atom(self, example: tuple[P, int]) -> bool:
        return example in self.law.support

    def takes(self, sample: Examples[P]) -> bool:
        labels = self.semantics.presentation.labels
        return all(y >= 0 and (labels is None or y < labels) for _, y in sample)

    def hypothesis(self, index: C) -> Hypothesis[P, int]:
        return lambda x: self.semantics.label(index, x)

    def ideal_class(self) -> CountableClass[P]:
        """The hypotheses of the ideal points. Its VC dimension is at most that of all indices."""
        ideal = self.semantics.presentation.indices.ideal_points
        size = 0 if ideal.size is None else ideal.size
        return CountableClass(lambda k: self.hypothesis(ideal(abs(k))), size, ideal.size is None)


@domain("equal weights on one or two points of {problems}")
def tasks(draw: Draw, problems: Domain[LearningProblem[C, P]]) -> Task[C, P]:
    problem = draw(problems)
    assume(len(examples := problem.examples[:2]) > 0)
    law = Distribution.uniform((x.point, y) for x, y in examples)
    names = {x.point: x.name for x, _ in examples}
    return Task(problem.semantics, law, names.__getitem__, problem.target)


AnyTask = Annotated[Task[Index, Point], tasks(threshold_problems())]
Example = tuple[Point, int]
Few = Annotated[int, integers(1, 2)]
Larger = Annotated[int, integers(3, 14)]


def run(
    erm: Search[C, P], task: Task[C, P], sample: Examples[P], fuel: int
) -> Outcome[IdealPoint[C]]:
    """The search sees only names. A label that the class lacks gets no answer."""
    presentation, names = task.semantics.presentation, task.on(sample).sample
    return erm(presentation, names, fuel) if task.takes(sample) else Pending()


def errs(erm: Search[C, P], task: Task[C, P], fuel: int, epsilon: Rational) -> Event[P]:
    return lambda sample: any(
        true_error(task.hypothesis(found.value.value), task.law) >= epsilon
        for found in [run(erm, task, sample, fuel)]
        if isinstance(found, Done)
    )


def never_answers(erm: Search[C, P], task: Task[C, P]) -> Event[P]:
    return lambda s: not any(isinstance(run(erm, task, s, n), Done) for n in every(NATURALS))


@lemma(of=Task.ideal_class)
def ideal_class_has_the_ideal_points(
    ideal_class: Callable[[AnyTask], CountableClass[Point]], task: AnyTask
) -> None:
    """Its members give the atoms the labels that the ideal points do."""
    ideal = task.semantics.presentation.indices.ideal_points
    assume(ideal.size is None or ideal.size > 0, "there is an ideal point")
    cls = ideal_class(task)
    assert cls.is_infinite == (ideal.size is None) and (cls.is_infinite or cls.size == ideal.size)
    assert all(
        cls.member(k)(x) == task.semantics.label(ideal(k), x)
        for k in every(NATURALS)
        for x, _ in task.law.support
    )


@lemma(of=Task.takes)
def it_takes_the_labels_that_the_class_has(
    takes: Callable[[AnyTask, list[Example]], bool], task: AnyTask, sample: list[Example]
) -> None:
    """These are the samples that the search doesn't refuse."""
    assert takes(task, sample) == has_its_labels(task.semantics.presentation, sample)


TASKS = *PAC, ideal_class_has_the_ideal_points, it_takes_the_labels_that_the_class_has


@proof(of=ideal_point_erm, main=True, using=TASKS)
def the_search_is_a_pac_learner(
    erm: Erm, task: AnyTask, m: Few, d: Few, epsilon: Share, delta: Share, fuel: Larger
) -> None:
    """Let the hypotheses of Theorem 4.2 hold of a distribution's atoms, and the VC dimension be at
    most $d$. With probability 1 the search answers. From `sample_size` on, whatever its fuel, it
    gives an answer that errs by $ε$ or more with probability at most $δ$."""
    law = task.law
    assume_all_three(task.on(law.support))
    assume_dimension(law, task.ideal_class(), d)
    assume(m >= 0 and fuel >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    with steps():
        use(it_seldom_errs, task, m, d, epsilon, delta, fuel)
        use(it_surely_answers, task, m)
    failure = sample_expectation(law, m, errs(erm, task, fuel, epsilon))
    assert failure <= delta or m < sample_size(d, epsilon, delta)
    assert sample_expectation(law, m, never_answers(erm, task)) == 0


the_search_is_a_pac_learner.control(trusts_entry_0)


# The hypotheses. Entry n of a name is within tolerance(n) = 2^-n of its point. A
# presentation's rule takes an index and such an entry to a label and a radius. `semantics` has the
# true metrics d, and the true label H(c, x) of an index and a point, which "fits" refers to:
#   keeps_its_radius(c, a, x)  if d(a, x) < the rule's radius at (c, a), its label is H(c, x)
#   is_open(c, near, x)        if d(near, c) < margin(c, x), then H(near, x) = H(c, x)
#   is_clear(c, a, x)          if d(a, x) < clearance(c, x), the radius at (c, a) is at least that


def assume_presented(problem: LabelledPoints) -> None:
    """The names are true, and a label that the rule gives an entry holds within its radius."""
    semantics, examples = problem.semantics, problem.examples
    ideal, d = semantics.presentation.indices.ideal_points, semantics.between_points
    assume(ideal.size is None or ideal.size > 0, "there is an ideal point")
    assume(has_its_labels(semantics.presentation, examples), "each label is one that the class has")
    assume(
        all(d(x.name(n), x.point) < tolerance(n) for x, _ in examples for n in every(NATURALS)),
        "each name is a name of its point",
    )
    assume(
        all(
            semantics.keeps_its_radius(ideal(k), x.name(n), x.point)
            for k in every(NATURALS)
            for x, _ in examples
            for n in every(NATURALS)
        ),
        "the rule's label holds within its radius",
    )


def assume_realizable(problem: LabelledPoints) -> None:
    """The target fits, and is a limit of ideal points. Those within a positive margin of it give a
    point the label that it does."""
    semantics, target = problem.semantics, problem.target
    ideal, d = semantics.presentation.indices.ideal_points, semantics.between_indices
    assume(ideal.size is None or ideal.size > 0, "there is an ideal point")
    assume(problem.is_fitted_by(target), "the target fits")
    assume(
        all(
            any(is_listed(ideal, k) and d(ideal(k), target) < tolerance(n) for k in every(NATURALS))
            for n in every(NATURALS)
        ),
        "ideal points come arbitrarily near the target",
    )
    assume(
        all(
            semantics.margin(target, x.point) > 0 and semantics.is_open(target, ideal(k), x.point)
            for x, _ in problem.examples
            for k in every(NATURALS)
        ),
        "indices near the target give each point its label",
    )


def assume_off_the_boundaries(problem: LabelledPoints) -> None:
    """Each point has a positive clearance from each ideal index: at an entry that close to the
    point, the rule's radius is at least that. This is where ideal points must be indices."""
    semantics, ideal = problem.semantics, problem.semantics.presentation.indices.ideal_points
    assume(
        all(
            semantics.clearance(ideal(k), x.point) > 0
            and semantics.is_clear(ideal(k), x.name(n), x.point)
            for k in every(NATURALS)
            for x, _ in problem.examples
            for n in every(NATURALS)
        ),
        "no point is on the boundary of an ideal point",
    )


def assume_all_three(problem: LabelledPoints) -> None:
    assume_presented(problem)
    assume_realizable(problem)
    assume_off_the_boundaries(problem)


def is_listed(ideal: Enumeration[Index], k: int) -> bool:
    return ideal.size is None or k < ideal.size


# The steps. They know the code by its contracts: a label is that of an entry whose radius is at
# least its tolerance, and the search stops at the first ideal point with no certain mistake.

EVALUATION = tolerance_is_positive, evaluate_gives_a_settled_label
SEARCH = *EVALUATION, search_stops_at_first_not_wrong

# This range only helps the plain runs to meet a lemma's hypotheses.
Small = Annotated[int, indices(2)]


@lemma(using=EVALUATION)
def certain_labels_are_true(problem: LabelledPoints, k: int, fuel: int) -> None:
    """An ideal point that is certainly right on the names fits the points themselves, and one that
    is certainly wrong doesn't."""
    assume_presented(problem)
    assume(k >= 0 and fuel >= 0)
    presentation, sample = problem.semantics.presentation, problem.sample
    index = presentation.indices.ideal_points(k)
    assert not is_right(presentation, index, sample, fuel) or problem.is_fitted_by(index)
    assert not is_wrong(presentation, index, sample, fuel) or not problem.is_fitted_by(index)


@lemma(of=ideal_point_erm, using=SEARCH)
def answer_is_the_first_fit(erm: Erm, problem: LabelledPoints, fuel: int) -> None:
    """An answer is an ideal point that fits the points themselves, and no earlier one does."""
    assume_presented(problem)
    assume(fuel >= 0)
    presentation = problem.semantics.presentation
    found, ideal = erm(presentation, problem.sample, fuel), presentation.indices.ideal_points
    if isinstance(found, Done):
        position, index = found.value.position, found.value.value
        for k in range(position + 1):
            use(certain_labels_are_true, problem, k, fuel)
        assert position >= 0 and index == ideal(position) and problem.is_fitted_by(index)
        assert not any(problem.is_fitted_by(ideal(k)) for k in range(position))


@lemma(of=ideal_point_erm, using=SEARCH)
def more_fuel_keeps_the_answer(erm: Erm, problem: LabelledPoints, fuel: int, more: Larger) -> None:
    """An answer is given again with any more fuel, since each label on the way is."""
    assume_presented(problem)
    assume(0 <= fuel <= more)
    presentation, sample = problem.semantics.presentation, problem.sample
    found, ideal = erm(presentation, sample, fuel), presentation.indices.ideal_points
    if isinstance(found, Done):
        for k in range(found.value.position + 1):
            for x, _ in sample:
                label = presentation.evaluate(ideal(k), x, fuel)
                assert label in (Pending(), presentation.evaluate(ideal(k), x, more))
        assert erm(presentation, sample, more) == found


@lemma(using=[tolerance_is_positive])
def some_ideal_point_fits(problem: LabelledPoints) -> None:
    """If the target fits, then so does an ideal point: any that is within its least margin."""
    assume_realizable(problem)
    semantics, target = problem.semantics, problem.target
    ideal, d = semantics.presentation.indices.ideal_points, semantics.between_indices
    margins = [semantics.margin(target, x.point) for x, _ in problem.examples]
    near = tolerance(precision_for(min(margins, default=Rational(1))))
    fit = some(k for k in every(NATURALS) if is_listed(ideal, k) and d(ideal(k), target) < near)
    assert fit >= 0 and is_listed(ideal, fit) and problem.is_fitted_by(ideal(fit))


@lemma(using=EVALUATION)
def clear_point_gets_a_label(
    problem: LabelledPoints, k: Small, j: Small, n: Larger, fuel: Larger
) -> None:
    """Ideal point $k$ labels example $j$, once the fuel reaches an entry within its clearance."""
    semantics, ideal = problem.semantics, problem.semantics.presentation.indices.ideal_points
    assume(k >= 0 and 0 <= j < len(problem.examples) and 0 <= n < fuel)
    assume(ideal.size is None or ideal.size > 0)
    x, _ = problem.examples[j]
    error = semantics.between_points(x.name(n), x.point)
    assume(error < tolerance(n) < semantics.clearance(ideal(k), x.point))
    assume(semantics.is_clear(ideal(k), x.name(n), x.point))
    assert semantics.presentation.evaluate(ideal(k), x.name, fuel) != Pending()


@proof(of=ideal_point_erm, using=SEARCH)
def it_halts_on_every_realizable_sample(erm: Erm, problem: LabelledPoints, spare: int) -> None:
    """The search answers once the fuel reaches an ideal point that fits, and a precision that is
    within every clearance on the way."""
    assume_all_three(problem)
    semantics, points = problem.semantics, [x for x, _ in problem.examples]
    ideal = semantics.presentation.indices.ideal_points
    use(some_ideal_point_fits, problem)
    fit = some(k for k in every(NATURALS) if is_listed(ideal, k) and problem.is_fitted_by(ideal(k)))
    clearances = [semantics.clearance(ideal(k), x.point) for k in range(fit + 1) for x in points]
    fine = precision_for(min(clearances, default=Rational(1)))
    fuel = max(fit, fine) + 1 + abs(spare)
    for k in range(fit + 1):
        for j in range(len(points)):
            use(clear_point_gets_a_label, problem, k, j, fine, fuel)
    use(certain_labels_are_true, problem, fit, fuel)
    assert isinstance(erm(semantics.presentation, problem.sample, fuel), Done)


@it_halts_on_every_realizable_sample.control
def gives_up_after_three(presentation: Class, sample: Names, fuel: int) -> Found:
    """Tries three ideal points and reads three entries, whatever its fuel."""
    return ideal_point_erm(presentation, sample, 3)


def assume_drawn(task: AnyTask, sample: list[Example]) -> None:
    """The sample is of atoms. So what holds of each atom holds of each example."""
    assume(all(map(task.has_atom, sample)))
    with steps():
        for z in sample:
            atom = task.law.support[task.law.support.index(z)]
            assert atom[0] == z[0] and atom[1] == z[1]


@lemma(of=ideal_point_erm, using=[*SEARCH, *TASKS])
def a_bad_answer_misleads(
    erm: Erm, task: AnyTask, sample: list[Example], epsilon: Share, fuel: int
) -> None:
    """An answer that errs is an ideal point that fits the sample and errs."""
    assume_presented(task.on(task.law.support))
    assume(is_distribution(task.law) and fuel >= 0)
    assume_drawn(task, sample)
    cls, bad = task.ideal_class(), fits_but_errs(task.law, epsilon)
    with steps():
        use(answer_is_the_first_fit, task.on(sample), fuel)
        if isinstance(found := run(erm, task, sample, fuel), Done):
            member = cls.member(found.value.position)
            assert cls.has(found.value.position)
            use(true_error_congruent, task.law, member, task.hypothesis(found.value.value))
            use(empirical_error_zero_iff, member, sample)
            assert cls.has(found.value.position) and empirical_error(member, sample) == 0
            assert not errs(erm, task, fuel, epsilon)(sample) or bad(member, sample)
    assert not errs(erm, task, fuel, epsilon)(sample) or cls.some_member(bad)(sample)


@lemma(of=ideal_point_erm, using=[*SEARCH, *TASKS])
def it_seldom_errs(
    erm: Erm, task: AnyTask, m: Few, d: Few, epsilon: Share, delta: Share, fuel: Larger
) -> None:
    """So the bound on a member that fits and errs is one on the search."""
    law = task.law
    assume_presented(task.on(law.support))
    assume_dimension(law, cls := task.ideal_class(), d)
    assume(m >= 0 and fuel >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    fails = errs(erm, task, fuel, epsilon)
    with steps():
        hardest = hardest_sample(law, m, cls, epsilon, fails, task.has_atom)
        use(a_bad_answer_misleads, task, hardest, epsilon, fuel)
        use(fitting_is_enough, law, m, cls, d, epsilon, delta, fails, task.has_atom)
    assert sample_expectation(law, m, fails) <= delta or m < sample_size(d, epsilon, delta)


@lemma(of=ideal_point_erm, using=[*SEARCH, *TASKS])
def it_answers_on_atoms(erm: Erm, task: AnyTask, sample: list[Example]) -> None:
    """Theorem 4.2 applies to each sample that may be drawn."""
    assume_all_three(task.on(task.law.support))
    assume_drawn(task, sample)
    with steps():
        use(it_halts_on_every_realizable_sample, task.on(sample), 0)
    assert not never_answers(erm, task)(sample)


@lemma(of=ideal_point_erm, using=[*SEARCH, *TASKS])
def it_surely_answers(erm: Erm, task: AnyTask, m: Few) -> None:
    """So the samples on which it never answers have probability 0."""
    law, fails = task.law, never_answers(erm, task)
    assume_all_three(task.on(law.support))
    assume(is_distribution(law) and m >= 0)
    with steps():
        sample = sample_where(law, m, (ONE, indicator(fails)), each=task.has_atom)
        use(it_answers_on_atoms, task, sample)
        use(chance_bounds, law, m, fails)
    assert sample_expectation(law, m, fails) == 0


# A corollary: the answer is a function of the points.


@domain("names whose entries are off by 0, 50% or ±90% of their tolerance")
def namings(draw: Draw) -> Callable[[int, Rational], Name[Rational]]:
    errors = [Rational(draw.choice((0, 9, -9, 5)), 10) for _ in range(3)]
    return lambda k, x: Name(lambda n: x + tolerance(n) * errors[(k + n) % 3])


@proof(of=ideal_point_erm, using=SEARCH)
def other_names_give_the_same_answer(
    erm: Erm,
    problem: LabelledPoints,
    other_name: Annotated[Callable[[int, Point], Name[Point]], namings()],
    fuel: int,
    other_fuel: int,
) -> None:
    """Two answers on any two namings of the same points are one, whatever fuel each had."""
    examples = [
        (NamedPoint(x.point, other_name(k, x.point)), y)
        for k, (x, y) in enumerate(problem.examples)
    ]
    renamed, presentation = replace(problem, examples=examples), problem.semantics.presentation
    assume_presented(problem)
    assume_presented(renamed)
    assume(fuel >= 0 and other_fuel >= 0)
    use(answer_is_the_first_fit, problem, fuel)
    use(answer_is_the_first_fit, renamed, other_fuel)
    found = erm(presentation, problem.sample, fuel)
    other = erm(presentation, renamed.sample, other_fuel)
    assert found == other or Pending() in (found, other)


other_names_give_the_same_answer.control(trusts_entry_0)

# A case that meets the hypotheses, so plain that the prover can confirm them for every entry. It
# has the cutoffs 0 and 1, and the point -1/16, whose first entry is on the wrong side of 0.

ZERO_AND_ONE = MetricSpace("{0, 1}", Enumeration.of((Rational(0), Rational(1))), REALS.distance)
TWO_CUTOFFS = Presentation("two cutoffs", ZERO_AND_ONE, REALS, lambda c, x: signed(x - c))
X = Rational(-1, 16)
WITNESS = LearningProblem(
    replace(THRESHOLD_SEMANTICS, presentation=TWO_CUTOFFS),
    examples=((NamedPoint(X, Name(lambda n: X if n else Rational(1, 4))), 0),),
    target=Rational(1),
)
the_search_finds_the_first_fit.pin(problem=WITNESS, fuel=6)
it_halts_on_every_realizable_sample.pin(problem=WITNESS, spare=0)
ONE_ATOM = Distribution.uniform([(-X, 0)])  # and here 1/16 looks negative at first
the_search_is_a_pac_learner.pin(
    task=Task(WITNESS.semantics, ONE_ATOM, lambda x: Name(lambda n: x if n else x - ONE / 4), ONE),
    m=9,
    d=1,
    epsilon=Rational(1, 2),
    delta=Rational(1, 2),
    fuel=6,
)
other_names_give_the_same_answer.pin(
    problem=WITNESS,
    other_name=lambda _, x: Name(lambda n: x if n else Rational(-1)),
    fuel=6,
    other_fuel=6,
)


# The same search on the real classes. Points and targets are irrational, and the search sees only
# names. `fitted_by` works out labels from the points' exact values, without the presentation.

THRESHOLDS = threshold_setting()
Step = Presentation[Rational, Rational]
RealSample = Sample[Name[Rational], int]
Cutoff = Outcome[IdealPoint[Rational]]


@domain("{clear}; or one such point that is only 1/1200 or more from those 16, with fuel 16")
def or_a_close_call(draw: Draw, clear: Domain[Problem[Rational]]) -> Problem[Rational]:
    """A sample of points that entry 8 settles. Exhaustive checking adds one that it doesn't."""
    problem = draw(clear)
    if draw.searching or problem.examples or not draw.index(2):
        return problem
    x, cutoffs = Rational(draw.integer(), 1200), RATIONALS.first(16)
    close = Problem[Rational]([(RealPoint(Surd(x), (draw.integer(-99, 99),)), draw.index(2))], 16)
    assume(not any_of(x == cutoff for cutoff in cutoffs))
    assume(any_of(THRESHOLDS.fitted_by(cutoff, close.examples) for cutoff in cutoffs))
    return close


SAMPLES = realizable_samples(
    THRESHOLDS, max_size=sized(12, proof=3, large=2_500), reach=sized(400, proof=16, large=12_000)
)
"""Up to `max_size` labelled points that an ideal point fits, among about the first `reach`, and
enough fuel. A few large random cases go as far as `large`."""


@claim(of=ideal_point_erm, no_crosshair="the proofs above cover more than it could")
def finds_zero_error(
    erm: Callable[[Step, RealSample, int], Cutoff],
    problem: Annotated[Problem[Rational], or_a_close_call(SAMPLES)],
) -> None:
    """On a sample that a threshold fits, the search halts at the first rational that fits."""
    outcome = erm(THRESHOLDS.presentation, problem.named(), problem.fuel)
    assert isinstance(outcome, Done), "the fuel reaches an ideal point that fits"
    found = outcome.value
    telling(found.position > 0)
    assert found.value == RATIONALS(found.position)
    assert THRESHOLDS.fitted_by(found.value, problem.examples), f"{found} makes a mistake"
    earlier = RATIONALS.first(found.position)
    assert not any_of(THRESHOLDS.fitted_by(cutoff, problem.examples) for cutoff in earlier)


@finds_zero_error.control
def skips_undecided_points(step: Step, sample: RealSample, fuel: int) -> Cutoff:
    """Reads three entries of each name, and moves on from an ideal point still in doubt."""
    return first_that_surely_fits(step, sample, tries=fuel, reads=3)


@finds_zero_error.control
def trusts_entry_8(step: Step, sample: RealSample, fuel: int) -> Cutoff:
    """Reads the one entry that nearly always settles a label, and doesn't ask whether it did."""
    return exact_ideal_point_erm(step, [(x(8), y) for x, y in sample], fuel)


# The same claim, of the other classes. A setting's number is its dimension. In the last class,
# hypothesis k labels n with bit n of k.
BINARY_DIGITS = enumerated_setting(lambda k: lambda n: k >> n & 1, last_point=9)
on_other_classes = [
    erm_law(
        "finds_zero_error_on_intervals",
        interval_setting(),
        max_size=sized(10, proof=2),
        reach=sized(600, proof=16),
        symbolic=True,
    ),
    erm_law("finds_zero_error_on_boxes", box_setting(2), max_size=10, reach=1000),
    erm_law("finds_zero_error_on_boxes_in_space", box_setting(3), max_size=10, reach=700),
    erm_law("finds_zero_error_on_halfspaces", halfspace_setting(2), max_size=10, reach=1000),
    erm_law("finds_zero_error_on_stumps", stump_setting(2), max_size=10, reach=200),
    erm_law("finds_zero_error_on_cylinders", cylinder_setting(), max_size=10, reach=250),
    erm_law("finds_zero_error_on_an_enumerated_class", BINARY_DIGITS, max_size=10, reach=1024),
]


@claim(of=ideal_point_erm, no_crosshair="coarse entries of names split every path many times over")
def answer_depends_on_neither_names_nor_fuel(
    erm: Callable[[Step, RealSample, int], Cutoff],
    problem: Annotated[Problem[Rational], realizable_samples(THRESHOLDS, max_size=4, reach=4)],
    fuel: Annotated[int, indices(24)],
) -> None:
    """Other names for the points give the same ideal point, and less fuel gives it or none."""
    step = THRESHOLDS.presentation
    found = answer(erm(step, problem.named(), problem.fuel))
    telling(len(problem.examples) > 0)
    assert erm(step, problem.named(variant=1), problem.fuel) == Done(found)
    assert erm(step, problem.named(variant=1), fuel) in (Done(found), Pending())


@answer_depends_on_neither_names_nor_fuel.control
def dovetails(step: Step, sample: RealSample, fuel: int) -> Cutoff:
    """At stage t, tries t ideal points at precision t, and takes whichever is confirmed first."""
    stages = (first_that_surely_fits(step, sample, tries=t, reads=t) for t in range(fuel + 1))
    return next((found for found in stages if isinstance(found, Done)), Pending())


# As a learner, the search picks an index that fits, keeps it with more fuel, and predicts by it.
as_a_learner = learner_laws(RealizableProperLearner.erm(THRESHOLDS.presentation), THRESHOLDS)


def trace() -> Iterator[str]:
    step, root_two = THRESHOLDS.presentation, Surd(Rational(0), (Rational(1),))
    examples = [
        (root_two * Rational(1, 4), 0),
        (root_two * Rational(1, 2), 1),
        (root_two * Rational(1, 4096) + Rational(1, 2), 0),
    ]
    yield "Thresholds: the cutoff c gives x the label 1 when x > c. The sample is"
    for x, y in examples:
        yield f"  x = {x} (about {float(x.approximation(30)):.5f}), label {y}"
    yield "The search sees only names of these points.\n"
    for position, cutoff in enumerate(RATIONALS.first(100)):
        precision, ending = 0, "fits every point"
        for x, y in examples:
            name = RealPoint(x, (98, -98)).name()
            label = step.evaluate(cutoff, name, 100)
            precision = max(precision, name.use)
            if label != Done(y):
                ending = f"misses x = {x}"
                break
        tried = f"ideal point {position:2}  c = {cutoff!s:4}"
        yield f"{tried}  read to precision {precision:2}  {ending}"
        if ending == "fits every point":
            return
