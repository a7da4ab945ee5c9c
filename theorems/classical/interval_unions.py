"""Unions of k intervals have VC dimension 2k.

Statement: on the line, unions of $k$ open intervals shatter any $2k$ points, and no more.

Why: a labelling needs an interval for each run of 1s, and $2k + 1$ points can have $k + 1$ runs.
One interval gives two neighbours any labels.

Not checked: closed and unbounded intervals.

Source: a standard exercise. The claim is our own derivation.

Uses: tables
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from compac.claims import assume, lemma, proof, some, steps, use
from compac.kernel import FiniteClass, Hypothesis, Rational, Row, intervals, labelling
from compac.strategies import Draw, domain, integers, lists, rationals, tuples
from compac.theorems.lemmas.shattering import is_table
from compac.theorems.lemmas.tables import TABLES, each_labelling_shatters, giving, pigeonhole

Ends = tuple[Rational, Rational]
Union = Sequence[Ends]


@domain("the first two or four whole numbers")
def even_lines(draw: Draw) -> list[Rational]:
    return [Rational(x) for x in range(2 * draw.integer(1, 2))]


# A proof covers all lists of any reals. Only its plain runs are this small.
Unions = Annotated[
    list[Union], lists(lists(tuples(rationals(), rationals()), max_size=2), max_size=6)
]
Points = Annotated[list[Rational], lists(rationals(), max_size=4)]
Rising = Annotated[list[Rational], even_lines()]
Few = Annotated[int, integers(0, 3)]


def union(parts: Union) -> Hypothesis[Rational, int]:
    """Gives a point the label 1 if one of the kernel's intervals does."""
    return lambda x: int(any(intervals().hypothesis(ends)(x) == 1 for ends in parts))


def in_order(xs: Sequence[Rational], n: int) -> list[int]:
    """The first n places, sorted by their values."""
    if n <= 0:
        return []
    earlier = in_order(xs, n - 1)
    at = next((j for j in range(n - 1) if xs[earlier[j]] > xs[n - 1]), n - 1)
    return [earlier[j] if j < at else n - 1 if j == at else earlier[j - 1] for j in range(n)]


@lemma(of=in_order, decreases=lambda xs, n: n)
def insertion_sorts(
    in_order: Callable[[Sequence[Rational], int], list[int]], xs: Points, n: Few
) -> None:
    """They are $n$ different places, and their values never fall."""
    assume(0 <= n <= len(xs))
    order = in_order(xs, n)
    assert len(order) == n and all(0 <= i < n for i in order)
    assert all(order[j] != order[i] for i in range(n) for j in range(i))
    assert all(xs[order[j]] <= xs[order[i]] for i in range(n) for j in range(i))


@proof(of=2, main=True, using=(*TABLES, insertion_sorts))
def unions_shatter_at_most_2k(two: int, unions: Unions, points: Points, k: Few) -> None:
    """No unions of at most $k$ intervals shatter $2k + 1$ of any points."""
    assume(len(unions) >= 1 and all(len(parts) <= k for parts in unions))
    table = FiniteClass.of([union(parts) for parts in unions], points)
    assert is_table(table)
    with steps():
        best = table.largest_shattered()
        if len(best) > 2 * k:
            xs = [points[x] for x in best]
            order = in_order(xs, 2 * k + 1)
            row = giving(table, best, lambda i: any(order[2 * j] == i for j in range(k + 1)))
            parts = unions[row]
            for j in range(2 * k + 1):
                assert table.rows[row][best[order[j]]] == (j % 2 == 0)
                assert holds(parts, xs[order[j]]) == (j % 2 == 0)
            use(each_run_takes_an_interval, parts, [xs[i] for i in order], k)
    assert table.vc_dimension() <= two * k


unions_shatter_at_most_2k.control(1, name="one_each", why="Counts one point for each interval.")


def union_for(points: Sequence[Rational], labels: Row) -> Union:
    """An interval between each two points, which reaches over those that have the label 1."""
    ends = [points[0] - 1, *points, points[-1] + 1]
    return [
        (ends[2 * j + 1 - labels[2 * j]], ends[2 * j + 2 + labels[2 * j + 1]])
        for j in range(len(points) // 2)
    ]


@proof(of=union_for, main=True, using=TABLES)
def unions_shatter_any_2k(
    parts: Callable[[Sequence[Rational], Row], Union], points: Rising
) -> None:
    """Unions of $k ≥ 1$ intervals shatter any $2k$ different points, here in rising order."""
    n = len(points)
    assume(n >= 2 and n % 2 == 0 and all(points[j] < points[i] for i in range(n) for j in range(i)))
    unions = [parts(points, labelling(c, n)) for c in range(2**n)]
    table = FiniteClass.of([union(one) for one in unions], points)
    with steps():
        for c in range(2**n):
            for i in range(n):
                use(union_follows_its_labels, points, labelling(c, n), i)
        use(each_labelling_shatters, table, n)
    assert all(len(one) == n // 2 for one in unions) and table.vc_dimension() == n


@unions_shatter_any_2k.control
def hull(points: Sequence[Rational], labels: Row) -> Union:
    """Fills in the gaps of a union."""
    parts = union_for(points, labels)
    return [(parts[0][0], parts[-1][1])] * len(parts)


PAIR = [Rational(0), Rational(1)]
unions_shatter_at_most_2k.pin(
    unions=[union_for(PAIR, labelling(c, 2)) for c in range(4)], points=PAIR, k=1
)


# The steps.


def holds(parts: Union, x: Rational) -> bool:
    return any(ends[0] < x < ends[1] for ends in parts)


@lemma
def each_run_takes_an_interval(parts: Union, xs: Points, k: Few) -> None:
    """A union that holds every other one of $2k + 1$ rising points has over $k$ intervals."""
    n = len(xs)
    assume(n == 2 * k + 1 and all(xs[j] <= xs[i] for i in range(n) for j in range(i)))
    assume(all(holds(parts, xs[j]) == (j % 2 == 0) for j in range(n)))

    def part(j: int) -> int:
        if not 0 <= j <= k:
            return 0
        assert holds(parts, xs[2 * j])
        return some(p for p in range(len(parts)) if parts[p][0] < xs[2 * j] < parts[p][1])

    with steps():
        for i in range(k + 1):
            for j in range(i):
                assert not holds(parts, xs[2 * j + 1])
                assert xs[2 * j] <= xs[2 * j + 1] <= xs[2 * i] and part(i) != part(j)
        use(pigeonhole, k + 1, len(parts), part)
    assert len(parts) > k


@lemma
def union_follows_its_labels(points: Rising, labels: Row, i: Few) -> None:
    """It gives each point the label that was asked for."""
    n = len(points)
    assume(n % 2 == 0 and all(points[j] < points[k] for k in range(n) for j in range(k)))
    assume(0 <= i < n == len(labels) and all(0 <= y <= 1 for y in labels))
    parts = union_for(points, labels)
    with steps():
        for j in range(n // 2):
            assert (parts[j][0] < points[i] < parts[j][1]) == (j == i // 2 and labels[i] == 1)
        assert (parts[i // 2][0] < points[i] < parts[i // 2][1]) == labels[i]
    assert union(parts)(points[i]) == labels[i]
