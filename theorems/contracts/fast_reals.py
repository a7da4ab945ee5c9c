"""Arb's evaluator agrees with the core's.

Statement: for each real that has a value, and each precision $n$ within its limits, the evaluator
built on Arb gives with enough fuel a rational strictly within $2^{-n}$, as the core's enclosures
and Taylor series do. Numerals are read and written as the core does.

Why: Arb's balls always hold the true value, and the working precision grows until the ball is
small enough.

Checked: field operations, roots, names and limits against fractions; each elementary function
against the core's series, and at arguments past $10^{±308}$ against plain Taylor sums; roots of
degree over 400; numerals of over a thousand digits against the core's.

Not checked: precisions above 1,300 bits, which the tests cover. Arb itself is trusted there.

Source: the claims are our own.

Uses: real_arithmetic

Claims by sentence:
  "the evaluator built on Arb": arb_is_within_the_tolerance, arb_agrees_with_the_series,
    arb_is_right_at_any_magnitude
  "Numerals are read and written": numerals_agree_with_the_cores
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, TypeAlias

from compac.claims import answer, assume, claim
from compac.fast import numerals
from compac.fast.reals import approximate
from compac.kernel import Done, Outcome, Rational, Real, tolerance
from compac.strategies import sampled_from
from compac.strategies.named.arithmetic import Sevenths
from compac.strategies.named.operands import (
    Arguments,
    AroundADouble,
    Decimals,
    Degree,
    Expression,
    FarPastADouble,
    PastADouble,
    Places,
    WholePart,
)
from compac.strategies.reference import taylor

Approximate: TypeAlias = Callable[[Real, int], Outcome[Rational]]


@claim(of=approximate)
def arb_is_within_the_tolerance(fast: Approximate, x: Expression, n: FarPastADouble) -> None:
    """With its default fuel, Arb gives a rational strictly within $2^{-n}$ of an expression."""
    outcome = fast(x.real(), n)
    assert isinstance(outcome, Done)
    assert abs(outcome.value - x.exact()) < tolerance(n)


_FUNCTIONS: dict[str, Callable[[Real], Real]] = {
    "exp": Real.exp,
    "log": Real.log,
    "sin": Real.sin,
    "cos": Real.cos,
    "atan": Real.atan,
    "sqrt": Real.sqrt,
    "fifth root": lambda x: x.root(5),
    "times π": lambda x: x * Real.pi(),
}


@claim(of=approximate)
def arb_agrees_with_the_series(
    fast: Approximate,
    function: Annotated[
        str, sampled_from(list(_FUNCTIONS), "exp, log, sin, cos, atan, two roots, or times π")
    ],
    sevenths: Sevenths,
    n: AroundADouble,
) -> None:
    """Arb's value of each elementary function is within $2^{-n}$ of the core's, allowing for the
    core's own error."""
    assume(sevenths > 0 or function not in ("log", "sqrt"))
    x = _FUNCTIONS[function](Real.of(Rational(sevenths, 7)))
    core = answer(x.approximate(n + 10, 2000 + 4 * n))
    assert abs(answer(fast(x, n)) - core) < tolerance(n) + tolerance(n + 10)


@arb_is_within_the_tolerance.control
@arb_agrees_with_the_series.control
def keeps_arbs_default_precision(x: Real, n: int) -> Outcome[Rational]:
    """Gives 53 bits, however many were asked for."""
    return approximate(x, min(n, 53))


@claim(of=approximate)
def arb_is_right_at_any_magnitude(
    fast: Callable[[Real, int, int], Outcome[Rational]],
    arguments: Arguments,
    n: PastADouble,
    degree: Degree,
) -> None:
    """Given fuel enough, Arb has exp, log, sin, cos and atan within $2^{-n}$ however large or small
    the argument is, and has a root of 2 of any degree."""
    for function, x in arguments.items():
        outcome = fast(getattr(Real.of(x), function)(), n, 20_000)
        assert isinstance(outcome, Done), function
        assert taylor.is_within(function, x.fraction(), outcome.value.fraction(), n), function
    root = answer(fast(Real.of(2).root(degree), 20, 200)).fraction()
    assert (root - Fraction(1, 2**20)) ** degree < 2 < (root + Fraction(1, 2**20)) ** degree


arb_is_right_at_any_magnitude.control(
    lambda x, n, _: keeps_arbs_default_precision(x, n),
    name="keeps_arbs_default_precision",
    why="Gives 53 bits, however many were asked for.",
)


@claim(of=numerals.read)
def numerals_agree_with_the_cores(
    read: Callable[[str], Rational], whole: WholePart, part: Decimals, places: Places
) -> None:
    """The fast code reads each form of numeral to the core's value, and writes that back in lowest
    terms, or as a nearest decimal."""
    point = f"{whole}.{part}"
    for text in (f"{whole:+}", f"{whole:03}/{part + 1}", point, f"{point}e{places - 2}"):
        value = read(text)
        assert value == Rational(text)
        assert numerals.write(value) == str(Rational(text))
        assert 2 * 10**places * abs(Rational(numerals.decimal(value, places)) - value) <= 1


@numerals_agree_with_the_cores.control
def adds_the_decimals_to_the_whole(text: str) -> Rational:
    """Reads -1.5 as -1 + 0.5."""
    whole, point, rest = text.partition(".")
    return Rational(whole) + Rational(f"0.{rest}") if point and "e" not in text else Rational(text)
