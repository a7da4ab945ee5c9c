"""What a presentation stands for, and the balls of indices that fit a sample."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from compac.kernel import (
    RATIONALS,
    REALS,
    Ball,
    Done,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Sample,
    thresholds,
    tolerance,
    unpair,
)
from compac.kernel.errors import require

# What a presentation's programs stand for, and the problem that ERM over ideal points solves.
#
# No program can work these functions out in general. They are for statements.

Index = TypeVar("Index")
X = TypeVar("X")


@dataclass(frozen=True)
class Semantics(Generic[Index, X]):
    """`label` is the class itself, on all indices and points, and the two metrics are exact.

    `clearance` and `margin` are positive where a point is off the boundary of an index.
    """

    presentation: Presentation[Index, X]
    label: Callable[[Index, X], int]
    between_points: Callable[[X, X], Rational]
    between_indices: Callable[[Index, Index], Rational]
    clearance: Callable[[Index, X], Rational]
    margin: Callable[[Index, X], Rational]

    def keeps_its_radius(self, index: Index, entry: X, x: X) -> bool:
        """The rule's label at an ideal point is that of each point within its radius."""
        label, radius = self.presentation.rule(index, entry)
        return self.between_points(entry, x) >= radius or label == self.label(index, x)

    def is_clear(self, index: Index, entry: X, x: X) -> bool:
        """At ideal points within the clearance of x, the rule's radius is at least that."""
        room = self.clearance(index, x)
        return (
            self.between_points(entry, x) >= room or self.presentation.rule(index, entry)[1] >= room
        )

    def is_open(self, index: Index, nearby: Index, x: X) -> bool:
        """Indices within the margin of this one give x the same label."""
        is_near = self.between_indices(nearby, index) < self.margin(index, x)
        return not is_near or self.label(nearby, x) == self.label(index, x)


@dataclass(frozen=True)
class NamedPoint(Generic[X]):
    """A point, and a name that a hypothesis may say is one of its own."""

    point: X
    name: Name[X]


@dataclass(frozen=True)
class LearningProblem(Generic[Index, X]):
    """A class, and labelled points. `target` is an index, which a hypothesis may say fits them."""

    semantics: Semantics[Index, X]
    examples: Sequence[tuple[NamedPoint[X], int]]
    target: Index

    @property
    def sample(self) -> list[tuple[Name[X], int]]:
        """What a learner sees: the names, with their labels."""
        return [(x.name, y) for x, y in self.examples]

    def is_fitted_by(self, index: Index) -> bool:
        """Whether an index gives each of the points themselves its label."""
        return all(self.semantics.label(index, x.point) == y for x, y in self.examples)


# Balls of indices that fit a sample, and a learner that needs no ideal point to be an index.
#
# That learner is for thresholds on the domain ℕ, where point n stands for rational number n.
#
# Source: our own derivation, from the proof of Theorem 4.2 in Ackerman, Asilis, Di, Freer and
# Tristan, "The Computability of PAC Learning" (talk).


_FINE = 128


def sample_margin(
    presentation: Presentation[Index, X], index: Index, sample: Sample[Name[X], int]
) -> Rational:
    """How far every example is certain to be from an index's boundary, read at precision 128."""
    require(len(sample) > 0, "the empty sample has no margin")
    return min(presentation.rule(index, x(_FINE))[1] for x, _ in sample) - tolerance(_FINE)


def settled_label(cutoffs: Ball[Rational], n: int) -> int | None:
    """The label that every cutoff in a ball gives to point n, if they agree."""
    label, radius = thresholds().rule(cutoffs.center, RATIONALS(n))
    return label if radius >= cutoffs.radius else None


def _first_ball(
    wanted: Callable[[Ball[Rational]], bool], scale: Ball[Rational], fuel: int
) -> Outcome[Ball[Rational]]:
    """A search through a base of the line, in the units of `scale` and from its centre."""
    for k, n in map(unpair, range(fuel)):
        ball = Ball(REALS, scale.center + scale.radius * RATIONALS(k), scale.radius * tolerance(n))
        if wanted(ball):
            return Done(ball)
    return Pending()


def fitting_ball(sample: Sample[int, int], fuel: int) -> Outcome[Ball[Rational]]:
    """A ball in which every cutoff fits the sample."""
    unit = Ball(REALS, Rational(0), Rational(1))
    return _first_ball(lambda ball: all(settled_label(ball, n) == y for n, y in sample), unit, fuel)


def _shrunk(ball: Ball[Rational], n: int, fuel: int) -> Outcome[Ball[Rational]]:
    """A ball inside this one, in which the cutoffs agree on n."""
    return _first_ball(
        lambda inner: inner.formally_inside(ball) and settled_label(inner, n) is not None,
        ball,
        fuel,
    )


def shrinking_learner(sample: Sample[int, int], last: int, fuel: int) -> Outcome[list[int]]:
    """The labels of 0 to `last`, each fixed in its turn by shrinking a ball that fits."""
    require(all(n >= 0 and y in (0, 1) for n, y in sample), "an example is a natural and 0 or 1")
    require(last >= 0 and fuel >= 0, "the last point and the fuel must be 0 or more")
    ball, labels = fitting_ball(sample, fuel), []
    for n in range(last + 1):
        ball = ball if isinstance(ball, Pending) else _shrunk(ball.value, n, fuel)
        if isinstance(ball, Pending):
            return ball
        labels.append(int(RATIONALS(n) > ball.value.center))
    return Done(labels)
