"""The bounds and sample sizes as a user calls them: known values, and what they refuse."""

import math
from fractions import Fraction

import mpmath
import pytest
from flint import fmpz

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
from compac.theory.bounds import (
    agnostic_sample_size,
    is_enough,
    realizable_sample_size,
    sample_size,
)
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


@pytest.mark.parametrize("size", [sample_size, realizable_sample_size, agnostic_sample_size])
@pytest.mark.parametrize(
    "arguments",
    [
        (-1, 0.1, 0.1),
        (1, None, 0.1),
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


def phi(points, d):
    return sum(math.comb(points, k) for k in range(d + 1))


@pytest.mark.parametrize(
    ("d", "n", "realizable", "agnostic"),
    [(1, 10, 86, 5_181), (3, 10, 202, 12_972), (4, 100, 3_547, 2_487_665)],
)
def test_the_proved_sizes_are_least_and_far_below_the_cited(d, n, realizable, agnostic):
    """At ε = 1/n and δ = 1/20, against integers alone. FLINT's hold the 38 million bits."""
    arguments = d, Fraction(1, n), "0.05"
    assert sample_size(*arguments) == realizable <= realizable_sample_size(*arguments) / 6
    assert sample_size(*arguments, agnostic=True) == agnostic
    assert agnostic <= agnostic_sample_size(*arguments) / 4
    for m, k, odds in [(realizable, n, 20), (agnostic, 4 * n * n, 40)]:
        below, above = fmpz(k) ** (m - 1), fmpz(k + 1) ** (m - 1)
        assert odds * phi(2 * m - 2, d) * below > above
        assert odds * phi(2 * m, d) * k * below <= (k + 1) * above


@pytest.mark.parametrize(("d", "epsilon"), [(4, "1e-20"), (1000, "0.1"), (0, "0.999")])
def test_the_proved_size_is_least_far_from_the_usual(d, epsilon):
    m = sample_size(d, epsilon, "1e-300")
    with mpmath.workdps(60):
        needed = [mpmath.log(phi(2 * k, d) * 10**300) / mpmath.log1p(epsilon) for k in (m - 1, m)]
        assert m - 1 < needed[0] and needed[1] <= m


@pytest.mark.parametrize("agnostic", [False, True])
@pytest.mark.parametrize(
    ("d", "epsilon", "delta"),
    [
        (10**4, "0.1", "0.05"),
        (10**100, "0.999", "0.05"),
        (1, "1e-100", "0.05"),
        (10**9, "1e-100000", "0.5"),
        (3, "0.1", "1e-100000"),
    ],
    ids=lambda value: f"{value!s:.9}",
)
def test_an_extreme_size_takes_no_search_and_is_near_the_least(
    d, epsilon, delta, agnostic, monkeypatch
):
    monkeypatch.delattr(bounds, "least_enough")
    m = sample_size(d, epsilon, delta, agnostic=agnostic)
    rate, odds = mpmath.mpf(epsilon), 1 / mpmath.mpf(delta)
    rate, odds = (rate**2 / 4, 2 * odds) if agnostic else (rate, odds)

    def needed(points):  # since (n/d)^d ≤ Φ(n, d) ≤ (en/d)^d
        return (d * mpmath.log(points / d) + mpmath.log(odds)) / mpmath.log1p(rate)

    assert m / mpmath.mpf(5) < needed(2 * m / mpmath.mpf(5)) and needed(2 * mpmath.e * m) < m


def test_is_enough_tells_a_tie_from_a_near_miss():
    tie, hair = phi(200, 2) * Fraction(2, 3) ** 100, Fraction(1, 2**20_000)
    assert is_enough(2, "1/2", tie, 100) and not is_enough(2, "1/2", tie - hair, 100)
    with mpmath.workprec(6_000):  # here the exact power would have 10^12 bits
        m = 10**11
        near = int((2 * m + 1) / (1 + mpmath.mpf("1e-9")) ** m * 2**5_000)
    verdicts = [is_enough(1, "1e-9", Fraction(top, 2**5_000), m) for top in (near, near + 1)]
    assert verdicts == [False, True]


def test_far_more_than_enough_takes_no_power():
    assert is_enough(3, "0.1", "0.05", 10**100)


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
        (realizable_sample_size, (0, TENTH, TENTH)),
        (agnostic_sample_size, (0, TENTH, TENTH)),
        (is_enough, (-1, TENTH, TENTH, 10**9)),
        (is_enough, (1, 0, TENTH, 1)),
        (is_enough, (1, TENTH, 0, 1)),
        (is_enough, (1, TENTH, TENTH, -1)),
        (is_enough, (1, TENTH, TENTH, 1e9)),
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
