"""Ways to an ERM on all samples, realizable or not, and why a search alone is none.

Sources: Sterkenburg, "On characterizations of learnability with computable learners", COLT 2022,
for relabelling and resampling. Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On
Learnability with Computable Learners", ALT 2020, for counting and the promise.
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
    PartialFunction,
    Pending,
    Presentation,
    Rational,
    Sample,
    SampleFunction,
    empirical_error,
    enumerated,
    exact_ideal_point_erm,
    finite_erm,
    least,
)
from compac.kernel.errors import require
from compac.theory.attacks import Match, Owed
from compac.theory.discrete import Examples, Listing, Support

H = TypeVar("H", bound=Hypothesis[int, int])
Index = TypeVar("Index")
X = TypeVar("X")

RealizabilityTest: TypeAlias = Callable[[Examples], bool]
"""Says whether some member of a class fits a sample."""

LabellingCount: TypeAlias = Callable[[Sequence[int]], int]
"""The number of labellings that a class gives to some points."""

StoppingRule: TypeAlias = Callable[[Listing, Examples, int], Outcome[int]]
"""A would-be ERM for all listed classes. It takes fuel, and answers with a position."""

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


def erm_by_promise(listing: Listing, allowed: int, sample: Examples, fuel: int) -> Outcome[int]:
    """The position of the first member with at most `allowed` mistakes."""
    require(allowed >= 0, "the mistakes allowed must be 0 or more")

    def is_good(position: int) -> bool:
        return empirical_error(listing(position), sample) <= allowed

    return least(PartialFunction.total(is_good), fuel)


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


def ideal_point_mistakes(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], stages: int, fuel: int
) -> Outcome[list[int]]:
    """The mistakes of each of the first `stages` ideal points. `fuel` is for reading names."""
    require(stages >= 0, "the number of stages must be 0 or more")
    counts = []
    for index in map(presentation.indices.ideal_points, range(stages)):
        labels = [presentation.evaluate(index, point, fuel) for point, _ in sample]
        if Pending() in labels:
            return Pending()
        counts.append(sum(given != Done(y) for given, (_, y) in zip(labels, sample, strict=True)))
    return Done(counts)


def erm_guesses(
    presentation: Presentation[Index, X], sample: Sample[Name[X], int], stages: int, fuel: int
) -> Outcome[list[int]]:
    """At each stage, the position of the earliest best ideal point so far. The limit is an ERM."""
    counts = ideal_point_mistakes(presentation, sample, stages, fuel)
    if isinstance(counts, Pending):
        return counts
    best = accumulate(((mistakes, stage) for stage, mistakes in enumerate(counts.value)), min)
    return Done([stage for _, stage in best])


def stopping_rule_attack(rule: StoppingRule, match: Match) -> int | Owed:
    """Where to put the one hypothesis that fits (0, 1), among empty ones, so that it is missed."""
    shown: Name[Support] = Name(lambda _: Support())  # a name records how far it was read
    chosen = rule(shown, [(0, 1)], match.fuel)
    if isinstance(chosen, Pending):
        return Owed("the example (0, 1), with every hypothesis empty", "an ERM is total")
    place = max(shown.use, chosen.value) + 1
    match.say(f"Shown only empty sets, it reads up to {shown.use} and picks {chosen.value}.")
    match.say(f"With {{0}} at position {place} it does the same, and misses a perfect fit.")
    return place
