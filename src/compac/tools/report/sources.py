"""The source that a page shows for a claim or a control."""

import ast
import inspect
import linecache
from functools import lru_cache
from textwrap import dedent

from compac.claims.checkable import Checkable, Control
from compac.engines.catalog import Theorem, claims_in


@lru_cache(maxsize=8)
def _parsed(text: str) -> list[ast.stmt]:
    return [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt)]


def _statements(file: str) -> list[ast.stmt]:
    return _parsed("".join(linecache.getlines(file)))


def _lines(statement: ast.stmt) -> range:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
    return range(first, (statement.end_lineno or first) + 1)


def _text(file: str, statement: ast.stmt) -> str:
    return dedent("".join(linecache.getline(file, line) for line in _lines(statement))).strip()


def _assignments(file: str, names: set[str]) -> list[str]:
    """The statements at the top of a module that give these names their values."""
    return [
        _text(file, node)
        for node in _statements(file)
        if isinstance(node, ast.Assign | ast.AnnAssign) and node.col_offset == 0
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        if ast.unparse(target) in names
    ]


def making_of(claim: Checkable, theorem: Theorem) -> str:
    """The call that made a claim, if it came from a function that makes such claims."""
    held = {name for name, value in vars(theorem.module).items() if claim in claims_in(value)}
    return "\n".join(_assignments(theorem.module.__file__ or "", held))


def _definition(subject: object) -> str:
    if not (inspect.isfunction(subject) or inspect.isclass(subject)):
        return ""
    try:
        return dedent(inspect.getsource(subject)).strip()
    except (OSError, TypeError):  # it is built in, or was made from a string
        return ""


def source_of(control: Control) -> str:
    """The statement that adds a control, after the definition of its wrong subject."""
    file, line = control.added_at
    around = [node for node in _statements(file) if line in _lines(node)]
    if not around:
        return _definition(control.subject)
    statement = min(around, key=lambda node: len(_lines(node)))
    adding, definition = _text(file, statement), _definition(control.subject)
    if definition:
        is_inside = " ".join(definition.split()) in " ".join(adding.split())
        return adding if is_inside else f"{definition}\n\n{adding}"
    match statement:
        case ast.Expr(ast.Call(args=[ast.Name(wrong), *_])):
            return "\n\n".join([*_assignments(file, {wrong}), adding])
    return adding
