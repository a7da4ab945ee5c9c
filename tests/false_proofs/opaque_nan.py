# False at n = BIG: it(BIG, p=float('nan')); a Name's == raises.
from compac.claims import Opaque, assume, proof

BIG = 10**12 + 39


class P(Opaque):
    pass


@proof
def it(n: int, p: P) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        assert p == p


it.without("natural", "A control.")
