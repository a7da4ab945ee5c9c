# False at n = BIG: it(BIG, label=1): 1 is a Literal[0, 1] | None, and is neither None nor 0.
from typing import Literal

from compac.claims import assume, proof

BIG = 10**12 + 39


@proof
def it(n: int, label: Literal[0, 1] | None) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        assert label is None or label == 0


it.without("natural", "A control.")
