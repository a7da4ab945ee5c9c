"""A real is evaluated at precisions that don't depend on the fuel, until one is enough.

Statement: a search runs an expression at a first precision, at twice that, and so on up to the
fuel. It stops at the first run that raises `Undefined`, or that has no root in doubt once some
enclosure has been enough. It then gives the first such enclosure. So more fuel keeps an answer.

Why: the loop keeps the first enclosure that is enough, and the precision passes the fuel at last.

Not checked: nothing.

Source: our own.

Uses: step_laws
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from compac.claims import assume, every, lemma, proof, steps, unfold, use
from compac.kernel import NATURALS, Undefined
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.kernel.analysis.real_steps import (
    Expression,
    Step,
    Test,
    run,
    search,
)
from compac.strategies import counts, sampled_from
from compac.theorems.contracts.step_laws import (
    A_THIRD,
    EXAMPLES,
    Precision,
    is_well_formed,
    runs_end,
)
from compac.theorems.lemmas.narrowness import is_on_grid
from compac.theorems.lemmas.powers import power_of_two_exceeds, product_monotone

Search: TypeAlias = Callable[[Expression, Test, int, int], Enclosure | None]
Fuel: TypeAlias = Annotated[int, counts(0, 200)]
Bits: TypeAlias = Annotated[int, counts(0, 40)]
Turn: TypeAlias = Annotated[int, counts(0, 3)]


def always(code: Sequence[Step]) -> Expression:
    """An expression with no limit has the same steps at each precision."""
    return lambda _: code


AnyExpression: TypeAlias = Annotated[Expression, sampled_from([always(one) for one, _ in EXAMPLES])]


def is_an_expression(x: Expression) -> bool:
    return all(is_well_formed(x(p)) for p in every(NATURALS))


def doubled(start: int, k: int) -> int:
    return start << k


@dataclass(frozen=True)
class Attempt:
    """What a run gives. It `is_sure` if it gives an enclosure, and has no root in doubt."""

    found: Enclosure
    is_found: bool = False
    is_sure: bool = False
    is_undefined: bool = False

    def passes(self, test: Test) -> bool:
        return self.is_found and test(self.found.low, self.found.high, self.found.one)


def attempt(x: Expression, start: int, k: int) -> Attempt:
    """The run after k doublings of the precision."""
    p = doubled(start, k)
    try:
        found, is_in_doubt = run(x(p), p)
    except TooCoarse:
        return Attempt(Enclosure(0, 0, p))
    except Undefined:
        return Attempt(Enclosure(0, 0, p), is_undefined=True)
    return Attempt(found, is_found=True, is_sure=not is_in_doubt)


def goes_on(x: Expression, test: Test, start: int, k: int) -> bool:
    """Whether run k settles nothing: it is no error, nor sure once some run has passed."""
    last = attempt(x, start, k)
    has_passed = any(attempt(x, start, j).passes(test) for j in range(k + 1))
    return not (last.is_undefined or (last.is_sure and has_passed))


def turns(start: int, fuel: int) -> Iterator[int]:
    """The numbers of doublings that keep the precision within the fuel."""
    return (k for k in range(fuel) if doubled(start, k) <= fuel)


def is_unsettled(x: Expression, test: Test, start: int, fuel: int) -> bool:
    return all(goes_on(x, test, start, k) for k in turns(start, fuel))


@lemma(of=doubled)
def doubling_only_grows(doubled: Callable[[int, int], int], start: Precision, k: Bits) -> None:
    """The precision grows with each turn."""
    assume(start >= 16 and k >= 0)
    with steps():
        use(power_of_two_exceeds, k)
        use(product_monotone, 1, start, k, 2**k - 1)
    assert doubled(start, k) >= start + k


@lemma(of=attempt, using=[doubling_only_grows, runs_end])
def attempts_are_on_the_grid(
    attempt: Callable[[Expression, int, int], Attempt], x: AnyExpression, start: Precision, k: Turn
) -> None:
    """An attempt has the precision of its turn, and only one outcome."""
    assume(start >= 16 and k >= 0 and is_an_expression(x))
    made = attempt(x, start, k)
    assert is_on_grid(made.found, doubled(start, k))
    assert made.is_sure <= made.is_found <= (not made.is_undefined)


@lemma(using=[doubling_only_grows], decreases=lambda start, j, k: k)
def doubling_is_monotone(start: Precision, j: Bits, k: Bits) -> None:
    """The first precision is the start, and each is twice the last."""
    assume(start >= 16 and 0 <= j <= k)
    with steps():
        for turn in (0, k, k + 1):
            unfold(doubled, start, turn)
        if j < k:
            use(doubling_is_monotone, start, j, k - 1)
    assert doubled(start, 0) == start and doubled(start, k + 1) == 2 * doubled(start, k)
    assert doubled(start, j) <= doubled(start, k)


@proof(of=search, using=[doubling_only_grows, runs_end, attempts_are_on_the_grid])
def searches_take_the_first(
    search: Search, x: AnyExpression, is_enough: Test, start: Precision, fuel: Fuel
) -> None:
    """A search stops at the first run within its fuel that settles anything, and only there. It
    then raises that run's error, or gives the first enclosure that was enough."""
    assume(start >= 16 and fuel >= 0 and is_an_expression(x))

    def stops_at(k: int) -> bool:
        is_reached = all(goes_on(x, is_enough, start, j) for j in range(k))
        return is_reached and not goes_on(x, is_enough, start, k)

    def passes(j: int) -> bool:
        return attempt(x, start, j).passes(is_enough)

    try:
        found = search(x, is_enough, start, fuel)
    except Undefined:
        assert any(stops_at(k) and attempt(x, start, k).is_undefined for k in turns(start, fuel))
        return
    if found is None:
        assert is_unsettled(x, is_enough, start, fuel)
    else:
        assert found.precision >= start
        assert any(stops_at(k) and attempt(x, start, k).is_sure for k in turns(start, fuel))
        assert any(
            passes(j) and not any(map(passes, range(j))) and found == attempt(x, start, j).found
            for j in turns(start, fuel)
        )


