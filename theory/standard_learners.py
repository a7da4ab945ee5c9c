"""The learners for thresholds and for boxes."""

from fractions import Fraction

from compac.kernel import (
    RATIONALS,
    Done,
    Hypothesis,
    Name,
    Outcome,
    Pending,
    Rational,
    Sample,
    Vector,
    tolerance,
)
from compac.kernel.analysis.names import reading_order
from compac.kernel.errors import require

# Learning thresholds: the cutoff c gives x the label 1 when x > c.
#
# Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
# decision stump and the step class. The bounds on precision are our own derivation.


def classical_cutoff(sample: Sample[Rational, int]) -> Rational:
    """The greatest feature with the label 0. If there is none, a number below every feature."""
    require(all(y in (0, 1) for _, y in sample), "each label must be 0 or 1")
    zeros = [x for x, y in sample if y == 0]
    return max(zeros) if zeros else min([x - 1 for x, _ in sample], default=Rational(0))


def classical_cutoff_name(sample: Sample[Name[Rational], int]) -> Name[Rational]:
    """A name of the classical cutoff of named features.

    Maxima and minima stretch no distance, so they can be taken entry by entry.
    """
    return Name(lambda n: classical_cutoff([(x(n), y) for x, y in sample]))


def _side(x: Name[Rational], cutoff: Rational, fuel: int) -> int | None:
    for n in reading_order(fuel):
        if abs(x(n) - cutoff) >= tolerance(n):
            return 1 if x(n) > cutoff else 0
    return None


def step_learner(sample: Sample[Name[Rational], int], fuel: int) -> Outcome[Rational]:
    """The first rational cutoff that makes no mistake.

    It halts on every realizable sample of irrational points. It tries `fuel` cutoffs, and reads
    `fuel` entries of each name at most.
    """
    require(all(y in (0, 1) for _, y in sample), "each label must be 0 or 1")
    require(fuel >= 0, "fuel must be 0 or more")
    for cutoff in map(RATIONALS, range(fuel)):
        if not any(_side(x, cutoff, fuel) == 1 - y for x, y in sample):
            sure = all(_side(x, cutoff, fuel) is not None for x, _ in sample)
            return Done(cutoff) if sure else Pending()
    return Pending()


def cutoff_between(x: Name[Rational], y: Name[Rational], fuel: int) -> Outcome[Rational]:
    """A rational strictly between two reals: midway between their first disjoint entries."""
    require(fuel >= 0, "fuel must be 0 or more")
    for n in range(fuel):
        if abs(x(n) - y(n)) >= 2 * tolerance(n):
            return Done((x(n) + y(n)) / 2)
    return Pending()


def liouville_precision(a: int, b: int, c: int, cutoff: Fraction) -> int:
    """A precision that tells (a + b√2)/c from the cutoff p/r.

    With u = ra - pc and v = rb, |u² - 2v²| ≥ 1, so the two differ by 1/(cr(|u| + 2|v|)) or more.
    """
    require(b != 0 and c > 0, "(a + b√2)/c must be irrational, and c positive")
    p, r = cutoff.as_integer_ratio()
    return (2 * c * r * (abs(r * a - p * c) + 2 * abs(r * b)) - 1).bit_length()


# The tightest box: the textbook's learner for boxes with their sides along the axes.


def tightest_box(sample: Sample[Vector, int]) -> Hypothesis[Vector, int]:
    """The least closed box that holds the positive examples. With none, it is empty."""
    ones = [point for point, label in sample if label == 1]
    return lambda x: int(
        all(
            any(p[k] <= x[k] for p in ones) and any(p[k] >= x[k] for p in ones)
            for k in range(len(x))
        )
    )
