"""The standard classes have computable presentations.

Statement: thresholds, intervals, boxes, half-spaces and stumps are computable maps from an index
and a point to a label, on the pairs whose point is off that index's boundary. A point on no
boundary drawn by a rational index is so labelled by every rational index. The cylinders of Cantor
space label every point. The label is right whether the index is given exactly or by a name, and an
exact point off the boundary gets the label that its names do. One index is an exception: the
half-space whose numbers are all 0 gives the label 0, but only if it is given exactly.

Why: a point off the boundary is some distance from it, and a fine enough entry of its name
shows that.

Not checked: here, boxes and stumps in any dimension but 2, half-spaces in any but 2 and 3, indices
past those that the claims draw, and named indices that are not rational. `class_promises` proves
for all of those that a radius and a leeway are true, and that a radius is positive on the domain.

Source: the talk, Definitions 3.2 and 3.3. The classes other than thresholds are our own derivation.

Uses: real_apartness
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle, islice, product
from typing import Annotated, Protocol, TypeVar

from compac.claims import Claim, claim
from compac.kernel import (
    Bits,
    Done,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Realizer,
    Vector,
    cylinders,
    thresholds,
    tolerance,
)
from compac.strategies import (
    CantorPoint,
    Domain,
    Draw,
    Point,
    RealPoint,
    Setting,
    Surd,
    VectorPoint,
    boundary_cases,
    box_setting,
    cantor_points,
    counts,
    cylinder_setting,
    domain,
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


@domain("-1, 0 or 1, ± the root of a prime over 1024, named 99% high and low by turns")
def near_integers(draw: Draw, axis: int) -> RealPoint:
    """An irrational. Each axis has its own prime, so a point is on no rational hyperplane."""
    roots = (Rational(0),) * axis + (Rational(draw.choice((1, -1)), 1024),)
    return RealPoint(Surd(Rational(draw.choice((0, 1, -1))), roots), errors=(99, -99))


@domain("{dimension} coordinates, each -1, 0 or 1, ± the root of a prime over 1024")
def vectors(draw: Draw, dimension: int) -> VectorPoint:
    return VectorPoint(tuple(draw(near_integers(axis)) for axis in range(dimension)))


@domain("one of the first {reach} ideal indices, and {points}")
def cases(
    draw: Draw, setting: Setting[Index, X], points: Domain[Point[X]], reach: int
) -> tuple[Index, Point[X]]:
    """One of the first `reach` ideal indices, and one of `points`. A search goes up to twice as
    far, and takes instead a point on either side of that index's boundary, often very near."""
    if draw.searching:
        return draw(boundary_cases(setting, reach))
    return setting.presentation.indices.ideal_points(draw.index(reach)), draw(points)


def labels_are_right(
    name: str, setting: Setting[Index, X], points: Domain[Point[X]], reach: int
) -> Claim[Evaluate[Index, X]]:
    """The claim, for one class. A setting holds the class's `presentation`, and its definition
    `label`, which works in exact arithmetic on a point's `value`."""

    @claim(
        of=Presentation.evaluate,
        name=f"labels_are_right_on_{name}",
        main=True,
        no_crosshair="it tries many indices, each at many precisions",
    )
    def on_one_class(
        evaluate: Evaluate[Index, X],
        case: Annotated[tuple[Index, Point[X]], cases(setting, points, reach)],
    ) -> None:
        """On either of two names of a point, a run is pending until it has enough fuel, and from
        then on gives the true label. A real's two names err on opposite sides. Entry $n$ of a
        string's is its first $n + 1$ bits, with or without one wrong bit after them."""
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


STRINGS = cantor_points(length=4)
"""Any four bits, and then 0101... for ever."""

on_each_class = [
    labels_are_right("thresholds", threshold_setting(), near_integers(0), reach=100),
    labels_are_right("intervals", interval_setting(), near_integers(0), reach=300),
    labels_are_right("boxes", box_setting(dimension=2), vectors(2), reach=sized(1000, proof=150)),
    labels_are_right(
        "halfspaces", halfspace_setting(dimension=3), vectors(3), reach=sized(1000, proof=16)
    ),
    labels_are_right("stumps", stump_setting(dimension=2), vectors(2), reach=sized(100, proof=28)),
    labels_are_right("cylinders", cylinder_setting(), STRINGS, reach=100),
]


class AsMap(Protocol):
    def __call__(self, given: Presentation[Index, X], /) -> Realizer[tuple[Index, X], int]: ...


QUARTER = counts(sized(-8, proof=-1), sized(8, proof=1))
ERROR = sampled_from((99, -99), "±99")
POINT_ERRORS = lists(ERROR, min_size=sized(2, proof=1), max_size=sized(2, proof=1))
INDEX_ERRORS = lists(ERROR, min_size=sized(4, proof=1), max_size=sized(4, proof=1))


