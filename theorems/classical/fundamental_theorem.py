"""The fundamental theorem of PAC learning.

Statement: for a countable class with the labels 0 and 1 that is not empty, these are equivalent:
its VC dimension is finite; its empirical errors converge uniformly; every ERM learns it
agnostically; it is agnostically PAC learnable; it is PAC learnable in the realizable case. If the
dimension is at most $d$, then on $m$ examples an ERM has an excess error of $ε$ or more with
probability at most $2Φ(2m, d)/(1 + ε²/4)^m$, or $Φ(2m, d)/(1 + ε)^m$ in the realizable case. So
`sample_size` examples are enough. The distributions are those of finite support.

Why: draw a second sample and swap pairs at random, so that only the labellings of $2m$ points
count, and these are polynomially many. An ERM loses at most twice the largest gap between
empirical and true error. The converse is no free lunch.

Not checked: learners that toss coins, and distributions of infinite support, for which
`every_distribution` has the upper bounds. That an ERM can be computed is in `ideal_point_erm`.

Source: as stated in the talk, and in Sterkenburg, "On characterizations of learnability with
computable learners", COLT 2022, Theorem 4, who credits Blumer et al. The talk leaves out that the
class is not empty, and in its corollary that the dimension is finite. The constants are our own.

Uses: generalisation, no_free_lunch, sample_sizes

Contrasts with: no_improper_learner
"""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from compac.claims import answer, assume, claim, lemma, proof, some, steps, use
from compac.kernel import (
    Distribution,
    FiniteClass,
    Hypothesis,
    InvalidArgument,
    Rational,
    Row,
    Sample,
    empirical_error,
    exact_ideal_point_erm,
    failure_probability,
    finite_erm,
    sample_expectation,
    true_error,
)
from compac.strategies import counts, integers, labellings, lists, samples, sized
from compac.theorems.classical.no_free_lunch import (
    Points,
    is_defeated,
    labelled,
    some_labelling_defeats_each_learner,
)
from compac.theorems.lemmas import scaling_monotone
from compac.theorems.lemmas.errors import (
    Examples,
    Guess,
    Learner,
    Point,
    Source,
    empirical_error_zero_iff,
    true_error_is_mean_loss,
    true_error_zero_iff,
    uniform,
    uniform_is_a_distribution,
    uniform_mean_is_average,
)
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.fitting import PAC, Small, halving_both_sides
from compac.theorems.lemmas.generalisation import (
    Bad,
    Class,
    CountableClass,
    a_fit_seldom_errs,
    assume_dimension,
    deviates,
    errors_seldom_deviate,
    fits_but_errs,
)
from compac.theorems.lemmas.probability import indicator, sample_where
from compac.theorems.lemmas.sample_sizes import SampleSize, enough_makes_it_small
from compac.theorems.lemmas.shattering import labelling_is_binary, shattered_gives_each
from compac.theory import finite_sets, sample_size, sauer_bound

# A `Source` is any distribution of finite support on labelled points, a `Class` any finite or
# countable list of hypotheses, and a `Learner` any function from samples to hypotheses. A proof
# covers all values of a type: the ranges here are only those of its plain runs.
#
# `assume_dimension(law, cls, d)` says that the class has a member, and that on the points of `law`
# its labels are 0 and 1, and `FiniteClass.vc_dimension` of any finite part of it is at most d.
# `cls.some_member(bad)` is the event that `bad(h, sample)` for some member h, and
# `sample_expectation` of an event is its probability.

X = TypeVar("X")
Law = Distribution[tuple[X, int]]
Size = Annotated[int, integers(0, 4)]
OfSample = Callable[[Examples], Rational]
Few = Annotated[int, integers(0, 2)]


CONTRACTS = *PAC, uniform_is_a_distribution, labelling_is_binary


