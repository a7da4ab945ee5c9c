"""Irrational numbers whose exact value a claim can see, while the code under test can't."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product, zip_longest
from math import gcd, isqrt, prod

from compac.kernel import Rational
from compac.kernel.errors import natural, require

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)
_PRIMORIAL = prod(PRIMES)
_ZERO = Rational(0)


@dataclass(frozen=True, eq=False)
class Surd:
    """`rational + roots[0]·√2 + roots[1]·√3 + roots[2]·√5 + ...`, with exact comparisons.

    Surds add, subtract and multiply. `products` holds the terms such as q·√6 that this makes, as
    pairs (6, q). All these roots are independent over ℚ. So a surd with any is irrational, and a
    point whose coordinates use different roots lies on no rational hyperplane.
    """

    rational: Rational
    roots: tuple[Rational, ...] = ()
    products: tuple[tuple[int, Rational], ...] = ()

    def __post_init__(self) -> None:
        require(len(self.roots) <= len(PRIMES), f"a surd has at most {len(PRIMES)} roots")
        last = 1
        for n, _ in self.products:
            is_new = n > last and _PRIMORIAL % n == 0 and n not in PRIMES
            require(
                is_new, f"a surd's products are of distinct primes up to {PRIMES[-1]}, and rise"
            )
            last = n

    def __add__(self, other: "Surd | Rational | int") -> "Surd":
        if not isinstance(other, Surd):
            return Surd(self.rational + other, self.roots, self.products)
        if self.products or other.products:
            return _collected(self._parts() + other._parts())
        pairs = zip_longest(self.roots, other.roots, fillvalue=_ZERO)
        roots = tuple([a + b if a and b else a or b for a, b in pairs])
        return Surd(self.rational + other.rational, roots)

    def __mul__(self, factor: "Surd | Rational | int") -> "Surd":
        if isinstance(factor, Surd):
            # √a·√b = g·√(ab/g²), where g is their common factor.
            pairs = product(self._parts(), factor._parts())
            return _collected(
                [(a * b // gcd(a, b) ** 2, p * q * gcd(a, b)) for (a, p), (b, q) in pairs]
            )
        roots = tuple([root and root * factor for root in self.roots])
        return Surd(
            self.rational * factor, roots, tuple([(n, q * factor) for n, q in self.products])
        )

    __radd__ = __add__
    __rmul__ = __mul__

    def __pow__(self, exponent: int) -> "Surd":
        return prod([self] * natural(exponent, "the exponent of a surd"), start=Surd(Rational(1)))

    def __neg__(self) -> "Surd":
        products = tuple([(n, -q) for n, q in self.products])
        return Surd(-self.rational, tuple(-root for root in self.roots), products)

    def __sub__(self, other: "Surd | Rational | int") -> "Surd":
        if not isinstance(other, Surd):
            return Surd(self.rational - other, self.roots, self.products)
        return self + -other

    def __rsub__(self, other: Rational | int) -> "Surd":
        return -self + other

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Surd):
            return self._terms == other._terms and self.rational == other.rational
        return not self._terms and self.rational == other

    def __hash__(self) -> int:
        return hash((self.rational, *self._terms) if self._terms else self.rational)

    def __abs__(self) -> "Surd":
        return -self if self < 0 else self

    def __lt__(self, other: "Surd | Rational | int") -> bool:
        mine, theirs = self._ordered_as(other)
        return mine < theirs

    def __le__(self, other: "Surd | Rational | int") -> bool:
        mine, theirs = self._ordered_as(other)
        return mine <= theirs

    def __gt__(self, other: "Surd | Rational | int") -> bool:
        mine, theirs = self._ordered_as(other)
        return mine > theirs

    def __ge__(self, other: "Surd | Rational | int") -> bool:
        mine, theirs = self._ordered_as(other)
        return mine >= theirs

    def approximation(self, precision: int) -> Rational:
        """A rational strictly within 2^-precision, and the value itself if that is rational."""
        total, count = self.rational, len(self.roots) + len(self.products)
        guard = max(count - 1, 7).bit_length()  # errors add up
        for n, factor in self._parts()[1:]:
            bits = precision + guard + abs(factor.numerator).bit_length()
            total += factor * Rational(isqrt(n << 2 * bits), 1 << bits)
        return total

    def _ordered_as(self, other: "Surd | Rational | int") -> tuple[Rational | int, Rational | int]:
        """Two rationals in the same order as `self` and `other`."""
        if isinstance(other, Surd):
            return (self - other)._ordered_as(0)
        if not ((self.roots or self.products) and self._terms):
            return self.rational, other
        # In integers, and with no gcd, since a judge spends most of its time here.
        below = self.rational.denominator * other.denominator
        above = (
            self.rational.numerator * other.denominator
            - other.numerator * self.rational.denominator
        )
        precision = 16
        while True:
            near = (above << precision) // below + sum(
                isqrt((n * top * top << 2 * precision) // (bottom * bottom))
                * (1 if top > 0 else -1)
                for n, top, bottom in self._terms
            )
            if abs(near) > len(self._terms) + 1:  # each part is off by less than 1
                return near, 0
            precision *= 4

    def _parts(self) -> list[tuple[int, Rational]]:
        """Each number whose root is there, with its factor. The first is 1."""
        irrational = [*zip(PRIMES, self.roots, strict=False), *self.products]
        return [(1, self.rational), *[(n, factor) for n, factor in irrational if factor]]

    @cached_property
    def _terms(self) -> list[tuple[int, int, int]]:
        """The irrational parts, with the numerator and denominator of each factor."""
        return [(n, factor.numerator, factor.denominator) for n, factor in self._parts()[1:]]

    def __str__(self) -> str:
        terms = [f"{factor}·√{n}" for n, factor in self._parts()[1:]]
        if self.rational or not terms:
            terms.insert(0, str(self.rational))
        return " + ".join(terms).replace("+ -", "- ")

    def __repr__(self) -> str:
        given = 3 if self.products else 2 if self.roots else 1
        return f"Surd({', '.join(map(repr, (self.rational, self.roots, self.products)[:given]))})"


def _collected(parts: list[tuple[int, Rational]]) -> Surd:
    """The sum of q·√n over some pairs (n, q)."""
    totals: dict[int, Rational] = {}
    for n, factor in parts:
        totals[n] = totals.get(n, _ZERO) + factor
    rational, roots = totals.pop(1), [totals.pop(prime, _ZERO) for prime in PRIMES]
    while roots and not roots[-1]:
        roots.pop()
    return Surd(
        rational, tuple(roots), tuple([(n, totals[n]) for n in sorted(totals) if totals[n]])
    )
