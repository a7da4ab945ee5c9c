"""The kernel's spaces are computable metric spaces.

Statement: $ℕ$, non-empty finite sets, $ℝ$, $ℝ∖ℚ$ and Cantor space are computable metric spaces, and
so are finite products and finite sequences of such spaces. So a learner's input, a labelled sample
and a test point, is a point of one. In $ℝ∖ℚ$ the ideal points and the members are dense in each
other, though no ideal point is a member.

Why: a product takes the greater distance. Sequences of different lengths are at distance 1, so
distances within a length must be capped at 1 as well.

Checked: with no bound, that the product of any two metric spaces, and any power of one, is a metric
space whose program computes its distance. By search: the axioms on the first ideal points of each
space, and of one whose distances are irrational; each metric against its definition; density, with
witnesses both ways.

Not checked: the axioms for sequences and Cantor space past the first ideal points. Separability and
density for all points.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
definition of a computable metric space. The talk gives samples no metric; ours is our own.

Uses: ball_laws, spaces_and_maps

Claims by sentence:
  "are computable metric spaces": distance_is_a_metric_on_sequences,
    distance_is_a_metric_on_the_naturals, distance_is_a_metric_on_cantor_space,
    the_line_is_a_metric_space, distances_are_as_defined, any_product_is_a_metric_space,
    any_power_is_a_metric_space
  "a learner's input": distance_is_a_metric_on_a_learners_inputs
  "dense in each other": members_and_ideal_points_are_dense_in_each_other
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest
from typing import TypeVar

from compac.claims import assume, claim, proof, telling
from compac.kernel import (
    CANTOR,
    IRRATIONALS,
    NATURALS,
    RATIONALS,
    REALS,
    Enumeration,
    MetricSpace,
    Rational,
    Vector,
    finite,
    power,
    product,
    sequences,
    tolerance,
)
from compac.strategies import Surd
from compac.strategies.named.analysis import PLANE, Irrational, Precision, SampleInThirds
from compac.strategies.named.proofs import (
    AnyMetric,
    AnyOtherMetric,
    Index,
    Metric,
    Point,
    ThreePairs,
    ThreeTuples,
)
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.laws import metric_space_laws

SAMPLES = sequences(product(IRRATIONALS, finite(2)))
# The rationals are listed as 0, 3, -3, ..., so that the cap matters among the first sequences.
SEQUENCES = sequences(replace(REALS, ideal_points=Enumeration(lambda k: 3 * RATIONALS(k))))

[on_the_plane] = metric_space_laws(PLANE, suffix="_on_the_euclidean_plane")
[on_sequences] = metric_space_laws(SEQUENCES, suffix="_on_sequences", reach=12)
on_others = [
    *metric_space_laws(NATURALS, suffix="_on_the_naturals"),
    *metric_space_laws(CANTOR, suffix="_on_cantor_space"),
    *metric_space_laws(product(SAMPLES, IRRATIONALS), suffix="_on_a_learners_inputs", reach=900),
]

on_the_plane.control(
    replace(PLANE, exact=True),
    name="calls_roots_exact",
    why="Passes an approximate square root off as the distance.",
)


def _uncapped(a: Vector, b: Vector, _precision: int) -> Rational:
    if len(a) != len(b):
        return Rational(1)
    return max((abs(p - q) for p, q in zip(a, b, strict=True)), default=Rational(0))


on_sequences.control(
    replace(SEQUENCES, distance=_uncapped),
    name="lets_distances_pass_one",
    why="Within a length two sequences may be far apart, yet each is 1 from the empty sequence.",
)


@claim(of=REALS)
def the_line_is_a_metric_space(
    line: MetricSpace[Rational], a: Rational, b: Rational, c: Rational
) -> None:
    """The distance between rationals is the size of their difference, and is a metric."""
    d = line.distance
    telling(a != c)
    assert (d(a, b, 0) == 0) == (a == b)
    assert d(a, b, 0) == d(b, a, 0)
    assert d(a, b, 0) in (a - b, b - a)
    assert d(a, c, 0) <= d(a, b, 0) + d(b, c, 0)


the_line_is_a_metric_space.control(
    replace(REALS, distance=lambda a, b, _: (a - b) * (a - b)),
    name="squares_the_distance",
    why="Leaves out the square root, so 0, 1, 2 break the triangle inequality.",
)


@claim(of=SAMPLES)
def distances_are_as_defined(
    samples: MetricSpace[tuple[tuple[Rational, int], ...]],
    first: SampleInThirds,
    second: SampleInThirds,
) -> None:
    """Samples of one length are at the greatest distance between their features or their labels,
    capped at 1, and other samples at distance 1. Vectors are at the greatest distance between their
    coordinates. Strings of bits are $2^{-k}$ apart if they first differ at place $k$."""
    a, b = (tuple((Rational(x, 3), y) for x, y in entries) for entries in (first, second))
    pairs = list(zip(a, b, strict=False))
    gaps = [max(abs(p - q), Rational(abs(y - z))) for (p, y), (q, z) in pairs]
    apart = min(max(gaps, default=Rational(0)), Rational(1)) if len(a) == len(b) else Rational(1)
    assert samples.distance_bounds(a, b, 0) == (apart, apart)

    if pairs:
        u, v = (tuple(x for x, _ in sample[: len(pairs)]) for sample in (a, b))
        widest = max(abs(p - q) for p, q in zip(u, v, strict=True))
        assert power(REALS, len(pairs)).distance_bounds(u, v, 0) == (widest, widest)

    s, t = (tuple(y for _, y in sample) for sample in (a, b))
    differences = (k for k, (y, z) in enumerate(zip_longest(s, t, fillvalue=0)) if y != z)
    assert CANTOR.distance(s, t, 0) == max((Rational(1, 2**k) for k in differences), default=0)


distances_are_as_defined.control(
    replace(SAMPLES, distance=lambda a, b, n: SAMPLES.distance(a[: len(b)], b[: len(a)], n)),
    name="zips_to_the_shorter",
    why="Finds a sample at distance 0 from its own extensions.",
)


def a_member_near(q: Rational, n: int) -> Surd:
    """q + √2/2^(n+1)."""
    return Surd(q, (tolerance(n + 1),))


@claim(of=a_member_near)
def members_and_ideal_points_are_dense_in_each_other(
    member: Callable[[Rational, int], Surd], q: Rational, x: Irrational, n: Precision
) -> None:
    """Each rational is within $2^{-n}$ of an irrational, and each irrational of a rational."""
    assert any(member(q, n).roots) and abs(member(q, n) - q) < tolerance(n)
    assert abs(x.value - x.name()(n)) < tolerance(n)


@members_and_ideal_points_are_dense_in_each_other.control
def steps_too_far(q: Rational, n: int) -> Surd:
    """Forgets that √2 is more than 1."""
    return Surd(q, (tolerance(n),))


P = TypeVar("P")


def keeps_the_axioms(metric: Metric[P], a: P, b: P, c: P, n: int) -> bool:
    """On three points, and with the program's distance at one precision."""
    d, space = metric.between, metric.space
    error = abs(space.distance(a, b, n) - d(a, b))
    return (
        d(a, b) >= 0
        and (d(a, b) == 0) == (a == b)
        and d(a, b) == d(b, a)
        and d(a, c) <= d(a, b) + d(b, c)
        and (error == 0 if space.exact else error < tolerance(n))
    )


