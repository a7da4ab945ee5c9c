"""The VC dimensions of thresholds, intervals and boxes.

Statement: thresholds have VC dimension 1, intervals 2, and boxes in dimension $d$ have $2d$. No
list of them shatters more of any points. Thresholds shatter any one point, intervals any two, and
boxes the $2d$ points that are one step along an axis from any centre.

Why: each is an intersection of that many thresholds, and a point that is cut off from all the
others is the outermost in one of those directions. Each side can be put before its point or after.

Not checked: stumps, which are in `growth_functions`, and half-spaces, which are in `radon`.

Source: standard.

Uses: tables
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from compac.claims import assume, lemma, proof, steps, use
from compac.kernel import Rational, Row, Vector, boxes, intervals, labelling, thresholds
from compac.strategies import integers, lists, rationals
from compac.theorems.lemmas.shattering import is_table
from compac.theorems.lemmas.tables import (
    TABLES,
    Centre,
    Restriction,
    assume_lengths,
    each_labelling_shatters,
    restrictions,
    sides_bound_dimension,
)
from compac.theory.dimensions import box_dimension, halfspace_dimension, threshold_dimension

# `case.table(boxes(d))` is the `FiniteClass` of the labels that the kernel's boxes, of any indices,
# give to any points. A `Rational` stands for any real. `is_table` says that the labels are 0 and 1.

ByDimension = Callable[[int], int]
Thresholds = Annotated[Restriction[Rational, Rational], restrictions("thresholds")]
Intervals = Annotated[Restriction[Vector, Rational], restrictions("intervals")]
Boxes = Annotated[Restriction[Vector, Vector], restrictions("boxes")]
Pair = Annotated[list[Rational], lists(rationals(), min_size=2, max_size=2)]

HALF = Rational(1, 2)


@proof(of=threshold_dimension, main=True, using=TABLES)
def thresholds_shatter_at_most_1(most: ByDimension, case: Thresholds) -> None:
    """No thresholds shatter two of any points."""
    assume(len(case.indices) >= 1)
    table = case.table(thresholds())
    assert is_table(table)
    with steps():
        features, cutoffs = [(x,) for x in case.points], [(c,) for c in case.indices]
        use(sides_bound_dimension, table, 1, features, cutoffs)
    assert table.vc_dimension() <= most(1)


thresholds_shatter_at_most_1.control(
    lambda d: 0, name="a_chain", why="Takes nested sets to shatter nothing."
)


def cutoff_for(x: Rational, labels: Row) -> Rational:
    return x - 1 if labels[0] else x + 1


@proof(of=cutoff_for, main=True, using=TABLES)
def thresholds_shatter_any_point(index: Callable[[Rational, Row], Rational], x: Rational) -> None:
    """Two thresholds shatter any point."""
    table = Restriction(1, [index(x, labelling(c, 1)) for c in range(2)], [x]).table(thresholds())
    with steps():
        use(each_labelling_shatters, table, 1)
    assert table.vc_dimension() == 1


@thresholds_shatter_any_point.control
def holds_its_cutoff(x: Rational, labels: Row) -> Rational:
    """Takes a threshold to be closed."""
    return x if labels[0] else x + 1


@proof(of=box_dimension, main=True, using=TABLES)
def intervals_shatter_at_most_2(most: ByDimension, case: Intervals) -> None:
    """No intervals shatter three of any points."""
    assume(len(case.indices) >= 1 and all(len(ends) == 2 for ends in case.indices))
    table = case.table(intervals())
    assert is_table(table)
    with steps():
        cutoffs = [(ends[0], -ends[1]) for ends in case.indices]
        use(sides_bound_dimension, table, 2, [(x, -x) for x in case.points], cutoffs)
    assert table.vc_dimension() <= most(1)


intervals_shatter_at_most_2.control(
    threshold_dimension, name="one_end", why="Counts only one of the two ends."
)


def interval_for(pair: Sequence[Rational], labels: Row) -> Vector:
    """It starts midway between two points, and reaches out over each that has the label 1."""
    middle, gap = (pair[0] + pair[1]) / 2, abs(pair[1] - pair[0])
    lower, upper = (0, 1) if pair[0] < pair[1] else (1, 0)
    return middle - (gap if labels[lower] else 0), middle + (gap if labels[upper] else 0)


@proof(of=interval_for, main=True, using=TABLES)
def intervals_shatter_any_two(
    index: Callable[[Sequence[Rational], Row], Vector], pair: Pair
) -> None:
    """Four intervals shatter any two points."""
    n = len(pair)
    assume(n == 2 and pair[0] != pair[1])
    chosen = [index(pair, labelling(c, n)) for c in range(2**n)]
    table = Restriction(1, chosen, pair).table(intervals())
    with steps():
        use(each_labelling_shatters, table, n)
    assert table.vc_dimension() == 2


@intervals_shatter_any_two.control
def holds_its_ends(pair: Sequence[Rational], labels: Row) -> Vector:
    """Reaches just to each point, as if an interval were closed."""
    middle, half = (pair[0] + pair[1]) / 2, abs(pair[1] - pair[0]) / 2
    return middle - labels[0] * half, middle + labels[1] * half


@proof(of=box_dimension, main=True, using=TABLES)
def boxes_shatter_at_most_2d(most: ByDimension, case: Boxes) -> None:
    """No boxes in dimension $d$ shatter $2d + 1$ of any points."""
    d = case.dimension
    assume_lengths(case, 2 * d)
    table = case.table(boxes(d))
    assert is_table(table)
    with steps():
        features = [(*x, *[-t for t in x]) for x in case.points]
        for sides in case.indices:
            for x in case.points:
                use(box_is_2d_thresholds, sides, x)
        use(sides_bound_dimension, table, 2 * d, features, [_cutoffs(s, d) for s in case.indices])
    assert table.vc_dimension() <= most(d)


boxes_shatter_at_most_2d.control(
    halfspace_dimension,
    name="as_for_halfspaces",
    why="Takes d + 1, which is right only on the line.",
)


def cross(centre: list[Rational]) -> list[Vector]:
    """The points one step before the centre and one after, along each axis in turn."""
    d = len(centre)
    return [
        tuple([centre[k] + (-1 if i == 2 * k else 1 if i == 2 * k + 1 else 0) for k in range(d)])
        for i in range(2 * d)
    ]


def box_for(centre: list[Rational], labels: Row) -> Vector:
    """Each side is half a step beyond its point of the cross, or half a step short of it."""
    reach = [y + HALF for y in labels]
    return tuple([centre[i // 2] + (reach[i] if i % 2 else -reach[i]) for i in range(len(labels))])


def on_the_cross(
    index: Callable[[list[Rational], Row], Vector], centre: list[Rational]
) -> Restriction[Vector, Vector]:
    n = 2 * len(centre)
    chosen = [index(centre, labelling(c, n)) for c in range(2**n)]
    return Restriction(len(centre), chosen, cross(centre))


@proof(of=box_for, main=True, using=TABLES)
def boxes_shatter_a_cross(index: Callable[[list[Rational], Row], Vector], centre: Centre) -> None:
    """Boxes in dimension $d$ shatter the $2d$ points of the cross round any centre."""
    d = len(centre)
    assume(d >= 1)
    table = on_the_cross(index, centre).table(boxes(d))
    with steps():
        for c in range(2 ** (2 * d)):
            for i in range(2 * d):
                use(box_follows_its_labels, centre, labelling(c, 2 * d), i)
        use(each_labelling_shatters, table, 2 * d)
    assert table.vc_dimension() == 2 * d


@boxes_shatter_a_cross.control
def stops_at_the_centre(centre: list[Rational], labels: Row) -> Vector:
    """Draws a side back to the centre, which cuts off the points on the other axes too."""
    return tuple(centre[i // 2] + (2 * y if i % 2 else -2 * y) for i, y in enumerate(labels))


boxes_shatter_at_most_2d.pin(case=on_the_cross(box_for, [HALF, HALF]))


# The steps.


def _cutoffs(sides: Vector, d: int) -> Vector:
    return (*[sides[2 * k] for k in range(d)], *[-sides[2 * k + 1] for k in range(d)])


@lemma
def box_is_2d_thresholds(sides: Vector, x: Vector) -> None:
    """A box holds $x$ just if $x$ is above its lower corner, and $-x$ above minus its upper one."""
    d = len(x)
    assume(d >= 1 and len(sides) == 2 * d)
    features, cutoffs = (*x, *[-t for t in x]), _cutoffs(sides, d)
    assert boxes(d).hypothesis(sides)(x) == all(features[j] > cutoffs[j] for j in range(2 * d))


@lemma
def box_follows_its_labels(centre: Centre, labels: Row, i: Annotated[int, integers(0, 3)]) -> None:
    """It gives each point of the cross the label that was asked for."""
    d = len(centre)
    assume(0 <= i < len(labels) == 2 * d and all(0 <= y <= 1 for y in labels))
    sides, x = box_for(centre, labels), cross(centre)[i]
    with steps():
        for k in range(d):
            is_between = sides[2 * k] < x[k] < sides[2 * k + 1]
            assert is_between == (k != i // 2 or labels[i] == 1)
        assert (sides[2 * (i // 2)] < x[i // 2] < sides[2 * (i // 2) + 1]) == labels[i]
    assert boxes(d).hypothesis(sides)(x) == labels[i]
