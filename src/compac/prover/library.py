"""The built-in and library functions that code may call. Any other is refused."""

import dataclasses
import inspect
import math
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce

from compac.claims import all_of, any_of
from compac.prover import sequences, sets, terms
from compac.prover.arithmetic import TWO, power, unary
from compac.prover.objects import (
    attribute,
    call,
    equal,
    is_instance,
    lift,
    plain_class,
    setting,
    special,
    truth,
)
from compac.prover.paths import decide, define, either, fail, now, prove, refuse
from compac.prover.sequences import exists, finite, kept, parts_of, reader, size
from compac.prover.terms import (
    BOOL,
    FALSE,
    INT,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Term,
    add,
    and_,
    eq,
    floor_of,
    implies,
    ite,
    le,
    lt,
    mul,
    neg,
    not_,
    symbol,
)
from compac.prover.values import (
    Function,
    Inert,
    Items,
    Parts,
    Record,
    Run,
    Stream,
    Value,
    described,
    numeric,
)

_ABSENT = Inert(object())


def modelled(model: Callable[..., Value]) -> Run:
    """A model, which refuses the calls that don't fit its own parameters."""
    signature = inspect.signature(model)

    def run(args: Sequence[Value], named: Mapping[str, Value]) -> Value:
        try:
            signature.bind(*args, **named)
        except TypeError as error:
            refuse(f"this form of call ({error})")
        return model(*args, **named)

    return run


def _stream(parts: Callable[[], Parts]) -> Stream:
    """What it returns is not known: CPython may hand on what an inner generator does."""
    return Stream(lambda: (parts(), Inert()))


def _sequence(value: Value) -> Parts:
    return value.parts if isinstance(value, Items) else refuse(f"{described(value)} as a sequence")


def _len(value: Value, /) -> Value:
    if isinstance(value, Record) and value.type is set:
        return sets.size(value)
    if isinstance(value, Record):
        length = numeric(call(special(value, "__len__"), []), INT)
    elif isinstance(value, Items) and value.type is range:
        length = size(value.parts)
    else:
        return size(_sequence(value))
    prove(and_(le(ZERO, length), le(length, terms.constant(sys.maxsize))), "len() can give it")
    return length


def _range(a: Value, b: Value = _ABSENT, step: Value = ONE, /) -> Items:
    start, stop = (numeric(end, INT) for end in ((ZERO, a) if b is _ABSENT else (a, b)))
    if not (by := numeric(step, INT)).value:
        refuse("a range whose step is 0, or is no constant")
    if by is ONE:
        return Items(range, sequences.span(start, stop, lambda k: (k,)))
    if by.value == -1:
        rising = sequences.span(add(stop, ONE), add(start, ONE), lambda k: (k,))
        return Items(range, sequences.backwards(rising))
    count = neg(terms.quotient(terms.sub(start, stop), by))
    return Items(range, sequences.span(ZERO, count, lambda k: (add(start, mul(k, by)),)))


def _side_by_side(columns: Sequence[Parts], length: Term, start: Term | None = None) -> Parts:
    def row(k: Term) -> Parts:
        items = tuple(sequences.item(column, k) for column in columns)
        return (Items(tuple, items if start is None else (add(start, k), *items)),)

    return sequences.span(ZERO, length, row)


def _enumerate(items: Value, /, start: Value = ZERO) -> Stream:
    read, first = reader(items), numeric(start, INT)
    return _stream(lambda: _side_by_side([parts := read()], size(parts), first))


def _zip(items: Value, /, *more: Value, strict: Value = FALSE) -> Stream:
    readers, is_strict = [reader(one) for one in (items, *more)], truth(strict)

    def rows() -> Parts:
        columns = [kept(read()) for read in readers]
        lengths = list(map(size, columns))
        same = and_(*(eq(length, lengths[0]) for length in lengths))
        prove(implies(is_strict, same), "what is zipped is equally long")
        shortest = lengths[0] if is_strict is TRUE else reduce(sequences.smaller, lengths)
        return _side_by_side(columns, shortest)

    return _stream(rows)


def _map(function: Value, items: Value, /) -> Stream:
    read = reader(items)
    return _stream(lambda: sequences.mapped(read(), lambda item: (call(function, [item]),)))


def _iter(items: Value, /) -> Stream:
    read = items.taken() if isinstance(items, Stream) else lambda: (parts_of(items), None)
    return (
        Stream(read)
        if isinstance(items, (Stream, Items))
        else refuse(f"iter of {described(items)}")
    )


def _next(items: Value, default: Value = _ABSENT, /) -> Value:
    if not isinstance(items, Stream) or items.type is not Iterator:
        fail("next() is given an iterator")
    found = sequences.first(finite(parts_of(items)), lambda _: TRUE)
    return found[0] if found else fail("there is a next item") if default is _ABSENT else default


def _sum(items: Value, /, start: Value = ZERO) -> Term:
    """It is an int unless some item is a Rational."""
    if isinstance(start, Term) and start.sort == BOOL:
        refuse("a sum that starts from a bool")
    parts, first = finite(parts_of(items)), numeric(start)
    result = add(first, sequences.total(parts, numeric))
    if result.sort == first.sort:
        return result
    is_rational = exists(parts, lambda item: TRUE if numeric(item).sort == REAL else FALSE)
    if decide(is_rational):
        return result
    return add(
        first, sequences.total(parts, lambda x: n if (n := numeric(x)).sort == INT else ZERO)
    )


