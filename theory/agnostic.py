"""Ways to an ERM on all samples, realizable or not.

Source: relabelling and resampling are from Sterkenburg, COLT 2022, and counting is from Agarwal,
Ananthakrishnan, Ben-David, Lechner and Urner, ALT 2020. The guesses are our own derivation.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate, product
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
    examples = dict.fromkeys(sample)
    length = size(Rational(1, len(sample) + 1), Rational(1, 2)) if sample else 0
    require(length >= 0, "a sample function must give 0 or more")
    if length > _MAX_RESAMPLES or len(examples) ** length > _MAX_RESAMPLES:
        raise LimitExceeded(f"there are too many resamples: {len(examples)}^{length}")
    outputs = [learn(drawn) for drawn in product(examples, repeat=length)]
    return outputs[finite_erm(outputs, sample)]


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
