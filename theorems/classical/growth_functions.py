"""The growth functions of the standard classes.

Statement: thresholds give $m ≥ 1$ points at most $m + 1$ labellings, and distinct points that many.
Stumps on $d$ features give at most $2dm$, boxes in dimension $d$ at most $Φ(m, 2d)$, and
half-spaces at most $2Φ(m - 1, d)$, where $Φ$ is Sauer's bound. These are the counts that
`compac learn` and `compac pac` use. So the VC dimension of stumps is at most the greatest $v$ with
$2^v ≤ 2dv$. It is at least each $v$ with $2^v ≤ d$.

Why: nested sets are told apart by their sizes. Boxes have dimension $2d$. By Radon's theorem, the
half-spaces that agree on one point shatter at most $d$ of the others.

Not checked: that the other counts are attained on the line, and the last in each dimension, is only
tested on three small grids. So are the tails of distribution functions that a `Capacity` promises.
Those are counted from where the labels change, and no error is worked out as their sum.

Source: standard counts, of which that for half-spaces is credited to Cover (1965), cited
second-hand. The sums of tails are our own derivation.

Uses: sauer_shelah, standard_dimensions, radon, chains
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from math import floor
from operator import le
from typing import Annotated

from compac.claims import assume, by_induction, claim, exhibit, lemma, proof, steps, unfold, use
from compac.kernel import (
    FiniteClass,
    Rational,
    Vector,
    boxes,
    halfspaces,
    labelling,
    stumps,
    subsets,
    thresholds,
)
from compac.strategies import counts, integers, lists, rationals, sampled_from
from compac.strategies.reference.labellings import Grid
from compac.theorems.classical.radon import RADON, Halfspaces, misplaced, split
from compac.theorems.classical.sauer_shelah import traces_le_phi
from compac.theorems.classical.standard_dimensions import (
    Boxes,
    Thresholds,
    box_for,
    boxes_shatter_at_most_2d,
    on_the_cross,
    thresholds_shatter_at_most_1,
)
from compac.theorems.lemmas.binomials import (
    phi,
    phi_at_0_and_1,
    phi_grows_with_points,
    phi_monotone,
    sauer_bound_is_phi,
)
from compac.theorems.lemmas.chains import chains_bound_growth, staircase_grows
from compac.theorems.lemmas.families import (
    CUTS,
    Family,
    cuts,
    cutting,
    distinct_sets_make_distinct_cuts,
    shattered_among,
    shattering_gives_each_cut,
)
from compac.theorems.lemmas.shattering import Points, Table, are_points, is_table
from compac.theorems.lemmas.tables import (
    TABLES,
    Restriction,
    assume_lengths,
    each_labelling_shatters,
    firsts,
    restrictions,
    shattered_fill_growth,
    traces_are_firsts,
)
from compac.theory import sauer_bound
from compac.theory.dimensions import (
    Capacity,
    box_capacity,
    halfspace_capacity,
    stump_capacity,
    stump_dimension_bound,
    threshold_capacity,
)

# `case.table(stumps(d))` is the `FiniteClass` of the labels that the kernel's stumps, of any
# indices, give to any points. A proof covers all of a type, and only its plain runs are small.

ByDimension = Callable[[int], Capacity]
Stumps = Annotated[Restriction[Vector, Vector], restrictions("stumps")]
Size = Annotated[int, integers(1, 4)]
Line = Annotated[list[Rational], lists(rationals(), min_size=1, max_size=3)]

GROWTH = *TABLES, *CUTS, sauer_bound_is_phi


@proof(of=threshold_capacity, main=True, using=GROWTH)
def threshold_growth_le_capacity(capacity: ByDimension, case: Thresholds, m: Size) -> None:
    """Thresholds give $m$ points at most $m + 1$ labellings."""
    assume(len(case.indices) >= 1 and m >= 0)
    table = case.table(thresholds())
    with steps():
        use(thresholds_shatter_at_most_1, case)
        use(growth_le_phi, table, m, 1)
        use(phi_at_0_and_1, m)
    assert table.growth(m) <= capacity(1).growth(m)


@threshold_growth_le_capacity.control
def forgets_the_last_cutoff(dimension: int) -> Capacity:
    """Puts a cutoff before each point, and none after them all."""
    return Capacity(lambda m: m)


@proof(of=threshold_capacity, main=True, using=GROWTH)
def threshold_capacity_is_attained(capacity: ByDimension, points: Line) -> None:
    """Cutoffs at $m$ rising points, and one before them, give those $m + 1$ labellings."""
    m = len(points)
    assume(m >= 1 and all(points[j] < points[k] for k in range(m) for j in range(k)))
    case = Restriction(1, [points[0] - 1, *points], points)
    table = case.table(thresholds())
    with steps():
        use(threshold_growth_le_capacity, case, m)
        use(staircase_grows, table)
    assert table.growth(m) == capacity(1).growth(m)


threshold_capacity_is_attained.control(
    stump_capacity, name="faces_both_ways", why="Counts the complements too, as for stumps."
)


def is_stump(index: Vector, d: int) -> bool:
    """Whether it has a whole feature below d, a sign, and a cutoff."""
    if len(index) != 3:
        return False
    return index[0] == floor(index[0]) and 0 <= floor(index[0]) < d and index[1] in (1, -1)


def assume_stumps(case: Restriction[Vector, Vector]) -> None:
    assume_lengths(case, 3)
    assume(all(is_stump(index, case.dimension) for index in case.indices))


@proof(of=stump_capacity, main=True, using=GROWTH)
def stump_growth_le_capacity(capacity: ByDimension, case: Stumps, m: Size) -> None:
    """Stumps on $d$ features give $m ≥ 1$ points at most $2dm$ labellings."""
    assume_stumps(case)
    assume(m >= 1)
    table = case.table(stumps(case.dimension))
    assert is_table(table)
    with steps():
        features = [floor(index[0]) for index in case.indices]
        signs = [index[1] == 1 for index in case.indices]
        for one in case.indices:
            for x in case.points:
                use(stump_compares_one_feature, one, x)
        use(chains_bound_growth, table, features, signs, case.dimension, m)
    assert table.growth(m) <= capacity(case.dimension).growth(m)


@stump_growth_le_capacity.control
def one_feature_for_all(dimension: int) -> Capacity:
    """Counts the labellings of the feature that was chosen, though the sample chose it."""
    return Capacity(lambda m: 2 * m)


@lemma(of=stump_dimension_bound)
def one_more_point_has_too_many(bound: Callable[[int], int], d: Size) -> None:
    """The search for a $v$ with $2^{v+1} > 2d(v + 1)$ ends, by $v = 2d$."""
    assume(d >= 1)
    with steps():
        assert by_induction(lambda v: 2 ** (v + 1) > v * (v + 1) and 2**v > v, 2 * d)
        exhibit(2 * d)
        assert any(2 * d * (v + 1) < 2 ** (v + 1) for v in range(2 * d + 1))
    v = bound(d)
    assert v >= 0 and 2 * d * (v + 1) < 2 ** (v + 1)


@proof(of=stump_dimension_bound, main=True, using=(*GROWTH, one_more_point_has_too_many))
def stumps_shatter_few(most: Callable[[int], int], case: Stumps) -> None:
    """No stumps on $d$ features shatter more points than the greatest $v$ with $2^v ≤ 2dv$."""
    assume_stumps(case)
    table, v = case.table(stumps(case.dimension)), most(case.dimension)
    with steps():
        use(stump_growth_le_capacity, case, v + 1)
        if v < table.vc_dimension():
            use(shattered_fill_growth, table, v + 1)
    assert is_table(table) and table.vc_dimension() <= v


@stumps_shatter_few.control
def a_threshold_on_one_feature(dimension: int) -> int:
    """Takes a threshold's dimension, though the feature may be chosen too."""
    return 1