def is_erm(cls: CountableClass[X], h: Hypothesis[X, int], sample: Sample[X, int]) -> bool:
    """Whether no member makes fewer mistakes."""
    mistakes = empirical_error(h, sample)
    return all(mistakes <= empirical_error(cls.member(k), sample) for k in cls.positions())


def is_excessive(
    law: Law[X], cls: CountableClass[X], epsilon: Rational
) -> Callable[[Rational], bool]:
    """Whether a true error is ε or more above that of some member."""
    return lambda e: any(e >= true_error(cls.member(k), law) + epsilon for k in cls.positions())


def erm_failure(law: Law[X], m: int, cls: CountableClass[X], epsilon: Rational) -> Rational:
    """The probability that some member with the fewest mistakes has an excess error of ε."""
    return sample_expectation(law, m, cls.some_member(is_bad_erm(law, cls, epsilon)))


def is_bad_erm(law: Law[X], cls: CountableClass[X], epsilon: Rational) -> Bad[X]:
    excessive = is_excessive(law, cls, epsilon)
    return lambda h, sample: is_erm(cls, h, sample) and excessive(true_error(h, law))


def is_realizable(law: Law[X], cls: CountableClass[X]) -> bool:
    return any(true_error(cls.member(k), law) == 0 for k in cls.positions())


@proof(of=sample_size, main=True, using=CONTRACTS)
def finite_dimension_gives_uniform_convergence(
    size: SampleSize, law: Source, m: Size, cls: Class, d: Few, epsilon: Small, delta: Small
) -> None:
    """Some member's share of mistakes is $ε/2$ or more from its true error with probability at most
    $2Φ(2m, d)/(1 + ε²/4)^m$. From the agnostic `sample_size` on, that is at most $δ$."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    failure = sample_expectation(law, m, cls.some_member(deviates(law, epsilon / 2)))
    with steps():
        use(errors_seldom_deviate, law, m, cls, d, epsilon / 2)
        use(halving_both_sides, failure, epsilon, m, sauer_bound(2 * m, d))
        use(enough_makes_it_small, failure / 2, d, epsilon * epsilon / 4, delta / 2, m)
    assert failure * (1 + epsilon * epsilon / 4) ** m <= 2 * sauer_bound(2 * m, d)
    assert failure <= delta or m < size(d, epsilon, delta, agnostic=True)


@finite_dimension_gives_uniform_convergence.control
def takes_the_realizable_size(
    d: int, epsilon: Rational, delta: Rational, agnostic: bool = False
) -> int:
    """Is in proportion to 1/ε, and not to its square."""
    return sample_size(d, epsilon, delta)


@proof(of=2, main=True, using=CONTRACTS)
def uniform_convergence_makes_every_erm_learn(
    two: int, law: Source, m: Size, cls: Class, epsilon: Small
) -> None:
    """An ERM has an excess error of $ε$ no more often than some member's share of mistakes is
    $ε/2$ from its true error."""
    assume(is_distribution(law) and m >= 0 and epsilon > 0)
    deviation = cls.some_member(deviates(law, epsilon / two))
    with steps():
        bad = is_bad_erm(law, cls, epsilon)
        s = sample_where(
            law, m, (ONE, indicator(cls.some_member(bad))), (-ONE, indicator(deviation))
        )
        use(an_excess_needs_a_deviation, law, cls, epsilon, s)
    assert erm_failure(law, m, cls, epsilon) <= sample_expectation(law, m, deviation)


uniform_convergence_makes_every_erm_learn.control(
    1, name="only_the_chosen_deviates", why="Forgets that the best member may look worse too."
)


@proof(of=sample_size, main=True, using=CONTRACTS)
def every_erm_learns_agnostically(
    size: SampleSize, law: Source, m: Size, cls: Class, d: Few, epsilon: Small, delta: Small
) -> None:
    """So from the agnostic `sample_size` on, whatever the labels, every ERM is within $ε$ of each
    member with probability $1 - δ$ or more."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    with steps():
        use(finite_dimension_gives_uniform_convergence, law, m, cls, d, epsilon, delta)
        use(uniform_convergence_makes_every_erm_learn, law, m, cls, epsilon)
    assert erm_failure(law, m, cls, epsilon) <= delta or m < size(d, epsilon, delta, agnostic=True)


