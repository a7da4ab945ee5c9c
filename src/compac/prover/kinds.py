"""Types, each as a way to read a value from a tree and to write a value as one.

An input is read from a variable, and each of its parts from a place in that tree, so no two parts
share a symbol. A value is written whole, with a function as its formula, so two values have one
tree only if they are alike. To write a value is also to prove that it is of the type.
"""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial, reduce
from itertools import combinations
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from compac.claims.hints import (
    Opaque,
    bare,
    fields_of,
    is_starred,
    is_union,
    type_in_words,
    unaliased,
)
from compac.kernel import Enumeration, Name, Rational
from compac.prover import sequences, terms
from compac.prover.admitted import flaw_in_class, is_a_named_tuple
from compac.prover.objects import (
    ENTRIES,
    attribute,
    call,
    compared_fields,
    equal,
    field_names,
    lift,
    plain_class,
    unpacked,
)
from compac.prover.paths import Raised, decide, explore, fail, merged, now, prove, refuse, variable
from compac.prover.terms import (
    BOOL,
    FALSE,
    INT,
    REAL,
    TEXT,
    TREE,
    TRUE,
    ZERO,
    Sort,
    Term,
    applied,
    function,
    leaf,
    local_variable,
    part,
    tuple_,
)
from compac.prover.values import (
    Function,
    Inert,
    Items,
    Origin,
    Parts,
    Record,
    Span,
    Stream,
    Value,
    described,
)

_NOTHING = terms.symbol("nothing", (), TREE, "in a place that is not used")
_SORTS: dict[object, Sort] = {int: INT, bool: BOOL, Rational: REAL, str: TEXT}
_ONCE = (Iterable, Iterator)
_CONCRETE = (list, tuple, range, Iterator)


@dataclass(frozen=True, eq=False)
class Kind:
    """Equal kinds are one object. What `of` and `parts` are is up to each subclass."""

    of: Any
    parts: tuple[Kind, ...]

    def read(self, tree: Term, owner: object = None) -> Value:
        """The value that a tree stands for. Only `owner` may use it up, if it is an iterator."""
        refuse(f"any value of the type {self}")

    def admits(self, value: Value) -> bool:
        """Whether the value is of this kind, but for its parts."""
        return False

    def _written(self, value: Any) -> Term:
        raise NotImplementedError

    def _whole(self, tree: Term) -> Term:
        return tree

    def __str__(self) -> str:
        return type_in_words(self.of)

    def written(self, value: Value) -> Term:
        origin = getattr(value, "origin", None)
        if origin is not None and origin.kind is self:
            return _whole(self, origin.tree)
        if not self.admits(value):
            refuse(f"{described(value)} where the type is {self}")
        return self._written(value)

    def whole(self, tree: Term) -> Term:
        """What would be written of the value that is read from a tree."""
        return _whole(self, tree)

    @cached_property
    def inside(self) -> tuple[Kind, ...]:
        """It, and each kind that it is made of."""
        return tuple(dict.fromkeys([self, *(kind for one in self.parts for kind in one.inside)]))

    @cached_property
    def opaques(self) -> tuple[type, ...]:
        return tuple(k.of for k in self.inside if type(k) is Scalar and isinstance(k.of, type))

    @cached_property
    def may_hold_code(self) -> bool:
        return bool(self.opaques) or any(
            type(k) in (Kind, Map, Named) or k.is_once for k in self.inside
        )

    @property
    def is_once(self) -> bool:
        return False

    @property
    def has_plain_equality(self) -> bool:
        """Whether Python's `==` holds of two of its values just if their trees are equal."""
        return False

    def at(self, instance: Mapping[type, Kind]) -> Kind:
        """With other kinds for opaque ones."""
        if type(self) is Scalar or instance.keys().isdisjoint(self.opaques):
            return instance.get(self.of, self) if type(self) is Scalar else self
        return made(type(self), self.of, *(one.at(instance) for one in self.parts))


_MADE: dict[object, Kind] = {}


def made(family: type[Kind], of: object, *parts: Kind) -> Kind:
    return _MADE.setdefault((family, of, parts), family(of, parts))


