"""Exact ERM for boxes. An interval is a box in dimension 1."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, pairwise, product
from math import comb, prod

import numpy as np

from compac.fast.columns import Column, Mask, Rows
from compac.fast.fewest import MAX_CELLS, MAX_ROWS, Found, can_exhaust, fewest
from compac.fast.sweeps import just_above, just_below
from compac.kernel.analysis.rational import Rational

STEPS = 50_000_000
"""Of z3, which counts its own."""


def _inside(columns: Sequence[Column], rows: Mask, size: int) -> Mask:
    """The rows in the least closed box round some rows."""
    inside = np.full(size, rows.any())
    for column in columns if rows.any() else []:
        chosen = column.keys[rows]
        inside &= (chosen.min() <= column.keys) & (column.keys <= chosen.max())
    return inside


def box_fits(columns: Sequence[Column], labels: Mask) -> bool:
    return bool((_inside(columns, labels, len(labels)) == labels).all())


def _around(columns: Sequence[Column], held: Mask) -> Found:
    """The box that holds some rows and no more than it must, with the simplest sides."""
    if not held.any():
        return (Rational(0),) * (2 * len(columns)), held
    sides: list[Rational] = []
    for column in columns:
        chosen = column.keys[held]
        sides += [just_below(column, chosen.min()), just_above(column, chosen.max())]
    return tuple(sides), _inside(columns, held, len(held))


def _ranks(column: Column) -> Rows:
    return np.unique(column.keys, return_inverse=True)[1]


def _best_run(ranks: Rows, slab: Mask, labels: Mask, worth: int = 1) -> tuple[int, Mask]:
    """The most that a run of ranks gains in a slab, with a 1 worth that many 0s, and its rows."""
    gains = worth * np.bincount(ranks[slab & labels] + 1, minlength=len(ranks) + 1)
    sums = (gains - np.bincount(ranks[slab & ~labels] + 1, minlength=len(gains))).cumsum()
    rises = sums - np.minimum.accumulate(sums)
    end = len(ranks) - int(rises[::-1].argmax())
    return int(rises[end]), (sums[: end + 1].argmin() <= ranks) & (ranks < end)


def _slabs(columns: Sequence[Column], labels: Mask) -> Iterator[Mask] | None:
    """Sets of rows, one of which the best box holds on these axes. None if they are too many."""
    ends = [np.unique(column.keys[labels]).tolist() for column in columns]
    positives = np.flatnonzero(labels).tolist()
    by_ends, by_rows = prod(comb(len(some) + 1, 2) for some in ends), 2 ** min(len(positives), 64)

    def between(sides: Sequence[Sequence[float]]) -> Mask:
        slab = np.ones(len(labels), dtype=np.bool_)
        for column, (low, high) in zip(columns, sides, strict=True):
            slab &= (low <= column.keys) & (column.keys <= high)
        return slab

    if columns and not can_exhaust(min(by_ends, by_rows), len(labels)):
        return None
    if by_ends <= by_rows:
        return map(between, product(*(combinations_with_replacement(some, 2) for some in ends)))
    return (
        _inside(columns, np.isin(np.arange(len(labels)), rows), len(labels))
        for count in range(1, min(len(positives), 2 * len(columns)) + 1)
        for rows in combinations(positives, count)
    )


def _side_by_side(columns: Sequence[Column], labels: Mask) -> Mask:
    """The 1s in a good box. Each axis in turn takes its best run, as a 0 comes to count in full."""
    ranks = list(map(_ranks, columns))
    outside = np.zeros((len(columns), len(labels)), dtype=np.bool_)
    times = np.zeros(len(labels), dtype=np.intp)
    for worth in (64, 16, 8, 4, 3, 2, 1, 1):
        for axis, along in enumerate(ranks):
            times -= outside[axis]
            outside[axis] = ~_best_run(along, times == 0, labels, worth)[1]
            times += outside[axis]
    return np.where(times == 0, labels, False)


def _encode(columns: Sequence[Column], labels: Mask, rows: Rows) -> tuple[str, list[str]]:
    """`c{side}_{k}` says that a side cuts off the k-th value among the 1s, and all beyond it."""
    wanted, rules, cuts = labels[rows], [], []
    for side, keys in enumerate(sign * c.keys[rows] for c in columns for sign in (1, -1)):
        ends = np.unique(keys[wanted])
        names = [f"c{side}_{k}" for k in range(len(ends))] + ["true"]
        rules += [f"(declare-const {name} Bool)" for name in names[:-1]]
        rules += [f"(assert (=> {a} {b}))" for a, b in pairwise(names[:-1])]
        cuts.append([names[k] for k in np.searchsorted(ends, keys).tolist()])
    outside = (f"(or {' '.join(row)})" for row in zip(*cuts, strict=True))
    return "".join(rules), [f"(not {x})" if y else x for x, y in zip(outside, wanted, strict=True)]


def searched_box(
    columns: Sequence[Column], labels: Mask, steps: int = STEPS, shown: int = MAX_ROWS
) -> Found:
    """By z3, from a good box. A 0 outside the least box round the 1s is never a mistake."""

    def fitting(rows: Rows) -> Found:
        return _around(columns, labels & np.isin(np.arange(len(labels)), rows))

    return fewest(
        _around(columns, _side_by_side(columns, labels)),
        int(not box_fits(columns, labels)),
        labels,
        np.flatnonzero(_inside(columns, labels, len(labels))),
        min(shown, MAX_CELLS // len(columns)),
        steps,
        partial(_encode, columns, labels),
        fitting,
    )


def best_box(columns: Sequence[Column], labels: Mask) -> Found:
    """Where the slabs of the other axes are few, the last axis is swept in each of them."""
    if box_fits(columns, labels):
        return _around(columns, labels)
    if (slabs := _slabs(columns[:-1], labels)) is None:
        return searched_box(columns, labels)
    ranks, most, held = _ranks(columns[-1]), 0, np.zeros_like(labels)
    for slab in slabs:
        if np.count_nonzero(slab & labels) > most:
            gain, run = _best_run(ranks, slab, labels)
            most, held = (gain, slab & labels & run) if gain > most else (most, held)
    return _around(columns, held)
