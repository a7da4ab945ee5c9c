"""Standard classes are computably PAC learnable, in the realizable case.

Statement: take thresholds, intervals, or boxes or half-spaces in any dimension, and a distribution
on named points of the class's domain that some real index labels. With probability 1,
`ideal_point_erm` halts on the names of a sample. From `sample_size` examples on, for the class's VC
dimension, it gives an index that errs by $ε$ or more with probability at most $δ$, whatever its
fuel.

Why: by Theorem 4.2 it halts with an ideal point that fits. The ideal points are a countable class
of that dimension, so one that fits seldom errs.

Not checked: the same statement of stumps. Both of its halves are lemmas here, `stumps_never_fail`
and `ideal_stumps_shatter_few`, but the step that joins them is not proved. Distributions of
infinite support: `every_distribution` bounds the chance that any ideal point fits and errs, but the
step from there to this search is not proved.

Source: the talk, the corollary of Theorem 4.2. The sample sizes are our own.

Uses: standard_classes_have_an_erm, standard_classes_learnable, pac_learners
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from compac.claims import assume, every, lemma, proof, steps, use
from compac.kernel import (
    NATURALS,
    Distribution,
    Done,
    Hypothesis,
    Presentation,
    Rational,
    Vector,
    boxes,
    halfspaces,
    ideal_point_erm,
    intervals,
    stumps,
    thresholds,
    tolerance,
)
from compac.theorems.classical.growth_functions import is_stump, one_more_point_has_too_many
from compac.theorems.classical.standard_classes_learnable import (
    Listed,
    listed_boxes_shatter_at_most_2d,
    listed_halfspaces_shatter_at_most_d_plus_1,
    listed_intervals_shatter_at_most_2,
    listed_stumps_shatter_few,
    listed_thresholds_shatter_at_most_1,
)
from compac.theorems.continuous.standard_classes_have_an_erm import (
    CLASSES,
    NUMBER,
    ONE,
    VECTOR,
    Erm,
    Few,
    boxes_have_an_erm,
    halfspaces_have_an_erm,
    intervals_have_an_erm,
    minds_only_the_zeros,
    stumps_have_an_erm,
    thresholds_have_an_erm,
)
from compac.theorems.contracts.class_promises import (
    RULES,
    is_in,
    unfold_box,
    unfold_halfspace,
    unfold_stump,
)
from compac.theorems.contracts.searches import Examples
from compac.theorems.lemmas.generalisation import (
    CountableClass,
    points_of,
)
from compac.theorems.lemmas.pac_learners import (
    Draws,
    Failures,
    Trial,
    being_bad_is_total,
    being_pac_is_total,
    deciding_sample,
    each_fit_is_good,
    is_bad,
    is_pac,
    one_sample_decides,
)
from compac.theory import NamedPoint
from compac.theory.dimensions import stump_dimension_bound

Index = TypeVar("Index")
X = TypeVar("X")


@dataclass(frozen=True)
class Source(Generic[X]):
    """A trial in which the number j stands for the named point `place(j)`."""

    trial: Trial
    place: Callable[[int], NamedPoint[X]]

    def assume_realizable(self, cls: Presentation[Index, X], target: Index) -> None:
        self.trial.assume_in_range()
        assume(
            all(
                cls.points.distance(self.place(j).name(n), self.place(j).point, n) < tolerance(n)
                for j in every(int)
                for n in every(NATURALS)
            ),
            "each name is a name of its point",
        )
        label = cls.hypothesis(target)
        assume(
            all(label(self.place(j).point) == y for j, y in self.trial.law.support),
            "the target gives each atom its label",
        )

    def hypothesis(self, cls: Presentation[Index, X], index: Index) -> Hypothesis[int, int]:
        return lambda j: cls.hypothesis(index)(self.place(j).point)

    def failures(self, erm: Erm[Index, X], cls: Presentation[Index, X]) -> Failures:
        """How the search may fail. It sees only names, and is run only if labels are bits."""
        trial = self.trial

        def answers(sample: Draws, fuel: int, test: Callable[[Index], bool]) -> bool:
            names = [(self.place(j).name, y) for j, y in sample]
            if not all(y >= 0 and y < 2 for _, y in names):
                return False
            found = erm(cls, names, fuel)
            return isinstance(found, Done) and test(found.value.value)

        def errs(index: Index) -> bool:
            return is_bad(trial, self.hypothesis(cls, index))

        return Failures(
            errs=lambda sample: answers(sample, trial.fuel, errs),
            never_answers=lambda sample: (
                not any(answers(sample, n, lambda _: True) for n in every(NATURALS))
            ),
            must_answer=all(is_in(cls.points, self.place(j).point) for j, _ in trial.law.support),
        )


def assume_vectors(d: int, source: Source[Vector]) -> None:
    """Each point, and each entry of its name, has d coordinates."""
    assume(d >= 1 and all(len(source.place(j).point) == d for j in every(int)))
    assume(all(len(source.place(j).name(n)) == d for j in every(int) for n in every(NATURALS)))


LEARNERS = *CLASSES, being_bad_is_total, being_pac_is_total, one_sample_decides


@proof(of=ideal_point_erm, main=True, using=LEARNERS)
def thresholds_are_pac(
    erm: Erm[Rational, Rational], source: Source[Rational], target: Rational
) -> None:
    """The search is a PAC learner of thresholds, with the sample size for dimension 1."""
    source.assume_realizable(cls := thresholds(), target)
    learns = is_pac(source.trial, source.failures(erm, cls), 1)
    with steps():
        use(listed_thresholds_shatter_at_most_1, ideal_class(source, cls))
        use(thresholds_never_fail, source, target, deciding(source, erm, cls, 1))
    assert learns


@proof(of=ideal_point_erm, main=True, using=LEARNERS)
def intervals_are_pac(erm: Erm[Vector, Rational], source: Source[Rational], target: Vector) -> None:
    """It is one of intervals, with the sample size for dimension 2."""
    assume(len(target) == 2)
    source.assume_realizable(cls := intervals(), target)
    learns = is_pac(source.trial, source.failures(erm, cls), 2)
    with steps():
        use(ideal_intervals_shatter_few, source)
        use(intervals_never_fail, source, target, deciding(source, erm, cls, 2))
    assert learns


@proof(of=ideal_point_erm, main=True, using=LEARNERS)
def boxes_are_pac(erm: Erm[Vector, Vector], d: Few, source: Source[Vector], target: Vector) -> None:
    """It is one of boxes in $ℝ^d$, with the sample size for dimension $2d$."""
    assume_vectors(d, source)
    assume(len(target) == 2 * d)
    source.assume_realizable(cls := boxes(d), target)
    learns = is_pac(source.trial, source.failures(erm, cls), 2 * d)
    with steps():
        use(ideal_boxes_shatter_few, d, source)
        use(boxes_never_fail, d, source, target, deciding(source, erm, cls, 2 * d))
    assert learns


@proof(of=ideal_point_erm, main=True, using=LEARNERS)
def halfspaces_are_pac(
    erm: Erm[Vector, Vector], d: Few, source: Source[Vector], target: Vector
) -> None:
    """It is one of half-spaces of $ℝ^d$, with the sample size for dimension $d + 1$."""
    assume_vectors(d, source)
    assume(len(target) == d + 1)
    source.assume_realizable(cls := halfspaces(d), target)
    learns = is_pac(source.trial, source.failures(erm, cls), d + 1)
    with steps():
        use(ideal_halfspaces_shatter_few, d, source)
        use(halfspaces_never_fail, d, source, target, deciding(source, erm, cls, d + 1))
    assert learns


thresholds_are_pac.control(minds_only_the_zeros)
intervals_are_pac.control(minds_only_the_zeros)
boxes_are_pac.control(minds_only_the_zeros)
halfspaces_are_pac.control(minds_only_the_zeros)

ONE_ATOM = Trial(Distribution.uniform([(0, 1)]), 16, 9, Rational(5, 6), Rational(5, 6))
ON_THE_LINE, IN_SPACE = Source(ONE_ATOM, lambda _: NUMBER), Source(ONE_ATOM, lambda _: VECTOR)
thresholds_are_pac.pin(source=ON_THE_LINE, target=-ONE)
intervals_are_pac.pin(source=ON_THE_LINE, target=(-ONE, ONE))
boxes_are_pac.pin(d=1, source=IN_SPACE, target=(-ONE, ONE))
halfspaces_are_pac.pin(d=1, source=IN_SPACE, target=(ONE, ONE))


# The steps.


def ideal_class(source: Source[X], cls: Presentation[Index, X]) -> Listed[int, Index, X]:
    """The hypotheses of the ideal points, on the atoms."""
    ideal, points = cls.indices.ideal_points, points_of(source.trial.law)
    members = CountableClass(lambda k: source.hypothesis(cls, ideal(abs(k))), is_infinite=True)
    return Listed(members, points, lambda j: source.place(j).point, lambda k: ideal(abs(k)))


def deciding(source: Source[X], erm: Erm[Index, X], cls: Presentation[Index, X], d: int) -> Draws:
    """The one sample that decides whether the search is PAC."""
    failures = source.failures(erm, cls)
    sample = deciding_sample(source.trial, failures, ideal_class(source, cls).cls, d)
    failures.errs(sample)  # for what the search's contract says of its answer there
    return sample


def drawn(
    source: Source[X], cls: Presentation[Index, X], target: Index, sample: Draws
) -> Examples[X]:
    source.assume_realizable(cls, target)
    assume(all(z in source.trial.law.support for z in sample), "each example is an atom")
    return [(source.place(j), y) for j, y in sample]


def has_no_failure(source: Source[X], cls: Presentation[Index, X], sample: Draws) -> bool:
    """Whether the search errs on the sample only if some fit does, and answers if it must."""
    failures, ideal = source.failures(ideal_point_erm, cls), ideal_class(source, cls).cls
    is_silent = failures.must_answer and failures.never_answers(sample)
    return not (
        (failures.errs(sample) and each_fit_is_good(source.trial, ideal, sample)) or is_silent
    )


@lemma(using=LEARNERS)
def thresholds_never_fail(source: Source[Rational], target: Rational, sample: Draws) -> None:
    """Theorem 4.2 of thresholds, on a sample of atoms."""
    examples = drawn(source, thresholds(), target, sample)
    with steps():
        use(thresholds_have_an_erm, examples, target, source.trial.fuel)
    assert has_no_failure(source, thresholds(), sample)


@lemma(using=LEARNERS)
def intervals_never_fail(source: Source[Rational], target: Vector, sample: Draws) -> None:
    """The same, of intervals."""
    assume(len(target) == 2)
    examples = drawn(source, intervals(), target, sample)
    with steps():
        use(intervals_have_an_erm, examples, target, source.trial.fuel)
    assert has_no_failure(source, intervals(), sample)


@lemma(using=LEARNERS)
def boxes_never_fail(d: Few, source: Source[Vector], target: Vector, sample: Draws) -> None:
    """The same, of boxes."""
    assume_vectors(d, source)
    assume(len(target) == 2 * d)
    examples = drawn(source, boxes(d), target, sample)
    with steps():
        use(boxes_have_an_erm, d, examples, target, source.trial.fuel)
    assert has_no_failure(source, boxes(d), sample)


@lemma(using=LEARNERS)
def stumps_never_fail(d: Few, source: Source[Vector], target: Vector, sample: Draws) -> None:
    """The same, of stumps."""
    assume_vectors(d, source)
    assume(is_stump(target, d))
    examples = drawn(source, stumps(d), target, sample)
    with steps():
        use(stumps_have_an_erm, d, examples, target, source.trial.fuel)
    assert has_no_failure(source, stumps(d), sample)


@lemma(using=LEARNERS)
def halfspaces_never_fail(d: Few, source: Source[Vector], target: Vector, sample: Draws) -> None:
    """The same, of half-spaces."""
    assume_vectors(d, source)
    assume(len(target) == d + 1)
    examples = drawn(source, halfspaces(d), target, sample)
    with steps():
        use(halfspaces_have_an_erm, d, examples, target, source.trial.fuel)
    assert has_no_failure(source, halfspaces(d), sample)


def for_each(listed: Listed[int, Index, X], show: Callable[[Index, X], None]) -> None:
    for k in every(NATURALS):
        for j in listed.points:
            show(listed.index(k), listed.place(j))


@lemma(using=RULES)
def ideal_intervals_shatter_few(source: Source[Rational]) -> None:
    """On the atoms, the ideal intervals have dimension at most 2."""
    listed = ideal_class(source, intervals())
    with steps():
        for_each(listed, lambda index, x: unfold_box(1, index, (x,)))
        use(listed_intervals_shatter_at_most_2, listed)
    assert listed.has_dimension(2)


@lemma(using=RULES)
def ideal_boxes_shatter_few(d: Few, source: Source[Vector]) -> None:
    """On the atoms, the ideal boxes have dimension at most $2d$."""
    assume_vectors(d, source)
    listed = ideal_class(source, boxes(d))
    with steps():
        for_each(listed, lambda index, x: unfold_box(d, index, x))
        use(listed_boxes_shatter_at_most_2d, listed, d)
    assert listed.has_dimension(2 * d)


@lemma(using=[*RULES, one_more_point_has_too_many])
def ideal_stumps_shatter_few(d: Few, source: Source[Vector]) -> None:
    """On the atoms, the ideal stumps have dimension at most `stump_dimension_bound(d)`."""
    assume_vectors(d, source)
    listed = ideal_class(source, stumps(d))
    with steps():
        for_each(listed, lambda index, x: unfold_stump(d, index, x))
        use(listed_stumps_shatter_few, listed, d)
    assert listed.has_dimension(stump_dimension_bound(d))


@lemma(using=RULES)
def ideal_halfspaces_shatter_few(d: Few, source: Source[Vector]) -> None:
    """On the atoms, the ideal half-spaces have dimension at most $d + 1$."""
    assume_vectors(d, source)
    listed = ideal_class(source, halfspaces(d))
    with steps():
        for_each(listed, lambda index, x: unfold_halfspace(d, index, x))
        use(listed_halfspaces_shatter_at_most_d_plus_1, listed, d)
    assert listed.has_dimension(d + 1)
