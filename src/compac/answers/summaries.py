"""Rows that describe a table, and are no part of its sample.

Doubles are used here, since they decide only whether to ask.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from math import inf, isclose
from typing import Any

import numpy as np

from compac.answers.tables.grid import Grid
from compac.fast.columns import Column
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
_ROWS = 1_000  # at the end of a table, that get a closer look
_NAMED = re.compile(rf"(?i)(?<!\w)(?:{'|'.join(f'({names})' for names in _STATISTICS)})(?!\w)")


def _double(numeral: str) -> float:
    top, _, bottom = numeral.partition("/")
    return float(top) / float(bottom or 1)


def _repeats(numeral: str, value: float) -> bool:
    """Whether it is the value, to the decimals that it shows."""
    unit = 0 if "/" in numeral else 10.0 ** -len(numeral.partition(".")[2])
    return abs(_double(numeral) - value) <= unit / 2 + 1e-12 * abs(value)


def _named(columns: Iterable[Sequence[str]]) -> dict[int, int]:
    """The rows that are named as a statistic is, with its place in the list."""
    rows: dict[int, int] = {}
    for cells in columns:
        named = {c: m.lastindex - 1 for c in {*cells} if (m := _NAMED.search(c)) and m.lastindex}
        if named:
            rows |= {row: named[cell] for row, cell in enumerate(cells) if cell in named}
    return dict(sorted(rows.items()))


def _doubles(text: Sequence[str]) -> Any:
    return np.array([*map(_double if "/" in "".join(text) else float, text)])


@np.errstate(all="ignore")
def _repeating(named: dict[int, int], texts: Sequence[Sequence[str]]) -> list[int]:
    """The named rows that have their statistic of the other rows, or a subtotal, in each column."""
    values = cache(lambda k: _doubles(texts[k]))
    others = cache(lambda k: np.delete(values(k), [*named]))
    overall = cache(lambda k, statistic: statistic(others(k)))

    def is_repeated(row: int, start: int, k: int) -> bool:
        statistics = [*_STATISTICS.values()][named[row]]
        found = [overall(k, f) for f in statistics if len(others(k)) > 1]
        if np.sum in statistics and row - start > 1:  # a subtotal
            found += [f(values(k)[start:row]) for f in statistics]
        return any(_repeats(texts[k][row], value) for value in found)

    starts, every = zip(named, [0, *(row + 1 for row in named)], strict=False), range(len(texts))
    return [
        row for row, start in starts if every and all(is_repeated(row, start, k) for k in every)
    ]


@np.errstate(all="ignore")
def _ends_in_a_sum(text: Sequence[str]) -> bool:
    """Of three numbers at least, since the last row of a truth table is the sum of two."""
    above, total = _doubles(text[:-1]), _double(text[-1])
    return 0 < abs(total) < inf and len(above[above != 0]) > 2 and isclose(above.sum(), total)


@np.errstate(all="ignore")
def _ends_in_a_mean(text: Sequence[str]) -> bool:
    """With more decimals than any number above, so that it was worked out and not measured."""
    *above, shown = (len(cell.partition(".")[2]) for cell in text[-_ROWS:])
    is_finer = len(above) > 2 and shown > max(above)
    return is_finer and _repeats(text[-1], _doubles(text[:-1]).mean())


def refuse_summaries(
    grid: Grid, chosen: Sequence[int], texts: Sequence[Sequence[str]], *, only_named: bool = False
) -> None:
    """A row may not repeat a statistic that it is named for, nor the last a sum or a mean."""
    named = _named(cells for k, cells in enumerate(grid.columns) if k not in chosen)
    rows, way_out = _repeating(named, texts), "rename it"
    if not (rows or only_named) and (
        all(map(_ends_in_a_sum, texts)) or any(map(_ends_in_a_mean, texts))
    ):
        rows, way_out = [len(grid.lines) - 1], "move it up"
    if lines := [str(grid.lines[row]) for row in rows]:
        raise InvalidArgument(
            f"{grid.source}, row {lines[0]} repeats what other rows add up to. Leave it out with "
            f"--skip {','.join(lines[:200])}, or {way_out} if it is an example"
        )


def refuse_margins(index: Any, columns: Sequence[Column]) -> None:
    """The same of a data frame, such as a pivot table, whose index names one of its last rows."""
    if index is None or not _named([[*map(str, index[-_ROWS:])]]):
        return
    names = [*map(str, index)]
    texts = [[str(column.value(row)) for row in range(len(names))] for column in columns]
    for row in _repeating(_named([names]), texts):
        raise InvalidArgument(
            f"the row {names[row][:40]!r} of points repeats what other rows add up to: drop it, or "
            "rename it if it is an example"
        )
