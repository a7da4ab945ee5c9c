"""The protocol's methods on reals and balls."""

from collections.abc import Callable
from typing import Any

from compac.answers.reals import assumption
from compac.fast import numerals, reals
from compac.fast.certifying import Budget
from compac.fast.checked_reals import confirmed
from compac.fast.naming import settled
from compac.kernel import LimitExceeded, Rational, Real, Undefined, tolerance
from compac.oracle.wire import OPERATIONS, Request

MAX_WORK = 2 * 10**9  # operations × bits

_BALL_BITS = 64


def _evaluated(params: Request, x: Real, nodes: int) -> tuple[Rational, dict[str, Any]]:
    """The approximation, and what the result must say beside it."""
    bits = params["bits"].count(reals.MAX_BITS)
    if bits * nodes > MAX_WORK:
        raise params.error(f"operations × bits may be at most {MAX_WORK:,}", LimitExceeded)
    fuel = params["fuel"].count(reals.MAX_FUEL) if params.has("fuel") else None
    value, in_doubt = reals.evaluate(x, bits, fuel)
    if not in_doubt:
        confirmed(x, value, bits, params.budget)
    return value, {"assumes": [assumption()]} if in_doubt else {}


def approx(params: Request) -> dict[str, Any]:
    value, assumes = _evaluated(params, *params["expr"].expression())
    return {"value": numerals.write(value), **assumes}


def compare(params: Request) -> dict[str, Any]:
    (left, some), (right, more) = params["left"].expression(), params["right"].expression()
    # The gap is a multiple of its own tolerance, so unless it is 0 it has the true gap's sign.
    gap, assumes = _evaluated(params, left - right, some + more)
    return {"order": "close" if gap == 0 else "less" if gap < 0 else "greater", **assumes}


_Ends = tuple[Rational, Rational]


def _corners(operation: Callable[[Rational, Rational], Rational], x: _Ends, y: _Ends) -> _Ends:
    values = [operation(a, b) for a in x for b in y]
    return min(values), max(values)


_AT_CORNERS: dict[str, Callable[[Rational, Rational], Rational]] = {
    "neg": lambda a, _: -a,
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "div": lambda a, b: a / b,
    "min": min,
    "max": max,
}


def _range(operation: str, x: _Ends, y: _Ends, budget: Budget) -> _Ends:
    """From the exact ends, since Arb's own balls would round a radius up and out of the domain."""
    (low, high), slack = x, tolerance(_BALL_BITS)
    if operation == "div" and y[0] <= 0 <= y[1]:
        raise Undefined("the divisor's ball holds 0")
    if operation in _AT_CORNERS:
        return _corners(_AT_CORNERS[operation], x, y)
    if operation == "abs":
        return max(low, -high, Rational(0)), max(-low, high)

    def at(point: Rational) -> Rational:
        near = settled(image := OPERATIONS[operation][1](Real.of(point)), _BALL_BITS)
        confirmed(image, near, _BALL_BITS, budget)
        return near

    if operation in ("sin", "cos"):
        middle, reach = at((low + high) / 2), (high - low) / 2 + slack  # no slope is above 1
        return max(middle - reach, Rational(-1)), min(middle + reach, Rational(1))
    return at(low) - slack, at(high) + slack


def ball_image(params: Request) -> dict[str, Any]:
    operation = params["operation"].one_of(tuple(n for n in OPERATIONS if n not in ("pi", "pow")))
    ends = []
    for ball in params["balls"].items(length=OPERATIONS[operation][0]):
        center, radius = ball["center"].rational(), ball["radius"].rational()
        if radius < 0:
            raise ball["radius"].error("must be 0 or more")
        ends.append((center - radius, center + radius))
    low, high = _range(operation, ends[0], ends[-1], params.budget)
    return {"center": numerals.write((low + high) / 2), "radius": numerals.write((high - low) / 2)}
