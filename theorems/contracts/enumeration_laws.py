"""Pairs, tuples and sequences can be listed.

Statement: pairing is a bijection from $ℕ × ℕ$ to $ℕ$. A finite list starts over, and a list in
shells goes through them in turn. The lists of pairs, of non-empty tuples and of finite sequences
have each choice of positions once, in the documented order, and give the items at those positions.

Why: each list runs through finite shells, and each item lies in exactly one shell. For pairing the
shells are the diagonals, and diagonal $d$ starts at the triangular number of $d$.

Not checked: that the lists' caches give what their functions give, but in plain runs.

Source: Cantor's pairing is standard. The orders are our own choice.

Uses: tuple_list, sequence_list, rational_list
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Annotated, Protocol, TypeAlias, TypeVar

from compac.claims import assume, every, exhibit, lemma, proof, some, steps, use
from compac.kernel import NATURALS, Enumeration, pair, pairs_of, sequences_of, tuples_of, unpair
from compac.kernel.computability.enumerations import _sequence_at, _tuple_at, in_shells, place_in
from compac.strategies import lists
from compac.theorems.lemmas.dense_lists import SOME_LISTS, Items, Others, has_items
from compac.theorems.lemmas.dictionary_order import Numbers, Small
from compac.theorems.lemmas.rational_list import (
    Shells,
    place_is_in_its_shell,
    shells_start_in_order,
    start_of,
)
from compac.theorems.lemmas.sequence_list import (
    comes_earlier,
    each_item_is_a_sequence,
    each_sequence_has_a_position,
    is_a_sequence,
    sequences_are_in_order,
    shell_of,
)
from compac.theorems.lemmas.sums import Item, Other
from compac.theorems.lemmas.tuple_list import (
    Position,
    comes_before,
    each_item_is_a_tuple,
    each_tuple_has_a_position,
    is_a_tuple,
    tuples_are_in_order,
)

A = TypeVar("A")

# Pairing.


def triangle(n: int) -> int:
    return n * (n + 1) // 2


@proof(of=pair)
def pair_is_injective(join: Callable[[int, int], int], a: int, b: int, c: int, d: int) -> None:
    """Pairing is one to one, into the naturals."""
    assume(min(a, b, c, d) >= 0)
    with steps():
        if a + b != c + d:
            use(triangles_grow, min(a + b, c + d), max(a + b, c + d))
    assert join(a, b) >= 0
    assert (join(a, b) == join(c, d)) == ((a, b) == (c, d))


@pair_is_injective.control
def names_only_the_diagonal(first: int, second: int) -> int:
    """Leaves out the place along it."""
    return triangle(first + second)


# Neighbours along a diagonal, and at the step from one diagonal to the next.
pair_is_injective.pin(a=1, b=0, c=0, d=1)
pair_is_injective.pin(a=0, b=0, c=1, d=0)


@proof(of=unpair)
def pair_undoes_unpair(split: Callable[[int], tuple[int, int]], code: int) -> None:
    """Each natural number is the code of the pair of naturals that it splits into."""
    assume(code >= 0)
    first, second = split(code)
    diagonal = first + second
    assert diagonal >= 0 and (2 * diagonal + 1) ** 2 <= 8 * code + 1 < (2 * diagonal + 3) ** 2
    use(consecutive_product_is_even, diagonal, diagonal // 2)
    assert 2 * triangle(diagonal) == diagonal * (diagonal + 1)
    assert first >= 0 and second >= 0
    assert pair(first, second) == code


@pair_undoes_unpair.control
def swaps_the_two(code: int) -> tuple[int, int]:
    """Goes down each diagonal from the other end."""
    first, second = unpair(code)
    return second, first


@lemma
def triangles_grow(a: int, b: int) -> None:
    """The triangular number of $a$ is more than $a$ short of each later one."""
    assume(0 <= a < b)
    assert a * (a + 1) + 2 * (a + 1) <= b * (b + 1)
    assert triangle(a) + a < triangle(b)


@lemma
def consecutive_product_is_even(n: int, half: int) -> None:
    """$n(n+1)$ is even, since one factor is even and the other is $2⌊n/2⌋ + 1$."""
    assume(half == n // 2)
    even = 2 * half if n == 2 * half else 2 * half + 2
    assert n * (n + 1) == 2 * (even // 2 * (2 * half + 1))


# Finite lists, and lists in shells.


def has(listed: Enumeration[A], position: int) -> bool:
    """Whether a position comes before the list starts over."""
    return position >= 0 and (listed.size is None or position < listed.size)


@proof(of=Enumeration.of)
def a_finite_list_starts_over(
    listing: Callable[[Iterable[Item]], Enumeration[Item]], items: list[Item], k: Position
) -> None:
    """The list of some items has them in order, and then has them again."""
    assume(len(items) > 0 and k >= 0)
    listed = listing(items)
    assert listed.size == len(items) and listed(k) == items[k % len(items)]


@a_finite_list_starts_over.control
def stays_at_the_last(items: Iterable[Item]) -> Enumeration[Item]:
    """Repeats its last item for ever."""
    kept = list(items)
    return Enumeration(lambda k: kept[min(k, len(kept) - 1)])


@proof(of=Enumeration.first)
def first_items_do_not_start_over(
    first: Callable[[Enumeration[Item], int], list[Item]], listed: Items, count: Small
) -> None:
    """The first items are those at the positions below the count that the list has."""
    assume(has_items(listed) and count >= 0)
    found = first(listed, count)
    assert all((k < len(found)) == (k < count and has(listed, k)) for k in every(NATURALS))
    assert all(found[k] == listed.at(k) for k in range(len(found)))


@first_items_do_not_start_over.control
def goes_round(listed: Enumeration[Item], count: int) -> list[Item]:
    """Takes no notice of the size."""
    return [listed(k) for k in range(count)]


@proof(of=in_shells, using=[place_is_in_its_shell])
def shells_come_in_turn(
    listing: Callable[[Shells], Enumeration[Item]], shell: Shells, n: Small, j: Small
) -> None:
    """Item $j$ of a shell comes $j$ places after all items of the earlier shells."""
    assume(all(len(shell(m)) > 0 for m in every(NATURALS)), "no shell is empty")
    assume(n >= 0 and 0 <= j < len(shell(n)))

    def items(m: int) -> Sequence[Item]:
        return tuple(shell(m))

    listed, position = listing(shell), start_of(shell, n) + j
    with steps():
        use(shells_start_in_order, items, 0, n)
        number, _ = place_in(items, position)
        use(shells_start_in_order, items, n, number)
        use(shells_start_in_order, items, number, n)
    assert listed.size is None and listed(position) == shell(n)[j]


@shells_come_in_turn.control
def takes_one_from_each(shell: Shells) -> Enumeration[Item]:
    """Has only the first item of each shell."""
    return Enumeration(lambda k: shell(k)[0])


shells_come_in_turn.pin(shell=lambda n: (n, -n), n=1, j=1)

# Tuples and sequences.

Factors: TypeAlias = Annotated[
    Sequence[Enumeration[Item]], lists(SOME_LISTS, min_size=1, max_size=3)
]


class Product(Protocol):
    def __call__(self, *factors: Enumeration[A]) -> Enumeration[tuple[A, ...]]: ...


class Sequences(Protocol):
    def __call__(self, items: Enumeration[A], /) -> Enumeration[tuple[A, ...]]: ...


def numbered(listed: Enumeration[A]) -> Enumeration[int]:
    """The list of a list's own positions."""
    return Enumeration(lambda n: n, listed.size)


