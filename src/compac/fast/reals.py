"""The second evaluator of a `Real`: Arb's ball arithmetic, through python-flint."""

import operator
from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, NamedTuple, TypeAlias

from flint import arb, fmpq, fmpz

from compac.fast.numerals import from_flint, to_flint
from compac.fast.precision import restored, working_at
from compac.kernel.analysis.enclosure import TooCoarse
from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational, exactly
from compac.kernel.analysis.real import Real, bottom_up
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.errors import InvalidArgument, LimitExceeded, Undecided, Undefined, natural

MAX_BITS = 2**23
"""The greatest precision, and the greatest size in bits of a value or of an angle."""

MAX_FUEL = 2**26

_EXP_BITS = 2**15  # the size in bits of the greatest argument of exp
_SPAN_BITS = 2**20  # the default fuel allows for subterms from 2^-this to 2^this
_PROBE = 128  # a first round this cheap shows how many bits the expression loses
_EXACT_BITS = (
    4096  # rational subterms up to this size are folded, so that 1/(1/3 - 1/3) is undefined
)

_TOO_FEW_BITS = "the value is not yet known to that precision, so it needs more fuel"
_A_DISGUISED_ZERO = (
    "a divisor, a base or the argument of a logarithm may be 0 in disguise. If it isn't, it needs "
    "more fuel"
)

_Operation: TypeAlias = Callable[[arb, arb], arb]
_Step: TypeAlias = tuple[_Operation, int, int]


def _size(x: arb) -> int:
    """The least k with |x| < 2^k, for an exact x. For 0 it is far below any precision."""
    mantissa, exponent = x.man_exp()
    return int(exponent + mantissa.bit_length()) if mantissa else -4 * MAX_FUEL


def _divide(x: arb, y: arb) -> arb:
    if y.is_zero():
        raise Undefined("division by zero")
    quotient = x / y
    if not quotient.is_finite():
        raise TooCoarse
    return quotient


def _root(degree: int, x: arb, _: arb) -> arb:
    if x > 0:
        return x.root(degree)
    if x < 0 and degree % 2 == 0:
        raise Undefined("an even root of a negative number")
    if x < 0:
        return -(-x).root(degree)
    if not x.is_finite():
        raise TooCoarse
    # Arb has no root of 0, past the second.
    return x if x.is_zero() else arb(0, x.abs_upper().root(degree).upper())


def _log(x: arb, _: arb) -> arb:
    if x > 0:
        return x.log()
    raise Undefined("the logarithm of a number that is not positive") if x <= 0 else TooCoarse


def _exponential(name: Literal["exp", "sinh", "cosh"], x: arb, _: arb) -> arb:
    """Arb's exponents have any size, so a huge value is fine on the way to a modest one."""
    if (x > 0 or name != "exp") and _size(x.abs_lower()) > _EXP_BITS:
        raise LimitExceeded(f"the argument of {name} is past 2^{_EXP_BITS}")
    value: arb = getattr(x, name)()
    if not value.is_finite():
        raise TooCoarse
    return value


def _power(x: arb, y: arb) -> arb:
    """As under a root, for a base that can't be told from 0 it encloses any value there may be."""
    if y.is_zero():
        return arb(1)
    if x > 0:
        return _exponential("exp", y * x.log(), y)
    if x < 0 and y.is_integer():
        return _power(-x, y) * y.cos_pi()
    if x < 0 and y.rad() < 1:  # a wider exponent may yet turn out to be a huge integer
        raise InvalidArgument(
            "a negative number has a real power only if the exponent is a rational with an odd "
            "denominator, and this exponent is not written as one"
        )
    if x.is_zero() and y < 0:
        raise Undefined("division by zero")
    if x < 0 or not (y > 0 and x.is_finite()):
        raise TooCoarse
    return x if x.is_zero() else arb(0, _power(x.abs_upper(), y).upper())


def _unsigned_power(x: arb, y: arb) -> arb:
    """For an exponent that is known to be irrational, or to have an even denominator."""
    if x < 0:
        raise Undefined("an even root or an irrational power of a negative number")
    return _power(x, y)


_WITH_BALLS: Mapping[str, _Operation] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": _divide,
    "min": arb.min,
    "max": arb.max,
    "neg": lambda x, _: -x,
    "abs": lambda x, _: abs(x),
    "atan": lambda x, _: x.atan(),
    "pi": lambda x, _: arb.pi(),
    "exp": partial(_exponential, "exp"),
    "sinh": partial(_exponential, "sinh"),
    "cosh": partial(_exponential, "cosh"),
    "log": _log,
    "pow": _power,
    "unsigned pow": _unsigned_power,
    "tanh": lambda x, _: x.tanh(),
    "asinh": lambda x, _: x.asinh(),
}


