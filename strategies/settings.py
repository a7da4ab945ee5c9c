"""Presentations, each with the points that test it and its exact labels, and realizable samples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import compress, cycle, islice
from typing import Any, Generic, TypeVar

from compac import kernel
from compac.claims import all_of, any_of, assume
from compac.claims.basic import indices, lists, tuples
from compac.claims.domains import Domain, Draw, aspect, domain
from compac.kernel import Bits, Hypothesis, Name, Presentation, Rational, Vector, tolerance
from compac.strategies.points import (
    FINEST,
    NAMED,
    CantorPoint,
    NaturalPoint,
    Point,
    RealPoint,
    VectorPoint,
    beside,
    irrationals,
    name_errors,
)
from compac.strategies.reference.geometry import BOXES, HALFSPACES, STUMPS, THRESHOLDS
from compac.strategies.surds import Surd

Index = TypeVar("Index")
X = TypeVar("X")

_NUDGE = Surd(Rational(0), (*[Rational(0)] * 5, tolerance(50)))  # √13/2^50
_POOL = 25  # distinct points in a large sample
_EARLY = 8  # ideal points that a long or fine sample is tried on, where each try is slow


@dataclass(frozen=True)
class Setting(Generic[Index, X]):
    """A presentation, and what a claim needs to test it.

    `label(index, value)` is the label of a point's hidden value, worked out exactly and without
    the presentation. `points(index)` draws points on both sides of that index's boundary.
    `nudge` moves an index a little, off the ideal points, to make a target. Indices that are
    not `worthwhile`, such as empty boxes, are not used for targets.
    """

    presentation: Presentation[Index, X]
    label: Callable[[Any, Any], int] = field(repr=False)
    points: Callable[[Index], Domain[Point[X]]] = field(repr=False)
    nudge: Callable[[Index], Any] = field(default=lambda index: index, kw_only=True, repr=False)
    worthwhile: Callable[[Index], bool] = field(default=lambda _: True, kw_only=True, repr=False)

    def fitted_by(self, index: object, examples: Sequence[tuple[Point[X], int]]) -> bool:
        """Whether an index makes no mistake on the hidden values."""
        return all_of(self.label(index, point.value) == label for point, label in examples)


@dataclass(frozen=True)
class Problem(Generic[X]):
    """A realizable sample, and fuel that is enough for a search through ideal points."""

    examples: list[tuple[Point[X], int]]
    fuel: int

    def named(self, variant: int = 0) -> list[tuple[Name[X], int]]:
        """The sample as a learner sees it."""
        return [(point.name(variant), label) for point, label in self.examples]


def realizable_samples(
    setting: Setting[Index, X], *, max_size: int, reach: int
) -> Domain[Problem[X]]:
    """Samples labelled by a target that is close to one of the first `reach` ideal points.

    A target drawn anywhere would put the first fit past a million ideal points, for boxes. In
    a proof the labels are free, and it is assumed that one of those ideal points fits them.
    A large case is long, or has gaps of thousands of bits, or is fitted late. Its last example
    decides the answer.
    """
    first = setting.presentation.indices.ideal_points(0)
    return _problems(setting, setting.points(first), max_size, reach)


@domain(
    "up to {size} labelled points ({points}) that one of the first {reach} ideal points fits, "
    "with fuel max({reach}, 9)"
)
def _problems(
    draw: Draw, setting: Setting[Index, X], points: Domain[Point[X]], size: int, reach: int
) -> Problem[X]:
    listed = setting.presentation.indices.ideal_points
    if not draw.searching:
        examples = draw(lists(tuples(points, indices(1)), max_size=size))
        assume(any_of(setting.fitted_by(index, examples) for index in listed.first(reach)))
        return Problem(examples, max(reach, 9))
    way = aspect(draw, "long", "fine", "late")
    start = draw.towards(0, (min(reach, _EARLY) if way in ("long", "fine") else reach) - 1)
    position = next((k for k in range(start, 2 * reach) if setting.worthwhile(listed(k))), start)
    anchor = listed(position)
    if way:
        # An odd length leaves a remainder in most batches.
        length = {"long": draw.towards(0, size) | 1, "fine": 11, "late": 0}[way]
        near = setting.points(anchor)
        pool = [draw.ordinary(near) if way == "long" else draw(near) for _ in range(_POOL)]
        examples = [(point, int(setting.label(anchor, point.value))) for point in pool]
        examples = _decided_by_the_last(setting, examples, listed.first(position), size, length)
        return Problem(examples, max(position + 1, 130 if way == "long" else FINEST + 100))
    target, drawn = setting.nudge(anchor), draw(lists(setting.points(anchor), max_size=size))
    labelled = [(point, int(setting.label(target, point.value))) for point in drawn]
    kept = [(point, y) for point, y in labelled if setting.label(anchor, point.value) == y]
    return Problem(kept, max(position + 1, 130))


def _decided_by_the_last(
    setting: Setting[Index, X],
    pool: list[tuple[Point[X], int]],
    rivals: list[Index],
    size: int,
    length: int,
) -> list[tuple[Point[X], int]]:
    """A sample from the pool that rules out a long run of rivals, one of them only at its end.

    Repeats bring it up to `length`, and it is no longer than `size`.
    """
    needed: list[tuple[Point[X], int]] = []
    harmless = pool
    for rival in rivals:
        if len(needed) < size and setting.fitted_by(rival, needed):
            fitted = [setting.fitted_by(rival, [example]) for example in pool]
            if all(fitted):
                break
            needed.append(pool[fitted.index(False)])
            harmless = list(compress(pool, fitted))
    repeats = islice(cycle(harmless), max(min(length, size) - len(needed), 0))
    return [*needed[:-1], *repeats, *needed[-1:]]


_TAKEN = [(1200 * q).numerator for q in kernel.RATIONALS.first(23)]
_CLEAR = f"any multiple of 1/1200 that is 1/120 or more from the first 23 rationals, {NAMED}"


@domain(_CLEAR)
def _around(draw: Draw, centres: Sequence[Rational], root: int = 0) -> RealPoint:
    """A point near a centre. A solver's keeps clear of the ideal points, so that one entry of a
    name settles each test."""
    if draw.searching:
        return RealPoint(draw(irrationals(near=draw.choice(centres), root=root)), name_errors(draw))
    steps = draw.integer()
    assume(all_of((steps <= taken - 10) | (steps >= taken + 10) for taken in _TAKEN))
    return RealPoint(Surd(Rational(steps, 1200)), name_errors(draw))


@domain(f"each coordinate {_CLEAR}")
def _vectors_around(draw: Draw, centres: Sequence[Sequence[Rational]]) -> VectorPoint:
    """A point near a centre on each axis. In a large case, or past six dimensions, one axis
    decides. The others keep close to their first centres, or few points would be inside a box."""
    way, axes = aspect(draw, "fine"), range(len(centres))
    if not (way or (draw.searching and len(axes) > 6)):
        return VectorPoint(tuple(draw(_around(centres[k], k)) for k in axes))
    deciding = axes[-1] if draw.index(3) < 2 else draw.choice(axes)
    errors, bits = name_errors(draw), FINEST if way else 17
    return VectorPoint(
        tuple(
            draw(_around(centres[k], k))
            if k == deciding
            else RealPoint(beside(draw, centres[k][0], k, bits), errors)
            for k in axes
        )
    )


def _nudged_last(index: Vector) -> tuple[Rational | Surd, ...]:
    return (*index[:-1], _NUDGE + index[-1])


def _ends_and_middle(low: Rational, high: Rational) -> list[Rational]:
    return [(low + high) / 2, low, high]


def threshold_setting() -> Setting[Rational, Rational]:
    """Thresholds on ℝ∖ℚ, with irrational cutoffs for targets."""
    return Setting(
        kernel.thresholds(),
        lambda c, x: THRESHOLDS.label((c,), (x,)),
        lambda c: _around([c]),
        nudge=lambda c: _NUDGE + c,
    )


def interval_setting() -> Setting[Vector, Rational]:
    """Intervals on ℝ∖ℚ."""
    return Setting(
        kernel.intervals(),
        lambda ends, x: BOXES.label(ends, (x,)),
        lambda ends: _around(_ends_and_middle(*ends)),
        nudge=_nudged_last,
        worthwhile=lambda ends: ends[0] < ends[1],
    )


def box_setting(dimension: int) -> Setting[Vector, Vector]:
    """Boxes with their sides along the axes."""
    axes = range(dimension)
    return Setting(
        kernel.boxes(dimension),
        BOXES.label,
        lambda box: _vectors_around([_ends_and_middle(box[2 * k], box[2 * k + 1]) for k in axes]),
        nudge=_nudged_last,
        worthwhile=lambda box: all(box[2 * k] < box[2 * k + 1] for k in axes),
    )


def stump_setting(dimension: int) -> Setting[Vector, Vector]:
    """Thresholds on one feature, in either direction."""
    return Setting(
        kernel.stumps(dimension),
        lambda index, x: STUMPS.label((index[0].numerator, *index[1:]), x),
        lambda index: _vectors_around([[index[2]]] * dimension),
        nudge=_nudged_last,
    )


def halfspace_setting(dimension: int) -> Setting[Vector, Vector]:
    """Half-spaces, on points that lie on no rational hyperplane."""

    def points(index: Vector) -> Domain[VectorPoint]:
        *weights, offset = index
        square = Rational(sum(w * w for w in weights)) or Rational(1)
        foot = [-offset * w / square for w in weights]  # the boundary's nearest point to 0
        return _vectors_around([[f, f, f + 1, f - 2] for f in foot])

    return Setting(
        kernel.halfspaces(dimension),
        HALFSPACES.label,
        points,
        nudge=_nudged_last,
        worthwhile=lambda index: any(index[:-1]),
    )


@domain("any 3 bits and then 0101...")
def _strings_near(draw: Draw, start: Bits) -> CantorPoint:
    shared = start[: draw.choice((len(start), max(len(start) - 1, 0), 0))] if draw.searching else ()
    return CantorPoint(shared + tuple(draw.index(2) for _ in range(3)))


def cylinder_setting() -> Setting[Bits, Bits]:
    """Cylinder sets of Cantor space."""
    return Setting(
        kernel.cylinders(),
        lambda start, x: all(x.bit(k) == bit for k, bit in enumerate(start)),
        _strings_near,
    )


def enumerated_setting(
    hypothesis: Callable[[int], Hypothesis[int, int]], *, last_point: int
) -> Setting[int, int]:
    """An enumerated class on ℕ, tested on the points up to `last_point`."""
    points = indices(last_point).map(NaturalPoint)
    return Setting(kernel.enumerated(hypothesis), lambda k, x: hypothesis(k)(x), lambda _: points)
