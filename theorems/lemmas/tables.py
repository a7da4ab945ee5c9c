r"""Ways to bound the VC dimension of a `FiniteClass`, and the labellings that it gives.

Statement: hypotheses that are intersections of $n$ thresholds, each on its own feature, shatter at
most $n$ points. A table with every labelling of $n$ points has dimension $n$. Hypotheses that fall
into $n$ kinds, each with one labelling, give at most $n$ labellings, and $v$ shattered points get
$2^v$.

Why: a point that is cut off from all the others is the lowest in some feature, and no two are the
lowest in the same one. Each count is the pigeonhole principle.

Not checked: labels other than 0 and 1.

Source: standard.

Uses: shattering
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeAlias, TypeVar

from compac.claims import assume, by_induction, lemma, some, steps, unfold, use
from compac.kernel import FiniteClass, Presentation, Rational, Row, Vector, labelling, subsets
from compac.strategies import Draw, domain, lists, rationals
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.shattering import (
    DIMENSION,
    Bits,
    Points,
    Table,
    are_points,
    each_labelling_has_a_number,
    is_table,
    labelling_ends_in_parity,
    labelling_is_binary,
    missed,
    number_of,
    shattered_gives_each,
    shattered_le_dimension,
    subsets_are_all,
)

Index = TypeVar("Index")
X = TypeVar("X")

Centre: TypeAlias = Annotated[list[Rational], lists(rationals(), min_size=1, max_size=2)]
"""Any point, in any dimension. Only its plain runs are small."""


@dataclass(frozen=True)
class Restriction(Generic[Index, X]):
    """Some indices of a class in that dimension, and some points. Either list may repeat."""

    dimension: int
    indices: Sequence[Index]
    points: Sequence[X]

    def table(self, presentation: Presentation[Index, X]) -> FiniteClass:
        """The labels that the kernel's hypotheses of those indices give to those points."""
        return FiniteClass.of([presentation.hypothesis(i) for i in self.indices], self.points)


def assume_lengths(case: Restriction[Vector, Vector], entries: int) -> None:
    """There is an index, each has that many entries, and each point has the dimension."""
    assume(case.dimension >= 1 and len(case.indices) >= 1)
    assume(all(len(index) == entries for index in case.indices))
    assume(all(len(x) == case.dimension for x in case.points))


@domain("up to 12 {kind} and up to four points, in one or two dimensions")
def restrictions(draw: Draw, kind: str) -> Restriction[object, object]:
    """The case of a plain run. A proof covers all of its type."""
    on_the_line = kind in ("thresholds", "intervals")
    d = 1 if on_the_line else draw.integer(1, 2)

    def vector(size: int) -> Vector:
        return tuple(Rational(draw.integer(-3, 3)) for _ in range(size))

    def index() -> object:
        if kind == "stumps":
            return Rational(draw.index(d)), Rational(draw.choice((1, -1))), *vector(1)
        if kind == "thresholds":
            return vector(1)[0]
        return vector(d + 1 if kind == "half-spaces" else 2 * d)

    points = [vector(1)[0] if on_the_line else vector(d) for _ in range(draw.integer(0, 4))]
    return Restriction(d, [index() for _ in range(draw.integer(1, 12))], points)


# The pigeonhole principle.


@lemma
def one_to_one_le(p: Sequence[bool], q: Sequence[bool], image: Callable[[int], int]) -> None:
    """Let each place that is marked in p go to one that is marked in q, and no two to the same.
    Then p has no more marks than q."""
    n, m = len(p), len(q)
    assume(all(0 <= image(i) < m and q[image(i)] for i in range(n) if p[i]))
    assume(all(image(i) != image(j) for i in range(n) for j in range(i) if p[i] and p[j]))

    def marks(places: Sequence[bool], t: int) -> int:
        return sum(places[i] for i in range(t))

    def below(c: int, t: int) -> int:
        return sum(p[i] and image(i) < c for i in range(t))

    def step(c: int) -> None:
        assert by_induction(
            lambda t: (
                below(c + 1, t) - below(c, t) <= any(p[i] and image(i) == c for i in range(t))
            ),
            n,
        )

    with steps():
        assert by_induction(lambda t: below(0, t) == 0 and below(m, t) == marks(p, t), n)
        assert by_induction(lambda c: below(c, n) <= marks(q, c), m, step)
    assert sum(p) <= sum(q)


def _all_marked(n: int) -> list[bool]:
    assert by_induction(lambda t: sum(True for _ in range(t)) == t, n)
    return [True for _ in range(n)]


