# False at n = BIG: A(-BIG) raises ValueError.
from dataclasses import dataclass

from compac.claims import assume, proof

BIG = 10**12 + 39


class Positive:
    def __get__(self, obj, kind=None):
        return 1 if obj is None else obj._x

    def __set__(self, obj, value):
        if value <= 0:
            raise ValueError("not positive")
        obj._x = value


@dataclass
class A:
    x: int = Positive()


@proof
def it(n: int) -> None:
    assume(n >= 0, "natural")
    assert n >= 0
    if n == BIG:
        a = A(-n)
        assert a is not None


it.without("natural", "A control.")
