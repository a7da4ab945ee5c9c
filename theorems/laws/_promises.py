"""The laws of a presentation's leeway and of its domain."""

from dataclasses import replace
from typing import Annotated, Protocol, TypeVar

from compac.claims import Claim, claim
from compac.fast.numerals import decimal
from compac.kernel import Done, Name, Presentation, Rational, Realizer, tolerance
from compac.strategies import Setting
from compac.strategies.named.promises import Probe, probes
from compac.strategies.reference.boundaries import (
    boundary_point_in_the_domain,
    coordinates,
    moves_freely,
    reach_between,
    towards_the_boundary,
)

Index = TypeVar("Index")
X = TypeVar("X")


class AsMap(Protocol):
    def __call__(
        self, presentation: Presentation[Index, X], /
    ) -> Realizer[tuple[Index, X], int]: ...


def _about(point: object) -> str:
    """A point of a thousand bits, short enough to read."""
    return f"about ({', '.join(decimal(c, 6) for c in coordinates(point))})"


def _has_real_points(presentation: Presentation[Index, X]) -> bool:
    return moves_freely(presentation.points, presentation.points.ideal_points(0))


def never_reads_the_index(presentation: Presentation[Index, X]) -> Realizer[tuple[Index, X], int]:
    """Labels by the first ideal point, whichever index is named."""
    first = presentation.indices.ideal_points(0)
    return replace(presentation, rule=lambda _, x: presentation.rule(first, x)).as_map()


def trusts_the_first_entry(presentation: Presentation[Index, X]) -> Realizer[tuple[Index, X], int]:
    """Has the leeway 1 everywhere, which is right only between discrete spaces."""
    return replace(presentation, leeway=lambda _, __: Rational(1)).as_map()


def leeway_law(name: str, setting: Setting[Index, X], reach: int) -> Claim[AsMap]:
    """The claim that a setting's presentation keeps its leeway."""
    presentation, cases = setting.presentation, probes(setting, reach)
    indices, points = presentation.indices, presentation.points

    @claim(of=Presentation.as_map, name=name)
    def leeway_is_kept(as_map: AsMap, probe: Annotated[Probe[Index, X], cases]) -> None:
        """A label that is read off entries up to $n$ of a name of an index and a point is the label
        of each pair of ideal points within $2^{-n}$, since the name might be theirs."""
        run, index, places = as_map(presentation).run, probe.index, probe.at_every_distance()
        rivals = [(reach_between(indices, index, other), other) for other in probe.rivals()]
        rivals = sorted((rival for rival in rivals if rival[0] < 1), key=lambda rival: rival[0])
        for x in places:
            both = Name.constant((index, x))
            fuels = (*range(1, 7), probe.fuel if x is places[0] else 9)
            outcomes = (run(both, 0, fuel) for fuel in fuels)
            if (given := next((o for o in outcomes if isinstance(o, Done)), None)) is None:
                continue
            n = both.use
            near = [other for far, other in rivals if far < tolerance(n)]
            for other in [index, *near[-2:]]:
                if moves_freely(points, x):
                    nearby = [x, *towards_the_boundary(presentation, other, x, n)]
                else:
                    nearby = [y for y in places if reach_between(points, x, y) < tolerance(n)]
                for y in nearby:
                    assert presentation.hypothesis(other)(y) == given.value, (
                        f"the leeway is too wide: {(index, x)} gets {given.value} at precision "
                        f"{n}, and {(other, y)}, which is that close, has another label"
                    )

    leeway_is_kept.control(never_reads_the_index)
    if _has_real_points(presentation):
        leeway_is_kept.control(trusts_the_first_entry)
    return leeway_is_kept


def domain_law(name: str, setting: Setting[Index, X], reach: int) -> Claim[Presentation[Index, X]]:
    """The claim that a setting's presentation has a label for each point of its domain."""
    given, cases = setting.presentation, probes(setting, reach)

    @claim(of=given, name=name)
    def no_point_is_on_a_boundary(
        presentation: Presentation[Index, X], probe: Annotated[Probe[Index, X], cases]
    ) -> None:
        """An ideal index labels the setting's points, and the ideal points that are in the domain.
        Where its label changes between two real points, the space leaves that point out."""
        space, index, places = presentation.points, probe.index, probe.places()
        for point in probe.points:
            outcome = presentation.evaluate(index, point.name(), probe.fuel)
            assert outcome == Done(int(setting.label(index, point.value))), f"at {point.value}"
        for x in space.ideal_points.first(40 if space.ideal_points_are_members else 0):
            outcome = presentation.evaluate(index, Name.constant(x), probe.fuel)
            assert isinstance(outcome, Done), f"{x} is in {space.name}, and on the boundary"
        if moves_freely(space, places[0]):
            found = boundary_point_in_the_domain(presentation, index, places, probe.seed)
            assert found is None, (
                f"the point {_about(found)} is on the boundary, and {space.name} doesn't leave it "
                "out: declare the true domain with MetricSpace's `independent`"
            )

    def signed_radius(index: Index, x: X) -> tuple[int, Rational]:
        label, radius = given.rule(index, x)
        return label, radius if label == 1 else -radius

    no_point_is_on_a_boundary.control(
        replace(given, rule=signed_radius),
        name="keeps_the_sign_of_the_margin",
        why="Has a negative radius outside the hypothesis, so that no entry settles a label there.",
    )
    if _has_real_points(given) and not given.points.ideal_points_are_members:
        whole = replace(given.points, ideal_points_are_members=True, independent=lambda _: [])
        no_point_is_on_a_boundary.control(
            replace(given, points=whole),
            name="takes_every_real_point",
            why="Declares the completion as its domain, though a boundary runs through it.",
        )
    return no_point_is_on_a_boundary
