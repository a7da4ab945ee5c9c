"""Lists the large-input breaks of a file: each size capped, and each number through a double.

The places come from the syntax: parameters and results by their annotations, every loop, the
operations that make long integers, and NumPy's arrays of counts. limits.py does the breaking.
"""

import ast
import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

_USUAL = 256
# The first pattern that is found in "file function expression" gives the cap.
_CAPS = {
    r" dovetail | (enumerate\(_products|_slabs\(|product\(\*)": _USUAL,
    r"(machines|recurrence|programs)\.py .* .*\b(fuel|period|start|more|steps)\b": 2**16,
    r"machines\.py .* .*\b(rows?|starts?|states|symbols)\b": 7,
    r"(erm|fuel|sets|enumerations)\.py .* .*\b(fuel|below|count)\b(?!\()": 2_048,
    r" .* .*\b(position|stages?)\b": 2_048,
    r" .* .*\b(fuel|precision|places)\b": 1_024,
    r" .* .*\b(dimension|columns|factors|sizes|sides|len\(x\)|vector|direction|point)(?!\w)": 7,
    r"halfspaces\.py .* .*\b(size|basis)\b": 7,
    r" .* .*\b(sample|labels|vectors|values|texts|size)\b": 512,
}
_SUBSCRIPTS = {"_", "row", "start", "slot", "left", "right", "state", "place"}
_COUNTS = re.compile(
    r"fuel|precision|places|position|stages?|below|count|size|dimension|degree|exponent|height"
    r"|more|steps|(points|growth|use|__len__|add|.*_(error|row|erm))\(\)"
)
_COLLECTION = re.compile(r"(Sequence|Iterable|Sample|list)\[.*|Bits|Keys|Rows")
_NUMBER = re.compile(r"(.* \| )?(int|Rational|Vector|Operand)( \| .*)?")
_LONG_INTEGERS = {"isqrt", "factorial", "prod", "lcm", "gcd", "sum", "floor", "ceil"}
_ARRAYS = {
    *("array", "zeros", "empty", "arange", "permutation", "flatnonzero", "searchsorted"),
    *("argsort", "argmin", "argmax", "bincount", "cumsum", "accumulate"),
}
_WORDS = {
    "capped": "min({}, {})",
    "cut": "{}[:{}]",
    "rounds": "islice({}, {})",
    "rounded": "float({})",
    "narrowed": "{} in {} bits",
}

_Wrap = Callable[[ast.expr], ast.expr]


@dataclass(frozen=True)
class Break:
    """`how` names a function in limits.py. `after` is how the list of reasons refers to it."""

    file: str
    function: str
    after: str
    how: str
    cap: int
    key: str


def _text(node: ast.AST | None) -> str:
    return "" if node is None else ast.unparse(node).strip("'")


def _replace(parent: ast.AST, old: ast.expr, wrap: _Wrap) -> None:
    """It looks at any depth, since another break may have wrapped the same expression."""
    for node in ast.walk(parent):
        for field, value in ast.iter_fields(node):
            if value is old:
                return setattr(node, field, wrap(old))
            if isinstance(value, list) and old in value:
                value[value.index(old)] = wrap(old)
                return None
    raise LookupError(ast.unparse(old))


def _on_entry(function: ast.FunctionDef, name: str, wrap: _Wrap) -> None:
    change = ast.Assign([ast.Name(name, ast.Store())], wrap(ast.Name(name, ast.Load())))
    function.body.insert(int(ast.get_docstring(function) is not None), change)


def _counted(parent: ast.AST, loop: ast.While, wrap: _Wrap) -> None:
    endless = ast.parse("iter(int, 1)", mode="eval").body
    leave = ast.If(ast.UnaryOp(ast.Not(), loop.test), [ast.Break()], [])
    for _, block in ast.iter_fields(parent):
        if isinstance(block, list) and loop in block:
            loop.body.insert(0, leave)
            counter = ast.Name("_round", ast.Store())
            block[block.index(loop)] = ast.For(counter, wrap(endless), loop.body, [])


def _returns(node: ast.AST) -> Iterator[ast.Return]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Return):
            yield child
        elif not isinstance(child, ast.FunctionDef):
            yield from _returns(child)


def _is_fixed(node: ast.expr) -> bool:
    """Whether the source itself shows that a value, or the length of a loop, is small."""
    match node:
        case ast.IfExp(body=one, orelse=other):
            return _is_fixed(one) and _is_fixed(other)
        case ast.Call(func=ast.Name(id="range" | "Rational"), args=arguments):
            return all(map(_is_fixed, arguments))
        case ast.Name(id=name):
            return name.isupper() or name == "NotImplemented"
    return isinstance(node, ast.Constant)


