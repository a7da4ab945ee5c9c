"""From mistakes on a sample to the true error.

Statement: let a countable class with two labels have the growth function $Π$, and VC dimension at
most $d$. Let $0 < δ < 1$. With probability $1 - δ$ or more, on $m ≥ 1$ independent examples, each
hypothesis that fits the sample has an error of at most $(Φ(2m, d)/δ)^{1/m} - 1$. With that
probability, each true error is within $((2Φ(2m, d)/δ)^{1/m} - 1)^{1/2}$ of the empirical one, if
that is below 1/2. The first margin may also be $(2/m) log_2(2Π(2m)/δ)$, or $8/m$ if that is more.
If each error is a sum of $t$ tails among $k ≥ 2$ functions, the second may be
$t (ln(k/δ)/(2m))^{1/2}$, on one side. If a threshold gives every label, the first may be
$1 - (δ/2)^{1/m}$ for thresholds.

Why: each margin solves a bound on the probability of a bad sample for $ε$. These are the margins
that `compac learn` prints, and it has `is_enough` confirm the first two. A tail is the gap, in one
direction, between a distribution function and its empirical one.

Not checked: the bounds themselves. The first two are proved in `generalisation`, and for infinite
support in `every_distribution`, given its two facts. The published ones are taken as given. Their
margins are solved for three classes each, at four sample sizes, and where $δ$ is a power of 1/2.
The last three margins are held against the exact probability in one example each, at three values
of $m$ and of $δ$. That of Blumer et al. is loose there, so a smaller constant could pass.

Source: the bounds credited to Blumer, Ehrenfeucht, Haussler and Warmuth (1989), and to Dvoretzky,
Kiefer and Wolfowitz with Massart's constant. The exact law of one tail is credited to Birnbaum and
Tingey (1951). All are cited second-hand. The first two margins, the sum over tails and the margin
for thresholds are our own derivation.

Uses: growth_functions, fundamental_theorem
"""

from collections.abc import Callable
from math import floor
from typing import Annotated

from compac.claims import at_most, claim, less_than
from compac.kernel import Distribution, Rational, Real
from compac.strategies import powers_of_a_half, sampled_from, sized
from compac.strategies.reference.estimates import either_side, just_below
from compac.strategies.reference.risk import (
    THRESHOLDS_ON_THREE_POINTS,
    misses_a_coupon,
    tail_strays,
    worst_erm_failure,
)
from compac.theory import bounds, sauer_bound
from compac.theory.dimensions import (
    Capacity,
    box_capacity,
    halfspace_capacity,
    sauer_capacity,
    stump_capacity,
    threshold_capacity,
)

SERIES = "a logarithm is summed as a series"

Margin = Callable[[Capacity, int, Rational], Real]
"""From a class's capacity, m and δ, to ε. Π, t and k are its `growth`, `tails`, `functions`."""


# Each margin inverts its bound. `either_side` gives a rational on each side of it, 2^-bits apart.
# `less_than` and `at_most` compare reals with certainty, but `at_most` passes a tie within 2^-1000.

# Π(m) is m + 1, 2Φ(m - 1, 8) for Sauer's bound Φ, or 1.
CLASSES = sampled_from(
    (threshold_capacity(), halfspace_capacity(8), sauer_capacity(0)),
    "thresholds, half-spaces of ℝ^8, or one hypothesis",
)
# (t, k) is (2, 2), (2, 12) or (4, 4).
CLASSES_WITH_TAILS = sampled_from(
    (threshold_capacity(), stump_capacity(3), box_capacity(1)),
    "thresholds, stumps on 3 features, or intervals",
)
SampleSize = Annotated[int, sampled_from((100, 1, 5 * 10**6, 2**100), "1, 100, 5·10^6 or 2^100")]
Delta = Annotated[Rational, powers_of_a_half(sized(60, proof=8, large=1_250))]
"""2^-k, for k from 1 to that size. A few large random cases reach k = 1,250."""


Dimension = Annotated[int, sampled_from((1, 9, 0), "0, 1 or 9")]
ProvedMargin = Callable[[int, int, Rational], Real]
"""From a VC dimension, m and δ, to ε."""


@claim(of=bounds.fit_margin, main=True, no_crosshair=SERIES)
def fit_margin_inverts_bound(
    margin: ProvedMargin, d: Dimension, m: SampleSize, delta: Delta
) -> None:
    """$Φ(2m, d)/(1 + ε)^m$ is over $δ$ just below the margin for a fit, and not just above it."""
    below, above = either_side(margin(d, m, delta), bits=64 + m.bit_length())
    assert not bounds.is_enough(d, below, delta, m) and bounds.is_enough(d, above, delta, m)


@fit_margin_inverts_bound.control
def power_taken_for_an_exponential(d: int, m: int, delta: Rational) -> Real:
    """Reads (1 + ε)^m as exp(εm), which is a little more."""
    return Real.of(sauer_bound(2 * m, d) / delta).log() / m


@claim(of=bounds.deviation_margin, main=True, no_crosshair=SERIES)
def deviation_margin_inverts_bound(
    margin: ProvedMargin, d: Dimension, m: SampleSize, delta: Delta
) -> None:
    """$2Φ(2m, d)/(1 + g²)^m$ is over $δ$ just below the margin for a gap, and not just above it."""
    below, above = either_side(margin(d, m, delta), bits=64 + m.bit_length())
    assert not bounds.is_enough(d, below**2, delta / 2, m)
    assert bounds.is_enough(d, above**2, delta / 2, m)


