"""The standard classes keep the promises of a presentation.

Statement: for thresholds, intervals, boxes, stumps and half-spaces, in any dimension, a label
doesn't change while the point moves within the radius, nor while the index and the point both move
within the leeway. Within half the radius, half the radius is left. At an ideal index, the radius is
positive at each point of the declared domain.

Why: along an axis, moving the point or a side by less than their distance leaves their order. For a
half-space, moving either by $r$ changes the height by at most $r$ times the other's 1-norm, by
induction on the dimension. A radius is 0 only on a hyperplane, which is rational if the index is.

Not checked: that a domain leaves out no more than it must.

Source: our own derivation.

Uses: class_laws, dense_lists, hyperplanes
"""

from collections.abc import Callable
from dataclasses import replace
from math import floor
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, every, lemma, proof, some, steps, unfold, use
from compac.kernel import (
    NATURALS,
    RATIONALS,
    REALS,
    MetricSpace,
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
from compac.kernel.learning.classes import _box_rule, _halfspace_rule, _stump_rule
from compac.strategies import integers
from compac.theorems.classical.growth_functions import is_stump
from compac.theorems.contracts.class_laws import (
    DOUBLES,
    REACHES_OVER,
    Boxes,
    Halfspaces,
    Intervals,
    Stumps,
    doubled,
)
from compac.theorems.contracts.searches import Reading, keeps_its_radius
from compac.theorems.lemmas.dense_lists import power_lists_each_tuple
from compac.theorems.lemmas.hyperplanes import (
    close_integers_are_equal,
    dot_product_is_lipschitz,
    height,
    height_is_lipschitz,
    norm,
    norm_is_not_negative,
    small_change_keeps_the_sign,
)
from compac.theorems.lemmas.rational_list import each_fraction_is_listed

Index = TypeVar("Index")
X = TypeVar("X")
Family: TypeAlias = Callable[[int], Presentation[Vector, Vector]]
Rule: TypeAlias = Callable[[int, Vector, Vector], Reading]
Small: TypeAlias = Annotated[int, integers(0, 3)]

# As contracts, these keep the formulas of the rules from the solver until a proof unfolds them.


@lemma(of=_box_rule)
def box_gives_a_bit(rule: Rule, d: Small, sides: Vector, x: Vector) -> None:
    """A box labels each point of its space with 0 or 1."""
    assume(d >= 1 and len(sides) == 2 * d and len(x) == d)
    assert rule(d, sides, x)[0] in (0, 1)


@lemma(of=_stump_rule)
def stump_gives_a_bit(rule: Rule, d: Small, index: Vector, x: Vector) -> None:
    """So does a stump."""
    assume(is_stump(index, d) and len(x) == d)
    assert rule(d, index, x)[0] in (0, 1)


@lemma(of=_halfspace_rule)
def halfspace_gives_a_bit(rule: Rule, d: Small, index: Vector, x: Vector) -> None:
    """So does a half-space."""
    assume(d >= 1 and len(index) == d + 1 and len(x) == d)
    assert rule(d, index, x)[0] in (0, 1)


RULES = box_gives_a_bit, stump_gives_a_bit, halfspace_gives_a_bit


def unfold_box(d: int, sides: Vector, x: Vector) -> None:
    unfold(_box_rule, d, sides, x)


def unfold_stump(d: int, index: Vector, x: Vector) -> None:
    unfold(_stump_rule, d, index, x)


def unfold_halfspace(d: int, index: Vector, x: Vector) -> None:
    unfold(_halfspace_rule, d, index, x)


# The radius. In a proof a `Rational` stands for any real.


def has_a_true_radius(cls: Presentation[Index, X], index: Index, entry: X, x: X) -> bool:
    apart = cls.points.distance(entry, x, 0)
    return keeps_its_radius(cls.rule(index, entry), cls.rule(index, x), apart)


def has_a_true_leeway(
    cls: Presentation[Index, X], index: Index, nearby: Index, entry: X, x: X
) -> bool:
    """Whether a label stays, if the index and the point both move by less than the leeway and 1."""
    label, radius = cls.rule(index, entry)
    leeway = radius / 2 if cls.leeway is None else cls.leeway(index, entry)
    apart = max(cls.indices.distance(nearby, index, 0), cls.points.distance(entry, x, 0))
    return apart >= min(leeway, Rational(1)) or cls.hypothesis(nearby)(x) == label


@proof(of=thresholds)
def thresholds_keep_their_promises(
    build: Callable[[], Presentation[Rational, Rational]],
    c: Rational,
    nearby: Rational,
    entry: Rational,
    x: Rational,
) -> None:
    """Thresholds have a true radius and a true leeway."""
    assert has_a_true_radius(build(), c, entry, x)
    assert has_a_true_leeway(build(), c, nearby, entry, x)


@proof(of=intervals)
def intervals_keep_their_promises(
    build: Callable[[], Presentation[Vector, Rational]], case: Intervals
) -> None:
    """So do intervals."""
    ends, nearby, (entry,), (x,) = case
    assert has_a_true_radius(build(), ends, entry, x)
    assert has_a_true_leeway(build(), ends, nearby, entry, x)


@proof(of=boxes, using=RULES)
def boxes_keep_their_promises(build: Family, case: Boxes) -> None:
    """So do boxes, in any dimension."""
    sides, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d and len(sides) == len(nearby) == 2 * d)
    with steps():
        use(box_keeps_its_radius, d, sides, entry, x)
        unfold(_box_rule, d, sides, entry)
        unfold(_box_rule, d, nearby, x)
    assert has_a_true_radius(build(d), sides, entry, x)
    assert has_a_true_leeway(build(d), sides, nearby, entry, x)


