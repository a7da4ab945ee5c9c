"""The continuity argument against total learners for thresholds. Our own derivation."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import isqrt
from typing import TypeAlias

from compac.kernel import LimitExceeded, Name, Rational, Sample, tolerance
from compac.theory.adversaries.real_classifier import DEEPEST
from compac.theory.attacks import Match, Owed, Refuted, as_label

StumpLearner: TypeAlias = Callable[[Sample[Name[Rational], int], Name[Rational]], object]
"""From a sample and a test point to a label, or to `Pending()`."""

LARGEST_SIZE = 12


def root_two_entry(n: int) -> Rational:
    """√2, well within 2^-(n+1). So the entries up to u also begin a name of √2 + 2^-(u+1)."""
    bits = n + 5
    return Rational(isqrt(2 << 2 * bits), 1 << bits)


def _use(learner: StumpLearner, labels: Sequence[int], match: Match) -> int | Owed:
    """The finest precision that one run reads."""
    sample, x = [(Name(root_two_entry), y) for y in labels], Name(root_two_entry)
    names = [x, *(name for name, _ in sample)]
    asked = f"the sample [{', '.join(f'(√2, {y})' for y in labels)}] and the test point √2"
    why = "A total learner must answer on every sample, realizable or not."
    label = as_label(learner(sample, x), lambda: asked, why)
    if isinstance(label, Owed):
        return label
    use = max(name.use for name in names)
    if use > DEEPEST:
        raise LimitExceeded(f"on {asked} it read past precision {DEEPEST:,}, the last one stored")
    match.say(f"On {asked} it reads to precision {use}, and says {label}.")
    return use


def deepest_use(
    learner: StumpLearner, labellings: Iterable[Sequence[int]], match: Match
) -> int | Owed:
    """How far a learner reads with these labels, when each feature and the test point is √2."""
    deepest = 0
    for labels in labellings:
        use = _use(learner, labels, match)
        if isinstance(use, Owed):
            return use
        deepest = max(deepest, use)
    return deepest


def two_points_beyond(use: int, match: Match) -> Refuted:
    """The certificate against a learner that reads no further than `use`."""
    start = [str(root_two_entry(n)) for n in range(use + 1)]
    y = f"√2 + 2^-{use + 1}"
    match.say(f"No run read past precision {use}, so none can tell √2 from {y}.")
    return Refuted(
        {"size": match.size, "gap": str(tolerance(use + 1)), "start": start},
        f"Let √2 have the label 0 and {y} the label 1, each with probability 1/2. A rational "
        f"threshold between them has error 0. But the two have names that agree up to precision "
        f"{use}, and on samples of size {match.size} the learner reads no further. So on "
        "every such sample it gives both points one label, and its error is 1/2.",
    )


def attack(learner: StumpLearner, match: Match) -> Refuted | Owed:
    """Refute a total learner that claims an error below 1/2 from `match.size` examples."""
    if match.size > LARGEST_SIZE:
        raise LimitExceeded(f"size {match.size} takes 2^{match.size} runs; the most is 2^12")
    use = deepest_use(learner, product((0, 1), repeat=match.size), match)
    return use if isinstance(use, Owed) else two_points_beyond(use, match)
