"""The domain that an input's annotation names, or that its type implies."""

from collections import abc
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from reprlib import repr as briefly
from types import NoneType
from typing import Annotated, Any, Literal, NoReturn, get_args, get_origin

from compac.claims import scalars
from compac.claims.basic import booleans, integers, lists, rationals, tuples
from compac.claims.compound import collections, exactly_these, members, one_of, records
from compac.claims.domains import Domain, Draw, sized
from compac.claims.foreign import from_hypothesis, is_strategy
from compac.claims.functions import functions
from compac.claims.hints import conforms, fields_of, is_record, is_union, type_in_words, unaliased
from compac.claims.written import any_signature
from compac.kernel import InvalidArgument, Name, Rational, Real

_LENGTH = sized(12, proof=3, large=1_200)
_PLAIN: dict[type, Domain[object]] = {
    int: integers(),
    bool: booleans(),
    Rational: rationals(),
    NoneType: exactly_these([None]),
    Fraction: scalars.FRACTIONS,
    float: scalars.FLOATS,
    str: scalars.STRINGS,
    Real: scalars.REAL_NUMBERS,
}
_SETS = {set: set, frozenset: frozenset, abc.Set: frozenset}
# The fields of these packages' records are not free.
_OURS = ("compac.kernel", "compac.fast", "compac.theory", "compac.strategies")
_HASHED = "the solver can hash only a small range, such as Annotated[int, integers(0, 5)]"


class NoDomain(InvalidArgument):
    """An annotation that says nothing of where to draw from."""


class WrongType(InvalidArgument):
    """A domain gave a value that its annotation rules out."""


def _as_domain(value: object) -> Domain[object] | None:
    if is_strategy(value):
        return from_hypothesis(value)
    return value if isinstance(value, Domain) else None


def named_domain(annotation: object, name: str) -> Domain[object] | None:
    """The last domain or strategy in `Annotated[...]`, held to the type that stands before it."""
    kind, *extras = get_args(annotation)
    found = next(filter(None, map(_as_domain, reversed(extras))), None)
    if found is None:
        return None

    def build(draw: Draw) -> object:
        value = found._draw(draw)
        if draw._is_plain and not conforms(value, kind):
            inside = ", whose fields have other types" * (type(value) is kind)
            raise WrongType(
                f"the domain for {name} gave the {type(value).__name__} {briefly(value)}, where "
                f"the annotation says {type_in_words(kind)}{inside}: change one of the two"
            )
        return value

    return replace(found, _draw=build)


def _lacks_equality(kind: object) -> bool:
    parts = kind if isinstance(kind, list) else get_args(kind)
    return (get_origin(kind) or kind) in (Real, Name, abc.Callable) or any(
        map(_lacks_equality, parts)
    )


@dataclass(frozen=True)
class _Reader:
    """Reads the annotation of the input `name`, or a part of it."""

    name: str
    is_hashed: bool = False
    around: tuple[object, ...] = ()  # the records that this part is inside

    def __call__(self, annotation: Any) -> Domain[object]:
        kind = unaliased(annotation)
        origin, parts = get_origin(kind) or kind, get_args(kind)
        if origin is Annotated:
            return self._annotated(kind)
        if origin is Literal:
            return exactly_these(parts)
        if is_union(kind):  # None first, for a counterexample to shrink to
            return one_of([self(part) for part in sorted(parts, key=lambda p: p is not NoneType)])
        if not isinstance(origin, type):
            return _as_domain(kind) or self._refuse(kind)
        if self.is_hashed and (origin.__hash__ is None or origin is abc.Sequence):
            self._refuse(kind, "can't be hashed")
        if origin in _PLAIN:
            is_endless = self.is_hashed and origin in (int, Rational)
            return _PLAIN[origin].tuned(no_crosshair=_HASHED if is_endless else None)
        if issubclass(origin, Enum) and len(origin) > 0:
            return members(origin)
        if is_record(kind) and not origin.__module__.startswith(_OURS):
            return self._record(kind, origin)
        return self._generic(kind, origin, parts) if parts else self._refuse(kind)

    def _annotated(self, kind: object) -> Domain[object]:
        if named := named_domain(kind, self.name):
            return named
        # A family of domains left uncalled, or another library's limit, must not be passed over.
        inner, *extras = get_args(kind)
        for extra in extras:
            if callable(extra) or type(extra).__module__ == "annotated_types":
                self._refuse(getattr(extra, "__name__", extra), "is not a domain")
        return self(inner)

    def _generic(self, kind: object, origin: Any, parts: tuple[Any, ...]) -> Domain[object]:
        hashed = replace(self, is_hashed=True)
        if origin is tuple and ... not in parts:
            return tuples(*map(self, parts))
        if origin is tuple:
            return collections(tuple, "tuple", lists(self(parts[0]), max_size=_LENGTH))
        if origin in (list, abc.Sequence):
            return lists(self(parts[0]), max_size=_LENGTH)
        if origin in _SETS:
            return collections(_SETS[origin], "set", lists(hashed(parts[0]), max_size=_LENGTH))
        if origin in (dict, abc.Mapping) and len(parts) == 2:
            pairs = tuples(hashed(parts[0]), self(parts[1]))
            return collections(dict, "dict", lists(pairs, max_size=_LENGTH))
        if origin is not abc.Callable:
            self._refuse(kind)
        if _lacks_equality(parts[0]):
            self._refuse(kind, "takes arguments that == can't compare")
        return functions(replace(self, is_hashed=False)(parts[1]))

    def _record(self, kind: object, origin: type) -> Domain[object]:
        if origin in self.around:
            self._refuse(kind, "contains itself")
        try:
            fields = dict(fields_of(kind))
        except NameError as error:
            self._refuse(kind, f"has a field whose type can't be read: {error}")
        taken = list(any_signature(origin).parameters)
        if not set(taken) <= set(fields):
            self._refuse(kind, "is not made from its fields alone")
        inner = replace(self, around=(*self.around, origin))
        return records(origin, {field: inner(fields[field]) for field in taken})

    def _refuse(self, part: object, why: str = "implies none") -> NoReturn:
        raise NoDomain(
            f"the type of {self.name} has no strategy, since {type_in_words(part)} {why}. Call one "
            f"in the annotation, as in `{self.name}: Annotated[int, integers(0, 9)]`, or make one "
            "with @domain"
        )


def domain_of(annotation: object, name: str) -> Domain[object]:
    """Where the input `name` comes from. Raises `NoDomain`."""
    return _Reader(name)(annotation)
