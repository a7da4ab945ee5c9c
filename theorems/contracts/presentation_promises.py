"""What a presentation's labels mean, and the standard classes' promises.

Statement: a presentation gives a named point the label of an entry whose radius is at least its
tolerance, and is pending if no entry below the fuel is such. For a named index the leeway takes the
place of the radius. In each standard presentation a label stays the same while the index and the
point both move within the leeway, and no point of the declared domain lies on the boundary of an
ideal index. A pending search gives the first ideal point that it can't rule out and the first
example that is undecided there, or neither if it has ruled out all that it tried.

Why: a boundary of a rational index along an axis has a rational coordinate, and that of a
half-space is a rational hyperplane. The search passes an ideal point only on a certain mistake.

Not checked: indices that are not listed early, and places where a radius vanishes though the label
doesn't change.

Source: our own derivation.

Uses: computable_presentations, ideal_point_erm
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated, TypeVar

from compac.claims import Opaque, assume, claim, proof, telling
from compac.kernel import (
    IRRATIONALS,
    RATIONALS,
    Done,
    IdealPoint,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Realizer,
    Sample,
    fits,
    halfspaces,
    ideal_point_erm,
    power,
    tolerance,
)
from compac.strategies import (
    box_setting,
    counts,
    cylinder_setting,
    enumerated_setting,
    halfspace_setting,
    interval_setting,
    lists,
    sized,
    stump_setting,
    threshold_setting,
    tuples,
)
from compac.strategies.candidates.leeways import takes_the_index_as_exact
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.laws import domain_law, leeway_law

K = TypeVar("K")
X = TypeVar("X")


class Index(Opaque):
    """The indices of any class."""


class Point(Opaque):
    """The points of any space."""


Class = Presentation[Index, Point]
Evaluate = Callable[[Class, Index, Name[Point], int], Outcome[int]]
READING = tolerance_is_positive, reading_order_has_each_precision


@proof(of=Presentation.evaluate, using=READING)
def evaluate_gives_a_settled_label(
    evaluate: Evaluate, presentation: Class, index: Index, name: Name[Point], fuel: int
) -> None:
    """A label is that of an entry, below the fuel, whose radius is at least its tolerance. If no
    entry is such, it is pending."""
    assume(fuel >= 0)
    found = evaluate(presentation, index, name, fuel)

    def settles(n: int) -> bool:
        return presentation.rule(index, name(n))[1] >= tolerance(n)

    if isinstance(found, Done):
        label = found.value
        assert any(
            settles(n) and presentation.rule(index, name(n))[0] == label for n in range(fuel)
        )
    else:
        assert not any(map(settles, range(fuel)))


@evaluate_gives_a_settled_label.control
def trusts_entry_8(presentation: Class, index: Index, name: Name[Point], fuel: int) -> Outcome[int]:
    """Reads the entry that nearly always settles a label, and doesn't ask whether it did."""
    return Done(presentation.rule(index, name(8))[0]) if fuel > 8 else Pending()


@proof(of=Presentation.as_map, using=READING)
def as_map_gives_a_settled_label(
    as_map: Callable[[Class], Realizer[tuple[Index, Point], int]],
    presentation: Class,
    name: Name[tuple[Index, Point]],
    precision: int,
    fuel: int,
) -> None:
    """The same, of a name of an index and a point together, with the leeway for the radius. That
    is half the radius, unless the presentation gives its own."""
    assume(fuel >= 0)
    found, leeway = as_map(presentation).run(name, precision, fuel), presentation.leeway

    def settles(n: int) -> bool:
        room = presentation.rule(*name(n))[1] / 2 if leeway is None else leeway(*name(n))
        return room >= tolerance(n)

    if isinstance(found, Done):
        label = found.value
        assert any(settles(n) and presentation.rule(*name(n))[0] == label for n in range(fuel))
    else:
        assert not any(map(settles, range(fuel)))


as_map_gives_a_settled_label.control(takes_the_index_as_exact)


# The standard classes, each at about its first `reach` ideal points.

THRESHOLDS, INTERVALS, CYLINDERS = threshold_setting(), interval_setting(), cylinder_setting()
BOXES, HALFSPACES, STUMPS = box_setting(2), halfspace_setting(2), stump_setting(2)
BINARY_DIGITS = enumerated_setting(lambda k: lambda n: k >> n & 1, last_point=9)

