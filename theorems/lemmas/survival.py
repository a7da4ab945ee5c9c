"""The chance that a wrong hypothesis makes no mistake.

Statement: a hypothesis of true error $e$ fits $m$ examples with chance exactly $(1 - e)^m$. So
among $n$ hypotheses, one of error $ε$ or more fits with chance at most $n(1 - ε)^m$.

Why: by induction on $m$, and then on $n$.

Not checked: distributions of infinite support.

Source: standard.

Uses: errors, generalisation, probability
"""

from collections.abc import Callable

from compac.claims import assume, lemma, steps, use
from compac.kernel import Distribution, Hypothesis, Rational, Sample, sample_expectation, true_error
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.errors import Guess, Source, X, loss, true_error_is_mean_loss
from compac.theorems.lemmas.expectations import ONE, draw_where, is_distribution
from compac.theorems.lemmas.fitting import Small
from compac.theorems.lemmas.powers import power_monotone_base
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


def is_fitted_by(h: Hypothesis[X, int]) -> Callable[[Sample[X, int]], bool]:
    return lambda sample: all(h(x) == y for x, y in sample)


def survives(
    law: Distribution[tuple[X, int]], h: Hypothesis[X, int], epsilon: Rational
) -> Callable[[list[tuple[X, int]]], bool]:
    """The event that h fits, though its error is ε or more."""
    return lambda sample: is_fitted_by(h)(sample) and true_error(h, law) >= epsilon


def a_bad_one_fits(
    law: Distribution[tuple[X, int]],
    rival: Callable[[int], Hypothesis[X, int]],
    n: int,
    epsilon: Rational,
) -> Callable[[list[tuple[X, int]]], bool]:
    """The event that one of the first n rivals does so."""
    return lambda sample: any(survives(law, rival(k), epsilon)(sample) for k in range(n))


@lemma(using=MEANS, decreases=lambda law, m, h: m)
def chance_to_fit(law: Source, m: Size, h: Guess) -> None:
    """A hypothesis of true error $e$ fits $m$ examples with chance $(1 - e)^m$."""
    assume(is_distribution(law) and m >= 0)
    fits = indicator(is_fitted_by(h))
    with steps():
        use(mean_conditions_on_first, law, m, fits)
        use(true_error_is_mean_loss, law, h)
        if m > 0:
            use(chance_to_fit, law, m - 1, h)
            rest = mean(law, m - 1, fits)
            for c in (ONE, -ONE):
                z = draw_where(law, (c, after_one(law, m, fits)), (c * rest, loss(h)))
                if h(z[0]) == z[1]:
                    sample_where(law, m - 1, (c, given(fits, z)), (-c, fits))
                else:
                    sample_where(law, m - 1, (c, given(fits, z)))
            assert mean(law, m, fits) == rest * (1 - true_error(h, law))
    assert sample_expectation(law, m, is_fitted_by(h)) == (1 - true_error(h, law)) ** m


@lemma(using=MEANS)
def one_rival_seldom_fits(law: Source, m: Size, h: Guess, epsilon: Small) -> None:
    """A hypothesis fits and errs by $ε$ with chance at most $(1 - ε)^m$."""
    assume(is_distribution(law) and m >= 0 and epsilon <= 1)
    event, error = survives(law, h, epsilon), true_error(h, law)
    with steps():
        use(chance_to_fit, law, m, h)
        use(true_error_is_mean_loss, law, h)
        if error >= epsilon:
            use(power_monotone_base, 1 - error, 1 - epsilon, m)
            sample_where(law, m, (ONE, indicator(event)), (-ONE, indicator(is_fitted_by(h))))
        else:
            use(power_monotone_base, 1 - epsilon, 1 - epsilon, m)
            sample_where(law, m, (ONE, indicator(event)))
    assert sample_expectation(law, m, event) <= (1 - epsilon) ** m


@lemma(using=MEANS, decreases=lambda law, m, rival, n, epsilon: n)
def few_rivals_seldom_fit(
    law: Source, m: Size, rival: Callable[[int], Guess], n: Count, epsilon: Small
) -> None:
    """The union bound: one of $n$ fits and errs by $ε$ with chance at most $n(1 - ε)^m$."""
    assume(is_distribution(law) and m >= 0 and n >= 0 and epsilon <= 1)
    event = a_bad_one_fits(law, rival, n, epsilon)
    with steps():
        if n == 0:
            sample_where(law, m, (ONE, indicator(event)))
        else:
            use(few_rivals_seldom_fit, law, m, rival, n - 1, epsilon)
            use(one_rival_seldom_fits, law, m, rival(n - 1), epsilon)
            earlier = indicator(a_bad_one_fits(law, rival, n - 1, epsilon))
            last = indicator(survives(law, rival(n - 1), epsilon))
            sample_where(law, m, (ONE, indicator(event)), (-ONE, earlier), (-ONE, last))
    assert sample_expectation(law, m, event) <= n * (1 - epsilon) ** m
