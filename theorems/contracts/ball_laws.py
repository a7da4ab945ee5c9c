"""Open balls: inclusion, disjointness and membership.

Statement: a ball has a positive radius. Let two have radii $r$ and $s$, and centres $d$ apart. If
$d + r ≤ s$, each point of the first is in the second. If $d ≥ r + s$, no point is in both. On the
line each converse holds too. A name shows that its point is inside a ball, or outside, only if it
is, and does show it unless the point is on the boundary.

Why: the triangle inequality.

Not checked: the converses in other spaces, where they can fail: in a discrete space, the ball of
radius 1 lies inside the one of radius 1/2 with the same centre.

Source: standard.

Uses: rational_laws, name_laws
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from compac.claims import Opaque, assume, claim, every, lemma, proof
from compac.kernel import (
    NATURALS,
    REALS,
    Ball,
    Done,
    InvalidArgument,
    MetricSpace,
    Name,
    Outcome,
    Rational,
    tolerance,
)
from compac.strategies import indices, line_metrics, named_reals, radii, rationals
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theory import Metric, NamedPoint

Interval = Ball[Rational]
Relation = Callable[[Interval, Interval], bool]
Radius = Annotated[Rational, radii()]
Precision = Annotated[int, indices(70)]
ONE = Rational(1)


def ends(ball: Interval) -> tuple[Rational, Rational]:
    return ball.center - ball.radius, ball.center + ball.radius


@proof(of=Ball.formally_inside)
def formal_inclusion_is_inclusion(
    inside: Relation, p: Rational, r: Radius, q: Rational, s: Radius
) -> None:
    """On the line, one ball is formally inside another just if its ends lie between the other's."""
    assume(r > 0 and s > 0)
    small, large = Ball(REALS, p, r), Ball(REALS, q, s)
    (a, b), (c, d) = ends(small), ends(large)
    assert inside(small, large) == (c <= a and b <= d)


@formal_inclusion_is_inclusion.control
def looks_only_at_the_centre(small: Interval, large: Interval) -> bool:
    """Takes a smaller ball to be inside once its centre is."""
    return abs(small.center - large.center) < large.radius and small.radius <= large.radius


@proof(of=Ball.formally_disjoint)
def formal_disjointness_is_disjointness(
    disjoint: Relation, p: Rational, r: Radius, q: Rational, s: Radius
) -> None:
    """On the line, two balls are formally disjoint just if one ends by where the other starts."""
    assume(r > 0 and s > 0)
    one, other = Ball(REALS, p, r), Ball(REALS, q, s)
    (a, b), (c, d) = ends(one), ends(other)
    assert disjoint(one, other) == (b <= c or d <= a)


@formal_disjointness_is_disjointness.control
def treats_balls_as_closed(one: Interval, other: Interval) -> bool:
    """Misses two open balls that only touch."""
    return abs(one.center - other.center) > one.radius + other.radius


formal_inclusion_is_inclusion.pin(p=ONE, r=2 * ONE, q=2 * ONE, s=2 * ONE)
formal_disjointness_is_disjointness.pin(p=-ONE, r=ONE, q=ONE, s=ONE)


class X(Opaque):
    """The points of any space."""


AnyMetric = Annotated[Metric[X], line_metrics()]
Point = Annotated[X, rationals()]


def doubt(metric: Metric[X], n: int) -> Rational:
    """How far apart the bounds on a distance are."""
    return Rational(0) if metric.space.exact else 2 * tolerance(n)


@proof(of=MetricSpace.distance_bounds, using=[tolerance_is_positive])
def bounds_hold_the_true_distance(
    bounds: Callable[[MetricSpace[X], X, X, int], tuple[Rational, Rational]],
    metric: AnyMetric,
    a: Point,
    b: Point,
    n: Precision,
) -> None:
    """The bounds hold the distance. They are $2^{1-n}$ apart, or equal in an exact space."""
    assume(n >= 0 and metric.is_computed(a, b, n))
    low, high = bounds(metric.space, a, b, n)
    assert low <= metric.between(a, b) <= high and high - low == doubt(metric, n)


