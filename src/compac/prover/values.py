"""Python's values, as the prover holds them.

An `int` is a term of sort Int, a `bool` one of sort Bool, a `Rational` one of sort Real, and a
`str` one of sort Text. A value never changes, but for the three things that have an `owner` or a
`maker` here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from compac.prover import terms
from compac.prover.paths import (
    explore,
    explored,
    merged,
    now,
    out_of_turn,
    refuse,
    variable,
)
from compac.prover.terms import BOOL, INT, REAL, TEXT, TRUE, Sort, Term, and_, le, lt

Value: TypeAlias = "Term | Items | Stream | Record | Function | Inert | None"
Parts: TypeAlias = "tuple[Value | Span, ...]"
Run: TypeAlias = Callable[[Sequence[Value], Mapping[str, Value]], Value]


class Origin(NamedTuple):
    """The tree that a value was read from, and the kind that it was read as."""

    kind: Any
    tree: Term


@dataclass(frozen=True, eq=False)
class Span:
    """A stretch of a sequence: some items for each k from `low` to just below `high`.

    It is `dense` if that is always one item. A missing end is no limit: the span is a quantifier,
    or else it `is_run` by Python, for ever.
    """

    low: Term | None
    high: Term | None
    at: Callable[[Term], Parts]
    dense: bool = True
    backwards: bool = False
    sort: Sort = INT
    is_run: bool = False
    source: Term | None = None  # the unknown list that it goes through, from end to end

    def has(self, k: Term) -> Term:
        above = TRUE if self.low is None else le(self.low, k)
        return and_(above, TRUE if self.high is None else lt(k, self.high))

    def over(self, body: Callable[[Parts], Term]) -> tuple[Term, Term]:
        """A variable, and what `body` gives for the items there."""
        k = variable(self.sort)
        ends = explore(lambda: body(self.at(k)), self.has(k), k)
        return k, merged(ends) if ends else body(())


@dataclass(frozen=True, eq=False)
class Items:
    """A list, a tuple or a range. If its type is just `Sequence`, then `which` says which."""

    type: type
    parts: Parts
    which: Term | None = None
    origin: Origin | None = None


@dataclass(eq=False)
class Stream:
    """An iterator, or what is only known to be `Iterable`. It can be read once.

    `run` gives all its items, and what it returns if it is a generator.
    """

    run: Callable[[], tuple[Parts, Value]]
    owner: object = field(default_factory=lambda: now.owner)
    type: type = Iterator
    which: Term | None = None

    def taken(self) -> Callable[[], tuple[Parts, Value]]:
        if self.owner is not now.owner:
            refuse("an iterator that may be read twice, or past a loop or a condition: use a list")
        self.owner = None
        return out_of_turn(paused=True)(self.run)


@dataclass(eq=False)
class Record:
    """An instance of a class. Its `maker` writes each field once, or else they are `stored`.

    The `use` of a name is followed while just its `owner` reads it, and is None from then on.
    """

    type: type
    fields: dict[str, Value] = field(default_factory=dict)
    stored: Mapping[str, Callable[[], Value]] = field(default_factory=dict)
    origin: Origin | None = None
    real: object = None
    maker: Callable[[], bool] = lambda: False
    owner: object = None
    use: Term | None = None


@dataclass(frozen=True, eq=False)
class Function:
    """Anything that can be called. It may be a `real` function or class."""

    run: Run
    real: object = None
    origin: Origin | None = None


@dataclass(frozen=True, eq=False)
class Inert:
    """A module, a proof or a marker. If `real` is None, nothing at all is known of it."""

    real: object = None


def numeric(value: Value, *sorts: str) -> Term:
    """A number, with a truth value as 0 or 1. It must have one of the sorts, if any are given."""
    if not isinstance(value, Term) or value.sort not in (BOOL, *(sorts or (INT, REAL))):
        refuse(f"{described(value)} where {'an int' if sorts else 'a number'} is needed")
    return terms.number(value)


def described(value: Value) -> str:
    match value:
        case Term(sort=type() as opaque):
            return f"a value of the opaque type {opaque.__name__}"
        case Term():
            return {INT: "an int", REAL: "a Rational", BOOL: "a bool", TEXT: "a str"}[
                str(value.sort)
            ]
        case Items() | Record():
            return f"a value of type {value.type.__name__}"
        case Stream() | Function():
            return "an iterator" if isinstance(value, Stream) else "a function"
    return "None" if value is None else "an object that a proof can only pass on"


def may_hold_code(value: Value | Span) -> bool:
    """Whether a function or an iterator may be somewhere in it."""
    match value:
        case Items(origin=Origin(kind)) | Record(origin=Origin(kind)):
            return bool(kind.may_hold_code)
        case Items():
            return any(map(may_hold_code, value.parts))
        case Record():
            return any(map(may_hold_code, value.fields.values()))
        case Span(at=at):
            k = variable(value.sort)
            ends, _ = explored(lambda: any(map(may_hold_code, at(k))), value.has(k), k)
            return any(holds for _, holds in ends)
        case Term():
            return isinstance(value.sort, type)
    return isinstance(value, (Function, Stream))
