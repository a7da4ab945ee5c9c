"""Sample sizes from the VC dimension.

Statement: let a class with two labels have VC dimension $d ≥ 1$, and be countable or else make
these events measurable. Let $Φ$ be Sauer's bound, and let $ε$ and $δ$ lie strictly between 0 and 1.
In the realizable case, on $m ≥ 8/ε$ independent examples, the chance that any ERM has error $ε$ or
more is at most $2Φ(2m, d) 2^{-εm/2}$. That is at most $δ$ once $m ≥ (4/ε) log_2(2/δ)$ and
$m ≥ (8d/ε) log_2(13/ε)$, and the logarithm of $1/ε$ can't be left out. With any labels, the chance
that any ERM has an excess error of $ε$ or more is at most $4Φ(2m, d) e^{-mε²/32}$, which is at most
$δ$ once $m ≥ (64/ε²)(2d ln(12/ε) + ln(4/δ))$. For thresholds, with any labels and $m ≥ 1$, the true
error of an ERM exceeds its empirical error by $(2 ln(2/δ)/m)^{1/2}$ with probability at most $δ$.

Why: draw a second sample and swap pairs at random, so that only the labellings of $2m$ points
count. The worst ERM for the singletons must see every point, as a coupon collector must. The error
of a threshold is a sum of two tails, and the Dvoretzky-Kiefer-Wolfowitz inequality bounds each.

Not checked: the agnostic bound against any learner, since its sizes are out of reach. The
realizable bound is held against small classes, at one $ε$ each and three sample sizes, and the
margin for thresholds against laws of three atoms, at three sizes and two large $δ$. Both are so
loose there that a smaller constant could pass. Each bound is seen to be below $δ$ only at its size
and at twice that, for $d ≤ 8$ and where $ε$ and $δ$ are powers of 1/2. That the logarithm is needed
is seen in one example, for one constant, and only by a control. The smaller bounds behind
`sample_size` are proved in `fundamental_theorem`, and are only held against exact probabilities
here.

Source: the realizable bound and size are credited to Blumer, Ehrenfeucht, Haussler and Warmuth
(1989), and the agnostic ones to Anthony and Bartlett (1999), both cited second-hand. The example of
the singletons is our own derivation, and so is the margin for thresholds, from the inequality above
with Massart's constant.

Uses: sauer_shelah, fundamental_theorem
"""

from collections import Counter
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Annotated

from compac.claims import assume, at_most, claim, less_than, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Rational,
    Real,
    Sample,
    sample_expectation,
    tolerance,
    true_error,
)
from compac.strategies import (
    Draw,
    counts,
    domain,
    finite_classes,
    powers_of_a_half,
    sampled_from,
    sized,
)
from compac.strategies.reference.estimates import count_small_sets, either_side, just_below
from compac.strategies.reference.risk import (
    THRESHOLDS_ON_THREE_POINTS,
    misses_a_coupon,
    worst_erm_failure,
    worst_first,
)
from compac.theory import (
    agnostic_bound,
    agnostic_sample_size,
    realizable_bound,
    realizable_sample_size,
    sauer_bound,
)
from compac.theory.bounds import is_enough, threshold_margin

Law = Distribution[tuple[int, int]]
Size = Callable[[int, Rational, Rational], Real | int]
"""From d, ε and δ to a sample size. A real one is rounded up."""


def ln(x: Rational | int) -> Real:
    return Real.of(x).log()


# The realizable case. The worst ERM breaks each tie for the greatest true error. `less_than` and
# `at_most` compare reals with certainty, but `at_most` passes a tie within 2^-1000, or 2^-bits.
# `either_side` gives a rational on each side of a real, 2^-bits apart, and `just_below` one within
# 2^-23 under it. `tolerance(n)` is 2^-n.


@domain("every class on {points} points that holds the target 0, with weights up to {top}")
def realizable_problems(draw: Draw, points: int, top: int) -> tuple[FiniteClass, Law]:
    """A class is some rows of labels for those points. Flipping labels takes any target to 0."""
    cls = FiniteClass((*draw(finite_classes(points=points)).rows, (0,) * points))
    return cls, Distribution.weighted(((x, 0), 1 + draw.index(top)) for x in range(points))


