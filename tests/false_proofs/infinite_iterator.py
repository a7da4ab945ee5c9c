# False at n = BIG: it(BIG, xs=itertools.count()) never ends.
from collections.abc import Iterator

from compac.claims import assume, proof

BIG = 10**12 + 39


@proof
def it(n: int, xs: Iterator[int]) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        ys = list(xs)
        assert len(ys) >= 0


it.without("natural", "A control.")
