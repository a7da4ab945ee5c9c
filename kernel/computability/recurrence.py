"""Certificates that a machine never halts, because it repeats itself in place or adrift."""

from dataclasses import dataclass

from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.computability.machines import HALT, Machine, Tape
from compac.kernel.errors import natural, require


@dataclass(frozen=True)
class Recurrence:
    """From step `start` on, every `period` steps repeat the last, `shift` cells further right."""

    start: int
    period: int
    shift: int

    def __post_init__(self) -> None:
        require(self.start >= 0 and self.period > 0, "a recurrence needs start ≥ 0, period > 0")

    def holds_for(self, machine: Machine) -> bool:
        """Replay one period, and see that it ends as it began. If so, `machine` never halts."""
        tape = Tape(machine)
        tape.advance(self.start)
        mark = _Mark(tape)
        for _ in range(self.period):
            mark.step()
        return mark.repeats() and tape.head - mark.head == self.shift


class _Mark:
    """A moment in a run, and the cells that the head has visited since."""

    def __init__(self, tape: Tape) -> None:
        self.tape, self.cells = tape, dict(tape.cells)
        self.state, self.head, self.steps = tape.state, tape.head, tape.steps
        self.left = self.right = tape.head
        self.ends = (min(self.cells, default=0), max(self.cells, default=0))

    def step(self) -> None:
        self.tape.advance(1)
        self.left, self.right = min(self.left, self.tape.head), max(self.right, self.tape.head)

    def repeats(self) -> bool:
        """Whether the state is back, and all that the head can ever reach looks as it did."""
        if self.tape.state != self.state or self.state == HALT:
            return False
        shift = self.tape.head - self.head
        # A drifting head goes on to meet everything that lies ahead of it.
        left = min(self.left, self.ends[0]) if shift < 0 else self.left
        right = max(self.right, self.ends[1]) if shift > 0 else self.right
        outwards = (range(self.head, right + 1), range(self.head, left - 1, -1))
        return all(
            self.cells.get(cell, 0) == self.tape.cells.get(cell + shift, 0)
            for side in outwards
            for cell in side
        )


def find_recurrence(machine: Machine, fuel: int) -> Outcome[Recurrence]:
    """A recurrence seen within `fuel` steps, by marking steps 0, 1, 2, 4, 8, ... (Brent)."""
    tape, fuel = Tape(machine), natural(fuel, "fuel")
    mark = _Mark(tape)
    while tape.steps < fuel and tape.state != HALT:
        mark.step()
        if mark.repeats():
            return Done(Recurrence(mark.steps, tape.steps - mark.steps, tape.head - mark.head))
        if tape.steps >= 2 * mark.steps:
            mark = _Mark(tape)
    return Pending()
