"""The robust loss, and two classes that have a computable ERM and no computable robust learner.

After Gourdeau, Lechner and Urner, "On the Computability of Robust PAC Learning", COLT 2024,
Example 1 and Theorem 15.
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
    Pending,
    ProgramTable,
    Rational,
    Steps,
    finite_erm,
    pair,
    sample_expectation,
    stall,
    zero_one_loss,
)
from compac.theory.attacks import Match, Owed
from compac.theory.computability import Work, finish
from compac.theory.discrete import Examples, Support

X = TypeVar("X")


def robust_loss(perturb: Callable[[X], Iterable[X]]) -> Loss[X, int]:
    """The worst 0-1 loss over a point and its finitely many perturbations."""
    return lambda h, x, y: max(zero_one_loss(h, z, y) for z in (x, *perturb(x)))


@dataclass(frozen=True)
class RobustTrap:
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
    """Decidable, since an odd number says for how long the program has to be run."""
    marker = [] if time is None else [2 * pair(i, time) + 1]
    return {6 * i: marker, 6 * i + 4: [6 * i + 2, *marker]}.get(x, [])


PAIR_TRAP = RobustTrap(
    "pairs",
    Rational(1, 2),
    lambda i: Distribution.uniform([(2 * i, 1), (2 * i + 1, 0)]),
    lambda i: [Support(s) for k in range(3) for s in combinations((2 * i, 2 * i + 1), k)],
    lambda i, time, x: [] if time is None else [x ^ 1],
    lambda i, h: (h(2 * i), h(2 * i + 1)) == (1, 0),
)
"""The sets of at most two numbers. 2i and 2i + 1 perturb into each other if program i halts."""

THRESHOLD_TRAP = RobustTrap(
    "thresholds",
    Rational(1, 6),
    lambda i: Distribution.weighted([((6 * i, 1), 3), ((6 * i + 2, 1), 1), ((6 * i + 4, 0), 2)]),
    lambda i: [partial(_threshold, last) for last in range(6 * i - 2, 6 * i + 6, 2)],
    _towards_the_marker,
    lambda i, h: h(6 * i + 2) == 0,
)
"""Thresholds on the even numbers, with the label 1 on the odd ones. Perturbations are decidable."""

RobustLearner: TypeAlias = Callable[
    [RobustTrap, ProgramTable, int, Examples], Work[Hypothesis[int, int]]
]
"""It is told which program the sample's points belong to, as it could work out from them."""


def chance_of_looping_bet(
    learner: RobustLearner, trap: RobustTrap, table: ProgramTable, i: int, size: int
) -> Work[Rational]:
    """The probability that the output on `size` examples bets that program i loops."""
    distribution, bets = trap.distribution(i), {}
    for sample in product(distribution.support, repeat=size):
        bets[sample] = trap.bets_on_looping(i, (yield from learner(trap, table, i, sample)))
    return sample_expectation(distribution, size, lambda sample: bets[tuple(sample)])


def robust_attack(
    learner: RobustLearner, trap: RobustTrap, table: ProgramTable, match: Match
) -> int | Owed:
    """The number of a new program, whose distribution and fate defeat the learner."""

    def contrary(own: int, _: int) -> Steps:
        chance = yield from chance_of_looping_bet(learner, trap, table, own, match.size)
        return 0 if 2 * chance >= 1 else (yield from stall())

    i = table.add(contrary)
    chance = finish(chance_of_looping_bet(learner, trap, table, i, match.size), match.fuel)
    if isinstance(chance, Pending):
        return Owed(f"a sample from {trap.distribution(i).support}", "it must halt on every sample")
    match.say(f"With probability {chance.value} its output is wrong if program {i} halts.")
    match.say(f"So the program {'halts' if 2 * chance.value >= 1 else 'loops'}.")
    return i
