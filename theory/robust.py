"""The robust loss, and two classes that have a computable ERM and no computable robust learner.

Source: Gourdeau, Lechner and Urner, COLT 2024, Example 1 and Theorem 15.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, product
from typing import TypeAlias, TypeVar

from compac.kernel import (
    Distribution,
    Hypothesis,
    Loss,
    ProgramTable,
    Rational,
    Steps,
    finite_erm,
    pair,
    sample_expectation,
    stall,
    zero_one_loss,
)
from compac.theory.computability import Work
from compac.theory.discrete import Examples, Support

X = TypeVar("X")


def robust_loss(perturb: Callable[[X], Iterable[X]]) -> Loss[X, int]:
    """The worst 0-1 loss over a point and its finitely many perturbations."""
    return lambda h, x, y: max(zero_one_loss(h, z, y) for z in (x, *perturb(x)))


@dataclass(frozen=True)
class PerturbedClass:
    """A class with its perturbations, as seen from the points that belong to program i.

    `perturb(i, time, x)` takes the program's running time, or None if it loops. A hypothesis
    that `bets_on_looping` is `gap` worse than the best if it halts, and any other if it loops.
    `members` has one hypothesis for each way in which the class labels the points that matter.
    """

    name: str
    gap: Rational = field(repr=False)
    distribution: Callable[[int], Distribution[tuple[int, int]]] = field(repr=False)
    members: Callable[[int], list[Hypothesis[int, int]]] = field(repr=False)
    perturb: Callable[[int, int | None, int], Iterable[int]] = field(repr=False)
    bets_on_looping: Callable[[int, Hypothesis[int, int]], bool] = field(repr=False)

    def loss(self, i: int, time: int | None) -> Loss[int, int]:
        """The robust loss, if program i has that running time."""
        return robust_loss(partial(self.perturb, i, time))

    def erm(self, i: int, time: int | None, sample: Examples) -> Hypothesis[int, int]:
        """The robust ERM of one who knows the running time."""
        members = self.members(i)
        return members[finite_erm(members, sample, self.loss(i, time))]


def _threshold(last: int, x: int) -> int:
    return int(x % 2 == 1 or x <= last)


def _towards_the_marker(i: int, time: int | None, x: int) -> list[int]:
    """The thresholds' perturbations. They are decidable, since a marker says how long to run."""
    marker = [] if time is None else [2 * pair(i, time) + 1]
    return {6 * i: marker, 6 * i + 4: [6 * i + 2, *marker]}.get(x, [])


PAIRS = PerturbedClass(
    "pairs",
    Rational(1, 2),
    lambda i: Distribution.uniform([(2 * i, 1), (2 * i + 1, 0)]),
    lambda i: [Support(s) for k in range(3) for s in combinations((2 * i, 2 * i + 1), k)],
    lambda i, time, x: [] if time is None else [x ^ 1],
    lambda i, h: (h(2 * i), h(2 * i + 1)) == (1, 0),
)
"""The sets of at most two numbers. 2i and 2i + 1 perturb into each other if program i halts."""

THRESHOLDS = PerturbedClass(
    "thresholds",
    Rational(1, 6),
    lambda i: Distribution.weighted([((6 * i, 1), 3), ((6 * i + 2, 1), 1), ((6 * i + 4, 0), 2)]),
    lambda i: [partial(_threshold, last) for last in range(6 * i - 2, 6 * i + 6, 2)],
    _towards_the_marker,
    lambda i, h: h(6 * i + 2) == 0,
)
"""Thresholds on the even numbers, with the label 1 on the odd ones. Perturbations are decidable."""

RobustLearner: TypeAlias = Callable[
    [PerturbedClass, ProgramTable, int, Examples], Work[Hypothesis[int, int]]
]
"""A would-be learner. It is told the program that the sample's points belong to."""


def chance_of_looping_bet(
    learner: RobustLearner, cls: PerturbedClass, table: ProgramTable, i: int, size: int
) -> Work[Rational]:
    """The probability that the output on `size` examples bets that program i loops."""
    distribution, bets = cls.distribution(i), {}
    for sample in product(distribution.support, repeat=size):
        bets[sample] = cls.bets_on_looping(i, (yield from learner(cls, table, i, sample)))
    return sample_expectation(distribution, size, lambda sample: bets[tuple(sample)])


def add_contrary_program(
    learner: RobustLearner, cls: PerturbedClass, table: ProgramTable, size: int
) -> int:
    """The number of a new program, which halts just if the learner mostly bets that it loops."""

    def contrary(i: int, _: int) -> Steps:
        chance = yield from chance_of_looping_bet(learner, cls, table, i, size)
        return 0 if 2 * chance >= 1 else (yield from stall())

    return table.add(contrary)
