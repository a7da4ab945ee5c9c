"""Listings, machines and would-be sample functions, for the result about late arrivals."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import Machine, Pending, Rational, tolerance
from compac.strategies import (
    Draw,
    Timetable,
    domain,
    indices,
    integers,
    lists,
    machines,
    partial_functions,
    sampled_from,
    sized,
)
from compac.strategies.candidates.guessers import Guesser, looks_ahead
from compac.strategies.reasons import COUNTS, WHOLE_TABLE
from compac.strategies.reference.machines import SLOWEST
from compac.theory.adversaries.sample_function import Candidate
from compac.theory.sample_functions import NumberListing


@domain(
    "the first {count} of the 20,736 machines with 2 states and 2 symbols, each in one roster of "
    "three neighbours"
)
def _rosters(draw: Draw, count: int) -> list[Machine]:
    if draw.searching:
        return [draw(machines(draw.choice((3, 2)))) for _ in range(1 + draw.index(5))]
    # The first of each three halts at once and the second never, so their places go round.
    triple = draw.index(count // 3)
    return [Machine.numbered(64 + 3 * triple + (triple + k) % 3) for k in range(3)]


def _long_roster(draw: Draw) -> list[Machine]:
    """The last arrives after thousands of stages, and takes a δ below 2^-128 to wait for."""
    return [SLOWEST[2]] * draw.towards(0, 80) + [SLOWEST[3]]


_ROSTERS = _rosters(sized(0, quick=144, proof=20_736)).tuned(no_crosshair=WHOLE_TABLE)
SmallMachines = Annotated[list[Machine], large_cases(_ROSTERS, _long_roster, turns=6)]

_TOP = sized(9, quick=2, proof=3, deep=5)
_NUMBERS = indices(_TOP).tuned(no_crosshair=COUNTS)
FirstNumbers = Annotated[
    list[int], lists(_NUMBERS, min_size=1, max_size=sized(5, quick=2, proof=3, deep=4))
]
PointOrMinusOne = Annotated[int, integers(-1, _TOP)]
ArrivalStage = Annotated[int, indices(sized(6, quick=2, proof=4, deep=6)).tuned(effort=0.5)]
OneOrThree = Annotated[int, sampled_from((1, 3), "1 or 3")]
_DELTAS = sampled_from([tolerance(k) for k in (1, 2, 3)], "1/2, 1/4 or 1/8")
HalfToAnEighth = Annotated[Rational, _DELTAS.tuned(effort=0.5)]

_PROGRAMS = partial_functions(
    period=sized(3, proof=1),
    time=sized(9, quick=1, proof=3, large=70),
    top=sized(9, quick=2, proof=3),
).tuned(no_crosshair=COUNTS, effort=0.3)
TimedPrograms = Annotated[list[Timetable], lists(_PROGRAMS, min_size=2, max_size=sized(4, proof=2))]
"""A program's entry for an input is its running time and its answer, or None if it loops."""


def listing_from(start: Sequence[int]) -> NumberListing:
    """These numbers, and then ever greater ones that are past every size and number above."""
    return lambda stage: start[stage] if stage < len(start) else stage + 12


def listing_with(number: int, *, at: int) -> NumberListing:
    """This number at one stage, and at each other stage one past every size and number above."""
    return lambda stage: number + abs(stage - at) * 12


@domain("reads the first 0 to {reads} stages, and names any size up to 10^100, or waits")
def _size_guessers(draw: Draw, reads: int) -> Candidate:
    size = draw.integer(0, 30) if draw.searching and draw.index(4) < 3 else draw.integer(0, 10**100)
    waits = draw.index(4 if draw.searching else 2) == 1
    guesser: Guesser[int | Pending] = Guesser(draw.towards(0, reads), Pending() if waits else size)
    return partial(looks_ahead, guesser)


SIZE_GUESSERS = _size_guessers(sized(40, quick=2, proof=8, large=1_300))
