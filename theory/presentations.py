"""The terms in which Theorem 4.2 is stated: a presented class, and a sample of named points.

A `Presentation` holds programs, which take only ideal points. Its `Semantics` is the mathematics
that they stand for. No program can work that out in general, so it is for statements.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from compac.kernel import Name, Presentation, Rational, thresholds

Index = TypeVar("Index")
X = TypeVar("X")


@dataclass(frozen=True)
class Semantics(Generic[Index, X]):
    """The class that a presentation stands for, with the exact metrics of its two spaces.

    `label(index, x)` is the class itself, on all indices and points. Where x is off the boundary
    of an index, `clearance` is a positive radius round x on which the rule is sure of the label,
    and `margin` is a positive radius round the index on which the label of x doesn't change.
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
    """A point and a name. That the name converges to the point is for a statement to assume."""

    point: X
    name: Name[X]


@dataclass(frozen=True)
class LearningProblem(Generic[Index, X]):
    """A class, labelled points, and an index `target`, which a statement may assume fits them."""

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


THRESHOLD_SEMANTICS = Semantics(
    thresholds(),
    label=lambda c, x: int(x > c),
    between_points=lambda a, b: abs(a - b),
    between_indices=lambda a, b: abs(a - b),
    clearance=lambda c, x: abs(x - c) / 2,
    margin=lambda c, x: abs(x - c),
)
