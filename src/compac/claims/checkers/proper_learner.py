"""A sample on which a learner for the halting class is improper, or inaccurate.

Program 0, alone in its table, takes `steps` steps. Then it halts if `halts`, and else it loops.
The sample is `size` copies of (0, 1), the only one that the point mass at (0, 1) can give.
"""

from collections.abc import Callable
from numbers import Integral

from compac.claims.certificates import Facts, Rejected, conclude, confirm
from compac.kernel import ProgramTable, Steps, stall

MAX_SIZE = 10**4
MAX_STEPS = 10**6


def check(candidate: Callable[[ProgramTable, list[tuple[int, int]]], object], facts: Facts) -> None:
    size, steps = facts.integer("size", 0, MAX_SIZE), facts.integer("steps", 0, MAX_STEPS)
    halts, failure = facts.boolean("halts"), facts.text("failure")
    confirm(failure in ("improper", "inaccurate"), "'failure' must be improper or inaccurate")

    def program(_own: int, _argument: int) -> Steps:
        for _ in range(steps):
            yield None
        return 0 if halts else (yield from stall())

    table = ProgramTable()
    table.add(program)
    output = candidate(table, [(0, 1)] * size)
    if not callable(output):
        raise Rejected("the candidate gives no hypothesis on this sample")

    def gives(x: int, label: int) -> bool:
        given = output(x)
        return isinstance(given, Integral) and int(given) == label

    if failure == "inaccurate":
        confirm(gives(0, 0), "the output does not mislabel the point 0")
        seen = f"mislabels the point 0. That refutes the size {size}, and no other"
    else:
        confirm(gives(0, 1), "the output does not label the point 0 with 1, so it need not be h_0")
        confirm(gives(1, 0 if halts else 1), "the output does not contradict h_0 at the point 1")
        seen = "is no member of the class. That refutes its being proper"
    fate = "halts" if halts else "loops for ever"
    conclude(
        facts,
        lambda: (
            f"Where program 0 {fate} after step {steps:,}, its output on the sample of size {size} "
            f"that repeats (0, 1) {seen}."
        ),
    )
