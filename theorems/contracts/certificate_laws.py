r"""The checks of a fast search's evidence are right.

Statement: from an order that sorts a sample, one pass gives the fewest mistakes of any threshold,
interval or stump, over all real indices. Rows pass as a conflict for boxes just if no box fits
them, and for half-spaces only if none does. No hypothesis makes fewer mistakes than there are
disjoint conflicts. A table passes as shattering no set of a size just if its dimension is less.

Why: a cutoff falls in a gap of the sorted sample. A box that holds some points holds the least one
round them. A weighted sum of heights over a plane can't be both 0 and positive. And $d$ shattered
points take $2^d$ rows.

Not checked: that each conflict for half-spaces has weights, which is the rest of Farkas' lemma.

Source: standard.

Uses: affine_dependence, powers, runs, shattering, tables
"""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, lemma, proof, some, steps, use
from compac.kernel import (
    FiniteClass,
    Hypothesis,
    Rational,
    Vector,
    boxes,
    empirical_error,
    halfspaces,
    intervals,
    labelling,
    stumps,
    subsets,
    thresholds,
)
from compac.kernel.learning.certificates import (
    Examples,
    Fewest,
    Rows,
    are_disjoint,
    fewest_along,
    fewest_of_stumps,
    no_box_fits,
    no_halfspace_fits,
    shatters_none_of_size,
    sorts,
)
from compac.strategies import Draw, domain, integers, lists
from compac.theorems.lemmas import power_monotone_exponent
from compac.theorems.lemmas.affine_dependence import height, heights, heights_cancel, moment
from compac.theorems.lemmas.runs import (
    CUTS,
    Kind,
    Sweep,
    best_run,
    count_of,
    cut_of,
    cutoff_at,
    mistakes_of_a_run,
    no_run_beats_the_sweep,
    run_mistakes,
)
from compac.theorems.lemmas.shattering import (
    DIMENSION,
    Table,
    is_table,
    part_is_shattered,
    shattered_le_dimension,
    subsets_are_all,
)
from compac.theorems.lemmas.tables import (
    TABLES,
    giving,
    labellings_differ,
    one_to_one_le,
    pigeonhole,
)

Rule: TypeAlias = Hypothesis[Vector, int]
Groups: TypeAlias = Sequence[Rows]


@domain("up to three examples of dimension {d}, on a grid of three values")
def _samples(draw: Draw, d: int) -> Examples:
    return [
        (tuple(Rational(draw.index(3)) for _ in range(d)), draw.index(2))
        for _ in range(draw.index(4))
    ]


_ROWS = lists(integers(0, 2), max_size=3)
Line: TypeAlias = Annotated[Examples, _samples(1)]
"""Any sample. Only its plain runs are so small, and likewise below."""
Plane: TypeAlias = Annotated[Examples, _samples(2)]
Order: TypeAlias = Annotated[Rows, _ROWS]
Orders: TypeAlias = Annotated[Groups, lists(_ROWS, max_size=2)]
Small: TypeAlias = Annotated[int, integers(0, 3)]


def line(*labels: int) -> Examples:
    """Those labels at 0, 1, 2, ..."""
    return tuple(((Rational(x),), y) for x, y in enumerate(labels))


ZERO, ONE, HALF = Rational(0), Rational(1), Rational(1, 2)


def is_sample(sample: Examples, d: int) -> bool:
    """Whether it has points of that dimension, with the labels 0 and 1."""
    return d > 0 and all(len(x) == d and 0 <= y <= 1 for x, y in sample)


def _labels_the_run(
    rule: Rule, sample: Examples, axis: int, order: Rows, kind: Kind, i: int, j: int
) -> None:
    """A step: the rule gives 1 to just the places from i up to j, so the sweep has counted it."""
    use(mistakes_of_a_run, sample, axis, order, [rule(x) for x, _ in sample], i, j)
    assert empirical_error(rule, sample) == run_mistakes(sample, order, i, j)
    use(no_run_beats_the_sweep, sample, axis, order, kind, i, j)


# The fewest mistakes.


