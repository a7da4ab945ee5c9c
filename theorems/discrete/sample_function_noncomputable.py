"""A computable PAC learner with no computable sample function.

Statement: let $e_0, e_1, …$ be a computable list of an undecidable set, without repetition. A size
$M$ is valid for rationals $ε$ and $δ$ strictly between 0 and 1 if at every size from $M$ on the
error exceeds $ε$ with probability at most $δ$. Two computable proper PAC learners have no
computable function that gives valid sizes. The skimming learner, for two hypotheses on two points
and every realizable distribution, reads only the first $e_m$ of its $m$ examples. The guessing
learner, for the singletons and the empty set on $ℕ$, where $x$ has weight $2^{-x-1}$, guesses $e_m$
when its $m$ examples are all negative.

Why: each number is listed at most once, so $e_m$ tends to infinity and both learners are PAC. With
equal weights the skimming learner fails with probability $2^{-k}$, for the lesser $k$ of $m$ and
$e_m$. With the empty target the guessing learner's error is $2^{-e_m-1}$. So from a valid size for
$ε = 1/4$ and $δ = 2^{-n-1}$, or for $ε = 2^{-n-2}$, the number $n$ can't arrive any more, and
reading the list up to there decides the set.

Not checked: that both learners are PAC, and that an undecidable set has such a list. The proof
takes the skimming learner's chance of failure as given; it is computed only for small samples. For
the guessing learner, the error and the reduction are checked only on small numbers and short lists.
The result is about these learners: their classes have others, with computable sizes.

Source: the talk, Theorem 3.12. Its sketch uses the error $1/e_m$ and $ε = 1/n$, which lets $n$
itself arrive late. Both learners are ours. The slowest machines are as reported in Shawn and Terry
Ligocki's lists.

Uses: halting_undecidable, machine_laws
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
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
    steps,
    telling,
    use,
)
from compac.claims.checkers.sample_function import check
from compac.kernel import (
    NATURALS,
    Distribution,
    Done,
    EnumerableSet,
    Machine,
    Outcome,
    PartialFunction,
    Pending,
    ProgramTable,
    Rational,
    Sample,
    SampleFunction,
    TotalLearner,
    failure_probability,
    pair,
    tolerance,
)
from compac.strategies import (
    Draw,
    Timetable,
    counts,
    domain,
    indices,
    lists,
    machines,
    partial_functions,
    sampled_from,
    sized,
    tuples,
)
from compac.strategies.reference.machines import LONGEST_HALTING_RUN, SLOWEST
from compac.theorems.contracts.rational_laws import (
    tolerance_falls,
    tolerance_halves,
    tolerance_is_positive,
)
from compac.theory import membership_from_sample_function, skimming_learner
from compac.theory.adversaries.sample_function import Candidate, attack
from compac.theory.sample_functions import (
    arrivals,
    guessing_accuracy,
    guessing_learner,
    halting_among,
    skimming_sample_function,
)

Listing = Callable[[int], int]
"""From a stage m to the number e_m that arrives at it."""
Build = Callable[[Listing], TotalLearner[int, int]]
Decide = Callable[[int, Listing, SampleFunction], bool]

# The skimming learner. `tolerance(k)` is 2^-k. A proof covers every value of its inputs' types, and
# their domains only give examples for plain runs.


@domain("a few small numbers, and then large ones")
def listings(draw: Draw) -> Listing:
    start = draw(lists(indices(2), max_size=4))
    return lambda m: start[m] if m < len(start) else 10 + m


@proof(of=membership_from_sample_function, using=[tolerance_is_positive], main=True)
def skimming_sizes_decide_the_set(
    decide: Decide,
    e: Annotated[Listing, listings()],
    sizes: SampleFunction,
    n: Annotated[int, indices(2)],
) -> None:
    """For any list, and any function that gives valid sizes for the skimming learner, the reduction
    says whether $n$ is ever listed. So if the set is undecidable, no such function is computable.

    The reduction looks for $n$ before the size for $ε = 1/4$ and $δ = 2^{-n-1}$.
    """
    assume(n >= 0 and all(e(m) >= 0 for m in every(NATURALS)), "it lists natural numbers")
    delta = tolerance(n + 1)
    size = sizes(Rational(1, 4), delta)
    granted(
        all(tolerance(min(m, e(m))) <= delta for m in every(NATURALS) if m >= size),
        "the PAC criterion, for ε = 1/4 and equal weights on (0, 1) and (1, 0): from a valid size "
        "on, the chance 2^-k that the k examples which are read all miss (0, 1) is at most δ",
    )
    with steps():
        use(tolerance_halves, n)
        for k in range(n + 1):
            use(tolerance_falls, k, n)
    assert decide(n, e, sizes) == any(e(m) == n for m in every(NATURALS))


@skimming_sizes_decide_the_set.control
def reads_one_stage_too_few(n: int, e: Listing, sizes: SampleFunction) -> bool:
    """Stops before the last stage that the size leaves open."""
    return n in map(e, range(sizes(Rational(1, 4), tolerance(n + 1)) - 1))


skimming_sizes_decide_the_set.pin(e=lambda m: 3, sizes=lambda epsilon, delta: 3, n=2)
skimming_sizes_decide_the_set.pin(e=lambda m: m, sizes=lambda epsilon, delta: 3, n=2)


@proof(of=skimming_learner, main=True)
def skimming_reads_a_prefix(
    build: Build,
    e: Annotated[Listing, listings()],
    sample: Annotated[Sample[int, int], lists(tuples(indices(2), indices(2)), max_size=4)],
    x: Annotated[int, indices(2)],
) -> None:
    """At size $m$ it gives the point 0 the label 1 just if $(0, 1)$ is among the first $e_m$
    examples, and gives each other point 0."""
    m = len(sample)
    assume(e(m) >= 0)
    is_seen = any(sample[k] == (0, 1) for k in range(min(m, e(m))))
    assert build(e).predict(sample, x) == (1 if x == 0 and is_seen else 0)


@skimming_reads_a_prefix.control
def reads_up_to_and_including(e: Listing) -> TotalLearner[int, int]:
    """Reads the examples 0 to e_m, which is one too many."""
    return skimming_learner(lambda m: e(m) + 1)


skimming_reads_a_prefix.pin(e=lambda m: 1, sample=[(1, 0), (0, 1)], x=0)

# The guessing learner. `guessing_accuracy(n)` is 2^-(n+2), the ε that asks about n.

Number = Annotated[int, counts(0, sized(9, proof=3))]
SampleSize = Annotated[int, counts(0, sized(6, proof=4))]
FirstNumbers = Annotated[
    list[int], lists(counts(0, sized(9, proof=3)), min_size=1, max_size=sized(5, proof=3))
]


@proof(of=guessing_learner, using=[tolerance_is_positive], main=True)
def guessing_reveals_the_arrival(
    build: Build, e: Listing, sample: Sample[int, int], x: int, n: int
) -> None:
    """It labels just its first positive example with 1, or on $m$ negative ones just $e_m$. The
    weight $2^{-n-1}$ of any number $n$ exceeds the $ε$ that asks about it."""
    assume(n >= 0)
    guess = next((point for point, label in sample if label == 1), e(len(sample)))
    assert build(e).predict(sample, x) == (1 if x == guess else 0)
    use(tolerance_halves, n + 1)
    assert tolerance(n + 1) > guessing_accuracy(n)


@guessing_reveals_the_arrival.control
def guesses_the_first_arrival(e: Listing) -> TotalLearner[int, int]:
    """Doesn't move on with the size, and so is not PAC."""
    return guessing_learner(lambda _: e(0))


