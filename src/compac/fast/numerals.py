"""Rationals to and from text and FLINT, in nearly linear time."""

from flint import fmpq, fmpz

from compac.kernel.analysis.rational import Rational, as_given, split_numeral

MAX_LENGTH = 2_000_000
"""The longest numeral that is read, and its largest exponent."""


def from_flint(value: fmpq) -> Rational:
    """FLINT has reduced it already, and Python's gcd would take seconds at a million bits."""
    return as_given(int(value.p), int(value.q))


def to_flint(value: Rational) -> fmpq:
    return fmpq(value.numerator, value.denominator)


def read(text: str) -> Rational:
    top, bottom, power = split_numeral(text, MAX_LENGTH)
    value = fmpq(fmpz(top.lstrip("+")), fmpz(bottom))
    return from_flint(value * fmpq(10) ** power if power else value)


def write(value: Rational) -> str:
    top = str(fmpz(value.numerator))
    return top if value.denominator == 1 else f"{top}/{fmpz(value.denominator)}"


def decimal(value: Rational, places: int) -> str:
    """The nearest number with that many decimal places."""
    top, bottom = fmpz(value.numerator) * fmpz(10) ** places, fmpz(value.denominator)
    units = (2 * abs(top) + bottom) // (2 * bottom)
    digits = str(units).rjust(places + 1, "0")
    sign = "-" if top < 0 and units != 0 else ""
    return sign + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)
