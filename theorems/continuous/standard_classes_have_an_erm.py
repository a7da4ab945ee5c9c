"""The standard classes meet the hypotheses of ERM over ideal points.

Statement: for thresholds, intervals, stumps, boxes and half-spaces, in any dimension, the rule's
label is right within its radius. At a point off the boundary of an index, the rule's radius stays
above a positive clearance nearby, and the indices within a positive margin all give one label.

Why: along an axis, moving the point or a side by less than their distance leaves their order. For a
half-space, moving either by $r$ changes the height by at most $r$ times the other's 1-norm, by
induction on the dimension.

Not checked: that the lists of ideal points are dense, and that a point of each declared domain is
off each ideal boundary. Those are searched for counterexamples, in `enumeration_laws` and
`presentation_promises`.

Source: the talk, the examples after Theorem 4.2. The clearances and the margins are our own
derivation.

Uses: ideal_point_erm, computable_presentations
"""

from collections.abc import Callable
from dataclasses import replace
from math import floor
from typing import Annotated, TypeVar

from compac.claims import assume, by_induction, lemma, proof, steps, use
from compac.kernel import (
    Presentation,
    Rational,
    Vector,
    boxes,
    halfspaces,
    intervals,
    stumps,
    thresholds,
)
from compac.strategies import Draw, domain
from compac.theory import Semantics

Index = TypeVar("Index")
X = TypeVar("X")
Family = Callable[[int], Presentation[Vector, Vector]]
"""A presentation for each dimension."""


def semantics(
    presentation: Presentation[Index, X],
    label: Callable[[Index, X], bool],
    clearance: Callable[[Index, X], Rational],
    margin: Callable[[Index, X], Rational],
) -> Semantics[Index, X]:
    """A class, whose rule takes an index and a point to a label and a radius. Its own spaces
    compute d, the greatest difference in a coordinate. In a proof a `Rational` stands for any real.
    Each asserts, of any indices c and nearby and any points entry and x, the three hypotheses of
    Theorem 4.2:

    keeps_its_radius(c, entry, x): if d(entry, x) < the rule's radius at entry, its label is x's.
    is_clear(c, entry, x): if d(entry, x) < clearance(c, x), that radius is at least the clearance.
    is_open(c, nearby, x): if d(nearby, c) < margin(c, x), both indices give x the same label.
    """
    assert presentation.points.exact and presentation.indices.exact
    return Semantics(
        presentation,
        lambda index, x: int(label(index, x)),
        lambda a, b: presentation.points.distance(a, b, 0),
        lambda a, b: presentation.indices.distance(a, b, 0),
        clearance,
        margin,
    )


@proof(of=thresholds, main=True)
def thresholds_meet_the_hypotheses(
    build: Callable[[], Presentation[Rational, Rational]],
    c: Rational,
    nearby: Rational,
    entry: Rational,
    x: Rational,
) -> None:
    """The margin is the distance from the cutoff, and the clearance half of it."""
    step = semantics(
        build(), lambda c, x: x > c, lambda c, x: abs(x - c) / 2, lambda c, x: abs(x - c)
    )
    assert step.keeps_its_radius(c, entry, x) and step.is_clear(c, entry, x)
    assert step.is_open(c, nearby, x)
    assert x == c or (step.clearance(c, x) > 0 and step.margin(c, x) > 0)


@domain("two indices of {kind} and two points, each pair close together")
def close_pairs(draw: Draw, kind: str) -> tuple[Vector, ...]:
    """The case (index, nearby, entry, x) of a plain run. A proof covers all of its type."""
    d = 1 if kind == "intervals" else draw.integer(1, 3)

    def vector(size: int) -> Vector:
        return tuple(Rational(draw.integer(-4, 4), 2) for _ in range(size))

    def near(centre: Vector) -> Vector:
        return tuple(q + Rational(draw.integer(-4, 4), 4) for q in centre)

    def stump() -> Vector:
        return Rational(draw.index(d)), Rational(draw.choice((1, -1))), *vector(1)

    index = stump() if kind == "stumps" else vector(d + 1 if kind == "half-spaces" else 2 * d)
    nearby, x = stump() if kind == "stumps" else near(index), vector(d)
    return index, nearby, near(x), x


