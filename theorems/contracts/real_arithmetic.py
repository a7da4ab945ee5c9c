"""Arithmetic on computable reals.

Statement: the computable reals are closed under the field operations, absolute value, minimum,
maximum, roots, limits of computable sequences with a known rate, and the elementary functions,
wherever these are defined.

Why: each operation on closed intervals that rounds outwards keeps the true value inside, and
the intervals close in on it as the working precision grows.

Checked: each operation on enclosures against its exact range; whole expressions against fractions;
roots by their powers; the series against plain Taylor sums. Large cases have over a thousand
operations, precisions of 1,300 to 3,000 bits, arguments past $10^{±308}$, and roots of degree over
400.

Not checked: greater sizes than those.

Source: standard.

Uses: rational_laws

Claims by sentence:
  "the computable reals are closed under": approximations_are_within_the_tolerance,
    functions_are_right_at_any_magnitude, high_powers_and_roots_are_right,
    rational_operands_are_taken_exactly, identities_hold_and_signs_are_right
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias, TypeVar

from compac.claims import answer, assume, claim, telling
from compac.kernel import Done, Outcome, Pending, Rational, Real, Undefined, tolerance
from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.strategies import sampled_from
from compac.strategies.named.arithmetic import Eighths, Thirds, WorkingBits
from compac.strategies.named.numbers import OneToFive
from compac.strategies.named.operands import (
    Arguments,
    AroundADouble,
    End,
    ExponentAndDegree,
    Expression,
    ExtraBits,
    ExtraBitsOfPi,
    GridBits,
    OperandBits,
    OutputBits,
    PastADouble,
)
from compac.strategies.reference import taylor

Approximate: TypeAlias = Callable[[Real, int, int], Outcome[Rational]]
T = TypeVar("T")
Binary: TypeAlias = Callable[[T, T], T]


@claim(of=Real.approximate)
def approximations_are_within_the_tolerance(
    approximate: Approximate, x: Expression, n: OutputBits, fuel: WorkingBits
) -> None:
    """With enough fuel an expression is approximated strictly within $2^{-n}$ of its value, and
    less fuel gives no other answer."""
    outcome = approximate(x.real(), n, 10_000 + 100 * n)
    assert isinstance(outcome, Done)
    assert abs(outcome.value - x.exact()) < tolerance(n)
    assert approximate(x.real(), n, fuel) in (outcome, Pending())


@approximations_are_within_the_tolerance.control
def works_at_the_precision_asked_for(x: Real, n: int, fuel: int) -> Outcome[Rational]:
    """Uses one guard bit, and trusts the middle of whatever comes out."""
    found = next(x._enclosures(n + 1, fuel), None)
    return Pending() if found is None else Done(Rational(found.low + found.high, 2 * found.one))


_ON_BOTH: dict[str, tuple[Binary[Enclosure], Binary[Fraction]]] = {
    "+": (operator.add, operator.add),
    "-": (operator.sub, operator.sub),
    "*": (operator.mul, operator.mul),
    "/": (operator.truediv, operator.truediv),
    "min": (Enclosure.minimum, min),
    "max": (Enclosure.maximum, max),
    "abs": (lambda x, _: abs(x), lambda x, _: abs(x)),
    "2/3": (lambda x, _: x.scaled(2, 3), lambda x, _: x * 2 / 3),
}


def enclose(operation: str, x: Enclosure, y: Enclosure) -> Enclosure:
    return _ON_BOTH[operation][0](x, y)


@claim(of=enclose)
def enclosures_round_outwards_and_no_further(
    apply: Callable[[str, Enclosure, Enclosure], Enclosure],
    a: End,
    b: End,
    c: End,
    d: End,
    bits: GridBits,
) -> None:
    """Each operation on enclosures gives the least interval on the grid that holds every value. It
    refuses just a divisor that may be 0, and a product too large for its precision."""
    x, y, one = (
        Enclosure(min(a, b), max(a, b), bits),
        Enclosure(min(c, d), max(c, d), bits),
        2**bits,
    )

    def least(values: list[Fraction]) -> Enclosure:
        return Enclosure(math.floor(min(values) * one), math.ceil(max(values) * one), bits)

    xs, ys = (
        [Fraction(k, one) for k in (e.low, 0, e.high) if e.low <= k <= e.high] for e in (x, y)
    )
    for operation, (_, exact) in _ON_BOTH.items():
        try:
            found: object = apply(operation, x, y)
        except (TooCoarse, Undefined) as refusal:
            found = type(refusal)
        if operation == "/" and 0 in ys:
            assert found is (TooCoarse if any(ys) else Undefined)
            continue
        values = [exact(p, q) for p in xs for q in ys]
        too_large = operation == "*" and max(map(abs, values)) * one > one**2 - 1
        assert found == (TooCoarse if too_large else least(values)), operation
    times, over = abs(c) + 1, abs(d) + 1
    assert x.scaled(times, over) == least([p * times / over for p in xs])
    assert x.widened(times) == Enclosure(x.low - times, x.high + times, bits)
    assert x.size == max(abs(a), abs(b))
    assert Enclosure.around(Rational(a, over), bits) == least([Fraction(a, over)])


@enclosures_round_outwards_and_no_further.control
def multiplies_like_ends(operation: str, x: Enclosure, y: Enclosure) -> Enclosure:
    """Takes low times low and high times high, which is right only for positive numbers."""
    if operation == "*":
        return x.between(x.low * y.low // x.one, -(-x.high * y.high // x.one))
    return enclose(operation, x, y)


@claim(of=Enclosure.root)
def roots_are_the_nearest_on_the_outside(
    root: Callable[[Enclosure, int], Enclosure], a: End, b: End, degree: OneToFive, bits: GridBits
) -> None:
    """The root of an enclosure is the least interval on the grid whose power covers it. An even
    root is undefined just if the whole enclosure is negative."""
    x, scale = Enclosure(min(a, b), max(a, b), bits), 2 ** (bits * (degree - 1))
    try:
        found = root(x, degree)
    except Undefined:
        assert x.high < 0 and degree % 2 == 0
        return

    def power(k: int) -> int:
        """With the sign of k, so that it only grows."""
        return k * int(abs(k) ** (degree - 1))

    low = x.low if degree % 2 else max(x.low, 0)
    assert power(found.low) <= low * scale < power(found.low + 1)
    assert power(found.high - 1) < x.high * scale <= power(found.high)
    assert x.high >= 0 or degree % 2 == 1


@roots_are_the_nearest_on_the_outside.control
def rounds_both_ends_down(x: Enclosure, degree: int) -> Enclosure:
    """Takes the integer root of each end."""
    return x.between(x.root(degree).low, x.between(x.high, x.high).root(degree).low)


def sum_series(function: str, x: Enclosure) -> Enclosure:
    if function in ("sin", "cos"):
        return series.sin_and_cos(x)[function == "cos"]
    return {"exp": series.exp, "log": series.log, "atan": series.atan}[function](x)


@claim(of=sum_series)
def series_enclose_their_functions(
    enclosed: Callable[[str, Enclosure], Enclosure],
    function: Literal["exp", "sin", "cos", "log", "atan"],
    eighths: Eighths,
    extra: ExtraBits,
) -> None:
    """The series for exp, sin, cos, log and atan each enclose the function's value, and lose at
    most 14 of the working bits, and one more for each doubling of those past 64."""
    assume(function != "log" or eighths > 0)
    x = Fraction(eighths, 8)
    found = enclosed(function, Enclosure.around(Rational(x), 20 + extra))
    low, high = Fraction(found.low, found.one), Fraction(found.high, found.one)
    telling(eighths != 0)
    assert found.high - found.low < 2**14 * max(high, Fraction(1)) * (1 + extra // 64)
    assert taylor.lies_between(function, x, low, high, found.precision)


@series_enclose_their_functions.control
def forgets_the_error(function: str, x: Enclosure) -> Enclosure:
    """Rounds to the nearest point of the grid, as if that were exact."""
    nearest = round(getattr(math, function)(x.low / x.one) * x.one)
    return x.between(nearest, nearest)


@claim(of=series.pi)
def pi_is_enclosed_closely(pi: Callable[[int], Enclosure], extra: ExtraBitsOfPi) -> None:
    """The enclosure of $π$ holds 4 atan 1, and is at most 32 units wide for each working bit."""
    found = pi(20 + extra)
    low, high = (Fraction(end, 4 * found.one) for end in (found.low, found.high))
    assert found.precision == 20 + extra and found.high - found.low <= 32 * found.precision
    assert taylor.lies_between("atan", Fraction(1), low, high, found.precision)


pi_is_enclosed_closely.control(
    lambda precision: Enclosure.around(Rational(22, 7), precision),
    name="takes_22_sevenths",
    why="Encloses an approximation, and forgets its error.",
)


@claim(of=Real.approximate)
def functions_are_right_at_any_magnitude(
    approximate: Approximate, arguments: Arguments, n: PastADouble
) -> None:
    """Each of exp, log, sin, cos and atan is approximated within $2^{-n}$, however large or small
    its argument is."""
    for function, x in arguments.items():
        outcome = approximate(getattr(Real.of(x), function)(), n, 20_000)
        assert isinstance(outcome, Done), function
        assert taylor.is_within(function, x.fraction(), outcome.value.fraction(), n), function


@functions_are_right_at_any_magnitude.control
def rounds_to_a_double(x: Real, n: int, fuel: int) -> Outcome[Rational]:
    """Keeps only the first 53 bits of the value."""
    return Done(Rational(float(answer(x.approximate(n, fuel)))))


@claim(of=Real.approximate)
def high_powers_and_roots_are_right(approximate: Approximate, orders: ExponentAndDegree) -> None:
    """The power $k$ of $1 + 1/k^2$ is from $1 + 1/k$ to $1/k^2$ more, and the root of 2 of any
    degree lies between the numbers whose powers lie on either side of 2."""
    k, degree = orders
    n = 2 * k.bit_length() + 60
    power = approximate(Real.of(1 + Rational(1, k * k)) ** k, n, 16 * n)
    root = approximate(Real.of(2).root(degree), 20, 200)
    assert isinstance(power, Done) and isinstance(root, Done)
    assert -tolerance(n) < power.value - 1 - Rational(1, k) < Rational(1, k * k)
    low, high = (root.value.fraction() + Fraction(side, 2**20) for side in (-1, 1))
    assert low**degree < 2 < high**degree


high_powers_and_roots_are_right.control(
    lambda x, n, fuel: x.approximate(n // 8, fuel),
    name="counts_bytes",
    why="Turns the precision into bytes, and passes that on as bits.",
)


@claim(of=Real.approximate)
def rational_operands_are_taken_exactly(
    approximate: Approximate, p: Rational, q: Rational, n: OperandBits
) -> None:
    """A rational on either side of an operation on a real counts with all of its digits."""
    x = Real.of(p)
    sides = [(x + q, p + q), (x - q, p - q), (q - x, q - p), (x * q, p * q)]
    sides += [(x.min(q), min(p, q)), (x.max(q), max(p, q))]
    sides += [(x / q, p / q), (q / x, q / p)] if p and q else []
    for real, value in sides:
        outcome = approximate(real, n, 100_000)
        assert isinstance(outcome, Done) and abs(outcome.value - value) < tolerance(n)


rational_operands_are_taken_exactly.control(rounds_to_a_double)

_IDENTITIES: dict[str, Callable[[Real, Rational], tuple[Real, Rational]]] = {
    "log(exp x) = x": lambda x, q: (x.exp().log(), q),
    "sin(x + π) + sin x = 0": lambda x, _: ((x + Real.pi()).sin() + x.sin(), Rational(0)),
    "tan(atan x) = x": lambda x, q: (x.atan().sin() / x.atan().cos(), q),
    "∛(x³) = x": lambda x, q: ((x**3).root(3), q),
    "(2 + x)·3/(8 - x)": lambda x, q: (3 * (2 + x**1) * (1 / (8 - x)), 3 * (2 + q) / (8 - q)),
    "sin(π/6) = 1/2": lambda x, _: ((Real.pi() / 6).sin(), Rational(1, 2)),
    "1/(1 - x/7)^-5 = (1 - x/7)^5": lambda x, q: (1 / (1 - x / 7) ** -5 * x**0, (1 - q / 7) ** 5),
}


@claim(of=Real.approximate)
def identities_hold_and_signs_are_right(
    approximate: Approximate,
    identity: Annotated[str, sampled_from(list(_IDENTITIES), "seven identities")],
    thirds: Thirds,
    n: AroundADouble,
) -> None:
    """The two sides of each identity agree to $2^{-n}$ and are not called apart, while a value
    that is $2^{-n}$ off is put on the correct side."""
    x, value = _IDENTITIES[identity](Real.of(Rational(thirds, 3)), Rational(thirds, 3))
    outcome = approximate(x, n, 1000 + 4 * n)
    assert isinstance(outcome, Done) and abs(outcome.value - value) < tolerance(n)
    assert x.compare(value, 64) == Pending()
    assert x.compare(value + tolerance(n), 1000 + 4 * n) == Done(-1)
    assert x.compare(value - tolerance(n), 1000 + 4 * n) == Done(1)


identities_hold_and_signs_are_right.control(works_at_the_precision_asked_for)
