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

Not checked: the equivalence itself, which is about infinite classes. Only two steps towards it are
here, in claims that are not main, and its sample sizes are in `vc_sample_bounds`. The realizable
bound is held against classes on a few points, at each error that a member has and for $m ≤ 20$. The
agnostic one is held against one family of distributions, at one $ε$ each and three sample sizes.
The need for a finite dimension is seen in one class, at one $ε$ and $δ$. That the ERM is computable
is in `ideal_point_erm`, and that ideal points must be indices in `ideal_points_must_be_indices`.

Source: as stated in the talk, and in Sterkenburg, "On characterizations of learnability with
computable learners", COLT 2022, Theorem 4, who credits Blumer et al. The talk leaves out that the
class is not empty, and the finite dimension. The finite forms and their constants are our own.

Uses: sauer_shelah, no_free_lunch

Contrasts with: no_improper_learner
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Annotated

from compac.claims import answer, any_of, assume, at_most, claim, less_than, telling
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    InvalidArgument,
    Rational,
    Real,
    Row,
    Sample,
    exact_ideal_point_erm,
    failure_probability,
    finite_erm,
    true_error,
    zero_one_loss,
)
from compac.strategies import (
    Draw,
    counts,
    domain,
    finite_classes,
    labellings,
    lists,
    sampled_from,
    samples,
    sized,
)
from compac.strategies.reference.risk import (
    THRESHOLDS_ON_THREE_POINTS,
    erm_failure,
    misses_a_coupon,
    worst_erm_failure,
    worst_first,
)
from compac.theory import finite_sets, threshold_bound, union_bound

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


# Two hypotheses that the talk leaves out.


def is_not_empty(rows: Sequence[Row]) -> bool:
    return len(rows) > 0


@claim(of=is_not_empty, main=True)
def erm_exists_iff_class_nonempty(
    theorem_covers: Callable[[Sequence[Row]], bool],
    rows: Annotated[list[Row], lists(labellings(points=2), max_size=sized(4, proof=3))],
    sample: Annotated[Sample[int, int], samples(points=2, max_size=sized(5, proof=2))],
) -> None:
    """A finite class has a hypothesis with the fewest mistakes just if it is not empty, whatever
    the sample's labels.

    Without one, every ERM learns the class and yet nothing does.
    """
    mistakes = [sum(row[x] != y for x, y in sample) for row in rows]
    try:
        chosen = finite_erm([row.__getitem__ for row in rows], sample)
    except InvalidArgument:
        assert not theorem_covers(rows), "the class has no ERM"
    else:
        assert theorem_covers(rows) and mistakes[chosen] == min(mistakes)


@erm_exists_iff_class_nonempty.control
def as_in_the_talk_any_countable_class(rows: Sequence[Row]) -> bool:
    """Covers the empty class, where there is no hypothesis for an ERM to return."""
    return True


def sample_size(dimension: int) -> int:
    """3d examples. The mean error is at most d/(em), so this serves ε = 1/4 and δ = 1/2."""
    return 3 * dimension


