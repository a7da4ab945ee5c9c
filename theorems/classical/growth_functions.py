"""The growth functions of the standard classes.

Statement: thresholds give $m ≥ 1$ points at most $m + 1$ labellings, stumps on $d ≥ 1$ features at
most $2dm$, boxes in dimension $d$ at most $(C(m+1, 2) + 1)^d$, and half-spaces with a constant term
at most $2Φ(m - 1, d)$. Each count is attained on the line, and the last in every dimension. The
error of a threshold or a stump is a signed sum of two tails of distribution functions, and that of
an interval of four.

Why: along an axis, only the gap that an end falls in matters. A new point splits those regions of
half-spaces that its hyperplane meets, which are the regions of a problem of one dimension less.

Checked: the capacities that `compac learn` gives to its bounds, against every labelling that the
kernel's classes give to a small grid in dimension 1, 2 or 3.

Not checked: more than five points, or points off those grids.

Source: standard counts, of which that for half-spaces is credited to Cover (1965), cited
second-hand. The sums of tails are our own derivation.

Uses: sauer_shelah

Claims by sentence:
  "labellings, stumps on": thresholds_have_their_capacity, stumps_are_within_their_capacity,
    boxes_are_within_their_capacity, halfspaces_have_their_capacity
  "Each count is attained": thresholds_have_their_capacity, stumps_are_within_their_capacity,
    boxes_are_within_their_capacity, halfspaces_have_their_capacity
  "a signed sum of two tails": thresholds_have_their_capacity, stumps_are_within_their_capacity,
    boxes_are_within_their_capacity
"""

from collections.abc import Callable
from math import comb
from typing import TypeAlias

from compac.claims import claim
from compac.strategies.named.classical import LINE, SmallGrid
from compac.strategies.named.numbers import OneToFive
from compac.strategies.reference.labellings import is_chain
from compac.theory.dimensions import (
    Capacity,
    box_capacity,
    halfspace_capacity,
    sauer_bound,
    stump_capacity,
    threshold_capacity,
)

ByDimension: TypeAlias = Callable[[int], Capacity]


@claim(of=threshold_capacity)
def thresholds_have_their_capacity(capacity: ByDimension, m: OneToFive) -> None:
    """Thresholds give $m$ points $m + 1$ labellings. They are a chain, and each error is a sum of
    two tails, of the same two functions."""
    cls, stated = LINE.thresholds, capacity(1)
    assert cls.growth(m) == stated.growth(m)
    assert LINE.tails_and_functions(cls) == (stated.tails, stated.functions)
    assert is_chain(cls) == stated.chain


@thresholds_have_their_capacity.control
def forgets_the_last_cutoff(dimension: int) -> Capacity:
    """Puts a cutoff before each point, and none after them all."""
    return Capacity(lambda m: m, tails=2, functions=2, chain=True)


@claim(of=stump_capacity)
def stumps_are_within_their_capacity(capacity: ByDimension, grid: SmallGrid, m: OneToFive) -> None:
    """Stumps on $d$ features give $m$ points at most $2dm$ labellings, and for $d = 1$ that many.
    They are no chain, and each error is a sum of two tails, among $4d$ functions."""
    cls, stated = grid.stumps, capacity(grid.dimension)
    count, allowed = cls.growth(m), stated.growth(m)
    assert count == allowed if grid.dimension == 1 else count <= allowed
    assert grid.tails_and_functions(cls) == (stated.tails, stated.functions)
    assert is_chain(cls) == stated.chain


@stumps_are_within_their_capacity.control
def one_feature_for_all(dimension: int) -> Capacity:
    """Counts the labellings of the feature that was chosen, though the sample chose it."""
    return Capacity(lambda m: 2 * m, tails=2, functions=4 * dimension)


@stumps_are_within_their_capacity.control
def one_direction(dimension: int) -> Capacity:
    """Counts a threshold's two functions on each feature, though a stump may face either way."""
    return Capacity(lambda m: 2 * dimension * m, tails=2, functions=2 * dimension)


@claim(of=box_capacity)
def boxes_are_within_their_capacity(capacity: ByDimension, grid: SmallGrid, m: OneToFive) -> None:
    """Boxes in dimension $d$ give $m$ points at most $(C(m+1, 2) + 1)^d$ labellings, and are no
    chain. Intervals give that many, and each of their errors is a sum of four tails."""
    cls, stated = grid.boxes, capacity(grid.dimension)
    if grid.dimension == 1:
        assert cls.growth(m) == stated.growth(m)
        assert grid.tails_and_functions(cls) == (stated.tails, stated.functions)
    else:
        assert cls.growth(m) <= stated.growth(m)
        assert stated.tails == 0
    assert is_chain(cls) == stated.chain


@boxes_are_within_their_capacity.control
def tails_on_every_axis(dimension: int) -> Capacity:
    """Takes a box's error to be a sum over its sides, though a box is their intersection."""
    return Capacity(lambda m: int((comb(m + 1, 2) + 1) ** dimension), 4 * dimension, 4 * dimension)


@claim(of=halfspace_capacity)
def halfspaces_have_their_capacity(capacity: ByDimension, grid: SmallGrid, m: OneToFive) -> None:
    """The most labellings that half-spaces in dimension $d$ give to $m$ points is $2Φ(m - 1, d)$.
    They are no chain."""
    cls, stated = grid.halfspaces, capacity(grid.dimension)
    assert cls.growth(m) == stated.growth(m)
    assert stated.tails == 0
    assert is_chain(cls) == stated.chain


@halfspaces_have_their_capacity.control
def through_the_origin(dimension: int) -> Capacity:
    """Uses Cover's count for half-spaces with no constant term."""
    return Capacity(lambda m: 2 * sauer_bound(m - 1, dimension - 1))
