"""A finite class is a table of labels.

Statement: a `FiniteClass` is a table with at least one row, whose rows are equally long. Its
traces and its growth are as their definitions say. If its labels are 0 and 1, so are the sets that
it shatters and its VC dimension, and the dimension has a witness from below and from above.

Why: each subset of a shattered set is shattered, so the search may stop at the first size at which
no set is.

Not checked: more than two labels. But for the dimension, large classes other than cubes and chains.

Source: the definitions, and our own derivation.

Uses: shattering
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Annotated

from compac.claims import assume, claim, proof, steps, telling, use
from compac.kernel import FiniteClass, InvalidArgument, Row, Sample
from compac.strategies import Draw, counts, finite_classes, large_cases, lists, samples, sized
from compac.strategies.reference.labellings import PuncturedCube, punctured_cubes, subsets
from compac.theorems.lemmas.shattering import (
    DIMENSION,
    Points,
    Table,
    are_points,
    is_table,
    shattered_le_dimension,
)

POINTS = sized(5, proof=3)


def count_labellings(rows: Sequence[Row], points: Sequence[int]) -> int:
    """How many labellings some points get, found by masking bits."""
    mask = sum(1 << x for x in points)
    return len({sum(y << x for x, y in enumerate(row)) & mask for row in rows})


@proof(of=FiniteClass.vc_dimension, using=DIMENSION)
def dimension_is_the_most_that_are_shattered(
    dimension: Callable[[FiniteClass], int], cls: Table, points: Points
) -> None:
    """So many points are shattered, and no more are."""
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    with steps():
        if cls.shatters(points):
            use(shattered_le_dimension, cls, points)
    best = cls.largest_shattered()
    assert cls.shatters(best) and len(best) == dimension(cls)
    assert not cls.shatters(points) or len(points) <= dimension(cls)


@dimension_is_the_most_that_are_shattered.control
def counts_the_rows(cls: FiniteClass) -> int:
    """Takes 2^d rows to shatter d points, though they may repeat."""
    return sum(2**d <= len(cls.rows) for d in range(1, cls.points + 1))


@claim(of=FiniteClass)
def dimension_has_witnesses(
    make: type[FiniteClass], given: Annotated[FiniteClass, finite_classes(POINTS)]
) -> None:
    """A class's VC dimension comes with the first of its largest shattered sets, and each set that
    it doesn't shatter with the first labelling that is missing there."""
    cls, sets = make(given.rows), subsets(given.points)
    shattered = [some for some in sets if count_labellings(given.rows, some) == 2 ** len(some)]
    telling(1 < len(shattered) < len(sets))
    assert cls.largest_shattered() == max(shattered, key=len)
    assert cls.vc_dimension() == len(shattered[-1])
    for some in sets:
        patterns = product((0, 1), repeat=len(some))
        missing = (p for p in patterns if not cls.realizes(list(zip(some, p, strict=True))))
        assert cls.missing_pattern(some) == next(missing, None)
        assert cls.shatters(some) == (cls.missing_pattern(some) is None) == (some in shattered)


class Greedy(FiniteClass):
    """Adds points while it can, and stops at a maximal set."""

    def largest_shattered(self) -> tuple[int, ...]:
        best: tuple[int, ...] = ()
        for x in range(self.points):
            best = (*best, x) if self.shatters((*best, x)) else best
        return best


dimension_has_witnesses.control(Greedy, name="grows_one_set")


@claim(of=FiniteClass)
def traces_and_growth_match_count(
    make: type[FiniteClass],
    given: Annotated[FiniteClass, finite_classes(POINTS)],
    sample: Annotated[Sample[int, int], samples(POINTS, max_size=sized(4, proof=1))],
) -> None:
    """A restriction keeps the order and the repeats of its points, a sample is realizable just if
    its labels are a trace, and the growth at $m$ is the most traces on $m$ points or fewer."""
    cls, rows, n = make(given.rows), given.rows, len(given.rows[0])
    points, labels = [x for x, _ in sample], tuple(y for _, y in sample)
    restricted = [tuple(row[x] for x in points) for row in rows]
    telling(len(set(rows)) > 1)
    assert cls.points == n
    assert list(make.of(cls.hypotheses(), points).rows) == restricted
    assert cls.traces(points) == set(restricted)
    assert cls.realizes(sample) == (labels in restricted)
    traces = {some: count_labellings(rows, some) for some in subsets(n)}
    for m in range(n + 2):
        assert cls.growth(m) == max(count for some, count in traces.items() if len(some) <= m)


