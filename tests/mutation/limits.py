"""What a large-input break does to a value. A small value passes through as it is."""

from collections.abc import Iterable, Iterator, Sized
from fractions import Fraction
from itertools import chain, islice
from typing import Any

import numpy as np

called: set[str] = set()
"""The breaks that a watched run has met."""

felt: set[str] = set()
"""Those of them that would have changed a value."""


def capped(value: int | None, cap: int) -> int | None:
    return cap if value is not None and value > cap else value


def cut(items: Any, cap: int) -> Any:
    if isinstance(items, (list, tuple, str, range, np.ndarray)):
        return items[:cap] if len(items[cap : cap + 1]) else items
    return items if isinstance(items, Sized) and len(items) <= cap else islice(items, cap)


def rounds(items: Iterable[Any], cap: int) -> Iterator[Any]:
    return islice(items, cap)


def rounded(value: Any, bits: int) -> Any:
    """Through a double, if it is written with more bits. What would overflow keeps 53 bits."""
    if type(value) is tuple:
        entries = tuple(rounded(entry, bits) for entry in value)
        return value if list(map(id, entries)) == list(map(id, value)) else entries
    if type(value).__name__ not in ("int", "Rational"):
        return value
    top, bottom = value.numerator, value.denominator
    if top.bit_length() <= bits and bottom.bit_length() <= bits:
        return value
    excess = max(top.bit_length() - bottom.bit_length() - 1_000, 0)
    near = Fraction(top / (bottom << excess)) * (1 << excess)
    return value if (near.numerator, near.denominator) == (top, bottom) else type(value)(near)


def narrowed(array: Any, bits: int) -> Any:
    """Integers of that width, or floats of twice that. Integers wrap round, as NumPy's do."""
    kind = {"i": f"int{bits}", "f": f"float{2 * bits}"}.get(array.dtype.kind)
    with np.errstate(over="ignore"):
        return array.astype(kind) if kind else array


def _noting(key: str, rest: Iterator[Any]) -> Iterator[Any]:
    for item in islice(rest, 1):
        felt.add(key)
        yield item


def watched(key: str, how: str, value: Any, cap: int) -> Any:
    """The value unchanged, with a note of whether the break would have made a difference."""
    if key in felt:
        return value
    called.add(key)
    if how == "rounds" or (how == "cut" and not isinstance(value, Sized)):
        items = iter(value)
        return chain(islice(items, cap), _noting(key, items), items)
    broken = globals()[how](value, cap)
    if how == "narrowed":  # an array may be filled later, so a long one counts too
        changed = broken is not value and (value.size >> (cap - 1) or np.any(broken != value))
    else:
        changed = broken is not value
    if changed:
        felt.add(key)
    return value
