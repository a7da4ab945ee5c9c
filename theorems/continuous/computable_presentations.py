"""The standard classes have computable presentations.

Statement: thresholds, intervals, boxes, half-spaces and stumps are computable maps from an index
and a point to a label, on the pairs whose point is off that index's boundary. A point on no
boundary drawn by a rational index is so labelled by every rational index. The cylinders of Cantor
space label every point. The label is right whether the index is given exactly or by a name, and an
exact point off the boundary gets the label that its names do. One index is an exception: the
half-space whose numbers are all 0 gives the label 0, but only if it is given exactly.

Why: a point off the boundary is some distance from it, and a fine enough entry of its name
shows that.

Checked: labels against exact arithmetic on hidden values, at several amounts of fuel; for
thresholds, every entry that a name can have at the first precisions. Large cases have
eight or nine dimensions, and gaps near $2^{-3000}$ or numbers past $10^{±308}$.

Not checked: dimensions above 9.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk),
Definitions 3.2 and 3.3. The classes other than thresholds are our own derivation.

Uses: real_apartness

Claims by sentence:
  "are computable maps": labels_are_right_on_thresholds, labels_are_right_on_intervals,
    labels_are_right_on_boxes, labels_are_right_on_halfspaces, labels_are_right_on_stumps,
    the_last_axis_decides_a_close_call, one_entry_settles_exactly_what_it_can
  "The cylinders of Cantor space": labels_are_right_on_cylinders
  "given exactly or by a name": the_last_axis_decides_a_close_call,
    index_and_point_may_both_be_named
"""

from typing import Protocol, TypeVar

from compac.claims import assume, claim, telling
from compac.kernel import (
    Done,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    boxes,
    halfspaces,
    intervals,
    stumps,
    thresholds,
    tolerance,
)
from compac.strategies import Point
from compac.strategies.candidates.leeways import takes_the_index_as_exact
from compac.strategies.named.numbers import Fuel, OnGrid
from compac.strategies.named.presentations import (
    HARD_POINTS_BY_CLASS,
    FewEntries,
    IndexAndPoint,
    NearAPlace,
)
from compac.strategies.reference.geometry import HALFSPACES
from compac.theorems.laws._presentations import AsMap, Evaluate, label_law

Index = TypeVar("Index")
X = TypeVar("X")


def trusts_the_last_entry(
    presentation: Presentation[Index, X], index: Index, point: Name[X], fuel: int
) -> Outcome[int]:
    """Takes the finest entry that it may read for the point itself."""
    return Done(presentation.hypothesis(index)(point(fuel - 1)))


# In each class, a label read off a name is the true one, and enough fuel gives it.
labels_are_right = [
    label_law(f"labels_are_right_on_{name}", setting, cases)
    for name, (setting, cases) in HARD_POINTS_BY_CLASS.items()
]
for law in labels_are_right:
    law.control(trusts_the_last_entry)


class EvaluateAny(Protocol):
    def __call__(
        self, presentation: Presentation[Index, X], index: Index, point: Name[X], fuel: int, /
    ) -> Outcome[int]: ...


@claim(of=Presentation.evaluate)
def the_last_axis_decides_a_close_call(evaluate: EvaluateAny, near: NearAPlace) -> None:
    """A point that is close to a boundary, on either side and along the last axis, gets its true
    label in each class, whether the index is exact or named."""

    def check(
        presentation: Presentation[Index, X], index: Index, point: Point[X], label: bool
    ) -> None:
        for name in (point.name(0), point.name(1)):
            assert evaluate(presentation, index, name, near.fuel) == Done(int(label)), presentation
        both = Name(lambda n: (index, name(n)))
        assert presentation.as_map().run(both, 0, near.fuel) == Done(int(label)), presentation

    d, cutoff, last = len(near.place), near.place[-1], near.point.coordinates[-1]
    above = last.value > cutoff
    around = [side for q in near.place[:-1] for side in (q - 9, q + 9)]
    check(thresholds(), cutoff, last, above)
    for sign, ends in ((1, (cutoff, cutoff + 9)), (-1, (cutoff - 9, cutoff))):
        inside = above == (sign == 1)
        check(intervals(), ends, last, inside)
        check(boxes(d), (*around, *ends), near.point, inside)
        check(stumps(d), (Rational(d - 1), Rational(sign), cutoff), near.point, inside)
    height = Rational(sum(w * q for w, q in zip(near.weights, near.place, strict=True)))
    plane = (*near.weights, -height)
    check(halfspaces(d), plane, near.point, HALFSPACES.label(plane, near.point.value))


@the_last_axis_decides_a_close_call.control
def trusts_entry_16(
    presentation: Presentation[Index, X], index: Index, point: Name[X], fuel: int
) -> Outcome[int]:
    """Takes an entry for the point itself once it has 16 bits."""
    return Done(presentation.hypothesis(index)(point(min(fuel - 1, 16))))


@claim(of=Presentation.evaluate)
def one_entry_settles_exactly_what_it_can(
    evaluate: Evaluate[Rational, Rational], cutoff: OnGrid, entry: OnGrid, n: Fuel
) -> None:
    """A threshold gives a label just when every point within $2^{-n}$ of the entry has it."""
    outcome = evaluate(thresholds(), cutoff, Name.constant(entry), n + 1)
    above, below = entry - tolerance(n) >= cutoff, entry + tolerance(n) <= cutoff
    assert outcome == (Done(1) if above else Done(0) if below else Pending())


one_entry_settles_exactly_what_it_can.control(trusts_the_last_entry)


@claim(of=Presentation.as_map)
def index_and_point_may_both_be_named(
    as_map: AsMap, placement: IndexAndPoint, fuel: FewEntries
) -> None:
    """An exact index gives an exact point its true label. Names of the two never give another,
    and off the boundary they give that one."""
    presentation = placement.setting.presentation
    index, point = placement.index_and_point()
    label = int(placement.setting.label(index, point))
    assert presentation.hypothesis(index)(point) == label
    run = as_map(presentation).run
    assert run(placement.name(), 0, fuel) in (Done(label), Pending())
    assume(placement.is_off_the_boundary())
    assert run(placement.name(), 0, 20) == Done(label), "some fuel suffices"
    telling(fuel > 0)


index_and_point_may_both_be_named.control(takes_the_index_as_exact)
