"""From a witness of finite dimension to a learner and back, and non-uniform learning.

Source: witnesses are from Delle Rose, Kozachinskiy, Rojas and Steifer, COLT 2023, Definition 9 and
Theorem 11, and Sterkenburg, COLT 2022, Lemma 9. Their form for more than two labels is our own.
`function_that_defeats` is a finite form of Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner,
ALT 2020, Theorem 18. The two non-uniform learners are our own derivation, of results of Kattermann
and Krapp, COLT 2026, and of Soloveichik, arXiv 0806.3537, which are cited second-hand.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from math import isqrt
from typing import TypeAlias

from compac.kernel import (
    Done,
    FiniteClass,
    Hypothesis,
    LimitExceeded,
    Outcome,
    PartialFunction,
    Pending,
    Rational,
    Row,
    Sample,
    dovetail,
    finite_erm,
)
from compac.kernel.errors import require
from compac.theory.bounds import examples_to_meet
from compac.theory.discrete import Examples, Listing, best_of_first
from compac.theory.no_free_lunch import Learn, defeat

Points: TypeAlias = tuple[int, ...]
LabelPairs: TypeAlias = tuple[tuple[int, int], ...]
"""Two labels for each point, the smaller first. With two labels in all there is no choice."""

MAX_SIZE = 4
"""The largest m for a search for a defeat, which may sum over (2m)^m samples 4^m times."""


def label_pairs(points: int, labels: int) -> Iterator[LabelPairs]:
    """Each way to offer two of the labels at each of that many points."""
    return product(combinations(range(labels), 2), repeat=points)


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


def good_functions(witness: DimensionWitness, points: int) -> FiniteClass:
    """Functions that are 0 from `points` on, and avoid the witness below their last other label.

    Each is a start that avoids the witness, then a label other than 0, then zeros. Only such
    starts are extended, and by the Sauer-Shelah lemma they are polynomially many.
    """
    good: list[Row] = [(0,) * points]
    starts: list[Row] = [()]
    for x in range(points):
        starts = [(*start, y) for start in starts for y in range(witness.labels)]
        good += [row + (0,) * (points - x - 1) for row in starts if row[x] != 0]
        for earlier in combinations(range(x), witness.k) if x + 1 < points else ():
            for pairs in label_pairs(witness.k + 1, witness.labels):
                some = (*earlier, x)
                pattern = tuple(witness.missing(some, pairs))
                require(pattern in product(*pairs), "a witness must pick one label of each pair")
                starts = [row for row in starts if tuple(row[p] for p in some) != pattern]
    return FiniteClass(tuple(sorted(good)))


def padded(row: Sequence[int]) -> Hypothesis[int, int]:
    """The hypothesis that starts with these labels, and is 0 everywhere else."""
    return lambda x: row[x] if 0 <= x < len(row) else 0


def learner_from_witness(witness: DimensionWitness) -> Learn:
    """An ERM for the good functions, which on no sample does worse than the class's best member.

    It lists those that are 0 past the sample's last point n, so its time is polynomial in n.
    """

    def learn(sample: Sample[int, int]) -> Hypothesis[int, int]:
        require(all(x >= 0 for x, _ in sample), "a sample's points must be natural numbers")
        good = good_functions(witness, max((x + 1 for x, _ in sample), default=0))
        return padded(good.rows[finite_erm(good.hypotheses(), sample)])

    return learn


def unlearned_labels(learn: Learn, points: Sequence[int]) -> Row:
    """The first labelling of 2m points that defeats a total learner which gets m examples."""
    size = len(points) // 2
    if size > MAX_SIZE:
        raise LimitExceeded(f"the sample size may be at most {MAX_SIZE}, and {size} is more")
    found = defeat(learn, points, size)
    assert isinstance(found, Done), "no free lunch"
    return found.value.labels


def witness_from_learner(learn: Learn, size: int, labels: int = 2) -> DimensionWitness:
    """A (2m - 1)-witness for any class that `learn` learns to ε = δ = 1/8 from m = `size` examples.

    It names a labelling that defeats the learner, and so is no member's. It answers for m ≤ 4.
    """
    require(size >= 1, "a learner's sample size must be 1 or more")

    def missing(points: Points, pairs: LabelPairs) -> Row:
        require(len(set(points)) == 2 * size, f"this witness takes {2 * size} different points")
        require(len(points) == len(pairs), "each point needs one pair of labels")
        two = dict(zip(points, pairs, strict=True))

        def binary(sample: Sample[int, int]) -> Hypothesis[int, int]:
            # A third label is read as the first of the two, which can only lower the error.
            h = learn([(x, two[x][side]) for x, side in sample])
            return lambda x: int(h(x) == two[x][1])

        sides = unlearned_labels(binary, points)
        return tuple(pair[side] for pair, side in zip(pairs, sides, strict=True))

    return DimensionWitness(2 * size - 1, missing, labels)


# Non-uniform learning.


def best_of_a_growing_prefix(listing: Listing, sample: Examples) -> Hypothesis[int, int]:
    """ERM over h_0, ..., h_m, on m examples: a non-uniform agnostic learner for the whole list."""
    return best_of_first(listing, len(sample) + 1, sample)


def block_for_size(m: int) -> range:
    """The 2m points that are kept for the sample size m. The blocks tile the naturals."""
    return range(m * (m - 1), m * (m + 1))


def function_that_defeats(learner: Learn) -> Hypothesis[int, int]:
    """One computable function that, for each m, the learner fails to learn on m's block.

    It answers on the points below 20, which are the blocks of the sizes up to 4.
    """
    labels_for = cache(lambda m: unlearned_labels(learner, block_for_size(m)))

    def label(x: int) -> int:
        require(x >= 0, "a point must be a natural number")
        m = (1 + isqrt(4 * x + 1)) // 2
        return labels_for(m)[x - block_for_size(m).start]

    return label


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
