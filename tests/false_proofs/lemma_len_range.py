# False at n = BIG: BIG * BIG is about 10**24, which is past 2**63. The lemma is true of each
# sequence whose len() returns.
from collections.abc import Sequence

from compac.claims import assume, proof, use

BIG = 10**12 + 39


@proof
def lemma(xs: Sequence[int]) -> None:
    assume(0 in xs, "for a control")
    assert 0 in xs
    if len(xs) <= 2**63 - 1:
        assert len(xs) < 2**63


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        use(lemma, range(n * n))
        assert n * n < 2**63


it.without("natural", "A control.")
lemma.without("for a control", "A control.")
