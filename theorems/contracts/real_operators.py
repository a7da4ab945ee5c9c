"""The operators and methods of a `Real` build the steps that they name.

Statement: each operator makes a node whose arguments are its operands, in order, and whose step has
the result that the operator stands for. A power by repeated squaring is the power. `approximate`
and `compare` ask about the real's own steps, and about those of the difference.

Why: by reading each, and for a power by induction on the bits of the exponent.

Not checked: the line of `Real.limit` that makes its node, and how the nodes are put in order, which
goes by their identity. Those are tested in `real_laws`. The operands here are constants, though of
any real value: no operator looks inside one.

Source: standard.

Uses: step_laws, search_laws, powers, remainders
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from compac.claims import assume, lemma, proof, steps, use
from compac.kernel import Name, Outcome, Rational, Real, Undefined, tolerance
from compac.kernel.analysis.real import Operand, power
from compac.kernel.analysis.real_steps import Expression, approximate, sign
from compac.strategies import counts, integers
from compac.theorems.contracts.search_laws import (
    AnyExpression,
    Bits,
    Fuel,
    always,
    is_an_expression,
    searches_take_the_first,
)
from compac.theorems.contracts.step_laws import (
    A_THIRD,
    LAWS,
    NOUGHT,
    THIRD,
    Functions,
    Precision,
    is_result,
)
from compac.theorems.lemmas.power_series import (
    TRIVIAL,
    Elementary,
    is_atan,
    is_exp,
    is_log,
    is_sin_and_cos,
)
from compac.theorems.lemmas.powers import power_add
from compac.theorems.lemmas.remainders import division_unique, division_with_remainder

Exponent = Annotated[int, integers(-40, 40)]


@dataclass(frozen=True)
class Terms:
    """A sequence of constants."""

    value: Callable[[int], Rational]

    def __call__(self, n: int) -> Real:
        return Real.of(self.value(n))


def has_result(real: Real, f: Elementary, z: Rational, p: int) -> bool:
    """Whether z is the result of the last step of a real whose arguments are constants."""
    given = [argument._step() for argument in real._operands(p)]
    slots = [Rational(0), *(step.value for step in given)]
    step = real._step(*range(1, len(slots)))
    are_constants = all(one.operation == "constant" for one in given)
    return are_constants and is_result(f, step, slots[step.left], slots[step.right], z, p)


@proof(of=Real.__rsub__, using=LAWS)
def operators_build_their_steps(
    subtract_from: Callable[[Real, Rational], Real],
    f: Functions,
    x: Rational,
    y: Rational,
    z: Rational,
    name: Name[Rational],
    degree: Annotated[int, counts(1, 5)],
    p: Precision,
) -> None:
    """Each operator or method builds a step whose result is what it stands for, and nothing else.
    A rational may be on either side."""
    assume(p >= 0 and degree >= 1)
    a, b = Real.of(x), Real.of(y)

    def is_z(real: Real) -> bool:
        return has_result(real, f, z, p)

    assert is_z(a) == is_z(Real.of(a)) == (z == x)
    assert is_z(Real.named(name)) == (abs(name(p) - z) < tolerance(p))
    assert is_z(Real("limit", (), Terms(name))) == (abs(name(p // 2) - z) <= tolerance(p // 2))
    assert is_z(a + b) == is_z(a + y) == is_z(b.__radd__(x)) == (z == x + y)
    assert is_z(a - b) == is_z(a - y) == is_z(subtract_from(b, x)) == (z == x - y)
    assert is_z(a * b) == is_z(a * y) == is_z(b.__rmul__(x)) == (z == x * y)
    assert is_z(a / b) == is_z(a / y) == is_z(b.__rtruediv__(x)) == (y != 0 and z == x / y)
    assert is_z(-a) == (z == -x) and is_z(abs(a)) == (z == abs(x))
    assert is_z(a.min(y)) == (z == min(x, y)) and is_z(a.max(y)) == (z == max(x, y))
    assert is_z(a.sqrt()) == (z >= 0 and z * z == x)
    assert is_z(a.root(degree)) == (z**degree == x and (z >= 0 or degree % 2 == 1))
    assert is_z(a.exp()) == (is_exp(f, x) and z == f.exp(x))
    assert is_z(a.log()) == (x > 0 and is_log(f, x) and z == f.log(x))
    assert is_z(a.sin()) == (is_sin_and_cos(f, x) and z == f.sin(x))
    assert is_z(a.cos()) == (is_sin_and_cos(f, x) and z == f.cos(x))
    assert is_z(a.atan()) == (is_atan(f, x) and z == f.atan(x))
    assert is_z(Real.pi()) == (is_atan(f, Rational(1)) and z == 4 * f.atan(Rational(1)))


@operators_build_their_steps.control
def subtracts_in_the_order_given(real: Real, other: Rational) -> Real:
    """Takes `1 - x` for `x - 1`, as is right for a sum."""
    return real - other


operators_build_their_steps.pin(
    f=TRIVIAL, x=Rational(0), y=Rational(1), z=Rational(1), name=Name(Rational), degree=1, p=16
)


@proof(of=power)
def repeated_squaring_gives_the_power(
    power: Callable[[Rational, int], Rational], x: Rational, n: Exponent
) -> None:
    """On numbers, the products that make a real's power give that power."""
    assume(x != 0 or n >= 0)
    assert power(x, n) == (x**n if n >= 0 else (1 / x) ** -n)


