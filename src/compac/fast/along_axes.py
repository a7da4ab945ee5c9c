"""The first threshold, stump or box that fits named points, found without walking the list.

What has been read of a point confines it to an open box. A *solver* takes those boxes, and gives
the first ideal point that they don't show to be wrong. If that one is certainly right, it is the
answer. If not, the points in doubt are read further, which confirms it or rules it out.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, TypeVar

from flint import fmpq

from compac.fast.entries import doublings, entry_of
from compac.fast.numerals import from_flint, to_flint
from compac.fast.simplest import simplest_between
from compac.kernel.analysis.names import Name, reading_order
from compac.kernel.analysis.rational import RATIONALS, Rational
from compac.kernel.analysis.spaces import Vector
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.learning.samples import Sample

X = TypeVar("X")

Bounds: TypeAlias = list[fmpq]
"""Strict lower bounds on x₁, -x₁, x₂, -x₂, ... Each is a *side*, and side j is opposite j ^ 1."""

Cuts: TypeAlias = dict[int, fmpq]
"""A hypothesis that gives the label 1 where each of some sides is above its cut."""

Place: TypeAlias = tuple[int, fmpq, bool]
"""Compares as the position of a rational in `RATIONALS` does."""

Solver: TypeAlias = Callable[[Sequence[Bounds], Sequence[Bounds], int], tuple[Vector, Cuts] | None]
"""From the ones, the zeros and the dimension. It gives None if every index is wrong."""


def _place(q: fmpq) -> Place:
    return int(max(abs(q.p), q.q)) if q else 0, abs(q), q < 0


class _Cut(NamedTuple):
    place: Place
    value: fmpq


def _first_cut(side: int, low: fmpq | None, high: fmpq | None) -> _Cut:
    """On an odd side the index has the cut's negative, which is as simple."""
    ends = (None if end is None else from_flint(end) for end in (low, high))
    value = to_flint(simplest_between(*ends))
    return _Cut(_place(-value if side % 2 else value), value)


def _ceiling(ones: Sequence[Bounds], side: int) -> fmpq:
    """A cut from here up certainly leaves out a 1."""
    return -max(bounds[side ^ 1] for bounds in ones)


def _lone_cut(ones: Sequence[Bounds], zeros: Sequence[Bounds], side: int) -> _Cut | None:
    low = max(bounds[side] for bounds in zeros) if zeros else None
    high = _ceiling(ones, side) if ones else None
    return _first_cut(side, low, high) if low is None or high is None or low < high else None


def _entry(side: int, cut: fmpq) -> Rational:
    return from_flint(-cut if side % 2 else cut)


def threshold(
    ones: Sequence[Bounds], zeros: Sequence[Bounds], dimension: int
) -> tuple[Vector, Cuts] | None:
    cut = _lone_cut(ones, zeros, 0)
    return cut and ((_entry(0, cut.value),), {0: cut.value})


