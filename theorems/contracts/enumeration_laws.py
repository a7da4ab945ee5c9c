"""Pairs, tuples and sequences can be listed.

Statement: pairing is a bijection from $ℕ × ℕ$ to $ℕ$. From lists without repeats, the lists of
pairs, of non-empty tuples and of finite sequences hold each item once, until a finite one starts
over. Each is in the documented order.

Why: each list runs through finite shells, and each item lies in exactly one shell. For pairing the
shells are the diagonals, and diagonal $d$ starts at the triangular number of $d$.

Not checked: positions past 13,000 or so in the lists.

Source: Cantor's pairing is standard. The orders are our own choice.
"""

from collections.abc import Callable
from itertools import product
from typing import Annotated, Protocol, TypeAlias

from compac.claims import assume, claim, lemma, proof, steps, telling, use
from compac.kernel import Enumeration, pair, pairs_of, sequences_of, tuples_of, unpair
from compac.kernel.computability.enumerations import in_shells
from compac.strategies import counts, large_cases, lists, tuples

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


# Tuples and sequences.

Tuples: TypeAlias = Enumeration[tuple[int, ...]]


class Product(Protocol):
    def __call__(self, first: Enumeration[int], /, *rest: Enumeration[int]) -> Tuples: ...


def naturals_below(size: int) -> Enumeration[int]:
    """The list 0, 1, ..., size - 1. The size 0 stands for no end."""
    return Enumeration.of(range(size)) if size else Enumeration(lambda n: n)


FACTOR_SIZES = large_cases(
    lists(counts(0, 3), min_size=1, max_size=3),
    lambda draw: [draw.towards(1, 2_500), 2],
    lambda draw: [3] * draw.towards(2, 8) + [2],
    lambda draw: [1] * draw.towards(0, 300) + [0, 2],
)


@claim(of=tuples_of)
def tuples_come_in_shells(listing: Product, sizes: Annotated[list[int], FACTOR_SIZES]) -> None:
    """Tuples and pairs come by their largest position and then in dictionary order, whether their
    factors are finite or not. A finite list starts over."""
    factors = [naturals_below(size) for size in sizes]
    expected = sorted(product(*[range(size or 4) for size in sizes]), key=lambda t: (max(t), t))
    listed = listing(*factors)
    telling(len(sizes) > 1)
    assert all(listed(position) == entries for position, entries in enumerate(expected))
    assert listed.first(len(expected)) == expected
    assert listing(*factors)(len(expected) - 1) == expected[-1], "a late item may be asked first"
    assert listed.size == (None if 0 in sizes else len(expected))
    if 0 not in sizes:
        assert listing(*factors * 5).size == len(expected) ** 5
        assert listed(len(expected)) == expected[0]
    if len(sizes) == 2:
        pairs = pairs_of(*factors)
        assert (pairs.first(len(expected)), pairs.size) == (expected, listed.size)


@tuples_come_in_shells.control
def nests_pairs(first: Enumeration[int], *rest: Enumeration[int]) -> Tuples:
    """Pairs the first entry with the rest, which reaches the later entries far too slowly."""
    if not rest:
        return tuples_of(first)
    pairs = pairs_of(first, nests_pairs(*rest))
    return Enumeration(lambda k: (pairs(k)[0], *pairs(k)[1]), pairs.size)


SIZE_AND_SHELLS = large_cases(
    tuples(counts(0, 4), counts(0, 4)),
    lambda draw: (0, draw.towards(0, 5)),
    lambda draw: (2, draw.towards(0, 12)),
    lambda draw: (1, draw.towards(0, 300)),
)


@claim(of=sequences_of)
def sequences_come_in_shells(
    listing: Callable[[Enumeration[int]], Tuples],
    size_and_shells: Annotated[tuple[int, int], SIZE_AND_SHELLS],
) -> None:
    """Sequences come by the least $m$ that bounds their length and has their entries among the
    first $m$ items, then by length, and then in dictionary order."""
    size, shells = size_and_shells
    items = range(min(size or shells, shells))
    every = [s for length in range(shells + 1) for s in product(items, repeat=length)]
    expected = sorted(every, key=lambda s: (max(len(s), max(s, default=-1) + 1), len(s), s))
    telling(shells > 1)
    listed = listing(naturals_below(size))
    assert all(listed(position) == entries for position, entries in enumerate(expected))


@sequences_come_in_shells.control
def gives_each_shell_one_length(items: Enumeration[int]) -> Tuples:
    """Has only length m in shell m, and so never lists a short sequence of late items."""
    return in_shells(lambda m: product(items.first(m), repeat=m))
