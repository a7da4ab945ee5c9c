"""From a witness of finite dimension to a learner and back, and non-uniform learning.

Source: witnesses are from Delle Rose, Kozachinskiy, Rojas and Steifer, COLT 2023, Definition 9 and
Theorem 11, and Sterkenburg, COLT 2022, Lemma 9. Their form for more than two labels is our own.
`function_that_defeats` is a finite form of Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner,
ALT 2020, Theorem 18. The two non-uniform learners are our own derivation, of Kattermann and Krapp,
COLT 2026, Theorem 23, and of a result of Soloveichik, arXiv 0806.3537, which is cited second-hand.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from math import isqrt
from typing import TypeAlias

from compac.kernel import (
    Distribution,
    Done,
    FiniteClass,
    Hypothesis,
    LimitExceeded,
    Outcome,
    PartialFunction,
    Pending,
    Rational,
    Row,
    dovetail,
    failure_probability,
    finite_erm,
    labelling,
    subsets,
)
from compac.kernel.errors import require
from compac.theory.bounds import examples_to_meet
from compac.theory.discrete import Examples, Listing, best_of_first
from compac.theory.no_free_lunch import EPSILON, FAILURE, Learn

Points: TypeAlias = tuple[int, ...]
LabelPairs: TypeAlias = tuple[tuple[int, int], ...]
"""Two labels for each point, the smaller first. With two labels in all there is no choice."""

MAX_SIZE = 4
"""The largest m for a search for a defeat, which may sum over (2m)^m samples 4^m times."""


def zero_or_one(points: int) -> LabelPairs:
    """The only way to offer two labels at each point, if there are two in all."""
    return ((0, 1),) * points


def label_pairs(points: int, labels: int) -> list[LabelPairs]:
    """Each way to offer two of the labels at each of that many points."""
    if labels == 2:
        return [zero_or_one(points)]
    return list(product(combinations(range(labels), 2), repeat=points))


@dataclass(frozen=True)
class DimensionWitness:
    """A k-witness: it shows that a class on ℕ has VC dimension, or Natarajan's, at most k.

    `missing` takes k + 1 increasing points and a pair of labels for each. It picks one of each
    pair, so that no member of the class agrees with all its picks. The labels start at 0.
    """

    k: int
    missing: Callable[[Points, LabelPairs], Row]
    labels: int = 2

    def __post_init__(self) -> None:
        require(self.k >= 0 and self.labels >= 2, "a witness needs k ≥ 0 and two labels or more")


def padded(row: Sequence[int]) -> Hypothesis[int, int]:
    """The hypothesis that starts with these labels, and is 0 everywhere else."""
    return lambda x: row[x] if 0 <= x < len(row) else 0


def _ruled_out(witness: DimensionWitness, points: Points, pairs: LabelPairs) -> Examples:
    picks = witness.missing(points, pairs)
    require(
        len(picks) == len(pairs) and all(picks[j] in pairs[j] for j in range(len(pairs))),
        "a witness must pick one label of each pair",
    )
    return [(points[j], picks[j]) for j in range(len(points))]


def ruled_out(witness: DimensionWitness, last: int) -> list[Examples]:
    """The samples that no member fits, says the witness, on k + 1 points that end with `last`."""
    if last < witness.k:
        return []
    return [
        _ruled_out(witness, (*earlier, last), pairs)
        for earlier in subsets(last, witness.k)
        for pairs in label_pairs(witness.k + 1, witness.labels)
    ]


def fits_none(hypothesis: Hypothesis[int, int], samples: Sequence[Examples]) -> bool:
    """Whether it makes a mistake on each of the samples."""
    return all(any(hypothesis(x) != y for x, y in sample) for sample in samples)


def _extended(
    starts: list[tuple[Row, bool]], barred: list[Examples], labels: int
) -> list[tuple[Row, bool]]:
    """With one more label. A start is free until it fits a barred sample, and then takes only 0."""
    marked = [(row, free and fits_none(padded(row), barred)) for row, free in starts]
    return [((*row, y), free) for row, free in marked for y in range(labels if free else 1)]


def good_rows(witness: DimensionWitness, points: int) -> list[Row]:
    """The rows of `good_functions`, in dictionary order."""
    starts: list[tuple[Row, bool]] = [((), True)]
    for x in range(points):
        starts = _extended(starts, ruled_out(witness, x - 1), witness.labels)
    return [row for row, _ in starts]


def good_functions(witness: DimensionWitness, points: int) -> FiniteClass:
    """Functions that are 0 from `points` on, and avoid the witness below their last other label.

    By the Sauer-Shelah lemma they are polynomially many.
    """
    return FiniteClass(tuple(good_rows(witness, points)))


def best_good_row(witness: DimensionWitness, sample: Examples) -> Row:
    """The first with the fewest mistakes, of the good rows that end at the sample's last point."""
    require(all(x >= 0 for x, _ in sample), "a sample's points must be natural numbers")
    rows = good_rows(witness, max([0, *(x + 1 for x, _ in sample)]))
    return rows[finite_erm(map(padded, rows), sample)]


