"""The standard classes are as their definitions say.

Statement: each standard presentation has the stated indices, radius and leeway, and gives a label
at the first precision that is within that leeway. In any dimension the last axis counts, and so
does the last bit of a cylinder.

Why: a leeway that is too wide gives wrong labels, which the results notice. One that is too
narrow only costs precision, so it is pinned here.

Not checked: leeways in more than nine dimensions. That a space's ideal points lie in it is taken on
trust.

Source: our own derivation.

Uses: computable_presentations, ideal_points_must_be_indices
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Protocol, TypeVar

from compac.claims import claim
from compac.kernel import (
    NATURALS,
    Bits,
    Done,
    Enumeration,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Realizer,
    Vector,
    boxes,
    cylinders,
    halfspaces,
    intervals,
    stumps,
    thresholds,
    tolerance,
)
from compac.strategies import (
    Draw,
    Point,
    Setting,
    VectorPoint,
    box_setting,
    counts,
    domain,
    halfspace_setting,
    large_cases,
    lists,
    real_points,
    sized,
    stump_setting,
)
from compac.strategies.reference.geometry import HALFSPACES
from compac.theorems.laws import erm_law

Index = TypeVar("Index")
X = TypeVar("X")
Family = Callable[[int], Presentation[Vector, Vector]]


class AsMap(Protocol):
    def __call__(self, given: Presentation[Index, X], /) -> Realizer[tuple[Index, X], int]: ...


QUARTERS = counts(sized(-8, proof=-1), sized(8, proof=1)).map(lambda k: Rational(k, 4))


@claim(of=Presentation.as_map)
def label_comes_within_the_leeway(
    as_map: AsMap,
    p: Annotated[Rational, QUARTERS],
    q: Annotated[Rational, QUARTERS],
    x: Annotated[Rational, QUARTERS],
) -> None:
    """With constant names, a label comes at the first precision that is within the leeway.

    That is half the distance to the boundary, and for $px + q$ its size over $|p| + |x| + 2$.
    """

    def check(
        presentation: Presentation[Index, X], index: Index, point: X, leeway: Rational
    ) -> None:
        whole = as_map(presentation)
        assert whole.source.name == f"({presentation.indices.name} × {presentation.points.name})"
        assert whole.target == NATURALS
        for n in range(8):
            outcome = whole.run(Name.constant((index, point)), 0, n + 1)
            assert isinstance(outcome, Done) == (leeway >= tolerance(n))

    depth = abs(min(x - p, q - x))
    check(thresholds(), p, x, abs(x - p) / 2)
    check(intervals(), (p, q), x, depth / 2)
    check(boxes(1), (p, q), (x,), depth / 2)
    check(halfspaces(1), (p, q), (x,), abs(p * x + q) / (abs(p) + abs(x) + 2))
    if p >= q:  # an empty interval has no boundary
        assert intervals().evaluate((p, q), Name.constant(x), 1) == Done(0)


@label_comes_within_the_leeway.control
def always_halves_the_radius(
    presentation: Presentation[Index, X],
) -> Realizer[tuple[Index, X], int]:
    """Uses the default leeway for every class, though a half-space's boundary turns as it moves."""
    return replace(presentation, leeway=None).as_map()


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


@claim(of=halfspaces, no_crosshair="it multiplies unknowns")
def radii_and_leeways_are_exact(family: Family, near: Annotated[CloseCall, CLOSE_CALLS]) -> None:
    """At an exact point, a half-space has the radius $|w·x + b|/‖w‖_1$, and the leeway $|w·x + b|$
    over $‖w‖_1 + ‖x‖_1 + d + 1$. A box has for its radius the distance to the nearest side, and
    half of that for its leeway. One that is empty along its last axis has no boundary. A stump's
    radius is the distance to its cutoff."""
    x, w, d = near.place, near.weights, len(near.place)
    plane, box, index = family(d), boxes(d), (*w, w[0] / 7)
    height = sum((a * b for a, b in zip(w, x, strict=True)), index[-1])
    norm, reach = (Rational(sum(map(abs, vector))) for vector in (w, x))
    assert plane.rule(index, x) == (int(height > 0), abs(height) / norm)
    assert plane.leeway and plane.leeway(index, x) == abs(height) / (norm + reach + d + 1)

    depth = min(map(abs, w)) / 7
    around = [side for k in range(d - 1) for side in (x[k] - abs(w[k]), x[k] + abs(w[k]))]
    sides = (*around, x[-1] - depth, x[-1] + 2 * depth)
    assert box.rule(sides, x) == (1, depth)
    assert box.leeway and box.leeway(sides, x) == depth / 2
    assert box.evaluate((*around, x[-1], x[-1]), Name.constant(x), 1) == Done(0)
    assert stumps(d).rule((Rational(d - 1), Rational(1), x[-1] - depth), x) == (1, depth)


