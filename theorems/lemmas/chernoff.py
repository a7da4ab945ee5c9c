"""The chance that a worse hypothesis looks no worse.

Statement: let one hypothesis have a true error that is $ε$ or more above another's, and let
$r = (1 - ε^2)^{1/2}$. On $m$ examples it makes no more mistakes with chance at most $r^m$.

Why: the difference of their mistakes is a walk that drifts. By induction on $m$, with a head start
of $t$ mistakes the chance is at most $r^m u^t$, where $u = (1 + ε)/r$.

Not checked: distributions of infinite support.

Source: Chernoff's method.

Uses: errors, probability
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import (
    Distribution,
    Hypothesis,
    Rational,
    empirical_error,
    sample_expectation,
    true_error,
)
from compac.strategies import sampled_from
from compac.theorems.lemmas.errors import (
    Example,
    Examples,
    Guess,
    Source,
    X,
    loss,
    true_error_is_mean_loss,
)
from compac.theorems.lemmas.expectations import ONE, draw_where, expect, is_distribution
from compac.theorems.lemmas.powers import power_monotone_base, scaling_monotone
from compac.theorems.lemmas.probability import (
    MEANS,
    Size,
    after_one,
    given,
    indicator,
    mean,
    mean_conditions_on_first,
    sample_where,
)

Side: TypeAlias = Annotated[Rational, sampled_from([Rational(3, 5), Rational(4, 5)], "3/5 or 4/5")]
"""Any real. Only its plain runs are these, whose squares add up to 1."""


def assume_root(r: Rational, epsilon: Rational) -> None:
    assume(epsilon > 0 and r > 0 and r * r == 1 - epsilon * epsilon, "r is the root of 1 - ε²")


def looks_no_worse(
    g: Hypothesis[X, int], h: Hypothesis[X, int], start: int
) -> Callable[[list[tuple[X, int]]], bool]:
    """The event that g makes at most `start` more mistakes than h."""
    return lambda sample: empirical_error(g, sample) <= empirical_error(h, sample) + start


def a_worse_one_wins(
    law: Distribution[tuple[X, int]],
    listing: Callable[[int], Hypothesis[X, int]],
    i: int,
    n: int,
    epsilon: Rational,
) -> Callable[[list[tuple[X, int]]], bool]:
    """The event that one of the first n is ε worse than number i, and looks no worse."""
    return lambda sample: any(
        looks_no_worse(listing(k), listing(i), 0)(sample)
        and true_error(listing(k), law) >= true_error(listing(i), law) + epsilon
        for k in range(n)
    )


def _worth(u: Rational, t: int) -> Rational:
    return u**t if t >= 0 else (1 / u) ** -t


@lemma(of=_worth)
def worth_is_positive(worth: Callable[[Rational, int], Rational], u: Rational, t: int) -> None:
    """A power of $u ≥ 1$ is positive, and is 1 or more if the exponent is natural."""
    assume(u >= 1)
    with steps():
        use(power_monotone_base, ONE, u, abs(t))
        use(power_monotone_base, 1 / u, 1 / u, abs(t))
    assert worth(u, t) >= (1 if t >= 0 else 0)


@lemma(using=[worth_is_positive])
def worth_steps(u: Rational, t: int) -> None:
    """One more in the exponent is one more factor."""
    assume(u >= 1)
    with steps():
        unfold(_worth, u, t)
        unfold(_worth, u, t + 1)
    assert _worth(u, t + 1) == u * _worth(u, t)


def _factor(g: Guess, h: Guess, u: Rational) -> Callable[[Example], Rational]:
    """By how much one example changes the worth of g's head start."""
    return lambda z: u if loss(h)(z) > loss(g)(z) else 1 / u if loss(g)(z) > loss(h)(z) else ONE


@lemma
def the_odds(r: Side, epsilon: Side) -> None:
    """Times $r$, the factors $u$, $1/u$ and 1 are $1 + ε$, $1 - ε$ and at most 1."""
    assume_root(r, epsilon)
    u = (1 + epsilon) / r
    assert r <= 1 <= u and r * u == 1 + epsilon and r * (1 / u) == 1 - epsilon


@lemma
def a_drift_shrinks_it(r: Side, epsilon: Side, factor: Rational, gap: Rational) -> None:
    """What the mean of those three bounds gives."""
    assume_root(r, epsilon)
    assume(gap >= epsilon and r * factor + epsilon * gap <= 1)
    assert factor <= r


