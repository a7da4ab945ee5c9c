"""The standard classes meet the hypotheses of ERM over ideal points.

Statement: for thresholds, intervals, stumps, boxes and half-spaces, in any dimension, the rule's
label is right within its radius. At a point off the boundary of an index, the rule's radius stays
above a positive clearance nearby, and the indices within a positive margin all give one label.

Why: along an axis, moving the point or a side by less than their distance leaves their order. For a
half-space, moving either by $r$ changes the height by at most $r$ times the other's 1-norm, by
induction on the dimension.

Checked: the source of each rule and each metric, by the prover, for all real indices and points.

Not checked: that the lists of ideal points are dense, and that a point of each declared domain is
off each ideal boundary. Those are searched for counterexamples, in `enumeration_laws` and
`presentation_promises`.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
examples after Theorem 4.2. The clearances and the margins are our own derivation.

Uses: ideal_point_erm, computable_presentations

Claims by sentence:
  "right within its radius": *_meet_them
  "above a positive clearance": *_meet_them
"""

from collections.abc import Callable
from dataclasses import replace
from math import floor
from typing import TypeAlias, TypeVar

from compac.claims import assume, by_induction, proof, use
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
from compac.strategies.named.proofs import BoxCase, HalfspaceCase, IntervalCase, StumpCase
from compac.theory.presentations import Semantics

Index = TypeVar("Index")
X = TypeVar("X")
Family: TypeAlias = Callable[[int], Presentation[Vector, Vector]]


def meaning_of(
    presentation: Presentation[Index, X],
    label: Callable[[Index, X], bool],
    clearance: Callable[[Index, X], Rational],
    margin: Callable[[Index, X], Rational],
) -> Semantics[Index, X]:
    """With the metrics d that the presentation's own spaces compute. The proofs assert:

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


def with_twice_the_radius(presentation: Presentation[Index, X]) -> Presentation[Index, X]:
    def rule(index: Index, x: X) -> tuple[int, Rational]:
        label, radius = presentation.rule(index, x)
        return label, 2 * radius

    return replace(presentation, rule=rule)


@proof(of=thresholds)
def thresholds_meet_them(
    build: Callable[[], Presentation[Rational, Rational]],
    c: Rational,
    nearby: Rational,
    entry: Rational,
    x: Rational,
) -> None:
    """The margin is the distance from the cutoff, and the clearance half of it."""
    step = meaning_of(
        build(), lambda c, x: x > c, lambda c, x: abs(x - c) / 2, lambda c, x: abs(x - c)
    )
    assert step.keeps_its_radius(c, entry, x) and step.is_clear(c, entry, x)
    assert step.is_open(c, nearby, x)
    assert x == c or (step.clearance(c, x) > 0 and step.margin(c, x) > 0)


thresholds_meet_them.control(
    lambda: with_twice_the_radius(thresholds()),
    name="doubles_the_radius",
    why="It passes the cutoff.",
)


def _from_the_sides(sides: Vector, x: Vector) -> Rational:
    """How far a point is inside the nearest side or outside the farthest, but at most 1."""
    depths = (min(x[k] - sides[2 * k], sides[2 * k + 1] - x[k]) for k in range(len(x)))
    return min(Rational(1), abs(min(depths)))


def _is_in_the_box(sides: Vector, x: Vector) -> bool:
    return all(sides[2 * k] < x[k] < sides[2 * k + 1] for k in range(len(x)))


@proof(of=intervals)
def intervals_meet_them(
    build: Callable[[], Presentation[Vector, Rational]], case: IntervalCase
) -> None:
    """The margin is the distance from the nearer end, and the clearance half of it, up to 1."""
    ends, nearby, (entry,), (x,) = case
    between = meaning_of(
        build(),
        lambda ends, x: ends[0] < x < ends[1],
        lambda ends, x: _from_the_sides(ends, (x,)) / 2,
        lambda ends, x: _from_the_sides(ends, (x,)),
    )
    assert between.keeps_its_radius(ends, entry, x) and between.is_clear(ends, entry, x)
    assert between.is_open(ends, nearby, x)
    assert x in ends or (between.clearance(ends, x) > 0 and between.margin(ends, x) > 0)


intervals_meet_them.control(
    lambda: with_twice_the_radius(intervals()), name="doubles_the_radius", why="It passes an end."
)


@proof(of=boxes)
def boxes_meet_them(build: Family, case: BoxCase) -> None:
    """The same holds of the distance from the surface of a box, in any dimension."""
    sides, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d and len(sides) == len(nearby) == 2 * d)
    box = meaning_of(
        build(d), _is_in_the_box, lambda s, x: _from_the_sides(s, x) / 2, _from_the_sides
    )
    assert box.keeps_its_radius(sides, entry, x)
    assert box.is_clear(sides, entry, x)
    assert box.is_open(sides, nearby, x)
    is_within = all(sides[2 * k] <= x[k] <= sides[2 * k + 1] for k in range(d))
    is_on_a_side = is_within and not _is_in_the_box(sides, x)
    assert is_on_a_side or (box.clearance(sides, x) > 0 and box.margin(sides, x) > 0)


boxes_meet_them.control(
    lambda d: with_twice_the_radius(boxes(d)), name="doubles_the_radius", why="It passes a side."
)


def _lead(index: Vector, x: Vector) -> Rational:
    feature, sign, cutoff = index
    return x[floor(feature)] - cutoff if sign == 1 else cutoff - x[floor(feature)]


@proof
def whole_numbers_are_1_apart(a: int, b: int, r: Rational) -> None:
    """Two integers that are less than 1 apart are equal."""
    assume(abs(a - b) <= r < 1, "they are close")
    assert a == b


whole_numbers_are_1_apart.without("they are close", "0 is not 1.")


@proof(of=stumps)
def stumps_meet_them(build: Family, case: StumpCase) -> None:
    """Within a margin of at most 1 only the cutoff moves, so a stump is a threshold on one axis."""
    index, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d)
    assume(
        all(f == floor(f) and 0 <= f < d and s in (1, -1) for f, s, _ in (index, nearby)),
        "each index has a feature and a sign",
    )
    stump = meaning_of(
        build(d),
        lambda index, x: _lead(index, x) > 0,
        lambda index, x: abs(_lead(index, x)) / 2,
        lambda index, x: min(abs(_lead(index, x)), Rational(1)),
    )
    assert stump.keeps_its_radius(index, entry, x) and stump.is_clear(index, entry, x)
    apart = stump.between_indices(nearby, index)
    assert all(abs(nearby[k] - index[k]) <= apart for k in range(3))
    if apart < 1:
        use(whole_numbers_are_1_apart, floor(nearby[0]), floor(index[0]), apart)
    assert stump.is_open(index, nearby, x)
    assert _lead(index, x) == 0 or (stump.clearance(index, x) > 0 and stump.margin(index, x) > 0)


stumps_meet_them.control(
    lambda d: with_twice_the_radius(stumps(d)),
    name="doubles_the_radius",
    why="It passes the cutoff.",
)


def _dot(w: Vector, x: Vector, d: int) -> Rational:
    return sum((w[k] * x[k] for k in range(d)), Rational(0))


def _norm(w: Vector, d: int) -> Rational:
    return sum((abs(w[k]) for k in range(d)), Rational(0))


@proof
def one_term_moves_little(w: Rational, p: Rational, q: Rational, r: Rational) -> None:
    """If $p$ and $q$ are at most $r$ apart, then $wp$ and $wq$ are at most $|w|r$ apart."""
    assume(abs(p - q) <= r, "they are within r")
    assert abs(w * p - w * q) <= abs(w) * r


one_term_moves_little.without("they are within r", "The radius may be 0.")


@proof
def a_dot_product_moves_little(w: Vector, p: Vector, q: Vector, d: int, r: Rational) -> None:
    """Hölder's inequality, for the 1-norm of $w$ and the greatest distance between $p$ and $q$."""
    assume(0 <= d <= min(len(w), len(p), len(q)))
    assume(all(abs(p[k] - q[k]) <= r for k in range(d)), "they are within r")
    assert by_induction(
        lambda k: _norm(w, k) >= 0 and abs(_dot(w, p, k) - _dot(w, q, k)) <= _norm(w, k) * r,
        d,
        lambda k: use(one_term_moves_little, w[k], p[k], q[k], r),
    )


