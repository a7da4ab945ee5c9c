"""The core checks a best hypothesis and a conflict, on the exact values of a sample.

A column's keys, and the searches, only supply the evidence. Work is counted as in `certifying`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from flint import fmpq_mat

from compac.fast import erm, halfspaces
from compac.fast.certifying import Budget, Checks, confirm
from compac.fast.columns import Column, Mask
from compac.fast.fewest import Found
from compac.fast.numerals import to_flint
from compac.kernel import Hypothesis, Rational, Vector, empirical_error
from compac.kernel.learning import certificates
from compac.kernel.learning.certificates import Examples

_PER_ROW, _PER_CELL = 3, 5  # to read the exact values, and to label the rows
_PER_SWEPT_CELL = 2
_SHORT = 512  # bits


@dataclass(frozen=True)
class Data:
    """A sample, both as the searches see it and as the core does."""

    columns: Sequence[Column]
    labels: Mask
    examples: Examples

    @property
    def cells(self) -> int:
        return len(self.columns) * len(self.labels)

    def order(self, axis: int) -> list[int]:
        return list(np.argsort(self.columns[axis].keys).tolist())


LowerBound: TypeAlias = Callable[[Data, Mask, int, Checks], None]
"""From a hypothesis's right rows, confirms that none makes under so many mistakes, or says not."""

ConflictCheck: TypeAlias = Callable[[Data], bool]
"""Whether the core shows that no hypothesis fits these few rows."""


def _for_its_length(value: Rational) -> int:
    """The work that a long number adds to each use of it."""
    bits = value.numerator.bit_length() + value.denominator.bit_length()
    return 0 if bits < _SHORT else bits * bits >> 14


def _read(columns: Sequence[Column], labels: Mask, work: int, budget: Budget) -> Data | None:
    """None if the budget doesn't allow for that work, and for more on each long number."""
    if not budget.affords(work):
        return None
    table: list[list[Rational]] = [[] for _ in columns]
    for values, column in zip(table, columns, strict=True):
        for value in map(column.value, range(len(labels))):
            if (more := _for_its_length(value)) and not budget.affords(more):
                return None
            values.append(value)
    examples = zip(zip(*table, strict=True), map(int, labels.tolist()), strict=True)
    return Data(columns, labels, list(examples))


def check_best(
    hypothesis: Hypothesis[Vector, int],
    found: Found,
    at_least: int,
    lower_bound: LowerBound,
    columns: Sequence[Column],
    labels: Mask,
    checks: Checks,
) -> None:
    """That it labels the rows as was found, and that none makes under `at_least` mistakes."""
    index, wrong = found[0], found[1] != labels
    per_row = _PER_ROW + _PER_CELL * len(columns) + sum(map(_for_its_length, index))
    if (data := _read(columns, labels, per_row * len(labels), checks.budget)) is None:
        checks.skip("all that is said of the mistakes")
        return
    errors = int(wrong.sum())
    for rows, count in ((wrong, errors), (~wrong, 0)):
        part = [data.examples[row] for row in np.flatnonzero(rows).tolist()]
        confirm(empirical_error(hypothesis, part) == count, f"a rule errs on {errors:,} given rows")
    confirm(at_least <= errors, f"each rule makes more than the {errors:,} mistakes of this one")
    if at_least > 0:
        lower_bound(data, ~wrong, at_least, checks)


def check_conflict(
    is_conflict: ConflictCheck,
    columns: Sequence[Column],
    labels: Mask,
    rows: list[int],
    checks: Checks,
) -> None:
    """That no hypothesis fits those rows."""
    claimed = f"no rule fits the rows {rows[:20]} together"
    confirm(len(rows) > 0 and all(0 <= row < len(labels) for row in rows), claimed)
    chosen, work = np.array(rows), len(columns) * (30 + len(rows) * (_PER_CELL + _PER_SWEPT_CELL))
    data = _read([column.take(chosen) for column in columns], labels[chosen], work, checks.budget)
    if data is None:
        checks.skip("the conflict")
    else:
        confirm(is_conflict(data), claimed)


def _none_makes_fewer(count: int) -> str:
    return f"no rule makes fewer mistakes than {count:,}"


# One pass over the sorted rows gives the fewest mistakes of thresholds, intervals and stumps.


def _of_thresholds(data: Data) -> int | None:
    found = certificates.fewest_along(data.examples, 0, data.order(0))
    return None if found is None else found.above


def _of_intervals(data: Data) -> int | None:
    found = certificates.fewest_along(data.examples, 0, data.order(0))
    return None if found is None else found.between


