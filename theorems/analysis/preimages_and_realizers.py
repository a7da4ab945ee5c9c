"""Two definitions of a computable map agree.

Statement: for a map $f$ between computable metric spaces, one can list balls that make up the
preimage of each ideal ball just if a program turns each name of $x$ into a name of $f(x)$. Each
of the two can be computed from the other. A map with a rational Lipschitz constant $L$ has such a
list if $f(s)$ can be computed from each ideal point $s$: for the goal $B(t, q)$, take $B(s, p)$
once it is confirmed that $d(f(s), t) + Lp < q$. If that distance is a rational that is known
exactly, and $L > 0$, then equality may be allowed too.

Why: given the list, wait until a ball round $x$ is listed for a goal of radius $2^{-n}$, and give
that goal's centre. Given the program, list a ball once all its points share the start of a name
on which the program's answer lies well inside the goal.

Checked: both translations and their round trip, with enough fuel for each, and the Lipschitz
list with exact values, on piecewise linear maps of the line and on names that err by nearly their
whole allowance; the identity of a line whose distances are inexact. Large cases have balls whose
radii, or room to spare, are near $2^{-3000}$, and centres past $10^{308}$.

Not checked: other spaces, and maps with a smaller domain. For those, both the preimage and the
balls are to be intersected with it. Searches past stage 150 or code 400, since their cost is
quadratic.

Source: the definition by preimages is from Ackerman, Asilis, Di, Freer and Tristan, "The
Computability of PAC Learning" (talk). The equivalence is standard; the bounds on fuel are our own
derivation.

Uses: ball_laws, fuel_laws, spaces_and_maps

Claims by sentence:
  "just if a program turns each name": a_list_of_preimages_gives_a_realizer,
    a_realizer_gives_a_list_of_preimages
  "can be computed from the other": a_list_of_preimages_gives_a_realizer,
    a_realizer_gives_a_list_of_preimages, there_and_back_gives_the_same_map
  "has such a list": the_lipschitz_list_makes_up_the_preimage,
    any_room_shows_through_inexact_distances
"""

from collections.abc import Callable
from dataclasses import replace
from math import floor
from typing import TypeAlias

from compac.claims import all_of, any_of, claim, telling
from compac.kernel import (
    RATIONALS,
    REALS,
    Ball,
    Done,
    Name,
    Preimages,
    Rational,
    Realizer,
    pair,
    sequences_of,
    tolerance,
    unpair,
)
from compac.strategies import RealPoint, Surd
from compac.strategies.named.maps import (
    BLURRED,
    BitsOfSlack,
    CoarsePrecision,
    GridPrecision,
    LastCode,
    LineMap,
    MapBallAndGoal,
    RoundTripPrecision,
    SmallReal,
    Stage,
)
from compac.strategies.reference.kinks import IDENTITY, Kink, Question
from compac.theory.analysis import lipschitz_preimages

Interval: TypeAlias = Ball[Rational]
Listing: TypeAlias = Preimages[Rational, Rational]
Program: TypeAlias = Realizer[Rational, Rational]

STARTS = sequences_of(RATIONALS)


def lipschitz_list(f: Kink) -> Listing:
    return lipschitz_preimages(f.at, f.lipschitz)


@claim(of=Preimages.realizer)
def a_list_of_preimages_gives_a_realizer(
    realizer: Callable[[Listing], Program],
    f: LineMap,
    x: SmallReal,
    n: CoarsePrecision,
    stage: Stage,
) -> None:
    """The realizer made from the list of an $L$-Lipschitz map answers within $2^{-n}$ of $f(x)$.
    It does so by stage $s$ if an ideal point up to $s$ is within $2^{-n} - 2L·2^{-s}$ of $f(x)$."""
    outcome, image = realizer(lipschitz_list(f)).run(x.name(), n, stage + 1), f.at(x.value)
    telling(isinstance(outcome, Done))
    if isinstance(outcome, Done):
        assert abs(image - outcome.value) < tolerance(n)
    else:
        room = tolerance(n) - 2 * f.lipschitz * tolerance(stage)
        assert all_of(abs(image - t) > room for t in RATIONALS.first(stage + 1))


