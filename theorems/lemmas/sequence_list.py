r"""The kernel's list of sequences of positions.

Statement: the list has each finite sequence of a factor's positions and nothing else. They come by
the least $m$ that is at least their length and above their entries, then by length, and then in
dictionary order.

Why: those with one $m$ and one length are a block of tuples, whose largest entry is $m - 1$ unless
that length is $m$. The blocks follow each other with no gap, and a rank picks out an item of one.

Not checked: nothing.

Source: ours.

Uses: dictionary_order, tuple_list
"""

from collections.abc import Callable

from compac.claims import assume, by_induction, every, exhibit, lemma, some, steps, unfold, use
from compac.kernel import NATURALS
from compac.kernel.computability.enumerations import (
    _in_dictionary,
    _last_to_start,
    _sequence_at,
    _shorter,
)
from compac.theorems.lemmas.dictionary_order import (
    DICTIONARY,
    Numbers,
    Small,
    a_rank_gives_a_tuple,
    count,
    counts_are_products,
    counts_rise,
    each_place_has_a_count,
    each_tuple_has_a_rank,
    precedes,
    ranks_are_in_dictionary_order,
    ways,
    width,
)
from compac.theorems.lemmas.tuple_list import Position, the_search_finds_the_shell

# A proof sees the items of the list as symbols, and reads their source by calling this.
_SEQUENCE_AT = _sequence_at.__wrapped__
_SHORTER = _shorter.__wrapped__


def is_a_sequence(s: tuple[int, ...], size: int) -> bool:
    """Whether each entry is a position of the factor. The size 0 stands for no end."""
    return all(s[i] >= 0 and (size == 0 or s[i] < size) for i in range(len(s)))


def shell_of(s: tuple[int, ...]) -> int:
    """The least number that is at least its length and above its entries."""
    return max(len(s), max(s, default=-1) + 1)


def comes_earlier(s: tuple[int, ...], t: tuple[int, ...]) -> bool:
    """By shell, then by length, and then in dictionary order."""
    if shell_of(s) != shell_of(t):
        return shell_of(s) < shell_of(t)
    return precedes(s, t) if len(s) == len(t) else len(s) < len(t)


# Where each block starts.


@lemma(of=_SHORTER)
def counting_the_shorter_is_total(
    shorter: Callable[[int, int, int], int], size: Small, bound: Small, length: Small
) -> None:
    """As a contract, it keeps the powers from the solver."""
    shorter(size, bound, length)


_COUNTS = each_place_has_a_count, counting_the_shorter_is_total


@lemma(using=_COUNTS)
def each_length_adds_its_tuples(size: Small, bound: Small, length: Small) -> None:
    """No sequence is shorter than 0, and those of one length are tuples."""
    assume(size >= 0 and bound >= 0 and length >= 0)
    sizes = (size,) * length
    with steps():
        use(counts_are_products, sizes, bound, length)
        assert by_induction(
            lambda n: count(sizes, bound, length - n) == width(size, bound) ** n,
            length,
            lambda n: use(counts_are_products, sizes, bound, length - n - 1),
        )
        unfold(_SHORTER, size, bound, length)
        unfold(_SHORTER, size, bound, length + 1)
    assert _shorter(size, bound, length + 1) == _shorter(size, bound, length) + count(
        sizes, bound, 0
    )
    assert count(sizes, bound, 0) >= (bound > 0 or length == 0)


def _start(size: int, m: int, length: int) -> int:
    new = _shorter(size, m, length) - _shorter(size, m - 1, length)
    return _shorter(size, m - 1, m) + new


def _end(size: int, m: int, length: int) -> int:
    return _start(size, m, length + 1) if length < m else _start(size, m + 1, 0)


@lemma(using=_COUNTS)
def a_shell_starts_after_the_shorter(size: Small, m: Small) -> None:
    """Before shell m come the sequences that are shorter than m, over m - 1 items."""
    with steps():
        unfold(_SHORTER, size, m, 0)
        unfold(_SHORTER, size, m - 1, 0)
    assert _start(size, m, 0) == _shorter(size, m - 1, m) and (m != 0 or _start(size, m, 0) == 0)


