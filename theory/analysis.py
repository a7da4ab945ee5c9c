"""Computable analysis: the metrics and maps that programs stand for, and two constructions.

The kernel's `MetricSpace` and `Realizer` are programs. A `Metric` and a `Map` put the mathematical
object beside the program, so that a proof can assume, or conclude, that the two agree.

Source: the talk, the definitions of a computable metric space and of a computable map. The
constructions are standard.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from compac.kernel import (
    REALS,
    Ball,
    Done,
    MetricSpace,
    Name,
    Outcome,
    Pending,
    Preimages,
    Rational,
    Real,
    Realizer,
    Sample,
    Vector,
    power,
    tolerance,
)

X = TypeVar("X")
Y = TypeVar("Y")

Program: TypeAlias = Callable[[list[X]], Outcome[int]]
"""A program on names, as what it has answered once it may read a finite start of one.

Every program gives such a function: run it for as many steps as there are entries, and call it
pending if it has not halted, or asks for a later entry. It computes a map if it answers on some
start of each name of a point, and each of those answers is the point's image.
"""

LearningProgram: TypeAlias = Program[tuple[list[tuple[Rational, int]], Rational]]
"""A curried learner on the line. Item n of its input has entry n of each feature, with its label,
and entry n of the test point."""


def run_on(program: Program[X], name: Name[X], fuel: int) -> Outcome[int]:
    """What a program answers from the first `fuel` entries of a name."""
    return program([name(n) for n in range(fuel)])


def as_one_name(
    sample: Sample[Name[Rational], int], x: Name[Rational]
) -> Name[tuple[list[tuple[Rational, int]], Rational]]:
    """A sample and a test point, as the input of a `LearningProgram`."""
    return Name(lambda n: ([(feature(n), y) for feature, y in sample], x(n)))


@dataclass(frozen=True)
class Metric(Generic[X]):
    """A space, and the true distance `between` two points, which its program approximates."""

    space: MetricSpace[X]
    between: Callable[[X, X], Rational]

    def is_computed(self, a: X, b: X, n: int) -> bool:
        """Whether the program gives this distance to within 2^-n, or exactly if it says so."""
        error = abs(self.space.distance(a, b, n) - self.between(a, b))
        return error == 0 if self.space.exact else error < tolerance(n)

    def room(self, start: Sequence[X], x: X) -> Rational:
        """How far a point may move while these entries, at least one, start a name of it."""
        return min(tolerance(i) - self.between(entry, x) for i, entry in enumerate(start))


@dataclass(frozen=True)
class TracedRealizer(Realizer[X, Y]):
    """A realizer that says how far each run reads: up to entry `use(name, precision, fuel)`.

    The kernel finds that out from the name's memo, which a proof can't follow through any program.
    """

    use: Callable[[Name[X], int, int], int]

    def read(self, point: Name[X], precision: int, fuel: int) -> list[X]:
        """The entries up to the use, or entry 0 alone if the run reads none."""
        return [point(i) for i in range(max(self.use(point, precision, fuel), 0) + 1)]

    def trace(self, point: Name[X], precision: int, fuel: int) -> Outcome[tuple[Y, list[X]]]:
        image = self.run(point, precision, fuel)
        if isinstance(image, Pending):
            return Pending()
        return Done((image.value, self.read(point, precision, fuel)))


@dataclass(frozen=True)
class Map(Generic[X, Y]):
    """A map between metric spaces, and a program for it. Given a name, a precision and fuel, that
    reads the name up to entry `use`, and if it `halts` gives its `answer`."""

    source: Metric[X]
    target: Metric[Y]
    image: Callable[[X], Y]
    halts: Callable[[Name[X], int, int], bool]
    answer: Callable[[Name[X], int, int], Y]
    use: Callable[[Name[X], int, int], int]

    def run(self, point: Name[X], precision: int, fuel: int) -> Outcome[Y]:
        if self.halts(point, precision, fuel):
            return Done(self.answer(point, precision, fuel))
        return Pending()

    def realizer(self) -> TracedRealizer[X, Y]:
        return TracedRealizer(self.source.space, self.target.space, self.run, self.use)


def euclidean_space(dimension: int) -> MetricSpace[Vector]:
    """ℝ^d with the Euclidean metric, whose distances between ideal points are only approximate."""

    def distance(a: Vector, b: Vector, precision: int) -> Rational:
        square = sum(((p - q) ** 2 for p, q in zip(a, b, strict=True)), Rational(0))
        root = Real.of(square).sqrt().approximate(precision, 4 * precision + 64)
        assert isinstance(root, Done), "a square root loses at most half of the working bits"
        return root.value

    return MetricSpace(f"Euclidean ℝ^{dimension}", power(REALS, dimension).ideal_points, distance)


def lipschitz_preimages(
    f: Callable[[Rational], Rational], constant: Rational | int
) -> Preimages[Rational, Rational]:
    """The map of the line that extends `f`, which has the Lipschitz constant L > 0.

    For the goal B(t, q) it lists B(s, p) whenever |f(s) - t| + Lp ≤ q, and needs no fuel.
    """

    def lists(ball: Ball[Rational], goal: Ball[Rational], _fuel: int) -> bool:
        return abs(f(ball.center) - goal.center) + constant * ball.radius <= goal.radius

    return Preimages(REALS, REALS, lists)
