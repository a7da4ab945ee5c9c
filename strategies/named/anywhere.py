"""Realizable samples whose target lies anywhere, out of reach of a walk through the list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, TypeVar

from compac.claims.domains import aspect
from compac.kernel import (
    IRRATIONALS,
    REALS,
    Name,
    Presentation,
    Rational,
    Vector,
    power,
    signed,
    tolerance,
)
from compac.strategies import (
    Domain,
    Draw,
    Point,
    RealPoint,
    Setting,
    Surd,
    VectorPoint,
    box_setting,
    domain,
    halfspace_setting,
    interval_setting,
    irrationals,
    realizable_samples,
    sized,
    stump_setting,
    threshold_setting,
)
from compac.strategies.named.numbers import listed
from compac.strategies.points import FINEST, beside, huge, name_errors
from compac.strategies.reasons import COMPILED
from compac.strategies.settings import Problem

T = TypeVar("T")

ALONG_AXES = ("threshold", "interval", "stump", "box")
_ALL = (*ALONG_AXES, "halfspace", "diamond")

_TOO_MANY = "they are too many"


@dataclass(frozen=True)
class Lesson(Problem[Any]):
    """A realizable sample with its class. `fuel` is enough to read each name."""

    setting: Setting[Any, Any]

    @property
    def presentation(self) -> Presentation[Any, Any]:
        return self.setting.presentation

    def is_fitted_by(self, index: object) -> bool:
        """By exact arithmetic on the hidden values."""
        return self.setting.fitted_by(index, self.examples)


def _diamonds(dimension: int) -> Setting[Vector, Vector]:
    """A class that no search knows: the points within r of a centre, in the 1-norm."""

    def depth(index: Vector, x: Vector) -> Rational:
        return index[-1] - sum(abs(a - b) for a, b in zip(x, index, strict=False))

    def label(index: Vector, x: tuple[Surd, ...]) -> bool:
        gaps = (abs(a - b) for a, b in zip(x, index, strict=False))
        return sum(gaps, Surd(Rational(0))) < index[-1]

    def points(index: Vector) -> Domain[VectorPoint]:
        @domain("a point near a diamond")
        def near(draw: Draw) -> VectorPoint:
            steps = [index[-1] * Rational(draw.integer(-9, 9), 7) for _ in range(dimension)]
            if is_fine := aspect(draw, "fine"):
                steps = [index[-1], Rational(0)]
            bits = 70 if is_fine else 9
            values = (beside(draw, index[k] + steps[k], k, bits + 9 * k) for k in range(dimension))
            return VectorPoint(tuple(RealPoint(x, name_errors(draw)) for x in values))

        return near()

    presentation = Presentation(
        "diamonds",
        power(REALS, dimension + 1),
        power(IRRATIONALS, dimension),
        lambda index, x: signed(depth(index, x) / dimension),
        leeway=lambda index, x: abs(depth(index, x)) / (2 * dimension + 1),
    )
    return Setting(presentation, label, points)


_SETTINGS: dict[str, Callable[[int], Setting[Any, Any]]] = {
    "threshold": lambda _: threshold_setting(),
    "interval": lambda _: interval_setting(),
    "stump": stump_setting,
    "box": box_setting,
    "halfspace": halfspace_setting,
    "diamond": lambda dimension: _diamonds(min(dimension, 2)),
}


@cache
def _setting(kind: str, dimension: int) -> Setting[Any, Any]:
    return _SETTINGS[kind](dimension)


def _target(draw: Draw, kind: str, dimension: int, number: Callable[[], Rational]) -> object:
    if kind == "threshold":
        return number()
    if kind == "stump":
        return (
            Rational(dimension - 1 - draw.index(dimension)),
            Rational(draw.choice((1, -1))),
            number(),
        )
    if kind == "halfspace":
        return tuple(number() for _ in range(dimension + 1))
    if kind == "diamond":
        return *(number() for _ in range(min(dimension, 2))), abs(number())
    sides = range(1 if kind == "interval" else dimension)
    return tuple(end for _ in sides for end in sorted((number(), number())))


def _lesson(draw: Draw, kind: str, way: str | None) -> Lesson:
    if kind == "diamond" and way in ("huge", "wide"):
        way = None  # branch and prune takes some cells for each bit, and many for each dimension
    is_slow = way == "fine" and kind not in ALONG_AXES
    dimension = 9 if way == "wide" else 1 if is_slow else 1 + draw.index(3)
    steps = 3 ** (2_000 if way == "fine" and not is_slow else 40)
    unit = huge(draw, 1_100) if way == "huge" else 1 if kind == "diamond" else draw.choice((1, 32))

    def number() -> Rational:
        coarse = Rational(draw.integer(-20, 20) * 10 + 3, 101)
        return unit * (coarse + Rational(1 + draw.index(999), steps))

    setting, target = _setting(kind, dimension), _target(draw, kind, dimension, number)
    near, count = setting.points(target), 16 if way else 12 - draw.index(13)
    points = [draw(near) if way == "fine" else draw.ordinary(near) for _ in range(count)]
    examples = [(x, int(setting.label(target, x.value))) for x in points]
    if way == "long":
        examples.sort(
            key=lambda example: setting.presentation.rule(target, example[0].name()(99))[1]
        )
        clearest = {y: (x, y) for x, y in examples}
        examples = [*clearest.values()] * draw.towards(0, 320) + examples
    return Lesson(examples, 100_000 if kind == "diamond" else 3 * FINEST, setting)


@domain("up to 12 points near the boundary of any {kinds}, in up to 3 dimensions")
def _anywhere(draw: Draw, kinds: tuple[str, ...]) -> Lesson:
    return _lesson(draw, draw.choice(kinds), None)


@domain("up to 12 points near the boundary of any {kinds}, in up to 3 dimensions")
def _in_each_class(draw: Draw, kinds: tuple[str, ...]) -> list[Lesson]:
    """A large case has a sample for each class. It has hundreds of points of which the last decide,
    or gaps or numbers of thousands of bits, or nine dimensions."""
    way = aspect(draw, "long", "fine", "huge", "wide", "", "")
    return [_lesson(draw, kind, way) for kind in (kinds if way else [draw.choice(kinds)])]


def _searched(lessons: Domain[T], effort: float) -> Domain[T]:
    return lessons.tuned(no_crosshair=COMPILED, no_enumeration=_TOO_MANY, effort=effort)


AxisLesson = Annotated[Lesson, _searched(_anywhere(ALONG_AXES), 0.3)]
AnyLesson = Annotated[Lesson, _searched(_anywhere(_ALL), 0.2)]
AxisLessons = Annotated[list[Lesson], _searched(_in_each_class(ALONG_AXES), 0.4)]
AnyLessons = Annotated[list[Lesson], _searched(_in_each_class(_ALL), 0.3)]


@domain("up to 8 points that one of the first few hundred ideal points of {kinds} fits")
def _early(draw: Draw, kinds: tuple[str, ...]) -> Lesson:
    kind = draw.choice(kinds)
    setting = _setting(kind, {"box": 2, "stump": 5}.get(kind, 1))
    problem = draw.ordinary(realizable_samples(setting, max_size=8, reach=300))
    return Lesson(problem.examples, problem.fuel, setting)


EarlyLesson = Annotated[Lesson, _searched(_early(ALONG_AXES), 0.5)]


@domain("4 to 14 points just off the eighths from -2 to 2, labelled by a box in 1 to 3 dimensions")
def _on_a_grid(draw: Draw) -> Lesson:
    axes, errors = range(1 + draw.index(3)), name_errors(draw)
    setting = _setting("box", len(axes))
    target = [Rational(way * draw.integer(4, 14), 8) for _ in axes for way in (-1, 1)]

    def point(reach: int) -> Point[Vector]:
        values = (beside(draw, Rational(draw.integer(-reach, reach), 8), k, 5) for k in axes)
        return VectorPoint(tuple(RealPoint(x, errors) for x in values))

    points = [point(3), *(point(16) for _ in range(3 + draw.index(11)))]
    return Lesson([(x, int(setting.label(target, x.value))) for x in points], 64, setting)


GridLesson = Annotated[Lesson, _searched(_on_a_grid(), 0.3)]
"""Its first fit is some thousands into the list on each axis, and so past 10^12 among boxes."""


@domain("1 to {most} surds")
def _surds(draw: Draw, most: int) -> list[Surd]:
    return [draw.ordinary(irrationals()) for _ in range(draw.towards(1, most))]


SomeSurds = Annotated[list[Surd], _searched(_surds(sized(3, proof=3, large=300)), 0.2)]

PastEntryEight = Annotated[int, listed(9, 14)]


def on_a_boundary(index: Vector) -> Name[Vector]:
    """An unkind name of a point that lies on the first side of a box, and within the others."""
    point = [index[0], *((index[k] + index[k + 1]) / 2 for k in range(2, len(index), 2))]
    return Name(lambda n: tuple(x + tolerance(n) * Rational((-1) ** n * 99, 100) for x in point))
