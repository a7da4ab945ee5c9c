r"""The points that a countable class shatters.

Statement: if they are natural numbers, then they differ, and get any labels in rising order too. A
point on which two members differ is shattered, so the dimension is then 1 or more.

Why: a member gives 1 to any one of them and 0 to the rest, and sorting loses no point.

Not checked: points that have no order.

Source: the definitions.

Uses: dimension_bounds, shattering
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import assume, by_induction, lemma, some, steps, use
from compac.strategies import (
    Draw,
    domain,
    integers,
    labellings,
    lists,
    sampled_from,
)
from compac.theorems.lemmas.dimension_bounds import shattered_by, some_member_gives_each
from compac.theorems.lemmas.errors import Point
from compac.theorems.lemmas.generalisation import (
    Class,
    CountableClass,
)
from compac.theorems.lemmas.shattering import (
    DIMENSION,
    Bits,
    in_order,
    is_rising,
    missed,
    shattered_le_dimension,
    sorting_loses_no_point,
)
from compac.theory.witnesses import (
    Points,
    padded,
)


@domain("up to six hypotheses on four points")
def classes(draw: Draw) -> CountableClass[int]:
    rows = [draw(labellings(4)) for _ in range(1 + draw.index(6))]
    return CountableClass(lambda k: padded(rows[k % len(rows)]), len(rows))


Listed = Annotated[CountableClass[int], classes()]
Rising = Annotated[Points, sampled_from([(0, 1), (1, 3), (0, 1, 2, 3)])]
Some = Annotated[list[int], lists(integers(0, 3), max_size=4)]
Size = Annotated[int, integers(0, 4)]


def member_with(cls: CountableClass[int], last: int, points: list[int], is_one: Bits) -> int:
    """The position of a member that gives those labels to the shattered points."""
    chosen = shattered_by(cls, last, points)
    places = range(len(chosen))
    use(some_member_gives_each, cls, last, points, lambda i: i in places and is_one(chosen[i]))
    return some(c for c in range(last + 1) if all(cls.member(c)(x) == is_one(x) for x in chosen))


@lemma(of=member_with, using=DIMENSION)
def shattered_get_any_labels(
    member_with: Callable[[Listed, int, list[int], Bits], int],
    cls: Listed,
    last: Size,
    points: Some,
    is_one: Bits,
) -> None:
    """There is one."""
    assume(cls.is_binary(points) and cls.has(last))
    c = member_with(cls, last, points, is_one)
    assert 0 <= c <= last
    assert all(cls.member(c)(x) == is_one(x) for x in shattered_by(cls, last, points))


@lemma(using=DIMENSION)
def shattered_differ(cls: Listed, points: Some, last: Size, i: Size, j: Size) -> None:
    """No point is twice among them."""
    assume(cls.is_binary(points) and cls.has(last))
    chosen = shattered_by(cls, last, points)
    assume(0 <= i < j < len(chosen))
    with steps():
        use(some_member_gives_each, cls, last, points, lambda place: place == i)
    assert chosen[i] != chosen[j]


@lemma(using=(*DIMENSION, sorting_loses_no_point))
def shattered_in_order(cls: Listed, points: Some, n: Size, last: Size) -> None:
    """So sorting loses none of them."""
    assume(cls.is_binary(points) and cls.has(last) and n >= 0 and all(0 <= x < n for x in points))
    chosen = shattered_by(cls, last, points)
    with steps():
        for j in range(len(chosen)):
            for i in range(j):
                use(shattered_differ, cls, points, last, i, j)
        assert by_induction(lambda m: sum(chosen[i] < n for i in range(m)) == m, len(chosen))
    assert all(chosen[i] != chosen[j] for j in range(len(chosen)) for i in range(j))
    assert len(in_order(chosen, n)) >= len(chosen)


def first_failure(cls: CountableClass[int], test: Bits) -> int:
    """The first position that fails a test, or else 0."""
    if all(test(c) for c in cls.positions()):
        return 0
    return some(c for c in cls.positions() if not test(c))


@lemma(of=first_failure)
def first_failure_decides(first: Callable[[Listed, Bits], int], cls: Listed, test: Bits) -> None:
    """If that position passes, then all do."""
    assume(cls.has(0))
    first_one = first(cls, test)
    assert cls.has(first_one)
    assert not test(first_one) or all(test(c) for c in cls.positions())


@lemma
def start_is_rising(points: Rising, n: Size, k: Size) -> None:
    """The first $k$ of some rising points leave room for each other below the next."""
    assume(is_rising(points, n) and 0 <= k < len(points))

    def has_risen_from(j: int) -> Bits:
        return lambda gap: points[j + gap] >= points[j] + gap

    with steps():
        for j in range(k):
            assert by_induction(has_risen_from(j), k - j)
    assert is_rising(points[:k], points[k])


@lemma(using=DIMENSION)
def disagreement_gives_dimension(cls: Class, points: list[Point], last: Size) -> None:
    """If two members differ on one of the points, then the dimension there is 1 or more."""
    assume(cls.is_binary(points) and cls.has(last))
    assume(any(cls.member(0)(x) != cls.member(last)(x) for x in points), "they differ")
    table = cls.table(last, points)
    with steps():
        places = range(len(points))
        j = some(j for j in places if cls.member(0)(points[j]) != cls.member(last)(points[j]))
        assert table.rows[0][j] != table.rows[last][j]
        missed(table, [j])
        use(shattered_le_dimension, table, [j])
    assert table.vc_dimension() >= 1
