"""Learners for thresholds and for boxes. The cutoff c gives x the label 1 when x > c.

The classical cutoff and the step learner are from Ackerman, Asilis, Di, Freer and Tristan, "The
Computability of PAC Learning" (talk). The shrinking learner is our own derivation, from the proof
of its Theorem 4.2.
"""

from collections.abc import Callable

from compac.kernel import (
    RATIONALS,
    REALS,
    Ball,
    Done,
    Hypothesis,
    Name,
    Outcome,
    Pending,
    Rational,
    Sample,
    Vector,
    tolerance,
    unpair,
)
from compac.kernel.analysis.names import reading_order
from compac.kernel.errors import require


def classical_cutoff(sample: Sample[Rational, int]) -> Rational:
    """The greatest feature with the label 0. If there is none, a number below every feature."""
    zeros = [x for x, y in sample if y == 0]
    return max(zeros) if zeros else min([x - 1 for x, _ in sample], default=Rational(0))


def classical_cutoff_name(sample: Sample[Name[Rational], int]) -> Name[Rational]:
    """A name of the classical cutoff of named features.

    Maxima and minima stretch no distance, so they can be taken entry by entry.
    """
    return Name(lambda n: classical_cutoff([(x(n), y) for x, y in sample]))


def side_of(x: Name[Rational], cutoff: Rational, fuel: int) -> int | None:
    """The label that a cutoff gives a named point, or None if `fuel` entries don't settle it."""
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
        if not any(side_of(x, cutoff, fuel) == 1 - y for x, y in sample):
            sure = all(side_of(x, cutoff, fuel) is not None for x, _ in sample)
            return Done(cutoff) if sure else Pending()
    return Pending()


def _agreed_label(cutoffs: Ball[Rational], n: int) -> int | None:
    """The label that every cutoff in a ball gives to rational number n, if they agree."""
    lead = RATIONALS(n) - cutoffs.center
    return int(lead > 0) if abs(lead) >= cutoffs.radius else None


def _first_ball(
    wanted: Callable[[Ball[Rational]], bool], scale: Ball[Rational], fuel: int
) -> Outcome[Ball[Rational]]:
    """The first wanted ball in a base of the line, in the units of `scale` and from its centre."""
    for k, n in map(unpair, range(fuel)):
        ball = Ball(REALS, scale.center + scale.radius * RATIONALS(k), scale.radius * tolerance(n))
        if wanted(ball):
            return Done(ball)
    return Pending()


def _shrunk(ball: Ball[Rational], n: int, fuel: int) -> Outcome[Ball[Rational]]:
    """A ball inside this one, in which the cutoffs agree on n."""
    return _first_ball(
        lambda inner: inner.formally_inside(ball) and _agreed_label(inner, n) is not None,
        ball,
        fuel,
    )


def shrinking_learner(sample: Sample[int, int], last: int, fuel: int) -> Outcome[list[int]]:
    """The labels of the points 0 to `last`, where point n stands for rational number n.

    It finds a ball of cutoffs that all fit the sample, and shrinks it to fix each label in turn.
    It never picks a cutoff, so it needs no ideal point to be an index.
    """
    unit = Ball(REALS, Rational(0), Rational(1))
    ball = _first_ball(lambda b: all(_agreed_label(b, n) == y for n, y in sample), unit, fuel)
    labels = []
    for n in range(last + 1):
        ball = ball if isinstance(ball, Pending) else _shrunk(ball.value, n, fuel)
        if isinstance(ball, Pending):
            return ball
        labels.append(int(RATIONALS(n) > ball.value.center))
    return Done(labels)


def tightest_box(sample: Sample[Vector, int]) -> Hypothesis[Vector, int]:
    """The least closed box that holds the positive examples. With none, it is empty."""
    ones = [point for point, label in sample if label == 1]
    return lambda x: int(
        all(
            any(p[k] <= x[k] for p in ones) and any(p[k] >= x[k] for p in ones)
            for k in range(len(x))
        )
    )
