"""One sample decides whether a learner with fuel is PAC.

Statement: let a countable class have VC dimension at most $d$. Unless a learner is PAC with
`sample_size` for $d$, there is a sample of atoms on which it errs though each member that fits is
good, or one on which it never answers.

Why: by the probabilistic method, as in `fitting`.

Not checked: distributions of infinite support.

Source: standard.

Uses: fitting
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import Distribution, Hypothesis, Rational, sample_expectation, true_error
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.errors import empirical_error_zero_iff
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.fitting import PAC, fitting_is_enough, hardest_sample
from compac.theorems.lemmas.generalisation import CountableClass, assume_dimension, fits_but_errs
from compac.theorems.lemmas.probability import chance_bounds, indicator, sample_where
from compac.theorems.lemmas.sample_sizes import size_is_least_or_more
from compac.theory import sample_size

Draws: TypeAlias = list[tuple[int, int]]


@dataclass(frozen=True)
class Trial:
    """A learner is given m draws from a distribution on labelled numbers, and some fuel."""

    law: Distribution[tuple[int, int]]
    m: int
    fuel: int
    epsilon: Rational
    delta: Rational

    def assume_in_range(self) -> None:
        assume(is_distribution(self.law), "the weights are positive and sum to 1")
        assume(self.m >= 0 and self.fuel >= 0 and 0 < self.epsilon < 1 and 0 < self.delta < 1)


def is_bad(trial: Trial, hypothesis: Hypothesis[int, int]) -> bool:
    return true_error(hypothesis, trial.law) >= trial.epsilon


@lemma(of=is_bad, using=PAC)
def being_bad_is_total(
    is_bad: Callable[[Trial, Hypothesis[int, int]], bool],
    trial: Trial,
    hypothesis: Hypothesis[int, int],
) -> None:
    """As a contract, it keeps the sum from the solver."""
    is_bad(trial, hypothesis)


@dataclass(frozen=True)
class Failures:
    """The samples on which a learner's answer errs by ε or more, and those that get no answer."""

    errs: Callable[[Draws], bool]
    never_answers: Callable[[Draws], bool]
    must_answer: bool


def is_pac(trial: Trial, failures: Failures, d: int) -> bool:
    """Whether it seldom errs from `sample_size` on, and if it must, answers with probability 1."""
    law, m = trial.law, trial.m
    if failures.must_answer and sample_expectation(law, m, failures.never_answers) != 0:
        return False
    failure = sample_expectation(law, m, failures.errs)
    return failure <= trial.delta or m < sample_size(d, trial.epsilon, trial.delta)


@lemma(of=is_pac, using=[*PAC, size_is_least_or_more])
def being_pac_is_total(
    is_pac: Callable[[Trial, Failures, int], bool], trial: Trial, failures: Failures, d: Count
) -> None:
    """As a contract, it keeps the search for the sample size from the solver."""
    trial.assume_in_range()
    assume(d >= 0)
    is_pac(trial, failures, d)


def deciding_sample(trial: Trial, failures: Failures, cls: CountableClass[int], d: int) -> Draws:
    """One on which the learner errs though no member misleads, or else one with no answer."""
    law, m, epsilon, errs = trial.law, trial.m, trial.epsilon, failures.errs

    def is_an_atom(example: tuple[int, int]) -> bool:
        return example in law.support

    hardest = hardest_sample(law, m, cls, epsilon, errs, is_an_atom)
    if errs(hardest) and not cls.some_member(fits_but_errs(law, epsilon))(hardest):
        use(no_fit_errs, trial, cls, hardest)
        return hardest
    use(fitting_is_enough, law, m, cls, d, epsilon, trial.delta, errs, is_an_atom)
    unfold(is_pac, trial, failures, d)
    use(chance_bounds, law, m, failures.never_answers)
    return sample_where(law, m, (ONE, indicator(failures.never_answers)), each=is_an_atom)


def each_fit_is_good(trial: Trial, cls: CountableClass[int], sample: Draws) -> bool:
    return all(
        not is_bad(trial, cls.member(k))
        for k in cls.positions()
        if all(cls.member(k)(x) == y for x, y in sample)
    )


@lemma(using=[*PAC, being_bad_is_total])
def no_fit_errs(trial: Trial, cls: CountableClass[int], sample: Draws) -> None:
    """A member that is right on each example has no empirical error."""
    trial.assume_in_range()
    assume(not cls.some_member(fits_but_errs(trial.law, trial.epsilon))(sample))
    with steps():
        for k in cls.positions():
            use(empirical_error_zero_iff, cls.member(k), sample)
            unfold(is_bad, trial, cls.member(k))
    assert each_fit_is_good(trial, cls, sample)


@lemma(of=deciding_sample, using=[*PAC, being_bad_is_total, being_pac_is_total])
def one_sample_decides(
    deciding: Callable[[Trial, Failures, CountableClass[int], int], Draws],
    trial: Trial,
    failures: Failures,
    cls: CountableClass[int],
    d: Count,
) -> None:
    """That sample is of atoms. Unless the learner is PAC, it errs there though each fit is good, or
    never answers there though it must."""
    trial.assume_in_range()
    assume_dimension(trial.law, cls, d)
    sample = deciding(trial, failures, cls, d)
    assert all(z in trial.law.support for z in sample)
    assert (
        is_pac(trial, failures, d)
        or (failures.errs(sample) and each_fit_is_good(trial, cls, sample))
        or (failures.must_answer and failures.never_answers(sample))
    )
