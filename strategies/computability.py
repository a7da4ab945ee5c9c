"""Domains of partial functions, sets, machines and programs."""

from dataclasses import dataclass
from itertools import product, starmap

from compac.claims.domains import Draw, aspect, domain
from compac.kernel import (
    HALT,
    DecidableSet,
    Done,
    Machine,
    Move,
    Outcome,
    PartialFunction,
    Pending,
    Program,
    Steps,
    stall,
)
from compac.kernel.computability.machines import tape_after


@dataclass(frozen=True)
class Timetable:
    """A partial function whose running times and values are known.

    Entry n is (the fuel that it needs, its value), or None where it diverges. They repeat.
    """

    entries: tuple[tuple[int, int] | None, ...]

    def entry(self, n: int) -> tuple[int, int] | None:
        return self.entries[n % len(self.entries)]

    def function(self) -> PartialFunction[int, int]:
        def run(n: int, fuel: int) -> Outcome[int]:
            entry = self.entry(n)
            return Pending() if entry is None or fuel < entry[0] else Done(entry[1])

        return PartialFunction(run)

    def program(self) -> Program:
        """The same function as a program, which takes that many steps, or stalls."""

        def steps(_: int, n: int) -> Steps:
            entry = self.entry(n)
            if entry is None:
                return (yield from stall())
            for _step in range(entry[0]):
                yield None
            return entry[1]

        return steps


@domain(
    "any partial function of period {period} that diverges, or gives 0 to {top} within {time} steps"
)
def partial_functions(draw: Draw, *, period: int, time: int, top: int) -> Timetable:
    """Partial functions on ℕ, with running times that are known. Large cases are slow to halt."""
    way = aspect(draw, "highest", "lowest", "mixed")

    def entry() -> tuple[int, int] | None:
        if way in ("highest", "lowest"):
            return draw.towards(0, time), draw.towards(0, top) if way == "highest" else 0
        diverges = draw.index(4 if draw.searching else 2) == 1
        return None if diverges else (draw.integer(0, time), draw.index(top + 1))

    return Timetable(tuple(entry() for _ in range(period)))


@dataclass(frozen=True)
class PeriodicSet:
    """A set of naturals: the bits of `start`, and then those of `cycle` for ever."""

    start: tuple[int, ...]
    cycle: tuple[int, ...]

    def has(self, n: int) -> bool:
        later = n - len(self.start)
        return (self.start[n] if later < 0 else self.cycle[later % len(self.cycle)]) == 1

    def decider(self) -> DecidableSet:
        return DecidableSet(self.has)


@domain("any set that has period {cycle} from {start} on")
def decidable_sets(draw: Draw, *, start: int, cycle: int) -> PeriodicSet:
    """Eventually periodic sets: finite, cofinite and neither."""
    return PeriodicSet(*(tuple(draw.integer(0, 1) for _ in range(n)) for n in (start, cycle)))


@domain("any machine with {states} states and {symbols} symbols")
def machines(draw: Draw, states: int, symbols: int = 2) -> Machine:
    """Turing machines of one size. Some large cases have no halting move, and so run long."""
    least = 0 if aspect(draw, "any", "restless") == "restless" else HALT

    def move() -> Move:
        write, shift = draw.integer(0, symbols - 1), 2 * draw.integer(0, 1) - 1
        return Move(write, shift, draw.integer(least, states - 1))

    return Machine(tuple(tuple(move() for _ in range(symbols)) for _ in range(states)))


@domain("any {states}-state 2-symbol machine that starts 1RB, in tree normal form to 40 steps")
def normal_form_machines(draw: Draw, states: int) -> Machine:
    """Machines whose moves are chosen as a run first needs them, so that few halt at once."""
    rows = [[Move(1, 1, HALT)] * 2 for _ in range(states)]
    way = draw.choice((1, -1)) if draw.searching else 1
    rows[0][0], reached = Move(draw.choice((1, 0)) if draw.searching else 1, way, 1), 1
    while (run := (machine := Machine(tuple(map(tuple, rows)))).run(40)).halted:
        last = tape_after(machine, (), run.steps - 1)
        moves = product((0, 1), (-1, 1), range(min(reached + 2, states)))
        move = draw.choice([*starmap(Move, moves), Move(1, 1, HALT)])
        if move.state == HALT:
            break
        rows[last.state][last.cell(last.head)], reached = move, max(reached, move.state)
    return machine


def counting_machine(digits: int, base: int, *, halts: bool) -> Machine:
    """A machine that writes some digits 0 and counts up. At the overflow it halts, or starts again.

    The symbol d + 1 is the digit d. With 5 digits in base 9 it halts after 132,865 steps.
    """
    back, add = digits, digits + 1
    writing = [(Move(1, 1, state + 1),) * (base + 1) for state in range(digits)]
    returning = (Move(0, -1, add), *(Move(symbol, 1, back) for symbol in range(1, base + 1)))
    raised = (Move(symbol + 1, 1, back) for symbol in range(1, base))
    adding = (Move(0, 1, HALT if halts else back), *raised, Move(1, -1, add))
    return Machine((*writing, returning, adding))


def sweeping_machine(cells: int, way: int) -> Machine:
    """A machine that writes a row of ones, walks back over them in one state, and halts."""
    writing = [(Move(1, way if k + 1 < cells else -way, k + 1),) * 2 for k in range(cells)]
    return Machine((*writing, (Move(1, way, HALT), Move(1, -way, cells))))
