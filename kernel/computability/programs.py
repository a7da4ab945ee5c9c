"""An open table of programs, for diagonal arguments.

Halting is decidable on any fixed list of programs, so a diagonal argument must be free to add
one. A program is told its own number, which is what the recursion theorem grants.
"""

from collections.abc import Callable, Generator
from typing import TypeAlias

from compac.kernel.computability.fuel import Done, Outcome, PartialFunction, Pending
from compac.kernel.errors import natural, require

Steps: TypeAlias = Generator[object, None, int]
"""A program as it runs. Each `yield` is one step, and `return` halts with a value."""

Program: TypeAlias = Callable[[int, int], Steps]
"""A generator function of the program's own number and its input."""

_STALLED = object()


def stall() -> Steps:
    """Loop for ever, in one configuration. Write `return (yield from stall())`."""
    while True:
        yield _STALLED


class ProgramTable:
    """Programs numbered from 0, in the order that they were added. None is ever removed."""

    def __init__(self) -> None:
        self._programs: list[Program] = []

    def __len__(self) -> int:
        return len(self._programs)

    def add(self, program: Program) -> int:
        """Append a program, and return its number."""
        self._programs.append(program)
        return len(self._programs) - 1

    def steps(self, number: int, argument: int = 0) -> Steps:
        """A fresh run. Another program calls it with `yield from`, and pays for its steps."""
        require(0 <= number < len(self), "the table has no program with that number")
        return self._programs[number](number, argument)

    def run(self, number: int, fuel: int, argument: int = 0) -> Outcome[int]:
        """The value of a program that halts after at most `fuel` steps."""
        steps = self.steps(number, argument)
        try:
            for _ in range(natural(fuel, "fuel") + 1):
                if next(steps) is _STALLED:
                    break
        except StopIteration as halt:
            return Done(halt.value)
        return Pending()

    def stalls(self, number: int, fuel: int, argument: int = 0) -> bool:
        """Whether one of the first `fuel` steps is in `stall`, which proves it never halts."""
        steps = zip(range(natural(fuel, "fuel")), self.steps(number, argument), strict=False)
        return any(step is _STALLED for _, step in steps)

    def function(self, number: int) -> PartialFunction[int, int]:
        """The partial function that a program computes."""
        return PartialFunction(lambda argument, fuel: self.run(number, fuel, argument))
