"""What a presentation's labels mean.

Statement: a presentation gives a named point the label of an entry whose radius is at least its
tolerance, and is pending if no entry below the fuel is such. For a named index the leeway takes the
place of the radius. The laws of a leeway and of a domain, which users may run on their own classes,
hold of half-spaces and of the two discrete classes.

Why: one loop reads the entries until one settles the label.

Not checked: those laws are only searched, at indices that are listed early. `class_promises` proves
them of the five classes of real points.

Source: our own derivation.

Uses: computable_presentations, ideal_point_erm
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from compac.claims import Opaque, assume, lemma, proof
from compac.kernel import (
    IRRATIONALS,
    Done,
    Name,
    Outcome,
    Pending,
    Presentation,
    Realizer,
    halfspaces,
    power,
    tolerance,
)
from compac.kernel.learning.presentation import Rule, settled
from compac.strategies import (
    cylinder_setting,
    enumerated_setting,
    halfspace_setting,
)
from compac.strategies.candidates.leeways import takes_the_index_as_exact
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.laws import domain_law, leeway_law
from compac.theorems.lemmas.dense_lists import has_items

K = TypeVar("K")
X = TypeVar("X")


class Index(Opaque):
    """The indices of any class."""


class Point(Opaque):
    """The points of any space."""


Class = Presentation[Index, Point]
Evaluate = Callable[[Class, Index, Name[Point], int], Outcome[int]]
READING = tolerance_is_positive, reading_order_has_each_precision


@lemma(of=settled, using=READING)
def label_is_that_of_a_close_entry(
    settled: Callable[[Rule[Point], Name[Point], int], Outcome[int]],
    rule: Rule[Point],
    name: Name[Point],
    fuel: int,
) -> None:
    """A label is that of an entry, below the fuel, whose radius is at least its tolerance. If no
    entry is such, it is pending, and names no obstacle."""
    assume(fuel >= 0)
    found = settled(rule, name, fuel)
    if isinstance(found, Done):
        label = found.value
        assert any(
            rule(name(n))[1] >= tolerance(n) and rule(name(n))[0] == label for n in range(fuel)
        )
    else:
        assert all(rule(name(n))[1] < tolerance(n) for n in range(fuel))
        assert found.position is None and found.example is None


LABELS = tolerance_is_positive, label_is_that_of_a_close_entry


@proof(of=Presentation.evaluate, using=LABELS)
def evaluate_gives_a_settled_label(
    evaluate: Evaluate, presentation: Class, index: Index, name: Name[Point], fuel: int
) -> None:
    """`evaluate` is that, with the rule of its index."""
    assume(fuel >= 0)
    found = evaluate(presentation, index, name, fuel)
    assert found == settled(lambda x: presentation.rule(index, x), name, fuel)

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


@proof(of=Presentation.as_map, using=LABELS)
def as_map_gives_a_settled_label(
    as_map: Callable[[Class], Realizer[tuple[Index, Point], int]],
    presentation: Class,
    name: Name[tuple[Index, Point]],
    precision: int,
    fuel: int,
) -> None:
    """The same, of a name of an index and a point together, with the leeway for the radius. That
    is half the radius, unless the presentation gives its own. The map goes from the product of the
    two spaces to a discrete one."""
    assume(fuel >= 0 and has_items(presentation.indices.ideal_points))
    assume(has_items(presentation.points.ideal_points))
    whole, leeway = as_map(presentation), presentation.leeway
    found = whole.run(name, precision, fuel)
    a, b = name(0), name(1)
    assert whole.source.distance(a, b, fuel) == max(
        presentation.indices.distance(a[0], b[0], fuel),
        presentation.points.distance(a[1], b[1], fuel),
    )
    assert whole.target.distance(precision, fuel, 0) == int(precision != fuel)

    def settles(n: int) -> bool:
        room = presentation.rule(*name(n))[1] / 2 if leeway is None else leeway(*name(n))
        return room >= tolerance(n)

    if isinstance(found, Done):
        label = found.value
        assert any(settles(n) and presentation.rule(*name(n))[0] == label for n in range(fuel))
    else:
        assert not any(map(settles, range(fuel)))


as_map_gives_a_settled_label.control(takes_the_index_as_exact)


# Some classes, each at about its first `reach` ideal points.

CYLINDERS, HALFSPACES = cylinder_setting(), halfspace_setting(2)
BINARY_DIGITS = enumerated_setting(lambda k: lambda n: k >> n & 1, last_point=9)

# A label that is read off names of an index and a point is that of each pair that they might name.
leeways = [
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
    domain_law("no_point_is_on_a_boundary_of_cylinders", CYLINDERS, reach=100),
    domain_law("no_point_is_on_a_boundary_of_an_enumerated_class", BINARY_DIGITS, reach=100),
]
domain_of_halfspaces = domain_law("no_point_is_on_a_boundary_of_halfspaces", HALFSPACES, reach=500)
domain_of_halfspaces.control(
    replace(halfspaces(2), points=power(IRRATIONALS, 2)),
    name="asks_only_for_irrational_coordinates",
    why="Has the domain of boxes, though (√2, -√2) lies on the line x + y = 0.",
)
