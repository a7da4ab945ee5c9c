"""Radon's theorem, and the dimension of half-spaces.

Statement: any $d + 2$ points of $ℝ^d$ split into two parts whose convex hulls meet, and
`radon_weights` finds them. No half-space holds one part and none of the other. Any point and its
$d$ neighbours along the axes are shattered, so half-spaces with a constant term have VC dimension
$d + 1$.

Why: $d + 2$ vectors $(x, 1)$ of $ℝ^{d+1}$ are dependent, by elimination. The factors sum to 0, and
their signs give the parts. A half-space and its complement are both convex, so the common point
would be in both.

Not checked: which split `radon_weights` finds, where there are several.

Source: credited to Radon (1921), and cited second-hand. The dimension is a standard corollary.

Uses: elimination, tables
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from compac.claims import assume, by_induction, lemma, proof, some, steps, unfold, use
from compac.kernel import Rational, Row, Vector, halfspaces, labelling
from compac.strategies import Draw, domain, integers
from compac.theorems.lemmas.elimination import (
    ELIMINATION,
    ZERO,
    are_enough,
    factors_balance,
    positive_part,
    up_to,
    weights_balance,
)
from compac.theorems.lemmas.shattering import is_table
from compac.theorems.lemmas.tables import (
    TABLES,
    Centre,
    Restriction,
    assume_lengths,
    each_labelling_shatters,
    giving,
    restrictions,
)
from compac.theory import radon_weights
from compac.theory.dimensions import combination, halfspace_dimension


@domain("d + 2 or d + 3 points of a small grid, for d up to 3")
def grid_points(draw: Draw) -> list[Vector]:
    d = draw.integer(1, 3)
    size = d + 2 + draw.index(2)
    return [tuple(Rational(draw.integer(-2, 2)) for _ in range(d)) for _ in range(size)]


# A proof covers all points and indices, of any reals. Only its plain runs are this small.
Points = Annotated[Sequence[Vector], grid_points()]
Halfspaces = Annotated[Restriction[Vector, Vector], restrictions("half-spaces")]
Numbers = Sequence[Rational]
Axis = Annotated[int, integers(0, 2)]


@proof(of=radon_weights, main=True, using=ELIMINATION)
def two_hulls_meet(radon: Callable[[Sequence[Vector]], list[Rational]], points: Points) -> None:
    """The positive weights sum to 1 and the others to -1, and the weighted sum of the points is 0.
    So a convex combination of some of them equals a convex combination of the rest."""
    assume(are_enough(points))
    d = len(points[0])
    with steps():
        use(factors_balance, points)
    weights = radon(points)
    with steps():
        use(weights_balance, points, weights)
    assert len(weights) == len(points)
    assert positive_part(weights) == 1 and sum(weights, ZERO) == 0
    assert all(combination(weights, points, axis) == 0 for axis in range(d))


@two_hulls_meet.control
def one_point_is_inside_the_others(points: Sequence[Vector]) -> list[Rational]:
    """Scales the largest weight to 1, as if that point lay among the others. A square has none."""
    weights = radon_weights(points)
    alone = max(weights, key=abs)
    return [w / alone for w in weights]


_WEIGHTS = *ELIMINATION, two_hulls_meet


def _turned(points: Sequence[Vector], first: bool) -> list[Rational]:
    weights = radon_weights(points)
    return [w if (weights[0] > 0) == first else -w for w in weights]


def split(points: Sequence[Vector], first: bool) -> list[bool]:
    """The two parts as labels, named so that the first point has the label that is asked for."""
    return [w > 0 or (w == 0 and first) for w in _turned(points, first)]


@lemma(of=split, using=_WEIGHTS)
def split_labels_each(
    split: Callable[[Sequence[Vector], bool], list[bool]], points: Points, first: bool
) -> None:
    """It has a label for each point, and starts with that one."""
    assume(are_enough(points))
    labels = split(points, first)
    assert len(labels) == len(points) and labels[0] == first


def misplaced(index: Vector, points: Sequence[Vector], first: bool) -> int:
    """The place of a point to which a half-space doesn't give its label in the split."""
    weights, d, places = _turned(points, first), len(points[0]), range(len(points))
    use(turned_weights_balance, index, points, first)
    heights = [height(index, x, d) for x in points]
    use(some_sign_differs, weights, heights)
    i = some(i for i in places if weights[i] != 0 and (weights[i] > 0) != (heights[i] > 0))
    use(label_is_sign_of_height, index, points[i])
    unfold(split, points, first)
    return i


