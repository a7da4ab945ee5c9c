"""The halting class has no computable proper learner.

Statement: let $h_i$ give the label 1 to $2i$, and to $2i+1$ if program $i$ halts. This class has VC
dimension 1, but no computable PAC learner for it outputs only programs for its members, even in the
realizable case. The output must be code that can be run: the index $i$ is easy to compute.

Why: train the learner on more and more copies of $(2n, 1)$, until its output labels $2n$ with 1.
That output is $h_n$, and its label at $2n+1$ says whether program $n$ halts. The adversary is
the program that does this for its own number, at the claimed sample size, and does the opposite.

Not checked: the dimension, and that halting is undecidable, which are other results. The proof
takes as given that a PAC learner, on some number of copies of $(2n, 1)$, labels $2n$ with 1. That
the index is easy to compute is only illustrated, on small machines; that 6 and 21 are their longest
running times is published, and only compared with runs three times as long. The adversary faces
only learners that simulate, none of which reads a program's source, and its table tells each
program its number, as the recursion theorem would.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), Theorem 9. The search
through sample sizes is from the talk, and the adversary is ours. The slowest machines are as
reported in Shawn and Terry Ligocki's lists.

Uses: halting_undecidable, halting_class_dimension

Contrasts with: halting_class_improper_learner, enumerable_class_learnable
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Annotated

from compac.claims import Impossibility, Match, Owed, Refuted, assume, claim, granted, proof
from compac.claims.checkers.proper_learner import check
from compac.kernel import (
    HALT,
    DecidableSet,
    Done,
    Hypothesis,
    Machine,
    Move,
    Outcome,
    Pending,
    ProgramTable,
    Sample,
    stall,
)
from compac.strategies import Draw, Timetable, counts, domain, machines, sized
from compac.strategies.reference.machines import LONGEST_HALTING_RUN, SLOWEST, number_of
from compac.theory import halting_from_proper_learner, memorising_learner, relative_halting_class
from compac.theory.adversaries.proper_learner import Candidate, attack

Learner = Callable[[Sample[int, int]], Hypothesis[int, int]]
Choice = Callable[[Sample[int, int]], int]
"""From a sample to the i of the h_i that a proper learner outputs."""


@domain("the right index from some sample size on, and until then the next one")
def slow_choices(draw: Draw) -> Choice:
    """Examples for plain runs of the proof, which itself covers every choice."""
    enough = draw.integer(1, 6)
    return lambda sample: sample[0][0] // 2 + (1 if len(sample) < enough else 0)


@proof(of=halting_from_proper_learner, main=True)
def proper_learner_decides_halting(
    reduce: Callable[[Learner, int, int], Outcome[bool]],
    halting: DecidableSet,
    choose: Annotated[Choice, slow_choices()],
    n: int,
    size: int,
    fuel: int,
) -> None:
    """Take any set for $0′$, and any learner whose output is always some $h_i$. If it is PAC, then
    the reduction, which only runs its outputs, says whether $n$ is in the set. It answers once it
    has the fuel for a sample that works, and until then it says nothing."""
    assume(n >= 0 and size > 0 and fuel >= 0)

    def learner(sample: Sample[int, int]) -> Hypothesis[int, int]:
        return relative_halting_class(halting).hypothesis(abs(choose(sample)))

    def works(m: int) -> bool:
        return learner([(2 * n, 1)] * m)(2 * n) == 1

    granted(
        works(size),
        "the PAC criterion, for ε = δ = 1/2 and all weight on (2n, 1): at some `size` the one "
        "possible sample gives an error below 1",
    )
    found = reduce(learner, n, fuel)
    assert found == Done(n in halting) or (found == Pending() and fuel < size)
    assert isinstance(found, Done) == any(works(k + 1) for k in range(fuel))


@proper_learner_decides_halting.control
def trusts_one_example(learner: Learner, n: int, fuel: int) -> Outcome[bool]:
    """Takes the output on a single example to be h_n, though a learner may need more."""
    return Done(learner([(2 * n, 1)])(2 * n + 1) == 1) if fuel > 0 else Pending()


# The reduction on small Turing machines, which halt within 6 steps (2 states), 21 (3), or never.


@domain("every 2-state machine, and each 3-state one whose first two states are the slowest's")
def small_machines(draw: Draw) -> Machine:
    """They have two symbols. A random search draws any of either size, and often the slowest."""
    states = draw.choice((2, 3))
    if draw.searching and draw.index(4) == 0:
        return SLOWEST[states]
    if draw.searching or states == 2:
        return draw(machines(states))
    moves = [Move(*move) for move in product((0, 1), (-1, 1), range(HALT, 3))]
    return Machine((*SLOWEST[3].rows[:2], (draw.choice(moves), draw.choice(moves))))


def halts(n: int, steps_short: int = 0) -> bool:
    """Whether small machine n halts within the longest running time for its size."""
    machine = Machine.numbered(n)
    return machine.run(LONGEST_HALTING_RUN[len(machine.rows)] - steps_short).halted


@claim(of=halts, no_crosshair="it reads a machine's whole table")
def reduction_decides_small_machines(
    oracle: Callable[[int], bool], machine: Annotated[Machine, small_machines()]
) -> None:
    """With an oracle for halting there is a proper learner, which reads the index off its sample.
    From it the reduction says what a run three times the longest shows."""
    h = relative_halting_class(DecidableSet(oracle)).hypothesis
    found = halting_from_proper_learner(lambda sample: h(sample[0][0] // 2), number_of(machine), 1)
    assert found == Done(machine.run(3 * LONGEST_HALTING_RUN[len(machine.rows)]).halted)


@reduction_decides_small_machines.control
def simulates_one_step_too_few(n: int) -> bool:
    """Gives up one step before the slowest machine halts."""
    return halts(n, steps_short=1)


# The adversary, against learners that simulate.

PROPER_LEARNER = Impossibility(
    "proper-learner",
    signature="(table: ProgramTable, sample: list[tuple[int, int]]) -> Callable[[int], int]",
    promise="learns the halting class and outputs only its members",
    adversary=attack,
    checker=check,
    size_fact="size",
)


@dataclass(frozen=True)
class SimulatingLearner:
    """A would-be proper learner. Shown 2i, it runs program i for a while, and then guesses."""

    steps: int
    steps_per_example: int
    guess: bool | Pending  # whether the program halts. Pending goes on simulating for ever
    lazy: bool  # whether it leaves the run to its output
    needs: int  # on fewer examples, its output is 1 only at the point 2

    def __call__(self, table: ProgramTable, sample: Sample[int, int]) -> object:
        if len(sample) < self.needs:
            return lambda x: int(x == 2)
        i, patience = sample[0][0] // 2, self.steps + self.steps_per_example * len(sample)

        def odd_label() -> bool | Pending:
            return True if isinstance(table.run(i, patience), Done) else self.guess

        if self.lazy:
            return lambda x: odd_label() if x == 2 * i + 1 else int(x == 2 * i)
        if isinstance(label := odd_label(), Pending):
            return label
        return lambda x: int(label if x == 2 * i + 1 else x == 2 * i)


@domain(
    "a learner that simulates up to {steps} steps and {more} more for each example, in training or "
    "in predicting, then guesses or waits; it needs 1 or 2 examples, and claims a size up to {size}"
)
def simulating_learners(draw: Draw, steps: int, more: int, size: int) -> tuple[Candidate, int]:
    guesses: list[bool | Pending] = [False, True, Pending()]
    learner = SimulatingLearner(
        steps=draw.index(steps + 1),
        steps_per_example=draw.index(more + 1),
        guess=draw.choice(guesses),
        lazy=draw.choice((False, True)),
        needs=draw.choice((1, 2)),
    )
    return learner, draw.index(size + 1)


def never_answers(candidate: Candidate, size: int) -> bool:
    """Whether a learner gives no answer, at the size that it claims, about a program that loops."""
    table = ProgramTable()
    table.add(lambda own, argument: stall())
    output = candidate(table, [(0, 1)] * size)
    return not callable(output) or output(1) == Pending()


# Each learner gets copies of (0, 1), as many as it claims to need, and the adversary's program 0.
# Just those that `never_answers` picks out stay silent. A checker confirms that each other one's
# output is inaccurate (0 at the point 0) or improper (1 there, but not h_0).
adversary_wins = PROPER_LEARNER.claim(
    simulating_learners(steps=sized(300, proof=6), more=sized(20, proof=2), size=sized(9, proof=4)),
    name="adversary_wins",
    owes=never_answers,
)


@adversary_wins.control
def uses_one_slow_program(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Fixes a program in advance, and so loses to a learner that outlasts it or guesses right."""
    table = ProgramTable()
    table.add(Timetable(((100, 0),)).program())  # which halts after 100 steps
    output = candidate(table, [(0, 1)] * match.size)
    if not callable(output) or output(1) == Pending():
        return Owed("a sample labelled by h_0", "A learner must answer.")
    failure = "improper" if output(0) == 1 else "inaccurate"
    return Refuted(
        {"size": match.size, "steps": 100, "halts": True, "failure": failure},
        "It can't have waited for 100 steps.",
    )


@claim(of=attack)
def memorising_learner_is_only_improper(
    adversary: Callable[[Candidate, Match], Refuted | Owed],
    size: Annotated[int, counts(1, sized(200, proof=100))],
) -> None:
    """The learner that gives the label 1 to just the positive examples is PAC. The adversary finds
    it improper, and not inaccurate, by a program that halts at once."""

    def candidate(_: ProgramTable, sample: Sample[int, int]) -> Hypothesis[int, int]:
        return memorising_learner()(sample)

    outcome = adversary(candidate, Match(size))  # the sample size that the learner claims
    assert isinstance(outcome, Refuted)
    assert outcome.facts == {"size": size, "steps": 0, "halts": True, "failure": "improper"}
    assert PROPER_LEARNER.accepts(candidate, outcome)


@memorising_learner_is_only_improper.control
def counts_the_odd_point_as_error(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Calls the wrong label at 1 an error, though the distribution gives that point no weight."""
    return Refuted(
        {"size": match.size, "steps": 0, "halts": True, "failure": "inaccurate"},
        "Program 0 halts, so the output errs at the point 1.",
    )