@claim(of=realizable_bound, main=True)
def failure_lt_realizable_bound(
    bound: Callable[[int, Rational, int], Real],
    problem: Annotated[tuple[FiniteClass, Law], realizable_problems(sized(3, proof=2), top=4)],
    epsilon_times_m: Annotated[int, sampled_from((40, 8, 24), "8, 24 or 40")],
) -> None:
    """The worst ERM has an error of $ε$ or more with probability below $2Φ(2m, d) 2^{-εm/2}$, where
    $ε$ is the least positive error in the class. By $εm = 120$ that is below $2^{-20}$ here."""
    cls, law = problem
    d = cls.vc_dimension()
    assume(d > 0)
    epsilon = min({true_error(h, law) for h in cls.hypotheses()} - {Rational(0)})
    m = ceil(epsilon_times_m / epsilon)
    failure, allowed = worst_erm_failure(cls.hypotheses(), law, m, epsilon), bound(d, epsilon, m)
    telling(failure > 0 and less_than(allowed, 1))
    assert less_than(failure, allowed)
    assert less_than(bound(d, epsilon, ceil(120 / epsilon)), tolerance(20))


failure_lt_realizable_bound.without(
    "realizability",
    "Every hypothesis may be bad.",
    problem=finite_classes(points=2).map(lambda cls: (cls, Distribution.uniform([(0, 0), (1, 0)]))),
)


@failure_lt_realizable_bound.control
def one_bad_hypothesis(d: int, epsilon: Rational, m: int) -> Real:
    """Bounds the chance that one given hypothesis survives, whatever the dimension."""
    return Real.of((1 - epsilon) ** m)


@claim(of=realizable_sample_size, main=True)
def realizable_size_suffices_for_singletons(
    size: Size,
    n: Annotated[int, counts(2, 7)],
    delta: Annotated[
        Rational, sampled_from([Rational(1, k) for k in (2, 4, 10)], "1/2, 1/4 or 1/10")
    ],
) -> None:
    """Let the class be the singletons of $n$ equally likely points and the empty set, which is the
    target. For $ε = 1/n$ the worst ERM fails as often as it misses a point: at the realizable size,
    $δ$ at most. Halving $ε$ raises that size by more than half."""
    m, finer = (ceil(just_below(size(1, Rational(1, k), delta))) for k in (n, 2 * n))
    cls = FiniteClass(tuple(tuple(int(x == k) for x in range(n)) for k in range(n + 1)))
    law = Distribution.uniform((x, 0) for x in range(n))
    failure = worst_erm_failure(cls.hypotheses(), law, m, Rational(1, n))
    assert failure == misses_a_coupon(n, m) <= delta
    assert 2 * finer > 3 * m


realizable_size_suffices_for_singletons.pin(n=5, delta=Rational(1, 2))


@realizable_size_suffices_for_singletons.control
def no_logarithm_of_the_accuracy(d: int, epsilon: Rational, delta: Rational) -> Real:
    """Takes (d + ln(1/δ))/ε, the rate of the best learner, to serve for every ERM."""
    return (d + ln(1 / delta)) / epsilon


# Each size implies its bound. Identities of reals hold to 64 bits, and `count_small_sets` is Φ.
# ε and δ are 2^-k, for k from 1 to the size given. A few random cases go as far as `large`.

Dimension = Annotated[int, counts(1, sized(8, proof=4))]
Epsilon = Annotated[Rational, powers_of_a_half(sized(8, proof=5, large=90))]
Delta = Annotated[Rational, powers_of_a_half(sized(60, proof=8, large=1_250))]


