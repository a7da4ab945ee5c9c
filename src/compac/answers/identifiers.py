"""Columns that could be a feature, or could only identify the rows."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from compac.fast.columns import Column

_KEY = re.compile(
    r"^id\b|id$|#$|^unnamed\b|\b(index|idx|key|code|serial|no|nr|num|number|row|record|obs|case|"
    r"sample|subject|participant|patient)$"
)
_TIME = re.compile(r"\b(age|year|month|week|day|date|hour|minute|second|(date)?time(stamp)?)s?\b")
_SAMPLE = 1000  # rows, evenly spread, that are read exactly. They decide only whether to ask


def _words(name: str) -> str:
    """`PatientNo.` and `patient_no_2` are both `patient no`."""
    return " ".join(re.findall(r"[^\W\d_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def is_key(name: str) -> bool:
    return bool(_KEY.search(_words(name)))


def could_identify(names: Sequence[str], k: int, column: Callable[[int], Column | None]) -> bool:
    """Whether feature k has whole numbers under a key's name, or distinct ones and comes first.

    A time, such as a year or an age, is a feature wherever it stands.
    """
    if len(names) < 2 or not (is_key(names[k]) or (k == 0 and not _TIME.search(_words(names[k])))):
        return False
    if (found := column(k)) is None:  # it has reals
        return False
    values = map(found.value, range(0, len(found), 1 + len(found) // _SAMPLE))
    if not all(x.denominator == 1 and x >= 0 for x in values):
        return False
    distinct = len(np.unique(found.keys))
    return distinct > 2 and (is_key(names[k]) or distinct == len(found))
