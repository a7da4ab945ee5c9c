# False at n = BIG: [same(lambda: k) for k in range(3)][0]() is 2.
from collections.abc import Callable

from compac.claims import assume, proof

BIG = 10**12 + 39


def same(f):
    return f


@proof(of=same)
def contract(same: Callable[..., Callable[[], int]], f: Callable[[], int]) -> None:
    assert same(f)() == f()


@proof(using=[contract])
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        fs = [same(lambda: k) for k in range(3)]
        assert fs[0]() == 0


it.without("natural", "A control.")
contract.control(lambda f: lambda: f() + 1, name="one_more", why="A control.")
