r"""A learner that fits its sample is PAC.

Statement: let a class have VC dimension at most $d$. Let a learner fail only on samples that some
member fits although its true error is $ε$ or more. Then it fails with chance at most
$Φ(2m, d)/(1 + ε)^m$, which is at most $δ$ from `sample_size` on.

Why: such samples are that rare. If the learner failed more often, then the probabilistic method
would give a sample of atoms on which it fails and no member misleads. So a proof about a learner
need only look at that one sample.

Not checked: distributions of infinite support, which `every_distribution` has.

Source: the argument of Blumer, Ehrenfeucht, Haussler and Warmuth (1989), with our own constants.

Uses: generalisation, sample_sizes
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, lemma, steps, use
from compac.kernel import Distribution, Rational, sample_expectation
from compac.strategies import sampled_from
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.errors import Example, Examples, Source
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.generalisation import (
    LEARNING,
    Class,
    CountableClass,
    a_fit_seldom_errs,
    assume_dimension,
    fits_but_errs,
)
from compac.theorems.lemmas.powers import scaling_monotone
from compac.theorems.lemmas.probability import Size, indicator, sample_where
from compac.theorems.lemmas.sample_sizes import enough_makes_it_small, search_finds_where_it_starts
from compac.theory import sample_size, sauer_bound

X = TypeVar("X")

Event: TypeAlias = Callable[[Examples], bool]
Test: TypeAlias = Callable[[Example], bool]
Small: TypeAlias = Annotated[
    Rational, sampled_from([Rational(k, 6) for k in (3, 5, 4, 2)], "1/3 to 5/6")
]
"""Any real, such as an ε or a δ. Only its plain runs are these."""


def hardest_sample(
    law: Distribution[tuple[X, int]],
    m: int,
    cls: CountableClass[X],
    epsilon: Rational,
    fails: Callable[[list[tuple[X, int]]], bool],
    each: Callable[[tuple[X, int]], bool],
) -> list[tuple[X, int]]:
    """A sample of m atoms that fails and doesn't mislead, if failing is the likelier.

    `each` must hold of each atom, and is then known of each example.
    """
    misleads = cls.some_member(fits_but_errs(law, epsilon))
    return sample_where(law, m, (ONE, indicator(fails)), (-ONE, indicator(misleads)), each=each)


@lemma(of=hardest_sample, using=LEARNING)
def hardest_sample_shows_which_is_likelier(
    hardest: Callable[[Source, int, Class, Rational, Event, Test], Examples],
    law: Source,
    m: Size,
    cls: Class,
    epsilon: Small,
    fails: Event,
    each: Test,
) -> None:
    """It has $m$ examples, of which `each` holds. If failing is the likelier, it shows so."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    assume(all(map(each, law.support)), "`each` holds of each atom")
    sample = hardest(law, m, cls, epsilon, fails, each)
    misleads = cls.some_member(fits_but_errs(law, epsilon))
    assert len(sample) == m and all(map(each, sample))
    is_likelier = sample_expectation(law, m, fails) > sample_expectation(law, m, misleads)
    assert not is_likelier or (fails(sample) and not misleads(sample))


PAC = *LEARNING, search_finds_where_it_starts, hardest_sample_shows_which_is_likelier
"""The contracts of a proof that speaks of `sample_size`, or calls `hardest_sample`."""


@lemma(using=PAC)
def fitting_is_enough(
    law: Source,
    m: Size,
    cls: Class,
    d: Count,
    epsilon: Small,
    delta: Small,
    fails: Event,
    each: Test,
) -> None:
    """The bound holds of a learner that fails on the hardest sample only if that misleads."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    assume(all(map(each, law.support)), "`each` holds of each atom")
    misleads = cls.some_member(fits_but_errs(law, epsilon))
    hardest = hardest_sample(law, m, cls, epsilon, fails, each)
    assume(not fails(hardest) or misleads(hardest), "it fails there only if some member misleads")
    failure = sample_expectation(law, m, fails)
    with steps():
        use(a_fit_seldom_errs, law, m, cls, d, epsilon)
        use(scaling_monotone, failure, sample_expectation(law, m, misleads), (1 + epsilon) ** m)
        use(enough_makes_it_small, failure, d, epsilon, delta, m)
    assert failure * (1 + epsilon) ** m <= sauer_bound(2 * m, d)
    assert failure <= delta or m < sample_size(d, epsilon, delta)


@lemma
def halving_both_sides(failure: Rational, epsilon: Small, m: Size, most: Rational) -> None:
    """The bound on a deviation of $ε/2$, in the form that `sample_size` solves."""
    assume(m >= 0 and failure * (1 + epsilon / 2 * (epsilon / 2)) ** m <= 2 * most)
    power = (1 + epsilon * epsilon / 4) ** m
    assert failure * power <= 2 * most and failure / 2 * power <= most
    assert epsilon == 0 or epsilon * epsilon / 4 > 0
