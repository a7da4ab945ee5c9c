"""The kernel's spaces are computable metric spaces.

Statement: $ℕ$, non-empty finite sets, $ℝ$, $ℝ∖ℚ$ and Cantor space are computable metric spaces, and
so are finite products and finite sequences of such spaces. So a learner's input, a labelled sample
and a test point, is a point of one. In $ℝ∖ℚ$ the ideal points and the members are dense in each
other, though no ideal point is a member.

Why: a product takes the greater distance. Sequences of different lengths are at distance 1, so
distances within a length must be capped at 1 as well.

Not checked: the axioms for Cantor space past its first ideal points. Sequences of rationals and a
learner's inputs are run only on their first ideal points too, and past those rest on the proofs for
any space. That ideal points are dense, except that rationals are near the numbers $a + b√2$.
That $ℕ$ and the finite sets are built by `discrete`. Membership in $ℝ∖ℚ$ is read from what that
space declares.

Source: the talk, the definition of a computable metric space. The metric on samples is ours.

Uses: ball_laws, space_laws
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Annotated, TypeVar

from compac.claims import Opaque, assume, claim, proof, telling
from compac.kernel import (
    CANTOR,
    IRRATIONALS,
    NATURALS,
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
    line_metrics,
    lists,
    rationals,
    sized,
)
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.laws import metric_space_laws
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


# The basic spaces. A bare `Rational` is every rational, which CrossHair covers symbolically.


@claim(of=REALS, main=True)
def line_is_metric(line: MetricSpace[Rational], a: Rational, b: Rational, c: Rational) -> None:
    """The distance between rationals is the size of their difference, and is a metric."""
    telling(a != c)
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


Positions = Annotated[Sequence[int], lists(counts(0, sized(59, proof=9)), min_size=3, max_size=3)]
"""The positions of three ideal points in a space's list. The first 10 reach strings of 3 bits,
sequences of 2 rationals and samples of 1 example. The first 60 reach 5, 3 and 2."""


@claim(of=CANTOR, main=True)
def cantor_space_is_metric(
    cantor: MetricSpace[Bits],
    positions: Positions,
    n: Annotated[int, counts(0, sized(60, proof=1))],
) -> None:
    """The axioms hold of the first ideal points of Cantor space. These are strings that go on with
    zeros, so trailing zeros change no distance."""
    strings = [cantor.ideal_points(k) for k in positions]
    a, b, c = (bits + (0,) * (8 - len(bits)) for bits in strings)
    assert cantor.distance(strings[0], strings[1], n) == cantor.distance(a, b, n)
    assert is_metric(exact(cantor), a, b, c, n)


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
    assume(n >= 0)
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
    assume(n >= 0 and len(a) == len(b) == len(c) > 0)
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


# The rationals are listed as 0, 3, -3, ..., so that the cap matters among the first sequences.
SEQUENCES = sequences(replace(REALS, ideal_points=Enumeration(lambda k: 3 * RATIONALS(k))))


@claim(of=SEQUENCES, main=True)
def sequences_are_metric(
    space: MetricSpace[Vector],
    positions: Positions,
    n: Annotated[int, counts(0, sized(60, proof=1))],
) -> None:
    """The axioms hold of the first finite sequences of rationals."""
    a, b, c = map(space.ideal_points, positions)
    assert is_metric(exact(space), a, b, c, n)


def uncapped(a: Vector, b: Vector, n: int) -> Rational:
    if len(a) != len(b):
        return Rational(1)
    return max((abs(p - q) for p, q in zip(a, b, strict=True)), default=Rational(0))


sequences_are_metric.pin(positions=[1, 0, 2], n=0)
sequences_are_metric.control(
    replace(SEQUENCES, distance=uncapped),
    name="lets_distances_pass_one",
    why="Within a length two sequences may be far apart, yet each is 1 from the empty sequence.",
)


INPUTS = product(sequences(product(IRRATIONALS, finite(2))), IRRATIONALS)
"""A learner's inputs on ℝ∖ℚ: a sample with the labels 0 and 1, and a test point."""
Input = tuple[tuple[tuple[Rational, int], ...], Rational]


@claim(of=INPUTS, main=True)
def learners_inputs_are_metric(space: MetricSpace[Input], positions: Positions) -> None:
    """The axioms hold of the first pairs of a labelled sample and a test point."""
    a, b, c = map(space.ideal_points, positions)
    assert is_metric(exact(space), a, b, c, 0)


learners_inputs_are_metric.control(
    replace(INPUTS, distance=lambda a, b, n: IRRATIONALS.distance(a[1], b[1], n)),
    name="ignores_the_sample",
    why="Puts inputs with the same test point at distance 0.",
)


# ℝ∖ℚ. `tolerance(n)` is 2^-n.


@claim(of=IRRATIONALS, main=True)
def no_ideal_point_is_irrational(space: MetricSpace[Rational], positions: Positions) -> None:
    """$ℝ∖ℚ$ has the ideal points and the distance of $ℝ$, and leaves each ideal point out. A space
    declares its members by `independent(x)`, a list of vectors that must each lie on no rational
    hyperplane. So `[(x,)]` says that $x$ must be irrational."""
    a, b, _ = points = [space.ideal_points(k) for k in positions]
    assert points == [RATIONALS(k) for k in positions] and space.distance(a, b, 0) == abs(a - b)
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
# a space, or the first `reach`. In the plane, distances are irrational.

PLANE = euclidean_space(2)

on_the_naturals = metric_space_laws(NATURALS, suffix="_on_the_naturals")
on_inputs = metric_space_laws(INPUTS, suffix="_on_a_learners_inputs", reach=900)
[on_the_plane] = metric_space_laws(PLANE, suffix="_on_the_euclidean_plane")

on_the_plane.control(
    replace(PLANE, exact=True),
    name="calls_roots_exact",
    why="Passes an approximate square root off as the distance.",
)
