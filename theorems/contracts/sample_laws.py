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
from typing import Annotated, TypeVar

from compac.claims import Opaque, assume, by_induction, claim, lemma, proof, steps, use
from compac.kernel import (
    Distribution,
    InvalidArgument,
    Rational,
    empirical_error,
    empirical_loss,
    true_error,
)
from compac.strategies import Draw, counts, domain, large_cases, lists
from compac.theorems.lemmas.sums import Item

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
Example = tuple[Point, Label]
Examples = Sequence[Example]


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


Law = Distribution[Example]
AnyLoss = Callable[[Classifier, Point, Label], Rational]


@domain("one to three items, each with a small whole weight")
def weighted_items(draw: Draw) -> list[tuple[Item, int]]:
    return [(Item(k), 1 + draw.index(3)) for k in range(1 + draw.index(3))]


@domain("one to three examples, with weights")
def labelled_laws(draw: Draw) -> Law:
    examples = [(Point(k), Label(draw.index(2))) for k in range(1 + draw.index(3))]
    return Distribution.weighted((example, 1 + draw.index(3)) for example in examples)


@proof(of=Distribution.weighted)
def weights_are_in_proportion(
    weighted: Callable[[Sequence[tuple[Item, int]]], Distribution[Item]],
    atoms: Annotated[Sequence[tuple[Item, int]], weighted_items()],
) -> None:
    """Whole numbers give a distribution on the same atoms, with weights in their proportions."""
    assume(len(atoms) > 0 and all(w > 0 for _, w in atoms), "the proportions are positive")
    total = sum(w for _, w in atoms)
    with steps():
        use(shares_sum_to_1, [w for _, w in atoms])
    law = weighted(atoms)
    assert law.support == [z for z, _ in atoms]
    assert all(law.atoms[k][1] == Rational(w, total) for k, (_, w) in enumerate(atoms))


@weights_are_in_proportion.control
def ignores_the_proportions(atoms: Sequence[tuple[Item, int]]) -> Distribution[Item]:
    """Gives each atom the same weight."""
    return Distribution(tuple([(z, Rational(1, len(atoms))) for z, _ in atoms]))


@lemma
def shares_sum_to_1(weights: Sequence[int]) -> None:
    """Positive numbers have a positive sum, and their shares of it add up to 1."""
    assume(len(weights) > 0 and all(w > 0 for w in weights))
    total = sum(weights)
    with steps():
        assert by_induction(lambda m: sum(weights[k] for k in range(m)) >= m, len(weights))
        assert by_induction(
            lambda m: (
                sum(Rational(weights[k], total) for k in range(m))
                == Rational(sum(weights[k] for k in range(m)), total)
            ),
            len(weights),
        )
    assert total > 0 and sum(Rational(w, total) for w in weights) == 1


@proof(of=true_error)
def errors_are_weighted_sums(
    error: Callable[[Classifier, Law, AnyLoss], Rational],
    h: Classifier,
    law: Annotated[Law, labelled_laws()],
    loss: AnyLoss,
    sample: Examples,
) -> None:
    """An empirical loss is the sum of the losses, and a true error is their weighted mean. By
    default the loss is 1 for a mistake."""
    assert empirical_loss(h, sample, loss) == sum(loss(h, x, y) for x, y in sample)
    assert empirical_loss(h, sample) == empirical_error(h, sample)
    assert error(h, law, loss) == sum(w * loss(h, x, y) for (x, y), w in law.atoms)
    assert true_error(h, law) == sum(w * (0 if h(x) == y else 1) for (x, y), w in law.atoms)


@errors_are_weighted_sums.control
def ignores_the_weights(h: Classifier, law: Law, loss: AnyLoss) -> Rational:
    """Averages over the support."""
    return empirical_loss(h, law.support, loss) / max(len(law.atoms), 1)
