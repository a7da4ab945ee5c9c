"""What a presentation's programs stand for, and the problem that ERM over ideal points solves.

No program can work these functions out in general. They are for statements.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from compac.kernel import Name, Presentation, Rational

Index = TypeVar("Index")
X = TypeVar("X")


@dataclass(frozen=True)
class Meaning(Generic[Index, X]):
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

    meaning: Meaning[Index, X]
    examples: Sequence[tuple[NamedPoint[X], int]]
    target: Index

    @property
    def sample(self) -> list[tuple[Name[X], int]]:
        """What a learner sees: the names, with their labels."""
        return [(x.name, y) for x, y in self.examples]

    def is_fitted_by(self, index: Index) -> bool:
        """Whether an index gives each of the points themselves its label."""
        return all(self.meaning.label(index, x.point) == y for x, y in self.examples)