@proof(of=fewest_along, using=CUTS)
def above_is_the_fewest_of_thresholds(
    sweep: Sweep, sample: Line, order: Order, cutoff: Rational
) -> None:
    """The sweep answers just if the order sorts. No threshold then makes fewer mistakes than it
    counts above a cutoff, and one makes so many."""
    assume(is_sample(sample, 1))
    found, n = sweep(sample, 0, order), len(sample)

    def rule(c: Rational) -> Rule:
        return lambda x: thresholds().hypothesis(c)(x[0])

    assert (found is not None) == sorts(sample, 0, order)
    if found is not None:
        with steps():
            cut = cut_of(sample, 0, order, cutoff, True)
            _labels_the_run(rule(cutoff), sample, 0, order, "above", cut, n)
        assert empirical_error(rule(cutoff), sample) >= found.above
        cut, _ = best_run(sample, 0, order, "above")
        best = rule(cutoff_at(sample, 0, order, cut))
        with steps():
            _labels_the_run(best, sample, 0, order, "above", cut, n)
        assert empirical_error(best, sample) == found.above


@above_is_the_fewest_of_thresholds.control
def parts_equal_points(sample: Examples, axis: int, order: Rows) -> Fewest | None:
    """Cuts at each place, even between two rows with one point."""
    ranked = (
        [((Rational(k),), sample[order[k]][1]) for k in range(len(order))]
        if sorts(sample, axis, order)
        else None
    )
    return None if ranked is None else fewest_along(ranked, 0, range(len(order)))


above_is_the_fewest_of_thresholds.pin(sample=(*line(0), *line(1)), order=(0, 1), cutoff=ONE)


@proof(of=fewest_along, using=CUTS)
def between_is_the_fewest_of_intervals(
    sweep: Sweep, sample: Line, order: Order, low: Rational, high: Rational
) -> None:
    """No interval makes fewer mistakes than the sweep counts between two cutoffs, and one
    makes so many."""
    assume(is_sample(sample, 1))
    found = sweep(sample, 0, order)

    def rule(a: Rational, b: Rational) -> Rule:
        return lambda x: intervals().hypothesis((a, b))(x[0])

    if found is not None:
        assert sorts(sample, 0, order)
        with steps():
            i, j = cut_of(sample, 0, order, low, True), cut_of(sample, 0, order, high, False)
            _labels_the_run(rule(low, high), sample, 0, order, "between", i, max(i, j))
        assert empirical_error(rule(low, high), sample) >= found.between
        i, j = best_run(sample, 0, order, "between")
        left, right = cutoff_at(sample, 0, order, i), cutoff_at(sample, 0, order, j)
        with steps():
            assert left == right if i == j else left < sample[order[i]][0][0] < right
            _labels_the_run(rule(left, right), sample, 0, order, "between", i, j)
        assert empirical_error(rule(left, right), sample) == found.between


@between_is_the_fewest_of_intervals.control
def takes_the_better_half_line(sample: Examples, axis: int, order: Rows) -> Fewest | None:
    """Forgets the intervals that have rows on both sides."""
    found = fewest_along(sample, axis, order)
    return found and Fewest(found.above, found.below, min(found.above, found.below))


between_is_the_fewest_of_intervals.pin(
    sample=line(0, 1, 0), order=(0, 1, 2), low=HALF, high=ONE + HALF
)


def _stump(d: int, axis: int, is_upwards: bool, cutoff: Rational) -> Rule:
    return stumps(d).hypothesis((Rational(axis), Rational(1 if is_upwards else -1), cutoff))


def _best_stump(sample: Examples, d: int, axis: int, order: Rows, is_upwards: bool) -> Rule:
    i, j = best_run(sample, axis, order, "above" if is_upwards else "below")
    return _stump(d, axis, is_upwards, cutoff_at(sample, axis, order, i if is_upwards else j))


@lemma(using=CUTS)
def sweep_is_right_on_one_feature(
    sample: Examples, d: int, axis: int, order: Rows, is_upwards: bool, cutoff: Rational
) -> None:
    """No stump of one feature and direction makes fewer mistakes than the sweep counts, and one
    makes so many."""
    assume(is_sample(sample, d) and 0 <= axis < d and sorts(sample, axis, order))
    found, n = fewest_along(sample, axis, order), len(sample)
    assert found is not None
    kind: Kind = "above" if is_upwards else "below"
    rule, best = (
        _stump(d, axis, is_upwards, cutoff),
        _best_stump(sample, d, axis, order, is_upwards),
    )
    with steps():
        cut = cut_of(sample, axis, order, cutoff, is_upwards)
        _labels_the_run(rule, sample, axis, order, kind, *((cut, n) if is_upwards else (0, cut)))
        _labels_the_run(best, sample, axis, order, kind, *best_run(sample, axis, order, kind))
    assert empirical_error(rule, sample) >= count_of(found, kind) == empirical_error(best, sample)


