"""A computably learnable class may hold an uncomputable hypothesis.

Statement: on the domain ℚ, let $h_c(q) = 1$ when $q > c$. Take each rational cutoff, and the real
$r$ that is the sum of $4^{-(n+1)}$ over the $n$ in the halting set. This class has VC dimension 1.
A total computable ERM, whose cutoffs are rational, learns it properly and agnostically from
`sample_size` examples. Yet $h_r$ decides halting, and so is not computable.

Why: on finitely many points a rational cutoff gives each labelling that a real one does, so an ERM
need never name $r$. The digits of $r$ in base 4 are 0 and 1, so one comparison with a rational
tells each from those before it.

Not checked: distributions of infinite support, which the paper's definition includes and its Fact 8
covers. That the series has a sum, and that a loop which calls a computable function is computable.

Source: our own derivation, which has not been refereed. Kattermann and Krapp, COLT 2026, Question
32, ask whether a computably PAC learnable class can hold an uncomputable hypothesis, and conjecture
that it can't. As we read their definitions, this is such a class. That depends on two of them: the
domain may be any computably encoded countable set (section 2), and only a learner's outputs must be
computable (Definition 6 and Remark 7). The older convention, that each member is computable, rules
the example out. We found no published answer, in a short search.

Uses: effective_vc_dimension, dimension_bounds, shattered_points, halting_undecidable

Contrasts with: no_improper_learner, stump_no_total_learner
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from compac.claims import assume, by_induction, exhibit, lemma, proof, some, steps, unfold, use
from compac.kernel import (
    Distribution,
    Hypothesis,
    Rational,
    Sample,
    empirical_error,
    thresholds,
)
from compac.strategies import Draw, domain, integers, lists, rationals, tuples
from compac.theorems.classical.fundamental_theorem import CONTRACTS
from compac.theorems.computability.halting_undecidable import (
    SMALL_SYSTEM,
    Programs,
    assume_programming_system,
    contrary,
    no_program_decides_halting,
)
from compac.theorems.later_work.effective_vc_dimension import (
    AGNOSTIC,
    beating_a_member_is_enough,
    empirical_error_congruent,
    excess_chance,
    hardest_for,
    is_listed,
)
from compac.theorems.lemmas.dimension_bounds import cutoffs_shatter_at_most_1
from compac.theorems.lemmas.expectations import ZERO, is_distribution
from compac.theorems.lemmas.fitting import Small
from compac.theorems.lemmas.generalisation import CountableClass, points_of
from compac.theorems.lemmas.shattered_points import Size, disagreement_gives_dimension
from compac.theorems.lemmas.shattering import Bits
from compac.theory import best_cutoff, sample_size
from compac.theory.separations import cutoffs_near

# In a proof an unknown `Rational` is any real, so each cutoff here may be r. A proof covers all
# values of a type: the ranges are only those of its plain runs.


@domain("up to three examples on three points, with weights")
def laws(draw: Draw) -> Distribution[tuple[Rational, int]]:
    examples = [(Rational(draw.index(3), 2), draw.index(2)) for _ in range(1 + draw.index(3))]
    return Distribution.weighted((example, 1 + draw.index(3)) for example in examples)


Law = Annotated[Distribution[tuple[Rational, int]], laws()]
Seen = Annotated[Sample[Rational, int], lists(tuples(rationals(), integers(0, 1)), max_size=4)]
Points = Annotated[list[Rational], lists(rationals(), max_size=3)]
Erm = Callable[[Sample[Rational, int]], Rational]
Cutoffs = Callable[[int], Rational]
Threshold = Hypothesis[Rational, int]


def above(cutoff: Rational) -> Threshold:
    return thresholds().hypothesis(cutoff)


@proof(of=above, main=True, using=CONTRACTS)
def class_has_dimension_one(
    hypothesis: Callable[[Rational], Threshold], cutoff: Cutoffs, points: Points, last: Size
) -> None:
    """Any real cutoffs shatter at most one of any points, and do shatter a point between two."""
    assume(last >= 0)
    cls = CountableClass(lambda k: hypothesis(cutoff(k)), last + 1)
    is_between = any(cutoff(0) < x <= cutoff(last) for x in points)
    with steps():
        use(cutoffs_shatter_at_most_1, cls, points, lambda x: x, cutoff)
        if is_between:
            use(disagreement_gives_dimension, cls, points, last)
    assert is_between <= cls.table(last, points).vc_dimension() <= 1


@class_has_dimension_one.control
def faces_away_from_zero(cutoff: Rational) -> Threshold:
    """Lets a threshold face either way, which shatters two points."""
    return lambda x: int(x > cutoff if cutoff >= 0 else x < -cutoff)


class_has_dimension_one.pin(
    cutoff=lambda k: Rational((0, 3, 9, -3)[k % 4]), points=[Rational(2), Rational(4)], last=3
)


@lemma(of=cutoffs_near)
def cutoffs_are_near(near: Callable[[Points], list[Rational]], points: Points) -> None:
    """Each is 0, a point, or 1 less than a point, and all of those are there."""
    cutoffs = near(points)
    assert all(c == 0 or any(c in (x, x - 1) for x in points) for c in cutoffs)
    assert ZERO in cutoffs and all(x in cutoffs and x - 1 in cutoffs for x in points)


def mistakes(cutoff: Rational, sample: Sample[Rational, int]) -> int:
    return empirical_error(above(cutoff), sample)


@lemma(of=mistakes)
def mistakes_is_total(
    mistakes: Callable[[Rational, Seen], int], cutoff: Rational, sample: Seen
) -> None:
    """It has a value."""
    mistakes(cutoff, sample)


@lemma(of=best_cutoff, using=[cutoffs_are_near, mistakes_is_total])
def best_is_best_of_those(erm: Erm, sample: Seen) -> None:
    """The ERM gives one of them, and none makes fewer mistakes."""
    best, cutoffs = erm(sample), cutoffs_near([x for x, _ in sample])
    with steps():
        for c in cutoffs:
            unfold(mistakes, c, sample)
        unfold(mistakes, best, sample)
    assert best in cutoffs
    assert all(mistakes(best, sample) <= mistakes(c, sample) for c in cutoffs)


ERM = *AGNOSTIC, cutoffs_are_near, mistakes_is_total, best_is_best_of_those


@proof(of=best_cutoff, main=True, using=ERM)
def rational_erm_beats_each_real(erm: Erm, sample: Seen, real: Rational) -> None:
    """On any sample the ERM ends. Its cutoff is 0, a point, or 1 less than a point, and so is
    rational. No real cutoff makes fewer mistakes."""
    with steps():
        points = [x for x, _ in sample]
        use(some_cutoff_agrees, points, real)
        twin = some(c for c in cutoffs_near(points) if all((x > c) == (x > real) for x in points))
        use(empirical_error_congruent, above(twin), above(real), list(sample))
        for c in (twin, real, erm(sample)):
            unfold(mistakes, c, sample)
        assert mistakes(twin, sample) == mistakes(real, sample)
    cutoff = erm(sample)
    assert cutoff == 0 or any(cutoff in (x, x - 1) for x, _ in sample)
    assert empirical_error(above(cutoff), sample) <= empirical_error(above(real), sample)


@rational_erm_beats_each_real.control
def tries_only_the_points(sample: Sample[Rational, int]) -> Rational:
    """Has no cutoff below them all, so it can't give each the label 1."""
    cutoffs = [x for x, _ in sample] or [ZERO]
    return min(cutoffs, key=lambda c: mistakes(c, sample))