# The bound on the stage is attained.
a_list_of_preimages_gives_a_realizer.pin(
    f=IDENTITY, x=RealPoint(Surd(Rational(0)), (99,)), n=0, stage=1
)


@a_list_of_preimages_gives_a_realizer.control
def takes_an_entry_for_the_point(listing: Listing) -> Program:
    """Asks about a tiny ball round the entry, which need not hold the point."""

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return listing.lists(replace(ball, radius=ball.radius / 1000), goal, fuel)

    return replace(listing, lists=lists).realizer()


@a_list_of_preimages_gives_a_realizer.control
def tries_only_the_newest_goal(listing: Listing) -> Program:
    """Doesn't dovetail: stage s tries ideal point s, and never comes back to it."""

    def lists(ball: Interval, goal: Interval, stage: int) -> bool:
        return goal.center == RATIONALS(stage) and listing.lists(ball, goal, stage)

    return replace(listing, lists=lists).realizer()


@claim(of=Realizer.preimages)
def a_realizer_gives_a_list_of_preimages(
    preimages: Callable[[Program], Listing], question: MapBallAndGoal, last: LastCode
) -> None:
    """A ball that is listed from a realizer maps into the goal. It is listed just if one of the
    starts tried, continued with its centre, names all its points as far as the run reads, and gets
    an answer inside the goal."""
    f, ball, goal = question.f, question.ball, question.goal

    def suffices(position: int, n: int) -> bool:
        entries = [*STARTS(position), *[ball.center] * (f.use(n) + 1 - len(STARTS(position)))]
        shared = [abs(e - ball.center) + ball.radius <= tolerance(i) for i, e in enumerate(entries)]
        inside = abs(f.at(entries[f.use(n)]) - goal.center) + tolerance(n) <= goal.radius
        return all_of([*shared, inside])

    listed = preimages(f.realizer()).lists(ball, goal, last + 1)
    telling(listed)
    assert not listed or question.maps_into_the_goal()
    assert listed == any_of(suffices(*unpair(code)) for code in range(last + 1))


# The ball's own centre is too far off, and only a name that starts with 0 gets it listed.
a_realizer_gives_a_list_of_preimages.pin(
    question=Question(
        IDENTITY, Ball(REALS, Rational(1, 2), Rational(1, 4)), Ball(REALS, Rational(0), Rational(1))
    ),
    last=1,
)


@a_realizer_gives_a_list_of_preimages.control
def forgets_what_the_run_read(realizer: Program) -> Listing:
    """Lists a ball whenever it would list a tiny one with the same centre."""

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return realizer.preimages().lists(replace(ball, radius=tolerance(20)), goal, fuel)

    return Preimages(REALS, REALS, lists)


@a_realizer_gives_a_list_of_preimages.control
def takes_the_answer_for_the_image(realizer: Program) -> Listing:
    """Asks that the answer be in the goal, and leaves no room for its error."""

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        name = Name.constant(ball.center)
        image = realizer.run(name, 0, fuel)
        inside = isinstance(image, Done) and abs(image.value - goal.center) < goal.radius
        return inside and ball.radius <= tolerance(name.use)

    return Preimages(REALS, REALS, lists)


@claim(of=Realizer.preimages)
def any_room_shows_through_inexact_distances(
    preimages: Callable[[Program], Listing], k: BitsOfSlack
) -> None:
    """Where distances are inexact, the identity lists a ball of radius $1 - 2^{-k-1}$ for the goal
    of radius $1 + 2^{-k-1}$ with the same centre, by fuel $2k + 4$. It doesn't list the reverse."""
    identity = replace(IDENTITY.realizer(), source=BLURRED, target=BLURRED)
    small, large = (Ball(BLURRED, Rational(1, 3), 1 + s * tolerance(k + 1)) for s in (-1, 1))
    lists = preimages(identity).lists
    assert lists(small, large, 2 * k + 4)
    assert not lists(large, small, 130)


