"""A finite class is a table of labels.

Statement: a `FiniteClass` is a table with at least one row, whose rows are equally long. Its
traces and its growth are as their definitions say. If its labels are 0 and 1, so are the sets that
it shatters and its VC dimension, and the dimension has a witness from below and from above.

Why: each subset of a shattered set is shattered, so the search may stop at the first size at which
no set is.

Not checked: more than two labels. That a witness is the first is only tested.

Source: the definitions, and our own derivation.

Uses: shattering
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Annotated

from compac import kernel
from compac.claims import assume, claim, lemma, proof, some, steps, telling, use
from compac.kernel import FiniteClass, InvalidArgument, Row, Sample
from compac.strategies import Draw, counts, finite_classes, large_cases, lists, samples, sized
from compac.strategies.reference.labellings import PuncturedCube, punctured_cubes, subsets
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.shattering import (
    DIMENSION,
    Points,
    Table,
    are_points,
    gives,
    is_rising,
    is_table,
    shattered_le_dimension,
    subsets_are_all,
)
from compac.theorems.lemmas.sums import Item

Classifier = Callable[[Item], int]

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
    shattered = [part for part in sets if count_labellings(given.rows, part) == 2 ** len(part)]
    telling(1 < len(shattered) < len(sets))
    assert cls.largest_shattered() == max(shattered, key=len)
    assert cls.vc_dimension() == len(shattered[-1])
    for part in sets:
        patterns = product((0, 1), repeat=len(part))
        missing = (p for p in patterns if not cls.realizes(list(zip(part, p, strict=True))))
        assert cls.missing_pattern(part) == next(missing, None)
        assert cls.shatters(part) == (cls.missing_pattern(part) is None) == (part in shattered)


class Greedy(FiniteClass):
    """Adds points while it can, and stops at a maximal set."""

    def largest_shattered(self) -> tuple[int, ...]:
        best: tuple[int, ...] = ()
        for x in range(self.points):
            best = (*best, x) if self.shatters((*best, x)) else best
        return best


dimension_has_witnesses.control(Greedy, name="grows_one_set")


@proof(of=FiniteClass.realizes)
def realizable_iff_labels_are_a_trace(
    realizes: Callable[[FiniteClass, Sample[int, int]], bool],
    cls: Table,
    sample: Annotated[Sample[int, int], samples(3, max_size=4)],
) -> None:
    """The traces on some points are the rows, read at those points in their order. A sample is
    realizable just if its labels are one of them."""
    points, labels = [x for x, _ in sample], tuple([y for _, y in sample])
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    is_a_trace = gives(cls, points, labels.__getitem__)
    assert (labels in cls.traces(points)) == is_a_trace
    assert realizes(cls, sample) == is_a_trace


@realizable_iff_labels_are_a_trace.control
def swaps_the_quantifiers(cls: FiniteClass, sample: Sample[int, int]) -> bool:
    """Lets each example have its own hypothesis."""
    return all(any(row[x] == y for row in cls.rows) for x, y in sample)


@proof(of=FiniteClass.growth, using=DIMENSION)
def growth_is_the_most_traces(
    growth: Callable[[FiniteClass, int], int], cls: Table, points: Points, m: Count
) -> None:
    """Some $m$ points, or all if there are fewer, get that many labellings, and none get more."""
    assume(is_table(cls) and m >= 0, "it is a table, and m is a size")
    size = min(m, cls.points)
    with steps():
        use(subsets_are_all, cls.points, tuple(range(size)))
        if len(points) == size and is_rising(points, cls.points):
            use(subsets_are_all, cls.points, tuple(points))
            listed = some(one for one in kernel.subsets(cls.points, size) if one == tuple(points))
            use(traces_depend_on_the_points_alone, cls, points, listed)
    most = growth(cls, m)
    assert any(len(cls.traces(one)) == most for one in kernel.subsets(cls.points, size))
    if len(points) == size and is_rising(points, cls.points):
        assert len(cls.traces(points)) <= most


@growth_is_the_most_traces.control
def tries_only_the_first_points(cls: FiniteClass, m: int) -> int:
    """Takes all sets of one size to be alike."""
    return len(cls.traces(range(min(m, cls.points))))


growth_is_the_most_traces.pin(cls=FiniteClass(((0, 0), (0, 1))), points=(1,), m=1)


@lemma
def traces_depend_on_the_points_alone(cls: Table, points: Points, same: Points) -> None:
    """Two lists of the same points get as many labellings."""
    assume(is_table(cls) and are_points(cls, points) and list(points) == list(same))
    assert len(cls.traces(points)) == len(cls.traces(same))


@proof(of=FiniteClass.of)
def restriction_keeps_each_label(
    restrict: Callable[[Sequence[Classifier], Sequence[Item]], FiniteClass],
    hypotheses: Sequence[Classifier],
    points: Sequence[Item],
) -> None:
    """Hypothesis $i$ of a restriction gives point $k$ the label that it gave the $k$th point."""
    assume(len(hypotheses) > 0, "there is a hypothesis")
    cls = restrict(hypotheses, points)
    restricted = cls.hypotheses()
    assert len(restricted) == len(hypotheses) and cls.points == len(points)
    for i, hypothesis in enumerate(hypotheses):
        assert all(restricted[i](k) == hypothesis(x) for k, x in enumerate(points))


@restriction_keeps_each_label.control
def lists_the_points_backwards(
    hypotheses: Sequence[Classifier], points: Sequence[Item]
) -> FiniteClass:
    """Puts each label in front of those before it."""
    return FiniteClass.of(hypotheses, list(reversed(points)))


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
