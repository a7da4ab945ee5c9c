"""The halting class has no computable proper learner.

Statement: let $h_i$ give the label 1 to $2i$, and to $2i+1$ if program $i$ halts. This class has VC
dimension 1, but no computable PAC learner for it outputs only programs for its members, even in the
realizable case. The output must be code that can be run: the index $i$ is easy to compute.

Why: train the learner on more and more copies of $(2n, 1)$, until its output labels $2n$ with 1.
That output is $h_n$, and its label at $2n+1$ says whether program $n$ halts. The adversary is
the program that does this for its own number, at the claimed sample size, and does the opposite.

Checked: with no bound, that the reduction decides the set from every proper learner, given the PAC
criterion on a point mass. By search: the reduction, given a learner that is told the true fates, on
Turing machines with two symbols: all 20,736 with two states (under the default profile), and some
with three. Those halt within 6 and 21 steps, or never. The reduction for an arbitrary index. The
adversary, against learners that simulate for a while and then guess, and against the improper
learner, which it must find improper and not inaccurate.

Not checked: that 6 and 21 are the longest running times, which is published; the fates are
compared with runs three times as long. Candidates that read a program's text. The table tells
each program its number, which for Turing machines rests on the recursion theorem.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners" (ALT 2020, PMLR 117), Theorem 9. The search through sample sizes is from Ackerman,
Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk). The adversary is our
own derivation. The longest-running machines are as reported in Shawn and Terry Ligocki's lists.

Uses: halting_undecidable, halting_class_dimension

Contrasts with: halting_class_improper_learner, enumerable_class_learnable

Claims by sentence:
  "outputs only programs for its members": a_proper_learner_decides_halting,
    recovers_the_fates_of_*, each_candidate_is_refuted_or_owes_an_answer,
    the_improper_learner_is_never_called_inaccurate, every_proper_learner_decides_halting
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from compac.claims import (
    Impossibility,
    Match,
    Owed,
    Refuted,
    assume,
    claim,
    granted,
    proof,
    telling,
)
from compac.claims.checkers.proper_learner import check
from compac.kernel import DecidableSet, Done, Hypothesis, Machine, Outcome, Pending, ProgramTable
from compac.strategies import Timetable
from compac.strategies.candidates.guessers import Guesser, simulating_learner
from compac.strategies.named.halting_class import (
    SIMULATING_LEARNERS,
    ExamplesNeeded,
    ExamplesTried,
    ThreeStateMachine,
    TwoStateMachine,
)
from compac.strategies.named.numbers import LargeSampleSize, Natural
from compac.strategies.named.proofs import AnyChoice
from compac.strategies.reference.machines import LONGEST_HALTING_RUN, number_of
from compac.theory.adversaries.halting import Waiting
from compac.theory.adversaries.proper_learner import Candidate, attack
from compac.theory.attacks import Adversary, Json, narrated
from compac.theory.discrete import Examples
from compac.theory.halting_class import (
    halting_class_learner,
    halting_from_proper_learner,
    halting_hypothesis,
    memorising_learner,
    relative_halting_class,
)
from compac.theory.no_free_lunch import Learn

PROPER_LEARNER = Impossibility(
    "proper-learner",
    signature="(table: ProgramTable, sample: list[tuple[int, int]]) -> Callable[[int], int]",
    promise="learns the halting class and outputs only its members",
    adversary=attack,
    checker=check,
    size_fact="size",
)


@claim(of=halting_from_proper_learner)
def a_proper_learner_decides_halting(
    reduce: Callable[[Learn, int, int], Outcome[bool]],
    n: Natural,
    halts: bool,
    needs: ExamplesNeeded,
    fuel: ExamplesTried,
) -> None:
    """From a proper learner, the reduction tells whether program $n$ halts once its fuel reaches
    the sample size that the learner needs. With less fuel it says nothing."""

    def learner(sample: Examples) -> Hypothesis[int, int]:
        i = sample[0][0] // 2 + (1 if len(sample) < needs else 0)
        return halting_hypothesis(i, halts if i == n else not halts)

    telling(fuel >= needs)
    assert reduce(learner, n, fuel) == (Done(halts) if fuel >= needs else Pending())


@a_proper_learner_decides_halting.control
def trusts_one_example(learner: Learn, n: int, fuel: int) -> Outcome[bool]:
    """Takes the output on a single example to be h_n, though a learner may need more."""
    return Done(learner([(2 * n, 1)])(2 * n + 1) == 1) if fuel > 0 else Pending()


def _reduction_with_an_oracle(steps: int) -> Callable[[int], Outcome[bool]]:
    """The reduction, given the proper learner that is told which machines halt within `steps`."""
    oracle = DecidableSet(lru_cache(1)(lambda n: Machine.numbered(n).run(steps).halted))
    learner = halting_class_learner(oracle).induced()
    return lambda n: halting_from_proper_learner(learner, n, 1)


@claim(of=_reduction_with_an_oracle(LONGEST_HALTING_RUN[2]))
def recovers_the_fates_of_2_state_machines(
    fate: Callable[[int], Outcome[bool]], machine: TwoStateMachine
) -> None:
    """From a learner that knows which 2-state machines halt, the reduction gets each fate back."""
    assert fate(number_of(machine)) == Done(machine.run(3 * LONGEST_HALTING_RUN[2]).halted)


@claim(of=_reduction_with_an_oracle(LONGEST_HALTING_RUN[3]))
def recovers_the_fates_of_3_state_machines(
    fate: Callable[[int], Outcome[bool]], machine: ThreeStateMachine
) -> None:
    """From a learner that knows which 3-state machines halt, the reduction gets each fate back."""
    assert fate(number_of(machine)) == Done(machine.run(3 * LONGEST_HALTING_RUN[3]).halted)


@recovers_the_fates_of_2_state_machines.control
@recovers_the_fates_of_3_state_machines.control
def simulates_one_step_too_few(n: int) -> Outcome[bool]:
    """Uses a learner that gives up one step before the slowest machine halts."""
    states = len(Machine.numbered(n).rows)
    return _reduction_with_an_oracle(LONGEST_HALTING_RUN[states] - 1)(n)


def waits(candidate: Candidate, size: int) -> bool:
    """Whether a learner is silent, at the size that it claims, about a program that loops."""
    table = ProgramTable()
    table.add(Waiting())
    output = candidate(table, [(0, 1)] * size)
    return not callable(output) or output(1) == Pending()


# Each learner that simulates and then guesses is refuted at the size that it claims: the checker
# confirms that its output is improper or inaccurate. One that goes on simulating owes an answer.
each_candidate_is_refuted_or_owes_an_answer = PROPER_LEARNER.claim(SIMULATING_LEARNERS, owes=waits)
TEMPTING = partial(simulating_learner, Guesser(1000, False))
_HOPEFUL = partial(simulating_learner, Guesser(0, True))
_GROWING = partial(simulating_learner, Guesser(0, False, more=1))
for _learner in (TEMPTING, _HOPEFUL, _GROWING):
    each_candidate_is_refuted_or_owes_an_answer.pin(candidate=(_learner, 3))  # it claims the size 3


@each_candidate_is_refuted_or_owes_an_answer.control
def uses_one_slow_program(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Fixes a program in advance, and so loses to a learner that outlasts it or guesses right."""
    table = ProgramTable()
    table.add(Timetable(((100, 0),)).program())
    output = candidate(table, [(0, 1)] * match.size)
    if not callable(output) or output(1) == Pending():
        return Owed("a sample from the slow program's block", "A learner must answer.")
    failure = "improper" if output(0) == 1 else "inaccurate"
    facts: dict[str, Json] = {"size": match.size, "steps": 100, "halts": True, "failure": failure}
    return Refuted(facts, "It can't have waited for 100 steps.")


