"""Finite classes whose labellings are known, by brute force or by construction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, combinations_with_replacement, product

from compac.kernel import (
    FiniteClass,
    Presentation,
    Rational,
    Row,
    Vector,
    boxes,
    halfspaces,
    stumps,
    thresholds,
)
from compac.strategies import Draw, domain


def subsets(points: int) -> list[tuple[int, ...]]:
    """Each set of those points. The smaller sets come first."""
    return [some for size in range(points + 1) for some in combinations(range(points), size)]


@dataclass(frozen=True)
class PuncturedCube:
    """Every labelling of the last `free` points but the one that is all ones.

    Before them come `blank` points that are always 0, and `marked` ones. Each of those is 1 in a
    single further hypothesis, which is 1, …, 1, 0 on the free points. With any, `free` is over 2.
    """

    blank: int
    marked: int
    free: int

    @property
    def free_points(self) -> tuple[int, ...]:
        return tuple(range(self.blank + self.marked, self.blank + self.marked + self.free))

    def rows(self) -> tuple[Row, ...]:
        before, corners = self.blank + self.marked, list(product((0, 1), repeat=self.free))[:-1]
        marks = [(0,) * x + (1,) + (0,) * (before - x - 1) for x in range(self.blank, before)]
        return (*(m + corners[-1] for m in marks), *((0,) * before + row for row in corners))


@domain("a cube on 3 to 5 points less a corner, after 0 to 2 blank and 0 to 2 marked points")
def punctured_cubes(draw: Draw) -> PuncturedCube:
    return PuncturedCube(draw.index(3), draw.index(3), 3 + draw.index(3))


@dataclass(frozen=True)
class Grid:
    """The points {0, …, side - 1}^dimension, and what each of the kernel's classes does on them."""

    side: int
    dimension: int

    @cached_property
    def thresholds(self) -> FiniteClass:
        """The thresholds on the first axis."""
        points = [Rational(x[0]) for x in self._points]
        return FiniteClass.of(map(thresholds().hypothesis, self._cutoffs), points)

    @cached_property
    def stumps(self) -> FiniteClass:
        indices = product(range(self.dimension), (1, -1), self._cutoffs)
        return self._table(stumps(self.dimension), indices)

    @cached_property
    def boxes(self) -> FiniteClass:
        sides = product(combinations_with_replacement(self._cutoffs, 2), repeat=self.dimension)
        return self._table(boxes(self.dimension), (sum(each, ()) for each in sides))

    @cached_property
    def halfspaces(self) -> FiniteClass:
        """Those with small whole weights, which are all on a line, a 3 × 3 square or a cube."""
        most = {1: 1, 2: 3, 3: 2}[self.dimension]
        indices: set[Sequence[Rational | int]] = {
            (*w, Rational(1, 2) - sum(map(int.__mul__, w, x)))
            for w in product(range(-most, most + 1), repeat=self.dimension)
            for x in self._points
        }
        nothing = (0,) * self.dimension + (-1,)
        return self._table(halfspaces(self.dimension), [nothing, *indices])

    def tails_and_functions(self, cls: FiniteClass) -> tuple[int, int]:
        """The most tails in one hypothesis's error, and the signed functions in the whole class.

        Where a hypothesis changes along an axis, its error gains a tail for each of the two labels.
        Which functions those are tails of depends on the axis, and on whether it rises or falls.
        """
        changes = [self._changes(row) for row in cls.rows]
        kinds = {(axis, rise) for each in changes for axis, _, rise in each}
        return 2 * max(map(len, changes)), 2 * len(kinds)

    def _changes(self, row: Row) -> set[tuple[int, int, int]]:
        label = dict(zip(self._points, row, strict=True))
        return {
            (axis, x[axis], rise)
            for x, axis in product(self._points, range(self.dimension))
            if (rise := label.get((*x[:axis], x[axis] + 1, *x[axis + 1 :]), label[x]) - label[x])
        }

    @property
    def _points(self) -> list[tuple[int, ...]]:
        return list(product(range(self.side), repeat=self.dimension))

    @property
    def _cutoffs(self) -> list[Rational]:
        return [Rational(2 * k - 1, 2) for k in range(self.side + 1)]

    def _table(
        self, cls: Presentation[Vector, Vector], indices: Iterable[Sequence[Rational | int]]
    ) -> FiniteClass:
        hypotheses = (cls.hypothesis(tuple(map(Rational, index))) for index in indices)
        table = FiniteClass.of(hypotheses, [tuple(map(Rational, x)) for x in self._points])
        return FiniteClass(tuple(sorted(set(table.rows))))