def _of_stumps(data: Data) -> int | None:
    orders = [data.order(axis) for axis in range(len(data.columns))]
    return certificates.fewest_of_stumps(data.examples, orders)


def _by_a_sweep(fewest: Callable[[Data], int | None]) -> LowerBound:
    def check(data: Data, _: Mask, at_least: int, checks: Checks) -> None:
        claimed = _none_makes_fewer(at_least)
        if checks.affords(_PER_SWEPT_CELL * data.cells, f"that {claimed}"):
            count = fewest(data)
            confirm(count is not None, "the rows are in a certain order")
            confirm(at_least <= (count or 0), claimed)

    return check


threshold_bound, stump_bound = _by_a_sweep(_of_thresholds), _by_a_sweep(_of_stumps)


def is_threshold_conflict(data: Data) -> bool:
    return bool(_of_thresholds(data))


def is_stump_conflict(data: Data) -> bool:
    return bool(_of_stumps(data))


# For boxes and half-spaces the fewest are NP-hard to find. Disjoint conflicts may show enough.


def is_box_conflict(data: Data) -> bool:
    return certificates.no_box_fits(data.examples)


def is_halfspace_conflict(data: Data) -> bool:
    """Rows with none to spare have one affine dependence, up to its scale."""
    points = fmpq_mat([[*map(to_flint, x), 1] for x, _ in data.examples])
    dependences = points.transpose().numer_denom()[0].nullspace()[0]
    weights = [int(dependences[row, 0]) for row in range(len(data.examples))]
    sign = 1 if (weights[0] > 0) == data.examples[0][1] else -1
    return certificates.no_halfspace_fits(data.examples, [sign * weight for weight in weights])


def _by_conflicts(
    find_one: erm.ConflictFinder,
    find_many: Callable[[Data, Mask, Budget], list[list[int]] | None],
    is_conflict: ConflictCheck,
) -> LowerBound:
    """`find_many` gives None if it is past the budget."""

    def check(data: Data, right: Mask, at_least: int, checks: Checks) -> None:
        part = f"that {_none_makes_fewer(at_least)}"
        groups = find_many(data, right, checks.budget) if at_least > 1 else []
        if groups is None:
            checks.skip(part)
            return
        groups = groups or [find_one(data.columns, data.labels)]
        for rows in groups:
            check_conflict(is_conflict, data.columns, data.labels, rows, checks)
        owner_of = {row: number for number, rows in enumerate(groups) for row in rows}
        owners = [owner_of.get(row, -1) for row in range(len(data.labels))]
        confirm(certificates.are_disjoint(groups, owners), "some conflicts share no row")
        if len(groups) < at_least:
            checks.leave(
                f"{part} rests on the search, as disjoint conflicts show only {len(groups):,}"
            )

    return check


def _box_conflicts(data: Data, right: Mask, budget: Budget) -> list[list[int]] | None:
    """Each mistake in turn is put with the right rows that no conflict has taken."""
    mistakes, left, groups = np.flatnonzero(~right).tolist(), right.copy(), list[list[int]]()
    size, dimension = len(data.labels), len(data.columns)
    tests = 2 * (min(2 * dimension, 12) + 1) * size.bit_length()  # of some rows, for one conflict
    if not budget.affords(len(mistakes) * dimension * (12 * tests + size // 4)):
        return None
    for mistake in mistakes:
        rows = np.append(np.flatnonzero(left), mistake)
        found = erm.box_conflict([column.take(rows) for column in data.columns], data.labels[rows])
        if found:
            groups.append(rows[found].tolist())
            left[rows[found]] = False
    return groups


def _halfspace_conflicts(data: Data, right: Mask, budget: Budget) -> list[list[int]] | None:
    if not budget.affords(_PER_CELL * data.cells):
        return None
    vectors = halfspaces.signed(data.columns, data.labels)
    work = int((~right).sum()) * (halfspaces.work_of_a_try(vectors) // 250)
    return halfspaces.disjoint_conflicts(vectors, right) if budget.affords(work) else None


halfspace_bound = _by_conflicts(
    halfspaces.halfspace_conflict, _halfspace_conflicts, is_halfspace_conflict
)


def box_bound(data: Data, right: Mask, at_least: int, checks: Checks) -> None:
    """On the line a box is an interval."""
    by_conflicts = _by_conflicts(erm.box_conflict, _box_conflicts, is_box_conflict)
    check = _by_a_sweep(_of_intervals) if len(data.columns) == 1 else by_conflicts
    check(data, right, at_least, checks)
