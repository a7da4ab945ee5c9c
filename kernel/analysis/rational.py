"""Exact rational numbers, as pairs of integers that a solver can see through."""

import numbers
import re
from decimal import Decimal
from fractions import Fraction
from math import gcd, inf
from typing import SupportsInt, TypeAlias

from compac.kernel.computability.enumerations import Enumeration, in_shells
from compac.kernel.errors import InvalidArgument, LimitExceeded, Undefined, integer, natural

MAX_DIGITS = 100_000
"""The longest numeral that is read, and its largest exponent."""

_Number: TypeAlias = "int | str | float | Decimal | Fraction | Rational"

_NUMERAL = re.compile(r"([-+]?[0-9]+)(?:/([0-9]+)|(?:\.([0-9]+))?(?:[eE]([-+]?[0-9]+))?)")


def lowest_terms(numerator: int, denominator: int) -> tuple[int, int]:
    """Keeps numbers small, and changes no value. The symbolic engine leaves it out."""
    common = gcd(numerator, denominator)
    return numerator // common, denominator // common


def split_numeral(text: str, limit: int = MAX_DIGITS) -> tuple[str, str, int]:
    """The digits above and below the line, and the power of ten that multiplies them."""
    if len(text) > limit:
        raise LimitExceeded(f"a number may have at most {limit:,} characters")
    numeral = _NUMERAL.fullmatch(text)
    if numeral is None:
        raise InvalidArgument(f"{text[:40]!r} is not a rational such as -7/3, 0.125 or 1.5e-8")
    units, below, decimals, exponent = numeral.groups("")
    if exponent and Decimal(exponent).copy_abs() > limit:
        raise LimitExceeded(f"the exponent in {text[:40]!r} is past ±{limit:,}")
    if below and not below.strip("0"):
        raise InvalidArgument(f"{text[:40]!r} has the denominator 0")
    return units + decimals, below or "1", int(Decimal(exponent or 0)) - len(decimals)


def _read(text: str) -> tuple[int, int]:
    top, bottom, power = split_numeral(text)
    # Decimal has no cap on the length of an integer's text, as int has.
    return int(Decimal(top)) * 10 ** max(power, 0), int(Decimal(bottom)) * 10 ** max(-power, 0)


def _terms(value: object) -> tuple[int, int]:
    """The numerator and the positive denominator of any kind of number, as Python's integers."""
    if isinstance(value, Rational):
        return value._top, value._bottom
    if isinstance(value, int):
        return value, 1
    if isinstance(value, (str, Decimal)):
        return _read(str(value))
    if hasattr(value, "numerator") and hasattr(value, "denominator"):
        return int(value.numerator), int(value.denominator)
    if hasattr(value, "as_integer_ratio"):
        if _is_finite(value):
            top, bottom = value.as_integer_ratio()
            return top, bottom
    elif isinstance(value, SupportsInt) and value in (0, 1):  # NumPy's truth values
        return int(value), 1
    raise InvalidArgument(f"{value!r:.40} is not a rational")


def _is_finite(value: object) -> bool:
    return value == value and value not in (inf, -inf)


