"""Turing machines, their texts, numbers, inputs and fuel, and would-be deciders of halting."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Annotated

from compac.claims.domains import aspect, large_cases
from compac.kernel import HALT, Machine, Move, ProgramTable
from compac.strategies import (
    Draw,
    Timetable,
    domain,
    indices,
    integers,
    machines,
    partial_functions,
    sized,
)
from compac.strategies.candidates.guessers import FATES, Guesser, halting_decider
from compac.strategies.named.long_runs import long_count, long_sweep, sweeper
from compac.strategies.named.numbers import listed
from compac.strategies.named.outsize import near
from compac.strategies.reasons import SOLVED, WHOLE_TABLE
from compac.strategies.reference.machines import machines_before, number_of, simulate

_BITS = "the tape holds the input's bits, so each input is a path of its own"


@domain("any {states}-state 2-symbol machine that starts 1RB, in tree normal form to 40 steps")
def _grown(draw: Draw, states: int) -> Machine:
    """Each move is chosen when a run first needs it, so that few machines halt at once."""
    rows = [[Move(1, 1, HALT)] * 2 for _ in range(states)]
    way = draw.choice((1, -1)) if draw.searching else 1
    rows[0][0], reached = Move(draw.choice((1, 0)) if draw.searching else 1, way, 1), 1
    while (history := simulate(rows, 40)).halted:
        state, symbol, _ = history.moments[-1]
        moves = product((0, 1), (-1, 1), range(min(reached + 2, states)))
        move = draw.choice([*map(Move._make, moves), Move(1, 1, HALT)])
        if move.state == HALT:
            break
        rows[state][symbol], reached = move, max(reached, move.state)
    return Machine(tuple(map(tuple, rows)))


@domain("any {states}-state 2-symbol machine")
def _machines(draw: Draw, states: int) -> Machine:
    if not draw.searching:
        return draw(machines(states))
    return draw(machines(states + draw.index(4), 2 + draw.index(3)) if draw.index(2) else _grown(3))


@domain("any machine with 2 states and 2 symbols that starts 1RB and has one halting move, 1RZ")
def _restless(draw: Draw) -> Machine:
    states, symbols = (draw.integer(2, 4), draw.integer(2, 3)) if draw.searching else (2, 2)
    others = [
        Move(draw.index(symbols), draw.choice((-1, 1)), draw.index(states))
        for _ in range(states * symbols - 2)
    ]
    others.insert(draw.index(len(others) + 1), Move(1, 1, HALT))
    moves = [Move(1, 1, 1), *others]
    return Machine(tuple(tuple(moves[k : k + symbols]) for k in range(0, len(moves), symbols)))


@domain("1 state and 4 symbols, with any halt on a blank, and one move that goes on for the rest")
def _rewriters(draw: Draw) -> Machine:
    if draw.searching:
        return draw(machines(1 + draw.index(3), 4))
    halt, other = (Move(draw.index(4), draw.choice((-1, 1)), state) for state in (HALT, 0))
    return Machine(((halt, other, other, other),))


def _many_states(draw: Draw) -> Machine:
    return draw(machines(draw.towards(1, 30), draw.towards(2, 12)))


# Marxen and Buntrock's, which halts after 47,176,870 steps.
_CHAMPION = Machine.parse("1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA")
_BLINKER = Machine.parse("1RB0RB_0LA1LA")

SmallMachine = Annotated[
    Machine,
    large_cases(_machines(2).tuned(no_enumeration=SOLVED), long_count, long_sweep, _many_states),
]
TinyMachine = Annotated[
    Machine, large_cases(_machines(1).tuned(no_crosshair=WHOLE_TABLE), _many_states, turns=2)
]
NormalFormMachine = Annotated[
    Machine, _grown(sized(3, proof=2, deep=3)).tuned(no_crosshair=WHOLE_TABLE)
]
RestlessMachine = Annotated[
    Machine,
    large_cases(
        _restless().tuned(no_crosshair=WHOLE_TABLE, effort=2),
        long_count,
        lambda _: _CHAMPION,
        long_sweep,
        lambda _: _BLINKER,
        turns=6,
    ),
]
"""It has one move that halts, or none, and so tends to run for long."""
FourSymbolMachine = Annotated[Machine, _rewriters()]
"""Its symbols are the blank, the two bits, and one that is neither."""


@dataclass(frozen=True)
class Spelling:
    """A machine's moves, some text for it, and the text that it should print."""

    rows: tuple[tuple[Move, ...], ...]
    text: str
    printed: str


