"""Regression with labels known by names: approximate ERMs, and a class with no exact one.

A family has a real-valued hypothesis for each index in [0, 1]. Source: our own derivation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from compac.kernel import (
    Done,
    Hypothesis,
    Name,
    Outcome,
    PartialFunction,
    Pending,
    Rational,
    Sample,
    dovetail,
    empirical_loss,
    finite_erm,
    tolerance,
)

NamedLabels: TypeAlias = Sample[int, Name[Rational]]
RealFamily: TypeAlias = Callable[[Rational], Hypothesis[int, Rational]]

HALF, THIRD = Rational(1, 2), Rational(1, 3)


def absolute_loss(hypothesis: Hypothesis[int, Rational], x: int, y: Rational) -> Rational:
    """The distance from a prediction to its label."""
    return abs(hypothesis(x) - y)


@dataclass(frozen=True)
class Ramp:
    """A family: index c has the value c at the point 1, and `height(c)` at the point 0.

    For a rise from 0 to 1/6 it is 3/2-Lipschitz in c. With no rise it has no computable exact ERM.
    """

    rise: Rational

    def height(self, c: Rational) -> Rational:
        """Piecewise linear through (0, 0), (1/3, 1/2 - rise), (2/3, 1/2 + rise) and (1, 1)."""
        if c > HALF:
            return 1 - self.height(1 - c)
        return 3 * c * (HALF - self.rise) if c < THIRD else HALF + 6 * self.rise * (c - HALF)

    def __call__(self, c: Rational) -> Hypothesis[int, Rational]:
        return (self.height(c), c).__getitem__


def dyadic_index(position: int) -> Rational:
    """The ideal points of [0, 1]: 0, 1, 1/2, 1/4, 3/4, 1/8, ..."""
    if position < 2:
        return Rational(position)
    scale = 1 << (position - 1).bit_length()
    return Rational(2 * position - 1 - scale, scale)


def dyadic_net(precision: int) -> list[Rational]:
    """The multiples of 2^-precision in [0, 1], in order."""
    return [k * tolerance(precision) for k in range(2**precision + 1)]


def read_labels(sample: NamedLabels, precision: int) -> Sample[int, Rational]:
    """The sample with each label replaced by one entry of its name."""
    return [(x, label(precision)) for x, label in sample]


def approximate_erm(
    family: RealFamily, sample: NamedLabels, eta: Rational, fuel: int
) -> Outcome[Rational]:
    """An ideal point whose mean loss is certainly below η. Which one depends on the names."""

    def certify(position: int, precision: int) -> Outcome[Rational]:
        index = dyadic_index(position)
        loss = empirical_loss(family(index), read_labels(sample, precision), absolute_loss)
        return Done(index) if loss <= len(sample) * (eta - tolerance(precision)) else Pending()

    found = dovetail(PartialFunction(certify), fuel)
    return found if isinstance(found, Pending) else Done(found.value[1])


def net_erm(family: RealFamily, sample: NamedLabels, precision: int) -> Rational:
    """The first best multiple of 2^-precision, for the labels as read at that precision."""
    net = dyadic_net(precision)
    return net[finite_erm(map(family, net), read_labels(sample, precision), absolute_loss)]


def trisect(
    height: Callable[[Rational], Rational], label: Name[Rational], precision: int, fuel: int
) -> Outcome[Rational]:
    """The index at which a strictly increasing height equals a label, to within 2^-precision.

    The label differs from the height at one of two cuts at least, so some entry shows a side.
    """
    low, high, n = Rational(0), Rational(1), 0
    while high - low >= 2 * tolerance(precision):
        if n >= fuel:
            return Pending()
        left, right = low + (high - low) / 3, high - (high - low) / 3
        if label(n) - tolerance(n) >= height(left):
            low = left
        elif label(n) + tolerance(n) <= height(right):
            high = right
        else:
            n += 1
    return Done((low + high) / 2)
