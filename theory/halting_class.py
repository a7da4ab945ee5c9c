"""The halting class: h_i gives the label 1 to 2i, and to 2i + 1 if program i halts.

The class has VC dimension 1 and a computable learner, but no computable proper one. It is from
Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable Learners"
(ALT 2020, PMLR 117), Theorem 9.
"""

from compac.kernel import (
    DecidableSet,
    Done,
    Hypothesis,
    Outcome,
    PartialFunction,
    Pending,
    Presentation,
    TotalLearner,
    enumerated,
    least,
)
from compac.kernel.errors import require
from compac.theory.discrete import Examples
from compac.theory.no_free_lunch import Learn


def halting_hypothesis(i: int, halts: bool) -> Hypothesis[int, int]:
    """h_i, given the one fact that it depends on: whether program i halts."""
    require(i >= 0, "a program's number is a natural number")
    return lambda x: 1 if x == 2 * i or (x == 2 * i + 1 and halts) else 0


def relative_halting_class(oracle: DecidableSet) -> Presentation[int, int]:
    """The halting class, with any set in the place of 0′. Relative to that, it is enumerable."""
    return enumerated(lambda i: halting_hypothesis(i, i in oracle), "the halting class")


def halting_from_proper_learner(learner: Learn, n: int, fuel: int) -> Outcome[bool]:
    """Whether program n halts, if the learner finds h_n from at most `fuel` copies of (2n, 1)."""
    require(n >= 0, "a program's number is a natural number")

    def trained(k: int) -> Hypothesis[int, int]:
        return learner([(2 * n, 1)] * (k + 1))

    found = least(PartialFunction.total(lambda k: trained(k)(2 * n) == 1), fuel)
    return found if isinstance(found, Pending) else Done(trained(found.value)(2 * n + 1) == 1)


def _positives(sample: Examples) -> list[int]:
    require(all(y in (0, 1) for _, y in sample), "a label must be 0 or 1")
    return [x for x, y in sample if y == 1]


def memorising_learner() -> TotalLearner[int, int]:
    """The learner that labels just the positive examples 1. It learns the class improperly."""
    return TotalLearner(lambda sample, x: 1 if x in _positives(sample) else 0)