@searches_take_the_first.invariant(decreases=lambda precision, fuel: fuel - precision)
def nothing_is_settled(
    x: Expression,
    is_enough: Test,
    precision: int,
    fuel: int,
    first: Enclosure | None,
    start: int,
    done: int,
) -> bool:
    def passes(j: int) -> bool:
        return attempt(x, start, j).passes(is_enough)

    use(doubling_is_monotone, start, done, done)
    for k in every(NATURALS):
        use(doubling_is_monotone, start, min(k, done), max(k, done))
    if precision <= fuel:
        unfold(attempt, x, start, done)
    return (
        precision == doubled(start, done)
        and all(goes_on(x, is_enough, start, k) and doubled(start, k) <= fuel for k in range(done))
        and (
            not any(map(passes, range(done)))
            if first is None
            else any(
                passes(j) and not any(map(passes, range(j))) and first == attempt(x, start, j).found
                for j in range(done)
            )
        )
    )


@searches_take_the_first.control
def finishes_the_round(x: Expression, test: Test, start: int, fuel: int) -> Enclosure | None:
    """Looks at the fuel only after doubling, and so works past it."""
    return search(x, test, start, 2 * fuel)


searches_take_the_first.pin(
    x=always(A_THIRD[0]), is_enough=lambda low, high, one: True, start=16, fuel=15
)


@proof(using=[searches_take_the_first])
def more_fuel_keeps_an_answer(
    x: AnyExpression, test: Test, start: Precision, fuel: Fuel, more: Fuel
) -> None:
    """A search that has found an enclosure finds the same one with more fuel."""
    assume(start >= 16 and fuel >= 0 and more >= 0 and is_an_expression(x))
    assume(more >= fuel, "it is more")
    with steps():
        assert all(
            attempt(x, start, k).is_sure <= (not attempt(x, start, k).is_undefined)
            for k in turns(start, more)
        )
    try:
        found = search(x, test, start, fuel)
    except Undefined:
        return
    assert found is None or search(x, test, start, more) == found


more_fuel_keeps_an_answer.without("it is more", "With less there may be no answer.")
for less in (16, 15):
    more_fuel_keeps_an_answer.pin(
        x=always(A_THIRD[0]), test=lambda low, high, one: True, start=16, fuel=16, more=less
    )
