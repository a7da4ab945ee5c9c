"""Rows and columns that describe a table, and are no part of its sample.

Doubles are used here, since they decide only whether to ask.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import pairwise
from math import inf, isclose, nan
from typing import Any

import numpy as np

from compac.answers.tables.grid import Grid
from compac.kernel.errors import require

_STATISTICS: dict[str, Sequence[Callable[[Any], Any]]] = {
    "(?:sub)?totals?|sums?|means?|averages?|avg|all|overall": [np.sum, np.mean],
    "median|50%": [np.median],
    "max|maximum": [np.max],
    "min|minimum": [np.min],
    "count": [len],
    "std|sd|stdev": [np.std, partial(np.std, ddof=1)],
}
_NAMED = re.compile(rf"(?i)(?:grand )?(?:{'|'.join(f'({names})' for names in _STATISTICS)})(?!\w)")
_COUNTER = re.compile(r"(?i)(.*[\W_])?(id|index|no|nr|row|#)\.?")
_KEY = re.compile(r"(?i:(.*[\W_])?id)|.*[a-z]I[Dd]")


def _double(numeral: str) -> float:
    top, _, bottom = numeral.partition("/")
    return float(top) / float(bottom or 1)


def _repeats(numeral: str, value: float) -> bool:
    """Whether it is the value, to the decimals that it shows."""
    unit = 10.0 ** -len(numeral.partition(".")[2])
    return abs(_double(numeral) - value) <= unit / 2 + 1e-12 * abs(value)


def _named(grid: Grid, chosen: Sequence[int]) -> dict[int, int]:
    """The rows that are named as a statistic is, with its place in the list."""
    rows: dict[int, int] = {}
    for k in {*range(len(grid.columns))} - {*chosen}:
        cells = grid.columns[k]
        named = {c: m.lastindex - 1 for c in {*cells} if (m := _NAMED.match(c)) and m.lastindex}
        if named:
            rows |= {row: named[cell] for row, cell in enumerate(cells) if cell in named}
    return dict(sorted(rows.items()))


@np.errstate(all="ignore")
def refuse_summaries(grid: Grid, chosen: Sequence[int], texts: Sequence[Sequence[str]]) -> None:
    """A row may not repeat a statistic that it is named for, nor the last one the others' sums."""
    named, last = _named(grid, chosen), len(grid.lines) - 1
    values = cache(
        lambda k: np.array([*map(_double if "/" in "".join(texts[k]) else float, texts[k])])
    )
    others = cache(lambda k: np.delete(values(k), [*named]))
    overall = cache(lambda k, statistic: statistic(others(k)))

    def refuse(row: int, is_summary: bool, way_out: str) -> None:
        require(
            not is_summary,
            f"{grid.source}, row {grid.lines[row]} repeats what other rows add up to. Leave it out "
            f"with --skip {grid.lines[row]}, or {way_out} if it is an example",
        )

    def is_repeated(row: int, start: int, k: int) -> bool:
        statistics = [*_STATISTICS.values()][named[row]]
        found = [overall(k, f) for f in statistics if len(others(k)) > 1]
        if np.sum in statistics and row - start > 1:  # a subtotal
            found += [f(values(k)[start:row]) for f in statistics]
        return any(_repeats(texts[k][row], value) for value in found)

    for before, row in zip([-1, *named], named, strict=False):
        refuse(row, all(is_repeated(row, before + 1, k) for k in range(len(texts))), "rename it")

    def is_sum(k: int) -> bool:
        """Of three numbers at least, since the last row of a truth table is the sum of two."""
        above, total = values(k)[:-1], float(values(k)[-1])
        return 0 < abs(total) < inf and len(above[above != 0]) > 2 and isclose(above.sum(), total)

    refuse(last, all(map(is_sum, range(len(texts)))), "move it up")


def _numbers_the_rows(name: str, text: Sequence[str], is_first: bool) -> bool:
    if len(text) < 3:
        return False
    if _KEY.fullmatch(name):
        return len({*text}) == len(text) and all(map(str.isdecimal, text))
    numbers = (int(cell) if cell.isdecimal() and len(cell) < 19 else nan for cell in text)
    steps = (b - a for a, b in pairwise(numbers))
    if is_first and len(text) > 4:
        return all(step > 0 for step in steps)
    return bool(len(text) > 20 or _COUNTER.fullmatch(name)) and all(step == 1 for step in steps)


def refuse_counters(grid: Grid, chosen: Sequence[int], texts: Sequence[Sequence[str]]) -> None:
    """A column that numbers the rows would fit any table that is sorted by its labels."""
    for k, text in zip(chosen, texts, strict=True):
        require(
            len(chosen) == 1 or not _numbers_the_rows(grid.names[k], text, k == 0),
            f"{grid.source}, column {k + 1} ({grid.names[k]}) may only number the rows. Say which "
            "columns to use, with --features",
        )
