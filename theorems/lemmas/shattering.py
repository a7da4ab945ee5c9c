r"""What a `FiniteClass` computes: the sets that it shatters, and its VC dimension.

Statement: a list of points is shattered just if each way to label it by 0 and 1 is that of some
hypothesis. `largest_shattered` is such a list, and none is longer, in any order.

Why: the numbers below $2^n$ stand for all labellings, and `subsets` has each rising tuple. Points
that are shattered are distinct, and stay shattered if some are left out and the rest are sorted.

Not checked: that a missing pattern, or a largest set, is the first. `finite_class_laws` tests that.

Source: the definitions.

Uses: counting, remainders
"""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, lemma, some, steps, unfold, use
from compac.kernel import FiniteClass, Row
from compac.kernel.learning.finite import labelling, subsets
from compac.strategies import finite_classes, integers, lists
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.remainders import division_unique

Table: TypeAlias = Annotated[FiniteClass, finite_classes(points=3)]
Points: TypeAlias = Annotated[Sequence[int], lists(integers(0, 2), max_size=3)]
Bits: TypeAlias = Callable[[int], bool]


def is_table(cls: FiniteClass) -> bool:
    """What a `FiniteClass` checks when it is made, and that its labels are 0 and 1."""
    rows = cls.rows
    return len(rows) > 0 and all(
        len(row) == len(rows[0]) and all(0 <= y <= 1 for y in row) for row in rows
    )


def are_points(cls: FiniteClass, points: Sequence[int]) -> bool:
    return all(0 <= x < cls.points for x in points)


def gives(cls: FiniteClass, points: Sequence[int], label: Callable[[int], int]) -> bool:
    """Whether some hypothesis gives the point at each place k the label `label(k)`."""
    return any(all(row[points[k]] == label(k) for k in range(len(points))) for row in cls.rows)


# Labellings, by number.


@lemma(of=labelling)
def labelling_is_binary(labelling: Callable[[int, int], Row], number: int, n: Count) -> None:
    """A labelling has a 0 or a 1 for each point."""
    assume(n >= 0)
    labels = labelling(number, n)
    assert len(labels) == n and all(0 <= y <= 1 for y in labels)


