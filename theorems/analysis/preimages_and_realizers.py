"""Two definitions of a computable map agree.

Statement: for a map $f$ between computable metric spaces, one can list balls that make up the
preimage of each ideal ball just if a program turns each name of $x$ into a name of $f(x)$. Each
of the two can be computed from the other. A map with a rational Lipschitz constant $L$ has such a
list if $f(s)$ can be computed from each ideal point $s$: for the goal $B(t, q)$, take $B(s, p)$
once it is confirmed that $d(f(s), t) + Lp < q$. If that distance is a rational that is known
exactly, and $L > 0$, then equality may be allowed too. All balls are open.

Why: given the list, wait until a ball round $x$ is listed for a goal of radius $2^{-n}$, and give
that goal's centre. Given the program, list a ball once all its points share the start of a name
on which the program's answer lies well inside the goal.

Not checked: any maps but piecewise linear ones of the line, so the Lipschitz list only with exact
distances. For a map with a smaller domain, the preimage and the balls are to be intersected with
it. That the balls listed from a program cover the whole preimage is seen only in the round trip,
which is unmarked. The program made from a list is asked only for its first few entries.
Outside the round trip, the only list that is turned into a program is `lipschitz_list`.

Source: the talk, the definition by preimages. The equivalence is standard, and the bounds on fuel
are ours.

Uses: ball_laws, fuel_laws, map_laws
"""

from collections.abc import Callable
from dataclasses import replace
from math import floor
from typing import Annotated

from compac.claims import all_of, any_of, claim, telling
from compac.kernel import (
    RATIONALS,
    REALS,
    Ball,
    Done,
    Preimages,
    Rational,
    Realizer,
    pair,
    sequences_of,
    tolerance,
    unpair,
)
from compac.strategies import (
    Domain,
    Draw,
    RealPoint,
    Surd,
    domain,
    indices,
    piecewise_linear_maps,
    real_points,
    sized,
)
from compac.strategies.reference.piecewise_linear import PiecewiseLinear
from compac.theory.analysis import lipschitz_preimages

Interval = Ball[Rational]
Listing = Preimages[Rational, Rational]
Program = Realizer[Rational, Rational]

MAPS = piecewise_linear_maps()
"""Maps ax + b|x - c| + d, for halves from -2 to 2. Exhaustive checking takes $1/3 - x/2$, $x + |x|$
and 1. The `lipschitz` constant L is |a| + |b|, or 1 if that is 0. The realizer applies the map to
entry `use(n)`, the least u ≥ n with L·2^-u ≤ 2^-n. `tolerance(n)` is 2^-n."""

IDENTITY = PiecewiseLinear(slope=Rational(1))


def lipschitz_list(f: PiecewiseLinear) -> Listing:
    """The list that has $B(s, p)$ for the goal $B(t, q)$ if $|f(s) - t| + Lp ≤ q$."""
    return lipschitz_preimages(f, f.lipschitz)


# From a list to a program. Here and below, a few large random cases go as far as `large`.


@domain("{points}")
def near_zero(draw: Draw, points: Domain[RealPoint]) -> RealPoint:
    """Reals whose names are off by up to 99% of the tolerance. Exhaustive checking takes any
    multiple of 1/1000000, and a search eighths in (-1, 1), perhaps ± √2/8 or √2/1024."""
    x = draw(points)
    if not draw.searching:
        return x
    root = draw.choice((0, 1, -1)) * tolerance(draw.choice((3, 10)))
    return replace(x, value=Surd(Rational(draw.integer(-6, 6), 8), (root,)))


