"""The kernel's spaces are computable metric spaces.

Statement: $ℕ$, non-empty finite sets, $ℝ$, $ℝ∖ℚ$ and Cantor space are computable metric spaces, and
so are finite products and finite sequences of such spaces. So a learner's input, a labelled sample
and a test point, is a point of one. In $ℝ∖ℚ$ the ideal points and the members are dense in each
other, though no ideal point is a member.

Why: a product takes the greater distance. Sequences of different lengths are at distance 1, so
distances within a length must be capped at 1 as well.

Not checked: that the irrationals are dense, except that the numbers $a + b√2$ are near the first
rationals. Membership in $ℝ∖ℚ$ is read from what that space declares. `ideal_points_are_dense` has
the density of the lists. Infinite strings, and spaces that are built from Cantor space, where
trailing zeros must be identified.

Source: the talk, the definition of a computable metric space. The metric on samples is ours.

Uses: ball_laws, space_laws
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVar

from compac.claims import Opaque, assume, claim, lemma, proof, steps, telling, use
from compac.kernel import (
    CANTOR,
    IRRATIONALS,
    RATIONALS,
    REALS,
    Bits,
    Enumeration,
    MetricSpace,
    Rational,
    Vector,
    discrete,
    finite,
    power,
    product,
    sequences,
    tolerance,
)
from compac.strategies import (
    Draw,
    Surd,
    counts,
    domain,
    ideal_points,
    indices,
    line_metrics,
    lists,
    rationals,
    sized,
)
from compac.theorems.contracts.rational_laws import tolerance_falls, tolerance_is_positive
from compac.theorems.contracts.space_laws import String, bit, strings_are_as_close_as_they_agree
from compac.theorems.laws import metric_space_laws
from compac.theorems.lemmas.dense_lists import has_items
from compac.theory import Metric
from compac.theory.analysis import euclidean_space

P = TypeVar("P")


class X(Opaque):
    """The points of any space."""


class Y(Opaque):
    """The points of any other."""


def is_metric(metric: Metric[P], a: P, b: P, c: P, n: int) -> bool:
    """Whether the axioms hold of three points, and the space's program computes the distance: to
    within 2^-n, or exactly if it says so."""
    d = metric.between
    return (
        d(a, b) >= 0
        and (d(a, b) == 0) == (a == b)
        and d(a, b) == d(b, a)
        and d(a, c) <= d(a, b) + d(b, c)
        and metric.is_computed(a, b, n)
    )


def exact(space: MetricSpace[P]) -> Metric[P]:
    """The distance that a space's program gives, taken for the true one."""
    return Metric(space, lambda a, b: space.distance(a, b, 0))


# The basic spaces.


@proof(of=REALS, main=True)
def line_is_metric(line: MetricSpace[Rational], a: Rational, b: Rational, c: Rational) -> None:
    """The distance between rationals is the size of their difference, and is a metric."""
    assert line.distance(a, b, 0) in (a - b, b - a)
    assert is_metric(exact(line), a, b, c, 0)


line_is_metric.control(
    replace(REALS, distance=lambda a, b, _: a - b),
    name="keeps_the_sign",
    why="Leaves out the absolute value.",
)


@proof(of=discrete, main=True)
def discrete_is_metric(
    build: Callable[[str, Enumeration[X]], MetricSpace[X]], a: X, b: X, c: X, n: int
) -> None:
    """The discrete distance, which $ℕ$ and the finite sets have, is a metric on any set."""
    assume(n >= 0)
    assert is_metric(exact(build("any set", Enumeration(lambda _: a))), a, b, c, n)


@discrete_is_metric.control
def puts_all_at_distance_1(name: str, points: Enumeration[X]) -> MetricSpace[X]:
    """Forgets the distance from a point to itself."""
    return MetricSpace(name, points, lambda a, b, n: Rational(1), exact=True)


