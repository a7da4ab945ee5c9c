"""Sets of ints and of tuples of ints, which can only be measured and asked for an item.

A set keeps the sequence that it was made from. No loop reads it, since its order is not known.
"""

from compac.prover import sequences
from compac.prover.objects import equal
from compac.prover.paths import refuse
from compac.prover.terms import BOOL, FALSE, INT, ZERO, Term, not_
from compac.prover.values import Items, Parts, Record, Value, described, numeric

_ITEMS = "its items"
"""The field of a set. No attribute is called that."""


def _require_hashable(value: Value) -> Term:
    """Of these values, Python's hashing agrees with its `==`."""
    if isinstance(value, Items) and value.type is tuple:
        sequences.exists(value.parts, _require_hashable)
    elif not isinstance(value, Term) or value.sort not in (INT, BOOL):
        refuse(f"{described(value)} in a set")
    return FALSE


def made_of(items: Value, /) -> Record:
    kept = Items(tuple, sequences.kept(sequences.parts_of(items)))
    _require_hashable(kept)
    return Record(set, {_ITEMS: kept})


def _parts(members: Record) -> Parts:
    return sequences.parts_of(members.fields[_ITEMS])


def contains(members: Record, value: Value) -> Term:
    _require_hashable(value)
    return sequences.exists(_parts(members), lambda item: equal(item, value))


def size(members: Record) -> Term:
    """The number of its items that equal no earlier one."""
    parts = _parts(members)

    def at(k: Value) -> Value:
        return sequences.item(parts, numeric(k))

    def is_new(k: Value) -> Term:
        earlier = sequences.span(ZERO, numeric(k), lambda j: (j,))
        return numeric(not_(sequences.exists(earlier, lambda j: equal(at(j), at(k)))))

    return sequences.total(sequences.span(ZERO, sequences.size(parts), lambda k: (k,)), is_new)
