"""A decidable class with no computable proper agnostic learner.

Statement: let $H$ hold the empty set and, for each program $n$ that halts after exactly $s$
steps, the set of $2n$ and its marker $2⟨n,s⟩+1$. This class is decidable, has a computable ERM
in the realizable case, and has VC dimension 1 with a computable witness, so that an improper
computable learner learns it agnostically. No computable proper learner does.

Why: under the point mass at $(2n,1)$ the best error is 0 if program $n$ halts, and otherwise no
member contains $2n$. So a proper learner's label at $2n$ decides halting. For the adversary,
program $n$ asks the learner about its own number, and halts just when that label is 0.

Checked: the adversary, against generated learners that watch the program for up to 140 steps and
then guess; the reduction, with an oracle for programs of known fate; membership, the witness, and
the index at which the realizable search stops.

Not checked: that no program decides halting, and that a computable witness gives a learner.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners", ALT 2020 (PMLR 117), Theorem 11, whose class pairs formulas with their proofs. This
form with programs, its witness and its adversary are our own derivation.

Uses: halting_undecidable, effective_vc_dimension

Contrasts with: enumerable_class_erm, proper_but_not_strong

Claims by sentence:
  "This class is decidable": the_class_is_decidable_with_a_witness_to_dimension_one,
    a_proper_learner_decides_halting
  "No computable proper learner does": every_total_learner_is_improper_or_wrong,
    a_proper_learner_decides_halting
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import TypeAlias

from compac.claims import Match, Owed, answer, claim, telling
from compac.kernel import (
    Distribution,
    Done,
    EnumerableSet,
    FiniteClass,
    PartialFunction,
    Pending,
    ProgramTable,
    enumerated,
    exact_ideal_point_erm,
    failure_probability,
    pair,
    true_error,
)
from compac.strategies import Timetable
from compac.strategies.candidates.agnostic import pair_learner, table_with
from compac.strategies.candidates.guessers import Guesser
from compac.strategies.named.agnostic import (
    PairGuesser,
    ThreeFates,
    TwoFates,
    ample_fuel,
    horizon,
)
from compac.strategies.named.numbers import SampleSize, SmallCount
from compac.theory.computability import finish, watch
from compac.theory.discrete import Examples, Support, best_of
from compac.theory.separations import (
    PairEvidence,
    PairLearner,
    in_pair_class,
    marked_pair,
    marked_pair_attack,
    marked_pair_erm,
    marked_pair_witness,
)

Oracle: TypeAlias = Callable[[int], bool]


@claim(of=marked_pair_attack)
def every_total_learner_is_improper_or_wrong(
    adversary: Callable[[PairLearner, ProgramTable, Match], PairEvidence | Owed],
    learner: PairGuesser,
    program: SmallCount,
    size: SampleSize,
) -> None:
    """At the size that a learner claims, on some point mass its output is outside the class, or has
    excess error 1 for certain. A learner that waits to be sure owes an answer.

    The adversary's own program comes after `program` others in the table.
    """
    candidate, table = partial(pair_learner, learner), table_with(program)
    fuel = ample_fuel(learner, size)
    found = adversary(candidate, table, Match(size, fuel))
    assert isinstance(found, Owed) == isinstance(learner.guess, Pending)
    if isinstance(found, Owed):
        return
    n = found.program
    halting = EnumerableSet.domain_of(PartialFunction(table.run))
    assert finish(candidate(table, [(2 * n, 1)] * size), fuel) == Done(found.output)
    if found.improper:
        assert 2 * n in found.output and table.stalls(n, fuel)
        assert not in_pair_class(halting, found.output)
        return
    time = finish(watch(table, n, fuel), fuel + 1)
    assert isinstance(time, Done) and time.value is not None, "the program must halt"
    point_mass = Distribution.uniform([(2 * n, 1)])
    assert true_error(marked_pair(halting, pair(n, time.value)), point_mass) == 0
    failure = failure_probability(
        lambda s: answer(finish(candidate(table, s), fuel)), point_mass, size, lambda e: e == 1
    )
    assert failure == 1


@every_total_learner_is_improper_or_wrong.control
def adds_a_slow_program(
    learner: PairLearner, table: ProgramTable, match: Match
) -> PairEvidence | Owed:
    """Adds a program that only outlasts the sample size, and never asks the learner."""
    n = table.add(Timetable(((match.size + 1, 0),)).program())
    output = finish(learner(table, [(2 * n, 1)] * match.size), match.fuel)
    if isinstance(output, Pending):
        return Owed(f"copies of ({2 * n}, 1)", "it must halt on every sample")
    return PairEvidence(n, output.value, improper=2 * n in output.value)


@claim(of=marked_pair_erm)
def a_proper_learner_decides_halting(
    learn: Callable[[EnumerableSet, Oracle, Examples], Support],
    fates: TwoFates,
    n: SmallCount,
    size: SampleSize,
) -> None:
    """On copies of $(2n,1)$ an ERM outputs a member, which contains $2n$ just when program $n$
    halts. That member is then the one that the realizable search finds, at index $⟨n,s⟩$.

    This ERM is told the fates. An accurate proper learner must output the same member.
    """
    halting, entry = EnumerableSet.domain_of(fates.function()), fates.entry(n)
    sample = [(2 * n, 1)] * size
    output = learn(halting, lambda k: fates.entry(k) is not None, sample)
    assert in_pair_class(halting, output)
    assert output(2 * n) == (entry is not None)
    stage = pair(n, horizon(fates) if entry is None else entry[0])
    search = exact_ideal_point_erm(enumerated(partial(marked_pair, halting)), sample, stage + 1)
    if entry is None:
        assert isinstance(search, Pending)
    else:
        assert isinstance(search, Done) and search.value.position == stage
        assert output == Support((2 * n, 2 * stage + 1))


@a_proper_learner_decides_halting.control
def searches_ten_members(halting: EnumerableSet, _: Oracle, sample: Examples) -> Support:
    """Takes the best of the first ten."""
    return best_of([marked_pair(halting, stage) for stage in range(10)], sample)


@a_proper_learner_decides_halting.control
def searches_further_on_more_data(halting: EnumerableSet, _: Oracle, sample: Examples) -> Support:
    """Lets the depth grow with the sample, though one size must serve for every program."""
    return best_of([marked_pair(halting, stage) for stage in range(4 * len(sample))], sample)


@claim(of=marked_pair_witness)
def the_class_is_decidable_with_a_witness_to_dimension_one(
    missing: Callable[[EnumerableSet, int, int], tuple[int, int]], fates: ThreeFates
) -> None:
    """The test for membership is right on each member and each set one point off, no member gives
    two points the witness's labels, and the VC dimension is 1 if any program halts."""
    halting = EnumerableSet.domain_of(fates.function())
    pairs = [(2 * n, 2 * pair(n, e[0]) + 1) for n, e in enumerate(fates.entries) if e is not None]
    members = [Support(), *map(Support, pairs)]
    points = sorted({0, 1, 2, 3, 4, *(marker for _, marker in pairs)})
    telling(pairs)
    for near in [*members, *(Support(h ^ {x}) for h in members for x in points)]:
        assert in_pair_class(halting, near) == (near in members)
    for x, y in combinations(points, 2):
        assert missing(halting, x, y) not in {(h(x), h(y)) for h in members}
    assert FiniteClass.of(members, points).vc_dimension() == min(len(pairs), 1)


@the_class_is_decidable_with_a_witness_to_dimension_one.control
def never_both_points(halting: EnumerableSet, x: int, y: int) -> tuple[int, int]:
    """Always answers 1, 1, which is right unless the two points make up a member."""
    return 1, 1


def trace() -> Iterator[str]:
    for guess in ("nothing", "a later marker"):
        moves = [f"A learner watches a program for 5 steps, and then guesses {guess}."]
        learner = partial(pair_learner, Guesser(5, guess))
        marked_pair_attack(learner, table_with(1), Match(say=moves.append))
        yield from moves