@cache
def _whole(kind: Kind, tree: Term) -> Term:
    return kind._whole(tree)  # noqa: SLF001


def _canonical(
    code: Callable[[], Term], default: Term, given: Term = TRUE, over: Term | None = None
) -> Term:
    """What some code gives, with nothing simplified by what this path happens to know."""
    return merged(explore(code, given, over, horizon=now.runs + 1, paused=True), default)


def _formula(kind: Kind, code: Callable[[], Value], given: Term, over: Term) -> Term:
    return function(
        over, _canonical(lambda: kind.written(code()), kind.whole(_NOTHING), given, over)
    )


class Scalar(Kind):
    """A number, a truth value, a text or an opaque value. `of` is its sort."""

    def read(self, tree: Term, owner: object = None) -> Value:
        return leaf(tree, self.of)

    def admits(self, value: Value) -> bool:
        return isinstance(value, Term) and value.sort == self.of

    def _written(self, value: Term) -> Term:
        return value

    def _whole(self, tree: Term) -> Term:
        return leaf(tree, self.of)

    def __str__(self) -> str:
        return type_in_words({sort: kind for kind, sort in _SORTS.items()}.get(self.of, self.of))

    has_plain_equality = True


class Constant(Kind):
    """None, or an item of a `Literal`. `of` is its type and itself."""

    def read(self, tree: Term, owner: object = None) -> Value:
        return lift(self.of[1])

    def admits(self, value: Value) -> bool:
        return value is None if self.of[1] is None else kind_of(self.of[0]).admits(value)

    def _written(self, value: Value) -> Term:
        prove(equal(value, lift(self.of[1])), f"it is {self}")
        return tuple_()

    def _whole(self, tree: Term) -> Term:
        return tuple_()

    def __str__(self) -> str:
        return "None" if self.of[1] is None else f"Literal[{self.of[1]!r}]"

    has_plain_equality = True


class Error(Kind):
    """That a call raises an exception of just the class `of`. To read it is to raise that."""

    def read(self, tree: Term, owner: object = None) -> Value:
        if not issubclass(self.of, now.mode.catching):
            prove(FALSE, f"the call raises no {self}", keep=True)  # which ends the path
        raise Raised(self.of)

    def admits(self, value: object) -> bool:
        return isinstance(value, Raised) and value.kind is self.of

    def _written(self, value: Raised) -> Term:
        return tuple_()

    def _whole(self, tree: Term) -> Term:
        return tuple_()


def _classes(kind: Kind) -> set[object]:
    """The classes that its values may have, with a sort for the class of a scalar."""
    if isinstance(kind, Many):
        return {*{Sequence: _CONCRETE[:3], Iterable: _CONCRETE}.get(kind.of[0], kind.of[:1])}
    if isinstance(kind, Constant):
        return {_SORTS.get(kind.of[0], NoneType)}
    return {{Map: Callable, Named: Name}.get(type(kind), kind.of)}


def _may_share_a_value(a: Kind, b: Kind) -> bool:
    if isinstance(a, Choice):
        return any(_may_share_a_value(b, one) for one in a.parts)
    if isinstance(b, Choice):
        return _may_share_a_value(b, a)
    if isinstance(a, Constant) and isinstance(b, Constant):
        return a is b
    if a.of is b.of is tuple:
        return len(a.parts) == len(b.parts)
    if Map in (type(a), type(b)):
        return all(isinstance(c, type) and "__call__" in dir(c) for c in _classes(a) | _classes(b))
    return not _classes(a).isdisjoint(_classes(b))


