"""An enumerable class of finite VC dimension is learnable.

Statement: a computable list of total hypotheses on $ℕ$, with two labels and finite VC dimension, is
properly PAC learnable in the realizable case, by a computable learner that halts on the realizable
samples. It needs `sample_size` examples, and fuel past the position of the target. If the class
labels the support of the distribution in $N$ ways, then on $m$ examples, for $0 < ε ≤ 1$, that
learner has error $ε$ or more with probability at most $(N-1)(1-ε)^m$. The distributions are those
of finite support.

Let $h_s(x) = 1$ when program $x$ halts on $x$ within $s$ steps. This clocked class is enumerable
and has dimension 1, so that learner learns it, but halts on no sample that is not realizable.

Why: the search for the first fit is an ERM, and any ERM learns a class of finite dimension. A
labelling with error $ε$ survives $m$ examples with probability at most $(1-ε)^m$.

Not checked: distributions of infinite support. The talk asks a computable learner to halt on every
sample, and under that definition the statement is false: such a learner can't wait for a slow
program, so the clocked class has none, as `no_improper_learner` proves.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), Theorem 10; the talk, the
corollary on CER classes. The clocked class is from Sterkenburg (COLT 2022), Lemma 9 and Theorem 10.
That his proof needs only realizable distributions, and the exact probabilities, are ours.

Uses: enumerable_class_erm, fitting, pairs, survival

Contrasts with: no_improper_learner, halting_class_no_proper_learner
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import (
    answer,
    assume,
    claim,
    exhibit,
    lemma,
    proof,
    some,
    steps,
    telling,
    unfold,
    use,
)
from compac.kernel import (
    Distribution,
    Done,
    Hypothesis,
    Name,
    Outcome,
    PartialFunction,
    Pending,
    Presentation,
    Rational,
    RealizableProperLearner,
    enumerated,
    failure_probability,
    sample_expectation,
    true_error,
)
from compac.strategies import Draw, counts, domain, integers, lists, samples, sized
from compac.theorems.continuous.ideal_point_erm import SEARCH
from compac.theorems.discrete.enumerable_class_erm import names_change_nothing
from compac.theorems.lemmas.errors import (
    empirical_error_zero_iff,
    true_error_congruent,
    true_error_zero_iff,
)
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.fitting import PAC, Small, fitting_is_enough, hardest_sample
from compac.theorems.lemmas.generalisation import CountableClass, assume_dimension, points_of
from compac.theorems.lemmas.pairs import missing_pairs_bound_the_dimension
from compac.theorems.lemmas.probability import Size, indicator, sample_where
from compac.theorems.lemmas.survival import a_bad_one_fits, few_rivals_seldom_fit, is_fitted_by
from compac.theory import clocked_class, finite_sets, sample_size, sauer_bound
from compac.theory.discrete import Examples, Listing

# A proof covers all values of a type: the ranges here are only those of its plain runs. A `Class`
# is any finite or infinite list of hypotheses, and `assume_dimension(law, cls, d)` says that on the
# points of `law` it has the labels 0 and 1, and VC dimension at most d.


@domain("up to three examples on three points, with weights")
def sources(draw: Draw) -> Distribution[tuple[int, int]]:
    points = range(1 + draw.index(3))
    return Distribution.weighted(((x, draw.index(2)), 1 + draw.index(3)) for x in points)


@domain("up to four hypotheses on three points")
def classes(draw: Draw) -> CountableClass[int]:
    rows = [draw.index(8) for _ in range(1 + draw.index(4))]
    return CountableClass(lambda k: lambda x: rows[k % len(rows)] >> x % 3 & 1, len(rows))


Source = Annotated[Distribution[tuple[int, int]], sources()]
Class = Annotated[CountableClass[int], classes()]
Sample = Annotated[list[tuple[int, int]], samples(points=3, max_size=3)]
Fuel = Annotated[int, integers(3, 6)]
Learner = Callable[[Listing, Examples, int], Outcome[int]]
"""From a list of hypotheses, a sample and fuel, to a position in the list."""


def first_fit(h: Listing, sample: Examples, fuel: int) -> Outcome[int]:
    """The learner that outputs the first hypothesis that makes no mistake."""
    named = [(Name.constant(x), y) for x, y in sample]
    return RealizableProperLearner.erm(enumerated(h)).choose(named, fuel)


def is_good(law: Source, cls: Class, epsilon: Rational, k: int) -> bool:
    """Whether k is the position of a member whose error is below ε."""
    return cls.has(k) and true_error(cls.member(k), law) < epsilon


def fails(
    learn: Learner, law: Source, cls: Class, epsilon: Rational, fuel: int
) -> Callable[[list[tuple[int, int]]], bool]:
    """The event that the learner outputs no such position. So it fails if it runs out of fuel, or
    refuses the sample for a negative label."""

    def succeeds(sample: Examples) -> bool:
        found = learn(cls.member, sample, fuel)
        return isinstance(found, Done) and is_good(law, cls, epsilon, found.value)

    return lambda sample: not (all(y >= 0 for _, y in sample) and succeeds(sample))


@lemma(of=is_good)
def is_good_is_total(
    is_good: Callable[[Source, Class, Rational, int], bool],
    law: Source,
    cls: Class,
    epsilon: Small,
    k: Size,
) -> None:
    """A position is good or not."""
    is_good(law, cls, epsilon, k)


@lemma(of=first_fit, using=SEARCH)
def first_fit_is_first(learn: Learner, h: Listing, sample: Examples, fuel: Fuel) -> None:
    """The learner gives the first hypothesis that fits, if one within its fuel does."""
    assume(fuel >= 0 and all(y >= 0 for _, y in sample))
    with steps():
        use(names_change_nothing, h, sample, fuel)
    found = learn(h, sample, fuel)
    stop = found.value if isinstance(found, Done) else fuel
    assert isinstance(found, Pending) or (0 <= stop < fuel and is_fitted_by(h(stop))(sample))
    assert not any(is_fitted_by(h(k))(sample) for k in range(stop))


CONTRACTS = *PAC, is_good_is_total, first_fit_is_first


@proof(of=first_fit, main=True, using=CONTRACTS)
def first_fit_is_pac(
    learn: Learner,
    law: Source,
    m: Size,
    cls: Class,
    d: Size,
    target: Size,
    fuel: Fuel,
    epsilon: Small,
    delta: Small,
) -> None:
    """If a member has no error and the fuel reaches it, the first fit fails with probability at
    most $Φ(2m, d)/(1 + ε)^m$. From `sample_size` on, that is at most $δ$."""
    assume_dimension(law, cls, d)
    assume(cls.has(target) and true_error(cls.member(target), law) == 0, "the target has no error")
    assume(fuel > target, "the fuel reaches the target")
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    failed = fails(learn, law, cls, epsilon, fuel)
    failure = sample_expectation(law, m, failed)
    with steps():
        use(true_error_zero_iff, law, cls.member(target))
        each = is_labelled_by(cls.member(target))
        s = hardest_sample(law, m, cls, epsilon, failed, each)
        if failed(s):
            use(
                empirical_error_zero_iff,
                cls.member(misleading(law, cls, target, fuel, epsilon, s)),
                s,
            )
        use(fitting_is_enough, law, m, cls, d, epsilon, delta, failed, each)
    assert failure * (1 + epsilon) ** m <= sauer_bound(2 * m, d)
    assert failure <= delta or m < sample_size(d, epsilon, delta)


@proof(of=first_fit, main=True, using=CONTRACTS)
def failure_le_union_bound(
    learn: Learner,
    law: Source,
    m: Size,
    cls: Class,
    target: Size,
    rival: Listing,
    n: Size,
    fuel: Fuel,
    epsilon: Small,
) -> None:
    """If each member labels the support as the target or one of $n$ rivals does, then the first
    fit fails with probability at most $n(1-ε)^m$."""
    h, points = cls.member, points_of(law)

    def agrees(k: int, other: Hypothesis[int, int]) -> bool:
        return all(h(k)(x) == other(x) for x in points)

    def is_a_rival(k: int) -> bool:
        return any(agrees(k, rival(j)) for j in range(n))

    assume(is_distribution(law) and cls.is_binary(points))
    assume(cls.has(target) and true_error(h(target), law) == 0 and fuel > target)
    assume(
        all(agrees(k, h(target)) or is_a_rival(k) for k in cls.positions()),
        "there is no other labelling",
    )
    assume(m >= 0 and n >= 0 and 0 < epsilon <= 1)
    failed = fails(learn, law, cls, epsilon, fuel)

    def is_an_atom(z: tuple[int, int]) -> bool:
        return is_labelled_by(h(target))(z) and z[0] in points

    with steps():
        use(true_error_zero_iff, law, h(target))
        use(few_rivals_seldom_fit, law, m, rival, n, epsilon)
        misled = a_bad_one_fits(law, rival, n, epsilon)
        terms = (ONE, indicator(failed)), (-ONE, indicator(misled))
        s = sample_where(law, m, *terms, each=is_an_atom)
        if failed(s):
            k = misleading(law, cls, target, fuel, epsilon, s)
            use(true_error_zero_iff, law, h(k))
            assert cls.has(k) and not agrees(k, h(target))
            exhibit(k)
            assert is_a_rival(k)
            for j in range(n):
                if agrees(k, rival(j)):
                    use(true_error_congruent, law, h(k), rival(j))
                    assert is_fitted_by(rival(j))(s) and misled(s)
            assert misled(s)
    assert sample_expectation(law, m, failed) <= n * (1 - epsilon) ** m


@first_fit_is_pac.control
@failure_le_union_bound.control
def minds_only_the_positives(h: Listing, sample: Examples, fuel: int) -> Outcome[int]:
    """Is no ERM: it takes the first hypothesis that covers each 1."""
    return first_fit(h, [(x, y) for x, y in sample if y == 1], fuel)


first_fit_is_pac.without("the fuel reaches the target", "A search that is cut short has no answer.")

# The two constant hypotheses, with the wrong one first, on enough examples for `sample_size`.
HALF = Rational(1, 2)
CONSTANTS = {
    "law": Distribution.uniform([(0, 0)]),
    "cls": CountableClass[int](lambda k: lambda x: 1 - k % 2, size=2),
    "target": 1,
    "epsilon": HALF,
}
first_fit_is_pac.pin(m=9, d=1, fuel=2, delta=HALF, **CONSTANTS)
first_fit_is_pac.pin(m=9, d=1, fuel=1, delta=HALF, **CONSTANTS)
failure_le_union_bound.pin(m=2, rival=lambda j: lambda x: 1, n=1, fuel=2, **CONSTANTS)


# The clocked class.


@domain("three programs, each of which loops or halts within four steps")
def timings(draw: Draw) -> Callable[[int], int]:
    times = [draw.integer(-1, 4) for _ in range(3)]
    return lambda x: times[x % 3]


Times = Annotated[Callable[[int], int], timings()]
"""The steps after which each program halts, or a negative number if it never does. It may be any
function, computable or not. A learner sees only runs of limited length."""


def clocked(time: Times) -> CountableClass[int]:
    """The clocked class of programs that take those times."""

    def run(x: int, fuel: int) -> Outcome[int]:
        return Done(0) if 0 <= time(x) <= fuel else Pending()

    h = clocked_class(PartialFunction(run)).hypothesis
    return CountableClass(lambda s: h(abs(s)), is_infinite=True)


@proof(of=first_fit, main=True, using=CONTRACTS)
def clocked_class_is_learnable(
    learn: Learner,
    law: Source,
    m: Size,
    time: Times,
    target: Size,
    fuel: Fuel,
    epsilon: Small,
    delta: Small,
) -> None:
    """The clocked class has VC dimension at most 1, and the first fit learns it from `sample_size`
    examples, however long the programs run."""
    cls, points = clocked(time), points_of(law)
    assume(is_distribution(law) and m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    assume(0 <= target < fuel and true_error(cls.member(target), law) == 0)

    def missing(x: int, y: int) -> tuple[bool, bool]:
        x_is_first = time(y) < 0 or 0 <= time(x) <= time(y)
        return not x_is_first, x_is_first

    with steps():
        use(missing_pairs_bound_the_dimension, cls, points, missing)
        use(first_fit_is_pac, law, m, cls, 1, target, fuel, epsilon, delta)
    failure = sample_expectation(law, m, fails(learn, law, cls, epsilon, fuel))
    assert failure <= delta or m < sample_size(1, epsilon, delta)
    assert cls.has_dimension_at_most(1, points)


@clocked_class_is_learnable.control
def as_in_the_talk(h: Listing, sample: Examples, fuel: int) -> Outcome[int]:
    """Halts on every sample, as the talk requires: on m examples it gives up at h_m."""
    found = first_fit(h, sample, len(sample) + 1)
    return Done(len(sample)) if isinstance(found, Pending) else found


clocked_class_is_learnable.pin(
    law=Distribution.uniform([(0, 1)]),
    m=9,
    time=lambda x: 50,
    target=50,
    fuel=51,
    epsilon=HALF,
    delta=HALF,
)


def is_realizable(time: Times, sample: Examples) -> bool:
    """Whether some h_s fits: the programs labelled 1 halt within s steps, and no others do."""
    return all(time(x) >= 0 if y == 1 else time(x) != 0 for x, y in sample) and not any(
        y == 1 and b == 0 and 0 <= time(a) <= time(x) for x, y in sample for a, b in sample
    )


@proof(of=is_realizable, main=True, using=CONTRACTS)
def first_fit_halts_iff_realizable(
    should_halt: Callable[[Times, Examples], bool],
    time: Times,
    sample: Sample,
    fuel: Fuel,
) -> None:
    """On the clocked class, with any fuel past the running times of the sample's programs, the
    search for the first fit halts just if the sample is realizable."""
    assume(fuel > 0 and all(time(x) < fuel and 0 <= y <= 1 for x, y in sample))
    h = clocked(time).member
    with steps():
        slowest = max([0, *(time(x) if y == 1 else 0 for x, y in sample)])
        assert is_fitted_by(h(slowest))(sample) or not is_realizable(time, sample)
    assert isinstance(first_fit(h, sample, fuel), Done) == should_halt(time, sample)


@first_fit_halts_iff_realizable.control
def as_in_the_talk_it_always_halts(time: Times, sample: Examples) -> bool:
    """Takes the search for a total map, which the talk's definition of a learner asks for."""
    return True


