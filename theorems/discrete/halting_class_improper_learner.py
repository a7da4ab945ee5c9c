"""The halting class has a computable improper learner.

Statement: the learner that gives the label 1 to just the positive examples learns the halting class
in the realizable case. On $m$ examples, for $0 < ε ≤ 1$, it has error $ε$ or more with probability
at most $2(1-ε)^m$. In the agnostic case, ERM is computable over the larger class of the empty set
and all sets $[2i, 2i]$ and $[2i, 2i+1]$, which still has VC dimension 1. Neither learner runs a
program, or knows anything of $0′$.

Why: the target has at most two positive points, and the first learner errs only on those that it
has not seen. The second needs to compare only the empty set and the blocks that the sample meets.

Checked: with no bound, where the first learner errs. By search: the exact probability of failure,
against a closed form and the bound, which is attained at $ε = 1/2$. That the second learner makes
no more mistakes than any member of the larger class, on short samples of arbitrary naturals and a
few long ones. The larger class's dimension.

Not checked: that an ERM over a class of dimension 1 is an agnostic learner, which rests on the
fundamental theorem.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
Learners" (ALT 2020, PMLR 117), the remark before Conjecture 23, which uses all sets of at most two
points. The smaller class and the bound are our own derivation.

Uses: halting_class_dimension, fundamental_theorem

Contrasts with: halting_class_no_proper_learner, no_improper_learner

Claims by sentence:
  "just the positive examples learns": fails_only_by_missing_a_positive,
    it_errs_only_on_a_positive_that_it_has_not_seen
  "with probability at most": fails_only_by_missing_a_positive, the_bound_is_attained
  "ERM is computable over the larger class": agnostic_erm_matches_every_hypothesis,
    the_larger_class_has_dimension_one
"""

from collections.abc import Callable, Iterable, Sequence

from compac.claims import assume, claim, proof, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    TotalLearner,
    empirical_error,
    failure_probability,
)
from compac.strategies.named.halting_class import (
    Block,
    BlockCount,
    CrowdedNatural,
    SampleOfNaturals,
    ThreeWeights,
)
from compac.strategies.named.numbers import Accuracy, LargeSampleSize, SampleSize
from compac.theory.discrete import Examples, Support
from compac.theory.halting_class import (
    halting_hypothesis,
    halting_superclass,
    halting_superclass_erm,
    memorising_learner,
)
from compac.theory.no_free_lunch import Learn


def either_positive_is_missed(epsilon: Rational, m: int) -> Rational:
    """The Statement's bound."""
    return 2 * (1 - epsilon) ** m


def _failure(
    learner: Learn, i: int, halts: bool, weights: tuple[int, int, int], m: int, epsilon: Rational
) -> Rational:
    """The chance of error ε or more, if h_i labels 2i, 2i + 1 and 2i + 2, with these weights."""
    examples = [(2 * i, 1), (2 * i + 1, int(halts)), (2 * i + 2, 0)]
    distribution = Distribution.weighted(a for a in zip(examples, weights, strict=True) if a[1] > 0)
    return failure_probability(learner, distribution, m, lambda error: error >= epsilon, sees="set")


@claim(of=memorising_learner())
def fails_only_by_missing_a_positive(
    learner: Learn, i: Block, halts: bool, weights: ThreeWeights, m: SampleSize, epsilon: Accuracy
) -> None:
    """The learner that keeps the positive examples has error $ε$ or more with just the probability
    that $m$ examples miss positive points of that weight. This is at most $2(1-ε)^m$."""
    p, q = Rational(weights[0], sum(weights)), Rational(weights[1] * halts, sum(weights))
    both = (1 - p - q) ** m
    ways_to_miss = [(p, (1 - p) ** m - both), (q, (1 - q) ** m - both), (p + q, both)]
    failure = _failure(learner, i, halts, weights, m, epsilon)
    telling(failure > 0)
    assert failure <= either_positive_is_missed(epsilon, m)
    assert failure == sum(chance for weight, chance in ways_to_miss if weight >= epsilon)


