"""ERM on a 0/1 table, and the rows that make a sample of real points unrealizable."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from compac.fast.boxes import box_fits
from compac.fast.columns import Column, Mask, Rows
from compac.fast.sweeps import best_stump, best_threshold
from compac.kernel.analysis.spaces import Vector

Solver: TypeAlias = Callable[[Sequence[Column], Mask], tuple[Vector, Mask]]
"""Gives an index with the fewest mistakes, and the rows that it labels 1. Or raises `Unproved`."""

ConflictFinder: TypeAlias = Callable[[Sequence[Column], Mask], list[int]]
"""Gives rows that no hypothesis fits together, none of them spare. Empty if one fits all rows."""


def best_row(rows: Sequence[str], points: Sequence[int], labels: Sequence[int]) -> int:
    """The first row of a 0/1 table with the fewest mistakes."""
    signs = 1 - 2 * np.array(labels, dtype=np.int64)
    costs = np.zeros(len(rows[0]), dtype=np.int64)  # of a 1 in each column, over that of a 0
    np.add.at(costs, np.array(points, dtype=np.intp), signs)
    table = np.frombuffer("".join(rows).encode(), dtype=np.uint8).reshape(len(rows), len(costs))
    return int(((table == ord("1")) @ costs).argmin())


def _fits_by(best: Solver) -> Callable[[Sequence[Column], Mask], bool]:
    return lambda columns, labels: bool((best(columns, labels)[1] == labels).all())


def _conflict(
    fits: Callable[[Sequence[Column], Mask], bool], columns: Sequence[Column], labels: Mask
) -> list[int]:
    def fit(rows: Rows) -> bool:
        return fits([column.take(rows) for column in columns], labels[rows])

    # In a shuffled order, a short start of a noisy sample already holds a conflict.
    needed, others = np.array([], dtype=np.intp), np.random.default_rng(0).permutation(len(labels))
    while fit(needed):
        low, high = 0, 1
        while fit(np.concatenate([needed, others[:high]])):
            if high >= len(others):
                return []
            low, high = high, min(2 * high, len(others))
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (
                (middle, high) if fit(np.concatenate([needed, others[:middle]])) else (low, middle)
            )
        needed, others = np.append(needed, others[low]), others[:low]
    return sorted(needed.tolist())


threshold_conflict: ConflictFinder = partial(_conflict, _fits_by(best_threshold))
stump_conflict: ConflictFinder = partial(_conflict, _fits_by(best_stump))
box_conflict: ConflictFinder = partial(_conflict, box_fits)