# The step that both bounds share.


def is_labelled_by(h: Hypothesis[int, int]) -> Callable[[tuple[int, int]], bool]:
    return lambda z: h(z[0]) == z[1] >= 0


@lemma(using=CONTRACTS)
def failure_needs_a_bad_fit(
    law: Source, cls: Class, target: Size, fuel: Fuel, epsilon: Small, sample: Sample
) -> None:
    """If the learner fails on a sample of the target's, then a member fits it and errs by $ε$."""
    assume(
        cls.has(target) and fuel > target and all(map(is_labelled_by(cls.member(target)), sample))
    )
    assume(fails(first_fit, law, cls, epsilon, fuel)(sample))
    with steps():
        assert is_fitted_by(cls.member(target))(sample)
        found = first_fit(cls.member, sample, fuel)
        assert isinstance(found, Done) and 0 <= found.value <= target
        unfold(is_good, law, cls, epsilon, found.value)
    assert a_bad_one_fits(law, cls.member, target + 1, epsilon)(sample)


def misleading(
    law: Source, cls: Class, target: int, fuel: int, epsilon: Rational, sample: Sample
) -> int:
    """The position of such a member."""
    use(failure_needs_a_bad_fit, law, cls, target, fuel, epsilon, sample)
    h = cls.member
    return some(
        k
        for k in range(target + 1)
        if is_fitted_by(h(k))(sample) and true_error(h(k), law) >= epsilon
    )