class Choice(Kind):
    """A union. Its tree has, for each part, whether it is the one, and a value of it.

    A value of two parts would have two trees, so parts that may share one are not written.
    """

    @cached_property
    def _overlaps(self) -> bool:
        return any(_may_share_a_value(a, b) for a, b in combinations(self.parts, 2))

    def read(self, tree: Term, owner: object = None) -> Value:
        places = range(len(self.parts) - 1)
        k = next((k for k in places if decide(leaf(part(tree, 2 * k), BOOL))), len(places))
        return self.parts[k].read(part(tree, 2 * k + 1), owner)

    def admits(self, value: Value) -> bool:
        return any(one.admits(value) for one in self.parts)

    def _chosen(self, k: int, tree: Term) -> Term:
        if self._overlaps:
            refuse(f"the union {self}, since two of its parts may share a value")
        pairs = (
            (TRUE, tree) if j == k else (FALSE, one.whole(_NOTHING))
            for j, one in enumerate(self.parts)
        )
        return tuple_(*(term for pair in pairs for term in pair))

    def _written(self, value: Value) -> Term:
        for k, one in enumerate(self.parts):
            is_constant = type(one) is Constant
            if one.admits(value) and (not is_constant or decide(equal(value, lift(one.of[1])))):
                return self._chosen(k, one.written(value))
        fail(f"it is of the type {self}")

    def _whole(self, tree: Term) -> Term:
        each = [
            self._chosen(k, one.whole(part(tree, 2 * k + 1))) for k, one in enumerate(self.parts)
        ]
        places = reversed(range(len(each) - 1))
        return reduce(
            lambda no, k: terms.ite(leaf(part(tree, 2 * k), BOOL), each[k], no), places, each[-1]
        )

    def __str__(self) -> str:
        return " | ".join(map(str, self.parts))

    @property
    def has_plain_equality(self) -> bool:
        others = [one for one in self.parts if one is not kind_of(None)]
        if len(set(self.parts)) < len(self.parts):
            return False
        if all(type(one) is Constant for one in others):
            return len({one.of[0] for one in others}) <= 1
        is_apart = len(others) == 1 and not others[0].admits(None) and not others[0].opaques
        return is_apart and others[0].has_plain_equality


class Row(Kind):
    """A tuple of a fixed length, a named tuple or a dataclass. `of` is the class."""

    @property
    def names(self) -> list[str]:
        return field_names(self.of)

    def read(self, tree: Term, owner: object = None) -> Value:
        each = [partial(one.read, part(tree, k)) for k, one in enumerate(self.parts)]
        if self.of is tuple:
            return Items(tuple, tuple(read() for read in each), origin=Origin(self, tree))
        stored = dict(zip(self.names, each, strict=True))
        kind = self.of if is_a_named_tuple(self.of) else plain_class(self.of)
        return Record(kind, stored=stored, origin=Origin(self, tree))

    def admits(self, value: Value) -> bool:
        items = sequences.written_out(value.parts) if isinstance(value, Items) else None
        is_of_the_class = isinstance(value, (Items, Record)) and value.type is self.of
        return is_of_the_class and (items is None or len(items) == len(self.parts))

    def values(self, value: Value) -> Iterable[Value]:
        if self.of is tuple:
            return unpacked(value, len(self.parts))
        return (attribute(value, name) for name in self.names)

    def _written(self, value: Value) -> Term:
        if isinstance(value, Record) and (more := value.fields.keys() - {*self.names}):
            refuse(f"a {self} that has {min(more)} beside its fields")
        return tuple_(*map(Kind.written, self.parts, self.values(value)))

    def _whole(self, tree: Term) -> Term:
        return tuple_(*(one.whole(part(tree, k)) for k, one in enumerate(self.parts)))

    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.parts))}]" if self.of is tuple else self.of.__name__

    @property
    def has_plain_equality(self) -> bool:
        is_whole = self.of is tuple or (
            not flaw_in_class(self.of)
            and bool(self.parts)
            and compared_fields(self.of) == self.names
        )
        return is_whole and all(one.has_plain_equality for one in self.parts)


