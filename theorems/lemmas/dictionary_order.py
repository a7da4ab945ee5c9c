r"""The tuple of a given rank in dictionary order.

Statement: take the tuples whose entries are below their factors' sizes and at most `top`, or just
those of them with an entry at `top`. As its rank rises from 0 to below their number,
`_in_dictionary` gives each of them once, in dictionary order.

Why: each first entry below `top` starts a block of tuples of one length, and `top` starts the rest.
So the rank gives the first entry, and what is left of it gives the others.

Not checked: nothing.

Source: standard, as for the digits of a number.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, exhibit, lemma, some, steps, unfold, use
from compac.kernel.computability.enumerations import _counts, _in_dictionary
from compac.strategies import indices, lists

Small: TypeAlias = Annotated[int, indices(3)]
"""Any int. Only its plain runs are small."""

Numbers: TypeAlias = Annotated[tuple[int, ...], lists(indices(3), max_size=3).map(tuple)]


def are_natural(numbers: Sequence[int]) -> bool:
    return all(numbers[i] >= 0 for i in range(len(numbers)))


def width(size: int, bound: int) -> int:
    """How many of a factor's positions are below a bound. The size 0 stands for no end."""
    return bound if size == 0 or bound < size else size


def is_below(t: Sequence[int], sizes: Sequence[int], bound: int) -> bool:
    """Whether a tuple has a position of each factor, and each is below a bound."""
    return len(t) == len(sizes) and all(0 <= t[i] < width(sizes[i], bound) for i in range(len(t)))


def precedes(s: Sequence[int], t: Sequence[int]) -> bool:
    """Dictionary order, on tuples of one length."""
    return any(s[i] < t[i] and all(s[j] == t[j] for j in range(i)) for i in range(len(s)))


# Counting.


_UNCACHED = _counts.__wrapped__


@lemma(of=_UNCACHED)
def each_place_has_a_count(
    counted: Callable[[Numbers, int], tuple[int, ...]], sizes: Numbers, bound: Small
) -> None:
    """There is a count for each place, and one for the end."""
    assert len(counted(sizes, bound)) == len(sizes) + 1


@each_place_has_a_count.invariant()
def counted_from_the_end(sizes: Numbers, bound: int, counts: list[int], done: int) -> bool:
    return (
        len(counts) == done + 1
        and counts[0] == 1
        and all(
            counts[n] == counts[n - 1] * width(sizes[len(sizes) - n], bound)
            for n in range(1, done + 1)
        )
    )


def count(sizes: Numbers, bound: int, i: int) -> int:
    return _counts(sizes, bound)[i]


@lemma(using=[each_place_has_a_count])
def counts_are_products(sizes: Numbers, bound: Small, i: Small) -> None:
    """A count is the product of the widths from its place on."""
    assume(0 <= i <= len(sizes))
    with steps():
        unfold(_UNCACHED, sizes, bound)
    assert count(sizes, bound, i) == (
        count(sizes, bound, i + 1) * width(sizes[i], bound) if i < len(sizes) else 1
    )


@lemma
def products_rise(a: Small, b: Small, c: Small, d: Small) -> None:
    """A product of natural numbers rises with each."""
    assume(0 <= a <= b and 0 <= c <= d)
    assert 0 <= a * c <= b * d


@lemma(using=[each_place_has_a_count], decreases=lambda sizes, low, high, i: len(sizes) - i)
def counts_rise(sizes: Numbers, low: Small, high: Small, i: Small) -> None:
    """A count rises with its bound."""
    assume(are_natural(sizes) and 0 <= low <= high and 0 <= i <= len(sizes))
    with steps():
        use(counts_are_products, sizes, low, i)
        use(counts_are_products, sizes, high, i)
        if i < len(sizes):
            use(counts_rise, sizes, low, high, i + 1)
            fewer, more = count(sizes, low, i + 1), count(sizes, high, i + 1)
            use(products_rise, fewer, more, width(sizes[i], low), width(sizes[i], high))
    assert 0 <= count(sizes, low, i) <= count(sizes, high, i)


def ways(sizes: Numbers, top: int, needs: bool, i: int) -> int:
    """How many ways there are to fill a tuple from place i on, if it `needs` `top` or not."""
    up_to_top, below_top = count(sizes, top + 1, i), count(sizes, top, i)
    return up_to_top - below_top if needs else up_to_top