@lemma(using=_COUNTS)
def a_block_has_room_for_its_tuples(size: Small, m: Small, length: Small) -> None:
    """Shell 0 has just the empty sequence, and in no other is the last block empty."""
    assume(size >= 0 and 0 <= length <= m)
    room = _end(size, m, length) - _start(size, m, length)
    with steps():
        use(a_shell_starts_after_the_shorter, size, m + 1)
        use(each_length_adds_its_tuples, size, m, length)
        if m > 0:
            use(each_length_adds_its_tuples, size, m - 1, length)
            use(counts_rise, (size,) * length, m - 1, m, 0)
        else:
            use(counts_are_products, (size,) * length, m, 0)
    assert room == (ways((size,) * length, m - 1, length < m, 0) if m > 0 else 1)
    assert room >= (length == m)


@lemma(using=_COUNTS, decreases=lambda size, m, short, long: long)
def blocks_of_a_shell_are_in_order(size: Small, m: Small, short: Small, long: Small) -> None:
    """Those of longer sequences come later."""
    assume(size >= 0 and 0 <= short <= long <= m)
    with steps():
        if short < long:
            use(blocks_of_a_shell_are_in_order, size, m, short, long - 1)
            use(a_block_has_room_for_its_tuples, size, m, long - 1)
    assert _start(size, m, short) <= _start(size, m, long)


@lemma(using=_COUNTS, decreases=lambda size, m, n: n)
def shells_are_in_order(size: Small, m: Small, n: Small) -> None:
    """Each starts at least one place after the one before."""
    assume(size >= 0 and 0 <= m <= n)
    with steps():
        if m < n:
            use(shells_are_in_order, size, m, n - 1)
            use(blocks_of_a_shell_are_in_order, size, n - 1, 0, n - 1)
            use(a_block_has_room_for_its_tuples, size, n - 1, n - 1)
    assert _start(size, m, 0) + n - m <= _start(size, n, 0)


@lemma(using=_COUNTS)
def blocks_do_not_overlap(size: Small, m: Small, a: Small, n: Small, b: Small) -> None:
    """The block of length a in shell m ends by the start of any later one."""
    assume(size >= 0 and 0 <= a <= m and 0 <= b <= n)
    is_later = m < n or (m == n and a < b)
    with steps():
        if m < n:
            use(blocks_of_a_shell_are_in_order, size, m, min(a + 1, m), m)
            use(a_block_has_room_for_its_tuples, size, m, m)
            use(shells_are_in_order, size, m + 1, n)
            use(blocks_of_a_shell_are_in_order, size, n, 0, b)
        elif is_later:
            use(blocks_of_a_shell_are_in_order, size, m, a + 1, b)
    assert not is_later or _end(size, m, a) <= _start(size, n, b)


@lemma(using=_COUNTS)
def the_shells_pass_each_position(size: Small, k: Position) -> None:
    """So the search for its shell ends."""
    assume(size >= 0 and k >= 0)
    with steps():
        use(a_shell_starts_after_the_shorter, size, 0)
        for m in every(NATURALS):
            use(shells_are_in_order, size, 0, m)
            use(a_shell_starts_after_the_shorter, size, m)
            assert _shorter(size, m - 1, m) >= m
    assert _shorter(size, -1, 0) == 0
    assert all(_shorter(size, m - 1, m) > k for m in every(NATURALS) if m > k)


# The item at a position.

_BLOCKS = (*DICTIONARY, counting_the_shorter_is_total, the_search_finds_the_shell)


