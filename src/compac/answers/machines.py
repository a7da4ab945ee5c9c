"""The fate of a Turing machine, as far as some fuel shows it."""

from dataclasses import dataclass
from typing import Literal

from compac.answers.limits import MAX_STEPS
from compac.fast.machines import RECURRENCE_STEPS, by_recurrence, run
from compac.kernel import HALT, Done, LimitExceeded, Machine, Recurrence, find_recurrence
from compac.kernel.errors import natural, require
from compac.support.terminal import counted

_SHOWN_STEPS = 10**6  # of a machine that has no halting move to wait for


@dataclass(frozen=True, repr=False)
class Fate:
    """The state after the run. A `recurrence` proves that the machine never halts.

    So does `no_reachable_halt`: no halting move has a state and a symbol that can come up.
    """

    halted: bool
    steps: int
    nonblank: int
    recurrence: Recurrence | None
    no_reachable_halt: bool = False

    @property
    def verdict(self) -> Literal["halts", "never halts", "undecided"]:
        if self.halted:
            return "halts"
        return "never halts" if self.recurrence or self.no_reachable_halt else "undecided"

    def __repr__(self) -> str:
        state = f"{counted(self.steps, 'step')}, with {counted(self.nonblank, 'non-blank cell')}"
        if self.halted:
            return f"Halts after {state}."
        if (loop := self.recurrence) is None:
            if self.no_reachable_halt:
                return "Never halts: no halting move can be reached."
            return f"Undecided: still running after {state}."
        drift = (
            f"{counted(abs(loop.shift), 'cell')} further {'right' if loop.shift > 0 else 'left'}"
            if loop.shift
            else "in place"
        )
        rhythm = f"from step {loop.start:,} it repeats every {counted(loop.period, 'step')}"
        return f"Never halts: {rhythm}, {drift}."


def _no_reachable_halt(parsed: Machine) -> bool:
    """A run from the blank tape meets only states that some move enters, and symbols it writes."""
    states, symbols = {0}, {0}
    while HALT not in states:
        moves = [parsed.rows[state][symbol] for state in states for symbol in symbols]
        if all(move.state in states and move.write in symbols for move in moves):
            return True
        states |= {move.state for move in moves}
        symbols |= {move.write for move in moves}
    return False


def machine(text: str | Machine, fuel: int = 10**6) -> Fate:
    """Run a machine such as `"1RB1LB_1LA1RZ"` from the blank tape, for at most `fuel` steps."""
    require(isinstance(text, (str, Machine)), "a machine is text such as 1RB1LB_1LA1RZ")
    fuel = natural(fuel, "fuel")
    if fuel > MAX_STEPS:
        raise LimitExceeded(f"fuel may be at most {MAX_STEPS:,}")
    parsed = Machine.parse(text.strip()) if isinstance(text, str) else text
    endless = _no_reachable_halt(parsed)
    ran = run(parsed, min(fuel, _SHOWN_STEPS) if endless else fuel)
    loop = None if ran.halted else find_recurrence(parsed, min(fuel, RECURRENCE_STEPS))
    if not isinstance(loop, Done):
        return Fate(*ran, None, endless)
    return Fate(*by_recurrence(parsed, loop.value, fuel), loop.value, endless)
