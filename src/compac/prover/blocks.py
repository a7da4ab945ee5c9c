"""Python's statements, and calls of functions that are run from their source."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import FunctionType

from compac.claims import steps
from compac.prover import loops, sequences
from compac.prover.admitted import flaw_in, is_admitted
from compac.prover.arithmetic import binary
from compac.prover.changes import altered, changed_in, is_unshared
from compac.prover.expressions import append, assign, evaluate
from compac.prover.objects import (
    arguments,
    attribute,
    equal,
    is_instance,
    lift,
    setting,
    truth,
    type_of,
    unpacked,
)
from compac.prover.paths import (
    Raised,
    Unreadable,
    abandon,
    decide,
    explore,
    fail,
    mode,
    now,
    prove,
    refuse,
)
from compac.prover.scopes import UNSET, Held, Late, Scope
from compac.prover.source import (
    SO_FAR,
    Definition,
    annotations_run_by,
    assigned,
    definition_of,
    has_inner_function,
    is_generator,
    quoted,
    read_by,
    signature_of,
)
from compac.prover.terms import Term
from compac.prover.values import Function, Items, Parts, Run, Stream, Value

_DEEPEST = 30  # calls of one function inside each other


def source_of(real: FunctionType, trusted: bool = False) -> Run:
    """A real function, run from its source."""
    if (node := definition_of(real, trusted)) is None:
        refuse(f"{real.__qualname__}, whose source is missing or is not what runs")
    module = str(real.__module__)
    if not trusted and not module.startswith(("compac.theorems.", "compac.strategies.")):
        setting.covers.setdefault(real, not has_inner_function(node))
    return partial(_enter, node, real, signature_of(real), {})


def _closure(node: Definition, scope: Scope) -> Callable[[], Function]:
    """Works out an inner function's defaults, and gives a way to make it."""
    given, parameter = node.args, inspect.Parameter
    defaults = [evaluate(part, scope) for part in given.defaults]
    for hint in annotations_run_by(node, scope.real):
        _check_annotation(hint, scope)
    padded = [*[parameter.empty] * (len(given.args) - len(defaults)), *defaults]
    signature = inspect.Signature(
        [
            parameter(one.arg, parameter.POSITIONAL_OR_KEYWORD, default=default)
            for one, default in zip(given.args, padded, strict=True)
        ]
    )

    def run(lent: dict[str, Held], args: Sequence[Value], named: Mapping[str, Value]) -> Value:
        if scope.real in setting.covers:
            setting.covers[scope.real] = True
        return _enter(node, scope.real, signature, lent, args, named)

    return lambda: Function(partial(run, scope.lend(node)))


def _check_annotation(hint: ast.expr, scope: Scope) -> None:
    """It only names types, so Python itself may work it out."""
    real = scope.real
    if isinstance(hint, ast.Name) and scope.is_local(hint.id):
        scope.read(hint.id)
    elif any(map(scope.is_local, read_by(hint))) or read_by(hint) & {*real.__code__.co_freevars}:
        refuse(f"the annotation {quoted(hint)}, which reads a variable")
    else:
        try:
            eval(compile(ast.Expression(hint), real.__code__.co_filename, "eval"), real.__globals__)
        except Exception as error:
            fail(f"the annotation {quoted(hint)} raises no {type(error).__name__}")


def _enter(
    node: Definition,
    real: FunctionType,
    signature: inspect.Signature,
    outer: dict[str, Held],
    args: Sequence[Value],
    named: Mapping[str, Value],
) -> Value:
    given = arguments(signature, args, named)
    handed = {
        n: (v, v.taken()) for n, v in given.items() if isinstance(v, Stream) and is_generator(node)
    }

    def run() -> tuple[Parts, Value]:
        given.update(
            {name: replace(old, run=read, owner=now.owner) for name, (old, read) in handed.items()}
        )
        scope = Scope(
            real, _closure, node, {**dict.fromkeys(assigned(node), UNSET), **given}, outer
        )
        if sum(one.node is node for one in now.mode.calls) >= _DEEPEST:
            raise Unreadable(
                f"{now.mode.places[-1]}: the prover doesn't model: the recursion of "
                f"{getattr(node, 'name', 'a lambda')}, until a proof of it has decreases="
            )
        with mode(places=(*now.mode.places, ""), calls=(*now.mode.calls, scope)):
            if (odd := flaw_in(node)) is not None:
                is_a_jump = isinstance(odd, (ast.Return, ast.Break, ast.Continue))
                with scope.at(odd):
                    refuse(quoted(odd) + ", which leaves a with block" * is_a_jump)
            return _body(node, scope)

    return Stream(run) if is_generator(node) else run()[1]


