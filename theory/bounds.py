"""Bounds on generalisation, and the sample sizes that they give.

All are for the 0-1 loss, and m independent examples from one distribution. The class is fixed
before the sample is drawn, and if it is uncountable the events must be measurable.

A *bound* takes ε > 0 to the probability of a bad sample, and may exceed 1. Its *margin* takes m ≥ 1
and 0 < δ < 1 to the least ε at which the bound is δ or less. A *sample size* takes ε and δ to an m
that is enough for every ERM, and is more than is necessary.

Source: the bounds credited to Vapnik and Chervonenkis (1971), to Blumer, Ehrenfeucht, Haussler and
Warmuth (1989), to Hoeffding (1963), to Littlestone and Warmuth (1986), and to Dvoretzky, Kiefer and
Wolfowitz with Massart's constant. The realizable sample size and the argument for boxes are
credited to Blumer and others, and the agnostic size to Anthony and Bartlett (1999). All are cited
second-hand. The sum over tails, the bound for thresholds and the constants of `sample_size` are our
own.
"""

from bisect import bisect_left
from math import ceil, floor

from compac.kernel import LimitExceeded, Pending, Rational, Real, tolerance
from compac.kernel.errors import natural, require
from compac.theory.dimensions import (
    Capacity,
    Number,
    sauer_bound,
    sauer_capacity,
    threshold_capacity,
)

_MOST_BITS = 300_000  # of an exact power, which is about a second's work
_WORKING_BITS = 4096  # enough for a sample size at ε = 10^-300, and about a second's work
_LN_2 = Real.of(2).log()


# Bounds that need no growth function.


def _check_power(epsilon: Number, m: int) -> tuple[Rational, int]:
    """ε and m as exact numbers, if (1 - ε)^m is a probability that is short enough to work out."""
    epsilon, m = Rational(epsilon), natural(m, "the number of examples")
    require(0 < epsilon <= 1, "ε must be over 0 and at most 1")
    if m * epsilon.denominator.bit_length() > _MOST_BITS:
        advice = 'Take fewer examples, or a shorter ε: "0.1" is far shorter than the float 0.1'
        raise LimitExceeded(f"(1 - ε)^m would have over {_MOST_BITS:,} bits. {advice}")
    return epsilon, m


def union_bound(hypotheses: int, epsilon: Number, m: int) -> Rational:
    """(N - 1)(1 - ε)^m, for a class of N hypotheses of which one has no error.

    With at most this probability, some hypothesis of error ε or more fits the sample.
    """
    epsilon, m = _check_power(epsilon, m)
    return (natural(hypotheses, "the number of hypotheses", 1) - 1) * (1 - epsilon) ** m


def compression_bound(size: int, epsilon: Number, m: int) -> Rational:
    """The sum of C(m, j)(1 - ε)^(m - j) for j up to `size`.

    With at most this probability, a given rule turns some `size` or fewer of the examples into a
    hypothesis that fits them all and has an error of ε or more.
    """
    epsilon, m = _check_power(epsilon, m)
    most, miss = min(natural(size, "the size of a scheme"), m), 1 - epsilon
    total, term = 0, 1  # Horner's rule, over the common denominator
    for j in range(most + 1):
        total, term = total * miss.numerator + term, term * (m - j) * miss.denominator // (j + 1)
    return Rational(total * miss.numerator ** (m - most), miss.denominator**m)


def hoeffding_bound(width: Number, epsilon: Number, m: int) -> Real:
    """exp(-2mε²/width²), for independent values in an interval of that width, and ε ≥ 0.

    With at most this probability, the mean of m of them is ε or more above its expectation.
    """
    span, gap = Rational(width), Rational(epsilon)
    require(span > 0, "the width must be positive")
    require(gap >= 0, "ε must be 0 or more")
    return Real.of(-2 * natural(m, "a sample's size", 1) * (gap / span) ** 2).exp()


def examples_to_meet(epsilon: Rational, delta: Rational) -> int:
    """The least m with (1 - ε)^m ≤ δ: so many examples are likely to meet a set of weight ε."""
    require(0 < epsilon < 1 and 0 < delta < 1, "ε and δ must lie strictly between 0 and 1")
    miss, allowed = (1 - epsilon).fraction(), delta.fraction()
    plenty = ceil(1 / epsilon) * ceil(1 / delta).bit_length()  # each 1/ε of them halve the chance
    return bisect_left(range(plenty), True, key=lambda m: miss**m <= allowed)


