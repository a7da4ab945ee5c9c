"""Which line names the columns, and where the rows start."""

import re
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from statistics import mode

from compac.answers.tables.labels import COMMENT, MISSING, folded
from compac.answers.tables.numbers import TRUTH, is_number
from compac.kernel.errors import require

_Lines = dict[int, list[str]]
_DAMAGED = re.compile(r"\W*$|\W?\d|[lIO]\.?\d+$|[#<][A-Z]|-?[iI]nf$")  # 12kg, $5, l.5, #REF!, <LOD
_UNITS = re.compile(r"([-–—]|[(\[](?![\d.,]+[)\]])[^()\[\]]*[)\]])*")  # (cm) or [1/s], not (12)


def _kind(cell: str) -> str:
    """Every number is like 0, yes is like no, and another word is only like itself."""
    return "0" if is_number(cell) else "no" if cell.lower() in TRUTH else cell


def _is_mostly_data(cells: Sequence[str]) -> bool:
    """At any separator, since a row that was typed by hand may have the wrong one."""
    parts = re.findall(r"[^\s,;|#]+", " ".join(cells))
    return 2 * sum(_kind(part) in ("0", "no") for part in parts) > len(parts)


def is_comment(cells: Sequence[str]) -> bool:
    return bool(COMMENT.match(cells[0])) and not _is_mostly_data(cells)


class _Columns:
    """What the rows hold, which tells a value from a name."""

    def __init__(self, lines: list[list[str]]) -> None:
        rows = [row for row in lines if not is_comment(row) and {"0", "no"} & {*map(_kind, row)}]
        self.width = mode(map(len, reversed(rows or lines)))
        columns = zip_longest(*(row[: self.width] for row in rows[1:] or rows))
        self.kinds = dict(enumerate([_kind(cell) for cell in cells if cell] for cells in columns))
        self.usual = {j: mode(kinds) for j, kinds in self.kinds.items() if kinds}

    def words(self, cells: Sequence[str], over: Sequence[str] = ("0", "no")) -> list[str]:
        """Those in columns of data, where no row could hold them."""
        above = (cell for j, cell in enumerate(cells) if cell and self.usual.get(j) in over)
        return [cell for cell in above if _kind(cell) not in ("0", "no") and cell not in MISSING]

    def has_value(self, cells: Sequence[str]) -> bool:
        """A word that recurs in its column is one, unless two others are names."""
        recurs = any(_kind(cell) in self.kinds.get(j, ()) for j, cell in enumerate(cells))
        is_plain = any(is_number(cell) or cell in MISSING for cell in cells)
        return is_plain or (recurs and len(self.words(cells)) < 2)

    def has_name(self, cells: Sequence[str]) -> bool:
        """Whether its words are more than damaged numbers, or one mark such as ND repeated."""
        words = self.words(cells, ["0"]) or self.words(cells)
        return not all(map(_DAMAGED.match, words)) and (len(words) == 1 or len({*words}) > 1)

    def is_wide(self, cells: Sequence[str], told: bool) -> bool:
        """A title is not. A comment must have a name for each column."""
        if COMMENT.match(cells[0]):
            return len(cells) == self.width and (told or not self.has_value(cells))
        return 2 * len(cells) > self.width

    def is_full(self, cells: Sequence[str]) -> bool:
        return len(cells) == self.width and all(cells[j] for j in self.usual if j)


def _candidate(source: str, lines: _Lines, columns: _Columns) -> int:
    """Of the lines above the rows, the only one that is best placed to name the columns."""
    plain = [n for n in lines if not COMMENT.match(lines[n][0])] or [max(lines)]
    full = [n for n in plain if columns.is_full(lines[n])]
    wordy = [n for n in plain if not columns.has_value(lines[n])]
    last = max({*full} & {*wordy}, default=0)
    line, *rivals = [n for n in full if n <= last] or wordy or (full or plain)[:1]
    require(
        not rivals,
        f"{source}: rows {line} and {min(rivals, default=0)} could each name the columns. Leave "
        "out a title or a row of units with --skip ROW, or mend a row's cells",
    )
    return line


def _header(source: str, lines: _Lines, columns: _Columns, wanted: set[str], told: bool) -> int:
    """Its line, or 0. It stands above the first line that can only be a row."""
    above = [*takewhile(lambda n: columns.words(c := lines[n]) or not columns.has_value(c), lines)]
    called = [n for n in above if wanted <= set(map(folded, lines[n]))]
    if called and not all(map(is_number, wanted)):
        return called[0]
    doubtful = {n: lines[n] for n in above if columns.usual}
    line = _candidate(source, doubtful, columns) if doubtful else min(lines)
    top, index = lines[line], [cells[0] for n, cells in lines.items() if n > line]
    # pandas leaves the corner empty, and counts its rows and its unnamed columns from 0.
    has_corner = not top[0] and any(index)
    is_pandas = has_corner and (top[1:4] == [*"012"] or top[1:2] == ["0"] == index[:1])
    is_named = columns.has_name(top) and (has_corner or not columns.has_value(top))
    if told or is_pandas or is_named or not columns.usual:
        return line
    require(
        line not in above and top[:3] not in ([*"01"], [*"012"]),
        f"{source}, row {line}: {', '.join(top)[:60]!r} could name the columns, or be a row with a "
        "bad cell. Say which, with --header or --no-header, or learn --label NAME",
    )
    return 0


def layout(
    source: str, lines: _Lines, header: bool | None, names: Sequence[str]
) -> tuple[int, int, int]:
    """The header's line or 0, the first row's line, and the width."""
    columns, wanted, named = _Columns([*lines.values()]), set(map(folded, names)), 0
    lines = {n: cells for n, cells in lines.items() if not _UNITS.fullmatch("".join(cells))}
    wide = {n: cells for n, cells in lines.items() if columns.is_wide(cells, bool(header))}
    if wide and header is not False:
        named = _header(source, wide, columns, wanted, bool(header))
    below = (n for n in lines if n > named and not is_comment(lines[n]))
    first = next((n for n in below if named or n in wide or _is_mostly_data(lines[n])), 0)
    require(first > 0, f"{source} has a header, on row {named or 1}, and no rows under it")
    return named, first, len(lines[named]) if named else columns.width
