"""Tells from their text which files make claims, since a folder's other scripts mustn't run."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path

# The rest of `compac.claims` is also of use to a script that reads results, or runs an adversary.
_WRITING = {"claim", "proof", "lemma", "Claim", "Impossibility", "assume", "telling", "answer", "*"}


def _imported(tree: ast.Module) -> Iterator[tuple[int, list[str]]]:
    """The dots before each name that is imported, and its parts."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in node.names)
        if isinstance(node, ast.ImportFrom):
            module = node.module.split(".") if node.module else []
            yield from ((node.level, [*module, alias.name]) for alias in node.names)


def _uses_claim(tree: ast.Module) -> bool:
    """Whether something named `claim`, `proof` or `lemma` is called, or decorates."""
    used = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    used += [d for n in ast.walk(tree) if isinstance(n, ast.FunctionDef) for d in n.decorator_list]
    names = {getattr(node, "id", getattr(node, "attr", None)) for node in used}
    return bool(names & {"claim", "proof", "lemma"})


def _imports_the_words(path: Path, follow: bool) -> bool:
    source = path.read_bytes()
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError):  # importing it will say what is wrong
        return re.search(rb"(?m)^(from|import) compac\W.*\b(claims|laws)\b", source) is not None
    uses_claim = _uses_claim(tree)
    for dots, parts in _imported(tree):
        if not dots and parts[0] == "compac":
            words = parts[1:2] == ["claims"] and parts[-1] in _WRITING
            if words or parts[1:3] == ["theorems", "laws"] or uses_claim:
                return True
            if parts[1:] == ["theorems"] and b".laws." in source:
                return True
        elif follow and uses_claim:  # it may have `claim` from a module of the user's own
            homes = path.absolute().parents[dots - 1 : dots] if dots else path.absolute().parents
            names = ["/".join(parts[:end]) for end in (-1, None)]
            files = [
                home / f"{name}{end}"
                for home in homes
                for name in names
                if name
                for end in (".py", "/__init__.py")
            ]
            if any(os.path.isfile(file) and _imports_the_words(file, False) for file in files):
                return True
    return False


def makes_claims(path: Path) -> bool:
    is_public = path.suffix == ".py" and not path.name.startswith(("_", "."))
    return is_public and path.is_file() and _imports_the_words(path, True)


def theorem_files(folder: Path, _above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Those under a folder, links included, but not in a hidden one or a virtual environment."""
    if folder.resolve() in _above:
        return
    for path in sorted(folder.iterdir()):
        if not path.is_dir():
            yield from [path] * makes_claims(path)
        elif not path.name.startswith(".") and not (path / "pyvenv.cfg").exists():
            yield from theorem_files(path, (*_above, folder.resolve()))
