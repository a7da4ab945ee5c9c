"""The standard classes are as their definitions say.

Statement: each standard presentation, in any dimension, has the stated label, radius and leeway, at
any real index and point. It has the stated spaces of indices and of points, and number of labels.
A stump's rule refuses just the triples that are no stumps.

Why: each is a formula. A radius or a leeway that is too wide gives wrong labels, which
`class_promises` rules out. One that is too narrow only costs precision, so it is pinned here.

Not checked: the names of the classes, which are only printed.

Source: our own derivation.

Uses: computable_presentations
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import floor
from typing import Annotated, Protocol, TypeAlias, TypeVar

from compac.claims import assume, claim, proof, steps, use
from compac.kernel import (
    CANTOR,
    IRRATIONALS,
    NATURALS,
    RATIONALS,
    REALS,
    Bits,
    Done,
    Enumeration,
    InvalidArgument,
    MetricSpace,
    Name,
    Outcome,
    Presentation,
    Rational,
    Vector,
    boxes,
    cylinders,
    discrete,
    enumerated,
    halfspaces,
    intervals,
    power,
    stumps,
    thresholds,
    tolerance,
    tuples_of,
)
from compac.strategies import (
    Draw,
    Point,
    Setting,
    VectorPoint,
    box_setting,
    domain,
    halfspace_setting,
    integers,
    large_cases,
    lists,
    real_points,
    stump_setting,
)
from compac.strategies.reference.geometry import HALFSPACES
from compac.theorems.classical.growth_functions import is_stump
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.laws import erm_law
from compac.theorems.lemmas.hyperplanes import height, norm, norm_is_not_negative

Index = TypeVar("Index")
X = TypeVar("X")
Family = Callable[[int], Presentation[Vector, Vector]]


@domain("two indices of {kind} and two points, each pair close together")
def close_pairs(draw: Draw, kind: str) -> tuple[Vector, ...]:
    """The case (index, nearby, entry, x) of a plain run. A proof covers all of its type."""
    d = 1 if kind == "intervals" else draw.integer(1, 3)

    def vector(size: int) -> Vector:
        return tuple(Rational(draw.integer(-4, 4), 2) for _ in range(size))

    def near(centre: Vector) -> Vector:
        return tuple(q + Rational(draw.integer(-4, 4), 4) for q in centre)

    def stump() -> Vector:
        return Rational(draw.index(d)), Rational(draw.choice((1, -1))), *vector(1)

    index = stump() if kind == "stumps" else vector(d + 1 if kind == "half-spaces" else 2 * d)
    nearby, x = stump() if kind == "stumps" else near(index), vector(d)
    return index, nearby, near(x), x


Pair: TypeAlias = tuple[Rational, Rational]
Triple: TypeAlias = tuple[Rational, Rational, Rational]
Intervals: TypeAlias = Annotated[
    tuple[Pair, Pair, tuple[Rational], tuple[Rational]], close_pairs("intervals")
]
Boxes: TypeAlias = Annotated[tuple[Vector, Vector, Vector, Vector], close_pairs("boxes")]
Stumps: TypeAlias = Annotated[tuple[Triple, Triple, Vector, Vector], close_pairs("stumps")]
Halfspaces: TypeAlias = Annotated[tuple[Vector, Vector, Vector, Vector], close_pairs("half-spaces")]
Position: TypeAlias = Annotated[int, integers(0, 30)]


def is_like(space: MetricSpace[X], model: MetricSpace[X], k: int, a: X, b: X) -> bool:
    """Whether two spaces agree on ideal point k, on the distance of a and b, and on the domain."""
    return (
        space.ideal_points.size is None
        and space.ideal_points(k) == model.ideal_points(k)
        and space.distance_bounds(a, b, 0) == model.distance_bounds(a, b, 0)
        and space.ideal_points_are_members == model.ideal_points_are_members
        and space.independent(a) == model.independent(a)
    )


@proof(of=thresholds)
def thresholds_are_as_defined(
    build: Callable[[], Presentation[Rational, Rational]], c: Rational, x: Rational, k: Position
) -> None:
    """The label says whether $x > c$, and the radius is their distance."""
    assume(k >= 0)
    cls = build()
    assert cls.rule(c, x) == (int(x > c), abs(x - c)) and cls.hypothesis(c)(x) == int(x > c)
    assert cls.leeway is None and cls.labels == 2
    assert is_like(cls.indices, REALS, k, c, x) and is_like(cls.points, IRRATIONALS, k, x, c)


def is_depth(depth: Rational, sides: Vector, x: Vector) -> bool:
    """Whether it is the least by which the point is inside a side."""
    axes = range(len(x))
    return all(sides[2 * i] + depth <= x[i] <= sides[2 * i + 1] - depth for i in axes) and any(
        x[i] in (sides[2 * i] + depth, sides[2 * i + 1] - depth) for i in axes
    )


def is_a_box(cls: Presentation[Vector, X], sides: Vector, point: X, x: Vector) -> bool:
    if cls.leeway is None:
        return False
    (label, radius), leeway, axes = cls.rule(sides, point), cls.leeway(sides, point), range(len(x))
    return (
        label == all(sides[2 * i] < x[i] < sides[2 * i + 1] for i in axes)
        and is_depth(2 * leeway if label else -2 * leeway, sides, x)
        and radius == (2 * leeway if all(sides[2 * i] < sides[2 * i + 1] for i in axes) else 1)
    )


@proof(of=boxes)
def boxes_are_as_defined(build: Family, case: Boxes, k: Position) -> None:
    """The label says whether the point is strictly inside. The radius is its depth inside or
    outside, and the leeway half of that. An empty box has the radius 1."""
    sides, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d and len(sides) == len(nearby) == 2 * d and k >= 0)
    cls = build(d)
    assert is_like(cls.indices, power(REALS, 2 * d), k, sides, nearby)
    assert is_like(cls.points, power(IRRATIONALS, d), k, x, entry)
    assert is_a_box(cls, sides, x, x) and cls.labels == 2


@proof(of=intervals)
def intervals_are_as_defined(
    build: Callable[[], Presentation[Vector, Rational]], case: Intervals, k: Position
) -> None:
    """They are the boxes of the line, with a number for a point."""
    ends, nearby, (entry,), (x,) = case
    assume(k >= 0)
    cls = build()
    assert is_like(cls.indices, power(REALS, 2), k, ends, nearby)
    assert is_like(cls.points, IRRATIONALS, k, x, entry)
    assert is_a_box(cls, ends, x, (x,)) and cls.labels == 2


@proof(of=stumps)
def stumps_are_as_defined(build: Family, case: Stumps, k: Position) -> None:
    """A stump is a threshold on one axis, which may face either way. Any other triple is refused.
    The list has each feature, each sign and each rational, in the order of `tuples_of`."""
    index, nearby, entry, x = case
    (feature, sign, cutoff), d = index, len(x)
    assume(d > 0 and len(entry) == d and k >= 0)
    cls, features = build(d), Enumeration.of([Rational(f) for f in range(d)])
    listed = tuples_of(features, Enumeration.of((Rational(1), Rational(-1))), RATIONALS)
    assert is_like(cls.indices, replace(power(REALS, 3), ideal_points=listed), k, index, nearby)
    assert is_like(cls.points, power(IRRATIONALS, d), k, x, entry)
    assert cls.leeway is None and cls.labels == 2
    try:
        label, radius = cls.rule(index, x)
    except InvalidArgument:
        assert not is_stump(index, d)
        return
    assert is_stump(index, d)
    t = x[floor(feature)]
    assert label == (t > cutoff if sign == 1 else t < cutoff) and radius == abs(t - cutoff)


@stumps_are_as_defined.control
def leaves_out_the_last_feature(dimension: int) -> Presentation[Vector, Vector]:
    """Counts the features from 1."""
    return replace(stumps(dimension), indices=stumps(max(dimension - 1, 1)).indices)


@proof(of=halfspaces)
def halfspaces_are_as_defined(build: Family, case: Halfspaces, k: Position) -> None:
    """The label says whether $h = w·x + b$ is positive. The radius is $|h|/‖w‖_1$, or 1 if there
    are no weights, and the leeway $|h|$ over $‖w‖_1 + ‖x‖_1 + d + 1$. The point itself must be off
    each rational hyperplane."""
    index, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d and len(index) == len(nearby) == d + 1 and k >= 0)
    cls, h, slope = build(d), height(index, x, d), norm(index, d)
    assert is_like(cls.indices, power(REALS, d + 1), k, index, nearby)
    assert is_like(
        cls.points, replace(power(IRRATIONALS, d), independent=lambda v: [v]), k, x, entry
    )
    with steps():
        use(norm_is_not_negative, index, d)
        use(norm_is_not_negative, x, d)
    assert cls.rule(index, x) == (int(h > 0), Rational(1) if slope == 0 else abs(h) / slope)
    assert cls.leeway is not None and cls.labels == 2
    assert cls.leeway(index, x) == abs(h) / (slope + norm(x, d) + d + 1)


@halfspaces_are_as_defined.control
def divides_by_the_greatest_weight(dimension: int) -> Presentation[Vector, Vector]:
    """Uses the norm that the points have, where its dual is needed."""

    def rule(index: Vector, x: Vector) -> tuple[int, Rational]:
        h, slope = height(index, x, dimension), max(map(abs, index[:dimension]))
        return int(h > 0), Rational(1) if slope == 0 else abs(h) / slope

    return replace(halfspaces(dimension), rule=rule)


def doubled(presentation: Presentation[Index, X]) -> Presentation[Index, X]:
    """The same presentation, with twice the radius."""

    def rule(index: Index, x: X) -> tuple[int, Rational]:
        label, radius = presentation.rule(index, x)
        return label, 2 * radius

    return replace(presentation, rule=rule)


DOUBLES, REACHES_OVER = "doubles_the_radius", "Vouches for a ball that reaches over the boundary."
thresholds_are_as_defined.control(lambda: doubled(thresholds()), name=DOUBLES, why=REACHES_OVER)
intervals_are_as_defined.control(lambda: doubled(intervals()), name=DOUBLES, why=REACHES_OVER)
boxes_are_as_defined.control(lambda d: doubled(boxes(d)), name=DOUBLES, why=REACHES_OVER)

String: TypeAlias = Annotated[Bits, lists(integers(0, 1), max_size=3).map(tuple)]


@proof(of=cylinders, using=[tolerance_is_positive])
def cylinders_are_as_defined(
    build: Callable[[], Presentation[Bits, Bits]], start: String, x: String, k: Position
) -> None:
    """The label says whether an ideal point, which goes on with zeros, begins with the string. For
    $n$ bits the radius is $2^{1-n}$, within which $n$ bits agree. The indices are discrete."""
    assume(all(bit in (0, 1) for bit in start) and all(bit in (0, 1) for bit in x) and k >= 0)
    cls = build()
    label, radius = cls.rule(start, x)
    assert label == all(start[i] == (x[i] if i < len(x) else 0) for i in range(len(start)))
    assert radius == 2 * tolerance(len(start)) and cls.leeway is None and cls.labels == 2
    assert is_like(cls.indices, discrete("strings", CANTOR.ideal_points), k, start, x)
    assert is_like(cls.points, CANTOR, k, x, start)


@cylinders_are_as_defined.control
def forgets_the_zeros() -> Presentation[Bits, Bits]:
    """Takes a short ideal point to be outside every longer cylinder."""
    return replace(cylinders(), rule=lambda s, x: (int(x[: len(s)] == s), 2 * tolerance(len(s))))


@cylinders_are_as_defined.control
def stops_one_short() -> Presentation[Bits, Bits]:
    """Has a loop that leaves out the last bit."""
    return replace(cylinders(), rule=lambda start, x: cylinders().rule(start[:-1], x))


Hypotheses: TypeAlias = Callable[[int], Callable[[int], int]]


@proof(of=enumerated)
def enumerated_class_is_as_defined(
    build: Callable[[Hypotheses], Presentation[int, int]], listed: Hypotheses, k: Position, x: int
) -> None:
    """Index $k$ is hypothesis $k$ on ℕ, with any labels. Each entry of a name is within its
    radius."""
    assume(k >= 0)
    cls = build(listed)
    assert (
        cls.rule(k, x) == (listed(k)(x), Rational(1)) and cls.leeway is None and cls.labels is None
    )
    assert is_like(cls.indices, NATURALS, k, k, x) and is_like(cls.points, NATURALS, k, k, x)


@enumerated_class_is_as_defined.control
def counts_from_1(listed: Hypotheses) -> Presentation[int, int]:
    """Skips hypothesis 0."""
    return enumerated(lambda k: listed(k + 1))


# The same classes, run on irrational points, at large sizes.


@dataclass(frozen=True)
class CloseCall:
    """An exact `place`, some `weights`, and a named irrational point close to that place."""

    place: Vector
    weights: Vector
    point: VectorPoint


def close_call(draw: Draw, dimension: int, unit: Rational) -> CloseCall:
    axes = range(dimension)
    place = tuple(unit * draw.integer(-9, 9) for _ in axes)
    weights = tuple(unit * draw.integer(1, 9) * draw.choice((1, -1)) for _ in axes)
    point = tuple(draw(real_points(near=place[k], root=k)) for k in axes)
    return CloseCall(place, weights, VectorPoint(point))


@domain("a place and weights of thirds in 1 to 8 dimensions, and a point √p/2^k from it, k ≤ 40")
def close_calls(draw: Draw) -> CloseCall:
    return close_call(draw, 1 + draw.index(8), Rational(1, 3))


HUGE = Rational(3**820, 7)  # past 10^308

# A large case has gaps near 2^-3000, and numbers that are tiny, ordinary or huge.
CLOSE_CALLS = large_cases(
    close_calls(),
    lambda draw: close_call(draw, 8 + draw.index(2), 1 / HUGE),
    lambda draw: close_call(draw, 8 + draw.index(2), Rational(1, 3)),
    lambda draw: close_call(draw, 8 + draw.index(2), HUGE),
)


class Evaluate(Protocol):
    def __call__(
        self, presentation: Presentation[Index, X], index: Index, point: Name[X], fuel: int, /
    ) -> Outcome[int]: ...


@claim(of=Presentation.evaluate, no_crosshair="it multiplies unknowns")
def last_axis_decides_a_close_call(
    evaluate: Evaluate, near: Annotated[CloseCall, CLOSE_CALLS]
) -> None:
    """A point that is close to a boundary, on either side and along the last axis, gets its true
    label in each class, whether the index is exact or named."""
    fuel = 5_000

    def check(
        presentation: Presentation[Index, X], index: Index, point: Point[X], label: bool
    ) -> None:
        for name in (point.name(0), point.name(1)):
            assert evaluate(presentation, index, name, fuel) == Done(int(label)), presentation
        both = Name(lambda n: (index, name(n)))
        assert presentation.as_map().run(both, 0, fuel) == Done(int(label)), presentation

    d, cutoff, last = len(near.place), near.place[-1], near.point.coordinates[-1]
    above = last.value > cutoff
    around = [side for q in near.place[:-1] for side in (q - 9, q + 9)]
    check(thresholds(), cutoff, last, above)
    for sign, ends in ((1, (cutoff, cutoff + 9)), (-1, (cutoff - 9, cutoff))):
        inside = above == (sign == 1)
        check(intervals(), ends, last, inside)
        check(boxes(d), (*around, *ends), near.point, inside)
        check(stumps(d), (Rational(d - 1), Rational(sign), cutoff), near.point, inside)
    height = Rational(sum(w * q for w, q in zip(near.weights, near.place, strict=True)))
    plane = (*near.weights, -height)
    check(halfspaces(d), plane, near.point, HALFSPACES.label(plane, near.point.value))


@last_axis_decides_a_close_call.control
def trusts_entry_16(
    presentation: Presentation[Index, X], index: Index, point: Name[X], fuel: int
) -> Outcome[int]:
    """Takes an entry for the point itself once it has 16 bits."""
    return Done(presentation.hypothesis(index)(point(min(fuel - 1, 16))))


def widened_boxes(dimension: int) -> Setting[Vector, Vector]:
    """Boxes, with the list of ideal points shifted so that it starts with ones that aren't empty.

    In eight dimensions the usual list has its first such box at position 21,845.
    """
    setting = box_setting(dimension)
    space = setting.presentation.indices
    shifted = Enumeration(
        lambda k: tuple([q + (2 if j % 2 else -2) for j, q in enumerate(space.ideal_points(k))])
    )
    presentation = replace(setting.presentation, indices=replace(space, ideal_points=shifted))
    return replace(setting, presentation=presentation)


# In eight dimensions too, ERM over the ideal points halts at the first that fits.
in_eight_dimensions = [
    erm_law(f"finds_zero_error_on_{name}_in_eight_dimensions", setting, max_size=25, reach=reach)
    for name, setting, reach in [
        ("boxes", widened_boxes(8), 4),
        ("halfspaces", halfspace_setting(8), 40),
        ("stumps", stump_setting(8), 128),
    ]
]
