"""The standard presentations.

A point on the boundary of a hypothesis has no label that a name could settle. So the domain
of each class of real points leaves out every boundary that an ideal index draws.
Along the axes those have a rational coordinate. A half-space's may be any rational hyperplane.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from fractions import Fraction
from math import floor
from typing import TypeVar

from compac.kernel.analysis.rational import Rational, exactly, tolerance
from compac.kernel.analysis.spaces import (
    CANTOR,
    IRRATIONALS,
    NATURALS,
    REALS,
    Bits,
    MetricSpace,
    Vector,
    discrete,
    power,
)
from compac.kernel.computability.enumerations import Enumeration, tuples_of
from compac.kernel.errors import InvalidArgument, natural, require
from compac.kernel.learning.presentation import Presentation, signed
from compac.kernel.learning.samples import Hypothesis

Index = TypeVar("Index")
X = TypeVar("X")

_EVERYWHERE = Rational(1)  # a radius that every entry of a name is within


def _vector(numbers: Vector, length: int, what: str) -> Vector:
    if len(numbers) != length:
        raise InvalidArgument(f"{what} of this class has {length} entries, and not {len(numbers)}")
    return tuple([exactly(number) for number in numbers])


def as_vector(given: object) -> Vector:
    """An index or a point of any of these classes, where a lone number is a vector of one."""
    if isinstance(given, (Rational, Fraction, int, float)):
        return (exactly(given),)
    if isinstance(given, Iterable):
        return tuple([exactly(number) for number in given])
    raise InvalidArgument(f"{given!r:.40} is neither a rational nor a tuple of them")


def thresholds() -> Presentation[Rational, Rational]:
    """The step class on ℝ∖ℚ. Index c gives x the label 1 when x > c."""
    return Presentation(
        "thresholds", REALS, IRRATIONALS, lambda c, x: signed(exactly(x) - exactly(c)), labels=2
    )


def _depth_in_box(sides: Vector, x: Vector) -> Rational:
    return min(min(x[k] - sides[2 * k], sides[2 * k + 1] - x[k]) for k in range(len(x)))


def _box_rule(dimension: int, sides: Vector, x: Vector) -> tuple[int, Rational]:
    sides, x = _vector(sides, 2 * dimension, "an index"), _vector(x, dimension, "a point")
    if any(sides[2 * k] >= sides[2 * k + 1] for k in range(dimension)):
        return 0, _EVERYWHERE
    return signed(_depth_in_box(sides, x))


def _box_leeway(dimension: int, sides: Vector, x: Vector) -> Rational:
    sides, x = _vector(sides, 2 * dimension, "an index"), _vector(x, dimension, "a point")
    return abs(_depth_in_box(sides, x)) / 2


def boxes(dimension: int) -> Presentation[Vector, Vector]:
    """Index (a₁, b₁, a₂, b₂, ...) gives x the label 1 when aᵢ < xᵢ < bᵢ for every i."""
    dimension = natural(dimension, "the dimension", 1)
    return Presentation(
        f"boxes in dimension {dimension}",
        power(REALS, 2 * dimension),
        power(IRRATIONALS, dimension),
        lambda sides, x: _box_rule(dimension, sides, x),
        leeway=lambda sides, x: _box_leeway(dimension, sides, x),
        labels=2,
    )


def intervals() -> Presentation[Vector, Rational]:
    """Index (a, b) gives x the label 1 when a < x < b."""
    return Presentation(
        "intervals",
        power(REALS, 2),
        IRRATIONALS,
        lambda ends, x: _box_rule(1, ends, (x,)),
        leeway=lambda ends, x: _box_leeway(1, ends, (x,)),
        labels=2,
    )


def _height(dimension: int, index: Vector, x: Vector) -> Rational:
    index, x = _vector(index, dimension + 1, "an index"), _vector(x, dimension, "a point")
    return sum((index[k] * x[k] for k in range(dimension)), index[dimension])


def _norm(dimension: int, vector: Vector) -> Rational:
    return Rational(sum(abs(exactly(entry)) for entry in vector[:dimension]))


def _halfspace_rule(dimension: int, index: Vector, x: Vector) -> tuple[int, Rational]:
    (label, size), slope = signed(_height(dimension, index, x)), _norm(dimension, index)
    return label, _EVERYWHERE if slope == 0 else size / slope


def halfspaces(dimension: int) -> Presentation[Vector, Vector]:
    """Index (w₁, w₂, ..., b) gives x the label 1 when w·x + b > 0.

    Its points are those on no rational hyperplane. Irrational coordinates are not enough:
    (√2, -√2) is on the boundary of (1, 1, 0).
    """
    dimension = natural(dimension, "the dimension", 1)

    def leeway(index: Vector, x: Vector) -> Rational:
        size = abs(_height(dimension, index, x))
        # Moving everything by r ≤ 1 changes the height by at most r times this denominator.
        return size / (_norm(dimension, index) + _norm(dimension, x) + dimension + 1)

    off_the_hyperplanes = replace(
        power(IRRATIONALS, dimension),
        name=f"ℝ^{dimension} off the rational hyperplanes",
        independent=lambda x: [x],
    )
    return Presentation(
        f"half-spaces in dimension {dimension}",
        power(REALS, dimension + 1),
        off_the_hyperplanes,
        lambda index, x: _halfspace_rule(dimension, index, x),
        leeway=leeway,
        labels=2,
    )


def _stump_rule(dimension: int, index: Vector, x: Vector) -> tuple[int, Rational]:
    feature, sign, cutoff = _vector(index, 3, "an index")
    axis = floor(feature)
    require(
        feature == axis and 0 <= axis < dimension,
        "a stump's feature must be a whole number below the dimension",
    )
    require(abs(sign) == 1, "a stump's direction must be 1 or -1")
    return signed(sign * (_vector(x, dimension, "a point")[axis] - cutoff))


def stumps(dimension: int) -> Presentation[Vector, Vector]:
    """Index (f, s, c) gives x the label 1 when s·(x[f] - c) > 0, for s = 1 or -1."""
    dimension = natural(dimension, "the dimension", 1)
    features = Enumeration.of(map(Rational, range(dimension)))
    signs = Enumeration.of((Rational(1), Rational(-1)))
    triples = tuples_of(features, signs, REALS.ideal_points)
    return Presentation(
        f"stumps in dimension {dimension}",
        MetricSpace("stumps", triples, power(REALS, 3).distance, exact=True),
        power(IRRATIONALS, dimension),
        lambda index, x: _stump_rule(dimension, index, x),
        labels=2,
    )


def kind_of(presentation: Presentation[Index, X]) -> tuple[str, int]:
    """Which of the five classes above it is, or "" for none, and the dimension of its points.

    A presentation holds functions, so it is known by their code and by the name of its indices.
    """
    x = presentation.points.ideal_points(0)
    dimension = max(len(x), 1) if isinstance(x, tuple) else 1
    known = {
        _marks(thresholds()): "threshold",
        _marks(intervals()): "interval",
        _marks(boxes(dimension)): "box",
        _marks(stumps(dimension)): "stump",
        _marks(halfspaces(dimension)): "halfspace",
    }
    return known.get(_marks(presentation), ""), dimension


def _marks(presentation: Presentation[Index, X]) -> tuple[object, ...]:
    functions = presentation.rule, presentation.indices.ideal_points.at
    return presentation.indices.name, *(getattr(f, "__code__", None) for f in functions)


def cylinders() -> Presentation[Bits, Bits]:
    """On Cantor space, a finite string gives the label 1 to the points that start with it."""

    def rule(start: Bits, x: Bits) -> tuple[int, Rational]:
        read = (*x, *[0] * len(start))[: len(start)]
        require(all(bit in (0, 1) for bit in (*start, *read)), "a bit must be 0 or 1")
        return int(read == tuple(start)), 2 * tolerance(len(start))

    return Presentation("cylinders", discrete("2^<ω", CANTOR.ideal_points), CANTOR, rule, labels=2)


def enumerated(
    hypothesis: Callable[[int], Hypothesis[int, int]], name: str = "an enumerated class"
) -> Presentation[int, int]:
    """A computably enumerably representable class on ℕ: index k is `hypothesis(k)`."""
    return Presentation(name, NATURALS, NATURALS, lambda k, x: (hypothesis(k)(x), _EVERYWHERE))
