"""Closed intervals with ends on a binary grid, and arithmetic that only ever rounds outwards."""

from dataclasses import dataclass
from math import ceil, floor

from compac.kernel.analysis.rational import Rational
from compac.kernel.errors import Undefined


class TooCoarse(Exception):
    """This working precision settles nothing. A finer one may."""


@dataclass(frozen=True)
class Enclosure:
    """The reals from `low` to `high`, ends included, both in units of 2^-precision."""

    low: int
    high: int
    precision: int

    @staticmethod
    def around(value: Rational | int, precision: int) -> "Enclosure":
        scaled = Rational(value) * (1 << precision)
        return Enclosure(floor(scaled), ceil(scaled), precision)

    def between(self, low: int, high: int) -> "Enclosure":
        return Enclosure(low, high, self.precision)

    def widened(self, units: int) -> "Enclosure":
        return self.between(self.low - units, self.high + units)

    @property
    def one(self) -> int:
        """The number 1, in this enclosure's units."""
        return 1 << self.precision

    @property
    def size(self) -> int:
        """The greatest absolute value inside, in units."""
        return max(-self.low, self.high)

    def __neg__(self) -> "Enclosure":
        return self.between(-self.high, -self.low)

    def __abs__(self) -> "Enclosure":
        return self.between(max(self.low, -self.high, 0), self.size)

    def __add__(self, other: "Enclosure") -> "Enclosure":
        return self.between(self.low + other.low, self.high + other.high)

    def __sub__(self, other: "Enclosure") -> "Enclosure":
        return self + -other

    def __mul__(self, other: "Enclosure") -> "Enclosure":
        ends = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        product = self.between(min(ends) >> self.precision, -(-max(ends) >> self.precision))
        if product.size >= self.one << self.precision:
            raise TooCoarse  # or squaring a wide interval again and again would fill the memory
        return product

    def __truediv__(self, other: "Enclosure") -> "Enclosure":
        if other.size == 0:
            raise Undefined("division by zero")
        if other.low <= 0 <= other.high:
            raise TooCoarse
        ends = [(a * self.one, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        return self.between(min(a // b for a, b in ends), max(-(-a // b) for a, b in ends))

    def scaled(self, times: int, over: int = 1) -> "Enclosure":
        """Multiplied by a positive fraction."""
        return self.between(self.low * times // over, -(-self.high * times // over))

    def minimum(self, other: "Enclosure") -> "Enclosure":
        return self.between(min(self.low, other.low), min(self.high, other.high))

    def maximum(self, other: "Enclosure") -> "Enclosure":
        return -(-self).minimum(-other)

    def root(self, degree: int) -> "Enclosure":
        """Under an even root, an argument that can't be told from 0 counts as 0."""
        if degree % 2 == 0 and self.high < 0:
            raise Undefined("an even root of a negative number")
        low = self.low if degree % 2 else max(self.low, 0)
        scale = self.one ** (degree - 1)
        return self.between(
            _floor_root(low * scale, degree), -_floor_root(-self.high * scale, degree)
        )


def _floor_root(n: int, degree: int) -> int:
    """The root of |n|, with the sign of n, rounded down. By Newton's method, from above."""
    root = 1 << (abs(n).bit_length() // degree + 1)
    while root**degree > abs(n):
        root = ((degree - 1) * root + abs(n) // root ** (degree - 1)) // degree
    return root if n >= 0 else -root - (root**degree < -n)