def sizes_of(factors: Sequence[Enumeration[A]]) -> tuple[int, ...]:
    return tuple([factor.size or 0 for factor in factors])


@proof(of=tuples_of)
def tuples_come_in_shells(listing: Product, factors: Factors, j: Position, k: Position) -> None:
    """An item has the factors' items at a tuple of their positions. Those tuples come by largest
    entry and then in dictionary order, so none comes twice before the list starts over."""
    assume(len(factors) > 0 and all(map(has_items, factors)) and 0 <= j <= k)
    listed, positions = listing(*factors), listing(*map(numbered, factors))
    assume(has(listed, k))
    sizes = sizes_of(factors)
    with steps():
        for n in (j, k):
            use(each_item_is_a_tuple, sizes, n)
            assert positions(n) == _tuple_at(sizes, n)
        if j < k:
            use(tuples_are_in_order, sizes, j, k)
            assert max(positions(j)) == max(_tuple_at(sizes, j))
            assert max(positions(k)) == max(_tuple_at(sizes, k))
    assert is_a_tuple(positions(k), sizes)
    assert listed(k) == tuple([factors[i](n) for i, n in enumerate(positions(k))])
    assert j == k or comes_before(positions(j), positions(k))


@tuples_come_in_shells.control
def nests_pairs(*factors: Enumeration[A]) -> Enumeration[tuple[A, ...]]:
    """Pairs the first entry with the rest, which reaches the later entries far too slowly."""
    if len(factors) == 1:
        return tuples_of(*factors)
    pairs = pairs_of(factors[0], tuples_of(*factors[1:]))
    return Enumeration(lambda k: (pairs(k)[0], *pairs(k)[1]), pairs.size)


