from collections.abc import Callable

from compac.claims import every, exhibit, proof, some, steps
from compac.kernel import NATURALS, EnumerableSet


def union(a: EnumerableSet, b: EnumerableSet) -> EnumerableSet:
    return EnumerableSet(lambda s: a.at_stage(s // 2) if s % 2 == 0 else b.at_stage(s // 2))


def member(a: EnumerableSet, n: int) -> bool:
    return any(a.at_stage(s) == n for s in every(NATURALS))


@proof(of=union)
def is_the_union(
    u: Callable[[EnumerableSet, EnumerableSet], EnumerableSet],
    a: EnumerableSet,
    b: EnumerableSet,
    n: int,
) -> None:
    c = u(a, b)
    with steps():
        if member(a, n):
            exhibit(2 * some(s for s in every(NATURALS) if a.at_stage(s) == n))
        if member(b, n):
            exhibit(2 * some(s for s in every(NATURALS) if b.at_stage(s) == n) + 1)
    assert member(c, n) == (member(a, n) or member(b, n))


@is_the_union.control
def forgets_to_halve(a: EnumerableSet, b: EnumerableSet) -> EnumerableSet:
    """Skips half of each."""
    return EnumerableSet(lambda s: a.at_stage(s) if s % 2 == 0 else b.at_stage(s))
