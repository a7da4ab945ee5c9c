"""Compiles a claim again, so that its `assert` statements are counted and can't be turned off.

That is how a case in which nothing was asserted is known not to be telling, how a claim's own
assertions are told from a crash in the code under test, and why `python -O` changes nothing.
"""

import ast
import functools
import linecache
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import CodeType, FunctionType
from typing import Any

from compac.claims.case import Abandoned, ClaimFailure, current_case, refused, truth
from compac.claims.inequalities import asserted
from compac.claims.source import compiled
from compac.claims.steps import STEPS
from compac.kernel import CompacError

_SIDE = "__compac_side{}__"


class AuthoringError(CompacError):
    """A mistake in a theorem module. The message gives the file, the line and the fix."""

    def __init__(self, function: Callable[..., object], problem: str, line: int = 0) -> None:
        code = function.__code__
        super().__init__(f"{code.co_filename}:{line or code.co_firstlineno}: {problem}")


def stating(text: str) -> str:
    """Called before an assertion's condition is worked out."""
    if (case := current_case()) is not None:
        case.settle()
    return text


def holds(text: str, condition: Any) -> bool:
    """An assertion's condition. If it is false of a sample of all values, that settles nothing."""
    is_true, case = truth(condition), current_case()
    if type(condition) in (tuple, list, set, dict) and case and text not in case.inputs:
        items = condition.values() if type(condition) is dict else condition
        if any(type(item).__name__ == "bool" and not item for item in items):
            raise refused("it only asks for some items: write all(...), or len(...) > 0")
    if case is not None:
        if case.ran_out and not is_true:
            case.end("out of fuel")
            raise Abandoned
        case.checked.append(text)
        case.ran_out = False
    return is_true


def failure(
    line: int, text: str, message: Callable[[], object] | None, *sides: tuple[str, object]
) -> ClaimFailure:
    """A side that was never worked out has `...` for its value."""
    error = ClaimFailure(line, text, message, tuple([s for s in sides if s[1] is not ...]))
    if (case := current_case()) is not None:
        case.end("failed", error)
    return error


def _always_true(test: ast.expr) -> str:
    """What makes a test true whatever its parts are, if its form shows that."""
    match test:
        case ast.Tuple([_, *_]) | ast.List([_, *_]) | ast.Set() | ast.Dict([_, *_]):
            return "a tuple or a list is true if it has items: write `assert condition, message`"
        case ast.GeneratorExp():
            return "a generator is always true: put it inside all(...)"
        case ast.Lambda():
            return "a function is always true: call it"
        case ast.JoinedStr() | ast.Constant(str() | bytes()):
            return "a message is not a condition: write `assert condition, message`"
        case ast.Constant(value) if value:
            return f"{value!r} is always true"
        case ast.UnaryOp(ast.Invert(), ast.Compare() | ast.BoolOp()):
            return "~ makes a condition -1 or -2: write `not`"
        case ast.BoolOp(ast.Or() | ast.And(), parts):
            return next(filter(None, map(_always_true, parts)), "")
        case ast.Call(
            ast.Name("all" | "any" | "bool"), [ast.GeneratorExp(part) | ast.ListComp(part)]
        ):
            return _always_true(part)
    return ""


def _inequalities(test: ast.expr) -> list[ast.Call]:
    """The comparisons of reals whose truth can only help a test to pass."""
    match test:
        case ast.Call(
            ast.Name("at_most" | "less_than") | ast.Attribute(_, "at_most" | "less_than")
        ):
            return [test]
        case ast.BoolOp(_, parts):
            return [call for part in parts for call in _inequalities(part)]
        case ast.IfExp(_, first, second):
            return _inequalities(first) + _inequalities(second)
        case ast.Call(
            ast.Name("all" | "any" | "all_of" | "any_of"),
            [ast.GeneratorExp(part) | ast.ListComp(part)],
        ):
            return _inequalities(part)
        case ast.Call(
            ast.Name("all" | "any" | "all_of" | "any_of"), [ast.List(parts) | ast.Tuple(parts)]
        ):
            return [call for part in parts for call in _inequalities(part)]
    return []


def _keeping_sides(test: ast.expr, texts: list[str]) -> None:
    """Have each side of a test's comparisons go into a variable, unless it is plain to see."""

    def kept(side: ast.expr) -> ast.expr:
        is_constant = not any(isinstance(part, ast.Name) for part in ast.walk(side))
        if is_constant or isinstance(side, ast.Name):
            return side
        texts.append(ast.unparse(side))
        return ast.NamedExpr(ast.Name(_SIDE.format(len(texts)), ast.Store()), side)

    match test:
        case ast.Compare():
            test.left, test.comparators = kept(test.left), list(map(kept, test.comparators))
        case ast.BoolOp(_, parts):
            for part in parts:
                _keeping_sides(part, texts)
        case ast.UnaryOp(ast.Not(), part):
            _keeping_sides(part, texts)


def bound_by(node: ast.AST) -> Iterator[str]:
    """The variables that some code binds in the function that it is in."""
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.FunctionDef(name) | ast.ClassDef(name):
            yield name
            return
        case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
            yield name
        case ast.Lambda() | ast.comprehension():
            return
    for part in ast.iter_child_nodes(node):
        yield from bound_by(part)