@every_erm_learns_agnostically.control
def one_for_each_dimension(
    d: int, epsilon: Rational, delta: Rational, agnostic: bool = False
) -> int:
    """Takes d examples to pin down a class of dimension d."""
    return d


@proof(of=sample_size, main=True, using=CONTRACTS)
def every_erm_learns_realizably(
    size: SampleSize, law: Source, m: Size, cls: Class, d: Few, epsilon: Small, delta: Small
) -> None:
    """If some member has no error, then an ERM has an error of $ε$ or more with probability at most
    $Φ(2m, d)/(1 + ε)^m$. From `sample_size` on, that is at most $δ$."""
    assume_dimension(law, cls, d)
    assume(is_realizable(law, cls), "some member has no error")
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    failure = erm_failure(law, m, cls, epsilon)
    with steps():
        misled = sample_expectation(law, m, cls.some_member(fits_but_errs(law, epsilon)))
        use(a_realizable_erm_fits, law, m, cls, epsilon)
        use(a_fit_seldom_errs, law, m, cls, d, epsilon)
        use(scaling_monotone, failure, misled, (1 + epsilon) ** m)
        use(enough_makes_it_small, failure, d, epsilon, delta, m)
    assert failure * (1 + epsilon) ** m <= sauer_bound(2 * m, d)
    assert failure <= delta or m < size(d, epsilon, delta)


every_erm_learns_realizably.without("its VC dimension is at most d", "A rich class fits anything.")


def first_erm(cls: Class, sample: Sample[Point, int]) -> Guess:
    """The first member with the fewest mistakes."""
    use(some_member_is_an_erm, cls, sample, 0)
    return cls.member(some(k for k in cls.positions() if is_erm(cls, cls.member(k), sample)))


@proof(of=first_erm, main=True, using=CONTRACTS)
def every_erm_gives_a_learner(
    erm: Callable[[Class, Sample[Point, int]], Guess],
    law: Source,
    m: Size,
    cls: Class,
    epsilon: Small,
) -> None:
    """A class that is not empty has an ERM, which fails no more often than the worst does."""
    assume(is_distribution(law) and m >= 0)
    assume(cls.has(0), "the class is not empty")
    fails = is_excessive(law, cls, epsilon)
    failure = failure_probability(lambda sample: erm(cls, sample), law, m, fails)
    with steps():
        worst = indicator(cls.some_member(is_bad_erm(law, cls, epsilon)))
        first: OfSample = indicator(lambda sample: fails(true_error(erm(cls, sample), law)))
        first(sample_where(law, m, (ONE, first), (-ONE, worst)))
    assert failure <= erm_failure(law, m, cls, epsilon)


@every_erm_gives_a_learner.control
def first_fit_or_else_the_first(cls: Class, sample: Sample[Point, int]) -> Guess:
    """Is an ERM only on realizable samples."""
    members = [cls.member(k) for k in range(max(cls.size, 1))]
    return next((h for h in members if empirical_error(h, sample) == 0), members[0])


@proof(main=True, using=CONTRACTS)
def agnostic_learner_is_realizable_learner(
    learn: Learner, law: Source, m: Size, cls: Class, epsilon: Small
) -> None:
    """If some member has no error, then any learner that errs by $ε$ has an excess error of $ε$."""
    assume(is_distribution(law) and m >= 0)
    assume(is_realizable(law, cls), "some member has no error")

    def failure(fails: Callable[[Rational], bool]) -> Rational:
        return failure_probability(learn, law, m, fails)

    with steps():
        errs: OfSample = indicator(lambda sample: true_error(learn(sample), law) >= epsilon)
        exceeds: OfSample = indicator(
            lambda s: is_excessive(law, cls, epsilon)(true_error(learn(s), law))
        )
        sample_where(law, m, (ONE, errs), (-ONE, exceeds))
    assert failure(lambda error: error >= epsilon) <= failure(is_excessive(law, cls, epsilon))


