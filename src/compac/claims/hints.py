"""Reads type hints, and says whether a value bears one out."""

import dataclasses
import inspect
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    TypeVar,
    Union,
    Unpack,
    get_args,
    get_origin,
    get_type_hints,
)

from compac.kernel import Distribution

_PROMOTED: Mapping[object, tuple[type, ...]] = {float: (int, float), complex: (int, float, complex)}


@dataclasses.dataclass(frozen=True)
class Opaque:
    """A subclass stands for any type at all. A proof can only pass its values on, and use `==`."""

    number: int


def bare(kind: object) -> object:
    """A type without its domain."""
    return get_args(kind)[0] if get_origin(kind) is Annotated else kind


def unaliased(kind: Any) -> Any:
    """What a `NewType` or a `type` statement stands for."""
    while hasattr(kind, "__supertype__") or type(kind).__name__ == "TypeAliasType":
        kind = getattr(kind, "__supertype__", None) or kind.__value__
    return NoneType if kind is None else kind


def is_union(kind: object) -> bool:
    return get_origin(kind) in (Union, UnionType)


def is_starred(kind: object) -> bool:
    """Whether it stands for any number of types, as `*Ts` does."""
    return get_origin(kind) is Unpack or getattr(kind, "__unpacked__", False)


def is_record(kind: object) -> bool:
    """Whether it is a dataclass or a named tuple."""
    origin = get_origin(kind) or kind
    return isinstance(origin, type) and (
        dataclasses.is_dataclass(origin)
        or (issubclass(origin, tuple) and hasattr(origin, "_fields"))
    )


def type_in_words(kind: object) -> str:
    return kind.__name__ if inspect.isclass(kind) else re.sub(r"(\w+\.)+(?=\w)", "", str(kind))


def _variables(kind: object) -> tuple[object, ...]:
    """Its type variables. There are none to fill if one of them takes several types."""
    found = getattr(kind, "__parameters__", ())
    return found if all(isinstance(one, TypeVar) for one in found) else ()


def _filled(hint: Any, given: Mapping[object, object]) -> object:
    if isinstance(hint, TypeVar):
        return given.get(hint, hint)
    variables = () if isinstance(hint, type) else _variables(hint)
    return hint[tuple(given.get(one, one) for one in variables)] if variables else hint


def _meanings(kind: Any) -> dict[type, dict[object, object]]:
    """What the type variables stand for, in a class and in each of its bases."""
    origin = get_origin(kind) or kind
    given = dict(zip(_variables(origin), get_args(kind), strict=False))
    found = {origin: given}
    for base in vars(origin).get("__orig_bases__", origin.__bases__):
        if isinstance(parent := get_origin(base) or base, type) and parent is not Generic:
            found = _meanings(_filled(base, given)) | found
    return found


@cache
def fields_of(kind: Any) -> list[tuple[str, object]]:
    """The type of each field of a record, as the class that declares it means it."""
    origin, meanings = get_origin(kind) or kind, _meanings(kind)
    owners = dict.fromkeys(origin._fields if issubclass(origin, tuple) else (), origin)
    for part in dataclasses.fields(origin) if dataclasses.is_dataclass(origin) else ():
        own = (base for base in origin.__mro__ if "__dataclass_fields__" in vars(base))
        *_, owners[part.name] = (base for base in own if part in dataclasses.fields(base))
    hints = {owner: get_type_hints(owner, include_extras=True) for owner in {*owners.values()}}
    return [(n, _filled(hints[by].get(n, Any), meanings.get(by, {}))) for n, by in owners.items()]


def _is_theirs(kind: type) -> bool:
    """Whether it is a user's record. The types of ours are checked before they run."""
    return not kind.__module__.startswith(("builtins", "compac.")) and is_record(kind)


def conforms(value: Any, kind: Any) -> bool:
    """False only if the value is surely not of the type.

    It looks inside built-in containers, a `Distribution`, and records that are not compac's.
    """
    if type(value) is kind and not _is_theirs(kind):
        return True
    kind = unaliased(bare(kind))
    origin, parts = get_origin(kind) or kind, get_args(kind)
    if is_union(kind):
        return any(conforms(value, part) for part in parts)
    if origin is Literal:
        return any(isinstance(value, type(part)) and value == part for part in parts)
    try:
        if not isinstance(value, _PROMOTED.get(origin, origin)):
            return issubclass(origin, Opaque)
    except TypeError:  # a protocol, a type variable or Any
        return True
    if origin is Distribution and parts:
        return all(conforms(atom, parts[0]) for atom, _ in value.atoms)
    if any(map(is_starred, parts)):
        return True
    if _is_theirs(origin):
        with suppress(NameError, AttributeError, TypeError, RecursionError):  # it can't be told
            return all(conforms(getattr(value, name), part) for name, part in fields_of(kind))
        return True
    if origin is tuple and parts and ... not in parts:
        return len(value) == len(parts) and all(map(conforms, value, parts))
    if type(value) is dict and len(parts) == 2:
        return all(conforms(k, parts[0]) and conforms(v, parts[1]) for k, v in value.items())
    if type(value) in (list, tuple, set, frozenset) and parts:
        return all(conforms(item, parts[0]) for item in value)
    return True
