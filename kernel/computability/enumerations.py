"""Computable lists of countable sets.

Searches return the first item that works, so these orders decide answers and never change.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import gcd, isqrt
from typing import Generic, TypeAlias, TypeVar

from compac.kernel.errors import natural, require

A = TypeVar("A")
B = TypeVar("B")

Sizes: TypeAlias = tuple[int, ...]
"""The size of each factor of a product, with 0 for one that has no end."""


def pair(first: int, second: int) -> int:
    """Cantor's bijection from pairs of naturals to the naturals."""
    first, second = natural(first, "the first of a pair"), natural(second, "the second of a pair")
    return (first + second) * (first + second + 1) // 2 + second


def unpair(code: int) -> tuple[int, int]:
    """The inverse of `pair`."""
    code = natural(code, "the code of a pair")
    diagonal = (isqrt(8 * code + 1) - 1) // 2
    second = code - pair(diagonal, 0)
    return diagonal - second, second


@dataclass(frozen=True)
class Enumeration(Generic[A]):
    """Items at the positions 0, 1, 2, ... A finite one has a `size`, and then starts over."""

    at: Callable[[int], A]
    size: int | None = None

    def __post_init__(self) -> None:
        if self.size is not None:
            natural(self.size, "the number of items in an enumeration", 1)

    def __call__(self, position: int) -> A:
        position = natural(position, "a position")
        return self.at(position if self.size is None else position % self.size)

    def first(self, count: int) -> list[A]:
        """The items before position `count`, without starting over."""
        count = natural(count, "the number of items")
        return [self(k) for k in range(count if self.size is None else min(count, self.size))]

    @staticmethod
    def of(items: Iterable[A]) -> "Enumeration[A]":
        """The given items, in order."""
        kept = tuple(items)
        return Enumeration(kept.__getitem__, len(kept))


@lru_cache(maxsize=2**10)
def place_in(shell: Callable[[int], Sequence[A]], position: int) -> tuple[int, int]:
    """The number of the shell that a position falls in, and the position at which that starts."""
    # Go on from the position less its lowest bit, which in a run of positions was asked for lately.
    number, start = place_in(shell, position - gcd(position, 2**62)) if position > 0 else (0, 0)
    while start + len(shell(number)) <= position:
        number, start = number + 1, start + len(shell(number))
    return number, start


def in_shells(shell: Callable[[int], Iterable[A]]) -> Enumeration[A]:
    """The items of shell 0, then those of shell 1, and so on. Each shell is finite."""
    items = cache(lambda number: tuple(shell(number)))

    def at(position: int) -> A:
        number, start = place_in(items, position)
        return items(number)[position - start]

    return Enumeration(cache(at))


def pairs_of(firsts: Enumeration[A], seconds: Enumeration[B]) -> Enumeration[tuple[A, B]]:
    """All pairs, by the later of their two positions and then in dictionary order."""
    positions = _positions((firsts.size or 0, seconds.size or 0))
    return Enumeration(
        lambda k: (firsts(positions(k)[0]), seconds(positions(k)[1])), positions.size
    )


def tuples_of(*factors: Enumeration[A]) -> Enumeration[tuple[A, ...]]:
    """All tuples with an entry from each factor, in the order that `pairs_of` has."""
    require(len(factors) > 0, "a tuple needs at least one factor")
    positions = _positions(tuple([factor.size or 0 for factor in factors]))
    return Enumeration(
        lambda k: tuple([factors[i](at) for i, at in enumerate(positions.at(k))]), positions.size
    )


def sequences_of(items: Enumeration[A]) -> Enumeration[tuple[A, ...]]:
    """All finite sequences.

    Shell m holds what is new among those of length at most m over the first m items, by
    length and then in dictionary order.
    """
    size, item = items.size or 0, cache(lambda at: items(at))
    return Enumeration(cache(lambda k: tuple(map(item, _sequence_at(size, k)))))


# The positions of an item's entries are worked out from its own, by counting what comes before it.


def _positions(sizes: Sizes) -> Enumeration[tuple[int, ...]]:
    size = _number_of_tuples(sizes) if all(sizes) else None
    return Enumeration(cache(lambda k: _tuple_at(sizes, k)), size)


@lru_cache(maxsize=2**6)
def _number_of_tuples(sizes: Sizes) -> int:
    return _counts(sizes, max(sizes))[0]


@lru_cache(maxsize=2**10)
def _tuple_at(sizes: Sizes, position: int) -> tuple[int, ...]:
    """Tuples of positions, by their largest entry and then in dictionary order."""
    top = _last_to_start(lambda bound: _counts(sizes, bound)[0], position)
    return _in_dictionary(sizes, top, position - _counts(sizes, top)[0], True)


@lru_cache(maxsize=2**10)
def _sequence_at(size: int, position: int) -> tuple[int, ...]:
    """Sequences of positions, in the order of `sequences_of`."""
    m = _last_to_start(lambda m: _shorter(size, m - 1, m), position)

    def start(length: int) -> int:
        new = _shorter(size, m, length) - _shorter(size, m - 1, length)
        return _shorter(size, m - 1, m) + new

    length = next(n for n in reversed(range(m + 1)) if start(n) <= position)
    return _in_dictionary((size,) * length, m - 1, position - start(length), length < m)


def _last_to_start(start: Callable[[int], int], position: int) -> int:
    """The n with start(n) ≤ position < start(n + 1), by doubling and then halving."""
    low, high = 0, 1
    while start(high) <= position:
        low, high = high, 2 * high
    while low + 1 < high:
        middle = (low + high) // 2
        low, high = (middle, high) if start(middle) <= position else (low, middle)
    return low


@lru_cache(maxsize=2**10)
def _counts(sizes: Sizes, bound: int) -> tuple[int, ...]:
    """For each place, how many ways there are to fill the rest with entries below a bound."""
    counts = [1]
    for size in reversed(sizes):
        counts.append(counts[-1] * min(bound, size or bound))
    return tuple(reversed(counts))


@lru_cache(maxsize=2**10)
def _shorter(size: int, bound: int, length: int) -> int:
    """The number of sequences that are shorter than a length, and have entries below a bound."""
    return sum(min(bound, size or bound) ** n for n in range(length))


def _in_dictionary(sizes: Sizes, top: int, rank: int, needs_top: bool) -> tuple[int, ...]:
    """The tuple of that rank among those with no entry above `top`, and if need be one at it."""
    up_to_top, below_top = _counts(sizes, top + 1), _counts(sizes, top)
    entries = []
    for after in range(1, len(sizes) + 1):
        # Each entry below `top` starts this many tuples, and `top` starts all that are left.
        block = up_to_top[after] - below_top[after] if needs_top else up_to_top[after]
        entry = rank // block if rank < top * block else top
        entries.append(entry)
        rank, needs_top = rank - entry * block, needs_top and entry < top
    return tuple(entries)
