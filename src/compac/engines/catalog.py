"""Finds theorem modules, and reads their claims and their prose."""

import ast
import inspect
import pkgutil
import re
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

import compac.theorems
from compac.claims.assertions import AuthoringError
from compac.claims.checkable import NO_SUBJECT, Checkable
from compac.claims.claim import Claim, checkables, made_by
from compac.claims.impossibility import Impossibility
from compac.claims.verdicts import Role, Sort, sort_of
from compac.engines.loading import load_file, load_module, load_object
from compac.engines.sources import theorem_files
from compac.kernel import CompacError, InvalidArgument
from compac.support.suggest import nearest

LINKS = ("Uses", "Contrasts with")  # the sections that hold names, not prose
SECTIONS = ("Statement", "Why", "Not checked", "Source", *LINKS)

_CONTRACTS = "contracts"  # the folder of the modules that test an implementation
_LEMMAS = "lemmas"  # our folder of what several results use

_CONTENTS: dict[type, Callable[[Any], Iterable[object]]] = {
    list: list.__iter__,
    tuple: tuple.__iter__,
    dict: dict.values,
    type: lambda kind: vars(kind).values(),
}


@dataclass(frozen=True)
class Theorem:
    """A module and the chosen ones of its claims. `path` is None if its name alone finds it.

    `expressions` has the Python for each claim that was given as an object.
    """

    name: str
    module: ModuleType
    claims: tuple[Checkable, ...]
    path: Path | None = None
    expressions: Mapping[Checkable, str] = field(default_factory=dict, compare=False)

    def selector(self, claim: Checkable) -> str:
        return f"{self.name}.{claim.name}" if self.path is None else f"{self.path}::{claim.name}"

    @property
    def subject(self) -> str:
        """The folder that it is filed under."""
        parts = self.module.__name__.split(".")
        return parts[2] if parts[0] == "compac" and len(parts) > 3 else "other"

    @property
    def is_contract(self) -> bool:
        return Path(getattr(self.module, "__file__", None) or "").parent.name == _CONTRACTS

    @property
    def sort(self) -> Sort:
        return sort_of(map(self.role_of, self.claims), self.is_contract)

    def role_of(self, claim: Checkable) -> Role:
        return "lemma" if self.subject == _LEMMAS else claim.role

    @property
    def impossibilities(self) -> list[Impossibility[Any]]:
        return [value for value in vars(self.module).values() if isinstance(value, Impossibility)]

    @property
    def title(self) -> str:
        return (inspect.getdoc(self.module) or self.name).splitlines()[0].rstrip(".")

    @property
    def sections(self) -> dict[str, str]:
        """The docstring after its first line, by heading. Text before any is the statement."""
        body = (inspect.getdoc(self.module) or "").partition("\n")[2]
        first, *rest = re.split(rf"(?:^|(?<=\.) )({'|'.join(SECTIONS)}):", body, flags=re.M)
        found = dict(zip(["Statement", *rest[::2]], [first, *rest[1::2]], strict=True))
        paragraphs = {
            k: [" ".join(p.split()) for p in v.split("\n\n") if p.strip()] for k, v in found.items()
        }
        return {heading: "\n\n".join(parts) for heading, parts in paragraphs.items() if parts}

    def related(self, heading: str) -> list[str]:
        return re.findall(r"\w+", self.sections.get(heading, ""))


def is_contract(module: str) -> bool:
    """The same as `Theorem.is_contract`, from a dotted name and with no import."""
    return module.split(".")[-2:-1] == [_CONTRACTS]


def _place(module: str) -> tuple[bool, bool]:
    return is_contract(module), module.startswith(f"{compac.theorems.__name__}.{_LEMMAS}.")


def _modules_under(name: str) -> Iterator[str]:
    module = load_module(name)
    if not hasattr(module, "__path__"):
        yield name
    for found in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not found.name.startswith("_"):
            full = f"{name}.{found.name}"
            yield from _modules_under(full) if found.ispkg else [full]


def known_theorems() -> dict[str, str]:
    """The module of each theorem that has a name: ours, and those of installed collections.

    In each package the results come first, then the lemmas, and then the contracts.
    """
    collections = [entry.module for entry in entry_points(group="compac.theorems")]
    found: dict[str, str] = {}
    for package in [compac.theorems.__name__, *sorted(collections)]:
        for module in sorted(_modules_under(package), key=_place):
            name = module.rpartition(".")[2]
            if found.setdefault(name, module) != module:
                raise CompacError(f"{found[name]} and {module} share a name: rename one")
    return found


