"""Reads the names of points of ℝ^d, for the searches that work in FLINT's numbers."""

from collections.abc import Iterator
from typing import TypeVar

from flint import fmpq

from compac.fast.numerals import to_flint
from compac.kernel.analysis.names import Name
from compac.kernel.errors import InvalidArgument
from compac.kernel.learning.classes import as_vector

X = TypeVar("X")


def entry_of(point: Name[X], precision: int, dimension: int, example: int) -> list[fmpq]:
    """On the line, an entry may be a number."""
    entry = as_vector(point(precision))
    if len(entry) != dimension:
        raise InvalidArgument(f"example {example} has dimension {len(entry)}, and not {dimension}")
    return list(map(to_flint, entry))


def doublings(fuel: int) -> Iterator[int]:
    """The precisions 8, 16, 32, ... below the fuel. More fuel only adds to their end."""
    return (1 << k for k in range(3, max(fuel - 1, 0).bit_length()))
