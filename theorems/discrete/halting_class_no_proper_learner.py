"""The halting class has no computable proper learner.

Statement: let $h_i$ give the label 1 to $2i$, and to $2i+1$ if program $i$ halts. No computable PAC
learner for this class outputs only programs for its members, even in the realizable case. At each
sample size from 1 on, such a learner surely has error 1 on some realizable distribution. The output
must be code that can be run, and not just the index $i$.

Why: train the learner on more and more copies of $(2n, 1)$, until its output labels $2n$ with 1.
That output is $h_n$, and its label at $2n+1$ says whether program $n$ halts. The adversary is
the program that does this for its own number, at the claimed sample size, and does the opposite.

Not checked: that the reduction, a Python function which only runs programs, is itself a program.
That is granted. Programs are numbered as in `halting_undecidable`, and the VC dimension is 1 by
`halting_class_dimension`. The adversary faces only learners that simulate, none of which reads a
program's source, and its table tells each program its number, as the recursion theorem would.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), Theorem 9. The search
through sample sizes is from the talk, and the adversary is ours.

Uses: halting_undecidable, halting_class_dimension

Contrasts with: halting_class_improper_learner, enumerable_class_learnable
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from compac.claims import (
    Impossibility,
    Match,
    Owed,
    Refuted,
    assume,
    claim,
    every,
    granted,
    proof,
    some,
    steps,
    use,
)
from compac.claims.checkers.proper_learner import check
from compac.kernel import (
    NATURALS,
    DecidableSet,
    Distribution,
    Done,
    Hypothesis,
    Outcome,
    Pending,
    ProgramTable,
    Rational,
    Sample,
    failure_probability,
    stall,
    true_error,
)
from compac.strategies import Draw, Timetable, counts, domain, sized
from compac.theorems.computability.halting_undecidable import (
    SMALL_SYSTEM,
    Programs,
    assume_programming_system,
    computes,
    computing_is_giving_each_value,
    contrary,
    no_program_decides_halting,
)
from compac.theory import halting_from_proper_learner, memorising_learner, relative_halting_class
from compac.theory.adversaries.proper_learner import Candidate, attack

Learner = Callable[[Sample[int, int]], Hypothesis[int, int]]
Choice = Callable[[Sample[int, int]], int]
"""From a sample to the i of the h_i that a proper learner outputs."""


def all_on(n: int) -> Distribution[tuple[int, int]]:
    """The distribution with all its weight on (2n, 1)."""
    return Distribution((((2 * n, 1), Rational(1)),))


def written(sample: Sample[int, int]) -> list[int]:
    """A sample, as a program's input."""
    return [2 * x + y for x, y in sample]


@proof(main=True, using=[computing_is_giving_each_value])
def no_program_is_a_proper_learner(programs: Programs, code: int, choose: Choice, m: int) -> None:
    """Let program `code` take each sample of copies of $(2n, 1)$ to a program for some $h_i$. Then
    at any size $m$ there is a distribution on which some $h_n$ has no error, and the learner has
    error 1 with probability 1. So no size serves any $ε$ and $δ$ below 1."""
    h = relative_halting_class(DecidableSet(lambda i: programs.halts(i))).hypothesis

    def learner(sample: Sample[int, int]) -> Hypothesis[int, int]:
        return lambda x: programs.value(programs.value(code, written(sample)), [x])

    def is_proper(sample: Sample[int, int]) -> bool:
        output, member = programs.value(code, written(sample)), h(abs(choose(sample)))
        is_member = all(programs.gives(output, x, member(x)) for x in every(NATURALS))
        return programs.time(code, written(sample)) >= 0 and is_member

    def reduction(n: int) -> int:
        return int(halting_from_proper_learner(learner, abs(n), m) == Done(True))

    assume(m > 0)
    assume_programming_system(programs)
    assume(
        all(is_proper([(2 * n, 1)] * (k + 1)) for n in every(NATURALS) for k in every(NATURALS)),
        "it is proper",
    )
    granted(
        any(computes(programs, p, reduction) for p in every(NATURALS)),
        "Church's thesis: a Python function that only runs programs which halt is itself a program",
    )
    decider = some(p for p in every(NATURALS) if computes(programs, p, reduction))
    n = contrary(programs, decider)
    with steps():
        use(no_program_decides_halting, programs, decider)
        for k in range(m):
            sample = [(2 * n, 1)] * (k + 1)
            assert is_proper(sample)
            assert all(learner(sample)(x) == h(abs(choose(sample)))(x) for x in (2 * n, 2 * n + 1))
        assert programs.gives(decider, n, reduction(n))
        assert halting_from_proper_learner(learner, n, m) == Pending()
    assert true_error(h(n), all_on(n)) == 0
    assert failure_probability(learner, all_on(n), m, lambda error: error == 1) == 1


no_program_is_a_proper_learner.without("it is proper", "To give each point 1 has no error here.")
# These always output program 3, which is h_0, and program 5, which gives each point 1.
no_program_is_a_proper_learner.pin(programs=SMALL_SYSTEM, code=4 + 3, choose=lambda s: 0, m=2)
no_program_is_a_proper_learner.pin(programs=SMALL_SYSTEM, code=4 + 5, choose=lambda s: 0, m=2)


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
    m: int,
    fuel: int,
) -> None:
    """Take any set for $0′$, and any learner whose output is always some $h_i$. Let it meet the PAC
    criterion for $ε = δ = 1/2$ at the size $m$, with all weight on $(2n, 1)$. Then the reduction,
    which only runs its outputs, says whether $n$ is in the set, with fuel $m$ at the latest."""
    assume(n >= 0 and m > 0 and fuel >= 0)

    def learner(sample: Sample[int, int]) -> Hypothesis[int, int]:
        return relative_halting_class(halting).hypothesis(abs(choose(sample)))

    failure = failure_probability(learner, all_on(n), m, lambda error: error > Rational(1, 2))
    assume(failure <= Rational(1, 2), "the PAC criterion")
    found = reduce(learner, n, fuel)
    assert found == Done(n in halting) or (found == Pending() and fuel < m)
    works = (learner([(2 * n, 1)] * (k + 1))(2 * n) == 1 for k in range(fuel))
    assert isinstance(found, Done) == any(works)


@proper_learner_decides_halting.control
def trusts_one_example(learner: Learner, n: int, fuel: int) -> Outcome[bool]:
    """Takes the output on a single example to be h_n, though a learner may need more."""
    return Done(learner([(2 * n, 1)])(2 * n + 1) == 1) if fuel > 0 else Pending()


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
