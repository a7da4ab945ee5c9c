"""From mistakes on a sample to the true error.

Statement: let $Π$ be the growth function of a class with two labels, which is countable or else
makes these events measurable. Let $0 < δ < 1$. With probability $1 - δ$ or more, on $m ≥ 1$
independent examples, each true error is within $(8 ln(4Π(2m)/δ)/m)^{1/2}$ of the empirical one.
With that probability, each hypothesis that fits the sample has an error of at most
$(2/m) log_2(2Π(2m)/δ)$, or $8/m$ if that is more. If each error is a sum of $t$ tails among $k ≥ 2$
functions, the first margin may be $t (ln(k/δ)/(2m))^{1/2}$, on one side. If a threshold gives every
label, the second may be $1 - (δ/2)^{1/m}$ for thresholds.

Why: each margin solves a bound on the probability of a bad sample for $ε$.

Checked: the margins that `compac learn` prints. Each inverts its bound, to 64 bits by certified
comparison of reals, up to $m = 2^{100}$ and down to $δ = 2^{-1100}$. Three are held against exact
probabilities: of a coupon collector, of one tail of a continuous distribution, and of the worst ERM
for thresholds. The last two are nearly attained.

Not checked: the Vapnik-Chervonenkis bound against any probability, since it is loose wherever one
can be computed. The bound of Blumer et al. is loose too, so a smaller constant could pass.

Source: published bounds, credited to Vapnik and Chervonenkis (1971), to Blumer, Ehrenfeucht,
Haussler and Warmuth (1989), and to Dvoretzky, Kiefer and Wolfowitz with Massart's constant. The
exact law of one tail is credited to Birnbaum and Tingey (1951). All are cited second-hand. The sum
over tails and the margin for thresholds are our own derivation.

Uses: growth_functions, fundamental_theorem

Claims by sentence:
  "each true error is within": the_vc_margin_inverts_its_bound
  "each hypothesis that fits the sample": the_blumer_margin_inverts_its_bound,
    the_blumer_margin_serves_the_singletons
  "the first margin may be": the_dkw_margin_inverts_its_bound, each_tail_keeps_to_its_share
  "If a threshold gives every label": the_margin_for_thresholds_is_nearly_attained
"""

from collections.abc import Callable
from math import floor
from typing import TypeAlias

from compac.claims import at_most, claim, less_than
from compac.kernel import Distribution, Rational, Real
from compac.strategies.named.bounds import (
    AnyCapacity,
    AnyRows,
    CapacityWithTails,
    Delta,
    ManyRows,
    ModerateDelta,
    SomeRows,
)
from compac.strategies.reference.estimates import either_side
from compac.strategies.reference.risk import (
    THRESHOLDS_ON_THREE_POINTS,
    erm_failure,
    just_above,
    just_below,
    misses_a_coupon,
    tail_strays,
    worst_first,
)
from compac.theory.bounds import (
    blumer_bound,
    blumer_margin,
    dkw_bound,
    dkw_margin,
    realizable_threshold_margin,
    vc_bound,
    vc_margin,
)
from compac.theory.dimensions import Capacity, sauer_capacity

Margin: TypeAlias = Callable[[Capacity, int, Rational], Real]


@claim(of=vc_margin)
def the_vc_margin_inverts_its_bound(
    margin: Margin, capacity: AnyCapacity, m: AnyRows, delta: Delta
) -> None:
    """$4Π(2m) e^{-mε²/8}$ is over $δ$ just below the Vapnik-Chervonenkis margin, and under $δ$ just
    above it."""
    below, above = either_side(margin(capacity, m, delta), m)
    assert less_than(delta, vc_bound(capacity, below, m))
    assert less_than(vc_bound(capacity, above, m), delta)


