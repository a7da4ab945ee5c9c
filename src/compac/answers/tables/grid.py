"""A table as named columns of cells."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import chain, islice, takewhile

from compac.answers.tables.header import is_comment, layout
from compac.answers.tables.labels import COMMENT, MISSING, folded
from compac.answers.tables.lines import SAMPLE, SAVE, Rows, load, separated, split, used
from compac.answers.tables.numbers import is_number, read_numbers, reading
from compac.kernel import InvalidArgument, LimitExceeded
from compac.kernel.errors import require
from compac.support.suggest import nearest
from compac.support.terminal import counted

MAX_LINES = 5_000_000


@dataclass(frozen=True)
class Grid:
    """`lines[k]` is where row k stands in the file. `notes` say how the file was read."""

    source: str
    separator: str
    header: int  # its line, or 0
    names: list[str]
    columns: list[list[str]]
    row_names: int  # how many of the first columns only name the rows, as pandas and R save them
    lines: list[int]
    notes: list[str]

    def place(self, row: int, column: int) -> str:
        line = f"{self.lines[row]}{' (read as data: see --header)' * (not row and not self.header)}"
        cell = f"{self.source}, row {line}, column {column + 1} ({self.names[column]})"
        cells = [cells[row] for cells in self.columns if cells[row]] or [""]
        has_number = any(map(is_number, cells)) or not self.columns[1:]
        is_worded = not has_number or (cells[0][:1].isalpha() and cells[0] not in MISSING)
        if row and is_worded and (row == len(self.lines) - 1 or is_number(self.columns[0][0])):
            way_out = f"if it is a summary or a footer, give --skip {line}"
            return f"{cell}, in a row that starts {cells[0][:30]!r} ({way_out})"
        return cell if has_number else f"{cell}, in a row with no number (see --skip)"

    def find(self, wanted: str) -> int:
        """A column, by its name or else its number from 1."""
        for same in (str.strip, folded):
            matches = [k for k, name in enumerate(self.names) if same(name) == same(wanted)]
            twice = f"{self.source} has {len(matches)} columns named {wanted!r}"
            require(len(matches) < 2, f"{twice}: give a column's number")
            if matches:
                return matches[0]
        if wanted.strip() in map(str, range(1, len(self.names) + 1)):
            return int(wanted) - 1
        known = nearest(wanted, self.names) or f" It has {', '.join(self.names[:12])}."
        raise InvalidArgument(f"{self.source} has no column {wanted!r}.{known}")

    def find_all(self, words: Sequence[str]) -> list[int]:
        """Each word is a column, or several with commas between."""
        names = (name for w in words for name in ([w] if w in self.names else w.split(",")))
        return list(dict.fromkeys(map(self.find, names)))

    def suggests_commas(self) -> bool:
        """Whether points may mark thousands. Spreadsheets of every country write tabs."""
        cells, has_tabs = [*chain(*(c[:SAMPLE] for c in self.columns))], self.separator == "\t"
        commas = any("," in c and is_number(c) and not reading(c, ".") for c in cells)
        points = any("." in c and is_number(c) and not reading(c, ",") for c in cells)
        return commas or self.separator == ";" or (has_tabs and len(self.names) > 1 and not points)

    def numerals(self, k: int, decimal: str | None, usual: bool) -> Sequence[str]:
        return read_numbers(self.columns[k], lambda n: self.place(n, k), decimal, usual)

    def without_row_names(self, columns: Sequence[int]) -> list[int]:
        kept = [k for k in columns if k >= self.row_names] or list(columns)
        if passed := [str(k + 1) for k in sorted({*columns} - {*kept})]:
            self.notes.append(f"Passed over as the rows' names: column {', '.join(passed)}.")
        return kept


def _body(source: str, rows: Rows, width: int, may_pad: bool, notes: list[str]) -> Rows:
    """The rows, each with a cell for each column. The first of each odd kind gets a note."""
    odd: dict[str, int] = {}
    for count, (line, cells) in enumerate(rows):
        if cells[0][:1] == "#" and is_comment(cells):
            odd.setdefault("among the rows that is only a comment", line)
            continue
        if len(cells) < width and may_pad:
            odd.setdefault("with too few cells. Its last are read as empty", line)
            cells += [""] * (width - len(cells))
        elif len(cells) != width and (len(cells) < width or "".join(cells[width:]).strip()):
            way_out = f"If the row is no example, give --skip {line}"
            if count == 0 and len(cells) == width + 1:
                way_out = f"If rows start with their names, as pandas and R print them, {SAVE}"
            raise InvalidArgument(
                f"{source}, row {line}, column {min(len(cells), width) + 1}: this row has "
                f"{counted(len(cells), 'cell')}, and the table has {width:,}. {way_out}. Or else "
                "give each column a name and a cell, and quote any that holds the separator"
            )
        yield line, cells
    notes += [f"Row {line} is the first {what}." for what, line in odd.items()]


def read_grid(
    file: str,
    encoding: str | None,
    header: bool | None,
    skip: Collection[int],
    names: Sequence[str] = (),
    progress: Callable[[int, int, str], None] = lambda done, total, what: None,
    most_cells: int = 10**8,
) -> Grid:
    """`names` are columns that the caller will ask for, which tell a header from a first row."""
    source, text, notes = load(file, encoding)
    separator, text = separated(source, text, names)
    if (total := max(text.count("\n"), text.count("\r"))) > MAX_LINES:
        raise LimitExceeded(f"{source} is over the limit of {MAX_LINES:,} lines")
    if text.count(separator) - 2 * text.count("  ") > most_cells:  # a run of spaces is one at most
        raise LimitExceeded(f"{source} is over the limit of {most_cells:,} cells")
    rows = split(source, text, separator, {*skip})
    start = dict(islice(rows, SAMPLE))
    require(bool(start), f"{source} is empty")
    named, first, width = layout(source, {n: used(start[n]) for n in start}, header, names)
    if passed := [line for line in start if line < first and line != named]:
        notes.append(f"Passed over as a heading: row {', '.join(map(str, passed))}.")
    if not named and header is None and width > 1:
        notes.append(f"Row {first} is read as data. If it names the columns, give --header.")
    # Spreadsheets drop empty cells at the end. Among spaces, any cell may be the gap.
    may_pad = separator != " " and width * total < min(most_cells, 10 * len(text) + 10**6)
    rows = chain((row for row in start.items() if row[0] >= first), rows)
    body, lines = _body(source, rows, width, may_pad, notes), list[int]()
    columns: list[list[str]] = [[] for _ in range(width)]
    while batch := list(islice(body, 16 + 60_000 // width)):
        lines += [line for line, _ in batch]
        for k, column in enumerate(columns):
            column += [cells[k].strip() for _, cells in batch]
        progress(len(lines), total, "reading")
    for column in columns if '"' in text else []:
        if long := next((n for n, cell in zip(lines, column, strict=True) if "\n" in cell), 0):
            notes.append(f"Row {long} takes in the next lines, up to a closing quotation mark.")
    given = [" ".join(COMMENT.sub("", name).split()) for name in start.get(named, [""] * width)]
    kept = [k for k in range(width) if given[k] or any(columns[k])]
    titles = [given[k] or f"column {k + 1}" for k in kept]
    unnamed = takewhile(lambda k: named and re.fullmatch(r"(Unnamed: [\d.]+)?", given[k]), kept)
    row_names, columns = len(list(unnamed)), [columns[k] for k in kept]
    return Grid(source, separator, named, titles, columns, row_names, lines, notes)
