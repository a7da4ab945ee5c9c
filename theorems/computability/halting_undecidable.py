"""Halting is undecidable.

Statement: no program says of every program whether it halts. The set $0′$ of the machines that
halt on the blank tape is still c.e., and can be listed without repetition.

Why: a program can learn its own number, ask the candidate about it, and do the opposite. The
candidate's steps are among that program's own, so a candidate that simulates it only ever sees
it waiting. For the list, machine $n$ appears at the one stage that pairs $n$ with its running time.

Not checked: that programs compose and can learn their own numbers, which is granted. Here a table
tells each its number; for Turing machines that is the recursion theorem. The adversary faces one
family of deciders, none of which reads a program's source. The list is checked on small machines,
at stages that run them only briefly, and on one slow machine.

Source: the talk, the example of $0′$; the theorem is Turing's. The counts of steps are ours.

Uses: machine_laws, enumeration_laws, fuel_laws
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from compac.claims import Impossibility, Match, Owed, Refuted, claim, granted, proof, telling
from compac.claims.checkers.halting import check
from compac.kernel import (
    Done,
    EnumerableSet,
    Machine,
    Pending,
    Program,
    ProgramTable,
    Steps,
    halting_set,
    pair,
    stall,
    unpair,
)
from compac.strategies import Draw, Timetable, counts, domain, machines, partial_functions, sized
from compac.strategies.reference.machines import number_of, simulate
from compac.theory.adversaries.halting import Decider, attack

# Against deciders that simulate.

HALTING = Impossibility(
    "halting",
    signature="(table: ProgramTable, number: int) -> bool",
    promise="says of every program whether it halts",
    adversary=attack,
    checker=check,
)


def simulating_decider(
    table: ProgramTable, number: int, *, for_a_loop: int, for_a_halt: int, guess: bool | Pending
) -> bool | Pending:
    """A would-be decider, which looks so many steps ahead. At -1 it doesn't look for a halt."""
    if table.stalls(number, for_a_loop):
        return False
    return True if for_a_halt >= 0 and isinstance(table.run(number, for_a_halt), Done) else guess


@domain("looks for a loop and for a halt in up to {steps} steps, then says no, yes or nothing")
def simulating_deciders(draw: Draw, steps: int) -> Decider:
    guesses: list[bool | Pending] = [False, True, Pending()]
    return partial(
        simulating_decider,
        for_a_loop=draw.integer(0, steps),
        for_a_halt=draw.integer(-1, steps),
        guess=draw.choice(guesses),
    )


# Asserted of each of these deciders: it gives no answer about the program that waits for its answer
# and does the opposite, or else an independent checker confirms that it is wrong about a program
# that halts, or loops, after a given number of steps. A few random ones look 100,000 steps ahead.
adversary_wins = HALTING.claim(
    simulating_deciders(sized(300, proof=3, large=100_000)), name="adversary_wins", main=True
)


@adversary_wins.control
def pays_nothing_for_the_question(candidate: Decider, match: Match) -> Refuted | Owed:
    """Asks about a plain loop, and takes the answer to hold for the program that does the opposite
    at once. A candidate that simulates can tell the two apart."""
    table = ProgramTable()
    said = candidate(table, table.add(lambda own, argument: stall()))
    if isinstance(said, Pending):
        return Owed("a program that loops", "A decider must answer.")
    return Refuted({"steps": 0, "halts": not said}, "It does the opposite.")


# Against every program. A program is a generator of its own number and its input. Each `yield` is
# a step, and `stall()` loops for ever.

Diagonalise = Callable[[ProgramTable, int], Program]


def diagonal(table: ProgramTable, decider: int) -> Program:
    """The program that loops if program `decider` gives 1 on its number, and otherwise halts."""

    def contrary(own: int, _: int) -> Steps:
        said = yield from table.steps(decider, own)
        return (yield from stall()) if said == 1 else 0

    return contrary


@dataclass(frozen=True)
class TotalPrograms(ProgramTable):
    """A table of programs that always halt: on each input, each takes some time and has a value."""

    time: Callable[[int, int], int]
    value: Callable[[int, int], int]

    def steps(self, number: int, argument: int = 0) -> Steps:
        yield from [None] * self.time(number, argument)
        return self.value(number, argument)


def loops(run: Steps) -> bool:
    """Whether a run comes to `stall`. The diagonal program of a total decider does, or halts."""
    return any(step is not None for step in run)  # only `stall` yields anything but None