@proof(of=fewest_of_stumps, using=CUTS)
def the_least_is_the_fewest_of_stumps(
    fewest: Callable[[Examples, Groups], int | None],
    sample: Plane,
    orders: Orders,
    axis: Small,
    is_upwards: bool,
    cutoff: Rational,
) -> None:
    """It answers just if each order sorts. No stump then makes fewer mistakes, and one makes so
    many."""
    d = len(orders)
    assume(is_sample(sample, d) and 0 <= axis < d)
    found = fewest(sample, orders)
    assert (found is not None) == all(sorts(sample, k, orders[k]) for k in range(d))
    if found is None:
        return
    with steps():
        use(sweep_is_right_on_one_feature, sample, d, axis, orders[axis], is_upwards, cutoff)
    assert empirical_error(_stump(d, axis, is_upwards, cutoff), sample) >= found

    def is_least(k: int, kind: Kind) -> bool:
        along = fewest_along(sample, k, orders[k])
        return along is not None and count_of(along, kind) == found

    best = some(k for k in range(d) if is_least(k, "above") or is_least(k, "below"))
    way = is_least(best, "above")
    with steps():
        use(sweep_is_right_on_one_feature, sample, d, best, orders[best], way, cutoff)
    assert empirical_error(_best_stump(sample, d, best, orders[best], way), sample) == found


@the_least_is_the_fewest_of_stumps.control
def looks_only_upwards(sample: Examples, orders: Groups) -> int | None:
    """Forgets the direction -1."""
    found = [fewest_along(sample, axis, order) for axis, order in enumerate(orders)]
    return None if None in found else min(along.above for along in found if along is not None)


the_least_is_the_fewest_of_stumps.pin(
    sample=line(1, 0), orders=((0, 1),), axis=0, is_upwards=False, cutoff=HALF
)


# Conflicts.


@proof(of=no_box_fits)
def a_box_conflict_is_one(
    check: Callable[[Examples], bool], examples: Line, d: Small, sides: Vector
) -> None:
    """Rows pass just if the least closed box round their 1s holds a 0. Each box then errs."""
    assume(is_sample(examples, d) and len(sides) == 2 * d)
    ones, zeros = ([x for x, y in examples if y == label] for label in (1, 0))

    def is_held(z: Vector) -> bool:
        return all(min(x[k] for x in ones) <= z[k] <= max(x[k] for x in ones) for k in range(d))

    assert check(examples) == (any(y == 1 for _, y in examples) and any(map(is_held, zeros)))
    if check(examples):
        assert any(boxes(d).hypothesis(sides)(x) != y for x, y in examples)


@a_box_conflict_is_one.control
def looks_to_one_side(examples: Examples) -> bool:
    """Takes a 0 beyond a 1 for a conflict, as it is for thresholds."""
    return any(y > label and x[0] <= z[0] for x, y in examples for z, label in examples)


a_box_conflict_is_one.pin(examples=line(1, 0), d=1, sides=(-HALF, HALF))
a_box_conflict_is_one.pin(examples=line(1, 0, 1), d=1, sides=(-HALF, HALF))


@proof(of=no_halfspace_fits)
def a_halfspace_conflict_is_one(
    check: Callable[[Examples, Rows], bool], examples: Line, weights: Rows, index: Vector
) -> None:
    """Weights pass just if they are an affine dependence of some rows, with the signs of their
    labels. Each half-space then errs on one."""
    d, n = len(index) - 1, len(examples)
    assume(is_sample(examples, d))
    rule = halfspaces(d).hypothesis(index)
    assert check(examples, weights) == (
        0 < n == len(weights)
        and all(w != 0 and (w > 0) == y for w, (_, y) in zip(weights, examples, strict=True))
        and sum(weights) == 0
        and all(moment(weights, examples, k, n) == 0 for k in range(d))
    )
    if check(examples, weights):
        with steps():
            if all(rule(x) == y for x, y in examples):
                use(heights_cancel, weights, examples, index, d)
                assert all((height(index, x, d, index[-1]) > 0) == (y == 1) for x, y in examples)

                def step(i: int) -> None:
                    above = height(index, examples[i][0], d, index[-1])
                    assert weights[i] * above > 0 if weights[i] > 0 else weights[i] * above >= 0

                assert by_induction(
                    lambda m: (
                        (total := heights(weights, examples, index, d, m)) >= 0
                        and (total > 0 or sum(weights[i] for i in range(m)) <= -m)
                    ),
                    n,
                    step,
                )
        assert any(rule(x) != y for x, y in examples)