@bounds_hold_the_true_distance.control
def calls_each_space_exact(space: MetricSpace[X], a: X, b: X, n: int) -> tuple[Rational, Rational]:
    """Passes an approximation off as the distance."""
    return space.distance(a, b, n), space.distance(a, b, n)


Test = Callable[[Ball[X], Ball[X], int], bool]


@proof(of=Ball.formally_inside, using=[tolerance_is_positive])
def formal_inclusion_is_sound_and_shows_any_gap(
    inside: Test,
    metric: AnyMetric,
    p: Point,
    r: Radius,
    q: Point,
    s: Radius,
    x: Point,
    n: Precision,
) -> None:
    """In any space, a ball that is formally inside another has no point outside it. It is formally
    inside if $d + r ≤ s$, with $2^{1-n}$ to spare unless the space is exact."""
    d = metric.between
    assume(r > 0 and s > 0 and n >= 0 and metric.is_computed(p, q, n))
    assume(d(q, x) <= d(p, q) + d(p, x), "the triangle inequality")
    if inside(Ball(metric.space, p, r), Ball(metric.space, q, s), n):
        assert d(p, q) + r <= s and (d(p, x) >= r or d(q, x) < s)
    else:
        assert d(p, q) + r + doubt(metric, n) > s


@proof(of=Ball.formally_disjoint, using=[tolerance_is_positive])
def formal_disjointness_is_sound_and_shows_any_gap(
    disjoint: Test,
    metric: AnyMetric,
    p: Point,
    r: Radius,
    q: Point,
    s: Radius,
    x: Point,
    n: Precision,
) -> None:
    """In any space, no point is in two balls that are formally disjoint. They are so if
    $d ≥ r + s$, with $2^{1-n}$ to spare unless the space is exact."""
    d = metric.between
    assume(r > 0 and s > 0 and n >= 0 and metric.is_computed(p, q, n))
    assume(d(p, q) <= d(p, x) + d(q, x), "the triangle inequality")
    if disjoint(Ball(metric.space, p, r), Ball(metric.space, q, s), n):
        assert d(p, q) >= r + s and (d(p, x) >= r or d(q, x) >= s)
    else:
        assert d(p, q) - doubt(metric, n) < r + s


formal_inclusion_is_sound_and_shows_any_gap.control(
    lambda small, large, _: small.formally_inside(large, 0),
    name="has_one_precision",
    why="Measures as roughly whatever is asked for.",
)
formal_disjointness_is_sound_and_shows_any_gap.control(
    lambda one, other, _: one.formally_disjoint(other, 0),
    name="has_one_precision",
    why="Measures as roughly whatever is asked for.",
)
_ROUGH = Metric(replace(REALS, exact=False), lambda a, b: abs(a - b))
formal_inclusion_is_sound_and_shows_any_gap.pin(
    metric=_ROUGH, p=ONE, r=ONE, q=ONE, s=3 * ONE / 2, x=ONE, n=3
)
formal_disjointness_is_sound_and_shows_any_gap.pin(
    metric=_ROUGH, p=-ONE, r=ONE, q=ONE, s=ONE / 2, x=ONE, n=3
)


@lemma(using=[tolerance_is_positive])
def the_usual_precision_is_64(metric: AnyMetric, p: Point, r: Radius, q: Point, s: Radius) -> None:
    """Both tests measure to 64 bits unless they are told otherwise."""
    assume(r > 0 and s > 0)
    one, other = Ball(metric.space, p, r), Ball(metric.space, q, s)
    assert one.formally_inside(other) == one.formally_inside(other, 64)
    assert one.formally_disjoint(other) == one.formally_disjoint(other, 64)


