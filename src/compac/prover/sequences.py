"""What can be asked of a sequence of any length."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from compac.prover import terms
from compac.prover.paths import (
    abandon,
    decide,
    define,
    either,
    explored,
    fail,
    learn,
    out_of_turn,
    prove,
    refuse,
    settled,
    variable,
)
from compac.prover.terms import (
    FALSE,
    INT,
    ONE,
    REAL,
    TREE,
    TRUE,
    ZERO,
    Term,
    add,
    and_,
    applied,
    constant,
    eq,
    forall,
    function,
    implies,
    ite,
    le,
    listed,
    lt,
    mul,
    not_,
    sub,
    symbol,
    within,
)
from compac.prover.values import Items, Parts, Span, Stream, Value, described, numeric

UNROLLED = 32
"""The most items that are written out one by one, where their number is a constant."""


def span(low: Term, high: Term, at: Callable[[Term], Parts], dense: bool = True) -> Parts:
    if low.value is not None and high.value is not None and high.value - low.value <= UNROLLED:
        return tuple(p for k in range(int(low.value), int(high.value)) for p in at(constant(k)))
    return (Span(low, high, at, dense),)


def reader(value: Value) -> Callable[[], Parts]:
    """Claim an iterable now, to read it later."""
    if isinstance(value, Stream):
        run = value.taken()
        return lambda: run()[0]
    if not isinstance(value, Items):
        refuse(f"a loop over {described(value)}")
    return lambda: value.parts


def parts_of(value: Value) -> Parts:
    return reader(value)()


def written_out(parts: Parts) -> list[Value] | None:
    items = [part for part in parts if not isinstance(part, Span)]
    return items if len(items) == len(parts) else None


def ends_of(part: Span) -> tuple[Term, Term]:
    if part.low is None or part.high is None:
        refuse("a sequence that has no end, outside all, any, some and a loop with no exit")
    return part.low, part.high


def finite(parts: Parts) -> Parts:
    for part in parts:
        if isinstance(part, Span) and ends_of(part) and not part.dense:
            part.over(lambda inner: TRUE if finite(inner) else FALSE)
    return parts


def mapped(parts: Parts, change: Callable[[Value], Parts], dense: bool = True) -> Parts:
    """Each item replaced by some others. In a span that happens whenever an item is looked at."""

    def each(part: Value | Span) -> Parts:
        if not isinstance(part, Span):
            return change(part)
        at = out_of_turn(paused=True)(lambda k: mapped(part.at(k), change, dense))
        return (replace(part, at=at, dense=part.dense and dense),)

    return tuple(new for part in parts for new in each(part))


def kept(parts: Parts) -> Parts:
    """Show that each item can be made, as for a list, even if none is ever looked at."""
    for part in parts:
        if isinstance(part, Span) and ends_of(part):
            k = variable(part.sort)
            explored(lambda: kept(part.at(k)), part.has(k), k)  # noqa: B023
    return parts


def backwards(parts: Parts) -> Parts:
    def turned(part: Span) -> Span:
        return replace(part, at=lambda k: backwards(part.at(k)), backwards=not part.backwards)

    return tuple(turned(part) if isinstance(part, Span) else part for part in reversed(parts))


def _over(part: Span, k: Term, each: Term) -> Term:
    """Whether a condition holds anywhere in a span, or the sum of a number over it."""
    if part.source is not None and k in each.mentions:
        place, item = applied(terms.part(part.source, 2), k), terms.new_variable(TREE)
        if k not in (of_an_item := terms.substituted(each, {k: k, place: item})).mentions:
            return terms.over_items(part.source, function(item, of_an_item))
    return terms.over_range(*ends_of(part), k, each)


def exists(parts: Parts, test: Callable[[Value], Term]) -> Term:
    def inside(part: Value | Span) -> Term:
        if not isinstance(part, Span):
            with out_of_turn():
                return test(part)
        k, holds = part.over(lambda inner: exists(inner, test))
        if part.low is not None and part.high is not None:
            return _over(part, k, holds)
        found = not_(forall(k, implies(part.has(k), not_(holds))))
        if part.is_run:
            prove(found, "it stops reading stall()")
        return found

    return terms.or_(*map(inside, parts))


def first(parts: Parts, test: Callable[[Value], Term]) -> list[Value]:
    """The first item that passes, or nothing. A span with no lower end gives any that passes."""
    for part in parts:
        if not isinstance(part, Span):
            if decide(test(part)):
                return [part]
            continue
        k, holds = part.over(lambda inner: exists(inner, test))
        passes = function(k, and_(part.has(k), holds))
        name = "some" if part.low is None else "last" if part.backwards else "first"
        found = terms.leaf(symbol(name, (passes,), TREE), part.sort)
        order = TRUE if part.low is None else le(k, found) if part.backwards else le(found, k)
        define(forall(k, implies(applied(passes, k), and_(applied(passes, found), order))))
        if decide(applied(passes, found)):
            inner = part.at(found)
            return (written_out(inner) if part.dense else first(inner, test)) or abandon()
        if part.is_run:
            fail("it stops reading stall()")
    return []


def _constants_in(term: Term) -> list[Fraction]:
    """The values that a choice among constants may take. Of any other term there are none."""
    if term.op != "ite":
        return [] if term.value is None else [term.value]
    yes, no = map(_constants_in, term.args[1:])
    return yes + no if yes and no else []


def _summed(part: Span, each: Term) -> Term:
    """Each mention of a sum comes with its last step, which is what an induction needs. A count
    also comes with its bounds."""
    low, high = ends_of(part)
    last = sub(high, ONE)
    whole, rest = (terms.total(listed(low, end, each)) for end in (high, last))
    define(eq(whole, ite(lt(low, high), add(rest, applied(each, last)), ZERO)))
    if values := _constants_in(each.args[1]):
        least, most = (
            mul(terms.natural(sub(high, low)), constant(f(values), whole.sort)) for f in (min, max)
        )
        define(and_(le(least, whole), le(whole, most)))
    return _over(part, *terms.opened(each))


def _subtotals(part: Span, term: Callable[[Value], Term]) -> Term:
    """A function from each place in a span to the total of the items there."""
    k, each = part.over(lambda inner: total(inner, term))
    return function(k, terms.number(each))


def total(parts: Parts, term: Callable[[Value], Term]) -> Term:
    result = ZERO
    for part in parts:
        more = _summed(part, _subtotals(part, term)) if isinstance(part, Span) else term(part)
        result = add(result, more)
    return result


def larger(a: Term, b: Term) -> Term:
    return ite(settled(le(a, b)), b, a)


def smaller(a: Term, b: Term) -> Term:
    return ite(settled(le(a, b)), a, b)


def size(parts: Parts) -> Term:
    result = ZERO
    for part in parts:
        if isinstance(part, Span) and part.dense:
            low, high = ends_of(part)
            is_in_order = settled(le(low, high)) is TRUE
            result = add(result, sub(high, low) if is_in_order else terms.natural(sub(high, low)))
        else:
            result = add(result, count := total((part,), lambda _: ONE))
            define(le(ZERO, count))
    return result


def _located(part: Span, index: Term) -> tuple[Term, Term]:
    """For a span that isn't dense: the place that gives an item, and its index among those."""
    (low, high), counts, k = ends_of(part), _subtotals(part, lambda _: ONE), variable(INT)

    def place(at: Term) -> Term:
        return symbol("place", (listed(low, high, counts), at), INT, part.backwards)

    def before(at: Term) -> Term:
        ends = (add(at, ONE), high) if part.backwards else (low, at)
        return terms.total(listed(*ends, counts))

    found, whole = place(index), terms.total(listed(low, high, counts))
    rest = sub(index, before(found))
    is_right = and_(within(low, found, high), within(ZERO, rest, applied(counts, found)))
    define(implies(within(ZERO, index, whole), is_right))
    is_listed = and_(within(ZERO, before(k), whole), eq(place(before(k)), k))
    define(forall(k, implies(and_(part.has(k), lt(ZERO, applied(counts, k))), is_listed)))
    return found, rest


