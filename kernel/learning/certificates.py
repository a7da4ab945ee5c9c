"""Short checks of what a fast search finds on exact data.

A search gives evidence, such as an order of the rows or some conflicts. A check that refuses the
evidence says nothing of the sample. Labels are 0 and 1.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from compac.kernel.analysis.spaces import Vector
from compac.kernel.learning.finite import FiniteClass, subsets
from compac.kernel.learning.samples import Sample

Examples: TypeAlias = Sample[Vector, int]
Rows: TypeAlias = Sequence[int]


@dataclass(frozen=True)
class Fewest:
    """The fewest mistakes of a rule that gives 1 above a cutoff, below one, or between two."""

    above: int
    below: int
    between: int


def sorts(sample: Examples, axis: int, order: Rows) -> bool:
    """Whether the order has each row once, and their points never fall along that axis."""
    size = len(sample)
    if not (len(order) == len(set(order)) == size and all(0 <= row < size for row in order)):
        return False
    line = [sample[row][0][axis] for row in order]
    return all(line[k] <= line[k + 1] for k in range(size - 1))


def fewest_along(sample: Examples, axis: int, order: Rows) -> Fewest | None:
    """From one pass over the rows in rising order. None if the order is not that."""
    if not sorts(sample, axis, order):
        return None
    lead = least = most = rise = 0  # by how many the 1s so far outnumber the 0s
    for k in range(len(order)):
        x, label = sample[order[k]]
        lead += 2 * label - 1
        if k + 1 == len(order) or x[axis] < sample[order[k + 1]][0][axis]:
            least, most, rise = min(least, lead), max(most, lead), max(rise, lead - least)
    ones = (len(order) + lead) // 2
    return Fewest(ones - lead + least, ones - most, ones - rise)


def fewest_of_stumps(sample: Examples, orders: Sequence[Rows]) -> int | None:
    """The fewest mistakes of any stump, from an order for each feature. None if one is wrong."""
    found = [fewest_along(sample, axis, order) for axis, order in enumerate(orders)]
    if any(along is None for along in found):
        return None
    return min(min(along.above, along.below) for along in found if along is not None)


def no_box_fits(examples: Examples) -> bool:
    """Whether some 0 has a 1 on each side of it, or level with it, along each axis."""
    return any(
        label == 0
        and all(
            any(y == 1 and x[k] <= z[k] for x, y in examples)
            and any(y == 1 and x[k] >= z[k] for x, y in examples)
            for k in range(len(z))
        )
        for z, label in examples
    )


def no_halfspace_fits(examples: Examples, weights: Sequence[int]) -> bool:
    """Whether the weights cancel, and so do the weighted points, as in Farkas' lemma.

    The weight of a 1 must be positive, and that of a 0 negative.
    """
    rows = range(len(examples))
    return (
        len(weights) == len(examples) > 0
        and all(weights[i] > 0 if examples[i][1] == 1 else weights[i] < 0 for i in rows)
        and sum(weights) == 0
        and all(
            sum(weights[i] * examples[i][0][k] for i in rows) == 0
            for k in range(len(examples[0][0]))
        )
    )


def are_disjoint(groups: Sequence[Rows], owners: Sequence[int]) -> bool:
    """Whether each row of each group has that group's number among the owners.

    Then no row is in two of them. If each is a conflict, each costs any hypothesis a mistake.
    """
    return all(
        0 <= row < len(owners) and owners[row] == number
        for number in range(len(groups))
        for row in groups[number]
    )


def shatters_none_of_size(table: FiniteClass, size: int) -> bool:
    """Whether the VC dimension is below `size`: at once, if the rows are too few to shatter."""
    return len(table.rows) < 2**size or not any(map(table.shatters, subsets(table.points, size)))
