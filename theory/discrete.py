"""Classes on ℕ: hypotheses of finite support, lists of hypotheses, and the best of a few.

The clocked class is from Sterkenburg, "On characterizations of learnability with computable
learners" (COLT 2022, PMLR 178), Lemma 9.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compac.kernel import (
    Done,
    Hypothesis,
    PartialFunction,
    Presentation,
    Sample,
    enumerated,
    finite_erm,
)
from compac.kernel.errors import require

Examples: TypeAlias = Sample[int, int]
"""A sample of numbers with their labels."""

Listing: TypeAlias = Callable[[int], Hypothesis[int, int]]
"""A class on ℕ, as a list of its members that may repeat."""


class Support(frozenset[int]):
    """The hypothesis that gives the label 1 to finitely many numbers."""

    def __call__(self, x: int) -> int:
        return int(x in self)


def best_of(supports: Sequence[Support], sample: Examples) -> Support:
    """The first of these hypotheses that makes the fewest mistakes on the sample."""
    return supports[finite_erm(supports, sample)]


def best_of_first(listing: Listing, length: int, sample: Examples) -> Hypothesis[int, int]:
    """The first hypothesis with the fewest mistakes, among a list's first `length` entries."""
    return listing(finite_erm(map(listing, range(length)), sample))


def binary_digits(k: int) -> Hypothesis[int, int]:
    """The hypothesis that gives x the digit of 2^x in k."""
    require(k >= 0, "an index is a natural number")
    return lambda x: k >> x & 1


def finite_sets() -> Presentation[int, int]:
    """The finite subsets of ℕ, each listed once: index k is `binary_digits(k)`."""
    return enumerated(binary_digits, "finite sets")


def clocked_class(run: PartialFunction[int, int]) -> Presentation[int, int]:
    """h_s gives the label 1 to the numbers on which `run` halts with fuel s.

    Its VC dimension is at most 1. If `run` runs program x on x, it has no total computable learner.
    """
    return enumerated(lambda s: lambda x: int(isinstance(run(x, s), Done)), "the clocked class")