@lemma
def pigeonhole(n: Count, m: Count, hole: Callable[[int], int]) -> None:
    """If each of $n$ things goes in one of $m$ holes, and no two in the same, then $n ≤ m$."""
    assume(n >= 0 and m >= 0 and all(0 <= hole(i) < m for i in range(n)))
    assume(all(hole(i) != hole(j) for i in range(n) for j in range(i)))
    with steps():
        use(one_to_one_le, _all_marked(n), _all_marked(m), hole)
    assert n <= m


# The dimension.


def giving(cls: FiniteClass, points: Sequence[int], label: Bits) -> int:
    """The number of a hypothesis that gives shattered points these labels, by place."""
    use(shattered_gives_each, cls, points, label)
    rows, n = cls.rows, len(points)
    return some(
        k for k in range(len(rows)) if all(rows[k][points[i]] == label(i) for i in range(n))
    )


@lemma(of=giving, using=DIMENSION)
def giving_gives(
    giving: Callable[[FiniteClass, Sequence[int], Bits], int],
    cls: Table,
    points: Points,
    label: Bits,
) -> None:
    """There is such a hypothesis."""
    assume(is_table(cls) and are_points(cls, points))
    assume(cls.shatters(points), "they are shattered")
    k = giving(cls, points, label)
    assert 0 <= k < len(cls.rows)
    assert all(cls.rows[k][points[i]] == label(i) for i in range(len(points)))


@lemma(of=FiniteClass.growth, using=DIMENSION)
def growth_is_total(growth: Callable[[FiniteClass, int], int], cls: Table, m: Count) -> None:
    """A table has a growth function."""
    assume(is_table(cls) and m >= 0)
    with steps():
        use(subsets_are_all, cls.points, tuple(range(min(m, cls.points))))
    growth(cls, m)


TABLES = *DIMENSION, labelling_is_binary, giving_gives, growth_is_total
"""The contracts of a proof that speaks of `vc_dimension`, `growth`, `labelling` or `giving`."""


@lemma(using=TABLES)
def sides_bound_dimension(
    cls: Table, n: Count, features: Sequence[Vector], cutoffs: Sequence[Vector]
) -> None:
    """Let hypothesis $k$ give a point the label 1 just if each of its $n$ features is above that
    hypothesis's cutoff. Then the dimension is at most $n$."""
    assume(is_table(cls) and len(features) == cls.points and len(cutoffs) == len(cls.rows))
    assume(n >= 0 and all(len(x) == n for x in features) and all(len(c) == n for c in cutoffs))
    assume(
        all(
            cls.rows[k][x] == all(features[x][j] > cutoffs[k][j] for j in range(n))
            for k in range(len(cutoffs))
            for x in range(len(features))
        )
    )
    best = cls.largest_shattered()

    def side(i: int) -> int:
        """Where the hypothesis that holds all the points but this one cuts it off."""
        if not 0 <= i < len(best):
            return 0
        k = giving(cls, best, lambda other: other != i)
        return some(j for j in range(n) if features[best[i]][j] <= cutoffs[k][j])

    with steps():
        use(pigeonhole, len(best), n, side)
    assert cls.vc_dimension() <= n


@lemma(using=(*TABLES, each_labelling_has_a_number))
def each_labelling_shatters(cls: Table, n: Count) -> None:
    """A table whose rows are the labellings of $n$ points has the dimension $n$."""
    assume(n >= 0 and len(cls.rows) == 2**n > 0)
    assume(all(cls.rows[c] == labelling(c, n) for c in range(2**n)))
    with steps():
        assert is_table(cls) and cls.points == n
        points = list(range(n))
        label = missed(cls, points)
        row = cls.rows[number_of(label, n)]
        assert all(row[k] == label(k) for k in range(n))
        use(shattered_le_dimension, cls, points)
    assert is_table(cls)
    assert cls.vc_dimension() == n


@lemma(using=TABLES)
def equal_tables_shatter_alike(cls: Table, other: Table) -> None:
    """A table has no greater dimension than one with the same rows."""
    assume(is_table(other) and cls == other)
    assert is_table(cls)
    with steps():
        best = cls.largest_shattered()
        label = missed(other, best)
        row = other.rows[giving(cls, best, label)]
        assert all(row[best[k]] == label(k) for k in range(len(best)))
        use(shattered_le_dimension, other, best)
    assert cls.vc_dimension() <= other.vc_dimension()


# The number of labellings.


def trace(cls: FiniteClass, points: Sequence[int], k: int) -> Row:
    return tuple([cls.rows[k][x] for x in points])


def firsts(cls: FiniteClass, points: Sequence[int]) -> list[bool]:
    """For each hypothesis, whether it is the first to give the points its labelling."""
    return [
        not any(trace(cls, points, j) == trace(cls, points, k) for j in range(k))
        for k in range(len(cls.rows))
    ]


