"""Domains of unions, enums, sets, dicts and records, from the domains of their parts."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import replace
from enum import Enum, Flag
from functools import reduce
from operator import or_
from typing import Any

from compac.claims.basic import sampled_from, tuples
from compac.claims.case import set_aside
from compac.claims.domains import Domain, Draw, Scope


def _made_of(
    parts: Iterable[Domain[object]],
    build: Callable[[Draw], object],
    describe: Callable[[Scope], str],
    *,
    loses_nothing: bool = False,
) -> Domain[object]:
    """A domain built from `parts`. It inherits their engine options."""
    together: Domain[object] = tuples(*parts)
    return replace(
        together, _draw=build, _describe=describe, _whole=loses_nothing and together._whole
    )


def exactly_these(options: Sequence[object], words: Callable[[Any], str] = repr) -> Domain[object]:
    return replace(sampled_from(options, " or ".join(map(words, options))), _literal=True)


def one_of(parts: Sequence[Domain[object]]) -> Domain[object]:
    return _made_of(
        parts,
        lambda draw: draw(draw.choice(parts)),
        lambda scope: f"({' or '.join(part._describe(scope) for part in parts)})",
    )


def members(kind: type[Enum]) -> Domain[object]:
    """Of a `Flag`, every combination too."""
    if not issubclass(kind, Flag):
        return exactly_these(list(kind), lambda member: member.name)
    flags = list(kind.__members__.values())
    return Domain(
        lambda draw: reduce(or_, [flag for flag in flags if draw.index(2)], kind(0)),
        lambda _: f"any combination of {', '.join(kind.__members__)}",
        _literal=True,
    )


def collections(
    kind: Callable[[list[Any]], Sized], noun: str, lists: Domain[Any]
) -> Domain[object]:
    """Each list, as a tuple, a set or a dict."""

    def build(draw: Draw) -> object:
        items = draw(lists)
        made = kind(items)
        if len(made) < len(items) and not draw.searching:
            set_aside()  # a shorter list gives it too, and a proof's count should have it once
        return made

    return _made_of([lists], build, lambda scope: f"a {noun} of {lists._describe(scope)}")


def records(kind: type, parts: Mapping[str, Domain[object]]) -> Domain[object]:
    """What a constructor gives. One that checks its arguments may refuse some."""
    checks = hasattr(kind, "__post_init__")
    is_all = not dataclasses.is_dataclass(kind) or len(dataclasses.fields(kind)) == len(parts)

    def build(draw: Draw) -> object:
        given = {name: draw(part) for name, part in parts.items()}
        try:
            return kind(**given)
        except (ValueError, AssertionError):
            if checks:
                set_aside()
            raise

    def describe(scope: Scope) -> str:
        fields = "; ".join(f"{name}: {part._describe(scope)}" for name, part in parts.items())
        return f"{kind.__name__}({fields})" + " that its __post_init__ accepts" * checks

    return _made_of(parts.values(), build, describe, loses_nothing=is_all and not checks)