class Many(Kind):
    """A sequence or an iterator. `of` is its type, and its length if all have the same.

    Its tree has a number for its concrete type, and the list of its items.
    """

    @property
    def is_once(self) -> bool:
        return self.of[0] in _ONCE

    def _which(self, tree: Term) -> Term:
        return leaf(part(tree, 0), INT) if self.of[0] in (Sequence, Iterable) else ZERO

    def length(self, tree: Term) -> Term:
        return terms.natural(self.of[1] or leaf(part(part(tree, 1), 1), INT))

    def place(self, tree: Term, k: Term) -> Term:
        return applied(part(part(tree, 1), 2), k)

    def read(self, tree: Term, owner: object = None) -> Value:
        at = self.parts[0].read
        items = sequences.span(ZERO, self.length(tree), lambda k: (at(self.place(tree, k)),))
        if (
            items
            and isinstance(items[0], Span)
            and type(part(tree, 1).op) is tuple
            and not self.of[1]
        ):
            items = (dataclasses.replace(items[0], source=part(tree, 1)),)
        if self.is_once:
            return Stream(lambda: (items, Inert()), owner, self.of[0], self._which(tree))
        return Items(self.of[0], items, self._which(tree), Origin(self, tree))

    def admits(self, value: Value) -> bool:
        if isinstance(value, Stream):
            return self.of[0] in (value.type, Iterable)
        return isinstance(value, Items) and self.of[0] in (value.type, Sequence, Iterable)

    def _written(self, value: Items | Stream) -> Term:
        parts, k = sequences.finite(sequences.parts_of(value)), variable(INT)
        length = sequences.size(parts)
        if value.type is range:
            prove(terms.le(length, terms.constant(sys.maxsize)), "len() can give its length")
        if self.of[1] is not None:
            prove(
                terms.eq(length, self.length(_NOTHING)), "it is as long as the others of its type"
            )
            length = self.length(_NOTHING)
        which = value.which or ZERO
        which = terms.constant(_CONCRETE.index(value.type)) if value.type in _CONCRETE else which
        given = terms.within(ZERO, k, length) if parts else FALSE
        each = _formula(self.parts[0], lambda: sequences.item(parts, k), given, k)
        items = terms.listed(ZERO, terms.natural(length), each)
        is_plain = (
            len(parts) == 1
            and isinstance(one := parts[0], Span)
            and one.dense
            and not one.backwards
            and one.low is ZERO
        )
        if not is_plain:
            items = terms.made_of(
                items, _canonical(lambda: self._pieces(parts), terms.make("joined", (), TREE))
            )
        return tuple_(self._which(tuple_(which)), items)

    def _pieces(self, parts: Parts) -> Term:
        def piece(one: Value | Span) -> Term:
            if not isinstance(one, Span):
                return terms.make("one", (self.parts[0].written(one),), TREE)
            k, inside = one.over(self._pieces)
            return terms.make("spread", (*sequences.ends_of(one), function(k, inside)), TREE)

        return terms.make("joined", tuple(map(piece, parts)), TREE)

    def _whole(self, tree: Term) -> Term:
        with local_variable(INT) as k:
            each = function(k, self.parts[0].whole(self.place(tree, k)))
        return tuple_(self._which(tree), terms.listed(ZERO, self.length(tree), each))

    def __str__(self) -> str:
        return f"{self.of[0].__name__}[{self.parts[0]}{', ...' * (self.of[0] is tuple)}]"

    @property
    def has_plain_equality(self) -> bool:
        return self.of[0] in (list, tuple) and self.parts[0].has_plain_equality


class Map(Kind):
    """A total function. The last of its parts is its result."""

    def read(self, tree: Term, owner: object = None) -> Value:
        *takes, gives = self.parts

        def run(args: Sequence[Value], named: Mapping[str, Value]) -> Value:
            if named or len(args) != len(takes):
                refuse("a call that doesn't fit the function's type")
            return gives.read(applied(tree, tuple_(*map(Kind.written, takes, args))), now.owner)

        return Function(run, origin=Origin(self, tree))

    def admits(self, value: Value) -> bool:
        return isinstance(value, (Function, Record))

    def arguments(self, tree: Term) -> list[Value]:
        return [one.read(part(tree, k), now.owner) for k, one in enumerate(self.parts[:-1])]

    def _written(self, value: Value) -> Term:
        args = variable(TREE)
        return _formula(self.parts[-1], lambda: call(value, self.arguments(args)), TRUE, args)

    def _whole(self, tree: Term) -> Term:
        *takes, gives = self.parts
        with local_variable(TREE) as args:
            given = tuple_(*(one.whole(part(args, k)) for k, one in enumerate(takes)))
            return function(args, gives.whole(applied(tree, given)))

    def __str__(self) -> str:
        return f"Callable[[{', '.join(map(str, self.parts[:-1]))}], {self.parts[-1]}]"