Pair = tuple[Rational, Rational]
Triple = tuple[Rational, Rational, Rational]


def from_the_sides(sides: Vector, x: Vector) -> Rational:
    """How far a point is inside a box's nearest side or outside its farthest, but at most 1."""
    depths = (min(x[k] - sides[2 * k], sides[2 * k + 1] - x[k]) for k in range(len(x)))
    return min(Rational(1), abs(min(depths)))


def is_in_the_box(sides: Vector, x: Vector) -> bool:
    return all(sides[2 * k] < x[k] < sides[2 * k + 1] for k in range(len(x)))


@proof(of=intervals, main=True)
def intervals_meet_the_hypotheses(
    build: Callable[[], Presentation[Vector, Rational]],
    case: Annotated[tuple[Pair, Pair, tuple[Rational], tuple[Rational]], close_pairs("intervals")],
) -> None:
    """The margin is the distance from the nearer end, up to 1, and the clearance half of it."""
    ends, nearby, (entry,), (x,) = case
    between = semantics(
        build(),
        lambda ends, x: ends[0] < x < ends[1],
        lambda ends, x: from_the_sides(ends, (x,)) / 2,
        lambda ends, x: from_the_sides(ends, (x,)),
    )
    assert between.keeps_its_radius(ends, entry, x) and between.is_clear(ends, entry, x)
    assert between.is_open(ends, nearby, x)
    assert x in ends or (between.clearance(ends, x) > 0 and between.margin(ends, x) > 0)


@proof(of=boxes, main=True)
def boxes_meet_the_hypotheses(
    build: Family, case: Annotated[tuple[Vector, Vector, Vector, Vector], close_pairs("boxes")]
) -> None:
    """The margin is the distance from the surface, up to 1, and the clearance half of it."""
    sides, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d and len(sides) == len(nearby) == 2 * d)
    box = semantics(build(d), is_in_the_box, lambda s, x: from_the_sides(s, x) / 2, from_the_sides)
    assert box.keeps_its_radius(sides, entry, x)
    assert box.is_clear(sides, entry, x)
    assert box.is_open(sides, nearby, x)
    is_within = all(sides[2 * k] <= x[k] <= sides[2 * k + 1] for k in range(d))
    is_on_a_side = is_within and not is_in_the_box(sides, x)
    assert is_on_a_side or (box.clearance(sides, x) > 0 and box.margin(sides, x) > 0)


# Only the fourth axis puts this point outside the cube.
CUBE, OUTSIDE = (Rational(-1), Rational(1)) * 4, tuple(map(Rational, (0, 0, 0, 2)))
boxes_meet_the_hypotheses.pin(case=(CUBE, CUBE, OUTSIDE, OUTSIDE))


def lead(index: Vector, x: Vector) -> Rational:
    """How far a point is past a stump's cutoff, in its direction."""
    feature, sign, cutoff = index
    return x[floor(feature)] - cutoff if sign == 1 else cutoff - x[floor(feature)]


@proof(of=stumps, main=True)
def stumps_meet_the_hypotheses(
    build: Family, case: Annotated[tuple[Triple, Triple, Vector, Vector], close_pairs("stumps")]
) -> None:
    """Within a margin of at most 1 only the cutoff moves, so a stump is a threshold on one axis."""
    index, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d)
    assume(
        all(f == floor(f) and 0 <= f < d and s in (1, -1) for f, s, _ in (index, nearby)),
        "each index has a feature and a sign",
    )
    stump = semantics(
        build(d),
        lambda index, x: lead(index, x) > 0,
        lambda index, x: abs(lead(index, x)) / 2,
        lambda index, x: min(abs(lead(index, x)), Rational(1)),
    )
    assert stump.keeps_its_radius(index, entry, x) and stump.is_clear(index, entry, x)
    with steps():
        apart = stump.between_indices(nearby, index)
        assert all(abs(nearby[k] - index[k]) <= apart for k in range(3))
        if apart < 1:
            use(close_integers_are_equal, floor(nearby[0]), floor(index[0]), apart)
    assert stump.is_open(index, nearby, x)
    assert lead(index, x) == 0 or (stump.clearance(index, x) > 0 and stump.margin(index, x) > 0)


