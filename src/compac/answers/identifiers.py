"""Columns that could be a feature, or could only identify the rows."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from compac.fast.columns import Column

_KEY = re.compile(
    r"^id\b|id$|#$|^unnamed\b|\b(index|idx|key|code|serial|no|nr|num|number|row|record|obs|case|"
    r"sample|subject|participant|patient|respondent)$"
)
# A time, or a variable of mathematics, is a feature even if it counts up.
_QUANTITY = re.compile(
    r"\b(age|year|month|week|day|date|hour|minute|second|(date)?time(stamp)?)s?\b|^[a-ht-z]$"
)
_SAMPLE = 1000  # rows, evenly spread, that are read exactly. They decide only whether to ask


def _words(name: str) -> str:
    """`PatientNo.` and `patient_no_2` are both `patient no`."""
    return " ".join(re.findall(r"[^\W\d_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def is_key(name: str) -> bool:
    return bool(_KEY.search(_words(name)))


def is_label(name: str) -> bool:
    return _words(name) in ("label", "target", "class", "outcome", "response")


def could_identify(names: Sequence[str], k: int, column: Callable[[int], Column | None]) -> bool:
    """Whether feature k has whole numbers under a key's name, or comes first and numbers the rows.

    To number them is to give five or more a number each: nearly consecutive ones, or long codes.
    """
    has_key = is_key(names[k])
    may_count = k == 0 and not _QUANTITY.search(_words(names[k]))
    if len(names) < 2 or not (has_key or may_count) or (found := column(k)) is None:
        return False
    values = [found.value(row) for row in range(0, len(found), 1 + len(found) // _SAMPLE)]
    if not all(x.denominator == 1 and x >= 0 for x in values):
        return False
    distinct = len(np.unique(found.keys))
    if has_key:
        return distinct > 2
    low, high = (found.value(int(at(found.keys))) for at in (np.argmin, np.argmax))
    are_codes = len(str(low)) == len(str(high)) > 4 and any(x.numerator % 10 for x in values)
    return distinct == len(found) > 4 and (high - low < 2 * distinct or are_codes)
