# False at n = BIG: the consumer reads v(5) while gen is paused, so the second item is 5.
from compac.claims import assume, proof
from compac.kernel import Name

BIG = 10**12 + 39


def gen():
    name = Name(lambda p: p)
    yield name
    yield name.use


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        for v in gen():
            if isinstance(v, Name):
                v(5)
            else:
                assert v == 0


it.without("natural", "A control.")
