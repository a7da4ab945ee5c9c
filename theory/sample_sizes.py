"""How many examples are enough for every ERM, from the VC dimension alone.

Both sizes are for two labels, the 0-1 loss, and independent examples from any one distribution. The
class is fixed before the sample is drawn, and if it is uncountable the events must be measurable.
They are sufficient, and far from necessary.

Source: the realizable size is credited to Blumer, Ehrenfeucht, Haussler and Warmuth (1989), and the
agnostic one to Anthony and Bartlett (1999). Both are cited second-hand.
"""

from math import ceil

from compac.kernel import LimitExceeded, Pending, Rational, Real, tolerance
from compac.kernel.errors import require
from compac.theory.arguments import Number, whole

_WORKING_BITS = 4096  # enough for ε = 10^-300, and about a second's work


def realizable_sample_size(dimension: int, epsilon: Number, delta: Number) -> int:
    """The least m with m ≥ (4/ε) log₂(2/δ) and m ≥ (8d/ε) log₂(13/ε).

    Let a class have VC dimension at most d ≥ 1, and a hypothesis of no error. On m examples or
    more, with probability 1 - δ or more, each hypothesis that fits the sample has an error below
    ε. Both ε and δ must lie strictly between 0 and 1.
    """
    dimension, (epsilon, delta) = whole(dimension, "the dimension", 1), _checked(epsilon, delta)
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
    dimension, (epsilon, delta) = whole(dimension, "the dimension", 1), _checked(epsilon, delta)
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
    return _ceiling(factor, _log(x) / Real.of(2).log())


def _log(x: Rational) -> Real:
    """The core's series takes root after root of a huge number, so its power of 2 comes out."""
    exponent = x.numerator.bit_length() - x.denominator.bit_length()
    return Real.of(x / (1 << exponent)).log() + exponent * Real.of(2).log()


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
