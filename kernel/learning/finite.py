"""Finite classes: shattering, the growth function and VC dimension."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

from compac.kernel.errors import natural, require
from compac.kernel.learning.samples import Hypothesis, Sample

X = TypeVar("X")

Row: TypeAlias = tuple[int, ...]


def labelling(number: int, points: int) -> Row:
    """The one with that number, in dictionary order, of the ways to label points by 0 and 1."""
    return tuple([(number >> points - 1 - k) % 2 for k in range(points)])


def subsets(points: int, size: int) -> list[Row]:
    """Each set of `size` among that many points, as a rising tuple, in dictionary order."""
    found: list[Row] = [()]
    for chosen in range(size):
        stop = points - size + chosen + 1  # which leaves room for the rest
        found = _extended(found, stop)
    return found


def _extended(sets: list[Row], stop: int) -> list[Row]:
    return [(*some, x) for some in sets for x in range(some[-1] + 1 if some else 0, stop)]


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
        require(self._has_0_and_1(), "a class shatters with the labels 0 and 1: rename its labels")
        seen, size = self.traces(points), len(points)
        patterns = (labelling(number, size) for number in range(1 << size))
        return next((pattern for pattern in patterns if pattern not in seen), None)

    def shatters(self, points: Sequence[int]) -> bool:
        return self.missing_pattern(points) is None

    def growth(self, size: int) -> int:
        """The most labellings that any `size` points get."""
        sets = subsets(self.points, min(natural(size, "a size"), self.points))
        return max(len(self.traces(points)) for points in sets)

    def largest_shattered(self) -> tuple[int, ...]:
        """The witness to the VC dimension. Each larger set has a `missing_pattern`."""
        best: tuple[int, ...] = ()
        for size in range(1, self.points + 1):
            found = next((some for some in subsets(self.points, size) if self.shatters(some)), None)
            if found is None:
                break
            best = found
        return best

    def vc_dimension(self) -> int:
        return len(self.largest_shattered())

    def _check_points(self, points: Sequence[int]) -> None:
        count = self.points
        require(all(0 <= x < count for x in points), "the class has no point with that number")

    def _has_0_and_1(self) -> bool:
        """A class with a single label counts, since it shatters no point under any naming."""
        rows = self.rows
        has_both = all(any(label in row for row in rows) for label in (0, 1))
        return has_both or all(label == rows[0][0] for row in rows for label in row)