def stump(
    ones: Sequence[Bounds], zeros: Sequence[Bounds], dimension: int
) -> tuple[Vector, Cuts] | None:
    """A feature's position is its number, and a direction's is 0 or 1."""
    found = [
        (max(cut.place, _place(to_flint(RATIONALS(max(divmod(side, 2)))))), side, cut.value)
        for side in range(2 * dimension)
        if (cut := _lone_cut(ones, zeros, side))
    ]
    if not found:
        return None
    _, side, value = min(found)
    return (Rational(side // 2), Rational((-1) ** side), _entry(side, value)), {side: value}


def _cuts_against(zeros: Sequence[Bounds], side: int, ceiling: fmpq, cut: _Cut) -> dict[int, _Cut]:
    """For each 0 that this side can shut out, the first cut that does. `cut` is the very first."""
    cuts = {}
    within_reach = [row for row, bounds in enumerate(zeros) if bounds[side] < ceiling]
    for row in sorted(within_reach, key=lambda row: zeros[row][side]):
        if cut.value <= zeros[row][side]:
            cut = _first_cut(side, zeros[row][side], ceiling)
        cuts[row] = cut
    return cuts


def box(
    ones: Sequence[Bounds], zeros: Sequence[Bounds], dimension: int
) -> tuple[Vector, Cuts] | None:
    """Boxes come in order of their latest end, and then in dictionary order.

    Each 0 is shut out by the side that can do so earliest, and the latest of those is the least
    latest end. Then each side in turn moves in only for the zeros that no later side can take.
    """
    sides = range(2 * dimension)
    if not ones:
        return (Rational(0),) * len(sides), dict.fromkeys(sides, fmpq(0))
    ceilings = [_ceiling(ones, side) for side in sides]
    loosest = [_first_cut(side, None, ceilings[side]) for side in sides]
    options: list[list[tuple[int, _Cut]]] = [[] for _ in zeros]
    for side in sides:
        for row, cut in _cuts_against(zeros, side, ceilings[side], loosest[side]).items():
            options[row].append((side, cut))
    if not all(options):
        return None
    latest = max([*loosest, *(min(cut for _, cut in some) for some in options)]).place
    last_chances: list[list[tuple[Bounds, _Cut]]] = [[] for _ in sides]
    for bounds, some in zip(zeros, options, strict=True):
        side, cut = next(option for option in reversed(some) if option[1].place <= latest)
        last_chances[side].append((bounds, cut))
    cuts: Cuts = {}
    for side in sides:
        chosen = loosest[side]
        for bounds, cut in last_chances[side]:
            if cut.value > chosen.value and all(bounds[j] >= cuts[j] for j in cuts):
                chosen = cut
        cuts[side] = chosen.value
    return tuple(_entry(side, cuts[side]) for side in sides), cuts


def _bounds(entry: list[fmpq], error: fmpq) -> Bounds:
    return [side - error for x in entry for side in (x, -x)]


@dataclass
class _Reading:
    bounds: Bounds
    unread: Iterator[int] | None = None

    def label(self, cuts: Cuts) -> bool | None:
        bounds, is_inside = self.bounds, True
        for side, cut in cuts.items():
            if bounds[side] < cut:
                if -bounds[side ^ 1] <= cut:
                    return False
                is_inside = False
        return is_inside or None


def _by_label(
    sample: Sample[Name[X], int], known: Sequence[Bounds]
) -> tuple[list[Bounds], list[Bounds]]:
    pairs = list(zip(known, sample, strict=True))
    return [b for b, (_, y) in pairs if y], [b for b, (_, y) in pairs if not y]


def first(
    solve: Solver, dimension: int, sample: Sample[Name[X], int], fuel: int
) -> Outcome[Vector]:
    """If it is pending with no `example`, then no index fits."""
    if sample and not fuel:
        return Pending(example=0)
    start = max(min(32, fuel - 1), 0)  # which nearly always leaves one round
    error = fmpq(1, 1 << start)
    readings = [
        _Reading(_bounds(entry_of(point, start, dimension, example), error))
        for example, (point, _) in enumerate(sample)
    ]

    def settled(example: int, cuts: Cuts) -> bool | None:
        reading = readings[example]
        while (label := reading.label(cuts)) is None:
            reading.unread = reading.unread or reading_order(fuel)
            if (precision := next(reading.unread, None)) is None:
                break
            entry = entry_of(sample[example][0], precision, dimension, example)
            reading.bounds[:] = map(max, reading.bounds, _bounds(entry, fmpq(1, 1 << precision)))
        return label

    ones, zeros = _by_label(sample, [reading.bounds for reading in readings])
    while found := solve(ones, zeros, dimension):
        index, cuts = found
        if not ones and solve is box:
            return Done(index)  # which is empty, even for a point on its corner
        labels = [settled(example, cuts) for example in range(len(sample))]
        if all(label in (None, y) for label, (_, y) in zip(labels, sample, strict=True)):
            return Pending(example=labels.index(None)) if None in labels else Done(index)
    return Pending()


def surely(
    solve: Solver, dimension: int, sample: Sample[Name[X], int], fuel: int
) -> Outcome[Vector]:
    """The first index that entries of one precision show to be right. No boundary holds it up."""
    for precision in doublings(fuel):
        error = fmpq(1, 1 << precision)
        entries = [entry_of(x, precision, dimension, k) for k, (x, _) in enumerate(sample)]
        # With each box turned inside out, what isn't certainly wrong is certainly right.
        if found := solve(*_by_label(sample, [_bounds(x, -error) for x in entries]), dimension):
            return Done(found[0])
        if not solve(*_by_label(sample, [_bounds(x, error) for x in entries]), dimension):
            break
    return Pending()
