"""A class of VC dimension 1 that no computable learner learns.

Statement: let $h_s(x) = 1$ when program $x$ halts on $x$ within $s$ steps. This clocked class is a
computable list of total hypotheses, and has VC dimension 1. Yet no total computable learner learns
it, proper or not. For each such learner and each sample size $m ≥ 1$ there is a realizable
distribution on which its error exceeds $1/8$ with probability at least $1/7$.

Why: the members form a chain, so they shatter no pair. By the recursion theorem there are $2m$
programs that know each other's numbers. Each searches for the first labelling of those numbers that
defeats the learner, as no free lunch promises, and halts just if its own label is 1. Once all that
halt have done so, $h_s$ is that labelling.

Not checked: that such programs exist, which is granted, and is the one place where the learner must
be computable. Learners that toss coins. That the class can be taken to be decidable, with finite
members that are pairwise disjoint, is only tested: that is `DiagonalClass`, on short lists of
learners with $m ≤ 3$, and `compac refute` builds it.

Source: Sterkenburg, COLT 2022, Lemma 9 and Theorem 10, who credits the class and the conjecture to
Agarwal et al. (2021). That his proof needs only realizable distributions is our own remark.
`DiagonalClass` is our own form of Delle Rose, Kozachinskiy, Rojas and Steifer, COLT 2023,
Theorem 15, which diagonalises against witnesses.

Uses: no_free_lunch, effective_vc_dimension, shattered_points

Contrasts with: fundamental_theorem, enumerable_class_learnable, halting_class_improper_learner
"""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from itertools import combinations, product
from operator import add
from typing import Annotated

from compac.claims import (
    Impossibility,
    Match,
    Owed,
    Refuted,
    answer,
    assume,
    claim,
    every,
    granted,
    proof,
    some,
    steps,
    telling,
    use,
)
from compac.claims.checkers.improper_learner import check
from compac.kernel import (
    NATURALS,
    Distribution,
    Done,
    FiniteClass,
    Hypothesis,
    Outcome,
    PartialFunction,
    Pending,
    Rational,
    Row,
    Sample,
    Steps,
    failure_probability,
    finite_erm,
    pair,
    stall,
    true_error,
)
from compac.strategies import Draw, domain, labellings, lists, sampled_from, sized
from compac.strategies.candidates.learners import (
    Textbook,
    claimants,
    counted_failure,
    textbook_claimants,
)
from compac.theorems.classical.no_free_lunch import SEVENTH
from compac.theorems.discrete.enumerable_class_learnable import Times, clocked
from compac.theorems.later_work.effective_vc_dimension import DEFEATS, Few, Total, failure_on, graph
from compac.theorems.lemmas.dimension_bounds import shattered_by, some_member_gives_each
from compac.theorems.lemmas.errors import true_error_zero_iff, uniform, uniform_mean_is_average
from compac.theorems.lemmas.expectations import ONE
from compac.theorems.lemmas.generalisation import CountableClass
from compac.theorems.lemmas.shattered_points import Size, Some, disagreement_gives_dimension
from compac.theorems.lemmas.shattering import DIMENSION
from compac.theory import DiagonalClass, RosterEntry, Support
from compac.theory.adversaries.improper_learner import Candidate, attack
from compac.theory.no_free_lunch import Learn
from compac.theory.witnesses import Points, defeats, unlearned_labels, zero_or_one

# `time(x)` is the number of steps in which program x halts on x, or is negative if it never does.
# `clocked(time)` is `clocked_class` of those programs, and `failure_on` the probability of an error
# above 1/8, on examples that are equally likely.


