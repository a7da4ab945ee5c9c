"""A search for a presentation's boundaries, in the whole of its declared domain.

A space is opaque but for its list and its metric. Where its ideal points are made of rationals,
and the metric follows them, each can be moved freely.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from flint import fmpz_mat

from compac.kernel import MetricSpace, Presentation, Rational, Vector, tolerance

Index = TypeVar("Index")
X = TypeVar("X")

_STAGES = (64, 400)
"""The bits to which a boundary is located. A simple one is recognised at the first."""


def coordinates(point: object) -> list[Rational]:
    """The rationals in an ideal point, through any nesting of tuples."""
    if isinstance(point, tuple):
        return [c for part in point for c in coordinates(part)]
    return [point] if isinstance(point, Rational) else []


def _rebuilt(shape: Any, values: Iterator[Rational]) -> Any:
    if isinstance(shape, tuple):
        return tuple([_rebuilt(part, values) for part in shape])
    return next(values) if isinstance(shape, Rational) else shape


def moved(point: X, steps: Sequence[Rational]) -> X:
    """The ideal point whose coordinates are greater by these steps."""
    values = (c + step for c, step in zip(coordinates(point), steps, strict=True))
    result: X = _rebuilt(point, values)
    return result


def distance_at_most(space: MetricSpace[X], a: X, b: X, precision: int = 30) -> Rational:
    """An upper bound on the distance between two ideal points."""
    return space.distance_bounds(a, b, precision)[1]


def moves_freely(space: MetricSpace[X], point: X) -> bool:
    """Whether it has real coordinates. A discrete space may be made of rationals too."""
    steps = [tolerance(40)] * len(coordinates(point))
    return bool(steps) and distance_at_most(space, point, moved(point, steps)) < tolerance(20)


def towards_the_boundary(
    presentation: Presentation[Index, X], index: Index, x: X, precision: int
) -> Iterator[X]:
    """Points within 2^-precision of x. Each coordinate in turn goes the way that has less room."""
    space, axes, radius = presentation.points, len(coordinates(x)), tolerance(precision)

    def is_within(y: X) -> bool:
        return distance_at_most(space, x, y, precision + 20) < radius

    step, nearest = radius * Rational(63, 64), x
    while not is_within(moved(x, [step] * axes)):
        step *= Rational(3, 4)
    for axis in range(axes):
        steps = [step * (k == axis) for k in range(axes)]
        both = moved(nearest, steps), moved(nearest, [-s for s in steps])
        yield from filter(is_within, both)
        nearest = min(both, key=lambda y: presentation.rule(index, y)[1])


def _crossing(label: Callable[[X], int], places: Sequence[X], seed: int, bits: int) -> X | None:
    """A point within 2^-bits of a change of label, by bisection between two of the places.

    Their digits are scrambled first, so that it satisfies no equation but the boundary's.
    """
    random, shape, axes = Random(seed), places[0], len(coordinates(places[0]))

    def scrambled(place: X) -> list[int]:
        noise = random.choice((4, 12, 24))
        return [
            c.fraction() * (1 << bits) // 1
            + (random.getrandbits(_STAGES[-1]) >> _STAGES[-1] - bits + noise)
            for c in coordinates(place)
        ]

    def at(units: list[int]) -> X:
        point: X = _rebuilt(shape, (Rational(unit, 1 << bits) for unit in units))
        return point

    low, *others = (scrambled(place) for place in places if len(coordinates(place)) == axes)
    side = label(at(low))
    high = next((other for other in others if label(at(other)) != side), None)
    if high is None:
        return None
    while any(abs(a - b) > 1 for a, b in zip(low, high, strict=True)):
        middle = [(a + b) // 2 for a, b in zip(low, high, strict=True)]
        low, high = (middle, high) if label(at(middle)) == side else (low, middle)
    return at(low)


def _is_on_a_rational_hyperplane(vector: Vector, bits: int) -> bool:
    """Whether lattice reduction finds a relation that is far shorter than chance allows."""
    entries = [1 << bits, *(c.fraction() * (1 << bits) // 1 for c in vector)]
    size = len(entries)
    lattice = fmpz_mat([[*(int(i == j) for j in range(size)), entries[i]] for i in range(size)])
    shortest = max(abs(entry) for entry in lattice.lll().tolist()[0])
    return bool(shortest**size < 1 << bits - 16)


def boundary_point_in_the_domain(
    presentation: Presentation[Index, X], index: Index, places: Sequence[X], seed: int
) -> X | None:
    """A point where the label changes between two places, and which the space doesn't leave out.

    A space that lacks its ideal points, and says no more, is taken to lack each point with a
    rational coordinate.
    """
    space, found = presentation.points, None
    for bits in _STAGES:
        found = _crossing(presentation.hypothesis(index), places, seed, bits)
        if found is None:
            return None
        vectors = space.independent(found)
        if not vectors and not space.ideal_points_are_members:
            vectors = [(c,) for c in coordinates(found)]
        if not vectors:
            break
        if any(_is_on_a_rational_hyperplane(vector, bits) for vector in vectors):
            return None
    return found
