"""A line that holds a value is a row. The header is the first line above that names each column."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile
from statistics import mode

from compac.answers.tables.labels import COMMENT, MISSING, folded
from compac.answers.tables.numbers import is_number
from compac.kernel.errors import require

_DAMAGED = re.compile(r"\W?\d|[lIO]\.\d|[#<][A-Z]|-?[iI]nf$")  # 12kg, $5, l.5, #REF!, <LOD
_UNIT = re.compile(r"\W?(1/\D|10\^|0/1\b)")  # such as 1/s, which only starts as a number does


def counts_rows(cells: Sequence[str], first: int) -> bool:
    return all(cell == str(k) for k, cell in enumerate(cells, first))


def _kind(cell: str) -> str:
    """Yes is like no, and another word is only like itself."""
    return "no" if cell.lower() in ("yes", "no", "true", "false") else cell


def is_datum(cell: str) -> bool:
    return is_number(cell) or _kind(cell) == "no"


def is_damaged(cell: str) -> bool:
    return bool(_DAMAGED.match(COMMENT.sub("", cell)))


def _parts(cells: Sequence[str]) -> list[str]:
    """Split at every separator, since a line that was typed by hand may have the wrong one."""
    return re.findall(r"[^\s,;|]+", COMMENT.sub("", " ".join(cells)))


def layout(
    source: str, lines: dict[int, list[str]], header: bool | None, names: Sequence[str]
) -> tuple[int, list[str], int, int]:
    """The header's line or 0, its cells, the first row's line, and the width.

    A line with all of `names` is the header.
    """
    sample = dict(lines)
    comments = {n for n, cells in sample.items() if COMMENT.match(cells[0])}
    body = {n: row for n, row in sample.items() if n not in comments and any(map(is_datum, row))}
    width, wanted = mode(map(len, reversed((body or sample).values()))), set(map(folded, names))
    for n, cells in lines.items():
        parts = _parts(cells) if n in comments or len(cells) == 1 else []
        if len(parts) == width and (n in comments or wanted & {*map(folded, parts)}):
            sample[n] = ["# " * (n in comments) + parts[0], *parts[1:]]

    def below(n: int, j: int) -> Iterator[str]:
        return (cells[j] for m, cells in body.items() if m > n and j < len(cells) and cells[j])

    def is_value(n: int, j: int) -> bool:
        cell = sample[n][j]
        is_plain = is_number(cell) and cell != "0/1"  # which is more often the labels' unit
        return is_plain or cell in MISSING or _kind(cell) in map(_kind, below(n, j))

    @cache
    def bad_cells(n: int) -> int:
        """Its words in columns of numbers, or of yes and no. A dash is an empty cell."""
        words = (j for j, cell in enumerate(sample[n]) if cell.strip("-–—") and not is_value(n, j))
        return sum(any(map(is_datum, below(n, j))) for j in words)

    def is_wide(n: int) -> bool:
        """A comment must fill the width, and be words alone, a row, or the header asked for."""
        cells = sample[n]
        if n not in comments or len(cells) != width:
            return n not in comments and 2 * len(cells) > width
        is_asked = header or any(folded(cell) in wanted for cell in cells if not is_number(cell))
        return is_asked or not any(map(is_number, cells)) or bad_cells(n) <= is_damaged(cells[0])

    @cache
    def has_value(n: int) -> bool:
        is_typo = n in wide and any(map(is_damaged, sample[n])) and bad_cells(n) < 2
        return is_typo or any(is_value(n, j) for j in range(len(sample[n])))

    def flaws(n: int) -> tuple[bool, bool, bool, bool]:
        """Whether it isn't a name for each column, is a comment, or stands apart as a title."""
        gaps = "" in sample[n][1:] or len(set(sample[n])) < max(len(sample[n]), width)
        is_apart = any(m not in sample for m in range(n, words[-1]))
        return gaps, n in comments, is_apart, len(sample[n]) > width

    def could_be_a_row(n: int) -> bool:
        if n in comments:
            return n in wide and has_value(n)
        parts = _parts(sample[n])
        if not named:
            is_run_on = len(parts) >= width and 2 * sum(map(is_datum, parts)) > len(parts)
            return n in wide or has_value(n) or is_run_on
        is_full = len(sample[n]) >= width and all(sample[n][1:])
        has_figure = any(is_damaged(part) and not _UNIT.match(part) for part in parts)
        has_name = sample[n][0] != "" and not any(map(is_datum, below(n, 0)))  # as a row has
        has_label = "no" in map(_kind, sample[n])
        return bad_cells(n) <= is_full or has_value(n) or has_figure or has_name or has_label

    named, wide = 0, list(filter(is_wide, sample))
    if wide and header is not False:
        top, *rest = (sample[n] for n in wide)
        doubtful = list(takewhile(lambda n: bad_cells(n) or not has_value(n), wide))
        called = [n for n in doubtful if wanted <= set(map(folded, sample[n]))]
        words = list(takewhile(lambda n: not has_value(n), wide))
        if header and len(top) < width and not words:  # under settings, such as "Gain, 2"
            words = [n for n in doubtful if not has_value(n)]
        words = [n for n in words if width > 1 or n in comments or folded(sample[n][0]) in wanted]
        # pandas leaves the corner empty, and counts its rows and its unnamed columns from 0.
        index = [cells[0] for cells in rest if not top[0]]
        is_counted = top[1:4] == [*"012"] or (top[1:2] == ["0"] and counts_rows(index, 0))
        is_pandas = any(index) and (is_counted or bad_cells(wide[0]))
        if called and not all(map(is_number, wanted)):
            named = called[0]
        elif words or header or is_pandas:
            named = min(words, key=flaws, default=wide[0])
        require(
            bool(named) or not (bad_cells(wide[0]) or (width > 2 and counts_rows(top, 0))),
            f"{source}, row {wide[0]}: {', '.join(top)[:60]!r} could name the columns, or be a row "
            "with a bad cell. Say which, with --header or --no-header, or learn --label NAME",
        )
    first = next((n for n in sample if n > named and could_be_a_row(n)), 0)
    require(first > 0, f"{source} has a header, on row {named or 1}, and no rows under it")
    return named, sample.get(named, []), first, len(sample[named]) if named else width
