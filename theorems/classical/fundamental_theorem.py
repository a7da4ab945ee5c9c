"""The fundamental theorem of PAC learning.

Statement: for a countable class of measurable hypotheses with two labels that is not empty, these
are equivalent: its VC dimension is finite; it is PAC learnable in the realizable case; it is
agnostically PAC learnable; every ERM learns it agnostically. Among $N$ hypotheses, and for
$0 < ε ≤ 1$, an ERM on $m$ examples has an excess error of $ε$ or more with probability at most
$(N-1)(1-ε)^m$ in the realizable case, and $(N-1) e^{-mε²/2}$ in any case. A computable presentation
whose ideal points are indices has an ERM that is computable on the realizable samples, but that is
a PAC learner only if the dimension is finite.

Why: a bad hypothesis seldom looks good, and a union bound covers the rest. For an infinite
class, draw a second sample and swap pairs at random, so that only the labellings of $2m$ points
count, and these are polynomially many. An ERM loses at most twice the largest gap between
empirical and true error. The converse is no free lunch.

Checked: both bounds for the worst ERM, by exact probabilities; that up to 300 singletons nearly
attain the first; the bounds that thresholds attain, on up to 2,400 examples; the swapping step; the
factor of two, on symbolic weights and counts; and two hypotheses that the talk leaves out, a class
that is not empty and a finite dimension.

Not checked: the passage to infinite classes. The sample sizes that it gives in terms of the
dimension are in `vc_sample_bounds`. That ideal points must be indices is in
`ideal_points_must_be_indices`.

Source: a published theorem, as stated in Ackerman, Asilis, Di, Freer and Tristan, "The
Computability of PAC Learning" (talk), and in Sterkenburg, "On characterizations of learnability
with computable learners", COLT 2022 (PMLR 178), Theorem 4, who credits Blumer et al. The finite
forms and their constants are our own derivation.

Uses: sauer_shelah, no_free_lunch

Contrasts with: no_improper_learner

Claims by sentence:
  "has an excess error of": every_erm_learns_a_finite_class,
    singletons_nearly_attain_the_union_bound, every_erm_learns_agnostically
  "only if the dimension is finite": a_computable_erm_needs_a_finite_dimension
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import TypeAlias

from compac.claims import answer, any_of, assume, at_most, claim, less_than, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    InvalidArgument,
    Rational,
    Real,
    Sample,
    exact_ideal_point_erm,
    failure_probability,
    finite_erm,
    true_error,
    zero_one_loss,
)
from compac.kernel.learning.finite import Row
from compac.strategies.named.bounds import DrawCount, ManySingletons
from compac.strategies.named.numbers import SampleSize
from compac.strategies.named.risk import (
    FOUR_EXAMPLES,
    TOTAL,
    ClassAndLaw,
    ClassOnTwoPoints,
    FourCounts,
    FourWeights,
    MistakesOnPairs,
    NoisySampleSize,
    Odds,
    OneOrTwoPoints,
    OneOverEpsilon,
    RowsOrNone,
    SampleOnTwoPoints,
    SizeOfASet,
)
from compac.strategies.reference.risk import (
    THRESHOLDS_ON_THREE_POINTS,
    Hypotheses,
    erm_failure,
    misses_a_coupon,
    worst_first,
)
from compac.theory.bounds import threshold_bound, union_bound
from compac.theory.discrete import finite_sets

Bound: TypeAlias = Callable[[int, Rational, int], Rational]
Erm: TypeAlias = Callable[[Hypotheses, Sample[int, int]], int]


@claim(of=union_bound)
def every_erm_learns_a_finite_class(bound: Bound, problem: ClassAndLaw, m: SampleSize) -> None:
    """If one of $N$ hypotheses has no error, the worst ERM has an error of $ε$ or more with
    probability at most $(N-1)(1-ε)^m$. For $N = 2$, and $ε$ the other's error, that is exact."""
    cls, law = problem
    assume(cls.realizes(law.support), "realizability")
    ranked = worst_first(FiniteClass(tuple(sorted(set(cls.rows)))).hypotheses(), law)
    telling(len(ranked) > 1)
    for epsilon in sorted({true_error(h, law) for h in ranked} - {Rational(0)}):
        failure = erm_failure(ranked, law, m, epsilon)
        allowed = bound(len(ranked), epsilon, m)
        assert failure == allowed if len(ranked) == 2 else failure <= allowed


every_erm_learns_a_finite_class.without("realizability", "The best hypothesis may be bad itself.")


@every_erm_learns_a_finite_class.control
def no_union(hypotheses: int, epsilon: Rational, m: int) -> Rational:
    """Bounds the chance that one bad hypothesis survives, and forgets that any of them may."""
    return (1 - epsilon) ** m


