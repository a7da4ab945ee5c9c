"""Computable lists of countable sets.

Searches return the first item that works, so these orders decide answers and never change.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from math import gcd, isqrt, prod
from typing import Generic, TypeVar

from compac.kernel.errors import natural, require

A = TypeVar("A")
B = TypeVar("B")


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


def in_shells(shell: Callable[[int], Iterable[A]], size: int | None = None) -> Enumeration[A]:
    """The items of shell 0, then those of shell 1, and so on. Each shell is finite."""
    items = cache(lambda number: tuple(shell(number)))

    def at(position: int) -> A:
        number, start = place_in(items, position)
        return items(number)[position - start]

    return Enumeration(cache(at), size)


def _positions(sizes: Sequence[int | None]) -> Enumeration[tuple[int, ...]]:
    """Tuples of positions, by their largest entry and then in dictionary order."""

    def shell(top: int) -> list[tuple[int, ...]]:
        def below(bound: int, some: Sequence[int | None]) -> list[range]:
            return [range(bound if size is None else min(bound, size)) for size in some]

        return sorted(
            entries
            for place, size in enumerate(sizes)  # of the first entry that equals `top`
            if size is None or top < size
            for entries in product(
                *below(top, sizes[:place]), [top], *below(top + 1, sizes[place + 1 :])
            )
        )

    finite = [size for size in sizes if size is not None]
    return in_shells(shell, prod(finite) if len(finite) == len(sizes) else None)


def pairs_of(firsts: Enumeration[A], seconds: Enumeration[B]) -> Enumeration[tuple[A, B]]:
    """All pairs, by the later of their two positions and then in dictionary order."""
    positions = _positions([firsts.size, seconds.size])
    return Enumeration(
        lambda k: (firsts(positions(k)[0]), seconds(positions(k)[1])), positions.size
    )


def tuples_of(*factors: Enumeration[A]) -> Enumeration[tuple[A, ...]]:
    """All tuples with an entry from each factor, in the order that `pairs_of` has."""
    require(len(factors) > 0, "a tuple needs at least one factor")
    positions = _positions([factor.size for factor in factors])
    return Enumeration(
        lambda k: tuple([factors[i](at) for i, at in enumerate(positions(k))]), positions.size
    )


def sequences_of(items: Enumeration[A]) -> Enumeration[tuple[A, ...]]:
    """All finite sequences.

    Shell m holds what is new among those of length at most m over the first m items, by
    length and then in dictionary order.
    """

    def shell(m: int) -> Iterable[tuple[A, ...]]:
        known = items.first(m)
        for length in range(m + 1):
            for entries in product(range(len(known)), repeat=length):
                if length == m or m - 1 in entries:
                    yield tuple([known[k] for k in entries])

    return in_shells(shell)
