# False at n = BIG: ys is xs, so len(ys) is 1.
from compac.claims import assume, proof

BIG = 10**12 + 39


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        xs = []
        ys = (lambda len: len(xs))(lambda v: v)
        xs.append(1)
        assert len(ys) == 0


it.without("natural", "A control.")