@the_vc_margin_inverts_its_bound.control
def no_second_sample(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Counts the labellings of m points, though the argument draws 2m."""
    return (8 * Real.of(4 * capacity.growth(m) / delta).log() / m).sqrt()


@claim(of=blumer_margin)
def the_blumer_margin_inverts_its_bound(
    margin: Margin, capacity: AnyCapacity, m: AnyRows, delta: Delta
) -> None:
    """The margin of Blumer et al. is the least $ε ≥ 8/m$ with $2Π(2m) 2^{-εm/2} ≤ δ$."""
    below, above = either_side(margin(capacity, m, delta), m)
    assert below * m < 8 or less_than(delta, blumer_bound(capacity, below, m))
    assert above * m > 8 and less_than(blumer_bound(capacity, above, m), delta)


@the_blumer_margin_inverts_its_bound.control
def natural_logarithm(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Reads the source's log as ln, though the bound is a power of 2."""
    return (2 * Real.of(2 * capacity.growth(2 * m) / delta).log() / m).max(Rational(8, m))


@claim(of=blumer_margin)
def the_blumer_margin_serves_the_singletons(
    margin: Margin, m: ManyRows, delta: ModerateDelta
) -> None:
    """On equally likely points that each weigh the margin or more, some singleton fits a sample of
    the empty set with probability at most $δ$."""
    points = floor(1 / just_below(margin(sauer_capacity(1), m, delta)))
    assert at_most(misses_a_coupon(points, m), delta)


@the_blumer_margin_serves_the_singletons.control
def one_bad_hypothesis(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Bounds the chance that one given hypothesis survives, whatever the class."""
    return Real.of(1 / delta).log() / m


@claim(of=dkw_margin)
def the_dkw_margin_inverts_its_bound(
    margin: Margin, capacity: CapacityWithTails, m: AnyRows, delta: Delta
) -> None:
    """For $t$ tails among $k$ functions, $k e^{-2m(ε/t)²}$ is over $δ$ just below the margin of
    Dvoretzky, Kiefer and Wolfowitz, and under $δ$ just above it."""
    below, above = either_side(margin(capacity, m, delta), m)
    assert less_than(delta, dkw_bound(capacity, below, m))
    assert less_than(dkw_bound(capacity, above, m), delta)


@the_dkw_margin_inverts_its_bound.control
def only_the_chosen_tails(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Shares δ among the tails of one hypothesis, though the sample chose its functions."""
    return capacity.tails * (Real.of(capacity.tails / delta).log() / (2 * m)).sqrt()


@claim(of=dkw_margin)
def each_tail_keeps_to_its_share(
    margin: Margin, capacity: CapacityWithTails, m: SomeRows, delta: ModerateDelta
) -> None:
    """For $t$ tails among $k$ functions, a continuous one strays by $1/t$ of the margin with
    probability at most $δ/k$, and at these moderate $m$ and $δ$ more than half of that."""
    chance = tail_strays(m, just_below(margin(capacity, m, delta)) / capacity.tails)
    share = delta / capacity.functions
    assert less_than(share / 2, chance) and at_most(chance, share)


@each_tail_keeps_to_its_share.control
def tails_add_in_squares(capacity: Capacity, m: int, delta: Rational) -> Real:
    """Adds the tails' deviations as if they were independent errors of measurement."""
    return (capacity.tails * Real.of(capacity.functions / delta).log() / (2 * m)).sqrt()


@claim(of=realizable_threshold_margin)
def the_margin_for_thresholds_is_nearly_attained(
    margin: Callable[[int, Rational], Real], m: ManyRows, delta: ModerateDelta
) -> None:
    """$2(1-ε)^m$ passes $δ$ at the margin for thresholds. With that weight on each side of the
    target, the worst ERM errs by $ε$ or more with probability between $δ - δ²/4$ and $δ$."""
    below, epsilon = just_below(margin(m, delta)), just_above(margin(m, delta))
    assert 2 * (1 - below) ** m > delta > 2 * (1 - epsilon) ** m
    law = Distribution((((0, 0), 1 - 2 * epsilon), ((1, 0), epsilon), ((2, 1), epsilon)))
    failure = erm_failure(worst_first(THRESHOLDS_ON_THREE_POINTS, law), law, m, epsilon)
    assert delta - delta**2 / 4 < failure < delta


@the_margin_for_thresholds_is_nearly_attained.control
def one_side_only(m: int, delta: Rational) -> Real:
    """Solves (1 - ε)^m = δ, though a cutoff in the middle of the gap may err on either side."""
    return 1 - (Real.of(delta).log() / m).exp()
