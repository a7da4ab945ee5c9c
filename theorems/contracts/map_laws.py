"""What a map's searches find, and with how much fuel.

Statement: a trace is a run's answer, with the entries up to the last that it read. A modulus is the
first positive bound that an entry shows. One ball is shown inside another only if it is, and always
if it is by a margin that falls with the fuel. The balls that are given for a goal are the listed
ones among the first ideal balls.

Why: each search runs through its candidates in turn, and refines an approximate distance until it
settles an inclusion or the fuel ends.

Not checked: `Realizer.trace` is proved of runs that read any two entries, and the modulus of a
`TracedRealizer`, which is told how far each run reads. For longer runs a name's memo links the two,
and is only tested. So is the order of the balls.

Source: ours.

Uses: ball_laws, enumeration_laws, name_laws
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import (
    Opaque,
    assume,
    claim,
    lemma,
    proof,
    steps,
    telling,
    use,
)
from compac.kernel import (
    RATIONALS,
    REALS,
    Ball,
    Done,
    MetricSpace,
    Name,
    Outcome,
    Pending,
    Preimages,
    Rational,
    Realizer,
    pair,
    tolerance,
    unpair,
)
from compac.kernel.analysis.maps import _shown_inside
from compac.strategies import (
    Draw,
    balls,
    counts,
    domain,
    indices,
    line_metrics,
    named_reals,
    sized,
)
from compac.theorems.contracts.enumeration_laws import pair_undoes_unpair
from compac.theorems.contracts.rational_laws import (
    tolerance_falls,
    tolerance_halves,
    tolerance_is_positive,
)
from compac.theorems.lemmas.dense_lists import has_items
from compac.theory import Map, Metric, NamedPoint
from compac.theory.analysis import TracedRealizer, lipschitz_preimages


class X(Opaque):
    """The points of any space."""


class Y(Opaque):
    """The points of any other."""


P = TypeVar("P")
Q = TypeVar("Q")


# A proof holds of every value of its inputs' types. Its domains say only what plain runs draw.


@domain("x ↦ x or x ↦ 0 on the line, by a program that reads entry n, or one more, with some fuel")
def simple_maps(draw: Draw) -> Map[Rational, Rational]:
    slope, more, time = draw.choice((1, 1, 0)), draw.index(2), draw.index(2)
    return Map(
        draw(line_metrics()),
        draw(line_metrics()),
        image=lambda x: slope * x,
        halts=lambda _name, _n, fuel: fuel >= time,
        answer=lambda name, n, _: slope * name(n + more),
        use=lambda _name, n, _fuel: n + more,
    )


AnyMap: TypeAlias = Annotated[Map[X, Y], simple_maps()]
Named: TypeAlias = Annotated[NamedPoint[X], named_reals()]
Small: TypeAlias = Annotated[int, indices(3)]
Fuel: TypeAlias = Annotated[int, indices(12)]
CENTERS = counts(-4, 4).map(lambda k: Rational(k, 8))
RADII = counts(0, 5).map(lambda k: 3 * tolerance(k) / 2)
Radius: TypeAlias = Annotated[Rational, RADII]


@proof(of=Realizer.trace)
def trace_has_the_answer_and_what_was_read(
    trace: Callable[[Realizer[X, Y], Name[X], int, int], Outcome[tuple[Y, list[X]]]],
    f: AnyMap,
    answer: Callable[[X, X, int, int], Outcome[Y]],
    name: Name[X],
    i: Small,
    j: Small,
    n: int,
    fuel: int,
) -> None:
    """The trace of a run that reads any two entries is what a `TracedRealizer` takes it to be,
    whatever was read of the name before."""
    assume(min(i, j) >= 0)

    def run(point: Name[X], precision: int, time: int) -> Outcome[Y]:
        return answer(point(i), point(j), precision, time)

    source, target = f.source.space, f.target.space
    name(i + j + 1)
    told = TracedRealizer(source, target, run, lambda _name, _n, _fuel: max(i, j))
    assert trace(Realizer(source, target, run), name, n, fuel) == told.trace(name, n, fuel)


@trace_has_the_answer_and_what_was_read.control
def gives_only_the_first_entry(
    f: Realizer[X, Y], name: Name[X], n: int, fuel: int
) -> Outcome[tuple[Y, list[X]]]:
    """Watches a copy of the name that the program never sees."""
    image = f.run(name, n, fuel)
    return Done((image.value, name.recorded().transcript())) if isinstance(image, Done) else image


Modulus: TypeAlias = Callable[[Realizer[X, Y], Name[X], int, int], Outcome[Rational]]


@proof(of=Realizer.modulus, using=[tolerance_is_positive])
def modulus_is_the_first_positive_bound(
    modulus: Modulus, f: AnyMap, x: Named, n: Small, fuel: Fuel
) -> None:
    """Entry $k$ bounds the room that the run leaves, up to its own tolerance and, in an inexact
    space, that of a distance. The modulus is the first such bound that is positive."""
    assume(n >= 0 and fuel >= 0)
    space, read = f.source.space, f.realizer().read(x.name, n, fuel)

    def bound(k: int) -> Rational:
        measured = Metric(space, lambda a, b: space.distance(a, b, k))
        return measured.room(read, x.name(k)) - (1 if space.exact else 2) * tolerance(k)

    radius = modulus(f.realizer(), x.name, n, fuel)
    positive = (Done(bound(k)) for k in range(fuel) if bound(k) > 0)
    halts = isinstance(f.run(x.name, n, fuel), Done)
    assert radius == (next(positive, Pending()) if halts else Pending())


def takes_each_entry_as_exact(
    f: Realizer[P, Q], x: Name[P], n: int, fuel: int
) -> Outcome[Rational]:
    """Gives 2^-u, as if each entry were the point itself."""
    traced = f.trace(x, n, fuel)
    return Done(tolerance(len(traced.value[1]) - 1)) if isinstance(traced, Done) else Pending()


modulus_is_the_first_positive_bound.control(takes_each_entry_as_exact)


# Inclusion of balls.


def measures(metric: Metric[P], a: P, b: P, fuel: int) -> bool:
    """Whether the space computes this distance, at the precisions that this fuel may ask for."""
    return all(metric.is_computed(a, b, n) for n in range(64, max(fuel, 64) + 1))


def slack(space: MetricSpace[P], fuel: int) -> Rational:
    """By how much an inclusion must hold, for this fuel to show it."""
    return Rational(0) if space.exact else tolerance(fuel // 2)


Inside: TypeAlias = Callable[[Ball[X], Ball[X], int], bool]
Interval: TypeAlias = Annotated[Ball[X], balls()]


@lemma(of=_shown_inside, using=[tolerance_is_positive])
def refining_ends(inside: Inside, ball: Interval, other: Interval, fuel: Fuel) -> None:
    """The precision passes the fuel."""
    assume(ball.space.name == other.space.name)
    inside(ball, other, fuel)


@lemma(of=_shown_inside, using=[tolerance_is_positive])
def shown_inside_is_sound_and_complete(
    inside: Inside,
    metric: Annotated[Metric[X], line_metrics()],
    a: Annotated[X, CENTERS],
    r: Radius,
    b: Annotated[X, CENTERS],
    s: Radius,
    fuel: Fuel,
) -> None:
    """$B(a, r)$ is shown inside $B(b, s)$ only if $d + r ≤ s$, and is if that holds with slack."""
    assume(r > 0 and s > 0 and fuel >= 0 and measures(metric, a, b, fuel))
    with steps():
        for n in range(fuel // 2 + 1, max(fuel, 64) + 1):
            use(tolerance_falls, fuel // 2 + 1, n)
        use(tolerance_halves, fuel // 2)
    shown = inside(Ball(metric.space, a, r), Ball(metric.space, b, s), fuel)
    spare = s - r - metric.between(a, b)
    assert spare >= 0 if shown else spare < slack(metric.space, fuel)


@refining_ends.invariant(decreases=lambda fuel, precision: fuel - precision)
@shown_inside_is_sound_and_complete.invariant(decreases=lambda fuel, precision: fuel - precision)
def within_the_fuel(fuel: int, precision: int) -> bool:
    return 64 <= precision <= max(fuel, 64)


@domain("the unit ball, in a line whose distances are too great by half the tolerance")
def _unit_balls(draw: Draw) -> Ball[Rational]:
    space = MetricSpace("ℝ", RATIONALS, lambda a, b, n: abs(a - b) + tolerance(n + 1))
    return Ball(space, Rational(0), 1 + draw.choice((0, 1, -1)) * tolerance(draw.choice((3, 100))))


@proof(of=_shown_inside, using=[tolerance_is_positive])
def refining_stops_once_it_is_settled(
    inside: Inside,
    ball: Annotated[Ball[X], _unit_balls()],
    other: Annotated[Ball[X], _unit_balls()],
    fuel: Annotated[int, counts(120, 135)],
    last: Small,
) -> None:
    """Of the precisions 64, 128, 256, ..., the answer is that of the first which is exact, shows
    $d + r ≤ s$ or $d + r ≥ s$, or is the last within the fuel."""
    assume(ball.space.name == other.space.name and last >= 0)
    assume(all(goes_on(ball, other, fuel, j) for j in range(last)))
    assume(not goes_on(ball, other, fuel, last))
    assert inside(ball, other, fuel) == ball.formally_inside(other, 64 * 2**last)


def goes_on(ball: Ball[X], other: Ball[X], fuel: int, j: int) -> bool:
    n = 64 * 2**j
    error = ball.space.distance(ball.center, other.center, n) + ball.radius - other.radius
    return not ball.space.exact and abs(error) < tolerance(n) and 2 * n <= fuel


@refining_stops_once_it_is_settled.invariant(decreases=lambda fuel, precision: fuel - precision)
def unsettled_so_far(precision: int, done: int, last: int) -> bool:
    return 0 < precision == 64 * 2**done and done <= last


@refining_stops_once_it_is_settled.control
def compares_at_one_precision(ball: Ball[X], other: Ball[X], fuel: int) -> bool:
    """Takes each distance to 64 bits, however much fuel there is."""
    return ball.formally_inside(other)


INEXACT = replace(REALS, exact=False)
refining_stops_once_it_is_settled.pin(
    ball=Ball(INEXACT, Rational(0), 1 - tolerance(100)),
    other=Ball(INEXACT, Rational(0), Rational(1)),
    fuel=128,
    last=1,
)


# The ideal balls of a list.

Listing: TypeAlias = Preimages[Rational, Rational]


@proof(of=Preimages.balls, using=[tolerance_is_positive, pair_undoes_unpair])
def balls_are_the_listed_ones_in_reach(
    listed: Callable[[Preimages[X, Y], Ball[Y], int], list[Ball[X]]],
    f: AnyMap,
    lists: Callable[[Ball[X], Ball[Y], int], bool],
    goal: Annotated[Ball[Y], balls()],
    fuel: Fuel,
) -> None:
    """Each ball that is given is listed, and has centre number $k$ and radius $2^{-n}$ for a pair
    whose code is below the fuel. Each listed ball with such a code is given."""
    space = f.source.space
    assume(fuel >= 0 and has_items(space.ideal_points))
    given = listed(Preimages(space, f.target.space, lists), goal, fuel)
    in_reach = [
        Ball(space, space.ideal_points(k), tolerance(n)) for k, n in map(unpair, range(fuel))
    ]

    def is_among(ball: Ball[X], some: list[Ball[X]]) -> bool:
        return any((ball.center, ball.radius) == (one.center, one.radius) for one in some)

    assert all(lists(ball, goal, fuel) and is_among(ball, in_reach) for ball in given)
    assert all(is_among(ball, given) for ball in in_reach if lists(ball, goal, fuel))
    assert all(ball.space.name == space.name for ball in given)


@claim(of=Preimages.balls)
def balls_are_listed_in_order(
    listed: Callable[[Listing, Ball[Rational], int], list[Ball[Rational]]],
    goal: Annotated[Ball[Rational], balls()],
    fuel: Annotated[int, indices(sized(60, proof=6))],
) -> None:
    """The balls come in the order of their codes. The map is $x + |x|$."""
    listing = lipschitz_preimages(lambda x: x + abs(x), 2)
    codes = sorted((pair(k, n), k, n) for k in range(11) for n in range(11))[:fuel]
    tried = [Ball(REALS, RATIONALS(k), tolerance(n)) for _, k, n in codes]
    expected = [ball for ball in tried if listing.lists(ball, goal, fuel)]
    telling(len(expected) > 0)
    assert listed(listing, goal, fuel) == expected


balls_are_listed_in_order.pin(goal=Ball(REALS, Rational(1), Rational(2)), fuel=20)


def tries_each_centre_once(listing: Preimages[P, Q], goal: Ball[Q], fuel: int) -> list[Ball[P]]:
    """Gives centre k the one radius 2^-k, so that most small balls are never tried."""
    space = listing.source
    tried = (Ball(space, space.ideal_points(k), tolerance(k)) for k in range(fuel))
    return [ball for ball in tried if listing.lists(ball, goal, fuel)]


balls_are_the_listed_ones_in_reach.control(tries_each_centre_once)
balls_are_listed_in_order.control(tries_each_centre_once)
