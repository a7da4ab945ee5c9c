"""The first rational in an interval, from continued fractions and with no search."""

from compac.kernel.analysis.rational import Rational
from compac.kernel.errors import require


def simplest_between(low: Rational | None, high: Rational | None) -> Rational:
    """The rational of least denominator, and then least size, strictly between two ends.

    None is no end. This is the threshold that the search over ideal points would reach.
    """
    require(low is None or high is None or low < high, "nothing lies between these ends")
    if low is None or low < 0:
        if high is None or high > 0:
            return Rational(0)
        return -simplest_between(-high, None if low is None else -low)
    a, b = low.numerator, low.denominator
    c, d = (1, 0) if high is None else (high.numerator, high.denominator)
    p, q, p_before, q_before = 1, 0, 0, 1
    while True:
        whole = a // b
        if (whole + 1) * d < c:
            return Rational(p * (whole + 1) + p_before, q * (whole + 1) + q_before)
        p, q, p_before, q_before = p * whole + p_before, q * whole + q_before, p, q
        a, b, c, d = d, c - whole * d, b, a - whole * b
