# False at n = BIG: CONST.get() is 2.
from dataclasses import dataclass

from compac.claims import assume, proof

BIG = 10**12 + 39


@dataclass(frozen=True)
class A:
    x: int

    def __post_init__(self):
        object.__setattr__(self, "get", lambda: 2)

    def get(self):
        return 1


CONST = A(0)


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        assert CONST.get() == 1


it.without("natural", "A control.")
