"""Python's and NumPy's numbers, as exact data."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Integral, Number
from typing import Any

import numpy as np

from compac.fast import numerals
from compac.fast.columns import Column
from compac.kernel import CompacError, InvalidArgument, Rational
from compac.support.suggest import nearest


def exact(value: Any, place: str) -> Rational:
    """A float means its exact binary value, and text means what it says."""
    try:
        if isinstance(value, np.timedelta64):  # which NumPy counts as an integer
            raise InvalidArgument(f"{value} is a duration: give it as a number of some unit")
        if isinstance(value, Rational):
            return value
        if isinstance(value, (str, Decimal)):
            return numerals.read(str(value).strip())
        if isinstance(value, (Integral, np.bool_)):
            return Rational(int(value))
        return Rational(*value.as_integer_ratio())
    except CompacError as error:
        raise type(error)(f"{place}: {error}") from None
    except (AttributeError, TypeError, ValueError, OverflowError):
        raise InvalidArgument(f"{place}: {value!r:.40} is not a finite number") from None


def listed_if_lazy(rows: Any) -> Any:
    """An iterator as a list, so that both its rows and their names can be read."""
    return list(rows) if isinstance(rows, Iterator) else rows


def names_of(rows: Any) -> list[str]:
    """The names of a data frame's columns, of a series, or of an array's or a tuple's fields."""
    if isinstance(rows, (list, tuple)):
        return list(getattr(rows[0], "_fields", ())) if rows else []
    if hasattr(rows, "iloc") or hasattr(rows, "to_frame") or hasattr(rows, "get_columns"):
        if len(rows.shape) == 2:
            return list(map(str, rows.columns))
        return [] if rows.name in (None, "") else [str(rows.name)]
    return list(rows.dtype.names or []) if isinstance(rows, np.ndarray) else []


def are_names(names: Sequence[str]) -> bool:
    """Whether someone chose them. pandas and polars number the columns that have none."""
    return any(name not in (str(k), f"column_{k}") for k, name in enumerate(names))


def index_of(rows: Any) -> Any:
    """What pandas calls the rows, or None."""
    return rows.index if hasattr(rows, "iloc") else None


def spelled(labels: Sequence[Any]) -> list[str]:
    """As text. Equal numbers, such as 1, 1.0 and True, are spelled alike."""
    first: dict[Any, str] = {}
    return [
        first.setdefault(y, str(y))
        if isinstance(y, (Number, np.bool_)) and y == y
        else ""
        if y is None
        else str(y).strip()
        for y in labels
    ]


def by_name(table: list[Any], given: Sequence[str], wanted: Sequence[str]) -> list[Any]:
    """The wanted columns, of a table whose columns have the given names."""
    if list(given) == list(wanted):
        return table
    counts, columns = Counter(given), dict(zip(given, table, strict=True))
    for name in wanted:
        if counts[name] != 1:
            raise InvalidArgument(
                f"points has {counts[name] or 'no'} columns named {name!r}.{nearest(name, given)}"
            )
    return [columns[name] for name in wanted]


def as_table(rows: Any, what: str) -> list[Any]:
    """The columns of a list of rows, a flat list, an array or a data frame. No entry is changed."""
    if hasattr(rows, "iloc") and len(rows.shape) == 2:  # pandas
        return [rows.iloc[:, k].to_numpy() for k in range(len(rows.columns))]
    if hasattr(rows, "get_columns"):  # polars, whose widest integers NumPy would round
        columns = rows.get_columns()
        return [
            c.to_list() if "128" in str(c.dtype) or c.dtype.is_nested() else c.to_numpy()
            for c in columns
        ]
    if isinstance(rows, np.ndarray) and rows.ndim in (1, 2):
        if np.ma.is_masked(rows):
            raise InvalidArgument(f"{what} has masked entries: fill them in, or delete their rows")
        if rows.dtype.names and rows.ndim == 1:
            return [np.asarray(rows[name]) for name in rows.dtype.names]
        return list(np.asarray(rows).T) if rows.ndim == 2 else [np.asarray(rows)]
    if isinstance(rows, (str, bytes, np.ndarray, Mapping, set, frozenset)) or not hasattr(
        rows, "__iter__"
    ):
        raise InvalidArgument(f"{what} must be a list of rows, or an array with one or two axes")
    listed = [row if isinstance(row, (list, tuple, np.ndarray)) else [row] for row in rows]
    if listed and len(listed[0]) == 1 and isinstance(listed[0][0], Mapping):
        raise InvalidArgument(
            f"{what}[0] is a dict, and a row must be a list. For columns with names, give "
            f"pandas.DataFrame({what})"
        )
    if len({getattr(kind, "_fields", None) for kind in set(map(type, listed))} - {None}) > 1:
        raise InvalidArgument(f"the rows of {what} are named tuples whose fields differ")
    for k, row in enumerate(listed):
        if len(row) != len(listed[0]):
            raise InvalidArgument(
                f"{what}[{k}] has {len(row)} entries, and {what}[0] has {len(listed[0])}"
            )
    return list(zip(*listed, strict=True)) if listed else [()]


def column_of(entries: Any, axis: int) -> Column:
    """It may share its keys with an array of doubles."""
    if not isinstance(entries, np.ndarray) and set(map(type, entries)) == {float}:
        entries = np.array(entries)
    if (
        isinstance(entries, np.ndarray)
        and entries.ndim == 1
        and entries.dtype.kind in "fiub"
        and entries.dtype.itemsize <= 8
    ):
        doubles = np.ascontiguousarray(entries, dtype=np.float64)
        if np.isfinite(doubles).all() and (
            entries.dtype.kind == "f" or (np.abs(doubles) < 2**53).all()
        ):
            return Column.of_doubles(doubles)
    return Column.of_rationals(
        [exact(entry, f"points[{row}][{axis}]") for row, entry in enumerate(entries)]
    )
