"""Claims that are handed over as objects, by a notebook or a script, and not found by name."""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from types import ModuleType

from compac.claims.checkable import Checkable
from compac.claims.claim import checkables
from compac.engines.catalog import Theorem, select
from compac.engines.explain import shown
from compac.kernel.errors import require


def _variables(namespace: dict[str, object]) -> Iterator[tuple[str, object]]:
    """Each variable and each item of a list."""
    for name, value in namespace.items():
        if isinstance(value, (list, tuple)):
            yield from ((f"{name}[{place}]", item) for place, item in enumerate(value))
        yield name, value


def _expression(claim: Checkable) -> str:
    """What the caller would type to get a claim."""
    known = _variables(vars(sys.modules["__main__"]))
    names = [name for name, value in known if checkables([value]) == [claim]]
    # IPython's own names for recent outputs start with `_`, and don't last.
    return next((name for name in names if not name.startswith("_")), claim.name)


def _theorems_of(given: object) -> list[Theorem]:
    """A claim or a list of them, under the modules that define their functions."""
    claims = checkables(given)
    require(
        0 < len(claims) == (len(given) if isinstance(given, (list, tuple)) else 1),
        f"check takes names, claims and lists of claims, and not {shown(given)[:60]}. "
        "Mark a function with @claim.",
    )
    theorems = []
    for home, group in groupby(claims, key=lambda claim: claim.function.__module__ or "__main__"):
        expressions = {claim: _expression(claim) for claim in group}
        for claim in expressions:
            claim.validate_source()
            claim.validate()
        module, name = sys.modules.get(home) or ModuleType(home), home.rpartition(".")[2]
        theorems.append(Theorem(name, module, tuple(expressions), expressions=expressions))
    return theorems


def gathered(selectors: Sequence[object]) -> list[Theorem]:
    """As `select`, but that claims and lists of claims may stand among the names."""
    found: list[Theorem] = []
    for are_names, group in groupby(selectors, key=lambda selector: isinstance(selector, str)):
        run = list(group)
        found += select([*map(str, run)]) if are_names else chain(*map(_theorems_of, run))
    return found if selectors else select([])