class Named(Kind):
    """A `Name`, whose tree has its entries. Its use is not known."""

    def read(self, tree: Term, owner: object = None) -> Value:
        def entry(args: Sequence[Any], _: object) -> Value:
            return self.parts[0].read(applied(part(tree, 0), args[0]))

        return Record(Name, {ENTRIES: Function(entry)}, origin=Origin(self, tree))

    def admits(self, value: Value) -> bool:
        return isinstance(value, Record) and value.type is Name

    def _written(self, value: Record) -> Term:
        n, value.use = variable(INT), None  # whatever is given a name may read it
        entry = partial(call, value.fields[ENTRIES], [n])
        return terms.on_naturals(_formula(self.parts[0], entry, terms.le(ZERO, n), n))

    def _whole(self, tree: Term) -> Term:
        with local_variable(INT) as n:
            return terms.on_naturals(function(n, self.parts[0].whole(applied(part(tree, 0), n))))

    def __str__(self) -> str:
        return f"Name[{self.parts[0]}]"


class Listing(Row):
    """An `Enumeration`, whose `at` need take only its own positions. Its parts are its items, as
    the entries of a name, and its size."""

    def read(self, tree: Term, owner: object = None) -> Value:
        size = partial(self.parts[1].read, part(tree, 1))

        def at(args: Sequence[Value], named: Mapping[str, Value]) -> Value:
            if named or len(args) != 1:
                refuse("a call that doesn't fit the function's type")
            k, end = kind_of(int).written(args[0]), size()
            is_listed = terms.within(ZERO, k, end) if isinstance(end, Term) else terms.le(ZERO, k)
            prove(is_listed, "the position is one of the enumeration's")
            return self.parts[0].parts[0].read(applied(part(part(tree, 0), 0), k))

        stored: dict[str, Callable[[], Value]] = {"at": lambda: Function(at), "size": size}
        return Record(Enumeration, stored=stored, origin=Origin(self, tree))

    def values(self, value: Value) -> Iterable[Value]:
        return Record(Name, {ENTRIES: value}), attribute(value, "size")


def kind_of(hint: object, around: tuple[object, ...] = ()) -> Kind:
    """The kind of a type. One that the prover can't read is a bare `Kind`, which has no values
    but those that are passed on unread. So is a dataclass inside itself."""
    hint = unaliased(bare(unaliased(hint)))
    origin, inner = get_origin(hint) or hint, get_args(hint)

    def kinds(hints: Iterable[object]) -> Iterator[Kind]:
        return (kind_of(one, (*around, origin)) for one in hints)

    if any(map(is_starred, inner)):
        return made(Kind, type_in_words(hint))
    if isinstance(hint, type) and (hint in _SORTS or issubclass(hint, Opaque)):
        return made(Scalar, _SORTS.get(hint, hint))
    if hint is NoneType:
        return made(Constant, (NoneType, None))
    if origin is Literal and all(one is None or type(one) in _SORTS for one in inner):
        return made(Choice, None, *(made(Constant, (type(one), one)) for one in inner))
    if is_union(hint):
        each = (one.parts if type(one) is Choice else [one] for one in kinds(inner))
        return made(Choice, None, *dict.fromkeys(one for some in each for one in some))
    if origin is tuple and inner and ... not in inner:
        return made(Row, tuple, *kinds(inner))
    if origin in (tuple, list, Sequence, *_ONCE) and inner:
        return made(Many, (origin, None), *kinds(inner[:1]))
    if origin is Callable and inner and isinstance(inner[0], list):
        return made(Map, None, *kinds([*inner[0], inner[1]]))
    if origin is Name and inner:
        return made(Named, None, *kinds(inner))
    if origin is Enumeration and inner:
        return made(Listing, Enumeration, made(Named, None, *kinds(inner)), kind_of(int | None))
    is_a_record = isinstance(origin, type) and (
        dataclasses.is_dataclass(origin) or is_a_named_tuple(origin)
    )
    if is_a_record and around.count(origin) < 3:
        return made(Row, origin, *kinds(hint for _, hint in fields_of(hint)))
    return made(Kind, type_in_words(hint))