def threshold_bound(sides: int, epsilon: Number, m: int) -> Rational:
    """The chance to miss a block of weight ε on one side of a threshold, or on either of two.

    If that threshold gives every label, any ERM has an error of ε or more with at most the chance
    for two sides. One side serves for the ERM that takes the lowest cutoff, or the highest.
    """
    require(sides in (1, 2), "there must be 1 or 2 sides")
    sides, (epsilon, m) = int(sides), _check_power(epsilon, m)
    return sides * (1 - epsilon) ** m - (sides - 1) * max(1 - 2 * epsilon, Rational(0)) ** m


def two_sided_bound(epsilon: Rational, m: int) -> Real:
    """`threshold_bound` on two sides, as a real, for which no power is too long."""
    return 2 * Real.of(1 - epsilon) ** m - Real.of(1 - 2 * epsilon).max(0) ** m


def box_bound(dimension: int, epsilon: Number, m: int) -> Rational:
    """2d(1 - ε/2d)^m, the chance to miss a strip of weight ε/2d along some side of a box in ℝ^d.

    If a box gives every label, the tightest box round the positive examples has an error above ε
    with at most this probability. Another box that fits may do worse.
    """
    sides = 2 * natural(dimension, "the dimension", 1)
    _check_power(epsilon, 0)
    return sides * threshold_bound(1, Rational(epsilon) / sides, m)


def realizable_threshold_margin(m: int, delta: Rational) -> Real:
    """The ε at which 2(1 - ε)^m is δ. That is a little more than `threshold_bound` on two sides.

    If some threshold gives every label, then with probability 1 - δ or more each threshold that
    fits the sample has an error of at most this.
    """
    return 1 - (Real.of(delta / 2).log() / m).exp()


# Bounds from the capacity of a class, each with its margin.


def blumer_bound(capacity: Capacity, epsilon: Rational, m: int) -> Real:
    """2 Π(2m) 2^(-εm/2), where Π is the growth function. It is stated for m ≥ 8/ε.

    With at most this probability, some hypothesis of error ε or more fits the sample.
    """
    return 2 * capacity.growth(2 * m) * (-_LN_2 * (epsilon * m / 2)).exp()


def blumer_margin(capacity: Capacity, m: int, delta: Rational) -> Real:
    """With probability 1 - δ or more, each hypothesis that fits the sample has at most this error.

    It is the least ε ≥ 8/m at which `blumer_bound` is δ or less.
    """
    bits = Real.of(2 * capacity.growth(2 * m) / delta).log() / _LN_2
    return (2 * bits / m).max(Rational(8, m))


def vc_bound(capacity: Capacity, epsilon: Rational, m: int) -> Real:
    """4 Π(2m) exp(-mε²/8), where Π is the growth function.

    With at most this probability, some hypothesis has true and empirical errors ε or more apart.
    """
    return 4 * capacity.growth(2 * m) * Real.of(-m * epsilon**2 / 8).exp()


def dkw_bound(capacity: Capacity, epsilon: Rational, m: int) -> Real:
    """k exp(-2m(ε/t)²), for a class whose errors are sums of t tails, among k functions.

    With at most this probability, some true error exceeds the empirical one by ε or more.
    """
    _check_tails(capacity)
    return capacity.functions * Real.of(-2 * m * (epsilon / capacity.tails) ** 2).exp()


def dkw_margin(capacity: Capacity, m: int, delta: Rational) -> Real:
    """With probability 1 - δ or more, no true error exceeds the empirical one by this much."""
    _check_tails(capacity)
    return capacity.tails * (Real.of(capacity.functions / delta).log() / (2 * m)).sqrt()


def threshold_margin(m: int, delta: Rational) -> Real:
    """(2 ln(2/δ)/m)^(1/2), which is `dkw_margin` for thresholds. The labels may be anything."""
    return dkw_margin(threshold_capacity(), m, delta)


def _check_tails(capacity: Capacity) -> None:
    # Massart's bound on one tail holds where it is at most 1/2. With two, it is trivial elsewhere.
    require(
        capacity.tails >= 1 and capacity.functions >= 2,
        "this bound needs a class whose errors are sums of tails, of two functions or more",
    )


# The bounds that `fundamental_theorem` proves, from the VC dimension alone, for two labels.