def listing_with(number: int, *, at: int) -> Listing:
    """The listing with this number at one stage, and 12 or more at each other."""
    return lambda m: number + 12 * abs(m - at)


@claim(of=guessing_learner, main=True)
def guessing_error_is_the_weight(
    build: Build, m: SampleSize, e_m: Number, target: Annotated[int, counts(-1, sized(9, proof=3))]
) -> None:
    """The guessing learner errs with the probability that $m$ examples miss the target, unless
    $e_m$ is the target. When it errs, its error is the weight of $e_m$ plus that of the target.

    The target -1 is the empty one. The points that are neither are merged into one atom. Summing
    over the counts drawn is exact, since the learner ignores the order.
    """
    weights = {x: tolerance(x + 1) for x in (e_m, target) if x >= 0}
    cost, unseen = sum(weights.values()), (1 - weights.get(target, Rational(0))) ** m
    atoms = {**weights, max(weights) + 1: 1 - Rational(cost)}
    distribution = Distribution(tuple(((x, int(x == target)), w) for x, w in atoms.items()))
    learner = build(listing_with(e_m, at=m))
    for fails in (lambda error: error > 0, lambda error: error == cost):
        failure = failure_probability(learner, distribution, m, fails, sees="counts")
        assert failure == (0 if e_m == target else unseen)