tuples_come_in_shells.pin(factors=[NATURALS.ideal_points] * 3, j=3, k=8)


@proof(of=tuples_of)
def no_tuple_is_left_out(listing: Product, factors: Factors, t: Numbers) -> None:
    """The list is finite just if each factor is. It has each tuple before it starts over."""
    assume(len(factors) > 0 and all(map(has_items, factors)))
    listed, sizes = listing(*factors), sizes_of(factors)
    assume(is_a_tuple(t, sizes))
    wanted = tuple([factors[i](n) for i, n in enumerate(t)])
    with steps():
        use(each_tuple_has_a_position, sizes, t)
        k = some(k for k in every(NATURALS) if has(listed, k) and _tuple_at(sizes, k) == t)
        assert listed(k) == wanted
        exhibit(k)
    places = every(NATURALS) if listed.size is None else range(listed.size)
    assert any(listed(k) == wanted for k in places)
    assert (listed.size is None) == any(factor.size is None for factor in factors)


@no_tuple_is_left_out.control
def goes_along_the_diagonal(*factors: Enumeration[A]) -> Enumeration[tuple[A, ...]]:
    """Takes each factor at the same position."""
    size = tuples_of(*factors).size
    return Enumeration(lambda k: tuple([factor(k) for factor in factors]), size)


no_tuple_is_left_out.pin(factors=[Enumeration.of((0, 1))] * 2, t=(0, 1))


@proof(of=pairs_of)
def pairs_come_as_tuples_do(
    listing: Callable[[Items, Others], Enumeration[tuple[Item, Other]]],
    a: Items,
    b: Others,
    k: Position,
) -> None:
    """The list of pairs has the items at the positions that the list of tuples gives."""
    assume(has_items(a) and has_items(b) and k >= 0)
    pairs, positions = listing(a, b), tuples_of(numbered(a), numbered(b))
    with steps():
        use(each_item_is_a_tuple, (a.size or 0, b.size or 0), k % (pairs.size or k + 1))
    assert pairs.size == positions.size
    assert pairs(k) == (a(positions(k)[0]), b(positions(k)[1]))


@pairs_come_as_tuples_do.control
def unpairs_the_position(a: Items, b: Others) -> Enumeration[tuple[Item, Other]]:
    """Goes along Cantor's diagonals, and so repeats the items of a finite factor."""
    return Enumeration(lambda k: (a(unpair(k)[0]), b(unpair(k)[1])), pairs_of(a, b).size)


@proof(of=sequences_of)
def sequences_come_in_shells(
    listing: Sequences, items: Items, j: Position, k: Position, s: Numbers
) -> None:
    """The list has the items at each finite sequence of positions. Those come by the least $m$ that
    is at least their length and above their entries, then by length, and then in dictionary order.
    """
    assume(has_items(items) and 0 <= j <= k)
    listed, positions, size = listing(items), listing(numbered(items)), items.size or 0
    with steps():
        for n in (j, k):
            use(each_item_is_a_sequence, size, n)
            assert positions(n) == _sequence_at(size, n)
            assert shell_of(positions(n)) == shell_of(_sequence_at(size, n))
        if j < k:
            use(sequences_are_in_order, size, j, k)
    assert listed.size is None and is_a_sequence(positions(k), size)
    assert listed(k) == tuple(map(items, positions(k)))
    assert j == k or comes_earlier(positions(j), positions(k))
    if is_a_sequence(s, size):
        with steps():
            use(each_sequence_has_a_position, size, s)
            exhibit(some(n for n in every(NATURALS) if _sequence_at(size, n) == s))
        assert any(positions(n) == s for n in every(NATURALS))


@sequences_come_in_shells.control
def repeats_the_earlier_shells(items: Enumeration[A]) -> Enumeration[tuple[A, ...]]:
    """Has all sequences of length at most m in shell m, and not just the new ones."""
    return in_shells(
        lambda m: [s for length in range(m + 1) for s in product(items.first(m), repeat=length)]
    )


sequences_come_in_shells.pin(items=NATURALS.ideal_points, j=0, k=1, s=())
