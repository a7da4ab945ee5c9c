"""Listings of c.e. sets, and learners whose error gives away what is still to be listed.

The idea is from the talk, Theorem 3.12. Both learners are ours.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from compac.kernel import (
    Done,
    EnumerableSet,
    Machine,
    Outcome,
    PartialFunction,
    Pending,
    Rational,
    Sample,
    SampleFunction,
    TotalLearner,
    tolerance,
)
from compac.kernel.errors import require
from compac.theory.bounds import examples_to_meet

NumberListing: TypeAlias = Callable[[int], int]
"""From a stage k to the number e_k that arrives at it. No number arrives twice."""


class Arrival(NamedTuple):
    """A member of a c.e. set, with the stage that lists it."""

    member: int
    stage: int


def arrivals(members: EnumerableSet, stages: int) -> list[Arrival]:
    """What the first `stages` stages list, in order."""
    listed = enumerate(map(members.at_stage, range(stages)))
    return [Arrival(member, stage) for stage, member in listed if member is not None]


def halting_among(machines: Sequence[Machine]) -> EnumerableSet:
    """The positions of the machines that halt. One that takes s steps arrives at pair(i, s)."""

    def running_time(position: int, fuel: int) -> Outcome[int]:
        if position >= len(machines):
            return Pending()
        run = machines[position].run(fuel)
        return Done(run.steps) if run.halted else Pending()

    return EnumerableSet.domain_of(PartialFunction(running_time))


def guessing_learner(listing: NumberListing) -> TotalLearner[int, int]:
    """For singletons on ℕ: the positive example if there is one, and otherwise e_m at size m."""

    def predict(sample: Sample[int, int], x: int) -> int:
        positive = next((point for point, label in sample if label == 1), None)
        return int(x == (listing(len(sample)) if positive is None else positive))

    return TotalLearner(predict)


def guessing_accuracy(number: int) -> Rational:
    """An error that a wrong guess at this point exceeds: half of its weight, 2^-(number + 1)."""
    return tolerance(number + 2)


def skimming_learner(listing: NumberListing) -> TotalLearner[int, int]:
    """For ∅ and {0} on two points: at size m, it looks for (0, 1) in the first e_m examples."""
    return TotalLearner(lambda sample, x: int(x == 0 and (0, 1) in sample[: listing(len(sample))]))


def past_arrivals(arrival: Callable[[int], int | None], enough: int) -> int:
    """The least size, of `enough` or more, from which on no number below `enough` arrives.

    `arrival` is an oracle for the stage that lists a number, or None if none does.
    """
    return max([enough, *(0 if k is None else k + 1 for k in map(arrival, range(enough)))])


def skimming_sample_function(arrival: Callable[[int], int | None]) -> SampleFunction:
    """The skimming learner's valid sizes: past each arrival of a number too small to skim with."""
    return lambda epsilon, delta: past_arrivals(arrival, examples_to_meet(epsilon, delta))


def membership_from_sample_function(
    number: int, listing: NumberListing, sample_function: SampleFunction
) -> bool:
    """Whether a number ever arrives, given any sample function of the skimming learner."""
    require(number >= 0, "a listing holds natural numbers")
    size = sample_function(Rational(1, 4), tolerance(number + 1))
    return number in map(listing, range(size))