@claim(of=sample_size, main=True)
def computable_erm_needs_finite_dimension(
    size: Callable[[int], int], d: Annotated[int, counts(1, 6)]
) -> None:
    """The finite subsets of ℕ shatter $d$ points. Their computable ERM learns the set of those
    points from $3d$ examples, with $ε = 1/4$ and $δ = 1/2$, and from $d/2$ it always fails."""
    # Set k holds x if k has the bit 2^x, so the first 2^d sets are the subsets of those points.
    sets, law = finite_sets(), Distribution.uniform((x, 1) for x in range(d))

    def learn(sample: Sample[int, int]) -> Hypothesis[int, int]:
        return sets.hypothesis(answer(exact_ideal_point_erm(sets, sample, 2**d)).value)

    def failure(m: int) -> Rational:  # exact, since the first fit depends only on the set drawn
        return failure_probability(learn, law, m, lambda error: 4 * error >= 1, sees="set")

    assert FiniteClass.of(map(sets.hypothesis, range(2**d)), range(d)).vc_dimension() == d
    assert failure(d // 2) == 1
    assert failure(size(d)) <= Rational(1, 2)
    assert failure(size(d) // 6) == 1, "a sixth of the size is too few"


@computable_erm_needs_finite_dimension.control
def as_in_the_talk_presentation_and_realizability_suffice(dimension: int) -> int:
    """Then one size would serve all finite sets. This is 3, and any m fails on 2m points."""
    return sample_size(1)


# Two steps towards infinite classes.


def swap_bound(traces: int, mistakes: int) -> Rational:
    return Rational(traces, 2**mistakes)


@claim(of=swap_bound)
def swaps_seldom_hide_mistakes(
    bound: Callable[[int, int], Rational],
    rows: Annotated[
        list[Row],
        lists(labellings(points=sized(6, proof=4)), min_size=1, max_size=sized(4, proof=2)),
    ],
) -> None:
    """Split $m$ pairs of points at random. Some hypothesis is clean on one half, and has $r$ or
    more mistakes on the other, with probability at most $2^{-r}$ times the number of traces.

    A row marks the mistakes of a hypothesis. One row with $r$ mistakes, no two in a pair, is exact.
    """
    m, traces = len(rows[0]) // 2, len(set(rows))
    halves = [[2 * k + s for k, s in enumerate(swap)] for swap in product((0, 1), repeat=m)]
    hidden = [[sum(row) for row in rows if not any(row[x] for x in half)] for half in halves]
    telling(any(map(any, hidden)))
    for r in range(1, m + 1):
        chance = Rational(sum(max(mistakes, default=0) >= r for mistakes in hidden), 2**m)
        is_exact = traces == 1 and [r] * len(rows) in hidden
        assert chance == bound(traces, r) if is_exact else chance <= bound(traces, r)


@swaps_seldom_hide_mistakes.control
def one_trace_only(traces: int, mistakes: int) -> Rational:
    """Leaves out the growth function."""
    return Rational(1, 2**mistakes)


PAIRS = [(0, 0), (0, 1), (1, 0), (1, 1)]
"""The four examples on two points, and also the four hypotheses."""


@domain("any class of 2 to 4 hypotheses on two points")
def classes_on_two_points(draw: Draw) -> FiniteClass:
    members = draw.choice([mask for mask in range(16) if mask.bit_count() >= 2])
    return FiniteClass(tuple(row for k, row in enumerate(PAIRS) if members >> k & 1))


@domain("any split of 1200 among the 4 examples on two points, with {least} or more each")
def frequencies(draw: Draw, least: int) -> list[Rational]:
    parts: list[int] = []
    for later in (3, 2, 1):
        parts.append(draw.integer(least, 1200 - sum(parts) - later * least))
    return [Rational(part, 1200) for part in [*parts, 1200 - sum(parts)]]


@claim(of=2)
def excess_error_le_twice_deviation(
    factor: int,
    cls: Annotated[FiniteClass, classes_on_two_points()],
    in_law: Annotated[list[Rational], frequencies(least=1)],
    in_sample: Annotated[list[Rational], frequencies(least=0)],
) -> None:
    """An ERM's true error exceeds a rival's by at most twice the larger of their gaps between true
    and empirical error. Two opposite hypotheses that tie attain that factor."""
    law, hypotheses = Distribution(tuple(zip(PAIRS, in_law, strict=True))), cls.hypotheses()

    def loss(h: Hypothesis[int, int], x: int, y: int) -> Rational:
        return in_sample[PAIRS.index((x, y))] * zero_one_loss(h, x, y)

    true = [true_error(h, law) for h in hypotheses]
    seen = [sum((loss(h, x, y) for x, y in PAIRS), Rational(0)) for h in hypotheses]
    gaps = [abs(a - b) for a, b in zip(true, seen, strict=True)]
    least = seen[finite_erm(hypotheses, PAIRS, loss)]
    for k, rival in product(range(len(true)), repeat=2):
        excess = true[k] - true[rival]
        assert any_of([seen[k] > least, excess <= factor * gaps[k], excess <= factor * gaps[rival]])
    if len(cls.rows) == 2 and all(a != b for a, b in zip(*cls.rows, strict=True)):
        assert any_of([seen[0] != seen[1], abs(true[0] - true[1]) == factor * gaps[0]])


excess_error_le_twice_deviation.control(
    1, name="only_the_chosen_deviates", why="Forgets that the best hypothesis may look worse too."
)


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
