"""The logic: terms over numbers, truth values, opaque sorts and trees, and substitution.

A tree is a tuple, a function or a list of terms. Each Python value is one term (see `kinds`), so to
put a value for a variable is substitution. Each constructor here simplifies, by a rule that holds
whatever the symbols mean.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, reduce
from itertools import count
from math import floor
from typing import Any, NamedTuple, TypeAlias

Sort: TypeAlias = str | type
"""One of the five below, or a subclass of `Opaque`."""

INT, REAL, BOOL, TEXT, TREE = "Int", "Real", "Bool", "Text", "Tree"
BINDERS = ("forall", "lambda")

_WRITTEN_OUT = 32  # the greatest constant exponent of an unknown that becomes a product
_FOLDED = 20_000  # the most bits in a constant power that is worked out
_serials = count()
_open: list[Term] = []


class Symbol(NamedTuple):
    """A function of which the logic knows nothing. The label alone tells no two apart."""

    label: str
    identity: Hashable


class Bound(NamedTuple):
    """A binder's variable, named by how deeply the binders inside it nest."""

    depth: int


@dataclass(frozen=True, eq=False)
class Deferred:
    """A condition on some terms, which `substituted` fills in later."""

    label: str


@dataclass(frozen=True, eq=False, slots=True)
class Term:
    """Equal terms are one object. A constant has a `value`, which for a truth value is 0 or 1.

    It `mentions` its free variables, its sorts and its deferred conditions.
    """

    op: Hashable
    args: tuple[Term, ...]
    sort: Sort
    value: Fraction | None
    mentions: set[object]
    binders: int


@cache
def make(
    op: Hashable, args: tuple[Term, ...], sort: Sort, value: Fraction | None = None, /
) -> Term:
    binders = max([one.binders for one in args], default=0) + (op in BINDERS)
    mentions: set[object] = {sort}.union(*[one.mentions for one in args])
    if op in BINDERS:
        mentions.discard(args[0])
    elif isinstance(op, Deferred) or op in ("over items", "made of"):
        mentions.add(op)
    shared = next((one.mentions for one in args if one.mentions == mentions), mentions)
    term = Term(op, args, sort, value, shared, binders)
    if not args and isinstance(op, (Symbol, Bound)):
        mentions.add(term)
    return term


def symbol(label: str, args: Iterable[Term], sort: Sort, identity: Hashable = None) -> Term:
    return make(Symbol(label, identity), tuple(args), sort)


def new_variable(sort: Sort) -> Term:
    return symbol("any", (), sort, next(_serials))


@contextmanager
def local_variable(sort: Sort) -> Iterator[Term]:
    """A variable that is new within a block, and that no term which leaves the block mentions.

    Blocks that are not open at once share it, so the terms that they make on the way are made once.
    """
    _open.append(symbol("local", (), sort, len(_open)))
    try:
        yield _open[-1]
    finally:
        _open.pop()


# Constants and connectives.


@cache
def constant(value: Fraction | int, sort: Sort = INT) -> Term:
    return make("constant", (), sort, Fraction(value))


def text(string: str) -> Term:
    return constant(int.from_bytes(b"\1" + string.encode(errors="surrogatepass")), TEXT)


