"""Reuses the result of one of our own claims, if nothing that it could run has changed.

That is all of the package outside `theorems/`, the claim's module and those that it imports, and
the libraries. A user's claim may read anything, so it is never reused.
"""

import ast
import platform
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import version
from importlib.util import resolve_name
from pathlib import Path

import msgspec

import compac
from compac.claims.checkable import Checkable
from compac.claims.verdicts import HOLDS, ClaimResult
from compac.engines.catalog import Theorem
from compac.engines.runner import Settings, run_claims
from compac.support.cache import Cache, digest

_LIBRARIES = ("crosshair-tool", "hypothesis", "numpy", "python-flint", "z3-solver")
_THEOREMS = "compac.theorems."


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.iterdir()):
        if path.suffix == ".py" and path.is_file():
            yield path
        elif path.is_dir() and path.name.isidentifier() and path.name != "__pycache__":
            yield from _files(path)


def sources() -> dict[str, bytes]:
    """The content of each module of the package, by its dotted name."""
    root = Path(compac.__file__).parent
    return {
        ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__"): (
            path.read_bytes()
        )
        for path in _files(root)
    }


@cache
def _imported(module: str, source: bytes) -> list[str]:
    """Each dotted name that a module's imports may mean."""
    found = []
    statements: list[ast.AST] = [ast.parse(source)]
    for node in statements:
        if isinstance(node, ast.Import):
            found += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            home = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            found += [home, *(f"{home}.{alias.name}" for alias in node.names)]
        else:
            statements += [n for n in ast.iter_child_nodes(node) if not isinstance(n, ast.expr)]
    return found


def imported_by(module: str, code: dict[str, bytes]) -> list[str]:
    """A module of `theorems/`, with the others there that it imports, directly or not."""
    found, packages = [module], {name.rpartition(".")[0] for name in code}
    for name in found:
        place = f"{name}.__init__" if name in packages else name
        ours = (one for one in _imported(place, code[name]) if one.startswith(_THEOREMS))
        found += [one for one in dict.fromkeys(ours) if one in code and one not in found]
    return sorted(found)


def _keys(
    code: dict[str, bytes], theorems: Sequence[Theorem], settings: Settings
) -> dict[Checkable, bytes]:
    """There are none if a user's module was loaded, which may have changed ours, or if the run is
    to search for some time or to write out obligations."""
    are_ours = all(theorem.module.__name__.startswith(_THEOREMS) for theorem in theorems)
    if not (code and are_ours) or settings.implementation or settings.seconds or settings.smtlib:
        return {}
    digests = {name: digest(content) for name, content in code.items()}
    packages = {name.rpartition(".")[0] for name in code}  # which run when a module is imported
    shared = [name for name in code if name in packages or not name.startswith(_THEOREMS)]
    common = digest(
        (sys.version, sys.flags.optimize, platform.machine(), *map(version, _LIBRARIES)),
        (settings.engine, settings.profile, settings.seed, settings.timeout),
        sorted((key, *map(str, recordings)) for key, recordings in settings.kept.items()),
        [(name, digests[name]) for name in shared],
        compac.__file__,  # since a verdict may name a file
    )
    keys: dict[Checkable, bytes] = {}
    for theorem in theorems:
        names = imported_by(theorem.module.__name__, code)
        own = digest(theorem.name, [(name, digests[name]) for name in names])
        keys |= {claim: digest(common, own, claim.name) for claim in theorem.claims}
    return keys


@dataclass(frozen=True)
class Earlier:
    """What earlier runs found, and the package's `code`. Make it before a theorem is imported."""

    cache: Cache | None
    code: dict[str, bytes]

    @staticmethod
    def unless(is_fresh: bool) -> "Earlier":
        return Earlier(None, {}) if is_fresh else Earlier(Cache.of_this_user(), sources())

    def run(
        self,
        theorems: Sequence[Theorem],
        settings: Settings,
        progress: Callable[[int, int, str], None],
    ) -> tuple[list[ClaimResult], dict[str, int]]:
        """As `run_claims`, with the numbers of claims and of z3's answers that were reused, if any.

        A result is kept if it holds, and the package didn't change during the run.
        """
        kept, keys = self.cache or Cache(), _keys(self.code, theorems, settings)
        decode = msgspec.json.Decoder(ClaimResult).decode
        old = {claim: decode(text) for claim, key in keys.items() if (text := kept.get(key))}
        due = [replace(t, claims=tuple(c for c in t.claims if c not in old)) for t in theorems]
        new = run_claims(due, replace(settings, cache=self.cache), progress)
        if keys and new and sources() == self.code:
            ran = zip((claim for theorem in due for claim in theorem.claims), new, strict=True)
            kept.put({keys[c]: msgspec.json.encode(r) for c, r in ran if r.status == HOLDS})
        rest = iter(new)
        results = [old.get(claim) or next(rest) for t in theorems for claim in t.claims]
        counts = {"claims": len(old), "answers": len(kept.used) - len(old)}
        return results, counts if kept.used else {}
