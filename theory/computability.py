"""Two standard reductions from halting, and computations that count their steps."""

from collections.abc import Generator
from itertools import count
from typing import TypeAlias, TypeVar

from compac.kernel import (
    Done,
    EnumerableSet,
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
