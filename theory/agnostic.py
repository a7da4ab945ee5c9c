"""Ways to an ERM on all samples, realizable or not.

Source: relabelling and resampling are from Sterkenburg, COLT 2022, and counting is from Agarwal,
Ananthakrishnan, Ben-David, Lechner and Urner, ALT 2020. The guesses are our own derivation.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeAlias, TypeVar

from compac.kernel import (
    Done,
    Hypothesis,
    LimitExceeded,
    Name,
    Outcome,
    Pending,
    Presentation,
    Rational,
    Sample,
    SampleFunction,
    empirical_error,
    enumerated,
    exact_ideal_point_erm,
    finite_erm,
)
from compac.kernel.errors import require
from compac.theory.discrete import Examples, Listing

H = TypeVar("H", bound=Hypothesis[int, int])
Index = TypeVar("Index")
X = TypeVar("X")

RealizabilityTest: TypeAlias = Callable[[Examples], bool]
"""Says whether some member of a class fits a sample."""

LabellingCount: TypeAlias = Callable[[Sequence[int]], int]
"""The number of labellings that a class gives to some points."""

_MAX_RESAMPLES = 10**6


def erm_by_relabelling(
    listing: Listing, realizable: RealizabilityTest, sample: Examples, fuel: int
) -> Outcome[int]:
    """The position of the first member that fits the nearest realizable relabelling.

    Only realizable labellings are extended to a further point, so Sauer's bound limits the work.
    """
    require(all(y in (0, 1) for _, y in sample), "labels must be 0 or 1")
    labellings: list[dict[int, int]] = [{}]
    for point in dict(sample):
        extended = (labels | {point: y} for labels in labellings for y in (0, 1))
        labellings = [labels for labels in extended if realizable(list(labels.items()))]
    require(len(labellings) > 0, "no labelling is realizable, and the empty class has no ERM")
    nearest = min(labellings, key=lambda labels: sum(labels[x] != y for x, y in sample))
    found = exact_ideal_point_erm(enumerated(listing), list(nearest.items()), fuel)
    return found if isinstance(found, Pending) else Done(found.value.position)


def erm_by_counting(
    listing: Listing, count: LabellingCount, sample: Examples, fuel: int
) -> Outcome[int]:
    """The position of the first best member, once every labelling has been seen."""
    points = sorted(dict(sample))
    expected, seen = count(points), set()
    for position in range(fuel):
        seen.add(tuple(map(listing(position), points)))
        if len(seen) >= expected:
            return Done(finite_erm(map(listing, range(position + 1)), sample))
    return Pending()


def erm_by_resampling(learn: Callable[[Examples], H], size: SampleFunction, sample: Examples) -> H:
    """An ERM, from a proper agnostic learner and its sample function.

    It is the learner's best output on the sequences of `size(1/(n+1), 1/2)` of the n examples.
    More than a million such sequences raise `LimitExceeded`.
    """

    def within_the_limit(epsilon: Rational, delta: Rational) -> int:
        length, examples = size(epsilon, delta), len(set(sample))
        require(length >= 0, "a sample function must give 0 or more")
        if length > _MAX_RESAMPLES or examples**length > _MAX_RESAMPLES:
            raise LimitExceeded(f"there are too many resamples: {examples}^{length}")
        return length

    return learn(best_resample(learn, within_the_limit, sample))


def best_resample(
    learn: Callable[[Sample[X, int]], Hypothesis[X, int]],
    size: SampleFunction,
    sample: Sample[X, int],
) -> list[tuple[X, int]]:
    """The first such sequence on which the learner's output is best. It has no limit."""
    length = size(Rational(1, len(sample) + 1), Rational(1, 2)) if len(sample) > 0 else 0
    if length <= 0:
        return []
    items = distinct(sample)
    return cheapest(lambda drawn: empirical_error(learn(drawn), sample), items, length)[1]


def distinct(items: Sequence[X]) -> list[X]:
    """Each item once, in the order in which they first come."""
    kept: list[X] = []
    for item in items:
        if item not in kept:
            kept.append(item)
    return kept


def cheapest(cost: Callable[[list[X]], int], items: list[X], length: int) -> tuple[int, list[X]]:
    """The least cost of a sequence of that many of the items, and the first that has it."""
    if length <= 0:
        return cost([]), []
    if len(items) == 1:  # then there is one sequence, which may be long
        return cost([items[0]] * length), [items[0]] * length

    def after(first: X) -> tuple[int, list[X]]:
        return cheapest(lambda rest: cost([first, *rest]), items, length - 1)

    tries = [after(first) for first in items]
    costs = [least for least, _ in tries]
    best = costs.index(min(costs))
    return costs[best], [items[best], *tries[best][1]]


def erm_guesses(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], stages: int, fuel: int
) -> Outcome[list[int]]:
    """At each stage, the position of the earliest best ideal point so far. The limit is an ERM.

    `fuel` is for reading the names.
    """
    scores = []
    for position in range(stages):
        index = presentation.indices.ideal_points(position)
        labels = [presentation.evaluate(index, point, fuel) for point, _ in sample]
        if Pending() in labels:
            return Pending()
        mistakes = sum(given != Done(y) for given, (_, y) in zip(labels, sample, strict=True))
        scores.append((mistakes, position))
    return Done([position for _, position in accumulate(scores, min)])
