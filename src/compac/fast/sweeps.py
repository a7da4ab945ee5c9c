"""Exact ERM for thresholds and stumps.

Each function gives an index with the fewest mistakes, and the rows that it labels 1. Every
cutoff is the simplest rational in its gap.
"""

from collections.abc import Iterator, Sequence
from math import inf

import numpy as np

from compac.fast.columns import Column, Keys, Mask
from compac.fast.simplest import simplest_between
from compac.kernel.analysis.rational import Rational
from compac.kernel.analysis.spaces import Vector


def _best_cut(zeros: Keys, ones: Keys) -> tuple[int, float]:
    """The fewest mistakes of "1 above the cut", and the lowest such cut. Both are sorted."""
    if len(zeros) == 0:
        return 0, -inf
    # Among equal 0s only the last has its true count, and the others' are too high to win.
    mistakes = np.searchsorted(ones, zeros, "right")
    mistakes += np.arange(len(zeros) - 1, -1, -1)
    best = int(mistakes.argmin())
    return (
        (int(mistakes[best]), float(zeros[best]))
        if mistakes[best] < len(zeros)
        else (len(zeros), -inf)
    )


def just_above(column: Column, key: float) -> Rational:
    return simplest_between(column.at(key), column.above(key))


def just_below(column: Column, key: float) -> Rational:
    return simplest_between(column.below(key), column.at(key))


def _by_label(column: Column, labels: Mask) -> tuple[Keys, Keys]:
    zeros, ones = column.keys.compress(~labels), column.keys.compress(labels)
    zeros.sort()
    ones.sort()
    return zeros, ones


def best_threshold(columns: Sequence[Column], labels: Mask) -> tuple[Vector, Mask]:
    _, cut = _best_cut(*_by_label(columns[0], labels))
    return (just_above(columns[0], cut),), columns[0].keys > cut


def best_stump(columns: Sequence[Column], labels: Mask) -> tuple[Vector, Mask]:
    """Ties go to the first feature, and to the direction 1."""

    def cuts() -> Iterator[tuple[int, int, bool, float]]:
        for feature, column in enumerate(columns):
            zeros, ones = _by_label(column, labels)
            for downwards in (False, True):
                mistakes, cut = (
                    _best_cut(-zeros[::-1], -ones[::-1]) if downwards else _best_cut(zeros, ones)
                )
                yield mistakes, feature, downwards, cut
                if mistakes == 0:
                    return

    _, feature, downwards, cut = min(cuts())
    column = columns[feature]
    if downwards:
        return (Rational(feature), Rational(-1), just_below(column, -cut)), column.keys < -cut
    return (Rational(feature), Rational(1), just_above(column, cut)), column.keys > cut