@proof(of=product, using=[tolerance_is_positive])
def any_product_is_a_metric_space(
    build: Callable[[MetricSpace[Point], MetricSpace[Index]], MetricSpace[tuple[Point, Index]]],
    left: AnyMetric,
    right: AnyOtherMetric,
    points: ThreePairs,
    n: int,
) -> None:
    """The greater of two metrics is a metric on pairs, and the product's program computes it: to
    within $2^{-n}$, or exactly if it says so."""
    a, b, c = points
    assume(n >= 0)
    assume(keeps_the_axioms(left, a[0], b[0], c[0], n), "the left factor is a metric space")
    assume(keeps_the_axioms(right, a[1], b[1], c[1], n), "the right factor is a metric space")

    def between(p: tuple[Point, Index], q: tuple[Point, Index]) -> Rational:
        return max(left.between(p[0], q[0]), right.between(p[1], q[1]))

    assert keeps_the_axioms(Metric(build(left.space, right.space), between), a, b, c, n)


@any_product_is_a_metric_space.control
def is_exact_if_one_factor_is(
    left: MetricSpace[Point], right: MetricSpace[Index]
) -> MetricSpace[tuple[Point, Index]]:
    """Writes `or` for `and`."""
    return replace(product(left, right), exact=left.exact or right.exact)


@proof(of=power, using=[tolerance_is_positive])
def any_power_is_a_metric_space(
    build: Callable[[MetricSpace[Point], int], MetricSpace[tuple[Point, ...]]],
    factor: AnyMetric,
    points: ThreeTuples,
    n: int,
) -> None:
    """The same holds of the greatest distance between entries, for tuples of any one length."""
    a, b, c = points
    places = range(len(a))
    assume(n >= 0 and len(a) == len(b) == len(c) > 0)
    assume(
        all(keeps_the_axioms(factor, a[k], b[k], c[k], n) for k in places),
        "the factor is a metric space",
    )

    def between(p: tuple[Point, ...], q: tuple[Point, ...]) -> Rational:
        return max(factor.between(p[k], q[k]) for k in places)

    assert keeps_the_axioms(Metric(build(factor.space, len(a)), between), a, b, c, n)


@any_power_is_a_metric_space.control
def looks_at_the_first_entry(
    space: MetricSpace[Point], size: int
) -> MetricSpace[tuple[Point, ...]]:
    """Is right only in dimension 1."""
    return replace(power(space, size), distance=lambda a, b, n: space.distance(a[0], b[0], n))
