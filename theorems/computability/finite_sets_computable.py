"""A finite set is computable, but not uniformly.

Statement: from a list of $k$ numbers one can compute a decider for them, which makes at most
$k$ comparisons for each question, and so an enumerator. No one program computes a decider from
each enumerator of a finite set, even if the set can have no member but 0.

Why: write the list into the program. A decider made from an enumerator reads finitely many
stages before it says that 0 is absent, and the next stage may list 0. It would also decide
halting, through the set that holds 0 just if a given program halts.

Checked: with no bound, the decider for every list, and the reduction for every program. By search:
the decider, on lists of up to 1,200 naturals; the adversary, against candidates that wait for some
stages and then guess; the reduction, on programs whose fates are known.

Not checked: candidates that read an enumerator's text. For those the result rests on the reduction.
The count of comparisons is only searched.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
example of finite sets. The failure of uniformity is our own derivation.

Uses: computable_is_enumerable, halting_undecidable

Claims by sentence:
  "one can compute a decider": decides_just_the_listed_numbers,
    is_enumerable_at_one_comparison_a_member, every_list_gives_a_decider
  "No one program computes a decider": no_decider_comes_from_an_enumerator,
    such_a_decider_would_decide_halting, every_program_gives_a_finite_set
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from compac.claims import Owed, any_of, assume, claim, every, proof, telling
from compac.kernel import NATURALS, DecidableSet, Done, EnumerableSet, PartialFunction, Pending
from compac.strategies.candidates.guessers import Guesser, membership_decider
from compac.strategies.named.computability import (
    LONGEST_RUN,
    Naturals,
    SmallNaturals,
    StagesForAList,
    SteadyFunction,
    WaitsThenGuesses,
)
from compac.strategies.named.numbers import Natural
from compac.theory.adversaries.finite_sets import (
    MembershipDecider,
    misleading_stage,
    zero_listed_at,
)
from compac.theory.computability import zero_if_it_halts

Finite: TypeAlias = Callable[[Iterable[int]], DecidableSet]
EMPTY = zero_listed_at(None)


@claim(of=DecidableSet.finite)
def decides_just_the_listed_numbers(finite: Finite, members: Naturals, x: Natural) -> None:
    """The decider made from a list says yes to $x$ just if $x$ is on the list."""
    decider = finite(iter(members))
    telling(len(members) > 1)
    assert (x in decider) == any_of(x == member for member in members)
    assert all(member in decider for member in members[-1:]), "it answers a second question too"


@decides_just_the_listed_numbers.control
def bisects_an_unsorted_list(members: Iterable[int]) -> DecidableSet:
    """Searches by halves, without sorting first."""
    kept = list(members)
    return DecidableSet(lambda n: n in kept[bisect_left(kept, n) :][:1])


@decides_just_the_listed_numbers.control
def keeps_the_iterator(members: Iterable[int]) -> DecidableSet:
    """Doesn't copy the members, so that the first question uses them up."""
    return DecidableSet(lambda n: any(n == member for member in members))


@claim(of=DecidableSet.finite)
def is_enumerable_at_one_comparison_a_member(
    finite: Finite, members: SmallNaturals, stages: StagesForAList
) -> None:
    """In $N$ stages, the enumerator made from a list of $k$ numbers gives those below $N$ in
    order, and makes at most $kN$ comparisons."""
    compared = []

    class Watched(int):
        __hash__ = int.__hash__

        def __eq__(self, other: object) -> bool:
            compared.append(other)
            return int.__eq__(self, other)

    listed = finite(map(Watched, members)).enumerated().listed(stages)
    telling(len(listed) > 0)
    assert listed == sorted({member for member in members if member < stages})
    assert len(compared) <= stages * len(members)


@is_enumerable_at_one_comparison_a_member.control
def stops_after_a_stage_for_each_member(members: Iterable[int]) -> DecidableSet:
    """Takes k stages of an enumerator to list all of a set of k members."""
    kept = list(map(int, members))
    return DecidableSet(lambda n: n < len(kept) and n in kept)


