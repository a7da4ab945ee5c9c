"""A finite class is a table of labels.

Statement: a `FiniteClass` is a table with at least one row, whose rows are equally long. Its
traces and its growth are as their definitions say. If its labels are 0 and 1, so are the sets that
it shatters and its VC dimension, and the dimension has a witness from below and from above.

Why: each subset of a shattered set is shattered, so the search may stop at the first size at which
no set is.

Checked: every operation, against a count by bit masks; against closed forms, cubes of a thousand
hypotheses and chains on 600 points.

Not checked: other classes on more than five points; more than two labels.

Source: the definitions, and our own derivation.

Claims by sentence:
  "a table with at least one row": a_class_is_a_table_with_a_row
  "Its traces and its growth": restriction_and_growth_match_a_count,
    a_chain_has_one_more_trace_than_points
  "the sets that it shatters": dimension_has_witnesses_both_ways,
    a_cube_less_a_corner_loses_a_dimension
"""

from itertools import product

from compac.claims import claim, telling
from compac.kernel import FiniteClass, InvalidArgument, Sample
from compac.kernel.errors import require
from compac.strategies.named.classes import (
    ChainLength,
    ClassOnFewPoints,
    CubeForTheCore,
    SampleOnFewPoints,
    SmallClass,
)
from compac.strategies.named.classical import RowLengths
from compac.strategies.reference.labellings import count_labellings, subsets


@claim(of=FiniteClass)
def dimension_has_witnesses_both_ways(make: type[FiniteClass], given: SmallClass) -> None:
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


class _Greedy(FiniteClass):
    """Adds points while it can, and stops at a maximal set."""

    def largest_shattered(self) -> tuple[int, ...]:
        best: tuple[int, ...] = ()
        for x in range(self.points):
            best = (*best, x) if self.shatters((*best, x)) else best
        return best


dimension_has_witnesses_both_ways.control(_Greedy, name="grows_one_set")


@claim(of=FiniteClass)
def restriction_and_growth_match_a_count(
    make: type[FiniteClass], given: ClassOnFewPoints, sample: SampleOnFewPoints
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
    for m in range(n + 2):
        counts = [count_labellings(rows, some) for some in subsets(n) if len(some) <= m]
        assert cls.growth(m) == max(counts)


class _FirstPoints(FiniteClass):
    """Takes all sets of one size to be alike."""

    def growth(self, size: int) -> int:
        return len(self.traces(range(min(size, self.points))))


class _OneAtATime(FiniteClass):
    """Lets each example have its own hypothesis."""

    def realizes(self, sample: Sample[int, int]) -> bool:
        return all(any(row[x] == y for row in self.rows) for x, y in sample)


restriction_and_growth_match_a_count.control(_FirstPoints, name="tries_only_the_first_points")
restriction_and_growth_match_a_count.control(_OneAtATime, name="swaps_the_quantifiers")


@claim(of=FiniteClass)
def a_cube_less_a_corner_loses_a_dimension(make: type[FiniteClass], cube: CubeForTheCore) -> None:
    """A class that gives $d$ points each labelling but one, and has too few ones elsewhere to
    shatter more, misses just that labelling and shatters the first $d - 1$ of those points."""
    cls, free = make(cube.rows()), cube.free_points
    assert cls.missing_pattern(free) == (1,) * len(free)
    assert cls.largest_shattered() == free[:-1]
    assert cls.growth(len(free) - 1) == 2 ** (len(free) - 1)


a_cube_less_a_corner_loses_a_dimension.control(_Greedy, name="grows_one_set")


@claim(of=FiniteClass)
def a_chain_has_one_more_trace_than_points(make: type[FiniteClass], n: ChainLength) -> None:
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


a_chain_has_one_more_trace_than_points.control(_OneAtATime, name="swaps_the_quantifiers")


@claim(of=FiniteClass)
def a_class_is_a_table_with_a_row(make: type[FiniteClass], lengths: RowLengths) -> None:
    """The empty class and ragged rows are refused, and nothing else is."""
    try:
        points = make(tuple((0,) * length for length in lengths)).points
    except InvalidArgument:
        assert len(set(lengths)) != 1
    else:
        assert set(lengths) == {points}


class _ChecksTheEnds(FiniteClass):
    """Compares the first row with the last alone."""

    def __post_init__(self) -> None:
        require(len(self.rows) > 0 and len(self.rows[-1]) == self.points, "rows must match")


a_class_is_a_table_with_a_row.control(_ChecksTheEnds, name="checks_only_the_ends")
