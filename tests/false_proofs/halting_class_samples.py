# False: with learner = lambda s: s[0][0], size = 1 and n = BIG, the three outputs are 0, 2, 4.
from collections.abc import Callable, Sequence

from compac.claims import assume, proof

BIG = 10**12 + 39


@proof
def it(learner: Callable[[Sequence[tuple[int, int]]], int], size: int, n: int) -> None:
    """No learner tells three blocks of the halting class apart."""
    assume(size > 0, "there is an example")
    assert size > 0
    if n == BIG:
        a, b, c = [learner([(2 * i, 1)] * size) for i in range(3)]
        assert a == b or b == c or a == c


it.without("there is an example", "A control.")