@proof(of=best_cutoff, main=True, using=ERM)
def rational_erm_learns_each_real(
    erm: Erm, law: Law, m: Size, real: Rational, epsilon: Small, delta: Small
) -> None:
    """From the agnostic `sample_size` for dimension 1 on, whatever the labels, the ERM is within
    $ε$ of any real cutoff with probability $1 - δ$ or more."""
    assume(is_distribution(law) and m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    h = above(real)

    def learn(sample: Sample[Rational, int]) -> Threshold:
        return above(erm(sample))

    with steps():
        cutoffs = cutoffs_near(points_of(law))
        cutoff = in_turn(cutoffs, real)
        cls = CountableClass(lambda k: above(cutoff(k)), len(cutoffs) + 1)
        use(cutoffs_shatter_at_most_1, cls, points_of(law), lambda x: x, cutoff)
        s = hardest_for(learn, h, law, m, cls, epsilon)
        use(rational_erm_beats_each_real, s, real)
        assert empirical_error(learn(s), s) <= empirical_error(h, s)
        assert erm(s) in cutoffs
        exhibit(cutoffs.index(erm(s)))
        assert is_listed(law, cls, learn(s))
        exhibit(len(cutoffs))
        assert is_listed(law, cls, h)
        use(beating_a_member_is_enough, learn, h, law, m, cls, 1, epsilon, delta)
    failure = excess_chance(learn, h, law, m, epsilon)
    assert failure <= delta or m < sample_size(1, epsilon, delta, agnostic=True)


rational_erm_learns_each_real.control(tries_only_the_points)

LOOSE = Rational(9, 10)  # at which 26 examples are enough
rational_erm_learns_each_real.pin(
    law=Distribution.uniform([(LOOSE, 1)]), m=26, real=ZERO, epsilon=LOOSE, delta=LOOSE
)


# The real cutoff.


def weight(n: int) -> Rational:
    return Rational(1, 4) ** (n + 1)


def partial_sum(holds: Bits, terms: int) -> Rational:
    """The first terms of the series of a set."""
    return sum((weight(n) if holds(n) else ZERO for n in range(terms)), ZERO)


def is_near_the_sum(real: Rational, holds: Bits, n: int, terms: int) -> bool:
    """The sum of the series meets this for each n, with any large enough number of terms."""
    return 0 <= n < terms and 6 * abs(real - partial_sum(holds, terms)) < weight(n)


def digit(h: Threshold, n: int) -> bool:
    """Whether n is in the set, from the labels that the threshold gives to n + 1 rationals."""
    known = ZERO
    for i in range(n):
        if h(known + weight(i) / 2) == 0:
            known += weight(i)
    return h(known + weight(n) / 2) == 0


Digit = Callable[[Threshold, int], bool]


@lemma(of=digit)
def digit_is_total(digit: Digit, h: Threshold, n: Size) -> None:
    """It has a value."""
    assume(n >= 0)
    digit(h, n)


@digit_is_total.invariant()
def any_sum_will_do(known: Rational) -> bool:
    return True


@proof(of=digit, main=True)
def real_cutoff_decides_the_set(
    digit: Digit, holds: Bits, real: Small, n: Size, terms: Size
) -> None:
    """For any set of numbers, the threshold at the sum of its series says which are in it."""
    assume(is_near_the_sum(real, holds, n, terms), "the cutoff is the sum")
    with steps():
        for i in range(n + 1):
            use(comparison_tells_a_digit, holds, real, n, terms, i)
    assert digit(above(real), n) == holds(n)


@real_cutoff_decides_the_set.invariant()
def the_digits_so_far_are_right(known: Rational, done: int, holds: Bits) -> bool:
    return known == partial_sum(holds, done)


@real_cutoff_decides_the_set.control
def forgets_the_earlier_digits(h: Threshold, n: int) -> bool:
    """Compares the whole sum with one term."""
    return h(weight(n) / 2) == 0


# The series of the even numbers has the sum 4/15.
real_cutoff_decides_the_set.pin(holds=lambda n: n % 2 == 0, real=Rational(4, 15), n=3, terms=6)


@proof(main=True, using=[digit_is_total])
def no_program_reads_the_halting_cutoff(
    programs: Programs, decider: int, real: Small, terms: Size
) -> None:
    """Let the set be $0′$. Then no program computes what `digit` reads off the threshold, as one
    would if the threshold were computable. Each fails on the number of its contrary."""
    assume_programming_system(programs)
    n = contrary(programs, decider)
    assume(is_near_the_sum(real, programs.halts, n, terms), "the cutoff is the sum")
    with steps():
        use(no_program_decides_halting, programs, decider)
        use(real_cutoff_decides_the_set, lambda p: programs.halts(p), real, n, terms)
    assert not programs.gives(decider, n, int(digit(above(real), n)))


no_program_reads_the_halting_cutoff.without("the cutoff is the sum", "A rational is computable.")

# In this system all programs halt but 0 and 2. The first cutoff is the sum, and the second is not.
for tried in (Rational(13, 192), Rational(1)):
    no_program_reads_the_halting_cutoff.pin(programs=SMALL_SYSTEM, decider=5, real=tried, terms=6)


# The steps.


def in_turn(cutoffs: Sequence[Rational], then: Rational) -> Cutoffs:
    return lambda k: cutoffs[k] if 0 <= k < len(cutoffs) else then


@lemma(using=ERM)
def some_cutoff_agrees(points: Points, real: Rational) -> None:
    """The greatest point up to a real cutoff labels the points alike. If there is none, then 1 less
    than the least does."""
    with steps():
        if any(x <= real for x in points):
            twin = max(x for x in points if x <= real)
        else:
            twin = min(points) - 1 if points else ZERO
        assert twin in cutoffs_near(points) and all((x > twin) == (x > real) for x in points)
    assert any(all((x > c) == (x > real) for x in points) for c in cutoffs_near(points))


@lemma
def comparison_tells_a_digit(holds: Bits, real: Small, n: Size, terms: Size, i: Size) -> None:
    """The terms after any one add up to less than a third of it."""
    assume(is_near_the_sum(real, holds, n, terms) and 0 <= i <= n)

    def tail(k: int) -> Rational:
        return partial_sum(holds, i + 1 + k) - partial_sum(holds, i + 1)

    with steps():
        assert by_induction(lambda k: 0 < weight(i + k) <= weight(i), n - i)
        assert by_induction(lambda k: 0 <= 3 * tail(k) <= weight(i) - weight(i + k), terms - i - 1)
    assert (partial_sum(holds, i) + weight(i) / 2 <= real) == holds(i)