@proof(of=diagonal, main=True)
def total_decider_errs_on_diagonal(
    build: Diagonalise, table: TotalPrograms, decider: int, own: int, halts: Callable[[int], bool]
) -> None:
    """Let a program halt on every input, and let 1 mean "it halts". Told any number, its diagonal
    program loops just if that number gets a 1. So it is wrong about the diagonal program's own."""
    says_it_halts = table.value(decider, own) == 1
    diagonal_loops = loops(build(table, decider)(own, 0))
    assert diagonal_loops == says_it_halts
    granted(
        halts(own) != diagonal_loops,
        "programs compose, and can refer to themselves: the diagonal program has a number `own`, "
        "and is told it",
    )
    assert says_it_halts != halts(own)


@total_decider_errs_on_diagonal.control
def does_as_it_is_told(table: ProgramTable, decider: int) -> Program:
    """Halts just if the decider says that it does, and so bears it out."""

    def obliging(own: int, _: int) -> Steps:
        said = yield from table.steps(decider, own)
        return 0 if said == 1 else (yield from stall())

    return obliging


# The list of 0′.


@domain("machines 0 to 63, which have one state, and the next 600, which have two")
def machine_numbers(draw: Draw) -> int:
    """A search draws two states or three, and then any machine of that size with two symbols. These
    halt within 21 steps or never."""
    return number_of(draw(machines(draw.choice((2, 3))))) if draw.searching else draw.index(664)


@claim(of=halting_set, main=True)
def halting_machine_listed_once(
    halting: Callable[[], EnumerableSet],
    n: Annotated[int, machine_numbers()],
    fuel: Annotated[int, counts(sized(21, proof=6), sized(24, proof=6))],
) -> None:
    """The stage that pairs $n$ with $k$ lists machine $n$ just if it halts after exactly $k$ steps.

    Each $k$ up to 24 is tried, and those next to the end of a reference run, as far as `fuel` goes.
    """
    run = simulate(Machine.numbered(n).rows, fuel)
    end = len(run.moments)  # the steps taken
    telling(run.halted)
    for k in [*range(25), end - 1, end, end + 1]:
        if k <= fuel:
            assert halting().at_stage(pair(n, k)) == (n if run.halted and k == end else None)


# Uwe Schult's machine, which halts after 134,467 steps.
SLOW = Machine.parse("1RB0LC_1RC1RD_1LA0RB_0RE1RZ_1LC1RA")
halting_machine_listed_once.pin(n=number_of(SLOW), fuel=140_000)
# This one halts after 9 steps, and has a number that no double holds.
LONG = Machine.parse("1RB1LA_1RC1LA_1RD1LA_1RE1LA_1RF1LA_1RG1LA_1RH1LA_1RI1LA_1RZ1LA")
halting_machine_listed_once.pin(n=number_of(LONG), fuel=24)


@halting_machine_listed_once.control
def lists_whatever_has_halted() -> EnumerableSet:
    """Lists a machine again at each later stage that runs it."""

    def at_stage(stage: int) -> int | None:
        n, fuel = unpair(stage)
        return n if Machine.numbered(n).run(fuel).halted else None

    return EnumerableSet(at_stage)


# The diagonal program's steps. On each input a decider diverges, or says 0 or 1 within `time`
# steps, and its `entry` is None or (steps, answer). The entries repeat with that `period`.

DECIDERS = partial_functions(period=sized(3, proof=2), time=sized(9, proof=4), top=1)


@claim(of=diagonal)
def diagonal_does_the_opposite(build: Diagonalise, decider: Annotated[Timetable, DECIDERS]) -> None:
    """If the decider says after $t$ steps that the diagonal program halts, it loops from step
    $t + 1$. If it says that it doesn't, it halts after $t$ steps. If it says nothing, it loops."""
    table = ProgramTable()
    own = table.add(build(table, table.add(decider.program())))
    entry = decider.entry(own)
    telling(entry is not None)
    if entry is None:
        assert table.stalls(own, 1)
        return
    t, says_it_halts = entry
    if says_it_halts:
        assert table.stalls(own, t + 1) and not table.stalls(own, t)
    else:
        assert table.run(own, t) == Done(0)
        assert t == 0 or table.run(own, t - 1) == Pending()


@diagonal_does_the_opposite.control
def asks_about_the_newest_program(table: ProgramTable, decider: int) -> Program:
    """Reads its number off the table before it has been added, and so asks about another."""
    number = len(table) - 1
    return lambda _, argument: diagonal(table, decider)(number, argument)
