"""The core checks a largest shattered set of columns. Work is counted as in `certifying`."""

from collections.abc import Sequence
from math import comb

from compac.fast import dimension
from compac.fast.certifying import Checks, confirm
from compac.kernel import FiniteClass
from compac.kernel.learning.certificates import shatters_none_of_size


def checked_shattered(rows: Sequence[str], checks: Checks) -> tuple[int, ...]:
    """`largest_shattered`. The core counts the rows, or else tries each set of one more column."""
    found = dimension.largest_shattered(rows)
    distinct, width, size = list(dict.fromkeys(rows)), len(rows[0]), len(found) + 1
    claimed = f"the columns {list(found)} are shattered"
    confirm(all(0 <= column < width for column in found), claimed)
    one_set = 10 + len(distinct) * (size + 8) // 24
    if checks.affords(3 * one_set + 3 * min(2**size, len(distinct)), "the shattered set"):
        part = FiniteClass(tuple(tuple([int(row[k]) for k in found]) for row in distinct))
        confirm(part.shatters(range(len(found))), claimed)
    sets = comb(width, size) if 2**size <= len(distinct) else 0
    work, claimed = len(distinct) * width // 6 + sets * one_set, "no larger set is shattered"
    if size <= width and checks.affords(work, f"that {claimed}"):
        table = FiniteClass(tuple(tuple(map(int, row)) for row in distinct))
        confirm(shatters_none_of_size(table, size), claimed)
    return found
