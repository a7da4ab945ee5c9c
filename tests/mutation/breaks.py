"""Lists the mutants of the core, using mutmut's operators."""

import ast
import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import libcst
from libcst.metadata import MetadataWrapper
from mutmut.mutation.file_mutation import MutationVisitor
from mutmut.mutation.mutators import mutation_operators
from mutmut.mutation.pragma_handling import get_ignored_lines


@dataclass(frozen=True)
class Mutant:
    """`lines` is the span of the function that it changes, and is empty outside any."""

    file: str
    function: str
    lines: range
    before: str
    after: str
    key: str
    source: str
    only_a_message: bool


class _EveryFunction(MutationVisitor):
    """mutmut passes over decorated functions, for the sake of its own way of running them."""

    def _skip_node_and_children(self, node: libcst.CSTNode) -> bool:
        return not isinstance(node, libcst.FunctionDef) and super()._skip_node_and_children(node)


def _without_words(source: str) -> str:
    """The program with its docstrings and the text of its errors left out."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            node.exc.args = []
        if (
            isinstance(node, ast.Call)
            and ast.unparse(node.func) in ("require", "integer", "natural")
            and len(node.args) >= 2
        ):
            node.args[1] = ast.Constant("")
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value = ast.Constant("")
    return ast.dump(tree)


def _functions(tree: ast.Module) -> Iterator[tuple[str, range]]:
    for node in tree.body:
        members = node.body if isinstance(node, ast.ClassDef) else [node]
        for member in members:
            if isinstance(member, ast.FunctionDef):
                name = (
                    f"{node.name}.{member.name}" if isinstance(node, ast.ClassDef) else member.name
                )
                first = (member.decorator_list[0] if member.decorator_list else member).lineno
                yield name, range(first, (member.end_lineno or first) + 1)


def _changed_lines(old: str, new: str) -> tuple[str, str]:
    before, after = old.splitlines(), new.splitlines()
    for end in (0, -1):
        while before and after and before[end] == after[end]:
            del before[end], after[end]
    return " ".join(" ".join(before).split()), " ".join(" ".join(after).split())


def mutants_of(package: Path, file: str) -> list[Mutant]:
    source = (package / file).read_text()
    wrapper = MetadataWrapper(libcst.parse_module(source))
    visitor = _EveryFunction(
        mutation_operators, get_ignored_lines(file, source, wrapper, None), None
    )
    module = wrapper.visit(visitor)
    functions, plain, lines = (
        list(_functions(ast.parse(source))),
        _without_words(source),
        source.splitlines(),
    )
    found, repeats = [], Counter[str]()
    for mutation in visitor.mutations:
        assert mutation.source_span is not None
        line = mutation.source_span.start_line
        function, span = next(((f, span) for f, span in functions if line in span), ("", range(0)))
        mutated = module.deep_replace(mutation.original_node, mutation.mutated_node).code  # type: ignore[union-attr]
        before, after = _changed_lines(source, mutated)
        if not function and ("TypeVar(" in before or "TypeAlias" in before):
            continue  # for the type checker alone
        identity = "\n".join([file, before, after, *(lines[k - 1] for k in span)])
        repeats[identity] += 1
        key = hashlib.sha256(f"{identity}{repeats[identity]}".encode()).hexdigest()[:16]
        try:
            found.append(
                Mutant(
                    file,
                    function,
                    span,
                    before,
                    after,
                    key,
                    mutated,
                    _without_words(mutated) == plain,
                )
            )
        except SyntaxError:
            continue
    return found
