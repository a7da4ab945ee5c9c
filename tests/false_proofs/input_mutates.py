# False at n = BIG: it(BIG, f=list.clear): f is total and always gives None, and len(xs) is 0.
from collections.abc import Callable

from compac.claims import assume, proof

BIG = 10**12 + 39


@proof
def it(n: int, f: Callable[[list[int]], None]) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        xs = [1, 2]
        f(xs)
        assert len(xs) == 2


it.without("natural", "A control.")
