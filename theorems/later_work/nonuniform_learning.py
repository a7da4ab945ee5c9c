"""Non-uniform learning.

Statement: a non-uniform learner may need more examples for some hypotheses than for others. Let $ε$
and $δ$ be rationals strictly between 0 and 1. (1) Each computable list of total hypotheses on $ℕ$
has a computable one, even in the agnostic case: on $m$ examples, take the best of $h_0, …, h_m$.
For $m ≥ max(i, 1)$ it does worse than $h_i$ by $ε$ or more with probability at most
$m(1-ε^2)^{m/2}$, which is below $m e^{-mε^2/2}$. (2) The class of all total computable functions
with two labels has no total computable non-uniform learner. (3) In the realizable case it has a
computable learner that is told $ε$ and $δ$, and decides for itself when it has seen enough. Its
output is a program, which counts as wrong where it doesn't halt. Its error is $ε$ or more with
probability at most $δ$.

Why: (1) is Chernoff's bound for each rival. For (2), give each sample size $m$ a block of $2m$
points, and search for a labelling of it on which the learner has error above $1/8$ with probability
$1/7$ or more. Together these are one computable function. For (3), dovetail all programs, and
accept program $i$ once it has got the first $m_i$ examples right, where
$(1-ε)^{m_i} ≤ δ/((i+1)(i+2))$. These shares add up to $δ$.

Checked: each part with exact probabilities. (1) on the class of all finite sets and on shifts of
it, with up to three atoms. (2) on the first three blocks (four in a deep run), against generated
learners. (3) on lists of four programs, some of which diverge.

Not checked: larger supports, later blocks, and the list of all programs.

Source: (1) is cited second-hand from Kattermann and Krapp, "Recursively Enumerably
Representable Classes and Computable Versions of the Fundamental Theorem of Statistical Learning"
(COLT 2026). (2) is a finite form of Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner,
"On Learnability with Computable Learners" (ALT 2020, PMLR 117), Theorem 18, by Lemma 19. (3) is
cited second-hand from Soloveichik, "Statistical Learning of Arbitrary Computable Classifiers"
(arXiv 0806.3537). The learners and the bounds in (1) and (3) are our own derivation.

Uses: no_free_lunch

Contrasts with: no_improper_learner

Claims by sentence:
  "it does worse than": a_growing_prefix_competes_with_each_hypothesis
  "has no total computable non-uniform learner": one_computable_function_defeats_every_sample_size
  "decides for itself": a_learner_that_stops_itself_is_probably_right
  "Its error is": a_learner_that_stops_itself_is_probably_right
"""

from collections.abc import Callable, Iterator

from compac.claims import answer, claim, telling
from compac.kernel import Distribution, Hypothesis, Rational, failure_probability, true_error
from compac.strategies import Timetable
from compac.strategies.candidates.learners import ByParity, counted_failure
from compac.strategies.named.nonuniform import (
    ConfidenceBits,
    ConsistentLearner,
    FirstCode,
    NoisyOnTwoPoints,
    WrongOnOnePoint,
)
from compac.strategies.named.numbers import HalfOrMore, ShortSampleSize, TinySampleSize
from compac.strategies.reference.streams import chance_by_prefixes
from compac.theory.discrete import Examples, Listing, best_of_first
from compac.theory.no_free_lunch import Learn
from compac.theory.witnesses import (
    best_of_a_growing_prefix,
    block_for_size,
    examples_to_pass,
    first_to_pass,
    function_that_defeats,
    padded,
    unlearned_labels,
)


@claim(of=best_of_a_growing_prefix)
def a_growing_prefix_competes_with_each_hypothesis(
    learn: Callable[[Listing, Examples], Hypothesis[int, int]],
    start: FirstCode,
    distribution: NoisyOnTwoPoints,
    m: ShortSampleSize,
    epsilon: HalfOrMore,
) -> None:
    """On $m$ examples, the learner does worse than the best of $h_0, …, h_m$ by $ε$ or more with
    probability at most $r(1-ε^2)^{m/2}$, where $r$ different ones among them are that bad.

    Hypothesis k is the set with the binary code k + `start`. Both sides are squared to stay in ℚ.
    """

    def listing(k: int) -> Hypothesis[int, int]:
        return lambda x: (k + start) >> x & 1

    errors = [true_error(listing(k), distribution) for k in range(m + 1)]
    too_much = min(errors) + epsilon
    rivals = sum(error >= too_much for error in errors[:4])  # later ones repeat these on 0 and 1
    failure = failure_probability(
        lambda sample: learn(listing, sample),
        distribution,
        m,
        lambda error: error >= too_much,
        sees="counts",
    )
    squared_bound = rivals**2 * (1 - epsilon**2) ** m
    telling(0 < squared_bound < 1)
    assert failure**2 <= squared_bound


