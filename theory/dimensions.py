"""Dimensions of a class of hypotheses, and how many labellings it can give.

`sauer_bound` and the capacities bound the growth function. The Littlestone, Natarajan and
fat-shattering dimensions of a finite class are found by search. `radon_weights` splits points in a
way that no half-space does.

Source: the Sauer-Shelah lemma, and for half-spaces the count that is credited to Cover (1965). For
Littlestone's dimension, Hasrati and Ben-David, "On Computable Online Learning" (ALT 2023). The rest
is standard.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, count
from math import comb
from operator import index
from typing import TypeAlias

from compac.kernel import FiniteClass, Rational, Vector
from compac.kernel.errors import natural, require

Number: TypeAlias = Rational | Fraction | float | str
"""Anything that `Rational` takes. A float stands for its exact binary value."""


# Growth functions.


def sauer_bound(points: int, dimension: int) -> int:
    """Φ(m, d) = C(m, 0) + … + C(m, d), the number of sets of at most d among m points.

    A class of VC dimension d gives m points no more labellings than this.
    """
    points, dimension = natural(points, "the number of points"), natural(dimension, "the dimension")
    total = term = 1
    for size in range(min(points, dimension)):
        term = term * (points - size) // (size + 1)
        total += term
    return total


@dataclass(frozen=True)
class Capacity:
    """What the bounds on generalisation need to know of a class.

    `growth(m)` is at least the number of labellings that it gives to m ≥ 1 points. Along an axis
    the error of a hypothesis is a signed sum of `tails` tails of distribution functions, and the
    whole class has `functions` of those, counted with their signs. Both are 0 where no such sum
    is promised. A `chain` is a class whose hypotheses are ordered by inclusion.
    """

    growth: Callable[[int], int]
    tails: int = 0
    functions: int = 0
    chain: bool = False


def sauer_capacity(dimension: int) -> Capacity:
    """Any class whose VC dimension is at most `dimension`."""
    return Capacity(lambda m: sauer_bound(m, dimension))


def threshold_capacity(dimension: int = 1) -> Capacity:
    """Thresholds on the line, which give m points m + 1 labellings. They have one feature."""
    return Capacity(lambda m: m + 1, tails=2, functions=2, chain=True)


def stump_capacity(dimension: int) -> Capacity:
    """Stumps on that many features. Each feature gives m points at most 2m labellings."""
    return Capacity(lambda m: 2 * dimension * m, tails=2, functions=4 * dimension)


def box_capacity(dimension: int) -> Capacity:
    """Boxes, which have VC dimension 2d. On the line, Sauer's bound is attained."""
    tails = 4 if dimension == 1 else 0
    return Capacity(lambda m: sauer_bound(m, box_dimension(dimension)), tails, tails)


def halfspace_capacity(dimension: int) -> Capacity:
    """Half-spaces of ℝ^d, which give m points in general position 2Φ(m - 1, d) labellings."""
    return Capacity(lambda m: 2 * sauer_bound(m - 1, dimension))


# The VC dimensions of those classes, from the dimension of their points.


def threshold_dimension(dimension: int = 1) -> int:
    return 1


def box_dimension(dimension: int) -> int:
    """Intervals are the boxes of dimension 1."""
    return 2 * dimension


def halfspace_dimension(dimension: int) -> int:
    return dimension + 1


def stump_dimension_bound(dimension: int) -> int:
    """An upper bound: one point more would have more labellings than the stumps can give."""
    growth = stump_capacity(dimension).growth
    return next(v for v in range(2 * dimension + 1) if growth(v + 1) < 2 ** (v + 1))


# Dimensions of a finite class. Each asks how far the class can be split.

_Split: TypeAlias = tuple[int, int]
"""Two sets of hypotheses that one point tells apart. A set has one bit for each distinct row."""

_WHOLE_CLASS = -1


def _columns(cls: FiniteClass) -> list[dict[int, int]]:
    """For each point, the set of the hypotheses that give it each label."""
    require(isinstance(cls, FiniteClass), "a dimension is that of a FiniteClass")
    whole_labels = all(hasattr(label, "__index__") for row in cls.rows for label in row)
    require(whole_labels, "labels must be integers")
    columns: list[dict[int, int]] = [defaultdict(int) for _ in range(cls.points)]
    for bit, row in enumerate(dict.fromkeys(map(tuple, cls.rows))):
        for column, label in zip(columns, row, strict=True):
            column[index(label)] |= 1 << bit
    return columns


def _by_two_labels(cls: FiniteClass) -> list[_Split]:
    return list({split for column in _columns(cls) for split in combinations(column.values(), 2)})