@lemma
def shift_halves(number: int, k: Count) -> None:
    """To shift by $k > 0$ is to halve, and then to shift by $k - 1$."""
    assume(k >= 0)
    with steps():
        q, r = (number // 2 >> k - 1, number // 2 % 2 ** (k - 1)) if k > 0 else (number, 0)
        use(division_unique, number, 2**k, q, 2 * r + number % 2 if k > 0 else 0)
    assert number >> k == (number // 2 >> k - 1 if k > 0 else number)


@lemma(using=[labelling_is_binary])
def labelling_ends_in_parity(number: int, n: Count) -> None:
    """The last label is the number's parity, and the others are those of its half."""
    assume(n >= 1)
    labels, earlier = labelling(number, n), labelling(number // 2, n - 1)
    with steps():
        unfold(labelling, number, n)
        unfold(labelling, number // 2, n - 1)
        for k in range(n):
            use(shift_halves, number, n - 1 - k)
            assert labels[k] == (earlier[k] if k < n - 1 else number % 2)
    assert labels[n - 1] == number % 2
    assert all(labels[k] == earlier[k] for k in range(n - 1))


def number_of(label: Bits, n: int) -> int:
    """The number whose binary digits are the first n labels."""
    if n <= 0:
        return 0
    number = 2 * number_of(label, n - 1) + label(n - 1)
    use(labelling_ends_in_parity, number, n)
    return number


@lemma(of=number_of, using=[labelling_is_binary], decreases=lambda label, n: n)
def each_labelling_has_a_number(
    number_of: Callable[[Bits, int], int], label: Bits, n: Count
) -> None:
    """Each labelling of $n$ points has a number below $2^n$."""
    assume(n >= 0)
    number = number_of(label, n)
    assert 0 <= number < 2**n
    assert all(labelling(number, n)[k] == label(k) for k in range(n))


# Shattering.


@lemma(of=FiniteClass.missing_pattern, using=[labelling_is_binary])
def missing_pattern_is_missing(
    missing: Callable[[FiniteClass, Sequence[int]], Row | None], cls: Table, points: Points
) -> None:
    """It is a labelling that no hypothesis gives. If there is none, each numbered one is given."""
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    pattern, n = missing(cls, points), len(points)
    if pattern is None:
        with steps():
            for number in range(2**n):
                assert labelling(number, n) in cls.traces(points)
                assert gives(cls, points, labelling(number, n).__getitem__)
        assert all(gives(cls, points, labelling(k, n).__getitem__) for k in range(2**n))
    else:
        assert len(pattern) == n and all(0 <= y <= 1 for y in pattern)
        assert not gives(cls, points, pattern.__getitem__)


@lemma(of=FiniteClass.shatters, using=[missing_pattern_is_missing])
def shatters_is_total(
    shatters: Callable[[FiniteClass, Sequence[int]], bool], cls: Table, points: Points
) -> None:
    """Points of a table are shattered or not."""
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    shatters(cls, points)


_SHATTERING = missing_pattern_is_missing, shatters_is_total, each_labelling_has_a_number


@lemma(using=_SHATTERING)
def shattered_gives_each(cls: Table, points: Points, label: Bits) -> None:
    """Shattered points get any labels from some hypothesis."""
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    assume(cls.shatters(points), "they are shattered")
    with steps():
        unfold(FiniteClass.shatters, cls, points)
        assert cls.missing_pattern(points) is None
        labels = labelling(number_of(label, len(points)), len(points))
        assert gives(cls, points, labels.__getitem__)
    assert gives(cls, points, label)


def missed(cls: FiniteClass, points: Sequence[int]) -> Bits:
    """The labels, by place, that no hypothesis gives to some points that are not shattered."""
    pattern = cls.missing_pattern(points) or ()
    return lambda k: 0 <= k < len(pattern) and pattern[k] == 1


@lemma(of=missed, using=_SHATTERING)
def unshattered_misses_one(
    missed: Callable[[FiniteClass, Sequence[int]], Bits], cls: Table, points: Points
) -> None:
    """Points that are not shattered have a labelling that no hypothesis gives."""
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    with steps():
        unfold(FiniteClass.shatters, cls, points)
    label = missed(cls, points)
    assert cls.shatters(points) or not gives(cls, points, label)


_SETS = shatters_is_total, unshattered_misses_one


@lemma(using=_SETS)
def shattered_are_distinct(cls: Table, points: Points, i: Count, j: Count) -> None:
    """No point is twice in a shattered list."""
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    assume(cls.shatters(points) and 0 <= i < j < len(points))
    with steps():
        use(shattered_gives_each, cls, points, lambda k: k == i)
    assert points[i] != points[j]


def is_rising(points: Sequence[int], stop: int) -> bool:
    """Whether the points rise from 0 or more, so that all are below `stop`."""
    n = len(points)
    return all(
        k <= points[k] <= stop - n + k and all(points[j] < points[k] for j in range(k))
        for k in range(n)
    )


@lemma(using=_SETS)
def part_is_shattered(cls: Table, points: Points, part: Points) -> None:
    """Some of the points of a shattered list, put in rising order, are shattered."""
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    assume(cls.shatters(points) and is_rising(part, cls.points) and all(x in points for x in part))
    with steps():
        label, n = missed(cls, part), len(part)

        def wanted(k: int) -> bool:
            return 0 <= k < len(points) and any(part[j] == points[k] and label(j) for j in range(n))

        use(shattered_gives_each, cls, points, wanted)
        row = some(
            r for r in cls.rows if all(r[points[k]] == wanted(k) for k in range(len(points)))
        )
        for place in range(n):
            at = some(k for k in range(len(points)) if points[k] == part[place])
            assert wanted(at) == label(place)
            assert row[part[place]] == label(place)
    assert cls.shatters(part)


# The search for the largest shattered set.


@lemma(of=subsets)
def subsets_are_rising(subsets: Callable[[int, int], list[Row]], n: Count, size: Count) -> None:
    """Each subset has that size, and rises."""
    assume(0 <= size <= n)
    assert all(len(one) == size and is_rising(one, n) for one in subsets(n, size))


@subsets_are_rising.invariant()
def each_rises(points: int, size: int, found: list[Row], done: int) -> bool:
    return all(len(one) == done and is_rising(one, points - size + done) for one in found)


@lemma(of=subsets)
def subsets_are_all(subsets: Callable[[int, int], list[Row]], n: Count, wanted: Row) -> None:
    """Each rising tuple is among the subsets of its size."""
    assume(len(wanted) <= n and is_rising(wanted, n))
    assert wanted in subsets(n, len(wanted))


@subsets_are_all.invariant()
def its_start_is_there(found: list[Row], done: int, wanted: Row) -> bool:
    return wanted[:done] in found


_SEARCH = *_SETS, subsets_are_rising


@lemma(of=FiniteClass.largest_shattered, using=_SEARCH)
def largest_is_shattered(largest: Callable[[FiniteClass], Row], cls: Table) -> None:
    """It rises and is shattered, and no subset with one more point is."""
    assume(is_table(cls), "it is a table")
    with steps():
        missed(cls, ())
    best = largest(cls)
    assert len(best) <= cls.points and is_rising(best, cls.points) and cls.shatters(best)
    if len(best) < cls.points:
        assert not any(map(cls.shatters, subsets(cls.points, len(best) + 1)))


@largest_is_shattered.invariant()
def best_is_shattered(self: FiniteClass, best: Row, done: int) -> bool:
    return len(best) == done and is_rising(best, self.points) and self.shatters(best)


def in_order(points: Sequence[int], stop: int) -> Row:
    """Those that are natural and below `stop`, each once, in rising order."""
    if stop <= 0:
        return ()
    earlier = in_order(points, stop - 1)
    return (*earlier, stop - 1) if stop - 1 in points else earlier


@lemma(of=in_order, decreases=lambda points, stop: stop)
def sorting_loses_no_point(
    in_order: Callable[[Sequence[int], int], Row], points: Points, stop: Count
) -> None:
    """Of distinct points, it has as many as are below `stop`."""
    n = len(points)
    assume(stop >= 0 and all(x >= 0 for x in points))
    assume(all(points[j] != points[k] for k in range(n) for j in range(k)), "they are distinct")

    def below(bound: int, m: int) -> int:
        return sum(points[k] < bound for k in range(m))

    with steps():
        assert by_induction(
            lambda m: (
                below(stop, m)
                <= (stop > 0) * (below(stop - 1, m) + any(points[k] == stop - 1 for k in range(m)))
            ),
            n,
        )
    found = in_order(points, stop)
    assert is_rising(found, stop) and all(x in points for x in found)
    assert below(stop, n) <= len(found) <= stop


DIMENSION = *_SEARCH, largest_is_shattered
"""The contracts of a proof that speaks of `shatters`, `largest_shattered` or `vc_dimension`."""


@lemma(using=(*DIMENSION, sorting_loses_no_point))
def shattered_le_dimension(cls: Table, points: Points) -> None:
    """No shattered list is longer than the VC dimension."""
    assume(is_table(cls) and are_points(cls, points), "the points are those of a table")
    assume(cls.shatters(points), "they are shattered")
    with steps():
        n, size = cls.points, cls.vc_dimension() + 1
        for k in range(len(points)):
            for j in range(k):
                use(shattered_are_distinct, cls, points, j, k)
        assert by_induction(lambda m: sum(points[k] < n for k in range(m)) == m, len(points))
        rising = in_order(points, n)
        if len(rising) >= size:
            use(subsets_are_all, n, rising[:size])
            part = some(one for one in subsets(n, size) if one == rising[:size])
            use(part_is_shattered, cls, points, part)
    assert len(points) <= cls.vc_dimension()