def on_binary_digits(d: int, v: int) -> Restriction[Vector, Vector]:
    """v points, whose features spell out each labelling in turn, and a stump on each of those."""
    points = [tuple([Rational(labelling(f, v)[i]) for f in range(d)]) for i in range(v)]
    chosen = [(Rational(f), Rational(1), Rational(0)) for f in range(2**v)]
    return Restriction(d, chosen, points)


@proof(of=on_binary_digits, main=True, using=TABLES)
def stumps_shatter_log_d(
    build: Callable[[int, int], Restriction[Vector, Vector]], d: Size, v: Size
) -> None:
    """If $2^v ≤ d$, then stumps on $d$ features shatter $v$ points."""
    assume(v >= 0 and 2**v <= d)
    table = build(d, v).table(stumps(d))
    with steps():
        use(each_labelling_shatters, table, v)
    assert table.vc_dimension() == v


@stumps_shatter_log_d.control
def one_feature_for_each_point(d: int, v: int) -> Restriction[Vector, Vector]:
    """Takes the unit vectors, which stumps can only pick out one at a time."""
    points = [tuple(Rational(f == i) for f in range(d)) for i in range(v)]
    return Restriction(d, on_binary_digits(d, v).indices, points)


stump_growth_le_capacity.pin(case=on_binary_digits(8, 3), m=3)
stumps_shatter_few.pin(case=on_binary_digits(4, 2))


