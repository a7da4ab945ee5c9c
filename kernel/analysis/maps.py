"""Computable maps between metric spaces, in two equivalent forms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational, tolerance
from compac.kernel.analysis.spaces import Ball, MetricSpace
from compac.kernel.computability.enumerations import sequences_of, unpair
from compac.kernel.computability.fuel import Done, Outcome, PartialFunction, Pending, dovetail
from compac.kernel.errors import natural

X = TypeVar("X")
Y = TypeVar("Y")


def _shown_inside(ball: Ball[X], other: Ball[X], fuel: int) -> bool:
    """Whether formal inclusion shows at precision 64, or at a doubling of it within the fuel."""
    precision = 64
    while not ball.formally_inside(other, precision):
        if ball.space.exact or 2 * precision > fuel:
            return False
        low, _ = ball.space.distance_bounds(ball.center, other.center, precision)
        if low + ball.radius >= other.radius:
            return False
        precision *= 2
    return True


@dataclass(frozen=True)
class Realizer(Generic[X, Y]):
    """A map as a program on names.

    `run(name, n, fuel)` gives an ideal point strictly within 2^-n of the image.
    """

    source: MetricSpace[X]
    target: MetricSpace[Y]
    run: Callable[[Name[X], int, int], Outcome[Y]]

    def trace(self, point: Name[X], precision: int, fuel: int) -> Outcome[tuple[Y, list[X]]]:
        """A run's answer, with the entries of the name up to the last that it read."""
        watched = point.recorded()
        image = self.run(watched, precision, fuel)
        return Done((image.value, watched.transcript())) if isinstance(image, Done) else Pending()

    def modulus(self, point: Name[X], precision: int, fuel: int) -> Outcome[Rational]:
        """A radius round `point` within which images are less than 2·2^-precision from its own.

        Each point that close has a name that starts with the entries that the run read.
        """
        fuel = natural(fuel, "fuel")
        traced = self.trace(point, natural(precision, "precision"), fuel)
        if isinstance(traced, Pending):
            return Pending()
        _, read = traced.value
        for n in range(fuel):
            room = [
                tolerance(i) - self.source.distance_bounds(entry, point(n), n)[1] - tolerance(n)
                for i, entry in enumerate(read)
            ]
            if min(room) > 0:
                return Done(min(room))
        return Pending()

    def preimages(self) -> "Preimages[X, Y]":
        """List a ball when all its points share the start of a name that gets the answer."""
        starts = sequences_of(self.source.ideal_points)

        def lists(ball: Ball[X], goal: Ball[Y], fuel: int) -> bool:
            codes = map(unpair, range(natural(fuel, "fuel")))
            return any(_sends_into(self, ball, goal, starts(k), n, fuel) for k, n in codes)

        return Preimages(self.source, self.target, lists)


def _sends_into(
    f: Realizer[X, Y], ball: Ball[X], goal: Ball[Y], start: Sequence[X], precision: int, fuel: int
) -> bool:
    """Whether one run shows it: that on the name which has this start, and then the centre."""

    def names_all_of_it(entries: Sequence[X]) -> bool:
        balls = (Ball(f.source, entry, tolerance(i)) for i, entry in enumerate(entries))
        return all(_shown_inside(ball, around, fuel) for around in balls)

    if not names_all_of_it(start):
        return False
    traced = f.trace(Name.constant(ball.center).after(start), precision, fuel)
    if isinstance(traced, Pending):
        return False
    image, read = traced.value
    if not names_all_of_it(read):
        return False
    return _shown_inside(Ball(f.target, image, tolerance(precision)), goal, fuel)


@dataclass(frozen=True)
class Preimages(Generic[X, Y]):
    """A map as a c.e. set of pairs of balls.

    `lists(ball, goal, fuel)` says whether the pair has been listed yet. The balls listed for a
    goal make up its preimage, and a ball formally inside a listed one is listed too.
    """

    source: MetricSpace[X]
    target: MetricSpace[Y]
    lists: Callable[[Ball[X], Ball[Y], int], bool]

    def balls(self, goal: Ball[Y], fuel: int) -> list[Ball[X]]:
        """What is listed for `goal` among the first `fuel` ideal balls with radii 2^-n."""
        candidates = (
            Ball(self.source, self.source.ideal_points(k), tolerance(n))
            for k, n in map(unpair, range(natural(fuel, "fuel")))
        )
        return [ball for ball in candidates if self.lists(ball, goal, fuel)]

    def realizer(self) -> Realizer[X, Y]:
        """Wait for a ball round the point to be listed for a goal that is small enough."""

        def run(point: Name[X], precision: int, fuel: int) -> Outcome[Y]:
            def attempt(position: int, stage: int) -> Outcome[Y]:
                goal = Ball(self.target, self.target.ideal_points(position), tolerance(precision))
                around = Ball(self.source, point(stage), tolerance(stage))
                return Done(goal.center) if self.lists(around, goal, stage) else Pending()

            found = dovetail(PartialFunction(attempt), fuel)
            return found if isinstance(found, Pending) else Done(found.value[1])

        return Realizer(self.source, self.target, run)
