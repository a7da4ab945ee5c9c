"""Points, samples and would-be learners on the line, for the results about thresholds."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from compac.claims.domains import aspect
from compac.kernel import RATIONALS, Rational, Sample
from compac.strategies import (
    Domain,
    Draw,
    Problem,
    RealPoint,
    Surd,
    domain,
    grid_rationals,
    indices,
    integers,
    lists,
    real_points,
    realizable_samples,
    sampled_from,
    sized,
    threshold_setting,
    tuples,
)
from compac.strategies.candidates.learners import claiming
from compac.strategies.candidates.rounding import rounding_learners
from compac.strategies.named.numbers import listed, seldom_large, up_to
from compac.strategies.points import FINEST, GRID, NAMED, beside, name_errors
from compac.strategies.reasons import COUNTS, NONLINEAR
from compac.theory.adversaries.stump_learner import StumpLearner

T = TypeVar("T")

ROOT_TWO = Surd(Rational(0), (Rational(1),))

# Learners.

AnyRoundingLearner = Annotated[
    StumpLearner,
    seldom_large(rounding_learners(sized(60, quick=2, proof=10, deep=30, large=1_200), 1)),
]
CoarseRoundingLearner = Annotated[
    StumpLearner, rounding_learners(sized(12, quick=0, proof=2, deep=6), 1).tuned(effort=0.5)
]
ROUNDING_LEARNERS_WITH_SIZES = claiming(
    seldom_large(rounding_learners(sized(20, quick=0, proof=3, deep=8, large=1_200), 2)),
    indices(sized(4, proof=2, deep=4)),
).tuned(effort=0.5)

ClaimedSize = Annotated[int, listed(0, sized(6, quick=3, proof=6, deep=12), effort=0.3)]
AmpleFuel = Annotated[int, sampled_from((9, 20), "9 or 20")]
CoarseEntry = Annotated[int, up_to(sized(20, quick=1, proof=4, deep=9, large=FINEST + 500))]

# Reals that a claim knows exactly. They are irrational in a search, and symbolic in a proof.


@domain(f"any multiple of 1/{GRID}")
def _features(draw: Draw) -> Surd:
    """Never huge, since some of the learners round it to a double."""
    if aspect(draw, "fine"):
        return beside(draw, Rational(draw.integer(-2, 2), 3), 0, draw.towards(0, 1_300))
    return draw(real_points()).value if draw.searching else Surd(draw(grid_rationals()))


@domain(f"any two multiples of 1/{GRID}, {NAMED}")
def _pairs(draw: Draw) -> tuple[RealPoint, RealPoint]:
    """In a search the two have different roots, and are often close."""
    if not draw.searching:
        return draw(real_points()), draw(real_points())
    if way := aspect(draw, "close", "apart", "apart"):
        near = draw(grid_rationals()) if way == "apart" else Rational(draw.integer(-6, 6), 3)
        bits = draw.towards(0, 40 if way == "apart" else 1_300)
        x, y = (RealPoint(beside(draw, near, root, bits), name_errors(draw)) for root in (0, 1))
        return x, y
    near = Rational(draw.integer(-6, 6), 3)
    return draw(real_points(near=near)), draw(real_points(near=near, root=1))


@domain("{items}")
def _rising(draw: Draw, items: Domain[list[T]], size: Callable[[T], Rational]) -> list[T]:
    """A large case is in order, so that the greatest item is at the end of a long list."""
    drawn = draw(items)
    return sorted(drawn, key=size) if aspect(draw, "sorted") else drawn


_EXAMPLES = lists(
    tuples(real_points(), indices(1)), min_size=2, max_size=sized(6, proof=2, deep=3, large=1_200)
)
RealFeature = Annotated[Surd, _features()]
TwoRealPoints = Annotated[tuple[RealPoint, RealPoint], _pairs()]
RealExamples = Annotated[
    list[tuple[RealPoint, int]],
    seldom_large(_rising(_EXAMPLES, lambda example: example[0].value.approximation(50))),
]
StepProblem = Annotated[
    Problem[Rational],
    realizable_samples(
        threshold_setting(),
        max_size=sized(10, quick=1, proof=2, deep=3, large=1_200),
        reach=sized(300, quick=7, proof=16, deep=23, large=3_000),
    ),
]
"""A sample that a threshold fits, and fuel that reaches a rational cutoff that fits it too."""

_FEATURES = lists(grid_rationals(), max_size=sized(8, quick=2, proof=3, deep=5, large=1_200))
GridFeatures = Annotated[list[Rational], _rising(_FEATURES, Rational)]

# Irrationals from short lists.


@domain(
    "any non-empty set of the points k/2 - 1 + √2/8, for k below {count}, "
    "named 99% high and low by turns"
)
def _point_sets(draw: Draw, count: int) -> list[RealPoint]:
    members = draw.index(2**count - 1) + 1
    places = [Rational(k, 2) - 1 for k in range(count) if members >> k & 1]
    return [RealPoint(Surd(place, (Rational(1, 8),)), (99, -99)) for place in places]


_POINT_SETS = _point_sets(sized(8, quick=3, proof=6, deep=8))
RisingIrrationals = Annotated[list[RealPoint], _POINT_SETS.tuned(no_crosshair=COUNTS, effort=0.3)]

_MULTIPLES = sampled_from([ROOT_TWO * k for k in (1, -1, 7)], "√2, -√2 or 7√2")
MultipleOfRootTwo = Annotated[Surd, _MULTIPLES.tuned(no_crosshair=NONLINEAR, effort=0.5)]


@domain("(a, b) such that a + b√2 is √2, or √2 - 1 to a power from 1 to {last}")
def _near_zero(draw: Draw, last: int) -> tuple[int, int]:
    a, b, power = 1, 0, draw.towards(0, last)
    for _ in range(power):
        a, b = 2 * b - a, a - b
    return (a, b) if power else (0, 1)


_NEAR_ZERO = _near_zero(sized(6, proof=6, large=2_000))
PellPair = Annotated[tuple[int, int], _NEAR_ZERO.tuned(no_crosshair=NONLINEAR)]
"""Integers with a² - 2b² = ±1 or -2, so that a + b√2 is as near to 0 as their size allows."""

EarlyPosition = Annotated[int, indices(sized(30, proof=6, large=0))]
"""A large case has position 0, whose cutoff is the one that a + b√2 is close to."""

Sign = Annotated[int, sampled_from((1, -1), "1 or -1").tuned(no_crosshair=COUNTS)]

# Distributions on four atoms.

_ATOMS = lists(
    tuples(indices(3), indices(sized(3, proof=0))), min_size=2, max_size=sized(4, proof=3, quick=2)
)
WeightedAtoms = Annotated[list[tuple[int, int]], _ATOMS.tuned(no_crosshair=COUNTS, effort=0.5)]
"""Pairs of an atom, 0 to 3, and how far its weight is above 1."""


# Exact samples.


@domain("one of the first {count} rationals")
def _simple(draw: Draw, count: int) -> Rational:
    return RATIONALS(draw.index(count))


_SIMPLE = _simple(sized(15, quick=3, proof=7, deep=15)).tuned(no_crosshair=COUNTS, effort=0.5)
SimpleRational = Annotated[Rational, _SIMPLE]
"""One of the first 15 rationals at most."""

SimpleRationals = Annotated[list[Rational], lists(_SIMPLE, max_size=sized(4, proof=2))]
SimplestRational = Annotated[Rational, _simple(sized(7, quick=2, proof=3, deep=7))]
UnitOffset = Annotated[Rational, sampled_from(RATIONALS.first(3), "-1, 0 or 1")]

_CUTOFF = _simple(7).tuned(no_crosshair=COUNTS, effort=0.5)
SimpleCutoff = Annotated[Rational, _CUTOFF]
SimpleCutoffs = Annotated[
    list[Rational], lists(_CUTOFF, min_size=1, max_size=sized(4, quick=1, proof=3))
]

_SAMPLES = lists(
    tuples(_simple(sized(5, quick=2, proof=5)), indices(1)), max_size=sized(4, proof=2, deep=4)
)
SmallExactSample = Annotated[Sample[Rational, int], _SAMPLES.tuned(no_crosshair=COUNTS, effort=0.5)]
"""Any labels, on features among 0, ±1 and ±1/2. So it has repeats, ties and contradictions."""

TwoIntegerExamples = Annotated[
    list[tuple[int, int]],
    lists(tuples(integers(), integers()), max_size=sized(2, proof=2, large=1_200)),
]
LatePosition = Annotated[int, seldom_large(up_to(sized(40, quick=3, proof=12, large=2_500)))]

_NATURALS = lists(indices(4), max_size=sized(5, quick=1, proof=3))
SegmentPoints = Annotated[list[int], _NATURALS.tuned(no_crosshair=COUNTS, effort=0.5)]

_POSITIONS = lists(indices(6), max_size=sized(4, quick=1, proof=2, deep=3))
EarlyPositions = Annotated[list[int], _POSITIONS.tuned(no_crosshair=COUNTS, effort=0.3)]


@domain("any sample of {size} examples, each (0, 0) or (1, 1)")
def _labels(draw: Draw, size: int) -> list[int]:
    """A search also takes shorter ones, and leans towards those with both examples."""
    if not draw.searching:
        return [draw.index(2) for _ in range(size)]
    first = draw.index(2)
    if aspect(draw, "long"):
        return [first] * draw.towards(0, size - 1) + [1 - first]
    return [first, *((1 + first + y) % 2 for y in draw(lists(indices(1), max_size=size - 1)))]


CopiesOfTwoExamples = Annotated[
    list[int], seldom_large(_labels(sized(6, proof=2, deep=3, large=1_200)))
]