@lemma(using=MEANS)
def mean_factor_le_root(law: Source, g: Guess, h: Guess, r: Side, epsilon: Side) -> None:
    """If $g$ is $ε$ worse than $h$, the mean factor is at most $r$."""
    assume_root(r, epsilon)
    assume(is_distribution(law) and true_error(g, law) >= true_error(h, law) + epsilon)
    factor = _factor(g, h, (1 + epsilon) / r)
    with steps():
        use(the_odds, r, epsilon)
        use(true_error_is_mean_loss, law, g)
        use(true_error_is_mean_loss, law, h)
        draw_where(law, (r, factor), (epsilon, loss(g)), (-epsilon, loss(h)))
        gap = expect(law, loss(g)) - expect(law, loss(h))
        use(a_drift_shrinks_it, r, epsilon, expect(law, factor), gap)
    assert expect(law, factor) <= r


@lemma(using=(*MEANS, worth_is_positive), decreases=lambda law, m, g, h, u, r, t: m)
def a_head_start_fades(
    law: Source, m: Size, g: Guess, h: Guess, u: Rational, r: Side, t: int
) -> None:
    """With a head start of $t$, $g$ looks no worse with chance at most $r^m u^t$."""
    assume(is_distribution(law) and m >= 0 and u >= 1 and r >= 0)
    factor = _factor(g, h, u)
    assume(expect(law, factor) <= r)
    event: Callable[[Examples], Rational] = indicator(looks_no_worse(g, h, t))
    with steps():
        use(mean_conditions_on_first, law, m, event)
        if m > 0:
            rest = r ** (m - 1) * _worth(u, t)
            use(power_monotone_base, r, r, m - 1)
            use(scaling_monotone, expect(law, factor), r, rest)
            z = draw_where(law, (ONE, after_one(law, m, event)), (-rest, factor))
            after = t + (h(z[0]) != z[1]) - (g(z[0]) != z[1])
            use(worth_steps, u, min(t, after))
            assert _worth(u, after) == _worth(u, t) * factor(z)
            use(a_head_start_fades, law, m - 1, g, h, u, r, after)
            later = indicator(looks_no_worse(g, h, after))
            sample_where(law, m - 1, (ONE, given(event, z)), (-ONE, later))
            assert mean(law, m - 1, given(event, z)) <= rest * factor(z)
    assert sample_expectation(law, m, looks_no_worse(g, h, t)) <= r**m * _worth(u, t)


@lemma(using=(*MEANS, worth_is_positive), decreases=lambda law, m, listing, i, n, r, epsilon: n)
def worse_ones_seldom_win(
    law: Source, m: Size, listing: Callable[[int], Guess], i: Size, n: Size, r: Side, epsilon: Side
) -> None:
    """The union bound: each of the first $n$ but number $i$ adds at most $r^m$ to that chance."""
    assume_root(r, epsilon)
    assume(is_distribution(law) and m >= 0 and i >= 0 and n >= 0)
    event = a_worse_one_wins(law, listing, i, n, epsilon)
    with steps():
        if n == 0:
            sample_where(law, m, (ONE, indicator(event)))
        else:
            use(worse_ones_seldom_win, law, m, listing, i, n - 1, r, epsilon)
            use(power_monotone_base, r, r, m)
            g, h, u = listing(n - 1), listing(i), (1 + epsilon) / r
            earlier = a_worse_one_wins(law, listing, i, n - 1, epsilon)
            terms = (ONE, indicator(event)), (-ONE, indicator(earlier))
            added = sample_expectation(law, m, event) - sample_expectation(law, m, earlier)
            if true_error(g, law) >= true_error(h, law) + epsilon:
                use(the_odds, r, epsilon)
                use(mean_factor_le_root, law, g, h, r, epsilon)
                use(a_head_start_fades, law, m, g, h, u, r, 0)
                unfold(_worth, u, 0)
                wins = looks_no_worse(g, h, 0)
                assert sample_expectation(law, m, wins) <= r**m
                s = sample_where(law, m, *terms, (-ONE, indicator(wins)))
                assert earlier(s) or wins(s) or not event(s)
                assert n - 1 != i and added <= r**m
            else:
                sample_where(law, m, *terms)
                assert added <= 0
    assert sample_expectation(law, m, event) <= n * r**m - (r**m if i < n else 0)
