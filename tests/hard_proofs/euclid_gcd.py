from collections.abc import Callable
from math import gcd

from compac.claims import assume, proof


def euclid(a: int, b: int) -> int:
    x, y = a, b
    while y != 0:
        x, y = y, x % y
    return x


@proof(of=euclid)
def is_gcd(f: Callable[[int, int], int], a: int, b: int) -> None:
    assume(a >= 0 and b >= 0)
    assert f(a, b) == gcd(a, b)


@is_gcd.invariant(decreases=lambda y: y)
def inv(a: int, b: int, x: int, y: int) -> bool:
    return x >= 0 and y >= 0 and gcd(x, y) == gcd(a, b)


is_gcd.control(lambda a, b: min(a, b), name="minimum", why="Takes the smaller.")
