"""The halting class has a computable improper learner.

Statement: let $h_i$ give the label 1 to $2i$, and to $2i+1$ if program $i$ halts. The learner that
gives the label 1 to just the positive examples learns this class in the realizable case. On $m$
examples, for $0 < ε ≤ 1$, it has error $ε$ or more with probability at most $2(1-ε)^m$. In the
agnostic case, ERM is computable over the larger class of the empty set and all sets $[2i, 2i]$ and
$[2i, 2i+1]$, which still has VC dimension 1. Neither learner runs a program, or knows anything of
$0′$.

Why: the target has at most two positive points, and the first learner errs only on those that it
has not seen. The second needs to compare only the empty set and the sets that hold a positive
example or its neighbour.

Not checked: the bound, except for distributions on $2i$, $2i+1$ and $2i+2$ and for $ε$ a multiple
of $1/12$. That an ERM over a class of dimension 1 is an agnostic learner is the fundamental
theorem. That neither learner runs a program is seen from their being given none.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), the remark before
Conjecture 23, which uses all sets of at most two points. The smaller class and the bound are ours.

Uses: halting_class_dimension, fundamental_theorem

Contrasts with: halting_class_no_proper_learner, no_improper_learner
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated

from compac.claims import assume, claim, proof, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    Sample,
    TotalLearner,
    empirical_error,
    failure_probability,
    finite_erm,
)
from compac.strategies import Draw, counts, domain, indices, lists, sampled_from, sized, tuples
from compac.theory import Support, memorising_learner
from compac.theory.halting_class import halting_hypothesis

Learner = Callable[[Sample[int, int]], Hypothesis[int, int]]

# The realizable case.

EPSILONS = sampled_from([Rational(k, 12) for k in range(1, 13)], "1/12, 2/12, ..., 1")


def failure(
    learner: Learner, i: int, halts: bool, weights: list[int], m: int, epsilon: Rational
) -> Rational:
    """The chance of error ε or more, if h_i labels 2i, 2i + 1 and 2i + 2, with these weights.
    Summing over the sets drawn is exact, since the learner ignores order and repeats."""
    examples = [(2 * i, 1), (2 * i + 1, int(halts)), (2 * i + 2, 0)]
    atoms = [(example, w) for example, w in zip(examples, weights, strict=True) if w > 0]
    distribution = Distribution.weighted(atoms)
    return failure_probability(learner, distribution, m, lambda error: error >= epsilon, sees="set")


def failure_bound(epsilon: Rational, m: int) -> Rational:
    return 2 * (1 - epsilon) ** m


@claim(of=memorising_learner(), main=True)
def failure_le_bound(
    learner: Learner,
    i: Annotated[int, counts(0, sized(50, proof=0))],
    halts: bool,
    weights: Annotated[list[int], lists(counts(0, sized(6, proof=3)), min_size=3, max_size=3)],
    m: Annotated[int, counts(1, sized(20, proof=4))],
    epsilon: Annotated[Rational, EPSILONS],
) -> None:
    """The learner that keeps the positive examples has error $ε$ or more with just the probability
    that $m$ examples miss positive points of that weight. This is at most $2(1-ε)^m$."""
    assume(sum(weights) > 0)
    p = Rational(weights[0], sum(weights))
    q = Rational(weights[1] if halts else 0, sum(weights))
    both = (1 - p - q) ** m
    ways_to_miss = [(p, (1 - p) ** m - both), (q, (1 - q) ** m - both), (p + q, both)]
    found = failure(learner, i, halts, weights, m, epsilon)
    telling(found > 0)
    assert found <= failure_bound(epsilon, m)
    assert found == sum(chance for error, chance in ways_to_miss if error >= epsilon)


@failure_le_bound.control
def guesses_that_it_halts(sample: Sample[int, int]) -> Hypothesis[int, int]:
    """Outputs {2i, 2i + 1} on seeing either point with the label 1."""
    return next((halting_hypothesis(x // 2, True) for x, y in sample if y == 1), lambda _: 0)


# The agnostic case.


def larger_class(programs: Iterable[int]) -> list[Hypothesis[int, int]]:
    """The empty set, and {2i} and {2i, 2i + 1} for each of these i."""
    both_ways = [halting_hypothesis(i, halts) for i in programs for halts in (False, True)]
    return [lambda _: 0, *both_ways]


def larger_class_erm(sample: Sample[int, int]) -> Hypothesis[int, int]:
    """An ERM over the larger class. A set with no positive example is no better than ∅."""
    hypotheses = larger_class(x // 2 for x, y in sample if y == 1)
    return hypotheses[finite_erm(hypotheses, sample)]


@domain("any natural number")
def naturals(draw: Draw) -> int:
    """A random search keeps below 6, so that points meet."""
    return draw.integer(0, 5 if draw.searching else None)


@claim(of=larger_class_erm, main=True)
def erm_is_best_of_larger_class(
    erm: Learner,
    sample: Annotated[
        list[tuple[int, int]], lists(tuples(naturals(), indices(1)), max_size=sized(9, proof=2))
    ],
    i: Annotated[int, naturals()],
    j: Annotated[int, naturals()],
) -> None:
    """On any sample, the output is the empty set or some $[2i, 2i]$ or $[2i, 2i+1]$, and none of
    those sets makes fewer mistakes."""
    h = erm(sample)
    mistakes = empirical_error(h, sample)
    telling(any(y == 1 for _, y in sample))
    # With & and | in place of `and` and `or`, CrossHair doesn't branch.
    for size in range(3):
        assert mistakes <= sum(((2 * i <= x) & (x < 2 * i + size)) != y for x, y in sample)
    assert h(2 * j + 1) <= h(2 * j)
    assert (i == j) | (h(2 * i) + h(2 * j) <= 1)


erm_is_best_of_larger_class.control(guesses_that_it_halts)
erm_is_best_of_larger_class.control(
    memorising_learner(), name="keeps_every_positive", why="Its output can leave the larger class."
)


@claim(of=larger_class, main=True)
def larger_class_has_dimension_one(
    enlarge: Callable[[Iterable[int]], list[Hypothesis[int, int]]],
    programs: Annotated[int, counts(1, 10)],
) -> None:
    """The larger class has VC dimension 1, and holds each $h_i$ whichever programs halt."""
    points = range(2 * programs)
    larger = FiniteClass.of(enlarge(range(programs)), points)
    assert larger.vc_dimension() == 1
    assert len(larger.rows) == 2 * programs + 1
    for i in range(programs):
        for support in ({2 * i}, {2 * i, 2 * i + 1}):
            assert larger.realizes([(x, int(x in support)) for x in points])


@larger_class_has_dimension_one.control
def every_subset_of_a_pair(programs: Iterable[int]) -> list[Hypothesis[int, int]]:
    """Takes all that the first learner can output, and so lets in {2i + 1}."""
    subsets = ((), (0,), (1,), (0, 1))
    return [Support(2 * i + k for k in subset) for i in programs for subset in subsets]


# Where the first learner errs, and that its bound is tight.


@proof(of=memorising_learner)
def errs_iff_positive_unseen(
    build: Callable[[], TotalLearner[int, int]], i: int, halts: bool, points: Sequence[int], x: int
) -> None:
    """On any sample that $h_i$ labels, the learner is wrong at $x$ just if $h_i$ gives it 1 and it
    is not in the sample. Only $2i$ and $2i + 1$ can be such."""
    assume(i >= 0)
    target = halting_hypothesis(i, halts)
    is_wrong = build().predict([(p, target(p)) for p in points], x) != target(x)
    assert is_wrong == (target(x) == 1 and x not in points)
    assert not is_wrong or x in (2 * i, 2 * i + 1)


@errs_iff_positive_unseen.control
def keeps_every_example() -> TotalLearner[int, int]:
    """Gives the label 1 to each point that it has seen, whatever its label was."""
    return TotalLearner(lambda sample, x: int(any(x == p for p, _ in sample)))


@claim(of=failure_bound)
def bound_is_attained(
    bound: Callable[[Rational, int], Rational], m: Annotated[int, counts(1, sized(200, proof=100))]
) -> None:
    """Two positive points of weight 1/2 each attain the bound $2(1-ε)^m$ for $ε = 1/2$."""
    half = Rational(1, 2)
    assert failure(memorising_learner(), 0, True, [1, 1, 0], m, half) == bound(half, m)


@bound_is_attained.control
def counts_one_positive(epsilon: Rational, m: int) -> Rational:
    """Forgets that either of two points may be the one that is missed."""
    return (1 - epsilon) ** m
