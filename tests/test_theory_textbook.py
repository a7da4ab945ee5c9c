"""Known values of the textbook's bounds and learners, and what they refuse."""

from fractions import Fraction
from math import comb

import pytest

from compac.kernel import (
    CompacError,
    Distribution,
    FiniteClass,
    Rational,
    Real,
    sample_expectation,
    tolerance,
)
from compac.theory import (
    compression_bound,
    hoeffding_bound,
    perceptron_weights,
    radon_weights,
    real_expectation,
    real_sample_expectation,
    weighted_majority_learner,
)

LAW = Distribution.weighted([(0, 1), (1, 2), (5, 4)])
EXPERTS = FiniteClass(((0, 1), (1, 0), (1, 0), (1, 0)))


def is_near(x, value, bits=60):
    return abs(x.approximate(bits + 1, 1000).value - Rational(value)) < tolerance(bits)


@pytest.mark.parametrize(
    ("sees", "value"), [("order", lambda s: s[0] + 2 * s[1] ** 2), ("counts", sum), ("set", max)]
)
def test_a_real_expectation_agrees_with_the_rational_one(sees, value):
    found = real_sample_expectation(LAW, 3, lambda s: Real.of(value(s)).exp().log(), sees=sees)
    assert is_near(found, sample_expectation(LAW, 3, value))
    assert is_near(real_expectation(LAW, lambda x: Real.of(x).sqrt() ** 2), "22/7")


def test_the_bounds_have_their_stated_values():
    assert is_near(hoeffding_bound(2, "0.1", 200), "0.367879441171442321595524")
    for size, epsilon, m in [(0, "1/3", 4), (3, "2/7", 40), (9, "0.5", 5), (2, 1, 2), (1, 1, 2)]:
        terms = (comb(m, j) * (1 - Fraction(epsilon)) ** (m - j) for j in range(min(size, m) + 1))
        assert compression_bound(size, epsilon, m) == sum(terms)


def test_the_learners_and_the_partition_on_small_cases():
    assert perceptron_weights([((1, 2), 1), ((1, 1), 1), ((0, 1), -1)], 2) == [
        (0, 0),
        (1, 2),
        (1, 2),
        (1, 1),
    ]
    vote = weighted_majority_learner(EXPERTS, "1/2").predict
    assert [vote([(0, 0)] * k, 1) for k in range(3)] == [0, 0, 1]
    half = Rational(1, 2)
    assert radon_weights([(0, 0), (1, 0), (0, 1), (1, 1)]) == [half, -half, -half, half]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: hoeffding_bound(0, 1, 1), "width"),
        (lambda: hoeffding_bound(1, -1, 1), "ε"),
        (lambda: compression_bound(-1, "0.1", 5), "size"),
        (lambda: compression_bound(1, "0.1", 10**9), "bits"),
        (lambda: perceptron_weights([((1,), 0)], 1), "1 and -1"),
        (lambda: perceptron_weights([((1, 2), 1)], 1), "each dimension"),
        (lambda: weighted_majority_learner(EXPERTS, 1), "β"),
        (lambda: weighted_majority_learner(EXPERTS, 0).predict([], -1), "below 2"),
        (lambda: radon_weights([(0,), (1,)]), "d \\+ 2"),
        (lambda: radon_weights([(0,), (1,), (2, 3)]), "one dimension"),
        (lambda: real_expectation(LAW, lambda x: x / 3), "float"),
    ],
)
def test_nonsense_is_refused(call, words):
    with pytest.raises(CompacError, match=words):
        call()
