"""The checker's side of a certificate: facts that anyone may have edited."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from compac.kernel import CompacError, Rational
from compac.theory.attacks import Match, Owed, Refuted

__all__ = ["Facts", "Match", "Owed", "Refuted", "Rejected", "accepts", "confirm", "replay"]

C = TypeVar("C")


class Rejected(CompacError):
    """A certificate that doesn't show what it says."""


def confirm(condition: object, otherwise: str) -> None:
    """In a checker: reject the certificate, with this reason, unless the condition holds."""
    if not condition:
        raise Rejected(otherwise)


class Facts:
    """A certificate's fields, which anyone may have edited. A bad one is `Rejected`."""

    def __init__(self, fields: object) -> None:
        if not isinstance(fields, Mapping):
            raise Rejected("the facts of a certificate must be an object")
        self._fields = fields
        self._read: dict[str, object] = {}
        self._conclusion: Callable[[], str] = str

    def _one(self, key: str) -> Any:
        confirm(key in self._fields, f"the field {key!r} is missing")
        return self._read.setdefault(key, self._fields[key])

    def _many(self, key: str, most: int) -> list["Facts"]:
        items = self._one(key)
        fits = isinstance(items, (list, tuple)) and len(items) <= most
        confirm(fits, f"{key!r} must be a list of at most {most:,} items")
        return [Facts({key: item}) for item in items]

    def integer(self, key: str, low: int = 0, high: int = 10**6) -> int:
        value = self._one(key)
        fits = isinstance(value, int) and not isinstance(value, bool) and low <= value <= high
        confirm(fits, f"{key!r} must be an integer from {low:,} to {high:,}")
        return int(value)

    def boolean(self, key: str) -> bool:
        confirm(isinstance(self._one(key), bool), f"{key!r} must be true or false")
        return bool(self._one(key))

    def text(self, key: str) -> str:
        confirm(isinstance(self._one(key), str), f"{key!r} must be text")
        return str(self._one(key))

    def rational(self, key: str) -> Rational:
        text = self.text(key)
        try:
            return Rational(text)
        except CompacError as error:
            raise Rejected(f"{key!r}: {error}") from None

    def integers(self, key: str, low: int = 0, high: int = 10**6, most: int = 10**4) -> list[int]:
        return [item.integer(key, low, high) for item in self._many(key, most)]

    def rationals(self, key: str, most: int = 10**4) -> list[Rational]:
        return [item.rational(key) for item in self._many(key, most)]


def conclude(facts: Facts, words: Callable[[], str]) -> None:
    """At the end of a checker: say just what it has seen the candidate do.

    The words are made only for a reader, since a proof can't write out an unknown.
    """
    facts._conclusion = words


def brief(value: object) -> str:
    text = str(value)
    return text if len(text) <= 200 else f"{text[:200]} ..."


class Checked(NamedTuple):
    """The facts that a checker read, and its conclusion if it drew one."""

    facts: dict[str, object]
    conclusion: Callable[[], str]


def replay(check: Callable[[C, Facts], object], candidate: C, facts: object) -> Checked:
    """Run a checker, which raises `Rejected` unless the facts show the candidate wrong."""
    if check(candidate, given := Facts(facts)) is not None:
        raise TypeError("a checker returns nothing: to reject the facts, it calls confirm()")
    return Checked(given._read, given._conclusion)


def accepts(check: Callable[[C, Facts], None], candidate: C, result: Refuted | Owed) -> bool:
    """Whether an attack ended in a certificate, and the checker agrees with it."""
    if isinstance(result, Owed):
        return False
    try:
        replay(check, candidate, result.facts)
    except Rejected:
        return False
    return True