def learner_from_witness(witness: DimensionWitness) -> Learn:
    """An ERM for the good functions, which on no sample does worse than the class's best member.

    It lists those that are 0 past the sample's last point n, so its time is polynomial in n.
    """
    return lambda sample: padded(best_good_row(witness, sample))


def defeats(learn: Learn, examples: list[tuple[int, int]], size: int) -> bool:
    """Whether a learner fails one time in seven, on `size` draws from equally likely examples."""
    law = Distribution.uniform(examples)
    return failure_probability(learn, law, size, lambda error: error > EPSILON) >= FAILURE


def unlearned_labels(
    learn: Learn, points: Sequence[int], pairs: LabelPairs, max_size: int = MAX_SIZE
) -> Row:
    """The first choice of labels for 2m points that defeats a total learner from m examples."""
    n, size = len(points), len(points) // 2
    if size > max_size:
        raise LimitExceeded(f"the sample size may be at most {max_size}, and {size} is more")

    def chosen(number: int) -> list[tuple[int, int]]:
        sides = labelling(number, n)
        return [(points[j], pairs[j][sides[j]]) for j in range(n)]

    first = next(c for c in range(2**n) if defeats(learn, chosen(c), size))  # by no free lunch
    return tuple([y for _, y in chosen(first)])


def witness_from_learner(
    learn: Learn, size: int, labels: int = 2, *, max_size: int = MAX_SIZE
) -> DimensionWitness:
    """A (2m - 1)-witness for any class that `learn` learns to ε = δ = 1/8 from m = `size` examples.

    It names a labelling that defeats the learner, and so is no member's. That search may take
    hours from m = 5 on, so it is refused past `max_size`.
    """
    require(size >= 1, "a learner's sample size must be 1 or more")

    def missing(points: Points, pairs: LabelPairs) -> Row:
        differ = all(points[i] != points[j] for j in range(len(points)) for i in range(j))
        require(
            differ and len(points) == 2 * size, f"this witness takes {2 * size} different points"
        )
        require(len(points) == len(pairs), "each point needs one pair of labels")
        return unlearned_labels(learn, points, pairs, max_size)

    return DimensionWitness(2 * size - 1, missing, labels)


# Non-uniform learning.


def best_of_a_growing_prefix(listing: Listing, sample: Examples) -> Hypothesis[int, int]:
    """ERM over h_0, ..., h_m, on m examples: a non-uniform agnostic learner for the whole list."""
    return best_of_first(listing, len(sample) + 1, sample)


def block_for_size(m: int) -> range:
    """The 2m points that are kept for the sample size m. The blocks tile the naturals."""
    return range(m * (m - 1), m * (m + 1))


def by_blocks(labels_for: Callable[[int], Row]) -> Hypothesis[int, int]:
    """The function that has the given labels on the block of each sample size."""

    def label(x: int) -> int:
        require(x >= 0, "a point must be a natural number")
        m = (1 + isqrt(4 * x + 1)) // 2
        return labels_for(m)[x - m * (m - 1)]

    return label


def function_that_defeats(learner: Learn) -> Hypothesis[int, int]:
    """One computable function that, for each m, the learner fails to learn on m's block.

    It answers on the points below 20, which are the blocks of the sizes up to 4.
    """
    return by_blocks(
        cache(lambda m: unlearned_labels(learner, block_for_size(m), zero_or_one(2 * m)))
    )


def examples_to_pass(i: int, epsilon: Rational, delta: Rational) -> int:
    """How many examples program i must get right: the least m with (1-ε)^m ≤ δ/((i+1)(i+2))."""
    return examples_to_meet(epsilon, delta / ((i + 1) * (i + 2)))


def first_to_pass(
    programs: Sequence[PartialFunction[int, int]], needs: Sequence[int], stream: Examples, fuel: int
) -> Outcome[int]:
    """The first i, in dovetailed order, whose program gets the first `needs[i]` examples right."""

    def passes(i: int, steps: int) -> Outcome[int]:
        if i >= len(programs) or needs[i] > len(stream):
            return Pending()
        right = all(programs[i](x, steps) == Done(y) for x, y in stream[: needs[i]])
        return Done(i) if right else Pending()

    found = dovetail(PartialFunction(passes), fuel)
    return found if isinstance(found, Pending) else Done(found.value[0])
