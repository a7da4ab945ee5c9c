"""Open balls: inclusion, disjointness and membership.

Statement: a ball has a positive radius. Let two have radii $r$ and $s$, and centres $d$ apart. If
$d + r ≤ s$, each point of the first is in the second. If $d ≥ r + s$, no point is in both. On the
line each converse holds too. A name shows that its point is inside a ball, or outside, only if it
is, and does show it unless the point is on the boundary.

Why: the triangle inequality.

Not checked: inclusion and disjointness in other spaces, where the converses can fail: in a discrete
space, the ball of radius 1 lies inside the one of radius 1/2 with the same centre.

Source: standard.

Uses: rational_laws, name_laws
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import Opaque, assume, claim, every, proof, telling
from compac.kernel import (
    NATURALS,
    REALS,
    Ball,
    Done,
    InvalidArgument,
    MetricSpace,
    Name,
    Outcome,
    Pending,
    Rational,
    tolerance,
)
from compac.strategies import balls, line_metrics, named_reals, radii, rationals
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theory import Metric, NamedPoint

Interval = Ball[Rational]
Relation = Callable[[Interval, Interval], bool]


def ends(ball: Interval) -> tuple[Rational, Rational]:
    return ball.center - ball.radius, ball.center + ball.radius


@claim(of=Ball.formally_inside)
def formal_inclusion_is_inclusion(
    inside: Relation, small: Annotated[Interval, balls()], large: Annotated[Interval, balls()]
) -> None:
    """On the line, one ball is formally inside another just if its ends lie between the other's."""
    (a, b), (c, d) = ends(small), ends(large)
    telling(small.radius <= large.radius)
    assert inside(small, large) == (c <= a and b <= d)


@formal_inclusion_is_inclusion.control
def looks_only_at_the_centre(small: Interval, large: Interval) -> bool:
    """Takes a smaller ball to be inside once its centre is."""
    return abs(small.center - large.center) < large.radius and small.radius <= large.radius


@claim(of=Ball.formally_disjoint)
def formal_disjointness_is_disjointness(
    disjoint: Relation, one: Annotated[Interval, balls()], other: Annotated[Interval, balls()]
) -> None:
    """On the line, two balls are formally disjoint just if one ends by where the other starts."""
    (a, b), (c, d) = ends(one), ends(other)
    telling(one.center != other.center)
    assert disjoint(one, other) == (b <= c or d <= a)


@formal_disjointness_is_disjointness.control
def treats_balls_as_closed(one: Interval, other: Interval) -> bool:
    """Misses two open balls that only touch."""
    return abs(one.center - other.center) > one.radius + other.radius


class X(Opaque):
    """The points of any space."""


@proof(of=Ball.contains, using=[tolerance_is_positive, reading_order_has_each_precision])
def contains_is_right_off_the_boundary(
    contains: Callable[[Ball[X], Name[X], int], Outcome[bool]],
    metric: Annotated[Metric[X], line_metrics()],
    center: Annotated[X, rationals()],
    radius: Annotated[Rational, radii()],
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


@claim(of=Ball.contains)
def contains_decides_all_that_an_entry_can(
    contains: Callable[[Interval, Name[Rational], int], Outcome[bool]],
    ball: Annotated[Interval, balls()],
    entry: Rational,
) -> None:
    """From its first entry a real is shown inside a ball just if all points within 1 of that entry
    are, and outside just if none is."""
    low, high = ends(ball)
    inside, outside = low <= entry - 1 and entry + 1 <= high, entry + 1 <= low or high <= entry - 1
    expected = Done(True) if inside else Done(False) if outside else Pending()
    assert contains(ball, Name.constant(entry), 1) == expected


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