def diagonal(learn: Learn, numbers: Points, i: int) -> Steps:
    """Program i of 2m, told the numbers of all. It halts just if the first labelling of those that
    defeats the learner gives its own a 1."""
    labels = unlearned_labels(learn, numbers, zero_or_one(len(numbers)), len(numbers) // 2)
    return 0 if labels[i] == 1 else (yield from stall())


def loops(run: Steps) -> bool:
    return any(step is not None for step in run)  # only `stall` yields anything but None


@proof(of=diagonal, main=True, using=DEFEATS)
def clocked_class_defeats_each_learner(
    program: Callable[[Learn, Points, int], Steps],
    time: Times,
    learn: Total,
    m: Few,
    applied: Annotated[Callable[[int, int], int], sampled_from([add], "e + i")],
) -> None:
    """Take a total computable learner, and let the numbers of its $2m$ diagonal programs be equally
    likely. Some member labels them so that, on $m$ examples, the error exceeds $1/8$ with
    probability at least $1/7$. `applied(e, i)` is the program that runs program $e$ on $i$."""
    assume(m >= 1)

    def numbers_of(e: int) -> Points:
        return tuple([applied(e, i) for i in range(2 * m)])

    def knows_itself(e: int) -> bool:
        return all(
            (time(applied(e, i)) < 0) == loops(program(learn, numbers_of(e), i))
            for i in range(2 * m)
        )

    granted(
        any(knows_itself(e) for e in every(NATURALS)),
        "Kleene's recursion theorem, with Church's thesis: a Python function that only calls a "
        "computable learner, and reads a number, is run by a program that is told its own",
    )
    numbers = numbers_of(some(e for e in every(NATURALS) if knows_itself(e)))
    target = clocked(time).member(max(0, max(map(time, numbers))))
    examples = graph(target, numbers)
    with steps():
        labels = unlearned_labels(learn, numbers, zero_or_one(2 * m), m)
        assert all(target(numbers[i]) == labels[i] for i in range(2 * m))
        assert defeats(learn, examples, m)
        use(uniform_mean_is_average, examples, lambda z: ONE)
        use(true_error_zero_iff, uniform(examples), target)
    assert true_error(target, uniform(examples)) == 0
    assert failure_on(learn, examples, m) >= SEVENTH


@clocked_class_defeats_each_learner.control
def does_the_opposite(learn: Learn, numbers: Points, i: int) -> Steps:
    """Copies the proof that halting is undecidable, and so makes the opposite labelling."""
    return 0 if loops(diagonal(learn, numbers, i)) else (yield from stall())


# The control makes both programs halt against a learner that always says 1. Against the memoriser,
# only the second of the true ones halts.
FIRST_TWO = {"m": 1, "applied": add}
clocked_class_defeats_each_learner.pin(
    time=lambda x: 7, learn=lambda sample: lambda x: 1, **FIRST_TWO
)
clocked_class_defeats_each_learner.pin(
    time=lambda x: 7 if x == 1 else -1, learn=Textbook("memorising"), **FIRST_TWO
)


@proof(of=clocked, main=True, using=DIMENSION)
def clocked_class_has_dimension_one(
    build: Callable[[Times], CountableClass[int]], time: Times, points: Some, last: Size
) -> None:
    """Of any points, the members up to $h_s$ shatter at most one. They shatter one if it is a
    program that halts after 1 to $s$ steps."""
    assume(last >= 0)
    cls = build(time)
    is_slow = any(0 < time(x) <= last for x in points)
    with steps():
        if len(shattered_by(cls, last, points)) > 1:
            use(some_member_gives_each, cls, last, points, lambda i: i == 0)
            use(some_member_gives_each, cls, last, points, lambda i: i == 1)
        if is_slow:
            use(disagreement_gives_dimension, cls, points, last)
    assert is_slow <= cls.table(last, points).vc_dimension() <= 1


@clocked_class_has_dimension_one.control
def has_no_clock(time: Times) -> CountableClass[int]:
    """Gives each run one fixed fuel, and so has one member."""
    return CountableClass(lambda s: clocked(time).member(9), is_infinite=True)


clocked_class_has_dimension_one.pin(time=lambda x: x - 1, points=[0, 1, 2, 3], last=4)


# A decidable class with disjoint members, which is built against a list of learners.

IMPROPER_LEARNER = Impossibility(
    "improper-learner",
    signature="(sample: list[tuple[int, int]]) -> a function from an int to 0 or 1",
    promise="learns, from the sample size that it claims, the decidable class built against it",
    adversary=attack,
    checker=check,
    size_fact="size",
)

LEARNERS = claimants(max_size=3, spacing=2).map(lambda learner: (learner.learn, learner.size))
"""Learners on the even numbers, each with the sample size that it claims: all 256 from one example
on two points, and the constant, memorising, majority and nearest-neighbour rules at each size. At
each size m, a search also draws tables of up to five labellings of 2m points. The sample picks one,
and may override it with its own labels."""

# It asserts that the adversary refutes each at its size m, and that a checker agrees: on the first
# 2m even numbers, uniform and labelled by a member of the class, its error exceeds 1/8 with
# probability 1/7 or more.
adversary_wins = IMPROPER_LEARNER.claim(LEARNERS, name="adversary_wins")


@adversary_wins.control
def one_member_for_all(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Offers each learner the member that defeats the memoriser."""
    return attack(Textbook("memorising"), match)


@dataclass(frozen=True)
class SlowLearner:
    """A learner from `size` examples, which needs `time` fuel for an answer, or never gives one."""

    learn: Learn
    size: int
    time: int | None

    def predict(self, asked: tuple[Sample[int, int], Sequence[int]], fuel: int) -> Outcome[Row]:
        sample, points = asked
        if self.time is None or fuel < self.time:
            return Pending()
        return Done(tuple(map(self.learn(sample), points)))

    def entry(self) -> RosterEntry:
        """The same learner, as `DiagonalClass` takes it."""
        return RosterEntry(PartialFunction(self.predict), self.size)


@domain("one of four textbook learners, of size 1 to {max_size}, that loops or needs 0 or 7 fuel")
def slow_learners(draw: Draw, max_size: int) -> SlowLearner:
    """A search also draws the tables of `LEARNERS`."""
    drawn = draw(claimants(max_size, spacing=2) if draw.searching else textbook_claimants(max_size))
    return SlowLearner(drawn.learn, drawn.size, draw.choice((0, 7, None)))


Learners = Annotated[
    list[SlowLearner],
    lists(slow_learners(sized(2, proof=1)), min_size=1, max_size=sized(3, proof=2)),
]
FUEL = 16  # enough to try each labelling of four points


@claim(of=DiagonalClass)
def class_is_decidable_of_dimension_one(build: type[DiagonalClass], learners: Learners) -> None:
    """The class built against a list of learners has one member for each total one. The members are
    disjoint, so its VC dimension is at most 1, and its test tells them from the sets near them.

    `counted_failure` is the chance of an error above 1/8, on equally likely points so labelled.
    """
    cls = build(tuple(learner.entry() for learner in learners))
    members, near = [], [frozenset[int](), frozenset([2 * pair(len(learners), 9) + 1])]
    for e, learner in enumerate(learners):
        # By brute force: the first labelling that defeats the learner, and the fuel to find it.
        block = cls.block(e)
        tried, labels = next(
            (tried, labels)
            for tried, labels in enumerate(product((0, 1), repeat=2 * learner.size), 1)
            if counted_failure(learner.learn, block, labels, learner.size) >= Rational(1, 7)
        )
        ones = frozenset(x for x, y in zip(block, labels, strict=True) if y)
        fuel = max(tried, learner.time or 0)
        early, exact, late = (ones | {2 * pair(e, fuel + k) + 1} for k in (-1, 0, 1))
        near += [ones, early, exact, late, exact | late, exact ^ {block[0]}, exact ^ {block[-1]}]
        if learner.time is None:
            assert cls.member(e, FUEL) == Pending()
        else:
            assert cls.member(e, FUEL) == Done(exact)
            members.append(Support(exact))
    telling(members)
    assert all(a.isdisjoint(b) for a, b in combinations(members, 2))
    for support in near:
        assert (support in cls) == (support in members), sorted(support)
    if members:
        points = sorted(x for member in members for x in member)
        assert FiniteClass.of(members, points).vc_dimension() == min(len(members) - 1, 1)


class SharedBlocks(DiagonalClass):
    """Starts each block at 0, so members overlap."""

    def block(self, e: int) -> range:
        return range(0, 4 * self.roster[e].size, 2)


class FixedFuel(DiagonalClass):
    """Lists the members with a fixed fuel, and takes a search that is still running for a no."""

    def __contains__(self, support: Set[int]) -> bool:
        return any(self.member(e, 5) == Done(support) for e in range(len(self.roster)))


class_is_decidable_of_dimension_one.control(SharedBlocks, name="shares_the_blocks")
class_is_decidable_of_dimension_one.control(FixedFuel, name="ignores_the_marker")


# The list must hold every learner, and a learner must be total.


@claim(of=finite_erm)
def only_unlisted_learner_learns(
    erm: Callable[[Sequence[Hypothesis[int, int]], Sample[int, int]], int], learners: Learners
) -> None:
    """On its own member, each total learner on the list has an error above 1/8 with probability
    1/7 or more. An ERM for the class, given 21 examples, has one with probability at most 1/8.

    The ERM's bound is $2(7/8)^{21} < 1/8$. So a finite list shows nothing by itself. Its chance is
    summed over the sets drawn, which is exact, since it ignores order and repeats.
    """
    cls = DiagonalClass(tuple(learner.entry() for learner in learners))
    total = [e for e, learner in enumerate(learners) if learner.time is not None]
    members = [Support(answer(cls.member(e, FUEL))) for e in total]

    def unlisted(sample: Sample[int, int]) -> Support:
        return members[erm(members, sample)]

    def too_large(error: Rational) -> bool:
        return error > Rational(1, 8)

    telling(total)
    for e, target in zip(total, members, strict=True):
        listed, law = learners[e], Distribution.uniform((x, target(x)) for x in cls.block(e))
        assert failure_probability(listed.learn, law, listed.size, too_large) >= Rational(1, 7)
        assert failure_probability(unlisted, law, 21, too_large, sees="set") <= Rational(1, 8)


@only_unlisted_learner_learns.control
def minds_only_the_zeros(members: Sequence[Hypothesis[int, int]], sample: Sample[int, int]) -> int:
    """Strikes out the members that hold a point labelled 0, and takes the first that is left."""
    return finite_erm(members, [(x, y) for x, y in sample if y == 0])


@claim(of=attack, no_crosshair="it hashes samples")
def partial_learner_is_not_refuted(
    adversary: Callable[[Candidate, Match], Refuted | Owed],
    known: Annotated[Row, labellings(points=4)],
) -> None:
    """If a learner knows one labelling of 0, 2, 4, 6, and waits on each sample that contradicts it,
    the adversary only names a sample that the learner was given and left unanswered."""
    unanswered = []

    def learner(sample: Sample[int, int]) -> Hypothesis[int, int] | Pending:
        if all(known[x // 2] == y for x, y in sample):
            return lambda x: known[x // 2]
        unanswered.append(list(sample))
        return Pending()

    result = adversary(learner, Match(size=2))  # the sample size that the learner claims
    assert isinstance(result, Owed)
    assert result.input in [f"candidate({sample})" for sample in unanswered if len(sample) == 2]


@partial_learner_is_not_refuted.control
def takes_silence_for_zero(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Reads a run that has not ended as the hypothesis 0."""
    return attack(lambda s: h if callable(h := candidate(s)) else lambda _: 0, match)
