"""Massart's lemma.

Statement: let $A$ be a set of $N ≥ 1$ vectors of $ℝ^n$, each of length at most $r$, and let $σ$ be
$n$ independent fair signs. Then the mean of the greatest $σ·a$, for $a$ in $A$, is at most
$r√(2 ln N)$. For the corners of a cube that bound is under 1.18 times the mean.

Why: call the mean $R$, and take $λ > 0$. By Jensen's inequality $exp(λR)$ is at most the sum over
$A$ of $E e^{λσ·a}$, and by Hoeffding's lemma each term is at most $e^{λ²r²/2}$. Take logarithms,
and the best $λ$. On the cube $σ$ is itself a corner, so $R = n$, and the bound is $n√(2 ln 2)$.

Not checked: irrational coordinates, more than a few vectors or dimensions, and whether a constant
between $1/ln 2$ and 2 would do in place of the 2.

Source: credited to Massart (2000), and cited second-hand.

Uses: hoeffding
"""

from collections.abc import Callable
from itertools import product
from operator import mul
from typing import Annotated

from compac.claims import assume, at_most, claim, less_than, telling
from compac.kernel import Distribution, Rational, Real, Vector, sample_expectation
from compac.strategies import Draw, counts, domain, lists, rationals, sized

Bound = Callable[[set[Vector]], Real]


def rademacher_mean(vectors: set[Vector]) -> Rational:
    """The exact mean of the greatest σ·a."""

    def greatest(signs: list[int]) -> Rational:
        return max(Rational(sum(map(mul, signs, a))) for a in vectors)

    return sample_expectation(Distribution.uniform((-1, 1)), len(min(vectors)), greatest)


def radius(vectors: set[Vector]) -> Real:
    return Real.of(max(sum(map(mul, a, a)) for a in vectors)).sqrt()


def massart_bound(vectors: set[Vector]) -> Real:
    return radius(vectors) * (2 * Real.of(len(vectors)).log()).sqrt()


@domain("any set of vectors with {n} coordinates, each -1, 0 or 1")
def vector_sets(draw: Draw, n: int) -> set[Vector]:
    """A search takes up to five vectors of up to n rationals, unbounded, and may add each -a."""
    if not draw.searching:
        return {a for a in product(map(Rational, (-1, 0, 1)), repeat=n) if draw.index(2)}
    n, signs = 1 + draw.index(n), draw.choice(((1,), (1, -1)))
    rows = draw(lists(lists(rationals(), min_size=n, max_size=n), min_size=1, max_size=5))
    return {tuple(sign * x for x in row) for row in rows for sign in signs}


# `less_than` and `at_most` compare reals with certainty, but `at_most` passes a tie within 2^-1000.
@claim(of=massart_bound, main=True)
def rademacher_mean_le_bound(
    bound: Bound, vectors: Annotated[set[Vector], vector_sets(sized(4, proof=2))]
) -> None:
    """The mean of the greatest $σ·a$ is at most $r√(2 ln N)$."""
    assume(len(vectors) > 0)
    telling(len(vectors) > 1)
    assert at_most(rademacher_mean(vectors), bound(vectors))


@rademacher_mean_le_bound.control
def takes_a_sign_to_have_width_1(vectors: set[Vector]) -> Real:
    """Uses Hoeffding's lemma as for a coin of 0 and 1, which gives r√(ln N / 2)."""
    return massart_bound(vectors) / 2


@claim(of=massart_bound, main=True)
def cube_nearly_attains_bound(bound: Bound, n: Annotated[int, counts(1, 5)]) -> None:
    """For the $2^n$ vectors of $n ≥ 1$ signs the mean is $n$, and the bound is from $n$ to under
    $1.18n$."""
    cube = set(product(map(Rational, (-1, 1)), repeat=n))
    assert rademacher_mean(cube) == n
    assert at_most(n, bound(cube)) and less_than(bound(cube), n * Rational("1.18"))


@cube_nearly_attains_bound.control
def as_for_absolute_values(vectors: set[Vector]) -> Real:
    """Uses ln 2N, which is true and is needed only for the greatest |σ·a|."""
    return radius(vectors) * (2 * Real.of(2 * len(vectors)).log()).sqrt()