class FirstPoints(FiniteClass):
    """Takes all sets of one size to be alike."""

    def growth(self, size: int) -> int:
        return len(self.traces(range(min(size, self.points))))


traces_and_growth_match_count.control(FirstPoints, name="tries_only_the_first_points")

CUBES = large_cases(
    punctured_cubes(),
    lambda draw: PuncturedCube(blank=0, marked=0, free=draw.towards(3, 10)),
    lambda draw: PuncturedCube(blank=0, marked=draw.towards(0, 25), free=3),
    lambda draw: PuncturedCube(blank=draw.towards(0, 300), marked=0, free=2),
    turns=6,
)


@claim(of=FiniteClass, no_crosshair="labellings are hashed")
def punctured_cube_loses_a_dimension(
    make: type[FiniteClass], cube: Annotated[PuncturedCube, CUBES]
) -> None:
    """A class that gives $d$ points each labelling but one, and has too few ones elsewhere to
    shatter more, misses just that labelling and shatters the first $d - 1$ of those points."""
    cls, free = make(cube.rows()), cube.free_points
    assert cls.missing_pattern(free) == (1,) * len(free)
    assert cls.largest_shattered() == free[:-1]
    assert cls.growth(len(free) - 1) == 2 ** (len(free) - 1)


punctured_cube_loses_a_dimension.control(Greedy, name="grows_one_set")


@claim(of=FiniteClass)
def chain_has_one_more_trace_than_points(
    make: type[FiniteClass],
    n: Annotated[int, large_cases(counts(3, 9), lambda draw: draw.towards(3, 620), turns=3)],
) -> None:
    """The thresholds on $n$ points give $n + 1$ labellings. Those are the ones that never fall, and
    the first that is missing ends in 1, 0. A sample with the point -1 is refused."""
    rows = [(0,) * cut + (1,) * (n - cut) for cut in range(n + 1)]
    cls = make(make.of([row.__getitem__ for row in rows], range(n)).rows)
    assert (list(cls.rows), cls.points) == (rows, n)
    assert [h(n - 1) for h in cls.hypotheses()] == [1] * n + [0]
    assert cls.growth(n) == n + 1
    assert cls.missing_pattern(range(n)) == (0,) * (n - 2) + (1, 0)
    zeros = [(x, 0) for x in reversed(range(n))] * 2
    assert cls.realizes(zeros) and not cls.realizes([*zeros, (0, 1)])
    assert cls.realizes([(n - 2, 0), (n - 1, 1)]) and not cls.realizes([(n - 2, 1), (n - 1, 0)])
    try:
        cls.realizes([*zeros, (-1, 0)])
        refused = False
    except InvalidArgument:
        refused = True
    assert refused


class OneAtATime(FiniteClass):
    """Lets each example have its own hypothesis."""

    def realizes(self, sample: Sample[int, int]) -> bool:
        return all(any(row[x] == y for row in self.rows) for x, y in sample)


chain_has_one_more_trace_than_points.control(OneAtATime, name="swaps_the_quantifiers")


def long_rows(draw: Draw) -> list[int]:
    length = draw.towards(0, 1_300)
    return [length, length + 1, length]


ROW_LENGTHS = large_cases(
    lists(counts(0, 2), max_size=3),
    lambda draw: [1] * draw.towards(0, 1_300) + [2, 1],
    long_rows,
    turns=3,
)


@claim(of=FiniteClass)
def class_is_nonempty_table(
    make: type[FiniteClass], lengths: Annotated[list[int], ROW_LENGTHS]
) -> None:
    """The empty class and ragged rows are refused, and nothing else is."""
    try:
        points = make(tuple((0,) * length for length in lengths)).points
    except InvalidArgument:
        assert len(set(lengths)) != 1
    else:
        assert set(lengths) == {points}


class ChecksTheEnds(FiniteClass):
    """Compares the first row with the last alone."""

    def __post_init__(self) -> None:
        FiniteClass(self.rows[:1] + self.rows[-1:])


class_is_nonempty_table.control(ChecksTheEnds, name="checks_only_the_ends")