@claim(of=realizable_sample_size, main=True)
def realizable_size_implies_bound(size: Size, d: Dimension, epsilon: Epsilon, delta: Delta) -> None:
    """The realizable bound is below $δ$ at the realizable size and at twice that size, and is
    above $δ$ at a quarter of it. The size is at least $8/ε$. Both have their stated formulas."""
    m = ceil(either_side(size(d, epsilon, delta), bits=65)[0])
    quarter, bound = m // 4, partial(realizable_bound, d, epsilon)
    assert m * epsilon >= 8
    assert less_than(bound(m), delta) and less_than(bound(2 * m), delta)
    assert less_than(delta, bound(quarter))
    stated_size = (4 * ln(2 / delta)).max(8 * d * ln(13 / epsilon)) / epsilon / ln(2)
    assert less_than(m - 1, stated_size) and at_most(stated_size, m, bits=64)
    growth, decay = count_small_sets(2 * quarter, d), (ln(2) * (epsilon * quarter / 2)).exp()
    assert at_most(abs(bound(quarter) * decay / (2 * growth) - 1), 0, bits=64)


@realizable_size_implies_bound.control
def forgets_the_dimension(d: int, epsilon: Rational, delta: Rational) -> int:
    """Uses the size for dimension 1 throughout."""
    return realizable_sample_size(1, epsilon, delta)


@claim(of=agnostic_sample_size, main=True)
def agnostic_size_implies_bound(size: Size, d: Dimension, epsilon: Epsilon, delta: Delta) -> None:
    """The agnostic bound is below $δ$ at the agnostic size and at twice that size, and is
    above $δ$ at a quarter of it. The size is at least $8/ε$. Both have their stated formulas."""
    m = ceil(either_side(size(d, epsilon, delta), bits=65)[0])
    quarter, bound = m // 4, partial(agnostic_bound, d, epsilon)
    assert m * epsilon >= 8
    assert less_than(bound(m), delta) and less_than(bound(2 * m), delta)
    assert less_than(delta, bound(quarter))
    stated_size = (2 * d * ln(12 / epsilon) + ln(4 / delta)) * (64 / epsilon**2)
    assert less_than(m - 1, stated_size) and at_most(stated_size, m, bits=64)
    growth, decay = count_small_sets(2 * quarter, d), Real.of(quarter * epsilon**2 / 32).exp()
    assert at_most(abs(bound(quarter) * decay / (4 * growth) - 1), 0, bits=64)


agnostic_size_implies_bound.control(
    realizable_sample_size, name="the_realizable_rate", why="Grows as 1/ε, though noise costs 1/ε²."
)


# Thresholds. `THRESHOLDS_ON_THREE_POINTS` is all four on 0, 1 and 2, and `worst_first` sorts them
# by falling true error.


@domain("any labels, and weights up to {top}, on the points 0, 1, 2 or on 1, 1, 2")
def laws_on_three_examples(draw: Draw, top: int) -> Law:
    points = (draw.index(2), 1, 2)
    return Distribution.weighted(((x, draw.index(2)), 1 + draw.index(top)) for x in points)


@claim(of=threshold_margin, main=True)
def threshold_generalises_within_margin(
    margin: Callable[[int, Rational], Real],
    law: Annotated[Law, laws_on_three_examples(sized(3, proof=2))],
    m: Annotated[int, sampled_from((20, 1, 14), "1, 14 or 20")],
    delta: Annotated[Rational, sampled_from([Rational(3, 4), Rational(1, 2)], "1/2 or 3/4")],
) -> None:
    """The true error of the worst ERM for thresholds is $(2 ln(2/δ)/m)^{1/2}$ or more over its
    empirical error with probability at most $δ$. Nine times the examples more than halve that."""
    allowed, ranked = just_below(margin(m, delta)), worst_first(THRESHOLDS_ON_THREE_POINTS, law)
    errors = [true_error(h, law) for h in ranked]

    def exceeds(sample: Sample[int, int]) -> bool:
        mistakes = [sum(h(x) != y for x, y in sample) for h in ranked]
        fewest = min(mistakes)
        return errors[mistakes.index(fewest)] - Rational(fewest, m) >= allowed

    # Exact, since the event depends only on how often each example is drawn.
    chance = sample_expectation(law, m, exceeds, sees="counts")
    telling(chance > 0)
    assert at_most(chance, delta)
    assert less_than(2 * margin(9 * m, delta), margin(m, delta))