@domain("any text for one state and two symbols, with ---, Z, H or B for a halt")
def _spellings(draw: Draw) -> Spelling:
    if way := aspect(draw, "one digit to spare", "every digit"):
        states, symbols = draw.towards(1, 25), 9 + (way == "every digit")
    else:
        states = draw.choice((2, 1, 3, 5, 25)) if draw.searching else 1
        symbols = draw.choice((2, 3, 10) if states < 3 else (2,)) if draw.searching else 2
    letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    halts = [h for h in ("Z", "H", letters[states]) if h not in letters[:states]]

    def cell() -> tuple[Move, str, str]:
        state = draw.index(states + 2) - 2
        if state < HALT:
            return Move(1, 1, HALT), "---", "1RZ"
        write, (shift, side) = draw.index(symbols), draw.choice(((-1, "L"), (1, "R")))
        spelled, printed = (draw.choice(halts), "Z") if state == HALT else (letters[state],) * 2
        return Move(write, shift, state), f"{write}{side}{spelled}", f"{write}{side}{printed}"

    cells = [[cell() for _ in range(symbols)] for _ in range(states)]
    return Spelling(
        tuple(tuple(move for move, _, _ in row) for row in cells),
        "_".join("".join(text for _, text, _ in row) for row in cells),
        "_".join("".join(text for _, _, text in row) for row in cells),
    )


SpelledMachine = Annotated[Spelling, _spellings().tuned(no_crosshair=WHOLE_TABLE, effort=0.5)]


@domain("0 to {last}")
def _numbers(draw: Draw, last: int) -> int:
    """A search favours those at which the machines change size."""
    if draw.searching and draw.index(2):
        return machines_before(2 + draw.index(3), 2 + draw.index(3)) + draw.integer(-2, 2)
    return draw.integer(0, last)


_NUMBERS = _numbers(sized(10**40, quick=200, proof=2000, deep=30_000, large=2**3_000))
GoedelNumber = Annotated[int, _NUMBERS.tuned(no_crosshair=WHOLE_TABLE)]

_INPUTS = integers(0, sized(2**64, quick=31, proof=1023, deep=65_535, large=2**3_000))
BinaryInput = Annotated[int, _INPUTS.tuned(no_crosshair=_BITS, effort=0.4)]
ShortInput = Annotated[
    int, indices(sized(255, quick=3, proof=31, large=2**3_000)).tuned(no_crosshair=_BITS)
]
_EXPONENTS = integers(0, sized(40, quick=12, proof=40))
Exponent = Annotated[
    int, large_cases(_EXPONENTS.tuned(no_crosshair=_BITS, effort=0.4), near(360), turns=3)
]


@domain("{steps}")
def step_counts(draw: Draw, steps: int, *, least: int) -> int:
    """Just `steps` in a proof. A search draws from `least` up to it."""
    return draw.integer(least, steps) if draw.searching else steps


_LONG_RUN = near(150_000)
RunFuel = Annotated[
    int, large_cases(step_counts(sized(60, quick=2, proof=4, deep=7), least=0), _LONG_RUN)
]
_BLOCK_FUEL = integers(sized(0, quick=37, proof=0), sized(3000, quick=38, proof=40))
LongRunFuel = Annotated[int, large_cases(_BLOCK_FUEL, _LONG_RUN)]
AnyFuel = Annotated[int, listed(0, sized(10**12, proof=80, large=2**3_000), effort=0.1)]
EarlyStep = Annotated[int, step_counts(sized(10, quick=4, proof=8), least=6)]
FuelToRecur = Annotated[int, step_counts(sized(32, quick=8, proof=24), least=8)]


@domain("looks for a halt and for a loop in up to {steps} steps, then says no, yes or nothing")
def _deciders(draw: Draw, steps: int) -> Callable[[ProgramTable, int], object]:
    guesser = Guesser(draw.integer(0, steps + 1), draw.choice(FATES))
    return partial(halting_decider, guesser, for_a_loop=draw.integer(0, steps))


SIMULATING_DECIDERS = _deciders(sized(300, quick=1, proof=3, deep=12, large=100_000))

_TIME = sized(9, quick=1, proof=4, deep=9, large=120_000)
YesOrNoProgram = Annotated[
    Timetable, partial_functions(period=sized(3, proof=2), time=_TIME, top=1).tuned(effort=0.5)
]
"""A program whose running time and answer, 0 or 1, are known on each input."""


@domain("machines 0 to 63, which have one state, and the next {more} that have two")
def _machine_numbers(draw: Draw, more: int) -> int:
    if not draw.searching:
        return draw.index(64 + more)
    return draw.choice((64 + draw.index(more), machines_before(3, 2) + draw.index(16**6)))


_EARLY_NUMBERS = _machine_numbers(sized(20_736, quick=40, proof=600, deep=20_736))
MachineNumber = Annotated[
    int,
    large_cases(
        _EARLY_NUMBERS.tuned(no_crosshair=WHOLE_TABLE, effort=0.5),
        lambda draw: number_of(long_count(draw)),
        lambda draw: number_of(sweeper(draw.towards(2, 30), 1)),
        turns=6,
    ),
]
FuelToHalt = Annotated[
    int, large_cases(step_counts(sized(24, proof=6), least=21), near(160_000, 21))
]
"""Enough for each of those machines that halts."""