class Rational:
    """`Rational(1, 3)`, `Rational("0.1")`, `Rational(Fraction(1, 3))`. Mixes with any integer.

    A float stands for its exact binary value, here and in a comparison. Arithmetic with one is
    an error, since it was likely rounded already.
    """

    __slots__ = ("_bottom", "_top")
    _top: int
    _bottom: int

    def __init__(self, value: _Number, over: _Number = 1) -> None:
        top, bottom = _terms(value)
        if not isinstance(over, int):
            over, under = _terms(over)
            top *= under
        if over == 0:
            raise Undefined("division by zero")
        if over < 0:
            top, over = -top, -over
        self._top, self._bottom = lowest_terms(top, bottom * over)

    @property
    def numerator(self) -> int:
        return self._top

    @property
    def denominator(self) -> int:
        """Always positive."""
        return self._bottom

    def fraction(self) -> Fraction:
        return Fraction(self._top, self._bottom)

    def __add__(self, other: "Rational | int") -> "Rational":
        if not isinstance(other, _EXACT):
            return NotImplemented  # such as a Real, which then has its turn
        top, bottom = _terms(other)
        return _ratio(self._top * bottom + top * self._bottom, self._bottom * bottom)

    def __sub__(self, other: "Rational | int") -> "Rational":
        if not isinstance(other, _EXACT):
            return NotImplemented
        top, bottom = _terms(other)
        return _ratio(self._top * bottom - top * self._bottom, self._bottom * bottom)

    def __mul__(self, other: "Rational | int") -> "Rational":
        if not isinstance(other, _EXACT):
            return NotImplemented
        top, bottom = _terms(other)
        return _ratio(self._top * top, self._bottom * bottom)

    def __truediv__(self, other: "Rational | int") -> "Rational":
        if not isinstance(other, _EXACT):
            return NotImplemented
        top, bottom = _terms(other)
        return Rational(self._top * bottom, self._bottom * top)

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: int) -> "Rational":
        return -self + other

    def __rtruediv__(self, other: int) -> "Rational":
        return Rational(other) / self

    def __pow__(self, exponent: int) -> "Rational":
        exponent = integer(exponent, "an exponent")
        top, bottom = self._top ** abs(exponent), self._bottom ** abs(exponent)
        return Rational(top, bottom) if exponent >= 0 else Rational(bottom, top)

    def __neg__(self) -> "Rational":
        return _ratio(-self._top, self._bottom)

    def __abs__(self) -> "Rational":
        return _ratio(abs(self._top), self._bottom)

    def __floor__(self) -> int:
        return self._top // self._bottom

    def __ceil__(self) -> int:
        return -(-self._top // self._bottom)

    def _lead_over(self, other: object) -> float:
        """An integer with the sign of `self - other`, unless that is infinite or not a number."""
        if isinstance(other, _EXACT) or _is_finite(other):
            top, bottom = _terms(other)
            return self._top * bottom - top * self._bottom
        return -float(str(other))

    def __lt__(self, other: "Rational | int") -> bool:
        return self._lead_over(other) < 0 if isinstance(other, _ORDERED) else NotImplemented

    def __le__(self, other: "Rational | int") -> bool:
        return self._lead_over(other) <= 0 if isinstance(other, _ORDERED) else NotImplemented

    def __gt__(self, other: "Rational | int") -> bool:
        return self._lead_over(other) > 0 if isinstance(other, _ORDERED) else NotImplemented

    def __ge__(self, other: "Rational | int") -> bool:
        return self._lead_over(other) >= 0 if isinstance(other, _ORDERED) else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._lead_over(other) == 0 if isinstance(other, _ORDERED) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.fraction())

    def __bool__(self) -> bool:
        return bool(self._top != 0)

    def __float__(self) -> float:
        return self._top / self._bottom

    def __str__(self) -> str:
        top, bottom = map(Decimal, lowest_terms(self._top, self._bottom))
        return f"{top}" if bottom == 1 else f"{top}/{bottom}"

    def __repr__(self) -> str:
        return f"Rational({str(self).replace('/', ', ')})"


_EXACT = (Rational, int, numbers.Rational)
_ORDERED = (Rational, int, numbers.Real, Decimal)


def exactly(value: Rational | Fraction | float) -> Rational:
    """`Rational(value)`, at no cost if it is one already."""
    return value if isinstance(value, Rational) else Rational(value)


def as_given(top: int, bottom: int) -> Rational:
    """top/bottom for a positive `bottom`, with no reduction to lowest terms."""
    result = object.__new__(Rational)
    result._top, result._bottom = top, bottom
    return result


def _ratio(top: int, bottom: int) -> Rational:
    """top/bottom for a positive `bottom`, with no branch for a solver to follow."""
    result = object.__new__(Rational)
    result._top, result._bottom = lowest_terms(top, bottom)
    return result


def tolerance(precision: int) -> Rational:
    """2^-precision: a name's entry at that precision is strictly this close to its point."""
    return _ratio(1, 1 << natural(precision, "precision"))


def of_height(height: int) -> list[Rational]:
    """The rationals p/q, in lowest terms, with that max(|p|, q). We give 0 the height 0."""
    if height <= 0:
        return [Rational(0)]
    found = []
    for step in range(1, 2 * height):  # p rises to the height, and then q falls from it
        p, q = min(step, height), min(2 * height - step, height)
        if gcd(p, q) == 1:
            size = Rational(p, q)
            found.append(size)
            found.append(-size)
    return found


RATIONALS: Enumeration[Rational] = in_shells(of_height)
"""ℚ by height max(|p|, q), then size, then sign: 0, 1, -1, 1/2, -1/2, 2, -2, 1/3, ...

The first rational in an interval is then the simplest one there.
"""