# Exact probabilities.


def exact_failure(learn: Learner, h: Listing, target: int, weights: list[int], m: int) -> Rational:
    """The chance of error 1/2 or more, where point x has weight `weights[x]`. Summing over the sets
    drawn is exact, since the learner ignores order and repeats."""

    def learner(seen: Examples) -> Hypothesis[int, int]:
        return h(answer(learn(h, seen, target + 1)))

    law = Distribution.weighted(((x, h(target)(x)), w) for x, w in enumerate(weights))
    return failure_probability(learner, law, m, lambda error: error >= HALF, sees="set")


@claim(of=first_fit)
def clocked_failure_is_exact(
    learn: Learner,
    times: Annotated[list[int], lists(integers(-1, sized(12, proof=3)), min_size=2, max_size=2)],
    weight: Annotated[int, counts(1, 3)],
    m: Annotated[int, counts(1, sized(20, proof=3))],
) -> None:
    """If the target gives 1 to all that halt, the first fit errs by 1/2 with probability exactly
    $(1-q)^m$, where $q$ is the weight of the slowest programs, as few of them as weigh 1/2."""
    weights = [weight, 2]

    def weight_from(time: int) -> Rational:
        return Rational(
            sum(w for w, t in zip(weights, times, strict=True) if t >= time), sum(weights)
        )

    heavy = [weight_from(t) for t in times if t > 0 and weight_from(t) >= HALF]
    h = clocked(times.__getitem__).member
    telling(heavy)
    assert exact_failure(learn, h, max(0, *times), weights, m) == (1 - min(heavy, default=ONE)) ** m


clocked_failure_is_exact.control(
    lambda h, sample, fuel: Done(fuel - 1),
    name="takes_the_last_in_reach",
    why="Outputs the last hypothesis that its fuel reaches, and not the first that fits.",
)


@claim(of=finite_sets())
def finite_sets_defeat_first_fit(
    sets: Presentation[int, int], m: Annotated[int, counts(1, 3)]
) -> None:
    """The dimension must be finite. Among the finite sets, the first fit to $m$ examples surely has
    error 1/2 or more, if they come from $2m$ equally likely points that all have the label 1."""
    target = answer(first_fit(sets.hypothesis, [(x, 1) for x in range(2 * m)], 4**m))
    assert exact_failure(first_fit, sets.hypothesis, target, [1] * (2 * m), m) == 1


finite_sets_defeat_first_fit.control(
    enumerated(lambda k: lambda x: int(x < k)),
    name="initial_segments",
    why="Takes infinitely many hypotheses to be obstacle enough. These have dimension 1.",
)
