"""The worst ERM's failure probability, by inclusion and exclusion.

Statement: take a finite class and a distribution of finite support. Some hypothesis with error $ε$
or more fits a sample of its atoms just when the sample avoids a minimal one of their sets of
mistakes. Inclusion and exclusion over those sets gives the same probability as the core's sum.

Why: a sample that avoids a set avoids each of its subsets.

Not checked: large classes other than the four that are built here.

Source: our own derivation.

Uses: risk_laws
"""

from collections.abc import Callable
from itertools import product
from typing import Annotated

from compac.claims import claim, telling
from compac.fast.risk import worst_erm_failure
from compac.kernel import (
    Distribution,
    FiniteClass,
    Rational,
    Sample,
    empirical_error,
    sample_expectation,
    true_error,
)
from compac.strategies import Draw, domain, finite_classes, large_cases, sized

Law = Distribution[tuple[int, int]]
Problem = tuple[FiniteClass, Law, int, Rational]
"""A class, a distribution, the size of a sample, and ε."""


@domain(
    "any class and labels on {points} points, with weights 1 to {top}, a size of 0 to {most}, and "
    "ε = 1/2, 1/3 or 1/4"
)
def small_problems(draw: Draw, points: int, top: int, most: int) -> Problem:
    cls = draw(finite_classes(points))
    law = Distribution.weighted(((x, draw.index(2)), 1 + draw.index(top)) for x in range(points))
    return cls, law, draw.index(most + 1), Rational(1, 2 + draw.index(3))


def all_zero(weights: list[int]) -> Law:
    """The law that gives those weights to the points 0, 1, 2, ..., each with the label 0."""
    return Distribution.weighted(((x, 0), weight) for x, weight in enumerate(weights))


def indicators(points: int, *sets: range) -> FiniteClass:
    return FiniteClass(tuple(tuple(int(x in some) for x in range(points)) for some in sets))


def bad_hypotheses_last(draw: Draw) -> Problem:
    points = draw.towards(3, 9)
    rows = sorted(product((0, 1), repeat=points), key=sum)
    return FiniteClass(tuple(rows)), all_zero([1] * points), 3, Rational(2, 3)


def many_unions(draw: Draw) -> Problem:
    points, size = draw.towards(4, 10), draw.towards(0, 1_200)
    singletons = indicators(points, *(range(x, x + 1) for x in range(points)))
    return singletons, all_zero([1 + draw.index(6) for _ in range(points)]), size, Rational(1, 60)


def errors_that_nearly_tie(draw: Draw) -> Problem:
    """One hypothesis has the error ε, and the other just less."""
    weight = draw.integer(1) * 2**64 + 1
    law = all_zero([weight, weight + 1, weight + 3])
    return indicators(3, range(1), range(1, 2)), law, 2, Rational(weight + 1, 3 * weight + 4)


def many_atoms(draw: Draw) -> Problem:
    points = draw.towards(2, 320)
    cls = indicators(points, range(1, points, 2), range(points // 2, points))
    return cls, all_zero([1 + draw.index(6) for _ in range(points)]), 1, Rational(1, 4)


PROBLEMS = large_cases(
    small_problems(sized(5, proof=3), top=sized(4, proof=1), most=sized(9, proof=3)),
    bad_hypotheses_last,
    many_unions,
    errors_that_nearly_tie,
    many_atoms,
    turns=6,
)


@claim(of=worst_erm_failure)
def failure_matches_core(
    failure: Callable[[FiniteClass, Law, int, Rational], Rational],
    problem: Annotated[Problem, PROBLEMS],
) -> None:
    """Inclusion and exclusion gives the same probability as the core's sum does, that some
    hypothesis with error $ε$ or more fits the sample."""
    cls, law, size, epsilon = problem
    bad = [h for h in cls.hypotheses() if true_error(h, law) >= epsilon]

    def some_fits(sample: Sample[int, int]) -> bool:
        return any(empirical_error(h, sample) == 0 for h in bad)

    is_small = len(law.atoms) <= 10
    expected = sample_expectation(law, size, some_fits, sees="set" if is_small else "order")
    telling(0 < expected < 1)
    assert failure(cls, law, size, epsilon) == expected


@failure_matches_core.control
def stops_at_the_union_bound(cls: FiniteClass, law: Law, size: int, epsilon: Rational) -> Rational:
    """Adds up the hypotheses' chances, and never takes off the overlaps."""
    errors = [true_error(row.__getitem__, law) for row in set(cls.rows)]
    return Rational(sum((1 - error) ** size for error in errors if error >= epsilon))
