"""Points with a hidden exact value, and names for them that err by nearly all they may.

A claim gives `name()` to the code under test, and judges the answer on `value`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from compac.claims.basic import rationals
from compac.claims.domains import Domain, Draw, aspect, domain
from compac.kernel import (
    REALS,
    Ball,
    Bits,
    IdealPoint,
    MetricSpace,
    Name,
    Rational,
    Vector,
    tolerance,
)
from compac.kernel.errors import require
from compac.strategies.surds import PRIMES, Surd
from compac.theory import NamedPoint

P = TypeVar("P")
P_co = TypeVar("P_co")

_ERROR_PERCENTS = (0, 99, -99, 98, -98, 50, -50)
_DISTANCES = (2, 1, 0, 3, 5, 8, 9, 10, 17, 40)
GRID = 10**6
NAMED = "with names off by any steady whole percentage up to 99"

FINEST = 3_000
"""In a large case, about how many bits a gap or a huge number has."""


class Point(Protocol[P_co]):
    """A point that a claim knows exactly, and that has several names."""

    @property
    def value(self) -> Any: ...

    def name(self, variant: int = 0) -> Name[P_co]:
        """A fresh name. Variants 0 and 1 err on opposite sides."""


@dataclass(frozen=True)
class RealPoint:
    """A real. Entry n of its name is off by `errors[n]` percent of 2^-n; the errors repeat."""

    value: Surd
    errors: tuple[int, ...] = (0,)

    def name(self, variant: int = 0) -> Name[Rational]:
        def entry(n: int) -> Rational:
            percent = self.errors[n % len(self.errors)] * (-1) ** variant
            # The approximation uses up less than the one percent that is left.
            return self.value.approximation(n + 7) + Rational(percent, 100 << n)

        return Name(entry)


@dataclass(frozen=True)
class VectorPoint:
    """A point of ℝ^d."""

    coordinates: tuple[RealPoint, ...]

    @property
    def value(self) -> tuple[Surd, ...]:
        return tuple(coordinate.value for coordinate in self.coordinates)

    def name(self, variant: int = 0) -> Name[Vector]:
        names = [coordinate.name(variant) for coordinate in self.coordinates]
        return Name(lambda n: tuple([name(n) for name in names]))


@dataclass(frozen=True)
class CantorPoint:
    """The bits `start`, and then 0, 1, 0, 1, ... so that it is no ideal point."""

    start: Bits

    @property
    def value(self) -> "CantorPoint":
        return self

    def bit(self, place: int) -> int:
        return self.start[place] if place < len(self.start) else (place - len(self.start)) % 2

    def name(self, variant: int = 0) -> Name[Bits]:
        def entry(n: int) -> Bits:
            right = tuple(map(self.bit, range(n + 1)))
            return right if variant else (*right, 1 - self.bit(n + 1))

        return Name(entry)


@dataclass(frozen=True)
class NaturalPoint:
    """A natural number. In a discrete space a point has only one name."""

    value: int

    def name(self, variant: int = 0) -> Name[int]:
        return Name.constant(self.value)


def name_errors(draw: Draw) -> tuple[int, ...]:
    """The `errors` of a `RealPoint`: large and uneven in a search, and any one in a proof."""
    if not draw.searching:
        return (draw.integer(-99, 99),)
    return tuple(draw.choice(_ERROR_PERCENTS) for _ in range(1 + draw.index(3)))


@domain(f"any multiple of 1/{GRID}")
def grid_rationals(draw: Draw) -> Rational:
    """Rationals that keep a solver's arithmetic linear. A search draws from all of ℚ."""
    return draw(rationals()) if draw.searching else Rational(draw.integer(), GRID)


def huge(draw: Draw, bits: int = FINEST) -> int:
    """A positive integer of nearly that many bits, all of which count."""
    least = 1 << draw.towards(0, bits)
    return draw.integer(least, 2 * least)


def beside(draw: Draw, centre: Rational, root: int, bits: int) -> Surd:
    """`centre` ± √p/2^bits, for the prime at position `root`."""
    return Surd(centre, (Rational(0),) * root + (Rational(draw.choice((1, -1)), 1 << bits),))