def _body(node: Definition, scope: Scope) -> tuple[Parts, Value]:
    scope.names[SO_FAR] = Items(list, ())
    result: Value = None
    try:
        if isinstance(node, ast.Lambda):
            with scope.at(node):
                result = evaluate(node.body, scope)
        else:
            block(node.body, scope)
    except loops.Return as ending:
        result = ending.value
    yielded = scope.read(SO_FAR)
    assert isinstance(yielded, Items)
    return yielded.parts, result


def block(statements: Sequence[ast.stmt], scope: Scope) -> None:
    for statement in statements:
        with scope.at(statement):
            _execute(statement, scope)


def _define(name: str, node: Definition, scope: Scope) -> None:
    make = _closure(node, scope)
    scope.names[name] = Late(make) if scope.may_change(node) else make()


def _own_list(name: str, scope: Scope) -> Items:
    """The list that a variable holds, if it may be altered."""
    read = (one for one in (len, list) if one.__name__ in read_by(scope.node))
    are_pythons = all(getattr(scope.read(one.__name__), "real", 0) is one for one in read)
    if not (is_unshared(scope.node, name) and are_pythons):
        refuse(f"a change to {name}, a list that something else may refer to")
    if not isinstance(held := scope.read(name), Items) or held.type is not list:
        refuse(f"a change to {name}, which is not known to be a list")
    return held


def _execute(node: ast.stmt, scope: Scope) -> None:
    match node:
        case ast.Expr(ast.Call(args=[item])) if name := altered(node):
            _own_list(name, scope)
            append(scope, name, (evaluate(item, scope),))
        case ast.Assign([ast.Subscript(_, index)], item) if name := altered(node):
            new, old = evaluate(item, scope), _own_list(name, scope).parts
            scope.names[name] = Items(list, sequences.replaced(old, evaluate(index, scope), new))
        case ast.Expr(ast.Constant()) | ast.Pass():
            pass
        case ast.Expr(value):
            evaluate(value, scope)
        case ast.FunctionDef(name):
            _define(name, node, scope)
        case ast.Assign([ast.Name(name)], ast.Lambda() as function) if is_admitted(function):
            _define(name, function, scope)
        case ast.Assign(targets, value):
            result = evaluate(value, scope)
            for target in targets:
                assign(target, result, scope)
        case ast.AnnAssign(ast.Name() as target, _, value):
            if value is not None:
                assign(target, evaluate(value, scope), scope)
        case ast.AugAssign(ast.Name(name), operator, value):
            before = scope.read(name)
            if not isinstance(before, Term) and getattr(before, "type", None) is not tuple:
                refuse(f"a change to {name} in place")
            scope.names[name] = binary(operator, before, evaluate(value, scope))
        case ast.If(test, yes, no):
            block(yes if decide(truth(evaluate(test, scope))) else no, scope)
        case ast.Match(subject, cases):
            _match(evaluate(subject, scope), cases, scope)
        case ast.For() | ast.While():
            loops.run(node, scope, block)
        case ast.Return(value):
            raise loops.Return(None if value is None else evaluate(value, scope))
        case ast.Break() | ast.Continue():
            raise loops.Break if isinstance(node, ast.Break) else loops.Continue
        case ast.Assert(test):
            holds = truth(evaluate(test, scope))
            if not setting.is_on_a_case:
                prove(holds, ast.unparse(test), keep=True)
            elif setting.is_refuting and not now.mode.apart and not decide(holds):
                abandon()
            now.path.offered = ()
        case ast.With([ast.withitem(ast.Call(opener, [], []))]):
            if getattr(evaluate(opener, scope), "real", None) is not steps:
                refuse(quoted(node))
            _steps(node, scope)
        case ast.Raise(ast.Call(kind, given, []) as raised, None) if now.mode.catching:
            error = evaluate(kind, scope)
            for part in given:
                evaluate(part, scope)
            _raise(error, raised)
        case ast.Raise(ast.Name() as raised, None) if now.mode.catching:
            _raise(evaluate(raised, scope), raised)
        case ast.Raise():
            fail(f"{quoted(node)} is not reached")
        case ast.Try():
            _try(node, scope)
        case _:
            refuse(quoted(node))


