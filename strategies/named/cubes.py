"""Classes of hundreds of hypotheses whose dimensions are known without a search."""

from dataclasses import dataclass
from itertools import product
from typing import Annotated

from compac.claims.domains import aspect
from compac.kernel import FiniteClass
from compac.strategies import Draw, domain, sized
from compac.strategies.reasons import HASHED


@dataclass(frozen=True)
class Cube:
    """Every choice between the labels `low` and `low + gap` at the last `axes` ≥ 2 points.

    Each of `strays` earlier points has the high label in one more hypothesis, which is low
    elsewhere. Those come first, and add to no dimension.
    """

    axes: int
    strays: int
    low: int
    gap: int

    def whole(self) -> FiniteClass:
        """Its last hypothesis is high on every axis."""
        low, high, points = self.low, self.low + self.gap, self.strays + self.axes
        lone = [(low,) * x + (high,) + (low,) * (points - x - 1) for x in range(self.strays)]
        corners = [(low,) * self.strays + row for row in product((low, high), repeat=self.axes)]
        return FiniteClass((*lone, *corners))

    def without_its_last(self) -> FiniteClass:
        return FiniteClass(self.whole().rows[:-1])


@domain("a cube with 2 to {most} axes, 0 to {most} strays, a low label of -1 to 1, a gap of 1 or 2")
def _cubes(draw: Draw, most: int) -> Cube:
    way = aspect(draw, "many hypotheses", "many points", "huge labels")
    axes = draw.towards(2, 9) if way == "many hypotheses" else 2 + draw.index(most - 1)
    strays = draw.towards(0, 320) if way == "many points" else draw.index(most + 1)
    if way == "huge labels":
        return Cube(axes, strays, draw.integer(), 1 + draw.integer(0))
    # Past 2^64, neighbouring labels are the same double.
    return Cube(axes, strays, draw.index(3) - 1 + (2**64 if way else 0), 1 + draw.index(2))


AnyCube = Annotated[
    Cube, _cubes(sized(4, quick=3, proof=4, deep=7)).tuned(no_crosshair=HASHED, effort=0.1)
]