def irrationals(*, near: Rational | None = None, root: int = 0) -> Domain[Surd]:
    """`near` ± √p/2^k, for the prime at position `root`: from well clear to a near miss.

    In a large case k is up to 3,000. Without `near`, the number may then be huge or tiny.
    """
    require(0 <= root < len(PRIMES), f"root must be from 0 to {len(PRIMES) - 1}")

    def build(draw: Draw) -> Surd:
        way = aspect(draw, "fine", "huge", "tiny") if near is None else aspect(draw, "fine")
        if way == "huge":
            return beside(draw, Rational(huge(draw) * draw.choice((1, -1)), 3), root, 0)
        centre = Rational(draw.integer(-12, 12), 4) if near is None else near
        bits = draw.towards(0, FINEST) if way else draw.choice(_DISTANCES)
        return beside(draw, Rational(0) if way == "tiny" else centre, root, bits)

    def describe(_: object) -> str:
        centre = "a multiple of 1/4 from -3 to 3" if near is None else near
        return f"{centre}, ± √{PRIMES[root]}/2^k for k in {sorted(_DISTANCES)}"

    return Domain(build, describe)


@domain(f"any multiple of 1/{GRID}, {NAMED}")
def real_points(draw: Draw, *, near: Rational | None = None, root: int = 0) -> RealPoint:
    """Irrational points with inexact names. In a proof they are symbolic rationals on a grid."""
    if draw.searching:
        return RealPoint(draw(irrationals(near=near, root=root)), name_errors(draw))
    return RealPoint(Surd(draw(grid_rationals())), name_errors(draw))


@domain(f"{{dimension}} multiples of 1/{GRID}, {NAMED}")
def vector_points(draw: Draw, dimension: int) -> VectorPoint:
    """Points of ℝ^d that lie on no rational hyperplane."""
    return VectorPoint(tuple(draw(real_points(root=k)) for k in range(dimension)))


@domain("any {length} bits and then 0101...")
def cantor_points(draw: Draw, length: int) -> CantorPoint:
    """Points of Cantor space that are not ideal points."""
    return CantorPoint(tuple(draw.index(2) for _ in range(length)))


@domain("one of the first {count} ideal points")
def ideal_points(draw: Draw, space: MetricSpace[P], count: int) -> IdealPoint[P]:
    """Ideal points of any space, from the start of its list."""
    return space.ideal_point(draw.towards(0, min(count, space.ideal_points.size or count) - 1))


@domain("any positive rational")
def radii(draw: Draw) -> Rational:
    """All positive rationals."""
    if draw.searching and not aspect(draw, "long") and draw.index(4) < 3:
        return Rational(draw.integer(1, 12), draw.integer(1, 4))
    return Rational(draw.integer(1), draw.integer(1))


def balls(space: MetricSpace[Any] = REALS, centers: Domain[Any] | None = None) -> Domain[Ball[Any]]:
    """Open balls of any radius. In ℝ the centre is any rational; elsewhere, give `centers`."""
    middle = rationals() if centers is None else centers
    return Domain(
        lambda draw: Ball(space, draw(middle), draw(radii())),
        lambda scope: f"any ball round {middle._describe(scope)}",
        middle._whole,
        middle._tuning,
    )


def _naming(draw: Draw) -> Callable[[Rational], Name[Rational]]:
    errors = [Rational(draw.choice((0, 9, -9, 5)), 10) for _ in range(3)]
    return lambda x: Name(lambda n: x + tolerance(n) * errors[n % 3])


@domain("a multiple of 1/4, or 1/97 off one, with a name")
def named_reals(draw: Draw, offsets: tuple[int, ...] = (0, 1, -1)) -> NamedPoint[Rational]:
    """A rational with a name of it, for the plain runs of a proof about named points."""
    x = Rational(draw.integer(-5, 5), 4) + Rational(draw.choice(offsets), 97)
    return NamedPoint(x, _naming(draw)(x))
