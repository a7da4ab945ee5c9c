"""Computable presentations of hypothesis classes."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeAlias, TypeVar

from compac.kernel.analysis.maps import Realizer
from compac.kernel.analysis.names import Name, reading_order
from compac.kernel.analysis.rational import Rational, exactly, tolerance
from compac.kernel.analysis.spaces import NATURALS, MetricSpace, product
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.errors import natural, require
from compac.kernel.learning.samples import Hypothesis

Index = TypeVar("Index")
X = TypeVar("X")

Rule: TypeAlias = Callable[[X], tuple[int, Rational]]
"""Gives an ideal point a label, and a radius inside which that label can't change."""


def signed(margin: Rational) -> tuple[int, Rational]:
    """A rule's answer, from a distance to the boundary that is positive where the label is 1."""
    return (1, margin) if margin > 0 else (0, -margin)


def settled(rule: Rule[X], point: Name[X], fuel: int) -> Outcome[int]:
    """The label of a named point, once one of its first `fuel` entries makes it certain."""
    for precision in reading_order(fuel):
        label, radius = rule(point(precision))
        if radius >= tolerance(precision):
            return Done(label)
    return Pending()


@dataclass(frozen=True)
class Presentation(Generic[Index, X]):
    """A class of hypotheses, as a computable map from indices and points to labels.

    `rule(index, x)` takes ideal points. It gives the label at x, and a radius round x inside
    which that label can't change. This one rule serves for exact points and for names.

    `leeway(index, x)` is a radius inside which the index and the point may both move. The
    default is half the rule's radius, which is right if moving the index by r moves the
    boundary by at most r. No name errs by 1, so a leeway above 1 counts as 1.

    Labels are natural numbers, and are below `labels` if that is given.

    Every ideal point of `indices` must itself be an index, and no member of `points` may lie on
    its boundary. Otherwise there may be no computable ERM: see the theorem
    `ideal_points_must_be_indices`. `presentation_laws` checks the rule, the leeway and the points.
    """

    name: str
    indices: MetricSpace[Index]
    points: MetricSpace[X]
    rule: Callable[[Index, X], tuple[int, Rational]]
    _: KW_ONLY
    leeway: Callable[[Index, X], Rational] | None = None
    labels: int | None = None

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def __post_init__(self) -> None:
        require(
            self.indices.ideal_points_are_members,
            f"the ideal points of {self.indices.name} are not indices, so it presents no class",
        )
        if self.labels is not None:
            natural(self.labels, "the number of labels", 2)

    def hypothesis(self, index: Index) -> Hypothesis[X, int]:
        """The hypothesis on exact points, where ties can be decided."""
        return lambda x: self.rule(index, x)[0]

    def evaluate(self, index: Index, point: Name[X], fuel: int) -> Outcome[int]:
        """The label of a named point, once one of its first `fuel` entries makes it certain."""
        return settled(lambda x: self.rule(index, x), point, fuel)

    def as_map(self) -> Realizer[tuple[Index, X], int]:
        """The presentation as a computable map, for an index that is known only by a name."""

        def rule(both: tuple[Index, X]) -> tuple[int, Rational]:
            label, radius = self.rule(*both)
            return label, exactly(radius) / 2 if self.leeway is None else self.leeway(*both)

        pairs = product(self.indices, self.points)
        return Realizer(pairs, NATURALS, lambda both, _, fuel: settled(rule, both, fuel))