def sample_size(dimension: int, epsilon: Number, delta: Number, *, agnostic: bool = False) -> int:
    """The least m at which the bound that `fundamental_theorem` proves is δ or less.

    Let a countable class have VC dimension at most d. On m examples or more, with probability 1 - δ
    or more, each ERM has an error below ε, if some hypothesis has none. The bound is
    Φ(2m, d)/(1 + ε)^m. If `agnostic`, the labels may be anything, each ERM is within ε of the best
    in the class, and the bound is 2Φ(2m, d)/(1 + ε²/4)^m. Both ε and δ must lie strictly between 0
    and 1.

    Where the search would be slow, as for d = 10^4 at ε = 0.1, or for ε = 10^-100, the answer is a
    closed form. That is proved to be enough too, and is about twice the least.
    """
    dimension, (epsilon, delta) = natural(dimension, "the dimension"), _checked(epsilon, delta)
    if agnostic:
        return size_at_rate(dimension, epsilon * epsilon / 4, delta / 2)
    return size_at_rate(dimension, epsilon, delta)


def size_at_rate(dimension: int, rate: Rational, delta: Rational) -> int:
    """An m that `is_enough`, and the least if the search for that is quick."""
    if is_quick(dimension, rate, delta):
        return least_enough(dimension, rate, delta)
    return ample_size(dimension, rate, delta)


def is_quick(dimension: int, rate: Rational, delta: Rational) -> bool:
    """Whether `least_enough` takes a few seconds at most. Its powers cost as 250 dimensions do."""
    return (dimension + 250) * bits_of(16 / rate) + bits_of(1 / delta) <= 60_000


def ample_size(dimension: int, rate: Rational, delta: Rational) -> int:
    """A size that is enough, with no search.

    At the rate r, Φ(2m, d) ≤ (16/r)^d (1 + r/16)^(2m). The second factor leaves (1 + 3r/4)^m of the
    power, which doubles every 4/(3r) examples.
    """
    rate = min(rate, Rational(1))
    return ceil(4 / (3 * rate)) * (dimension * bits_of(16 / rate) + bits_of(1 / delta))


def bits_of(x: Rational) -> int:
    """An n with x ≤ 2^n, for x > 0. The prover knows nothing of `bit_length`, so it is checked."""
    n = ceil(x).bit_length()
    return n if n > 0 and x <= 2**n else ceil(x)


def least_enough(dimension: int, rate: Rational, delta: Rational) -> int:
    """The least m that `is_enough`. Each greater one is too."""
    low, high = 0, 1
    while not is_enough(dimension, rate, delta, high):
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_enough(dimension, rate, delta, middle) else (middle, high)
    return high


def is_enough(dimension: int, rate: Number, delta: Number, m: int) -> bool:
    """Whether Φ(2m, d) ≤ δ(1 + rate)^m, for a positive rate and δ.

    The rate is ε for the error of a hypothesis that fits. For a gap g ≤ 1/2 between a true and an
    empirical error it is g², and δ is that of one side. The answer is exact. The power may have
    millions of digits, so it is worked out only if close bounds don't settle it.
    """
    dimension, m = natural(dimension, "the dimension"), natural(m, "the number of examples")
    rate, delta = Rational(rate), Rational(delta)
    require(rate > 0 and delta > 0, "the rate and δ must be positive")
    if m >= ample_size(dimension, rate, delta):
        return True
    goal, bits = sauer_bound(2 * m, dimension) / delta, 64
    while bits < m + _WORKING_BITS:
        low, high = power_between(1 + rate, m, ceil(m / rate) + 1 << bits)
        if low >= goal or high < goal:
            return low >= goal
        bits *= 4
    return (1 + rate) ** m >= goal


