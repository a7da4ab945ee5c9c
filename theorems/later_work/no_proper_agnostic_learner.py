"""A decidable class with no computable proper agnostic learner.

Statement: let $H$ hold the empty set and, for each program $n$ that halts after exactly $s$
steps, the set of $2n$ and its marker $2⟨n,s⟩+1$. This class is decidable, has a computable ERM
in the realizable case, and has VC dimension 1 with a computable witness, so that an improper
computable learner learns it agnostically. No computable proper learner does.

Why: under the point mass at $(2n,1)$ the best error is 0 if program $n$ halts, and otherwise no
member contains $2n$. So a proper learner's label at $2n$ decides halting. For the adversary,
program $n$ asks the learner about its own number, and halts just when that label is 0.

Not checked: that no program decides halting, and that a computable witness gives a learner. The
adversary faces only the learners below, which simulate and then guess. The class is built on
programs with known running times, and the realizable ERM is run only on copies of $(2n,1)$.
Decidability, the witness and the dimension are checked only for programs 0 to 2, on the points 0 to
4 and their markers.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, ALT 2020, Theorem 11, whose class
pairs formulas with their proofs. This form with programs, its witness and its adversary are our own
derivation.

Uses: halting_undecidable, effective_vc_dimension

Contrasts with: enumerable_class_erm, proper_but_not_strong
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, count
from typing import Annotated, Literal, TypeAlias

from compac.claims import answer, claim, telling
from compac.kernel import (
    Distribution,
    Done,
    EnumerableSet,
    FiniteClass,
    PartialFunction,
    Pending,
    ProgramTable,
    Steps,
    enumerated,
    exact_ideal_point_erm,
    failure_probability,
    pair,
    stall,
    true_error,
)
from compac.strategies import Timetable, counts, partial_functions, sized
from compac.theory import Support, in_pair_class, marked_pair
from compac.theory.computability import Work, finish, watch
from compac.theory.discrete import Examples, best_of

Learner: TypeAlias = Callable[[ProgramTable, Examples], Work[Support]]
"""A would-be proper learner. It may run the table's programs, and yields at each of its steps."""


def add_contrary_program(learner: Learner, table: ProgramTable, size: int) -> int:
    """The number n of a new program, which halts just when the learner leaves 2n out."""

    def contrary(n: int, _: int) -> Steps:
        output = yield from learner(table, [(2 * n, 1)] * size)
        return (yield from stall()) if 2 * n in output else 0

    return table.add(contrary)


@dataclass(frozen=True)
class SimulatingLearner:
    """On examples at 2n, it runs program n for a while. If that halts it outputs the marked pair,
    and otherwise its guess."""

    steps: Annotated[int, counts(0, sized(20, proof=8, large=120))]  # a few cases go to 120
    more_per_example: Annotated[int, counts(0, 1)]
    guess: Literal["nothing", "the point", "a later marker", "program 0's pair", "it waits"]

    def __call__(self, table: ProgramTable, sample: Examples) -> Work[Support]:
        n, patience = sample[0][0] // 2, self.steps + self.more_per_example * len(sample)
        time = yield from watch(table, n, None if self.guess == "it waits" else patience)
        if time is None and self.guess == "a later marker":
            time = patience + 1
        if time is not None:
            return Support((2 * n, 2 * pair(n, time) + 1))
        guesses = {"nothing": (), "the point": (2 * n,), "program 0's pair": (0, 1)}
        return Support(guesses[self.guess])


@claim(of=add_contrary_program, main=True)
def learner_is_improper_or_wrong(
    adversary: Callable[[Learner, ProgramTable, int], int],
    learner: SimulatingLearner,
    earlier_programs: Annotated[int, counts(0, sized(9, proof=3))],
    size: Annotated[int, counts(1, sized(20, proof=4))],
) -> None:
    """For the adversary's $n$, under the point mass at $(2n,1)$, a learner's output is outside the
    class, or has excess error 1 for certain. A learner that waits to be sure never answers."""
    table, fuel = ProgramTable(), 80 + learner.steps + size
    for _ in range(earlier_programs):
        table.add(Timetable(((0, 0),)).program())  # which halts at once
    n = adversary(learner, table, size)
    halting = EnumerableSet.domain_of(PartialFunction(table.run))
    output = finish(learner(table, [(2 * n, 1)] * size), fuel)
    assert isinstance(output, Pending) == (learner.guess == "it waits")
    if isinstance(output, Pending):
        return
    if 2 * n in output.value:
        assert table.stalls(n, fuel), "the program must loop"
        assert not in_pair_class(halting, output.value)
        return
    time = finish(watch(table, n, fuel), fuel + 1)
    assert isinstance(time, Done) and time.value is not None, "the program must halt"
    point_mass = Distribution.uniform([(2 * n, 1)])
    assert true_error(marked_pair(halting, pair(n, time.value)), point_mass) == 0
    failure = failure_probability(
        lambda s: answer(finish(learner(table, s), fuel)), point_mass, size, lambda e: e == 1
    )
    assert failure == 1


