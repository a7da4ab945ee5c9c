"""What the kernel's spaces are made of.

Statement: each space has the ideal points and the members that its definition gives, and is exact
just if its parts are. Discrete spaces, the line and Cantor space have their usual distances.

Why: each is read off the definition.

Not checked: the name of a space that is built from others. `metric_space_axioms` has the distances
of those, and `ideal_points_are_dense` the density of their lists.

Source: ours.

Uses: enumeration_laws, rational_laws
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import Opaque, assume, proof
from compac.kernel import (
    CANTOR,
    IRRATIONALS,
    NATURALS,
    RATIONALS,
    REALS,
    Bits,
    Enumeration,
    IdealPoint,
    MetricSpace,
    Rational,
    discrete,
    finite,
    pairs_of,
    power,
    product,
    sequences,
    sequences_of,
    tolerance,
    tuples_of,
)
from compac.strategies import indices, lists, rationals, sampled_from
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.lemmas.dense_lists import SOME_LISTS, has_items
from compac.theorems.lemmas.dictionary_order import Small
from compac.theorems.lemmas.tuple_list import Position

P = TypeVar("P")


class X(Opaque):
    """The points of any space."""


class Y(Opaque):
    """The points of any other."""


_LINES = sampled_from([REALS, IRRATIONALS, replace(REALS, exact=False)], "ℝ, ℝ∖ℚ or an inexact ℝ")

Space: TypeAlias = Annotated[MetricSpace[X], _LINES]
Point: TypeAlias = Annotated[X, rationals()]
Points: TypeAlias = Annotated[tuple[X, ...], lists(rationals(), max_size=3).map(tuple)]
String: TypeAlias = Annotated[Bits, lists(indices(1), max_size=5).map(tuple)]


@proof(of=MetricSpace.ideal_point)
def an_ideal_point_knows_its_position(
    point_at: Callable[[MetricSpace[X], int], IdealPoint[X]], space: Space, k: Position
) -> None:
    """It is the item of the list at the position that it gives."""
    assume(has_items(space.ideal_points) and k >= 0)
    point = point_at(space, k)
    assert point.position == k and point.value == space.ideal_points(k)


an_ideal_point_knows_its_position.control(
    lambda space, k: IdealPoint(k + 1, space.ideal_points(k)),
    name="counts_from_one",
    why="Gives the first point the position 1.",
)

# The basic spaces.


def is_whole(space: MetricSpace[P], a: P) -> bool:
    """Whether it is exact, and leaves out no ideal point and nothing near this one."""
    return space.exact and space.ideal_points_are_members and space.independent(a) == []


def is_discrete(space: MetricSpace[P], a: P, b: P, n: int) -> bool:
    return is_whole(space, a) and space.distance(a, b, n) == int(a != b)


@proof(of=discrete)
def distinct_points_are_at_distance_1(
    build: Callable[[str, Enumeration[X]], MetricSpace[X]],
    name: Annotated[str, sampled_from(["a set"])],
    points: Annotated[Enumeration[X], SOME_LISTS],
    a: Point,
    b: Point,
    k: Position,
    n: int,
) -> None:
    """A discrete space has the name and the list that it is given, and distances 0 and 1."""
    assume(has_items(points) and k >= 0)
    space = build(name, points)
    assert space.name == name and is_discrete(space, a, b, n)
    assert space.ideal_points.size == points.size and space.ideal_points(k) == points(k)


@distinct_points_are_at_distance_1.control
def forgets_that_it_is_exact(name: str, points: Enumeration[X]) -> MetricSpace[X]:
    """Leaves `exact` at its default."""
    return MetricSpace(name, points, discrete(name, points).distance)


@proof(of=finite)
def a_finite_space_lists_its_numbers(
    build: Callable[[int], MetricSpace[int]], size: Position, a: Small, b: Small, n: int
) -> None:
    """It is discrete, and lists the numbers below its size in order."""
    assume(0 <= a < size)
    space = build(size)
    assert space.ideal_points.size == size and space.ideal_points(a) == a
    assert isinstance(space.name, str) and is_discrete(space, a, b, n)


a_finite_space_lists_its_numbers.control(
    lambda size: finite(size + 1), name="has_its_size_too", why="Goes up to the size itself."
)


@proof(of=NATURALS)
def the_naturals_list_themselves(space: MetricSpace[int], a: int, b: int, n: int) -> None:
    """$ℕ$ is discrete, and each number is at its own position."""
    assume(a >= 0)
    assert space.ideal_points.size is None and space.ideal_points(a) == a
    assert space.name == "ℕ" and is_discrete(space, a, b, n)


the_naturals_list_themselves.control(
    replace(NATURALS, distance=lambda a, b, _: Rational(abs(a - b))),
    name="lies_on_the_line",
    why="Has the distance of ℝ.",
)


@proof(of=REALS)
def the_line_lists_the_rationals(line: MetricSpace[Rational], a: Rational, k: Position) -> None:
    """$ℝ$ has the list of $ℚ$, and leaves nothing out."""
    assume(k >= 0)
    assert line.ideal_points.size is None and line.ideal_points(k) == RATIONALS(k)
    assert line.name == "ℝ" and is_whole(line, a)


the_line_lists_the_rationals.control(IRRATIONALS, name="has_holes", why="Leaves the rationals out.")


def bit(string: Bits, place: int) -> int:
    """A string goes on with zeros."""
    return string[place] if place < len(string) else 0


@proof(of=CANTOR, using=[tolerance_is_positive])
def strings_are_as_close_as_they_agree(
    cantor: MetricSpace[Bits], a: String, b: String, k: Position, n: int
) -> None:
    """Strings that first differ at place $k$ are $2^{-k}$ apart, and those that never do are 0
    apart. Cantor space lists the finite sequences of 0 and 1, and leaves nothing out."""
    assume(k >= 0)
    agree = all(bit(a, i) == bit(b, i) for i in range(k))
    if agree and bit(a, k) != bit(b, k):
        assert cantor.distance(a, b, n) == tolerance(k)
    if agree and k >= max(len(a), len(b)):
        assert cantor.distance(a, b, n) == 0
    assert cantor.ideal_points(k) == sequences_of(finite(2).ideal_points)(k)
    assert cantor.ideal_points.size is None
    assert cantor.name == "2^ω" and is_whole(cantor, a)


strings_are_as_close_as_they_agree.control(
    replace(CANTOR, distance=lambda a, b, n: CANTOR.distance((0, *a), (0, *b), n)),
    name="counts_places_from_one",
    why="Puts strings that differ at once 1/2 apart.",
)
strings_are_as_close_as_they_agree.pin(a=(), b=(0, 1), k=1, n=0)

# Spaces built from others.


@proof(of=product)
def a_product_has_the_pairs_of_its_factors(
    build: Callable[[MetricSpace[X], MetricSpace[Y]], MetricSpace[tuple[X, Y]]],
    left: Space,
    right: Annotated[MetricSpace[Y], _LINES],
    a: Point,
    b: Annotated[Y, rationals()],
    k: Position,
) -> None:
    """Its ideal points are the pairs of theirs, and a pair is a member just if both entries are."""
    assume(has_items(left.ideal_points) and has_items(right.ideal_points) and k >= 0)
    space, pairs = build(left, right), pairs_of(left.ideal_points, right.ideal_points)
    assert space.ideal_points.size == pairs.size and space.ideal_points(k) == pairs(k)
    assert isinstance(space.name, str) and space.exact == all(one.exact for one in (left, right))
    assert space.ideal_points_are_members == all(
        one.ideal_points_are_members for one in (left, right)
    )
    assert space.independent((a, b)) == [*left.independent(a), *right.independent(b)]


@a_product_has_the_pairs_of_its_factors.control
def asks_only_the_left(left: MetricSpace[X], right: MetricSpace[Y]) -> MetricSpace[tuple[X, Y]]:
    """Lets any point of the right factor in."""
    return replace(product(left, right), independent=lambda a: left.independent(a[0]))


def has_the_members_of(
    space: MetricSpace[tuple[X, ...]], factor: MetricSpace[X], a: Points
) -> bool:
    """Whether it is exact if the factor is, and asks of a tuple what that asks of each entry."""
    return (
        space.exact == factor.exact
        and space.ideal_points_are_members == factor.ideal_points_are_members
        and space.independent(a) == [vector for entry in a for vector in factor.independent(entry)]
    )


@proof(of=power)
def a_power_has_the_tuples_of_its_factor(
    build: Callable[[MetricSpace[X], int], MetricSpace[tuple[X, ...]]],
    factor: Space,
    a: Points,
    k: Position,
) -> None:
    """Its ideal points are the tuples of the factor's, and a member is a tuple of members."""
    assume(has_items(factor.ideal_points) and len(a) > 0 and k >= 0)
    space, listed = build(factor, len(a)), tuples_of(*[factor.ideal_points for _ in a])
    assert space.ideal_points.size == listed.size and space.ideal_points(k) == listed(k)
    assert isinstance(space.name, str) and has_the_members_of(space, factor, a)


@a_power_has_the_tuples_of_its_factor.control
def asks_only_the_first(space: MetricSpace[X], size: int) -> MetricSpace[tuple[X, ...]]:
    """Lets any later entry in."""
    return replace(power(space, size), independent=lambda a: space.independent(a[0]))


@proof(of=sequences)
def a_space_of_sequences_has_those_of_its_factor(
    build: Callable[[MetricSpace[X]], MetricSpace[tuple[X, ...]]],
    factor: Space,
    a: Points,
    k: Position,
) -> None:
    """Its ideal points are the sequences of the factor's, and a member is a sequence of members."""
    assume(has_items(factor.ideal_points) and k >= 0)
    space = build(factor)
    assert space.ideal_points.size is None
    assert space.ideal_points(k) == sequences_of(factor.ideal_points)(k)
    assert isinstance(space.name, str) and has_the_members_of(space, factor, a)


@a_space_of_sequences_has_those_of_its_factor.control
def takes_each_ideal_point_in(space: MetricSpace[X]) -> MetricSpace[tuple[X, ...]]:
    """Leaves `ideal_points_are_members` at its default."""
    return replace(sequences(space), ideal_points_are_members=True)
