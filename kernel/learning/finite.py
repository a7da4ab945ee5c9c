"""Finite classes: shattering, the growth function and VC dimension."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations, product
from typing import TypeAlias, TypeVar

from compac.kernel.errors import natural, require
from compac.kernel.learning.samples import Hypothesis, Sample

X = TypeVar("X")

Row: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class FiniteClass:
    """Hypotheses on the points 0, 1, ..., each a row of labels. Rows may repeat."""

    rows: tuple[Row, ...]

    def __post_init__(self) -> None:
        require(len(self.rows) > 0, "a class needs at least one hypothesis")
        require(all(len(row) == self.points for row in self.rows), "rows must be equally long")
        require(
            not any(isinstance(row, str) for row in self.rows), "a row must be numbers, not text"
        )

    @staticmethod
    def of(hypotheses: Iterable[Hypothesis[X, int]], points: Sequence[X]) -> "FiniteClass":
        """The restriction of some hypotheses to some points."""
        return FiniteClass(tuple(tuple(map(hypothesis, points)) for hypothesis in hypotheses))

    @property
    def points(self) -> int:
        return len(self.rows[0])

    def hypotheses(self) -> list[Hypothesis[int, int]]:
        return [row.__getitem__ for row in self.rows]

    def realizes(self, sample: Sample[int, int]) -> bool:
        """Whether the sample is realizable: whether it lies in the graph of some hypothesis."""
        examples = list(sample)
        self._check_points([x for x, _ in examples])
        return any(all(row[x] == y for x, y in examples) for row in self.rows)

    def traces(self, points: Sequence[int]) -> set[Row]:
        """The labellings that the class gives to some points."""
        self._check_points(points)
        return {tuple([row[x] for x in points]) for row in self.rows}

    def missing_pattern(self, points: Sequence[int]) -> Row | None:
        """The first labelling by 0 and 1 that no hypothesis gives, or None if there is none."""
        require(self._has_0_and_1, "a class shatters with the labels 0 and 1: rename its labels")
        seen = self.traces(points)
        return next((p for p in product((0, 1), repeat=len(points)) if p not in seen), None)

    def shatters(self, points: Sequence[int]) -> bool:
        return self.missing_pattern(points) is None

    def growth(self, size: int) -> int:
        """The most labellings that any `size` points get."""
        subsets = combinations(range(self.points), min(natural(size, "a size"), self.points))
        return max(len(self.traces(points)) for points in subsets)

    def largest_shattered(self) -> tuple[int, ...]:
        """The witness to the VC dimension. Each larger set has a `missing_pattern`."""
        best: tuple[int, ...] = ()
        while True:
            larger = combinations(range(self.points), len(best) + 1)
            found = next(filter(self.shatters, larger), None)
            if found is None:
                return best
            best = found

    def vc_dimension(self) -> int:
        return len(self.largest_shattered())

    def _check_points(self, points: Sequence[int]) -> None:
        count = self.points
        require(all(0 <= x < count for x in points), "the class has no point with that number")

    @cached_property
    def _has_0_and_1(self) -> bool:
        """A class with a single label counts, since it shatters no point under any naming."""
        labels = set(chain(*self.rows))
        return len(labels) < 2 or {0, 1} <= labels
