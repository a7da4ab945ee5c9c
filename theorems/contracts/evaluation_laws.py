"""What is said of a real is true, and is said at the first precision that shows it.

Statement: take any expression, as a list of steps for each working precision. An approximation is
strictly within $2^{-n}$ of its value, a sign is its sign, and so is the answer to whether it lies
between two numbers. Each search ends. It answers only if the expression has a value, and raises
`Undefined` only if it has none. It tries the same precisions whatever the fuel, and takes the first
enclosure that is enough, so more fuel keeps an answer.

Why: each run holds the value, by `step_laws`.

Not checked: that the functions called exp, log, sin, cos and atan are the usual ones. All that is
used is the series and the doubling law of each, which are hypotheses.

Source: standard. The exact amounts of fuel are our own.

Uses: step_laws
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from compac.claims import assume, every, lemma, proof, steps, unfold, use
from compac.kernel import NATURALS, Done, Outcome, Pending, Rational, Undefined, tolerance
from compac.kernel.analysis.real_steps import (
    Expression,
    approximate,
    is_between,
    sign,
)
from compac.strategies import sampled_from
from compac.theorems.contracts.search_laws import (
    Bits,
    Fuel,
    Turn,
    always,
    attempt,
    attempts_are_on_the_grid,
    doubled,
    is_an_expression,
    is_unsettled,
    searches_take_the_first,
    turns,
)
from compac.theorems.contracts.step_laws import (
    A_THIRD,
    EXAMPLES,
    NOUGHT,
    Example,
    Precision,
    Slots,
    Small,
    are_true,
    is_defined,
    runs_end,
    runs_hold_their_results,
)
from compac.theorems.lemmas.narrowness import holds
from compac.theorems.lemmas.power_series import TRIVIAL, Elementary
from compac.theorems.lemmas.powers import scaling_monotone

Approximate: TypeAlias = Callable[[Expression, int, int], Outcome[Rational]]
Sign: TypeAlias = Callable[[Expression, int], Outcome[Literal[-1, 1]]]
IsBetween: TypeAlias = Callable[[Expression, Rational, Rational, int, int], Outcome[bool]]


@dataclass(frozen=True)
class Meaning:
    """An expression, the true values of its slots at each working precision, and its own."""

    functions: Elementary
    steps: Expression
    slots: Callable[[int], Slots]
    value: Rational

    def is_right(self) -> bool:
        return is_an_expression(self.steps) and all(map(self._is_right_at, every(NATURALS)))

    def _is_right_at(self, p: int) -> bool:
        code, slots = self.steps(p), self.slots(p)
        is_the_value = slots(len(code)) == self.value or not self.is_defined_at(p)
        return are_true(self.functions, code, slots, p) and is_the_value

    def is_defined_at(self, p: int) -> bool:
        """Only the terms of a limit can make this depend on p."""
        return is_defined(self.steps(p), self.slots(p))

    def has_a_value(self) -> bool:
        return all(map(self.is_defined_at, every(NATURALS)))

    def may_have_a_value(self) -> bool:
        return any(map(self.is_defined_at, every(NATURALS)))


def meaning(example: Example) -> Meaning:
    code, slots = example
    return Meaning(TRIVIAL, always(code), lambda _: slots, slots(len(code)))


AnyMeaning: TypeAlias = Annotated[Meaning, sampled_from(list(map(meaning, EXAMPLES)))]


@proof(of=approximate, using=[searches_take_the_first])
def approximations_are_within_their_tolerance(
    approximate: Approximate, x: AnyMeaning, n: Bits, fuel: Fuel
) -> None:
    """An approximation is strictly within $2^{-n}$ of the value. One is given only if there is a
    value, and `Undefined` is raised only if there is none. It is pending just if no run from
    $n + 16$ bits up is narrow enough and free of doubt."""
    assume(n >= 0 and fuel >= 0)
    assume(x.is_right(), "those are its true values")
    with steps():
        for k in turns(n + 16, fuel):
            use(attempts_hold_the_value, x, n + 16, k)
            use(middles_are_near, attempt(x.steps, n + 16, k).found, x.value, n)
    try:
        found = approximate(x.steps, n, fuel)
    except Undefined:
        assert not x.has_a_value()
        return
    if isinstance(found, Done):
        assert x.may_have_a_value()
        if x.has_a_value():
            assert abs(found.value - x.value) < tolerance(n)
    assert isinstance(found, Pending) == is_unsettled(
        x.steps, lambda low, high, one: (high - low) * 2**n < 2 * one, n + 16, fuel
    )


@approximations_are_within_their_tolerance.control
def counts_bytes(x: Expression, n: int, fuel: int) -> Outcome[Rational]:
    """Turns the precision into bytes, and passes that on as bits."""
    return approximate(x, n // 8, fuel)


approximations_are_within_their_tolerance.pin(x=meaning(A_THIRD), n=40, fuel=60)


@proof(of=sign, using=[searches_take_the_first])
def signs_are_true(sign: Sign, x: AnyMeaning, fuel: Fuel) -> None:
    """A sign is that of the value, so 0 never gets one. It is pending just if no run from 16 bits
    up leaves out 0 and is free of doubt."""
    assume(fuel >= 0)
    assume(x.is_right(), "those are its true values")
    with steps():
        for k in turns(16, fuel):
            use(attempts_hold_the_value, x, 16, k)
            use(
                units_keep_order,
                Rational(0),
                x.value,
                2 ** attempt(x.steps, 16, k).found.precision,
            )
    try:
        found = sign(x.steps, fuel)
    except Undefined:
        assert not x.has_a_value()
        return
    if isinstance(found, Done):
        assert x.may_have_a_value()
        if x.has_a_value():
            assert found.value == (1 if x.value > 0 else -1) and x.value != 0
    assert isinstance(found, Pending) == is_unsettled(
        x.steps, lambda low, high, _: not low <= 0 <= high, 16, fuel
    )


@signs_are_true.control
def takes_0_for_positive(x: Expression, fuel: int) -> Outcome[Literal[-1, 1]]:
    """Answers when the fuel ends."""
    found = sign(x, fuel)
    return found if isinstance(found, Done) else Done(1)


signs_are_true.pin(x=meaning(NOUGHT), fuel=16)


@proof(of=is_between, using=[searches_take_the_first])
def bounds_are_judged_truly(
    is_between: IsBetween, x: AnyMeaning, a: Rational, b: Rational, start: Precision, fuel: Fuel
) -> None:
    """The answer says whether the value is strictly between a and b, which is what certifies
    digits. It is pending just if each run has points on both sides, or is in doubt."""
    assume(start >= 16 and fuel >= 0 and a < b)
    assume(x.is_right(), "those are its true values")
    with steps():
        for k in turns(start, fuel):
            use(attempts_hold_the_value, x, start, k)
            for u, v in ((a, x.value), (x.value, b), (a, b)):
                use(units_keep_order, u, v, attempt(x.steps, start, k).found.one)
    try:
        found = is_between(x.steps, a, b, start, fuel)
    except Undefined:
        assert not x.has_a_value()
        return
    if isinstance(found, Done):
        assert x.may_have_a_value()
        if x.has_a_value():
            assert found.value == (a < x.value < b)
    assert isinstance(found, Pending) == is_unsettled(
        x.steps,
        lambda low, high, one: not (low <= a * one < high or low < b * one <= high),
        start,
        fuel,
    )


@bounds_are_judged_truly.control
def allows_the_ends(
    x: Expression, a: Rational, b: Rational, start: int, fuel: int
) -> Outcome[bool]:
    """Allows a unit for rounding at each end."""
    return is_between(x, a - tolerance(start), b + tolerance(start), start, fuel)


bounds_are_judged_truly.pin(x=meaning(NOUGHT), a=Rational(0), b=Rational(1), start=16, fuel=16)


# Lemmas.


@lemma(using=[attempts_are_on_the_grid, runs_end])
def attempts_hold_the_value(x: AnyMeaning, start: Precision, k: Turn) -> None:
    """Each attempt is as sound as a run is."""
    assume(start >= 16 and k >= 0 and x.is_right())
    made, p = attempt(x.steps, start, k), doubled(start, k)
    with steps():
        unfold(attempt, x.steps, start, k)
        use(runs_hold_their_results, x.functions, x.steps(p), x.slots(p), p)
    if x.is_defined_at(p):
        assert not made.is_undefined
        assert not made.is_found or holds(made.found, x.value, made.found.precision)
    else:
        assert not made.is_sure


@lemma
def middles_are_near(e: Small, x: Rational, n: Bits) -> None:
    """The middle of an enclosure that is narrower than $2^{1-n}$ is near all that it holds."""
    assume(n >= 0 and e.precision >= 0)
    is_narrow = holds(e, x, e.precision) and (e.high - e.low) << n < 2 * e.one
    middle = Rational(e.low + e.high, 2 * e.one)
    with steps():
        if is_narrow:
            assert 2 * middle * e.one == e.low + e.high
            assert 2 * abs(middle - x) * e.one <= e.high - e.low
            use(scaling_monotone, 2 * abs(middle - x) * e.one, e.high - e.low, 2**n)
            assert abs(middle - x) * 2**n * e.one < e.one
            assert abs(middle - x) * 2**n < 1
    assert not is_narrow or abs(middle - x) < tolerance(n)


@lemma
def units_keep_order(a: Rational, x: Rational, one: Rational) -> None:
    """Two reals are in the same order in any units."""
    assume(one > 0)
    assert (a * one < x * one) == (a < x) and (x * one < a * one) == (x < a)