def parting(a: Bits, b: Bits, end: int) -> int:
    """The first place at which two strings differ, or else the end."""
    return next((k for k in range(end) if bit(a, k) != bit(b, k)), end)


@lemma(of=parting)
def strings_agree_until_they_part(
    parting: Callable[[Bits, Bits, int], int], a: String, b: String, end: Annotated[int, indices(9)]
) -> None:
    """They differ there, unless that is the end."""
    assume(end >= 0)
    k = parting(a, b, end)
    assert 0 <= k <= end and all(bit(a, i) == bit(b, i) for i in range(k))
    assert k == end or bit(a, k) != bit(b, k)


@lemma(using=[tolerance_is_positive, strings_agree_until_they_part])
def strings_part_where_they_first_differ(
    a: String, b: String, end: Annotated[int, indices(9)]
) -> None:
    """That place gives their distance."""
    assume(end >= max(len(a), len(b)))
    k = parting(a, b, end)
    with steps():
        use(strings_are_as_close_as_they_agree, a, b, k, 0)
    assert CANTOR.distance(a, b, 0) == (tolerance(k) if k < end else 0)


@proof(of=CANTOR, using=[tolerance_is_positive, strings_agree_until_they_part], main=True)
def cantor_space_is_metric(cantor: MetricSpace[Bits], a: String, b: String, c: String) -> None:
    """The distance between strings is a metric, if those that differ only in their trailing zeros
    are taken for one point."""
    d, end = exact(cantor).between, len(a) + len(b) + len(c)
    with steps():
        for p, q in ((a, b), (b, a), (b, c), (a, c)):
            use(strings_part_where_they_first_differ, p, q, end)
        assert parting(a, b, end) == parting(b, a, end)
        use(tolerance_falls, min(parting(a, b, end), parting(b, c, end)), parting(a, c, end))
    assert d(a, b) >= 0 and (d(a, b) == 0) == all(bit(a, k) == bit(b, k) for k in range(end))
    assert d(a, b) == d(b, a) and d(a, c) <= d(a, b) + d(b, c)


cantor_space_is_metric.control(
    replace(CANTOR, distance=lambda a, b, n: CANTOR.distance(a[:1], b[:1], n)),
    name="looks_at_one_bit",
    why="Puts different strings at distance 0.",
)


# Spaces built from others. In a proof a distance is any real, and only its plain runs take lines
# for the factors.


@domain("three vectors of {least} to {most} halves")
def three_vectors(draw: Draw, least: int, most: int) -> tuple[Vector, ...]:
    size = draw.integer(least, most)
    return tuple(tuple(Rational(draw.integer(-2, 2), 2) for _ in range(size)) for _ in range(3))


SHORT = lists(counts(-1, 2).map(lambda k: Rational(k, 2)), max_size=2).map(tuple)


@proof(of=product, using=[tolerance_is_positive], main=True)
def product_is_metric(
    build: Callable[[MetricSpace[X], MetricSpace[Y]], MetricSpace[tuple[X, Y]]],
    left: Annotated[Metric[X], line_metrics()],
    right: Annotated[Metric[Y], line_metrics()],
    points: Annotated[tuple[tuple[X, Y], tuple[X, Y], tuple[X, Y]], three_vectors(2, 2)],
    n: int,
) -> None:
    """The greater of two metrics is a metric on pairs, and the product's program computes it."""
    a, b, c = points
    assume(n >= 0 and has_items(left.space.ideal_points) and has_items(right.space.ideal_points))
    assume(is_metric(left, a[0], b[0], c[0], n), "the left factor is a metric space")
    assume(is_metric(right, a[1], b[1], c[1], n), "the right factor is a metric space")

    def between(p: tuple[X, Y], q: tuple[X, Y]) -> Rational:
        return max(left.between(p[0], q[0]), right.between(p[1], q[1]))

    assert is_metric(Metric(build(left.space, right.space), between), a, b, c, n)


