# False at n = BIG: entry(5) raises, so nothing is stored and name.use is 0.
from compac.claims import assume, proof
from compac.kernel import Name

BIG = 10**12 + 39


def entry(p):
    if p > 3:
        raise ValueError("too fine")
    return 0


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        name = Name(entry)
        try:
            name(5)
        except ValueError:
            pass
        assert name.use == 5


it.without("natural", "A control.")
