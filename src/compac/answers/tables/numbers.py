"""Numbers as people write them: with a decimal point or comma, and with thousands marked."""

import re
from collections.abc import Callable, Sequence
from math import gcd

from compac.kernel import InvalidArgument
from compac.kernel.errors import require

POINT, COMMA = ".", ","

_SAME = str.maketrans(
    {"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'", "⁄": "/"}
)
_SAME |= {code: chr(code - 0xFEE0) for code in range(0xFF0B, 0xFF1A)}  # full-width forms
TRUTH = {"true": "1", "yes": "1", "false": "0", "no": "0"}
_PLAIN = re.compile(r"(?!0\d\.)-?[0-9]{1,99}(?:\.[0-9]{1,99})?(?:[eE][-+]?[0-9]{1,3})?")
_IN_THREES = re.compile(r"0|-?[1-9][0-9]{0,2}(\.[0-9]{3})?")
_NO_DIGIT = re.compile(r"\D")
_FRACTION = re.compile(r"([-+]?[0-9]{1,999}) ?/ ?(0*[1-9][0-9]{0,999})")
_DATE = re.compile(r"0\d/.*|.*/0\d|(1?\d/|0\d\.)(19|20)\d\d|(19|20)\d\d/(\d\d?|(19|20)\d\d)")


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    in_threes = rf"[1-9][0-9]{{0,2}}(?P<gap>[{other} '_])[0-9]{{3}}(?:(?P=gap)[0-9]{{3}})*"
    in_lakhs = rf"[1-9][0-9]?(?:[{other}][0-9]{{2}})+[{other}][0-9]{{3}}"
    whole = f"[0-9]*|{in_threes}|{in_lakhs}"
    return re.compile(
        rf"(?P<sign>[-+]?)(?P<whole>{whole})(?:[{mark}](?P<part>[0-9]*))?(?P<power>[eE][-+]?[0-9]{{1,4}})?"
    )


_WRITTEN = {POINT: _pattern(POINT, COMMA), COMMA: _pattern(COMMA, POINT)}


def reading(cell: str, mark: str) -> str | None:
    """The cell as a plain numeral, if it is a number with this decimal mark."""
    cell = cell if cell.isascii() else cell.translate(_SAME)
    if fraction := _FRACTION.fullmatch(cell):
        return f"{fraction[1]}/{fraction[2]}"
    found = _WRITTEN[mark].fullmatch(cell)
    if found is None or not (found["whole"] or found["part"]):
        return None
    whole = _NO_DIGIT.sub("", found["whole"]) or "0"
    decimals = f".{found['part']}" if found["part"] else ""
    return f"{found['sign']}{whole}{decimals}{found['power'] or ''}"


def is_number(cell: str) -> bool:
    return any(reading(cell, mark) is not None for mark in _WRITTEN)


def _mark(cells: Sequence[str], place: Callable[[int], str], marks: set[str], usual: bool) -> str:
    """The one that makes every cell a number. If `usual`, 1.234 alone means what it seems to."""
    either = ""
    for row, cell in enumerate(cells):
        if len(marks) == 1 and _WRITTEN[min(marks)].fullmatch(cell) and cell[-1:].isdigit():
            continue
        if not (read := {mark: numeral for mark in marks if (numeral := reading(cell, mark))}):
            require(cell != "", f"{place(row)}: the cell is empty. Fill it in, or delete the row")
            cause = "is not a number. Write a plain one, or learn from other --features"
            if is_number(cell):
                cause = f"lacks the decimal mark {min(marks)!r} of the rows above, or of --decimal"
            raise InvalidArgument(f"{place(row)}: {cell[:40]!r} {cause}")
        marks = set(read)
        if not either and len({*read.values()}) > 1 and (COMMA in cell or not usual):
            either = f"{place(row)}: {cell!r} could be {read[POINT]} or {read[COMMA]}"
    way_out = "Say which, with --decimal point or --decimal comma"
    require(len(marks) == 1 or not either, f"{either}. {way_out}")
    return POINT if POINT in marks else COMMA


def marks_thousands(cells: Sequence[str]) -> bool:
    """Whether it has such as both 950 and 1.200, as no way of printing decimals would give."""
    if not all(map(_IN_THREES.fullmatch, cells)):
        return False
    return any(map(str.isdecimal, cells)) and any(POINT in c and c[-1] == "0" for c in cells)


def read_numbers(
    cells: Sequence[str], place: Callable[[int], str], decimal: str | None, usual: bool
) -> Sequence[str]:
    """A column as plain numerals. Only `decimal` and its own cells say what 1,234 is."""
    mark = {"point": POINT, "comma": COMMA, None: None}[decimal]
    if cells[0].lower() in TRUTH:
        cells = [TRUTH.get(cell.lower(), cell) for cell in cells]
    is_plain = all(map(_PLAIN.fullmatch, cells))
    if is_plain and (mark == POINT or (not mark and usual)):
        return cells
    found = _mark(cells, place, {*(mark or _WRITTEN)}, usual)
    read = cells if is_plain and found == POINT else [reading(c, found) or "" for c in cells]
    odd = [] if mark else [n for n, x in enumerate(read) if "/" in x or _DATE.fullmatch(x)]
    varies = len({read[n].partition("/")[2] for n in odd}) > 1
    for row in odd:
        is_date = _DATE.fullmatch(cells[row])
        if is_date or (varies and "/" in read[row] and gcd(*map(int, read[row].split("/"))) > 1):
            raise InvalidArgument(
                f"{place(row)}: {cells[row]!r} could be {'a date' if is_date else 'two numbers'}. "
                "Leave the column out with --features, or give --decimal to read a number"
            )
    return read
