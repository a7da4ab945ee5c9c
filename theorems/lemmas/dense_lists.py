r"""What the lists of pairs, of tuples and of sequences hold.

Statement: each choice of an item from each factor is listed, and each finite sequence of items. So
the ideal points of $ℝ^d$ are vectors of fractions, and are dense.

Why: the positions of the chosen items are in the list of positions. A position past the end of a
finite factor stands for its remainder.

Not checked: four or more different factors, whose positions `tuple_list` covers.

Source: standard.

Uses: tuple_list, sequence_list, rational_list
"""

from collections.abc import Sequence
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, every, exhibit, lemma, some, steps, use
from compac.kernel import (
    NATURALS,
    RATIONALS,
    REALS,
    Enumeration,
    MetricSpace,
    Rational,
    Vector,
    finite,
    pairs_of,
    power,
    sequences_of,
    tuples_of,
)
from compac.kernel.computability.enumerations import _sequence_at, _tuple_at
from compac.strategies import indices, lists, sampled_from
from compac.theorems.lemmas.dictionary_order import Numbers, Small
from compac.theorems.lemmas.rational_list import (
    each_item_is_a_fraction,
    is_fraction,
    the_list_is_dense,
)
from compac.theorems.lemmas.sequence_list import each_sequence_has_a_position
from compac.theorems.lemmas.sums import Item, Other
from compac.theorems.lemmas.tuple_list import Position, each_tuple_has_a_position, has_position

A = TypeVar("A")

_SPACES = [finite(1), finite(2), finite(3), NATURALS]
SOME_LISTS = sampled_from([space.ideal_points for space in _SPACES], "ℕ, or its first 1 to 3")

Items: TypeAlias = Annotated[Enumeration[Item], SOME_LISTS]
Others: TypeAlias = Annotated[Enumeration[Other], SOME_LISTS]
Space: TypeAlias = Annotated[MetricSpace[Item], sampled_from(_SPACES)]
Places: TypeAlias = Annotated[Sequence[int], lists(indices(3), max_size=3)]


def has_items(listed: Enumeration[A]) -> bool:
    """What the constructor checks, which a proof must assume."""
    return listed.size is None or listed.size > 0


def _reduced(n: int, size: int) -> int:
    return n % size if size else n


def position_of(sizes: Numbers, places: Sequence[int]) -> int:
    """Where the list of tuples has the items at those places. It is for use in proofs."""
    t = tuple([_reduced(places[i], sizes[i]) for i in range(len(sizes))])
    use(each_tuple_has_a_position, sizes, t)
    return some(k for k in every(NATURALS) if has_position(sizes, k) and _tuple_at(sizes, k) == t)


@lemma
def each_pair_is_listed(a: Items, b: Others, i: Small, j: Small) -> None:
    """Any item of one list stands beside any of the other."""
    assume(has_items(a) and has_items(b) and min(i, j) >= 0)
    with steps():
        k = position_of((a.size or 0, b.size or 0), (i, j))
        assert pairs_of(a, b)(k) == (a(i), b(j))
        exhibit(k)
    assert any(pairs_of(a, b)(k) == (a(i), b(j)) for k in every(NATURALS))


@lemma
def each_triple_is_listed(a: Items, b: Items, c: Items, i: Small, j: Small, n: Small) -> None:
    """Any items of three lists stand together."""
    assume(has_items(a) and has_items(b) and has_items(c) and min(i, j, n) >= 0)
    with steps():
        k = position_of((a.size or 0, b.size or 0, c.size or 0), (i, j, n))
        assert tuples_of(a, b, c)(k) == (a(i), b(j), c(n))
        exhibit(k)
    assert any(tuples_of(a, b, c)(k) == (a(i), b(j), c(n)) for k in every(NATURALS))


@lemma
def power_lists_each_tuple(space: Space, d: Small, places: Places) -> None:
    """Any d ideal points of a space are the entries of an ideal point of its power."""
    assume(len(places) == d > 0 and has_items(space.ideal_points) and all(n >= 0 for n in places))
    listed = power(space, d).ideal_points

    def has_them(k: int) -> bool:
        return all(listed(k)[i] == space.ideal_points(places[i]) for i in range(d))

    with steps():
        k = position_of((space.ideal_points.size or 0,) * d, places)
        assert has_them(k)
        exhibit(k)
    assert any(map(has_them, every(NATURALS)))


@lemma
def each_sequence_is_listed(items: Items, places: Places) -> None:
    """Any finite sequence of items is in the list of sequences."""
    assume(has_items(items) and all(n >= 0 for n in places))
    wanted = tuple([items(n) for n in places])
    with steps():
        size = items.size or 0
        s = tuple([_reduced(n, size) for n in places])
        use(each_sequence_has_a_position, size, s)
        k = some(k for k in every(NATURALS) if _sequence_at(size, k) == s)
        assert sequences_of(items)(k) == wanted
        exhibit(k)
    assert any(sequences_of(items)(k) == wanted for k in every(NATURALS))


@lemma
def real_vectors_are_fractions(d: Small, k: Position) -> None:
    """An ideal point of $ℝ^d$ has $d$ entries, and each is a fraction."""
    assume(d > 0 and k >= 0)
    item = power(REALS, d).ideal_points(k)
    with steps():
        for n in every(NATURALS):
            use(each_item_is_a_fraction, n)
    assert len(item) == d and all(is_fraction(item[i]) for i in range(d))


@lemma
def real_vectors_are_dense(x: Vector, d: Small, gap: Rational) -> None:
    """Some ideal point of $ℝ^d$ is within any gap of any real vector, in each entry."""
    assume(len(x) == d > 0 and gap > 0)
    listed = power(REALS, d).ideal_points

    def near(a: Rational) -> int:
        use(the_list_is_dense, a, a + gap)
        return some(n for n in every(NATURALS) if a < RATIONALS(n) < a + gap)

    def is_near(k: int) -> bool:
        return all(abs(listed(k)[i] - x[i]) < gap for i in range(d))

    with steps():
        k = position_of((0,) * d, [near(a) for a in x])
        assert is_near(k)
        exhibit(k)
    assert any(map(is_near, every(NATURALS)))
