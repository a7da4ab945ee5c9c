"""Formal inclusion and disjointness of balls.

Statement: let two balls have radii $r$ and $s$, and centres $d$ apart. If $d + r ≤ s$, each
point of the first is in the second. If $d ≥ r + s$, no point is in both. On the line each
converse holds too. A name shows that its point is inside a ball, or outside, only if it is.

Why: the triangle inequality.

Checked: on the line, for all rational centres, radii and points.

Not checked: other spaces, where the converses can fail: in a discrete space, the ball of
radius 1 lies inside the one of radius 1/2 with the same centre.

Source: standard.

Uses: rational_laws

Claims by sentence:
  "each point of the first is in the second": formal_inclusion_is_inclusion
  "no point is in both": formal_disjointness_is_disjointness
  "each converse holds": formal_inclusion_is_inclusion, formal_disjointness_is_disjointness
  "A name shows": an_entry_shows_just_what_all_its_points_share
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, claim, every, proof, telling
from compac.kernel import (
    NATURALS,
    Ball,
    Done,
    Name,
    Outcome,
    Pending,
    Rational,
    tolerance,
)
from compac.strategies import balls
from compac.strategies.named.proofs import AT_THE_CENTER, AnyBallAndPoint, Point
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import tolerance_is_positive

Interval: TypeAlias = Ball[Rational]
AnyBall = Annotated[Interval, balls()]
Relation: TypeAlias = Callable[[Interval, Interval], bool]


def _ends(ball: Interval) -> tuple[Rational, Rational]:
    return ball.center - ball.radius, ball.center + ball.radius


@claim(of=Ball.formally_inside)
def formal_inclusion_is_inclusion(inside: Relation, small: AnyBall, large: AnyBall) -> None:
    """One ball is formally inside another just when its ends lie between the other's."""
    (a, b), (c, d) = _ends(small), _ends(large)
    telling(small.radius <= large.radius)
    assert inside(small, large) == (c <= a and b <= d)


@formal_inclusion_is_inclusion.control
def looks_only_at_the_centre(small: Interval, large: Interval) -> bool:
    """Takes a smaller ball to be inside once its centre is."""
    return abs(small.center - large.center) < large.radius and small.radius <= large.radius


@claim(of=Ball.formally_disjoint)
def formal_disjointness_is_disjointness(disjoint: Relation, one: AnyBall, other: AnyBall) -> None:
    """Two balls are formally disjoint just when one ends no later than the other starts."""
    (a, b), (c, d) = _ends(one), _ends(other)
    telling(one.center != other.center)
    assert disjoint(one, other) == (b <= c or d <= a)


@formal_disjointness_is_disjointness.control
def treats_balls_as_closed(one: Interval, other: Interval) -> bool:
    """Misses two open balls that only touch."""
    return abs(one.center - other.center) > one.radius + other.radius


Contains: TypeAlias = Callable[[Interval, Name[Rational], int], Outcome[bool]]


@claim(of=Ball.contains)
def an_entry_shows_just_what_all_its_points_share(
    contains: Contains, ball: AnyBall, entry: Rational
) -> None:
    """From its first entry a point is shown inside a ball just if all points within 1 of that
    entry are, and outside just if none is."""
    low, high = _ends(ball)
    inside, outside = low <= entry - 1 and entry + 1 <= high, entry + 1 <= low or high <= entry - 1
    expected = Done(True) if inside else Done(False) if outside else Pending()
    assert contains(ball, Name.constant(entry), 1) == expected


@an_entry_shows_just_what_all_its_points_share.control
def takes_the_entry_as_exact(ball: Interval, point: Name[Rational], fuel: int) -> Outcome[bool]:
    """Asks whether the entry is inside, and not the point."""
    return Done(abs(point(fuel - 1) - ball.center) < ball.radius)


READING = tolerance_is_positive, reading_order_has_each_precision


@proof(of=Ball.contains, using=READING)
def contains_is_right_off_the_boundary(
    contains: Callable[[Ball[Point], Name[Point], int], Outcome[bool]],
    case: AnyBallAndPoint,
    fuel: int,
) -> None:
    """A ball's answer is true of the point. It is pending only if the point is within four times
    each tolerance that was read of the boundary."""
    ball, d, x, name = case.ball, case.between, case.x.point, case.x.name

    def is_measured(n: int) -> bool:
        error = abs(ball.space.distance(ball.center, name(n), n) - d(ball.center, name(n)))
        return error == 0 if ball.space.exact else error < tolerance(n)

    assume(fuel >= 0)
    assume(all(d(name(n), x) < tolerance(n) for n in every(NATURALS)), "it is a name of the point")
    assume(all(map(is_measured, every(NATURALS))), "the space measures to within the tolerance")
    assume(
        all(
            abs(d(ball.center, x) - d(ball.center, name(n))) <= d(name(n), x)
            for n in every(NATURALS)
        ),
        "the triangle inequality",
    )
    inside, depth = contains(ball, name, fuel), ball.radius - d(ball.center, x)
    if isinstance(inside, Done):
        assert depth > 0 if inside.value else depth < 0
    else:
        assert all(abs(depth) < 4 * tolerance(n) for n in range(fuel))


contains_is_right_off_the_boundary.pin(case=AT_THE_CENTER, fuel=3)


@contains_is_right_off_the_boundary.control
def trusts_entry_0(ball: Ball[Point], name: Name[Point], fuel: int) -> Outcome[bool]:
    """Takes an entry for the point."""
    return Done(ball.space.distance(ball.center, name(0), 0) < ball.radius)