@each_candidate_is_refuted_or_owes_an_answer.control
def ignores_the_claimed_size(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Trains on one example, where the learner may have promised nothing."""
    return attack(candidate, Match(size=1))


@each_candidate_is_refuted_or_owes_an_answer.control
def makes_sure_with_more_examples(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Trains on a larger sample first, and stops at a silence that is not about the claim."""
    larger = attack(candidate, Match(match.size + 2))
    return larger if isinstance(larger, Owed) else attack(candidate, match)


@claim(of=attack)
def the_improper_learner_is_never_called_inaccurate(
    adversary: Adversary[Candidate], size: LargeSampleSize
) -> None:
    """At every sample size, the adversary refutes the learner that keeps the positive examples as
    improper, and not as inaccurate, by a program that halts at once."""

    def candidate(_: ProgramTable, sample: Examples) -> Hypothesis[int, int]:
        return memorising_learner()(sample)

    outcome = adversary(candidate, Match(size))
    assert isinstance(outcome, Refuted)
    assert outcome.facts == {"size": size, "steps": 0, "halts": True, "failure": "improper"}
    assert PROPER_LEARNER.accepts(candidate, outcome)


@the_improper_learner_is_never_called_inaccurate.control
def counts_the_odd_point_as_error(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Calls the wrong label at 1 an error, though the distribution gives that point no weight."""
    table, waiting = ProgramTable(), Waiting()
    table.add(waiting)
    output = candidate(table, [(0, 1)] * match.size)
    halts = callable(output) and output(1) == 0
    return Refuted(
        {"size": match.size, "steps": waiting.steps(), "halts": halts, "failure": "inaccurate"},
        "Program 0 does the opposite, so the output errs at the point 1.",
    )


@proof(of=halting_from_proper_learner)
def every_proper_learner_decides_halting(
    reduce: Callable[[Learn, int, int], Outcome[bool]],
    halting: DecidableSet,
    chooses: AnyChoice,
    n: int,
    size: int,
    fuel: int,
) -> None:
    """Take any set for $0′$, and any learner whose output is always some $h_i$. If it is PAC, then
    the reduction, which only runs its outputs, says whether $n$ is in the set. It does so with any
    fuel from the sample size on, and with less it says the same or nothing."""
    assume(n >= 0 and size > 0 and fuel >= 0)

    def learner(sample: Examples) -> Hypothesis[int, int]:
        return relative_halting_class(halting).hypothesis(abs(chooses(sample)))

    granted(
        learner([(2 * n, 1)] * size)(2 * n) == 1,
        "the PAC criterion, for ε = δ = 1/2 and all weight on (2n, 1): at some `size` the one "
        "possible sample gives an error below 1",
    )
    found = reduce(learner, n, fuel)
    assert found == Done(n in halting) or (found == Pending() and fuel < size)


every_proper_learner_decides_halting.control(trusts_one_example)


def trace() -> Iterator[str]:
    yield "The learner simulates a program for 1,000 steps, and then guesses that it never halts."
    yield from narrated(partial(attack, TEMPTING))
