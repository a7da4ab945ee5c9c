"""A reference simulator for Turing machines, which keeps the tape as two stacks."""

from collections.abc import Sequence
from itertools import count, product, takewhile
from typing import NamedTuple

from compac.kernel import HALT, Machine, Move

LONGEST_HALTING_RUN = {2: 6, 3: 21}
"""The most steps that a two-symbol machine takes to halt, by its number of states."""

SLOWEST = {2: Machine.parse("1RB1LB_1LA1RZ"), 3: Machine.parse("1RB1RZ_1LB0RC_1LC1LA")}
"""Machines that take that long, as reported in Shawn and Terry Ligocki's lists."""


class History(NamedTuple):
    """The state, the symbol read and the head's place before each step, and how the run ended.

    `left` and `right` run outwards from the head, and the head is on the first of `right`.
    """

    moments: list[tuple[int, int, int]]
    halted: bool
    left: list[int]
    right: list[int]

    def drift(self, start: int, period: int) -> int | None:
        """How far the head moves in a period, if the run repeats with that period from `start`."""
        seen = self.moments
        steps = range(start, len(seen) - period)
        if self.halted or any(seen[k][:2] != seen[k + period][:2] for k in steps):
            return None
        return seen[start + period][2] - seen[start][2]


def simulate(rows: Sequence[Sequence[Move]], fuel: int, written: Sequence[int] = ()) -> History:
    """A run of at most `fuel` steps, with `written` under the head and to its right."""
    left: list[int] = []
    right = list(reversed(written))
    moments: list[tuple[int, int, int]] = []
    state = head = 0
    while len(moments) < fuel and state != HALT:
        symbol = right.pop() if right else 0
        moments.append((state, symbol, head))
        write, shift, state = rows[state][symbol]
        if shift == 1:
            left.append(write)
            head += 1
        else:
            right += [write, left.pop() if left else 0]
            head -= 1
    return History(moments, state == HALT, left[::-1], right[::-1])


def watch_for_repeats(machine: Machine, steps: int) -> History:
    """A run so long that a repeat which shows by step `steps` and lasts through it lasts for ever.

    A drifting head crosses all that those steps wrote, and a machine that ever halts has halted.
    """
    return simulate(machine.rows, steps * (steps + 4) + LONGEST_HALTING_RUN[len(machine.rows)])


def machines_before(states: int, symbols: int) -> int:
    """How many machines have an earlier size. Sizes go by states + symbols, then by symbols."""
    sizes = ((total - k, k) for total in count(3) for k in range(2, total))
    earlier = takewhile(lambda size: size != (states, symbols), sizes)
    return sum((2 * k * (n + 1)) ** (n * k) for n, k in earlier)


def number_of(machine: Machine) -> int:
    """The inverse of `Machine.numbered`. Each move is a digit, and the first is the lowest."""
    states, symbols = len(machine.rows), len(machine.rows[0])
    digits = list(product(range(symbols), (-1, 1), range(HALT, states)))
    moves = [move for row in machine.rows for move in row]
    place = sum(digits.index(move) * len(digits) ** k for k, move in enumerate(moves))
    return machines_before(states, symbols) + place
