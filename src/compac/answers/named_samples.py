"""A hypothesis that fits points which are known only by their names, or else why there is none."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from compac.answers.classes import HypothesisClass
from compac.answers.values import exact
from compac.fast.certifying import Budget, Checks
from compac.fast.checked_reals import confirmed
from compac.fast.columns import Column
from compac.fast.fitting import check_fit, propose_first, propose_some, reach
from compac.fast.naming import name_of
from compac.kernel import (
    CompacError,
    Done,
    InvalidArgument,
    Name,
    Pending,
    Presentation,
    Rational,
    Real,
    Sample,
    Undecided,
    Vector,
    tolerance,
)

PRECISION = 4096
"""The finest entry of a name that is read."""


def has_reals(table: Sequence[Any]) -> bool:
    objects = (column for column in table if getattr(column, "dtype", np.object_) == np.object_)
    return any({Real, Name} & set(map(type, column)) for column in objects)


def _number(entry: object, place: str) -> Real | Rational:
    if isinstance(entry, Name):
        return Real.named(entry)
    return entry if isinstance(entry, Real) else exact(entry, place)


def _rows(table: Sequence[Any]) -> list[list[Real | Rational]]:
    return [
        [_number(entry, f"points[{row}][{axis}]") for axis, entry in enumerate(entries)]
        for row, entries in enumerate(zip(*table, strict=True))
    ]


def _name_of_row(numbers: Sequence[Real | Rational], row: int) -> Name[Vector]:
    """The row is named in any error that reading it raises."""
    name = name_of(numbers)

    def entry(precision: int) -> Vector:
        try:
            return name(precision)
        except CompacError as error:
            raise type(error)(f"points[{row}]: {error}") from None

    return Name(entry)


def checked_name(
    name: Name[Vector], numbers: Sequence[Real | Rational], checks: Checks
) -> Name[Vector]:
    """Gives the entries of a fast name of those numbers, as the core confirms each."""

    def entry(precision: int) -> Vector:
        pairs = zip(numbers, name(precision), strict=True)
        if not all(confirmed(Real.of(x), near, precision, checks.budget) for x, near in pairs):
            checks.skip("the reading of the reals")
        return name(precision)

    return Name(entry)


def labels_of(
    presentation: Presentation[Vector, Vector], index: Vector, table: Sequence[Any]
) -> list[int]:
    """A row of rationals has a label even on the boundary."""
    labels, checks = [], Checks(Budget())
    for row, numbers in enumerate(_rows(table)):
        known = tuple(x for x in numbers if isinstance(x, Rational))
        name = checked_name(_name_of_row(numbers, row), numbers, checks)
        if len(known) == len(numbers):
            labels.append(presentation.hypothesis(index)(known))
        elif isinstance(label := presentation.evaluate(index, name, PRECISION + 1), Done):
            labels.append(label.value)
        else:
            raise Undecided(
                f"points[{row}] can't be told from the boundary of the rule, to {PRECISION:,} "
                "bits. A real on a boundary has no label that a program could confirm"
            )
    return labels


def fitted_to(
    kind: HypothesisClass, table: Sequence[Any], labels: Sequence[int], checks: Checks
) -> Vector:
    """A rational lies on the boundary of an ideal point, so with one, the search steps round."""
    rows = _rows(table)
    names = [_name_of_row(numbers, row) for row, numbers in enumerate(rows)]
    checked = [
        checked_name(name, numbers, checks) for name, numbers in zip(names, rows, strict=True)
    ]
    has_rationals = any(isinstance(x, Rational) for numbers in rows for x in numbers)
    kind = kind._replace(has_a_first_fit=False) if has_rationals else kind
    sample, seen = (list(zip(some, labels, strict=True)) for some in (names, checked))
    return fitted(kind, len(table), sample, seen, checks)


def fitted(
    kind: HypothesisClass,
    dimension: int,
    sample: Sample[Name[Vector], int],
    as_checked: Sample[Name[Vector], int],
    checks: Checks,
) -> Vector:
    """The first ideal point that fits, where that can be found, and otherwise some.

    The core reads the same points `as_checked`, so that only the entries it needs are confirmed.
    """
    request = kind.standard(dimension), sample, PRECISION + 1
    found = propose_first(*request) if kind.has_a_first_fit else None
    if found is None or (isinstance(found, Pending) and found.example is not None):
        found = propose_some(*request)
    if isinstance(found, Done):
        index: Vector = (found.value,) if isinstance(found.value, Rational) else found.value
        fuel = reach(sample, PRECISION + 1)
        check_fit(kind.presentation(dimension), index, as_checked, fuel, checks)
        return index
    entries = [point(PRECISION) for point, _ in sample]
    columns = [Column.of_rationals(values) for values in zip(*entries, strict=True)]
    labels = np.array([label for _, label in sample], dtype=np.bool_)
    if not kind.conflict(columns, labels):
        near = "" if found.example is None else f" at points[{found.example}]"
        raise Undecided(f"the two labels are too close to part{near}, to {PRECISION:,} bits")
    rows = kind.checked_conflict(columns, labels, checks)
    for i, j in combinations(rows, 2):
        gaps = (abs(a - b) for a, b in zip(entries[i], entries[j], strict=True))
        if labels[i] != labels[j] and min(gaps) < 2 * tolerance(PRECISION):
            raise Undecided(
                f"points[{i}] and points[{j}] have different labels, and a coordinate in which "
                f"they can't be told apart, to {PRECISION:,} bits"
            )
    for row in rows:
        as_checked[row][0](PRECISION)
    raise InvalidArgument(
        f"no {kind.noun} fits rows {', '.join(map(str, rows))} together, when they are read to "
        f"{PRECISION:,} bits. A sample of reals must be realizable"
    )