@proof(of=box_capacity, main=True, using=GROWTH)
def box_growth_le_capacity(capacity: ByDimension, case: Boxes, m: Size) -> None:
    """Boxes in dimension $d$ give $m$ points at most $Φ(m, 2d)$ labellings."""
    d = case.dimension
    assume_lengths(case, 2 * d)
    assume(m >= 0)
    table = case.table(boxes(d))
    with steps():
        use(boxes_shatter_at_most_2d, case)
        use(growth_le_phi, table, m, 2 * d)
    assert table.growth(m) <= capacity(d).growth(m)


@box_growth_le_capacity.control
def counts_one_side_of_each_axis(dimension: int) -> Capacity:
    """Takes the dimension of the space for that of the class, as is right for orthants."""
    return Capacity(lambda m: sauer_bound(m, dimension))


box_growth_le_capacity.pin(case=on_the_cross(box_for, [Rational(0)] * 2), m=4)


@proof(of=halfspace_capacity, main=True, using=GROWTH)
def halfspace_growth_le_capacity(capacity: ByDimension, case: Halfspaces, m: Size) -> None:
    """Half-spaces in dimension $d$ give $m ≥ 1$ points at most $2Φ(m - 1, d)$ labellings."""
    d = case.dimension
    assume_lengths(case, d + 1)
    assume(m >= 1)
    table = case.table(halfspaces(d))
    with steps():
        use(halfspace_growth_le_twice_phi, table, case, m)
    assert table.growth(m) <= capacity(d).growth(m)


@halfspace_growth_le_capacity.control
def through_the_origin(dimension: int) -> Capacity:
    """Uses Cover's count for half-spaces with no constant term."""
    return Capacity(lambda m: 2 * sauer_bound(m - 1, dimension - 1))


# The steps.


@lemma(using=GROWTH)
def few_points_get_few_labellings(cls: Table, points: Points, m: Size, d: Size) -> None:
    """The Sauer-Shelah lemma, for any bounds on the number of points and on the dimension."""
    assume(is_table(cls) and are_points(cls, points))
    assume(len(points) <= m and cls.vc_dimension() <= d)
    with steps():
        use(traces_le_phi, cls, points)
        use(phi_grows_with_points, len(points), m, cls.vc_dimension())
        use(phi_monotone, m, cls.vc_dimension(), d)
    assert len(cls.traces(points)) <= phi(m, d)


