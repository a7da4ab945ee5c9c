"""Machines for arithmetic, reductions, and computations that count their steps."""

from collections.abc import Generator
from itertools import count
from typing import TypeAlias, TypeVar

from compac.kernel import (
    Done,
    EnumerableSet,
    Machine,
    Name,
    Outcome,
    PartialFunction,
    Pending,
    ProgramTable,
    Rational,
    least,
    tolerance,
)
from compac.kernel.errors import require

# Turing machines for arithmetic, with binary input and output as `Machine.function` has them.
#
# Symbol 0 is the blank, and 1 and 2 are the bits 0 and 1. The lowest bit is on the left.
#
# Source: the functions are the examples in Ackerman, Asilis, Di, Freer and Tristan, "The
# Computability of PAC Learning" (talk). The machines are our own.

SUCCESSOR_MACHINE = Machine.parse("2LB2LB1RA_0RZ1LB2LB")
"""n + 1. State A carries, and B rewinds."""

DOUBLING_MACHINE = Machine.parse("0LB1LB2LB_1LC------_0RZ------")
"""2n, by writing a 0 bit below the lowest."""

TRIPLE_PLUS_ONE_MACHINE = Machine.parse("2RB2RB1RC_0LD1RB2RA_1RA1RA2RC_0RZ1LD2LD")
"""3n + 1. States A, B and C hold the carries 1, 0 and 2, and D rewinds."""

HALVING_MACHINE = Machine.parse("0RZ0RZ0RZ")
"""n // 2, by erasing the lowest bit."""

DIVISION_BY_THREE_MACHINE = Machine.parse("0LB1RA2RA_0RZ1LB1LC_0RZ1LD2LB_0RZ2LC2LD")
"""n // 3. State A finds the highest bit, and B, C and D hold the remainders 0, 1 and 2."""

POWER_OF_TWO_MACHINE = Machine.parse(
    "0LB1LB2LB_0LC------_2RD------_0RE1RD2RD_0LH2RE1LF_0LG1LF2LF_1RD1LG2LG_0LI1LH2LH_0RZ1LI2LI"
)
"""2^n. States A to C write 1 to the left of n. D to G take one from n and double the output.

Once n is used up, H and I rewind.
"""


# Reductions between deciding a set, listing it, comparing reals, and halting.
#
# Source: all are standard. The first is one half of Post's theorem.


def decide_by_enumerators(
    inside: EnumerableSet, outside: EnumerableSet, n: int, fuel: int
) -> Outcome[bool]:
    """Whether n is in a set, from the first `fuel` stages of its list and its complement's."""
    require(n >= 0 and fuel >= 0, "the number and the fuel must be 0 or more")
    if isinstance(inside.confirm(n, fuel), Done):
        return Done(True)
    return Done(False) if isinstance(outside.confirm(n, fuel), Done) else Pending()


def zero_if_it_halts(function: PartialFunction[int, int], n: int) -> EnumerableSet:
    """The set that is {0} if the function halts on n, and otherwise empty."""
    require(n >= 0, "the input must be 0 or more")
    return EnumerableSet(lambda stage: 0 if isinstance(function(n, stage), Done) else None)


def zero_unless_it_halts(function: PartialFunction[int, int]) -> Name[Rational]:
    """A name of 2^-t if the function first halts on 0 with fuel t, and of 0 if it never does."""

    def halted(fuel: int) -> bool:
        return isinstance(function(0, fuel), Done)

    def entry(n: int) -> Rational:
        time = least(PartialFunction.total(halted), n + 1)
        return tolerance(time.value) if isinstance(time, Done) else Rational(0)

    return Name(entry)


# Computations that pay for their steps, so that a program can run one on its own number.

T = TypeVar("T")

Work: TypeAlias = Generator[object, None, T]
"""A computation that yields at each step, so that a program which calls it pays for them."""


def finish(work: Work[T], fuel: int) -> Outcome[T]:
    """The value of a computation that takes at most `fuel` steps."""
    try:
        for _ in range(fuel + 1):
            next(work)
    except StopIteration as end:
        return Done(end.value)
    return Pending()


def watch(table: ProgramTable, number: int, patience: int | None) -> Work[int | None]:
    """A program's running time, or None once that is known to exceed `patience`.

    Each step is paid for before it is taken, so a program may watch itself.
    """
    steps = table.steps(number)
    for taken in count() if patience is None else range(patience + 1):
        yield None
        if isinstance(finish(steps, 0), Done):
            return taken
    return None