@threshold_generalises_within_margin.control
def as_for_a_fixed_hypothesis(m: int, delta: Rational) -> Real:
    """Uses Hoeffding's margin, though the hypothesis was chosen after seeing the sample."""
    return (ln(1 / delta) / (2 * m)).sqrt()


# The bounds that `fundamental_theorem` proves, at sizes where they are below 1. A positive chance
# is below Φ(2m, d)/(1 + r)^m just if m is not enough at the rate r, with that chance for δ.

Enough = Callable[[int, Rational, Rational, int], bool]


@claim(of=is_enough)
def failure_lt_proved_bound(
    enough: Enough,
    problem: Annotated[tuple[FiniteClass, Law], realizable_problems(sized(3, proof=2), top=4)],
    epsilon_times_m: Annotated[int, sampled_from((32, 4, 12), "4, 12 or 32")],
) -> None:
    """The worst ERM has an error of $ε$ or more with probability below $Φ(2m, d)/(1 + ε)^m$, where
    $ε$ is the least positive error in the class."""
    cls, law = problem
    d = cls.vc_dimension()
    assume(d > 0)
    epsilon = min({true_error(h, law) for h in cls.hypotheses()} - {Rational(0)})
    m = ceil(epsilon_times_m / epsilon)
    failure = worst_erm_failure(cls.hypotheses(), law, m, epsilon)
    telling(failure > 0 and sauer_bound(2 * m, d) < (1 + epsilon) ** m)
    assert failure == 0 or not enough(d, epsilon, failure, m)


@failure_lt_proved_bound.control
def half_as_fast_again(d: int, rate: Rational, delta: Rational, m: int) -> bool:
    """Has 1 + 3ε/2 for 1 + ε, though one bad hypothesis survives with chance (1 - ε)^m."""
    return is_enough(d, 3 * rate / 2, delta, m)


NOISY_LAWS = sampled_from(
    [
        Distribution.weighted([((0, 1), 1), ((1, 0), 2), ((2, 1), 1)]),
        Distribution.weighted([((1, 0), 2), ((1, 1), 1), ((2, 0), 2)]),
    ],
    "two distributions of three atoms that no threshold fits",
)
GAPS_AND_SIZES = sampled_from(
    [(Rational(1, 3), 52), (Rational(1, 2), 24), (Rational(1, 2), 8), (Rational(1, 4), 100)],
    "a gap of 1/2 on 8 or 24 examples, 1/3 on 52, or 1/4 on 100",
)


@claim(of=is_enough, no_crosshair="it sums over thousands of samples")
def deviation_lt_proved_bound(
    enough: Enough,
    law: Annotated[Law, NOISY_LAWS],
    gap_and_size: Annotated[tuple[Rational, int], GAPS_AND_SIZES],
) -> None:
    """Some threshold's share of mistakes is $g$ or more from its true error with probability below
    $2Φ(2m, 1)/(1 + g²)^m$."""
    gap, m = gap_and_size
    close = {
        h: {k for k in range(m + 1) if abs(Rational(k, m) - true_error(h, law)) < gap}
        for h in THRESHOLDS_ON_THREE_POINTS
    }

    def deviates(sample: list[tuple[int, int]]) -> bool:
        drawn = Counter(sample).items()
        return any(sum(n for (x, y), n in drawn if h(x) != y) not in close[h] for h in close)

    chance = sample_expectation(law, m, deviates, sees="counts")
    telling(2 * sauer_bound(2 * m, 1) < (1 + gap**2) ** m)
    assert chance > 0 and not enough(1, gap**2, chance / 2, m)


@deviation_lt_proved_bound.control
def excess_taken_for_the_gap(d: int, rate: Rational, delta: Rational, m: int) -> bool:
    """Squares an ERM's excess error, which is twice the gap."""
    return is_enough(d, 4 * rate, delta, m)