def dot(w: Vector, x: Vector, d: int) -> Rational:
    return sum((w[k] * x[k] for k in range(d)), Rational(0))


def norm(w: Vector, d: int) -> Rational:
    return sum((abs(w[k]) for k in range(d)), Rational(0))


def height(index: Vector, x: Vector) -> Rational:
    """w·x + b, for the index (w, b)."""
    return dot(index, x, len(x)) + index[len(x)]


def half_the_distance(index: Vector, x: Vector) -> Rational:
    slope = norm(index, len(x))
    return Rational(1) if slope == 0 else abs(height(index, x)) / (2 * slope)


@proof(of=halfspaces, main=True)
def halfspaces_meet_the_hypotheses(
    build: Family,
    case: Annotated[tuple[Vector, Vector, Vector, Vector], close_pairs("half-spaces")],
) -> None:
    """The clearance is half the height over the 1-norm of the weights, and the margin is the height
    over one more than the 1-norm of the point. With no weights, every point is clear."""
    index, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d and len(index) == len(nearby) == d + 1)
    half = semantics(
        build(d),
        lambda index, x: height(index, x) > 0,
        half_the_distance,
        lambda index, x: abs(height(index, x)) / (norm(x, d) + 1),
    )
    use(dot_product_is_lipschitz, index, entry, x, d, half.between_points(entry, x))
    assert half.keeps_its_radius(index, entry, x)
    assert half.is_clear(index, entry, x)
    with steps():
        apart = half.between_indices(nearby, index)
        use(dot_product_is_lipschitz, x, nearby, index, d, apart)
        assert abs(nearby[d] - index[d]) <= apart
    assert half.is_open(index, nearby, x)
    assert height(index, x) == 0 or half.margin(index, x) > 0
    assert half.clearance(index, x) > 0 or (height(index, x) == 0 and norm(index, d) > 0)


def doubled(presentation: Presentation[Index, X]) -> Presentation[Index, X]:
    """The same presentation, with twice the radius."""

    def rule(index: Index, x: X) -> tuple[int, Rational]:
        label, radius = presentation.rule(index, x)
        return label, 2 * radius

    return replace(presentation, rule=rule)


NAME, WHY = "doubles_the_radius", "Vouches for a ball that reaches over the boundary."
thresholds_meet_the_hypotheses.control(lambda: doubled(thresholds()), name=NAME, why=WHY)
intervals_meet_the_hypotheses.control(lambda: doubled(intervals()), name=NAME, why=WHY)
boxes_meet_the_hypotheses.control(lambda d: doubled(boxes(d)), name=NAME, why=WHY)
stumps_meet_the_hypotheses.control(lambda d: doubled(stumps(d)), name=NAME, why=WHY)
halfspaces_meet_the_hypotheses.control(lambda d: doubled(halfspaces(d)), name=NAME, why=WHY)


@lemma
def close_integers_are_equal(a: int, b: int, r: Rational) -> None:
    """Two integers that are less than 1 apart are equal."""
    assume(abs(a - b) <= r < 1)
    assert a == b


@lemma
def product_is_lipschitz(w: Rational, p: Rational, q: Rational, r: Rational) -> None:
    """If $p$ and $q$ are at most $r$ apart, then $wp$ and $wq$ are at most $|w|r$ apart."""
    assume(abs(p - q) <= r)
    assert abs(w * p - w * q) <= abs(w) * r


@lemma
def dot_product_is_lipschitz(w: Vector, p: Vector, q: Vector, d: int, r: Rational) -> None:
    """Hölder's inequality, for the 1-norm of $w$ and the greatest distance between $p$ and $q$."""
    assume(0 <= d <= min(len(w), len(p), len(q)))
    assume(all(abs(p[k] - q[k]) <= r for k in range(d)))
    assert by_induction(
        lambda k: norm(w, k) >= 0 and abs(dot(w, p, k) - dot(w, q, k)) <= norm(w, k) * r,
        d,
        lambda k: use(product_is_lipschitz, w[k], p[k], q[k], r),
    )