def item(parts: Parts, index: Term) -> Value:
    """The item at an index that is known to be in range."""
    for number, part in enumerate(parts, 1):
        if number == len(parts) or decide(lt(index, size((part,)))):
            if not isinstance(part, Span):
                return part
            low, high = ends_of(part)
            if not part.dense:
                k, rest = _located(part, index)
                return item(part.at(k), rest)
            k = sub(sub(high, ONE), index) if part.backwards else add(low, index)
            return item(part.at(k), ZERO)
        index = sub(index, size((part,)))
    fail("the index is in range")


def from_the_start(index: Value, length: Term) -> Term:
    """A negative constant counts from the end. No other index may be negative."""
    at = numeric(index, INT)
    if at.value is not None and at.value < 0:
        return add(length, at)
    prove(le(ZERO, at), "the index is not negative")
    return at


def _in_range(index: Value, length: Term) -> Term:
    at = from_the_start(index, length)
    prove(within(ZERO, at, length), "the index is in range")
    return at


def subscript(parts: Parts, index: Value) -> Value:
    return item(parts, _in_range(index, size(parts)))


def replaced(parts: Parts, index: Value, new: Value) -> Parts:
    """The same items, but for a new one at an index."""
    at = _in_range(index, length := size(parts))
    return span(ZERO, length, lambda k: (either(eq(k, at), lambda: new, lambda: item(parts, k)),))


def sliced(parts: Parts, start: Value, stop: Value) -> Parts:
    if start is ONE and stop is None and written_out(parts[:1]):
        return parts[1:]
    length = size(parts)
    low = ZERO if start is None else larger(from_the_start(start, length), ZERO)
    high = length if stop is None else smaller(from_the_start(stop, length), length)
    return span(low, high, lambda k: (item(parts, k),))


def extreme(parts: Parts, least: bool) -> Term:
    """The least or the greatest of some numbers of one type, of which there is at least one."""
    sorts: set[terms.Sort] = set()

    def beats(value: Value, bound: Term | None) -> Term:
        term = numeric(value)
        sorts.add(value.sort if isinstance(value, Term) else "")
        return FALSE if bound is None else lt(term, bound) if least else lt(bound, term)

    exists(parts, lambda value: beats(value, None))
    if sorts not in ({INT}, {REAL}):
        refuse("min or max of any number of values that are not all ints or all Rationals")
    bound = variable(*sorts)
    is_beaten = function(bound, exists(parts, lambda value: beats(value, bound)))
    best = symbol("min" if least else "max", (is_beaten,), bound.sort)
    learn(not_(applied(is_beaten, best)))
    learn(exists(parts, lambda value: eq(numeric(value), best)))
    return best
