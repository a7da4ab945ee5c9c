"""Two different reals can be told apart.

Statement: from names $a$ and $b$ of reals $x$ and $y$, report an order at the first $n$ with
$|a(n) - b(n)| ≥ 2^{1-n}$. That order is right, equal reals never get one, and different reals
get one by the first $n$ with $2^{2-n} ≤ |x - y|$.

Why: each entry is less than $2^{-n}$ from its real, so the gap between entries is less than
$2^{1-n}$ from the true gap.

Checked: with no bound, all three parts, for any two reals and any names of them. By search: the
same, on names that err by nearly their whole allowance, of numbers that may be huge or tiny.

Not checked: that a given name keeps within its tolerances, which no run can show.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
remark after the definition of a computable real. The bound on fuel is our own derivation.

Contrasts with: real_equality_undecidable

Claims by sentence:
  "That order is right": order_is_right_and_comes_in_time, any_two_reals_are_told_apart
"""

from collections.abc import Callable

from compac.claims import assume, claim, every, proof, telling
from compac.kernel import NATURALS, Done, Name, Outcome, Pending, Rational, compare, tolerance
from compac.strategies.named.analysis import LastEntry, TwoReals
from compac.strategies.named.proofs import ZERO, NamedNumber
from compac.theorems.contracts.rational_laws import tolerance_is_positive


@claim(of=compare)
def order_is_right_and_comes_in_time(
    apart: Callable[[Name[Rational], Name[Rational], int], Outcome[int]],
    pair: TwoReals,
    n: LastEntry,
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


def _first_order(a: Name[Rational], b: Name[Rational], fuel: int, errors: int) -> Outcome[int]:
    """The order of the first entries that are at least that many allowances apart."""
    gaps = (a(n) - b(n) for n in range(fuel) if abs(a(n) - b(n)) >= errors * tolerance(n))
    return next((Done(1 if gap > 0 else -1) for gap in gaps), Pending())


@order_is_right_and_comes_in_time.control
def allows_for_one_error(a: Name[Rational], b: Name[Rational], fuel: int) -> Outcome[int]:
    """Forgets that both names may be off."""
    return _first_order(a, b, fuel, errors=1)


@order_is_right_and_comes_in_time.control
def waits_too_long(a: Name[Rational], b: Name[Rational], fuel: int) -> Outcome[int]:
    """Asks for a wider gap than it needs, and so misses the bound on fuel."""
    return _first_order(a, b, fuel, errors=4)


@proof(of=compare, using=[tolerance_is_positive])
def any_two_reals_are_told_apart(
    apart: Callable[[Name[Rational], Name[Rational], int], Outcome[int]],
    x: NamedNumber,
    y: NamedNumber,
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


any_two_reals_are_told_apart.control(allows_for_one_error)
any_two_reals_are_told_apart.control(waits_too_long)
any_two_reals_are_told_apart.pin(x=ZERO, y=ZERO, fuel=3)
