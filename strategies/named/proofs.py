"""The types that proofs are about, and plain values that meet their hypotheses.

A proof holds for every value of a type. A domain here says only what its plain runs draw.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Generic, TypeAlias, TypeVar

from compac.claims import Opaque
from compac.claims.basic import indices, integers, lists, tuples
from compac.claims.domains import Draw, domain
from compac.kernel import (
    REALS,
    Ball,
    Done,
    Enumeration,
    MetricSpace,
    Name,
    PartialFunction,
    Pending,
    Presentation,
    Rational,
    Vector,
    thresholds,
    tolerance,
)
from compac.kernel.analysis.enclosure import Enclosure
from compac.kernel.learning.presentation import signed
from compac.strategies.points import _naming, named_reals
from compac.theory.presentations import LearningProblem, NamedPoint, Semantics

P = TypeVar("P")
Q = TypeVar("Q")

Enclosed: TypeAlias = tuple[Enclosure, Rational]
Renamed: TypeAlias = tuple[LearningProblem[P, Q], Callable[[int], Name[Q]]]


class Thing(Opaque):
    """Any type."""


class Index(Opaque):
    """The indices of any class."""


class Point(Opaque):
    """The points of any space."""


@dataclass(frozen=True)
class Metric(Generic[P]):
    """A space, and the true distance that its program approximates."""

    space: MetricSpace[P]
    between: Callable[[P, P], Rational]


@dataclass(frozen=True)
class BallAndPoint(Generic[P]):
    ball: Ball[P]
    between: Callable[[P, P], Rational]
    x: NamedPoint[P]


@dataclass(frozen=True)
class Map(Generic[P, Q]):
    """A map, and the answer of its realizer on a name.

    On the name of x, that reads up to the entry `last_read`, and halts from the fuel `time` on.
    """

    source: Metric[P]
    target: Metric[Q]
    f: Callable[[P], Q]
    answer: Callable[[Name[P], int], Q]
    last_read: int
    time: int
    x: NamedPoint[P]
    y: NamedPoint[P]


def _gap(a: Rational, b: Rational) -> Rational:
    return abs(a - b)


@domain("the line, with exact or approximate distances")
def lines(draw: Draw) -> Metric[Rational]:
    share = Rational(draw.choice((0, 9, -9)), 10)
    rough = replace(REALS, distance=lambda a, b, n: _gap(a, b) + share * tolerance(n), exact=False)
    return Metric(rough if share else REALS, _gap)


@domain("three vectors of {least} to {most} halves")
def three_vectors(draw: Draw, least: int, most: int) -> tuple[Vector, ...]:
    size = draw.integer(least, most)
    return tuple(tuple(Rational(draw.integer(-2, 2), 2) for _ in range(size)) for _ in range(3))


@domain("two indices of {kind} and two points, each pair close together")
def indices_and_points(draw: Draw, kind: str) -> tuple[Vector, ...]:
    d = 1 if kind == "intervals" else draw.integer(1, 3)

    def vector(size: int, near: Vector | None = None) -> Vector:
        steps = [Rational(draw.integer(-4, 4), 2 if near is None else 4) for _ in range(size)]
        return tuple(steps if near is None else [a + b for a, b in zip(near, steps, strict=True)])

    if kind == "stumps":
        index, nearby = (
            (Rational(draw.index(d)), Rational(draw.choice((1, -1))), *vector(1)) for _ in range(2)
        )
    else:
        index = vector(d + 1 if kind == "half-spaces" else 2 * d)
        nearby = vector(len(index), index)
    x = vector(d)
    return index, nearby, vector(d, x), x


@domain("four corners and a point, and up to four more points, in halves")
def box_stories(draw: Draw) -> tuple[tuple[Vector, ...], list[Vector]]:
    axes = range(draw.integer(1, 2))

    def vector(low: int, high: int) -> Vector:
        return tuple(Rational(draw.integer(low, high), 2) for _ in axes)

    corners = vector(-4, -2), vector(2, 4), vector(-1, 0), vector(0, 1), vector(-5, 5)
    return corners, [vector(-5, 0) if k % 2 else vector(0, 5) for k in range(4 - draw.index(5))]


@domain("a ball of the line, and a named point")
def balls_and_points(draw: Draw) -> BallAndPoint[Rational]:
    center, radius = Rational(draw.integer(-2, 2), 2), Rational(draw.integer(1, 4), 4)
    return BallAndPoint(Ball(draw(lines()).space, center, radius), _gap, draw(named_reals()))


@domain("a function that answers from some fuel on, or never")
def timed(draw: Draw) -> PartialFunction[int, int]:
    times = [draw.choice((0, 1, 2, 5, None)) for _ in range(3)]

    def run(n: int, fuel: int) -> Done[int] | Pending:
        time = times[n % 3]
        return Done(n + 1) if time is not None and time <= fuel else Pending()

    return PartialFunction(run)


@domain("two enclosures on one grid, each with a number of units that it holds")
def two_enclosed(draw: Draw) -> tuple[Enclosed, Enclosed]:
    precision = draw.index(8)

    def one() -> Enclosed:
        low, width = draw.integer(-9, 9), draw.index(4)
        return Enclosure(low, low + width, precision), low + Rational(width * draw.index(4), 3)

    return one(), one()


@domain("doubling, by a realizer that reads one entry, and two named points close together")
def maps(draw: Draw) -> Map[Rational, Rational]:
    x, last, time = draw(named_reals()), draw.integer(1, 4), draw.index(7)
    y = x.point + tolerance(draw.index(9)) * draw.choice((1, -1))
    line, named = draw(lines()), NamedPoint(y, _naming(draw)(y))
    return Map(line, line, lambda p: 2 * p, lambda name, _: 2 * name(last), last, time, x, named)


@domain("a test of whether one early entry lies between two cutoffs")
def classifiers(draw: Draw) -> Callable[[Name[Rational]], bool]:
    entry, low, inside = draw.index(4), Rational(draw.integer(-1, 7), 7), draw.index(2) == 0
    high = low + Rational(draw.choice((14, 14, 3)), 7)
    return lambda x: (low < x(entry) < high) == inside


@domain("the block of the first example, or the next block until there are enough")
def slow_choices(draw: Draw) -> Callable[[Sequence[tuple[int, int]]], int]:
    enough = draw.integer(1, 3)
    return lambda sample: sample[0][0] // 2 + (len(sample) < enough)


@domain("a few small numbers, and then large ones")
def listings(draw: Draw) -> Callable[[int], int]:
    start = [draw.index(3) for _ in range(draw.index(5))]
    return lambda stage: start[stage] if stage < len(start) else 10 + stage


THRESHOLD_SEMANTICS = Semantics(
    thresholds(), lambda c, x: int(x > c), _gap, _gap, lambda c, x: _gap(c, x) / 2, _gap
)


@domain("up to four named points, labelled by an early threshold, but for a rare flaw")
def problems(draw: Draw) -> LearningProblem[Rational, Rational]:
    target, flaw = REALS.ideal_points(draw.index(7)), draw.index(12)
    points = [draw(named_reals((1, -1))) for _ in range(draw.index(5))]
    examples = [(x, int(x.point > target)) for x in points]
    if flaw > 9 and examples:
        x, y = examples[0]
        far = Name.constant(Rational(-99 if y else 99))
        examples[0] = (x, 1 - y) if flaw == 10 else (NamedPoint(x.point, far), y)
    return LearningProblem(THRESHOLD_SEMANTICS, examples, target)


@domain("the same, with another name for each point")
def renamed_problems(draw: Draw) -> Renamed[Rational, Rational]:
    problem = draw(problems())
    return problem, [_naming(draw)(x.point) for x, _ in problem.examples].__getitem__


_AT_ZERO = MetricSpace("{0}", Enumeration(lambda _: Rational(0)), lambda a, b, _: _gap(a, b))

ABOVE_ZERO = ((NamedPoint(Rational(1), Name.constant(Rational(1))), 1),)

ONE_THRESHOLD = LearningProblem(
    replace(
        THRESHOLD_SEMANTICS,
        presentation=Presentation("0 alone", _AT_ZERO, REALS, lambda c, x: signed(x - c)),
    ),
    ABOVE_ZERO,
    Rational(0),
)
"""A problem so plain that the prover can check each hypothesis of it, for every entry."""

_BITS = replace(_AT_ZERO, name="{0, 1}", ideal_points=Enumeration.of((Rational(0), Rational(1))))
_HALF = NamedPoint(Rational(1, 2), Name(lambda n: Rational(1, 2) if n else Rational(-1, 4)))

TWO_THRESHOLDS = LearningProblem(
    replace(
        THRESHOLD_SEMANTICS,
        presentation=Presentation("0 and 1", _BITS, REALS, lambda c, x: signed(x - c)),
    ),
    ((_HALF, 0),),
    Rational(1),
)
"""The same, with a point whose first entry is on the wrong side of the first threshold."""

ZERO = NamedPoint(Rational(0), Name.constant(Rational(0)))
_LINE = Metric(REALS, _gap)
A_CONSTANT_MAP = Map(_LINE, _LINE, lambda _: Rational(1), lambda *_: Rational(1), 1, 2, ZERO, ZERO)
AT_THE_CENTER = BallAndPoint(Ball(REALS, Rational(0), Rational(1)), _gap, ZERO)

TwoEnclosed: TypeAlias = Annotated[tuple[Enclosed, Enclosed], two_enclosed()]
NamedNumber: TypeAlias = Annotated[NamedPoint[Rational], named_reals()]
AnyMetric: TypeAlias = Annotated[Metric[Point], lines()]
AnyOtherMetric: TypeAlias = Annotated[Metric[Index], lines()]
_Pair: TypeAlias = tuple[Point, Index]
_Tuple: TypeAlias = tuple[Point, ...]
ThreePairs: TypeAlias = Annotated[tuple[_Pair, _Pair, _Pair], three_vectors(2, 2)]
ThreeTuples: TypeAlias = Annotated[tuple[_Tuple, _Tuple, _Tuple], three_vectors(1, 4)]
AnyBallAndPoint: TypeAlias = Annotated[BallAndPoint[Point], balls_and_points()]
AnyProgram: TypeAlias = Annotated[PartialFunction[int, int], timed()]
AnyStepSample: TypeAlias = Annotated[
    Sequence[tuple[NamedPoint[Rational], int]], problems().map(lambda problem: problem.examples)
]
_Two: TypeAlias = tuple[Rational, Rational]
_Three: TypeAlias = tuple[Rational, Rational, Rational]
_Four: TypeAlias = tuple[Vector, Vector, Vector, Vector]
IntervalCase: TypeAlias = Annotated[
    tuple[_Two, _Two, tuple[Rational], tuple[Rational]], indices_and_points("intervals")
]
BoxCase: TypeAlias = Annotated[_Four, indices_and_points("boxes")]
StumpCase: TypeAlias = Annotated[
    tuple[_Three, _Three, Vector, Vector], indices_and_points("stumps")
]
HalfspaceCase: TypeAlias = Annotated[_Four, indices_and_points("half-spaces")]
BoxStory: TypeAlias = Annotated[
    tuple[tuple[Vector, Vector, Vector, Vector, Vector], Sequence[Vector]], box_stories()
]
AnyCutoff: TypeAlias = Annotated[Rational, indices(6).map(REALS.ideal_points)]
AnyMap: TypeAlias = Annotated[Map[Point, Index], maps()]
AnyClassifier: TypeAlias = Annotated[Callable[[Name[Rational]], bool], classifiers()]
AnyChoice: TypeAlias = Annotated[Callable[[Sequence[tuple[int, int]]], int], slow_choices()]
AnyListing: TypeAlias = Annotated[Callable[[int], int], listings()]
AnyExamples: TypeAlias = Annotated[
    Sequence[tuple[int, int]], lists(tuples(indices(2), indices(2)), max_size=4)
]
_TENTHS = integers(0, 10).map(lambda k: Rational(k, 10))
Share: TypeAlias = Annotated[Rational, _TENTHS]
Shares: TypeAlias = Annotated[Sequence[Rational], lists(_TENTHS, max_size=4)]
Early: TypeAlias = Annotated[int, indices(2)]
Late: TypeAlias = Annotated[int, integers(3, 14)]
AnyProblem: TypeAlias = Annotated[LearningProblem[Index, Point], problems()]
AnyRenamedProblem: TypeAlias = Annotated[Renamed[Index, Point], renamed_problems()]
