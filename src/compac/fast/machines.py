"""Runs a Turing machine on blocks of cells, and crosses a run of equal blocks in one move.

This is the macro machine of busy-beaver research. The head carries the block behind it, so
that bouncing on the edge between two blocks costs nothing. No one block size suits every
machine, so several race, and the leader gets most of the work.
"""

from typing import TypeAlias

from compac.kernel.computability.fuel import Done
from compac.kernel.computability.machines import HALT, Machine, Run
from compac.kernel.computability.recurrence import by_recurrence, find_recurrence
from compac.kernel.errors import LimitExceeded, natural

RECURRENCE_STEPS = 100_000
"""A recurrence is looked for in this many steps at most, since that search is the slower one."""

MAX_MEMORY = 2**29
"""In bytes, by a count of the runs and crossings that are held."""

_SIZES = (2, 4, 6, 3, 5, 7, 12)
_PLAIN = 64  # steps that are taken one by one first, since most machines halt by then
_LONGEST_CROSSING = 4_000  # a larger size that takes more steps over two blocks drops out
_LONGEST_ROUND = 500_000  # units of work, between two looks at the memory

_Block: TypeAlias = bytes
_Head: TypeAlias = tuple[int, int, _Block]  # a state, 1 if it faces right, and the block behind it
# The block put down, the head after and its own crossings, the steps, and the non-blanks gained.
_Crossing: TypeAlias = tuple[_Block, _Head, "dict[_Block, _Crossing]", int, int]


class _Simulation:
    def __init__(self, machine: Machine, size: int, fuel: int) -> None:
        self.rows = [[(m.write, m.shift, m.state) for m in row] for row in machine.rows]
        self.size, self.fuel = size, fuel
        blank = bytes(size)
        self.head: _Head = (0, 1, blank)
        self.crossings: dict[_Head, dict[_Block, _Crossing]] = {self.head: {}}
        # The runs on the left and on the right, outermost first. No fuel crosses the outermost.
        self.blocks, self.counts = ([blank], [blank]), ([fuel + 1], [fuel + 1])
        self.steps = self.nonblank = 0
        self.pace = 0.0  # steps for each unit of work, lately; negative once it has dropped out

    def memory(self) -> int:
        runs, crossings = sum(map(len, self.blocks)), sum(map(len, self.crossings.values()))
        return 24 * runs + 400 * crossings

    def _enter(self, head: _Head, ahead: _Block, fuel: int) -> _Crossing | Run | None:
        """Step until the head leaves its two blocks, or the whole run ends in them."""
        (state, rightwards, behind), size, rows = head, self.size, self.rows
        before = behind + ahead if rightwards else ahead + behind
        cells, place, steps, width = bytearray(before), size - 1 + rightwards, 0, 2 * size
        while 0 <= place < width and state != HALT and steps < fuel:
            if steps > _LONGEST_CROSSING and size > _SIZES[0]:
                return None
            marked, mark = steps, (place, state, cells[:])
            for steps in range(marked + 1, min(2 * marked + 64, fuel) + 1):
                cells[place], shift, state = rows[state][cells[place]]
                place += shift
                if state == HALT or not 0 <= place < width:
                    break
                if place == mark[0] and (place, state, cells) == mark:  # a loop: skip its rounds
                    steps = fuel - (fuel - steps) % (steps - marked)
                    return self._end(cells, before, state, place, fuel - steps, self.fuel)
        if state == HALT or 0 <= place < width:
            return self._end(cells, before, state, place, 0, self.fuel - fuel + steps)
        left, right = bytes(cells[:size]), bytes(cells[size:])
        dropped, after = (left, (state, 1, right)) if place > 0 else (right, (state, 0, left))
        return (
            dropped,
            after,
            self.crossings.setdefault(after, {}),
            steps,
            before.count(0) - cells.count(0),
        )

    def _end(
        self, cells: bytearray, before: _Block, state: int, place: int, more: int, steps: int
    ) -> Run:
        for _ in range(more):
            cells[place], shift, state = self.rows[state][cells[place]]
            place += shift
        return Run(state == HALT, steps, self.nonblank + before.count(0) - cells.count(0))

    def advance(self, work: int) -> Run | None:
        """Make about that many more moves, and give the result if the run ends."""
        blocks, counts, head = self.blocks, self.counts, self.head
        known, facing, left, nonblank = (
            self.crossings[head],
            head[1],
            self.fuel - self.steps,
            self.nonblank,
        )
        spent = 0
        while spent < work:
            spent += 1
            crossing = known.get(blocks[facing][-1])
            if crossing is None or crossing[3] > left:
                self.nonblank = nonblank
                entered = self._enter(head, blocks[facing][-1], left)
                if entered is None or isinstance(entered, Run):
                    self.pace = -1
                    return entered
                crossing = known[blocks[facing][-1]] = entered
                spent += 4 + entered[3] // 3
            dropped, head, following, steps, gained = crossing
            count = counts[facing][-1]
            times = (
                1 if following is not known else count if count * steps <= left else left // steps
            )
            if times == count:
                del blocks[facing][-1], counts[facing][-1]
            else:
                counts[facing][-1] = count - times
            known, facing = following, head[1]
            if blocks[1 - facing][-1] == dropped:
                counts[1 - facing][-1] += times
            else:
                blocks[1 - facing].append(dropped)
                counts[1 - facing].append(times)
            left -= steps * times
            nonblank += gained * times
        self.pace = (self.fuel - left - self.steps) / spent
        self.head, self.steps, self.nonblank = head, self.fuel - left, nonblank
        return None


def run(machine: Machine, fuel: int) -> Run:
    """Exactly what `machine.run(fuel)` gives, unless the tape outgrows `MAX_MEMORY`."""
    fuel = natural(fuel, "fuel")
    start = machine.run(min(fuel, _PLAIN))
    if start.halted or fuel <= _PLAIN:
        return start
    racers, work = [_Simulation(machine, size, fuel) for size in _SIZES], 600
    while True:
        leader = max(racers, key=lambda racer: racer.pace)
        for racer in racers:
            share = work if racer is leader else max(work // 32, 300)
            if (result := racer.advance(share)) is not None:
                return result
        if work < _LONGEST_ROUND <= work + work // 2:
            # Blocks are doing badly, as they do on a trail whose pattern no size divides.
            found = find_recurrence(machine, min(fuel, RECURRENCE_STEPS))
            if isinstance(found, Done):
                return by_recurrence(machine, found.value, fuel)
        racers = [racer for racer in racers if racer.pace >= 0]
        if sum(racer.memory() for racer in racers) > MAX_MEMORY:
            raise LimitExceeded(
                f"the machine is still running after {leader.steps:,} steps, and its tape is past "
                f"the limit of {MAX_MEMORY >> 20} MiB: give it that much fuel or less"
            )
        work = min(work + work // 2, _LONGEST_ROUND)