@guessing_error_is_the_weight.control
def counts_distinct_examples(e: Listing) -> TotalLearner[int, int]:
    """Takes the sample for a set, so that repeats change the stage that it looks at."""
    return TotalLearner(lambda sample, x: guessing_learner(e).predict(sorted(set(sample)), x))


@dataclass(frozen=True)
class Decoder:
    """A way to read a listed set off a learner's valid sizes."""

    error: Callable[[int], Rational]  # of the learner, at the size m, as a function of e_m
    epsilon: Callable[[int], Rational]  # that asks about a number
    beyond: int = 0  # how many stages it reads past the valid size


@claim(of=Decoder(error=lambda e: tolerance(e + 1), epsilon=guessing_accuracy), main=True)
def a_valid_size_is_past_the_arrival(decoder: Decoder, start: FirstNumbers, number: Number) -> None:
    """If the error at size $m$ is $2^{-e_m-1}$, and $n$ ever arrives, it does so before the least
    valid size for $ε = 2^{-n-2}$. Only the numbers up to $n$ hold that size back.

    All that is listed after `start` is large. Every number is raised by 1, since the talk's error
    has no value at 0.
    """
    listed, n = [e + 1 for e in dict.fromkeys(start)], number + 1
    failing = [m for m, e in enumerate(listed) if decoder.error(e) > decoder.epsilon(n)]
    size = max(failing, default=-1) + 1
    telling(n in listed or size > 0)
    assert (n in listed[: size + decoder.beyond]) == (n in listed)
    assert size == 0 or listed[size - 1] <= n


a_valid_size_is_past_the_arrival.control(
    Decoder(error=lambda e: Rational(1, e), epsilon=lambda n: Rational(1, n), beyond=1),
    name="as_in_the_talk",
    why="The error 1/n is within ε = 1/n, so n itself may arrive after a valid size.",
)
a_valid_size_is_past_the_arrival.pin(start=[1, 0], number=0)

# The skimming learner's exact chance of failure, its valid sizes, and the reduction on machines.


@claim(of=skimming_learner)
def skimming_failure_probability(
    build: Build, m: SampleSize, e_m: Number, odds: Annotated[int, sampled_from((1, 3), "1 or 3")]
) -> None:
    """If $(0, 1)$ has weight $p$, the skimming learner errs with probability $(1-p)^k$, for the
    lesser $k$ of $m$ and $e_m$. With the empty target it never errs."""
    learner, p = build(listing_with(e_m, at=m)), Rational(odds, odds + 1)
    telling(m > 0)
    for label, expected in ((1, (1 - p) ** min(m, e_m)), (0, Rational(0))):
        distribution = Distribution((((0, label), p), ((1, 0), 1 - p)))
        assert failure_probability(learner, distribution, m, lambda error: error > 0) == expected


