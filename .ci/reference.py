"""Writes docs/reference.md from the source of each public name. Run it with `make reference`."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "reference.md"
PARTS = ("kernel", "theory", "claims", "strategies", "theorems.laws", "theorems.lemmas", "oracle")
MODULES = ["compac", *(f"compac.{part}" for part in PARTS)]
INTRODUCTION = """# Reference

Every public name, with its signature and docstring. `make reference` writes this page from the
code. A dataclass takes its fields as arguments, and those after `KW_ONLY` by keyword.
"""

_PRIVATE = re.compile(r"_[^_]|__(post_init|repr|str|hash|slots|reduce|[gs]etstate)__")


@dataclass(frozen=True)
class Source:
    """A module, as its author wrote it."""

    lines: list[str]
    tree: ast.Module

    def text(self, node: ast.stmt) -> str:
        return "\n".join(self.lines[node.lineno - 1 : node.end_lineno])

    def head(self, node: ast.FunctionDef | ast.ClassDef) -> str:
        """Its decorators and signature, and its docstring if it has one."""
        first = node.body[0]
        start, end = (n.decorator_list[0] if _decorators(n) else n for n in (node, first))
        if first.lineno == node.end_lineno and self.text(first).endswith(": ..."):
            return "\n".join(self.lines[start.lineno - 1 : first.lineno])
        signature = "\n".join(self.lines[start.lineno - 1 : end.lineno - 1])
        signature = re.sub(r"(\n *#.*)+$", "", signature)
        if ast.get_docstring(node):
            return f"{signature}\n{self.text(first)}"
        if isinstance(node, ast.ClassDef):
            return signature
        has_room = len(signature.rpartition("\n")[2]) <= 96
        return signature + (" ..." if has_room else "\n        ...")


@cache
def source_of(module: str) -> Source:
    stem = ROOT.joinpath("src", *module.split("."))
    text = (stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")).read_text("utf-8")
    return Source(text.splitlines(), ast.parse(text))


def _decorators(node: ast.stmt) -> list[str]:
    return [ast.unparse(each).partition("(")[0] for each in getattr(node, "decorator_list", [])]


def _name(node: ast.stmt) -> str:
    match node:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return name
    return ""


def _is_public(member: ast.stmt) -> bool:
    """A constructor whose parameters are private is not for users to call."""
    taken = member.args.args if isinstance(member, ast.FunctionDef) else []
    names = [_name(member), *(parameter.arg for parameter in taken if parameter.arg != "_")]
    return bool(names[0]) and not any(map(_PRIVATE.match, names))


def _domain(head: str, node: ast.FunctionDef) -> str:
    """Under `@domain`, a function loses its `Draw` and gives a `Domain`."""
    result = ast.unparse(node.returns) if node.returns else "object"
    head = re.sub(r"\bdraw: Draw(,\s*)?", "", head[head.index(f"def {node.name}(") :], count=1)
    return head.replace(f") -> {result}:", f") -> Domain[{result}]:", 1)


def _statement(source: Source, node: ast.FunctionDef) -> str:
    """A lemma is all that it assumes and asserts. Its steps and its measure are private."""
    head = source.head(node)
    body = map(source.text, node.body[bool(ast.get_docstring(node)) :])
    stated = (text for text in body if not text.lstrip().startswith("with steps():"))
    return "\n".join(["@lemma", head[head.index(f"def {node.name}(") :], *stated])


def stubs(source: Source, body: list[ast.stmt], name: str | None = None) -> Iterator[str]:
    """The definitions of one name, or of each public one, without their code."""
    for node, following in zip(body, [*body[1:], None], strict=True):
        if not (_name(node) == name if name else _is_public(node)):
            continue
        if isinstance(node, ast.ClassDef):
            members = "".join(f"\n{stub}" for stub in stubs(source, node.body))
            yield source.head(node) + members
        elif isinstance(node, ast.FunctionDef) and "lemma" in _decorators(node):
            yield _statement(source, node)
        elif isinstance(node, ast.FunctionDef):
            head = source.head(node)
            yield _domain(head, node) if "domain" in _decorators(node) else head
        else:
            is_documented = (
                isinstance(following, ast.Expr) and type(following.value) is ast.Constant
            )
            yield "\n".join(map(source.text, [node, following] if is_documented else [node]))


def definition(module: str, name: str) -> str:
    """It follows the imports to where the name is defined."""
    source = source_of(module)
    if found := list(stubs(source, source.tree.body, name)):
        return "\n".join(found)
    for node in ast.walk(source.tree):
        for alias in node.names if isinstance(node, ast.ImportFrom) else []:
            if (alias.asname or alias.name) == name:
                return definition(node.module, alias.name)
    raise SystemExit(f"{module} neither defines nor imports {name}")


def section(module: str) -> Iterator[str]:
    tree = source_of(module).tree
    [listing] = [node.value for node in tree.body if _name(node) == "__all__"]
    yield f"## `{module}`\n\n{ast.get_docstring(tree)}\n"
    for name in sorted(ast.literal_eval(listing), key=str.lower):
        yield f"### `{name}`\n\n```pyi\n{definition(module, name)}\n```\n"


def page() -> str:
    contents = "".join(f"- [`{module}`](#{module.replace('.', '')})\n" for module in MODULES)
    return "\n".join([INTRODUCTION, contents, *(part for m in MODULES for part in section(m))])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
