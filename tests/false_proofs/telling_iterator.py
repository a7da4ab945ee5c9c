# False at n = BIG: any(...) reads 0 and 1, so sum(ks) is 2.
from compac.claims import assume, proof, telling

BIG = 10**12 + 39


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    telling(n > 0)
    assert n >= 0
    if n == BIG:
        ks = (k for k in range(3))
        telling(any(k > 0 for k in ks))
        assert sum(ks) == 3


it.without("natural", "A control.")
