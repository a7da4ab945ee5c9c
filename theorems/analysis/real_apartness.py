"""Two different reals can be told apart.

Statement: from names $a$ and $b$ of reals $x$ and $y$, report an order at the first $n$ with
$|a(n) - b(n)| ≥ 2^{1-n}$. That order is right, equal reals never get one, and different reals
get one by the first $n$ with $2^{2-n} ≤ |x - y|$.

Why: each entry is less than $2^{-n}$ from its real, so the gap between entries is less than
$2^{1-n}$ from the true gap.

Not checked: that a given name keeps within its tolerances, which no run can show. That the report
comes at the first such $n$: only its order and its time are asserted.

Source: the talk, the remark after the definition of a computable real. The bound on fuel is ours.

Contrasts with: real_equality_undecidable
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from compac.claims import assume, claim, every, proof, telling
from compac.kernel import NATURALS, Done, Name, Outcome, Pending, Rational, compare, tolerance
from compac.strategies import (
    Domain,
    Draw,
    RealPoint,
    domain,
    indices,
    named_reals,
    real_points,
    sized,
)
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theory import NamedPoint

Compare = Callable[[Name[Rational], Name[Rational], int], Outcome[int]]
"""The sign of $x - y$, from as many entries of their names as there is fuel."""


# The proof is of any two reals, since the prover lets an unknown `Rational` be any real.
# `named_reals` says only what its plain runs draw. `tolerance(n)` is 2^-n.
@proof(of=compare, using=[tolerance_is_positive], main=True)
def any_two_reals_are_told_apart(
    apart: Compare,
    x: Annotated[NamedPoint[Rational], named_reals()],
    y: Annotated[NamedPoint[Rational], named_reals()],
    fuel: int,
) -> None:
    """An order that is reported is right, so equal reals never get one. The comparison is pending
    only if the two are less than $2^{2-n}$ apart, for each $n$ below the fuel."""
    assume(fuel >= 0)
    assume(
        all(abs(z.name(n) - z.point) < tolerance(n) for z in (x, y) for n in every(NATURALS)),
        "each is a name of its real",
    )
    order, gap = apart(x.name, y.name, fuel), x.point - y.point
    if isinstance(order, Done):
        assert (order.value == 1 and gap > 0) or (order.value == -1 and gap < 0)
    else:
        assert all(abs(gap) < 4 * tolerance(n) for n in range(fuel))


ZERO = NamedPoint(Rational(0), Name.constant(Rational(0)))
any_two_reals_are_told_apart.pin(x=ZERO, y=ZERO, fuel=3)


@domain("two reals, each {points}")
def close_pairs(draw: Draw, points: Domain[RealPoint]) -> tuple[RealPoint, RealPoint]:
    """Two reals whose names are off by up to 99% of the tolerance. Exhaustive checking takes any
    multiples of 1/1000000, and a search irrationals that are equal, or from 2^-38 to 5 apart."""
    x, y = draw(points), draw(points)
    if not draw.searching:
        return x, y
    gap = draw.integer(-5, 5) * tolerance(draw.choice((0, 1, 2, 3, 5, 38)))
    return x, replace(y, value=x.value + gap)


@claim(of=compare)
def order_is_right_and_comes_in_time(
    apart: Compare,
    pair: Annotated[tuple[RealPoint, RealPoint], close_pairs(real_points())],
    n: Annotated[int, indices(sized(44, proof=10))],
) -> None:
    """Entries 0 to $n$ of two names never give a wrong order, and settle a gap of $2^{2-n}$."""
    x, y = pair
    order = apart(x.name(), y.name(), n + 1)
    telling(isinstance(order, Done))
    if isinstance(order, Pending):
        assert abs(x.value - y.value) < 4 * tolerance(n)
    elif order.value == 1:
        assert x.value > y.value
    else:
        assert order.value == -1 and x.value < y.value


@any_two_reals_are_told_apart.control
@order_is_right_and_comes_in_time.control
def allows_for_one_error(a: Name[Rational], b: Name[Rational], fuel: int) -> Outcome[int]:
    """Forgets that both names may be off."""
    for n in range(fuel):
        if abs(a(n) - b(n)) >= tolerance(n):
            return Done(1 if a(n) > b(n) else -1)
    return Pending()


@any_two_reals_are_told_apart.control
@order_is_right_and_comes_in_time.control
def waits_too_long(a: Name[Rational], b: Name[Rational], fuel: int) -> Outcome[int]:
    """Is an entry behind, and so misses the bound on fuel."""
    return compare(a, b, max(fuel - 1, 0))