@product_is_metric.control
def is_exact_if_one_factor_is(
    left: MetricSpace[X], right: MetricSpace[Y]
) -> MetricSpace[tuple[X, Y]]:
    """Writes `or` for `and`."""
    return replace(product(left, right), exact=left.exact or right.exact)


@proof(of=power, using=[tolerance_is_positive], main=True)
def power_is_metric(
    build: Callable[[MetricSpace[X], int], MetricSpace[tuple[X, ...]]],
    factor: Annotated[Metric[X], line_metrics()],
    points: Annotated[tuple[tuple[X, ...], tuple[X, ...], tuple[X, ...]], three_vectors(1, 4)],
    n: int,
) -> None:
    """The greatest distance between entries is a metric on tuples of any one length, and the
    power's program computes it."""
    a, b, c = points
    places = range(len(a))
    assume(n >= 0 and len(a) == len(b) == len(c) > 0 and has_items(factor.space.ideal_points))
    assume(
        all(is_metric(factor, a[k], b[k], c[k], n) for k in places), "the factor is a metric space"
    )

    def between(p: tuple[X, ...], q: tuple[X, ...]) -> Rational:
        return max(factor.between(p[k], q[k]) for k in places)

    assert is_metric(Metric(build(factor.space, len(a)), between), a, b, c, n)


@power_is_metric.control
def looks_at_the_first_entry(space: MetricSpace[X], size: int) -> MetricSpace[tuple[X, ...]]:
    """Is right only in dimension 1."""
    return replace(power(space, size), distance=lambda a, b, n: space.distance(a[0], b[0], n))


@proof(of=sequences, using=[tolerance_is_positive], main=True)
def sequences_of_any_space_are_metric(
    build: Callable[[MetricSpace[X]], MetricSpace[tuple[X, ...]]],
    factor: Annotated[Metric[X], line_metrics()],
    a: Annotated[tuple[X, ...], SHORT],
    b: Annotated[tuple[X, ...], SHORT],
    c: Annotated[tuple[X, ...], SHORT],
    n: int,
) -> None:
    """The capped distance is a metric on sequences of any lengths, and the program computes it."""
    assume(n >= 0)
    assume(
        all(
            is_metric(factor, p[k], q[k], r[k], n)
            for p, q, r in ((a, b, c), (a, b, b), (b, c, c), (a, c, c))
            if len(p) == len(q) == len(r)
            for k in range(len(p))
        ),
        "the factor is a metric space",
    )

    def between(p: tuple[X, ...], q: tuple[X, ...]) -> Rational:
        if len(p) != len(q):
            return Rational(1)
        apart = [factor.between(p[k], q[k]) for k in range(len(p))]
        return min(Rational(1), max(apart, default=Rational(0)))

    assert is_metric(Metric(build(factor.space), between), a, b, c, n)


@sequences_of_any_space_are_metric.control
def looks_only_at_lengths(space: MetricSpace[X]) -> MetricSpace[tuple[X, ...]]:
    """Puts all sequences of one length at distance 0."""
    return replace(sequences(space), distance=lambda a, b, _: Rational(int(len(a) != len(b))))


@sequences_of_any_space_are_metric.control
def lets_distances_pass_one(space: MetricSpace[X]) -> MetricSpace[tuple[X, ...]]:
    """Within a length two sequences may be far apart, yet each is 1 from the empty sequence."""

    def distance(a: tuple[X, ...], b: tuple[X, ...], n: int) -> Rational:
        apart = [space.distance(p, q, n) for p, q in zip(a, b, strict=False)]
        return max(apart, default=Rational(0)) if len(a) == len(b) else Rational(1)

    return replace(sequences(space), distance=distance)


sequences_of_any_space_are_metric.pin(
    factor=exact(REALS), a=(Rational(0),), b=(), c=(Rational(3),), n=0
)