@lemma(using=_BLOCKS)
def an_item_has_its_rank_in_its_block(size: Small, k: Position) -> None:
    """A position is in the block of its item's shell and length, at that item's rank."""
    assume(size >= 0 and k >= 0)
    s = _sequence_at(size, k)
    m, length = shell_of(s), len(s)
    with steps():
        use(the_shells_pass_each_position, size, k)
        n = _last_to_start(lambda n: _shorter(size, n - 1, n), k)
        use(a_shell_starts_after_the_shorter, size, n)
        use(a_shell_starts_after_the_shorter, size, n + 1)
        b = next(b for b in reversed(range(n + 1)) if _start(size, n, b) <= k)
        assert k < _end(size, n, b)
        use(a_block_has_room_for_its_tuples, size, n, b)
        if n > 0:
            use(a_rank_gives_a_tuple, (size,) * b, n - 1, k - _start(size, n, b), b < n)
        _SEQUENCE_AT(size, k)
        assert length == b
        if n > 0:
            assert s == _in_dictionary((size,) * b, n - 1, k - _start(size, n, b), b < n)
            assert all(0 <= s[i] < width(size, n) for i in range(b))
        assert m == n
    assert is_a_sequence(s, size) and _start(size, m, length) <= k < _end(size, m, length)
    with steps():
        use(a_block_has_room_for_its_tuples, size, m, length)
    assert s == _in_dictionary((size,) * length, m - 1, k - _start(size, m, length), length < m)


@lemma(using=_BLOCKS)
def each_item_is_a_sequence(size: Small, k: Position) -> None:
    """Each entry of an item is a position of the factor."""
    assume(size >= 0 and k >= 0)
    with steps():
        use(an_item_has_its_rank_in_its_block, size, k)
    assert is_a_sequence(_sequence_at(size, k), size)


@lemma(using=_BLOCKS)
def sequences_are_in_order(size: Small, j: Position, k: Position) -> None:
    """An earlier item is in an earlier block, or in the same and is first in the dictionary."""
    assume(size >= 0 and 0 <= j < k)
    s, t = _sequence_at(size, j), _sequence_at(size, k)
    with steps():
        use(an_item_has_its_rank_in_its_block, size, j)
        use(an_item_has_its_rank_in_its_block, size, k)
        m, length = shell_of(s), len(s)
        use(blocks_do_not_overlap, size, shell_of(t), len(t), m, length)
        if shell_of(t) == m and len(t) == length:
            start, sizes = _start(size, m, length), (size,) * length
            use(a_block_has_room_for_its_tuples, size, m, length)
            use(ranks_are_in_dictionary_order, sizes, m - 1, j - start, k - start, length < m)
            assert t == _in_dictionary(sizes, m - 1, k - start, length < m)
            assert precedes(s, t)
    assert comes_earlier(s, t)


@lemma(using=_BLOCKS)
def each_sequence_has_a_position(size: Small, s: Numbers) -> None:
    """It stands at the start of its block, plus its rank there."""
    assume(size >= 0 and is_a_sequence(s, size))
    with steps():
        m, length, sizes = shell_of(s), len(s), (size,) * len(s)
        rank = 0
        if m > 0:
            use(each_tuple_has_a_rank, sizes, m - 1, length < m, s)
            ranks = range(ways(sizes, m - 1, length < m, 0))
            rank = some(n for n in ranks if _in_dictionary(sizes, m - 1, n, length < m) == s)
        k = _start(size, m, length) + rank
        use(a_block_has_room_for_its_tuples, size, m, length)
        use(a_shell_starts_after_the_shorter, size, 0)
        use(blocks_do_not_overlap, size, 0, 0, m, length)
        use(a_block_has_room_for_its_tuples, size, 0, 0)
        use(an_item_has_its_rank_in_its_block, size, k)
        t = _sequence_at(size, k)
        use(blocks_do_not_overlap, size, shell_of(t), len(t), m, length)
        use(blocks_do_not_overlap, size, m, length, shell_of(t), len(t))
        assert shell_of(t) == m and len(t) == length
        assert t == s
        exhibit(k)
    assert any(_sequence_at(size, k) == s for k in every(NATURALS))