@lemma(of=misplaced, using=(*_WEIGHTS, split_labels_each))
def no_halfspace_makes_the_split(
    misplaced: Callable[[Vector, Sequence[Vector], bool], int],
    index: Vector,
    points: Points,
    first: bool,
) -> None:
    """No half-space holds one part and none of the other."""
    assume(are_enough(points) and len(index) == len(points[0]) + 1 >= 2)
    i = misplaced(index, points, first)
    assert 0 <= i < len(points)
    assert halfspaces(len(points[0])).hypothesis(index)(points[i]) != split(points, first)[i]


RADON = *TABLES, split_labels_each, no_halfspace_makes_the_split
"""The contracts of a proof that speaks of `split` or `misplaced`."""


@proof(of=halfspace_dimension, main=True, using=RADON)
def halfspaces_shatter_at_most_d_plus_1(most: Callable[[int], int], case: Halfspaces) -> None:
    """No half-spaces of $ℝ^d$ shatter $d + 2$ of any points."""
    d = case.dimension
    assume_lengths(case, d + 1)
    table = case.table(halfspaces(d))
    assert is_table(table)
    with steps():
        best = table.largest_shattered()
        if len(best) > d + 1:
            points = [case.points[x] for x in best]
            labels = split(points, True)
            k = giving(table, best, lambda i: 0 <= i < len(best) and labels[i])
            i = misplaced(case.indices[k], points, True)
            assert table.rows[k][best[i]] != labels[i]
    assert table.vc_dimension() <= most(d)


@halfspaces_shatter_at_most_d_plus_1.control
def counts_only_the_weights(dimension: int) -> int:
    """Takes d, which is right for half-spaces through the origin."""
    return dimension


def simplex(corner: list[Rational]) -> list[Vector]:
    """The points one step from the corner along each axis, and then the corner."""
    d = len(corner)
    return [tuple([corner[k] + int(k == i) for k in range(d)]) for i in range(d + 1)]


def halfspace_for(corner: list[Rational], labels: Row) -> Vector:
    """The half-space whose height at each point of the simplex is that point's label."""
    d = len(corner)
    slopes = [Rational(labels[k] - labels[d]) for k in range(d)]
    return (*slopes, labels[d] - up_to(d, lambda k: slopes[k] * corner[k]))


def on_the_simplex(
    index: Callable[[list[Rational], Row], Vector], corner: list[Rational]
) -> Restriction[Vector, Vector]:
    n = len(corner) + 1
    chosen = [index(corner, labelling(c, n)) for c in range(2**n)]
    return Restriction(len(corner), chosen, simplex(corner))


@proof(of=halfspace_for, main=True, using=TABLES)
def simplex_is_shattered(index: Callable[[list[Rational], Row], Vector], corner: Centre) -> None:
    """Half-spaces of $ℝ^d$ shatter any point together with its $d$ neighbours along the axes."""
    d = len(corner)
    assume(d >= 1)
    table = on_the_simplex(index, corner).table(halfspaces(d))
    with steps():
        for c in range(2 ** (d + 1)):
            for i in range(d + 1):
                use(halfspace_follows_its_labels, corner, labelling(c, d + 1), i)
        use(each_labelling_shatters, table, d + 1)
    assert table.vc_dimension() == d + 1


@simplex_is_shattered.control
def no_constant_term(corner: list[Rational], labels: Row) -> Vector:
    """Keeps to half-spaces through the origin, whose dimension is only d."""
    return (*halfspace_for(corner, labels)[:-1], ZERO)


halfspaces_shatter_at_most_d_plus_1.pin(case=on_the_simplex(halfspace_for, [ZERO, ZERO]))


# The steps.


def height(index: Vector, x: Vector, d: int) -> Rational:
    """w·x + b on the first d axes, for the index (w, b)."""
    return up_to(d, lambda k: index[k] * x[k]) + index[len(x)]


@lemma
def label_is_sign_of_height(index: Vector, x: Vector) -> None:
    """The kernel's half-space gives the label 1 just where the height is positive."""
    d = len(x)
    assume(d >= 1 and len(index) == d + 1)
    assert halfspaces(d).hypothesis(index)(x) == (height(index, x, d) > 0)


@lemma
def term_splits(
    w: Rational, before: Rational, slope: Rational, x: Rational, after: Rational
) -> None:
    """A weight distributes over one more term of a height."""
    assume(after == before + slope * x)
    assert w * after - w * before == slope * (w * x)