# A label that is read off names of an index and a point is that of each pair that they might name.
leeways = [
    leeway_law("leeway_is_kept_on_thresholds", THRESHOLDS, reach=200),
    leeway_law("leeway_is_kept_on_intervals", INTERVALS, reach=300),
    leeway_law("leeway_is_kept_on_boxes", BOXES, reach=1000),
    leeway_law("leeway_is_kept_on_stumps", STUMPS, reach=200),
    leeway_law("leeway_is_kept_on_cylinders", CYLINDERS, reach=100),
    leeway_law("leeway_is_kept_on_an_enumerated_class", BINARY_DIGITS, reach=100),
]
leeway_of_halfspaces = leeway_law("leeway_is_kept_on_halfspaces", HALFSPACES, reach=500)


@leeway_of_halfspaces.control
def keeps_the_default(presentation: Presentation[K, X]) -> Realizer[tuple[K, X], int]:
    """Halves the radius, though far from the origin a small turn moves the boundary a long way."""
    return replace(presentation, leeway=None).as_map()


# Where bisection finds that an ideal index's label changes, the domain leaves that point out.
domains = [
    domain_law("no_point_is_on_a_boundary_of_thresholds", THRESHOLDS, reach=200),
    domain_law("no_point_is_on_a_boundary_of_intervals", INTERVALS, reach=300),
    domain_law("no_point_is_on_a_boundary_of_boxes", BOXES, reach=1000),
    domain_law("no_point_is_on_a_boundary_of_stumps", STUMPS, reach=200),
    domain_law("no_point_is_on_a_boundary_of_cylinders", CYLINDERS, reach=100),
    domain_law("no_point_is_on_a_boundary_of_an_enumerated_class", BINARY_DIGITS, reach=100),
    domain_law(
        "no_point_is_on_a_boundary_of_halfspaces_in_eight_dimensions",
        halfspace_setting(8),
        reach=2_000,
    ),
]
domain_of_halfspaces = domain_law("no_point_is_on_a_boundary_of_halfspaces", HALFSPACES, reach=500)
domain_of_halfspaces.control(
    replace(halfspaces(2), points=power(IRRATIONALS, 2)),
    name="asks_only_for_irrational_coordinates",
    why="Has the domain of boxes, though (√2, -√2) lies on the line x + y = 0.",
)


Step = Presentation[Rational, Rational]
Names = Sample[Name[Rational], int]
Found = Outcome[IdealPoint[Rational]]
EXAMPLES = tuples(counts(0, sized(15, proof=3)).map(RATIONALS), counts(0, 1))
"""An early rational with a label. It lies outside the domain of thresholds, on some cutoff."""


@claim(of=ideal_point_erm)
def pending_search_names_its_obstacle(
    erm: Callable[[Step, Names, int], Found],
    examples: Annotated[list[tuple[Rational, int]], lists(EXAMPLES, max_size=sized(4, proof=2))],
    fuel: Annotated[int, counts(9, sized(24, proof=12))],
) -> None:
    """The search stops at the first cutoff with no certain mistake. If a point lies on that cutoff,
    it is pending, and gives the cutoff's position and the first such example. If the fuel reaches
    no such cutoff, it gives neither."""
    outcome = erm(THRESHOLDS.presentation, [(Name.constant(x), y) for x, y in examples], fuel)
    telling(isinstance(outcome, Pending))
    for position, cutoff in enumerate(RATIONALS.first(fuel)):
        if all(x == cutoff or (x > cutoff) == y for x, y in examples):
            ties = [k for k, (x, _) in enumerate(examples) if x == cutoff]
            if ties:
                assert isinstance(outcome, Pending) and outcome == Pending()
                assert (outcome.position, outcome.example) == (position, ties[0])
            else:
                assert outcome == Done(IdealPoint(position, cutoff))
            return
    assert isinstance(outcome, Pending) and (outcome.position, outcome.example) == (None, None)


@pending_search_names_its_obstacle.control
def blames_the_last_point_tried(step: Step, sample: Names, fuel: int) -> Found:
    """Names an ideal point even when the fuel ran out among misfits."""
    found = ideal_point_erm(step, sample, fuel)
    if isinstance(found, Pending) and found.position is None:
        return Pending(position=fuel - 1)
    return found


@pending_search_names_its_obstacle.control
def keeps_the_last_undecided_example(step: Step, sample: Names, fuel: int) -> Found:
    """Overwrites the example each time that another is undecided."""
    found = ideal_point_erm(step, sample, fuel)
    if isinstance(found, Pending) and found.position is not None:
        each = [fits(step, RATIONALS(found.position), [example], fuel) for example in sample]
        return replace(found, example=max(k for k, one in enumerate(each) if one == Pending()))
    return found
