"""Reads the parameters of a request. Each error names the place that is wrong."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from compac.answers.classes import CLASSES, Entry, on_vectors
from compac.answers.limits import MAX_POWER
from compac.fast import numerals
from compac.fast.certifying import Budget
from compac.kernel import (
    CompacError,
    InvalidArgument,
    LimitExceeded,
    Machine,
    Presentation,
    Rational,
    Real,
    Vector,
    enumerated,
)
from compac.kernel.analysis.rational import split_numeral

Params: TypeAlias = dict[str, Any]

MAX_LINE = 2**28
MAX_BATCH = 100_000
MAX_NESTING = 1_000
MAX_NODES = 100_000
MAX_POINTS = 5_000_000
MAX_DIMENSION = 1_000
MAX_NAME = 10_000
MAX_LONG_DIGITS = 20_000_000  # in all the long numerals of one request, exponents written out

TABLE = "table"
"""The one kind with no record: a request spells out its hypotheses, as rows of 0s and 1s."""

KINDS = (*CLASSES, TABLE)

OPERATIONS: dict[str, tuple[int, Callable[..., Real]]] = {
    "pi": (0, Real.pi),
    "neg": (1, Real.__neg__),
    "abs": (1, Real.__abs__),
    **{name: (1, getattr(Real, name)) for name in ("sqrt", "exp", "log", "sin", "cos", "atan")},
    "add": (2, Real.__add__),
    "sub": (2, Real.__sub__),
    "mul": (2, Real.__mul__),
    "div": (2, Real.__truediv__),
    "min": (2, Real.min),
    "max": (2, Real.max),
    "pow": (2, Real.__pow__),
}

_SHORT = re.compile(
    r"[-+]?[0-9]{1,80}(?:/[1-9][0-9]{0,80}|(?:\.[0-9]{1,80})?(?:[eE][-+]?[0-9]{1,3})?)"
)


class Class(NamedTuple):
    """The class that a request names: a record's class in one dimension, or a table of `rows`."""

    kind: str
    entries: tuple[Entry, ...]
    presentation: Callable[[int], Presentation[Vector, Vector]]
    dimension: int = 1
    rows: tuple[str, ...] = ()


