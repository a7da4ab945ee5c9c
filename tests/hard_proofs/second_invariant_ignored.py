"""A second invariant on one loop, and it is false."""

from collections.abc import Callable

from compac.claims import assume, proof


def double(n: int) -> int:
    total = 0
    for _ in range(n):
        total += 2
    return total


@proof(of=double)
def doubles(f: Callable[[int], int], n: int) -> None:
    assume(n >= 0, "natural")
    assert f(n) == 2 * n


@doubles.invariant()
def first(total: int, done: int) -> bool:
    return total == 2 * done


@doubles.invariant()
def second_is_false(total: int) -> bool:
    return total < 10**400


doubles.without("natural", "Negative.")
