"""Domains of real expressions whose exact value is known, and of arguments for functions."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from compac.claims.domains import Draw, aspect, domain
from compac.kernel import Rational, Real
from compac.strategies.points import RealPoint, huge, name_errors
from compac.strategies.surds import Surd

_Way: TypeAlias = Callable[[Any, Any], Any]

# Each operation, on reals and then on fractions. The last three take a detour.
_WAYS: Mapping[str, tuple[_Way, _Way]] = {
    "add": (operator.add, operator.add),
    "sub": (operator.sub, operator.sub),
    "mul": (operator.mul, operator.mul),
    "div": (operator.truediv, operator.truediv),
    "min": (Real.min, min),
    "max": (Real.max, max),
    "neg": (lambda x, _: -x, lambda x, _: -x),
    "abs": (lambda x, _: abs(x), lambda x, _: abs(x)),
    "cube": (lambda x, _: x**3, lambda x, _: x**3),
    "root of the square": (lambda x, _: (x * x).sqrt(), lambda x, _: abs(x)),
    "limit from above": (lambda x, _: Real.limit(lambda n: x + Rational(1, 2**n)), lambda x, _: x),
    "limit from below": (lambda x, _: Real.limit(lambda n: x - Rational(1, 2**n)), lambda x, _: x),
}


def _fraction(x: Rational | RealPoint) -> Fraction:
    return (x if isinstance(x, Rational) else x.value.rational).fraction()


@dataclass(frozen=True)
class Calculation:
    """A real with shared subterms. Each step is an operation and two earlier positions.

    First come the `inputs`: rationals, some behind names that err by nearly all they may.
    """

    inputs: tuple[Rational | RealPoint, ...]
    steps: tuple[tuple[str, int, int], ...]

    def real(self) -> Real:
        terms = [
            Real.of(x) if isinstance(x, Rational) else Real.named(x.name()) for x in self.inputs
        ]
        for operation, left, right in self.steps:
            terms.append(_WAYS[operation][0](terms[left], terms[right]))
        return terms[-1]

    def exact(self) -> Rational:
        """The value, worked out in the standard library's fractions."""
        terms = list(map(_fraction, self.inputs))
        for operation, left, right in self.steps:
            terms.append(_WAYS[operation][1](terms[left], terms[right]))
        return Rational(terms[-1])


@domain(
    "a chain of 1 to {steps} operations on two of -2/3, -1/3, ..., 2/3, each one of + - × ÷ min "
    "max neg abs, a cube, the root of a square or a limit, with values below 2^200"
)
def reals(draw: Draw, steps: int) -> Calculation:
    """Expressions in the field operations, abs, min, max, roots and limits.

    A large case is as long as it may be, or starts from huge or tiny numbers.
    """
    way = aspect(draw, "long", "huge", "tiny")

    def leaf() -> Rational | RealPoint:
        if not draw.searching:
            return Rational(draw.index(5) - 2, 3)
        value = Rational(draw.integer(-40, 40), draw.choice((1, 3, 7, 2**20 + 1)))
        if way in ("huge", "tiny"):
            value = value * huge(draw, 1_300) if way == "huge" else value / huge(draw, 1_300)
        else:
            value *= draw.choice((1, 1, 2**24))  # large enough to use up the first guard bits
        return RealPoint(Surd(value), name_errors(draw)) if draw.index(2) else value

    def is_in_reach(value: Fraction) -> bool:
        if way is None:
            return abs(value) < 2**200
        return max(map(abs, value.as_integer_ratio())).bit_length() < (
            64 if way == "long" else 4_000
        )

    inputs, made = (leaf(), leaf()), []
    terms = list(map(_fraction, inputs))
    for last in range(1, 1 + draw.towards(1, min(steps, 4) if way in ("huge", "tiny") else steps)):
        operation, other = draw.choice(list(_WAYS)), draw.index(last + 1)
        defined = operation != "div" or terms[other] != 0
        if not (defined and is_in_reach(_WAYS[operation][1](terms[last], terms[other]))):
            operation, other = "neg", last
        made.append((operation, last, other))
        terms.append(_WAYS[operation][1](terms[last], terms[other]))
    return Calculation(inputs, tuple(made))


@domain("for each function, one of 1/3, 4/3, ..., 25/3, or its negative but for log")
def elementary_arguments(draw: Draw) -> dict[str, Rational]:
    """An argument for each of exp, log, sin, cos and atan, by the function's name.

    A large case has huge or tiny ones. For exp, it is the value that is huge or tiny.
    """
    way, sign = aspect(draw, "huge", "tiny", "tiny"), draw.choice((1, -1))
    size = Rational(3 * (huge(draw, 1_200) if way else draw.index(9)) + 1, 3)
    x = 1 / size if way == "tiny" else size
    exponent = Rational(draw.towards(0, 3_000), 3 if way == "huge" else -3) if way else sign * x
    return {"exp": exponent, "log": x, "sin": sign * x, "cos": sign * x, "atan": sign * x}
