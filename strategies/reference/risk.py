"""Exact probabilities about samples, for the bounds to be held against."""

from collections.abc import Sequence
from math import comb
from typing import TypeAlias

from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    failure_probability,
    finite_erm,
    thresholds,
    true_error,
)

_Law: TypeAlias = Distribution[tuple[int, int]]
_Hypotheses: TypeAlias = Sequence[Hypothesis[int, int]]

THRESHOLDS_ON_THREE_POINTS = FiniteClass.of(
    [thresholds().hypothesis(Rational(c)) for c in range(-1, 3)], [Rational(x) for x in range(3)]
).hypotheses()
"""The four thresholds on the points 0, 1 and 2. The lowest cutoff comes first."""


def worst_first(hypotheses: _Hypotheses, law: _Law) -> _Hypotheses:
    """The hypotheses by falling true error. The first best fit among these is the worst ERM."""
    return sorted(hypotheses, key=lambda h: true_error(h, law), reverse=True)


def erm_failure(order: _Hypotheses, law: _Law, m: int, epsilon: Rational) -> Rational:
    """The chance that the first best fit to the set of examples seen has error ε or more."""
    return failure_probability(
        lambda sample: order[finite_erm(order, sample)], law, m, epsilon.__le__, sees="set"
    )


def worst_erm_failure(hypotheses: _Hypotheses, law: _Law, m: int, epsilon: Rational) -> Rational:
    """`erm_failure` for the ERM that breaks each tie in favour of the greatest true error."""
    return erm_failure(worst_first(hypotheses, law), law, m, epsilon)


def misses_a_coupon(coupons: int, m: int) -> Rational:
    """The chance that m uniform draws leave some coupon unseen, by inclusion and exclusion."""
    onto = sum((-1) ** k * comb(coupons, k) * (coupons - k) ** m for k in range(coupons + 1))
    return 1 - Rational(onto, coupons**m)


def tail_strays(m: int, t: Rational) -> Rational:
    """The chance that a continuous distribution function is somewhere t > 0 over its empirical one.

    This is the formula credited to Birnbaum and Tingey. Atoms can only lower the chance.
    """
    reached = [(j, t + Rational(j, m)) for j in range(m) if t + Rational(j, m) < 1]
    return t * sum(comb(m, j) * x ** (j - 1) * (1 - x) ** (m - j) for j, x in reached)
