"""Exact data, a feature at a time, in a form that NumPy can sort."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from compac.fast.numerals import read
from compac.kernel.analysis.rational import Rational

T = TypeVar("T")

Keys: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.intp]


def _nearest_double(value: Rational) -> float:
    try:
        return float(value)
    except OverflowError:
        return inf if value > 0 else -inf


# A column's `value` is made of these, and not of closures, so that it pickles.
def _entry(exact: Callable[[T], Rational], items: Sequence[T], row: int) -> Rational:
    return exact(items[row])


def _double(values: Keys, row: int) -> Rational:
    return Rational(*values.item(row).as_integer_ratio())


def _itself(value: Rational) -> Rational:
    return value


@dataclass(frozen=True)
class Column:
    """`keys` are finite, and ordered exactly as the values are. `value(row)` is the value."""

    keys: Keys
    value: Callable[[int], Rational]

    @staticmethod
    def of_doubles(values: Keys) -> "Column":
        return Column(values, partial(_double, values))

    @staticmethod
    def of_rationals(values: Sequence[Rational]) -> "Column":
        return _ordered(values, list(map(_nearest_double, values)), _itself)

    @staticmethod
    def of_numerals(texts: Sequence[str]) -> "Column":
        """From text that is known to be well formed. Few rows ever get read exactly."""
        doubles = [_nearest_double(read(text)) if "/" in text else float(text) for text in texts]
        return _ordered(texts, doubles, read)

    def __len__(self) -> int:
        return len(self.keys)

    def take(self, rows: Rows) -> "Column":
        return Column(self.keys[rows], lambda row: self.value(int(rows[row])))

    def above(self, key: float) -> Rational | None:
        """The least value with a greater key, if there is one."""
        rows = np.flatnonzero(self.keys > key)
        return self.value(int(rows[self.keys[rows].argmin()])) if len(rows) else None

    def below(self, key: float) -> Rational | None:
        rows = np.flatnonzero(self.keys < key)
        return self.value(int(rows[self.keys[rows].argmax()])) if len(rows) else None

    def at(self, key: float) -> Rational | None:
        """The value with this key, or None for an infinite one."""
        return None if abs(key) == inf else self.value(int((self.keys == key).argmax()))


def _ordered(items: Sequence[T], doubles: list[float], exact: Callable[[T], Rational]) -> Column:
    """Ranks as keys. Rounding never reverses an order, and exact values break its ties."""
    rounded = np.array(doubles, dtype=np.float64)
    order = np.argsort(rounded)
    ascending = rounded[order]
    ranks = np.searchsorted(ascending, ascending)
    tied = np.flatnonzero(ascending[1:] == ascending[:-1])
    pairs = zip(ranks[tied].tolist(), order[tied].tolist(), order[tied + 1].tolist(), strict=True)
    for start in {rank for rank, one, other in pairs if items[one] != items[other]}:
        end = int(np.searchsorted(ascending, ascending[start], "right"))
        group = [items[row] for row in order[start:end].tolist()]
        values = {item: exact(item) for item in set(group)}
        places = {value: place for place, value in enumerate(sorted(set(values.values())))}
        offsets = {item: places[value] for item, value in values.items()}
        ranks[start:end] += np.array([offsets[item] for item in group])
    keys = np.empty(len(items))
    keys[order] = ranks
    return Column(keys, partial(_entry, exact, items))
