"""When two words are the same, and which of two labels is 1."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from unicodedata import normalize

from compac.answers.tables.numbers import COMMA, POINT, reading
from compac.kernel import InvalidArgument, Rational
from compac.kernel.errors import require

_PAIRS = [("0", "1"), ("-1", "1"), ("no", "yes"), ("false", "true"), ("n", "y"), ("f", "t")]
MISSING = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "n.d.", "?"}
COMMENT = re.compile(r"^#\s+(?!of\b)")  # as NumPy starts a header, and not as in "# of rooms"


def folded(word: str) -> str:
    return " ".join(normalize("NFKC", COMMENT.sub("", word)).casefold().split())


def _word(cell: str) -> str:
    """One spelling for all of 1, 1.0, +1 and 1,00, and for any case of a word."""
    numeral = len(cell) < 40 and (reading(cell, COMMA if COMMA in cell else POINT))
    return str(Rational(numeral)) if numeral else folded(cell)


def read_labels(
    cells: Sequence[str], place: Callable[[int], str], positive: str | None, rest: bool, flag: str
) -> tuple[list[bool], str, list[str]]:
    """The labels, how 1 is spelled, and the spellings of 0. With `rest`, there may be several.

    `flag` starts the name of an option in a message: it is empty for a call from Python.
    """
    words, counts, shown = {}, Counter[str](), dict[str, str]()
    loose = set(map(_word, islice(written := Counter(cells), 50)))
    standard = {word for pair in _PAIRS if pair[0] not in "nf" or loose == {*pair} for word in pair}

    def meaning(cell: str) -> str:
        """Only a standard pair has several spellings. T and t, with no F, are two labels."""
        return word if (word := _word(cell)) in standard else normalize("NFC", cell)

    for cell, count in written.items():
        if not cell or (cell in MISSING and cell != positive):
            cause = f"missing ({cell}), unless {flag}positive names it" if cell else "empty"
            where = place(cells.index(cell))
            raise InvalidArgument(f"{where}: the label is {cause}. Fill it in, or delete the row")
        words[cell] = meaning(cell)
        counts[words[cell]] += count
        shown.setdefault(words[cell], cell)
        if len(counts) > 50 and not rest:
            break
    if len(counts) > 2 and not rest:
        likeliest = sorted(counts, key=lambda y: (-counts[y], all(y not in p for p in _PAIRS)))
        first, second, third = (shown[word] for word in likeliest[:3])
        way_out = "pick the column with --label, or give --positive VALUE --one-vs-rest"
        raise InvalidArgument(
            f"{place(cells.index(third))}: {third[:40]!r} is a third label, after {first[:40]!r} "
            f"and {second[:40]!r}. Mend it, or "
            + (way_out if flag else "give positive= and one_vs_rest=True")
        )
    zero, usual = next((p for p in _PAIRS if {*counts} <= {*p} <= standard), ("", None))
    one = usual if positive is None else meaning(positive.strip())
    listed = " and ".join(repr(y[:40]) for y in islice(shown.values(), 6))
    known = f"{place(0)}: the labels are {listed}"
    elsewhere = ". If they are in another column, give --label" * bool(flag)
    if one is None:
        raise InvalidArgument(f"{known}. Say which is 1, with {flag}positive{elsewhere}")
    require(one in counts or one == usual, f"{known}, so {positive!r} can't be 1{elsewhere}")
    spelled = shown.pop(one, one)
    zeros = list(shown.values()) or [zero if one == usual else f"not {spelled}"]
    return [words[cell] == one for cell in cells], spelled, zeros


def bit_of(cell: str) -> int | None:
    """1, 0 or -1 for an entry of a table of labels, and None for anything else."""
    return {"1": 1, "yes": 1, "true": 1, "0": 0, "no": 0, "false": 0, "-1": -1}.get(_word(cell))
