"""A table as named columns of cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice, takewhile

from compac.answers.tables.header import is_damaged, is_datum, layout
from compac.answers.tables.labels import COMMENT, folded
from compac.answers.tables.lines import SAMPLE, separated, split, used
from compac.answers.tables.numbers import is_number, read_numbers
from compac.kernel import InvalidArgument, LimitExceeded
from compac.kernel.errors import require
from compac.support.suggest import nearest
from compac.support.terminal import counted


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
        only, *more = [cells[row] for cells in self.columns if cells[row]] or [""]
        is_note = len(self.columns) > 1 and not more and not is_number(only)  # such as a footer
        alone = f", in a row of just {only[:40]!r}" * is_note
        return f"{self.source}, row {line}, column {column + 1} ({self.names[column]}){alone}"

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

    def numerals(self, chosen: Sequence[int], decimal: str | None) -> list[Sequence[str]]:
        cells, place = [self.columns[k] for k in chosen], lambda n, k: self.place(n, chosen[k])
        texts, notes = read_numbers(cells, place, self.separator, decimal)
        self.notes.extend(notes)
        return texts

    def without_row_names(self, columns: Sequence[int]) -> list[int]:
        kept = [k for k in columns if k >= self.row_names] or list(columns)
        if passed := [str(k + 1) for k in sorted({*columns} - {*kept})]:
            self.notes.append(f"Passed over as the rows' names: column {', '.join(passed)}.")
        return kept


def _is_remark(cells: list[str]) -> bool:
    return bool(COMMENT.match(cells[0])) and not any(
        map(is_datum, [cells[0][1:].strip(), *cells[1:]])
    )


def read_grid(
    source: str,
    text: str,
    header: bool | None,
    names: Sequence[str] = (),
    progress: Callable[[int, int, str], None] = lambda done, total, what: None,
    most_cells: int = 10**8,
) -> Grid:
    """`names` are columns that the caller will ask for, which tell a header from a first row."""
    separator, text = separated(text, names)
    if text.count(separator) - 2 * text.count("  ") > most_cells:  # a run of spaces is one at most
        raise LimitExceeded(f"{source} is over the limit of {most_cells:,} cells")
    rows, total = split(source, text, separator), max(text.count("\n"), text.count("\r"))
    start = dict(islice(rows, SAMPLE))
    require(bool(start), f"{source} is empty")
    sample = {line: used(cells) for line, cells in start.items()}
    named, heads, first, width = layout(source, sample, header, names)
    given = [" ".join(COMMENT.sub("", name).split()) for name in heads]
    is_odd = any(COMMENT.match(c) or is_damaged(c) for c in heads) or len({*heads}) < len(heads)
    notes, is_odd = [], is_odd and heads[0] != ""  # an empty corner marks a header
    if passed := [line for line in sample if line < first and line != named]:
        notes.append(f"Passed over as a heading: row {', '.join(map(str, passed))}.")
    if named and any(2 * len(sample[line]) > width for line in passed):
        notes.append(f"Row {named} is read as the header. For another, give learn --label NAME.")
    elif is_odd and header is None and not {*map(folded, names)} & {*map(folded, given)}:
        notes.append(f"Row {named} is read as the header. If it is not, give --no-header.")
    if not named and header is None and width > 1:
        notes.append(f"Row {first} is read as data. If it names the columns, give --header.")
    columns: list[list[str]] = [[] for _ in range(width)]
    lines: list[int] = []
    # Spreadsheets drop empty cells at the end. Among spaces, any cell may be the gap.
    short, may_pad = 0, separator != " " and width * total < min(most_cells, 10 * len(text) + 10**6)
    batch = [(line, cells) for line, cells in start.items() if line >= first]
    remarks: list[int] = []
    while batch:
        if found := {n for n, cells in batch if cells[0][:1] == "#" and _is_remark(cells)}:
            batch, remarks = [row for row in batch if row[0] not in found], [*remarks, *found]
        for line, cells in batch:
            if len(cells) < width or (len(cells) > width and "".join(cells[width:]).strip()):
                require(
                    len(cells) < width and may_pad,
                    f"{source}, row {line}, column {min(len(cells), width) + 1}: this row has "
                    f"{counted(len(cells), 'cell')}, and the table has {width:,}. Give each "
                    f"column a name and a cell, quote any that holds {separator!r}, and delete "
                    "any footer",
                )
                short = short or line
                cells += [""] * (width - len(cells))
        lines += [line for line, _ in batch]
        for k, column in enumerate(columns):
            column += [cells[k].strip() for _, cells in batch]
        progress(len(lines), total, "reading")
        batch = list(islice(rows, 16 + 60_000 // width))
    require(bool(lines), f"{source} has no rows")
    if remarks:
        notes.append(f"Row {min(remarks)} is the first among the rows that is only a comment.")
    if short:
        notes.append(f"Row {short} is the first with too few cells. Its last are read as empty.")
    for column in columns if '"' in text else []:
        if long := next((n for n, cell in zip(lines, column, strict=True) if "\n" in cell), 0):
            notes.append(f"Row {long} takes in the next lines, up to a closing quotation mark.")
    kept = [k for k in range(width) if (named and given[k]) or any(columns[k])]
    titles = [(named and given[k]) or f"column {k + 1}" for k in kept]
    unnamed = takewhile(lambda k: named and re.fullmatch(r"(Unnamed: [\d.]+)?", given[k]), kept)
    row_names, columns = len(list(unnamed)), [columns[k] for k in kept]
    return Grid(source, separator, named, titles, columns, row_names, lines, notes)