def _extreme(least: bool, items: Value, /, *more: Value, default: Value = _ABSENT) -> Value:
    def better(best: Value, other: Value) -> Value:
        a, b = numeric(best), numeric(other)
        return either(lt(b, a) if least else lt(a, b), lambda: other, lambda: best)

    if more and default is not _ABSENT:
        fail("min or max of several arguments has no default")
    parts = (items, *more) if more else finite(parts_of(items))

    def best() -> Value:
        written = sequences.written_out(parts)
        return reduce(better, written) if written else sequences.extreme(parts, least)

    is_some = exists(parts, lambda _: TRUE)
    if default is _ABSENT:
        prove(is_some, "min or max is of at least one item")
    return either(is_some, best, lambda: default)


def _index(items: Value, wanted: Value, /) -> Value:
    parts = _sequence(items)
    places = sequences.span(ZERO, size(parts), lambda k: (k,))
    found = sequences.first(places, lambda k: equal(sequences.item(parts, numeric(k)), wanted))
    return found[0] if found else fail("the item is in the list")


def _item(items: Value, at: Value, /) -> Value:
    return sequences.subscript(_sequence(items), at)


def _all(items: Value, /) -> Term:
    return not_(exists(parts_of(items), lambda item: not_(truth(item))))


def _replace(record: Value, /, **changes: Value) -> Value:
    if not isinstance(record, Record) or not dataclasses.is_dataclass(record.type):
        fail("replace() is given a dataclass")
    fields = dataclasses.fields(record.type)
    if len(fields) < len(record.type.__dataclass_fields__) or not all(one.init for one in fields):
        refuse(f"replace() of a {record.type.__name__}, whose fields are not its arguments")
    names = [part.name for part in fields if part.name not in changes]
    return call(lift(record.type), [], {name: attribute(record, name) for name in names} | changes)


def _isqrt(value: Value, /) -> Term:
    n = numeric(value, INT)
    prove(le(ZERO, n), "a square root is not of a negative number")
    if n.value is not None:
        return terms.constant(math.isqrt(int(n.value)))
    root = symbol("isqrt", (n,), INT)
    above = add(root, ONE)
    define(
        implies(le(ZERO, n), and_(le(ZERO, root), le(mul(root, root), n), lt(n, mul(above, above))))
    )
    return root


def _gcd(first: Value, second: Value, /) -> Term:
    """It divides both, and each mention comes with a step of Euclid's algorithm."""
    a, b = numeric(first, INT), numeric(second, INT)
    common, later = (symbol("gcd", both, INT) for both in ((a, b), (b, terms.remainder(a, b))))
    define(ite(and_(eq(a, ZERO), eq(b, ZERO)), eq(common, ZERO), lt(ZERO, common)))
    define(eq(common, ite(eq(b, ZERO), _size(a), later)))
    for n in (a, b):
        define(implies(lt(ZERO, common), eq(terms.remainder(n, common), ZERO)))
    return common


def _bit_length(value: Value, /) -> Term:
    """The least number of bits that hold its size."""
    n = numeric(value, INT)
    if n.value is not None:
        return terms.constant(int(n.value).bit_length())
    bits = symbol("bit_length", (n,), INT)
    define(le(ZERO, bits))
    above = power(TWO, bits)
    define(lt(_size(n), above))
    define(ite(eq(n, ZERO), eq(bits, ZERO), le(above, mul(_size(n), TWO))))
    return bits


def _size(a: Term) -> Term:
    return ite(le(ZERO, a), a, neg(a))


def _new(kind: Value, /) -> Record:
    real, calls, owner = getattr(kind, "real", None), now.mode.calls, now.owner
    if (
        not isinstance(kind, Function)
        or not isinstance(real, type)
        or dataclasses.is_dataclass(real)
    ):
        refuse("object.__new__ of anything but a class that is no dataclass")
    if real in setting.models:
        refuse(f"a {real.__name__} that its constructor didn't make")
    return Record(plain_class(real), maker=lambda: now.mode.calls == calls and now.owner is owner)


_MODELS: dict[object, Callable[..., Value]] = {
    len: _len,
    range: _range,
    enumerate: _enumerate,
    zip: _zip,
    map: _map,
    next: _next,
    sum: _sum,
    min: partial(_extreme, True),
    max: partial(_extreme, False),
    all: _all,
    all_of: _all,
    **dict.fromkeys((any, any_of), lambda items, /: exists(parts_of(items), truth)),
    list: lambda items, /: Items(list, kept(parts_of(items))),
    tuple: lambda items, /: Items(tuple, kept(parts_of(items))),
    set: sets.made_of,
    iter: _iter,
    reversed: lambda items, /: _stream(partial(sequences.backwards, _sequence(items))),
    isinstance: lambda value, classes, /: TRUE if is_instance(value, classes) else FALSE,
    bool: lambda value, /: truth(value),
    int: lambda value, /: numeric(value, INT),
    abs: lambda value, /: unary("abs", value, _size),
    math.floor: lambda value, /: unary("floor", value, floor_of),
    math.ceil: lambda value, /: unary("ceil", value, lambda a: neg(floor_of(neg(a)))),
    math.isqrt: _isqrt,
    math.gcd: _gcd,
    dataclasses.replace: _replace,
    object.__new__: _new,
    (int, "bit_length"): _bit_length,
    **{(kind, "index"): _index for kind in (list, tuple)},
    **{(kind, "__getitem__"): _item for kind in (list, tuple)},
}

LIBRARY = {real: modelled(model) for real, model in _MODELS.items()}
