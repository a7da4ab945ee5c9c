"""Certificates that a machine never halts: it repeats itself, or no halting move can be reached."""

from collections.abc import Callable
from dataclasses import dataclass

from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.computability.machines import HALT, Machine, Run, Tape, padded, tape_after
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
        start, period = natural(self.start, "a start"), natural(self.period, "a period")
        return first_recurrence(machine, start, period, period) == self


def first_recurrence(machine: Machine, start: int, least: int, most: int) -> Recurrence | None:
    """The recurrence from step `start` that has the shortest period from `least` to `most`."""
    mark = tape_after(machine, (), start)
    cells = list(mark.cells)
    state, head, first, period = mark.state, mark.head, mark.first, 0
    left = right = head  # the ends of what the head has visited since the mark

    def cell(place: int) -> int:
        return cells[place - first] if 0 <= place - first < len(cells) else 0

    while period <= most and state != HALT:
        shift = head - mark.head
        if period >= least and state == mark.state and looks_alike(mark, cell, shift, left, right):
            return Recurrence(start, period, shift)
        move = machine.rows[state][cells[head - first]]
        cells[head - first] = move.write
        state, head, period = move.state, head + move.shift, period + 1
        left, right = min(left, head), max(right, head)
        if not 0 <= head - first < len(cells):
            first -= len(cells)
            cells = list(padded(cells[:]))
    return None


def looks_alike(mark: Tape, cell: Callable[[int], int], shift: int, left: int, right: int) -> bool:
    """Whether all that the head can ever reach looks as it did at the mark, but for a shift."""
    # A drifting head goes on to meet everything that lies ahead of it.
    left = min(left, mark.first) if shift < 0 else left
    right = max(right, mark.first + len(mark.cells) - 1) if shift > 0 else right
    outwards = (range(mark.head, right + 1), range(mark.head, left - 1, -1))
    return all(mark.cell(place) == cell(place + shift) for side in outwards for place in side)


def find_recurrence(machine: Machine, fuel: int) -> Outcome[Recurrence]:
    """A recurrence seen within `fuel` steps, by marking steps 0, 1, 2, 4, 8, ... (Brent)."""
    mark, fuel = 0, natural(fuel, "fuel")
    while mark < fuel:
        following = max(2 * mark, 1)
        found = first_recurrence(machine, mark, 1, min(following, fuel) - mark)
        if found is not None:
            return Done(found)
        mark = following
    return Pending()


def by_recurrence(machine: Machine, recurrence: Recurrence, fuel: int) -> Run:
    """What `machine.run(fuel)` gives, if the recurrence holds and has started by then.

    Each period reads and writes what the last did, and so gains as many non-blank cells.
    """
    periods = (fuel - recurrence.start) // recurrence.period
    early = fuel - periods * recurrence.period
    one, two = machine.run(early), machine.run(early + recurrence.period)
    return Run(False, fuel, one.nonblank + periods * (two.nonblank - one.nonblank))


def is_closed(machine: Machine, states: tuple[int, ...], symbols: tuple[int, ...]) -> bool:
    """Whether a run from the blank tape starts among these rows and columns, and no move there
    leads out of them. If so, `machine` never halts."""
    rows = machine.rows
    return (
        0 in states
        and 0 in symbols
        and all(0 <= state < len(rows) for state in states)
        and all(0 <= symbol < len(rows[0]) for symbol in symbols)
        and all(
            rows[state][symbol].state in states and rows[state][symbol].write in symbols
            for state in states
            for symbol in symbols
        )
    )