@learner_is_improper_or_wrong.control
def adds_a_slow_program(learner: Learner, table: ProgramTable, size: int) -> int:
    """Adds a program that only outlasts the sample size, and never asks the learner."""
    return table.add(Timetable(((size + 1, 0),)).program())


# From here on, program n is f on the input n. `f.entry(n)` is (s, 0) if it halts after s ≤ `time`
# steps, or None if it loops; the first `period` entries are arbitrary, and then they repeat.
# `top=0` makes each output 0. `marked_pair(halting, ⟨n,s⟩)` is the member for n and s, or ∅, and
# `in_pair_class` tests for one.

Oracle: TypeAlias = Callable[[int], bool]


def erm_with_oracle(halting: EnumerableSet, halts: Oracle, sample: Examples) -> Support:
    """An ERM. Only the members that meet the sample matter, and the oracle says which to await."""
    stages = [x // 2 for x, _ in sample if x % 2]
    for n in {x // 2 for x, _ in sample if x % 2 == 0 and halts(x // 2)}:
        stages.append(next(t for t in count() if halting.at_stage(t) == n))
    return best_of([Support(), *(marked_pair(halting, t) for t in stages)], sample)


@claim(of=erm_with_oracle, main=True)
def proper_learner_decides_halting(
    learn: Callable[[EnumerableSet, Oracle, Examples], Support],
    f: Annotated[Timetable, partial_functions(period=2, time=sized(9, proof=6), top=0)],
    n: Annotated[int, counts(0, sized(9, proof=3))],
    size: Annotated[int, counts(1, sized(20, proof=4))],
) -> None:
    """On copies of $(2n,1)$ an ERM outputs a member, which contains $2n$ just when program $n$
    halts. That member is then the one that the realizable search finds, at index $⟨n,s⟩$."""
    halting, halt = EnumerableSet.domain_of(f.function()), f.entry(n)
    sample = [(2 * n, 1)] * size
    output = learn(halting, lambda k: f.entry(k) is not None, sample)
    assert in_pair_class(halting, output)
    assert output(2 * n) == (halt is not None)
    stage = pair(n, 9 if halt is None else halt[0])  # no run that halts takes over 9 steps
    search = exact_ideal_point_erm(enumerated(partial(marked_pair, halting)), sample, stage + 1)
    if halt is None:
        assert isinstance(search, Pending)
    else:
        assert isinstance(search, Done) and search.value.position == stage
        assert output == Support((2 * n, 2 * stage + 1))


@proper_learner_decides_halting.control
def searches_further_on_more_data(halting: EnumerableSet, _: Oracle, sample: Examples) -> Support:
    """Lets the depth grow with the sample, though one size must serve for every program."""
    return best_of([marked_pair(halting, stage) for stage in range(4 * len(sample))], sample)


def missing_labels(halting: EnumerableSet, x: int, y: int) -> tuple[int, int]:
    """The witness: labels for two points that no member gives. A member's two points never part."""
    return (1, 0) if in_pair_class(halting, Support((x, y))) else (1, 1)


@claim(of=missing_labels, main=True, no_crosshair="it hashes the markers")
def class_is_decidable_of_dimension_one(
    witness: Callable[[EnumerableSet, int, int], tuple[int, int]],
    f: Annotated[Timetable, partial_functions(period=3, time=4, top=0)],
) -> None:
    """The test for membership is right on each member and each set one point off, no member gives
    two points the witness's labels, and the VC dimension is 1 if any program halts."""
    halting = EnumerableSet.domain_of(f.function())
    pairs = [(2 * n, 2 * pair(n, halt[0]) + 1) for n, halt in enumerate(f.entries) if halt]
    members = [Support(), *map(Support, pairs)]
    points = sorted({0, 1, 2, 3, 4, *(marker for _, marker in pairs)})
    telling(pairs)
    for near in [*members, *(Support(h ^ {x}) for h in members for x in points)]:
        assert in_pair_class(halting, near) == (near in members)
    for x, y in combinations(points, 2):
        assert witness(halting, x, y) not in {(h(x), h(y)) for h in members}
    assert FiniteClass.of(members, points).vc_dimension() == min(len(pairs), 1)


@class_is_decidable_of_dimension_one.control
def never_both_points(halting: EnumerableSet, x: int, y: int) -> tuple[int, int]:
    """Always answers 1, 1, which is right unless the two points make up a member."""
    return 1, 1
