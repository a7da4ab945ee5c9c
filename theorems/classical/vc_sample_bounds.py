"""Sample sizes from the VC dimension.

Statement: let a class with two labels have VC dimension $d ≥ 1$, and be countable or else make
these events measurable. Let $Φ$ be Sauer's bound, and let $ε$ and $δ$ lie strictly between 0 and 1.
In the realizable case, on $m ≥ 8/ε$ independent examples, the chance that any ERM has error $ε$ or
more is at most $2Φ(2m, d) 2^{-εm/2}$. That is at most $δ$ once $m ≥ (4/ε) log_2(2/δ)$ and
$m ≥ (8d/ε) log_2(13/ε)$, and the logarithm of $1/ε$ can't be left out. With any labels, the chance
that any ERM has an excess error of $ε$ or more is at most $4Φ(2m, d) e^{-mε²/32}$, which is at most
$δ$ once $m ≥ (64/ε²)(2d ln(12/ε) + ln(4/δ))$. For thresholds, with any labels and $m ≥ 1$, the true
error of an ERM exceeds its empirical error by $(2 ln(2/δ)/m)^{1/2}$ with probability at most $δ$.

Why: draw a second sample and swap pairs at random, so that only the labellings of $2m$ points
count. The worst ERM for the singletons must see every point, as a coupon collector must. The error
of a threshold is a sum of two tails, and the Dvoretzky-Kiefer-Wolfowitz inequality bounds each.

Checked: the realizable bound and size against the worst ERM, and the margin for thresholds on three
examples, by exact probabilities. That each closed form implies its bound, and is less than four
times the size that the bound needs, with $d$ past 256, $ε$ below $2^{-64}$ or $δ$ below $2^{-1074}$
in a few cases. That the bounds are as stated is an identity of reals, and holds up to $2^{-64}$.

Not checked: the agnostic bound against any learner, since its sizes are out of reach. The other
bounds are so loose on small classes that a smaller constant could pass; `fundamental_theorem`
checks the sharp steps.

Source: finite forms of published bounds. The realizable ones are credited to Blumer, Ehrenfeucht,
Haussler and Warmuth (1989), and the agnostic ones to Anthony and Bartlett (1999). Both are cited
second-hand, with no theorem numbers. The example of the singletons is our own derivation, and
so is the margin for thresholds, from the inequality above with Massart's constant.

Uses: sauer_shelah, fundamental_theorem

Claims by sentence:
  "In the realizable case": the_worst_erm_fails_within_the_bound
  "can't be left out": the_realizable_size_implies_its_bound, the_closed_form_serves_the_singletons
  "has an excess error of": the_agnostic_size_implies_its_bound
  "For thresholds": a_threshold_generalises_within_the_margin
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil
from typing import TypeAlias

from compac.claims import assume, at_most, claim, less_than, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Rational,
    Real,
    Sample,
    sample_expectation,
    tolerance,
    true_error,
)
from compac.strategies.named.bounds import (
    Delta,
    Dimension,
    Epsilon,
    ExpectedMistakes,
    FewRows,
    ModerateDelta,
    Singletons,
)
from compac.strategies.named.numbers import HalfOrMore
from compac.strategies.named.risk import (
    ANY_CLASS_AND_LAW,
    ClassAndRealizableLaw,
    LawOnThreeExamples,
)
from compac.strategies.reference.estimates import either_side, small_sets
from compac.strategies.reference.risk import (
    THRESHOLDS_ON_THREE_POINTS,
    erm_failure,
    just_below,
    misses_a_coupon,
    worst_first,
)
from compac.theory.bounds import (
    agnostic_bound,
    agnostic_sample_size,
    realizable_bound,
    realizable_sample_size,
    threshold_margin,
)

Size: TypeAlias = Callable[[int, Rational, Rational], Real | int]
"""From the dimension, ε and δ, to a sample size. A real one is rounded up."""

_BITS = 64  # of tolerance for an identity, so that a double is too coarse


def _ln(x: Rational | int) -> Real:
    return Real.of(x).log()


@claim(of=realizable_bound)
def the_worst_erm_fails_within_the_bound(
    bound: Callable[[int, Rational, int], Real],
    problem: ClassAndRealizableLaw,
    epsilon_m: ExpectedMistakes,
) -> None:
    """In the realizable case, the worst ERM has an error of $ε$ or more with probability below
    $2Φ(2m, d) 2^{-εm/2}$. On these small classes that is below $2^{-20}$ by $εm = 120$.

    $ε$ is the least positive error in the class, and `epsilon_m` gives the product $εm$.
    """
    cls, law = problem
    ranked, d = worst_first(cls.hypotheses(), law), cls.vc_dimension()
    assume(d > 0)
    epsilon = min({true_error(h, law) for h in ranked} - {Rational(0)})
    m = ceil(epsilon_m / epsilon)
    failure, allowed = erm_failure(ranked, law, m, epsilon), bound(d, epsilon, m)
    telling(failure > 0 and less_than(allowed, 1))
    assert less_than(failure, allowed)
    assert less_than(bound(d, epsilon, ceil(120 / epsilon)), tolerance(20))


the_worst_erm_fails_within_the_bound.without(
    "realizability", "Every hypothesis may be bad.", problem=ANY_CLASS_AND_LAW
)


@the_worst_erm_fails_within_the_bound.control
def one_bad_hypothesis(d: int, epsilon: Rational, m: int) -> Real:
    """Bounds the chance that one given hypothesis survives, whatever the dimension."""
    return Real.of((1 - epsilon) ** m)


@claim(of=realizable_sample_size)
def the_closed_form_serves_the_singletons(size: Size, n: Singletons, delta: ModerateDelta) -> None:
    """For the singletons and $ε = 1/n$, the worst ERM fails as often as it misses one of $n$
    points: at the realizable size, $δ$ at most. Halving $ε$ raises that size by more than half."""
    m, finer = (ceil(just_below(size(1, Rational(1, k), delta))) for k in (n, 2 * n))
    # The target is the empty set, and comes last.
    singletons = FiniteClass(tuple(tuple(int(x == k) for x in range(n)) for k in range(n + 1)))
    law = Distribution.uniform((x, 0) for x in range(n))
    failure = erm_failure(singletons.hypotheses(), law, m, Rational(1, n))
    assert failure == misses_a_coupon(n, m) <= delta
    assert 2 * finer > 3 * m


the_closed_form_serves_the_singletons.pin(n=5, delta=Rational(1, 2))


@the_closed_form_serves_the_singletons.control
def no_logarithm_of_the_accuracy(d: int, epsilon: Rational, delta: Rational) -> Real:
    """Takes (d + ln(1/δ))/ε, the rate of the best learner, to serve for every ERM."""
    return (d + Real.of(1 / delta).log()) / epsilon


@claim(of=realizable_sample_size)
def the_realizable_size_implies_its_bound(
    size: Size, d: Dimension, epsilon: Epsilon, delta: Delta
) -> None:
    """The realizable bound is below $δ$ at the realizable size and at twice that size, and is
    above $δ$ at a quarter of it. The size is at least $8/ε$. Both are as in the Statement."""
    m, ln_2 = ceil(either_side(size(d, epsilon, delta))[0]), _ln(2)
    early, bound = m // 4, partial(realizable_bound, d, epsilon)
    assert m * epsilon >= 8
    assert less_than(bound(m), delta)
    assert less_than(bound(2 * m), delta)
    assert less_than(delta, bound(early))
    stated = (4 * _ln(2 / delta)).max(8 * d * _ln(13 / epsilon)) / epsilon / ln_2
    assert less_than(m - 1, stated) and at_most(stated, m, bits=_BITS)
    decay = (ln_2 * (epsilon * early / 2)).exp()
    ratio = bound(early) * decay / (2 * small_sets(2 * early, d))
    assert at_most(abs(ratio - 1), 0, bits=_BITS)


the_realizable_size_implies_its_bound.control(
    lambda d, epsilon, delta: realizable_sample_size(1, epsilon, delta),
    name="forgets_the_dimension",
    why="Uses the size for dimension 1 throughout.",
)


@claim(of=agnostic_sample_size)
def the_agnostic_size_implies_its_bound(
    size: Size, d: Dimension, epsilon: Epsilon, delta: Delta
) -> None:
    """The agnostic bound is below $δ$ at the agnostic size and at twice that size, and is
    above $δ$ at a quarter of it. The size is at least $8/ε$. Both are as in the Statement."""
    m = ceil(either_side(size(d, epsilon, delta))[0])
    early, bound = m // 4, partial(agnostic_bound, d, epsilon)
    assert m * epsilon >= 8
    assert less_than(bound(m), delta)
    assert less_than(bound(2 * m), delta)
    assert less_than(delta, bound(early))
    stated = (2 * d * _ln(12 / epsilon) + _ln(4 / delta)) * (64 / epsilon**2)
    assert less_than(m - 1, stated) and at_most(stated, m, bits=_BITS)
    decay = Real.of(early * epsilon**2 / 32).exp()
    ratio = bound(early) * decay / (4 * small_sets(2 * early, d))
    assert at_most(abs(ratio - 1), 0, bits=_BITS)


the_agnostic_size_implies_its_bound.control(
    lambda d, epsilon, delta: agnostic_sample_size(1, epsilon, delta),
    name="forgets_the_dimension",
    why="Uses the size for dimension 1 throughout.",
)
the_agnostic_size_implies_its_bound.control(
    realizable_sample_size, name="the_realizable_rate", why="Grows as 1/ε, though noise costs 1/ε²."
)


@claim(of=threshold_margin)
def a_threshold_generalises_within_the_margin(
    margin: Callable[[int, Rational], Real], law: LawOnThreeExamples, m: FewRows, delta: HalfOrMore
) -> None:
    """The true error of the worst ERM for thresholds is the margin or more over its empirical error
    with probability at most $δ$. Nine times the examples more than halve the margin."""
    allowed, ranked = just_below(margin(m, delta)), worst_first(THRESHOLDS_ON_THREE_POINTS, law)
    errors = [true_error(h, law) for h in ranked]

    def exceeds(sample: Sample[int, int]) -> bool:
        counts = [sum(h(x) != y for x, y in sample) for h in ranked]
        return errors[counts.index(min(counts))] - Rational(min(counts), m) >= allowed

    chance = sample_expectation(law, m, exceeds, sees="counts")
    telling(chance > 0)
    assert at_most(chance, delta)
    assert less_than(2 * margin(9 * m, delta), margin(m, delta))


@a_threshold_generalises_within_the_margin.control
def as_for_a_fixed_hypothesis(m: int, delta: Rational) -> Real:
    """Uses Hoeffding's margin, though the hypothesis was chosen after seeing the sample."""
    return (Real.of(1 / delta).log() / (2 * m)).sqrt()


def trace() -> Iterator[str]:
    epsilon, delta = Rational(1, 5), Rational(1, 2)
    yield "The singletons on 5 equally likely points, the empty target, ε = 1/5 and δ = 1/2."
    m = ceil(just_below(no_logarithm_of_the_accuracy(1, epsilon, delta)))
    yield f"(d + ln(1/δ))/ε asks for {m} examples. The worst ERM fails with probability"
    yield f"{misses_a_coupon(5, m)}, which is over δ."
    m = realizable_sample_size(1, epsilon, delta)
    failure = float(misses_a_coupon(5, m))
    yield f"The closed form asks for {m}, and then that probability is about {failure:.0e}."