@lemma(using=ELIMINATION, decreases=lambda index, points, weights, axes: axes)
def heights_balance(index: Vector, points: Points, weights: Sequence[Rational], axes: Axis) -> None:
    """Weights that balance the points, and sum to 0, balance any heights too."""
    m, d = len(points), len(index) - 1
    assume(0 <= axes <= d and len(weights) == m and all(len(x) == d for x in points))
    assume(sum(weights, ZERO) == 0)
    assume(all(combination(weights, points, axis) == 0 for axis in range(d)))

    def weighted(k: int, t: int) -> Rational:
        return up_to(t, lambda i: weights[i] * height(index, points[i], k))

    with steps():
        if axes == 0:
            assert by_induction(
                lambda t: weighted(axes, t) == index[d] * up_to(t, lambda i: weights[i]), m
            )
        else:
            k = axes - 1
            use(heights_balance, index, points, weights, k)
            unfold(combination, weights, points, k)
            assert by_induction(
                lambda t: (
                    weighted(axes, t) - weighted(k, t)
                    == index[k] * up_to(t, lambda i: weights[i] * points[i][k])
                ),
                m,
                lambda i: use(
                    term_splits,
                    weights[i],
                    height(index, points[i], k),
                    index[k],
                    points[i][k],
                    height(index, points[i], axes),
                ),
            )
    assert weighted(axes, m) == 0


@lemma(using=_WEIGHTS)
def turned_weights_balance(index: Vector, points: Points, first: bool) -> None:
    """Either way round, some weight is positive, and the weighted heights sum to 0."""
    assume(are_enough(points) and len(index) == len(points[0]) + 1)
    d, m, turned = len(points[0]), len(points), _turned(points, first)
    heights = [height(index, x, d) for x in points]
    with steps():
        weights = radon_weights(points)
        use(heights_balance, index, points, weights, d)
        use(either_sign_balances, weights, turned, heights)
    assert any(w > 0 for w in turned) and up_to(m, lambda i: turned[i] * heights[i]) == 0


@lemma
def either_sign_balances(weights: Numbers, turned: Numbers, heights: Numbers) -> None:
    """Weights that sum to 0, and aren't all 0, have both signs. Their negatives balance too."""
    m = len(weights)
    assume(len(turned) == len(heights) == m)
    is_same = all(turned[i] == weights[i] for i in range(m))
    assume(is_same or all(turned[i] == -weights[i] for i in range(m)))
    assume(positive_part(weights) == 1 and sum(weights, ZERO) == 0)
    assume(up_to(m, lambda i: weights[i] * heights[i]) == 0)

    def keeps_its_sign(t: int) -> bool:
        above = up_to(t, lambda i: max(weights[i], ZERO))
        return above == (0 if is_same else up_to(t, lambda i: weights[i]))

    def balances_alike(t: int) -> bool:
        total = up_to(t, lambda i: weights[i] * heights[i])
        return up_to(t, lambda i: turned[i] * heights[i]) == (total if is_same else -total)

    with steps():
        assert by_induction(balances_alike, m)
        if not any(w > 0 for w in turned):
            assert by_induction(keeps_its_sign, m)
    assert any(w > 0 for w in turned) and up_to(m, lambda i: turned[i] * heights[i]) == 0


@lemma
def some_sign_differs(weights: Numbers, heights: Numbers) -> None:
    """If the products sum to 0, then the heights are not positive at just the positive weights."""
    m = len(weights)
    assume(len(heights) == m and any(w > 0 for w in weights))
    assume(up_to(m, lambda i: weights[i] * heights[i]) == 0)
    differs = any(weights[i] != 0 and (weights[i] > 0) != (heights[i] > 0) for i in range(m))
    with steps():
        if not differs:
            inside = some(i for i in range(m) if weights[i] > 0)

            def is_positive(t: int) -> bool:
                total = up_to(t, lambda i: weights[i] * heights[i])
                return total > 0 if t > inside else total >= 0

            assert by_induction(is_positive, m)
    assert differs


@lemma
def halfspace_follows_its_labels(corner: Centre, labels: Row, i: Axis) -> None:
    """It gives each point of the simplex the label that was asked for."""
    d = len(corner)
    assume(d >= 1 and 0 <= i < len(labels) == d + 1 and all(0 <= y <= 1 for y in labels))
    index, x = halfspace_for(corner, labels), simplex(corner)[i]
    with steps():
        slopes = [Rational(labels[k] - labels[d]) for k in range(d)]
        assert by_induction(
            lambda t: (
                up_to(t, lambda k: index[k] * x[k])
                == up_to(t, lambda k: slopes[k] * corner[k]) + (slopes[i] if i < t else 0)
            ),
            d,
        )
        use(label_is_sign_of_height, index, x)
    assert halfspaces(d).hypothesis(index)(x) == labels[i]