@proof(of=stumps, using=RULES)
def stumps_keep_their_promises(build: Family, case: Stumps) -> None:
    """So do stumps. Two that are less than 1 apart differ only in their cutoffs."""
    index, nearby, entry, x = case
    d = len(x)
    assume(len(entry) == d and is_stump(index, d) and is_stump(nearby, d))
    with steps():
        use(stump_keeps_its_radius, d, index, entry, x)
        unfold(_stump_rule, d, index, entry)
        unfold(_stump_rule, d, nearby, x)
        use(close_integers_are_equal, floor(nearby[0]), floor(index[0]))
    assert has_a_true_radius(build(d), index, entry, x)
    assert has_a_true_leeway(build(d), index, nearby, entry, x)


@proof(of=halfspaces, using=RULES)
def halfspaces_keep_their_promises(build: Family, case: Halfspaces) -> None:
    """So do half-spaces. The point moves first, and then the index."""
    index, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d and len(index) == len(nearby) == d + 1)
    with steps():
        cls = halfspaces(d)
        r = max(cls.indices.distance(nearby, index, 0), cls.points.distance(entry, x, 0))
        use(halfspace_keeps_its_radius, d, index, entry, x)
        use(halfspace_has_its_height, d, index, entry)
        use(halfspace_has_its_height, d, nearby, x)
        use(norm_is_not_negative, index, d)
        use(norm_is_not_negative, entry, d)
        if r < 1:
            use(height_is_lipschitz, index, nearby, entry, x, r)
            slope = norm(index, d) + norm(entry, d) + d + 1
            use(
                small_change_keeps_the_sign, height(index, entry, d), height(nearby, x, d), slope, r
            )
    assert has_a_true_radius(build(d), index, entry, x)
    assert has_a_true_leeway(build(d), index, nearby, entry, x)


@halfspaces_keep_their_promises.control
def keeps_the_default(dimension: int) -> Presentation[Vector, Vector]:
    """Halves the radius, though far from the origin a small turn moves the boundary a long way."""
    return replace(halfspaces(dimension), leeway=None)


_ONE, _FAR = Rational(1), (Rational(9),)
halfspaces_keep_their_promises.pin(case=((_ONE, -8 * _ONE), (3 * _ONE / 4, -8 * _ONE), _FAR, _FAR))
thresholds_keep_their_promises.control(
    lambda: doubled(thresholds()), name=DOUBLES, why=REACHES_OVER
)
intervals_keep_their_promises.control(lambda: doubled(intervals()), name=DOUBLES, why=REACHES_OVER)
boxes_keep_their_promises.control(lambda d: doubled(boxes(d)), name=DOUBLES, why=REACHES_OVER)
stumps_keep_their_promises.control(lambda d: doubled(stumps(d)), name=DOUBLES, why=REACHES_OVER)


@lemma(using=RULES)
def box_keeps_its_radius(d: Small, sides: Vector, entry: Vector, x: Vector) -> None:
    """A point's depth in a box changes no faster than the point."""
    assume(d >= 1 and len(sides) == 2 * d and len(entry) == len(x) == d)
    with steps():
        unfold(_box_rule, d, sides, entry)
        unfold(_box_rule, d, sides, x)
    assert has_a_true_radius(boxes(d), sides, entry, x)


@lemma(using=RULES)
def stump_keeps_its_radius(d: Small, index: Vector, entry: Vector, x: Vector) -> None:
    """A stump is a threshold on one axis."""
    assume(is_stump(index, d) and len(entry) == len(x) == d)
    with steps():
        unfold(_stump_rule, d, index, entry)
        unfold(_stump_rule, d, index, x)
    assert has_a_true_radius(stumps(d), index, entry, x)


def over_the_slope(size: Rational, slope: Rational) -> Reading:
    return int(size > 0), Rational(1) if slope == 0 else abs(size) / slope


@lemma(using=RULES)
def halfspace_has_its_height(d: Small, index: Vector, x: Vector) -> None:
    """Its radius is the height over the 1-norm of the weights."""
    assume(d >= 1 and len(index) == d + 1 and len(x) == d)
    with steps():
        unfold(_halfspace_rule, d, index, x)
    assert _halfspace_rule(d, index, x) == over_the_slope(height(index, x, d), norm(index, d))


@lemma
def slope_bounds_the_change(a: Rational, b: Rational, slope: Rational, apart: Rational) -> None:
    """That is a true radius for any height that changes no faster than the slope."""
    assume(slope >= 0 and abs(a - b) <= slope * apart)
    assert keeps_its_radius(over_the_slope(a, slope), over_the_slope(b, slope), apart)


