"""Tells from their text which files make claims, since a folder's other scripts mustn't run."""

import ast
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

# The rest of `compac.claims` is also of use to a script that reads results, or runs an adversary.
_WRITING = {"claim", "proof", "lemma", "Claim", "Impossibility", "assume", "telling", "answer", "*"}
_LAWS = {"learner_laws", "metric_space_laws", "presentation_laws"}
_MAKING = {"claim", "proof", "lemma", "domain_law", "erm_law", "leeway_law", *_LAWS}


def _imported(tree: ast.Module) -> Iterator[tuple[int, list[str]]]:
    """The dots before each name that is imported, and its parts."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in node.names)
        if isinstance(node, ast.ImportFrom):
            module = node.module.split(".") if node.module else []
            yield from ((node.level, [*module, alias.name]) for alias in node.names)


def _used(tree: ast.AST) -> set[str]:
    """The last part of each name that is called, or decorates."""
    used = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    used += [d for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) for d in n.decorator_list]
    return {getattr(node, "id", getattr(node, "attr", "")) for node in used}


def _beside(path: Path, dots: int, parts: list[str]) -> list[Path]:
    """The user's own files that an import may mean."""
    homes = path.absolute().parents[dots - 1 : dots] if dots else path.absolute().parents
    names = filter(None, ["/".join(parts[:end]) for end in (-1, None)])
    files = [
        home / f"{name}{end}" for name in names for home in homes for end in (".py", "/__init__.py")
    ]
    return list(filter(os.path.isfile, files))


def _parsed(path: Path) -> ast.Module | None:
    with suppress(SyntaxError, ValueError, RecursionError, OSError):
        return ast.parse(path.read_bytes())
    return None


class Makers(dict[Path, set[str]]):
    """The names in each file that make claims: our words, and what calls or renames those."""

    def __missing__(self, path: Path) -> set[str]:
        found = self[path] = set[str]()
        tree = _parsed(path) or ast.Module([], [])
        for dots, parts in _imported(tree):
            if not dots and parts[0] == "compac":
                found |= _MAKING
            else:
                found.update(*(self[file] for file in _beside(path, dots, parts)))
        nodes = list(ast.walk(tree)) if found else []
        found |= {n.asname for n in nodes if type(n) is ast.alias and n.asname and n.name in found}
        calls = {n.name: _used(n) for n in nodes if isinstance(n, (ast.FunctionDef, ast.ClassDef))}
        while more := {name for name, used in calls.items() if used & found} - found:
            found |= more
        return found


def makes_claims(path: Path, makers: Makers | None = None) -> bool:
    """One search can share its `makers` among its files."""
    is_hidden = path.name.startswith(".") or path.name == "__main__.py"
    if is_hidden or path.suffix != ".py" or not path.is_file():
        return False
    source, tree = path.read_bytes(), _parsed(path)
    if tree is None:  # importing it will say what is wrong
        return re.search(rb"(?m)^(from|import) compac\W.*\b(claims|laws)\b", source) is not None
    for dots, parts in _imported(tree) if not path.name.startswith("_") else ():
        if not dots and parts[0] == "compac":
            words = parts[1:2] == ["claims"] and parts[-1] in _WRITING
            if words or parts[1:3] == ["theorems", "laws"]:
                return True
    return bool(_used(tree) & (Makers() if makers is None else makers)[path.absolute()])


def theorem_files(folder: Path) -> Iterator[Path]:
    """Those under a folder, links included, but not in a hidden one or a virtual environment."""
    makers = Makers()

    def under(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
        for path in sorted(folder.iterdir()) if folder.resolve() not in above else ():
            if not path.is_dir():
                yield from [path] * makes_claims(path, makers)
            elif not path.name.startswith(".") and not (path / "pyvenv.cfg").exists():
                yield from under(path, (*above, folder.resolve()))

    return under(folder, ())
