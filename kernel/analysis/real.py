"""Computable reals, as expression graphs, and their exact evaluation."""

from collections.abc import Callable
from fractions import Fraction
from typing import Literal, NoReturn, TypeAlias, TypeVar

from compac.kernel.analysis import real_steps
from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational, exactly, tolerance
from compac.kernel.analysis.real_steps import Expression, Step
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.errors import integer, natural, require

Operand: TypeAlias = "Real | Rational | Fraction | int"
Sequential: TypeAlias = Callable[[int], "Real"]
_Number = TypeVar("_Number", "Real", Rational)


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
        """Anything that has a value gives 1 to the power 0."""
        return power(self, integer(exponent, "the exponent of a real (for others use exp and log)"))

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
        return real_steps.approximate(self._expression(), precision, fuel)

    def compare(self, other: Operand, fuel: int) -> Outcome[Literal[-1, 1]]:
        """The sign of `self - other`. For equal reals it is pending for ever."""
        return real_steps.sign((self - other)._expression(), fuel)

    def _operands(self, precision: int) -> tuple["Real", ...]:
        """Its arguments. That of a limit is its term number `precision // 2`."""
        source = self._source
        if source is None or isinstance(source, (Rational, int, Name)):
            return self._arguments
        return (Real.of(source(precision // 2)),)

    def _step(self, left: int = 0, right: int = 0) -> Step:
        """Its last step, if its arguments are in those slots."""
        source = self._source
        if isinstance(source, Rational):
            return Step(self._operation, value=source)
        if isinstance(source, Name):
            return Step(self._operation, entry=source)
        if isinstance(source, int):
            return Step(self._operation, left, degree=source)
        return Step(self._operation, left, right)

    def _expression(self) -> Expression:
        """A step for each node. This and `bottom_up` go by identity, which no proof reads."""
        steps: list[Step] = []

        def listed(precision: int) -> list[Step]:
            nonlocal steps
            if not steps or any(step.operation == "limit" for step in steps):
                steps, slots = [], dict[int, int]()
                for node, arguments in bottom_up(self, precision):
                    steps.append(node._step(*[slots[id(argument)] for argument in arguments]))
                    slots[id(node)] = len(steps)
            return steps

        return listed


def power(base: _Number, exponent: int) -> _Number:
    """By repeated squaring, from the highest bit of the exponent down."""
    if exponent == 0:
        return base * 0 + 1
    if exponent < 0:
        base, exponent = 1 / base, -exponent
    result, highest = base, 0
    while exponent >> highest > 1:
        highest += 1
    for place in reversed(range(highest)):
        result = result * result * base if (exponent >> place) % 2 else result * result
    return result


def bottom_up(root: Real, precision: int) -> list[tuple[Real, tuple[Real, ...]]]:
    """Each node once, with its arguments and after them. No recursion, so depth is no limit.

    The list keeps a limit's term alive, so that no other node is given its `id`.
    """
    order, seen = [], set()
    stack: list[tuple[Real, tuple[Real, ...] | None]] = [(root, None)]
    while stack:
        node, arguments = stack.pop()
        if arguments is not None:
            order.append((node, arguments))
        elif id(node) not in seen:
            seen.add(id(node))
            arguments = node._operands(precision)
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
