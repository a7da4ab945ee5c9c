"""Computable metric spaces, their ideal points and their open balls."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Generic, TypeAlias, TypeVar

from compac.kernel.analysis.names import Name, reading_order
from compac.kernel.analysis.rational import RATIONALS, Rational, exactly, tolerance
from compac.kernel.computability.enumerations import (
    Enumeration,
    pairs_of,
    sequences_of,
    tuples_of,
)
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.errors import natural, require

P = TypeVar("P")
Q = TypeVar("Q")

Vector: TypeAlias = tuple[Rational, ...]
"""An ideal point of ℝ^d."""

Bits: TypeAlias = tuple[int, ...]
"""A finite string of 0s and 1s: an ideal point of Cantor space."""


@dataclass(frozen=True)
class IdealPoint(Generic[P]):
    """An ideal point, and its position in the space's list."""

    position: int
    value: P


def _nothing_left_out(_: object) -> list[Vector]:
    return []


@dataclass(frozen=True)
class MetricSpace(Generic[P]):
    """A set, a metric, and a dense list of ideal points, each written as a `P`.

    `distance(a, b, n)` is strictly within 2^-n of the distance between two ideal points, and
    is that distance if the space is `exact`. Other points are known only by their names.
    Ideal points need not lie in the set, as the rationals don't in ℝ∖ℚ.

    `independent` says which points of the completion lie in the set. It gives vectors that depend
    continuously on the point, and a point is in if each vector is off every rational hyperplane.
    For ℝ∖ℚ it gives (x,), and for the plane without the circles of rational r², (x² + y²,).
    """

    name: str
    ideal_points: Enumeration[P]
    distance: Callable[[P, P, int], Rational]
    _: KW_ONLY
    exact: bool = False
    ideal_points_are_members: bool = True
    independent: Callable[[P], list[Vector]] = _nothing_left_out

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def ideal_point(self, position: int) -> IdealPoint[P]:
        return IdealPoint(position, self.ideal_points(position))

    def distance_bounds(self, a: P, b: P, precision: int) -> tuple[Rational, Rational]:
        """Two rationals with the true distance between them, ends included."""
        about = self.distance(a, b, natural(precision, "precision"))
        if self.exact:
            return about, about
        return about - tolerance(precision), about + tolerance(precision)


@dataclass(frozen=True)
class Ball(Generic[P]):
    """The points strictly within `radius` of an ideal point."""

    space: MetricSpace[P]
    center: P
    radius: Rational

    def __post_init__(self) -> None:
        require(not isinstance(self.radius, float), "the radius of a ball must not be a float")
        require(self.radius > 0, "the radius of a ball must be positive")

    def contains(self, point: Name[P], fuel: int) -> Outcome[bool]:
        """Whether a named point is inside. On the boundary this is pending for ever."""
        for precision in reading_order(fuel):
            low, high = self.space.distance_bounds(self.center, point(precision), precision)
            if high + tolerance(precision) <= self.radius:
                return Done(True)
            if low - tolerance(precision) >= self.radius:
                return Done(False)
        return Pending()

    def formally_inside(self, other: "Ball[P]", precision: int = 64) -> bool:
        """Whether d + r ≤ r′ shows at this precision. It implies inclusion; not conversely."""
        _, high = self._apart(other, precision)
        return high + self.radius <= other.radius

    def formally_disjoint(self, other: "Ball[P]", precision: int = 64) -> bool:
        """Whether d ≥ r + r′ shows at this precision. It implies that no point is in both."""
        low, _ = self._apart(other, precision)
        return low - self.radius >= other.radius

    def _apart(self, other: "Ball[P]", precision: int) -> tuple[Rational, Rational]:
        # A space holds functions, so only its name can show that two were built alike.
        require(self.space.name == other.space.name, "these two balls lie in different spaces")
        return self.space.distance_bounds(self.center, other.center, precision)


def discrete(name: str, points: Enumeration[P]) -> MetricSpace[P]:
    """A countable set in which distinct points are at distance 1."""
    return MetricSpace(name, points, lambda a, b, _: Rational(0 if a == b else 1), exact=True)


def finite(size: int) -> MetricSpace[int]:
    """The numbers below `size`, as a discrete space."""
    size = natural(size, "the size of a space", 1)
    return discrete(f"{{0..{size - 1}}}", Enumeration.of(range(size)))


def product(left: MetricSpace[P], right: MetricSpace[Q]) -> MetricSpace[tuple[P, Q]]:
    """Pairs, at the greater of their two distances."""
    return MetricSpace(
        f"({left.name} × {right.name})",
        pairs_of(left.ideal_points, right.ideal_points),
        lambda a, b, n: max(left.distance(a[0], b[0], n), right.distance(a[1], b[1], n)),
        exact=left.exact and right.exact,
        ideal_points_are_members=left.ideal_points_are_members and right.ideal_points_are_members,
        independent=lambda a: left.independent(a[0]) + right.independent(a[1]),
    )


def power(space: MetricSpace[P], dimension: int) -> MetricSpace[tuple[P, ...]]:
    """Tuples of one length, at the greatest of their distances."""
    dimension = natural(dimension, "the dimension", 1)

    def distance(a: tuple[P, ...], b: tuple[P, ...], precision: int) -> Rational:
        require(len(a) == len(b) == dimension, "a point must have an entry for each dimension")
        return max(space.distance(a[k], b[k], precision) for k in range(dimension))

    return MetricSpace(
        f"{space.name}^{dimension}",
        tuples_of(*[space.ideal_points] * dimension),
        distance,
        exact=space.exact,
        ideal_points_are_members=space.ideal_points_are_members,
        independent=lambda a: [vector for p in a for vector in space.independent(p)],
    )


def sequences(space: MetricSpace[P]) -> MetricSpace[tuple[P, ...]]:
    """Finite sequences: at distance 1 across lengths, and at most 1 within a length.

    Without that cap, (0), () and (3) would break the triangle inequality.
    """

    def distance(a: tuple[P, ...], b: tuple[P, ...], precision: int) -> Rational:
        if len(a) != len(b):
            return Rational(1)
        apart = [space.distance(a[k], b[k], precision) for k in range(len(a))]
        return min(Rational(1), max(apart, default=Rational(0)))

    return MetricSpace(
        f"{space.name}^<ω",
        sequences_of(space.ideal_points),
        distance,
        exact=space.exact,
        ideal_points_are_members=space.ideal_points_are_members,
        independent=lambda a: [vector for p in a for vector in space.independent(p)],
    )


def _first_difference(a: Bits, b: Bits, _: int) -> Rational:
    for place in range(max(len(a), len(b))):
        if (a[place] if place < len(a) else 0) != (b[place] if place < len(b) else 0):
            return tolerance(place)
    return Rational(0)


NATURALS: MetricSpace[int] = discrete("ℕ", Enumeration(lambda n: n))
"""0, 1, 2, ..., as a discrete space."""

REALS: MetricSpace[Rational] = MetricSpace(
    "ℝ", RATIONALS, lambda a, b, _: abs(exactly(a) - exactly(b)), exact=True
)
"""The line, with the rationals as its ideal points."""

IRRATIONALS: MetricSpace[Rational] = replace(
    REALS, name="ℝ∖ℚ", ideal_points_are_members=False, independent=lambda x: [(x,)]
)
"""The line without the rationals, which are still its ideal points."""

CANTOR: MetricSpace[Bits] = MetricSpace(
    "2^ω", sequences_of(Enumeration.of((0, 1))), _first_difference, exact=True
)
"""Infinite strings of bits, 2^-k apart if they first differ at place k.

An ideal point is a finite string, continued with zeros.
"""
