"""The types that a proof's inputs may have, and small plain values of each."""

import dataclasses
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import floor
from typing import Annotated, Any, Literal, get_args, get_origin

from compac.claims.annotations import named_domain
from compac.claims.case import set_aside
from compac.claims.domains import Domain, Draw
from compac.claims.hints import Opaque, fields_of, is_record, is_union
from compac.kernel import InvalidArgument, Name, Rational

OPAQUE_VALUES = 3
"""How many values an opaque type has in a plain run."""


def _digest(value: object) -> int:
    """A number that equal values share."""
    if isinstance(value, (list, tuple)):
        return sum((k + 1) * _digest(part) for k, part in enumerate(value))
    if isinstance(value, (int, Rational)):
        return floor(value)
    return value.number if isinstance(value, Opaque) else 0


@dataclass(frozen=True, eq=False)
class Table:
    """A function that goes round its results, as a weighted sum of its arguments grows."""

    results: tuple[object, ...]

    def __call__(self, *args: object) -> object:
        return self.results[_digest(args) % len(self.results)]

    def __repr__(self) -> str:
        return f"Table({self.results!r})"


def _drawn(draw: Draw, name: str, kind: Any) -> object:
    origin, inner = get_origin(kind) or kind, get_args(kind)
    if origin is Annotated:
        named = named_domain(kind, name)
        return draw(named) if named else _drawn(draw, name, inner[0])
    if kind is int and not draw.searching:
        return draw.integer()
    if kind in (int, bool):
        return draw.choice((0, 1, 2, 3, 4, 5, 6, 9, -1, -2) if kind is int else (False, True))
    if kind is Rational and not draw.searching:
        return Rational(draw.integer(), 1 + draw.index(4))
    if kind is Rational:
        return Rational(draw.integer(-8, 8), draw.integer(1, 4))
    if kind in (None, type(None), str):
        return "" if kind is str else None
    if is_union(kind) or origin is Literal:
        return draw.choice(inner) if origin is Literal else _drawn(draw, name, draw.choice(inner))
    if origin is tuple and inner and ... not in inner:
        return tuple([_drawn(draw, name, part) for part in inner])
    if origin in (tuple, list, Sequence, Iterable, Iterator) and inner:
        items = [_drawn(draw, name, inner[0]) for _ in range(draw.index(5))]
        return tuple(items) if origin is tuple else items if origin is not Iterator else iter(items)
    if origin in (Callable, Name) and inner:
        table = Table(tuple([_drawn(draw, name, inner[-1]) for _ in range(1 + draw.index(4))]))
        return Name(table) if origin is Name else table
    if isinstance(origin, type) and issubclass(origin, Opaque):
        return origin(draw.index(OPAQUE_VALUES))
    if is_record(origin) and issubclass(origin, tuple):
        return origin(*[_drawn(draw, name, part) for _, part in fields_of(kind)])
    if not (isinstance(origin, type) and dataclasses.is_dataclass(origin)):
        raise InvalidArgument(f"a proof can't take any value of the type {kind}")
    needed = [p.name for p in dataclasses.fields(origin) if p.default is dataclasses.MISSING]
    chosen = [(key, part) for key, part in fields_of(kind) if key in needed or draw.index(3) == 2]
    fields = {key: _drawn(draw, name, part) for key, part in chosen}
    try:
        return origin(**fields)
    except InvalidArgument:
        set_aside()


def small_values(kind: object, name: str) -> Domain[object]:
    """Small, since a plain run goes through each turn of a loop. A solver's numbers are any."""
    return Domain(lambda draw: _drawn(draw, name, kind), lambda _: "small values of its type")
