"""A computable set is computably enumerable.

Statement: from a decider for a set $S ⊆ ℕ$ one can compute an enumerator of $S$, which lists a
member $n$ at stage $n$ and asks the decider one question a stage. Conversely, enumerators of a
set and of its complement decide each number at the stage that lists it.

Why: stage $n$ lists $n$ if the decider says yes, and lists nothing otherwise. The talk lists a
fixed member instead of nothing. That proves that an enumerator exists, but doesn't compute one,
because a decider can't show that its set is empty. For the converse, run both lists side by side.

Not checked: the count of questions has no proof, since a proof sees values and not calls.

Source: the talk, the lemma after the definition of a c.e. set, here in a uniform form. The converse
is standard: it is half of Post's theorem.

Contrasts with: halting_undecidable
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import assume, claim, every, proof
from compac.kernel import NATURALS, DecidableSet, Done, EnumerableSet, Outcome, Pending
from compac.strategies import integers

Enumerate = Callable[[DecidableSet], EnumerableSet]


@proof(of=DecidableSet.enumerated, main=True)
def enumerator_lists_the_set(enumerated: Enumerate, s: DecidableSet, n: int) -> None:
    """Each stage lists a member or nothing, and each member $n$ is listed by stage $n$."""
    assume(n >= 0)
    at_stage = enumerated(s).at_stage
    listed = at_stage(n)
    assert listed is None or listed in s
    assert any(at_stage(k) == n for k in range(n + 1)) == (n in s)


@enumerator_lists_the_set.control
def as_in_the_talk_with_a_fixed_member(s: DecidableSet) -> EnumerableSet:
    """Needs a member to fall back on, and takes 0 when its search for one ends empty."""
    fixed = next((n for n in range(1, 8) if n in s), 0)
    return EnumerableSet(lambda n: n if n in s else fixed)


@enumerator_lists_the_set.control
def as_in_the_talk_from_stage_one(s: DecidableSet) -> EnumerableSet:
    """Lists f(1), f(2), ..., and so can lose the member 0, even given a member to fall back on."""
    fixed = next((n for n in range(1, 8) if n in s), 0 if 0 in s else None)
    return EnumerableSet(lambda k: k + 1 if k + 1 in s else fixed)


enumerator_lists_the_set.pin(s=DecidableSet(lambda n: False), n=0)
enumerator_lists_the_set.pin(s=DecidableSet(lambda n: n in (0, 5)), n=0)


@proof(of=DecidableSet.enumerated, main=True)
def stage_n_lists_n(enumerated: Enumerate, s: DecidableSet, n: int) -> None:
    """Stage $n$ lists $n$ if it is a member, and otherwise nothing. No stage lists a non-member."""
    assume(n >= 0)
    at_stage = enumerated(s).at_stage
    assert at_stage(n) == (n if n in s else None)
    assert any(at_stage(k) == n for k in every(NATURALS)) == (n in s)


@stage_n_lists_n.control
def takes_zero_for_nothing(s: DecidableSet) -> EnumerableSet:
    """Writes `and` and `or` for a choice, which drops the member 0."""
    return EnumerableSet(lambda n: (n in s and n) or None)


stage_n_lists_n.pin(s=DecidableSet(lambda n: True), n=0)


@claim(of=DecidableSet.enumerated, main=True)
def stage_asks_one_question(
    enumerated: Enumerate, is_member: Callable[[int], bool], n: Annotated[int, integers(0)]
) -> None:
    """Stage $n$ asks the decider about $n$, once, and about nothing else."""
    asked: list[int] = []

    def decide(k: int) -> bool:
        asked.append(k)
        return is_member(k)

    assert enumerated(DecidableSet(decide)).at_stage(n) == (n if is_member(n) else None)
    assert asked == [n]


@stage_asks_one_question.control
def checks_what_it_lists(s: DecidableSet) -> EnumerableSet:
    """Asks again about each member."""
    return EnumerableSet(lambda n: s.enumerated().at_stage(n) if n in s else None)


# The converse.

Decide = Callable[[EnumerableSet, EnumerableSet, int, int], Outcome[bool]]


def side_by_side(inside: EnumerableSet, outside: EnumerableSet, n: int, fuel: int) -> Outcome[bool]:
    """Whether n is in a set, from the first `fuel` stages of its list and its complement's."""
    if isinstance(inside.confirm(n, fuel), Done):
        return Done(True)
    return Done(False) if isinstance(outside.confirm(n, fuel), Done) else Pending()


@proof(of=side_by_side, main=True)
def two_enumerators_decide(
    decide: Decide, inside: EnumerableSet, outside: EnumerableSet, n: int, fuel: int
) -> None:
    """Once either enumerator has listed $n$, the decider says which. Until then it says nothing."""
    assume(n >= 0 and fuel >= 0)
    is_in = any(inside.at_stage(k) == n for k in range(fuel))
    is_out = any(outside.at_stage(k) == n for k in range(fuel))
    assume(not (is_in and is_out), "the number is not on both lists")
    assert decide(inside, outside, n, fuel) == (Done(is_in) if is_in or is_out else Pending())


@two_enumerators_decide.control
def not_listed_yet_so_absent(
    inside: EnumerableSet, outside: EnumerableSet, n: int, fuel: int
) -> Outcome[bool]:
    """Says no when the fuel runs out, though the next stage might list the number."""
    return Done(n in inside.listed(fuel))
