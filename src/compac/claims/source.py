"""A function's source, in a file or in a notebook's cell, and the parts that a bound shows."""

import ast
import functools
import linecache
from collections.abc import Callable
from itertools import islice
from types import CodeType, FunctionType


def current_source(function: Callable[..., object]) -> str:
    """Its whole file or cell, as that is now."""
    filename = function.__code__.co_filename
    linecache.checkcache(filename)
    return "".join(linecache.getlines(filename, function.__globals__))


def module_source(function: Callable[..., object]) -> str:
    """Its file. In a notebook, each cell that defines one of the functions."""
    scope = function.__globals__
    beside = [f for f in scope.values() if type(f) is FunctionType and f.__globals__ is scope]
    files = {function.__code__.co_filename, *(f.__code__.co_filename for f in beside)}
    return "".join(line for file in files for line in linecache.getlines(file))


def is_interactive(function: Callable[..., object]) -> bool:
    """Whether it was defined in a cell, which may be run again."""
    return "__file__" not in function.__globals__


def compiled(tree: ast.Module, filename: str, future: int = 0, optimize: int = -1) -> CodeType:
    """As a module, or as a cell, which may `await` and have an earlier one's `__future__`."""
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | future
    code: CodeType = compile(tree, filename, "exec", flags, dont_inherit=True, optimize=optimize)
    return code


@functools.lru_cache(maxsize=128)
def _nodes(filename: str) -> list[ast.AST]:
    return list(ast.walk(ast.parse("".join(linecache.getlines(filename)))))


def _span(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def function_text(function: object) -> str:
    """A function's name, or for a lambda its formula."""
    name, code = getattr(function, "__name__", "a function"), getattr(function, "__code__", None)
    if name != "<lambda>" or code is None:
        return name
    spans = set(code.co_positions())
    lambdas = [
        node
        for node in _nodes(code.co_filename)
        if isinstance(node, ast.Lambda) and node.lineno == code.co_firstlineno
    ]
    for node in lambdas:
        parts = (part for part in ast.walk(node.body) if isinstance(part, ast.expr))
        if len(lambdas) == 1 or any(_span(part) in spans for part in parts):
            return f"({ast.unparse(node.args)} ↦ {ast.unparse(node.body)})"
    return f"the lambda on line {code.co_firstlineno}"


@functools.lru_cache(maxsize=1024)
def argument_text(code: CodeType, offset: int) -> str:
    """The first argument of the call that some code makes at an instruction."""
    span = next(islice(code.co_positions(), offset // 2, None))
    for node in _nodes(code.co_filename):
        if isinstance(node, ast.Call) and _span(node) == span and (node.args or node.keywords):
            given = [*node.args, *(word.value for word in node.keywords)][0]
            is_constant = isinstance(given, ast.Constant)
            return f"line {node.lineno} is not reached" if is_constant else ast.unparse(given)
    return f"the condition on line {span[0]}"
