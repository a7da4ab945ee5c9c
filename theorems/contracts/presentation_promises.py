"""The standard classes keep their promises, and a search that is stuck says where.

Statement: in each standard presentation a label stays the same while the index and the point both
move within the leeway, and no point of the declared domain lies on the boundary of an ideal
index. A pending search gives the first ideal point that it can't rule out and the first example
that is undecided there, or neither if it has ruled out all that it tried.

Why: a boundary of a rational index along an axis has a rational coordinate, and that of a
half-space is a rational hyperplane. The search passes an ideal point only on a certain mistake.

Checked: labels at listed indices and at the worst corners within the leeway. Boundary points
found by bisection, and recognised by lattice reduction. Thresholds on rational points, which lie
outside their domain. Large cases have 3,000 ideal points, gaps near $2^{-3000}$ and over a
thousand examples, and one class of half-spaces has eight dimensions.

Not checked: indices that are not listed early, and places where a radius vanishes though the label
doesn't change.

Source: our own derivation.

Uses: computable_presentations, ideal_point_erm

Claims by sentence:
  "a label stays the same": leeway_is_kept_on_*, no_point_is_on_a_boundary_of_*
  "A pending search gives": a_pending_search_says_what_holds_it_up
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias, TypeVar

from compac.claims import assume, claim, proof, telling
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
    thresholds,
    tolerance,
)
from compac.strategies.candidates.leeways import takes_the_index_as_exact
from compac.strategies.named.promises import IN_EIGHT_DIMENSIONS, STANDARD, RationalSample
from compac.strategies.named.proofs import Index, Point
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import tolerance_is_positive
from compac.theorems.laws._presentations import Erm
from compac.theorems.laws._promises import domain_law, leeway_law

K = TypeVar("K")
X = TypeVar("X")

_LEEWAYS = {name: leeway_law(f"leeway_is_kept_on_{name}", *both) for name, both in STANDARD.items()}
_DOMAINS = {
    name: domain_law(f"no_point_is_on_a_boundary_of_{name}", *both)
    for name, both in {**STANDARD, "halfspaces_in_eight_dimensions": IN_EIGHT_DIMENSIONS}.items()
}
leeways, domains = list(_LEEWAYS.values()), list(_DOMAINS.values())

for _kind in ("thresholds", "intervals", "stumps"):
    _LEEWAYS[_kind].control(takes_the_index_as_exact)


@_LEEWAYS["halfspaces"].control
def keeps_the_default(presentation: Presentation[K, X]) -> Realizer[tuple[K, X], int]:
    """Halves the radius, though far from the origin a small turn moves the boundary a long way."""
    return replace(presentation, leeway=None).as_map()


_DOMAINS["halfspaces"].control(
    replace(halfspaces(2), points=power(IRRATIONALS, 2)),
    name="asks_only_for_irrational_coordinates",
    why="Has the domain of boxes, though (√2, -√2) lies on the line x + y = 0.",
)


@claim(of=ideal_point_erm)
def a_pending_search_says_what_holds_it_up(
    erm: Erm[Rational, Rational], sample: RationalSample
) -> None:
    """The search stops at the first cutoff with no certain mistake. If a point lies on that cutoff,
    it is pending, and gives the cutoff's position and the first such example. If the fuel reaches
    no such cutoff, it gives neither."""
    examples, outcome = sample.examples, erm(thresholds(), sample.named(), sample.fuel)
    cutoffs = enumerate(RATIONALS.first(sample.fuel))
    unrefuted = (k for k, c in cutoffs if all(x == c or (x > c) == y for x, y in examples))
    position, example = next(unrefuted, None), None
    if position is not None:
        cutoff = RATIONALS(position)
        example = next((k for k, (x, _) in enumerate(examples) if x == cutoff), None)
        if example is None:
            assert outcome == Done(IdealPoint(position, cutoff))
    telling(position is None or example is not None)
    if position is None or example is not None:
        assert isinstance(outcome, Pending) and outcome == Pending()
        assert (outcome.position, outcome.example) == (position, example)


@a_pending_search_says_what_holds_it_up.control
def blames_the_last_point_tried(
    step: Presentation[Rational, Rational], sample: Sample[Name[Rational], int], fuel: int
) -> Outcome[IdealPoint[Rational]]:
    """Names an ideal point even when the fuel ran out among misfits."""
    found = ideal_point_erm(step, sample, fuel)
    if isinstance(found, Pending) and found.position is None:
        return Pending(position=fuel - 1)
    return found


@a_pending_search_says_what_holds_it_up.control
def keeps_the_last_undecided_example(
    step: Presentation[Rational, Rational], sample: Sample[Name[Rational], int], fuel: int
) -> Outcome[IdealPoint[Rational]]:
    """Overwrites the example each time that another is undecided."""
    found = ideal_point_erm(step, sample, fuel)
    if isinstance(found, Pending) and found.position is not None:
        each = [fits(step, RATIONALS(found.position), [example], fuel) for example in sample]
        return replace(found, example=max(k for k, one in enumerate(each) if one == Pending()))
    return found


Class: TypeAlias = Presentation[Index, Point]
Evaluate: TypeAlias = Callable[[Class, Index, Name[Point], int], Outcome[int]]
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
