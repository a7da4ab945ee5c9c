"""A computable PAC learner with no computable sample function.

Statement: let $e_0, e_1, …$ be a computable list of an undecidable set, without repetition. A size
$M$ is valid for rationals $ε$ and $δ$ strictly between 0 and 1 if at every size from $M$ on the
error exceeds $ε$ with probability at most $δ$. Two computable proper PAC learners have no
computable function that gives valid sizes. The guessing learner, for the singletons and the empty
set on $ℕ$, where $x$ has weight $2^{-x-1}$, guesses $e_m$ when its $m$ examples are all negative.
The skimming learner, for two hypotheses on two points and every realizable distribution, reads only
the first $e_m$ examples.

Why: each number is listed at most once, so $e_m$ tends to infinity and both learners are PAC. With
the empty target the guessing learner's error is $2^{-e_m-1}$. With equal weights the skimming
learner fails with probability $2^{-k}$, for the lesser $k$ of $m$ and $e_m$. So from a valid size
for $ε = 2^{-n-2}$, or for $ε = 1/4$ and $δ = 2^{-n-1}$, the number $n$ can't arrive any more, and
reading the list up to there decides the set.

Checked: with no bound, what each learner predicts, and that the reduction decides every list from
any valid sizes of the skimming learner, given the PAC criterion. By search: the reduction recovers
the fates of Turing machines with 2 or 3 states, from a sample function that knows them; that
function gives the least valid sizes at $ε = 1/2$; both learners' exact probabilities of failure;
the adversary; and one listing that defeats every program in a table at once.

Not checked: that both learners are PAC, and the probabilities past the sizes searched. The result
is about these learners. Their classes have others, with computable sizes.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk),
Theorem 3.12. Its sketch uses the error $1/e_m$ and $ε = 1/n$, which lets $n$ itself arrive late.
Both learners are our own derivation. The greatest running times, 6 steps for 2 states and 21 for
3, are taken from the module on Turing machines, which gives their source.

Uses: halting_undecidable, turing_machines

Claims by sentence:
  "no computable function that gives valid sizes": a_sample_function_decides_halting,
    each_candidate_is_refuted_or_owes_an_answer, one_listing_defeats_every_program,
    any_valid_sizes_decide_the_listed_set
  "The guessing learner": guessing_costs_the_weight_of_the_guess,
    the_guessing_learner_gives_each_arrival_away
  "The skimming learner": skimming_fails_when_the_part_read_has_no_positive,
    the_skimming_learner_misses_just_what_it_skips
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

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
    telling,
    use,
)
from compac.claims.checkers.sample_function import check
from compac.kernel import (
    NATURALS,
    Distribution,
    EnumerableSet,
    PartialFunction,
    Pending,
    ProgramTable,
    Rational,
    SampleFunction,
    TotalLearner,
    failure_probability,
    pair,
    tolerance,
)
from compac.strategies.named.late_arrivals import (
    SIZE_GUESSERS,
    ArrivalStage,
    FirstNumbers,
    HalfToAnEighth,
    OneOrThree,
    PointOrMinusOne,
    SmallMachines,
    TimedPrograms,
    listing_from,
    listing_with,
)
from compac.strategies.named.numbers import SmallCount
from compac.strategies.named.proofs import AnyExamples, AnyListing, Early
from compac.strategies.reference.machines import LONGEST_HALTING_RUN, SLOWEST
from compac.theorems.contracts.rational_laws import (
    tolerance_falls,
    tolerance_halves,
    tolerance_is_positive,
)
from compac.theory.adversaries.sample_function import Candidate, attack
from compac.theory.sample_functions import (
    ArrivalOracle,
    NumberListing,
    arrivals,
    guessing_accuracy,
    guessing_learner,
    halting_among,
    membership_from_sample_function,
    overdue_programs,
    padded_listing,
    skimming_learner,
    skimming_sample_function,
)

Build: TypeAlias = Callable[[NumberListing], TotalLearner[int, int]]

SAMPLE_FUNCTION = Impossibility(
    "sample-function",
    signature="(listing: Callable[[int], int], epsilon: Rational, delta: Rational) -> int",
    promise="gives valid sizes for the learner that guesses listing(m) from m negative examples",
    adversary=attack,
    checker=check,
)


@claim(of=membership_from_sample_function)
def a_sample_function_decides_halting(
    decide: Callable[[int, NumberListing, SampleFunction], bool], roster: SmallMachines
) -> None:
    """From a listing of the machines that halt, and a sample function of the skimming learner for
    that listing, the reduction tells of each machine whether it halts.

    Machine $i$ arrives as $2i$. A stage $k$ that lists no machine lists $2k+1$.
    """
    runs = [machine.run(LONGEST_HALTING_RUN[len(machine.rows)]) for machine in roster]
    stages = {2 * i: pair(i, run.steps) for i, run in enumerate(runs) if run.halted}
    taken = set(stages.values())
    sizes = skimming_sample_function(
        lambda n: stages.get(n) if n % 2 == 0 or n // 2 in taken else n // 2
    )
    listing = cache(padded_listing(halting_among(roster)))
    telling(len(stages) > 0)
    for i, run in enumerate(runs):
        assert decide(2 * i, listing, sizes) == run.halted


a_sample_function_decides_halting.pin(roster=[SLOWEST[3], SLOWEST[2]])


@a_sample_function_decides_halting.control
def reads_one_stage_too_few(number: int, listing: NumberListing, size: SampleFunction) -> bool:
    """Stops before the last stage that the size leaves open."""
    return number in map(listing, range(size(Rational(1, 4), tolerance(number + 1)) - 1))


@a_sample_function_decides_halting.control
def keeps_delta_fixed(number: int, listing: NumberListing, size: SampleFunction) -> bool:
    """Asks for δ = 1/2 whatever the number, and so waits only for the smallest ones."""
    return number in map(listing, range(size(Rational(1, 4), Rational(1, 2))))


@claim(of=skimming_sample_function)
def the_oracle_gives_valid_sizes(
    from_arrivals: Callable[[ArrivalOracle], SampleFunction],
    start: FirstNumbers,
    delta: HalfToAnEighth,
) -> None:
    """An oracle for the stage of each arrival gives the skimming learner's least valid size for
    $ε = 1/2$: from that size on the learner meets the guarantee, and one example sooner it doesn't.

    The positive example has weight $51/100$, which is close to the worst.
    """
    assume(len(set(start)) == len(start), "no repetition")
    half = Rational(1, 2)
    size = from_arrivals(lambda n: start.index(n) if n in start else None)(half, delta)
    distribution = Distribution.weighted([((0, 1), 51), ((1, 0), 49)])
    learner = skimming_learner(listing_from(start))
    assert 0 < size <= max(len(start), 3), "three examples are enough, once the list is large"
    for m in range(size - 1, max(size + 1, len(start))):
        failure = failure_probability(learner, distribution, m, lambda error: error > half)
        assert (failure <= delta) == (m >= size)


@the_oracle_gives_valid_sizes.control
def ignores_late_arrivals(_: ArrivalOracle) -> SampleFunction:
    """The computable bound of a learner that reads its whole sample."""
    return skimming_sample_function(lambda _: None)


the_oracle_gives_valid_sizes.without("no repetition", "A small number can then come back.")


@claim(of=skimming_learner)
def skimming_fails_when_the_part_read_has_no_positive(
    build: Build, m: ArrivalStage, e: SmallCount, weight: OneOrThree
) -> None:
    """If $(0, 1)$ has weight $p$, the skimming learner errs with probability $(1-p)^k$, for the
    lesser $k$ of $m$ and $e_m$. With the empty target it never errs."""
    learner, p = build(listing_with(e, at=m)), Rational(weight, weight + 1)
    telling(m > 0)
    for label, expected in ((1, (1 - p) ** min(m, e)), (0, Rational(0))):
        distribution = Distribution((((0, label), p), ((1, 0), 1 - p)))
        assert failure_probability(learner, distribution, m, lambda error: error > 0) == expected


@skimming_fails_when_the_part_read_has_no_positive.control
def reads_up_to_and_including(listing: NumberListing) -> TotalLearner[int, int]:
    """Reads the examples 0 to e_m, which is one too many."""
    return skimming_learner(lambda stage: listing(stage) + 1)


@claim(of=guessing_learner)
def guessing_costs_the_weight_of_the_guess(
    build: Build, m: ArrivalStage, e: SmallCount, target: PointOrMinusOne
) -> None:
    """The guessing learner errs with the probability that $m$ examples miss the target, unless
    $e_m$ is the target. When it errs, its error is the weight of $e_m$ plus that of the target.

    The target -1 is the empty one. The points that are neither are merged into one atom.
    """
    weights = {x: tolerance(x + 1) for x in (e, target) if x >= 0}
    cost, unseen = sum(weights.values()), (1 - weights.get(target, Rational(0))) ** m
    atoms = {**weights, max(weights) + 1: 1 - Rational(cost)}
    distribution = Distribution(tuple(((x, int(x == target)), w) for x, w in atoms.items()))
    learner = build(listing_with(e, at=m))
    for fails in (lambda error: error > 0, lambda error: error == cost):
        failure = failure_probability(learner, distribution, m, fails, sees="counts")
        assert failure == (0 if e == target else unseen)


@guessing_costs_the_weight_of_the_guess.control
def counts_distinct_examples(listing: NumberListing) -> TotalLearner[int, int]:
    """Takes the sample for a set, so that repeats change the stage that it looks at."""
    return TotalLearner(lambda s, x: guessing_learner(listing).predict(sorted(set(s)), x))


@dataclass(frozen=True)
class Coding:
    """The error when e is listed, the ε that asks about n, and the stages read past the size."""

    error: Callable[[int], Rational]
    epsilon: Callable[[int], Rational]
    beyond: int = 0

    def least_valid_size(self, listed: Sequence[int], n: int) -> int:
        """With the empty target, if all that is listed later is large."""
        failing = [m for m, e in enumerate(listed) if self.error(e) > self.epsilon(n)]
        return max(failing, default=-1) + 1


GUESSING = Coding(lambda e: tolerance(e + 1), guessing_accuracy)
SKETCH = Coding(lambda e: Rational(1, e), lambda n: Rational(1, n), beyond=1)


@claim(of=GUESSING)
def a_valid_size_is_past_the_arrival(
    coding: Coding, start: FirstNumbers, number: SmallCount
) -> None:
    """If the error at size $m$ is $2^{-e_m-1}$, and $n$ ever arrives, it does so before the least
    valid size for $ε = 2^{-n-2}$. Only the numbers up to $n$ hold that size back.

    That is the guessing learner's error on the empty target, by the claim above.
    Every number is raised by 1 here, since the talk's error has no value at 0.
    """
    listed, n = [e + 1 for e in dict.fromkeys(start)], number + 1
    least = coding.least_valid_size(listed, n)
    telling(n in listed or least > 0)
    assert (n in listed[: least + coding.beyond]) == (n in listed)
    assert least == 0 or listed[least - 1] <= n


a_valid_size_is_past_the_arrival.control(
    SKETCH,
    name="as_in_the_talk",
    why="The error 1/n is within ε = 1/n, so n itself may arrive after a valid size.",
)
a_valid_size_is_past_the_arrival.control(
    Coding(lambda e: tolerance(e + 1), lambda n: tolerance(n + 1)),
    name="asks_for_the_weight_itself",
    why="An error equal to ε is no failure.",
)

# Each candidate that names a size is refuted: the checker confirms a listing on which that size is
# not valid. One that waits for the arrival owes an answer.
each_candidate_is_refuted_or_owes_an_answer = SAMPLE_FUNCTION.claim(SIZE_GUESSERS)


@each_candidate_is_refuted_or_owes_an_answer.control
def rewrites_a_stage_already_read(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Lists the number at the size named, though the candidate has seen that stage."""
    size = candidate(lambda stage: 2 * stage + 1, Rational(1, 4), Rational(1, 2))
    if not isinstance(size, int):
        return Owed("the listing of the odd numbers", "Some size is valid.")
    facts = {"size": size, "number": 0, "stage": size}
    return Refuted({"epsilon": "1/4", "delta": "1/2", **facts}, "0 arrives at that size.")


