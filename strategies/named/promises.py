"""Where a presentation's promises are tried: at an ideal index, near its boundary and far off."""

from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any, Generic, TypeVar

from compac.claims.domains import aspect
from compac.kernel import RATIONALS, Name, Rational, tolerance
from compac.strategies import (
    Domain,
    Draw,
    Point,
    Setting,
    box_setting,
    cylinder_setting,
    domain,
    enumerated_setting,
    halfspace_setting,
    interval_setting,
    sized,
    stump_setting,
    threshold_setting,
)
from compac.strategies.points import FINEST
from compac.strategies.reference.boundaries import coordinates, moved, moves_freely
from compac.theory.discrete import binary_digits

Index = TypeVar("Index")
X = TypeVar("X")

_SEARCH_ONLY = "this law is only searched, since it bisects, and scans lists of ideal points"
_RIVALS = 100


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
def _probes(draw: Draw, setting: Setting[Index, X], reach: int) -> Probe[Index, X]:
    listed, start = setting.presentation.indices.ideal_points, draw.towards(0, reach - 1)
    wanted = (k for k in range(start, 2 * reach) if setting.worthwhile(listed(k)))
    index = listed(start if draw.index(4) == 0 else next(wanted, start))
    near, fine = setting.points(index), aspect(draw, "fine", "late") == "fine"
    points = [draw(near) if fine else draw.ordinary(near), draw.ordinary(near)]
    return Probe(setting, reach, index, points, draw.index(1000), FINEST + 100 if fine else 130)


def probes(setting: Setting[Index, X], reach: int) -> Domain[Probe[Index, X]]:
    """In any setting. A large case has a late index, or a gap of thousands of bits."""
    return _probes(setting, reach).tuned(
        effort=0.12, no_crosshair=_SEARCH_ONLY, no_enumeration=_SEARCH_ONLY
    )


STANDARD: dict[str, tuple[Setting[Any, Any], int]] = {
    "thresholds": (threshold_setting(), sized(200, proof=200, large=3_000)),
    "intervals": (interval_setting(), 300),
    "boxes": (box_setting(2), 1000),
    "halfspaces": (halfspace_setting(2), sized(500, proof=500, large=3_000)),
    "stumps": (stump_setting(2), 200),
    "cylinders": (cylinder_setting(), 100),
    "an_enumerated_class": (enumerated_setting(binary_digits, last_point=9), 100),
}
IN_EIGHT_DIMENSIONS = halfspace_setting(8), 2_000


@dataclass(frozen=True)
class Stall:
    """A sample for thresholds, on rational points, some of which may be cutoffs."""

    examples: list[tuple[Rational, int]]
    fuel: int

    def named(self) -> list[tuple[Name[Rational], int]]:
        return [(Name.constant(x), label) for x, label in self.examples]


@domain("up to {size} labelled points among the first {reach} rationals, and fuel 9 to 8 + {reach}")
def _stalls(draw: Draw, size: int, reach: int) -> Stall:
    """A large case is labelled by a late cutoff that its last point lies on, or is long."""
    if way := aspect(draw, "late", "long"):
        position = draw.towards(0, reach - 1 if way == "late" else 20)
        cutoff, gap = RATIONALS(position), tolerance(40)
        clear = [(cutoff - gap, 0), (cutoff + gap, 1)]
        length = draw.towards(0, size // 2 - 1) if way == "long" else 1
        return Stall([*clear * length, (cutoff, draw.index(2))], position + 50)
    count = draw.index(size + 1)
    examples = [(RATIONALS(draw.index(reach)), draw.index(2)) for _ in range(count)]
    return Stall(examples, 9 + draw.index(reach))


_STALLS = _stalls(sized(4, proof=2, large=1_200), sized(16, proof=4, large=3_000))
RationalSample = Annotated[Stall, _STALLS.tuned(no_crosshair="its points are listed one by one")]
