"""A computable PAC learner with no computable sample function.

Statement: let $e_0, e_1, …$ list a set of naturals without repetition. The skimming learner, for
the empty set and the singleton of 0, reads only the first $e_m$ of its $m$ examples. It is proper,
and is PAC for the realizable distributions of finite support. A size is valid for $ε$ and $δ$ if at
each size from it on the error exceeds $ε$ with probability at most $δ$. Any function that gives
valid sizes decides the set. So if $e$ is a computable list of an undecidable set, the learner is
computable and no such function is.

Why: the learner errs just if the $k$ examples that it reads all miss $(0, 1)$, where $k$ is the
lesser of $m$ and $e_m$. Each number is listed at most once, so $k$ tends to infinity. If $(0, 1)$
has weight $1/2$, that chance is $2^{-k}$. So from a valid size for $ε = 1/4$ and $δ = 2^{-n-1}$,
the number $n$ can't arrive any more, and reading the list up to there decides the set.

Not checked: that the learner and the reduction, which are Python that only calls $e$ and the sizes,
are computable if those are. That there is such a list: `padded` fills the empty stages of that of
$0′$, and is only tested on small machines, so it is not proved to have no repetition and an
undecidable range. The result is about this learner: its class has others, with computable sizes.
The guessing learner, which the adversary uses, is not proved to be PAC.

Source: the talk, Theorem 3.12. Its sketch uses the error $1/e_m$ and $ε = 1/n$, which lets $n$
itself arrive late. Both learners are ours. The slowest machines are as reported in Shawn and Terry
Ligocki's lists.

Uses: halting_undecidable, machine_laws, misses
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
    by_induction,
    claim,
    every,
    lemma,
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
    Hypothesis,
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
    true_error,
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
from compac.theorems.lemmas.errors import (
    loss,
    true_error_congruent,
    true_error_is_mean_loss,
    true_error_zero_iff,
)
from compac.theorems.lemmas.expectations import ONE, ZERO, is_distribution
from compac.theorems.lemmas.fitting import Small
from compac.theorems.lemmas.misses import (
    a_long_miss_is_rare,
    all_miss,
    are_enough,
    first_draws_all_miss,
)
from compac.theorems.lemmas.probability import MEANS, Size, indicator, sample_where
from compac.theory import membership_from_sample_function, skimming_learner
from compac.theory.adversaries.sample_function import Candidate, attack
from compac.theory.sample_functions import (
    arrivals,
    guessing_accuracy,
    guessing_learner,
    halting_among,
    past_arrivals,
    skimming_sample_function,
)

Listing = Callable[[int], int]
"""From a stage m to the number e_m that arrives at it."""
ArrivalOracle = Callable[[int], int | None]
"""From a number to the stage at which it arrives, or None if it never does."""
Build = Callable[[Listing], TotalLearner[int, int]]
Decide = Callable[[int, Listing, SampleFunction], bool]
Source = Distribution[tuple[int, int]]
OfSample = Callable[[list[tuple[int, int]]], Rational]

# A proof covers every value of its inputs' types, and their domains only give examples for plain
# runs. `tolerance(k)` is 2^-k.


@domain("a few small numbers, and then large ones")
def listings(draw: Draw) -> Listing:
    start = draw(lists(indices(2), max_size=4))
    return lambda m: start[m] if m < len(start) else 10 + m


@domain("the points 0 and 1, with weights, and either label for 0")
def sources(draw: Draw) -> Source:
    return Distribution.weighted([((0, 1 - draw.index(2)), 1 + draw.index(3)), ((1, 0), 1)])


AnyListing = Annotated[Listing, listings()]
AnySource = Annotated[Source, sources()]
EVEN = Distribution.uniform([(0, 1), (1, 0)])


def member(label: int) -> Hypothesis[int, int]:
    """The hypothesis that gives the point 0 this label, and each other point 0."""
    return lambda x: label if x == 0 else 0


def is_realizable(law: Source) -> bool:
    return true_error(member(0), law) == 0 or true_error(member(1), law) == 0


def failure(learner: TotalLearner[int, int], law: Source, m: int, epsilon: Rational) -> Rational:
    return failure_probability(learner, law, m, lambda error: error > epsilon)


@proof(of=skimming_learner, main=True)
def skimming_learner_is_proper(
    build: Build,
    e: AnyListing,
    sample: Annotated[Sample[int, int], lists(tuples(indices(2), indices(2)), max_size=4)],
    x: Annotated[int, indices(2)],
) -> None:
    """Its output is a member, which gives the point 0 the label 1 just if $(0, 1)$ is among the
    first $e_m$ of its $m$ examples."""
    m = len(sample)
    assume(e(m) >= 0)
    is_seen = any(sample[k] == (0, 1) for k in range(min(m, e(m))))
    assert build(e).predict(sample, x) == member(int(is_seen))(x)


@skimming_learner_is_proper.control
def reads_up_to_and_including(e: Listing) -> TotalLearner[int, int]:
    """Reads the examples 0 to e_m, which is one too many."""
    return skimming_learner(lambda m: e(m) + 1)


skimming_learner_is_proper.pin(e=lambda m: 1, sample=[(1, 0), (0, 1)], x=0)


def late_zero(k: int) -> int:
    """The list 2, 1, 0, 3, 4, ..., which is also its own oracle."""
    return 2 - k if k <= 2 else k


@proof(of=past_arrivals, main=True, using=MEANS)
def skimming_learner_is_pac(
    size: Callable[[ArrivalOracle, int], int],
    e: Annotated[Listing, sampled_from([late_zero], "a list with 0 late")],
    arrival: Annotated[ArrivalOracle, sampled_from([late_zero], "its oracle")],
    epsilon: Small,
    delta: Small,
    k: Size,
    law: AnySource,
    m: Size,
) -> None:
    """Let $k$ be $1/εδ$ or more, or have $(1-ε)^k ≤ δ$. Let $m$ be at least $k$, and past the
    arrival of each number below $k$. Then on any realizable distribution the error exceeds $ε$ with
    probability at most $δ$."""
    assume(0 < epsilon < 1 and 0 < delta < 1 and are_enough(k, epsilon, delta))
    assume(all(e(j) >= 0 and arrival(e(j)) == j for j in every(NATURALS)), "no repetition")
    assume(is_distribution(law) and is_realizable(law) and m >= size(arrival, k))
    with steps():
        assert min(m, e(m)) >= k >= 0
        use(skimming_failure_is_a_power, e, law, m, epsilon)
        use(true_error_is_mean_loss, law, member(0))
        if (p := true_error(member(0), law)) > epsilon:
            use(a_long_miss_is_rare, p, epsilon, delta, k, min(m, e(m)))
    assert failure(skimming_learner(e), law, m, epsilon) <= delta


@skimming_learner_is_pac.control
def ignores_late_arrivals(arrival: ArrivalOracle, enough: int) -> int:
    """The computable size of a learner that reads its whole sample."""
    return enough


THIRDS = {"epsilon": Rational(1, 3), "delta": Rational(2, 3)}
skimming_learner_is_pac.pin(e=late_zero, arrival=late_zero, k=1, law=EVEN, m=2, **THIRDS)
skimming_learner_is_pac.pin(e=late_zero, arrival=late_zero, k=1, law=EVEN, m=3, **THIRDS)


@proof(of=membership_from_sample_function, main=True, using=(*MEANS, tolerance_is_positive))
def skimming_sizes_decide_the_set(
    decide: Decide,
    e: AnyListing,
    sizes: SampleFunction,
    n: Annotated[int, indices(2)],
    law: AnySource,
    m: Size,
) -> None:
    """The reduction says yes only of a number that is listed. It says yes of one that arrives at
    any stage $m$, if the size for $ε = 1/4$ and $δ = 2^{-n-1}$ keeps its promise for $m$ examples
    when $(0, 1)$ has half the weight. A valid size does for each $m$, and so decides the set."""
    assume(n >= 0 and m >= 0 and all(e(k) >= 0 for k in every(NATURALS)))
    assume(is_distribution(law) and is_realizable(law) and 2 * true_error(member(0), law) == 1)
    epsilon, delta = Rational(1, 4), tolerance(n + 1)
    assume(
        m < sizes(epsilon, delta) or failure(skimming_learner(e), law, m, epsilon) <= delta,
        "the PAC criterion",
    )
    with steps():
        if e(m) == n:
            use(skimming_failure_is_a_power, e, law, m, epsilon)
            assert by_induction(
                lambda k: tolerance(k) == Rational(1, 2) ** k,
                min(m, n),
                lambda k: use(tolerance_halves, k),
            )
            use(tolerance_falls, min(m, n), n)
            use(tolerance_halves, n)
    assert any(e(k) == n for k in every(NATURALS)) if decide(n, e, sizes) else e(m) != n


@skimming_sizes_decide_the_set.control
def reads_one_stage_too_few(n: int, e: Listing, sizes: SampleFunction) -> bool:
    """Stops before the last stage that the size leaves open."""
    return n in map(e, range(sizes(Rational(1, 4), tolerance(n + 1)) - 1))


for _m in (2, 3):
    skimming_sizes_decide_the_set.pin(
        e=lambda m: m, sizes=lambda epsilon, delta: 3, n=2, law=EVEN, m=_m
    )

# The step that both rest on.


@lemma(using=MEANS)
def skimming_failure_is_a_power(e: AnyListing, law: AnySource, m: Size, epsilon: Small) -> None:
    """Let $(0, 1)$ have weight $p$, which is the error of the empty set. If that exceeds $ε$, the
    learner fails with probability $(1-p)^k$, where it reads $k$ examples. If not, it never does."""
    assume(is_distribution(law) and is_realizable(law) and m >= 0 and epsilon >= 0)
    assume(all(e(k) >= 0 for k in every(NATURALS)))
    learner, p, k = skimming_learner(e), true_error(member(0), law), min(m, e(m))
    with steps():
        label = 0 if p == 0 else 1
        use(true_error_zero_iff, law, member(label))
        use(true_error_is_mean_loss, law, member(0))
        use(first_draws_all_miss, law, m, k, loss(member(0)))
        fails: OfSample = indicator(lambda sample: true_error(learner(sample), law) > epsilon)
        for c in (ONE, -ONE):
            s = sample_where(
                law,
                m,
                (c, fails),
                (-c if p > epsilon else ZERO, all_miss(k, loss(member(0)))),
                each=lambda z: member(label)(z[0]) == z[1],
            )
            use(true_error_congruent, law, learner(s), member(learner(s)(0)))
            assert (all_miss(k, loss(member(0)))(s) == 1) == (learner(s)(0) == 0)
    assert failure(learner, law, m, epsilon) == ((1 - p) ** k if p > epsilon else 0)


# The talk's sketch, repaired. The guessing learner is for the singletons and the empty set on ℕ,
# where x has weight 2^-(x+1). `guessing_accuracy(n)` is 2^-(n+2), the ε that asks about n.

Number = Annotated[int, counts(0, sized(9, proof=3))]
SampleSize = Annotated[int, counts(0, sized(6, proof=4))]
FirstNumbers = Annotated[
    list[int], lists(counts(0, sized(9, proof=3)), min_size=1, max_size=sized(5, proof=3))
]


@proof(of=guessing_learner, using=[tolerance_is_positive])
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


@claim(of=guessing_learner)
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


@claim(of=Decoder(error=lambda e: tolerance(e + 1), epsilon=guessing_accuracy))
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

# The reduction on machines.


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
