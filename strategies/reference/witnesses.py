"""Witnesses written out as tables, and what brute force says of them."""

from dataclasses import dataclass
from itertools import product

from compac.kernel.learning.finite import Row
from compac.theory.witnesses import DimensionWitness, LabelPairs, Points


@dataclass(frozen=True)
class WitnessTable:
    """The pattern that a witness names for each question about the first few points."""

    k: int
    labels: int
    points: int
    patterns: dict[tuple[Points, LabelPairs], Row]

    def witness(self) -> DimensionWitness:
        return DimensionWitness(self.k, lambda some, pairs: self.patterns[some, pairs], self.labels)

    def avoided_by(self, row: Row, below: int) -> bool:
        return all(
            some[-1] >= below or tuple(row[x] for x in some) != pattern
            for (some, _), pattern in self.patterns.items()
        )

    def members(self) -> list[Row]:
        """The largest class that this is a witness for. It may be empty."""
        rows = product(range(self.labels), repeat=self.points)
        return [row for row in rows if self.avoided_by(row, self.points)]

    def good(self, points: int) -> list[Row]:
        """The good functions, straight from their definition."""
        return [
            row
            for row in product(range(self.labels), repeat=points)
            if self.avoided_by(row, max((x for x, y in enumerate(row) if y != 0), default=0))
        ]
