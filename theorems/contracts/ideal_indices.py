"""On finitely many points, a real index of a standard class agrees with an ideal one.

Statement: for thresholds, intervals, and boxes, stumps and half-spaces in any dimension, the labels
that any real index gives to finitely many real points are those of some ideal point of its list.

Why: a point may be on the boundary, where the label is 0. So first move the index inwards, by less
than the depth of each point with the label 1. Any ideal point near enough to the result will do.

Not checked: how early in the list that ideal point comes.

Source: our own derivation.

Uses: class_promises, dense_lists, hyperplanes
"""

from collections.abc import Sequence
from math import floor
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, every, exhibit, lemma, some, steps, unfold, use
from compac.kernel import (
    NATURALS,
    RATIONALS,
    REALS,
    Enumeration,
    Presentation,
    Rational,
    Vector,
    boxes,
    halfspaces,
    intervals,
    power,
    stumps,
    thresholds,
)
from compac.kernel.learning.classes import _box_rule, _stump_rule
from compac.strategies import integers
from compac.theorems.classical.growth_functions import is_stump
from compac.theorems.contracts.class_promises import (
    RULES,
    halfspace_has_its_height,
)
from compac.theorems.contracts.searches import (
    least,
)
from compac.theorems.lemmas.dense_lists import each_triple_is_listed, real_vectors_are_dense
from compac.theorems.lemmas.hyperplanes import (
    dot_product_is_lipschitz,
    height,
    norm,
    norm_is_not_negative,
)
from compac.theorems.lemmas.rational_list import the_list_is_dense

Index = TypeVar("Index")
X = TypeVar("X")
Few: TypeAlias = Annotated[int, integers(1, 2)]


def agrees(cls: Presentation[Index, X], k: int, target: Index, points: Sequence[X]) -> bool:
    ideal = cls.hypothesis(cls.indices.ideal_points(k))
    return all(ideal(x) == cls.hypothesis(target)(x) for x in points)


def room_in(cls: Presentation[Index, X], target: Index, points: Sequence[X]) -> Rational:
    """The least radius at a point with the label 1."""
    readings = [cls.rule(target, x) for x in points]
    return least([radius if radius > 0 else Rational(1) for _, radius in readings])


@lemma
def a_rational_threshold_agrees(target: Rational, points: list[Rational]) -> None:
    """Raise the cutoff a little."""
    with steps():
        use(the_list_is_dense, target, target + room_in(thresholds(), target, points))
    assert any(agrees(thresholds(), k, target, points) for k in every(NATURALS))


def shrunk(sides: Vector, by: Rational) -> Vector:
    return tuple([sides[i] + (by if i % 2 == 0 else -by) for i in range(len(sides))])


@lemma(using=RULES)
def a_slightly_smaller_box_agrees(
    d: Few, sides: Vector, near: Vector, by: Rational, x: Vector
) -> None:
    """A box keeps the label of a point if each side moves in, by less than its radius there."""
    assume(d >= 1 and len(sides) == len(near) == 2 * d and len(x) == d)
    assume(all(abs(near[i] - shrunk(sides, by)[i]) < by for i in range(2 * d)))
    label, radius = _box_rule(d, sides, x)
    assume(radius <= 0 or 2 * by <= radius)
    with steps():
        for i in range(d):
            assert abs(near[2 * i] - sides[2 * i] - by) < by
            assert abs(near[2 * i + 1] - sides[2 * i + 1] + by) < by
        unfold(_box_rule, d, sides, x)
        unfold(_box_rule, d, near, x)
    assert _box_rule(d, near, x)[0] == label


@lemma(using=RULES)
def a_rational_box_agrees(d: Few, target: Vector, points: list[Vector]) -> None:
    """Move each side in a little. An empty box stays empty."""
    assume(d >= 1 and len(target) == 2 * d and all(len(x) == d for x in points))
    cls = boxes(d)
    with steps():
        by = room_in(cls, target, points) / 2
        k = position_near(shrunk(target, by), 2 * d, by)
        for x in points:
            use(a_slightly_smaller_box_agrees, d, target, cls.indices.ideal_points(k), by, x)
        assert agrees(cls, k, target, points)
        exhibit(k)
    assert any(agrees(cls, k, target, points) for k in every(NATURALS))