agnostic_learner_is_realizable_learner.without("some member has no error", "The best may be bad.")


@proof(main=True, using=CONTRACTS)
def realizable_learner_bounds_the_dimension(
    learn: Learner, m: Few, cls: Class, last: Size, points: Points
) -> None:
    """Let the class shatter $2m$ of some points, or more. Then some member labels those so that, if
    they are equally likely, the learner's error exceeds $1/8$ with probability $1/7$ or more."""
    assume(cls.is_binary(points) and cls.has(last) and m >= 0)
    shattered = [points[k] for k in cls.table(last, points).largest_shattered()]
    assume(len(shattered) >= 1)
    assume(len(shattered) >= 2 * m, "the dimension is 2m or more")

    def realized(c: int) -> bool:
        return is_realizable(uniform(labelled(shattered, c)), cls)

    with steps():
        use(some_labelling_defeats_each_learner, learn, shattered, m)
        for c in range(2 ** len(shattered)):
            use(shattered_labelling_is_realizable, cls, last, points, c)
    assert any(
        realized(c) and is_defeated(learn, labelled(shattered, c), m)
        for c in range(2 ** len(shattered))
    )


realizable_learner_bounds_the_dimension.without(
    "the dimension is 2m or more", "One example shows the label of one point."
)

# Cases that are large enough for `sample_size`. The class is the two constant hypotheses.

CONSTANTS = CountableClass[Point](lambda k: lambda x: k % 2, size=2)
SURE = Distribution.uniform([(Point(0), 1)])
TWO_POINTS = Distribution.uniform([(Point(0), 1), (Point(1), 1)])
HALF = Rational(1, 2)
HALVES = {"cls": CONSTANTS, "d": 1, "epsilon": HALF, "delta": HALF}
finite_dimension_gives_uniform_convergence.pin(law=SURE, m=120, **HALVES)
every_erm_learns_agnostically.pin(law=SURE, m=120, **HALVES)
every_erm_learns_realizably.pin(law=TWO_POINTS, m=9, **HALVES)