class Field:
    """One JSON value in a request, and where it is."""

    __slots__ = ("_digits", "_key", "_parent", "value")

    def __init__(
        self, value: Any, key: str | int = "params", parent: "Field | None" = None
    ) -> None:
        self.value, self._key, self._parent = value, key, parent
        self._digits: list[int] = [0] if parent is None else parent._digits

    def error(self, problem: str, kind: type[CompacError] = InvalidArgument) -> CompacError:
        keys, field = [], self
        while field._parent is not None:
            keys.append(f"[{field._key}]" if isinstance(field._key, int) else f".{field._key}")
            field = field._parent
        path = "".join(reversed(keys))
        return kind(
            f"{field._key}{path if len(path) < 80 else f'{path[:30]}...{path[-30:]}'}: {problem}"
        )

    def __getitem__(self, key: str) -> "Field":
        if type(self.value) is not dict:
            raise self.error("must be an object")
        if key not in self.value:
            raise self.error(f'"{key}" is missing')
        return Field(self.value[key], key, self)

    def outcome(self, value: Any, argument: int) -> "Field":
        """What this function gave. It came in a message of its own, so its digits count apart."""
        field = Field(value, argument, self)
        field._digits = [0]
        return field

    def has(self, key: str) -> bool:
        return type(self.value) is dict and self.value.get(key) is not None

    def raw_items(self, most: int = MAX_POINTS, length: int | None = None) -> list[Any]:
        if type(self.value) is not list:
            raise self.error("must be a list")
        if length is not None and len(self.value) != length:
            raise self.error(f"must have length {length}, and has length {len(self.value)}")
        if len(self.value) > most:
            raise self.error(f"may have at most {most:,} items", LimitExceeded)
        return self.value

    def items(self, most: int = MAX_POINTS, length: int | None = None) -> list["Field"]:
        return [Field(item, k, self) for k, item in enumerate(self.raw_items(most, length))]

    def count(self, most: int | None = None) -> int:
        if type(self.value) is not int or self.value < 0:
            raise self.error("must be an integer from 0 up")
        if most is not None and self.value > most:
            raise self.error(f"may be at most {most:,}", LimitExceeded)
        return self.value

    def dimension(self) -> int:
        if self.count(MAX_DIMENSION) == 0:
            raise self.error("must be 1 or more")
        return self.count()

    def flag(self) -> bool:
        if type(self.value) is not bool:
            raise self.error("must be true or false")
        return self.value

    def text(self) -> str:
        if type(self.value) is not str:
            raise self.error("must be a string")
        return self.value

    def one_of(self, options: "tuple[str, ...] | dict[str, Any]") -> str:
        if self.text() not in options:
            raise self.error(f"{self.value[:40]!r} is not one of {', '.join(options)}")
        return self.text()

    def numeral(self) -> str:
        """The text of a rational, checked but not yet read."""
        if type(self.value) is not str:
            raise self.error('a rational must be a string, such as "-7/3" or "0.125"')
        if not _SHORT.fullmatch(self.value):
            try:
                self._digits[0] += len(self.value) + abs(
                    split_numeral(self.value, numerals.MAX_LENGTH)[2]
                )
            except CompacError as error:
                raise self.error(str(error), type(error)) from None
            if self._digits[0] > MAX_LONG_DIGITS:
                raise self.error(
                    f"long numbers may have {MAX_LONG_DIGITS:,} digits in all", LimitExceeded
                )
        return self.value

    def rational(self) -> Rational:
        return numerals.read(self.numeral())

    def vector(self, length: int) -> Vector:
        return tuple([entry.rational() for entry in self.items(length=length)])

    def columns(self, dimension: int) -> list[list[str]]:
        """A list of points, as the numerals of each coordinate."""
        points, short = self.raw_items(), _SHORT.fullmatch
        for k, point in enumerate(points):
            plain = type(point) is list and len(point) == dimension
            if not (plain and all(type(entry) is str and short(entry) for entry in point)):
                for entry in Field(point, k, self).items(length=dimension):
                    entry.numeral()
        return [[point[axis] for point in points] for axis in range(dimension)]

    def label(self) -> int:
        if type(self.value) is not int or self.value not in (0, 1):
            raise self.error("a label must be the integer 0 or 1")
        return self.value

    def labels(self, length: int) -> list[int]:
        labels = self.raw_items(length=length)
        if not (set(map(type, labels)) <= {int} and set(labels) <= {0, 1}):
            for item in self.items():
                item.label()
        return labels

    def position(self, value: Rational, count: int, what: str) -> int:
        if value.denominator != 1 or not 0 <= value < count:
            raise self.error(f"{what} must be a whole number from 0 to {count - 1}")
        return value.numerator

    def machine(self) -> Machine:
        text = self.text()
        try:
            return Machine.parse(text)
        except CompacError as error:
            raise self.error(str(error)) from None

    def table(self) -> tuple[str, ...]:
        if not self.raw_items():
            raise self.error("must have at least one row")
        for row in self.items():
            if row.text().strip("01") or len(row.value) != len(self.value[0]):
                raise row.error("must be a string of 0s and 1s, as long as the first row")
        return tuple(self.value)

    def hypothesis_class(self) -> Class:
        kind = self["kind"].one_of(KINDS)
        if kind == TABLE:
            rows = self["rows"].table()
            plain = enumerated(lambda row: lambda x: int(rows[row][x]))
            listed = on_vectors(plain, lambda vector: vector[0].numerator)
            return Class(kind, ("row",), lambda _: listed, rows=rows)
        record = CLASSES[kind]
        dimension = 1 if record.on_the_line else self["dim"].dimension()
        return Class(kind, record.entries(dimension), record.presentation, dimension)

    def point(self, of: Class) -> Vector:
        point = self.vector(of.dimension)
        if of.rows:
            self.position(point[0], len(of.rows[0]), "the column")
        return point

    def index(self, of: Class) -> Vector:
        index = self.vector(len(of.entries))
        counts = {"row": len(of.rows), "feature": of.dimension}
        for entry, value in zip(of.entries, index, strict=True):
            if entry in counts:
                self.position(value, counts[entry], f"the {entry}")
            if entry == "direction" and abs(value) != 1:
                raise self.error("the direction must be 1 or -1")
        return index

    def expression(self) -> tuple[Real, int]:
        """The real, and the number of its operations. No recursion, so depth can't crash it."""
        built: list[Real] = []
        waiting: list[tuple[Field, int, bool]] = [(self, 1, False)]
        nodes = 0
        while waiting:
            field, depth, ready = waiting.pop()
            if type(field.value) is not list:
                built.append(Real.of(field.rational()))
            elif ready:
                arity, build = OPERATIONS[field.value[0]]
                arguments = (
                    [built.pop(), field.value[2]]
                    if field.value[0] == "pow"
                    else [built.pop() for _ in range(arity)]
                )
                built.append(build(*arguments))
            else:
                nodes += 1
                if depth > MAX_NESTING or nodes > MAX_NODES:
                    limits = f"{MAX_NESTING:,} levels and {MAX_NODES:,} operations"
                    raise self.error(f"an expression may have {limits}", LimitExceeded)
                waiting.append((field, depth, True))
                waiting += [(argument, depth + 1, False) for argument in field._operands()]
        return built[0], nodes

    def _operands(self) -> list["Field"]:
        if not self.value:
            raise self.error("an expression is a rational or [operation, argument, ...]")
        head, *operands = self.items(MAX_NODES)
        arity, _ = OPERATIONS[head.one_of(OPERATIONS)]
        if len(operands) != arity:
            raise self.error(f"{head.value} takes {arity} arguments, and has {len(operands)}")
        if head.value == "pow":
            exponent = operands.pop()
            if type(exponent.value) is not int:
                raise exponent.error("an exponent must be a JSON integer")
            if abs(exponent.value) > MAX_POWER:
                raise exponent.error("an exponent may be at most 10^18 in size", LimitExceeded)
        return operands


class Request(Field):
    """The parameters of a request, and the budget for the core's checks of its answer."""

    __slots__ = ("budget",)

    def __init__(self, params: Any, budget: Budget) -> None:
        super().__init__(params)
        self.budget = budget
