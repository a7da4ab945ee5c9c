r"""The kernel's list of tuples of positions.

Statement: for one or more factors, finite or not, the list has each tuple of their positions and
nothing else, by largest entry and then in dictionary order. It is finite just if each factor is.

Why: the tuples with entries below a bound come first, so counting them gives the largest entry at a
position. The rest of the position is a rank in dictionary order.

Not checked: nothing.

Source: ours.

Uses: dictionary_order
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, every, exhibit, lemma, some, steps, unfold, use
from compac.kernel import NATURALS
from compac.kernel.computability.enumerations import (
    _in_dictionary,
    _last_to_start,
    _number_of_tuples,
    _tuple_at,
)
from compac.strategies import indices, sampled_from
from compac.theorems.lemmas.dictionary_order import (
    DICTIONARY,
    Numbers,
    Small,
    a_rank_gives_a_tuple,
    are_natural,
    count,
    counts_are_products,
    counts_rise,
    each_place_has_a_count,
    each_tuple_has_a_rank,
    is_below,
    precedes,
    products_rise,
    ranks_are_in_dictionary_order,
    ways,
    width,
)

Position: TypeAlias = Annotated[int, indices(30)]
Starts: TypeAlias = Annotated[Callable[[int], int], sampled_from([abs, lambda n: n * n])]

# A proof sees the items of the list as symbols, and reads their source by calling these.
_TUPLE_AT, _NUMBER_OF_TUPLES = _tuple_at.__wrapped__, _number_of_tuples.__wrapped__


def are_factors(sizes: Numbers) -> bool:
    return len(sizes) > 0 and are_natural(sizes)


def has_position(sizes: Numbers, k: int) -> bool:
    return k >= 0 and (not all(sizes) or k < _number_of_tuples(sizes))


def is_a_tuple(t: tuple[int, ...], sizes: Numbers) -> bool:
    """Whether it has a position of each factor."""
    return len(t) == len(sizes) and all(
        t[i] >= 0 and (sizes[i] == 0 or t[i] < sizes[i]) for i in range(len(t))
    )


def comes_before(s: tuple[int, ...], t: tuple[int, ...]) -> bool:
    """By largest entry, and then in dictionary order."""
    return max(s) < max(t) or (max(s) == max(t) and precedes(s, t))


# The search for a shell.


@lemma(of=_last_to_start)
def the_search_finds_the_shell(
    search: Callable[[Starts, int], int], start: Starts, position: Position
) -> None:
    """The position lies between the start that is found and the next."""
    assume(start(0) <= position)
    assume(all(start(n) > position for n in every(NATURALS) if n > position), "the starts pass it")
    n = search(start, position)
    assert n >= 0 and start(n) <= position < start(n + 1)


@the_search_finds_the_shell.invariant(decreases=lambda position, high: position - high)
def low_has_started(start: Starts, position: int, low: int, high: int) -> bool:
    return 0 <= low < high and start(low) <= position


@the_search_finds_the_shell.invariant(loop=1, decreases=lambda low, high: high - low)
def high_has_not(start: Starts, position: int, low: int, high: int) -> bool:
    return 0 <= low < high and start(low) <= position < start(high)


# Counting all tuples.


@lemma(using=[each_place_has_a_count], decreases=lambda sizes, bound, most, i: len(sizes) - i)
def counts_grow_until_all_are_counted(sizes: Numbers, bound: Small, most: Small, i: Small) -> None:
    """A count reaches its bound, or else that bound is past each factor. Once it is, the count is
    that for any other such bound."""
    assume(are_natural(sizes) and bound > 0 and 0 <= i <= len(sizes))
    is_past_each = all(0 < sizes[j] <= bound for j in range(i, len(sizes)))
    with steps():
        use(counts_are_products, sizes, bound, i)
        use(counts_are_products, sizes, most, i)
        if i < len(sizes):
            use(counts_grow_until_all_are_counted, sizes, bound, most, i + 1)
            rest, choices = count(sizes, bound, i + 1), width(sizes[i], bound)
            use(products_rise, 1, rest, choices, choices)
            use(products_rise, rest, rest, 1, choices)
    assert count(sizes, bound, i) >= (1 if is_past_each else bound)
    if is_past_each and all(sizes[j] <= most for j in range(i, len(sizes))):
        assert count(sizes, bound, i) == count(sizes, most, i)


@lemma(using=[each_place_has_a_count])
def the_size_counts_all_tuples(sizes: Numbers, bound: Small) -> None:
    """No count is above the size of the list, and each below that reaches its bound."""
    assume(are_factors(sizes) and bound > 0)
    with steps():
        use(counts_grow_until_all_are_counted, sizes, bound, max(sizes), 0)
        if all(sizes):
            use(counts_grow_until_all_are_counted, sizes, max(sizes), max(sizes), 0)
            _NUMBER_OF_TUPLES(sizes)
            use(counts_grow_until_all_are_counted, sizes, bound + max(sizes), max(sizes), 0)
            use(counts_rise, sizes, bound, bound + max(sizes), 0)
    assert has_position(sizes, count(sizes, bound, 0) - 1)
    assert count(sizes, bound, 0) >= bound or not has_position(sizes, count(sizes, bound, 0))


def _top_at(sizes: Numbers, k: int) -> int:
    return _last_to_start(lambda bound: count(sizes, bound, 0), k)


@lemma(using=[each_place_has_a_count])
def the_counts_pass_each_position(sizes: Numbers, k: Position) -> None:
    """So the search for its shell ends."""
    assume(are_factors(sizes) and has_position(sizes, k))
    with steps():
        use(counts_are_products, sizes, 0, 0)
        for n in every(NATURALS):
            if n > k:
                use(the_size_counts_all_tuples, sizes, n)
                assert count(sizes, n, 0) > k
    assert count(sizes, 0, 0) == 0
    assert all(count(sizes, n, 0) > k for n in every(NATURALS) if n > k)


@lemma(of=_top_at, using=[each_place_has_a_count, the_search_finds_the_shell])
def a_position_has_a_shell(
    top_at: Callable[[Numbers, int], int], sizes: Numbers, k: Position
) -> None:
    """It comes after the tuples below some bound, and among those below the next."""
    assume(are_factors(sizes) and has_position(sizes, k))
    with steps():
        use(the_counts_pass_each_position, sizes, k)
    top = top_at(sizes, k)
    assert top >= 0 and count(sizes, top, 0) <= k < count(sizes, top + 1, 0)


_SHELLS = (*DICTIONARY, the_search_finds_the_shell, a_position_has_a_shell)


@lemma(using=_SHELLS)
def an_item_has_its_rank_in_its_shell(sizes: Numbers, k: Position) -> None:
    """The item at a position is the one whose rank is how far that is into its shell."""
    assume(are_factors(sizes) and has_position(sizes, k))
    top = _top_at(sizes, k)
    rank = k - count(sizes, top, 0)
    with steps():
        use(the_counts_pass_each_position, sizes, k)
        unfold(_top_at, sizes, k)
        use(a_rank_gives_a_tuple, sizes, top, rank, True)
        _TUPLE_AT(sizes, k)
    t = _tuple_at(sizes, k)
    assert t == _in_dictionary(sizes, top, rank, True)
    assert is_below(t, sizes, top + 1) and max(t) == top


# The list.


@lemma(using=_SHELLS)
def each_item_is_a_tuple(sizes: Numbers, k: Position) -> None:
    """Each item has a position of each factor."""
    assume(are_factors(sizes) and has_position(sizes, k))
    with steps():
        use(an_item_has_its_rank_in_its_shell, sizes, k)
    assert is_a_tuple(_tuple_at(sizes, k), sizes)


@lemma(using=_SHELLS)
def tuples_are_in_order(sizes: Numbers, j: Position, k: Position) -> None:
    """An earlier item has a smaller largest entry, or the same and is first in the dictionary."""
    assume(are_factors(sizes) and 0 <= j < k and has_position(sizes, k))
    with steps():
        use(an_item_has_its_rank_in_its_shell, sizes, j)
        use(an_item_has_its_rank_in_its_shell, sizes, k)
        first, second = _top_at(sizes, j), _top_at(sizes, k)
        if second < first:
            use(counts_rise, sizes, second + 1, first, 0)
        if first == second:
            start = count(sizes, first, 0)
            use(ranks_are_in_dictionary_order, sizes, first, j - start, k - start, True)
            assert precedes(_tuple_at(sizes, j), _tuple_at(sizes, k))
    assert comes_before(_tuple_at(sizes, j), _tuple_at(sizes, k))


@lemma(using=_SHELLS)
def each_tuple_has_a_position(sizes: Numbers, t: Numbers) -> None:
    """It stands at the start of the shell of its largest entry, plus its rank there."""
    assume(are_factors(sizes) and is_a_tuple(t, sizes))
    with steps():
        top = max(t)
        use(each_tuple_has_a_rank, sizes, top, True, t)
        ranks = range(ways(sizes, top, True, 0))
        rank = some(n for n in ranks if _in_dictionary(sizes, top, n, True) == t)
        k = count(sizes, top, 0) + rank
        use(counts_rise, sizes, top, top, 0)
        use(the_size_counts_all_tuples, sizes, top + 1)
        use(an_item_has_its_rank_in_its_shell, sizes, k)
        if (found := _top_at(sizes, k)) != top:
            use(counts_rise, sizes, min(found, top) + 1, max(found, top), 0)
        assert found == top
        assert _tuple_at(sizes, k) == t
        exhibit(k)
    assert any(has_position(sizes, k) and _tuple_at(sizes, k) == t for k in every(NATURALS))