@claim(of=misleading_stage)
def no_decider_comes_from_an_enumerator(
    attack: Callable[[MembershipDecider], int | Owed | None], candidate: WaitsThenGuesses
) -> None:
    """A candidate either owes an answer about the empty set, or is wrong about whether 0 is in the
    set that the adversary lists, which is ∅ or {0}."""
    stage = attack(candidate)
    assert isinstance(stage, Owed) == isinstance(candidate(EMPTY, 0), Pending)
    if not isinstance(stage, Owed):
        holds_zero = stage is not None
        assert candidate(zero_listed_at(stage), 0) == (not holds_zero)


@no_decider_comes_from_an_enumerator.control
def lists_it_at_the_last_stage_read(candidate: MembershipDecider) -> int | Owed | None:
    """Is one stage early, so that the candidate sees the member."""
    read: list[int] = []
    said = candidate(EnumerableSet(read.append), 0)
    if isinstance(said, Pending):
        return Owed("0, and the empty set", "The empty set is finite.")
    return None if said else max(read, default=0)


@claim(of=zero_if_it_halts)
def such_a_decider_would_decide_halting(
    reduction: Callable[[PartialFunction[int, int], int], EnumerableSet],
    f: SteadyFunction,
    n: Natural,
) -> None:
    """The set made from $f$ and $n$ holds 0 just if $f$ halts on $n$, and holds nothing else."""
    halts = f.entry(n) is not None
    listed = reduction(f.function(), n).listed(LONGEST_RUN + 1)
    assert (0 in listed) == halts
    assert set(listed) <= {0}


@such_a_decider_would_decide_halting.control
def lists_the_programs_value(function: PartialFunction[int, int], n: int) -> EnumerableSet:
    """Lists what the program returns, which need not be the 0 that the decider is asked about."""
    return EnumerableSet(lambda k: run.value if isinstance(run := function(n, k), Done) else None)


@proof(of=DecidableSet.finite)
def every_list_gives_a_decider(finite: Finite, members: Sequence[int], x: int, y: int) -> None:
    """The decider made from any list says yes to just the numbers on it, however often it is asked.
    Its enumerator lists each of them at its own stage."""
    decider = finite(iter(members))
    assert (x in decider) == any(x == member for member in members)
    assert decider.enumerated().at_stage(y) == (
        y if any(y == member for member in members) else None
    )


@every_list_gives_a_decider.control
def forgets_the_first(members: Iterable[int]) -> DecidableSet:
    """Uses up a member in asking whether there is one."""
    return DecidableSet.finite(list(members)[1:])


@proof(of=zero_if_it_halts)
def every_program_gives_a_finite_set(
    reduction: Callable[[PartialFunction[int, int], int], EnumerableSet],
    f: PartialFunction[int, int],
    n: int,
) -> None:
    """From any $f$ and $n$ the reduction makes an enumerator of $∅$ or of $\\{0\\}$, and it is the
    second just if $f$ halts on $n$. So a decider made from each enumerator would decide halting."""
    assume(n >= 0)
    listing = reduction(f, n)
    assert all(listing.at_stage(stage) in (0, None) for stage in every(NATURALS))
    assert any(listing.at_stage(stage) == 0 for stage in every(NATURALS)) == any(
        isinstance(f(n, fuel), Done) for fuel in every(NATURALS)
    )


every_program_gives_a_finite_set.control(lists_the_programs_value)


def trace() -> Iterator[str]:
    candidate = partial(membership_decider, Guesser(100, False))
    yield "The candidate waits 100 stages for a number, and then says that it is absent."
    yield f"Is 0 in the set that lists nothing? {candidate(EMPTY, 0)}."
    if isinstance(stage := misleading_stage(candidate), int):
        said = candidate(zero_listed_at(stage), 0)
        yield f"Is 0 in the set that lists it at stage {stage}? {said}, which is wrong."
