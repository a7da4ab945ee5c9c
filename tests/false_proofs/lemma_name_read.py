# False at n = BIG: BIG <= 6 is false. Both lemmas are true.
from compac.claims import assume, proof, use
from compac.kernel import Name

BIG = 10**12 + 39


@proof
def square(m: int) -> None:
    assume(m >= 0, "for a control")
    assert m >= 0
    assert m * m >= 0


@proof
def lemma(m: int) -> None:
    assume(m >= 0, "for a control")
    assert m >= 0
    name = Name(lambda p: m)
    use(square, name(5))
    assert name.use == 5


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        use(lemma, n)
        assert n <= 6


it.without("natural", "A control.")
square.without("for a control", "A control.")
lemma.without("for a control", "A control.")
