"""The laws of a presentation's leeway and of its domain."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Annotated, Generic, Protocol, TypeVar

from compac.claims import Claim, claim
from compac.claims.domains import aspect
from compac.fast.numerals import decimal
from compac.kernel import Done, Name, Presentation, Rational, Realizer, tolerance
from compac.strategies import Draw, Point, Setting, domain
from compac.strategies.points import FINEST
from compac.strategies.presentations import draw_ideal_index
from compac.strategies.reference.boundaries import (
    boundary_point_in_the_domain,
    coordinates,
    distance_at_most,
    moved,
    moves_freely,
    towards_the_boundary,
)

Index = TypeVar("Index")
X = TypeVar("X")

_BISECTS = "this law is only searched, since it bisects, and scans lists of ideal points"
_EFFORT = 0.12
_RIVALS = 100


class AsMap(Protocol):
    def __call__(
        self, presentation: Presentation[Index, X], /
    ) -> Realizer[tuple[Index, X], int]: ...


@dataclass(frozen=True)
class Probe(Generic[Index, X]):
    """An ideal index, points near its boundary, and fuel that settles their labels.

    `seed` picks other ideal points, of both spaces.
    """

    setting: Setting[Index, X] = field(repr=False)
    reach: int = field(repr=False)
    index: Index
    points: list[Point[X]]
    seed: int
    fuel: int

    def rivals(self) -> list[Index]:
        """Some other indices."""
        listed = self.setting.presentation.indices.ideal_points
        positions = Random(self.seed).sample(range(self.reach), min(self.reach, _RIVALS))
        return list(map(listed, positions))

    def places(self) -> list[X]:
        """Ideal points of the domain: first beside each point, and then anywhere."""
        listed = self.setting.presentation.points.ideal_points
        far = map(listed, Random(self.seed).sample(range(200), 4))
        return [*(point.name()(self.fuel - 1) for point in self.points), *far]

    def at_every_distance(self) -> list[X]:
        """The places, and points on the way from the first to each of the others."""
        (start, *others), random = self.places(), Random(self.seed)
        found = [start, *others]
        if moves_freely(self.setting.presentation.points, start):
            here = coordinates(start)
            for there in map(coordinates, others):
                share = Rational(random.randrange(32, 64), 64) * tolerance(random.randrange(5))
                if len(there) == len(here):
                    steps = [(b - a) * share for a, b in zip(here, there, strict=True)]
                    found.append(moved(start, steps))
        return found


@domain("one of about the first {reach} ideal points, and two points near its boundary")
def probes(draw: Draw, setting: Setting[Index, X], reach: int) -> Probe[Index, X]:
    """Probes in any setting. A large case has a late index, or a gap of thousands of bits."""
    index = draw_ideal_index(draw, setting, reach)
    near, fine = setting.points(index), aspect(draw, "fine", "late") == "fine"
    points = [draw(near) if fine else draw.ordinary(near), draw.ordinary(near)]
    return Probe(setting, reach, index, points, draw.index(1000), FINEST + 100 if fine else 130)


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


def leeway_law(name: str, setting: Setting[Index, X], *, reach: int) -> Claim[AsMap]:
    """The claim that a presentation keeps its leeway, at its first `reach` ideal points."""
    presentation, cases = setting.presentation, probes(setting, reach)
    indices, points = presentation.indices, presentation.points

    @claim(
        of=Presentation.as_map,
        name=name,
        no_crosshair=_BISECTS,
        no_enumeration=_BISECTS,
        effort=_EFFORT,
    )
    def leeway_is_kept(as_map: AsMap, probe: Annotated[Probe[Index, X], cases]) -> None:
        """A label that is read off entries up to $n$ of a name of an index and a point is the label
        of each pair of ideal points within $2^{-n}$, since the name might be theirs."""
        run, index, places = as_map(presentation).run, probe.index, probe.at_every_distance()
        rivals = [(distance_at_most(indices, index, other), other) for other in probe.rivals()]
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
                    nearby = [y for y in places if distance_at_most(points, x, y) < tolerance(n)]
                for y in nearby:
                    assert presentation.hypothesis(other)(y) == given.value, (
                        f"the leeway is too wide: {(index, x)} gets {given.value} at precision "
                        f"{n}, and {(other, y)}, which is that close, has another label"
                    )

    leeway_is_kept.control(never_reads_the_index)
    if _has_real_points(presentation):
        leeway_is_kept.control(trusts_the_first_entry)
    return leeway_is_kept


def domain_law(
    name: str, setting: Setting[Index, X], *, reach: int
) -> Claim[Presentation[Index, X]]:
    """The claim that a presentation's first `reach` ideal points label all of its domain."""
    given, cases = setting.presentation, probes(setting, reach)

    @claim(of=given, name=name, no_crosshair=_BISECTS, no_enumeration=_BISECTS, effort=_EFFORT)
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
