"""How far a map's list of balls and its program search.

Statement: a map lists its balls in a fixed order. When a program is turned into a list, or a list
into a program, each entry, precision and ball that the fuel allows is tried.

Why: each search runs through the codes of pairs in turn, and refines an approximate distance until
it settles an inclusion or the fuel ends.

Not checked: the stages of a list's program past the first few, whose cost is quadratic.

Source: ours.

Uses: ball_laws
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from compac.claims import claim, telling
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
)
from compac.strategies import balls, counts, indices, sized
from compac.theory.analysis import lipschitz_preimages

Interval = Ball[Rational]
Listing = Preimages[Rational, Rational]
Program = Realizer[Rational, Rational]

INEXACT = MetricSpace("an inexact line", RATIONALS, lambda a, b, n: abs(a - b) + tolerance(n + 1))


@claim(of=Preimages.balls)
def balls_are_listed_in_order(
    listed: Callable[[Listing, Interval, int], list[Interval]],
    goal: Annotated[Interval, balls()],
    fuel: Annotated[int, indices(sized(60, proof=6))],
) -> None:
    """The balls given for a goal are the listed ones among the first `fuel`, where ball
    `pair(k, n)` has centre number $k$ and radius $2^{-n}$. The map is $x + |x|$."""
    listing = lipschitz_preimages(lambda x: x + abs(x), 2)
    codes = sorted((pair(k, n), k, n) for k in range(11) for n in range(11))[:fuel]
    tried = [Ball(REALS, RATIONALS(k), tolerance(n)) for _, k, n in codes]
    expected = [ball for ball in tried if listing.lists(ball, goal, fuel)]
    telling(len(expected) > 0)
    assert listed(listing, goal, fuel) == expected


balls_are_listed_in_order.pin(goal=Ball(REALS, Rational(1), Rational(2)), fuel=20)


@balls_are_listed_in_order.control
def tries_each_centre_once(listing: Listing, goal: Interval, fuel: int) -> list[Interval]:
    """Gives centre k the one radius 2^-k, so that most small balls are never tried."""
    tried = (Ball(REALS, RATIONALS(k), tolerance(k)) for k in range(fuel))
    return [ball for ball in tried if listing.lists(ball, goal, fuel)]


@claim(of=Realizer.preimages)
def preimages_refine_inexact_distances(
    preimages: Callable[[Program], Listing],
    k: Annotated[int, counts(0, sized(200, proof=70, large=3_000))],
) -> None:
    """Where distances are inexact, the identity lists a ball of radius $1 - 2^{-k-1}$ for the goal
    of radius $1 + 2^{-k-1}$ with the same centre, by fuel $2k + 4$. It doesn't list the reverse."""
    identity = Realizer(INEXACT, INEXACT, lambda x, n, fuel: Done(x(n)) if fuel > 0 else Pending())
    small, large = (Ball(INEXACT, Rational(1, 3), 1 + s * tolerance(k + 1)) for s in (-1, 1))
    lists = preimages(identity).lists
    assert lists(small, large, 2 * k + 4)
    assert not lists(large, small, 130)


@preimages_refine_inexact_distances.control
def compares_at_one_precision(realizer: Program) -> Listing:
    """Takes each distance to 64 bits, however much fuel there is."""

    def lists(ball: Interval, goal: Interval, fuel: int) -> bool:
        return realizer.preimages().lists(ball, goal, min(fuel, 64))

    return Preimages(realizer.source, realizer.target, lists)


def zero_map(precision: int, use: int) -> Program:
    """The constant 0, as a program that waits to be asked for a precision, and reads one entry."""

    def run(x: Name[Rational], asked: int, _: int) -> Outcome[Rational]:
        return Done(0 * x(use)) if asked >= precision else Pending()

    return Realizer(REALS, REALS, run)


@claim(of=Realizer.preimages)
def searches_go_as_far_as_asked(
    preimages: Callable[[Program], Listing],
    n: Annotated[int, counts(0, sized(12, proof=6, large=1_300))],
) -> None:
    """A program's list has a ball just if the last entry read names all of it, however late the
    precision comes that the goal or an approximate distance needs. A list with every ball gives as
    many as its fuel allows, and a list's program asks for the precision that it is asked for."""
    use, precision, far = (n + 3) // 4, n // 20, Rational(100)
    listing = preimages(zero_map(precision, use))
    goal, fuel = Ball(REALS, Rational(0), tolerance(precision)), pair(0, precision) + 1
    assert listing.lists(Ball(REALS, far, tolerance(use)), goal, fuel)
    assert not listing.lists(Ball(REALS, far, 2 * tolerance(use)), goal, fuel)

    inexact = preimages(replace(zero_map(0, 0), source=INEXACT))
    nearly_all = Ball(INEXACT, far, 1 - Rational(1, 2 ** (n + 1)))
    assert inexact.lists(nearly_all, Ball(REALS, Rational(0), Rational(1)), 2 * n + 64)

    assert len(replace(listing, lists=lambda *_: True).balls(goal, n)) == n
    fine = replace(listing, lists=lambda _, wanted, __: wanted.radius == Rational(1, 2**n))
    assert fine.realizer().run(Name.constant(far), n, 1) == Done(Rational(0))


searches_go_as_far_as_asked.control(
    lambda f: replace(f, run=lambda x, n, fuel: f.run(Name.constant(x(0)), n, fuel)).preimages(),
    name="watches_only_the_first_entry",
    why="Hands the program a copy of the name, and so doesn't see how far it reads.",
)