@proof(of=Ball.contains, using=[tolerance_is_positive, reading_order_has_each_precision])
def contains_is_right_off_the_boundary(
    contains: Callable[[Ball[X], Name[X], int], Outcome[bool]],
    metric: AnyMetric,
    center: Point,
    radius: Radius,
    x: Annotated[NamedPoint[X], named_reals()],
    fuel: int,
) -> None:
    """In any space, a ball's answer is true of the point. It is pending only if the point is within
    $2^{2-n}$ of the boundary, for each $n$ below the fuel."""
    d, a = metric.between, x.name
    assume(radius > 0 and fuel >= 0)
    assume(all(d(a(n), x.point) < tolerance(n) for n in every(NATURALS)), "x has its name")
    assume(
        all(metric.is_computed(center, a(n), n) for n in every(NATURALS)),
        "the space measures to within the tolerance",
    )
    assume(
        all(abs(d(center, x.point) - d(center, a(n))) <= d(a(n), x.point) for n in every(NATURALS)),
        "the triangle inequality",
    )
    inside = contains(Ball(metric.space, center, radius), a, fuel)
    depth = radius - d(center, x.point)
    if isinstance(inside, Done):
        assert depth > 0 if inside.value else depth < 0
    else:
        assert all(abs(depth) < 4 * tolerance(n) for n in range(fuel))


# The point is on the boundary.
contains_is_right_off_the_boundary.pin(
    metric=Metric(REALS, lambda a, b: abs(a - b)),
    center=Rational(0),
    radius=Rational(1),
    x=NamedPoint(Rational(1), Name.constant(Rational(1))),
    fuel=3,
)


@contains_is_right_off_the_boundary.control
def trusts_entry_0(ball: Ball[X], name: Name[X], fuel: int) -> Outcome[bool]:
    """Takes an entry for the point."""
    return Done(ball.space.distance(ball.center, name(0), 0) < ball.radius)


@proof(of=Ball.contains, using=[tolerance_is_positive, reading_order_has_each_precision])
def contains_decides_all_that_an_entry_can(
    contains: Callable[[Interval, Name[Rational], int], Outcome[bool]],
    center: Rational,
    radius: Radius,
    x: Annotated[NamedPoint[Rational], named_reals()],
    fuel: Precision,
) -> None:
    """On the line a ball answers just if, for some $n$ below the fuel, the points within $2^{-n}$
    of entry $n$ are all inside or all outside."""
    assume(radius > 0 and fuel >= 0)
    ball = Ball(REALS, center, radius)
    low, high = ends(ball)

    def settles(n: int) -> bool:
        a, b = x.name(n) - tolerance(n), x.name(n) + tolerance(n)
        return (low <= a and b <= high) or b <= low or high <= a

    assert isinstance(contains(ball, x.name, fuel), Done) == any(map(settles, range(fuel)))


contains_decides_all_that_an_entry_can.pin(
    center=ONE, radius=ONE / 2, x=NamedPoint(ONE, Name.constant(ONE)), fuel=1
)


@contains_decides_all_that_an_entry_can.control
def takes_the_entry_as_exact(ball: Interval, point: Name[Rational], fuel: int) -> Outcome[bool]:
    """Asks whether the entry is inside, and not the point."""
    return Done(abs(point(fuel - 1) - ball.center) < ball.radius)


@claim(of=Ball[Rational])
def radius_is_positive(
    build: Callable[[MetricSpace[Rational], Rational, Rational], object], radius: Rational
) -> None:
    """A ball can be built just if its radius is positive."""
    try:
        build(REALS, Rational(0), radius)
    except InvalidArgument:
        assert radius == -abs(radius)
    else:
        assert radius != -abs(radius)


@radius_is_positive.control
def allows_the_radius_0(space: MetricSpace[Rational], center: Rational, radius: Rational) -> None:
    """Has the guard of a closed ball, though an open ball of radius 0 holds no point."""
    if radius < 0:
        raise InvalidArgument("a radius can't be negative")
