"""The search for a labelling that defeats a learner.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners", ALT 2020 (PMLR 117), Lemma 19.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from compac.kernel import (
    Distribution,
    Done,
    Hypothesis,
    LimitExceeded,
    Outcome,
    PartialFunction,
    Pending,
    Rational,
    Row,
    Sample,
    least,
    sample_expectation,
)
from compac.kernel.errors import natural, require

Learn: TypeAlias = Callable[[Sample[int, int]], Hypothesis[int, int]]
"""A total learner on ℕ."""

_MOST_SAMPLES = 10**5

EPSILON = Rational(1, 8)
"""A learner fails on a sample if its error then exceeds this."""

FAILURE = Rational(1, 7)
"""A labelling defeats a learner that fails with this probability or more."""

Predictions: TypeAlias = PartialFunction[Sample[int, int], Row]
"""A learner that may not halt, seen through the labels that it gives to some fixed points."""


@dataclass(frozen=True)
class Defeat:
    """A labelling, and the exact probability of an error over 1/8 on it."""

    labels: Row
    failure: Rational


class _Waiting(Exception):
    """The learner has not answered on one of the samples in a sum."""


def search_for_defeat(
    learner: Predictions, points: Sequence[int], size: int, fuel: int
) -> Outcome[Defeat]:
    """The first labelling, in dictionary order, on which the learner fails one time in seven.

    It tries `fuel` labellings, and gives each run of the learner the same fuel.
    """
    require(0 < len(points) == len(set(points)), "there must be a point, and no point twice")
    size = natural(size, "a sample's size")
    if len(points) ** min(size, 64) > _MOST_SAMPLES:
        raise LimitExceeded(f"{len(points)}^{size} samples are too many: the most is 10^5")
    tried: list[Defeat] = []

    def defeats(number: int, fuel: int) -> Outcome[bool]:
        labels = tuple(number >> place & 1 for place in reversed(range(len(points))))

        def failed(sample: Sample[int, int]) -> bool:
            given = learner(sample, fuel)
            if isinstance(given, Pending):
                raise _Waiting
            wrong = sum(a != b for a, b in zip(given.value, labels, strict=True))
            return Rational(wrong, len(points)) > EPSILON

        graph = Distribution.uniform(zip(points, labels, strict=True))
        try:
            tried.append(Defeat(labels, sample_expectation(graph, size, failed)))
        except _Waiting:
            return Pending()
        return Done(tried[-1].failure >= FAILURE)

    found = least(PartialFunction(defeats), fuel, below=2 ** len(points))
    return found if isinstance(found, Pending) else Done(tried[-1])


def defeat(learn: Learn, points: Sequence[int], size: int) -> Outcome[Defeat]:
    """The first labelling that defeats a total learner. There is one on 2·`size` points or more.

    On n points it runs the learner n^`size` times for each labelling that it tries, and refuses
    past 10^5.
    """
    labels: Predictions = PartialFunction.total(lambda sample: tuple(map(learn(sample), points)))
    return search_for_defeat(labels, points, size, 2 ** len(points))
