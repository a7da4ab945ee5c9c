"""Composition, search and dovetailing of partial functions.

Statement: `then` runs one function on the other's answer. `least` stops at the first number whose
test is not a certain no, and tests nothing past its bound. `dovetail` gives the first answer in the
order of stages. So each keeps its answer with more fuel, if its parts do.

Why: each only passes fuel down, and leaves its loop at the first turn that settles the matter.

Not checked: the last sentence, which follows from the others.

Source: standard. The exact amounts of fuel are our own.
"""

from collections.abc import Callable
from typing import Annotated, Protocol, TypeAlias

from compac.claims import Opaque, assume, claim, proof, telling
from compac.kernel import Done, Outcome, PartialFunction, Pending, dovetail, least
from compac.strategies import counts


class A(Opaque):
    """Any type."""


class B(Opaque):
    """Any second type."""


class C(Opaque):
    """Any third type."""


@proof(of=PartialFunction.then)
def then_composes(
    then: Callable[[PartialFunction[A, B], PartialFunction[B, C]], PartialFunction[A, C]],
    f: PartialFunction[A, B],
    g: PartialFunction[B, C],
    x: A,
    fuel: int,
) -> None:
    """A composition gives what $g$ gives on the answer of $f$, and is pending while $f$ is."""
    assume(fuel >= 0)
    middle = f(x, fuel)
    assert then(f, g)(x, fuel) == (g(middle.value, fuel) if isinstance(middle, Done) else Pending())


@then_composes.control
def halves_the_fuel(f: PartialFunction[A, B], g: PartialFunction[B, C]) -> PartialFunction[A, C]:
    """Shares the fuel out, where each part is to have it all."""
    return PartialFunction(lambda x, fuel: f.then(g)(x, fuel // 2))


Test: TypeAlias = PartialFunction[int, bool]


class Least(Protocol):
    def __call__(self, test: Test, fuel: int, *, below: int | None) -> Outcome[int]: ...


@proof(of=least)
def least_stops_at_first_not_failed(
    search: Least, test: Test, fuel: int, below: int | None
) -> None:
    """Each number before the place where the search stops fails its test. The one there passes,
    and is the answer, or is pending, and is named with the example that holds it up. If none is
    there, all in reach have failed."""
    assume(fuel >= 0)
    found, reach = search(test, fuel, below=below), fuel if below is None else min(fuel, below)
    stop = found.value if isinstance(found, Done) else found.position
    assert all(test(n, fuel) == Done(False) for n in range(reach if stop is None else stop))
    if stop is not None:
        assert 0 <= stop < reach
        assert test(stop, fuel) == (Done(True) if isinstance(found, Done) else Pending())
    if isinstance(found, Pending):
        held_up = Pending() if stop is None else test(stop, fuel)
        assert isinstance(held_up, Pending) and found.example == held_up.example


@least_stops_at_first_not_failed.control
def skips_a_pending_test(test: Test, fuel: int, *, below: int | None) -> Outcome[int]:
    """Goes past a number that more fuel might pass."""
    return least(PartialFunction(lambda n, f: Done(test(n, f) == Done(True))), fuel, below=below)


@claim(of=least)
def least_tests_nothing_past_its_bound(
    search: Least, below: Annotated[int, counts(0, 4)], fuel: Annotated[int, counts(0, 4)]
) -> None:
    """A search that finds nothing tests each number below its bound and its fuel once, in order."""
    asked: list[int] = []

    def never(n: int) -> bool:
        asked.append(n)
        return False

    telling(below != fuel)
    assert search(PartialFunction.total(never), fuel, below=below) == Pending()
    assert asked == list(range(min(below, fuel)))


@least_tests_nothing_past_its_bound.control
def includes_the_bound(test: Test, fuel: int, *, below: int | None) -> Outcome[int]:
    """Tests the bound itself too."""
    return least(test, fuel, below=None if below is None else below + 1)


Family: TypeAlias = PartialFunction[int, A]


@proof(of=dovetail)
def dovetail_gives_first_answer_by_stage(
    search: Callable[[Family, int], Outcome[tuple[int, A]]], family: Family, fuel: int
) -> None:
    """The search is pending just if no $n ≤ s$ halts with fuel $s$, at any stage $s$ below the
    fuel. Otherwise it gives the least such $n$ of the first such stage, with its answer."""
    assume(fuel >= 0)

    def none_halts(count: int, stage: int) -> bool:
        return all(family(n, stage) == Pending() for n in range(count))

    found = search(family, fuel)
    if isinstance(found, Pending):
        assert all(none_halts(stage + 1, stage) for stage in range(fuel))
        return
    n, value = found.value
    assert n >= 0 and any(
        family(n, stage) == Done(value)
        and none_halts(n, stage)
        and all(none_halts(earlier + 1, earlier) for earlier in range(stage))
        for stage in range(n, fuel)
    )


@dovetail_gives_first_answer_by_stage.control
def gives_each_all_the_fuel(family: Family, fuel: int) -> Outcome[tuple[int, A]]:
    """Has no stages, so that more fuel may change the answer."""
    return dovetail(PartialFunction(lambda n, _: family(n, fuel)), fuel)
