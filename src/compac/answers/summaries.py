"""Rows that describe a table, and are no part of its sample.

Doubles are used here, since they decide only whether to ask.
"""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from math import inf, isclose
from typing import Any

import numpy as np

from compac.answers.tables.grid import Grid
from compac.kernel import InvalidArgument

_TOTAL = "(?:sub)?total[es]?|sum(?:s|a|me)?|somme|gesamt"
_MEAN = "means?|averages?|avg|mittelwert|durchschnitt|moyenne|m[eé]dia|promedio"
_STATISTICS: dict[str, Sequence[Callable[[Any], Any]]] = {
    f"{_TOTAL}|{_MEAN}|all|overall": [np.sum, np.mean],
    "median|50%": [np.median],
    "max|maximum": [np.max],
    "min|minimum": [np.min],
    "count": [len],
    "std|sd|stdev": [np.std, partial(np.std, ddof=1)],
}
_ROWS = 1_000  # at the end of a table, whose decimals are compared
_NAMED = re.compile(rf"(?i)(?<!\w)(?:{'|'.join(f'({names})' for names in _STATISTICS)})(?!\w)")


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
        named = {c: m.lastindex - 1 for c in {*cells} if (m := _NAMED.search(c)) and m.lastindex}
        if named:
            rows |= {row: named[cell] for row, cell in enumerate(cells) if cell in named}
    return dict(sorted(rows.items()))


@np.errstate(all="ignore")
def refuse_summaries(
    grid: Grid, chosen: Sequence[int], texts: Sequence[Sequence[str]], *, only_named: bool = False
) -> None:
    """A row may not repeat a statistic that it is named for, nor the last a sum or a mean."""
    named, last = _named(grid, chosen), len(grid.lines) - 1
    values = cache(
        lambda k: np.array([*map(_double if "/" in "".join(texts[k]) else float, texts[k])])
    )
    others = cache(lambda k: np.delete(values(k), [*named]))
    overall = cache(lambda k, statistic: statistic(others(k)))

    def refuse(rows: Sequence[int], way_out: str) -> None:
        if lines := [str(grid.lines[row]) for row in rows]:
            raise InvalidArgument(
                f"{grid.source}, row {lines[0]} repeats what other rows add up to. Leave it out "
                f"with --skip {','.join(lines[:200])}, or {way_out} if it is an example"
            )

    def is_repeated(row: int, start: int, k: int) -> bool:
        statistics = [*_STATISTICS.values()][named[row]]
        found = [overall(k, f) for f in statistics if len(others(k)) > 1]
        if np.sum in statistics and row - start > 1:  # a subtotal
            found += [f(values(k)[start:row]) for f in statistics]
        return any(_repeats(texts[k][row], value) for value in found)

    every = range(len(texts))
    starts = zip(named, [0, *(row + 1 for row in named)], strict=False)
    repeating = [row for row, start in starts if all(is_repeated(row, start, k) for k in every)]
    refuse(repeating if texts else [], "rename it")

    def is_sum(k: int) -> bool:
        """Of three numbers at least, since the last row of a truth table is the sum of two."""
        above, total = values(k)[:-1], float(values(k)[-1])
        return 0 < abs(total) < inf and len(above[above != 0]) > 2 and isclose(above.sum(), total)

    def is_mean(k: int) -> bool:
        """With more decimals than any number above, so that it was worked out and not measured."""
        *above, shown = (len(text.partition(".")[2]) for text in texts[k][-_ROWS:])
        is_finer = shown > max(above, default=shown) and len(above) > 2
        return is_finer and _repeats(texts[k][-1], values(k)[:-1].mean())

    if not only_named and (all(map(is_sum, every)) or any(map(is_mean, every))):
        refuse([last], "move it up")
