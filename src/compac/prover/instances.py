"""Guesses what each opaque type of a statement is to stand for, from the values that it is given.

Nothing here is trusted. The values are then written at the kinds that were guessed, which proves
that they are of those kinds.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from compac.kernel import Name, Rational
from compac.prover import sequences, terms
from compac.prover.kinds import Choice, Kind, Many, Map, Named, Row, Scalar, kind_of, made
from compac.prover.objects import attribute, call
from compac.prover.paths import guessed, note, now, refuse, variable
from compac.prover.smtlib import is_closed, shape_of
from compac.prover.terms import INT, TREE, ZERO, Term
from compac.prover.values import Function, Items, Record, Stream, Value, described


def _an_item(parts: Sequence[object]) -> Value:
    assert isinstance(parts, tuple)
    note(terms.within(ZERO, k := variable(INT), sequences.size(parts)))
    return sequences.item(parts, k)


def _an_entry(name: Value) -> Value:
    note(terms.le(ZERO, n := variable(INT)))
    return call(name, [n])


def _equations(term: Term) -> Iterator[tuple[Term, ...]]:
    if term.op == "=":
        yield from (term.args, term.args[::-1])
    else:
        for part in term.args:
            yield from _equations(part)


def _place(size: Term) -> Term:
    """Where a length stands in an input, whatever the positions on the way."""
    return shape_of(size.args[0] if size.op == "natural" else size)[0]


def _stated_vector(entry: Value) -> Kind | None:
    """The kind of a name's entry, if a known fact gives one length to all that stand as it does."""
    if not isinstance(entry, Items) or entry.type is not tuple or entry.origin is None:
        return None
    if not isinstance(entry.origin.kind, Many):
        return None
    place = _place(sequences.size(entry.parts))
    for fact in now.path.known:
        for size, length in _equations(terms.by_indices(fact)):
            if is_closed(length) and _place(size) is place:
                return made(Many, (tuple, terms.natural(length)), *entry.origin.kind.parts)
    return None


def _kind_of_value(value: Value, is_a_vector: bool) -> Kind:
    """The tuples that a function gives are taken to be vectors, which all have one length."""
    if (origin := getattr(value, "origin", None)) is not None:
        kind: Kind = origin.kind
        return kind
    match value:
        case None:
            return kind_of(None)
        case Term():
            return made(Scalar, value.sort)
        case Items(kind_) if kind_ is tuple and (items := sequences.written_out(value.parts)):
            return made(Row, tuple, *(_kind_of_value(one, is_a_vector) for one in items))
        case Items(kind_):
            length = sequences.size(value.parts) if is_a_vector and kind_ is tuple else None
            each = _kind_of_value(_an_item(value.parts), is_a_vector)
            return made(Many, (Sequence if kind_ is range else kind_, length), each)
        case Record(kind_) if kind_ is Name:
            return made(Named, None, _kind_of_value(_an_entry(value), True))
        case Record(kind_) if dataclasses.is_dataclass(kind_):
            fields = (attribute(value, one.name) for one in dataclasses.fields(kind_))
            return made(Row, kind_, *(_kind_of_value(one, is_a_vector) for one in fields))
    refuse(f"{described(value)} for an opaque type")


class _Guess(dict[type, Kind]):
    def unify(self, kind: Kind, other: Kind) -> None:
        if type(kind) is Scalar and kind.opaques:
            self.setdefault(kind.of, other)
        elif type(kind) is type(other) and len(kind.parts) == len(other.parts):
            for one, its in zip(kind.parts, other.parts, strict=True):
                self.unify(one, its)

    def look(self, kind: Kind, get: Callable[[], Value], is_a_vector: bool = False) -> None:
        if not self.keys() >= set(kind.opaques):
            guessed(lambda: self._at(kind, get(), is_a_vector))

    def _at(self, kind: Kind, value: Value, is_a_vector: bool) -> None:
        is_a_name = isinstance(kind, Named) and kind.admits(value)
        if is_a_name and (vector := _stated_vector(_an_entry(value))):
            self.unify(kind.parts[0], vector)
        if (origin := getattr(value, "origin", None)) is not None:
            self.unify(kind, origin.kind)
        if isinstance(kind, Scalar):
            self.unify(kind, _kind_of_value(value, is_a_vector))
        elif isinstance(kind, Choice):
            for one in [one for one in kind.parts if one.admits(value)][:1] or kind.parts:
                self.look(one, lambda: value, is_a_vector)
        elif not kind.admits(value):
            return
        elif isinstance(kind, Row):
            for one, its in zip(kind.parts, kind.values(value), strict=True):
                self.look(one, partial(lambda its: its, its), is_a_vector)
        elif isinstance(kind, Many):
            assert isinstance(value, (Items, Stream))
            parts = value.parts if isinstance(value, Items) else value.run()[0]
            self.look(kind.parts[0], partial(_an_item, parts), is_a_vector)
        elif isinstance(kind, Named):
            self.look(kind.parts[0], partial(_an_entry, value), True)
        elif all(self.keys() >= set(one.opaques) for one in kind.parts[:-1]):
            known = kind.at(self)
            assert isinstance(known, Map)
            self.look(kind.parts[-1], lambda: call(value, known.arguments(variable(TREE))), True)


def instance_for(kinds: Sequence[Kind], values: Sequence[Value]) -> dict[type, Kind]:
    """An opaque type that the values say nothing of stands for itself, and is left out."""
    guess, before = _Guess(), None
    while before != len(guess):
        before = len(guess)
        for kind, value in zip(kinds, values, strict=True):
            guess.look(kind, partial(lambda value: value, value))
    return {opaque: kind for opaque, kind in guess.items() if kind is not kind_of(opaque)}


def _widened(value: Value, kind: Kind) -> Value:
    match value, kind:
        case Term(sort=terms.INT | terms.BOOL), Scalar(terms.REAL):
            return terms.real(value)
        case Term(sort=terms.BOOL), Scalar(terms.INT):
            return terms.number(value)
        case Items(), Many((made_, _), (each,)):
            kind_ = list if value.type is range and made_ is Sequence else value.type
            if kind_ is not value.type or each is kind_of(Rational):
                parts = sequences.mapped(value.parts, lambda item: (_widened(item, each),))
                return Items(kind_, parts, value.which)
        case Function() | Record(), Map(_, (*_, Scalar(terms.INT | terms.REAL) as gives)):
            if value.origin is None or value.origin.kind.parts[-1:] != (gives,):
                return Function(lambda args, named: _widened(call(value, args, named), gives))
    return value


def widened(values: Sequence[Value], kinds: Sequence[Kind]) -> list[Value]:
    """A lemma holds of any values of its types, so it may be given others than were written: a
    number for an int, 0 or 1 for a truth value, and a list for a range."""
    return [*map(_widened, values, kinds), *values[len(kinds) :]]
