"""Exact probabilities about samples, for the bounds to be held against."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations
from math import comb
from typing import TypeAlias

from compac.claims import answer
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    Real,
    failure_probability,
    finite_erm,
    thresholds,
    tolerance,
    true_error,
)

Law: TypeAlias = Distribution[tuple[int, int]]
Hypotheses: TypeAlias = Sequence[Hypothesis[int, int]]

BITS = 2048
"""Fuel for an approximation of a real."""

THRESHOLDS_ON_THREE_POINTS = FiniteClass.of(
    [thresholds().hypothesis(Rational(c)) for c in range(-1, 3)], [Rational(x) for x in range(3)]
).hypotheses()
"""The lowest cutoff comes first."""


def just_below(x: Real | int) -> Rational:
    """A rational under x, and within 2^-23 of it."""
    return answer(Real.of(x).approximate(24, BITS)) - tolerance(24)


def just_above(x: Real) -> Rational:
    return just_below(x) + tolerance(23)


def worst_first(hypotheses: Hypotheses, law: Law) -> Hypotheses:
    """In this order, the first best fit is the ERM that breaks each tie as badly as it can."""
    return sorted(hypotheses, key=lambda h: true_error(h, law), reverse=True)


def erm_failure(order: Hypotheses, law: Law, m: int, epsilon: Rational) -> Rational:
    """The chance that the first best fit to the set of examples seen has error ε or more."""
    return failure_probability(
        lambda sample: order[finite_erm(order, sample)], law, m, epsilon.__le__, sees="set"
    )


def misses_a_coupon(coupons: int, m: int) -> Rational:
    """The chance that m uniform draws leave some coupon unseen, by inclusion and exclusion."""
    onto = sum((-1) ** k * comb(coupons, k) * (coupons - k) ** m for k in range(coupons + 1))
    return 1 - Rational(onto, coupons**m)


def chance_of_what_is_seen(
    points: Sequence[Rational], m: int, event: Callable[[Sequence[Rational]], bool]
) -> Rational:
    """The chance of an event about which points turn up in m uniform draws."""
    chance = Rational(0)
    for size in range(1, len(points) + 1):
        just_these = Rational(size, len(points)) ** m * (1 - misses_a_coupon(size, m))
        chance += just_these * sum(map(event, combinations(points, size)))
    return chance


def tail_strays(m: int, t: Rational) -> Rational:
    """The chance that a continuous distribution function is somewhere t > 0 over its empirical one.

    This is the formula credited to Birnbaum and Tingey. Atoms can only lower the chance.
    """
    reached = [(j, t + Rational(j, m)) for j in range(m) if t + Rational(j, m) < 1]
    return t * sum(comb(m, j) * x ** (j - 1) * (1 - x) ** (m - j) for j, x in reached)


def mean_by_recursion(
    weights: Sequence[int], size: int, value: Callable[[list[int]], int], drawn: Sequence[int] = ()
) -> Fraction:
    """The mean of `value` on `size` draws, by conditioning on the next one. It uses no kernel."""
    if len(drawn) == size:
        return Fraction(value(list(drawn)))
    means = (
        w * mean_by_recursion(weights, size, value, [*drawn, k]) for k, w in enumerate(weights)
    )
    return sum(means, Fraction(0)) / sum(weights)
