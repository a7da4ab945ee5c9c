"""Turing machines on a two-way tape: their text, their numbers and their runs."""

import re
from dataclasses import dataclass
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
        shape, states, symbols = 0, 1, 2
        while number >= (count := (2 * symbols * (states + 1)) ** (symbols * states)):
            number, shape = number - count, shape + 1
            more_states, more_symbols = unpair(shape)
            states, symbols = more_states + 1, more_symbols + 2
        return machine_numbered(number, states, symbols)

    def run(self, fuel: int) -> Run:
        """The state of a run from the blank tape after at most `fuel` steps."""
        tape = tape_after(self, (), natural(fuel, "fuel"))
        return Run(tape.state == HALT, tape.steps, len([s for s in tape.cells if s != 0]))

    def function(self) -> PartialFunction[int, int]:
        """The function on the naturals that this machine computes.

        Symbols 1 and 2 are the bits 0 and 1. The input starts under the head, lowest bit
        first, so 0 is the blank tape. The output is the bits from the head rightwards.
        """
        require(len(self.rows[0]) >= 3, "input in binary takes three symbols: blank, 0 and 1")

        def run(n: int, fuel: int) -> Outcome[int]:
            n = integer(n, "a machine's input")
            require(n >= 0, "a machine's input is a natural number")
            tape = tape_after(self, in_binary(n), fuel)
            return Done(tape.output()) if tape.state == HALT else Pending()

        return PartialFunction(run)


def digits(number: int, base: int, count: int) -> list[int]:
    """So many digits of a number, lowest first."""
    found = []
    for _ in range(count):
        found.append(number % base)
        number //= base
    return found


def machine_numbered(number: int, states: int, symbols: int) -> Machine:
    """The machine of that size whose rows are the digits of a number."""
    rows = digits(number, (2 * symbols * (states + 1)) ** symbols, states)
    return Machine(tuple([row_numbered(row, states, symbols) for row in rows]))


def row_numbered(number: int, states: int, symbols: int) -> tuple[Move, ...]:
    moves = digits(number, 2 * symbols * (states + 1), symbols)
    return tuple([move_numbered(move, states) for move in moves])


def move_numbered(number: int, states: int) -> Move:
    action = number // (states + 1)
    return Move(action // 2, 2 * (action % 2) - 1, number % (states + 1) + HALT)


def in_binary(n: int) -> tuple[int, ...]:
    """The symbols that stand for the bits of n, lowest first."""
    symbols = []
    while n > 0:
        symbols.append(1 + n % 2)
        n >>= 1
    return tuple(symbols)


@dataclass(frozen=True)
class Tape:
    """A machine in the middle of a run. `cells` start at `first`, and the rest is blank."""

    state: int
    head: int
    steps: int
    first: int
    cells: tuple[int, ...]

    def cell(self, place: int) -> int:
        index = place - self.first
        return self.cells[index] if 0 <= index < len(self.cells) else 0

    def output(self) -> int:
        """The number whose bits run rightwards from the head."""
        value, place = 0, 0
        while (symbol := self.cell(self.head + place)) in (1, 2):
            value += (symbol - 1) << place
            place += 1
        return value


def padded(cells: list[int]) -> list[int]:
    """With as many blanks again on each side, so that the tape is seldom copied."""
    return [0] * len(cells) + cells + [0] * len(cells)


def tape_after(machine: Machine, written: tuple[int, ...], fuel: int) -> Tape:
    """The run on what is `written` from the head rightwards, after at most `fuel` steps."""
    cells = [*written, 0]
    state = head = steps = first = 0
    while steps < fuel and state != HALT:
        move = machine.rows[state][cells[head - first]]
        cells[head - first] = move.write
        state, head, steps = move.state, head + move.shift, steps + 1
        if not 0 <= head - first < len(cells):
            first -= len(cells)
            cells = list(padded(cells[:]))
    return Tape(state, head, steps, first, tuple(cells))


def halting_set() -> EnumerableSet:
    """0′, the numbers of the machines that halt on the blank tape, without repetition."""

    def running_time(number: int, fuel: int) -> Outcome[int]:
        run = Machine.numbered(number).run(fuel)
        return Done(run.steps) if run.halted else Pending()

    return EnumerableSet.domain_of(PartialFunction(running_time))