@deviation_margin_inverts_bound.control
def one_side_of_the_gap(d: int, m: int, delta: Rational) -> Real:
    """Gives all of δ to a true error that is too high, though it may be too low."""
    return bounds.fit_margin(d, m, delta).sqrt()


@claim(of=bounds.blumer_margin, main=True, no_crosshair=SERIES)
def blumer_margin_inverts_bound(
    margin: Margin, capacity: Annotated[Capacity, CLASSES], m: SampleSize, delta: Delta
) -> None:
    """The margin of Blumer et al. is the least $ε ≥ 8/m$ with $2Π(2m) 2^{-εm/2} ≤ δ$."""
    below, above = either_side(margin(capacity, m, delta), bits=64 + m.bit_length())
    assert below * m < 8 or less_than(delta, bounds.blumer_bound(capacity, below, m))
    assert above * m > 8 and less_than(bounds.blumer_bound(capacity, above, m), delta)


@blumer_margin_inverts_bound.control
def natural_logarithm(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Reads the source's log as ln, though the bound is a power of 2."""
    return (2 * Real.of(2 * capacity.growth(2 * m) / delta).log() / m).max(Rational(8, m))


@claim(of=bounds.dkw_margin, main=True, no_crosshair=SERIES)
def dkw_margin_inverts_bound(
    margin: Margin,
    capacity: Annotated[Capacity, CLASSES_WITH_TAILS],
    m: SampleSize,
    delta: Delta,
) -> None:
    """For $t$ tails among $k$ functions, $k e^{-2m(ε/t)²}$ is over $δ$ just below the margin of
    Dvoretzky, Kiefer and Wolfowitz, and under $δ$ just above it."""
    below, above = either_side(margin(capacity, m, delta), bits=64 + m.bit_length())
    assert less_than(delta, bounds.dkw_bound(capacity, below, m))
    assert less_than(bounds.dkw_bound(capacity, above, m), delta)


@dkw_margin_inverts_bound.control
def only_the_chosen_tails(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Shares δ among the tails of one hypothesis, though the sample chose its functions."""
    return capacity.tails * (Real.of(capacity.tails / delta).log() / (2 * m)).sqrt()


# The margins against exact probabilities. `just_below` rounds a margin down, by under 2^-23.

ModerateSize = Annotated[int, sampled_from((20, 50, 120), "20, 50 or 120")]
ModerateDelta = Annotated[
    Rational, sampled_from([Rational(1, k) for k in (2, 4, 10)], "1/2, 1/4 or 1/10")
]


@claim(of=bounds.blumer_margin, main=True, no_crosshair=SERIES)
def blumer_margin_holds_for_singletons(
    margin: Margin, m: ModerateSize, delta: ModerateDelta
) -> None:
    """On equally likely points that each weigh the margin or more, some singleton fits a sample of
    the empty set with probability at most $δ$. It does so just if the sample misses its point."""
    points = floor(1 / just_below(margin(sauer_capacity(dimension=1), m, delta)))
    assert at_most(misses_a_coupon(points, m), delta)


@blumer_margin_holds_for_singletons.control
def one_bad_hypothesis(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Bounds the chance that one given hypothesis survives, whatever the class."""
    return Real.of(1 / delta).log() / m


@claim(of=bounds.dkw_margin, main=True, no_crosshair=SERIES)
def dkw_margin_holds_for_each_tail(
    margin: Margin,
    capacity: Annotated[Capacity, CLASSES_WITH_TAILS],
    m: ModerateSize,
    delta: ModerateDelta,
) -> None:
    """For $t$ tails among $k$ functions, a continuous one strays by $1/t$ of the margin with a
    probability, by Birnbaum and Tingey's formula, that is over $δ/2k$ and at most $δ/k$."""
    chance = tail_strays(m, just_below(margin(capacity, m, delta)) / capacity.tails)
    share = delta / capacity.functions
    assert less_than(share / 2, chance) and at_most(chance, share)


@dkw_margin_holds_for_each_tail.control
def tails_add_in_squares(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Adds the tails' deviations as if they were independent errors of measurement."""
    return (capacity.tails * Real.of(capacity.functions / delta).log() / (2 * m)).sqrt()


@claim(of=bounds.realizable_threshold_margin, main=True, no_crosshair=SERIES)
def threshold_margin_is_nearly_attained(
    margin: Callable[[int, Rational], Real], m: ModerateSize, delta: ModerateDelta
) -> None:
    """$2(1-ε)^m$ passes $δ$ at the margin for thresholds. With that weight on each side of the
    target, the worst ERM errs by $ε$ or more with probability between $δ - δ²/4$ and $δ$."""
    below, epsilon = either_side(margin(m, delta), bits=23)
    assert 2 * (1 - below) ** m > delta > 2 * (1 - epsilon) ** m
    law = Distribution((((0, 0), 1 - 2 * epsilon), ((1, 0), epsilon), ((2, 1), epsilon)))
    failure = worst_erm_failure(THRESHOLDS_ON_THREE_POINTS, law, m, epsilon)
    assert delta - delta**2 / 4 < failure < delta


@threshold_margin_is_nearly_attained.control
def one_side_only(m: int, delta: Rational) -> Real:
    """Solves (1 - ε)^m = δ, though a cutoff in the middle of the gap may err on either side."""
    return 1 - (Real.of(delta).log() / m).exp()