EXAMPLES = product(IRRATIONALS, finite(2))
SAMPLES = sequences(EXAMPLES)
INPUTS = product(SAMPLES, IRRATIONALS)
"""A learner's inputs on ℝ∖ℚ: a sample with the labels 0 and 1, and a test point."""
Input = tuple[tuple[tuple[Rational, int], ...], Rational]
AnInput = Annotated[Input, ideal_points(INPUTS, 200).map(lambda point: point.value)]


@proof(of=INPUTS, using=[tolerance_is_positive], main=True)
def learners_inputs_are_metric(
    space: MetricSpace[Input], a: AnInput, b: AnInput, c: AnInput
) -> None:
    """The axioms hold of pairs of a labelled sample and a test point."""
    with steps():
        use(sequences_of_any_space_are_metric, exact(EXAMPLES), a[0], b[0], c[0], 0)
    assert is_metric(exact(space), a, b, c, 0)


learners_inputs_are_metric.control(
    replace(INPUTS, distance=lambda a, b, n: IRRATIONALS.distance(a[1], b[1], n)),
    name="ignores_the_sample",
    why="Puts inputs with the same test point at distance 0.",
)


# ℝ∖ℚ. `tolerance(n)` is 2^-n.


@proof(of=IRRATIONALS, main=True)
def no_ideal_point_is_irrational(
    space: MetricSpace[Rational], k: Annotated[int, indices(59)], a: Rational, b: Rational
) -> None:
    """$ℝ∖ℚ$ has the ideal points and the distance of $ℝ$, and leaves each ideal point out. A space
    declares its members by `independent(x)`, a list of vectors that must each lie on no rational
    hyperplane. So `[(x,)]` says that $x$ must be irrational."""
    assume(k >= 0)
    assert space.ideal_points.size is None and space.ideal_points(k) == RATIONALS(k)
    assert space.name == "ℝ∖ℚ" and space.exact and space.distance(a, b, 0) == abs(a - b)
    assert space.independent(a) == [(a,)] and not space.ideal_points_are_members


no_ideal_point_is_irrational.control(
    replace(REALS, ideal_points_are_members=False),
    name="leaves_nothing_out",
    why="Says that its ideal points are no members, and is still the whole line.",
)


@domain("one of the first {count} rationals")
def first_rationals(draw: Draw, count: int) -> Rational:
    """0, ±1, ±1/2, ±2, ... A search takes any rational."""
    return draw(rationals()) if draw.searching else RATIONALS(draw.index(count))


def irrational_near(q: Rational, n: int) -> Surd:
    """q + √2/2^(n+1). `Surd(a, (b,))` is a + b√2, and compares exactly."""
    return Surd(q, (tolerance(n + 1),))


@claim(of=irrational_near, main=True)
def rationals_and_irrationals_are_dense_in_each_other(
    near: Callable[[Rational, int], Surd],
    a: Annotated[Rational, first_rationals(count=15)],
    b: Annotated[Rational, first_rationals(count=15)],
    n: Annotated[int, counts(0, sized(140, proof=20))],
) -> None:
    """The rational $a$ is within $2^{-n}$ of an irrational, and $a + b√2$ of a rational."""
    x = Surd(a, (b,))
    telling(b != 0)
    assert any(near(a, n).roots) and abs(near(a, n) - a) < tolerance(n)
    assert abs(x - x.approximation(n)) < tolerance(n)


@rationals_and_irrationals_are_dense_in_each_other.control
def steps_too_far(q: Rational, n: int) -> Surd:
    """Forgets that √2 is more than 1."""
    return Surd(q, (tolerance(n),))


# The law suite: symmetry, d(a, a) = 0 and the triangle inequality, on the first 60 ideal points of
# a space. In the plane, distances are irrational.

PLANE = euclidean_space(2)

[on_the_plane] = metric_space_laws(PLANE, suffix="_on_the_euclidean_plane")

on_the_plane.control(
    replace(PLANE, exact=True),
    name="calls_roots_exact",
    why="Passes an approximate square root off as the distance.",
)