@lemma(using=GROWTH)
def growth_le_phi(cls: Table, m: Size, d: Size) -> None:
    """So the growth function is at most that."""
    assume(is_table(cls) and m >= 0)
    assume(cls.vc_dimension() <= d)
    with steps():
        unfold(FiniteClass.growth, cls, m)
        for points in subsets(cls.points, min(m, cls.points)):
            use(few_points_get_few_labellings, cls, points, m, d)
    assert cls.growth(m) <= phi(m, d)


@lemma
def stump_compares_one_feature(index: Vector, x: Vector) -> None:
    """A stump's label says whether its feature is past the cutoff, in its direction."""
    assume(is_stump(index, len(x)))
    feature, cutoff = x[floor(index[0])], index[2]
    label = stumps(len(x)).hypothesis(index)(x)
    assert label == (feature > cutoff if index[1] == 1 else feature < cutoff)


def assume_halfspaces(cls: FiniteClass, case: Restriction[Vector, Vector]) -> None:
    assume_lengths(case, case.dimension + 1)
    assume(is_table(cls) and cls == case.table(halfspaces(case.dimension)))


def _labellings(cls: FiniteClass, points: Sequence[int]) -> Family[int]:
    """The first hypothesis that gives the points each labelling, as a set of points."""

    def has_1(k: int, x: int) -> bool:
        return 0 <= k < len(cls.rows) and 0 <= x < cls.points and cls.rows[k][x] != 0

    kept = firsts(cls, points)
    return Family(len(kept), has_1, lambda k: 0 <= k < len(kept) and kept[k])


@lemma(using=GROWTH)
def traces_le_cuts(cls: Table, points: Points, family: Family[int]) -> None:
    """No two sets of such a family cut the points alike."""
    assume(is_table(cls) and are_points(cls, points) and family.size == len(cls.rows))
    kept, rows = firsts(cls, points), range(len(cls.rows))
    assume(all(family.kept(k) == kept[k] for k in rows))
    assume(all(family.holds(k, x) == cls.rows[k][x] for k in rows for x in points))
    with steps():
        use(traces_are_firsts, cls, points)
        use(distinct_sets_make_distinct_cuts, family, list(points))
        assert by_induction(
            lambda n: sum(family.kept(k) for k in range(n)) == sum(kept[k] for k in range(n)),
            family.size,
        )
    assert len(cls.traces(points)) <= cuts(family, list(points))


@lemma(using=GROWTH)
def labellings_are_such_a_family(cls: Table, points: Points) -> None:
    """So there are no more labellings than cuts by the first hypotheses to give them."""
    assume(is_table(cls) and are_points(cls, points))
    with steps():
        family = _labellings(cls, points)
        for k in range(len(cls.rows)):
            for x in points:
                assert 0 <= x < len(cls.rows[k]) and 0 <= cls.rows[k][x] <= 1
                assert family.holds(k, x) == cls.rows[k][x]
        use(traces_le_cuts, cls, points, family)
    assert len(cls.traces(points)) <= cuts(_labellings(cls, points), list(points))


@lemma(using=(*RADON, *CUTS, shattering_gives_each_cut))
def agreeing_halfspaces_cut_few(cls: Table, case: Halfspaces, points: Points, side: bool) -> None:
    """Those that give the first point one label cut the other $n$ in at most $Φ(n, d)$ ways."""
    assume_halfspaces(cls, case)
    assume(are_points(cls, points) and len(points) >= 1)
    d, rest = case.dimension, list(points)[1:]
    half = _labellings(cls, points).where(points[0], side)
    with steps():
        many = shattered_among(half, d, rest, lambda x: 0 <= x < cls.points)
        if cuts(half, rest) > phi(len(rest), d):
            places = [many[i - 1] if i > 0 else points[0] for i in range(len(many) + 1)]
            vectors = [case.points[x] for x in places]
            labels = split(vectors, side)
            k = cutting(half, many, lambda j: 0 <= j < len(many) and labels[j + 1])
            i = misplaced(case.indices[k], vectors, side)
            assert cls.rows[k][places[i]] != labels[i]
    assert cuts(half, rest) <= phi(len(rest), d)


