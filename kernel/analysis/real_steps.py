"""A real as a list of steps, and what ever finer enclosures of it show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.kernel.analysis.rational import Rational
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.errors import InvalidArgument, natural

_ZERO = Rational(0)


@dataclass(frozen=True, slots=True)
class Step:
    """Step k fills slot k + 1 from two earlier slots. Slot 0 holds 0, and the last is the result.

    A root has a `degree`, a constant a `value`, and a name an `entry` for each precision.
    """

    operation: str
    left: int = 0
    right: int = 0
    degree: int = 1
    value: Rational = _ZERO
    entry: Callable[[int], Rational] = lambda _: _ZERO


Expression: TypeAlias = Callable[[int], Sequence[Step]]
"""The steps for each working precision p. In them, a limit stands on its term number p // 2."""

Test: TypeAlias = Callable[[int, int, int], bool]
"""Takes the ends of an enclosure and the number 1, in its units."""


def approximate(x: Expression, precision: int, fuel: int) -> Outcome[Rational]:
    """A rational strictly within 2^-precision: the middle of an enclosure that is narrow enough."""
    n = natural(precision, "precision")
    found = search(x, lambda low, high, one: (high - low) << n < 2 * one, n + 16, fuel)
    return Pending() if found is None else Done(Rational(found.low + found.high, 2 * found.one))


def sign(x: Expression, fuel: int) -> Outcome[Literal[-1, 1]]:
    """For 0 it is pending for ever."""
    found = search(x, lambda low, high, _: low > 0 or high < 0, 16, fuel)
    return Pending() if found is None else Done(1) if found.low > 0 else Done(-1)


def is_between(x: Expression, a: Rational, b: Rational, precision: int, fuel: int) -> Outcome[bool]:
    """Whether a < x < b. The working precision starts at `precision`."""

    def is_inside(low: int, high: int, one: int) -> bool:
        return a * one < low and high < b * one

    def settles(low: int, high: int, one: int) -> bool:
        return is_inside(low, high, one) or high <= a * one or b * one <= low

    found = search(x, settles, precision, fuel)
    return Pending() if found is None else Done(is_inside(found.low, found.high, found.one))


def search(x: Expression, is_enough: Test, precision: int, fuel: int) -> Enclosure | None:
    """The first enclosure that is enough, as the working precision doubles up to the fuel.

    It is held back until a run has no root in doubt, since x may have no value. The precisions
    don't depend on the fuel, so answers don't.
    """
    fuel = natural(fuel, "fuel")
    if precision < 16:
        raise InvalidArgument("the working precision must be 16 or more")
    first = None
    while precision <= fuel:
        try:
            found, is_in_doubt = run(x(precision), precision)
            if first is None and is_enough(found.low, found.high, found.one):
                first = found
            if first is not None and not is_in_doubt:
                return first
        except TooCoarse:
            pass
        precision *= 2
    return None


def run(steps: Sequence[Step], precision: int) -> tuple[Enclosure, bool]:
    """What holds the result if there is one, and whether an even root may be of a negative."""
    slots = [Enclosure(0, 0, precision)]
    is_in_doubt = False
    for step in steps:
        if not (0 <= step.left < len(slots) and 0 <= step.right < len(slots)):
            raise InvalidArgument("a step may read only the slots before its own")
        a, b = slots[step.left], slots[step.right]
        is_in_doubt |= step.operation == "root" and step.degree % 2 == 0 and a.low < 0
        slots.append(enclose(step, a, b))
    return slots[-1], is_in_doubt


def enclose(step: Step, a: Enclosure, b: Enclosure) -> Enclosure:
    """What holds the step's result, if a and b hold what is in its slots."""
    precision = a.precision
    match step.operation:
        case "constant":
            return Enclosure.around(step.value, precision)
        case "add":
            return a + b
        case "sub":
            return a - b
        case "mul":  # a square is seen not to be negative
            return abs(a) * abs(a) if step.left == step.right else a * b
        case "div":
            return a / b
        case "neg":
            return -a
        case "abs":
            return abs(a)
        case "min":
            return a.minimum(b)
        case "max":
            return a.maximum(b)
        case "root":
            return a.root(step.degree)
        case "name":
            return Enclosure.around(step.entry(precision), precision).widened(1)
        case "limit":
            return a.widened(1 << (precision - precision // 2))
        case "pi":
            return series.pi(precision)
        case "exp":
            return series.exp(a)
        case "log":
            return series.log(a)
        case "sin":
            return series.sin_and_cos(a)[0]
        case "cos":
            return series.sin_and_cos(a)[1]
        case "atan":
            return series.atan(a)
    raise InvalidArgument(f"the core has no operation {step.operation}")
