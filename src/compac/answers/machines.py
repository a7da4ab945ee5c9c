"""The fate of a Turing machine, as far as some fuel shows it."""

from dataclasses import dataclass
from typing import Literal

from compac.answers.limits import MAX_STEPS
from compac.fast.certifying import Budget, confirm
from compac.fast.machines import RECURRENCE_STEPS, run
from compac.kernel import HALT, Done, LimitExceeded, Machine, Recurrence, Run, find_recurrence
from compac.kernel.computability.recurrence import by_recurrence, is_closed
from compac.kernel.errors import natural, require
from compac.support.terminal import counted

_SHOWN_STEPS = 10**6  # of a machine that has no halting move to wait for
_STEPS_IN_A_UNIT = 5  # of the budget, for the core's own run
_GLANCE = 1_000  # steps that the core replays of any run, whatever the budget


@dataclass(frozen=True, repr=False)
class Fate:
    """The state after the run. A `recurrence` proves that the machine never halts.

    So does `no_reachable_halt`: no halting move has a state and a symbol that can come up.
    It is `certified` if proved functions of the core have computed or confirmed all of this.
    """

    halted: bool
    steps: int
    nonblank: int
    recurrence: Recurrence | None
    no_reachable_halt: bool = False
    certified: bool = False

    @property
    def verdict(self) -> Literal["halts", "never halts", "undecided"]:
        if self.halted:
            return "halts"
        return "never halts" if self.recurrence or self.no_reachable_halt else "undecided"

    def __repr__(self) -> str:
        if self.certified:
            return f"{self._in_words()}\nCertified by the core."
        return (
            f"{self._in_words()}\nNot certified: to replay the run is past the core's budget, "
            "which --certify lifts."
        )

    def _in_words(self) -> str:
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


def _reachable(parsed: Machine) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """The states that some move enters and the symbols that it writes, unless one of them halts."""
    states, symbols = {0}, {0}
    while HALT not in states:
        moves = [parsed.rows[state][symbol] for state in states for symbol in symbols]
        if all(move.state in states and move.write in symbols for move in moves):
            return tuple(states), tuple(symbols)
        states |= {move.state for move in moves}
        symbols |= {move.write for move in moves}
    return None


def _is_replayed(parsed: Machine, fuel: int, ran: Run, budget: Budget) -> bool:
    """Whether the core has run as far as the fast path says that it did, with the same result."""
    steps = min(max(ran.steps, 0), fuel) if ran.halted else fuel
    replay = parsed.run(steps if budget.affords(steps // _STEPS_IN_A_UNIT) else min(steps, _GLANCE))
    is_whole = replay.halted or replay.steps == steps
    confirm(replay == ran or not is_whole, f"the machine's run ends as {ran}")
    return is_whole


def checked_run(parsed: Machine, fuel: int, budget: Budget) -> tuple[Run, bool]:
    """What `parsed.run(fuel)` gives, found quickly, and whether the core has confirmed it."""
    ran = run(parsed, fuel)
    return ran, _is_replayed(parsed, fuel, ran, budget)


def machine(text: str | Machine, fuel: int = 10**6, *, certify: bool = False) -> Fate:
    """Run a machine such as `"1RB1LB_1LA1RZ"` from the blank tape, for at most `fuel` steps.

    The core replays the run if that takes about a second or less, and with `certify`, however long
    it takes. It always checks a proof that the machine never halts.
    """
    require(isinstance(text, (str, Machine)), "a machine is text such as 1RB1LB_1LA1RZ")
    fuel = natural(fuel, "fuel")
    if fuel > MAX_STEPS:
        raise LimitExceeded(f"fuel may be at most {MAX_STEPS:,}")
    parsed = Machine.parse(text.strip()) if isinstance(text, str) else text
    closed = _reachable(parsed)
    confirm(closed is None or is_closed(parsed, *closed), "no halting move can be reached")
    endless = closed is not None
    shown = min(fuel, _SHOWN_STEPS) if endless else fuel
    ran = run(parsed, shown)
    loop = None if ran.halted else find_recurrence(parsed, min(fuel, RECURRENCE_STEPS))
    if not isinstance(loop, Done):
        return Fate(*ran, None, endless, _is_replayed(parsed, shown, ran, Budget.of(certify)))
    confirm(loop.value.holds_for(parsed), f"the machine has the {loop.value}")
    return Fate(*by_recurrence(parsed, loop.value, fuel), loop.value, endless, certified=True)