skimming_failure_probability.control(reads_up_to_and_including)

ArrivalOracle = Callable[[int], int | None]
"""From a number to the stage at which it arrives, or None if it never does."""


@claim(of=skimming_sample_function)
def oracle_gives_least_valid_size(
    from_arrivals: Callable[[ArrivalOracle], SampleFunction],
    start: FirstNumbers,
    delta: Annotated[Rational, counts(1, 3).map(tolerance)],
) -> None:
    """An oracle for the stage of each arrival gives the skimming learner's least valid size for
    $ε = 1/2$: from that size on the learner meets the guarantee, and one example sooner it doesn't.

    The positive example has weight $51/100$, which is close to the worst.
    """
    assume(len(set(start)) == len(start), "no repetition")
    half = Rational(1, 2)
    size = from_arrivals(lambda n: start.index(n) if n in start else None)(half, delta)
    distribution = Distribution.weighted([((0, 1), 51), ((1, 0), 49)])
    learner = skimming_learner(lambda m: start[m] if m < len(start) else m + 12)
    assert 0 < size <= max(len(start), 3), "three examples are enough, once the list is large"
    for m in range(size - 1, max(size + 1, len(start))):
        failure = failure_probability(learner, distribution, m, lambda error: error > half)
        assert (failure <= delta) == (m >= size)


@oracle_gives_least_valid_size.control
def ignores_late_arrivals(_: ArrivalOracle) -> SampleFunction:
    """The computable bound of a learner that reads its whole sample."""
    return skimming_sample_function(lambda _: None)


oracle_gives_least_valid_size.without("no repetition", "A small number can then come back.")


def padded(members: EnumerableSet) -> Listing:
    """The listing in which member n arrives as 2n, and a stage k with no member lists 2k + 1."""
    return lambda k: 2 * k + 1 if (n := members.at_stage(k)) is None else 2 * n


