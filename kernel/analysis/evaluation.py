"""A real as a list of steps, and what ever finer enclosures of it show."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.errors import InvalidArgument, natural


@dataclass(frozen=True, slots=True)
class Step:
    """Step k fills slot k + 1 from two earlier slots. Slot 0 holds 0, and the last is the result.

    `does` is a constant, a name, the degree of a root, or the name of an operation.
    """

    does: Rational | Name[Rational] | int | str
    left: int
    right: int


Expression: TypeAlias = Callable[[int], Sequence[Step]]
"""The steps for each working precision p. In them, a limit stands on its term number p // 2."""


def approximate(x: Expression, precision: int, fuel: int) -> Outcome[Rational]:
    """A rational strictly within 2^-precision: the middle of an enclosure that is narrow enough."""
    n = natural(precision, "precision")
    found = search(x, lambda e: (e.high - e.low) << n < 2 * e.one, n + 16, fuel)
    return Pending() if found is None else Done(Rational(found.low + found.high, 2 * found.one))


def sign(x: Expression, fuel: int) -> Outcome[Literal[-1, 1]]:
    """For 0 it is pending for ever."""
    found = search(x, lambda e: e.low > 0 or e.high < 0, 16, fuel)
    return Pending() if found is None else Done(1) if found.low > 0 else Done(-1)


def is_between(
    x: Expression, low: Rational, high: Rational, precision: int, fuel: int
) -> Outcome[bool]:
    """Whether low < x < high, from a working precision of at least 16."""

    def is_inside(e: Enclosure) -> bool:
        return low * e.one < e.low and e.high < high * e.one

    def is_outside(e: Enclosure) -> bool:
        return e.high <= low * e.one or high * e.one <= e.low

    precision = natural(precision, "precision", 16)
    found = search(x, lambda e: is_inside(e) or is_outside(e), precision, fuel)
    return Pending() if found is None else Done(is_inside(found))


def search(
    x: Expression, is_enough: Callable[[Enclosure], bool], precision: int, fuel: int
) -> Enclosure | None:
    """The first enclosure that is enough, as the working precision doubles up to the fuel.

    It is held back until a run has no root in doubt, since x may have no value. The precisions
    don't depend on the fuel, so answers don't.
    """
    fuel = natural(fuel, "fuel")
    first = None
    while precision <= fuel:
        try:
            found, is_in_doubt = run(x(precision), precision)
            if first is None and is_enough(found):
                first = found
            if first is not None and not is_in_doubt:
                return first
        except TooCoarse:
            pass
        precision *= 2
    return None


def run(steps: Sequence[Step], precision: int) -> tuple[Enclosure, bool]:
    """What holds the result if there is one, and whether an even root may be of a negative."""
    slots, is_in_doubt = [Enclosure(0, 0, precision)], False
    for step in steps:
        if not (0 <= step.left < len(slots) and 0 <= step.right < len(slots)):
            raise InvalidArgument("a step may read only the slots before its own")
        a, b = slots[step.left], slots[step.right]
        is_in_doubt |= isinstance(step.does, int) and step.does % 2 == 0 and a.low < 0
        slots.append(enclose(step, a, b))
    return slots[-1], is_in_doubt


def enclose(step: Step, a: Enclosure, b: Enclosure) -> Enclosure:
    """What holds the step's result, if a and b hold what is in its slots."""
    does, precision = step.does, a.precision
    if isinstance(does, Rational):
        return Enclosure.around(does, precision)
    if isinstance(does, Name):
        return Enclosure.around(does(precision), precision).widened(1)
    if isinstance(does, int):
        return a.root(does)
    match does:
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
    raise InvalidArgument(f"the core has no operation {does}")