def claims_in(value: object, depth: int = 2) -> list[Checkable]:
    """A claim, or those in a list, a dict or a class. It runs none of the value's own code."""
    kind = type(value)
    if issubclass(kind, Claim):
        return checkables(value)
    container = next((known for known in _CONTENTS if issubclass(kind, known)), None)
    if container is None or depth == 0:
        return []
    return [claim for item in _CONTENTS[container](value) for claim in claims_in(item, depth - 1)]


def _inside_marks(module: ModuleType) -> list[Checkable]:
    """A mark of pytest's that is called on a list takes it for an argument, and returns a mark."""
    marks = [v for v in vars(module).values() if type(v).__name__ == "MarkDecorator"]
    return [c for mark in marks if mark.name != "parametrize" for c in claims_in(mark.args, 3)]


def holds_claims(module: ModuleType) -> bool:
    """Whether `claims_of` may find one, or miss one. It reads no file."""
    return bool(claims_in(vars(module), 3) or made_by(module) or _inside_marks(module))


def _lost(module: ModuleType, tree: ast.Module, found: Collection[Checkable]) -> list[Checkable]:
    """The claims that a module made and no longer shows. A function may discard its own."""

    def is_owed(claim: Checkable) -> bool:
        code = claim.function.__code__
        return "<locals>" not in code.co_qualname or any(
            isinstance(node, ast.FunctionDef)
            and len(node.decorator_list) > 1
            and node.decorator_list[0].lineno == code.co_firstlineno
            for node in ast.walk(tree)
        )

    made = [claim for claim in made_by(module) if claim not in found and is_owed(claim)]
    return made + [claim for claim in _inside_marks(module) if claim not in found]


def claims_of(module: ModuleType) -> tuple[Checkable, ...]:
    """The claims that a module defines, but not those that it imports."""
    tree = ast.parse(Path(module.__file__ or "").read_bytes())
    foreign: set[str] = set()
    defined: dict[str, int] = {}
    for node in tree.body:
        if isinstance(node, ast.ImportFrom):
            foreign |= {alias.asname or alias.name for alias in node.names}
            if node.names[0].name == "*":
                foreign |= set(getattr(sys.modules.get(node.module or ""), "__all__", ()))
        elif isinstance(node, ast.Assign):
            foreign -= set(map(ast.unparse, node.targets))
        elif isinstance(node, ast.FunctionDef):
            foreign.discard(node.name)
            if node.name in defined:
                raise CompacError(
                    f"{module.__file__}:{node.lineno}: the name {node.name} is already used by "
                    f"the claim on line {defined[node.name]}: rename one"
                )
            if any(
                re.match(r"(\w+\.)*(claim|proof|lemma)\b(?!\.)", ast.unparse(d))
                for d in node.decorator_list
            ):
                defined[node.name] = node.lineno
    own = [v for name, v in vars(module).items() if name not in (*foreign, "__builtins__")]
    borrowed = [c for name in foreign for c in claims_in(vars(module).get(name)) if c.is_proof]
    claims = dict.fromkeys(c for value in own for c in claims_in(value) if c not in borrowed)
    for claim in _lost(module, tree, claims):
        raise AuthoringError(
            claim.function,
            f"the claim {claim.name} would never run: a decorator has replaced it, or its name now "
            "stands for something else. Keep it in a variable of the module, or in a list there",
        )
    counts = Counter(claim.name for claim in claims)
    for claim in claims:
        claim.validate()
        for name in (claim.name, *(control.name for control in claim.controls)):
            if not name.isprintable():
                raise AuthoringError(
                    claim.function, f"the name {name!r} can't be printed on a line"
                )
        if counts[claim.name] > 1:
            problem = f"{module.__file__} has two claims named {claim.name}: rename one"
            raise AuthoringError(claim.function, problem)
    return tuple(claims)


def named(name: str, known: dict[str, str]) -> Theorem:
    if name not in known:
        raise InvalidArgument(
            f"no theorem is named {name!r}.{nearest(name, known)} See `compac list`."
        )
    module = load_module(known[name])
    return Theorem(name, module, claims_of(module))


