"""The step class.

Statement: let the cutoffs be the computable reals, and the points all other reals. The map from
$c$ and $x$ to the label of $x > c$ is a computable presentation. The class has VC dimension
exactly 1. Its domain is totally disconnected: any two points are parted by a set that is both
open and closed, namely a hypothesis with a rational cutoff.

Why: a point is never a cutoff, so entries at precision $n$ show their order once
$2^{2-n} ≤ |x - c|$, and the label is constant near $x$. A cutoff on either side of a point gives it
either label, but none gives 1 to a point and 0 to a greater one. Between two points lies a
rational.

Checked: with no bound, the rational between any two reals. By search: labels, and the precision
that they need, when cutoff and point are both known only by names; the labellings of one point, of
two, and of up to eight; the rational between two named points, and the open ball on which a label
is constant.

Not checked: the talk's domain itself, in which no input of a program lies. The same program runs
here on exactly known points that differ from the cutoff.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
second version of the decision stump. The bound on precision is our own derivation.

Uses: real_apartness, computable_presentations

Contrasts with: real_classifiers_constant

Claims by sentence:
  "is a computable presentation": a_named_cutoff_labels_a_named_point
  "VC dimension exactly 1": one_point_is_shattered_and_no_two_are,
    k_points_get_k_plus_one_labellings
  "totally disconnected": a_rational_cutoff_parts_any_two_points, each_side_of_a_cutoff_is_open,
    any_two_reals_are_parted
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from compac.claims import assume, claim, every, proof, telling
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
from compac.strategies.named.numbers import OnGrid
from compac.strategies.named.proofs import ZERO, NamedNumber
from compac.strategies.named.step import CoarseEntry, RisingIrrationals, TwoRealPoints
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theory.standard_learners import cutoff_between

Step: TypeAlias = Presentation[Rational, Rational]
Separate: TypeAlias = Callable[[Name[Rational], Name[Rational], int], Outcome[Rational]]

STEP = thresholds()


@claim(of=STEP)
def a_named_cutoff_labels_a_named_point(step: Step, pair: TwoRealPoints, n: CoarseEntry) -> None:
    """Names of $c$ and $x$ never give a wrong label, and their first $n + 1$ entries give one when
    $|x - c| ≥ 2^{2-n}$."""
    c, x = pair
    cutoff, point = c.name(), x.name()
    outcome = step.as_map().run(Name(lambda k: (cutoff(k), point(k))), 0, n + 1)
    telling(isinstance(outcome, Done))
    if isinstance(outcome, Done):
        assert outcome.value in (0, 1)
        assert x.value > c.value if outcome.value == 1 else x.value < c.value
    else:
        assert abs(x.value - c.value) < 4 * tolerance(n)


a_named_cutoff_labels_a_named_point.control(
    replace(STEP, leeway=lambda c, x: abs(x - c)),
    name="takes_the_cutoff_as_exact",
    why="Allows for the error in the point's name, and forgets the one in the cutoff's.",
)
a_named_cutoff_labels_a_named_point.control(
    replace(STEP, leeway=lambda c, x: abs(x - c) / 8),
    name="waits_too_long",
    why="Asks for a wider gap than it needs, and so misses the bound on precision.",
)


@claim(of=STEP)
def one_point_is_shattered_and_no_two_are(
    step: Step, x: Rational, y: Rational, c: Rational
) -> None:
    """The cutoffs $x ± 1$ give $x$ both labels. No cutoff gives 1 to a point and 0 to a greater."""
    assert [step.rule(x + side, x)[0] for side in (1, -1)] == [0, 1]
    low, high = (x, y) if x < y else (y, x)
    telling(low < high)
    assert step.rule(c, low)[0] <= step.rule(c, high)[0]


_BOUNDED = replace(STEP, rule=lambda c, x: intervals().rule((c, c + 2), x))
_WHY_BOUNDED = "Labels only the points up to c + 2 with 1, and so has VC dimension 2."
one_point_is_shattered_and_no_two_are.control(_BOUNDED, name="bounded_steps", why=_WHY_BOUNDED)


@claim(of=STEP)
def k_points_get_k_plus_one_labellings(step: Step, points: RisingIrrationals) -> None:
    """The rational cutoffs give $k$ irrational points just the $k + 1$ labellings that never fall,
    and those have VC dimension 1."""
    names, k = [point.name() for point in points], len(points)
    outcomes = [[step.evaluate(c, x, 9) for x in names] for c in RATIONALS.first(39)]
    rows = [tuple(o.value for o in row if isinstance(o, Done)) for row in outcomes]
    telling(k > 1)
    assert set(rows) == {(0,) * zeros + (1,) * (k - zeros) for zeros in range(k + 1)}
    assert FiniteClass(tuple(rows)).vc_dimension() == 1


k_points_get_k_plus_one_labellings.control(_BOUNDED, name="bounded_steps", why=_WHY_BOUNDED)


@claim(of=cutoff_between)
def a_rational_cutoff_parts_any_two_points(
    separate: Separate, pair: TwoRealPoints, n: CoarseEntry
) -> None:
    """A cutoff found for two points lies strictly between them, and one is found by precision $n$
    if they are $2^{2-n}$ apart."""
    x, y = pair
    cutoff = separate(x.name(), y.name(), n + 1)
    telling(isinstance(cutoff, Done))
    if isinstance(cutoff, Done):
        c = cutoff.value
        assert (x.value < c) & (y.value > c) | (x.value > c) & (y.value < c)
    else:
        assert abs(x.value - y.value) < 4 * tolerance(n)


@a_rational_cutoff_parts_any_two_points.control
def allows_for_one_error(x: Name[Rational], y: Name[Rational], fuel: int) -> Outcome[Rational]:
    """Takes the midpoint as soon as the entries are 2^-n apart."""
    clear = (n for n in range(fuel) if abs(x(n) - y(n)) >= tolerance(n))
    return next((Done((x(n) + y(n)) / 2) for n in clear), Pending())


@claim(of=STEP)
def each_side_of_a_cutoff_is_open(step: Step, c: OnGrid, x: OnGrid, y: OnGrid) -> None:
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


@proof(of=cutoff_between, using=[tolerance_is_positive])
def any_two_reals_are_parted(
    between: Callable[[Name[Rational], Name[Rational], int], Outcome[Rational]],
    x: NamedNumber,
    y: NamedNumber,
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


any_two_reals_are_parted.pin(x=ZERO, y=ZERO, fuel=3)


@any_two_reals_are_parted.control
def halves_the_first_entries(x: Name[Rational], y: Name[Rational], fuel: int) -> Outcome[Rational]:
    """Doesn't wait until the entries are far enough apart."""
    return Done((x(0) + y(0)) / 2)
