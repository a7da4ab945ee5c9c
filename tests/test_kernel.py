"""What the claims can't reach: depth, size, and the edges with Python's own types."""

from fractions import Fraction

import pytest
from hypothesis import given

from compac.fast.reals import approximate
from compac.kernel import Done, Pending, Rational, Real, Undefined, tolerance
from compac.strategies import real_points, to_hypothesis


def orbit(steps, c):
    x = Real.of("1/8")
    for _ in range(steps):
        x = c * x * (1 - x)
    return x


def test_an_orbit_ten_thousand_steps_deep_with_shared_subterms():
    # For c = 3/2 the orbit is drawn to 1/3, so the value is known without the code under test.
    x = orbit(10_000, Fraction(3, 2))
    assert abs(x.approximate(30, 10**5).value - Rational(1, 3)) < tolerance(30)
    assert repr(x) == "<a real>"


def test_both_evaluators_follow_a_chaotic_orbit():
    x = orbit(1500, Fraction(15, 4))
    assert x.approximate(60, 500) == Pending()
    assert abs(x.approximate(60, 10**4).value - approximate(x, 60).value) < 2 * tolerance(60)


def test_a_disguised_zero_is_pending_and_a_plain_one_is_undefined():
    two = Real.of(2).sqrt() ** 2
    assert (1 / (two - 2)).approximate(5, 2000) == Pending() == approximate(1 / (two - 2), 5)
    assert two.compare(Rational(2) + tolerance(500), 2000) == Done(-1)
    with pytest.raises(Undefined):
        (1 / Real.of(0)).approximate(5, 100)


def test_rationals_meet_pythons_types():
    long = "7" * 6000 + "/3"
    assert Rational(str(Rational(long))) == Rational(long)
    assert Rational(0.1).fraction() == Fraction(0.1) != Rational("0.1").fraction()
    assert {Rational(1, 2): "found"}[Fraction(1, 2)] == "found"
    assert isinstance(Rational(1, 2) * Real.pi(), Real)
    with pytest.raises(TypeError):
        Rational(1) + 0.5


@given(to_hypothesis(real_points()))
def test_a_domain_is_a_hypothesis_strategy_and_its_names_are_names(point):
    for variant in (0, 1):
        assert all(abs(point.value - point.name(variant)(n)) < tolerance(n) for n in range(12))