@lemma(using=[each_place_has_a_count])
def ways_split_into_blocks(sizes: Numbers, top: Small, needs: bool, i: Small) -> None:
    """There is a block for each entry below `top`, and one for `top` if the factor has it."""
    assume(are_natural(sizes) and top >= 0 and 0 <= i < len(sizes))
    block, last = ways(sizes, top, needs, i + 1), ways(sizes, top, False, i + 1)
    with steps():
        use(counts_are_products, sizes, top, i)
        use(counts_are_products, sizes, top + 1, i)
        use(counts_rise, sizes, top, top + 1, i + 1)
    assert block >= 0 and last >= 0
    if width(sizes[i], top + 1) > top:
        assert ways(sizes, top, needs, i) == top * block + last
    else:
        assert ways(sizes, top, needs, i) == sizes[i] * block


# One entry at a time.


def _left(sizes: Numbers, top: int, rank: int, needs: bool, i: int) -> tuple[int, bool]:
    """What is left of the rank at place i, and whether `top` is still needed."""
    if i == 0:
        return rank, needs
    rank, needs = _left(sizes, top, rank, needs, i - 1)
    block = ways(sizes, top, needs, i)
    entry = _block_of(rank, block, top)
    return rank - entry * block, needs and entry < top


def _block_of(rank: int, block: int, top: int) -> int:
    return rank // block if rank < top * block else top


@lemma(of=_block_of)
def a_rank_has_a_block(
    block_of: Callable[[int, int, int], int], rank: Small, block: Small, top: Small
) -> None:
    """The block starts by that rank, and ends after it unless it is the last."""
    assume(rank >= 0 and block >= 0 and top >= 0)
    entry = block_of(rank, block, top)
    assert 0 <= entry <= top and entry * block <= rank
    assert entry == top or rank - entry * block < block


@lemma
def blocks_are_in_order(first: Small, second: Small, block: Small) -> None:
    """A block ends by the start of any later one."""
    assume(block >= 0)
    assert first >= second or first * block + block <= second * block
    assert first < 0 or first * block >= 0


@lemma(
    of=_left,
    using=[each_place_has_a_count, a_rank_has_a_block],
    decreases=lambda sizes, top, rank, needs, i: i,
)
def what_is_left_is_natural(
    left: Callable[[Numbers, int, int, bool, int], tuple[int, bool]],
    sizes: Numbers,
    top: Small,
    rank: Small,
    needs: bool,
    i: Small,
) -> None:
    """No entry takes more than is left of the rank."""
    assume(are_natural(sizes) and top >= 0 and rank >= 0 and 0 <= i <= len(sizes))
    with steps():
        use(counts_rise, sizes, top, top + 1, i)
    assert left(sizes, top, rank, needs, i)[0] >= 0


def _entry(sizes: Numbers, top: int, rank: int, needs: bool, i: int) -> int:
    rank, needs = _left(sizes, top, rank, needs, i)
    return _block_of(rank, ways(sizes, top, needs, i + 1), top)


_PARTS = each_place_has_a_count, a_rank_has_a_block, what_is_left_is_natural


@lemma(of=_entry, using=_PARTS)
def an_entry_is_a_number(
    entry: Callable[[Numbers, int, int, bool, int], int],
    sizes: Numbers,
    top: Small,
    rank: Small,
    needs: bool,
    i: Small,
) -> None:
    """As a contract, it keeps products from under the quantifiers."""
    assume(are_natural(sizes) and top >= 0 and rank >= 0 and 0 <= i < len(sizes))
    with steps():
        use(counts_rise, sizes, top, top + 1, i + 1)
    entry(sizes, top, rank, needs, i)


_WALK = (*_PARTS, an_entry_is_a_number)


def is_a_rank(sizes: Numbers, top: int, rank: int, needs: bool) -> bool:
    return are_natural(sizes) and top >= 0 and 0 <= rank < ways(sizes, top, needs, 0)


@lemma(using=_WALK, decreases=lambda sizes, top, rank, needs, i: i)
def an_entry_takes_whole_blocks(
    sizes: Numbers, top: Small, rank: Small, needs: bool, i: Small
) -> None:
    """An entry is in range, and leaves a rank within its own block."""
    assume(is_a_rank(sizes, top, rank, needs) and 0 <= i < len(sizes))
    before, needed = _left(sizes, top, rank, needs, i)
    after, is_still_needed = _left(sizes, top, rank, needs, i + 1)
    entry, block = _entry(sizes, top, rank, needs, i), ways(sizes, top, needed, i + 1)
    with steps():
        if i > 0:
            use(an_entry_takes_whole_blocks, sizes, top, rank, needs, i - 1)
        else:
            unfold(_left, sizes, top, rank, needs, 0)
        assert before < ways(sizes, top, needed, i)
        use(ways_split_into_blocks, sizes, top, needed, i)
        unfold(_left, sizes, top, rank, needs, i + 1)
        unfold(_entry, sizes, top, rank, needs, i)
        assert entry == _block_of(before, block, top)
        use(blocks_are_in_order, sizes[i], entry, block)
    assert before == entry * block + after and is_still_needed == (needed and entry < top)
    assert 0 <= entry < width(sizes[i], top + 1)
    assert block >= 0 and 0 <= after < ways(sizes, top, is_still_needed, i + 1)


