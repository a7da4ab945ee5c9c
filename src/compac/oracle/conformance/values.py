"""What is certain about the value of an expression, so that a judge accuses only when sure."""

import json
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import Any

from compac.fast.certifying import Budget
from compac.fast.checked_reals import confirmed
from compac.fast.naming import settled
from compac.kernel import CompacError
from compac.oracle.wire import Field

Expression = Any

_ARITHMETIC: dict[str, Callable[..., Fraction]] = {
    "neg": operator.neg,
    "abs": abs,
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "min": min,
    "max": max,
}
_SPECIAL = {("exp", "0"): 1, ("log", "1"): 0, ("sin", "0"): 0, ("cos", "0"): 1, ("atan", "0"): 0}


def operands(expression: Expression) -> list[Expression]:
    if isinstance(expression, str):
        return []
    return list(expression[1:2] if expression[0] == "pow" else expression[1:])


def operations(expression: Expression) -> set[str]:
    return (
        set()
        if isinstance(expression, str)
        else {expression[0]}.union(*map(operations, operands(expression)))
    )


def exact_value(expression: Expression) -> Fraction | None:
    """The value of a defined expression, if it is rational in a way that we construct."""
    match expression:
        case str():
            return Fraction(expression)
        case ["pow", _, 0]:
            return Fraction(1)
        case ["div", left, right] if left == right:
            return Fraction(1)
        case ["sub", left, right] if left == right:
            return Fraction(0)
        case ["sin", ["pi"]]:
            return Fraction(0)
        case ["cos", ["pi"]]:
            return Fraction(-1)
        case ["mul", ["sqrt", x], ["sqrt", y]] if x == y:
            return exact_value(x)
        case ["log", ["exp", x]] | ["exp", ["log", x]] | ["pow", ["sqrt", x], 2]:
            return exact_value(x)
        case ["sub", ["add", x, y], z] if y == z:
            return exact_value(x)
    values = [value for value in map(exact_value, operands(expression)) if value is not None]
    if not values or len(values) < len(operands(expression)):
        return None
    operation, x = expression[0], values[0]
    if operation == "pow":
        return Fraction(x ** expression[2])
    if operation == "sqrt":
        root = Fraction(isqrt(x.numerator), isqrt(x.denominator))
        return root if root * root == x else None
    if operation in _ARITHMETIC:
        return _ARITHMETIC[operation](*values)
    special = _SPECIAL.get((operation, str(x))) if abs(x) <= 1 and x.denominator == 1 else None
    return None if special is None else Fraction(special)


@lru_cache(maxsize=4096)
def _near(expression: str, bits: int) -> Fraction:
    """From JSON, since one case asks for the same value many times, and the core checks each."""
    x = Field(json.loads(expression)).expression()[0]
    near = settled(x, bits)
    confirmed(x, near, bits, Budget())
    return near.fraction()


def bounds(expression: Expression, bits: int) -> tuple[Fraction, Fraction]:
    """Closed bounds on the value. They are equal just when it is known exactly."""
    if (exact := exact_value(expression)) is not None:
        return exact, exact
    near = _near(json.dumps(expression), bits)
    return near - Fraction(1, 2**bits), near + Fraction(1, 2**bits)


def is_fair(expression: Expression) -> bool:
    """Whether it is certainly defined, and no part of it is too large for a naive program."""
    if not all(map(is_fair, operands(expression))):
        return False
    if isinstance(expression, str):
        return True
    operation = expression[0]
    try:
        low, high = bounds(operands(expression)[-1], 400) if operands(expression) else (1, 1)
        nonzero = low > 0 or high < 0
        allowed = {
            "sqrt": low >= 0,
            "log": low > 0,
            "div": nonzero,
            "exp": low > -800 and high < 800,
            "pow": operation != "pow" or expression[2] >= 0 or nonzero,
        }
        return allowed.get(operation, True) and all(
            abs(end) < 2**1200 for end in bounds(expression, 8)
        )
    except CompacError:
        return False