@claim(of=Preimages.realizer, main=True)
def preimages_give_a_realizer(
    realizer: Callable[[Listing], Program],
    f: Annotated[PiecewiseLinear, MAPS],
    x: Annotated[RealPoint, near_zero(real_points())],
    n: Annotated[int, indices(sized(2, proof=1, large=7))],
    stage: Annotated[int, indices(sized(16, proof=3, large=150))],
) -> None:
    """The realizer made from the list of an $L$-Lipschitz map answers within $2^{-n}$ of $f(x)$.
    It does so by stage $s$ if an ideal point up to $s$ is within $2^{-n} - 2L·2^{-s}$ of $f(x)$."""
    outcome, image = realizer(lipschitz_list(f)).run(x.name(), n, stage + 1), f(x.value)
    telling(isinstance(outcome, Done))
    if isinstance(outcome, Done):
        assert abs(image - outcome.value) < tolerance(n)
    else:
        room = tolerance(n) - 2 * f.lipschitz * tolerance(stage)
        assert all_of(abs(image - t) > room for t in RATIONALS.first(stage + 1))


# The bound on the stage is attained.
preimages_give_a_realizer.pin(f=IDENTITY, x=RealPoint(Surd(Rational(0)), (99,)), n=0, stage=1)


@preimages_give_a_realizer.control
def takes_an_entry_for_the_point(listing: Listing) -> Program:
    """Asks about a tiny ball round the entry, which need not hold the point."""

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return listing.lists(replace(ball, radius=ball.radius / 1000), goal, fuel)

    return replace(listing, lists=lists).realizer()


@preimages_give_a_realizer.control
def tries_only_the_newest_goal(listing: Listing) -> Program:
    """Doesn't dovetail: stage s tries ideal point s, and never comes back to it."""

    def lists(ball: Interval, goal: Interval, stage: int) -> bool:
        return goal.center == RATIONALS(stage) and listing.lists(ball, goal, stage)

    return replace(listing, lists=lists).realizer()


# From a program to a list.

MapBallAndGoal = tuple[PiecewiseLinear, Interval, Interval]


@domain("{maps}, and any two balls whose centres and radii are multiples of 1/1000000")
def with_ball_and_goal(draw: Draw, maps: Domain[PiecewiseLinear]) -> MapBallAndGoal:
    """A map and two balls. A search puts the goal near the image of the ball."""
    f = draw(maps)
    if not draw.searching:
        ball, goal = (
            Ball(REALS, Rational(draw.integer(), 10**6), Rational(draw.integer(1), 10**6))
            for _ in range(2)
        )
        return f, ball, goal
    ball = Ball(REALS, Rational(draw.integer(-6, 6), 8), tolerance(draw.choice((4, 3, 2, 1, 0, 6))))
    center = f(ball.center) + Rational(draw.integer(-4, 4), 4)
    return f, ball, Ball(REALS, center, Rational(draw.choice((8, 4, 6, 12, 2, 1)), 4))


STARTS = sequences_of(RATIONALS)
"""The finite sequences of rationals, with which a name may start."""


@claim(of=Realizer.preimages, main=True)
def realizer_gives_preimages(
    preimages: Callable[[Program], Listing],
    case: Annotated[MapBallAndGoal, with_ball_and_goal(MAPS)],
    last: Annotated[int, indices(sized(40, proof=4, large=400))],
) -> None:
    """A ball that is listed from a realizer maps into the goal. Codes 0 to `last` each give a start
    and a precision. The ball is listed just if one of those starts, padded with the centre up to
    the entry that the run reads, begins a name of each of its points, and gets an answer well
    inside the goal."""
    f, ball, goal = case

    def suffices(position: int, n: int) -> bool:
        entries = [*STARTS(position), *[ball.center] * (f.use(n) + 1 - len(STARTS(position)))]
        shared = [abs(e - ball.center) + ball.radius <= tolerance(i) for i, e in enumerate(entries)]
        inside = abs(f(entries[f.use(n)]) - goal.center) + tolerance(n) <= goal.radius
        return all_of([*shared, inside])

    listed = preimages(f.realizer()).lists(ball, goal, last + 1)
    telling(listed)
    assert not listed or f.maps_into(ball, goal)
    assert listed == any_of(suffices(*unpair(code)) for code in range(last + 1))