@lemma(using=_WALK)
def nothing_is_left_at_the_end(sizes: Numbers, top: Small, rank: Small, needs: bool) -> None:
    """All of the rank is left at the start, and none of it at the end."""
    assume(is_a_rank(sizes, top, rank, needs))
    with steps():
        unfold(_left, sizes, top, rank, needs, 0)
        use(counts_are_products, sizes, top, len(sizes))
        use(counts_are_products, sizes, top + 1, len(sizes))
        if sizes:
            use(an_entry_takes_whole_blocks, sizes, top, rank, needs, len(sizes) - 1)
    assert _left(sizes, top, rank, needs, 0) == (rank, needs)
    assert _left(sizes, top, rank, needs, len(sizes)) == (0, False)


@lemma(using=_WALK, decreases=lambda sizes, top, needs, t, i, rest, needed: i)
def each_start_has_its_ranks(
    sizes: Numbers, top: Small, needs: bool, t: Numbers, i: Small, rest: Small, needed: bool
) -> None:
    """Some rank gives the first i entries of a tuple, and leaves any rank within their block."""
    assume(are_natural(sizes) and top >= 0 and is_below(t, sizes, top + 1) and 0 <= i <= len(t))
    assume(needed == (needs and all(t[j] < top for j in range(i))))
    assume(0 <= rest < ways(sizes, top, needed, i))

    def leaves(rank: int, place: int, left: tuple[int, bool]) -> bool:
        return _left(sizes, top, rank, needs, place) == left and all(
            _entry(sizes, top, rank, needs, j) == t[j] for j in range(place)
        )

    ranks = range(ways(sizes, top, needs, 0))
    with steps():
        if i == 0:
            rank = rest
            unfold(_left, sizes, top, rank, needs, 0)
        else:
            last, earlier = t[i - 1], needs and all(t[j] < top for j in range(i - 1))
            assert needed == (earlier and last < top)
            block = ways(sizes, top, earlier, i)
            use(ways_split_into_blocks, sizes, top, earlier, i - 1)
            use(blocks_are_in_order, last, top, block)
            use(blocks_are_in_order, last, sizes[i - 1], block)
            use(each_start_has_its_ranks, sizes, top, needs, t, i - 1, last * block + rest, earlier)
            rank = some(k for k in ranks if leaves(k, i - 1, (last * block + rest, earlier)))
            use(an_entry_takes_whole_blocks, sizes, top, rank, needs, i - 1)
            entry = _entry(sizes, top, rank, needs, i - 1)
            use(blocks_are_in_order, last, entry, block)
            use(blocks_are_in_order, entry, last, block)
            assert entry == last
        assert leaves(rank, i, (rest, needed))
        exhibit(rank)
    assert any(leaves(k, i, (rest, needed)) for k in ranks)


# The whole tuple.


@lemma(of=_in_dictionary, using=_WALK)
def the_loop_takes_each_entry(
    in_dictionary: Callable[[Numbers, int, int, bool], tuple[int, ...]],
    sizes: Numbers,
    top: Small,
    whole: Small,
    needs: bool,
) -> None:
    """The kernel's loop gives the entries above."""
    assume(not sizes or is_a_rank(sizes, top, whole, needs))
    t = in_dictionary(sizes, top, whole, needs)
    assert len(t) == len(sizes)
    assert all(t[i] == _entry(sizes, top, whole, needs, i) for i in range(len(sizes)))


