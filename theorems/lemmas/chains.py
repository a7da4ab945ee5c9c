r"""The labellings of classes that are made of chains.

Statement: let the hypotheses fall into $d$ pairs of chains, each ordered by inclusion. Then they
give $m ≥ 1$ points at most $2dm$ labellings. A chain that loses one point at a time gives $m + 1$.

Why: nested sets are told apart by their sizes, and the empty set and the whole are in common.

Not checked: that $2dm$ is attained. On many features it isn't.

Source: standard.

Uses: tables
"""

from collections.abc import Sequence

from compac.claims import assume, by_induction, lemma, some, steps, unfold, use
from compac.kernel import FiniteClass, subsets
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.shattering import Points, Table, are_points, is_table, subsets_are_all
from compac.theorems.lemmas.tables import TABLES, different_rows_le_traces, traces_le_kinds


def are_nested(one: Sequence[int], other: Sequence[int]) -> bool:
    places = range(len(one))
    return all(one[x] <= other[x] for x in places) or all(other[x] <= one[x] for x in places)


def ones(row: Sequence[int], points: Sequence[int], n: int) -> int:
    """How many of the first n points have the label 1."""
    return sum(row[points[i]] for i in range(n))


@lemma
def ones_tell_constants(cls: Table, points: Points, k: Count) -> None:
    """No point, or each, has the label 1 if the count says so."""
    assume(is_table(cls) and are_points(cls, points) and 0 <= k < len(cls.rows))
    row = cls.rows[k]
    assert by_induction(
        lambda n: (
            0 <= ones(row, points, n) <= n
            and all(
                row[points[i]] <= ones(row, points, n) <= n - 1 + row[points[i]] for i in range(n)
            )
        ),
        len(points),
    )


@lemma
def ones_tell_nested_sets(cls: Table, points: Points, j: Count, k: Count) -> None:
    """Two nested hypotheses that give 1 to equally many points agree on them all."""
    assume(is_table(cls) and are_points(cls, points) and 0 <= j < k < len(cls.rows))
    one, other, size = cls.rows[j], cls.rows[k], len(points)
    assume(are_nested(one, other) and ones(one, points, size) == ones(other, points, size))
    with steps():
        sign = 1 if all(one[x] <= other[x] for x in range(len(one))) else -1

        def lead(n: int) -> int:
            return sign * (ones(other, points, n) - ones(one, points, n))

        assert by_induction(
            lambda n: lead(n) >= any(one[points[i]] != other[points[i]] for i in range(n)), size
        )
    assert all(one[x] == other[x] for x in points)


def assume_chains(cls: FiniteClass, features: Sequence[int], signs: Sequence[bool], d: int) -> None:
    """Each hypothesis has one of d features and a sign, and those that share both are nested."""
    n = len(cls.rows)
    assume(is_table(cls) and len(features) == len(signs) == n and all(0 <= f < d for f in features))
    pairs = ((j, k) for k in range(n) for j in range(k) if features[j] == features[k])
    assume(all(are_nested(cls.rows[j], cls.rows[k]) for j, k in pairs if signs[j] == signs[k]))


@lemma(using=TABLES)
def chains_bound_traces(
    cls: Table, features: Sequence[int], signs: Sequence[bool], d: Count, m: Count, points: Points
) -> None:
    """A feature's two chains have $m - 1$ labellings each, beside the two constant ones."""
    assume_chains(cls, features, signs, d)
    assume(are_points(cls, points) and len(points) <= m and m >= 1)
    rows, size = range(len(cls.rows)), len(points)

    def kind(k: int) -> int:
        count = ones(cls.rows[k], points, size)
        return m + count - 1 if count > 0 and (signs[k] or count == size) else count

    with steps():
        for k in rows:
            use(ones_tell_constants, cls, points, k)
            assert 0 <= kind(k) < 2 * m
        for k in rows:
            for j in range(k):
                if features[j] == features[k] and kind(j) == kind(k):
                    if signs[j] == signs[k]:
                        use(ones_tell_nested_sets, cls, points, j, k)
                    assert all(cls.rows[j][x] == cls.rows[k][x] for x in points)
        use(traces_le_kinds, cls, points, features, d, [kind(k) for k in rows], 2 * m)
    assert len(cls.traces(points)) <= 2 * d * m


@lemma(using=TABLES)
def chains_bound_growth(
    cls: Table, features: Sequence[int], signs: Sequence[bool], d: Count, m: Count
) -> None:
    """So the growth function is at most $2dm$."""
    assume_chains(cls, features, signs, d)
    assume(m >= 1)
    with steps():
        unfold(FiniteClass.growth, cls, m)
        for points in subsets(cls.points, min(m, cls.points)):
            use(chains_bound_traces, cls, features, signs, d, m, points)
    assert cls.growth(m) <= 2 * d * m


@lemma(using=TABLES)
def staircase_grows(cls: Table) -> None:
    """If hypothesis $k$ gives 1 to the points from $k$ on, then each has its own labelling."""
    assume(is_table(cls) and len(cls.rows) == cls.points + 1)
    m = cls.points
    assume(all(cls.rows[k][x] == (x >= k) for k in range(m + 1) for x in range(m)))
    with steps():
        use(subsets_are_all, m, tuple(range(m)))
        points = some(one for one in subsets(m, m) if one == tuple(range(m)))
        unfold(FiniteClass.growth, cls, m)
        use(different_rows_le_traces, cls, points, list(range(m + 1)), lambda j, k: j)
    assert cls.growth(m) >= m + 1
