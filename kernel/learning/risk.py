"""The exact probability of an event about a random sample, such as a learner's failure."""

from collections.abc import Callable, Iterator, Sequence
from math import floor, lcm
from typing import Literal, TypeAlias, TypeVar

from compac.kernel.analysis.rational import Rational, exactly
from compac.kernel.analysis.real import Real
from compac.kernel.errors import natural, require
from compac.kernel.learning.samples import (
    Distribution,
    Hypothesis,
    Loss,
    Sample,
    true_error,
    zero_one_loss,
)

A = TypeVar("A")
N = TypeVar("N", Rational, Real)
X = TypeVar("X")
Y = TypeVar("Y")

Sees: TypeAlias = Literal["order", "counts", "set"]
"""What an event depends on. With k atoms and m draws the work is k^m, m^(k-1) or k·2^k."""

Weighted: TypeAlias = Sequence[tuple[A, int]]
"""Atoms, with whole weights. The weight of a sample is the product of those of its draws."""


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


def ways_to_draw(weight: int, size: int) -> list[int]:
    """For each count c up to `size`, the weight of c draws of one atom, in any of their places."""
    ways = [1]
    for count in range(size):
        ways.append(ways[count] * weight * (size - count) // (count + 1))
    return ways


def by_counts(
    atoms: Weighted[A], n: int, size: int, later: list[A], value: Callable[[list[A]], N]
) -> N:
    """The sum of weight times value, over each sorted sample of the first n atoms with `later`
    after it. Its weight is that of all its orders."""

    def ending_in(last: int) -> Iterator[N]:
        atom, ways = atoms[last][0], ways_to_draw(atoms[last][1], size)
        return (
            by_counts(atoms, last, size - c, [atom] * c + later, value) * ways[c]
            for c in range(1, size + 1)
        )

    mass: int = atoms[0][1] ** size
    first = value([atoms[0][0]] * size + later) * mass
    if size == 0:
        return first
    return sum((term for last in range(1, n) for term in ending_in(last)), first)


def sets_from(atoms: Weighted[A], n: int) -> list[list[A]]:
    """Each set among the first n atoms: those without the last of them, and then those with it."""
    if n <= 0:
        return [[]]
    without = sets_from(atoms, n - 1)
    return without + [[*some, atoms[n - 1][0]] for some in without]


def masses_of_sets(atoms: Weighted[A], n: int, size: int, spare: int) -> list[int]:
    """For each of those sets, the weight of the samples that have just it, by inclusion and
    exclusion. A sample may also have atoms that nobody asks about, of total weight `spare`."""
    if n <= 0:
        return [spare**size]
    without = masses_of_sets(atoms, n - 1, size, spare)
    either = masses_of_sets(atoms, n - 1, size, spare + atoms[n - 1][1])
    return without + [either[k] - without[k] for k in range(len(without))]


def whole_weights(distribution: Distribution[A]) -> Weighted[A]:
    """Its atoms, with whole numbers in the proportions of their weights."""
    scale = lcm(*(weight.denominator for _, weight in distribution.atoms))
    return [(atom, floor(weight * scale)) for atom, weight in distribution.atoms]


def mean_by_kinds(
    atoms: Weighted[A], size: int, value: Callable[[list[A]], N], sees: Sees, zero: N
) -> N:
    """The mean of a value that sees only the counts of a sample, or else only its set."""
    n = len(atoms)
    whole: int = sum(weight for _, weight in atoms) ** size
    if sees == "counts":
        return by_counts(atoms, n, size, [], value) / whole
    sets, masses = sets_from(atoms, n), masses_of_sets(atoms, n, size, 0)
    terms = (value(sets[k]) * masses[k] for k in range(len(sets)) if masses[k] != 0)
    return sum(terms, zero) / whole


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

    def exact(sample: list[A]) -> Rational:
        return exactly(value(sample))

    if sees == "order":
        return mean_of_draws(distribution, size, exact)
    return mean_by_kinds(whole_weights(distribution), size, exact, sees, Rational(0))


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
