"""An open table of programs, for diagonal arguments.

Halting is decidable on any fixed list of programs, so a diagonal argument must be free to add
one. A program is told its own number, which is what the recursion theorem grants.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from compac.kernel.computability.fuel import Done, Outcome, PartialFunction, Pending
from compac.kernel.errors import natural, require

Steps: TypeAlias = Generator[object, None, int]
"""A program as it runs. Each `yield` is one step, and `return` halts with a value."""

Program: TypeAlias = Callable[[int, int], Steps]
"""A generator function of the program's own number and its input."""


@dataclass(frozen=True)
class Stalled:
    """A step of `stall`."""


@dataclass(frozen=True)
class _Halted:
    value: int


def _to_the_end(steps: Steps) -> Iterator[object]:
    """Each step of a program, and then its value."""
    value = yield from steps
    yield _Halted(value)


def stall() -> Steps:
    """Loop for ever, in one configuration. Write `return (yield from stall())`."""
    while True:
        yield Stalled()


class ProgramTable:
    """Programs numbered from 0, in the order that they were added. None is ever removed."""

    def __init__(self, programs: Iterable[Program] = ()) -> None:
        self._programs = list(programs)

    def __len__(self) -> int:
        return len(self._programs)

    def add(self, program: Program) -> int:
        """Append a program, and return its number."""
        self._programs.append(program)
        return len(self._programs) - 1

    def steps(self, number: int, argument: int = 0) -> Steps:
        """A fresh run. Another program calls it with `yield from`, and pays for its steps."""
        require(0 <= number < len(self._programs), "the table has no program with that number")
        return self._programs[number](number, argument)

    def run(self, number: int, fuel: int, argument: int = 0) -> Outcome[int]:
        """The value of a program that halts after at most `fuel` steps."""
        steps = _to_the_end(self.steps(number, argument))
        for _, step in zip(range(natural(fuel, "fuel") + 1), steps, strict=False):
            if step is not None and isinstance(step, (_Halted, Stalled)):
                return Done(step.value) if isinstance(step, _Halted) else Pending()
        return Pending()

    def stalls(self, number: int, fuel: int, argument: int = 0) -> bool:
        """Whether one of the first `fuel` steps is in `stall`, which proves it never halts."""
        steps = zip(range(natural(fuel, "fuel")), self.steps(number, argument), strict=False)
        return any(isinstance(step, Stalled) for _, step in steps)

    def function(self, number: int) -> PartialFunction[int, int]:
        """The partial function that a program computes."""
        return PartialFunction(lambda argument, fuel: self.run(number, fuel, argument))