# Cases of one example, which refute their controls: a fair coin for the label, a biased one, and
# all four labellings of two points, with the dimension given as 0.
FAIR, BIASED = (Distribution.weighted([((Point(0), 0), 1), ((Point(0), 1), k)]) for k in (1, 3))
ALL_FOUR = CountableClass[Point](lambda k: lambda x: k // 2 if x == Point(0) else k % 2, size=4)
ONLY_0 = CountableClass[Point](CONSTANTS.member, size=1)
FROM_ONE = {"m": 1, "d": 0, "epsilon": HALF, "delta": Rational(9, 10)}
finite_dimension_gives_uniform_convergence.pin(law=FAIR, cls=ONLY_0, **FROM_ONE)
every_erm_learns_agnostically.pin(law=BIASED, m=1, **HALVES | {"delta": Rational(1, 8)})
every_erm_learns_realizably.pin(law=TWO_POINTS, cls=ALL_FOUR, **FROM_ONE)


# The steps.


@lemma
def one_of_two_gaps_is_half(
    m: Rational, epsilon: Small, error: Rational, best: Rational, k: Rational, more: Rational
) -> None:
    """If the worse of two looks no worse, then one of them looks far from what it is."""
    assume(m >= 0 and error >= best + epsilon and k <= more)
    assert k <= m * (error - epsilon / 2) or more >= m * (best + epsilon / 2)


@lemma(using=CONTRACTS)
def an_excess_needs_a_deviation(law: Source, cls: Class, epsilon: Small, sample: Examples) -> None:
    """An ERM loses at most twice the largest gap between an empirical and a true error."""
    bad, far = is_bad_erm(law, cls, epsilon), deviates(law, epsilon / 2)
    with steps():
        if cls.some_member(bad)(sample):
            h = cls.member(some(k for k in cls.positions() if bad(cls.member(k), sample)))
            error, members = true_error(h, law), map(cls.member, cls.positions())
            rival = some(one for one in members if error >= true_error(one, law) + epsilon)
            counts = empirical_error(h, sample), empirical_error(rival, sample)
            use(
                one_of_two_gaps_is_half,
                len(sample),
                epsilon,
                error,
                true_error(rival, law),
                *counts,
            )
            assert far(h, sample) or far(rival, sample)
    assert cls.some_member(far)(sample) or not cls.some_member(bad)(sample)


@lemma(using=CONTRACTS)
def a_realizable_erm_fits(law: Source, m: Size, cls: Class, epsilon: Small) -> None:
    """If some member has no error, then an ERM makes no mistake, and its error is its excess."""
    assume(is_distribution(law) and m >= 0 and is_realizable(law, cls))
    bad, misled = is_bad_erm(law, cls, epsilon), cls.some_member(fits_but_errs(law, epsilon))
    with steps():
        target = cls.member(some(k for k in cls.positions() if true_error(cls.member(k), law) == 0))
        use(true_error_zero_iff, law, target)
        terms = (ONE, indicator(cls.some_member(bad))), (-ONE, indicator(misled))
        s = sample_where(law, m, *terms, each=lambda z: target(z[0]) == z[1])
        use(empirical_error_zero_iff, target, s)
        for k in cls.positions():
            use(true_error_is_mean_loss, law, cls.member(k))
            assert empirical_error(cls.member(k), s) >= 0
        assert misled(s) or not cls.some_member(bad)(s)
    assert erm_failure(law, m, cls, epsilon) <= sample_expectation(law, m, misled)


@lemma(using=CONTRACTS, decreases=lambda cls, sample, k: empirical_error(cls.member(k), sample))
def some_member_is_an_erm(cls: Class, sample: Sample[Point, int], k: Size) -> None:
    """From any member, go to one with fewer mistakes for as long as there is one."""
    assume(cls.has(k))
    with steps():
        mistakes = empirical_error(cls.member(k), sample)
        if not is_erm(cls, cls.member(k), sample):
            better = (
                j for j in cls.positions() if empirical_error(cls.member(j), sample) < mistakes
            )
            use(some_member_is_an_erm, cls, sample, some(better))
    assert any(is_erm(cls, cls.member(j), sample) for j in cls.positions())


@lemma(using=CONTRACTS)
def shattered_labelling_is_realizable(cls: Class, last: Size, points: list[Point], c: int) -> None:
    """Some member gives the shattered points any labelling, and then has no error on it."""
    assume(cls.is_binary(points) and cls.has(last))
    table = cls.table(last, points)
    places = table.largest_shattered()
    assume(len(places) > 0)
    examples = labelled([points[k] for k in places], c)
    law, n = uniform(examples), len(places)

    def label(j: int) -> bool:
        return 0 <= j < n and examples[j][1] == 1

    with steps():
        use(shattered_gives_each, table, places, label)
        rows = range(last + 1)
        k = some(k for k in rows if all(table.rows[k][places[j]] == label(j) for j in range(n)))
        use(uniform_mean_is_average, examples, lambda z: ONE)
        use(true_error_zero_iff, law, cls.member(k))
        assert true_error(cls.member(k), law) == 0
    assert is_realizable(law, cls)


# Two hypotheses that the talk leaves out.


def is_not_empty(rows: Sequence[Row]) -> bool:
    return len(rows) > 0


@claim(of=is_not_empty)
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


def three_for_each_dimension(dimension: int) -> int:
    """3d examples. The mean error is at most d/(em), so this serves ε = 1/4 and δ = 1/2."""
    return 3 * dimension


@claim(of=three_for_each_dimension)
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
    return three_for_each_dimension(1)