def extension(
    operation: Literal["pow", "unsigned pow", "sinh", "cosh", "tanh", "asinh"], *arguments: Real
) -> Real:
    """A real that only this evaluator knows. Its formula would fail near 0, or far from it."""
    return Real(operation, arguments)


_EXACTLY: Mapping[str, Callable[[fmpq, fmpq], fmpq]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "min": min,
    "max": max,
    "neg": lambda x, _: -x,
    "abs": lambda x, _: abs(x),
}


def _never_negative(nodes: list[tuple[Real, tuple[Real, ...]]]) -> set[int]:
    """The ids of those whose form shows it, such as sums of squares. A ball round 0 can't."""
    known: set[int] = set()
    for node, arguments in nodes:
        operation, source = node._operation, node._source
        inner = [id(argument) in known for argument in arguments]
        if (
            operation in ("abs", "exp", "cosh", "pi", "unsigned pow")
            or (isinstance(source, Rational) and source >= 0)
            or (isinstance(source, int) and (source % 2 == 0 or inner[0]))
            or (operation == "mul" and arguments[0] is arguments[1])
            or (operation in ("add", "mul", "div", "min") and all(inner))
            or (operation == "max" and any(inner))
            or (operation == "pow" and inner[0])
        ):
            known.add(id(node))
    return known


