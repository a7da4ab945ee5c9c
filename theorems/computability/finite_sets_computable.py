"""A finite set is computable, but not uniformly.

Statement: from a list of $k$ numbers one can compute a decider for them, which makes at most
$k$ comparisons for each question, and so an enumerator. No one program computes a decider from
each enumerator of a finite set, even if the set can have no member but 0.

Why: write the list into the program. A decider made from an enumerator would decide halting,
through the set that holds 0 just if a given program halts. More directly, it reads finitely many
stages before it says that 0 is absent, and the next stage may list 0.

Not checked: that halting is undecidable, which is another result. Comparisons are counted only on
short lists. The adversary doesn't face deciders that read an enumerator's source, but the reduction
covers those.

Source: the talk, the example of finite sets. The failure of uniformity is ours.

Uses: computable_is_enumerable, halting_undecidable
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from compac.claims import assume, claim, every, proof, telling
from compac.kernel import NATURALS, DecidableSet, Done, EnumerableSet, PartialFunction
from compac.strategies import counts, integers, lists, sized
from compac.theory import zero_if_it_halts

# From a list.

FromList = Callable[[Iterable[int]], DecidableSet]


@proof(of=DecidableSet.finite, main=True)
def decider_accepts_iff_listed(finite: FromList, members: Sequence[int], x: int, y: int) -> None:
    """The decider accepts just the numbers on the list, and its enumerator lists just those."""
    decider = finite(iter(members))
    assert (x in decider) == (x in members)
    assert decider.enumerated().at_stage(y) == (y if y in members else None)


@decider_accepts_iff_listed.control
def keeps_the_iterator(members: Iterable[int]) -> DecidableSet:
    """Doesn't copy the members, so that the first question uses them up."""
    return DecidableSet(lambda n: any(n == member for member in members))


decider_accepts_iff_listed.pin(members=[2, 1], x=1, y=2)


@claim(of=DecidableSet.finite, main=True)
def comparisons_le_length(
    finite: FromList,
    members: Annotated[list[int], lists(counts(0, sized(9, proof=3)), max_size=sized(6, proof=3))],
    x: Annotated[int, counts(0, sized(24, proof=8))],
) -> None:
    """A question about a list of $k$ numbers takes at most $k$ comparisons."""
    compared = []

    class Counted(int):
        __hash__ = int.__hash__

        def __eq__(self, other: object) -> bool:
            compared.append(other)
            return int.__eq__(self, other)

    telling(len(members) > 0)
    assert (x in finite(map(Counted, members))) == (x in members)
    assert len(compared) <= len(members)


@comparisons_le_length.control
def searches_twice(members: Iterable[int]) -> DecidableSet:
    """Asks whether the number is there, and then where."""
    kept = list(members)
    return DecidableSet(lambda n: n in kept and kept.index(n) >= 0)


# From an enumerator.

Program = PartialFunction[int, int]


@proof(of=zero_if_it_halts, main=True)
def zero_listed_iff_halts(
    reduce: Callable[[Program, int], EnumerableSet], f: Program, n: int
) -> None:
    """The reduction enumerates $\\{0\\}$ if $f$ halts on $n$, and otherwise $∅$."""
    assume(n >= 0)
    at_stage = reduce(f, n).at_stage
    halts = any(isinstance(f(n, fuel), Done) for fuel in every(NATURALS))
    assert all(at_stage(k) in (0, None) for k in every(NATURALS))
    assert any(at_stage(k) == 0 for k in every(NATURALS)) == halts


@zero_listed_iff_halts.control
def lists_the_output(f: Program, n: int) -> EnumerableSet:
    """Lists what the program returns, which need not be 0."""
    return EnumerableSet(lambda k: run.value if isinstance(run := f(n, k), Done) else None)


Decider = Callable[[EnumerableSet], bool | None]
"""Says whether 0 is in a finite set, given an enumerator. None stands for never answering."""


def fooling_stage(decide: Decider) -> int | None:
    """The stage at which to list 0, or None for never, so that `decide` is not right."""
    read: list[int] = []
    said = decide(EnumerableSet(read.append))  # which lists nothing
    return max(read, default=-1) + 1 if said is False else None


@claim(of=fooling_stage)
def adversary_wins(
    adversary: Callable[[Decider], int | None],
    patience: Annotated[int, integers(0, sized(200, proof=8))],
    guess: bool | None,
) -> None:
    """A decider that waits for 0 and then guesses is wrong about the adversary's set. One that goes
    on waiting is given the empty set, and never answers."""

    def decide(members: EnumerableSet) -> bool | None:
        return 0 in members.listed(patience) or guess

    stage = adversary(decide)
    said = decide(EnumerableSet(lambda k: 0 if k == stage else None))
    if guess is None:
        assert stage is None and said is None
    else:
        assert said == (stage is None)


@adversary_wins.control
def lists_it_a_stage_early(decide: Decider) -> int | None:
    """Lists 0 at the last stage that was read, where the decider sees it."""
    stage = fooling_stage(decide)
    return stage - 1 if stage else stage
