"""The elementary functions from plain Taylor sums in integers, to any number of bits."""

from fractions import Fraction
from functools import cache
from math import ceil


def _terms(x: Fraction, bits: int) -> tuple[list[int], int]:
    """The terms x^k/k! in some unit, and that unit. Together they err by less than 2^-bits.

    Each is cut by less than a unit, and the later terms magnify that by less than 4^|x|.
    """
    growth = 2 * ceil(abs(x))
    one = 1 << (bits + growth + (bits + 4 * growth + 64).bit_length() + 4)
    sizes = [one]
    while sizes[-1]:
        sizes.append(sizes[-1] * abs(x.numerator) // (x.denominator * len(sizes)))
    return [-size if x < 0 and k % 2 else size for k, size in enumerate(sizes)], one


def _exp(x: Fraction, bits: int) -> Fraction:
    terms, one = _terms(x, bits)
    return Fraction(sum(terms), one)


@cache
def _pi(bits: int) -> Fraction:
    """Within 2^-bits, by Machin's formula."""
    one = 1 << (bits + 40)

    def arccot(n: int) -> int:
        total, power, k = 0, one // n, 0
        while power:
            total, power, k = total + (-1) ** k * (power // (2 * k + 1)), power // n**2, k + 1
        return total

    return Fraction(16 * arccot(5) - 4 * arccot(239), one)


def _sin_and_cos(x: Fraction, bits: int) -> tuple[Fraction, Fraction]:
    if abs(x) > 8:
        turn = 2 * _pi(bits + int(x).bit_length() + 4)
        x = Fraction(round(x % turn * 2 ** (bits + 4)), 2 ** (bits + 4))
    terms, one = _terms(x, bits + 1)
    sin, cos = (Fraction(sum(terms[k::4]) - sum(terms[k + 2 :: 4]), one) for k in (1, 0))
    return sin, cos


def lies_between(function: str, x: Fraction, low: Fraction, high: Fraction, bits: int) -> bool:
    """Whether exp, log, sin, cos or atan of x is between two ends that have that many bits.

    The sums have 64 bits more, so only a value all but on an end could be misjudged.
    """
    bits += 64
    if function == "log":
        bits += int(1 / x).bit_length()
        return _exp(low, bits) <= x <= _exp(high, bits)
    if function == "atan":
        if not -2 < low <= high < 2:
            return False
        (a, b), (c, d) = (_sin_and_cos(end, bits) for end in (low, high))
        return a <= x * b and x * d <= c
    value = _exp(x, bits) if function == "exp" else _sin_and_cos(x, bits)[function == "cos"]
    return low <= value <= high


def is_within(function: str, x: Fraction, value: Fraction, bits: int) -> bool:
    """Whether a value is within 2^-bits of the function's."""
    allowed = Fraction(1, 2**bits)
    return lies_between(function, x, value - allowed, value + allowed, bits)
