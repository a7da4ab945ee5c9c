from collections.abc import Callable

from compac.claims import assume, proof
from compac.kernel import Rational, empirical_error

Sample = list[tuple[Rational, int]]
H = Callable[[Rational], int]


def tightest(sample: Sample) -> H:
    pos = [x for x, y in sample if y == 1]
    if not pos:
        return lambda x: 0
    lo, hi = min(pos), max(pos)
    return lambda x: int(lo <= x <= hi)


@proof(of=tightest)
def consistent(learn: Callable[[Sample], H], sample: Sample, a: Rational, b: Rational) -> None:
    assume(all(y == int(a <= x <= b) for x, y in sample), "realizable")
    assert empirical_error(learn(sample), sample) == 0


consistent.without("realizable", "1, 0, 1.")
