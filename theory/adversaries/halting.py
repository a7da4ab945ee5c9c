"""The diagonal argument against deciders for halting."""

from collections.abc import Callable
from typing import TypeAlias

from compac.kernel import InvalidArgument, LimitExceeded, Pending, ProgramTable, Steps
from compac.theory.attacks import Match, Owed, Refuted, agreeing

Decider: TypeAlias = Callable[[ProgramTable, int], object]

MAX_STEPS = 10**6


class Waiting:
    """A program that has put a question to a candidate, which is a plain function.

    It pays for each step that the candidate simulates, so the candidate never sees it finish.
    """

    def __init__(self) -> None:
        self._steps = 0

    def __call__(self, _own: int, _argument: int) -> Steps:
        while True:
            self._steps += 1
            yield None

    def steps(self) -> int:
        """How long it has waited so far."""
        if self._steps > MAX_STEPS:
            raise LimitExceeded(f"a candidate may simulate at most {MAX_STEPS:,} steps")
        return self._steps


def attack(candidate: Decider, match: Match) -> Refuted | Owed:
    """Ask about the program that waits for the candidate's answer, and then does the opposite."""
    table, waiting = ProgramTable(), Waiting()
    number = table.add(waiting)
    match.say(f"Program {number} asks the candidate about itself, and waits for the answer.")
    said = candidate(table, number)
    if isinstance(said, Pending):
        why = "A decider must answer on every program, and this one runs for as long as it waits."
        return Owed(f"program {number}, which waits for the candidate's answer about it", why)
    if not isinstance(said, bool):
        raise InvalidArgument(f"on program {number} the candidate gave {said!r:.60}, not a bool")
    steps = waiting.steps()
    claimed, truth = ("halts", "loops for ever") if said else ("never halts", "halts")
    waited = agreeing(f"{steps:,} steps")
    match.say(f"The candidate simulates {waited} of waiting, and says that it {claimed}.")
    match.say(f"The program has paid for {waited}, and now it {truth}.")
    return Refuted(
        {"steps": steps, "halts": not said},
        f"It was asked about a program that waits for its answer and does the opposite. After "
        f"simulating {waited}, it said that the program {claimed}. The program takes "
        f"those steps, and then {truth}.",
    )
