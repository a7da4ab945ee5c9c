"""A proper learner with a computable sample function gives an ERM.

Statement: a class on $ℕ$ with two labels has a total computable proper agnostic learner with a
computable sample function $M$ if and only if it has finite VC dimension and an ERM that is
computable on all samples. For a sample $S$ of size $n ≥ 1$, run the learner on every sequence of
$M(1/(n+1), 1/2)$ examples from $S$. An output with the fewest mistakes on $S$ has the fewest in the
whole class.

Why: under the uniform distribution on $S$, true error is empirical error, a multiple of $1/n$.
With positive probability the learner comes within $1/(n+1)$ of the best, and so equals it. In
the other direction, an ERM has the sample function that the VC dimension gives.

Checked: that the construction is an exact ERM, for generated classes, samples of up to three
examples, and learners that waste some of their examples. $M$ is the least size that meets the
guarantee on that distribution, from exact probabilities, so it leaves nothing to spare.

Not checked: infinite classes, and the direction from an ERM to a learner.

Source: Sterkenburg, "On characterizations of learnability with computable learners", COLT 2022
(PMLR 178), Theorem 8 and Proposition 7. The claim is a finite form of Theorem 8.

Uses: fundamental_theorem

Contrasts with: proper_but_not_strong

Claims by sentence:
  "has the fewest in the whole class": resampling_gives_an_exact_erm
"""

from collections.abc import Callable
from itertools import count
from typing import TypeAlias

from compac.claims import claim, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    SampleFunction,
    failure_probability,
)
from compac.strategies.candidates.agnostic import Wasteful
from compac.strategies.named.agnostic import (
    IMPROPER_LEARNERS,
    NarrowClass,
    NonEmptySample,
    WastefulLearner,
)
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory.agnostic import erm_by_resampling
from compac.theory.discrete import Examples

Classifier: TypeAlias = Hypothesis[int, int]
Learn: TypeAlias = Callable[[Examples], Classifier]


@claim(of=erm_by_resampling)
def resampling_gives_an_exact_erm(
    erm: Callable[[Learn, SampleFunction, Examples], Classifier],
    members: NarrowClass,
    learner: WastefulLearner,
    sample: NonEmptySample,
) -> None:
    """A proper learner's best output on the resamples, of the size that it asks for, is a member of
    the class with the fewest mistakes."""
    learn, best = learner.of(members), fewest_mistakes(members.hypotheses(), sample)

    def least_size(epsilon: Rational, delta: Rational) -> int:
        """No sample function of this learner can be smaller, and the construction uses no more."""
        allowed = Rational(best, len(sample)) + epsilon
        uniform = Distribution.weighted((e, sample.count(e)) for e in dict.fromkeys(sample))
        chances = (failure_probability(learn, uniform, m, lambda e: e > allowed) for m in count())
        return next(m for m, chance in enumerate(chances) if chance <= delta)

    chosen = erm(learn, least_size, sample)
    telling(any(mistakes(h, sample) > best for h in members.hypotheses()))
    assert tuple(map(chosen, range(members.points))) in members.rows
    assert mistakes(chosen, sample) == best


resampling_gives_an_exact_erm.pin(
    members=FiniteClass(((0, 1), (1, 1))), learner=Wasteful(0, False, True), sample=[]
)


@resampling_gives_an_exact_erm.control
def allows_one_mistake_more(learn: Learn, size: SampleFunction, sample: Examples) -> Classifier:
    """Asks for the accuracy 1/n, which an output with one mistake too many still has."""
    return erm_by_resampling(learn, lambda _, delta: size(Rational(1, len(sample)), delta), sample)


@resampling_gives_an_exact_erm.control
def takes_one_resample(learn: Learn, size: SampleFunction, sample: Examples) -> Classifier:
    """Repeats the sample up to the size asked for, as if the guarantee held on every draw."""
    length = size(Rational(1, len(sample) + 1), Rational(1, 2)) if sample else 0
    return learn([sample[k % len(sample)] for k in range(length)])


resampling_gives_an_exact_erm.without(
    "a proper learner",
    "The best output of an improper learner may lie outside the class.",
    learner=IMPROPER_LEARNERS,
)
