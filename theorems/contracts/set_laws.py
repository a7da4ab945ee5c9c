"""Computably enumerable sets.

Statement: `confirm` finds the first stage that lists a number. `domain_of` lists each number of a
function's domain at one stage, which pairs it with its running time. `listed` gives what the first
stages list, in order.

Why: pairing is a bijection, and a function that halts has one least fuel with which it does.

Not checked: that a given function keeps its answer with more fuel, which `domain_of` relies on.

Source: standard.

Uses: fuel_laws, enumeration_laws
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, every, proof, steps, use
from compac.kernel import (
    NATURALS,
    Done,
    EnumerableSet,
    Outcome,
    PartialFunction,
    Pending,
    pair,
    unpair,
)
from compac.strategies import Timetable, counts, partial_functions
from compac.theorems.contracts.enumeration_laws import pair_is_injective, pair_undoes_unpair

Partial: TypeAlias = PartialFunction[int, int]


@proof(of=EnumerableSet.confirm)
def confirm_finds_the_first_stage(
    confirm: Callable[[EnumerableSet, int, int], Outcome[int]], s: EnumerableSet, n: int, fuel: int
) -> None:
    """It gives the first stage that lists $n$, and is pending if none below the fuel does."""
    assume(fuel >= 0)
    found = confirm(s, n, fuel)
    stop = found.value if isinstance(found, Done) else fuel
    assert all(s.at_stage(stage) != n for stage in range(stop))
    assert isinstance(found, Pending) or (0 <= stop < fuel and s.at_stage(stop) == n)


@confirm_finds_the_first_stage.control
def looks_one_stage_further(s: EnumerableSet, n: int, fuel: int) -> Outcome[int]:
    """Counts the stages from 1."""
    return s.confirm(n, fuel + 1)


def halts(f: Partial, n: int, fuel: int) -> bool:
    return isinstance(f(n, fuel), Done)


@proof(of=EnumerableSet.domain_of, using=[pair_undoes_unpair])
def domain_is_listed_at_running_time(
    domain_of: Callable[[Partial], EnumerableSet],
    f: Annotated[Partial, partial_functions(period=3, time=3, top=1).map(Timetable.function)],
    n: int,
    time: int,
    stage: int,
) -> None:
    """A stage lists nothing but a number on which $f$ halts. If $f$ first halts on $n$ with fuel
    $t$, and does with any more, then the stage that pairs $n$ with $t$ lists $n$, and no other
    does."""
    assume(min(n, time, stage) >= 0)
    listed = domain_of(f).at_stage(stage)
    number, fuel = unpair(stage)
    assert listed is None or (listed == number and halts(f, number, fuel))
    assume(
        all(halts(f, n, more) == (more >= time) for more in every(NATURALS)), "it halts from then"
    )
    with steps():
        use(pair_is_injective, n, time, number, fuel)
    assert (listed == n) == (stage == pair(n, time))


@domain_is_listed_at_running_time.control
def lists_it_again(f: Partial) -> EnumerableSet:
    """Doesn't ask whether it halted with less fuel."""
    return EnumerableSet(lambda k: unpair(k)[0] if halts(f, *unpair(k)) else None)


domain_is_listed_at_running_time.pin(
    f=PartialFunction(lambda n, fuel: Done(n) if fuel >= 1 else Pending()), n=0, time=1, stage=5
)


@proof(of=EnumerableSet.listed)
def listed_is_in_order_of_stages(
    listed: Callable[[EnumerableSet, int], list[int]],
    s: EnumerableSet,
    stages: Annotated[int, counts(0, 8)],
) -> None:
    """What one of the first stages lists comes after as many items as earlier stages list, and
    there is no other item."""
    assume(stages >= 0)

    def before(stage: int) -> int:
        return sum(s.at_stage(earlier) is not None for earlier in range(stage))

    with steps():
        assert by_induction(
            lambda m: all(before(k) < before(m) for k in range(m) if s.at_stage(k) is not None),
            stages,
        )
    found = listed(s, stages)
    assert len(found) == before(stages)
    assert all(
        s.at_stage(stage) is None or found[before(stage)] == s.at_stage(stage)
        for stage in range(stages)
    )


@listed_is_in_order_of_stages.control
def takes_0_for_nothing(s: EnumerableSet, stages: int) -> list[int]:
    """Tests a stage for truth, and so loses the member 0."""
    return [n for n in map(s.at_stage, range(stages)) if n]


listed_is_in_order_of_stages.pin(s=EnumerableSet(lambda stage: stage), stages=2)
