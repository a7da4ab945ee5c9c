"""Theorem 4.2, applied to intervals that are centred on 0.

Statement: the index r gives x the label 1 when |x| < r. On a sample that some real r fits, and
whose points are irrational, the search through the rationals answers from some fuel on, with a
radius that fits.

Why: the theorem's hypotheses about the class follow from its rule, and the rationals are dense.
What is left is about the sample.

Not checked: a sample with a point at an end of the target.

Source: our own example.
"""

from collections.abc import Callable, Sequence

from compac.claims import assume, every, proof, steps, use
from compac.kernel import (
    IRRATIONALS,
    NATURALS,
    RATIONALS,
    REALS,
    Done,
    IdealPoint,
    Name,
    Outcome,
    Presentation,
    Rational,
    ideal_point_erm,
    signed,
    tolerance,
)
from compac.theorems.continuous.ideal_point_erm import the_search_finds_the_first_fit
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.lemmas.rational_list import the_list_is_dense
from compac.theory import LearningProblem, NamedPoint, Semantics

Class = Presentation[Rational, Rational]
Names = Sequence[tuple[Name[Rational], int]]
Erm = Callable[[Class, Names, int], Outcome[IdealPoint[Rational]]]

CENTRED = Presentation("centred", REALS, IRRATIONALS, lambda r, x: signed(r - abs(x)), labels=2)

SEMANTICS = Semantics(
    CENTRED,
    label=lambda r, x: int(abs(x) < r),
    between_points=lambda a, b: abs(a - b),
    between_indices=lambda a, b: abs(a - b),
    clearance=lambda r, x: abs(r - abs(x)) / 2,
    margin=lambda r, x: abs(r - abs(x)),
)


@proof(of=ideal_point_erm, main=True, using=[tolerance_is_positive])
def centred_intervals_have_an_erm(
    erm: Erm, examples: Sequence[tuple[NamedPoint[Rational], int]], radius: Rational, fuel: int
) -> None:
    """An answer fits the points themselves, and from some fuel on there is one."""
    problem, points = LearningProblem(SEMANTICS, examples, radius), [x for x, _ in examples]
    assume(fuel >= 0)
    assume(
        all(abs(x.name(n) - x.point) < tolerance(n) for x in points for n in every(NATURALS)),
        "each name is a name of its point",
    )
    assume(
        all(abs(x.point) != RATIONALS(k) for x in points for k in every(NATURALS)),
        "the points are irrational",
    )
    assume(problem.is_fitted_by(radius), "the radius fits")
    assume(all(abs(x.point) != radius for x in points), "no point is at an end")
    with steps():
        for n in every(NATURALS):
            use(the_list_is_dense, radius, radius + tolerance(n))
        use(the_search_finds_the_first_fit, problem, fuel)
    if isinstance(found := erm(CENTRED, problem.sample, fuel), Done):
        assert problem.is_fitted_by(found.value.value)
    assert any(
        all(
            isinstance(erm(CENTRED, problem.sample, more), Done)
            for more in every(NATURALS)
            if more >= enough
        )
        for enough in every(NATURALS)
    )


@centred_intervals_have_an_erm.control
def ignores_the_first_example(
    centred: Class, sample: Names, fuel: int
) -> Outcome[IdealPoint[Rational]]:
    """Counts the examples from 1."""
    return ideal_point_erm(centred, sample[1:], fuel)


# No plain number is irrational, so the one plain case that meets the hypotheses has no examples.
centred_intervals_have_an_erm.pin(examples=(), radius=Rational(0), fuel=1)
