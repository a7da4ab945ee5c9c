"""Finite classes and learners, for the Sauer-Shelah lemma, growth functions and no free lunch."""

from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import Distribution, Rational, tolerance
from compac.kernel.learning.finite import Row
from compac.strategies import (
    Draw,
    domain,
    integers,
    labellings,
    lists,
    sampled_from,
    sized,
)
from compac.strategies.candidates.learners import Claimant, claimants, textbook_claimants
from compac.strategies.reasons import COUNTS, HASHED
from compac.strategies.reference.labellings import Grid
from compac.theory.no_free_lunch import EPSILON


def _many_rows(draw: Draw) -> list[int]:
    return [1] * draw.towards(0, 1_300) + [2, 1]


def _long_rows(draw: Draw) -> list[int]:
    length = draw.towards(0, 1_300)
    return [length, length + 1, length]


_LENGTHS = lists(integers(0, 2), max_size=3).tuned(no_crosshair=COUNTS, effort=0.5)
RowLengths = Annotated[list[int], large_cases(_LENGTHS, _many_rows, _long_rows, turns=3)]

Labelling = Annotated[
    Row, labellings(sized(7, quick=3, proof=5, deep=7)).tuned(no_crosshair=HASHED, effort=0.3)
]


@domain("any {count} multiples of 1/{grain}")
def _places(draw: Draw, count: int, grain: int) -> list[Rational]:
    ends = (-1, (count + 1) * grain) if draw.searching else (None, None)
    return [Rational(draw.integer(*ends), grain) for _ in range(count)]


def _just_past_each_cutoff(draw: Draw) -> list[Rational]:
    count, hair = draw.towards(1, 40), tolerance(draw.towards(0, 3_000))
    return [cutoff + hair for cutoff in range(count)]


_PLACES = _places(sized(3, quick=2, proof=3, deep=4), sized(2, proof=1000))
PointsOnTheLine = Annotated[
    list[Rational], large_cases(_PLACES.tuned(effort=0.5), _just_past_each_cutoff, turns=3)
]

LINE = Grid(5, 1)
SmallGrid = Annotated[
    Grid, sampled_from((LINE, Grid(3, 2), Grid(2, 3)), "5 points in a line, 3 × 3 or 2 × 2 × 2")
]

_TABLE = "a learner is a finite table"
LearnerOfFewExamples = Annotated[
    Claimant, claimants(sized(3, quick=2, proof=3)).tuned(no_crosshair=_TABLE, effort=0.5)
]
LearnerOfTwoExamples = Annotated[
    Claimant, claimants(sized(2, quick=1, proof=2)).tuned(no_crosshair=_TABLE, effort=0.4)
]
TextbookLearner = Annotated[
    Claimant, textbook_claimants(sized(2, quick=2, proof=3)).tuned(no_crosshair=_TABLE)
]


@domain("any law on the errors 0, 1/8, 1/2 and 1 whose weights are multiples of 1/{grain}")
def _laws_of_the_error(draw: Draw, grain: int) -> Distribution[Rational]:
    atoms, left = [], grain
    for error in (Rational(0), EPSILON, Rational(1, 2), Rational(1)):
        absent = draw.searching and draw.index(2) == 0
        weight = left if error == 1 else 0 if absent else draw.integer(0, left)
        left -= weight
        if weight > 0:
            atoms.append((error, Rational(weight, grain)))
    return Distribution(tuple(atoms))


LawOfTheError = Annotated[
    Distribution[Rational], _laws_of_the_error(sized(56, proof=7_000_000, large=7 << 1_100))
]