@lemma(using=RULES)
def a_rational_interval_agrees(target: Vector, points: list[Rational]) -> None:
    """An interval is a box."""
    assume(len(target) == 2)
    cls = intervals()
    with steps():
        by = room_in(cls, target, points) / 2
        k = position_near(shrunk(target, by), 2, by)
        for x in points:
            use(a_slightly_smaller_box_agrees, 1, target, cls.indices.ideal_points(k), by, (x,))
        exhibit(k)
    assert any(agrees(cls, k, target, points) for k in every(NATURALS))


def position_near(x: Vector, d: int, gap: Rational) -> int:
    """That of an ideal point of ℝ^d within the gap of x."""
    listed = power(REALS, d).ideal_points
    use(real_vectors_are_dense, x, d, gap)
    return some(k for k in every(NATURALS) if all(abs(listed(k)[i] - x[i]) < gap for i in range(d)))


@lemma(using=RULES)
def a_rational_stump_agrees(d: Few, target: Vector, points: list[Vector]) -> None:
    """Move the cutoff a little in the stump's direction."""
    assume(is_stump(target, d) and all(len(x) == d for x in points))
    cls, (feature, sign, cutoff) = stumps(d), target
    with steps():
        room, ideal = room_in(cls, target, points), cls.indices.ideal_points
        low = cutoff if sign == 1 else cutoff - room
        use(the_list_is_dense, low, low + room)
        n = some(n for n in every(NATURALS) if low < RATIONALS(n) < low + room)
        features = Enumeration.of(map(Rational, range(d)))
        signs = Enumeration.of((Rational(1), Rational(-1)))
        use(each_triple_is_listed, features, signs, RATIONALS, floor(feature), int(sign != 1), n)
        k = some(k for k in every(NATURALS) if ideal(k) == (feature, sign, RATIONALS(n)))
        for x in points:
            unfold(_stump_rule, d, target, x)
            unfold(_stump_rule, d, ideal(k), x)
            assert cls.hypothesis(ideal(k))(x) == cls.hypothesis(target)(x)
        exhibit(k)
    assert any(agrees(cls, k, target, points) for k in every(NATURALS))


@lemma
def scaling_by_the_norm(r: Rational, by: Rational, size: Rational) -> None:
    """A move of at most this changes no height by more than `by`."""
    assume(size >= 0 and by > 0)
    assert by / (size + 1) > 0 and (r > by / (size + 1) or size * r + r <= by)


@lemma(using=RULES)
def a_slightly_lower_halfspace_agrees(
    d: Few, index: Vector, near: Vector, by: Rational, r: Rational, x: Vector
) -> None:
    """Lowering the constant term makes room for a small change in all the numbers."""
    assume(d >= 1 and len(index) == len(near) == d + 1 and len(x) == d and by > 0)
    assume(all(abs(near[i] - index[i]) < r for i in range(d)) and abs(near[d] - index[d] + by) < r)
    assume(norm(x, d) >= 0 and r <= by / (norm(x, d) + 1))
    assume(not 0 < height(index, x, d) < 2 * by)
    with steps():
        use(dot_product_is_lipschitz, x, near, index, d, r)
        use(scaling_by_the_norm, r, by, norm(x, d))
        use(halfspace_has_its_height, d, index, x)
        use(halfspace_has_its_height, d, near, x)
    assert halfspaces(d).hypothesis(near)(x) == halfspaces(d).hypothesis(index)(x)


@lemma(using=RULES)
def a_rational_halfspace_agrees(d: Few, target: Vector, points: list[Vector]) -> None:
    """Lower the constant term a little. That serves even where all the numbers are 0."""
    assume(d >= 1 and len(target) == d + 1 and all(len(x) == d for x in points))
    cls = halfspaces(d)
    with steps():
        heights = [height(target, x, d) for x in points]
        by = least([one if one > 0 else Rational(1) for one in heights]) / 2
        for x in points:
            use(norm_is_not_negative, x, d)
            use(scaling_by_the_norm, by, by, norm(x, d))
        r = least([by / (norm(x, d) + 1) for x in points])
        k = position_near(
            tuple([target[i] - (by if i == d else 0) for i in range(d + 1)]), d + 1, r
        )
        for x in points:
            use(a_slightly_lower_halfspace_agrees, d, target, cls.indices.ideal_points(k), by, r, x)
        assert agrees(cls, k, target, points)
        exhibit(k)
    assert any(agrees(cls, k, target, points) for k in every(NATURALS))