# The ball's own centre is too far off, and only a name that starts with 0 gets it listed.
BALL, GOAL = Ball(REALS, Rational(1, 2), Rational(1, 4)), Ball(REALS, Rational(0), Rational(1))
realizer_gives_preimages.pin(case=(IDENTITY, BALL, GOAL), last=1)


@realizer_gives_preimages.control
def forgets_what_the_run_read(realizer: Program) -> Listing:
    """Lists a ball whenever it would list a tiny one with the same centre."""

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return realizer.preimages().lists(replace(ball, radius=tolerance(20)), goal, fuel)

    return Preimages(REALS, REALS, lists)


# From a Lipschitz constant to a list.


@claim(of=lipschitz_list, main=True)
def lipschitz_list_makes_up_the_preimage(
    listing: Callable[[PiecewiseLinear], Listing],
    case: Annotated[MapBallAndGoal, with_ball_and_goal(MAPS)],
    n: Annotated[int, indices(sized(8, proof=3, large=6_000))],
) -> None:
    """A ball in the list of an $L$-Lipschitz map maps into the goal. A point whose image is
    $1.5·L·2^{-n}$ inside the goal is in a listed ball of radius $2^{-n}$, round the nearest
    multiple of $2^{-n}$."""
    f, ball, goal = case
    lists, x = listing(f).lists, ball.center
    telling(listed := lists(ball, goal, 0))
    assert not listed or f.maps_into(ball, goal)
    if goal.radius - abs(f(x) - goal.center) >= 3 * f.lipschitz * tolerance(n + 1):
        nearest = tolerance(n) * floor(x * 2**n + Rational(1, 2))
        assert lists(Ball(REALS, nearest, tolerance(n)), goal, 0)


# The constant 0, and the goal B(1, 1) that it just misses.
lipschitz_list_makes_up_the_preimage.pin("search:0,0,0,0,0,0,4,1,0")


@lipschitz_list_makes_up_the_preimage.control
def allows_the_constant_0(f: PiecewiseLinear) -> Listing:
    """Lists every ball for a constant map whose value is on the edge of the goal."""
    return lipschitz_preimages(f, abs(f.slope) + abs(f.bend))


@lipschitz_list_makes_up_the_preimage.control
def multiplies_the_diameter(f: PiecewiseLinear) -> Listing:
    """Lists only true balls, but too few of them."""
    return lipschitz_preimages(f, 2 * f.lipschitz)


# There and back.


def round_trip(realizer: Program) -> Program:
    return realizer.preimages().realizer()


@claim(of=round_trip, no_crosshair="two nested searches make too many paths")
def round_trip_gives_the_same_map(
    translate: Callable[[Program], Program],
    f: Annotated[PiecewiseLinear, MAPS],
    x: Annotated[RealPoint, near_zero(real_points())],
    n: Annotated[int, indices(1)],
) -> None:
    """A realizer that is turned into a list and back answers within $2^{-n}$ of $f(x)$, and does so
    once an ideal point within $2^{-n-1}$ of $f(x)$ is in reach."""
    fuel, image = pair(0, n + 2) + 2, f(x.value)
    outcome = translate(f.realizer()).run(x.name(), n, fuel)
    telling(isinstance(outcome, Done))
    if isinstance(outcome, Done):
        assert abs(image - outcome.value) < tolerance(n)
    else:
        assert all(abs(image - t) > tolerance(n + 1) for t in RATIONALS.first(fuel))


@round_trip_gives_the_same_map.control
def reads_the_radius_as_a_diameter(realizer: Program) -> Program:
    """Doubles each goal on the way back, and so loses a bit of precision."""
    listing = realizer.preimages()

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return listing.lists(ball, replace(goal, radius=2 * goal.radius), fuel)

    return replace(listing, lists=lists).realizer()
