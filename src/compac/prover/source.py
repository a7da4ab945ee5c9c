"""The syntax of a real function, and the names that its parts bind and read."""

import __future__

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from functools import cache
from types import CodeType, FunctionType
from typing import TypeAlias

from compac.claims.assertions import nested_codes
from compac.claims.source import compiled

SO_FAR = "what it has yielded"
"""A variable of each generator. No name is written so."""

Definition: TypeAlias = ast.FunctionDef | ast.Lambda
Comprehension: TypeAlias = ast.ListComp | ast.SetComp | ast.GeneratorExp


@cache
def _tree(filename: str) -> ast.Module:
    return ast.parse("".join(linecache.getlines(filename)), filename)


@cache
def _codes(filename: str, future: int, *, singly: bool) -> list[CodeType]:
    """IPython compiles each statement by itself, which can give other instructions."""
    tree = _tree(filename)
    parts = [ast.Module([statement], []) for statement in tree.body] if singly else [tree]
    return [code for part in parts for code in nested_codes(compiled(part, filename, future))]


@cache
def signature_of(function: FunctionType) -> inspect.Signature:
    """The one that its code has, whatever its attributes say."""
    bare = FunctionType(function.__code__, {}, None, function.__defaults__, function.__closure__)
    bare.__kwdefaults__ = function.__kwdefaults__
    return inspect.signature(bare)


@cache
def definition_of(function: FunctionType, trusted: bool = False) -> Definition | None:
    """Its syntax, if its file still compiles to its code.

    A claim is always run from its file, and pytest compiles assertions in its own way.
    """
    code = function.__code__
    tree, future = _tree(code.co_filename), code.co_flags & __future__.annotations.compiler_flag
    codes = (c for singly in (False, True) for c in _codes(code.co_filename, future, singly=singly))
    is_rewritten = any("@pytest_ar" in inner.co_names for inner in (code, *nested_codes(code)))
    if not (trusted or is_rewritten or code in codes):
        return None
    spans = [((a, c), (b, d)) for a, b, c, d in code.co_positions() if None not in (a, b, c, d)]

    def is_it(node: Definition) -> bool:
        if isinstance(node, ast.FunctionDef):
            start = (node.decorator_list[0] if node.decorator_list else node).lineno
            return (node.name, start) == (code.co_name, code.co_firstlineno)
        body = node.body
        start_at, end_at = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        is_inside = any(start_at <= start < end <= end_at for start, end in spans)
        return ("<lambda>", node.lineno) == (code.co_name, code.co_firstlineno) and is_inside

    found = list(filter(is_it, _definitions_in(tree)))
    return found[-1] if found else None  # of nested lambdas, the innermost


@cache
def _definitions_in(tree: ast.AST) -> list[Definition]:
    return [node for node in ast.walk(tree) if isinstance(node, Definition)]


@cache
def rebound(filename: str) -> frozenset[str]:
    """The variables that some function of a file changes from inside."""
    declared = (n for n in ast.walk(_tree(filename)) if isinstance(n, (ast.Global, ast.Nonlocal)))
    return frozenset(name for node in declared for name in node.names)


def has_inner_function(node: Definition) -> bool:
    return len(_definitions_in(node)) > 1


def body_of(node: ast.AST) -> list[ast.AST]:
    if isinstance(node, (ast.FunctionDef, ast.Lambda)):
        return list(node.body) if isinstance(node, ast.FunctionDef) else [node.body]
    return list(ast.iter_child_nodes(node))


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """All that is inside a node, short of the insides of functions and comprehensions."""
    for child in body_of(node):
        yield child
        if not isinstance(child, Definition | Comprehension):
            yield from own_nodes(child)


def annotations_run_by(node: Definition, real: FunctionType) -> list[ast.expr]:
    """Those that Python works out as it makes an inner function."""
    are_put_off = real.__code__.co_flags & __future__.annotations.compiler_flag
    hints = [*(one.annotation for one in node.args.args), getattr(node, "returns", None)]
    return [] if are_put_off or sys.version_info >= (3, 14) else list(filter(None, hints))


@cache
def has_effects(node: ast.AST) -> bool:
    """Whether an expression may change a variable."""
    kinds = (ast.NamedExpr, ast.Yield, ast.YieldFrom)
    return any(isinstance(part, kinds) for part in ast.walk(node))


def appended_to(node: ast.AST) -> str | None:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [_], [])):
            return name
    return None


def bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.MatchAs(name=str(name)):
            return name
    return None


@cache
def assigned(node: ast.AST) -> frozenset[str]:
    """The variables that a function, a loop or a comprehension binds."""
    names = {name for part in own_nodes(node) if (name := bound_by(part))}
    if isinstance(node, (ast.FunctionDef, ast.Lambda)):
        names |= {part.arg for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)}
    return frozenset(names)


@cache
def is_generator(node: ast.AST) -> bool:
    return any(isinstance(part, (ast.Yield, ast.YieldFrom)) for part in own_nodes(node))


@cache
def changed_by(loop: ast.For | ast.While | ast.With) -> frozenset[str]:
    grown = {name for part in own_nodes(loop) if (name := appended_to(part))}
    return assigned(loop) | grown | ({SO_FAR} if is_generator(loop) else set())


@cache
def bound_on_exit(loop: ast.For) -> frozenset[str]:
    """The variables that a loop seems to bind only just before a `break`, or in its `else`."""
    blocks = (getattr(part, name, []) for part in own_nodes(loop) for name in ("body", "orelse"))
    ending = [b for b in blocks if isinstance(b, list) and b and isinstance(b[-1], ast.Break)]
    late = {part for block in (*ending, loop.orelse) for one in block for part in ast.walk(one)}
    early = {bound_by(part) or appended_to(part) for part in own_nodes(loop) if part not in late}
    return assigned(loop) - {name for name in early if name}


@cache
def has_exit(loop: ast.For) -> bool:
    return any(isinstance(part, (ast.Break, ast.Return)) for part in own_nodes(loop))


@cache
def read_by(node: ast.AST) -> frozenset[str]:
    """The names that a piece of code takes from the scopes around it."""
    if isinstance(node, ast.Name):
        return frozenset([node.id])
    if not isinstance(node, Definition | Comprehension):
        return frozenset[str]().union(*map(read_by, body_of(node)))
    return read_later_by(node).union(*map(read_by, run_at_once(node)))


def run_at_once(node: Definition | Comprehension) -> list[ast.expr]:
    """The parts of a function or a comprehension that are run where it is made."""
    if isinstance(node, Comprehension):
        return [node.generators[0].iter]
    return [part for part in (*node.args.defaults, *node.args.kw_defaults) if part]


@cache
def read_later_by(node: Definition | Comprehension) -> frozenset[str]:
    """The names that its other parts take from the scopes around it."""
    if isinstance(node, Comprehension):
        first, *rest = node.generators
        later: list[ast.AST] = [node.elt, first.target, *first.ifs, *rest]
    else:
        later = body_of(node)
    return frozenset[str]().union(*map(read_by, later)) - assigned(node)


@cache
def quoted(node: ast.AST) -> str:
    """Its first line, for a message."""
    return f"`{ast.unparse(node).strip().splitlines()[0]}`"
