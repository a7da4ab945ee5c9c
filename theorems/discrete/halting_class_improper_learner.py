"""The halting class has a computable improper learner.

Statement: let $h_i$ give the label 1 to $2i$, and to $2i+1$ if program $i$ halts. The learner that
gives the label 1 to just the positive examples learns this class in the realizable case. On $m$
examples, for $0 < ε ≤ 1$, it has error $ε$ or more with probability at most $2(1-ε)^m$. In the
agnostic case, ERM is computable over the larger class of the empty set and all sets $[2i, 2i]$ and
$[2i, 2i+1]$, which still has VC dimension 1, and that ERM learns the halting class. Each learner
needs only the `sample_size` of dimension 1 for its case, and neither knows anything of $0′$. The
distributions are those of finite support.

Why: the target has at most two positive points, and the first learner errs only on those that it
has not seen. The second needs to compare only the empty set and the sets whose greatest point is in
the sample.

Not checked: distributions of infinite support. That neither learner runs a program is seen from
their being given none.

Source: Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner (ALT 2020), the remark before
Conjecture 23, which uses all sets of at most two points. The smaller class and the bound are ours.

Uses: halting_class_dimension, fundamental_theorem, pairs, survival

Contrasts with: halting_class_no_proper_learner, no_improper_learner
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import (
    assume,
    by_induction,
    claim,
    lemma,
    proof,
    some,
    steps,
    unfold,
    use,
)
from compac.kernel import (
    DecidableSet,
    Distribution,
    Hypothesis,
    Rational,
    empirical_error,
    failure_probability,
    finite_erm,
    sample_expectation,
    true_error,
    zero_one_loss,
)
from compac.strategies import Draw, counts, domain, integers, samples, sized
from compac.theorems.classical.fundamental_theorem import (
    finite_dimension_gives_uniform_convergence,
    one_of_two_gaps_is_half,
)
from compac.theorems.discrete.halting_class_dimension import Points, halting_class, missing_labels
from compac.theorems.lemmas.binomials import phi_at_0_and_1
from compac.theorems.lemmas.errors import true_error_congruent, true_error_zero_iff
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.fitting import PAC, Small
from compac.theorems.lemmas.generalisation import CountableClass, deviates, points_of
from compac.theorems.lemmas.pairs import missing_pairs_bound_the_dimension
from compac.theorems.lemmas.powers import power_monotone_base, power_of_product, scaling_monotone
from compac.theorems.lemmas.probability import Size, indicator, sample_where
from compac.theorems.lemmas.sample_sizes import enough_makes_it_small
from compac.theorems.lemmas.survival import one_rival_seldom_fits, survives
from compac.theory import memorising_learner, sample_size
from compac.theory.discrete import Examples
from compac.theory.halting_class import halting_hypothesis

# A proof covers all values of a type: the ranges here are only those of its plain runs. So a
# `Source` is any distribution of finite support, and a `DecidableSet` any set at all.


@domain("up to three of the points 0, 1 and 2, with labels and weights")
def sources(draw: Draw) -> Distribution[tuple[int, int]]:
    points = range(1 + draw.index(3))
    return Distribution.weighted(((x, 1 - draw.index(2)), 1 + draw.index(3)) for x in points)


Source = Annotated[Distribution[tuple[int, int]], sources()]
Sample = Annotated[list[tuple[int, int]], samples(points=5, max_size=4)]
Index = Annotated[int, integers(0, 2)]
Learner = Callable[[Examples], Hypothesis[int, int]]

# The realizable case.


def fails(learn: Learner, law: Source, epsilon: Rational) -> Callable[[Examples], bool]:
    """The event that the learner errs by ε or more, or refuses a label other than 0 and 1."""
    return lambda s: not all(0 <= y <= 1 for _, y in s) or true_error(learn(s), law) >= epsilon


def part(i: int, even: bool, odd: bool) -> Hypothesis[int, int]:
    """A subset of {2i, 2i + 1}."""
    return lambda x: 1 if (x == 2 * i and even) or (x == 2 * i + 1 and odd) else 0


@proof(of=memorising_learner, main=True, using=PAC)
def failure_le_bound(
    build: Callable[[], Learner], law: Source, m: Size, i: Index, halts: bool, epsilon: Small
) -> None:
    """If $h_i$ has no error, then whether or not program $i$ halts, the learner that keeps the
    positive examples has error $ε$ or more with probability at most $2(1-ε)^m$."""
    assume(is_distribution(law) and m >= 0 and i >= 0 and 0 < epsilon <= 1)
    target, failed = halting_hypothesis(i, halts), fails(build(), law, epsilon)
    assume(true_error(target, law) == 0, "the target has no error")

    def rival(h: Hypothesis[int, int]) -> Callable[[list[tuple[int, int]]], Rational]:
        """Whether the sample misses the point that h lacks, or both if that one is light."""
        h = h if true_error(h, law) >= epsilon else part(i, False, False)
        use(one_rival_seldom_fits, law, m, h, epsilon)
        return indicator(survives(law, h, epsilon))

    with steps():
        use(true_error_zero_iff, law, target)
        rivals = (-ONE, rival(part(i, False, halts))), (-ONE, rival(part(i, True, False)))
        s = sample_where(
            law, m, (ONE, indicator(failed)), *rivals, each=lambda z: target(z[0]) == z[1]
        )
        if (2 * i, 1) in s:
            kept = target if (2 * i + 1, 1) in s else part(i, True, False)
        else:
            kept = part(i, False, halts) if (2 * i + 1, 1) in s else part(i, False, False)
        use(true_error_congruent, law, build()(s), kept)
        assert not failed(s) or any(survived(s) == 1 for _, survived in rivals)
    assert sample_expectation(law, m, failed) <= 2 * (1 - epsilon) ** m


@proof(of=memorising_learner, main=True, using=PAC)
def memorising_learner_is_pac(
    build: Callable[[], Learner],
    law: Source,
    m: Size,
    i: Index,
    halts: bool,
    epsilon: Small,
    delta: Small,
) -> None:
    """So from the `sample_size` of dimension 1 on, it fails with probability at most $δ$."""
    assume(is_distribution(law) and m >= 0 and i >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    assume(true_error(halting_hypothesis(i, halts), law) == 0, "the target has no error")
    failure = sample_expectation(law, m, fails(build(), law, epsilon))
    with steps():
        use(failure_le_bound, law, m, i, halts, epsilon)
        if m > 0:
            use(bound_is_within_the_general_one, failure, epsilon, m)
            use(phi_at_0_and_1, 2 * m)
            use(enough_makes_it_small, failure, 1, epsilon, delta, m)
    assert failure <= delta or m < sample_size(1, epsilon, delta)


@failure_le_bound.control
@memorising_learner_is_pac.control
def guesses_that_it_halts() -> Learner:
    """Outputs {2i, 2i + 1} on seeing either point with the label 1."""
    return lambda s: next((part(x // 2, True, True) for x, y in s if y == 1), lambda _: 0)


# Program 0 doesn't halt, and there are enough examples for `sample_size`.
HALF = Rational(1, 2)
LOOPS = {"law": Distribution.uniform([(0, 1), (1, 0)]), "i": 0, "halts": False, "epsilon": HALF}
failure_le_bound.pin(m=3, **LOOPS)
memorising_learner_is_pac.pin(m=9, delta=HALF, **LOOPS)


# The agnostic case.


def larger_member(k: int) -> Hypothesis[int, int]:
    """The empty set for k = 0, {2i} for k = 2i + 1, and {2i, 2i + 1} for k = 2i + 2."""
    return lambda x: 1 if k > 0 and (k - 1) // 2 * 2 <= x < k else 0


LARGER_CLASS = CountableClass(larger_member, is_infinite=True)


def larger_class_erm(sample: Examples) -> int:
    """The position of a best member. It tries ∅, and each set that ends at an example."""
    positions = [0, *(max(x + 1, 0) for x, _ in sample)]
    return positions[finite_erm([larger_member(k) for k in positions], sample)]


def is_excessive(
    law: Source, halting: DecidableSet, epsilon: Rational
) -> Callable[[Rational], bool]:
    """Whether a true error is ε or more above that of some h_i."""
    cls = halting_class(halting)
    return lambda e: any(e >= true_error(cls.member(i), law) + epsilon for i in cls.positions())


@lemma(of=larger_member)
def members_are_total(member: Callable[[int], Hypothesis[int, int]], k: Size) -> None:
    """Each position has a member."""
    member(k)


@lemma(of=larger_class_erm, using=[members_are_total])
def erm_is_best_of_those_tried(erm: Callable[[Examples], int], sample: Examples) -> None:
    """It does as well as the empty set, and as each member whose greatest point is an example."""
    best = erm(sample)

    def mistakes(k: int) -> int:
        return empirical_error(larger_member(k), sample)

    assert best >= 0 and mistakes(best) <= mistakes(0)
    assert all(mistakes(best) <= mistakes(max(x + 1, 0)) for x, _ in sample)


CONTRACTS = *PAC, members_are_total, erm_is_best_of_those_tried


@proof(of=larger_member, main=True, using=CONTRACTS)
def larger_class_has_dimension_one(
    member: Callable[[int], Hypothesis[int, int]], points: Points, i: Index, halts: bool
) -> None:
    """The larger class shatters no two points, and holds each $h_i$ whichever programs halt."""
    assume(i >= 0)
    cls, h = CountableClass(member, is_infinite=True), halting_hypothesis(i, halts)
    with steps():
        for k in cls.positions():
            unfold(larger_member, k)
        use(missing_pairs_bound_the_dimension, cls, points, missing_labels)
    assert all(member(2 * i + 1 + halts)(x) == h(x) for x in points)
    assert cls.has_dimension_at_most(1, points) and cls.is_binary(points)


@larger_class_has_dimension_one.control
def lets_in_an_odd_point(k: int) -> Hypothesis[int, int]:
    """Has {1} too, as the first learner may output it."""
    return larger_member(k) if k > 0 else part(0, False, True)


larger_class_has_dimension_one.pin(points=[0, 1], i=0, halts=True)


@proof(of=larger_class_erm, main=True, using=CONTRACTS, decreases=lambda sample, k: k)
def erm_is_best_of_larger_class(erm: Callable[[Examples], int], sample: Sample, k: Size) -> None:
    """On any sample, no member of the larger class makes fewer mistakes than the one chosen."""
    assume(k >= 0)
    best = erm(sample)
    with steps():
        if k > 0 and all(x != k - 1 for x, _ in sample):
            use(a_useless_point_may_go, sample, k)
            use(erm_is_best_of_larger_class, sample, shrunk(k))
    assert best >= 0
    assert empirical_error(larger_member(best), sample) <= empirical_error(larger_member(k), sample)


@proof(of=larger_class_erm, main=True, using=CONTRACTS)
def erm_learns_agnostically(
    erm: Callable[[Examples], int],
    law: Source,
    m: Size,
    halting: DecidableSet,
    epsilon: Small,
    delta: Small,
) -> None:
    """Whichever programs halt, and whatever the labels, from the agnostic `sample_size` on that ERM
    does worse than some $h_i$ by $ε$ or more with probability at most $δ$."""
    assume(is_distribution(law) and m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    excessive = is_excessive(law, halting, epsilon)
    failure = failure_probability(lambda s: larger_member(erm(s)), law, m, excessive)

    def failed(sample: Examples) -> bool:
        return excessive(true_error(larger_member(erm(sample)), law))

    with steps():
        use(larger_class_has_dimension_one, points_of(law), 0, False)
        use(finite_dimension_gives_uniform_convergence, law, m, LARGER_CLASS, 1, epsilon, delta)
        deviation = LARGER_CLASS.some_member(deviates(law, epsilon / 2))
        s = sample_where(law, m, (ONE, indicator(failed)), (-ONE, indicator(deviation)))
        if failed(s):
            use(an_excess_needs_a_deviation, law, halting, epsilon, s)
    assert failure <= delta or m < sample_size(1, epsilon, delta, agnostic=True)


@erm_is_best_of_larger_class.control
@erm_learns_agnostically.control
def ignores_the_labels(sample: Examples) -> int:
    """Takes the set that ends at the first example, even if its label is 0."""
    return max(sample[0][0] + 1, 0) if sample else 0


erm_learns_agnostically.pin(
    law=Distribution.uniform([(0, 0)]),
    m=120,
    halting=DecidableSet(lambda i: True),
    epsilon=HALF,
    delta=HALF,
)


# The steps.


@lemma
def bound_is_within_the_general_one(failure: Rational, epsilon: Small, m: Size) -> None:
    """$(1 - ε)(1 + ε) ≤ 1$."""
    assume(m >= 0 and 0 <= epsilon <= 1 and failure <= 2 * (1 - epsilon) ** m)
    with steps():
        both = (1 - epsilon) * (1 + epsilon)
        use(power_of_product, 1 - epsilon, 1 + epsilon, m)
        use(power_monotone_base, both, both, m)
        use(scaling_monotone, failure, 2 * (1 - epsilon) ** m, (1 + epsilon) ** m)
    assert failure * (1 + epsilon) ** m <= 2


def shrunk(k: int) -> int:
    """The position of member k without its greatest point."""
    return k - 1 if k % 2 == 0 else 0


@lemma(using=[members_are_total])
def a_useless_point_may_go(sample: Sample, k: Size) -> None:
    """A member whose greatest point is no example does just as well without that point."""
    assume(k > 0 and all(x != k - 1 for x, _ in sample))
    h, less = larger_member(k), larger_member(shrunk(k))

    def mistakes(one: Hypothesis[int, int], n: int) -> int:
        return sum(zero_one_loss(one, sample[j][0], sample[j][1]) for j in range(n))

    with steps():
        unfold(larger_member, k)
        unfold(larger_member, shrunk(k))
        assert by_induction(lambda n: mistakes(h, n) == mistakes(less, n), len(sample))
    assert empirical_error(h, sample) == empirical_error(less, sample)


@lemma(using=CONTRACTS)
def an_excess_needs_a_deviation(
    law: Source, halting: DecidableSet, epsilon: Small, sample: Sample
) -> None:
    """If the output is $ε$ worse than $h_i$, then on the sample one of them looks $ε/2$ from what
    it is. Both are in the larger class."""
    cls, best, far = halting_class(halting), larger_class_erm(sample), deviates(law, epsilon / 2)
    error = true_error(larger_member(best), law)
    assume(is_distribution(law) and is_excessive(law, halting, epsilon)(error))
    with steps():
        i = some(i for i in cls.positions() if error >= true_error(cls.member(i), law) + epsilon)
        k = 2 * i + 1 + (i in halting)
        use(larger_class_has_dimension_one, points_of(law), i, i in halting)
        use(true_error_congruent, law, cls.member(i), larger_member(k))
        use(erm_is_best_of_larger_class, sample, k)
        least = true_error(larger_member(k), law)
        mistakes = [empirical_error(larger_member(one), sample) for one in (best, k)]
        use(one_of_two_gaps_is_half, len(sample), epsilon, error, least, *mistakes)
        assert far(larger_member(best), sample) or far(larger_member(k), sample)
    assert LARGER_CLASS.some_member(far)(sample)


# The realizable bound is tight.


@claim(of=2)
def bound_is_attained(two: int, m: Annotated[int, counts(1, sized(200, proof=100))]) -> None:
    """Two positive points of weight 1/2 each attain the bound $2(1-ε)^m$ for $ε = 1/2$. Summing
    over the sets drawn is exact, since the learner ignores order and repeats."""
    law = Distribution.uniform([(0, 1), (1, 1)])
    failed = fails(memorising_learner(), law, HALF)
    assert sample_expectation(law, m, failed, sees="set") == two * HALF**m


bound_is_attained.control(
    1, name="counts_one_positive", why="Forgets that either of two points may be the one missed."
)
