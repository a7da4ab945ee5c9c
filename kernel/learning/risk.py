"""The exact probability of an event about a random sample, such as a learner's failure."""

from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement, product
from math import factorial, lcm, prod
from typing import Literal, TypeAlias, TypeVar

from compac.kernel.analysis.rational import Rational, exactly
from compac.kernel.errors import natural, require
from compac.kernel.learning.samples import (
    Distribution,
    Hypothesis,
    Loss,
    Sample,
    summand,
    true_error,
    zero_one_loss,
)

A = TypeVar("A")
X = TypeVar("X")
Y = TypeVar("Y")

Sees: TypeAlias = Literal["order", "counts", "set"]
"""What an event depends on. With k atoms and m draws the work is k^m, m^(k-1) or k·2^k."""


def mean_of_draws(
    distribution: Distribution[A], size: int, value: Callable[[list[A]], Rational]
) -> Rational:
    """The definition of `sample_expectation`: the mean over one draw of the mean over the rest."""
    if size <= 0:
        return value([])
    if len(distribution.atoms) == 1:  # then there is one sample, which may be long
        return value([distribution.atoms[0][0]] * size)
    return distribution.expectation(
        lambda first: mean_of_draws(distribution, size - 1, lambda rest: value([first, *rest]))
    )


def _draws(weights: list[int], size: int, sees: Sees) -> Iterator[tuple[tuple[int, ...], int]]:
    """One sample of each kind, as positions of atoms, with the total weight of that kind."""
    atoms = range(len(weights))
    if sees == "counts":
        for drawn in combinations_with_replacement(atoms, size):
            orders = factorial(size) // prod(factorial(drawn.count(k)) for k in atoms)
            yield drawn, orders * prod(weights[k] for k in drawn)
    else:
        # Möbius inversion turns "all draws fall in this set" into "this is the set drawn".
        sets = [tuple(k for k in atoms if mask >> k & 1) for mask in range(1 << len(weights))]
        mass = [sum(weights[k] for k in inside) ** size for inside in sets]
        for k, mask in product(atoms, range(len(sets))):
            if mask >> k & 1:
                mass[mask] -= mass[mask - (1 << k)]
        yield from ((sets[mask], m) for mask, m in enumerate(mass) if m != 0)


def sample_expectation(
    distribution: Distribution[A],
    size: int,
    value: Callable[[list[A]], Rational | int],
    *,
    sees: Sees = "order",
) -> Rational:
    """The mean of `value` over `size` independent draws. For an event, its probability.

    With `sees="set"`, `value` is shown each atom that was drawn once.
    """
    size = natural(size, "a sample's size")
    require(sees in ("order", "counts", "set"), "sees must be 'order', 'counts' or 'set'")
    if sees == "order":
        return mean_of_draws(distribution, size, lambda sample: exactly(value(sample)))
    scale = lcm(*(weight.denominator for _, weight in distribution.atoms))
    weights = [weight.numerator * scale // weight.denominator for _, weight in distribution.atoms]
    atoms = distribution.support
    draws = _draws(weights, size, sees)
    terms = (summand(value([atoms[k] for k in drawn])) * mass for drawn, mass in draws)
    return Rational(sum(terms), scale**size)


def failure_probability(
    learner: Callable[[Sample[X, Y]], Hypothesis[X, Y]],
    distribution: Distribution[tuple[X, Y]],
    size: int,
    fails: Callable[[Rational], bool],
    *,
    sees: Sees = "order",
    loss: Loss[X, Y] = zero_one_loss,
) -> Rational:
    """The probability that the true error of a learner's output is one that `fails`.

    Write `lambda error: error > epsilon` for the realizable case, and add the best error in
    the class to ε for the agnostic one.
    """

    def failed(sample: Sample[X, Y]) -> int:
        return 1 if fails(true_error(learner(sample), distribution, loss)) else 0

    return sample_expectation(distribution, size, failed, sees=sees)
