# False at n = BIG: head([0]) + head([1]) + head([2]) is 3, not 7. The contract is true.
from collections.abc import Callable

from compac.claims import assume, proof

BIG = 10**12 + 39


def head(xs):
    return xs[0]


@proof(of=head)
def contract(head: Callable[[list[int]], int], xs: list[int]) -> None:
    assume(len(xs) > 0)
    assert head(xs) == xs[0]


@proof(using=[contract])
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        m = n - BIG + 1
        assert head([0] * m) + head([1] * m) + head([2] * m) == 7


it.without("natural", "A control.")
contract.control(lambda xs: xs[0] + 1, name="one_more", why="A control.")