@lemma
def traces_are_firsts(cls: Table, points: Points) -> None:
    """There is one labelling for each hypothesis that is the first to give it."""
    assume(is_table(cls) and are_points(cls, points))
    assert len(cls.traces(points)) == sum(firsts(cls, points))


@lemma
def traces_le_kinds(
    cls: Table, points: Points, groups: Sequence[int], d: Count, kinds: Sequence[int], n: Count
) -> None:
    """If each hypothesis is in one of $d$ groups and of one of $n$ kinds, and those settle its
    labelling of the points, then there are at most $dn$ labellings."""
    rows = cls.rows
    assume(is_table(cls) and are_points(cls, points) and len(groups) == len(kinds) == len(rows))
    assume(all(0 <= groups[k] < d and 0 <= kinds[k] < n for k in range(len(rows))))
    pairs = ((j, k) for k in range(len(rows)) for j in range(k) if groups[j] == groups[k])
    assume(all(rows[j][x] == rows[k][x] for j, k in pairs if kinds[j] == kinds[k] for x in points))
    with steps():

        def code(k: int) -> int:
            return groups[k] * n + kinds[k] if 0 <= k < len(rows) else 0

        for k in range(len(rows)):
            for j in range(k + 1):
                use(pairs_are_numbered, groups[j], kinds[j], groups[k], kinds[k], d, n)
        use(pairs_are_numbered, groups[0], kinds[0], groups[0], kinds[0], d, n)
        use(traces_are_firsts, cls, points)
        use(one_to_one_le, firsts(cls, points), _all_marked(d * n), code)
    assert len(cls.traces(points)) <= d * n


@lemma
def pairs_are_numbered(a: Count, i: Count, b: Count, j: Count, d: Count, n: Count) -> None:
    """Different pairs, from $d$ groups and $n$ kinds, have different numbers below $dn$."""
    assume(0 <= a < d and 0 <= b < d and 0 <= i < n and 0 <= j < n)
    assert 0 <= b * n + j < d * n
    assert a * n + i != b * n + j or (a == b and i == j)


@lemma
def different_rows_le_traces(
    cls: Table, points: Points, found: Points, place: Callable[[int, int], int]
) -> None:
    """If each two of some hypotheses, by number, differ at the point in some place, then there are
    that many labellings."""
    n, rows = len(found), range(len(cls.rows))
    assume(is_table(cls) and are_points(cls, points) and all(k in rows for k in found))
    labels = [trace(cls, points, k) for k in found]

    def differ(b: int, c: int) -> bool:
        i = place(b, c)
        return 0 <= i < len(points) and labels[b][i] != labels[c][i]

    assume(all(differ(b, c) for c in range(n) for b in range(c)))

    def first(c: int) -> int:
        if not 0 <= c < n:
            return 0
        assert trace(cls, points, found[c]) == labels[c]
        k = some(k for k in rows if trace(cls, points, k) == labels[c])
        assert firsts(cls, points)[k]
        return k

    with steps():
        use(traces_are_firsts, cls, points)
        use(one_to_one_le, _all_marked(n), firsts(cls, points), first)
    assert n <= len(cls.traces(points))


@lemma(using=TABLES, decreases=lambda a, b, n: n)
def labellings_differ(a: Count, b: Count, n: Count) -> None:
    """Two numbers below $2^n$ have different labellings."""
    assume(n >= 0 and 0 <= a < b < 2**n)
    with steps():
        use(labelling_ends_in_parity, a, n)
        use(labelling_ends_in_parity, b, n)
        if a % 2 == b % 2:
            use(labellings_differ, a // 2, b // 2, n - 1)
    assert any(labelling(a, n)[k] != labelling(b, n)[k] for k in range(n))


@lemma(using=TABLES)
def shattered_fill_growth(cls: Table, v: Count) -> None:
    """Up to the dimension, the growth function at $v$ is $2^v$ or more."""
    assume(is_table(cls))
    assume(0 <= v <= cls.vc_dimension())
    best = cls.largest_shattered()

    def row_of(c: int) -> int:
        return giving(cls, best, lambda i: 0 <= i < v and labelling(c, v)[i] == 1)

    def place(b: int, c: int) -> int:
        if not 0 <= b < c < 2**v:
            return 0
        use(labellings_differ, b, c, v)
        return some(i for i in range(v) if labelling(b, v)[i] != labelling(c, v)[i])

    with steps():
        use(subsets_are_all, cls.points, best[:v])
        points = some(one for one in subsets(cls.points, v) if one == best[:v])
        unfold(FiniteClass.growth, cls, v)
        use(different_rows_le_traces, cls, points, [row_of(c) for c in range(2**v)], place)
    assert 2**v <= cls.growth(v)
