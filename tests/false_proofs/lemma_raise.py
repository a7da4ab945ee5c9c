# False at n = BIG: xs is [-1], so xs[0] >= 0 fails. The lemma itself is true.
from compac.claims import assume, proof, use

BIG = 10**12 + 39


def validate(xs):
    for x in xs:
        if x < 0:
            raise ValueError("negative")


@proof
def lemma(xs: list[int]) -> None:
    assume(len(xs) > 0, "for a control")
    assert len(xs) > 0
    try:
        validate(xs)
    except ValueError:
        return
    assert all(x >= 0 for x in xs)


@lemma.invariant(of=validate)
def so_far(xs: list[int], done: int) -> bool:
    return all(xs[j] >= 0 for j in range(done))


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        xs = [-1] * (n - BIG + 1)
        use(lemma, xs)
        assert xs[0] >= 0


it.without("natural", "A control.")
lemma.without("for a control", "A control.")