@lemma(using=RULES)
def halfspace_keeps_its_radius(d: Small, index: Vector, entry: Vector, x: Vector) -> None:
    """By Hölder's inequality, that of a half-space is such."""
    assume(d >= 1 and len(index) == d + 1 and len(entry) == len(x) == d)
    with steps():
        apart = halfspaces(d).points.distance(entry, x, 0)
        use(halfspace_has_its_height, d, index, entry)
        use(halfspace_has_its_height, d, index, x)
        use(dot_product_is_lipschitz, index, entry, x, d, apart)
        heights = height(index, entry, d), height(index, x, d)
        use(slope_bounds_the_change, *heights, norm(index, d), apart)
    assert has_a_true_radius(halfspaces(d), index, entry, x)


# The domain.


def is_on_a_rational_hyperplane(v: Vector) -> bool:
    """The list of ℝ^(d+1) has each rational vector, as `power_lists_each_tuple` proves."""
    d = len(v)
    planes = power(REALS, d + 1).ideal_points
    return any(norm(planes(k), d) != 0 == height(planes(k), v, d) for k in every(NATURALS))


@lemma(of=is_on_a_rational_hyperplane)
def being_on_a_hyperplane_is_total(test: Callable[[Vector], bool], v: Vector) -> None:
    """As a contract, it keeps its quantifier from the solver."""
    test(v)


DOMAINS = *RULES, being_on_a_hyperplane_is_total


def is_in(space: MetricSpace[X], x: X) -> bool:
    """Whether a point of the completion lies in a space, by that space's own `independent`."""
    return not any(map(is_on_a_rational_hyperplane, space.independent(x)))


@lemma(using=DOMAINS)
def listed_rational_is_a_hyperplane(n: Small) -> None:
    """On the line, $q$ is the hyperplane $-x + q = 0$."""
    assume(n >= 0)
    with steps():
        use(each_fraction_is_listed, -1, 1)
        minus_one = some(k for k in every(NATURALS) if RATIONALS(k) == -1)
        use(power_lists_each_tuple, REALS, 2, [minus_one, n])
        unfold(is_on_a_rational_hyperplane, (RATIONALS(n),))
    assert is_on_a_rational_hyperplane((RATIONALS(n),))


@lemma(using=DOMAINS)
def irrational_is_not_listed(x: Rational) -> None:
    """So a point of ℝ∖ℚ is no item of `RATIONALS`."""
    with steps():
        if any(RATIONALS(n) == x for n in every(NATURALS)):
            use(
                listed_rational_is_a_hyperplane,
                some(n for n in every(NATURALS) if RATIONALS(n) == x),
            )
    assert is_on_a_rational_hyperplane((x,)) or all(RATIONALS(n) != x for n in every(NATURALS))


def is_off(cls: Presentation[Index, X], k: int, x: X) -> bool:
    """Whether ideal point k has a positive radius at x, if x is in the domain."""
    return cls.rule(cls.indices.ideal_points(k), x)[1] > 0 or not is_in(cls.points, x)


@lemma(using=DOMAINS)
def irrationals_are_off_each_threshold(k: Small, x: Rational) -> None:
    """The boundary is the cutoff."""
    assume(k >= 0)
    with steps():
        use(irrational_is_not_listed, x)
    assert is_off(thresholds(), k, x)


@lemma(using=DOMAINS)
def irrationals_are_off_each_interval(k: Small, x: Rational) -> None:
    """The boundary is the two ends."""
    assume(k >= 0)
    with steps():
        use(irrational_is_not_listed, x)
        unfold(_box_rule, 1, intervals().indices.ideal_points(k), (x,))
    assert is_off(intervals(), k, x)


@lemma(using=DOMAINS)
def irrationals_are_off_each_box(d: Small, k: Small, x: Vector) -> None:
    """A point of the boundary shares a coordinate with a side."""
    assume(k >= 0 and len(x) == d >= 1)
    with steps():
        for t in x:
            use(irrational_is_not_listed, t)
        unfold(_box_rule, d, boxes(d).indices.ideal_points(k), x)
    assert is_off(boxes(d), k, x)


@lemma(using=DOMAINS)
def irrationals_are_off_each_stump(d: Small, k: Small, x: Vector) -> None:
    """A point of the boundary has the cutoff for its feature."""
    assume(k >= 0 and len(x) == d >= 1)
    with steps():
        index = stumps(d).indices.ideal_points(k)
        use(irrational_is_not_listed, x[floor(index[0])])
        unfold(_stump_rule, d, index, x)
    assert is_off(stumps(d), k, x)


@lemma(using=DOMAINS)
def its_domain_is_off_each_halfspace(d: Small, k: Small, x: Vector) -> None:
    """The boundary is a rational hyperplane, unless all the weights are 0 and there is none."""
    assume(k >= 0 and len(x) == d >= 1)
    with steps():
        index = halfspaces(d).indices.ideal_points(k)
        use(halfspace_has_its_height, d, index, x)
        use(norm_is_not_negative, index, d)
        unfold(is_on_a_rational_hyperplane, x)
    assert is_off(halfspaces(d), k, x)