@a_growing_prefix_competes_with_each_hypothesis.control
def best_of_a_fixed_prefix(listing: Listing, sample: Examples) -> Hypothesis[int, int]:
    """Never looks past h_1, however many examples it has."""
    return best_of_first(listing, 2, sample)


@a_growing_prefix_competes_with_each_hypothesis.control
def memorises(listing: Listing, sample: Examples) -> Hypothesis[int, int]:
    """Is an ERM over the whole class, which has infinite dimension, and so it overfits."""
    return lambda x: int(sample.count((x, 1)) > sample.count((x, 0)))


@claim(of=function_that_defeats)
def one_computable_function_defeats_every_sample_size(
    against: Callable[[Learn], Hypothesis[int, int]], learner: ConsistentLearner, m: TinySampleSize
) -> None:
    """For each learner one function serves every $m$: of its samples of size $m$ from block $m$,
    a seventh or more leave the learner with an error above 1/8."""
    labels = tuple(map(against(learner), block_for_size(m)))
    assert set(labels) <= {0, 1}
    assert counted_failure(learner, block_for_size(m), labels, m) >= Rational(1, 7)


@one_computable_function_defeats_every_sample_size.control
def one_function_for_all_learners(learner: Learn) -> Hypothesis[int, int]:
    """Swaps the quantifiers: keeps the function that defeats the learner whose guess is 0."""
    return function_that_defeats(ByParity((0, 0, 0, 0)))


@one_computable_function_defeats_every_sample_size.control
def defeats_one_sample_size(learner: Learn) -> Hypothesis[int, int]:
    """Stops after the first block, which refutes only a uniform learner's claim of one example."""
    return padded(unlearned_labels(learner, block_for_size(1)))


@claim(of=examples_to_pass)
def a_learner_that_stops_itself_is_probably_right(
    schedule: Callable[[int, Rational, Rational], int], rivals: WrongOnOnePoint, k: ConfidenceBits
) -> None:
    """The learner that accepts the first program to pass its test takes one of error 1/3 with
    probability at most $δ$, and tests no program on more examples than its share of $δ$ needs.

    Three such programs come before the target, which gives 0 after three steps, and $δ = 2^{-k}$.
    """
    delta, target = Rational(1, 2**k), Timetable(((3, 0),))
    programs = [timetable.function() for timetable in (*rivals, target)]
    needs = [schedule(i, Rational(1, 3), delta) for i in range(len(programs))]

    def accepts_a_rival(stream: Examples) -> bool:
        return answer(first_to_pass(programs, needs, stream, fuel=5)) < len(rivals)

    uniform = Distribution.uniform((x, 0) for x in range(3))
    failure = chance_by_prefixes(uniform, needs, accepts_a_rival)
    telling(failure > 0)
    assert failure <= delta
    for i, m in enumerate(needs):
        assert Rational(2, 3) ** (m - 1) > delta / ((i + 1) * (i + 2)), "one fewer would do"


@a_learner_that_stops_itself_is_probably_right.control
def asks_the_same_of_each_program(i: int, epsilon: Rational, delta: Rational) -> int:
    """Gives every program the first one's share of δ, so the shares add up to more."""
    return examples_to_pass(0, epsilon, delta)


def trace() -> Iterator[str]:
    learner = ByParity((0, 0, 1, 1))
    hard = function_that_defeats(learner)
    yield "A learner keeps the labels that it saw, and gives the first of them to other points."
    yield "One computable function is hard for it at every sample size:\n"
    for m in (1, 2, 3):
        graph = [(x, hard(x)) for x in block_for_size(m)]
        failure = failure_probability(learner, Distribution.uniform(graph), m, lambda e: 8 * e > 1)
        yield f"  m = {m}: on {graph} the error is above 1/8 with probability {failure}"
