"""Reading a name.

Statement: `reading_order` gives each precision below the fuel, and no other.
"""

from collections.abc import Callable, Iterator

from compac.claims import assume, proof
from compac.kernel.analysis.names import reading_order


@proof(of=reading_order)
def reading_order_has_each_precision(order: Callable[[int], Iterator[int]], fuel: int) -> None:
    """The precisions that are read are just those below the fuel."""
    assume(fuel >= 0)
    read = list(order(fuel))
    assert all(0 <= n < fuel for n in read)
    assert all(n in read for n in range(fuel))


@reading_order_has_each_precision.invariant(decreases=lambda fuel, precision: fuel - precision)
def doubled_so_far(fuel: int, doubling: list[int], precision: int, yielded: list[int]) -> bool:
    return precision > 0 and yielded == doubling and all(0 <= n < fuel for n in doubling)


@reading_order_has_each_precision.control
def leaves_out_entry_0(fuel: int) -> Iterator[int]:
    """Counts from 1."""
    return iter(range(1, fuel))
