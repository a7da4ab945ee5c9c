"""Arithmetic on computable reals.

Statement: the computable reals are closed under the field operations, absolute value, minimum,
maximum, roots, limits of computable sequences with a known rate, and the elementary functions,
wherever these are defined. A real is evaluated at working precisions that don't depend on the fuel,
and answers at the first that is enough. Two names are told apart once their entries show it.

Why: each operation on enclosures keeps the true value inside, and they close in on it as the
working precision grows. More fuel must keep an answer, so it only adds finer precisions.

Not checked: more than 1,300 operations or 3,000 bits, and roots of degree over 460.

Source: standard. The exact amounts of fuel are our own.

Uses: rational_laws, enclosure_laws, series_laws
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from compac.claims import answer, claim, telling
from compac.kernel import Done, Name, Outcome, Pending, Rational, Real, compare, tolerance
from compac.strategies import (
    Calculation,
    counts,
    elementary_arguments,
    indices,
    integers,
    large_cases,
    reals,
    sampled_from,
    sized,
    tuples,
)
from compac.strategies.reference import taylor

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


@approximation_is_within_tolerance.control
def works_at_the_precision_asked_for(x: Real, n: int, fuel: int) -> Outcome[Rational]:
    """Uses one guard bit, and trusts the middle of whatever comes out."""
    found = next(x._enclosures(n + 1, fuel), None)
    return Pending() if found is None else Done(Rational(found.low + found.high, 2 * found.one))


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


@claim(of=Real.approximate, no_crosshair="it shifts integers")
def rational_operands_are_exact(
    approximate: Approximate, p: Rational, q: Rational, n: Precision
) -> None:
    """A rational on either side of an operation on a real counts with all of its digits."""
    x = Real.of(p)
    sides = [(x + q, p + q), (x - q, p - q), (q - x, q - p), (x * q, p * q)]
    sides += [(x.min(q), min(p, q)), (x.max(q), max(p, q))]
    if p != 0 and q != 0:
        sides += [(x / q, p / q), (q / x, q / p)]
    for real, value in sides:
        outcome = approximate(real, n, 100_000)
        assert isinstance(outcome, Done) and abs(outcome.value - value) < tolerance(n)


@functions_are_right_at_any_magnitude.control
@rational_operands_are_exact.control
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


# What an evaluation reads, and when it answers.


@claim(of=Real.approximate)
def first_sufficient_precision_answers(
    approximate: Approximate,
    n: Annotated[int, counts(0, sized(3, proof=3, large=3_000))],
    excess: Literal[-1, 0, 1],
) -> None:
    """A real is evaluated at $n + 16$ bits, then at twice that, and answers at the first precision
    within its fuel at which its error is below $2^{-n}$. A comparison starts at 16 bits.

    A factor magnifies the error of a name, or of a limit, to just under, at or over that bound.
    """
    read: list[int] = []

    def zero(precision: int) -> Rational:
        read.append(precision)
        return Rational(0)

    first, enough = n + 16, excess < 0
    magnified = Real.named(Name(zero)) * (2**16 + excess)
    assert approximate(magnified, n, first - 1) == Pending()
    assert approximate(magnified, n, first) == (Done(Rational(0)) if enough else Pending())
    assert approximate(magnified, n, 2 * first) == Done(Rational(0))
    assert read == ([first] if enough else [first, 2 * first])
    limit = Real.limit(lambda _: Real.of(0)) * (Rational(2) ** (first // 2 - n) + excess)
    assert n > 16 or isinstance(approximate(limit, n, first), Done) == enough
    for sign in (1, -1):
        assert Real.of(sign * tolerance(16)).compare(0, 16) == Done(sign)
        assert Real.of(sign * tolerance(17)).compare(0, 31) == Pending()


@first_sufficient_precision_answers.control
def finishes_the_round(x: Real, n: int, fuel: int) -> Outcome[Rational]:
    """Looks at the fuel only after doubling, and so works past it."""
    return x.approximate(n, 2 * fuel)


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


@claim(of=compare)
def names_are_apart_iff_balls_disjoint(
    apart: Callable[[Name[Rational], Name[Rational], int], Outcome[int]],
    eighths: Annotated[int, integers(-99, 99)],
    n: Annotated[int, indices(3)],
) -> None:
    """Entries 0 to $n$ tell two constant names apart just if they differ by at least $2^{1-n}$,
    so that their open balls at most touch."""
    outcome = apart(Name.constant(Rational(eighths, 8)), Name.constant(Rational(0)), n + 1)
    needed = 16 // 2**n
    expected = Done(1) if eighths >= needed else Done(-1) if eighths <= -needed else Pending()
    assert outcome == expected


@names_are_apart_iff_balls_disjoint.control
def reads_one_entry_too_few(a: Name[Rational], b: Name[Rational], fuel: int) -> Outcome[int]:
    """Counts entries from 1."""
    return compare(a, b, fuel - 1)