@any_room_shows_through_inexact_distances.control
def compares_at_one_precision(realizer: Program) -> Listing:
    """Takes each distance to 64 bits, however much fuel there is."""

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return realizer.preimages().lists(ball, goal, min(fuel, 64))

    return Preimages(realizer.source, realizer.target, lists)


@claim(of=lipschitz_list)
def the_lipschitz_list_makes_up_the_preimage(
    listing: Callable[[Kink], Listing], question: MapBallAndGoal, n: GridPrecision
) -> None:
    """A ball in the list of an $L$-Lipschitz map maps into the goal. A point whose image is
    $1.5·L·2^{-n}$ inside the goal is in a listed ball of radius $2^{-n}$, round the nearest
    multiple of $2^{-n}$."""
    f, ball, goal = question.f, question.ball, question.goal
    lists, x = listing(f).lists, ball.center
    telling(listed := lists(ball, goal, 0))
    assert not listed or question.maps_into_the_goal()
    if goal.radius - abs(f.at(x) - goal.center) >= f.lipschitz * tolerance(n + 1) * 3:
        scaled = x * (1 << n) + Rational(1, 2)
        nearest = tolerance(n) * floor(scaled)
        assert lists(Ball(REALS, nearest, tolerance(n)), goal, 0)


@the_lipschitz_list_makes_up_the_preimage.control
def forgets_the_constant(f: Kink) -> Listing:
    """Takes the image of a ball to be no wider than the ball."""
    return lipschitz_preimages(f.at, 1)


@the_lipschitz_list_makes_up_the_preimage.control
def multiplies_the_diameter(f: Kink) -> Listing:
    """Lists only true balls, but too few of them."""
    return lipschitz_preimages(f.at, 2 * f.lipschitz)


@the_lipschitz_list_makes_up_the_preimage.control
def allows_the_constant_zero(f: Kink) -> Listing:
    """Lists every ball for a constant map whose value is on the edge of the goal."""

    def lists(ball: Interval, goal: Interval, _fuel: int) -> bool:
        spread = (abs(f.slope) + abs(f.bend)) * ball.radius
        return abs(f.at(ball.center) - goal.center) + spread <= goal.radius

    return Preimages(REALS, REALS, lists)


# The constant 0, and the goal B(1, 1) that it just misses.
the_lipschitz_list_makes_up_the_preimage.pin("search:0,0,0,0,0,0,4,1,0")


def round_trip(realizer: Program) -> Program:
    return realizer.preimages().realizer()


@claim(of=round_trip)
def there_and_back_gives_the_same_map(
    translate: Callable[[Program], Program], f: LineMap, x: SmallReal, n: RoundTripPrecision
) -> None:
    """A realizer that is turned into a list and back answers within $2^{-n}$ of $f(x)$, and does so
    once an ideal point within $2^{-n-1}$ of $f(x)$ is in reach."""
    fuel, image = pair(0, n + 2) + 2, f.at(x.value)
    outcome = translate(f.realizer()).run(x.name(), n, fuel)
    telling(isinstance(outcome, Done))
    if isinstance(outcome, Done):
        assert abs(image - outcome.value) < tolerance(n)
    else:
        assert all(abs(image - t) > tolerance(n + 1) for t in RATIONALS.first(fuel))


@there_and_back_gives_the_same_map.control
def reads_the_radius_as_a_diameter(realizer: Program) -> Program:
    """Doubles each goal on the way back, and so loses a bit of precision."""
    listing = realizer.preimages()

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return listing.lists(ball, replace(goal, radius=2 * goal.radius), fuel)

    return replace(listing, lists=lists).realizer()
