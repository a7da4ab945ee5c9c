"""Turing machines on a two-way tape: their text, their numbers and their runs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from compac.kernel.computability.enumerations import unpair
from compac.kernel.computability.fuel import Done, Outcome, PartialFunction, Pending
from compac.kernel.computability.sets import EnumerableSet
from compac.kernel.errors import InvalidArgument, integer, natural, require

HALT = -1
"""The state that a halting move goes to."""


class Move(NamedTuple):
    """Write a symbol, shift the head by -1 or 1, and enter a state, or `HALT`."""

    write: int
    shift: int
    state: int


class Run(NamedTuple):
    """How far a machine got."""

    halted: bool
    steps: int
    nonblank: int


@dataclass(frozen=True)
class Machine:
    """A row of moves for each state, and in it a move for each symbol. Symbol 0 is blank."""

    rows: tuple[tuple[Move, ...], ...]

    def __post_init__(self) -> None:
        require(len(self.rows) > 0 and len(self.rows[0]) > 0, "a machine needs a move")
        for number, row in enumerate(self.rows, 1):
            require(
                len(row) == len(self.rows[0]),
                f"row {number} of the machine is not as long as the first",
            )
            for move in row:
                require(
                    0 <= move.write < len(row),
                    f"row {number} of the machine writes a symbol with no column",
                )
                require(
                    move.shift in (-1, 1), f"row {number} of the machine shifts by neither -1 nor 1"
                )
                require(
                    HALT <= move.state < len(self.rows),
                    f"row {number} of the machine enters an unknown state",
                )

    @staticmethod
    def parse(text: str) -> "Machine":
        """Read a machine as busy-beaver hunters write it, such as `1RB1LB_1LA1RZ`."""
        rows = text.split("_")
        require(len(rows) <= 26, "a machine in text has at most 26 rows, A to Z")

        def move(row: int, start: int) -> Move:
            triple = rows[row][start : start + 3]
            if triple == "---":
                return Move(1, 1, HALT)
            if not re.fullmatch("[0-9][LR][A-Z]", triple):
                raise InvalidArgument(
                    f"row {row + 1}, move {start // 3 + 1} of the machine is {triple!r}: "
                    "expected a digit, L or R, and a capital letter (as in 1RB), or ---"
                )
            state = ord(triple[2]) - ord("A")
            shift = 1 if triple[1] == "R" else -1
            return Move(int(triple[0]), shift, state if state < len(rows) else HALT)

        starts = [range(0, len(row), 3) for row in rows]
        return Machine(tuple(tuple(move(r, k) for k in starts[r]) for r in range(len(rows))))

    def __str__(self) -> str:
        """The text, if the machine is small enough to have one."""
        if len(self.rows) > 25 or len(self.rows[0]) > 10:  # Z is kept for halting
            return f"Machine({self.rows!r})"

        def triple(move: Move) -> str:
            letter = "Z" if move.state == HALT else chr(ord("A") + move.state)
            return f"{move.write}{'R' if move.shift == 1 else 'L'}{letter}"

        return "_".join("".join(map(triple, row)) for row in self.rows)

    def __repr__(self) -> str:
        return str(self) if str(self).startswith("Machine") else f"Machine.parse({str(self)!r})"

    @staticmethod
    def numbered(number: int) -> "Machine":
        """Machine number `number`. Each machine with two symbols or more has exactly one."""
        number = integer(number, "a machine's number")
        require(number >= 0, "machines are numbered from 0")
        shapes = _shapes()
        states, symbols, choices = next(shapes)
        while number >= choices ** (states * symbols):
            number -= choices ** (states * symbols)
            states, symbols, choices = next(shapes)
        moves = []
        for _ in range(states * symbols):
            number, digit = divmod(number, choices)
            digit, state = divmod(digit, states + 1)
            write, right = divmod(digit, 2)
            moves.append(Move(write, 2 * right - 1, state + HALT))
        return Machine(tuple(tuple(moves[k : k + symbols]) for k in range(0, len(moves), symbols)))

    def run(self, fuel: int) -> Run:
        """The state of a run from the blank tape after at most `fuel` steps."""
        tape = Tape(self)
        tape.advance(fuel)
        return Run(tape.state == HALT, tape.steps, sum(s != 0 for s in tape.cells.values()))

    def function(self) -> PartialFunction[int, int]:
        """The function on the naturals that this machine computes.

        Symbols 1 and 2 are the bits 0 and 1. The input starts under the head, lowest bit
        first, so 0 is the blank tape. The output is the bits from the head rightwards.
        """
        require(len(self.rows[0]) >= 3, "input in binary takes three symbols: blank, 0 and 1")

        def run(n: int, fuel: int) -> Outcome[int]:
            n = integer(n, "a machine's input")
            require(n >= 0, "a machine's input is a natural number")
            tape = Tape(self, [1 + (n >> k) % 2 for k in range(n.bit_length())])
            tape.advance(fuel)
            if tape.state != HALT:
                return Pending()
            value, place = 0, 0
            while (symbol := tape.cells.get(tape.head + place, 0)) in (1, 2):
                value += (symbol - 1) << place
                place += 1
            return Done(value)

        return PartialFunction(run)


def _shapes() -> Iterator[tuple[int, int, int]]:
    """Each number of states and of symbols, with the number of moves that they allow."""
    for more_states, more_symbols in map(unpair, count()):
        states, symbols = more_states + 1, more_symbols + 2
        yield states, symbols, 2 * symbols * (states + 1)


class Tape:
    """A machine in the middle of a run."""

    def __init__(self, machine: Machine, written: Sequence[int] = ()) -> None:
        self.machine = machine
        self.cells = dict(enumerate(written))
        self.state = self.head = self.steps = 0

    def advance(self, fuel: int) -> None:
        """Take `fuel` more steps, or fewer if the machine halts."""
        for _ in range(natural(fuel, "fuel")):
            if self.state == HALT:
                return
            write, shift, self.state = self.machine.rows[self.state][self.cells.get(self.head, 0)]
            self.cells[self.head] = write
            self.head += shift
            self.steps += 1


def halting_set() -> EnumerableSet:
    """0′, the numbers of the machines that halt on the blank tape, without repetition."""

    def running_time(number: int, fuel: int) -> Outcome[int]:
        run = Machine.numbered(number).run(fuel)
        return Done(run.steps) if run.halted else Pending()

    return EnumerableSet.domain_of(PartialFunction(running_time))
