"""From a file to its lines of cells."""

import csv
import io
import re
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import groupby, islice
from math import inf
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from compac.answers.tables.labels import COMMENT
from compac.answers.tables.numbers import is_number
from compac.kernel import InvalidArgument, LimitExceeded
from compac.kernel.errors import require

Rows = Iterator[tuple[int, list[str]]]
MAX_BYTES = 2**28
SAMPLE = 200  # lines that decide the separator and the header
SAVE = "save the table as CSV, as numpy.savetxt, pandas' to_csv and R's write.csv do"

# Those that are not Unicode all agree on numerals.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1250", "cp1251", "cp1252", "cp932"]
_OTHER_FORMATS = {
    "a workbook or an archive, or needs an --encoding such as utf-16-le": r"[\0\3]",
    "in the ARFF format": r"(?im)^@attribute\s",
    "in the libsvm format": r"\A(#.*\n)*[-+.\d]+( +\w+:[-+.\deE]+)+ *(\r?\n|\Z)",
    "JSON": r'\A[\[\s]*\{\s*"',
    "a printed array, or a list of lists, in brackets": r"\A\s*(\w+\()?\[\s*\[",
    "a tibble or a matrix as R prints it": r"(?m)^(# A tibble: | *\[1,\] )",
}
_DECORATION = re.compile(r"```.*|[-:+]*---[-:+]*")  # fences and rules, as of Markdown


def _rank(match: CharsetMatch) -> tuple[bool, float, bool]:
    """Valid Unicode is Unicode, however little a table looks like prose. A tie goes to the West."""
    return "utf" not in match.encoding, match.chaos, "cp1252" not in match.could_be_from_charset


def load(file: str, encoding: str | None) -> tuple[str, str, list[str]]:
    """A name for messages, the text, and notes. `-` is standard input."""
    source = "standard input" if file == "-" else file
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise InvalidArgument(f"{file} can't be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise LimitExceeded(f"{source} is over the limit of {MAX_BYTES >> 20} MiB")
    listed = [encoding] if encoding else _ENCODINGS
    matches = from_bytes(data, threshold=inf, cp_isolation=listed, preemptive_behaviour=False)
    if (found := min(matches, key=_rank, default=None)) is None:
        what = f"{source} is not text in {encoding or 'a usual encoding'}"
        raise InvalidArgument(f"{what}: save the table as CSV, or give its --encoding")
    if encoding or "utf" in found.encoding:
        return source, str(found), []
    note = f"{source} is not Unicode, and is read as {found.encoding}. See --encoding."
    return f"{source} (read as {found.encoding}: see --encoding)", str(found), [note]


def split(source: str, text: str, separator: str, skip: Collection[int] = ()) -> Rows:
    """The lines that are neither empty nor decoration, with their numbers."""
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = first = 1
    for cells in reader:
        joined = line not in skip and "".join(cells).strip()
        if joined and not (joined[0] in "`-:+" and _DECORATION.fullmatch(joined.replace(" ", ""))):
            is_alone = joined[0] == "#" and not cells[1:] and COMMENT.match(joined)
            if is_alone or separator == " ":  # spaces at the end are no cell, nor is a comment's #
                cells = joined.split() if is_alone else used(cells)
                cells = [" ".join(cells[:2]), *cells[2:]] if cells[0] == "#" else cells
            yield line, cells
        first, line = line, reader.line_num + 1
    require(
        line - first < 2 or text.count('"') % 2 == 0,  # else a cell has swallowed the rest
        f"{source}, row {first}: a cell doesn't end. Is a quotation mark left open?",
    )


def used(cells: list[str]) -> list[str]:
    """Without padding, and without the empty cells at the end."""
    stripped = [cell.strip() for cell in cells]
    while stripped and not stripped[-1]:
        stripped.pop()
    return stripped


def separated(source: str, text: str, names: Sequence[str]) -> tuple[str, str]:
    """The separator, and the text as a plain table."""
    for name, sign in _OTHER_FORMATS.items():
        require(not re.search(sign, text[:50_000]), f"{source} is {name}: {SAVE}")
    text = text.rstrip("\x1a").replace("\r\r\n", "\n")
    if hint := re.match(r'"?sep=([^"\r\n])"?(?=[\r\n])', text):  # Excel's way to name a separator
        return hint[1], text[hint.end() :]
    separator = _separator(text[: 2**20], names)
    return separator, '""' + separator + text if _lacks_corner(text, separator) else text


def _lacks_corner(text: str, separator: str) -> bool:
    """R's write.table has no cell above the rows' names, which it quotes, or counts from 1."""
    start = re.sub(r'"[^"]*"', '""', text[: 2**20]).splitlines()[:4]
    heads, *rows = [line.split(separator) for line in start or [""]]
    is_counted = [row[0] for row in rows] == [*"123"] and separator != "," and len(heads) > 1
    is_short = all(len(row) == len(heads) + 1 and row[-1] for row in rows) and all(heads)
    return is_short and (is_counted or any({*heads, r[0]} == {'""'} != {*r} for r in rows))


def _separator(start: str, names: Sequence[str]) -> str:
    """The one that splits a long run of lines evenly, and frees a number. Commas may be decimal."""
    wanted, top = map(str.casefold, names), start.casefold().splitlines()[:SAMPLE]
    if any([line.strip() for line in top if name in line] == [name] for name in wanted):
        return "\t"  # one column, whose name may hold a space, and its cells a comma
    runs, freeing = {}, {}
    # As in "1,5 0": each comma is inside a number, which spaces set apart.
    commas = ((word, line) for line in map(str.strip, top) for word in line.split() if "," in word)
    is_decimal = all(is_number(w) and w == w.strip(",") != line for w, line in commas)
    for separator in "\t;| " if is_decimal else "\t;|, ":
        with suppress(InvalidArgument):
            rows = [used(cells) for _, cells in islice(split("", start, separator), SAMPLE)]
            rows = [cells for cells in rows if not COMMENT.match(cells[0])]
            even = (len([*run]) for n, run in groupby(map(len, rows)) if n > 1)
            runs[separator] = max(even, default=0)
            if any(is_number(cell) for cells in rows if cells[1:] for cell in cells):
                freeing[separator] = runs[separator]
    runs = freeing if freeing.keys() - {" "} else runs
    spaces, best = runs.pop(" ", 0), max(runs.values(), default=0)
    if best < 2 and spaces > best:
        return " "
    return next((s for s, run in runs.items() if run == best > 0 or 2 * run >= max(best, 4)), ",")
