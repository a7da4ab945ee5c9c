"""Hoeffding's inequality.

Statement: let $X$ lie in an interval of width $w > 0$, and have the mean $μ$. Then
$E e^{λ(X - μ)} ≤ e^{λ²w²/8}$ for each real $λ$. So for $ε ≥ 0$, the mean of $m$ independent copies
is $μ + ε$ or more with probability at most $e^{-2mε²/w²}$. The 2 can't be improved.

Why: the second derivative of $ln E e^{λX}$ is a variance on that interval, and so at most $w²/4$.
Independence makes the expectation for a sum a product. Markov's inequality, at $λ = 4ε/w²$, does
the rest. A fair coin has that greatest variance.

Not checked: laws with more than three atoms, any $λ$ but four, more than a few copies except of a
fair coin, values with different laws, and that no constant between 2 and 2.63 would do (2.44 in a
search, which goes to 400 tosses). The first inequality is attained, and so holds up to a tolerance.

Source: Hoeffding, "Probability inequalities for sums of bounded random variables" (1963), cited
second-hand.
"""

from collections.abc import Callable
from itertools import combinations_with_replacement
from math import comb
from typing import Annotated

from compac.claims import assume, at_most, claim, telling
from compac.kernel import Distribution, Rational, Real, sample_expectation
from compac.strategies import Draw, counts, domain, sampled_from, sized
from compac.theory import hoeffding_bound, real_sample_expectation

Law = Distribution[Rational]
Bound = Callable[[Rational, Rational, int], Real]
"""From w, ε and m to a probability."""


@domain("any law on -1, 0 and 3 in whole proportions up to {most}")
def laws(draw: Draw, most: int) -> Law:
    """A search moves the three values too, among the halves from -4 to 4."""
    values = [
        Rational(draw.integer(-8, 8), 2) if draw.searching else Rational(x) for x in (-1, 0, 3)
    ]
    weights = [draw.index(most + 1) for _ in values]
    assume(any(weights))
    return Distribution.weighted((x, w) for x, w in zip(values, weights, strict=True) if w)


LAMBDAS = sampled_from([Rational(x) for x in ("1", "0", "-1/8", "-3")], "-3, -1/8, 0 or 1")


def width(law: Law) -> Rational:
    return max(law.support) - min(law.support)


def variance_proxy(law: Law) -> Rational:
    return width(law) ** 2 / 4


# `at_most` compares reals with certainty, but passes a tie within an absolute 2^-1000.
@claim(of=variance_proxy, main=True)
def bounded_sum_is_subgaussian(
    proxy: Callable[[Law], Rational],
    law: Annotated[Law, laws(sized(20, proof=3))],
    lam: Annotated[Rational, LAMBDAS],
    m: Annotated[int, counts(1, sized(3, proof=2))],
) -> None:
    """For the sum $S$ of $m$ copies, $E e^{λ(S - mμ)} ≤ e^{mλ²w²/8}$."""
    mean = law.expectation(lambda x: x)
    # Exact, here and below, since a sum depends only on how often each value is drawn.
    moment = real_sample_expectation(
        law, m, lambda drawn: Real.of(lam * (sum(drawn) - m * mean)).exp(), sees="counts"
    )
    telling(lam != 0 and width(law) > 0)
    assert at_most(moment, Real.of(m * lam**2 * proxy(law) / 2).exp())


@bounded_sum_is_subgaussian.control
def the_variance_itself(law: Law) -> Rational:
    """Treats X as normal, though a rare far value weighs more in the exponent."""
    return law.expectation(lambda x: x * x) - law.expectation(lambda x: x) ** 2


@claim(of=hoeffding_bound, main=True)
def tail_le_hoeffding_bound(
    bound: Bound,
    law: Annotated[Law, laws(sized(20, proof=3))],
    m: Annotated[int, counts(1, sized(6, proof=4))],
) -> None:
    """The mean of $m$ copies is $μ + ε$ or more with probability at most $e^{-2mε²/w²}$, at each
    $ε ≥ 0$ where that probability steps."""
    assume(width(law) > 0)
    mean = law.expectation(lambda x: x)

    def chance(total: Rational | int) -> Rational:
        return sample_expectation(law, m, lambda drawn: sum(drawn) >= total, sees="counts")

    for total in sorted(set(map(sum, combinations_with_replacement(set(law.support), m)))):
        if (epsilon := Rational(total, m) - mean) >= 0:
            assert at_most(chance(total), bound(width(law), epsilon, m))


@tail_le_hoeffding_bound.control
def does_not_square_the_width(w: Rational, epsilon: Rational, m: int) -> Real:
    """Divides by w, which is the same on the interval from 0 to 1."""
    return Real.of(-2 * m * epsilon**2 / w).exp()


@claim(of=hoeffding_bound, main=True)
def fair_coin_nearly_attains_exponent(
    bound: Bound, k: Annotated[int, counts(1, sized(100, proof=50))]
) -> None:
    """Three quarters or more of $m = 4k$ fair tosses are heads with probability between
    $B^{1.1}/(m + 1)$ and $B$, where $B$ is the bound."""
    m = 4 * k
    chance = Rational(sum(comb(m, heads) for heads in range(3 * k, m + 1)), 2**m)
    allowed = bound(Rational(1), Rational(1, 4), m)
    assert at_most(chance, allowed)
    assert at_most(allowed.log() * Rational(11, 10), Real.of((m + 1) * chance).log())


@fair_coin_nearly_attains_exponent.control
def as_for_a_martingale(w: Rational, epsilon: Rational, m: int) -> Real:
    """Uses Azuma's exp(-mε²/2w²), which is true and has a quarter of the exponent."""
    return hoeffding_bound(2 * w, epsilon, m)
