"""The VC dimension of a 0/1 table."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any

from compac.answers.tables.labels import bit_of
from compac.fast.certifying import Budget, Checks
from compac.fast.checked_dimension import checked_shattered
from compac.kernel import InvalidArgument
from compac.kernel.errors import require


@dataclass(frozen=True, repr=False)
class Shattering:
    """These columns, counted from 0, are shattered, and no larger set is.

    `unconfirmed` has a clause for each of those two parts that rests on the search.
    """

    shattered: tuple[int, ...]
    unconfirmed: tuple[str, ...] = field(kw_only=True, compare=False)

    @property
    def certified(self) -> bool:
        return not self.unconfirmed

    @property
    def _standing(self) -> str:
        if self.certified:
            return "Certified by the core."
        return f"Not certified: {'; '.join(self.unconfirmed)}."

    @property
    def dimension(self) -> int:
        return len(self.shattered)

    def __repr__(self) -> str:
        found = f"VC dimension {self.dimension}: the columns {list(self.shattered)} are shattered."
        return f"{found}\n{self._standing}"


def shattering(
    rows: Sequence[Sequence[str]], place: Callable[[int, int], str], certify: bool
) -> Shattering:
    bits = {cell: bit_of(cell) for cell in set().union(*rows)}
    for k, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InvalidArgument(
                f"{place(k, 0)}: this row has {len(row)} entries, and the first has {len(rows[0])}"
            )
        if None in bits.values() and (
            bad := [j for j, cell in enumerate(row) if bits[cell] is None]
        ):
            way_out = "Mend it, or delete its column"
            if bad[0] == 0 and not isinstance(row, str):
                way_out = (
                    "If this column names the rows, delete it, or in a file leave its heading empty"
                )
            raise InvalidArgument(
                f"{place(k, bad[0])}: {row[bad[0]][:40]!r} is not 0 or 1. {way_out}"
            )
    require(len({0, -1} & set(bits.values())) < 2, "the table has both 0 and -1: write one of them")
    digit = {cell: "1" if bit == 1 else "0" for cell, bit in bits.items()}
    checks = Checks(Budget.of(certify))
    found = checked_shattered(["".join(map(digit.__getitem__, row)) for row in rows], checks)
    return Shattering(found, unconfirmed=tuple(checks.unconfirmed))


def vc(rows: Any, *, certify: bool = False) -> Shattering:
    """The VC dimension of a class with a row for each hypothesis and a column for each point.

    A row is a string such as "0110", a list, or a row of an array. The core checks the answer if
    that takes about a second or less, and with `certify`, however long it takes.
    """
    require(
        hasattr(rows, "__iter__") and not isinstance(rows, (str, Mapping)), "give a list of rows"
    )
    listed = rows.to_numpy() if hasattr(rows, "to_numpy") else rows
    listed = listed.tolist() if hasattr(listed, "tolist") else list(listed)
    require(
        all(hasattr(row, "__iter__") and not isinstance(row, (Set, Mapping)) for row in listed),
        'each row must be a list of labels, or a string such as "0110"',
    )
    return shattering(
        [row if isinstance(row, str) else list(map(str, row)) for row in listed],
        lambda k, j: f"rows[{k}][{j}]",
        certify,
    )
