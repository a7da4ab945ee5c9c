"""The adversary against any learner on ℕ, which builds the diagonal class around it."""

from collections.abc import Callable, Sequence
from functools import partial
from reprlib import repr as shown
from typing import TypeAlias

from compac.kernel import (
    Done,
    InvalidArgument,
    LimitExceeded,
    Outcome,
    PartialFunction,
    Pending,
    Row,
    Sample,
)
from compac.theory.attacks import Match, Owed, Refuted, agreeing, as_label
from compac.theory.separations import DiagonalClass, RosterEntry
from compac.theory.witnesses import MAX_SIZE

Candidate: TypeAlias = Callable[[Sample[int, int]], object]

_WHY = "A learner must give a total hypothesis on every sample, realizable or not."


def predictions(
    candidate: Candidate, sample: Sample[int, int], points: Sequence[int]
) -> Outcome[Row]:
    """The labels that a candidate gives to some points, after training on a sample."""
    hypothesis, call = candidate(list(sample)), f"candidate({list(sample)})"
    if isinstance(hypothesis, Pending):
        return hypothesis
    if not callable(hypothesis):
        raise InvalidArgument(f"{call} is {shown(hypothesis)}, which is not a function")
    labels = []
    for x in points:
        label = as_label(hypothesis(x), partial("{}({})".format, call, x), _WHY)
        if isinstance(label, Owed):
            return Pending()
        labels.append(label)
    return Done(tuple(labels))


def attack(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Put the candidate first on the roster, and build its member of the class."""
    if match.size > MAX_SIZE:
        raise LimitExceeded(f"the sample size may be at most {MAX_SIZE}, and {match.size} is more")
    size = max(match.size, 1)  # a claim for one size is a claim for each larger one
    answers: dict[tuple[tuple[int, int], ...], Outcome[Row]] = {}

    def predict(question: tuple[Sample[int, int], Sequence[int]], _: int) -> Outcome[Row]:
        sample = tuple(question[0])
        if sample not in answers:
            answers[sample] = predictions(candidate, sample, question[1])
        return answers[sample]

    diagonal, fuel = DiagonalClass((RosterEntry(PartialFunction(predict), size),)), 4**size
    block = list(diagonal.block(0))
    match.say(agreeing(f"The learner claims to need {size} examples. It gets the block {block}."))
    found = diagonal.search(0, fuel)
    match.say(f"The search through the block's labellings ran it on {len(answers)} samples.")
    if isinstance(found, Pending):
        sample = next(s for s, given in answers.items() if isinstance(given, Pending))
        return Owed(f"candidate({list(sample)})", _WHY)
    built = diagonal.member(0, fuel)
    assert isinstance(built, Done), "the same search has just ended"
    member, labels, failure = sorted(built.value), found.value.labels, found.value.failure
    match.say(f"The first to defeat it is {labels}, with probability {failure}.")
    match.say(f"The set {member} joins the class. Its odd element records the search's length.")
    return Refuted(
        {"size": size, "member": member, "failure": str(failure)},
        f"The class that is built against it has VC dimension at most 1 and holds the set "
        f"{member}. Draw points evenly from {block}, with the label 1 for those in the set. On a "
        f"sample of size {size} the learner's error exceeds 1/8 with probability exactly "
        f"{failure}, where δ = 1/8 allows at most 1/8. A larger size meets a larger block.",
    )
