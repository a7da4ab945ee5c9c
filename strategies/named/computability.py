"""Partial functions, sets and lists on ℕ, and the counts that go with them."""

from functools import partial
from typing import Annotated

from compac.claims.domains import large_cases
from compac.strategies import (
    Draw,
    PeriodicSet,
    Timetable,
    decidable_sets,
    domain,
    indices,
    integers,
    lists,
    partial_functions,
    sized,
)
from compac.strategies.candidates.guessers import FATES, guessers, membership_decider
from compac.strategies.named.numbers import listed, up_to
from compac.strategies.named.outsize import near
from compac.strategies.reasons import COUNTS, SOLVED
from compac.theory.adversaries.finite_sets import MembershipDecider

# Partial functions whose running time and value are known on each input.

LONGEST_RUN = 9
"""No `SteadyFunction` that halts takes more steps."""

_FUNCTIONS = partial_functions(
    period=sized(4, quick=1, proof=2, deep=3), time=sized(6, proof=6, large=2**50), top=1
)
TimedFunction = Annotated[Timetable, _FUNCTIONS]


def _passes_late(draw: Draw) -> Timetable:
    failed, time = draw.towards(0, 12_000), draw.towards(0, 12_000)
    return Timetable(((time, 0),) * failed + ((time, 1),))


def _halts_late(draw: Draw) -> Timetable:
    diverging, time = draw.towards(0, 350), draw.towards(0, 350)
    return Timetable((None,) * diverging + ((time, 1),))


_TESTS = partial_functions(period=sized(4, proof=2, deep=3), time=6, top=1).tuned(
    no_enumeration=SOLVED
)
TimedTest = Annotated[Timetable, large_cases(_TESTS, _passes_late)]
"""Its value is 1 on a number that passes, and 0 on one that fails."""
TimedFamily = Annotated[Timetable, large_cases(_TESTS, _halts_late, turns=2)]

_STEADY = partial_functions(
    period=sized(3, proof=1), time=sized(LONGEST_RUN, quick=3, proof=5), top=1
)
SteadyFunction = Annotated[Timetable, _STEADY]
"""In a proof it does the same on each input, so that the input can stay symbolic."""
_LONG = partial_functions(period=3, time=120_000, top=1)
SteadyProgram = Annotated[Timetable, large_cases(_STEADY, lambda draw: draw(_LONG))]

_SLOW = partial_functions(period=sized(4, proof=1), time=sized(4, proof=10**6), top=0)
SlowFunction = Annotated[Timetable, _SLOW.tuned(effort=0.5)]
OneStepFunction = Annotated[
    Timetable, partial_functions(period=2, time=1, top=1).tuned(no_crosshair=COUNTS)
]

# Sets.

EventuallyPeriodicSet = Annotated[
    PeriodicSet,
    decidable_sets(start=sized(4, quick=1, proof=2), cycle=sized(3, quick=1, proof=3, deep=5)),
]
_NATURALS = lists(integers(0), max_size=sized(8, quick=2, proof=5, deep=9))
Naturals = Annotated[
    list[int],
    large_cases(
        _NATURALS,
        lambda draw: list(range(draw.towards(0, 1_200))),
        lambda draw: [2 * draw.integer(0) + 1 for _ in range(3)],
    ),
]
_DIGITS = lists(indices(sized(9, proof=3)), max_size=sized(6, proof=3)).tuned(no_crosshair=COUNTS)
SmallNaturals = Annotated[
    list[int], large_cases(_DIGITS, lambda draw: list(range(draw.towards(0, 320))), turns=3)
]

_WAITS = guessers(
    FATES, "says no, yes or nothing", steps=sized(200, quick=2, proof=8, deep=40, large=5_000)
)
WaitsThenGuesses = Annotated[
    MembershipDecider, _WAITS.map(lambda guesser: partial(membership_decider, guesser))
]

# Counts.

SearchFuel = Annotated[int, up_to(sized(12, quick=2, proof=6, deep=8, large=14_000))]
DovetailFuel = Annotated[int, up_to(sized(12, quick=2, proof=6, deep=8, large=410))]
ProgramFuel = Annotated[int, up_to(sized(12, quick=2, proof=6, deep=8, large=140_000))]
Stages = Annotated[int, up_to(sized(24, quick=4, proof=8, deep=12, large=3_000))]
StagesForAList = Annotated[int, up_to(sized(24, quick=4, proof=8, deep=12, large=400))]
FewStages = Annotated[int, up_to(sized(24, quick=2, proof=4, deep=8, large=7_000))]
ManyStages = Annotated[int, up_to(sized(80, quick=3, proof=15, deep=60, large=5_000))]
Delay = Annotated[int, integers(0, sized(8, proof=10**6, large=3_000))]
EarlyNumber = Annotated[int, up_to(sized(6, quick=1, proof=2, large=3_000))]
Bound = Annotated[int, large_cases(listed(0, 4), near(5_000))]
EarlierPrograms = Annotated[int, up_to(sized(0, proof=0, large=1_200))]
"""How many a table holds already."""

PairEntry = Annotated[int, listed(0, sized(10**30, proof=30, large=2**3_000))]
Height = Annotated[int, large_cases(listed(0, sized(25, proof=12), effort=0.3), near(60), turns=2)]
FactorSizes = Annotated[
    list[int],
    large_cases(
        lists(indices(3), min_size=1, max_size=3).tuned(no_crosshair=COUNTS),
        lambda draw: [draw.towards(1, 2_500), 2],
        lambda draw: [3] * draw.towards(2, 8) + [2],
        lambda draw: [1] * draw.towards(0, 300) + [0, 2],
    ),
]


@domain("0 to 4 shells, over a list of 1 to 4 items or an endless one")
def _shells(draw: Draw) -> tuple[int, int]:
    return draw.integer(0, 4), draw.integer(0, 4)


SizeAndShells = Annotated[
    tuple[int, int],
    large_cases(
        _shells().tuned(no_crosshair=COUNTS),
        lambda draw: (0, draw.towards(0, 5)),
        lambda draw: (2, draw.towards(0, 12)),
        lambda draw: (1, draw.towards(0, 300)),
    ),
]
"""The size 0 stands for no end."""
