"""Sample sizes, and inputs for the results about enumerable classes on ℕ."""

from dataclasses import dataclass
from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import FiniteClass
from compac.strategies import (
    Draw,
    Timetable,
    domain,
    finite_classes,
    indices,
    integers,
    labellings,
    lists,
    partial_functions,
    samples,
    sized,
)
from compac.strategies.reasons import COUNTS, SOLVED


@dataclass(frozen=True)
class Table:
    """Row k holds the labels of h_k, and the rows repeat. Row `target` labels the `points`."""

    rows: list[list[int]]
    target: int
    points: list[int]


@domain(
    "any labels that {count} hypotheses give to {size} points, and any of them as the target of "
    "one example at each point"
)
def _tables(draw: Draw, count: int, size: int) -> Table:
    rows = [[draw.integer(0, 1) for _ in range(size)] for _ in range(count)]
    if not draw.searching:
        return Table(rows, draw.index(count), list(range(size)))
    points = draw(lists(indices(size - 1), max_size=2 * size))
    return Table(rows, count - 1 - draw.index(count), points)


def _late_fit(draw: Draw) -> Table:
    target = draw.towards(0, 2_400)
    return Table([[0]] * target + [[1]], target, [0])


def _told_apart_last(draw: Draw) -> Table:
    size = draw.towards(1, 1_300)
    return Table([[0] * size, [0] * (size - 1) + [1]], 1, list(range(size)))


def _one_more_positive(draw: Draw) -> list[tuple[int, int]]:
    """The last example adds a point to the set, or contradicts all the others."""
    return [(0, 0)] * draw.towards(0, 1_300) + [(draw.index(2), 1)]


def _slow_labels(draw: Draw) -> Timetable:
    return Timetable(tuple((draw.towards(0, 1_300), draw.index(2)) for _ in range(2)))


_TABLES = _tables(sized(8, quick=3, proof=4, deep=6), sized(4, quick=2, proof=2, deep=3))
TableOfLabels = Annotated[Table, large_cases(_TABLES, _late_fit, _told_apart_last, turns=3)]
_SAMPLES = samples(sized(5, quick=2, proof=3), max_size=sized(7, quick=2, proof=3, deep=5))
SampleOnFivePoints = Annotated[
    list[tuple[int, int]],
    large_cases(_SAMPLES.tuned(no_crosshair=COUNTS), _one_more_positive, turns=3),
]

_SLOW = partial_functions(period=2, time=sized(8, quick=1, proof=8), top=1)
SlowProgram = Annotated[
    Timetable, large_cases(_SLOW.tuned(no_crosshair=COUNTS, effort=0.5), _slow_labels)
]
"""On each point it gives a label after some steps, or never."""
TwoLabels = Annotated[tuple[int, ...], labellings(2)]
_BITS = lists(indices(1), max_size=sized(3, quick=1, proof=2))
ZerosAndOnes = Annotated[list[int], large_cases(_BITS, lambda _: [0, 1])]

_POINTS = sized(3, quick=2, proof=2, deep=3)
_WEIGHTS = lists(
    integers(1, sized(4, quick=1, proof=2, large=2**70)), min_size=_POINTS, max_size=_POINTS
)
_LABELS = lists(indices(1), min_size=_POINTS, max_size=_POINTS)
ClassOnWeightedPoints = Annotated[FiniteClass, finite_classes(_POINTS)]
WeightOfEachPoint = Annotated[list[int], _WEIGHTS.tuned(effort=0.6)]
LabelOfEachPoint = Annotated[list[int], _LABELS.tuned(no_enumeration=SOLVED)]


def _slow_programs(draw: Draw) -> Timetable:
    return Timetable(((draw.towards(0, 2_400), 0),) * _POINTS)


_TIMES = partial_functions(period=_POINTS, time=sized(12, quick=2, proof=4, deep=5), top=0)
RunningTimes = Annotated[Timetable, large_cases(_TIMES, _slow_programs, turns=6)]
"""Each point is a program. Its entry starts with its running time, or is None if it never halts."""
