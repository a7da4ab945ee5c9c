"""A program on which a decider for halting is wrong.

Program 0, alone in its table, takes `steps` steps. Then it halts if `halts`, and else it loops.
"""

from collections.abc import Callable

from compac.claims.certificates import Facts, conclude, confirm
from compac.kernel import ProgramTable, Steps, stall

MAX_STEPS = 10**6


def check(candidate: Callable[[ProgramTable, int], object], facts: Facts) -> None:
    steps, halts = facts.integer("steps", 0, MAX_STEPS), facts.boolean("halts")

    def program(_own: int, _argument: int) -> Steps:
        for _ in range(steps):
            yield None
        return 0 if halts else (yield from stall())

    table = ProgramTable()
    said = candidate(table, table.add(program))
    confirm(isinstance(said, bool), "the candidate says neither True nor False of this program")
    confirm(said != halts, "the candidate is right about this program")
    fate = "halts" if halts else "loops for ever"
    conclude(facts, lambda: f"It says {said} of the program that {fate} after step {steps:,}.")
