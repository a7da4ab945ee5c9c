"""Indices, points and samples of presented classes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from compac.claims.domains import Draw, aspect, domain
from compac.kernel import (
    IRRATIONALS,
    RATIONALS,
    REALS,
    Name,
    Presentation,
    Rational,
    Vector,
    power,
    signed,
)
from compac.strategies.points import (
    FINEST,
    Point,
    RealPoint,
    VectorPoint,
    beside,
    huge,
    name_errors,
    named_reals,
)
from compac.strategies.settings import (
    Problem,
    Setting,
    box_setting,
    halfspace_setting,
    interval_setting,
    stump_setting,
    threshold_setting,
)
from compac.strategies.surds import Surd
from compac.theory.presentations import THRESHOLD_SEMANTICS, LearningProblem, NamedPoint

Index = TypeVar("Index")
X = TypeVar("X")


def draw_ideal_index(draw: Draw, setting: Setting[Index, X], reach: int) -> Index:
    """One of about the first `reach` ideal points. Three times in four it is a worthwhile one."""
    listed, start = setting.presentation.indices.ideal_points, draw.towards(0, reach - 1)
    wanted = (k for k in range(start, 2 * reach) if setting.worthwhile(listed(k)))
    return listed(start if draw.index(4) == 0 else next(wanted, start))


@domain("an ideal point, and a point near its boundary")
def boundary_cases(draw: Draw, setting: Setting[Index, X], reach: int) -> tuple[Index, Point[X]]:
    """An index from about the first `reach` ideal points, and a point that is hard to label.

    The point is never large, so that 130 entries of its name settle its label.
    """
    index = draw_ideal_index(draw, setting, reach)
    return index, draw.ordinary(setting.points(index))


@domain("up to four named points, labelled by an early threshold, but for a rare flaw")
def threshold_problems(draw: Draw) -> LearningProblem[Rational, Rational]:
    """Small problems, for the plain runs of a proof. A flaw is a wrong label or a false name."""
    target, flaw = RATIONALS(draw.index(7)), draw.index(12)
    points = [draw(named_reals((1, -1))) for _ in range(draw.index(5))]
    examples = [(x, int(x.point > target)) for x in points]
    if flaw > 9 and examples:
        x, y = examples[0]
        far = Name.constant(Rational(-99 if y else 99))
        examples[0] = (x, 1 - y) if flaw == 10 else (NamedPoint(x.point, far), y)
    return LearningProblem(THRESHOLD_SEMANTICS, examples, target)


@dataclass(frozen=True)
class ClassSample(Problem[Any]):
    """A realizable sample, with the kind of its class and the dimension of its points."""

    kind: str
    dimension: int

    @property
    def presentation(self) -> Presentation[Any, Any]:
        return class_setting(self.kind, self.dimension).presentation

    def is_fitted_by(self, index: object) -> bool:
        """Whether an index makes no mistake, by exact arithmetic on the hidden values."""
        return class_setting(self.kind, self.dimension).fitted_by(index, self.examples)


def _diamond_setting(dimension: int) -> Setting[Vector, Vector]:
    """A class that no search knows: the points within r of a centre, in the 1-norm."""

    def depth(index: Vector, x: Vector) -> Rational:
        return index[-1] - sum(abs(a - b) for a, b in zip(x, index, strict=False))

    def label(index: Vector, x: tuple[Surd, ...]) -> bool:
        gaps = (abs(a - b) for a, b in zip(x, index, strict=False))
        return sum(gaps, Surd(Rational(0))) < index[-1]

    @domain("a point near a diamond")
    def points(draw: Draw, index: Vector) -> VectorPoint:
        steps = [index[-1] * Rational(draw.integer(-9, 9), 7) for _ in range(dimension)]
        if is_fine := aspect(draw, "fine"):
            steps = [index[-1], Rational(0)]
        bits = 70 if is_fine else 9
        values = (beside(draw, index[k] + steps[k], k, bits + 9 * k) for k in range(dimension))
        return VectorPoint(tuple(RealPoint(x, name_errors(draw)) for x in values))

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
    "diamond": lambda dimension: _diamond_setting(min(dimension, 2)),
}


@cache
def class_setting(kind: str, dimension: int) -> Setting[Any, Any]:
    """The setting of a threshold, an interval, a stump, a box, a halfspace or a diamond."""
    return _SETTINGS[kind](dimension)


def _target(draw: Draw, kind: str, dimension: int, number: Callable[[], Rational]) -> object:
    if kind == "threshold":
        return number()
    if kind == "stump":
        feature = dimension - 1 - draw.index(dimension)
        return Rational(feature), Rational(draw.choice((1, -1))), number()
    if kind == "halfspace":
        return tuple(number() for _ in range(dimension + 1))
    if kind == "diamond":
        return *(number() for _ in range(min(dimension, 2))), abs(number())
    sides = range(1 if kind == "interval" else dimension)
    return tuple(end for _ in sides for end in sorted((number(), number())))


def _sample(draw: Draw, kind: str, way: str | None) -> ClassSample:
    if kind == "diamond" and way in ("huge", "wide"):
        way = None  # branch and prune takes some cells for each bit, and many for each dimension
    is_slow = way == "fine" and kind in ("halfspace", "diamond")
    dimension = 9 if way == "wide" else 1 if is_slow else 1 + draw.index(3)
    steps = 3 ** (2_000 if way == "fine" and not is_slow else 40)
    unit = huge(draw, 1_100) if way == "huge" else 1 if kind == "diamond" else draw.choice((1, 32))

    def number() -> Rational:
        coarse = Rational(draw.integer(-20, 20) * 10 + 3, 101)
        return unit * (coarse + Rational(1 + draw.index(999), steps))

    setting, target = class_setting(kind, dimension), _target(draw, kind, dimension, number)
    near, count = setting.points(target), 16 if way else 12 - draw.index(13)
    points = [draw(near) if way == "fine" else draw.ordinary(near) for _ in range(count)]
    examples = [(x, int(setting.label(target, x.value))) for x in points]
    if way == "long":
        examples.sort(
            key=lambda example: setting.presentation.rule(target, example[0].name()(99))[1]
        )
        clearest = {y: (x, y) for x, y in examples}
        examples = [*clearest.values()] * draw.towards(0, 320) + examples
    return ClassSample(examples, 100_000 if kind == "diamond" else 3 * FINEST, kind, dimension)


@domain("up to 12 points near the boundary of any {kinds}, in up to 3 dimensions")
def samples_of_any_target(draw: Draw, kinds: tuple[str, ...]) -> list[ClassSample]:
    """Samples whose target lies anywhere, out of reach of a walk through the ideal points.

    A usual case has one. A large case has one of each kind: with hundreds of points of which the
    last decide, or gaps or numbers of thousands of bits, or nine dimensions.
    """
    way = aspect(draw, "long", "fine", "huge", "wide", "", "")
    return [_sample(draw, kind, way) for kind in (kinds if way else [draw.choice(kinds)])]