def _steps(node: ast.With, scope: Scope) -> None:
    """What the block shows is known afterwards, and is no part of the proof's statement."""
    before = scope.names

    def run() -> tuple[Term, ...]:
        scope.names = dict(before)
        block(node.body, scope)
        return now.path.offered

    if not setting.is_on_a_case:
        offered = (one for _, some in explore(run, private=True) for one in some)
        now.path.offered = tuple(dict.fromkeys(offered))
    scope.names = before
    scope.forget(changed_in(node), "which is bound in steps(), and doesn't outlive them")


def _exception(value: Value) -> type:
    """An exception class with no code of its own."""
    kind = value.real if isinstance(value, Function) else None
    if not isinstance(kind, type) or not issubclass(kind, Exception) or type(kind) is not type:
        refuse("this as an exception")
    if issubclass(kind, (OSError, SyntaxError, UnicodeError, ExceptionGroup)):
        refuse(f"the exception {kind.__name__}, which reads its arguments")
    own = (vars(base) for base in kind.__mro__ if base.__module__ != "builtins")
    if any(
        name in ("__init__", "__new__") or callable(part)
        for one in own
        for name, part in one.items()
    ):
        refuse(f"the exception {kind.__name__}, which has methods")
    return kind


def _raise(value: Value, raised: ast.expr) -> None:
    if not issubclass(kind := _exception(value), now.mode.catching):
        fail(f"`raise {ast.unparse(raised)}` is not reached")
    raise Raised(kind)


def _try(node: ast.Try, scope: Scope) -> None:
    """Only a `raise` can be caught. Python's own errors, such as IndexError, must not happen."""

    def caught(handler: ast.ExceptHandler) -> tuple[type, ...]:
        if handler.type is None or any(map(scope.is_local, read_by(handler.type))):
            refuse("an `except` that doesn't name its classes")
        kinds = evaluate(handler.type, scope)
        are_several = isinstance(kinds, Items) and kinds.type is tuple
        return tuple(map(_exception, unpacked(kinds) if are_several else [kinds]))

    handlers = [(caught(handler), handler.body) for handler in node.handlers]
    try:
        with mode(catching=sum((kinds for kinds, _ in handlers), now.mode.catching)):
            block(node.body, scope)
    except Raised as raised:
        chosen = [body for kinds, body in handlers if issubclass(raised.kind, kinds)]
        if not chosen:
            raise
        block(chosen[0], scope)
    else:
        block(node.orelse, scope)


def _match(subject: Value, cases: Sequence[ast.match_case], scope: Scope) -> None:
    bindings: dict[str, Value] = {}

    def fits(pattern: ast.pattern, value: Value) -> bool:
        match pattern:
            case ast.MatchAs(inner, name):
                bindings.update({name: value} if name else {})
                return inner is None or fits(inner, value)
            case ast.MatchOr(options):
                return any(fits(option, value) for option in options)
            case ast.MatchValue(expected):
                return decide(equal(value, evaluate(expected, scope), inside=False))
            case ast.MatchSingleton(None):
                return is_instance(value, lift(type(None)))
            case ast.MatchSingleton(expected):
                return type_of(value) is bool and decide(equal(value, lift(expected)))
            case ast.MatchClass(written, placed, names, by_name):
                kind = evaluate(written, scope)
                order = getattr(getattr(kind, "real", None), "__match_args__", ())
                order = order if type(order) is tuple else ()
                read, inside = [*order[: len(placed)], *names], [*placed, *by_name]
                if isinstance(kind, Function) and len(set(read)) == len(inside):
                    parts = zip(read, inside, strict=True)
                    return is_instance(value, kind) and all(
                        fits(part, attribute(value, name)) for name, part in parts
                    )
        refuse(f"the pattern {quoted(pattern)}")

    for case in cases:
        bindings.clear()
        with mode(catching=()):  # a pattern takes some errors for a mismatch
            is_matched = fits(case.pattern, subject)
        if is_matched:
            scope.names.update(bindings)
            if case.guard is None or decide(truth(evaluate(case.guard, scope))):
                return block(case.body, scope)
    return None