def _placed(text: str, node: ast.stmt) -> list[ast.stmt]:
    statements = ast.parse(text).body
    for part in (part for statement in statements for part in ast.walk(statement)):
        ast.copy_location(part, node)
    return statements


class _Rewriter(ast.NodeTransformer):
    def visit_With(self, node: ast.With) -> ast.AST:
        """After `with steps():`, each variable that it bound is as it was before."""
        names = dict.fromkeys(bound_by(node))
        self.generic_visit(node)
        match node.items:
            case [ast.withitem(ast.Call(_, [], []), None) as item] if names:
                block, outer = f"__compac_block{node.lineno}__", f"__compac_outer{node.lineno}__"
                item.optional_vars = ast.copy_location(ast.Name(block, ast.Store()), node)
                node.body[:0] = _placed(f"{outer} = {{**__compac_locals__()}}", node)
                [guarded] = _placed(
                    f"try: pass\nfinally:\n  if {block} is __compac_steps__:\n"
                    + "".join(
                        f"    {name} = {outer}.get({name!r})\n"
                        f"    if {name!r} not in {outer}: del {name}\n"
                        for name in names
                    ),
                    node,
                )
                assert isinstance(guarded, ast.Try)
                guarded.body, node.body[1:] = node.body[1:], [guarded]
        return node

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        text, binds, texts = ast.unparse(node.test), any(bound_by(node.test)), list[str]()
        _keeping_sides(node.test, texts)
        sides = {_SIDE.format(number): side for number, side in enumerate(texts, 1)}
        for call in _inequalities(node.test):
            given = [call.func, ast.Constant(ast.unparse(call))]
            call.func = ast.Call(ast.Name("__compac_asserted__", ast.Load()), given, [])
        for part in ast.walk(node.test):
            match part:
                case ast.Call(ast.Name("all" | "any"), [ast.GeneratorExp(ast.Call()) as each]):
                    each.elt = ast.Call(ast.Name("__compac_truth__", ast.Load()), [each.elt], [])
        message = "None" if node.msg is None else f"lambda: ({ast.unparse(node.msg)})"
        condition = f"({ast.unparse(node.test)})"
        if binds:  # a variable outlives the condition, with what it rests on
            condition = f"({condition}, __compac_stating__(''))[0]"
        pairs = "".join(f", ({side!r}, {name})" for name, side in sides.items())
        return _placed(
            "".join(f"{name} = ...\n" for name in sides)
            + f"if not __compac_holds__(__compac_stating__({text!r}), {condition}):\n"
            f"    raise __compac_failure__({node.lineno}, {text!r}, {message}{pairs})",
            node,
        )


def nested_codes(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from nested_codes(constant)


@functools.lru_cache(maxsize=128)
def _compiled(filename: str, text: str) -> dict[tuple[str, int], tuple[ast.FunctionDef, CodeType]]:
    """Each function in a file, by name and first line: as it was written, and as rewritten."""
    tree = ast.parse(text, filename)
    written = {
        (node.name, (node.decorator_list[0] if node.decorator_list else node).lineno): node
        for node in ast.walk(ast.parse(text, filename))
        if isinstance(node, ast.FunctionDef)
    }
    module = compiled(_Rewriter().visit(tree), filename, optimize=0)
    codes = {(code.co_name, code.co_firstlineno): code for code in nested_codes(module)}
    return {key: (node, codes[key]) for key, node in written.items() if key in codes}


@dataclass(frozen=True)
class Body:
    """A claim's function as it is run, and what its source shows."""

    run: Callable[..., object]
    source: str
    calls_telling: bool
    idle_assertions: list[tuple[int, str]]  # the line of each that can't fail, and why


def body_of(function: Callable[..., Any], may_assert_nothing: bool = False) -> Body:
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)
    found = _compiled(code.co_filename, "".join(lines)).get((code.co_name, code.co_firstlineno))
    if found is None:
        raise AuthoringError(
            function,
            "a claim must be a plain `def` in a file that can be read, or in a cell of IPython "
            "with no %% magic",
        )
    node, rewritten = found
    assertions = [part for part in ast.walk(node) if isinstance(part, ast.Assert)]
    if not assertions and not may_assert_nothing:
        raise AuthoringError(
            function,
            f"the claim {node.name} asserts nothing. Put an `assert` in its own body: one in a "
            "helper counts as a crash, so have the helper return a bool",
        )
    if rewritten.co_freevars != code.co_freevars:
        raise AuthoringError(function, "this claim's closure has changed: run without python -O")
    function.__globals__.update(
        __compac_holds__=holds,
        __compac_stating__=stating,
        __compac_steps__=STEPS,
        __compac_locals__=locals,
        __compac_truth__=truth,
        __compac_failure__=failure,
        __compac_asserted__=asserted,
    )
    return Body(
        FunctionType(rewritten, function.__globals__, closure=function.__closure__),
        "".join(lines[code.co_firstlineno - 1 : node.end_lineno]),
        any("telling" in part.co_names for part in [rewritten, *nested_codes(rewritten)]),
        [(part.lineno, why) for part in assertions if (why := _always_true(part.test))],
    )