@fails_only_by_missing_a_positive.control
def guesses_that_it_loops(sample: Examples) -> Hypothesis[int, int]:
    """Outputs {2i} on seeing the block."""
    return next((halting_hypothesis(x // 2, False) for x, y in sample if y == 1), lambda _: 0)


@fails_only_by_missing_a_positive.control
def guesses_that_it_halts(sample: Examples) -> Hypothesis[int, int]:
    """Outputs {2i, 2i + 1} on seeing the block."""
    return next((halting_hypothesis(x // 2, True) for x, y in sample if y == 1), lambda _: 0)


@claim(of=either_positive_is_missed)
def the_bound_is_attained(bound: Callable[[Rational, int], Rational], m: LargeSampleSize) -> None:
    """Two positive points of weight 1/2 each attain the bound $2(1-ε)^m$ for $ε = 1/2$."""
    half = Rational(1, 2)
    assert _failure(memorising_learner(), 0, True, (1, 1, 0), m, half) == bound(half, m)


@the_bound_is_attained.control
def counts_one_positive(epsilon: Rational, m: int) -> Rational:
    """Forgets that either of two points may be the one that is missed."""
    return (1 - epsilon) ** m


@claim(of=halting_superclass_erm)
def agnostic_erm_matches_every_hypothesis(
    learner: Learn, sample: SampleOfNaturals, i: CrowdedNatural, x: CrowdedNatural
) -> None:
    """On any sample, the agnostic learner's output is the empty set or some $[2i, 2i]$ or
    $[2i, 2i+1]$, and none of those sets makes fewer mistakes."""
    output = learner(sample)
    mistakes = empirical_error(output, sample)
    telling(any(y == 1 for _, y in sample))
    for size in range(3):
        assert mistakes <= sum(((2 * i <= p) & (p < 2 * i + size)) != y for p, y in sample)
    assert output(2 * x + 1) <= output(2 * x)
    assert (x == i) | (output(2 * x) + output(2 * i) <= 1), "it has 1s in two blocks"


agnostic_erm_matches_every_hypothesis.control(
    guesses_that_it_halts,
    name="follows_the_first_positive",
    why="Outputs the block of the first positive example, as would do with no noise.",
)
agnostic_erm_matches_every_hypothesis.control(
    memorising_learner(),
    name="keeps_every_positive",
    why="The learner for the realizable case, which trusts each 1 and leaves the larger class.",
)


@claim(of=halting_superclass)
def the_larger_class_has_dimension_one(
    enlarge: Callable[[Iterable[int]], list[Hypothesis[int, int]]], blocks: BlockCount
) -> None:
    """The class of the empty set and two sets for each block has VC dimension 1. It holds each
    hypothesis of the halting class, whichever programs halt."""
    points = range(2 * blocks)
    larger = FiniteClass.of(enlarge(range(blocks)), points)
    assert larger.vc_dimension() == 1
    assert len(larger.rows) == 2 * blocks + 1
    for i in range(blocks):
        for support in ({2 * i}, {2 * i, 2 * i + 1}):
            assert larger.realizes([(x, int(x in support)) for x in points])


@the_larger_class_has_dimension_one.control
def every_part_of_a_block(blocks: Iterable[int]) -> list[Hypothesis[int, int]]:
    """Takes all that the first learner can output, and so lets in {2i + 1}."""
    return [Support(2 * i + k for k in part) for i in blocks for part in ((), (0,), (1,), (0, 1))]


@proof(of=memorising_learner)
def it_errs_only_on_a_positive_that_it_has_not_seen(
    build: Callable[[], TotalLearner[int, int]], i: int, halts: bool, points: Sequence[int], x: int
) -> None:
    """On any sample that $h_i$ labels, the learner is wrong at $x$ just if $h_i$ gives it 1 and it
    is not in the sample. Only $2i$ and $2i + 1$ can be such."""
    assume(i >= 0)
    target = halting_hypothesis(i, halts)
    is_wrong = build().predict([(p, target(p)) for p in points], x) != target(x)
    assert is_wrong == (target(x) == 1 and x not in points)
    assert not is_wrong or x in (2 * i, 2 * i + 1)


@it_errs_only_on_a_positive_that_it_has_not_seen.control
def keeps_every_example() -> TotalLearner[int, int]:
    """Gives the label 1 to each point that it has seen, whatever its label was."""
    return TotalLearner(lambda sample, x: int(any(x == p for p, _ in sample)))
