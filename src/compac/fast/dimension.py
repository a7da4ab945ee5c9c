"""VC dimension of a 0/1 table, by depth-first search on sets of rows held as bits."""

from collections.abc import Iterable, Iterator, Sequence

from compac.kernel.errors import LimitExceeded, require

MAX_CELLS = 10**7
MAX_SPLITS = 10**8
"""The search gives up after splitting this many groups of 512 rows, about half a minute's work."""


def _split(groups: list[int], ones: int) -> Iterator[int]:
    for group in groups:
        yield (half := group & ones)
        yield group ^ half


def largest_shattered(rows: Sequence[str]) -> tuple[int, ...]:
    """The first of the largest shattered sets of columns. A row is a string of 0s and 1s."""
    require(len(rows) > 0, "a class needs at least one row")
    width = len(rows[0])
    if len(rows) * width > MAX_CELLS:
        raise LimitExceeded(f"a table may have at most {MAX_CELLS:,} cells")
    distinct = list(dict.fromkeys(rows))
    text, everyone = "".join(distinct), (1 << len(distinct)) - 1
    columns: dict[int, int] = {}
    for column in range(width):
        ones = int(text[column::width], 2)
        # Two columns that are equal or opposite can't both be in a shattered set.
        columns.setdefault(min(ones, everyone ^ ones), column)
    best: tuple[int, ...] = ()
    budget = MAX_SPLITS // (1 + len(distinct) // 512)

    def extend(chosen: tuple[int, ...], halves: Iterable[int], usable: list[int]) -> None:
        """`halves` yields the rows of each pattern on `chosen`. Most calls end after a few."""
        nonlocal best, budget
        # To beat the best, each half of a group must still hold this many rows.
        room, groups = 1 << max(len(best) - len(chosen), 0), []
        for group in halves:
            budget -= len(usable)
            if room == 1:
                usable = [ones for ones in usable if 0 != group & ones != group]
            else:
                most = group.bit_count() - room
                usable = [ones for ones in usable if room <= (group & ones).bit_count() <= most]
            if len(chosen) + len(usable) <= len(best):
                return
            groups.append(group)
        groups.sort(key=int.bit_count)  # the smallest is the likeliest to rule a column out
        for place, ones in enumerate(usable):
            if budget < 0:
                raise LimitExceeded(
                    f"this table is past the search's limit; its dimension is {len(best)} or more"
                )
            larger = (*chosen, columns[ones])
            if len(larger) > len(best):
                best = larger
            if len(chosen) + len(usable) - place <= len(best):
                return
            extend(larger, _split(groups, ones), usable[place + 1 :])

    extend((), [everyone], list(columns))
    return best
