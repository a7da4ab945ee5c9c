"""Halting is undecidable.

Statement: no program says of every program whether it halts. The set $0′$ of the machines that
halt on the blank tape is still c.e., and can be listed without repetition.

Why: a program can learn its own number, ask the candidate about it, and do the opposite. The
candidate's steps are among that program's own, so a candidate that simulates it only ever sees
it waiting. For the list, machine $n$ appears at the one stage that pairs $n$ with its running time.

Checked: with no bound, that every total program is wrong about its diagonal program, given that
programs compose and can refer to themselves. By search: the adversary, against candidates that
simulate and then guess; the diagonal program, against candidates that are themselves in the table
of programs; the list, on machines of up to three states and on larger ones that run for up to
130,000 steps, against a second simulator.

Not checked: candidates that read a program's text. The table tells each program its number,
which for Turing machines rests on the recursion theorem.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
example of $0′$; the theorem is Turing's. The counts of steps are our own derivation.

Uses: turing_machines, enumeration_laws, fuel_laws

Claims by sentence:
  "no program says of every program": each_candidate_is_refuted_or_owes_an_answer,
    the_diagonal_program_does_the_opposite, every_total_program_is_wrong_about_one
  "listed without repetition": each_halting_machine_is_listed_once
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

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
from compac.strategies.candidates.guessers import Guesser, halting_decider
from compac.strategies.named.machines import (
    SIMULATING_DECIDERS,
    FuelToHalt,
    MachineNumber,
    YesOrNoProgram,
)
from compac.strategies.reference.machines import simulate
from compac.theory.adversaries.halting import Decider, attack, diagonal
from compac.theory.attacks import narrated

HALTING = Impossibility(
    "halting",
    signature="(table: ProgramTable, number: int) -> bool",
    promise="says of every program whether it halts",
    adversary=attack,
    checker=check,
)
TEMPTING = partial(halting_decider, Guesser(steps=1000, guess=False))

# Each decider that simulates and then guesses is refuted: the checker confirms a program that it
# gets wrong. One that goes on simulating owes an answer.
each_candidate_is_refuted_or_owes_an_answer = HALTING.claim(SIMULATING_DECIDERS)
each_candidate_is_refuted_or_owes_an_answer.pin(candidate=TEMPTING)


@each_candidate_is_refuted_or_owes_an_answer.control
def pays_nothing_for_the_question(candidate: Decider, match: Match) -> Refuted | Owed:
    """Asks about a plain loop, and takes the answer to hold for the program that does the opposite
    at once. A candidate that simulates can tell the two apart."""
    table = ProgramTable()
    said = candidate(table, table.add(lambda own, argument: stall()))
    if isinstance(said, Pending):
        return Owed("a program that loops", "A decider must answer.")
    return Refuted({"steps": 0, "halts": not said}, "It does the opposite.")


@claim(of=diagonal)
def the_diagonal_program_does_the_opposite(
    build: Callable[[ProgramTable, int], Program], decider: YesOrNoProgram
) -> None:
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


@the_diagonal_program_does_the_opposite.control
def asks_about_the_newest_program(table: ProgramTable, decider: int) -> Program:
    """Reads its number off the table before it has been added, and so asks about another."""
    number = len(table) - 1
    return lambda _, argument: diagonal(table, decider)(number, argument)


@claim(of=halting_set)
def each_halting_machine_is_listed_once(
    halting: Callable[[], EnumerableSet], number: MachineNumber, fuel: FuelToHalt
) -> None:
    """The stage that pairs a machine with $k$ lists it just if it halts after exactly $k$ steps.

    Each $k$ up to 24 is tried, and those next to the run's end, as far as the fuel goes.
    """
    run = simulate(Machine.numbered(number).rows, fuel)
    telling(run.halted)
    end = len(run.moments)
    for k in sorted(k for k in {*range(25), end - 1, end, end + 1} if k <= fuel):
        halts_then = run.halted and k == end
        assert halting().at_stage(pair(number, k)) == (number if halts_then else None)


@each_halting_machine_is_listed_once.control
def lists_whatever_has_halted() -> EnumerableSet:
    """Lists a machine again at each later stage that runs it."""

    def at_stage(stage: int) -> int | None:
        number, fuel = unpair(stage)
        return number if Machine.numbered(number).run(fuel).halted else None

    return EnumerableSet(at_stage)


@dataclass(frozen=True)
class TotalPrograms(ProgramTable):
    """Any table, as far as its programs that always halt go: each takes some time, and gives a
    value."""

    time: Callable[[int, int], int]
    value: Callable[[int, int], int]

    def steps(self, number: int, argument: int = 0) -> Steps:
        yield from [None] * self.time(number, argument)
        return self.value(number, argument)


def loops(run: Steps) -> bool:
    """Whether it comes to `stall`. A run of the diagonal program on a total decider does, or
    halts."""
    return any(step is not None for step in run)


@proof(of=diagonal)
def every_total_program_is_wrong_about_one(
    build: Callable[[ProgramTable, int], Program],
    table: TotalPrograms,
    decider: int,
    own: int,
    halts: Callable[[int], bool],
) -> None:
    """Let a program halt on every input, and let 1 mean "it halts". Told any number, its diagonal
    program loops just if that number gets a 1. So it is wrong about the diagonal program's own."""
    assert loops(build(table, decider)(own, 0)) == (table.value(decider, own) == 1)
    granted(
        halts(own) != loops(build(table, decider)(own, 0)),
        "programs compose, and can refer to themselves: the diagonal program has a number `own`, "
        "and is told it",
    )
    assert (table.value(decider, own) == 1) != halts(own)


@every_total_program_is_wrong_about_one.control
def does_as_it_is_told(table: ProgramTable, decider: int) -> Program:
    """Halts just if the decider says that it does, and so bears it out."""

    def obliging(own: int, _: int) -> Steps:
        said = yield from table.steps(decider, own)
        return 0 if said == 1 else (yield from stall())

    return obliging


def trace() -> Iterator[str]:
    yield "The candidate simulates a program for 1,000 steps, and then says that it never halts."
    yield from narrated(partial(attack, TEMPTING))
    yield f"The list of 0′ starts {halting_set().listed(300)}."