@radii_and_leeways_are_exact.control
def divides_by_the_greatest_weight(dimension: int) -> Presentation[Vector, Vector]:
    """Uses the norm that the points have, where its dual is needed."""
    plane = halfspaces(dimension)

    def rule(index: Vector, x: Vector) -> tuple[int, Rational]:
        (label, radius), sizes = plane.rule(index, x), list(map(abs, index[:-1]))
        return label, radius * sum(sizes) / max(sizes)

    return replace(plane, rule=rule)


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


@claim(of=stumps)
def stumps_list_each_feature_and_direction(
    family: Family, dimension: Annotated[int, counts(1, sized(3, proof=3, large=12))]
) -> None:
    """The list of stumps starts with each feature in each direction, and two that differ only in
    their cutoffs are as far apart as those. A box has two numbers for each axis."""
    space = family(dimension).indices
    at_zero = {(f, s) for f, s, cutoff in space.ideal_points.first(8 * dimension**2) if cutoff == 0}
    assert at_zero == {(Rational(f), Rational(s)) for f in range(dimension) for s in (1, -1)}
    zero, one, gap = Rational(0), Rational(1), Rational(dimension, 7)
    assert space.distance_bounds((zero, one, zero), (zero, one, gap), 0) == (gap, gap)
    assert len(boxes(dimension).indices.ideal_points(0)) == 2 * dimension


@stumps_list_each_feature_and_direction.control
def leaves_out_the_last_feature(dimension: int) -> Presentation[Vector, Vector]:
    """Counts the features from 1."""
    return stumps(max(dimension - 1, 1))


@claim(of=cylinders())
def last_bit_of_a_cylinder_counts(
    presentation: Presentation[Bits, Bits],
    n: Annotated[int, counts(0, sized(12, proof=6, large=1_300))],
) -> None:
    """A cylinder of $n + 1$ bits tells apart two strings that differ only in bit $n$."""
    start = (1,) * (n + 1)
    for bit in (0, 1):
        assert presentation.rule(start, (*start[:-1], bit)) == (bit, Rational(1, 2**n))


last_bit_of_a_cylinder_counts.control(
    replace(cylinders(), rule=lambda start, x: cylinders().rule(start[:-1], x)),
    name="stops_one_short",
    why="Has a loop that leaves out the last bit.",
)


@claim(of=cylinders())
def cylinder_needs_an_entry_for_each_bit(
    presentation: Presentation[Bits, Bits],
    start: Annotated[list[int], lists(counts(0, 1), max_size=3)],
    x: Annotated[list[int], lists(counts(0, 1), max_size=3)],
    n: Annotated[int, counts(0, 3)],
) -> None:
    """A cylinder of $k$ bits labels a point just when $k$ entries of its name are read.

    Entry $n$ of a name fixes $n + 1$ bits, and an ideal point goes on with zeros.
    """
    inside = all(bit == (x[k] if k < len(x) else 0) for k, bit in enumerate(start))
    outcome = presentation.evaluate(tuple(start), Name.constant(tuple(x)), n + 1)
    assert outcome == (Done(int(inside)) if n + 1 >= len(start) else Pending())


cylinder_needs_an_entry_for_each_bit.control(
    replace(
        cylinders(),
        rule=lambda start, x: (int(x[: len(start)] == start), 2 * tolerance(len(start))),
    ),
    name="forgets_the_zeros",
    why="Takes a short ideal point to be outside every longer cylinder.",
)
