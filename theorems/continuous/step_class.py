"""The step class.

Statement: let the cutoffs be the computable reals, and the points all other reals. The map from
$c$ and $x$ to the label of $x > c$ is a computable presentation. The class has VC dimension
exactly 1. Its domain is totally disconnected: any two points are parted by a set that is both
open and closed, namely a hypothesis with a rational cutoff.

Why: a point is never a cutoff, so entries at precision $n$ show their order once
$2^{2-n} ≤ |x - c|$, and the label is constant near $x$. A cutoff on either side of a point gives it
either label, but none gives 1 to a point and 0 to a greater one. Between two points lies a
rational.

Not checked: the talk's domain as a set, since no input of a program lies in it. The proofs are of
any real point and any other real for the cutoff, so they cover it.

Source: the talk, the second version of the decision stump. The bound on precision is our own
derivation.

Uses: real_apartness, computable_presentations, rational_list

Contrasts with: real_classifiers_constant
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from compac.claims import assume, claim, every, proof, steps, telling, use
from compac.kernel import (
    NATURALS,
    RATIONALS,
    Done,
    FiniteClass,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    intervals,
    signed,
    thresholds,
    tolerance,
)
from compac.strategies import RealPoint, Surd, counts, sized
from compac.theorems.analysis.close_reals_look_alike import Fuel, NamedReal
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.lemmas.rational_list import the_list_is_dense
from compac.theory import NamedPoint

Step = Presentation[Rational, Rational]
STEP = thresholds()
"""Its `rule(c, x)` gives the label of x > c, and a radius round x in which that label holds."""

# `tolerance(n)` is 2^-n. In a proof a `Rational` stands for any real, and a domain is only for
# plain runs.


@proof(of=STEP, main=True, using=[tolerance_is_positive, reading_order_has_each_precision])
def named_cutoff_labels_a_named_point(step: Step, c: NamedReal, x: NamedReal, fuel: Fuel) -> None:
    """Names of $c$ and $x$ never give a wrong label, and their first $n + 1$ entries give one when
    $|x - c| ≥ 2^{2-n}$."""
    assume(fuel >= 0)
    assume(
        all(abs(z.name(n) - z.point) < tolerance(n) for z in (c, x) for n in range(fuel)),
        "each is a name of its real",
    )
    outcome = step.as_map().run(Name(lambda n: (c.name(n), x.name(n))), 0, fuel)
    if isinstance(outcome, Done):
        assert outcome.value == int(x.point > c.point)
    else:
        assert all(abs(x.point - c.point) < 4 * tolerance(n) for n in range(fuel))


named_cutoff_labels_a_named_point.control(
    replace(STEP, leeway=lambda c, x: abs(x - c)),
    name="takes_the_cutoff_as_exact",
    why="Allows for the error in the point's name, and forgets the one in the cutoff's.",
)
named_cutoff_labels_a_named_point.control(
    replace(STEP, leeway=lambda c, x: abs(x - c) / 8),
    name="waits_too_long",
    why="Asks for a wider gap than it needs, and so misses the bound on precision.",
)


@proof(of=STEP, main=True)
def vc_dimension_is_1(step: Step, x: Rational, y: Rational, c: Rational) -> None:
    """Rational cutoffs give $x$ both labels. None gives 1 to a point and 0 to a greater."""
    with steps():
        use(the_list_is_dense, x - 1, x)
        use(the_list_is_dense, x, x + 1)
    for label in (0, 1):
        assert any(step.rule(RATIONALS(k), x)[0] == label for k in every(NATURALS))
    low, high = (x, y) if x < y else (y, x)
    assert step.rule(c, low)[0] <= step.rule(c, high)[0]


BOUNDED = replace(STEP, rule=lambda c, x: intervals().rule((c, c + 2), x))
WHY_BOUNDED = "Labels only the points up to c + 2 with 1, and so has VC dimension 2."
vc_dimension_is_1.control(BOUNDED, name="bounded_steps", why=WHY_BOUNDED)


@proof(of=STEP, main=True)
def each_side_of_a_cutoff_is_open(step: Step, c: Rational, x: Rational, y: Rational) -> None:
    """Each point but the cutoff has a ball with one label, which reaches just to the cutoff.

    So both sides are closed as well.
    """
    assume(x != c, "the cutoff is no point")
    label, radius = step.rule(c, x)
    assert radius > 0
    assert radius == abs(x - c)
    if abs(y - x) < radius:
        assert y > c if label == 1 else label == 0 and y < c


each_side_of_a_cutoff_is_open.control(
    replace(STEP, rule=lambda c, x: signed(2 * (x - c))),
    name="gives_the_diameter",
    why="Gives the width of the ball for its radius, so that the ball reaches over the cutoff.",
)
each_side_of_a_cutoff_is_open.without(
    "the cutoff is no point", "On all of ℝ the label jumps at the cutoff, as in the first stump."
)


def cutoff_between(x: Name[Rational], y: Name[Rational], fuel: int) -> Outcome[Rational]:
    """A rational strictly between two reals: midway between their first disjoint entries."""
    for n in range(fuel):
        if abs(x(n) - y(n)) >= 2 * tolerance(n):
            return Done((x(n) + y(n)) / 2)
    return Pending()


@proof(of=cutoff_between, main=True, using=[tolerance_is_positive])
def rational_cutoff_parts_any_two_reals(
    between: Callable[[Name[Rational], Name[Rational], int], Outcome[Rational]],
    x: NamedReal,
    y: NamedReal,
    fuel: int,
) -> None:
    """The cutoff lies strictly between the two reals, and comes once $2^{2-n}$ is within their
    gap."""
    assume(fuel >= 0)
    assume(
        all(abs(z.name(n) - z.point) < tolerance(n) for z in (x, y) for n in every(NATURALS)),
        "each is a name of its real",
    )
    found = between(x.name, y.name, fuel)
    if isinstance(found, Done):
        assert min(x.point, y.point) < found.value < max(x.point, y.point)
    else:
        assert all(abs(x.point - y.point) < 4 * tolerance(n) for n in range(fuel))


@rational_cutoff_parts_any_two_reals.control
def allows_for_one_error(x: Name[Rational], y: Name[Rational], fuel: int) -> Outcome[Rational]:
    """Takes the midpoint as soon as the entries are 2^-n apart."""
    for n in range(fuel):
        if abs(x(n) - y(n)) >= tolerance(n):
            return Done((x(n) + y(n)) / 2)
    return Pending()


# Two names of 0, whose first entries are 1 apart.
rational_cutoff_parts_any_two_reals.pin(
    x=NamedPoint(Rational(0), Name(lambda n: Rational(0) if n else Rational(1, 2))),
    y=NamedPoint(Rational(0), Name(lambda n: Rational(0) if n else Rational(-1, 2))),
    fuel=3,
)


@claim(of=STEP)
def k_points_get_k_plus_one_labellings(
    step: Step, subset: Annotated[int, counts(1, sized(2**8 - 1, proof=2**6 - 1))]
) -> None:
    """The rational cutoffs give $k$ irrational points just the $k + 1$ labellings that never fall,
    and those have VC dimension 1.

    Bit $j$ of `subset` puts in the point $j/2 - 1 + √2/8$, named 99% high and low by turns.
    """
    places = [Rational(j, 2) - 1 for j in range(8) if subset >> j & 1]
    names = [RealPoint(Surd(place, (Rational(1, 8),)), (99, -99)).name() for place in places]
    outcomes = [[step.evaluate(c, x, 9) for x in names] for c in RATIONALS.first(39)]
    rows = [tuple(o.value for o in row if isinstance(o, Done)) for row in outcomes]
    k = len(names)
    telling(k > 1)
    assert set(rows) == {(0,) * zeros + (1,) * (k - zeros) for zeros in range(k + 1)}
    assert FiniteClass(tuple(rows)).vc_dimension() == 1


k_points_get_k_plus_one_labellings.control(BOUNDED, name="bounded_steps", why=WHY_BOUNDED)
