"""A proper learner with a computable sample function gives an ERM.

Statement: a class on $ℕ$ with two labels has a total computable proper agnostic learner with a
computable sample function $M$ if and only if it has finite VC dimension and an ERM that is
computable on all samples. For a sample $S$ of size $n ≥ 1$, run the learner on every sequence of
$M(1/(n+1), 1/2)$ examples from $S$. An output with the fewest mistakes on $S$ has the fewest in the
whole class.

Why: under the uniform distribution on $S$, true error is empirical error, a multiple of $1/n$.
With positive probability the learner comes within $1/(n+1)$ of the best, and so equals it. In
the other direction, an ERM has the sample function that the VC dimension gives.

Not checked: infinite classes, samples of more than three examples, and learners other than an ERM
that ignores its first few examples; that a learnable class has finite dimension; the direction from
an ERM to a learner.

Source: Sterkenburg, COLT 2022, Theorem 8 and Proposition 7. The claim is a finite form of the
theorem.

Uses: fundamental_theorem

Contrasts with: proper_but_not_strong
"""

from collections.abc import Callable
from itertools import count, product
from typing import Annotated, TypeAlias

from compac.claims import claim, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    Sample,
    SampleFunction,
    failure_probability,
)
from compac.strategies import counts, finite_classes, indices, lists, sampled_from, sized, tuples
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory import erm_by_resampling

Examples: TypeAlias = Sample[int, int]
Classifier: TypeAlias = Hypothesis[int, int]
Learn: TypeAlias = Callable[[Examples], Classifier]

EXAMPLES = tuples(indices(sized(3, proof=1)), indices(1))  # a point of the class, and a label


@claim(of=erm_by_resampling, main=True)
def resampling_gives_erm(
    erm: Callable[[Learn, SampleFunction, Examples], Classifier],
    cls: Annotated[FiniteClass, finite_classes(points=sized(4, proof=2))],
    sample: Annotated[Examples, lists(EXAMPLES, min_size=1, max_size=3)],
    ignored: Annotated[int, counts(0, sized(2, proof=1))],
    ties_to_last: bool,
    proper: Annotated[bool, sampled_from([True], "True")],
) -> None:
    """A proper learner's best output on the resamples, of the size that it asks for, is a member of
    the class with the fewest mistakes. A class is any non-empty set of 0/1 rows on its points."""
    best = fewest_mistakes(cls.hypotheses(), sample)
    outputs = cls if proper else FiniteClass(tuple(product((0, 1), repeat=cls.points)))
    in_order = outputs.hypotheses()[::-1] if ties_to_last else outputs.hypotheses()

    def learn(drawn: Examples) -> Classifier:
        """A PAC learner that need not be an ERM, since it ignores its first few examples."""
        return min(in_order, key=lambda h: mistakes(h, drawn[ignored:]))

    def least_size(epsilon: Rational, delta: Rational) -> int:
        """The least size that meets the guarantee on the sample's own distribution. No sample
        function of this learner is smaller, so the construction has nothing to spare."""
        allowed = Rational(best, len(sample)) + epsilon
        uniform = Distribution.weighted((e, sample.count(e)) for e in dict.fromkeys(sample))
        chances = (failure_probability(learn, uniform, m, lambda e: e > allowed) for m in count())
        return next(m for m, chance in enumerate(chances) if chance <= delta)

    chosen = erm(learn, least_size, sample)
    telling(any(mistakes(h, sample) > best for h in cls.hypotheses()))
    assert tuple(map(chosen, range(cls.points))) in cls.rows
    assert mistakes(chosen, sample) == best


# The empty sample is outside the statement, and must still get a member.
resampling_gives_erm.pin(
    cls=FiniteClass(((0, 1), (1, 1))), sample=[], ignored=0, ties_to_last=False, proper=True
)


@resampling_gives_erm.control
def allows_one_mistake_more(learn: Learn, size: SampleFunction, sample: Examples) -> Classifier:
    """Asks for the accuracy 1/n, which an output with one mistake too many still has."""
    return erm_by_resampling(learn, lambda _, delta: size(Rational(1, len(sample)), delta), sample)


resampling_gives_erm.without(
    "a proper learner",
    "The best output of an improper learner may lie outside the class.",
    proper=sampled_from([False], "False"),
)
