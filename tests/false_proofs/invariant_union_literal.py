# False at n = BIG: last(50) is 1. The invariant itself is true.
from typing import Literal

from compac.claims import assume, proof

BIG = 10**12 + 39


def last(m):
    seen = None
    for k in range(m):
        seen = k % 2
    return seen


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        assert last(n - BIG + 50) != 1


@it.invariant(of=last)
def holds(seen: Literal[0, 1] | None) -> bool:
    return True


it.without("natural", "A control.")
