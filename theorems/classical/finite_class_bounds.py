"""Every ERM learns a finite class.

Statement: among $N$ hypotheses, and for $0 < ε ≤ 1$, an ERM on $m$ examples has an excess error of
$ε$ or more with probability at most $(N-1)(1-ε)^m$ in the realizable case, and $(N-1) e^{-mε²/2}$
in any case.

Why: a bad hypothesis seldom looks good, and a union bound covers the rest.

Not checked: the realizable bound is held against classes on a few points, at each error that a
member has and for $m ≤ 20$. The agnostic one is held against one family of distributions, at one
$ε$ each and three sample sizes. `fundamental_theorem` proves bounds for every class, which are
weaker for a small one.

Source: standard. The constants are our own.

Uses: hoeffding
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Annotated

from compac.claims import assume, at_most, claim, less_than, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    Real,
    Sample,
    failure_probability,
    finite_erm,
    true_error,
)
from compac.strategies import (
    Draw,
    counts,
    domain,
    finite_classes,
    labellings,
    sampled_from,
    sized,
)
from compac.strategies.reference.risk import (
    THRESHOLDS_ON_THREE_POINTS,
    erm_failure,
    misses_a_coupon,
    worst_erm_failure,
    worst_first,
)
from compac.theory import threshold_bound, union_bound

Bound = Callable[[int, Rational, int], Rational]
Hypotheses = Sequence[Hypothesis[int, int]]
ClassAndLaw = tuple[FiniteClass, Distribution[tuple[int, int]]]


# Every ERM learns a finite class. The worst one breaks each tie for the greatest true error.
# `less_than` and `at_most` compare reals with certainty, but `at_most` passes a tie within 2^-1000.


@domain("any class and labelling of {points} points, with weights up to {top}")
def classes_and_laws(draw: Draw, points: int, top: int) -> ClassAndLaw:
    """A class is one or more rows of labels for those points. A search favours its own rows."""
    cls = draw(finite_classes(points=points))
    inside = draw.searching and draw.index(4) > 0
    target = draw.choice(cls.rows) if inside else draw(labellings(points=points))
    return cls, Distribution.weighted((xy, 1 + draw.index(top)) for xy in enumerate(target))


@claim(of=union_bound, main=True)
def realizable_failure_le_union_bound(
    bound: Bound,
    problem: Annotated[ClassAndLaw, classes_and_laws(sized(3, proof=2), top=sized(4, proof=3))],
    m: Annotated[int, counts(1, sized(20, proof=4))],
) -> None:
    """If one of $N$ hypotheses has no error, the worst ERM has an error of $ε$ or more with
    probability at most $(N-1)(1-ε)^m$. For $N = 2$, and $ε$ the other's error, that is exact."""
    cls, law = problem
    assume(cls.realizes(law.support), "realizability")
    hypotheses = FiniteClass(tuple(sorted(set(cls.rows)))).hypotheses()
    telling(len(hypotheses) > 1)
    for epsilon in sorted({true_error(h, law) for h in hypotheses} - {Rational(0)}):
        failure = worst_erm_failure(hypotheses, law, m, epsilon)
        allowed = bound(len(hypotheses), epsilon, m)
        assert failure == allowed if len(hypotheses) == 2 else failure <= allowed


realizable_failure_le_union_bound.without("realizability", "The best hypothesis may be bad itself.")


@realizable_failure_le_union_bound.control
def no_union(hypotheses: int, epsilon: Rational, m: int) -> Rational:
    """Bounds the chance that one bad hypothesis survives, and forgets that any of them may."""
    return (1 - epsilon) ** m


@claim(of=finite_erm, main=True)
def agnostic_failure_le_hoeffding_bound(
    erm: Callable[[Hypotheses, Sample[int, int]], int],
    odds: Annotated[int, counts(2, sized(9, proof=5))],
    m: Annotated[int, sampled_from((16, 9, 24), "9, 16 or 24")],
    points: Annotated[int, counts(1, 2)],
) -> None:
    """Among $N$ hypotheses, the worst ERM has an excess error of $ε$ or more with probability at
    most $(N-1) e^{-mε²/2}$.

    The point 0 has the label 1 at those odds, and the point 1, if there is one, always has it. The
    class is all labellings, and $ε$ is what it costs to be wrong at 0.
    """
    law = Distribution.weighted([((0, 1), odds), ((0, 0), 1), ((1, 1), 1)][: points + 1])
    ranked = worst_first(FiniteClass(tuple(product((0, 1), repeat=points))).hypotheses(), law)
    best = true_error(lambda _: 1, law)
    epsilon = true_error(lambda x: x, law) - best

    def learn(sample: Sample[int, int]) -> Hypothesis[int, int]:
        return ranked[erm(ranked, sample)]

    # Exact, since an ERM depends only on how often each example is drawn.
    failure = failure_probability(learn, law, m, lambda e: e - best >= epsilon, sees="counts")
    allowed = (len(ranked) - 1) * Real.of(-m * epsilon**2 / 2).exp()
    telling(less_than(allowed, 1))
    assert failure > 0 and at_most(failure, allowed)


@agnostic_failure_le_hoeffding_bound.control
def first_consistent_or_else_the_first(hypotheses: Hypotheses, sample: Sample[int, int]) -> int:
    """Is an ERM only on realizable samples."""
    return next((k for k, h in enumerate(hypotheses) if all(h(x) == y for x, y in sample)), 0)


# How tight the realizable bounds are. A few random cases go as far as `large`.


@claim(of=union_bound)
def singletons_nearly_attain_union_bound(
    bound: Bound, n: Annotated[int, counts(2, sized(9, proof=9, large=300))]
) -> None:
    """Among the empty set and the singletons of $n$ equally likely points, the worst ERM fails to
    learn the empty set if it misses a point. From $m = 15n$ examples and for $n ≤ 300$, the union
    bound at $ε = 1/n$ is at least that probability, and at most a thousandth of it more."""
    failure = misses_a_coupon(n, 15 * n)
    assert failure <= bound(n + 1, Rational(1, n), 15 * n) <= failure * Rational(1001, 1000)


singletons_nearly_attain_union_bound.control(no_union)


@claim(of=threshold_bound)
def thresholds_attain_their_bounds(
    bound: Bound,
    n: Annotated[int, counts(3, sized(12, proof=10))],
    m: Annotated[int, counts(0, sized(60, proof=12, large=2_400))],
) -> None:
    """With a weight of $ε = 1/n$ on each side of the target, the lowest threshold that fits errs by
    $ε$ or more with probability $(1-ε)^m$, and the worst with $2(1-ε)^m - (1-2ε)^m$."""
    epsilon = Rational(1, n)
    law = Distribution.weighted([((0, 0), n - 2), ((1, 0), 1), ((2, 1), 1)])
    assert erm_failure(THRESHOLDS_ON_THREE_POINTS, law, m, epsilon) == bound(1, epsilon, m)
    assert worst_erm_failure(THRESHOLDS_ON_THREE_POINTS, law, m, epsilon) == bound(2, epsilon, m)


@thresholds_attain_their_bounds.control
def adds_the_two_sides(sides: int, epsilon: Rational, m: int) -> Rational:
    """Counts twice the samples that miss both blocks."""
    return sides * (1 - epsilon) ** m
