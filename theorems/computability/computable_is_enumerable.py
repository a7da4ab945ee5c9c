"""A computable set is computably enumerable.

Statement: from a decider for a set $S ⊆ ℕ$ one can compute an enumerator of $S$, which lists a
member $n$ at stage $n$ and asks the decider one question a stage. Conversely, enumerators of a
set and of its complement decide each number at the stage that lists it.

Why: stage $n$ lists $n$ if the decider says yes, and lists nothing otherwise. The talk lists a
fixed member instead of nothing. That proves that an enumerator exists, but doesn't compute one,
because a decider can't show that its set is empty. For the converse, run both lists side by side.

Checked: with no bound, both directions, for every set. By search: both directions with their exact
fuel, on eventually periodic sets, for thousands of stages.

Not checked: that a stage asks only one question, for sets other than those. A proof sees values,
and doesn't count calls.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
lemma after the definition of a c.e. set, here in a uniform form. The converse is standard.

Contrasts with: halting_undecidable

Claims by sentence:
  "one can compute an enumerator": lists_each_member_and_nothing_else, a_stage_asks_one_question,
    every_decider_gives_an_enumerator
  "a set and of its complement decide": two_enumerators_make_a_decider,
    any_two_enumerators_make_a_decider
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from compac.claims import all_of, assume, claim, every, proof, telling
from compac.kernel import NATURALS, DecidableSet, Done, EnumerableSet, Outcome, Pending
from compac.strategies.named.computability import (
    Delay,
    EarlyNumber,
    EventuallyPeriodicSet,
    FewStages,
    Stages,
)
from compac.strategies.named.numbers import Natural
from compac.theory.computability import decide_by_enumerators

Enumerate: TypeAlias = Callable[[DecidableSet], EnumerableSet]


@claim(of=DecidableSet.enumerated)
def lists_each_member_and_nothing_else(
    enumerated: Enumerate, s: EventuallyPeriodicSet, stages: Stages
) -> None:
    """In $N$ stages a decidable set's enumerator lists only members, and each one below $N$."""
    listed = enumerated(s.decider()).listed(stages)
    telling(len(listed) > 0)
    assert all_of(s.has(n) for n in listed)
    assert all_of(n in listed for n in range(stages) if s.has(n))


def _with_a_fixed_member(s: DecidableSet, *, first: int) -> EnumerableSet:
    """f(first), f(first + 1), ..., where f sends each number outside the set to one member."""
    fixed = next((n for n in (*range(1, 8), 0) if n in s), 0)
    return EnumerableSet(lambda stage: stage + first if stage + first in s else fixed)


@lists_each_member_and_nothing_else.control
def as_in_the_talk_with_a_fixed_member(s: DecidableSet) -> EnumerableSet:
    """Needs a member to fall back on, and takes 0 when its search for one ends empty."""
    return _with_a_fixed_member(s, first=0)


@lists_each_member_and_nothing_else.control
def as_in_the_talk_from_stage_one(s: DecidableSet) -> EnumerableSet:
    """Computes f(1), f(2), ..., and so can lose the member 0."""
    return _with_a_fixed_member(s, first=1) if any(n in s for n in range(8)) else s.enumerated()


@claim(of=DecidableSet.enumerated)
def a_stage_asks_one_question(
    enumerated: Enumerate, s: EventuallyPeriodicSet, stage: Natural
) -> None:
    """Stage $n$ of the enumerator asks about $n$ alone, and lists $n$ just if it is a member."""
    asked: list[int] = []

    def decide(n: int) -> bool:
        asked.append(n)
        return s.has(n)

    assert enumerated(DecidableSet(decide)).at_stage(stage) == (stage if s.has(stage) else None)
    assert asked == [stage]
    onwards = EnumerableSet(lambda later: enumerated(s.decider()).at_stage(stage + later))
    assert onwards.confirm(stage, 1) == (Done(0) if s.has(stage) else Pending())


@a_stage_asks_one_question.control
def takes_zero_for_nothing(s: DecidableSet) -> EnumerableSet:
    """Writes `and` and `or` for a choice, which drops the member 0."""
    return EnumerableSet(lambda n: (n in s and n) or None)


@claim(of=decide_by_enumerators)
def two_enumerators_make_a_decider(
    decide: Callable[[EnumerableSet, EnumerableSet, int, int], Outcome[bool]],
    s: EventuallyPeriodicSet,
    n: EarlyNumber,
    delay: Delay,
    fuel: FewStages,
) -> None:
    """Enumerators of a set and its complement decide $n$ rightly, at the stage that lists it."""

    def late(side: bool) -> EnumerableSet:
        """The set, or its complement, with each number listed `delay` stages after its own."""
        prompt = DecidableSet(lambda k: s.has(k) == side).enumerated()
        return EnumerableSet(lambda k: None if k < delay else prompt.at_stage(k - delay))

    in_time = n + delay < fuel
    telling(in_time)
    assert decide(late(True), late(False), n, fuel) == (Done(s.has(n)) if in_time else Pending())
    assert late(s.has(n)).confirm(n, fuel) == (Done(n + delay) if in_time else Pending())


@two_enumerators_make_a_decider.control
def not_listed_yet_so_absent(
    inside: EnumerableSet, _: EnumerableSet, n: int, fuel: int
) -> Outcome[bool]:
    """Says no when the fuel runs out, though the next stage might list the number."""
    return Done(n in inside.listed(fuel))


@proof(of=DecidableSet.enumerated)
def every_decider_gives_an_enumerator(enumerated: Enumerate, s: DecidableSet, n: int) -> None:
    """Stage $n$ lists $n$ if it is a member, and otherwise nothing. So what is ever listed is just
    the set."""
    assume(n >= 0)
    listing = enumerated(s)
    assert listing.at_stage(n) == (n if n in s else None)
    assert any(listing.at_stage(stage) == n for stage in every(NATURALS)) == (n in s)


every_decider_gives_an_enumerator.control(takes_zero_for_nothing)


@proof(of=decide_by_enumerators)
def any_two_enumerators_make_a_decider(
    decide: Callable[[EnumerableSet, EnumerableSet, int, int], Outcome[bool]],
    inside: EnumerableSet,
    outside: EnumerableSet,
    n: int,
    stage: int,
    fuel: int,
) -> None:
    """If one of two enumerators lists $n$, and the other never does, then the decider says which,
    with any fuel past that stage. With less it says the same or nothing."""
    assume(min(n, stage, fuel) >= 0)
    is_member = inside.at_stage(stage) == n
    other = outside if is_member else inside
    assume(is_member or outside.at_stage(stage) == n, "one lists the number at that stage")
    assume(all(other.at_stage(k) != n for k in every(NATURALS)), "the other never lists it")
    found = decide(inside, outside, n, fuel)
    assert found == Done(is_member) or (found == Pending() and fuel <= stage)


any_two_enumerators_make_a_decider.control(not_listed_yet_so_absent)
any_two_enumerators_make_a_decider.pin(
    inside=EnumerableSet(lambda k: 2 * k),
    outside=EnumerableSet(lambda k: 2 * k + 1),
    n=4,
    stage=2,
    fuel=1,
)


def trace() -> Iterator[str]:
    for members in ([0, 5], []):
        s = DecidableSet.finite(members)
        yield f"The members are {members}."
        yield f"  Eight stages, each free to list nothing: {s.enumerated().listed(8)}"
        padded = _with_a_fixed_member(s, first=1)
        yield f"  f(1), ..., f(8), with a fixed member: {padded.listed(8)}"
    yield "The talk's list loses 0 from the first set, and has no member to fix in the second."
