"""Arithmetic on computable reals.

Statement: the computable reals are closed under the field operations, absolute value, minimum,
maximum, roots, limits of computable sequences with a known rate, and the elementary functions,
wherever these are defined. A term that occurs many times is evaluated once. Two names are told
apart once their entries show it.

Why: a real is put in order as a list of steps, of which `evaluation_laws` and `real_convergence`
prove this. That order goes by the identity of nodes, which no proof reads, so it is tested here.

Not checked: more than 1,300 operations or 3,000 bits, and roots of degree over 460.

Source: standard.

Uses: rational_laws, evaluation_laws, real_convergence, real_operators
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from compac.claims import answer, assume, claim, proof, some, telling
from compac.kernel import Done, Name, Outcome, Pending, Rational, Real, compare, tolerance
from compac.kernel.analysis.enclosure import TooCoarse
from compac.kernel.analysis.real_steps import run
from compac.strategies import (
    Calculation,
    counts,
    elementary_arguments,
    integers,
    large_cases,
    reals,
    sampled_from,
    sized,
    tuples,
)
from compac.strategies.reference import taylor
from compac.theorems.contracts.rational_laws import tolerance_is_positive

Approximate: TypeAlias = Callable[[Real, int, int], Outcome[Rational]]
"""Takes a real, a precision and fuel."""

Precision = Annotated[
    int, large_cases(sampled_from((70, 3, 10), "3, 10 or 70"), lambda draw: draw.towards(0, 1_300))
]
"""On either side of the 53 bits of a double."""

# Values.


@claim(of=Real.approximate)
def approximation_is_within_tolerance(
    approximate: Approximate,
    x: Annotated[Calculation, reals(sized(8, proof=1, large=1_300))],
    n: Annotated[int, counts(0, sized(80, proof=1, large=1_300))],
    fuel: Literal[40, 200],
) -> None:
    """With enough fuel an expression is approximated strictly within $2^{-n}$ of its value, and
    less fuel gives no other answer."""
    outcome = approximate(x.real(), n, 10_000 + 100 * n)
    assert isinstance(outcome, Done)
    assert abs(outcome.value - x.exact()) < tolerance(n)
    assert approximate(x.real(), n, fuel) in (outcome, Pending())


# Each limit makes a new term, whose identity must not pass to the next.
TWO_LIMITS = ("add", 1, 0), ("limit from above", 2, 0), ("mul", 3, 1), ("limit from above", 4, 0)
approximation_is_within_tolerance.pin(
    x=Calculation((Rational(0), Rational(1, 3)), (*TWO_LIMITS, ("div", 5, 4))), n=0, fuel=40
)


@approximation_is_within_tolerance.control
def works_at_the_precision_asked_for(x: Real, n: int, fuel: int) -> Outcome[Rational]:
    """Uses one guard bit, and trusts the middle of whatever comes out."""
    try:
        found, _ = run(x._expression()(n + 1), n + 1)
    except TooCoarse:
        return Pending()
    return Done(Rational(found.low + found.high, 2 * found.one))


@claim(of=Real.approximate, no_crosshair="it sums series")
def functions_are_right_at_any_magnitude(
    approximate: Approximate,
    arguments: Annotated[dict[str, Rational], elementary_arguments()],
    n: Literal[70, 140],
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


EXPONENT_AND_DEGREE = large_cases(
    tuples(counts(1, 9), counts(1, 9)),
    lambda draw: (draw.towards(1, 2 ** draw.towards(0, 320)), draw.towards(1, 460)),
)


@claim(of=Real.approximate)
def powers_and_roots_are_right(
    approximate: Approximate, exponent_and_degree: Annotated[tuple[int, int], EXPONENT_AND_DEGREE]
) -> None:
    """The power $k$ of $1 + 1/k^2$ is from $1 + 1/k$ to $1/k^2$ more, and the root of 2 of any
    degree lies between the numbers whose powers lie on either side of 2."""
    k, degree = exponent_and_degree
    n = 2 * k.bit_length() + 60
    power = approximate(Real.of(1 + Rational(1, k * k)) ** k, n, 16 * n)
    root = approximate(Real.of(2).root(degree), 20, 200)
    assert isinstance(power, Done) and isinstance(root, Done)
    assert -tolerance(n) < power.value - 1 - Rational(1, k) < Rational(1, k * k)
    low, high = (root.value.fraction() + Fraction(side, 2**20) for side in (-1, 1))
    assert low**degree < 2 < high**degree


@powers_and_roots_are_right.control
def counts_bytes(x: Real, n: int, fuel: int) -> Outcome[Rational]:
    """Turns the precision into bytes, and passes that on as bits."""
    return x.approximate(n // 8, fuel)


IDENTITIES: dict[str, Callable[[Real, Rational], tuple[Real, Rational]]] = {
    "log(exp x) = x": lambda x, q: (x.exp().log(), q),
    "sin(x + π) + sin x = 0": lambda x, _: ((x + Real.pi()).sin() + x.sin(), Rational(0)),
    "tan(atan x) = x": lambda x, q: (x.atan().sin() / x.atan().cos(), q),
    "∛(x³) = x": lambda x, q: ((x**3).root(3), q),
    "(2 + x)·3/(8 - x)": lambda x, q: (3 * (2 + x**1) * (1 / (8 - x)), 3 * (2 + q) / (8 - q)),
    "sin(π/6) = 1/2": lambda x, _: ((Real.pi() / 6).sin(), Rational(1, 2)),
    "1/(1 - x/7)^-5 = (1 - x/7)^5": lambda x, q: (1 / (1 - x / 7) ** -5 * x**0, (1 - q / 7) ** 5),
}
"""From one number, as a real and as a rational, each makes a real and its exact value."""


@claim(of=Real.approximate, no_crosshair="it sums series")
def identities_hold_and_signs_are_right(
    approximate: Approximate,
    identity: Annotated[str, sampled_from(list(IDENTITIES), "seven identities")],
    thirds: Annotated[int, integers(sized(-20, proof=-2), sized(20, proof=2))],
    n: Precision,
) -> None:
    """The two sides of each identity agree to $2^{-n}$ and are not called apart, while a value
    that is $2^{-n}$ off is put on the correct side."""
    x, value = IDENTITIES[identity](Real.of(Rational(thirds, 3)), Rational(thirds, 3))
    outcome = approximate(x, n, 1000 + 4 * n)
    assert isinstance(outcome, Done) and abs(outcome.value - value) < tolerance(n)
    assert x.compare(value, 64) == Pending()
    assert x.compare(value + tolerance(n), 1000 + 4 * n) == Done(-1)
    assert x.compare(value - tolerance(n), 1000 + 4 * n) == Done(1)


identities_hold_and_signs_are_right.control(works_at_the_precision_asked_for)


# What is read.


@claim(of=Real.approximate)
def shared_subterm_is_evaluated_once(
    approximate: Approximate, k: Annotated[int, counts(0, sized(8, proof=8, large=3_000))]
) -> None:
    """A term that is added to itself $k$ times over is evaluated once, and not $2^k$ times."""
    asked: list[int] = []

    def term(n: int) -> Real:
        asked.append(n)
        return Real.of(1)

    x = Real.limit(term)
    for _ in range(k):
        x = x + x
    telling(k > 0)
    assert approximate(x / 2**k, 0, 16) == Done(Rational(1))
    assert asked == [8]


@shared_subterm_is_evaluated_once.control
def walks_the_tree(x: Real, n: int, fuel: int) -> Outcome[Rational]:
    """Evaluates each argument afresh, as a plain recursion would."""
    for argument in x._arguments:
        walks_the_tree(argument, n, fuel)
    return x.approximate(n, fuel)


@proof(of=compare, using=[tolerance_is_positive])
def names_are_apart_iff_balls_disjoint(
    apart: Callable[[Name[Rational], Name[Rational], int], Outcome[int]],
    a: Name[Rational],
    b: Name[Rational],
    fuel: Annotated[int, counts(0, 20)],
) -> None:
    """Two names are told apart just if their open balls are disjoint at some entry below the fuel.
    The order is that of the first such balls."""
    assume(fuel >= 0)

    def is_below(low: Name[Rational], high: Name[Rational], n: int) -> bool:
        return low(n) + tolerance(n) <= high(n) - tolerance(n)

    def are_disjoint(n: int) -> bool:
        return is_below(a, b, n) or is_below(b, a, n)

    if any(map(are_disjoint, range(fuel))):
        first = some(n for n in range(fuel) if are_disjoint(n))
        assert apart(a, b, fuel) == Done(-1 if is_below(a, b, first) else 1)
    else:
        assert isinstance(apart(a, b, fuel), Pending)


@names_are_apart_iff_balls_disjoint.control
def reads_one_entry_too_few(a: Name[Rational], b: Name[Rational], fuel: int) -> Outcome[int]:
    """Counts entries from 1."""
    return compare(a, b, max(fuel - 1, 0))


names_are_apart_iff_balls_disjoint.pin(
    a=Name(lambda _: Rational(2)), b=Name(lambda _: Rational(0)), fuel=1
)
