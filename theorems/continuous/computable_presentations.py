"""The standard classes have computable presentations.

Statement: thresholds, intervals, boxes, half-spaces and stumps are computable maps from an index
and a point to a label, on the pairs whose point is off that index's boundary. A point on no
boundary drawn by a rational index is so labelled by every rational index. The cylinders of Cantor
space label every point. The label is right whether the index is given exactly or by a name, and an
exact point off the boundary gets the label that its names do. One index is an exception: the
half-space whose numbers are all 0 gives the label 0, but only if it is given exactly.

Why: a point off the boundary is some distance from it, and a fine enough entry of its name
shows that.

Not checked: dimensions above 3, though `class_laws` tries up to 9. That a name of the exceptional
half-space never gets a label.

Source: the talk, Definitions 3.2 and 3.3. The classes other than thresholds are our own derivation.

Uses: real_apartness
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Annotated, Protocol, TypeVar

from compac.claims import Claim, claim, telling
from compac.kernel import (
    Done,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Realizer,
    Vector,
    thresholds,
    tolerance,
)
from compac.strategies import (
    Point,
    Setting,
    boundary_cases,
    box_setting,
    counts,
    cylinder_setting,
    grid_rationals,
    halfspace_setting,
    indices,
    interval_setting,
    lists,
    sampled_from,
    sized,
    stump_setting,
    threshold_setting,
)
from compac.strategies.candidates.leeways import takes_the_index_as_exact

Index = TypeVar("Index")
X = TypeVar("X")
Evaluate = Callable[[Presentation[Index, X], Index, Name[X], int], Outcome[int]]


def labels_are_right(
    name: str, setting: Setting[Index, X], reach: int
) -> Claim[Evaluate[Index, X]]:
    """The claim, for one class. `setting.label` is that class's definition, in exact arithmetic.

    An index is one of about its first `reach` ideal points, and a point is near its boundary.
    """

    @claim(
        of=Presentation.evaluate,
        name=f"labels_are_right_on_{name}",
        main=True,
        no_crosshair="it tries hundreds of indices, each at many precisions",
    )
    def on_one_class(
        evaluate: Evaluate[Index, X],
        case: Annotated[tuple[Index, Point[X]], boundary_cases(setting, reach)],
    ) -> None:
        """On either of two names of a point, a run is pending until it has enough fuel, and from
        then on gives the true label."""
        index, point = case
        right = Done(int(setting.label(index, point.value)))
        for variant in (0, 1):
            outcomes = [
                evaluate(setting.presentation, index, point.name(variant), fuel)
                for fuel in (1, 2, 3, 5, 9, 12, 130)
            ]
            assert right in outcomes, "some fuel suffices"
            first = outcomes.index(right)
            assert outcomes == [Pending()] * first + [right] * (len(outcomes) - first)

    on_one_class.control(trusts_the_last_entry)
    return on_one_class


def trusts_the_last_entry(
    presentation: Presentation[Index, X], index: Index, point: Name[X], fuel: int
) -> Outcome[int]:
    """Takes the finest entry that it may read for the point itself."""
    return Done(presentation.hypothesis(index)(point(fuel - 1)))


on_each_class = [
    labels_are_right("thresholds", threshold_setting(), reach=100),
    labels_are_right("intervals", interval_setting(), reach=300),
    labels_are_right("boxes", box_setting(2), reach=1000),
    labels_are_right("halfspaces", halfspace_setting(3), reach=1000),
    labels_are_right("stumps", stump_setting(2), reach=100),
    labels_are_right("cylinders", cylinder_setting(), reach=100),
]


class AsMap(Protocol):
    def __call__(self, given: Presentation[Index, X], /) -> Realizer[tuple[Index, X], int]: ...


@claim(of=Presentation.as_map, main=True)
def named_index_gives_the_true_label(
    as_map: AsMap,
    quarters: Annotated[list[int], lists(counts(-8, 8), min_size=6, max_size=6)],
    errors: Annotated[list[int], lists(sampled_from((99, -99), "±99"), min_size=6, max_size=6)],
    fuel: Annotated[int, counts(0, 6)],
) -> None:
    """An exact index gives an exact point its true label. Names of the two never give another,
    and off the boundary they give that one.

    The first two quarters make a point, and the others an index. In their name each number is off
    by its error, in percent of the tolerance.
    """

    def moved(steps: Sequence[int], unit: Rational) -> Vector:
        return tuple(Rational(k, 4) + unit * step for k, step in zip(quarters, steps, strict=True))

    def check(setting: Setting[Index, X], split: Callable[[Vector], tuple[Index, X]]) -> None:
        index, point = split(tuple(Rational(k, 4) for k in quarters))
        label = int(setting.label(index, point))
        assert setting.presentation.hypothesis(index)(point) == label
        name = Name(lambda n: split(moved(errors, tolerance(n) / 100)))
        run = as_map(setting.presentation).run
        assert run(name, 0, fuel) in (Done(label), Pending())
        # Among quarters, a point is off the boundary if no move of the index by 2^-7 relabels it.
        nearby = (split(moved((0, 0, *way), tolerance(7))) for way in product((1, -1), repeat=4))
        if len({bool(setting.label(*pair)) for pair in nearby}) == 1:
            assert run(name, 0, 20) == Done(label), "some fuel suffices"

    telling(fuel > 0)
    check(threshold_setting(), lambda q: (q[2], q[0]))
    check(interval_setting(), lambda q: (q[2:4], q[0]))
    check(box_setting(2), lambda q: (q[2:], q[:2]))
    check(halfspace_setting(2), lambda q: (q[2:5], q[:2]))
    check(stump_setting(2), lambda q: ((Rational(1), Rational(-1), q[2]), q[:2]))


named_index_gives_the_true_label.control(takes_the_index_as_exact)


@claim(of=Presentation.evaluate)
def one_entry_settles_exactly_what_it_can(
    evaluate: Evaluate[Rational, Rational],
    cutoff: Annotated[Rational, grid_rationals()],
    entry: Annotated[Rational, grid_rationals()],
    n: Annotated[int, indices(sized(24, proof=8))],
) -> None:
    """A threshold gives a label just when every point within $2^{-n}$ of the entry has it."""
    outcome = evaluate(thresholds(), cutoff, Name.constant(entry), n + 1)
    above, below = entry - tolerance(n) >= cutoff, entry + tolerance(n) <= cutoff
    assert outcome == (Done(1) if above else Done(0) if below else Pending())


one_entry_settles_exactly_what_it_can.control(trusts_the_last_entry)
