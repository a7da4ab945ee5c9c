"""Learners that stop reading names at some precision, and so always answer."""

from dataclasses import dataclass
from typing import TypeVar

from compac.claims.domains import Draw, domain
from compac.kernel import (
    Done,
    IdealPoint,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Sample,
    fits,
)
from compac.strategies.points import GRID
from compac.theory.standard_learners import classical_cutoff

Index = TypeVar("Index")
X = TypeVar("X")


def first_that_surely_fits(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], *, tries: int, reads: int
) -> Outcome[IdealPoint[Index]]:
    """The first of `tries` ideal points that `reads` entries of each name show to fit."""
    for position, index in enumerate(presentation.indices.ideal_points.first(tries)):
        if fits(presentation, index, sample, reads) == Done(True):
            return Done(IdealPoint(position, index))
    return Pending()


def _midpoint(sample: Sample[Rational, int]) -> Rational:
    low = classical_cutoff(sample)
    return (low + min([x for x, y in sample if y == 1], default=low + 2)) / 2


def _in_floats(sample: Sample[Rational, int]) -> Rational:
    return Rational(float(classical_cutoff(sample)))


_CUTOFF_RULES = {"greatest 0": classical_cutoff, "midpoint": _midpoint, "floats": _in_floats}


@dataclass(frozen=True)
class RoundingLearner:
    """A total learner for thresholds, which takes the entries at one precision for exact.

    It cuts `margin` above a rule's cutoff, and reads `more` places further if it sees both labels.
    """

    rule: str
    precision: int
    margin: Rational
    more: int = 0

    def __call__(self, sample: Sample[Name[Rational], int], x: Name[Rational]) -> int:
        n = self.precision + (self.more if len({y for _, y in sample}) > 1 else 0)
        cutoff = _CUTOFF_RULES[self.rule]([(point(n), y) for point, y in sample])
        return 1 if x(n) > cutoff + self.margin else 0


@domain(
    f"rounds at a precision up to {{precision}}, plus {{more}} if it sees both labels, and cuts "
    f"at the greatest feature with the label 0 plus any multiple of 1/{GRID}"
)
def rounding_learners(draw: Draw, precision: int, more: int) -> RoundingLearner:
    """Learners that round. In a search they also cut midway between the labels, or in floats."""
    n = draw.towards(0, precision)
    if not draw.searching:
        return RoundingLearner("greatest 0", n, Rational(draw.integer(), GRID), more)
    margin = Rational(draw.choice((0, 0, 1, -1, 3)), 2 ** (n + 2))
    return RoundingLearner(draw.choice(list(_CUTOFF_RULES)), n, margin, draw.index(more + 1))