@claim(of=union_bound)
def singletons_nearly_attain_the_union_bound(bound: Bound, n: ManySingletons) -> None:
    """Among the empty set and the singletons of $n$ equally likely points, the worst ERM fails to
    learn the empty set if it misses a point. From $m = 15n$ examples and for $n ≤ 300$, the union
    bound at $ε = 1/n$ is at least that probability, and at most a thousandth of it more."""
    failure = misses_a_coupon(n, 15 * n)
    assert failure <= bound(n + 1, Rational(1, n), 15 * n) <= failure * Rational(1001, 1000)


singletons_nearly_attain_the_union_bound.control(no_union)


@claim(of=finite_erm)
def every_erm_learns_agnostically(
    erm: Erm, odds: Odds, m: NoisySampleSize, points: OneOrTwoPoints
) -> None:
    """Among $N$ hypotheses, the worst ERM has an excess error of $ε$ or more with probability at
    most $(N-1) e^{-mε²/2}$.

    The class is all hypotheses on a point with noisy labels, and perhaps one with a clean label.
    """
    law = Distribution.weighted([((0, 1), odds), ((0, 0), 1), ((1, 1), 1)][: points + 1])
    ranked = worst_first(FiniteClass(tuple(product((0, 1), repeat=points))).hypotheses(), law)
    best = true_error(ranked[-1], law)
    epsilon = true_error(ranked[points - 1], law) - best
    failure = failure_probability(
        lambda sample: ranked[erm(ranked, sample)],
        law,
        m,
        lambda error: error - best >= epsilon,
        sees="counts",
    )
    allowed = (len(ranked) - 1) * Real.of(-m * epsilon**2 / 2).exp()
    telling(less_than(allowed, 1))
    assert failure > 0 and at_most(failure, allowed)


@every_erm_learns_agnostically.control
def ignores_multiplicities(hypotheses: Hypotheses, sample: Sample[int, int]) -> int:
    """Treats the sample as a set, so that both labels of a noisy point weigh the same."""
    return finite_erm(hypotheses, sorted(set(sample)))


@every_erm_learns_agnostically.control
def first_consistent_or_else_the_first(hypotheses: Hypotheses, sample: Sample[int, int]) -> int:
    """Is an ERM only on realizable samples."""
    return next((k for k, h in enumerate(hypotheses) if all(h(x) == y for x, y in sample)), 0)


@claim(of=threshold_bound)
def thresholds_attain_their_bounds(bound: Bound, share: OneOverEpsilon, m: DrawCount) -> None:
    """With a weight of $ε$ on each side of the target, the lowest threshold that fits has an error
    of $ε$ or more with probability $(1-ε)^m$, and the worst with $2(1-ε)^m - (1-2ε)^m$."""
    epsilon, rising = Rational(1, share), THRESHOLDS_ON_THREE_POINTS
    law = Distribution.weighted([((0, 0), share - 2), ((1, 0), 1), ((2, 1), 1)])
    assert erm_failure(rising, law, m, epsilon) == bound(1, epsilon, m)
    assert erm_failure(worst_first(rising, law), law, m, epsilon) == bound(2, epsilon, m)


@thresholds_attain_their_bounds.control
def adds_the_two_sides(sides: int, epsilon: Rational, m: int) -> Rational:
    """Counts twice the samples that miss both blocks."""
    return sides * (1 - epsilon) ** m


def swap_bound(traces: int, mistakes: int) -> Rational:
    return Rational(traces, 2**mistakes)


@claim(of=swap_bound)
def few_swaps_hide_the_mistakes(
    bound: Callable[[int, int], Rational], rows: MistakesOnPairs
) -> None:
    """Split $m$ pairs of points at random. Some hypothesis is clean on one half, and has $r$ or
    more mistakes on the other, with probability at most $2^{-r}$ times the number of traces.

    A row marks the mistakes of a hypothesis. One row with $r$ mistakes, no two in a pair, is exact.
    """
    cls, m = FiniteClass(tuple(rows)), len(rows[0]) // 2
    halves = [[2 * k + s for k, s in enumerate(swap)] for swap in product((0, 1), repeat=m)]
    hidden = [[sum(row) for row in rows if not any(row[x] for x in half)] for half in halves]
    telling(any(map(any, hidden)))
    for r in range(1, m + 1):
        share = Rational(sum(max(counts, default=0) >= r for counts in hidden), 2**m)
        allowed = bound(cls.growth(2 * m), r)
        alone = len(set(rows)) == 1 and [r] * len(rows) in hidden
        assert share == allowed if alone else share <= allowed


@few_swaps_hide_the_mistakes.control
def one_trace_only(traces: int, mistakes: int) -> Rational:
    """Leaves out the growth function."""
    return Rational(1, 2**mistakes)


