"""Labels, distances and what a name says of them, worked out with none of the kernel."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import Any, TypeAlias

from compac.oracle.spaces import CYLINDER
from compac.strategies.reference.geometry import REFERENCES, ReferenceClass, Region, table_reference

Numerals: TypeAlias = Sequence[str]


def fractions(numerals: Numerals) -> list[Fraction]:
    return list(map(Fraction, numerals))


def reference_of(of: dict[str, Any]) -> ReferenceClass:
    return table_reference(of["rows"]) if "rows" in of else REFERENCES[of["kind"]]


def distance(space: str, a: Sequence[Fraction], b: Sequence[Fraction]) -> Fraction:
    gaps = [abs(x - y) for x, y in zip_longest(a, b, fillvalue=Fraction(0))]
    if space == "cantor":
        return Fraction(1, 2 ** gaps.index(Fraction(1))) if any(gaps) else Fraction(0)
    return max(gaps) if space == "reals" else Fraction(any(gaps))


def label_near(
    of: dict[str, Any], index: Sequence[Fraction], x: Sequence[Fraction], reach: Fraction
) -> tuple[int, bool]:
    """A point's label, and whether some small ball has it. For reals the radius is `reach`."""
    if of["kind"] == CYLINDER:
        return int([*x, *[0] * len(index)][: len(index)] == list(index)), True
    reference = reference_of(of)
    ball = [(c - reach, c + reach) for c in x]
    is_mixed = reference.meets is not None and all(reference.meets(index, ball, True))
    return int(reference.label(index, x)), not is_mixed


@lru_cache(128)  # a search asks about each name once for each ideal point
def _allowed_by(name: tuple[Numerals, ...]) -> Region:
    """The open box of the points that could have this name."""
    return [
        (
            max(Fraction(entry) - Fraction(1, 2**n) for n, entry in enumerate(entries)),
            min(Fraction(entry) + Fraction(1, 2**n) for n, entry in enumerate(entries)),
        )
        for entries in zip(*name, strict=True)
    ]


def knowledge(
    of: dict[str, Any], index: Numerals, name: Sequence[Numerals]
) -> tuple[int | None, bool]:
    """The label if it is certain, and whether it is plain."""
    reference, exact = reference_of(of), fractions(index)
    if reference.meets is None:
        return int(reference.label(exact, fractions(name[0]))), True
    zero, one = reference.meets(exact, _allowed_by(tuple(map(tuple, name))), False)
    reach = Fraction(4, 2 ** (len(name) - 1))
    # "Within" is read as closed, which asks the least of an implementation.
    near_zero, near_one = reference.meets(
        exact, [(x - reach, x + reach) for x in fractions(name[-1])], True
    )
    return (int(one) if zero != one else None), near_zero != near_one
