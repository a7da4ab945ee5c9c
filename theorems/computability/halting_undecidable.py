"""Halting is undecidable.

Statement: take any numbering of programs in which programs compose, a program can learn its own
number, and one halts only on 0. Let $0′$ be the set of those that halt with no input. No program
says of every number whether it is in $0′$. The set is still c.e., and is listed without repetition.

Why: a program can learn its own number, ask the candidate about it, and do the opposite. For the
list, program $n$ appears at the one stage that pairs $n$ with its running time.

Not checked: that Turing machines, or Python's programs, are such a numbering. For machines it takes
the recursion theorem, and a `ProgramTable` tells each program its number. The adversary faces one
family of deciders, none of which reads a program's source.

Source: the talk, the example of $0′$; the theorem is Turing's. The counts of steps are ours.

Uses: numbering_laws, set_laws
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from compac.claims import (
    Impossibility,
    Match,
    Owed,
    Refuted,
    assume,
    claim,
    every,
    lemma,
    proof,
    steps,
    telling,
    use,
)
from compac.claims.checkers.halting import check
from compac.kernel import (
    NATURALS,
    Done,
    EnumerableSet,
    PartialFunction,
    Pending,
    Program,
    ProgramTable,
    Steps,
    pair,
    stall,
)
from compac.strategies import Draw, Timetable, domain, partial_functions, sized
from compac.theorems.contracts.set_laws import domain_is_listed_at_running_time
from compac.theory.adversaries.halting import Decider, attack


@dataclass(frozen=True)
class Programs:
    """A numbering of programs, each of which takes a list of numbers. Each int names one, and may
    share it with others. `time` and `value` are facts about it, and need not be computable."""

    time: Callable[[int, list[int]], int]  # negative if it never halts
    value: Callable[[int, list[int]], int]
    then: Callable[[int, int], int]  # runs one program, and then another on its value
    on_itself: Callable[[int], int]  # with no input, runs a program on its own number
    only_on_zero: int

    def halts(self, program: int, *inputs: int) -> bool:
        return self.time(program, list(inputs)) >= 0

    def gives(self, program: int, x: int, y: int) -> bool:
        """Whether a program halts on x with the value y."""
        return self.halts(program, x) and self.value(program, [x]) == y


def assume_programming_system(programs: Programs) -> None:
    """The three ways to make a program give ones that halt when they should."""
    halts, then, own = programs.halts, programs.then, programs.on_itself
    assume(
        all(own(p) >= 0 and halts(own(p)) == halts(p, own(p)) for p in every(int)),
        "the recursion theorem",
    )
    assume(
        all(halts(programs.only_on_zero, x) == (x == 0) for x in every(NATURALS)),
        "some program halts only on 0",
    )
    assume(
        all(
            halts(then(p, q), x) == (halts(p, x) and halts(q, programs.value(p, [x])))
            for p in every(int)
            for q in every(int)
            for x in every(NATURALS)
        ),
        "programs compose",
    )


def contrary(programs: Programs, decider: int) -> int:
    """The program that runs `decider` on its own number, and halts just if that gives 0."""
    return programs.on_itself(programs.then(decider, programs.only_on_zero))


@proof(of=contrary, main=True)
def no_program_decides_halting(
    build: Callable[[Programs, int], int], programs: Programs, decider: int
) -> None:
    """Each program fails on the number of its contrary: it doesn't halt with 1 if that is in $0′$,
    or with 0 if it is not."""
    assume_programming_system(programs)
    n = build(programs, decider)
    assert n >= 0 and not programs.gives(decider, n, int(programs.halts(n)))


@no_program_decides_halting.control
def forgets_to_do_the_opposite(programs: Programs, decider: int) -> int:
    """Asks about itself, and halts whatever the answer is."""
    return programs.on_itself(decider)


@proof(of=EnumerableSet.domain_of, main=True)
def halting_program_is_listed_once(
    domain_of: Callable[[PartialFunction[int, int]], EnumerableSet],
    programs: Programs,
    n: int,
    stage: int,
) -> None:
    """The list runs programs only for so many steps. It has $n$ just if $n$ is in $0′$, and then at
    the one stage that pairs $n$ with its running time."""
    assume(n >= 0 and stage >= 0)
    run: PartialFunction[int, int] = PartialFunction(
        lambda p, fuel: Done(0) if 0 <= programs.time(p, []) <= fuel else Pending()
    )
    with steps():
        if programs.halts(n):
            use(domain_is_listed_at_running_time, run, n, programs.time(n, []), stage)
    is_due = programs.halts(n) and stage == pair(n, programs.time(n, []))
    assert (domain_of(run).at_stage(stage) == n) == is_due


@halting_program_is_listed_once.control
def gives_each_program_one_try(run: PartialFunction[int, int]) -> EnumerableSet:
    """Runs program n for n steps at stage n, and so misses the slow ones."""
    return EnumerableSet(lambda n: n if isinstance(run(n, n), Done) else None)


def computes(programs: Programs, program: int, f: Callable[[int], int]) -> bool:
    """Whether a program computes a total function on the naturals."""
    return all(programs.gives(program, x, f(x)) for x in every(NATURALS))


@lemma(of=computes)
def computing_is_giving_each_value(
    computes: Callable[[Programs, int, Callable[[int], int]], bool],
    programs: Programs,
    program: int,
    f: Callable[[int], int],
) -> None:
    """The definition, so that a proof may say that some program computes a function."""
    gives_each = all(programs.gives(program, x, f(x)) for x in every(NATURALS))
    assert computes(programs, program, f) == gives_each


# A small system that meets the hypotheses. Program 0 never halts, 1 halts if each input is 0, and 2
# if one is not. The others always halt: 3 tests for 0, and 4 + c gives the constant c.


def _halts(p: int, inputs: list[int]) -> bool:
    return p >= 3 or p == (2 if any(inputs) else 1)


def _value(p: int, inputs: list[int]) -> int:
    return p - 4 if p >= 4 else int(not any(inputs))


SMALL_SYSTEM = Programs(
    time=lambda p, inputs: 0 if _halts(p, inputs) else -1,
    value=_value,
    then=lambda p, q: sum(2**x * (_halts(p, [x]) and _halts(q, [_value(p, [x])])) for x in (0, 1)),
    on_itself=lambda p: 3 if p >= 2 else 2,
    only_on_zero=1,
)
no_program_decides_halting.pin(programs=SMALL_SYSTEM, decider=5)
halting_program_is_listed_once.pin(programs=SMALL_SYSTEM, n=3, stage=pair(3, 0))

# Against deciders that simulate. The candidate's steps are among those of the program that asks it,
# so it only ever sees that program waiting.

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
    simulating_deciders(sized(300, proof=3, large=100_000)), name="adversary_wins"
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


# The contrary program in a `ProgramTable`. There a program is a generator of its own number and its
# input. Each `yield` is a step, and `stall()` loops for ever.

Diagonalise = Callable[[ProgramTable, int], Program]


def diagonal(table: ProgramTable, decider: int) -> Program:
    """The program that loops if program `decider` gives 1 on its number, and otherwise halts."""

    def program(own: int, _: int) -> Steps:
        said = yield from table.steps(decider, own)
        return (yield from stall()) if said == 1 else 0

    return program


# On each input a decider diverges, or says 0 or 1 within `time` steps, and its `entry` is None or
# (steps, answer). The entries repeat with that `period`.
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
