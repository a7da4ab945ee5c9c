"""The distances of the kernel's spaces.

Statement: each space has the distance that its definition gives. A product, a power or a space of
sequences is as precise as it is asked to be, though its parts know their distances only
approximately. Each test on a ball allows for that error.

Why: a greatest distance errs by no more than its parts do.

Not checked: deeper nestings of spaces, which run through the same code.

Source: ours.

Uses: ball_laws
"""

import itertools
from dataclasses import replace
from typing import Annotated

from compac.claims import claim
from compac.kernel import (
    CANTOR,
    IRRATIONALS,
    NATURALS,
    RATIONALS,
    REALS,
    Ball,
    Bits,
    Done,
    MetricSpace,
    Name,
    Rational,
    Vector,
    finite,
    power,
    product,
    sequences,
    tolerance,
)
from compac.strategies import counts, indices, lists, sized, tuples
from compac.theory.analysis import euclidean_space

# Exact distances.

SAMPLES = sequences(product(IRRATIONALS, finite(2)))
EXAMPLES = lists(tuples(counts(0, sized(6, proof=2)), indices(1)), max_size=sized(3, proof=2))
"""A few examples, each a number of thirds and a label."""


@claim(of=SAMPLES)
def distances_are_as_defined(
    samples: MetricSpace[tuple[tuple[Rational, int], ...]],
    first: Annotated[list[tuple[int, int]], EXAMPLES],
    second: Annotated[list[tuple[int, int]], EXAMPLES],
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
    places = [k for k, (y, z) in enumerate(itertools.zip_longest(s, t, fillvalue=0)) if y != z]
    assert CANTOR.distance(s, t, 0) == (Rational(1, 2 ** places[0]) if places else 0)


distances_are_as_defined.control(
    replace(SAMPLES, distance=lambda a, b, n: SAMPLES.distance(a[: len(b)], b[: len(a)], n)),
    name="zips_to_the_shorter",
    why="Finds a sample at distance 0 from its own extensions.",
)


@claim(of=CANTOR)
def exact_spaces_have_exact_bounds(
    cantor: MetricSpace[Bits], length: Annotated[int, counts(0, 8)]
) -> None:
    """In Cantor space and in $ℕ$ both bounds on a distance are that distance. Cantor space lists
    short strings before long ones."""
    strings = [bits for n in range(length + 3) for bits in itertools.product((0, 1), repeat=n)]
    assert set(cantor.ideal_points.first(len(strings))) == set(strings)
    assert cantor.distance_bounds((), (0,) * length + (1,), 0) == (tolerance(length),) * 2
    assert NATURALS.distance_bounds(length, 2, 0) == (Rational(int(length != 2)),) * 2


exact_spaces_have_exact_bounds.control(
    replace(CANTOR, distance=lambda a, b, n: CANTOR.distance((0, *a), (0, *b), n)),
    name="counts_places_from_one",
    why="Puts strings that differ at once 1/2 apart.",
)

SEQUENCES = sequences(REALS)


@claim(of=SEQUENCES)
def last_entry_counts(
    space: MetricSpace[Vector], n: Annotated[int, counts(0, sized(12, proof=6, large=1_300))]
) -> None:
    """Tuples, sequences and strings that differ only after $n$ entries are as far apart as that
    entry makes them. A power has tuples of its length, each irrational entry must stay so, and a
    finite space has all of its points."""
    gap = Rational(1, 3 ** (n + 1))
    a, b = (Rational(0),) * (n + 1), (*[Rational(0)] * n, gap)
    vectors = power(REALS, n + 1)
    assert space.distance(a, b, 0) == vectors.distance(a, b, 0) == gap
    assert vectors.name == f"ℝ^{n + 1}"
    assert CANTOR.distance((1,) * n, (1,) * (n + 1), 0) == Rational(1, 2**n)
    assert CANTOR.distance((1,) * (n + 1), (1,) * n, 0) == Rational(1, 2**n)
    irrational, each_entry = power(IRRATIONALS, n + 1), [(q,) for q in b]
    assert sequences(IRRATIONALS).independent(b) == each_entry
    for nested in (power(irrational, 1), sequences(irrational)):
        assert nested.independent((b,)) == each_entry
    assert finite(n + 1).ideal_points.first(n + 2) == list(range(n + 1))


last_entry_counts.control(
    replace(SEQUENCES, distance=lambda a, b, n: SEQUENCES.distance(a[:-1], b[:-1], n)),
    name="stops_one_short",
    why="Has a loop that leaves out the last entry.",
)

# Approximate distances.

PLANE, ORIGIN = euclidean_space(2), (Rational(0), Rational(0))
PRECISIONS = counts(0, sized(140, proof=40, large=3_000))


@claim(of=PLANE)
def bounds_hold_the_true_distance(
    plane: MetricSpace[Vector],
    x: Annotated[int, counts(1, sized(30, proof=4))],
    y: Annotated[int, counts(1, sized(30, proof=4))],
    n: Annotated[int, PRECISIONS],
) -> None:
    """The bounds on the length of $(x/3, y/3)$ hold the true one, and are at most $2^{1-n}$ apart.
    A ball tells of each such point off its boundary whether it is inside."""
    point = (Rational(x, 3), Rational(y, 3))
    low, high = product(plane, NATURALS).distance_bounds((ORIGIN, 0), (point, 0), n)
    assert max(low, Rational(0)) ** 2 <= Rational(x * x + y * y, 9) <= high**2
    assert high - low <= 2 * tolerance(n)
    if x * x + y * y != 25:
        ball = Ball(plane, ORIGIN, Rational(5, 3))
        assert ball.contains(Name.constant(point), 20) == Done(x * x + y * y < 25)


bounds_hold_the_true_distance.control(
    replace(PLANE, exact=True),
    name="calls_roots_exact",
    why="Passes an approximate square root off as the distance.",
)


@claim(of=PLANE)
def combinators_pass_the_precision_on(
    plane: MetricSpace[Vector], n: Annotated[int, PRECISIONS]
) -> None:
    """Pairs, tuples and sequences over the plane get the distance $√2/2$ within $2^{-n}$."""
    point = (Rational(1, 2), Rational(1, 2))
    for low, high in (
        product(NATURALS, plane).distance_bounds((0, ORIGIN), (0, point), n),
        power(plane, 1).distance_bounds((ORIGIN,), (point,), n),
        sequences(plane).distance_bounds((ORIGIN,), (point,), n),
    ):
        assert max(low, Rational(0)) ** 2 < Rational(1, 2) < high**2
        assert high - low == 2 * tolerance(n)


combinators_pass_the_precision_on.control(
    replace(PLANE, distance=lambda a, b, _: PLANE.distance(a, b, 0)),
    name="has_one_precision",
    why="Gives the same approximation whatever is asked for.",
)

INEXACT = MetricSpace("an inexact line", RATIONALS, lambda a, b, n: abs(a - b) + tolerance(n + 1))


@claim(of=INEXACT)
def balls_show_any_gap(
    line: MetricSpace[Rational], n: Annotated[int, counts(0, sized(12, proof=6, large=1_300))]
) -> None:
    """A gap of $2^{-n}$ at the edge of a ball shows at precision $n + 2$, and on the right side,
    though distances are only approximate."""
    one, gap = Rational(1), Rational(1, 2**n)
    for side in (1, -1):
        ball = Ball(line, Rational(0), 2 + side * gap)
        assert ball.contains(Name.constant(2 * one), n + 3) == Done(side == 1)
        assert Ball(line, one, one).formally_inside(ball, n + 2) == (side == 1)
        assert Ball(line, 3 * one, one).formally_disjoint(ball, n + 2) == (side == -1)


balls_show_any_gap.control(
    replace(INEXACT, distance=lambda a, b, _: INEXACT.distance(a, b, 0)),
    name="has_one_precision",
    why="Gives the same approximation whatever is asked for.",
)
