"""Which variables may change after a place in a function. The two rules that ask are of syntax.

A function or a generator is given the values that its variables have as it is made. That is right
if none of them changes later. If one may, it is only lent them: see `Scope.lend`.

`xs.append(x)` and `xs[k] = x` are read as giving `xs` a new list. That is right if nothing else has
the old one.
"""

import ast
from collections.abc import Iterator
from functools import cache
from typing import TypeAlias

from compac.prover.source import (
    Comprehension,
    appended_to,
    assigned,
    body_of,
    bound_by,
    changed_by,
    has_effects,
    own_nodes,
)

Position: TypeAlias = tuple[int, int]

_NEVER: Position = (2**62, 0)


@cache
def _parents(function: ast.AST) -> dict[ast.AST, ast.AST]:
    return {child: node for node in ast.walk(function) for child in ast.iter_child_nodes(node)}


def _around(function: ast.AST, node: ast.AST) -> Iterator[ast.AST]:
    """The node, and then each that holds it, short of the function."""
    while node is not function:
        yield node
        node = _parents(function)[node]


def _start(node: ast.AST) -> Position:
    return getattr(node, "lineno", 0), getattr(node, "col_offset", 0)


def _end(node: ast.AST) -> Position:
    return getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0)


def _done_by(function: ast.AST, change: ast.AST) -> Position:
    """Where a change has surely been made: at the end of its simple statement, or of its clause."""
    chain = [*_around(function, change)]
    place = next((k for k, node in enumerate(chain) if isinstance(node, ast.stmt)), len(chain) - 1)
    has_a_block = place > 0 and hasattr(chain[place], "body") and isinstance(chain[place], ast.stmt)
    clause = chain[place - 1] if has_a_block else chain[place]
    if isinstance(clause, ast.match_case):
        return _end(clause.guard or clause.pattern)
    return _end(clause)


def altered(node: ast.AST) -> str | None:
    """The variable whose list a statement appends to, or sets an item of."""
    match node:
        case ast.Assign([ast.Subscript(ast.Name(name))]):
            return name
    return appended_to(node)


@cache
def changed_in(block: ast.For | ast.While | ast.With) -> frozenset[str]:
    return changed_by(block) | {name for part in own_nodes(block) if (name := altered(part))}


@cache
def _changes(function: ast.AST) -> list[tuple[str, Position, bool]]:
    """Each variable that is bound or has its list altered, where, and whether it is the latter."""
    found = ((bound_by(part), altered(part), part) for part in own_nodes(function))
    return [
        (name, _done_by(function, part), bool(kept))
        for bound, kept, part in found
        if (name := bound or kept)
    ]


def _earliest_after(function: ast.AST, node: ast.AST) -> Position:
    """The first place that the function may still come to, once it has come to the node."""
    chain = [*_around(function, node)]
    leaves = any(isinstance(one, ast.Return) and not has_effects(one) for one in chain)
    if leaves and not any(isinstance(one, ast.Try) for one in chain):
        return _NEVER
    return min(_start(one) for one in chain if one is node or isinstance(one, (ast.For, ast.While)))


@cache
def changing_after(function: ast.AST, node: ast.AST) -> frozenset[str]:
    """The variables of a function, or of a comprehension, that may change once a node has run."""
    if isinstance(function, Comprehension):
        return assigned(function)
    since = _earliest_after(function, node)
    return frozenset(name for name, place, _ in _changes(function) if place > since)


@cache
def is_unshared(function: ast.AST, name: str) -> bool:
    """Whether, each time that a variable's list is altered, it is new and nothing else has it."""
    harmless: set[ast.AST] = set()
    own_names = {
        name for p in ast.walk(function) for name in (bound_by(p), getattr(p, "arg", None))
    }
    for part in ast.walk(function):
        match part:
            case ast.Assign([used], new) | ast.AnnAssign(used, _, new):
                match new:
                    case ast.List() | ast.ListComp() | None:
                        harmless.add(used)
                    case ast.Call(ast.Name("list")) if "list" not in own_names:
                        harmless.add(used)
            case ast.Subscript(used):
                harmless.add(used)
            case ast.Expr(ast.Call(ast.Attribute(used, "append"))) | ast.UnaryOp(ast.Not(), used):
                harmless.add(used)
            case ast.If(used) | ast.While(used) | ast.IfExp(used):
                harmless.add(used)
            case ast.Call(ast.Name("len"), [used]) if "len" not in own_names:
                harmless.add(used)
            case ast.Compare(_, [ast.In() | ast.NotIn()], [used]):
                harmless.add(used)
            case ast.arg(arg) | ast.MatchAs(name=arg) | ast.FunctionDef(arg) if arg == name:
                return False
    places = [place for changed, place, kept in _changes(function) if kept and changed == name]
    own = set(own_nodes(function))

    def is_safe(use: ast.Name) -> bool:
        """It is harmless, or the list is not altered after it."""
        outermost, *_ = (node for node in _around(function, use) if node in own)
        return use in harmless or max(places) <= _earliest_after(function, outermost)

    parts = (part for statement in body_of(function) for part in ast.walk(statement))
    uses = [part for part in parts if isinstance(part, ast.Name) and part.id == name]
    return name in assigned(function) and all(map(is_safe, uses))
