"""Domains of plain values."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, TypeVar, overload

from compac.claims.domains import Domain, Draw, Scope, aspect, numeral, tuning_of, within
from compac.kernel import Rational
from compac.kernel.errors import require

T = TypeVar("T")
U = TypeVar("U")


def range_in_words(low: object, high: object) -> str:
    """A range of integers. An end that is None is no limit."""
    first, last = (numeral(end) if isinstance(end, int) else end for end in (low, high))
    if first is None:
        return "any integer" if last is None else f"any integer up to {last}"
    if last is None:
        return f"any integer from {first}"
    return f"{first}" if first == last else f"{first} to {last}"


def integers(low: int | None = None, high: int | None = None) -> Domain[int]:
    """Integers, ends included. A missing end is no limit."""

    return Domain(
        lambda draw: draw.integer(within(draw._scope, low), within(draw._scope, high)),
        lambda scope: range_in_words(within(scope, low), within(scope, high)),
        low is None and high is None,
        _literal=True,
    )


def indices(last: int) -> Domain[int]:
    """0 to `last`, as a plain `int` even under a solver: for sizes, precisions and subscripts."""
    return _plain(0, last)


def counts(low: int, high: int) -> Domain[int]:
    """`low` to `high`, for a claim that is to be enumerated. CrossHair skips it."""
    return _plain(low, high).tuned(no_crosshair="its counts are taken one by one")


def _plain(low: int, high: int) -> Domain[int]:
    """A large case is near the top, if `high` has a size of its own for those."""

    def build(draw: Draw) -> int:
        least: int = within(draw._scope, low)
        most: int = within(draw._scope, high)
        if most > within("search", high):
            return draw.towards(least, most)
        return least + draw.index(most - least + 1)

    return Domain(build, integers(low, high)._describe, _literal=True)


def booleans() -> Domain[bool]:
    """False and True."""
    return Domain(lambda draw: draw.index(2) == 1, lambda _: "True or False", True, _literal=True)


def sampled_from(options: Sequence[T], description: str | None = None) -> Domain[T]:
    """One of some values. It shrinks towards the first."""
    require(len(options) > 0, "sampled_from needs at least one option")
    words = description or f"one of {len(options)} given values"

    def build(draw: Draw) -> T:
        option = draw.choice(options)  # which a claim may change, and the next case must not see
        return deepcopy(option) if type(option) in (list, dict, set) else option

    return Domain(build, lambda _: words, _literal=not description)


def _require_domains(*parts: object) -> None:
    require(
        all(isinstance(part, Domain) for part in parts),
        "lists and tuples take domains, such as integers(0, 9). A Hypothesis strategy goes in "
        "one of its own, such as st.lists(st.integers())",
    )


def lists(items: Domain[T], *, min_size: int = 0, max_size: int) -> Domain[list[T]]:
    """Lists of `min_size` to `max_size` items."""
    _require_domains(items)

    def build(draw: Draw) -> list[T]:
        least, most = within(draw._scope, min_size), within(draw._scope, max_size)
        usual = within("search", max_size)
        if most > usual and (way := aspect(draw, "long", "large items")):
            if way == "long":
                size = draw.towards(least, most)
                return [draw.ordinary(items) for _ in range(size)]
            most = max(usual, least)
        drawn = [draw(items) for _ in range(least)]
        # A choice before each item, not a length up front, lets the shrinker cut any one out.
        odds = max(most - least, 3) + 1 if draw.searching else 2
        while len(drawn) < most and draw.index(odds) > 0:
            drawn.append(draw(items))
        return drawn

    def describe(scope: Scope) -> str:
        least, most = within(scope, min_size), within(scope, max_size)
        count = f"{most}" if least == most else f"{least} to {most}" if least else f"up to {most}"
        return f"{count} {'item' if most == 1 else 'items'}, each {items._describe(scope)}"

    return Domain(build, describe, False, items._tuning, items._literal)


@overload
def tuples(first: Domain[T], second: Domain[U], /) -> Domain[tuple[T, U]]: ...
@overload
def tuples(*parts: Domain[Any]) -> Domain[tuple[Any, ...]]: ...
def tuples(*parts: Domain[Any]) -> Domain[tuple[Any, ...]]:
    """Tuples with an entry from each domain."""
    _require_domains(*parts)
    return Domain(
        lambda draw: tuple([draw(part) for part in parts]),
        lambda scope: f"({', '.join(part._describe(scope) for part in parts)})",
        all(part._whole for part in parts),
        tuning_of(parts),
        all(part._literal for part in parts),
        all(part._vouched for part in parts),
    )


def rationals() -> Domain[Rational]:
    """All of ℚ. A search mixes a small grid, where ties happen, with wide values."""

    def build(draw: Draw) -> Rational:
        if draw._scope == "search" and draw.index(4) < 3:
            return Rational(draw.integer(-8, 8), draw.integer(1, 4))
        way = aspect(draw, "long", "huge", "tiny")
        if way in ("huge", "tiny"):
            scale = Rational(2) ** (draw.towards(0, 1_300) * (1 if way == "huge" else -1))
            return scale * Rational(2 * draw.integer(-(2**64), 2**64) + 1, 3)
        return Rational(draw.integer(), draw.integer(1))

    return Domain(build, lambda _: "any rational", True, _literal=True)
