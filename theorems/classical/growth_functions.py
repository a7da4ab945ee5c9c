"""The growth functions of the standard classes.

Statement: thresholds give $m ≥ 1$ points at most $m + 1$ labellings, stumps on $d ≥ 1$ features at
most $2dm$, boxes in dimension $d$ at most $(C(m+1, 2) + 1)^d$, and half-spaces with a constant term
at most $2Φ(m - 1, d)$, where $Φ$ is Sauer's bound. Each count is attained on the line, and the last
in every dimension. The error of a threshold or a stump is a signed sum of two tails of distribution
functions, and that of an interval of four.

Why: along an axis, only the gap that an end falls in matters. A new point splits those regions of
half-spaces that its hyperplane meets, which are the regions of a problem of one dimension less.
Wherever a hypothesis changes along an axis, its error gains a tail for each of the two labels.

Not checked: more than five points, points off three small grids, and dimensions above three. Tails
are counted from where the labels change, and no error is worked out as their sum.

Source: standard counts, of which that for half-spaces is credited to Cover (1965), cited
second-hand. The sums of tails are our own derivation.

Uses: sauer_shelah
"""

from collections.abc import Callable
from itertools import combinations
from math import comb
from operator import le
from typing import Annotated

from compac.claims import claim
from compac.kernel import FiniteClass
from compac.strategies import counts, sampled_from
from compac.strategies.reference.labellings import Grid
from compac.theory import sauer_bound
from compac.theory.dimensions import (
    Capacity,
    box_capacity,
    halfspace_capacity,
    stump_capacity,
    threshold_capacity,
)

ByDimension = Callable[[int], Capacity]
"""From d to what `compac learn` takes a class to have: the Statement's `growth` and `tails` (0 if
it gives none), and beyond the Statement, whether it is a `chain` and how many `functions` those are
tails of. There is one for each label, axis and way (up or down) that a member changes along it."""

LINE = Grid(side=5, dimension=1)
SmallGrid = Annotated[
    Grid, sampled_from((LINE, Grid(3, 2), Grid(2, 3)), "5 points in a line, 3 × 3 or 2 × 2 × 2")
]
"""A grid's `stumps`, say, is the table of all the labellings that the kernel's stumps give it."""


def is_chain(cls: FiniteClass) -> bool:
    """Whether the hypotheses are ordered by inclusion."""
    return all(all(map(le, a, b)) for a, b in combinations(sorted(cls.rows), 2))


@claim(of=threshold_capacity, main=True)
def threshold_growth_eq_capacity(capacity: ByDimension, m: Annotated[int, counts(1, 5)]) -> None:
    """Thresholds give $m$ points $m + 1$ labellings. They are a chain, and each error is a sum of
    two tails, of the same two functions."""
    cls, stated = LINE.thresholds, capacity(1)
    assert cls.growth(m) == stated.growth(m)
    assert LINE.tails_and_functions(cls) == (stated.tails, stated.functions)
    assert is_chain(cls) == stated.chain


@threshold_growth_eq_capacity.control
def forgets_the_last_cutoff(dimension: int) -> Capacity:
    """Puts a cutoff before each point, and none after them all."""
    return Capacity(lambda m: m, tails=2, functions=2, chain=True)


@claim(of=stump_capacity, main=True)
def stump_growth_le_capacity(
    capacity: ByDimension, grid: SmallGrid, m: Annotated[int, counts(1, 5)]
) -> None:
    """Stumps on $d$ features give $m$ points at most $2dm$ labellings, and for $d = 1$ that many.
    They are no chain, and each error is a sum of two tails, among $4d$ functions."""
    cls, stated = grid.stumps, capacity(grid.dimension)
    count, allowed = cls.growth(m), stated.growth(m)
    assert count == allowed if grid.dimension == 1 else count <= allowed
    assert grid.tails_and_functions(cls) == (stated.tails, stated.functions)
    assert is_chain(cls) == stated.chain


@stump_growth_le_capacity.control
def one_feature_for_all(dimension: int) -> Capacity:
    """Counts the labellings of the feature that was chosen, though the sample chose it."""
    return Capacity(lambda m: 2 * m, tails=2, functions=4 * dimension)


@stump_growth_le_capacity.control
def one_direction(dimension: int) -> Capacity:
    """Counts a threshold's two functions on each feature, though a stump may face either way."""
    return Capacity(lambda m: 2 * dimension * m, tails=2, functions=2 * dimension)


@claim(of=box_capacity, main=True)
def box_growth_le_capacity(
    capacity: ByDimension, grid: SmallGrid, m: Annotated[int, counts(1, 5)]
) -> None:
    """Boxes in dimension $d$ give $m$ points at most $(C(m+1, 2) + 1)^d$ labellings, and are no
    chain. Intervals give that many, and each error is a sum of four tails, among four functions."""
    cls, stated = grid.boxes, capacity(grid.dimension)
    if grid.dimension == 1:
        assert cls.growth(m) == stated.growth(m)
        assert grid.tails_and_functions(cls) == (stated.tails, stated.functions)
    else:
        assert cls.growth(m) <= stated.growth(m)
        assert stated.tails == 0
    assert is_chain(cls) == stated.chain


@box_growth_le_capacity.control
def tails_on_every_axis(dimension: int) -> Capacity:
    """Takes a box's error to be a sum over its sides, though a box is their intersection."""
    return Capacity(lambda m: int((comb(m + 1, 2) + 1) ** dimension), 4 * dimension, 4 * dimension)


@claim(of=halfspace_capacity, main=True)
def halfspace_growth_eq_capacity(
    capacity: ByDimension, grid: SmallGrid, m: Annotated[int, counts(1, 5)]
) -> None:
    """The most labellings that half-spaces in dimension $d$ give to $m$ points is $2Φ(m - 1, d)$.
    They are no chain."""
    cls, stated = grid.halfspaces, capacity(grid.dimension)
    assert cls.growth(m) == stated.growth(m)
    assert stated.tails == 0
    assert is_chain(cls) == stated.chain


@halfspace_growth_eq_capacity.control
def through_the_origin(dimension: int) -> Capacity:
    """Uses Cover's count for half-spaces with no constant term."""
    return Capacity(lambda m: 2 * sauer_bound(m - 1, dimension - 1))