def _most_independent(splits: list[_Split]) -> int:
    """The most splits such that each choice of their sides leaves some hypothesis.

    Two splits at one point are never independent, so this counts points.
    """

    def can_add(more: int, cells: list[int], left: list[_Split]) -> bool:
        if more == 0:
            return True
        # The other splits will cut each side of this one, in each cell, into that many parts.
        parts = 2 ** (more - 1)
        usable = [
            split
            for split in left
            if all((cell & side).bit_count() >= parts for side in split for cell in cells)
        ]
        return any(
            can_add(
                more - 1, [cell & side for cell in cells for side in usable[k]], usable[k + 1 :]
            )
            for k in range(len(usable) - more + 1)
        )

    return next(size for size in count() if not can_add(size + 1, [_WHOLE_CLASS], splits))


def littlestone_dimension(cls: FiniteClass) -> int:
    """The depth of the deepest complete binary tree of points whose every path the class realizes.

    The two edges below a point carry any two different labels. With any number of labels, this is
    the fewest mistakes that an online learner can promise on the sequences that the class realizes.
    """
    splits = _by_two_labels(cls)

    @cache
    def has_a_tree(some: int, depth: int) -> bool:
        if depth == 0:
            return True
        for one, other in splits:
            # The smaller side is the likelier to fail, and it needs a hypothesis for each leaf.
            small, large = sorted((some & one, some & other), key=int.bit_count)
            roomy = small.bit_count() >= 2 ** (depth - 1)
            if roomy and has_a_tree(small, depth - 1) and has_a_tree(large, depth - 1):
                return True
        return False

    return next(depth for depth in count() if not has_a_tree(_WHOLE_CLASS, depth + 1))


def natarajan_dimension(cls: FiniteClass) -> int:
    """The most points, each with two labels, on which the class makes every choice between them.

    The labels may be any integers. With just 0 and 1 this is the VC dimension.
    """
    return _most_independent(_by_two_labels(cls))


def natarajan_bound(points: int, dimension: int, labels: int) -> int:
    """The sum of C(points, i)·C(labels, 2)^i over i ≤ `dimension`.

    A class of that Natarajan dimension gives that many points no more labellings than this.
    """
    points, dimension = natural(points, "the number of points"), natural(dimension, "the dimension")
    labels = natural(labels, "the number of labels", 1)
    sizes = range(min(dimension, points) + 1)
    return sum(comb(points, size) * comb(labels, 2) ** size for size in sizes)


def fat_shattering_dimension(cls: FiniteClass, gap: int) -> int:
    """The most points, each with a level, that the class passes in every way.

    To pass is to be at the level or below it, or else `gap` or more above it. The values are
    integers, and the scale γ is half of the gap. A gap of 1 gives the pseudo-dimension.
    """
    gap = natural(gap, "the gap", 1)
    splits = {
        (
            sum(some for value, some in column.items() if value <= level),
            sum(some for value, some in column.items() if value >= level + gap),
        )
        for column in _columns(cls)
        for level in column
    }
    return _most_independent(list(splits))


# Radon's partition.


_Combination: TypeAlias = tuple[int, Vector]
"""A place, and a factor for each of some vectors. The factor at that place is 1."""


def combination(factors: Sequence[Rational], vectors: Sequence[Vector], axis: int) -> Rational:
    """One coordinate of the sum of the vectors, each times its factor."""
    return sum((factors[i] * vectors[i][axis] for i in range(len(vectors))), Rational(0))


def less(one: Vector, times: Rational, other: Vector) -> Vector:
    """The first vector, less a multiple of the other."""
    return tuple([one[i] - times * other[i] for i in range(len(one))])


def eliminate(
    found: Sequence[_Combination], vectors: Sequence[Vector], axis: int
) -> Sequence[_Combination]:
    """The combinations that are left when the first that is not 0 on an axis cancels the others."""
    values = [combination(factors, vectors, axis) for _, factors in found]
    pivot = next((r for r in range(len(found)) if values[r] != 0), len(found))
    if pivot == len(found):
        return found
    kept = [r + (r >= pivot) for r in range(len(found) - 1)]
    return [
        (found[r][0], less(found[r][1], values[r] / values[pivot], found[pivot][1])) for r in kept
    ]


def dependence(vectors: Sequence[Vector]) -> Vector:
    """Factors, one of them 1, that make n + 1 vectors of n entries sum to 0."""
    places = range(len(vectors))
    found: Sequence[_Combination] = [(r, tuple([Rational(i == r) for i in places])) for r in places]
    for axis in range(len(vectors) - 1):
        found = eliminate(found, vectors, axis)
    return found[0][1]


def radon_weights(points: Sequence[Vector]) -> list[Rational]:
    """A weight for each of d + 2 or more points of ℝ^d, such that their weighted sum is 0.

    The positive weights sum to 1 and the others to -1, so the hulls of those two parts meet.
    """
    is_regular = len(points) > 0 and all(len(x) == len(points[0]) for x in points)
    require(is_regular, "give some points, all of one dimension")
    n = len(points[0]) + 2
    require(len(points) >= n, "Radon's theorem needs d + 2 points of ℝ^d")
    factors = dependence([(*map(Rational, points[i]), Rational(1)) for i in range(n)])
    total = sum((max(factor, Rational(0)) for factor in factors), Rational(0))
    return [factors[i] / total if i < n else Rational(0) for i in range(len(points))]