class _Program:
    """A `Real` as straight-line code. Step k fills slot k from two earlier slots.

    Names and limits are read here, so a run calls nothing of the caller's.
    """

    def __init__(self, root: Real, precision: int) -> None:
        self.precision, self.fits_any_precision = precision, True
        self.steps: list[_Step] = []
        self.exact: dict[int, fmpq] = {}
        self.literal_bits = self.angle_bits = 0
        self._unsigned: list[Real] = []  # the roots and powers whose argument showed no sign
        self._values: list[arb] = []
        self._angle: tuple[arb, tuple[arb, arb]] | None = None
        slots: dict[int, int] = {}
        self._nodes = bottom_up(root, precision)
        for slot, (node, arguments) in enumerate(self._nodes):
            slots[id(node)] = slot
            left = slots[id(arguments[0])] if arguments else 0
            right = slots[id(arguments[-1])] if arguments else 0
            self.steps.append((self._compiled(node, slot, left, right), left, right))

    def _compiled(self, node: Real, slot: int, left: int, right: int) -> _Operation:
        operation, source, exact = node._operation, node._source, self.exact
        if isinstance(source, Rational):
            return self._constant(slot, to_flint(source))
        if operation in _EXACTLY and left in exact and right in exact:
            if operation == "div" and exact[right] == 0:
                raise Undefined("division by zero")
            bits = exact[left].height_bits() + exact[right].height_bits()
            if bits <= max(_EXACT_BITS, self.literal_bits * (operation in ("add", "sub")) * 2):
                return self._constant(slot, _EXACTLY[operation](exact[left], exact[right]))
        if operation in _WITH_BALLS:
            function = _WITH_BALLS[operation]
            return self._watched(node, function) if operation.endswith("pow") else function
        if isinstance(source, int):
            root = partial(_root, source)
            return root if source % 2 else self._watched(node, root)
        if isinstance(source, Name):
            self.fits_any_precision, entry = False, to_flint(exactly(source(self.precision)))
            return lambda *_: arb(entry) + arb(0, (1, -self.precision))
        if operation == "limit":
            self.fits_any_precision = False
            return lambda x, _: x + arb(0, (1, -(self.precision // 2)))
        return lambda x, _: self._sin_and_cos(x)[operation == "cos"]

    def _watched(self, node: Real, function: _Operation) -> _Operation:
        """For an operation that may have no value if its first argument is negative."""

        def step(x: arb, y: arb) -> arb:
            if not (x >= 0 or (node._operation == "pow" and y.is_integer())):
                self._unsigned.append(node)
            return function(x, y)

        return step

    def _constant(self, slot: int, value: fmpq) -> _Operation:
        self.exact[slot] = value
        self.literal_bits = max(self.literal_bits, value.height_bits())
        return lambda *_: arb(value)

    def _sin_and_cos(self, x: arb) -> tuple[arb, arb]:
        """Both cost what one does, and a tangent needs both."""
        if self._angle is None or self._angle[0] is not x:
            if not x.is_finite():
                raise TooCoarse
            size = _size(x.abs_lower())
            if size > MAX_BITS:
                raise LimitExceeded(f"the argument of sin or cos is past 2^{MAX_BITS}")
            self.angle_bits = max(self.angle_bits, size)
            self._angle = x, x.sin_cos()
        return self._angle[1]

    def in_doubt(self) -> list[Real]:
        """The roots and powers that the last run didn't show to have a value."""
        safe = _never_negative(self._nodes) if self._unsigned else set()
        return [node for node in self._unsigned if id(node._arguments[0]) not in safe]

    def span(self) -> int:
        """How many bits from 1 the last run's subterms lay, which a difference may cancel."""
        with working_at(_PROBE):
            sizes = [abs(_size(x.abs_lower())) for x in self._values if x.is_finite()]
        return max((size for size in sizes if size <= _SPAN_BITS), default=0)

    def run(self) -> arb:
        self._values = values = [_NOTHING] * len(self.steps)
        self._unsigned = []
        last_use = {}
        if len(values) > 256:
            last_use = {slot: k for k, step in enumerate(self.steps) for slot in step[1:]}
        for k, (function, left, right) in enumerate(self.steps):
            values[k] = value = function(values[left], values[right])
            if last_use:  # a long orbit: keep few numbers, and leave once all accuracy is gone
                for slot in (left, right):
                    if last_use[slot] == k and slot != k:
                        values[slot] = _NOTHING
                if k % 64 == 63 and value.rel_one_accuracy_bits() < -64:
                    raise TooCoarse
        if not value.is_finite():
            raise TooCoarse
        return value


_NOTHING = arb(0)


def _rounded(x: arb, precision: int) -> Rational:
    """The multiple of 2^-precision nearest to an exact x."""
    if _size(x) < -precision - 1:
        return Rational(0)
    mantissa, exponent = x.man_exp()
    shift = int(exponent) + precision + 1
    halves = mantissa << shift if shift >= 0 else mantissa >> -shift
    return from_flint(fmpq((halves + 1) >> 1, fmpz(1) << precision))


class Approximation(NamedTuple):
    """`value` is right if the real has a value at all.

    It has one unless the argument of a root or a power that is `in_doubt` is negative. The fuel
    ended before any of those could be told from 0.
    """

    value: Rational
    in_doubt: list[Real]


def approximate(x: Real, precision: int, fuel: int | None = None) -> Outcome[Rational]:
    """`evaluate` in the form of the core's method."""
    try:
        value, in_doubt = evaluate(x, precision, fuel)
    except Undecided:
        return Pending()
    return Pending() if in_doubt else Done(value)


def evaluate(x: Real, precision: int, fuel: int | None = None) -> Approximation:
    """A multiple of 2^-precision that is strictly within 2^-precision of x, or else `Undecided`.

    Fuel caps the working precision. The default grows with what is asked for and with the
    expression, and ends a division by a disguised zero within about a second. Unlike the
    core's, this evaluator makes its last try at the fuel itself, so more fuel may give
    another right answer.
    """
    precision = natural(precision, "precision")
    fuel = None if fuel is None else natural(fuel, "fuel")
    if precision > MAX_BITS or (fuel or 0) > MAX_FUEL:
        raise LimitExceeded(
            f"the limits are {MAX_BITS:,} bits of precision and {MAX_FUEL:,} of fuel"
        )
    with restored():
        return _refined(x, precision, fuel)


def _refined(x: Real, precision: int, fuel: int | None) -> Approximation:
    working = _PROBE if fuel is None else min(_PROBE, fuel)
    program, informed, missed = _Program(x, working), False, MAX_FUEL
    found, obstacle = None, _TOO_FEW_BITS
    while working >= 2:
        if not program.fits_any_precision and program.precision != working:
            program = _Program(x, working)
        wanted = 2 * working
        enough = 2**17 + 2 * program.literal_bits + 8 * len(program.steps)
        try:
            with working_at(working):
                value = program.run()
                size = _size(value.abs_lower())
        except TooCoarse:
            enough, obstacle = enough + 2 * program.angle_bits, _A_DISGUISED_ZERO
        else:
            obstacle = _TOO_FEW_BITS
            missing = _size(value.rad()) + precision + 1
            if size > MAX_BITS:
                raise LimitExceeded(f"the value is past 2^{MAX_BITS}")
            if missing <= 0:
                found = Approximation(_rounded(value.mid(), precision), program.in_doubt())
                if not found.in_doubt:
                    return found
            else:
                enough += 16 * (precision + program.angle_bits + max(size, 0))
            # With few right bits, or none, the radius is no guide to how many are lost.
            if found is None and value.rel_one_accuracy_bits() > 8:
                wanted = max(working + missing + 32, wanted if informed else 0)
                informed = True
            elif program.angle_bits > working:
                wanted = max(wanted, program.angle_bits + precision + 64)
            elif 0 < missing - precision < MAX_BITS and working >= 2**17 and missing < missed - 64:
                enough += missing + working  # a wide ball, but one that is shrinking
            missed = missing
        if fuel is None and wanted > enough:
            enough += 4 * program.span()
        cap = min(enough, MAX_FUEL) if fuel is None else fuel
        if working >= cap:
            break
        working = min(wanted, cap)
    if found is None:
        raise Undecided(f"undecided within the fuel: {obstacle}")
    return found