@a_halfspace_conflict_is_one.control
def forgets_the_offset(examples: Examples, weights: Rows) -> bool:
    """Lets the weights have any sum, as they may if each plane goes through the origin."""
    at_the_origin = all(x == 0 for point, _ in examples for x in point)
    return at_the_origin or no_halfspace_fits(examples, weights)


a_halfspace_conflict_is_one.pin(examples=line(1), weights=(1,), index=(ONE, ONE))
a_halfspace_conflict_is_one.pin(examples=line(1, 0, 1), weights=(1, -2, 1), index=(ONE, ZERO))


@proof(of=are_disjoint)
def disjoint_groups_add_up(
    check: Callable[[Groups, Rows], bool], groups: Orders, owners: Order, wrong: list[bool]
) -> None:
    """If groups of rows pass, and each has a wrong row, at least so many rows are wrong."""
    assume(len(owners) == len(wrong) and check(groups, owners))
    assume(all(any(wrong[row] for row in group) for group in groups))
    with steps():

        def wrong_row(k: int) -> int:
            return some(row for row in groups[k] if wrong[row]) if 0 <= k < len(groups) else 0

        assert by_induction(lambda m: sum(True for _ in range(m)) == m, len(groups))
        use(one_to_one_le, [True for _ in groups], wrong, wrong_row)
    assert sum(wrong) >= len(groups)


@disjoint_groups_add_up.control
def lets_groups_overlap(groups: Groups, owners: Rows) -> bool:
    """Takes a row that an earlier group owns."""
    return all(
        0 <= row < len(owners) and owners[row] <= k for k, rows in enumerate(groups) for row in rows
    )


disjoint_groups_add_up.pin(groups=((0,), (0,)), owners=(0,), wrong=[True])
disjoint_groups_add_up.pin(groups=((0,), (1,)), owners=(0, 1), wrong=[True, True])


@proof(of=are_disjoint)
def disjoint_groups_pass(check: Callable[[Groups, Rows], bool], groups: Orders, n: Small) -> None:
    """With each row owned by the first group that has it, groups pass just if no two share a row,
    and each row is one of the n."""
    assume(n >= 0)
    numbers = range(len(groups))
    owners = [next((k for k in numbers if row in groups[k]), -1) for row in range(n)]
    assert check(groups, owners) == all(
        0 <= row < n and not any(row in groups[j] for j in range(k))
        for k in numbers
        for row in groups[k]
    )


disjoint_groups_pass.control(lets_groups_overlap)
disjoint_groups_pass.pin(groups=((0,), (0,)), n=1)


# Shattering.


@lemma(using=TABLES)
def shattering_takes_many_rows(cls: Table) -> None:
    """A table of dimension d has 2^d rows or more."""
    assume(is_table(cls))
    best = cls.largest_shattered()
    d = len(best)
    with steps():

        def row_of(c: int) -> int:
            return giving(cls, best, lambda i: 0 <= i < d and labelling(c, d)[i] == 1)

        for c in range(2**d):
            for b in range(c):
                use(labellings_differ, b, c, d)
                i = some(i for i in range(d) if labelling(b, d)[i] != labelling(c, d)[i])
                assert cls.rows[row_of(b)][best[i]] != cls.rows[row_of(c)][best[i]]
        use(pigeonhole, 2**d, len(cls.rows), row_of)
    assert 2**d <= len(cls.rows)


@proof(of=shatters_none_of_size, using=DIMENSION)
def none_of_a_size_just_if_the_dimension_is_less(
    check: Callable[[FiniteClass, int], bool], cls: Table, size: Small
) -> None:
    """A table passes just if its VC dimension is below the size."""
    assume(is_table(cls) and 0 <= size <= cls.points)
    with steps():
        best = cls.largest_shattered()
        if size <= len(best):
            use(shattering_takes_many_rows, cls)
            use(power_monotone_exponent, 2, size, len(best))
            use(subsets_are_all, cls.points, best[:size])
            part = some(one for one in subsets(cls.points, size) if one == best[:size])
            use(part_is_shattered, cls, best, part)
        else:
            for one in subsets(cls.points, size):
                if cls.shatters(one):
                    use(shattered_le_dimension, cls, one)
    assert check(cls, size) == (cls.vc_dimension() < size)


@none_of_a_size_just_if_the_dimension_is_less.control
def only_counts_the_rows(cls: FiniteClass, size: int) -> bool:
    """Takes 2^d rows to shatter d points, though they may repeat."""
    return len(cls.rows) < 1 << size


none_of_a_size_just_if_the_dimension_is_less.pin(cls=FiniteClass(((0,), (0,))), size=1)
