"""Piecewise linear maps on the line, whose exact values a claim can see."""

from dataclasses import dataclass
from typing import TypeVar

from compac.claims import all_of, any_of
from compac.kernel import REALS, Ball, Done, Name, Outcome, Pending, Rational, Realizer
from compac.strategies.surds import Surd

Exact = TypeVar("Exact", Rational, Surd)


@dataclass(frozen=True)
class Kink:
    """The map from x to slope·x + bend·|x - corner| + offset."""

    slope: Rational
    bend: Rational
    corner: Rational
    offset: Rational

    def at(self, x: Exact) -> Exact:
        return x * self.slope + abs(x - self.corner) * self.bend + self.offset

    @property
    def lipschitz(self) -> Rational:
        """The least Lipschitz constant, or 1 if that is 0."""
        return abs(self.slope) + abs(self.bend) or Rational(1)

    def use(self, precision: int) -> int:
        """The first entry from `precision` on that pins the image down to 2^-precision."""
        extra = 0
        while self.lipschitz > 1 << extra:
            extra += 1
        return precision + extra

    def realizer(self) -> Realizer[Rational, Rational]:
        """Reads that one entry, and needs one unit of fuel."""

        def run(point: Name[Rational], precision: int, fuel: int) -> Outcome[Rational]:
            return Done(self.at(point(self.use(precision)))) if fuel > 0 else Pending()

        return Realizer(REALS, REALS, run)


IDENTITY = Kink(Rational(1), Rational(0), Rational(0), Rational(0))


@dataclass(frozen=True)
class Question:
    """A map, a ball, and a goal that the ball may or may not be mapped into."""

    f: Kink
    ball: Ball[Rational]
    goal: Ball[Rational]

    def maps_into_the_goal(self) -> bool:
        """By the exact images of the ends and of the corner. The ball is open, as the goal is."""
        center, radius = self.ball.center, self.ball.radius

        def miss(x: Rational) -> Rational:
            return abs(self.f.at(x) - self.goal.center) - self.goal.radius

        corner_is_fine = any_of([abs(self.f.corner - center) >= radius, miss(self.f.corner) < 0])
        ends = [miss(center - radius) <= 0, miss(center + radius) <= 0]
        return all_of([*ends, miss(center) < 0, corner_is_fine])