a_dot_product_moves_little.without("they are within r", "The radius may be 0.")


def _height(index: Vector, x: Vector) -> Rational:
    return _dot(index, x, len(x)) + index[len(x)]


def _clearance(index: Vector, x: Vector) -> Rational:
    slope = _norm(index, len(x))
    return Rational(1) if slope == 0 else abs(_height(index, x)) / (2 * slope)


@proof(of=halfspaces)
def halfspaces_meet_them(build: Family, case: HalfspaceCase) -> None:
    """The clearance is half the height over the 1-norm of the weights, and the margin is the height
    over one more than the 1-norm of the point. With no weights, every point is clear."""
    index, nearby, entry, x = case
    d = len(x)
    assume(d > 0 and len(entry) == d and len(index) == len(nearby) == d + 1)
    half = meaning_of(
        build(d),
        lambda index, x: _height(index, x) > 0,
        _clearance,
        lambda index, x: abs(_height(index, x)) / (_norm(x, d) + 1),
    )
    use(a_dot_product_moves_little, index, entry, x, d, half.between_points(entry, x))
    assert half.keeps_its_radius(index, entry, x)
    assert half.is_clear(index, entry, x)
    apart = half.between_indices(nearby, index)
    use(a_dot_product_moves_little, x, nearby, index, d, apart)
    assert abs(nearby[d] - index[d]) <= apart
    assert half.is_open(index, nearby, x)
    assert _height(index, x) == 0 or half.margin(index, x) > 0
    assert half.clearance(index, x) > 0 or (_height(index, x) == 0 and _norm(index, d) > 0)


halfspaces_meet_them.control(
    lambda d: with_twice_the_radius(halfspaces(d)),
    name="doubles_the_radius",
    why="It passes the plane.",
)