@claim(of=2)
def erm_loses_at_most_twice_the_deviation(
    factor: int, cls: ClassOnTwoPoints, weights: FourWeights, counts: FourCounts
) -> None:
    """An ERM's true error exceeds a rival's by at most twice the larger of their gaps between true
    and empirical error. Two opposite hypotheses that tie attain that factor."""
    law = Distribution(
        tuple((xy, Rational(weights[k], TOTAL)) for k, xy in enumerate(FOUR_EXAMPLES))
    )
    hypotheses = cls.hypotheses()

    def share(h: Hypothesis[int, int], x: int, y: int) -> Rational:
        return Rational(counts[2 * x + y] * zero_one_loss(h, x, y), TOTAL)

    true = [true_error(h, law) for h in hypotheses]
    seen = [sum((share(h, x, y) for x, y in FOUR_EXAMPLES), Rational(0)) for h in hypotheses]
    gaps = [abs(a - b) for a, b in zip(true, seen, strict=True)]
    least = seen[finite_erm(hypotheses, FOUR_EXAMPLES, share)]
    for k, rival in product(range(len(true)), repeat=2):
        excess = true[k] - true[rival]
        assert any_of([seen[k] > least, excess <= factor * gaps[k], excess <= factor * gaps[rival]])
    if len(cls.rows) == 2 and all(a != b for a, b in zip(*cls.rows, strict=True)):
        assert any_of([seen[0] != seen[1], abs(true[0] - true[1]) == factor * gaps[0]])


erm_loses_at_most_twice_the_deviation.control(
    1, name="only_the_chosen_deviates", why="Forgets that the best hypothesis may look worse too."
)


def is_not_empty(rows: Sequence[Row]) -> bool:
    return len(rows) > 0


@claim(of=is_not_empty)
def an_erm_exists_just_when_the_class_has_a_member(
    covered: Callable[[Sequence[Row]], bool], rows: RowsOrNone, sample: SampleOnTwoPoints
) -> None:
    """A finite class has a hypothesis with the fewest mistakes just if it is not empty.

    Without one, every ERM learns the class and yet nothing does.
    """
    mistakes = [sum(row[x] != y for x, y in sample) for row in rows]
    try:
        chosen = finite_erm([row.__getitem__ for row in rows], sample)
    except InvalidArgument:
        assert not covered(rows), "the class has no ERM"
    else:
        assert covered(rows) and mistakes[chosen] == min(mistakes)


@an_erm_exists_just_when_the_class_has_a_member.control
def as_in_the_talk_any_countable_class(rows: Sequence[Row]) -> bool:
    """Covers the empty class, where there is no hypothesis for an ERM to return."""
    return True


def _failure_on_finite_sets(d: int, m: int) -> Rational:
    """How often ERM over ideal points errs by 1/4 or more on a set of d equally likely points."""
    sets = finite_sets()

    def learn(sample: Sample[int, int]) -> Hypothesis[int, int]:
        return sets.hypothesis(answer(exact_ideal_point_erm(sets, sample, 2**d)).value)

    law = Distribution.uniform((x, 1) for x in range(d))
    return failure_probability(learn, law, m, lambda error: 4 * error >= 1, sees="set")


def three_for_each_dimension(dimension: int) -> int:
    """The mean error is at most d/(em), so by Markov's inequality this serves ε = 1/4, δ = 1/2."""
    return 3 * dimension


@claim(of=three_for_each_dimension)
def a_computable_erm_needs_a_finite_dimension(size: Callable[[int], int], d: SizeOfASet) -> None:
    """The finite subsets of ℕ shatter $d$ points. Their computable ERM learns the set of those
    points from $3d$ examples, with $ε = 1/4$ and $δ = 1/2$, and from $d/2$ it always fails."""
    assert FiniteClass.of(map(finite_sets().hypothesis, range(2**d)), range(d)).vc_dimension() == d
    assert _failure_on_finite_sets(d, d // 2) == 1
    assert _failure_on_finite_sets(d, size(d)) <= Rational(1, 2)
    assert _failure_on_finite_sets(d, size(d) // 6) == 1, "a sixth of the size is too few"


@a_computable_erm_needs_a_finite_dimension.control
def as_in_the_talk_presentation_and_realizability_suffice(dimension: int) -> int:
    """Then one size would serve all finite sets. This is 3, and any m fails on 2m points."""
    return three_for_each_dimension(1)


def trace() -> Iterator[str]:
    yield "The finite subsets of ℕ have a computable presentation, and so a computable ERM."
    for m in (1, 2, 3):
        failure = _failure_on_finite_sets(2 * m, m)
        yield f"With m = {m}, on a set of {2 * m} points, it fails with probability {failure}."
    yield "No sample size is enough: the sufficient condition also needs a finite VC dimension."
