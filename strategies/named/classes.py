"""Finite classes with two labels. Each sample is on the points of the class above it."""

from dataclasses import dataclass
from itertools import product
from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import FiniteClass
from compac.strategies import Domain, Draw, domain, finite_classes, samples, sized, tuples
from compac.strategies.named.numbers import listed
from compac.strategies.named.outsize import near
from compac.strategies.reasons import HASHED
from compac.theory.discrete import Examples


def _classes(points: int) -> Domain[FiniteClass]:
    return finite_classes(points).tuned(no_crosshair=HASHED)


WideClass = Annotated[FiniteClass, _classes(sized(7, proof=3, deep=4))]
SmallClass = Annotated[FiniteClass, _classes(sized(5, proof=3, deep=4))]

FEW_POINTS = sized(5, quick=2, proof=3)
ClassOnFewPoints = Annotated[FiniteClass, _classes(FEW_POINTS)]
SampleOnFewPoints = Annotated[
    Examples, samples(FEW_POINTS, max_size=sized(4, proof=1, deep=3)).tuned(effort=0.5)
]

_FEWER_POINTS = sized(4, proof=2, deep=3)
_TINY_SAMPLES = samples(_FEWER_POINTS, max_size=sized(8, quick=2, proof=4, deep=3))

PAST_16_BITS = 2**15 + 2**7
"""From this to 127 more, a count is negative if it is kept in 8 bits or in 16."""


def _best_row_last(draw: Draw) -> tuple[FiniteClass, Examples]:
    return FiniteClass(((0,),) * (PAST_16_BITS + draw.index(100)) + ((1,),)), [(0, 1)]


def _deciding_point_last(draw: Draw) -> tuple[FiniteClass, Examples]:
    zeros = (0,) * (PAST_16_BITS + draw.index(100))
    return FiniteClass(((*zeros, 0), (*zeros, 1))), [(len(zeros), 1)]


def _majority_last(draw: Draw) -> tuple[FiniteClass, Examples]:
    few, lead = draw.towards(0, 1_200), PAST_16_BITS + draw.index(100)
    return FiniteClass(((1,), (0,))), [(0, 1)] * few + [(0, 0)] * (few + lead)


TableAndSample = Annotated[
    tuple[FiniteClass, Examples],
    large_cases(
        tuples(_classes(_FEWER_POINTS), _TINY_SAMPLES),
        _best_row_last,
        _deciding_point_last,
        _majority_last,
    ),
]

ChainLength = Annotated[int, large_cases(listed(3, 9), near(620, low=3), turns=3)]


@dataclass(frozen=True)
class PuncturedCube:
    """Every labelling of the last `free` points but the one that is all ones.

    Before them come `blank` points that are always 0, and `marked` ones. Each of those is 1 in a
    single further hypothesis, which is 1, …, 1, 0 on the free points. With any, `free` is over 2.
    """

    blank: int
    marked: int
    free: int

    @property
    def free_points(self) -> tuple[int, ...]:
        return tuple(range(self.blank + self.marked, self.blank + self.marked + self.free))

    def rows(self) -> tuple[tuple[int, ...], ...]:
        before, corners = self.blank + self.marked, list(product((0, 1), repeat=self.free))[:-1]
        marks = [(0,) * x + (1,) + (0,) * (before - x - 1) for x in range(self.blank, before)]
        return (*(m + corners[-1] for m in marks), *((0,) * before + row for row in corners))


@domain("a cube on 3 to 5 points less a corner, after 0 to 2 blank and 0 to 2 marked points")
def _punctured_cubes(draw: Draw) -> PuncturedCube:
    return PuncturedCube(draw.index(3), draw.index(3), 3 + draw.index(3))


_CUBES = _punctured_cubes().tuned(no_crosshair=HASHED)
CubeForTheCore = Annotated[
    PuncturedCube,
    large_cases(
        _CUBES,
        lambda draw: PuncturedCube(0, 0, draw.towards(3, 10)),
        lambda draw: PuncturedCube(0, draw.towards(0, 25), 3),
        lambda draw: PuncturedCube(draw.towards(0, 300), 0, 2),
        turns=6,
    ),
]
CubeForBitSets = Annotated[
    PuncturedCube,
    large_cases(
        _CUBES,
        lambda draw: PuncturedCube(0, 3, draw.towards(3, 12)),
        lambda draw: PuncturedCube(0, draw.towards(0, 320), 3),
        lambda draw: PuncturedCube(draw.towards(0, 3_000), 2, 4),
    ),
]
