"""Samples, indices and points of the standard classes, for the results about presentations."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated, Any, TypeVar

from compac.claims import any_of, assume
from compac.claims.domains import aspect
from compac.kernel import (
    IRRATIONALS,
    NATURALS,
    RATIONALS,
    REALS,
    Enumeration,
    MetricSpace,
    Name,
    Rational,
    Vector,
    tolerance,
)
from compac.strategies import (
    Domain,
    Draw,
    Point,
    Problem,
    RealPoint,
    Setting,
    Surd,
    VectorPoint,
    box_setting,
    cylinder_setting,
    domain,
    enumerated_setting,
    halfspace_setting,
    indices,
    integers,
    interval_setting,
    lists,
    realizable_samples,
    sampled_from,
    sized,
    stump_setting,
    threshold_setting,
)
from compac.strategies.named.numbers import listed, up_to
from compac.strategies.points import FINEST, beside, huge, name_errors
from compac.strategies.reasons import COUNTS, NONLINEAR
from compac.theory.discrete import binary_digits

Index = TypeVar("Index")
X = TypeVar("X")

THRESHOLDS, INTERVALS = threshold_setting(), interval_setting()

_SEARCH_ONLY = "this law is only searched, since its points were not written for a solver"


_SAMPLE = sized(8, proof=8, large=1_200)


def searched_problems(
    setting: Setting[Index, X], reach: int, size: int = _SAMPLE
) -> Domain[Problem[X]]:
    """Realizable samples in any setting, whose points a solver may be unable to follow."""
    problems = realizable_samples(setting, max_size=size, reach=reach)
    return problems.tuned(no_crosshair=_SEARCH_ONLY, no_enumeration=_SEARCH_ONLY)


def near_a_boundary(setting: Setting[Index, X], reach: int) -> Domain[tuple[Index, Point[X]]]:
    """An index from about the first `reach` ideal points, and a point that is hard to label.

    The point is never large, so that 130 entries of its name settle its label.
    """
    indexed = setting.presentation.indices.ideal_points

    @domain("an ideal point, and a point near its boundary")
    def cases(draw: Draw) -> tuple[Index, Point[X]]:
        start = draw.towards(0, reach - 1)
        wanted = (k for k in range(start, 2 * reach) if setting.worthwhile(indexed(k)))
        index = indexed(start if draw.index(4) == 0 else next(wanted, start))
        return index, draw.ordinary(setting.points(index))

    return cases().tuned(no_crosshair=_SEARCH_ONLY, no_enumeration=_SEARCH_ONLY)


@domain(
    "{clear}; or one such point that is only 1/1200 or more from those {reach}, with fuel {fuel}"
)
def _or_a_close_call(
    draw: Draw, clear: Domain[Problem[Rational]], reach: int, fuel: int
) -> Problem[Rational]:
    """Entry 8 settles each clear point. A close one needs a later entry, and multiplies the paths,
    so a proof has it alone."""
    problem = draw(clear)
    if draw.searching or problem.examples or not draw.index(2):
        return problem
    x, cutoffs = Rational(draw.integer(), 1200), RATIONALS.first(reach)
    examples: list[tuple[Point[Rational], int]] = [
        (RealPoint(Surd(x), name_errors(draw)), draw.index(2))
    ]
    assume(not any_of(x == cutoff for cutoff in cutoffs))
    assume(any_of(THRESHOLDS.fitted_by(cutoff, examples) for cutoff in cutoffs))
    return Problem(examples, fuel)


_REACH = sized(400, quick=7, proof=16, deep=23, large=12_000)
_CLEAR = realizable_samples(
    THRESHOLDS, max_size=sized(12, quick=2, proof=3, deep=4, large=2_500), reach=_REACH
)
ThresholdProblem = Annotated[
    Problem[Rational], _or_a_close_call(_CLEAR, _REACH, sized(16, proof=16, deep=23))
]
"""A sample that a threshold fits, and fuel that reaches an ideal point that fits it too."""

_EARLY = realizable_samples(THRESHOLDS, max_size=4, reach=4)
EarlyThresholdProblem = Annotated[
    Problem[Rational],
    _EARLY.tuned(no_crosshair="coarse entries of names split every path many times over"),
]
"""The same, where one of the first four ideal points fits."""

_ANY = realizable_samples(THRESHOLDS, max_size=8, reach=50).tuned(no_crosshair=NONLINEAR)


@domain("{problems}")
def _never_large(draw: Draw, problems: Domain[Problem[Rational]]) -> Problem[Rational]:
    return draw.ordinary(problems)


IrrationalThresholdProblem = Annotated[Problem[Rational], _never_large(_ANY)]
"""The same, for a claim that takes irrational cutoffs to it, and reads names at precision 128."""

INTERVAL_PROBLEMS = realizable_samples(
    INTERVALS,
    max_size=sized(10, quick=1, proof=2, deep=3, large=600),
    reach=sized(600, quick=9, proof=16, deep=25, large=2_400),
)

_SEARCHED: dict[str, tuple[Setting[Any, Any], int]] = {
    "boxes": (box_setting(2), 1000),
    "boxes_in_space": (box_setting(3), 700),
    "halfspaces": (halfspace_setting(2), 1000),
    "stumps": (stump_setting(2), 200),
    "cylinders": (cylinder_setting(), 250),
    "an_enumerated_class": (
        enumerated_setting(binary_digits, last_point=sized(9, proof=9, large=12)),
        sized(1024, proof=1024, large=8192),
    ),
}


def _widened_boxes(dimension: int) -> Setting[Vector, Vector]:
    """Boxes, with the list of ideal points shifted so that it starts with ones that aren't empty.

    In eight dimensions the usual list has its first such box at position 21,845.
    """
    setting = box_setting(dimension)
    space = setting.presentation.indices
    shifted = Enumeration(
        lambda k: tuple([q + (2 if j % 2 else -2) for j, q in enumerate(space.ideal_points(k))])
    )
    presentation = replace(setting.presentation, indices=replace(space, ideal_points=shifted))
    return replace(setting, presentation=presentation)


_IN_EIGHT = {
    "boxes_in_eight_dimensions": (_widened_boxes(8), 4),
    "halfspaces_in_eight_dimensions": (halfspace_setting(8), 40),
    "stumps_in_eight_dimensions": (stump_setting(8), 128),
}
PROBLEMS_BY_CLASS = {
    name: (setting, searched_problems(setting, reach, size=sized(10, proof=10, large=300)))
    for name, (setting, reach) in _SEARCHED.items()
} | {
    name: (setting, searched_problems(setting, reach, size=25).tuned(effort=0.04))
    for name, (setting, reach) in _IN_EIGHT.items()
}

_LABELLED: dict[str, tuple[Setting[Any, Any], int]] = {
    "thresholds": (THRESHOLDS, 100),
    "intervals": (INTERVALS, 300),
    "boxes": (box_setting(2), 1000),
    "halfspaces": (halfspace_setting(3), 1000),
    "stumps": (stump_setting(2), 100),
    "cylinders": (cylinder_setting(), 100),
}
HARD_POINTS_BY_CLASS = {
    name: (setting, near_a_boundary(setting, reach)) for name, (setting, reach) in _LABELLED.items()
}

# A setting, how many numbers make an index, and the index and point that some numbers stand for.
_SHAPES: dict[str, tuple[Setting[Any, Any], int, Callable[[Vector], tuple[Any, Any]]]] = {
    "thresholds": (THRESHOLDS, 1, lambda q: (q[2], q[0])),
    "intervals": (INTERVALS, 2, lambda q: (q[2:], q[0])),
    "boxes": (box_setting(2), 4, lambda q: (q[2:], q[:2])),
    "halfspaces": (halfspace_setting(2), 3, lambda q: (q[2:], q[:2])),
    "stumps": (stump_setting(2), 1, lambda q: ((Rational(1), Rational(-1), q[2]), q[:2])),
}


@dataclass(frozen=True)
class Placement:
    """An index of a class and a point, made of `quarters`: two for the point, and then the index.

    In their joint name each number is off by its entry of `errors`, in percent of the allowance.
    """

    kind: str
    quarters: Vector
    errors: tuple[int, ...]

    @property
    def setting(self) -> Setting[Any, Any]:
        return _SHAPES[self.kind][0]

    def index_and_point(self) -> tuple[Any, Any]:
        return _SHAPES[self.kind][2](self.quarters)

    def name(self) -> Name[tuple[Any, Any]]:
        return Name(lambda n: self._moved(self.errors, tolerance(n) / 100))

    def is_off_the_boundary(self) -> bool:
        """Whether no small move of the index changes the label. Among quarters, 2^-7 is small."""
        ways = product((1, -1), repeat=len(self.quarters) - 2)
        nearby = (self._moved((0, 0, *way), tolerance(7)) for way in ways)
        return len({bool(self.setting.label(index, point)) for index, point in nearby}) == 1

    def _moved(self, steps: tuple[int, ...], unit: Rational) -> tuple[Any, Any]:
        numbers = tuple(q + unit * k for q, k in zip(self.quarters, steps, strict=True))
        return _SHAPES[self.kind][2](numbers)


@domain(
    "a threshold, an interval, a box or half-space in the plane, or a falling stump on the second "
    "of two features, and a point, all in quarters from -2 to 2 and named 99% too high or low"
)
def _placements(draw: Draw) -> Placement:
    kind = draw.choice(list(_SHAPES))
    size = _SHAPES[kind][1] + 2
    quarters = tuple(Rational(draw.integer(-8, 8), 4) for _ in range(size))
    return Placement(kind, quarters, tuple(draw.choice((99, -99)) for _ in range(size)))


IndexAndPoint = Annotated[Placement, _placements().tuned(no_crosshair=NONLINEAR, effort=4)]


@dataclass(frozen=True)
class CloseCall:
    """An exact `place`, some `weights`, and a named point that is close to that place.

    `fuel` is enough to tell the two apart, along any axis or by those weights.
    """

    place: Vector
    weights: Vector
    point: VectorPoint
    fuel: int


@domain("a place and weights of thirds in 1 to 8 dimensions, and a point √p/2^k from it, k ≤ 40")
def _close_calls(draw: Draw) -> CloseCall:
    """A large case has eight dimensions or nine, and a tiny gap, or huge or tiny numbers."""
    way = aspect(draw, "tiny", "fine", "huge")
    axes = range(8 + draw.index(2) if way else 1 + draw.index(8))
    bits = draw.towards(0, FINEST if way == "fine" else 40)
    unit = Rational(huge(draw, 1_300) if way in ("huge", "tiny") else 1, 3)
    unit = 1 / unit if way == "tiny" else unit
    place = tuple(unit * draw.integer(-9, 9) for _ in axes)
    weights = tuple(unit * draw.integer(1, 9) * draw.choice((1, -1)) for _ in axes)
    point = tuple(RealPoint(beside(draw, place[k], k, bits), name_errors(draw)) for k in axes)
    return CloseCall(place, weights, VectorPoint(point), bits + (1_400 if way == "tiny" else 80))


NearAPlace = Annotated[
    CloseCall,
    _close_calls().tuned(no_crosshair=NONLINEAR, no_enumeration="they are too many", effort=0.1),
]

_QUARTERS = integers(sized(-8, proof=-1), sized(8, proof=1))
CountOfQuarters = Annotated[int, _QUARTERS.tuned(no_crosshair=NONLINEAR)]
FewBits = Annotated[list[int], lists(indices(1), max_size=3).tuned(no_crosshair=COUNTS)]

SPACES: dict[str, MetricSpace[Any]] = {"ℝ": REALS, "ℝ∖ℚ": IRRATIONALS, "ℕ": NATURALS}
SpaceName = Annotated[str, sampled_from(list(SPACES), "ℝ, ℝ∖ℚ or ℕ").tuned(no_crosshair=COUNTS)]

FewEntries = Annotated[int, indices(sized(6, quick=3, proof=5))]
Dimension = Annotated[int, listed(sized(1, proof=1, large=8), sized(3, proof=3, large=12))]
ManyEntries = Annotated[int, up_to(sized(6, quick=3, proof=5, large=FINEST))]
MuchFuel = Annotated[int, up_to(sized(24, quick=4, proof=8, deep=12, large=FINEST + 500))]
