"""Arb's evaluator agrees with the core's.

Statement: for each real that has a value, and each precision $n$ within its limits, the evaluator
built on Arb gives with enough fuel a rational strictly within $2^{-n}$, as the core's enclosures
and Taylor series do. It lists the roots that may have no value. Numerals are read and written as
the core does.

Why: Arb's balls always hold the true value, and the working precision grows until the ball is
small enough.

Not checked: precisions above 1,300 bits, which the tests cover. Arb itself is trusted there.

Source: the claims are our own.

Uses: real_laws
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Literal, Protocol

from compac.claims import answer, assume, claim
from compac.fast import numerals
from compac.fast.reals import Approximation, approximate, evaluate
from compac.kernel import Done, Outcome, Rational, Real, tolerance
from compac.strategies import (
    Calculation,
    Draw,
    elementary_arguments,
    indices,
    integers,
    large_cases,
    reals,
    sampled_from,
    sized,
)
from compac.strategies.reference import taylor


class Approximate(Protocol):
    def __call__(self, x: Real, n: int, fuel: int | None = None, /) -> Outcome[Rational]: ...


def many_bits(draw: Draw) -> int:
    return draw.towards(0, 1_300)


@claim(of=approximate, no_crosshair="it calls FLINT")
def arb_is_within_the_tolerance(
    fast: Approximate,
    x: Annotated[Calculation, reals(sized(8, proof=1, large=1_300))],
    n: Annotated[int, large_cases(sampled_from((70, 0, 200), "0, 70 or 200"), many_bits)],
) -> None:
    """With its default fuel, Arb gives a rational strictly within $2^{-n}$ of an expression."""
    outcome = fast(x.real(), n)
    assert isinstance(outcome, Done)
    assert abs(outcome.value - x.exact()) < tolerance(n)


FUNCTIONS: dict[str, Callable[[Real], Real]] = {
    "exp": Real.exp,
    "log": Real.log,
    "sin": Real.sin,
    "cos": Real.cos,
    "atan": Real.atan,
    "sqrt": Real.sqrt,
    "fifth root": lambda x: x.root(5),
    "times π": lambda x: x * Real.pi(),
}


@claim(of=approximate, no_crosshair="it calls FLINT")
def arb_agrees_with_the_series(
    fast: Approximate,
    function: Annotated[str, sampled_from(list(FUNCTIONS), " or ".join(FUNCTIONS))],
    sevenths: Annotated[int, integers(sized(-300, proof=-9), sized(300, proof=30))],
    n: Annotated[int, large_cases(sampled_from((70, 3, 10), "3, 10 or 70"), many_bits)],
) -> None:
    """Arb's value of each elementary function is within $2^{-n}$ of the core's, allowing for the
    core's own error."""
    assume(sevenths > 0 or function not in ("log", "sqrt"))
    x = FUNCTIONS[function](Real.of(Rational(sevenths, 7)))
    core = answer(x.approximate(n + 10, 2000 + 4 * n))
    assert abs(answer(fast(x, n)) - core) < tolerance(n) + tolerance(n + 10)


@claim(of=approximate, no_crosshair="it calls FLINT")
def arb_is_right_at_any_magnitude(
    fast: Approximate,
    arguments: Annotated[dict[str, Rational], elementary_arguments()],
    n: Literal[70, 140],
    degree: Annotated[int, integers(sized(1, proof=2, large=400), sized(9, proof=3, large=2_000))],
) -> None:
    """Given fuel enough, Arb has exp, log, sin, cos and atan within $2^{-n}$ however large or small
    the argument is, and has a root of 2 of any degree."""
    for function, x in arguments.items():
        outcome = fast(FUNCTIONS[function](Real.of(x)), n, 20_000)
        assert isinstance(outcome, Done), function
        assert taylor.is_within(function, x.fraction(), outcome.value.fraction(), n), function
    root = answer(fast(Real.of(2).root(degree), 20, 200)).fraction()
    assert (root - Fraction(1, 2**20)) ** degree < 2 < (root + Fraction(1, 2**20)) ** degree


@arb_is_within_the_tolerance.control
@arb_agrees_with_the_series.control
@arb_is_right_at_any_magnitude.control
def keeps_arbs_default_precision(x: Real, n: int, fuel: int | None = None) -> Outcome[Rational]:
    """Gives 53 bits, however many were asked for."""
    return approximate(x, min(n, 53), fuel)


Roots = Annotated[int, indices(sized(3, proof=3, large=320))]


@claim(of=evaluate, no_crosshair="it calls FLINT")
def roots_in_doubt_are_all_listed(
    fast: Callable[[Real, int, int], Approximation], safe: Roots, doubtful: Roots
) -> None:
    """Let $z$ be 0 in disguise. In a sum of square roots of $z$ and of $z^2$, those in doubt are
    just the roots of $z$."""
    zero = Real.pi() - Real.pi()
    roots = [zero.sqrt() for _ in range(doubtful)]
    total = sum([*roots, *((zero * zero).sqrt() for _ in range(safe))], Real.of(1))
    value, in_doubt = fast(total, 10, 128)
    assert abs(value - 1) < tolerance(10)
    assert sorted(map(id, in_doubt)) == sorted(map(id, roots))


@roots_in_doubt_are_all_listed.control
def stops_at_the_first_doubt(x: Real, n: int, fuel: int) -> Approximation:
    """Takes one root in doubt to be warning enough."""
    value, in_doubt = evaluate(x, n, fuel)
    return Approximation(value, in_doubt[:1])


@claim(of=numerals.read, no_crosshair="it reads text")
def numerals_agree_with_the_cores(
    read: Callable[[str], Rational],
    whole: Annotated[
        int, integers(sized(-999, proof=-4, large=-(2**2_000)), sized(999, proof=4, large=2**2_000))
    ],
    part: Annotated[int, integers(0, sized(999, proof=11, large=2**2_000))],
    places: Annotated[int, indices(sized(3, proof=3, large=5_000))],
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
