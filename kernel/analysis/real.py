"""Computable reals, as expression graphs, and their exact evaluation."""

import operator
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import Literal, NoReturn, TypeAlias

from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational, exactly, tolerance
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.errors import integer, natural, require

Operand: TypeAlias = "Real | Rational | Fraction | int"
Sequential: TypeAlias = Callable[[int], "Real"]

_OPERATIONS: Mapping[str, Callable[[list[Enclosure]], Enclosure]] = {
    "neg": lambda x: -x[0],
    "abs": lambda x: abs(x[0]),
    "add": lambda x: operator.add(*x),
    "sub": lambda x: operator.sub(*x),
    "mul": lambda x: operator.mul(*x),
    "div": lambda x: operator.truediv(*x),
    "min": lambda x: Enclosure.minimum(*x),
    "max": lambda x: Enclosure.maximum(*x),
    "exp": lambda x: series.exp(*x),
    "log": lambda x: series.log(*x),
    "sin": lambda x: series.sin_and_cos(*x)[0],
    "cos": lambda x: series.sin_and_cos(*x)[1],
    "atan": lambda x: series.atan(*x),
}


class Real:
    """A real number, as the expression that defines it. Nothing is computed until it is asked.

    Start from `Real.of`, `Real.named`, `Real.limit` or `Real.pi`, and use the operators.
    """

    __slots__ = ("_arguments", "_operation", "_source")

    def __init__(
        self,
        _operation: str,
        _arguments: tuple["Real", ...] = (),
        _source: Rational | int | Name[Rational] | Sequential | None = None,
    ) -> None:
        require(
            _operation == "pi"
            or _source is not None
            or (isinstance(_arguments, tuple) and len(_arguments) > 0),
            "a real starts from Real.of, Real.named, Real.limit or Real.pi",
        )
        self._operation, self._arguments, self._source = _operation, _arguments, _source

    @staticmethod
    def of(value: "Real | Rational | Fraction | int | float | str") -> "Real":
        """A rational, as a real."""
        return value if isinstance(value, Real) else Real("constant", (), Rational(value))

    @staticmethod
    def named(name: Name[Rational]) -> "Real":
        """The real that a name stands for."""
        require(isinstance(name, Name), "Real.named takes a Name")
        return Real("name", (), name)

    @staticmethod
    def limit(sequence: Sequential) -> "Real":
        """The limit of a sequence whose term n is at most 2^-n from it."""
        require(callable(sequence), "Real.limit takes a function from n to a real")
        return Real("limit", (), sequence)

    @staticmethod
    def pi() -> "Real":
        return Real("pi")

    def __add__(self, other: Operand) -> "Real":
        return Real("add", (self, Real.of(other)))

    def __sub__(self, other: Operand) -> "Real":
        return Real("sub", (self, Real.of(other)))

    def __mul__(self, other: Operand) -> "Real":
        return Real("mul", (self, Real.of(other)))

    def __truediv__(self, other: Operand) -> "Real":
        return Real("div", (self, Real.of(other)))

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: Rational | Fraction | int) -> "Real":
        return Real.of(other) - self

    def __rtruediv__(self, other: Rational | Fraction | int) -> "Real":
        return Real.of(other) / self

    def __pow__(self, exponent: int) -> "Real":
        """By repeated squaring. Anything that has a value gives 1 to the power 0."""
        exponent = integer(exponent, "the exponent of a real (for others use exp and log)")
        if exponent == 0:
            return self * 0 + 1
        power = base = self if exponent > 0 else 1 / self
        for bit in f"{abs(exponent):b}"[1:]:
            power = power * power * base if bit == "1" else power * power
        return power

    def __neg__(self) -> "Real":
        return Real("neg", (self,))

    def __abs__(self) -> "Real":
        return Real("abs", (self,))

    def min(self, other: Operand) -> "Real":
        return Real("min", (self, Real.of(other)))

    def max(self, other: Operand) -> "Real":
        return Real("max", (self, Real.of(other)))

    def sqrt(self) -> "Real":
        return self.root(2)

    def root(self, degree: int) -> "Real":
        """An even root is pending until its argument is seen not to be negative."""
        return Real("root", (self,), natural(degree, "the degree of a root", 1))

    def exp(self) -> "Real":
        return Real("exp", (self,))

    def log(self) -> "Real":
        return Real("log", (self,))

    def sin(self) -> "Real":
        return Real("sin", (self,))

    def cos(self) -> "Real":
        return Real("cos", (self,))

    def atan(self) -> "Real":
        return Real("atan", (self,))

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("reals have no equality: it can't be decided, but see `compare`")

    def __repr__(self) -> str:
        return f"Real.of({self._source!r})" if self._operation == "constant" else "<a real>"

    def approximate(self, precision: int, fuel: int) -> Outcome[Rational]:
        """A rational strictly within 2^-precision. Fuel caps the working precision, in bits.

        Raises `Undefined` once the expression is seen to have no value.
        """
        precision = natural(precision, "precision")
        for found in self._enclosures(precision + 16, fuel, if_defined=False):
            if (found.high - found.low) << precision < 2 * found.one:
                return Done(Rational(found.low + found.high, 2 * found.one))
        return Pending()

    def compare(self, other: Operand, fuel: int) -> Outcome[Literal[-1, 1]]:
        """The sign of `self - other`. For equal reals it is pending for ever."""
        for found in (self - other)._enclosures(16, fuel, if_defined=False):
            if found.low > 0 or found.high < 0:
                return Done(1) if found.low > 0 else Done(-1)
        return Pending()

    def _enclosures(
        self, precision: int, fuel: int, if_defined: bool = True
    ) -> Iterator[Enclosure]:
        """Ever finer enclosures. The precisions don't depend on the fuel, so answers don't.

        They are held back while more precision might show that a root has no value. With
        `if_defined`, those come out when the fuel ends: they hold the value if there is one.
        """
        fuel = natural(fuel, "fuel")
        held: list[Enclosure] = []
        while precision <= fuel:
            values: dict[int, Enclosure] = {}
            is_in_doubt = False
            try:
                for node, arguments in bottom_up(self, precision):
                    values[id(node)] = node._enclose([values[id(a)] for a in arguments], precision)
                    if isinstance(node._source, int) and node._source % 2 == 0:
                        is_in_doubt |= values[id(arguments[0])].low < 0
                held.append(values[id(self)])
                while held and not is_in_doubt:
                    yield held.pop(0)
            except TooCoarse:
                pass
            precision *= 2
        if if_defined:
            yield from held

    def _enclose(self, arguments: list[Enclosure], precision: int) -> Enclosure:
        if isinstance(self._source, Rational):
            return Enclosure.around(self._source, precision)
        if isinstance(self._source, Name):
            return Enclosure.around(self._source(precision), precision).widened(1)
        if isinstance(self._source, int):
            return arguments[0].root(self._source)
        if self._operation == "limit":
            return arguments[0].widened(1 << (precision - precision // 2))
        if self._operation == "pi":
            return series.pi(precision)
        if self._operation == "mul" and self._arguments[0] is self._arguments[1]:
            return abs(arguments[0]) * abs(arguments[0])  # a square is seen not to be negative
        return _OPERATIONS[self._operation](arguments)


def bottom_up(root: Real, precision: int) -> list[tuple[Real, tuple[Real, ...]]]:
    """Each node once, with its arguments and after them. No recursion, so depth is no limit.

    The argument of a limit is its term number `precision // 2`.
    """
    order, seen = [], set()
    stack: list[tuple[Real, tuple[Real, ...] | None]] = [(root, None)]
    while stack:
        node, arguments = stack.pop()
        if arguments is not None:
            order.append((node, arguments))
        elif id(node) not in seen:
            seen.add(id(node))
            source = node._source
            if source is None or isinstance(source, (Rational, int, Name)):
                arguments = node._arguments
            else:
                arguments = (Real.of(source(precision // 2)),)
            stack.append((node, arguments))
            stack.extend([(argument, None) for argument in arguments])
    return order


def compare(first: Name[Rational], second: Name[Rational], fuel: int) -> Outcome[Literal[-1, 1]]:
    """Apartness: the sign of the difference, from the first `fuel` entries of two names."""
    for precision in range(natural(fuel, "fuel")):
        gap = exactly(first(precision)) - exactly(second(precision))
        if abs(gap) >= 2 * tolerance(precision):
            return Done(1) if gap > 0 else Done(-1)
    return Pending()
