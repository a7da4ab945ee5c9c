# False at n = BIG: it(BIG) raises ZeroDivisionError.
from compac.claims import assume, proof, telling

BIG = 10**12 + 39


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    telling(n > 0)
    assert n >= 0
    if n == BIG:
        telling(1 // (n - BIG) > 0)
        assert n > 0


it.without("natural", "A control.")
