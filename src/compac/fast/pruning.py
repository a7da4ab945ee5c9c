"""Branch and prune: an index in ℝ^k that certainly fits named points, from a class's leeway."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import cycle
from math import ceil, isqrt
from typing import Generic, TypeAlias, TypeVar

from flint import fmpq

from compac.fast.entries import doublings
from compac.fast.numerals import to_flint
from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational, exactly, tolerance
from compac.kernel.analysis.spaces import Vector
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.learning.presentation import Presentation
from compac.kernel.learning.samples import Sample

Index = TypeVar("Index")
X = TypeVar("X")

_FIRST_TESTS = 4


@dataclass
class _Cell:
    """The indices within `radii` of a centre. It was made in `level` steps.

    Of the first `seen` tests, those that are `open` may change their label inside it.
    """

    centre: Vector
    radii: Vector
    level: int = 0
    open: Sequence[int] = ()
    seen: int = 0
    is_split: bool = False

    @property
    def precision(self) -> int:
        """Of entries that err by far less than the cell's size."""
        bits = ceil(1 / max(self.radii)).bit_length() + 4
        return max(8, 1 << bits.bit_length())

    def beside(self, axis: int, steps: Rational, radius: Rational) -> Iterator["_Cell"]:
        """Two cells, at that distance each way along an axis."""
        for way in (-steps, steps):
            centre, radii = list(self.centre), list(self.radii)
            centre[axis], radii[axis] = centre[axis] + way, radius
            yield _Cell(tuple(centre), tuple(radii), self.level + 1, self.open, self.seen)

    def halves(self) -> Iterator["_Cell"]:
        radius = max(self.radii)
        return self.beside(self.radii.index(radius), radius / 2, radius / 2)


def _tiles(dimension: int) -> Iterator[list[_Cell]]:
    """Cells that cover all indices: a cube, and then slabs that double it along each axis."""
    covered = _Cell((Rational(0),) * dimension, (Rational(1),) * dimension)
    yield [_Cell(covered.centre, covered.radii)]
    while True:
        axis = covered.radii.index(radius := min(covered.radii))
        yield list(covered.beside(axis, 3 * radius / 2, radius / 2))
        covered.radii = (*covered.radii[:axis], 2 * radius, *covered.radii[axis + 1 :])
        covered.level += 1


@dataclass
class _Judge(Generic[Index, X]):
    """Cells meet only a few examples, the `tests`. One that refutes a centre joins them."""

    presentation: Presentation[Index, X]
    shaped: Callable[[Vector], Index]
    sample: Sample[Name[X], int]
    tests: list[int]

    def doubt(self, cell: _Cell) -> Rational | None:
        """How far the centre's worst mistake holds. None if that is all through the cell."""
        rule, leeway = self.presentation.rule, self.presentation.leeway
        index, radius, precision = self.shaped(cell.centre), max(cell.radii), cell.precision
        still_open, worst = [], Rational(0)
        for example in [*reversed(self.tests[cell.seen :]), *cell.open]:
            point, wanted = self.sample[example]
            label, room = rule(index, x := point(precision))
            room = exactly(room) / 2 if leeway is None else exactly(leeway(index, x))
            if radius < room and radius < 1:
                if label != wanted:
                    return None
                continue
            still_open.append(example)
            if label != wanted:
                worst = max(worst, room)
        cell.open, cell.seen = still_open, len(self.tests)
        return worst

    def passes(self, cell: _Cell) -> bool:
        """Whether an entry of each name shows that the centre is right."""
        index = self.shaped(cell.centre)
        errors = [(n, tolerance(n)) for n in doublings(cell.precision + 1)]
        for example, (point, wanted) in enumerate(self.sample):
            answers = ((self.presentation.rule(index, point(n)), e) for n, e in errors)
            if next((label for (label, room), e in answers if room >= e), None) != wanted:
                self.tests += [] if example in self.tests else [example]
                return False
        return True


_Queue: TypeAlias = list[tuple[fmpq | int, int, _Cell]]


class _Frontier:
    """The cells that may hold an answer, in several orders that take turns.

    A cell looks good if its worst mistake holds through a small `share` of it. A large cell always
    does where the leeway has a cap, so in the `near` order a radius counts as 1 at most. A `dive`
    keeps to the better half of its last cell, which finds a thin gap. By `level`, no cell waits for
    ever.
    """

    _TURNS = ("dive", "near", "dive", "share", "dive", "near", "level", "share")

    def __init__(self, dimension: int) -> None:
        self._tiles, self._is_diving = _tiles(dimension), False
        self._queues = {order: _Queue() for order in self._TURNS}

    def add(self, cell: _Cell, worst: Rational, visit: int) -> None:
        distance, radius = to_flint(worst), to_flint(max(cell.radii))
        ranks: dict[str, fmpq | int] = {"level": cell.level, "share": distance / radius}
        ranks["near"] = distance / radius if radius < 1 else distance
        for order, rank in (ranks | ({"dive": distance} if self._is_diving else {})).items():
            heappush(self._queues[order], (rank, visit, cell))

    def __iter__(self) -> Iterator[_Cell]:
        for turn, order in enumerate(cycle(self._TURNS), 1):
            self._is_diving = order == "dive"
            queue = self._queues[order] or self._queues["near"]
            if not queue or isqrt(turn) ** 2 == turn:
                self._is_diving = False
                yield from next(self._tiles)
            elif not (cell := heappop(queue)[2]).is_split:
                cell.is_split = True
                if self._is_diving:
                    self._queues["dive"].clear()
                yield from cell.halves()


def branch_and_prune(
    presentation: Presentation[Index, X],
    shaped: Callable[[Vector], Index],
    dimension: int,
    sample: Sample[Name[X], int],
    fuel: int,
) -> Outcome[Vector]:
    """Halves cells of indices, and drops those in which some label is wrong all through.

    Fuel only stops it, at that many cells or that precision, so more fuel keeps an answer.
    """
    some = range(0, len(sample), len(sample) // _FIRST_TESTS + 1)
    judge, frontier = _Judge(presentation, shaped, sample, list(some)), _Frontier(dimension)
    for visit, cell in zip(range(fuel), frontier, strict=False):
        if cell.precision >= fuel:
            break
        if (worst := judge.doubt(cell)) is not None:
            if worst == 0 and judge.passes(cell):
                return Done(cell.centre)
            frontier.add(cell, worst, visit)
    return Pending()