def _by_type(name: str, annotation: str) -> str | None:
    if _COLLECTION.fullmatch(annotation) or (name, annotation) == ("text", "str"):
        return "cut"
    if annotation in ("int", "int | None") and _COUNTS.fullmatch(name):
        return "capped"
    return "rounded" if _NUMBER.fullmatch(annotation) else None


def _places(parent: ast.AST, node: ast.AST) -> Iterator[tuple[str, str, Callable[[_Wrap], None]]]:
    """Each way to break one node: how, on what, and the edit that does it."""
    match node:
        case ast.FunctionDef(args=given):
            for parameter in given.args + given.kwonlyargs:
                how = _by_type(parameter.arg, _text(parameter.annotation))
                if how == "cut" or (how and parameter.arg not in _SUBSCRIPTS):
                    yield how, parameter.arg, partial(_on_entry, node, parameter.arg)
            if given.vararg:
                yield "cut", given.vararg.arg, partial(_on_entry, node, given.vararg.arg)
            how = _by_type(f"{node.name}()", _text(node.returns))
            for end in _returns(node):
                if how and end.value and not _is_fixed(end.value):
                    yield how, f"{node.name}(...)", partial(_replace, end, end.value)
        case ast.For(iter=items) | ast.comprehension(iter=items):
            if not _is_fixed(items) and not isinstance(items, ast.Tuple):
                yield "rounds", _text(items), lambda wrap: setattr(node, "iter", wrap(node.iter))
        case ast.While(test=test) if not _is_fixed(test):
            yield "rounds", f"while {_text(test)}", partial(_counted, parent, node)
        case ast.BinOp(op=ast.FloorDiv(), right=divisor) if not _is_fixed(divisor):
            yield "rounded", _text(node), partial(_replace, parent, node)
        case ast.Call(func=ast.Name(id=name)) if name in _LONG_INTEGERS:
            yield "rounded", _text(node), partial(_replace, parent, node)
        case ast.Call(func=ast.Attribute(attr=name)) if name in _ARRAYS and "bool_" not in _text(
            node
        ):
            yield "narrowed", _text(node), partial(_replace, parent, node)


def _functions(tree: ast.Module) -> Iterator[tuple[str, ast.FunctionDef]]:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name, node
        elif isinstance(node, ast.ClassDef):
            methods = [m for m in node.body if isinstance(m, ast.FunctionDef)]
            yield from ((f"{node.name}.{m.name}", m) for m in methods if m.name != "__repr__")


def _caps(how: str, place: str) -> list[int]:
    if how in ("rounded", "narrowed"):
        return [53] if how == "rounded" else [8, 16]
    return [next((cap for words, cap in _CAPS.items() if re.search(words, place)), _USUAL)]


def _edits(tree: ast.Module, file: str) -> list[tuple[Break, Callable[[_Wrap], None]]]:
    found = []
    for name, function in _functions(tree):
        nodes = [(p, child) for p in ast.walk(function) for child in ast.iter_child_nodes(p)]
        places = [place for pair in [(tree, function), *nodes] for place in _places(*pair)]
        source, seen = ast.unparse(function), Counter[str]()
        cut = {what for how, what, _ in places if how == "cut"}
        places = [
            (how, what, edit) for how, what, edit in places if how == "cut" or what not in cut
        ]
        for number, (how, what, edit) in enumerate(places):
            short = what if len(what) <= 60 else f"{what[:57]}..."
            for cap in _caps(how, f"{file} {name} {what}"):
                seen[after := _WORDS[how].format(short, cap)] += 1
                after += f" #{seen[after]}" if seen[after] > 1 else ""
                key = hashlib.sha256(f"{file} {source} {number} {after}".encode()).hexdigest()[:16]
                found.append((Break(file, name, after, how, cap, key), edit))
    return found


def breaks_of(package: Path, file: str) -> list[Break]:
    return [found for found, _ in _edits(ast.parse((package / file).read_text()), file)]


def _call(name: str, before: list[str], cap: int, value: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name("_limits", ast.Load()), name, ast.Load())
    return ast.Call(function, [*map(ast.Constant, before), value, ast.Constant(cap)], [])


def source_with(package: Path, file: str, only: Break | None = None) -> str:
    """The file with one break made. Given none, each is only watched."""
    tree = ast.parse((package / file).read_text())
    # Inner nodes first, so that an edit to a loop takes the edits inside it along.
    for found, edit in reversed(_edits(tree, file)):
        if only is None:
            edit(partial(_call, "watched", [found.key, found.how], found.cap))
        elif found == only:
            edit(partial(_call, found.how, [], found.cap))
    tree.body.insert(1, ast.Import([ast.alias("limits", "_limits")]))
    return ast.unparse(ast.fix_missing_locations(tree))


def files_to_break(package: Path) -> list[str]:
    paths = [path for part in ("kernel", "fast") for path in (package / part).rglob("[!_]*.py")]
    return [str(path.relative_to(package)) for path in sorted(paths)]
