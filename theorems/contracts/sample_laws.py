"""Distributions of finite support, and the errors of a hypothesis.

Statement: a distribution can be built just when its rational weights are positive and sum to 1. The
empirical error counts the mistakes, an empirical loss is the sum of the losses, and a true error is
their weighted mean.

Why: the constructor checks its own definition, so the other claims may rely on it. The count is by
induction on the length of the sample.

Not checked: weights that are floats, which the tests cover.

Source: the definitions.
"""

from collections.abc import Callable, Sequence
from math import comb
from typing import Annotated, Protocol, TypeVar

from compac.claims import Opaque, assume, by_induction, claim, proof, telling
from compac.kernel import (
    Distribution,
    Hypothesis,
    InvalidArgument,
    Loss,
    Rational,
    empirical_error,
    empirical_loss,
    true_error,
    zero_one_loss,
)
from compac.strategies import counts, integers, large_cases, lists, sized, tuples

T = TypeVar("T")

WEIGHTS = large_cases(
    lists(counts(-1, 4), max_size=3),
    lambda draw: [1 + draw.index(6) for _ in range(draw.towards(0, 1_200))] + [0],
    lambda draw: [1 + draw.index(6) for _ in range(draw.towards(0, 1_200))],
    lambda draw: [draw.integer(1), draw.integer(1) << 64],
    lambda draw: [2**3_000] * draw.towards(1, 1_200) + [1],
)


def is_refused(build: Callable[[T], object], atoms: T) -> bool:
    try:
        build(atoms)
    except InvalidArgument:
        return True
    return False


@claim(of=Distribution[int])
def weights_are_positive_and_sum_to_1(
    make: type[Distribution[int]], weights: Annotated[list[int], WEIGHTS]
) -> None:
    """A distribution is refused unless its weights are positive and sum to $1$. Whole proportions
    need only be positive, and a uniform distribution needs an atom. Nothing else is refused."""
    is_positive, size = len(weights) > 0 and min(weights) > 0, sum(map(abs, weights))
    for scale in sorted({3, 4, size - 1, size, size + 1} - {-1, 0}):
        atoms = tuple((k, Rational(w, scale)) for k, w in enumerate(weights))
        assert is_refused(make, atoms) != (is_positive and sum(weights) == scale)
    assert is_refused(make.weighted, enumerate(weights)) != is_positive
    assert is_refused(make.uniform, weights) == (not weights)


class ChecksOnlyTheSum(Distribution[int]):
    """Lets in a weight that is 0 or negative, if the others make up for it."""

    def __post_init__(self) -> None:
        if sum(weight for _, weight in self.atoms) != 1:
            raise InvalidArgument("the weights must sum to 1")


weights_are_positive_and_sum_to_1.control(ChecksOnlyTheSum, name="checks_only_the_sum")


class Point(Opaque):
    """The points of any space."""


class Label(Opaque):
    """Labels of any type."""


Classifier = Callable[[Point], Label]
Examples = Sequence[tuple[Point, Label]]


@proof(of=empirical_error)
def empirical_error_counts_mistakes(
    error: Callable[[Classifier, Examples], int], h: Classifier, sample: Examples, k: int
) -> None:
    """It is 0 on no examples, and each further example adds 1 just if it is a mistake. So it is
    0 just if there is no mistake, and never more than the size of the sample."""
    assume(0 <= k < len(sample))

    def is_a_mistake(place: int) -> bool:
        return h(sample[place][0]) != sample[place][1]

    def is_so_of_the_first(m: int) -> bool:
        count = error(h, sample[:m])
        return 0 <= count <= m and (count > 0) == any(map(is_a_mistake, range(m)))

    assert error(h, sample[:0]) == 0
    assert error(h, sample[: k + 1]) == error(h, sample[:k]) + is_a_mistake(k)
    assert by_induction(is_so_of_the_first, len(sample))
    assert error(h, sample) == error(h, sample[: len(sample)])


@empirical_error_counts_mistakes.control
def only_says_whether(h: Classifier, sample: Examples) -> int:
    """Stops counting at the first mistake."""
    return min(empirical_error(h, sample), 1)


H = Hypothesis[int, int]
Law = Distribution[tuple[int, int]]


class TrueError(Protocol):
    def __call__(self, h: H, law: Law, loss: Loss[int, int] = ..., /) -> Rational: ...


def half_distance(h: H, x: int, y: int) -> Rational:
    return Rational(abs(h(x) - y), 2)


@claim(of=true_error)
def errors_are_weighted_sums(
    error: TrueError,
    sample: Annotated[
        list[tuple[int, int]],
        lists(tuples(integers(), integers()), max_size=sized(6, proof=3, large=1_200)),
    ],
) -> None:
    """An empirical error is the sum of the losses, and a true error is their weighted mean.

    The hypothesis is $x + 1$. The weights are equal, or are $1, 2, 3, …$
    """

    def h(x: int) -> int:
        return x + 1

    gaps = [abs(x + 1 - y) for x, y in sample]
    wrong = [1 if gap > 0 else 0 for gap in gaps]
    telling(len(sample) > 1)
    assert empirical_error(h, sample) == sum(wrong) == empirical_loss(h, sample)
    assert 2 * empirical_loss(h, sample, half_distance) == sum(gaps)
    if sample:
        weights, total = range(1, len(sample) + 1), comb(len(sample) + 1, 2)
        law = Distribution.weighted(zip(sample, weights, strict=True))
        assert error(h, Distribution.uniform(sample)) * len(sample) == sum(wrong)
        assert error(h, law) * total == sum(k * wrong[k - 1] for k in weights)
        assert error(h, law, half_distance) * 2 * total == sum(k * gaps[k - 1] for k in weights)


@errors_are_weighted_sums.control
def ignores_the_weights(h: H, law: Law, loss: Loss[int, int] = zero_one_loss) -> Rational:
    """Averages over the support."""
    return true_error(h, Distribution.uniform(law.support), loss)