@claim(of=overdue_programs)
def one_listing_defeats_every_program(
    diagonal: Callable[[ProgramTable], EnumerableSet], programs: TimedPrograms
) -> None:
    """In one listing, $2j$ arrives just if program $j$ names a size for it, however many others
    loop. It arrives once, at that size or later, and the guessing learner then guesses it."""
    table = ProgramTable()
    for program in programs:
        table.add(program.program())
    entries = [program.entry(2 * j) for j, program in enumerate(programs)]
    # An entry is a running time and a size, and the listing waits for the greater.
    due = {j: pair(j, max(entry)) for j, entry in enumerate(entries) if entry is not None}
    members = diagonal(table)
    telling(len(due) > 0)
    assert sorted(arrivals(members, max(due.values(), default=0) + 9)) == sorted(due.items())
    for j, stage in due.items():
        assert guessing_learner(padded_listing(members)).predict([(1, 0)] * stage, 2 * j) == 1


@one_listing_defeats_every_program.control
def lists_a_program_when_it_halts(table: ProgramTable) -> EnumerableSet:
    """Does not wait for the size that the program named."""
    return EnumerableSet.domain_of(
        PartialFunction(lambda j, fuel: table.run(j, fuel, 2 * j) if j < len(table) else Pending())
    )


@one_listing_defeats_every_program.control
def asks_about_the_wrong_accuracy(table: ProgramTable) -> EnumerableSet:
    """Asks program j about the number j, though the number that it owns is 2j."""
    halved = ProgramTable()
    for _ in range(len(table)):
        halved.add(lambda j, n: table.steps(j, n // 2))
    return overdue_programs(halved)


@proof(of=skimming_learner)
def the_skimming_learner_misses_just_what_it_skips(
    build: Build, listing: AnyListing, sample: AnyExamples, x: Early
) -> None:
    """At size $m$ it gives the point 0 the label 1 just if $(0, 1)$ is among the first $e_m$
    examples, and gives each other point 0."""
    count = listing(len(sample))
    assume(count >= 0)
    is_seen = any(sample[k] == (0, 1) for k in range(min(len(sample), count)))
    assert build(listing).predict(sample, x) == (1 if x == 0 and is_seen else 0)


the_skimming_learner_misses_just_what_it_skips.control(reads_up_to_and_including)


@proof(of=membership_from_sample_function, using=[tolerance_is_positive])
def any_valid_sizes_decide_the_listed_set(
    decide: Callable[[int, NumberListing, SampleFunction], bool],
    listing: AnyListing,
    sizes: SampleFunction,
    n: Early,
) -> None:
    """For any list, and any function that gives valid sizes for the skimming learner, the reduction
    says whether $n$ is ever listed. So if the listed set is undecidable, no such function is
    computable."""
    assume(n >= 0 and all(listing(m) >= 0 for m in every(NATURALS)), "it lists natural numbers")
    delta = tolerance(n + 1)
    granted(
        all(
            tolerance(min(m, listing(m))) <= delta
            for m in every(NATURALS)
            if m >= sizes(Rational(1, 4), delta)
        ),
        "the PAC criterion, for ε = 1/4 and equal weights on (0, 1) and (1, 0): from a valid size "
        "on, the chance 2^-k that the k examples which are read all miss (0, 1) is at most δ",
    )
    use(tolerance_halves, n)
    for k in range(n + 1):
        use(tolerance_falls, k, n)
    assert decide(n, listing, sizes) == any(listing(m) == n for m in every(NATURALS))


any_valid_sizes_decide_the_listed_set.control(reads_one_stage_too_few)
any_valid_sizes_decide_the_listed_set.pin(listing=lambda m: 3, sizes=lambda epsilon, delta: 3, n=2)


@proof(of=guessing_learner, using=[tolerance_is_positive])
def the_guessing_learner_gives_each_arrival_away(
    build: Build, listing: NumberListing, sample: Sequence[tuple[int, int]], x: int, n: int
) -> None:
    """It labels just its first positive example with 1, or on $m$ negative ones just $e_m$. The
    weight of any number $n$ exceeds the reduction's $ε$ for it."""
    assume(n >= 0)
    guess = next((point for point, label in sample if label == 1), listing(len(sample)))
    assert build(listing).predict(sample, x) == (1 if x == guess else 0)
    use(tolerance_halves, n + 1)
    assert tolerance(n + 1) > guessing_accuracy(n)


@the_guessing_learner_gives_each_arrival_away.control
def guesses_the_first_arrival(listing: NumberListing) -> TotalLearner[int, int]:
    """Doesn't move on with the size, and so is not PAC."""
    return guessing_learner(lambda _: listing(0))


def trace() -> Iterator[str]:
    listed = [3, 2]
    yield f"Is 2 in a list that begins {listed}?"
    for words, coding in (("The talk", SKETCH), ("The repair", GUESSING)):
        size = coding.least_valid_size(listed, 2)
        read = listed[: size + coding.beyond]
        yield f"{words}: size {size} is valid for ε = {coding.epsilon(2)}, so it reads {read}."
