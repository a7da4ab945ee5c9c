from collections.abc import Callable

from compac.claims import assume, proof


def square(n: int) -> int:
    return n * n


@proof(of=square)
def is_the_square(f: Callable[[int], int], n: int) -> None:
    assume(n >= 0)
    assert f(n) == n * n


@is_the_square.control
def sums_odd_numbers(n: int) -> int:
    """This is right."""
    return sum(2 * k + 1 for k in range(n))