@domain("each of the 20,736 machines with 2 states and 2 symbols, in one list of three neighbours")
def machine_lists(draw: Draw) -> list[Machine]:
    """A random search takes any 1 to 5 machines with 2 or 3 states."""
    if draw.searching:
        return [draw(machines(draw.choice((3, 2)))) for _ in range(1 + draw.index(5))]
    # The first of each three halts at once and the second never, so their places go round.
    triple = draw.index(20_736 // 3)
    return [Machine.numbered(64 + 3 * triple + (triple + k) % 3) for k in range(3)]


@claim(of=membership_from_sample_function)
def reduction_decides_small_machines(
    decide: Decide, small: Annotated[list[Machine], machine_lists()]
) -> None:
    """From a listing of the machines that halt, and a sample function of the skimming learner for
    that listing, the reduction tells of each machine whether it halts.

    They halt within 6 or 21 steps, or never, and that gives the oracle for the arrivals.
    """
    runs = [machine.run(LONGEST_HALTING_RUN[len(machine.rows)]) for machine in small]
    stages = {2 * i: pair(i, run.steps) for i, run in enumerate(runs) if run.halted}

    def arrival(n: int) -> int | None:
        is_padding = n % 2 == 1 and n // 2 not in stages.values()
        return n // 2 if is_padding else stages.get(n)

    listing = cache(padded(halting_among(small)))
    telling(len(stages) > 0)
    for i, run in enumerate(runs):
        assert decide(2 * i, listing, skimming_sample_function(arrival)) == run.halted


reduction_decides_small_machines.control(reads_one_stage_too_few)
reduction_decides_small_machines.pin(small=[SLOWEST[3], SLOWEST[2]])

# The adversary of a would-be sample function for the guessing learner.

SAMPLE_FUNCTION = Impossibility(
    "sample-function",
    signature="(listing: Callable[[int], int], epsilon: Rational, delta: Rational) -> int",
    promise="gives valid sizes for the learner that guesses listing(m) from m negative examples",
    adversary=attack,
    checker=check,
)


def looks_ahead(
    e: Listing, epsilon: Rational, delta: Rational, *, stages: int, guess: int | Pending
) -> int | Pending:
    """A would-be sample function: its guess, or the size past each costly number that it reads."""
    past = [m + 1 for m in range(stages) if tolerance(e(m) + 1) > epsilon]
    if isinstance(guess, Pending):
        return past[-1] if past else guess
    return max([guess, *past])


@domain("reads the first 0 to {stages} stages, and names any size up to 10^100, or waits")
def size_guessers(draw: Draw, stages: int) -> Candidate:
    """A random search favours sizes among the stages that are read."""
    size = draw.integer(0, 30 if draw.searching and draw.index(4) < 3 else 10**100)
    waits = draw.index(4 if draw.searching else 2) == 1
    return partial(looks_ahead, stages=draw.index(stages + 1), guess=Pending() if waits else size)


# Each of these either never answers, or names a size that is not valid: the adversary lists 0 at an
# unread stage from that size on, and a checker confirms that the error there surely exceeds ε.
adversary_wins = SAMPLE_FUNCTION.claim(size_guessers(sized(40, proof=8)), name="adversary_wins")


@adversary_wins.control
def rewrites_a_stage_already_read(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Lists the number at the size named, though the candidate has seen that stage."""
    size = candidate(lambda stage: 2 * stage + 1, Rational(1, 4), Rational(1, 2))
    if not isinstance(size, int):
        return Owed("the listing of the odd numbers", "Some size is valid.")
    facts = {"size": size, "number": 0, "stage": size}
    return Refuted({"epsilon": "1/4", "delta": "1/2", **facts}, "0 arrives at that size.")


# One listing against every program in a table. On input n, a program stands for a sample function
# of the guessing learner at δ = 1/2 and the ε that asks about n.


def overdue_programs(table: ProgramTable) -> EnumerableSet:
    """The programs j that name a size on input 2j, each listed past that size."""

    def size_is_reached(j: int, fuel: int) -> Outcome[int]:
        size = table.run(j, fuel, 2 * j) if j < len(table) else Pending()
        return size if isinstance(size, Done) and size.value <= fuel else Pending()

    return EnumerableSet.domain_of(PartialFunction(size_is_reached))


PROGRAMS = partial_functions(
    period=sized(3, proof=1), time=sized(9, proof=3), top=sized(9, proof=3)
)
"""On input n a program's `entry(n)` is its running time, up to `time`, and the size that it names,
up to `top`; or None if it loops. The entries repeat with that period."""


@claim(of=overdue_programs, no_crosshair="it keeps stages in a dict")
def one_listing_defeats_every_program(
    diagonal: Callable[[ProgramTable], EnumerableSet],
    programs: Annotated[list[Timetable], lists(PROGRAMS, min_size=2, max_size=sized(4, proof=2))],
) -> None:
    """In one listing, $2j$ arrives just if program $j$ names a size for it, however many others
    loop. It arrives once, at that size or later, and the guessing learner then guesses it."""
    table = ProgramTable()
    for program in programs:
        table.add(program.program())
    entries = [program.entry(2 * j) for j, program in enumerate(programs)]
    due = {j: pair(j, max(entry)) for j, entry in enumerate(entries) if entry is not None}
    members = diagonal(table)
    telling(len(due) > 0)
    assert sorted(arrivals(members, max(due.values(), default=0) + 9)) == sorted(due.items())
    for j, stage in due.items():
        assert guessing_learner(padded(members)).predict([(1, 0)] * stage, 2 * j) == 1


@one_listing_defeats_every_program.control
def lists_a_program_when_it_halts(table: ProgramTable) -> EnumerableSet:
    """Does not wait for the size that the program named."""
    return EnumerableSet.domain_of(
        PartialFunction(lambda j, fuel: table.run(j, fuel, 2 * j) if j < len(table) else Pending())
    )