def theorem_of(module: ModuleType, path: Path) -> Theorem:
    ours = module.__name__.startswith("compac.theorems.")
    name = path.absolute().parent.name if path.stem == "__init__" else path.stem
    return Theorem(name, module, claims_of(module), None if ours else path)


def theorem_at(path: Path) -> Theorem:
    return theorem_of(load_file(path), path)


def _selected(selector: str, known: dict[str, str]) -> list[Theorem]:
    place, _, wanted = selector.partition("::")
    path = Path(place)
    if selector and selector not in known and path.is_dir():
        theorems = [t for t in map(theorem_at, theorem_files(path)) if t.claims]
    elif place.endswith(".py") or "/" in place:
        theorems = [theorem_at(path)]
    else:
        name, _, wanted = (f"{place}.{wanted}" if wanted else place).partition(".")
        theorems = [named(name, known)]
    names = [claim.name for theorem in theorems for claim in theorem.claims]
    if not names:
        raise InvalidArgument(f"{selector} holds no claims. Mark a function with @claim.")
    if wanted and wanted not in names:
        raise InvalidArgument(f"{place} has no claim {wanted!r}.{nearest(wanted, names)}")
    return [
        replace(t, claims=tuple(c for c in t.claims if wanted in ("", c.name))) for t in theorems
    ]


def select(selectors: Sequence[str]) -> list[Theorem]:
    """Theorems by `name`, `name.claim`, `FILE.py`, `FILE.py::claim` or folder. None means all."""
    known = known_theorems()
    if not selectors:
        return [theorem for name in known if (theorem := named(name, known)).claims]
    merged: dict[str, Theorem] = {}
    for theorem in (t for selector in selectors for t in _selected(selector, known) if t.claims):
        earlier = merged.get(theorem.name, theorem)
        if earlier.module is not theorem.module:
            files = f"{earlier.module.__file__} and {theorem.module.__file__}"
            raise InvalidArgument(f"{files} are both called {theorem.name}: rename one")
        merged[theorem.name] = replace(
            earlier, claims=tuple(dict.fromkeys(earlier.claims + theorem.claims))
        )
    return list(merged.values())


def with_implementation(
    theorems: list[Theorem], reference: str, *, proving: bool = False
) -> list[Theorem]:
    """One theorem's claims about its chief subject, with a user's implementation in its place.

    A proof is written for one source, so of another it is only searched for a counterexample. The
    prover tries it if `proving`, if it is chosen alone, or if it is in a user's file of proofs.
    """
    if len(theorems) != 1:
        raise InvalidArgument(
            "--with needs one theorem or one claim, as in: check step_learner --with ..."
        )
    [theorem] = theorems
    ranked = sorted(theorem.claims, key=lambda c: (0,) if c.role == "main" else (1, c.is_proof))
    subjects = [claim.subject for claim in ranked if claim.subject is not NO_SUBJECT]
    if not subjects:
        raise InvalidArgument(f"no chosen claim of {theorem.name} has a subject to replace")
    theirs = load_object(reference)
    if callable(subjects[0]) and not callable(theirs):
        raise InvalidArgument(f"{reference} is not a function. See `compac show {theorem.name}`.")
    are_proofs = all(claim.is_proof for claim in theorem.claims)
    proving = proving or (are_proofs and (len(theorem.claims) == 1 or theorem.path is not None))
    claims = [
        claim.about(theirs) if proving else claim.about(theirs).only_searched()
        for claim in theorem.claims
        if claim.subject is subjects[0]
    ]
    return [replace(theorem, claims=tuple(claims))]


def candidates(theorems: Sequence[Theorem]) -> list[Checkable]:
    """Where one claim is wanted, a theorem's name stands for its claims that are no proofs."""
    claims = [claim for theorem in theorems for claim in theorem.claims]
    return [claim for claim in claims if not claim.is_proof] or claims


def find_claim(selector: str, *, implementation: str | None = None) -> Claim:
    """One claim, as `theorem.claim` or `FILE.py::claim`, of a `FILE.py:NAME` if one is given."""
    theorems = select([selector])
    if implementation is not None:
        theorems = with_implementation(theorems, implementation)
    claims = candidates(theorems)
    if len(claims) != 1:
        raise InvalidArgument(f"{selector} has {len(claims)} claims: name one of them")
    return Claim(claims[0], claims[0].name)
