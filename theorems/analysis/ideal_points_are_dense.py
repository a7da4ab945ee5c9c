"""The ideal points of the kernel's spaces are dense.

Statement: each real, and each infinite string of bits, has ideal points as near to it as one likes.
If the ideal points of some spaces are dense, then so are those of their products, their powers and
their finite sequences.

Why: to come near a tuple, come near each entry. The list of tuples has that choice.

Not checked: discrete spaces, where each point is ideal by definition.

Source: the talk, the definition of a computable metric space.

Uses: dense_lists, rational_list, metric_space_axioms
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import Opaque, assume, every, exhibit, proof, some, steps, use
from compac.kernel import (
    CANTOR,
    NATURALS,
    RATIONALS,
    REALS,
    Bits,
    Enumeration,
    MetricSpace,
    Rational,
    finite,
    power,
    product,
    sequences,
)
from compac.strategies import indices, lists, sampled_from
from compac.theorems.lemmas.dense_lists import (
    each_pair_is_listed,
    each_sequence_is_listed,
    has_items,
    power_lists_each_tuple,
)
from compac.theorems.lemmas.rational_list import the_list_is_dense
from compac.theory import Metric

P = TypeVar("P")


class X(Opaque):
    """The points of any space."""


class Y(Opaque):
    """The points of any other."""


def _on_the_line(space: MetricSpace[int]) -> Metric[int]:
    return Metric(space, lambda a, b: Rational(abs(a - b)))


_BITS = _on_the_line(finite(2))
_FACTORS = sampled_from(
    [_BITS, *map(_on_the_line, (finite(3), NATURALS))], "ℕ, or its first 2 or 3"
)

Factor: TypeAlias = Annotated[Metric[X], _FACTORS]
Point: TypeAlias = Annotated[X, indices(2)]
Points: TypeAlias = Annotated[tuple[X, ...], lists(indices(2), max_size=2).map(tuple)]
String: TypeAlias = Annotated[Bits, lists(indices(1), max_size=3).map(tuple)]
Gap: TypeAlias = Annotated[Rational, sampled_from([Rational(1, 2), Rational(2)])]


def within(metric: Metric[P], x: P, gap: Rational) -> Callable[[P], bool]:
    return lambda p: metric.between(p, x) < gap


def comes_near(space: MetricSpace[P], is_near: Callable[[P], bool]) -> bool:
    """Whether some ideal point passes the test."""
    size = space.ideal_points.size
    places = every(NATURALS) if size is None else range(size)
    return any(is_near(space.ideal_points(k)) for k in places)


def one_near(space: MetricSpace[P], is_near: Callable[[P], bool]) -> int:
    return some(k for k in every(NATURALS) if is_near(space.ideal_points(k)))


def show_near(space: MetricSpace[P], k: int) -> None:
    """Offers that position, or in a finite list the one that it stands for."""
    size = space.ideal_points.size
    exhibit(k if size is None else k % size)


@proof(of=REALS, main=True)
def rationals_are_dense_in_the_line(line: MetricSpace[Rational], x: Rational, gap: Gap) -> None:
    """Some ideal point is within any gap of any real."""
    assume(gap > 0)
    with steps():
        use(the_list_is_dense, x - gap, x + gap)
    assert comes_near(line, lambda q: abs(q - x) < gap)


rationals_are_dense_in_the_line.control(
    replace(REALS, ideal_points=Enumeration.of(RATIONALS.first(7))),
    name="has_a_fixed_grid",
    why="Stops at some height, as floats do.",
)
rationals_are_dense_in_the_line.pin(x=Rational(1, 4), gap=Rational(1, 4))


@proof(of=CANTOR, main=True)
def strings_are_dense_in_cantor_space(cantor: MetricSpace[Bits], start: String) -> None:
    """Any start of an infinite string is an ideal point, and each ideal point is made of bits."""
    assume(all(b in (0, 1) for b in start))
    with steps():
        use(each_sequence_is_listed, finite(2).ideal_points, start)
    assert comes_near(cantor, lambda string: string == start)
    assert all(b in (0, 1) for k in every(NATURALS) for b in cantor.ideal_points(k))


strings_are_dense_in_cantor_space.control(
    replace(CANTOR, ideal_points=Enumeration.of(((0,), (1,)))),
    name="has_a_fixed_length",
    why="Has only the strings of one bit.",
)

# Spaces built from others. In a proof a distance is any function of two points.


@proof(of=product, main=True)
def pairs_are_dense(
    build: Callable[[MetricSpace[X], MetricSpace[Y]], MetricSpace[tuple[X, Y]]],
    left: Factor,
    right: Annotated[Metric[Y], _FACTORS],
    x: Point,
    y: Annotated[Y, indices(2)],
    gap: Gap,
) -> None:
    """A product has an ideal point as near to a pair as its factors have to each entry."""
    assume(has_items(left.space.ideal_points) and has_items(right.space.ideal_points))
    near_x, near_y = within(left, x, gap), within(right, y, gap)
    assume(comes_near(left.space, near_x) and comes_near(right.space, near_y), "each is dense")
    space = build(left.space, right.space)

    def is_near(pair: tuple[X, Y]) -> bool:
        return max(left.between(pair[0], x), right.between(pair[1], y)) < gap

    with steps():
        i, j = one_near(left.space, near_x), one_near(right.space, near_y)
        use(each_pair_is_listed, left.space.ideal_points, right.space.ideal_points, i, j)
        show_near(space, one_near(space, is_near))
    assert comes_near(space, is_near)


@pairs_are_dense.control
def zips_the_lists(left: MetricSpace[X], right: MetricSpace[Y]) -> MetricSpace[tuple[X, Y]]:
    """Takes both factors at the same position."""
    space = product(left, right)
    zipped = Enumeration(lambda k: (left.ideal_points(k), right.ideal_points(k)), 6)
    return replace(space, ideal_points=zipped)


pairs_are_dense.pin(left=_BITS, right=_BITS, x=0, y=1, gap=Rational(1))


def is_near_each(factor: Metric[X], x: tuple[X, ...], gap: Rational, p: tuple[X, ...]) -> bool:
    return len(p) == len(x) and all(factor.between(p[i], x[i]) < gap for i in range(len(x)))


@proof(of=power, main=True)
def tuples_are_dense(
    build: Callable[[MetricSpace[X], int], MetricSpace[tuple[X, ...]]],
    factor: Factor,
    x: Points,
    gap: Gap,
) -> None:
    """A power has an ideal point as near to a tuple as its factor has to each entry."""
    assume(has_items(factor.space.ideal_points) and len(x) > 0)
    assume(all(comes_near(factor.space, within(factor, a, gap)) for a in x), "the factor is dense")
    space = build(factor.space, len(x))
    with steps():
        places = [one_near(factor.space, within(factor, a, gap)) for a in x]
        use(power_lists_each_tuple, factor.space, len(x), places)
        show_near(space, one_near(space, lambda p: is_near_each(factor, x, gap, p)))
    assert comes_near(space, lambda p: is_near_each(factor, x, gap, p))


@tuples_are_dense.control
def has_only_the_diagonal(space: MetricSpace[X], d: int) -> MetricSpace[tuple[X, ...]]:
    """Repeats one ideal point in each entry."""
    diagonal = Enumeration(lambda k: (space.ideal_points(k),) * d, space.ideal_points.size)
    return replace(power(space, d), ideal_points=diagonal)


tuples_are_dense.pin(factor=_BITS, x=(0, 1), gap=Rational(1))


@proof(of=sequences, main=True)
def sequences_are_dense(
    build: Callable[[MetricSpace[X]], MetricSpace[tuple[X, ...]]],
    factor: Factor,
    x: Points,
    gap: Gap,
) -> None:
    """Some ideal sequence has the length of any sequence, and is as near to it as the factor's
    ideal points are to each entry."""
    assume(has_items(factor.space.ideal_points))
    assume(all(comes_near(factor.space, within(factor, a, gap)) for a in x), "the factor is dense")
    space = build(factor.space)
    with steps():
        places = [one_near(factor.space, within(factor, a, gap)) for a in x]
        use(each_sequence_is_listed, factor.space.ideal_points, places)
    assert comes_near(space, lambda p: is_near_each(factor, x, gap, p))


@sequences_are_dense.control
def has_one_length(space: MetricSpace[X]) -> MetricSpace[tuple[X, ...]]:
    """Lists only the sequences of one entry."""
    return replace(sequences(space), ideal_points=power(space, 1).ideal_points)


sequences_are_dense.pin(factor=_BITS, x=(0, 1), gap=Rational(1))