def string_of(a: Term) -> str | None:
    if a.sort != TEXT or a.value is None:
        return None
    code = int(a.value)
    return code.to_bytes((code.bit_length() + 7) // 8)[1:].decode(errors="surrogatepass")


TRUE, FALSE, ZERO, ONE = constant(1, BOOL), constant(0, BOOL), constant(0), constant(1)


def not_(a: Term) -> Term:
    if a.value is not None:
        return FALSE if a.value else TRUE
    return a.args[0] if a.op == "not" else make("not", (a,), BOOL)


def conjuncts(a: Term) -> tuple[Term, ...]:
    return a.args if a.op == "and" else () if a is TRUE else (a,)


def and_(*parts: Term) -> Term:
    kept = tuple(dict.fromkeys(piece for part in parts for piece in conjuncts(part)))
    if FALSE in kept or len(kept) < 2:
        return FALSE if FALSE in kept else kept[0] if kept else TRUE
    return make("and", kept, BOOL)


def or_(*parts: Term) -> Term:
    return not_(and_(*map(not_, parts)))


def implies(a: Term, b: Term) -> Term:
    return or_(not_(a), b)


@cache
def ite(test: Term, yes: Term, no: Term) -> Term:
    if yes.sort != no.sort:
        yes, no = _of_one_sort(yes, no)
    if test.value is not None or yes is no:
        return yes if test is TRUE else no
    if test.op == "not":
        return ite(test.args[0], no, yes)
    if yes.sort == BOOL:
        yes, no = (
            truth if side is test else not_(truth) if side is not_(test) else side
            for side, truth in ((yes, TRUE), (no, FALSE))
        )
        if yes.value is not None:
            return or_(test, no) if yes.value else and_(not_(test), no)
        if no.value is not None:
            return implies(test, yes) if no.value else and_(test, yes)
    if yes.op == "ite" and yes.args[0] is test:
        return ite(test, yes.args[1], no)
    if "made of" in (yes.op, no.op):
        return ite(test, _bare(yes), _bare(no))
    if yes.op == no.op == "lambda":
        with local_variable(yes.args[0].sort) as x:
            return function(x, ite(test, applied(yes, x), applied(no, x)))
    if yes.op == no.op and yes.op in ("tuple", "list", "naturals"):
        both = zip(yes.args, no.args, strict=True)
        return make(yes.op, tuple(ite(test, a, b) for a, b in both), TREE)
    return make("ite", (test, yes, no), yes.sort)


# Arithmetic.


def number(a: Term) -> Term:
    """A truth value counts as 0 or 1."""
    return ite(a, ONE, ZERO) if a.sort == BOOL else a


def real(a: Term) -> Term:
    a = number(a)
    if a.value is not None:
        return constant(a.value, REAL)
    return a if a.sort == REAL else make("to_real", (a,), REAL)


@cache
def _as_int(a: Term) -> Term | None:
    """The integer that a real term plainly is."""
    if a.sort == REAL and a.value is not None and a.value.denominator == 1:
        return constant(a.value)
    if a.sort == REAL and a.op in ("+", "*", "ite"):
        x, y = map(_as_int, a.args[-2:])
        return x and y and _RULES[a.op](*a.args[:-2], x, y)
    return a.args[0] if a.op == "to_real" else None


def _of_one_sort(a: Term, b: Term) -> tuple[Term, Term]:
    assert {a.sort, b.sort} <= {INT, REAL, BOOL}
    return (real(a), real(b)) if REAL in (a.sort, b.sort) else (number(a), number(b))


def _arithmetic(
    op: str, fold: Callable[[Fraction, Fraction], Fraction | bool], *both: Term
) -> Term:
    a, b = _of_one_sort(*both)
    sort = BOOL if op in ("<=", "=") else a.sort
    if a.value is not None and b.value is not None:
        return constant(fold(a.value, b.value), sort)
    return TRUE if sort == BOOL and a is b else make(op, (a, b), sort)


@cache
def add(a: Term, b: Term) -> Term:
    """A constant goes last, and joins one that is there already."""
    a, b = _of_one_sort(a, b) if a.value is None else _of_one_sort(b, a)
    if b.value is not None and a.op == "+" and a.args[1].value is not None:
        return add(a.args[0], add(a.args[1], b))
    return a if b.value == 0 else _arithmetic("+", operator.add, a, b)


@cache
def mul(a: Term, b: Term) -> Term:
    a, b = _of_one_sort(a, b) if a.value is None else _of_one_sort(b, a)
    return a if b.value == 1 else b if b.value == 0 else _arithmetic("*", operator.mul, a, b)


def neg(a: Term) -> Term:
    return mul(a, constant(-1))


def sub(a: Term, b: Term) -> Term:
    return add(a, neg(b))


def over(a: Term, b: Term) -> Term:
    return mul(a, constant(1 / b.value, REAL)) if b.value else make("/", (real(a), real(b)), REAL)


@cache
def le(a: Term, b: Term) -> Term:
    return TRUE if a is ZERO and b.op == "natural" else _arithmetic("<=", operator.le, a, b)


def lt(a: Term, b: Term) -> Term:
    return not_(le(b, a))


def within(low: Term, k: Term, high: Term) -> Term:
    return and_(le(low, k), lt(k, high))


def natural(a: Term) -> Term:
    """The greater of it and 0."""
    if a.value is not None:
        return constant(max(int(a.value), 0))
    return a if a.op == "natural" else make("natural", (a,), INT)


def floor_of(a: Term) -> Term:
    if a.value is not None:
        return constant(floor(a.value))
    return a if a.sort == INT else make("to_int", (a,), INT)


def quotient(a: Term, b: Term) -> Term:
    """Python's `//`. The logic knows it only for a constant divisor: see `arithmetic`."""
    if not b.value:
        return make("quotient", (a, b), INT)
    if a.value is not None:
        return constant(a.value // b.value)
    return make("div", (a, b) if b.value > 0 else (neg(a), neg(b)), INT)


def remainder(a: Term, b: Term) -> Term:
    """Python's `%`, likewise."""
    return sub(a, mul(quotient(a, b), b)) if b.value else make("remainder", (a, b), INT)


def power(base: Term, n: Term) -> Term:
    """Python's `**`, but 1 for a negative exponent."""
    if base is ONE:
        return ONE
    if (whole := _as_int(base)) is not None:
        return real(power(whole, n))
    if n.value is not None and base.value is not None:
        top, bottom = base.value.as_integer_ratio()
        if max(top.bit_length(), bottom.bit_length()) * n.value <= _FOLDED:
            return constant(base.value ** max(int(n.value), 0), base.sort)
    elif n.value is not None and n.value <= _WRITTEN_OUT:
        return reduce(mul, [base] * int(n.value), constant(1, base.sort))
    return make("power", (base, n), base.sort)


def total(items: Term) -> Term:
    """The sum of a `listed` of numbers."""
    low, high, each = items.args
    if each.args[1].value == 0 or le(high, low) is TRUE:
        return constant(0, each.args[1].sort)
    with local_variable(INT) as k:
        if (whole := _as_int(applied(each, k))) is not None:
            return real(total(listed(low, high, function(k, whole))))
    return make("sum", (items,), each.args[1].sort)


# Trees.


def tuple_(*parts: Term) -> Term:
    return make("tuple", parts, TREE)


def listed(low: Term, high: Term, each: Term) -> Term:
    """A function's values from `low` to just below `high`. Its others are no part of it."""
    return make("list", (low, high, each), TREE)


def on_naturals(each: Term) -> Term:
    """A function's values from 0 on."""
    return make("naturals", (each,), TREE)


def _bare(tree: Term) -> Term:
    return tree.args[0] if tree.op == "made of" else tree


def part(tree: Term, place: int) -> Term:
    if tree.op in ("tuple", "list", "naturals", "made of"):
        return _bare(tree).args[place]
    return make(("part", place), (tree,), TREE)


def function(variable: Term, body: Term) -> Term:
    return _binder("lambda", variable, body, TREE)


@cache
def applied(tree: Term, argument: Term) -> Term:
    if tree.op == "lambda":
        return substituted(tree.args[1], {tree.args[0]: argument})
    return make("apply", (tree, argument), TREE)


def leaf(tree: Term, sort: Sort) -> Term:
    """What stands at a place in a tree where that sort is due."""
    assert tree.sort in (sort, TREE)
    return tree if tree.sort == sort else make("leaf", (tree,), sort)


@cache
def eq(a: Term, b: Term) -> Term:
    """Equality. Two trees are equal if their parts are."""
    if (a := _bare(a)) is (b := _bare(b)):
        return TRUE
    if a.sort == b.sort == BOOL and (a.value is not None or b.value is not None):
        return ite(a, b, not_(b))
    if a.sort != b.sort or a.sort in (INT, REAL):
        return _arithmetic("=", operator.eq, a, b)
    if a.value is not None and b.value is not None:
        return FALSE
    if a.op != b.op or a.op not in ("tuple", "list", "naturals", "lambda"):
        return make("=", (a, b), BOOL)
    if a.op == "tuple":
        return and_(*(eq(x, y) for x, y in zip(a.args, b.args, strict=True)))
    f, g = (a, b) if a.op == "lambda" else (a.args[-1], b.args[-1])
    k = new_variable(f.args[0].sort)
    agree = eq(applied(f, k), applied(g, k))
    if a.op == "list":
        ends = eq(tuple_(*a.args[:2]), tuple_(*b.args[:2]))
        return and_(ends, forall(k, implies(within(a.args[0], k, a.args[1]), agree)))
    return forall(k, agree if a.op == "lambda" else implies(le(ZERO, k), agree))


# "Any item" and "the sum of the items". On a list that was filtered, sliced or joined they go
# through its pieces, as they do when the prover meets that list itself.


def made_of(items: Term, pieces: Term) -> Term:
    """A `listed`, with the pieces that give the same items: `one`, `joined` or `spread`."""
    return make("made of", (items, pieces), TREE)


def over_range(low: Term, high: Term, k: Term, each: Term) -> Term:
    """Whether a condition holds for some k in a range, or the sum of a number over it."""
    if each.sort != BOOL:
        return total(listed(low, high, function(k, each)))
    if k not in each.mentions:
        return and_(lt(low, high), each)
    return not_(forall(k, implies(within(low, k, high), not_(each))))


def over_items(items: Term, each: Term) -> Term:
    """The same, of a function of each item of a list."""
    sort, k = each.args[1].sort, new_variable(INT)
    match items.op, items.args:
        case "made of", (_, pieces):
            return over_items(pieces, each)
        case "one", (item,):
            return applied(each, item)
        case "joined", pieces:
            found = [over_items(piece, each) for piece in pieces]
            return or_(*found) if sort == BOOL else reduce(add, found, constant(0, sort))
        case "spread", (low, high, piece):
            return over_range(low, high, k, over_items(applied(piece, k), each))
        case "ite", (test, yes, no):
            return ite(test, over_items(yes, each), over_items(no, each))
        case "list", _:
            return _by_index(items, each)
    return make("over items", (items, each), sort)


def _by_index(items: Term, each: Term) -> Term:
    length = natural(leaf(part(items, 1), INT))
    with local_variable(INT) as k:
        return over_range(ZERO, length, k, applied(each, applied(part(items, 2), k)))


# Binders and substitution.


@cache
def _renamed(term: Term, variable: Term, by: Term) -> Term:
    if term is variable or variable not in term.mentions:
        return by if term is variable else term
    return make(term.op, tuple(_renamed(one, variable, by) for one in term.args), term.sort)


def _binder(op: str, variable: Term, body: Term, sort: Sort) -> Term:
    """The bound name depends on the body alone, so it is canonical and captures nothing."""
    bound = make(Bound(body.binders), (), variable.sort)
    return make(op, (bound, _renamed(body, variable, bound)), sort)


@cache
def _leaves(term: Term, tree: Term) -> tuple[Term, ...]:
    """Where a tree is read. If it is ever taken whole, or applied, then it is among them."""
    inner = term.args[0] if term.op == "leaf" else term
    while term.op == "leaf" and type(inner.op) is tuple:
        inner = inner.args[0]
    if inner is tree:
        return (term,)
    found = (_leaves(one, tree) for one in term.args if tree in one.mentions)
    return tuple(dict.fromkeys(one for some in found for one in some))


@cache
def forall(variable: Term, body: Term) -> Term:
    """Over all trees that are only read at fixed places, it is over what stands in each place."""
    if variable not in body.mentions:
        return body
    if variable.sort != TREE or variable in (leaves := _leaves(body, variable)):
        return _binder("forall", variable, body, BOOL)
    each = {one: new_variable(one.sort) for one in leaves}
    body = substituted(body, {variable: variable, **each})
    return reduce(lambda inner, one: forall(one, inner), each.values(), body)


def opened(binder: Term) -> tuple[Term, Term]:
    """A new variable, and the binder's body in terms of it."""
    variable = new_variable(binder.args[0].sort)
    return variable, _renamed(binder.args[1], binder.args[0], variable)


def substituted(term: Term, by: Mapping[Any, Any]) -> Term:
    """With all of these at once: a term for a variable, a rule for a deferred condition, and for
    an opaque sort a function that takes each tree to a value of the type that it is to stand for.
    """
    return substitution(by)(term)


def substitution(
    by: Mapping[Any, Any], outside: tuple[Term, Callable[[Term], Term]] | None = None
) -> Callable[[Term], Term]:
    """Inside a binder, what doesn't mention its variable is left to the substitution `outside`."""

    @cache
    def changed(term: Term) -> Term:
        if outside is not None and outside[0] not in term.mentions:
            return outside[1](term)
        if term.mentions.isdisjoint(by):
            return term
        if term in by:
            found: Term = by[term]
            return found
        if term.op in BINDERS:
            old, body = term.args
            image = by.get(old.sort)
            with local_variable(old.sort if image is None else image.args[1].sort) as new:
                value = new if image is None else applied(image, new)
                inside = substitution({**by, old: value}, (old, changed))(body)
                return forall(new, inside) if term.op == "forall" else function(new, inside)
        args = tuple(map(changed, term.args))
        if term.op == "leaf":
            return applied(by[term.sort], args[0]) if term.sort in by else leaf(args[0], term.sort)
        if type(term.op) is tuple:
            return part(args[0], term.op[1])
        if rule := by.get(term.op) or _RULES.get(term.op):
            built: Term = rule(*args)
            return built
        assert term.sort not in by
        return make(term.op, args, term.sort)

    return changed


_RULES: dict[Hashable, Callable[..., Term]] = {
    "not": not_,
    "and": and_,
    "ite": ite,
    "=": eq,
    "<=": le,
    "+": add,
    "*": mul,
    "/": over,
    "to_real": real,
    "to_int": floor_of,
    "natural": natural,
    "div": quotient,
    "quotient": quotient,
    "remainder": remainder,
    "power": power,
    "sum": total,
    "apply": applied,
    "over items": over_items,
}

by_indices = substitution({"over items": _by_index, "made of": lambda items, _: items})
"""Gives the same term without those two, for when nothing more is to be put into it."""
