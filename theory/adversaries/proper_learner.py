"""The adversary against proper learners for the halting class."""

from collections.abc import Callable
from typing import TypeAlias

from compac.kernel import InvalidArgument, LimitExceeded, Pending, ProgramTable
from compac.theory.adversaries.halting import Waiting
from compac.theory.attacks import Match, Owed, Refuted, agreeing, as_label

MAX_SIZE = 10**4

Candidate: TypeAlias = Callable[[ProgramTable, list[tuple[int, int]]], object]


def _label(output: Callable[[int], object], x: int, asked: str) -> int | Owed:
    why = "A learner's output must be a program that halts on every point."
    return as_label(output(x), lambda: f"the point {x}, after training on {asked}", why)


def attack(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Let program 0 train the candidate on (0, 1), and halt if the output says that it won't."""
    if match.size > MAX_SIZE:
        raise LimitExceeded(f"the sample size may be at most {MAX_SIZE:,}")
    table, waiting = ProgramTable(), Waiting()
    table.add(waiting)

    def facts(halts: bool, failure: str) -> dict[str, int | str]:
        return {"size": match.size, "steps": waiting.steps(), "halts": halts, "failure": failure}

    asked = f"the sample [(0, 1)] * {match.size}"
    match.say(f"Program 0 trains the candidate on {asked}, and waits for its output.")
    output = candidate(table, [(0, 1)] * match.size)
    if isinstance(output, Pending):
        return Owed(asked, "The sample is labelled by h_0, whether or not program 0 halts.")
    if not callable(output):
        raise InvalidArgument(f"on {asked} the candidate gave {output!r:.60}, not a function")
    if isinstance(even := _label(output, 0, asked), Owed):
        return even
    match.say(f"The output gives the point 0 the label {even:d}.")
    if even == 0:
        return Refuted(
            facts(True, "inaccurate"),
            f"It is inaccurate at the sample size {match.size}. The distribution with all its "
            f"weight on (0, 1) is realized by h_0, and always gives {asked}. The output labels "
            "0 with 0, so its error is 1.",
        )
    if isinstance(odd := _label(output, 1, asked), Owed):
        return odd
    steps = waiting.steps()
    said, truth = ("halts", "loops for ever") if odd else ("never halts", "halts")
    match.say(f"It gives the point 1 the label {odd:d}, which says that program 0 {said}.")
    match.say(agreeing(f"Program 0 has paid for {steps:,} simulated steps, and now it {truth}."))
    waited = agreeing(f"{steps:,} steps")
    return Refuted(
        facts(odd == 0, "improper"),
        f"It is improper. On {asked} its output labels 0 with 1, and h_0 is the only member of "
        f"the halting class that does. The output labels 1 with {odd:d}, as if program 0 {said}. "
        f"But that program waits {waited} for this answer, and then {truth}. So the output "
        "is not in the class.",
    )
