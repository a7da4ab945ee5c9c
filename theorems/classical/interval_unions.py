"""Unions of k intervals have VC dimension 2k.

Statement: on the line, unions of $k$ open intervals shatter $2k$ points, and no more.

Why: a labelling needs an interval for each run of 1s, and $2k + 1$ points can have $k + 1$ runs.

Not checked: more than three intervals. Points other than $0, 1, 2, …$, though only their order
matters.

Source: a standard exercise. The claim is our own derivation.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations_with_replacement
from typing import Annotated

from compac.claims import claim
from compac.kernel import FiniteClass, Rational, intervals
from compac.strategies import counts


@cache
def unions(k: int, n: int) -> FiniteClass:
    """The unions of k intervals on the points 0 to n - 1, with their ends halfway between those."""
    rule, rows = intervals().rule, []  # the rule gives a label and a radius
    halfway = [Rational(2 * j - 1, 2) for j in range(n + 1)]
    for ends in combinations_with_replacement(halfway, 2 * k):
        parts = [ends[2 * j : 2 * j + 2] for j in range(k)]
        rows.append(tuple(max(rule(part, Rational(x))[0] for part in parts) for x in range(n)))
    return FiniteClass(tuple(set(rows)))


@claim(of=unions, main=True)
def dimension_is_2k(
    unions: Callable[[int, int], FiniteClass],
    k: Annotated[int, counts(1, 3)],
    more: Annotated[int, counts(0, 1)],
) -> None:
    """Unions of $k$ intervals have VC dimension $2k$ on $2k$ points, and on $2k + 1$ too."""
    assert unions(k, 2 * k + more).vc_dimension() == 2 * k


dimension_is_2k.control(lambda k, n: unions(1, n), name="hull", why="Fills in the gaps of a union.")
