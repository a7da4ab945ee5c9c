"""Piecewise linear maps of the line, whose exact values a claim can see."""

from dataclasses import dataclass
from typing import TypeVar

from compac.kernel import REALS, Done, Name, Outcome, Pending, Rational, Realizer
from compac.strategies.surds import Surd

Exact = TypeVar("Exact", Rational, Surd)

_ZERO = Rational(0)


@dataclass(frozen=True)
class PiecewiseLinear:
    """The map from x to slope·x + bend·|x - corner| + offset."""

    slope: Rational = _ZERO
    bend: Rational = _ZERO
    corner: Rational = _ZERO
    offset: Rational = _ZERO

    def __call__(self, x: Exact) -> Exact:
        return x * self.slope + abs(x - self.corner) * self.bend + self.offset

    @property
    def lipschitz(self) -> Rational:
        """The least Lipschitz constant, or 1 if that is 0."""
        return abs(self.slope) + abs(self.bend) or Rational(1)

    def use(self, precision: int) -> int:
        """The first entry from `precision` on that gives the image to within 2^-precision."""
        extra = 0
        while self.lipschitz > 1 << extra:
            extra += 1
        return precision + extra

    def realizer(self) -> Realizer[Rational, Rational]:
        """The program that applies the map to that one entry, and needs one unit of fuel."""

        def run(point: Name[Rational], precision: int, fuel: int) -> Outcome[Rational]:
            return Done(self(point(self.use(precision)))) if fuel > 0 else Pending()

        return Realizer(REALS, REALS, run)
