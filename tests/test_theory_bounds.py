"""The bounds and sample sizes as a user calls them: known values, and what they refuse."""

import math
from fractions import Fraction

import pytest

from compac.kernel import (
    Distribution,
    Done,
    InvalidArgument,
    LimitExceeded,
    Pending,
    Rational,
    sample_expectation,
)
from compac.strategies.reference.labellings import Grid
from compac.strategies.reference.risk import tail_strays
from compac.theory import bounds, dimensions
from compac.theory.bounds import agnostic_sample_size, realizable_sample_size
from compac.theory.no_free_lunch import Defeat, defeat

TENTH = Rational(1, 10)
THRESHOLDS = dimensions.threshold_capacity()


@pytest.mark.parametrize("d", [1, 3, 1000])
@pytest.mark.parametrize("epsilon", [0.3, 0.1, 0.001])
@pytest.mark.parametrize("delta", [0.9, 0.05, 1e-200])
def test_sample_sizes_are_their_formulas_rounded_up(d, epsilon, delta):
    bits = max(4 * math.log2(2 / delta), 8 * d * math.log2(13 / epsilon))
    assert realizable_sample_size(d, epsilon, delta) == math.ceil(bits / epsilon)
    nats = 2 * d * math.log(12 / epsilon) + math.log(4 / delta)
    assert agnostic_sample_size(d, epsilon, delta) == math.ceil(64 * nats / epsilon**2)


def test_a_size_that_is_a_whole_number_is_not_rounded():
    assert realizable_sample_size(1, "1/2", Fraction(1, 2**59)) == 8 * 60
    assert realizable_sample_size(1, "1/2", Fraction(1, 2**59 + 1)) == 8 * 60 + 1
    assert realizable_sample_size(1, "13/16", "0.5") == math.ceil(8 * 4 * 16 / 13)


@pytest.mark.parametrize("size", [realizable_sample_size, agnostic_sample_size])
@pytest.mark.parametrize(
    "arguments",
    [
        (0, 0.1, 0.1),
        (1.5, 0.1, 0.1),
        (1, 0, 0.1),
        (1, 1, 0.1),
        (1, math.nan, 0.1),
        (1, 0.1, 0),
        (1, 0.1, 1),
        (1, 0.1, "5%"),
    ],
)
def test_sample_sizes_refuse_what_their_theorems_leave_out(size, arguments):
    with pytest.raises(InvalidArgument):
        size(*arguments)


def test_an_absurd_sample_size_is_given_up_on():
    with pytest.raises(LimitExceeded):
        agnostic_sample_size(1, "1e-3000", "0.5")


@pytest.mark.parametrize("size", [realizable_sample_size, agnostic_sample_size])
def test_a_size_far_past_the_precision_is_refused_with_no_approximation(size, monkeypatch):
    monkeypatch.delattr("compac.kernel.Real.approximate")
    with pytest.raises(LimitExceeded):
        size(10, "1e-100000", "0.1")


def test_a_tiny_epsilon_or_delta_has_its_size():
    nats = 20 * math.log(120) + math.log(4) + 100_000 * math.log(10)
    assert agnostic_sample_size(10, "0.1", "1e-100000") == math.ceil(6400 * nats)
    nats = 20 * (math.log(12) + 300 * math.log(10)) + math.log(40)
    assert agnostic_sample_size(10, "1e-300", "0.1") // 10**600 == math.floor(64 * nats)


@pytest.mark.parametrize(
    ("real", "expected"),
    [
        (bounds.vc_bound(THRESHOLDS, TENTH, 8000), 4 * 16001 * math.exp(-10)),
        (bounds.blumer_bound(THRESHOLDS, TENTH, 200), 2 * 401 / 2**10),
        (bounds.dkw_bound(dimensions.box_capacity(1), TENTH, 800), 4 / math.e),
        (bounds.realizable_bound(2, TENTH, 200), 2 * (1 + 400 + 79800) / 2**10),
        (bounds.agnostic_bound(1, TENTH, 32000), 4 * 64001 * math.exp(-10)),
        (bounds.threshold_margin(100, TENTH), math.sqrt(2 * math.log(20) / 100)),
    ],
)
def test_bounds_have_their_published_constants(real, expected):
    assert float(real.approximate(40, 1024).value) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (dimensions.sauer_bound, (-1, 1)),
        (dimensions.sauer_bound, (1, -1)),
        (bounds.union_bound, (0, TENTH, 1)),
        (bounds.union_bound, (2, Rational(2), 1)),
        (bounds.threshold_bound, (3, TENTH, 1)),
        (bounds.threshold_bound, (2, TENTH, -1)),
        (bounds.realizable_bound, (1, Rational(0), 1)),
        (bounds.agnostic_bound, (1, TENTH, 0)),
        (defeat, (lambda _: abs, [], 0)),
        (defeat, (lambda _: abs, [0, 0], 1)),
        (defeat, (lambda _: abs, [0, 1], -1)),
    ],
)
def test_a_public_function_refuses_nonsense(function, arguments):
    with pytest.raises(InvalidArgument):
        function(*arguments)


def test_sauers_bound_counts_small_sets():
    assert [dimensions.sauer_bound(m, 3) for m in range(8)] == [1, 2, 4, 8, 15, 26, 42, 64]
    assert dimensions.sauer_bound(5000, 10**12) == 2**5000


def test_only_one_block_can_weigh_over_a_half():
    assert bounds.threshold_bound(2, Rational(3, 4), 2) == Rational(1, 8)


def test_the_search_for_a_defeat_lists_no_labellings_ahead():
    assert defeat(lambda _: lambda _: 1, range(60), 1) == Done(Defeat((0,) * 60, Rational(1)))
    assert defeat(lambda sample: dict(sample).get, [0], 1) == Pending()


def test_the_grids_hold_every_threshold_function():
    """There are 58 on a 3 × 3 grid, and 104 of three Boolean variables."""
    assert [len(Grid(*shape).halfspaces.rows) for shape in [(3, 2), (2, 3)]] == [58, 104]


@pytest.mark.parametrize("m", [1, 2, 3])
@pytest.mark.parametrize("t", [Rational(1, 6), Rational(1, 2), Rational(5, 6)])
def test_the_law_of_one_tail_matches_a_sum_over_sixths(m, t):
    """Only the sixth of the unit interval that a draw falls in matters, for these m and t."""

    def strays(cells):
        return any(Rational(cell, 6) - Rational(k, m) >= t for k, cell in enumerate(sorted(cells)))

    assert tail_strays(m, t) == sample_expectation(Distribution.uniform(range(6)), m, strays)
