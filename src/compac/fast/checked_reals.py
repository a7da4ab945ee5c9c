"""The core checks what Arb found of a real, if the budget allows for the work."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from compac.fast.certifying import Budget, confirm
from compac.fast.precision import restored
from compac.kernel.analysis import real_steps
from compac.kernel.analysis.rational import Rational, as_given, exactly
from compac.kernel.analysis.real import Real, bottom_up
from compac.kernel.analysis.real_steps import Step
from compac.kernel.computability.fuel import Pending
from compac.kernel.errors import LimitExceeded, Undecided, Undefined

_GUARD = 32  # bits, so that one run of the core is nearly always enough
_PER_STEP = 16  # the work to list a step, to estimate it, and to add or multiply short numbers
_SERIES = {"exp": 1, "sin": 1, "cos": 1, "log": 2, "atan": 6, "pi": 6}  # by their cost

_FORMULAS: Mapping[str, Callable[..., Real]] = {
    "sinh": lambda x: (x.exp() - (-x).exp()) / 2,
    "cosh": lambda x: (x.exp() + (-x).exp()) / 2,
    "tanh": lambda x: 1 - 2 / ((2 * x).exp() + 1),
    "asinh": lambda x: (x + (x * x + 1).sqrt()).log(),
    "pow": lambda x, y: (y * x.log()).exp(),
    "unsigned pow": lambda x, y: (y * x.log()).exp(),
}
"""The functions that the core lacks, in its terms. The powers are only of a positive base."""


class _TooDear(Exception):
    """The budget doesn't allow for the next run of the core."""


def confirmed(x: Real, near: Rational, bits: int, budget: Budget, fuel: int | None = None) -> bool:
    """Whether the core shows that x has a value, which is strictly within 2^-bits of `near`.

    False says only that the budget or the fuel ran out. If it is wrong, this raises `FailedCheck`.
    """
    return confirmed_to(x, lambda: (near, as_given(1, 1 << bits)), bits, _bits(near), budget, fuel)


@restored()  # a name or a limit is the caller's code
def confirmed_to(
    x: Real,
    ball: Callable[[], tuple[Rational, Rational]],
    bits: int,
    length: int,
    budget: Budget,
    fuel: int | None = None,
) -> bool:
    """The same for any centre and radius, which are about `length` bits long. `ball` makes them
    only if the budget allows, and the radius is about 2^-bits."""
    if not budget.affords(_division(bits + length)):
        return False
    center, radius = ball()
    first, (formula, has_a_power) = bits + _size(center) + _GUARD, _in_core_terms(x)
    expression, rests_on_the_caller = formula._expression(), False

    def steps_at(precision: int) -> Sequence[Step]:
        nonlocal rests_on_the_caller
        steps = expression(precision)
        rests_on_the_caller = any(step.operation in ("name", "limit") for step in steps)
        if budget.left is not None:
            work = _division(precision + length)
            for more in _work(steps, precision):
                if (work := work + more) > budget.left:
                    raise _TooDear
            budget.affords(work)
        return steps

    if fuel is None:  # a root of a disguised 0 is in doubt for ever, so there must be some cap
        fuel = 8 * first + 2**15
    try:
        found = real_steps.is_between(steps_at, center - radius, center + radius, first, fuel)
    except (_TooDear, Undecided, LimitExceeded):
        return False
    except Undefined as error:
        confirm(has_a_power, f"a real has a value, though it needs {error}")
        return False
    if isinstance(found, Pending):
        return False
    proviso = " (if its names and limits keep their promises)" * rests_on_the_caller
    confirm(found.value, f"a real{proviso} is near {_shown(center)}, to {bits:,} bits")
    return True


def _in_core_terms(x: Real) -> tuple[Real, bool]:
    """The real with a formula for each function that the core lacks, and whether one is a power."""
    changed: dict[int, Real] = {}
    has_a_power = False
    for node, arguments in bottom_up(x, 0):
        operation = node._operation
        if operation in _FORMULAS or (changed and any(id(a) in changed for a in node._arguments)):
            parts = tuple(changed.get(id(argument), argument) for argument in arguments)
            has_a_power |= operation.endswith("pow")
            changed[id(node)] = (
                _FORMULAS[operation](*parts)
                if operation in _FORMULAS
                else Real(operation, parts, node._source)
            )
    return changed.get(id(x), x), has_a_power


def _shown(value: Rational) -> str:
    return f"{float(value):.15g}" if _size(value) < 1000 else f"±2^{_size(value)}"


def _bits(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _size(value: Rational) -> int:
    """About how many bits it has before the point."""
    return max(value.numerator.bit_length() - value.denominator.bit_length() + 1, 0)


def _product(bits: int) -> int:
    return 4 + (bits * bits >> 19)


def _division(bits: int) -> int:
    return 2 + 3 * (bits * bits >> 19)


def _root(degree: int, bits: int) -> int:
    """Newton's method starts up to four times too high, and at first it gains little."""
    return (degree + bits.bit_length()) * (2 + (degree * (degree + 4) * bits * bits >> 21))


def _work(steps: Sequence[Step], precision: int) -> Iterator[int]:
    """What each step costs the core at most, roughly. That grows with the sizes of its arguments,
    so there is a bound for each slot. The core gives up on a product past 2^precision."""
    bounds, most = [0], 1 << precision
    for step in steps:
        operation, a, b = step.operation, bounds[step.left], bounds[step.right]
        size = max(a, b).bit_length()
        bits, work = precision + size, _PER_STEP + ((precision + size) >> 11)
        if operation in ("constant", "name"):
            value = step.value if operation == "constant" else exactly(step.entry(precision))
            yield work + 3 * (_bits(value) * (_bits(value) + precision) >> 18)
            bounds.append(abs(value.numerator) // value.denominator + 1)
        elif operation == "root":
            yield work + _root(step.degree, precision + size // step.degree)
            bounds.append(2 << size // step.degree)
        elif operation == "mul":
            yield work + _product(bits)
            bounds.append(min(a * b, most))
        elif operation == "div":
            yield work + 2 * _division(bits)
            divisor = steps[step.right - 1]
            is_known = divisor.operation == "constant"
            bounds.append(a * (min(divisor.value.denominator, most) if is_known else most))
        elif operation in _SERIES:
            work += _SERIES[operation] * (precision // 8 + 8) * _product(precision)
            if operation == "log":
                yield work + bits.bit_length() * _root(2, precision) + 2 * _root(2, bits)
                bounds.append(bits)
            else:  # an argument is halved until it is small
                yield work + _product(bits) + 4 * size * _product(precision)
                bounds.append(1 << min(2 * a, precision) if operation == "exp" else 4)
        else:
            yield work
            bounds.append(a + b + 1)