@repeated_squaring_gives_the_power.invariant(
    decreases=lambda exponent, highest: exponent >> highest
)
def some_bit_is_left(base: Rational, exponent: int, highest: int) -> bool:
    if highest >= 0:
        use(one_more_bit, base, exponent, highest)
    return highest >= 0 and exponent >> highest >= 1


@repeated_squaring_gives_the_power.invariant(loop=1)
def is_the_power_of_the_leading_bits(
    base: Rational, exponent: int, result: Rational, highest: int, done: int
) -> bool:
    if done < highest:
        use(one_more_bit, base, exponent, highest - done - 1)
    return result == base ** (exponent >> (highest - done))


@repeated_squaring_gives_the_power.control
def forgets_the_reciprocal(x: Rational, n: int) -> Rational:
    """Takes the absolute value of the exponent, and leaves the base."""
    return power(x, abs(n))


def arithmetic_value(real: Real) -> Rational:
    """Of a real that is made of constants, sums, products and quotients."""
    step = real._step()
    if step.operation == "constant":
        return step.value
    x, y = map(arithmetic_value, real._arguments)
    assert step.operation in ("add", "mul", "div")
    return x + y if step.operation == "add" else x * y if step.operation == "mul" else x / y


@proof(of=Real.__pow__)
def small_powers_of_a_real_are_right(raised: Callable[[Real, int], Real], x: Rational) -> None:
    """The power of a real is made by that repeated squaring. Its power 0 still needs a value."""
    assume(x != 0)
    a = Real.of(x)
    assert arithmetic_value(raised(a, 5)) == x**5 and arithmetic_value(raised(a, -2)) * x * x == 1
    assert arithmetic_value(raised(a, 0)) == 1 and len(raised(a, 0)._arguments) > 0


@small_powers_of_a_real_are_right.control
def answers_1_at_once(real: Real, n: int) -> Real:
    """Gives 1 for the power 0 even of what has no value."""
    return Real.of(1) if n == 0 else real**n


class Listed(Real):
    """A real whose steps are given, and so are those of its difference from a rational."""

    def __init__(self, own: Expression, less: Callable[[Rational], Expression]) -> None:
        self.own, self.less = own, less

    def _expression(self) -> Expression:
        return self.own

    def __sub__(self, other: Operand) -> Real:
        assert isinstance(other, Rational)
        return Listed(self.less(other), self.less)


@proof(of=Real.compare, using=[searches_take_the_first])
def a_real_is_asked_through_its_steps(
    compare: Callable[[Real, Rational, int], Outcome[Literal[-1, 1]]],
    own: AnyExpression,
    gap: AnyExpression,
    q: Rational,
    n: Bits,
    fuel: Fuel,
) -> None:
    """A real's approximation is that of its steps, and a comparison is a difference's sign."""
    assume(n >= 0 and fuel >= 0 and is_an_expression(own) and is_an_expression(gap))
    x = Listed(own, lambda other: gap if other == q else own)
    try:
        near, order = approximate(own, n, fuel), sign(gap, fuel)
    except Undefined:
        return
    assert x.approximate(n, fuel) == near and compare(x, q, fuel) == order


@a_real_is_asked_through_its_steps.control
def ignores_the_other(x: Real, other: Rational, fuel: int) -> Outcome[Literal[-1, 1]]:
    """Gives the sign of the real itself."""
    return sign(x._expression(), fuel)


a_real_is_asked_through_its_steps.pin(
    own=always(A_THIRD[0]), gap=always(NOUGHT[0]), q=THIRD, n=0, fuel=16
)


@lemma
def one_more_bit(x: Rational, n: Exponent, k: Bits) -> None:
    """To take one more bit of an exponent is to square, and to multiply if the bit is 1."""
    assume(n >= 0 and k >= 0)
    longer, shorter = n >> k, n >> (k + 1)
    with steps():
        use(division_with_remainder, n, 2**k)
        assert longer >= 0
        use(division_unique, n, 2 ** (k + 1), longer // 2, n % 2**k + longer % 2 * 2**k)
        use(power_add, x, shorter, shorter)
        use(power_add, x, shorter + shorter, 1)
    square = x**shorter * x**shorter
    assert 0 <= shorter == longer // 2 and x**longer == (square * x if longer % 2 else square)
