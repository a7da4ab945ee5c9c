"""Samples, distributions of finite support, and the errors of a hypothesis on each.

Labels may be of any type. A loss takes the hypothesis itself, so that it can look at more
than one prediction, as a robust loss does.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from compac.kernel.analysis.rational import Rational, exactly
from compac.kernel.errors import integer, require

A = TypeVar("A")
X = TypeVar("X")
Y = TypeVar("Y")

_ZERO = Rational(0)

Sample: TypeAlias = Sequence[tuple[X, Y]]
"""Points with their labels, in order."""

Hypothesis: TypeAlias = Callable[[X], Y]
"""Gives each point a label."""

Loss: TypeAlias = Callable[[Hypothesis[X, Y], X, Y], Rational | int]
"""What a hypothesis pays on one labelled point."""


def summand(value: Rational | int) -> Rational | int:
    """A caller's number, in a form whose sums neither overflow nor round."""
    return value if isinstance(value, int) else exactly(value)


@dataclass(frozen=True)
class Distribution(Generic[A]):
    """Finitely many atoms, each with a positive weight. The weights sum to 1."""

    atoms: tuple[tuple[A, Rational], ...]

    def __post_init__(self) -> None:
        weights = [weight for _, weight in self.atoms]
        require(not any(isinstance(w, float) for w in weights), "a weight must not be a float")
        require(all(weight > 0 for weight in weights), "every weight must be positive")
        require(sum(weights) == 1, "the weights of a distribution must sum to 1")

    @staticmethod
    def weighted(atoms: Iterable[tuple[A, int]]) -> "Distribution[A]":
        """With probabilities in proportion to whole numbers."""
        kept = [(atom, integer(weight, "a weight")) for atom, weight in atoms]
        total = sum(weight for _, weight in kept)
        require(total > 0, "a distribution needs an atom of positive weight")
        return Distribution(tuple((atom, Rational(weight, total)) for atom, weight in kept))

    @staticmethod
    def uniform(atoms: Iterable[A]) -> "Distribution[A]":
        return Distribution.weighted((atom, 1) for atom in atoms)

    @property
    def support(self) -> list[A]:
        return [atom for atom, _ in self.atoms]

    def expectation(self, value: Callable[[A], Rational | int]) -> Rational:
        return sum((weight * summand(value(atom)) for atom, weight in self.atoms), _ZERO)


def zero_one_loss(hypothesis: Hypothesis[X, Y], x: X, y: Y) -> int:
    """1 for a wrong label, 0 for the right one."""
    return 0 if hypothesis(x) == y else 1


def empirical_error(hypothesis: Hypothesis[X, Y], sample: Sample[X, Y]) -> int:
    """The number of mistakes. It is a count, so the empty sample is no exception."""
    return sum(zero_one_loss(hypothesis, x, y) for x, y in sample)


def empirical_loss(
    hypothesis: Hypothesis[X, Y], sample: Sample[X, Y], loss: Loss[X, Y] = zero_one_loss
) -> Rational:
    """The total loss on a sample."""
    return Rational(sum(summand(loss(hypothesis, x, y)) for x, y in sample))


def true_error(
    hypothesis: Hypothesis[X, Y],
    distribution: Distribution[tuple[X, Y]],
    loss: Loss[X, Y] = zero_one_loss,
) -> Rational:
    """The expected loss on one example."""
    return distribution.expectation(lambda example: loss(hypothesis, *example))
