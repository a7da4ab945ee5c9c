# False at n = BIG: sign(BIG) is 1. The contract itself is true.
from collections.abc import Callable
from typing import Literal

from compac.claims import assume, proof

BIG = 10**12 + 39


def sign(m):
    return None if m == 0 else 1 if m > 0 else 0


@proof(of=sign)
def contract(sign: Callable[[int], Literal[0, 1] | None], m: int) -> None:
    assert (sign(m) is None) == (m == 0)


@proof(using=[contract])
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        assert sign(n) != 1


it.without("natural", "A control.")
contract.control(lambda m: 0, name="never_none", why="A control.")