@the_loop_takes_each_entry.invariant()
def entries_so_far(
    sizes: Numbers,
    top: int,
    whole: int,
    needs: bool,
    rank: int,
    needs_top: bool,
    entries: list[int],
    done: int,
) -> bool:
    if not sizes:
        return not entries
    unfold(_left, sizes, top, whole, needs, done)
    if done > 0:
        unfold(_entry, sizes, top, whole, needs, done - 1)
    if done < len(sizes) and rank >= 0:
        use(counts_rise, sizes, top, top + 1, done + 1)
        unfold(_block_of, rank, ways(sizes, top, needs_top, done + 1), top)
    return (
        len(entries) == done
        and (rank, needs_top) == _left(sizes, top, whole, needs, done)
        and all(entries[i] == _entry(sizes, top, whole, needs, i) for i in range(done))
    )


DICTIONARY = (*_WALK, the_loop_takes_each_entry)


@lemma(using=DICTIONARY)
def a_rank_gives_a_tuple(sizes: Numbers, top: Small, rank: Small, needs: bool) -> None:
    """Its entries are in range, and one is `top` if that is needed."""
    assume(is_a_rank(sizes, top, rank, needs))
    t = _in_dictionary(sizes, top, rank, needs)
    with steps():
        use(nothing_is_left_at_the_end, sizes, top, rank, needs)
        assert by_induction(
            lambda i: (
                all(0 <= t[j] < width(sizes[j], top + 1) for j in range(i))
                and (
                    _left(sizes, top, rank, needs, i)[1] == needs
                    or any(t[j] == top for j in range(i))
                )
            ),
            len(sizes),
            lambda i: use(an_entry_takes_whole_blocks, sizes, top, rank, needs, i),
        )
    assert is_below(t, sizes, top + 1)
    assert not needs or any(t[i] == top for i in range(len(t)))


@lemma(using=DICTIONARY, decreases=lambda sizes, top, low, high, needs, i: len(sizes) - i)
def less_left_comes_first(
    sizes: Numbers, top: Small, low: Small, high: Small, needs: bool, i: Small
) -> None:
    """Of two tuples that agree before place i, the one with less of its rank left comes first."""
    assume(is_a_rank(sizes, top, low, needs) and is_a_rank(sizes, top, high, needs))
    assume(0 <= i <= len(sizes))
    s, t = _in_dictionary(sizes, top, low, needs), _in_dictionary(sizes, top, high, needs)
    less, more = _left(sizes, top, low, needs, i), _left(sizes, top, high, needs, i)
    assume(less[0] < more[0] and less[1] == more[1] and all(s[j] == t[j] for j in range(i)))
    with steps():
        use(nothing_is_left_at_the_end, sizes, top, high, needs)
        assert i < len(sizes)
        use(an_entry_takes_whole_blocks, sizes, top, low, needs, i)
        use(an_entry_takes_whole_blocks, sizes, top, high, needs, i)
        first, second = _entry(sizes, top, low, needs, i), _entry(sizes, top, high, needs, i)
        use(blocks_are_in_order, second, first, ways(sizes, top, less[1], i + 1))
        assert s[i] == first <= second == t[i]
        if first == second:
            use(less_left_comes_first, sizes, top, low, high, needs, i + 1)
        exhibit(i)
    assert precedes(s, t)


@lemma(using=DICTIONARY)
def ranks_are_in_dictionary_order(
    sizes: Numbers, top: Small, low: Small, high: Small, needs: bool
) -> None:
    """The tuple of a lower rank comes first."""
    assume(is_a_rank(sizes, top, high, needs) and 0 <= low < high)
    with steps():
        use(nothing_is_left_at_the_end, sizes, top, low, needs)
        use(nothing_is_left_at_the_end, sizes, top, high, needs)
        use(less_left_comes_first, sizes, top, low, high, needs, 0)
    assert precedes(_in_dictionary(sizes, top, low, needs), _in_dictionary(sizes, top, high, needs))


@lemma(using=DICTIONARY)
def each_tuple_has_a_rank(sizes: Numbers, top: Small, needs: bool, t: Numbers) -> None:
    """Each tuple in range, with an entry at `top` if that is needed, is that of some rank."""
    assume(are_natural(sizes) and top >= 0 and is_below(t, sizes, top + 1))
    assume(not needs or any(t[i] == top for i in range(len(t))))
    ranks = range(ways(sizes, top, needs, 0))
    with steps():
        use(counts_are_products, sizes, top + 1, len(t))
        use(each_start_has_its_ranks, sizes, top, needs, t, len(t), 0, False)
        rank = some(
            k for k in ranks if all(_entry(sizes, top, k, needs, i) == t[i] for i in range(len(t)))
        )
        assert _in_dictionary(sizes, top, rank, needs) == t
        exhibit(rank)
    assert any(_in_dictionary(sizes, top, k, needs) == t for k in ranks)