def power_between(base: Rational, m: int, scale: int) -> tuple[Rational, Rational]:
    """Multiples of 1/scale below and above base^m, by repeated squaring, for a base ≥ 0."""
    if m == 0:
        return Rational(1), Rational(1)
    low, high = power_between(base, m // 2, scale)
    low, high = (low * low * base, high * high * base) if m % 2 else (low * low, high * high)
    return Rational(floor(low * scale), scale), Rational(ceil(high * scale), scale)


def fit_margin(dimension: int, m: int, delta: Rational) -> Real:
    """With probability 1 - δ or more, each hypothesis that fits the sample has at most this error.

    It is the ε at which Φ(2m, d)/(1 + ε)^m is δ, and so the least rate at which m `is_enough`.
    """
    return (_log(sauer_bound(2 * m, dimension) / delta) / m).exp() - 1


def deviation_margin(dimension: int, m: int, delta: Rational) -> Real:
    """The g at which 2Φ(2m, d)/(1 + g²)^m is δ. Nothing is proved of a g above 1/2.

    With probability 1 - δ or more, each true error is within this of the empirical one.
    """
    return fit_margin(dimension, m, delta / 2).sqrt()


# The cited bounds and sample sizes of that kind, which are larger.


def realizable_bound(dimension: int, epsilon: Number, m: int) -> Real:
    """2 Φ(2m, d) 2^(-εm/2), for VC dimension d. It is stated for m ≥ 8/ε.

    If some hypothesis has no error, an ERM has an error of ε or more with at most this probability.
    """
    require(Rational(epsilon) > 0, "a bound needs ε > 0")
    return blumer_bound(sauer_capacity(dimension), Rational(epsilon), natural(m, "m", 1))


def agnostic_bound(dimension: int, epsilon: Number, m: int) -> Real:
    """4 Φ(2m, d) exp(-mε²/32), for VC dimension d.

    With at most this probability, an ERM's error exceeds the best in the class by ε or more. It
    loses at most twice the largest gap between a true and an empirical error.
    """
    require(Rational(epsilon) > 0, "a bound needs ε > 0")
    return vc_bound(sauer_capacity(dimension), Rational(epsilon) / 2, natural(m, "m", 1))


def realizable_sample_size(dimension: int, epsilon: Number, delta: Number) -> int:
    """The least m with m ≥ (4/ε) log₂(2/δ) and m ≥ (8d/ε) log₂(13/ε).

    Let a class have VC dimension at most d ≥ 1, and a hypothesis of no error. On m examples or
    more, with probability 1 - δ or more, each hypothesis that fits the sample has an error below
    ε. Both ε and δ must lie strictly between 0 and 1.
    """
    dimension, (epsilon, delta) = natural(dimension, "the dimension", 1), _checked(epsilon, delta)
    return max(
        _ceiling_of_log2(4 / epsilon, 2 / delta),
        _ceiling_of_log2(8 * dimension / epsilon, 13 / epsilon),
    )


def agnostic_sample_size(dimension: int, epsilon: Number, delta: Number) -> int:
    """The least m with m ≥ (64/ε²)(2d ln(12/ε) + ln(4/δ)).

    Let a class have VC dimension at most d ≥ 1, and let the labels be anything. On m examples or
    more, with probability 1 - δ or more, each hypothesis with the fewest mistakes has an error
    within ε of the best in the class. Both ε and δ must lie strictly between 0 and 1.
    """
    dimension, (epsilon, delta) = natural(dimension, "the dimension", 1), _checked(epsilon, delta)
    logarithms = 2 * dimension * _log(12 / epsilon) + _log(4 / delta)
    return _ceiling(64 / epsilon**2, logarithms)


def _checked(epsilon: Number, delta: Number) -> tuple[Rational, Rational]:
    epsilon, delta = Rational(epsilon), Rational(delta)
    require(0 < epsilon < 1, "ε must lie strictly between 0 and 1")
    require(0 < delta < 1, "δ must lie strictly between 0 and 1")
    return epsilon, delta


def _ceiling_of_log2(factor: Rational, x: Rational) -> int:
    """⌈factor · log₂ x⌉, for x > 1. The product is rational only if x is a power of two."""
    exponent = x.numerator.bit_length() - 1
    if x == 1 << exponent:
        return ceil(factor * exponent)
    return _ceiling(factor, _log(x) / _LN_2)


def _log(x: Rational) -> Real:
    """ln x. Its power of 2 comes out first, since the core takes root after root of a huge x."""
    exponent = x.numerator.bit_length() - x.denominator.bit_length()
    return Real.of(x / (1 << exponent)).log() + exponent * _LN_2


def _ceiling(factor: Rational, x: Real) -> int:
    """⌈factor · x⌉, for an irrational x. Some approximation sets that apart from the integers."""
    for bits in (8, 64, 512, 2000) if factor < 2**_WORKING_BITS else ():
        near = (factor * x).approximate(bits, _WORKING_BITS)
        if isinstance(near, Pending):
            break
        low, high = near.value - tolerance(bits), near.value + tolerance(bits)
        if ceil(low) == ceil(high):
            return ceil(high)
    raise LimitExceeded(f"the sample size can't be found with {_WORKING_BITS:,} bits of precision")