@lemma(using=GROWTH)
def halfspace_traces_le_twice_phi(cls: Table, case: Halfspaces, points: Points, m: Size) -> None:
    """Split the labellings of at most $m$ points by the label of the first."""
    assume_halfspaces(cls, case)
    assume(are_points(cls, points) and len(points) <= m and m >= 1)
    with steps():
        family = _labellings(cls, points)
        use(labellings_are_such_a_family, cls, points)
        unfold(cuts, family, list(points))
        if len(points) > 0:
            use(agreeing_halfspaces_cut_few, cls, case, points, False)
            use(agreeing_halfspaces_cut_few, cls, case, points, True)
            use(phi_grows_with_points, len(points) - 1, m - 1, case.dimension)
    assert len(cls.traces(points)) <= 2 * phi(m - 1, case.dimension)


@lemma(using=GROWTH)
def halfspace_growth_le_twice_phi(cls: Table, case: Halfspaces, m: Size) -> None:
    """So the growth function is at most that."""
    assume_halfspaces(cls, case)
    assume(m >= 1)
    with steps():
        unfold(FiniteClass.growth, cls, m)
        for points in subsets(cls.points, min(m, cls.points)):
            use(halfspace_traces_le_twice_phi, cls, case, points, m)
    assert cls.growth(m) <= 2 * phi(m - 1, case.dimension)


# What is only tested: how tight the counts are, and the rest of a `Capacity`.

LINE, GRIDS = Grid(side=5, dimension=1), (Grid(3, 2), Grid(2, 3))
Capacities = tuple[ByDimension, ByDimension, ByDimension, ByDimension]
CAPACITIES = threshold_capacity, stump_capacity, box_capacity, halfspace_capacity


def is_chain(cls: FiniteClass) -> bool:
    """Whether the hypotheses are ordered by inclusion."""
    return all(all(map(le, a, b)) for a, b in combinations(sorted(cls.rows), 2))


@claim(of=CAPACITIES)
def capacities_are_tight(
    capacities: Capacities,
    grid: Annotated[Grid, sampled_from((LINE, *GRIDS), "5 points in a line, 3 × 3 or 2 × 2 × 2")],
    m: Annotated[int, counts(1, 5)],
) -> None:
    """Each count is attained on the line, and that for half-spaces in each dimension. Only
    thresholds are a chain. The error of a threshold is a signed sum of two tails among two
    functions, that of a stump of two among $4d$, and that of an interval of four among four."""
    threshold, stump, box, halfspace = (capacity(grid.dimension) for capacity in capacities)
    tables = grid.thresholds, grid.stumps, grid.boxes, grid.halfspaces
    for cls, stated in zip(tables, (threshold, stump, box, halfspace), strict=True):
        if grid == LINE or stated is halfspace:
            assert cls.growth(m) == stated.growth(m)
        if stated is halfspace or (stated is box and grid != LINE):
            assert stated.tails == 0
        else:
            assert grid.tails_and_functions(cls) == (stated.tails, stated.functions)
        assert is_chain(cls) == stated.chain


capacities_are_tight.control(
    (threshold_capacity, lambda d: replace(stump_capacity(d), functions=2 * d), *CAPACITIES[2:]),
    name="one_direction",
    why="Counts a threshold's two functions on each feature, though a stump may face either way.",
)
capacities_are_tight.control(
    (*CAPACITIES[:2], lambda d: Capacity(box_capacity(d).growth, 4 * d, 4 * d), halfspace_capacity),
    name="tails_on_every_axis",
    why="Takes a box's error to be a sum over its sides, though a box is their intersection.",
)
