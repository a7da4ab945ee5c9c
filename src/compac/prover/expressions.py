"""Expressions."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from types import FunctionType

from compac.prover import sequences, sets, terms
from compac.prover.admitted import is_admitted
from compac.prover.arithmetic import binary, compared, unary
from compac.prover.objects import (
    ALL_OF_THEM,
    attribute,
    call,
    lift,
    set_attribute,
    setting,
    special,
    truth,
    type_of,
    unpacked,
)
from compac.prover.paths import decide, either, mode, now, prove, refuse
from compac.prover.scopes import UNSET, Held, Scope
from compac.prover.source import SO_FAR, Comprehension, assigned, has_effects, quoted
from compac.prover.terms import BOOL, TEXT, Term, conjuncts, constant, neg, not_
from compac.prover.values import (
    Items,
    Parts,
    Record,
    Span,
    Stream,
    Value,
    may_hold_code,
)


def _settle(scope: Scope, since: int, holds_code: bool) -> None:
    """The end of a whole expression, past which no loan may last."""
    names, scope.loans[since:] = scope.loans[since:], []
    if names and holds_code:
        refuse(
            f"a function or a generator that is kept while {names[0]}, which it reads, may change: "
            f"pass {names[0]} as an argument"
        )


def evaluate(node: ast.expr, scope: Scope) -> Value:
    """The value of a whole expression."""
    since = len(scope.loans)
    value = _value(node, scope)
    _settle(scope, since, True)
    return value


def iterated(node: ast.expr, scope: Scope, changed: frozenset[str]) -> tuple[Parts, Value]:
    """The items of an expression that is read to its end while only some variables change, and
    what it returns if it is a generator."""
    since = len(scope.loans)
    source = _value(node, scope)
    run = (
        source.taken() if isinstance(source, Stream) else lambda: (sequences.parts_of(source), None)
    )
    parts, result = run()
    if lent := scope.loans[since:]:
        scope.loans[since:] = [name for name in lent if name in changed] or lent
        _settle(scope, since, bool(changed & {*lent}) or any(map(may_hold_code, (*parts, result))))
    return parts, result


def _value(node: ast.expr, scope: Scope) -> Value:
    if not is_admitted(node):
        refuse(quoted(node))
    since = len(scope.loans)
    value = _by_kind(node, scope)
    if len(scope.loans) > since and not may_hold_code(value):
        del scope.loans[since:]
    return value


def _by_kind(node: ast.expr, scope: Scope) -> Value:
    def value_of(part: ast.expr | None) -> Value:
        return None if part is None else _value(part, scope)

    def branch(test: Term, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        return (yes() if decide(test) else no()) if has_effects(node) else either(test, yes, no)

    def joined(operands: Sequence[ast.expr], is_and: bool) -> Value:
        head, rest = value_of(operands[0]), lambda: joined(operands[1:], is_and)
        if is_and and isinstance(head, Term) and head.sort == BOOL:
            for part in (parts := conjuncts(head)):
                if len(parts) == 1 or part not in now.sources:
                    now.sources[part] = quoted(operands[0])
        if len(operands) == 1:
            return head
        return branch(truth(head) if is_and else not_(truth(head)), rest, lambda: head)

    def chained(left: Value, links: Sequence[tuple[ast.cmpop, ast.expr]]) -> Value:
        result = compared(links[0][0], left, right := value_of(links[0][1]))
        if len(links) == 1:
            return result
        return branch(truth(result), lambda: chained(right, links[1:]), lambda: result)

    if isinstance(node, (ast.NamedExpr, ast.Yield, ast.YieldFrom)):
        _settle(scope, 0, True)
    match node:
        case ast.Constant(given):
            return lift(given)
        case ast.Name(name):
            return scope.read(name)
        case ast.Attribute(owner, name):
            return attribute(value_of(owner), name)
        case ast.Tuple(items) | ast.List(items):
            return Items(list if isinstance(node, ast.List) else tuple, _displayed(items, scope))
        case ast.Subscript(sequence, index):
            return _subscript(value_of(sequence), index, value_of)
        case ast.UnaryOp(ast.Not(), operand):
            return not_(truth(value_of(operand)))
        case ast.UnaryOp(ast.USub(), operand):
            return unary("neg", value_of(operand), neg)
        case ast.BinOp(left, operator, right):
            return binary(operator, value_of(left), value_of(right))
        case ast.BoolOp(operator, operands):
            return joined(operands, isinstance(operator, ast.And))
        case ast.Compare(left, operators, rights):
            return chained(value_of(left), list(zip(operators, rights, strict=True)))
        case ast.IfExp(test, yes, no):
            return branch(truth(value_of(test)), lambda: value_of(yes), lambda: value_of(no))
        case ast.NamedExpr(target, operand):
            assign(target, result := evaluate(operand, scope), scope)
            return result
        case ast.Call():
            return _call(node, scope)
        case ast.Lambda():
            return scope.closure(node, scope)()
        case ast.ListComp() | ast.GeneratorExp():
            return _comprehension(node, scope)
        case ast.SetComp():
            return sets.made_of(_comprehension(node, scope))
        case ast.JoinedStr(pieces):
            shown = [value_of(one.value) for one in pieces if isinstance(one, ast.FormattedValue)]
            plain = [one for one in shown if isinstance(one, Term) and isinstance(one.sort, str)]
            if len(plain) < len(shown):
                refuse("an f-string of more than plain numbers and text")
            return terms.symbol("text", plain, TEXT, node)
        case ast.Yield(operand):
            append(scope, SO_FAR, (None if operand is None else evaluate(operand, scope),))
            return None
        case ast.YieldFrom(operand):
            parts, result = iterated(operand, scope, frozenset())
            append(scope, SO_FAR, parts)
            return result
    refuse(quoted(node))


def append(scope: Scope, name: str, parts: Parts) -> None:
    so_far = scope.read(name)
    if not isinstance(so_far, Items) or so_far.type is not list:
        refuse(f"append to {name}, which is not known to be a list")
    if any(isinstance(part, Span) and part.high is None for part in so_far.parts):
        refuse("a yield after a run that never ends")
    scope.names[name] = Items(list, so_far.parts + parts)


def assign(target: ast.expr, value: Value, scope: Scope) -> None:
    match target:
        case ast.Name(name):
            scope.names[name] = value
        case ast.Tuple(targets) | ast.List(targets):
            stars = [k for k, one in enumerate(targets) if isinstance(one, ast.Starred)]
            count = len(targets)
            parts = (
                _split(value, stars[0], count - stars[0] - 1) if stars else unpacked(value, count)
            )
            for one, part in zip(targets, parts, strict=True):
                assign(one.value if isinstance(one, ast.Starred) else one, part, scope)
        case ast.Attribute(owner, name):
            set_attribute(evaluate(owner, scope), name, value)
        case _:
            refuse(f"an assignment to {quoted(target)}")


def _split(value: Value, before: int, after: int) -> list[Value]:
    """So many items from each end, with a list of the rest between them."""
    parts = sequences.kept(sequences.parts_of(value))
    enough = terms.le(constant(before + after), sequences.size(parts))
    prove(enough, f"it has {before + after} items or more")
    rest = sequences.sliced(parts, constant(before), constant(-after) if after else None)
    ends = [sequences.subscript(parts, constant(k)) for k in (*range(before), *range(-after, 0))]
    return [*ends[:before], Items(list, rest), *ends[before:]]


def _displayed(items: Sequence[ast.expr], scope: Scope) -> Parts:
    parts: Parts = ()
    for item in items:
        if isinstance(item, ast.Starred):
            parts += sequences.kept(sequences.parts_of(_value(item.value, scope)))
        else:
            parts += (_value(item, scope),)
    return parts


def _subscript(
    value: Value, index: ast.expr, value_of: Callable[[ast.expr | None], Value]
) -> Value:
    if isinstance(value, Record):
        return call(special(value, "__getitem__"), [value_of(index)])
    if not isinstance(value, Items):
        refuse(f"an index into a {type_of(value).__name__}")
    if isinstance(index, ast.Slice):
        parts = sequences.sliced(value.parts, value_of(index.lower), value_of(index.upper))
        return Items(value.type, parts, value.which)
    return sequences.subscript(value.parts, value_of(index))


def _call(node: ast.Call, scope: Scope) -> Value:
    function = _value(node.func, scope)
    given = Items(tuple, _displayed(node.args, scope))
    named = {one.arg or refuse("** in a call"): _value(one.value, scope) for one in node.keywords}
    real = getattr(function, "real", None)
    is_ours = isinstance(real, FunctionType) and real not in setting.models and not named
    if is_ours and sequences.written_out(given.parts) is None:
        return call(function, [], {ALL_OF_THEM: given})
    setting.call = node
    return call(function, unpacked(given), named)


def _comprehension(node: Comprehension, scope: Scope) -> Value:
    """Its items are made when they are looked at, from the values that it is given now."""
    source = sequences.reader(_value(node.generators[0].iter, scope))
    outer, changing = scope.lend(node), scope.may_change(node)

    def items(parts: Parts, depth: int, known: dict[str, Held]) -> Parts:
        loop, is_last = node.generators[depth], depth == len(node.generators) - 1

        def each(value: Value) -> Parts:
            inner = Scope(scope.real, scope.closure, node, dict(known), outer, [], changing)
            assign(loop.target, value, inner)
            if not all(decide(truth(evaluate(test, inner))) for test in loop.ifs):
                return ()
            if is_last:
                return (evaluate(node.elt, inner),)
            further, _ = iterated(node.generators[depth + 1].iter, inner, frozenset())
            return items(further, depth + 1, inner.names)

        return sequences.mapped(parts, each, dense=is_last and not loop.ifs)

    def run() -> tuple[Parts, Value]:
        return items(source(), 0, dict.fromkeys(assigned(node), UNSET)), None

    if isinstance(node, ast.GeneratorExp):
        return Stream(run)
    with mode(catching=(), apart=True, paused=True):  # its items are not made in order
        return Items(list, sequences.kept(run()[0]))
