"""From a file to its lines of cells."""

import csv
import io
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import groupby, islice
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

from compac.answers.tables.numbers import is_number
from compac.kernel import InvalidArgument, LimitExceeded
from compac.kernel.errors import require

MAX_BYTES = 2**28
MAX_LINES = 5_000_000
SAMPLE = 200  # lines that decide the separator and the header

_OTHER_FORMATS = {
    "a workbook or an archive": rb"\A(PK\x03\x04|\xd0\xcf\x11\xe0|\x1f\x8b|PAR1|\x93NUMPY)",
    "in the ARFF format": rb"(?im)^@attribute\s",
    "in the libsvm format": rb"\A(#.*\n)*[-+.\d]+( +\w+:[-+.\deE]+)+ *(\r?\n|\Z)",
    "JSON": rb'\A[\[\s]*(\{\s*"|\[\s*\[)',
}
_DECORATION = re.compile(r"```.*|[-:+]*---[-:+]*")  # fences and rules, as of Markdown


def load(file: str, encoding: str | None) -> tuple[str, str]:
    """A name for messages, and the text. `-` is standard input."""
    source = "standard input" if file == "-" else file
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as opened:
            data = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise InvalidArgument(f"{file} can't be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise LimitExceeded(f"{source} is over the limit of {MAX_BYTES >> 20} MiB")
    for name, start in _OTHER_FORMATS.items():
        require(not re.search(start, data[:50_000]), f"{source} is {name}: save the table as CSV")
    # The library scores how much a sample looks like prose, which a table doesn't: by its defaults,
    # "µg/m³" can pass for Windows-1252. With next to no sample, the first valid encoding wins.
    listed = [encoding] if encoding else ["utf_8", "utf_16", "utf_32", "cp1252"]
    found = from_bytes(
        data, steps=1, chunk_size=1, threshold=inf, cp_isolation=listed, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in (text := str(found)):
        way_out = "Delete any NUL in it, or give --encoding for UTF-16 with no byte-order mark"
        raise InvalidArgument(f"{source} is not text in UTF-8, UTF-16 or Windows-1252. {way_out}")
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\r\n", "\n")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise LimitExceeded(f"{source} is over the limit of {MAX_LINES:,} lines")
    return source, text


def split(source: str, text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """The lines that are neither empty nor decoration, with their numbers."""
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line = first = 1
    for cells in reader:
        if (joined := "".join(cells).strip()) and not (
            joined[0] in "`-:+" and _DECORATION.fullmatch(joined.replace(" ", ""))
        ):
            if separator == " ":  # spaces at the end are no cell, nor is the mark of a comment
                cells = used([" ".join(cells[:2]), *cells[2:]] if cells[0] == "#" else cells)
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


def separated(text: str, names: Sequence[str]) -> tuple[str, str]:
    """The separator, and the text as a plain table."""
    if hint := re.match(r'"?sep=([^"\r\n])"?(?=[\r\n])', text):  # Excel's way to name a separator
        return hint[1], text[hint.end() :]
    separator = _separator(text[: 2**20], names)
    # R's write.table quotes each row's name and no number, and has no cell above the rows' names.
    if top := re.match(r'(".*)\n(".*)', text):
        above, row = (re.sub(r'"[^"]*"', "", line).strip("\r") for line in top.groups())
        if re.search(r"\d|TRUE|FALSE", row) and above + separator == separator * row.count(
            separator
        ):
            return separator, f'""{separator}{text}'
    return separator, text


def _separator(start: str, names: Sequence[str]) -> str:
    """The one that splits a long run of lines evenly, and frees a number. Commas may be decimal."""
    name, top = "".join(names).casefold(), start.casefold().splitlines()[:SAMPLE]
    if len(names) == 1 and [line.strip() for line in top if name in line] == [name]:
        return "\t"  # one column, whose name may hold a space, and its cells a comma
    runs, freeing = {}, {}
    # As in "1,5 0": each comma is inside a number, which spaces set apart.
    commas = ((word, line) for line in map(str.strip, top) for word in line.split() if "," in word)
    is_decimal = all(is_number(w) and w == w.strip(",") != line for w, line in commas)
    for separator in "\t;| " if is_decimal else "\t;|, ":
        with suppress(InvalidArgument):
            rows = [used(cells) for _, cells in islice(split("", start, separator), SAMPLE)]
            runs[separator] = max(
                [0, *(len([*run]) for n, run in groupby(map(len, rows)) if n > 1)]
            )
            if any(is_number(cell) for cells in rows if cells[1:] for cell in cells):
                freeing[separator] = runs[separator]
    runs = freeing if freeing.keys() - {" "} else runs
    spaces, best = runs.pop(" ", 0), max(runs.values(), default=0)
    if best < 2 and spaces > best:
        return " "
    return next((s for s, run in runs.items() if run == best > 0 or 2 * run >= max(best, 4)), ",")