@claim(of=Presentation.as_map, main=True)
def named_index_gives_the_true_label(
    as_map: AsMap,
    quarters: Annotated[list[int], lists(QUARTER, min_size=6, max_size=6)],
    point_errors: Annotated[list[int], POINT_ERRORS],
    index_errors: Annotated[list[int], INDEX_ERRORS],
) -> None:
    """An exact index gives an exact point its true label. Names of the two never give another. Off
    the boundary they give that one, and on it none.

    The first two quarters make a point, and the others an index. In their name each number is off
    by its error, in percent of `tolerance(n)`, which is $2^{-n}$. A lone error serves for all the
    numbers. `run` takes a name, a precision, which a label ignores, and fuel.
    """
    errors = [*islice(cycle(point_errors), 2), *islice(cycle(index_errors), 4)]

    def moved(steps: Sequence[int], unit: Rational) -> Vector:
        return tuple(Rational(k, 4) + unit * step for k, step in zip(quarters, steps, strict=True))

    exact = tuple(Rational(k, 4) for k in quarters)
    entries = Name(lambda n: moved(errors, tolerance(n) / 100))
    # Among quarters, a point is off the boundary if no move of the index by 2^-7 relabels it.
    nearby = [moved((0, 0, *way), tolerance(7)) for way in product((1, -1), repeat=4)]

    def check(setting: Setting[Index, X], split: Callable[[Vector], tuple[Index, X]]) -> None:
        index, point = split(exact)
        label = int(setting.label(index, point))
        assert setting.presentation.hypothesis(index)(point) == label
        run, name = as_map(setting.presentation).run, Name(lambda n: split(entries(n)))
        is_off = len({bool(setting.label(*pair)) for pair in set(map(split, nearby))}) == 1
        final = Done(label) if is_off else Pending()
        assert run(name, 0, 20) == final
        assert all(run(name, 0, fuel) in (final, Pending()) for fuel in range(7))

    def check_stump(*, feature: int, sign: int) -> None:
        check(stump_setting(2), lambda q: ((Rational(feature), Rational(sign), q[2]), q[:2]))

    check(threshold_setting(), lambda q: (q[2], q[0]))
    check(interval_setting(), lambda q: (q[2:4], q[0]))
    check(box_setting(dimension=2), lambda q: (q[2:], q[:2]))
    check(halfspace_setting(dimension=2), lambda q: (q[2:5], q[:2]))
    for feature, sign in product((0, 1), (1, -1)):
        check_stump(feature=feature, sign=sign)


# The half-space whose numbers are all 0: each point is on its boundary.
named_index_gives_the_true_label.pin(
    quarters=[1, -1, 0, 0, 0, 0], point_errors=[99, -99], index_errors=[99, -99, 99, 99]
)
named_index_gives_the_true_label.control(takes_the_index_as_exact)


@claim(of=Presentation.as_map, main=True)
def named_cylinder_gives_the_true_label(
    as_map: AsMap,
    start: Annotated[Bits, lists(counts(0, 1), max_size=sized(6, proof=4)).map(tuple)],
    x: Annotated[CantorPoint, STRINGS],
) -> None:
    """A cylinder labels each point by whether it begins with `start`: exactly, or from names once
    there is fuel enough. Indices are discrete, so the only name of one is constant."""
    bits, entries = tuple(map(x.bit, range(len(start)))), x.name()
    label = int(bits == start)
    assert cylinders().hypothesis(start)(bits) == label
    run, name = as_map(cylinders()).run, Name(lambda n: (start, entries(n)))
    assert run(name, 0, 20) == Done(label)
    assert all(run(name, 0, fuel) in (Done(label), Pending()) for fuel in range(7))


@named_cylinder_gives_the_true_label.control
def trusts_the_first_entry(given: Presentation[Index, X], /) -> Realizer[tuple[Index, X], int]:
    """Takes every label to hold within the distance 1."""
    return replace(given, leeway=lambda *_: Rational(1)).as_map()


@claim(of=Presentation.evaluate)
def one_entry_settles_exactly_what_it_can(
    evaluate: Evaluate[Rational, Rational],
    cutoff: Annotated[Rational, grid_rationals()],
    entry: Annotated[Rational, grid_rationals()],
    n: Annotated[int, indices(sized(24, proof=8))],
) -> None:
    """A threshold gives a label just when every point within $2^{-n}$ of the entry has it. A
    search takes any rationals, and exhaustive checking any multiples of $10^{-6}$."""
    outcome = evaluate(thresholds(), cutoff, Name.constant(entry), n + 1)
    above, below = entry - tolerance(n) >= cutoff, entry + tolerance(n) <= cutoff
    assert outcome == (Done(1) if above else Done(0) if below else Pending())


one_entry_settles_exactly_what_it_can.control(trusts_the_last_entry)
