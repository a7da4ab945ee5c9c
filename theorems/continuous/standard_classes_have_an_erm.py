"""Theorem 4.2 for the five standard classes.

Statement: take thresholds, intervals, or boxes, stumps or half-spaces in any dimension. Let some
names name points of the class's declared domain, and let a real index give those points their
labels. Then from some fuel on `ideal_point_erm` halts on the names, with the first ideal point that
gives the points their labels. An answer is that one even on points outside the domain.

Why: move the index a little, so that it holds fewer points but still each with the label 1. An
ideal point near enough to the moved index fits. No point of the domain is on its boundary, or on
that of an earlier one, so each test on the way halts.

Not checked: a plain run has only rational points, which lie outside the domains. So only the prover
sees the search halt here, and `ideal_point_erm` runs it on irrational points.

Source: the talk, the examples after Theorem 4.2.

Uses: searches, class_promises, ideal_indices
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, every, proof, steps, use
from compac.kernel import (
    NATURALS,
    IdealPoint,
    Name,
    Outcome,
    Presentation,
    Rational,
    Sample,
    Vector,
    boxes,
    halfspaces,
    ideal_point_erm,
    intervals,
    stumps,
    thresholds,
)
from compac.strategies import integers
from compac.theorems.classical.growth_functions import is_stump
from compac.theorems.contracts.class_promises import (
    DOMAINS,
    box_keeps_its_radius,
    halfspace_keeps_its_radius,
    irrationals_are_off_each_box,
    irrationals_are_off_each_interval,
    irrationals_are_off_each_stump,
    irrationals_are_off_each_threshold,
    is_in,
    its_domain_is_off_each_halfspace,
    stump_keeps_its_radius,
)
from compac.theorems.contracts.erm_laws import first_fit_is_total
from compac.theorems.contracts.ideal_indices import (
    a_rational_box_agrees,
    a_rational_halfspace_agrees,
    a_rational_interval_agrees,
    a_rational_stump_agrees,
    a_rational_threshold_agrees,
)
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.contracts.searches import (
    Examples,
    apply_theorem_4_2,
    assume_realizable,
    is_done_from_some_fuel,
    is_first_fit,
    names_of,
)
from compac.theory import NamedPoint

Index = TypeVar("Index")
X = TypeVar("X")

Erm: TypeAlias = Callable[
    [Presentation[Index, X], Sample[Name[X], int], int], Outcome[IdealPoint[Index]]
]
Few: TypeAlias = Annotated[int, integers(1, 2)]
Fuel: TypeAlias = Annotated[int, integers(0, 12)]

CLASSES = *DOMAINS, tolerance_is_positive, first_fit_is_total


def assume_dimension(d: int, examples: Examples[Vector]) -> None:
    """Each point, and each entry of its name, has d coordinates."""
    assume(d >= 1 and all(len(x.point) == d for x, _ in examples))
    assume(all(len(x.name(n)) == d for x, _ in examples for n in every(NATURALS)))


def halts_in_the_domain(
    cls: Presentation[Index, X],
    examples: Examples[X],
    run: Callable[[int], Outcome[IdealPoint[Index]]],
) -> bool:
    return is_done_from_some_fuel(run) or not all(is_in(cls.points, x.point) for x, _ in examples)


@proof(of=ideal_point_erm, main=True, using=CLASSES)
def thresholds_have_an_erm(
    erm: Erm[Rational, Rational], examples: Examples[Rational], target: Rational, fuel: Fuel
) -> None:
    """Theorem 4.2 holds of thresholds, on ℝ∖ℚ."""
    cls, sample = thresholds(), names_of(examples)
    assume(fuel >= 0)
    assume_realizable(cls, examples, target)
    with steps():
        use(a_rational_threshold_agrees, target, [x.point for x, _ in examples])
        apply_theorem_4_2(
            cls,
            examples,
            fuel,
            lambda cutoff, entry, x: None,
            lambda k, x: use(irrationals_are_off_each_threshold, k, x),
        )
    assert is_first_fit(cls, erm(cls, sample, fuel), examples)
    assert halts_in_the_domain(cls, examples, lambda n: erm(cls, sample, n))


@proof(of=ideal_point_erm, main=True, using=CLASSES)
def intervals_have_an_erm(
    erm: Erm[Vector, Rational], examples: Examples[Rational], target: Vector, fuel: Fuel
) -> None:
    """Theorem 4.2 holds of intervals, on ℝ∖ℚ."""
    cls, sample = intervals(), names_of(examples)
    assume(fuel >= 0 and len(target) == 2)
    assume_realizable(cls, examples, target)
    with steps():
        use(a_rational_interval_agrees, target, [x.point for x, _ in examples])
        apply_theorem_4_2(
            cls,
            examples,
            fuel,
            lambda ends, entry, x: use(box_keeps_its_radius, 1, ends, (entry,), (x,)),
            lambda k, x: use(irrationals_are_off_each_interval, k, x),
        )
    assert is_first_fit(cls, erm(cls, sample, fuel), examples)
    assert halts_in_the_domain(cls, examples, lambda n: erm(cls, sample, n))


@proof(of=ideal_point_erm, main=True, using=CLASSES)
def boxes_have_an_erm(
    erm: Erm[Vector, Vector], d: Few, examples: Examples[Vector], target: Vector, fuel: Fuel
) -> None:
    """Theorem 4.2 holds of boxes, on the points whose $d$ coordinates are irrational."""
    assume_dimension(d, examples)
    cls, sample = boxes(d), names_of(examples)
    assume(fuel >= 0 and len(target) == 2 * d)
    assume_realizable(cls, examples, target)
    with steps():
        use(a_rational_box_agrees, d, target, [x.point for x, _ in examples])
        apply_theorem_4_2(
            cls,
            examples,
            fuel,
            lambda sides, entry, x: use(box_keeps_its_radius, d, sides, entry, x),
            lambda k, x: use(irrationals_are_off_each_box, d, k, x),
        )
    assert is_first_fit(cls, erm(cls, sample, fuel), examples)
    assert halts_in_the_domain(cls, examples, lambda n: erm(cls, sample, n))


@proof(of=ideal_point_erm, main=True, using=CLASSES)
def stumps_have_an_erm(
    erm: Erm[Vector, Vector], d: Few, examples: Examples[Vector], target: Vector, fuel: Fuel
) -> None:
    """Theorem 4.2 holds of stumps, on the points whose $d$ coordinates are irrational."""
    assume_dimension(d, examples)
    cls, sample = stumps(d), names_of(examples)
    assume(fuel >= 0 and is_stump(target, d))
    assume_realizable(cls, examples, target)
    with steps():
        use(a_rational_stump_agrees, d, target, [x.point for x, _ in examples])
        apply_theorem_4_2(
            cls,
            examples,
            fuel,
            lambda index, entry, x: use(stump_keeps_its_radius, d, index, entry, x),
            lambda k, x: use(irrationals_are_off_each_stump, d, k, x),
        )
    assert is_first_fit(cls, erm(cls, sample, fuel), examples)
    assert halts_in_the_domain(cls, examples, lambda n: erm(cls, sample, n))


@proof(of=ideal_point_erm, main=True, using=CLASSES)
def halfspaces_have_an_erm(
    erm: Erm[Vector, Vector], d: Few, examples: Examples[Vector], target: Vector, fuel: Fuel
) -> None:
    """Theorem 4.2 holds of half-spaces, on the points of $ℝ^d$ off each rational hyperplane."""
    assume_dimension(d, examples)
    cls, sample = halfspaces(d), names_of(examples)
    assume(fuel >= 0 and len(target) == d + 1)
    assume_realizable(cls, examples, target)
    with steps():
        use(a_rational_halfspace_agrees, d, target, [x.point for x, _ in examples])
        apply_theorem_4_2(
            cls,
            examples,
            fuel,
            lambda index, entry, x: use(halfspace_keeps_its_radius, d, index, entry, x),
            lambda k, x: use(its_domain_is_off_each_halfspace, d, k, x),
        )
    assert is_first_fit(cls, erm(cls, sample, fuel), examples)
    assert halts_in_the_domain(cls, examples, lambda n: erm(cls, sample, n))


def minds_only_the_zeros(
    cls: Presentation[Index, X], sample: Sample[Name[X], int], fuel: int
) -> Outcome[IdealPoint[Index]]:
    """Checks that each 0 lies outside, and forgets the 1s."""
    return ideal_point_erm(cls, [(x, y) for x, y in sample if y == 0], fuel)


thresholds_have_an_erm.control(minds_only_the_zeros)
intervals_have_an_erm.control(minds_only_the_zeros)
boxes_have_an_erm.control(minds_only_the_zeros)
stumps_have_an_erm.control(minds_only_the_zeros)
halfspaces_have_an_erm.control(minds_only_the_zeros)

# The first ideal point of each class leaves out -1/16, which each of these targets holds.
ONE, POINT = Rational(1), Rational(-1, 16)
NUMBER = NamedPoint(POINT, Name.constant(POINT))
VECTOR = NamedPoint((POINT,), Name.constant((POINT,)))
ON_THE_LINE, IN_SPACE = ((NUMBER, 1),), ((VECTOR, 1),)
thresholds_have_an_erm.pin(examples=ON_THE_LINE, target=-ONE, fuel=9)
intervals_have_an_erm.pin(examples=ON_THE_LINE, target=(-ONE, ONE), fuel=9)
boxes_have_an_erm.pin(d=1, examples=IN_SPACE, target=(-ONE, ONE), fuel=9)
stumps_have_an_erm.pin(d=1, examples=IN_SPACE, target=(0 * ONE, ONE, -ONE), fuel=9)
halfspaces_have_an_erm.pin(d=1, examples=IN_SPACE, target=(ONE, ONE), fuel=9)
