"""The step learner.

Statement: on the domain $ℝ∖ℚ$, the first cutoff $q$, in a computable list of $ℚ$, for which $x > q$
labels a sample without a mistake is a proper ERM for thresholds, computable in the realizable case.
It is a PAC learner: with probability 1 it answers, and from `sample_size` for dimension 1 on, it
errs by $ε$ or more with probability at most $δ$.

Why: an irrational point differs from each cutoff, so every comparison ends. A realizable
sample leaves a gap between its two labels, and the gap holds a rational. The rational cutoffs are a
countable class of VC dimension 1, so one that fits seldom errs.

Not checked: that it is the search over ideal points for this class, and the sharper bound
$2(1-ε)^m - (1-2ε)^m$, are only tested. Distributions of infinite support: `every_distribution`
bounds the chance that any cutoff fits and errs, but the step from there to this learner is not
proved. The talk takes the computable reals for cutoffs and all other reals for points. No program's
input lies in that domain, so the same learner runs here on irrational points.

Source: the talk, the algorithm for the step class. The bounds are our own derivation.

Uses: rational_list, dimension_bounds, fitting
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from compac.claims import (
    answer,
    assume,
    claim,
    every,
    exhibit,
    lemma,
    proof,
    some,
    steps,
    telling,
    use,
)
from compac.kernel import (
    NATURALS,
    RATIONALS,
    Distribution,
    Done,
    Hypothesis,
    Name,
    Outcome,
    Pending,
    Rational,
    Sample,
    failure_probability,
    ideal_point_erm,
    sample_expectation,
    thresholds,
    tolerance,
    true_error,
)
from compac.strategies import (
    Draw,
    Problem,
    RealPoint,
    Surd,
    counts,
    domain,
    indices,
    integers,
    large_cases,
    lists,
    realizable_samples,
    sampled_from,
    sized,
    threshold_problems,
    threshold_setting,
    tuples,
)
from compac.theorems.contracts.name_laws import reading_order_has_each_precision
from compac.theorems.contracts.rational_laws import precision_for, tolerance_is_positive
from compac.theorems.lemmas.dimension_bounds import cutoffs_shatter_at_most_1
from compac.theorems.lemmas.errors import empirical_error_zero_iff
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.fitting import PAC, Small, fitting_is_enough, hardest_sample
from compac.theorems.lemmas.generalisation import CountableClass, fits_but_errs, points_of
from compac.theorems.lemmas.probability import chance_bounds, indicator, sample_where
from compac.theorems.lemmas.rational_list import (
    being_a_fraction_is_total,
    each_item_is_a_fraction,
    is_fraction,
    the_list_is_dense,
)
from compac.theory import NamedPoint, sample_size, step_learner, threshold_bound
from compac.theory.standard_learners import side_of

NamedSample = Sample[Name[Rational], int]
Learner = Callable[[NamedSample, int], Outcome[Rational]]
Examples = Annotated[
    Sequence[tuple[NamedPoint[Rational], int]], threshold_problems().map(lambda p: p.examples)
]
"""Any labelled reals, each with a name: in a proof a `Rational` stands for any real, and a domain
is only for plain runs. `tolerance(n)` is $2^{-n}$."""

Cutoff = Annotated[Rational, indices(6).map(RATIONALS)]
Few = Annotated[int, integers(0, 3)]
Fine = Annotated[int, integers(4, 12)]


def names_of(examples: Examples) -> NamedSample:
    """The sample that the learner sees, given that its labels are bits and its names are true."""
    assume(all(y in (0, 1) for _, y in examples), "each label is 0 or 1")
    assume(
        all(abs(x.name(n) - x.point) < tolerance(n) for x, _ in examples for n in every(NATURALS)),
        "each name is a name of its point",
    )
    return [(x.name, y) for x, y in examples]


def separates(cutoff: Rational, examples: Examples) -> bool:
    return all((x.point > cutoff) == y for x, y in examples)


def a_rational_that_fits(examples: Examples, target: Rational) -> int:
    """The position of one between a cutoff that fits and the points above it."""
    room = min((x.point - target for x, y in examples if y == 1), default=ONE)
    use(the_list_is_dense, target, target + room)
    return some(k for k in every(NATURALS) if target < RATIONALS(k) < target + room)


@lemma(of=side_of, using=[tolerance_is_positive, reading_order_has_each_precision])
def side_is_that_of_a_clear_entry(
    side: Callable[[Name[Rational], Rational, int], int | None],
    x: Name[Rational],
    cutoff: Rational,
    fuel: int,
) -> None:
    """The learner's comparison gives the side of an entry that is its tolerance or more from the
    cutoff. If no entry below the fuel is, it gives nothing."""
    assume(fuel >= 0)
    found = side(x, cutoff, fuel)
    if found is None:
        assert all(abs(x(n) - cutoff) < tolerance(n) for n in range(fuel))
    else:
        assert found in (0, 1)
        assert any((x(n) - cutoff if found else cutoff - x(n)) >= tolerance(n) for n in range(fuel))


@lemma(of=step_learner, using=[side_is_that_of_a_clear_entry])
def step_learner_is_total(step: Learner, sample: NamedSample, fuel: int) -> None:
    """It raises nothing on bits. As a contract, this keeps its loop from the solver."""
    assume(all(y in (0, 1) for _, y in sample) and fuel >= 0)
    step(sample, fuel)


SIDES = tolerance_is_positive, side_is_that_of_a_clear_entry, being_a_fraction_is_total


@proof(of=step_learner, main=True, using=SIDES)
def answer_is_the_first_cutoff_that_fits(step: Learner, examples: Examples, fuel: int) -> None:
    """An answer makes no mistake on the points themselves, and each earlier rational makes one."""
    sample = names_of(examples)
    assume(fuel >= 0)
    found = step(sample, fuel)
    if isinstance(found, Done):
        assert separates(found.value, examples)
        assert any(
            RATIONALS(k) == found.value
            and not any(separates(RATIONALS(j), examples) for j in range(k))
            for k in range(fuel)
        )


@answer_is_the_first_cutoff_that_fits.control
def minds_only_the_positives(sample: NamedSample, fuel: int) -> Outcome[Rational]:
    """Checks that each 1 lies above the cutoff, and forgets the 0s."""
    return step_learner([(x, y) for x, y in sample if y == 1], fuel)


@proof(of=step_learner, main=True, using=[*SIDES, step_learner_is_total])
def it_halts_whenever_a_real_cutoff_fits(step: Learner, examples: Examples, target: Cutoff) -> None:
    """If any real cutoff fits a sample, then from some fuel on the learner answers, unless a point
    is rational."""
    sample = names_of(examples)
    assume(separates(target, examples), "the target fits")
    has_a_rational = any(is_fraction(x.point) for x, _ in examples)

    def is_enough(fuel: int) -> bool:
        return all(isinstance(step(sample, n), Done) for n in every(NATURALS) if n >= fuel)

    with steps():
        if not has_a_rational:
            fit = a_rational_that_fits(examples, target)
            for k in range(fit + 1):
                use(each_item_is_a_fraction, k)
            gaps = [abs(x.point - RATIONALS(k)) / 2 for k in range(fit + 1) for x, _ in examples]
            fine = precision_for(min(gaps, default=ONE))
            for more in every(NATURALS):
                if more > max(fit, fine):
                    use(it_halts_past_a_clear_fit, examples, fit, fine, more)
                    assert isinstance(step(sample, more), Done)
            exhibit(max(fit, fine) + 1)
            assert any(map(is_enough, every(NATURALS)))
    assert any(map(is_enough, every(NATURALS))) or has_a_rational


@it_halts_whenever_a_real_cutoff_fits.control
def waits_for_an_example(sample: NamedSample, fuel: int) -> Outcome[Rational]:
    """Never answers on the empty sample, which is the only plain one with no rational point."""
    return step_learner(sample, fuel) if sample else Pending()


Example = tuple[Rational, int]
Naming = Annotated[
    Callable[[Rational], Name[Rational]], sampled_from([Name.constant], "exact names")
]


def threshold(cutoff: Rational) -> Hypothesis[Rational, int]:
    return lambda x: int(x > cutoff)


def run(step: Learner, name: Naming, sample: list[Example], fuel: int) -> Outcome[Rational]:
    """The learner sees only names. A label that is no bit gets no answer."""
    names = [(name(x), y) for x, y in sample]
    return step(names, fuel) if all(y in (0, 1) for _, y in sample) else Pending()


@domain("equal weights on up to three of ±1/7, ±2/7 and ±3/7, labelled by the cutoff 0")
def laws(draw: Draw) -> Distribution[Example]:
    points = [Rational(draw.choice((1, -1, 2, -2, 3, -3)), 7) for _ in range(1 + draw.index(3))]
    return Distribution.uniform((x, int(x > 0)) for x in points)


Law = Annotated[Distribution[Example], laws()]


@proof(of=step_learner, main=True, using=[*SIDES, *PAC, step_learner_is_total])
def the_step_learner_is_pac(
    step: Learner,
    law: Law,
    name: Naming,
    target: Cutoff,
    m: Few,
    epsilon: Small,
    delta: Small,
    fuel: Fine,
) -> None:
    """Let a real cutoff label the atoms of a distribution. From `sample_size` on, whatever its
    fuel, the learner gives an answer that errs by $ε$ or more with probability at most $δ$. With
    probability 1 it answers, unless an atom is rational."""

    def named(sample: Sequence[Example]) -> Examples:
        return [(NamedPoint(x, name(x)), y) for x, y in sample]

    names_of(named(law.support))
    assume(is_distribution(law), "the weights are positive and sum to 1")
    assume(separates(target, named(law.support)), "the target gives each atom its label")
    assume(m >= 0 and fuel >= 0 and 0 < epsilon < 1 and 0 < delta < 1)

    def errs(sample: list[Example]) -> bool:
        answers = [one.value for one in [run(step, name, sample, fuel)] if isinstance(one, Done)]
        return any(true_error(threshold(cutoff), law) >= epsilon for cutoff in answers)

    def never_answers(sample: list[Example]) -> bool:
        return not any(isinstance(run(step, name, sample, n), Done) for n in every(NATURALS))

    def is_an_atom(example: Example) -> bool:
        return example in law.support

    with steps():
        cls = CountableClass(lambda k: threshold(RATIONALS(abs(k))), is_infinite=True)
        use(
            cutoffs_shatter_at_most_1, cls, points_of(law), lambda x: x, lambda k: RATIONALS(abs(k))
        )
        hardest = hardest_sample(law, m, cls, epsilon, errs, is_an_atom)
        use(answer_is_the_first_cutoff_that_fits, named(hardest), fuel)
        if isinstance(found := run(step, name, hardest, fuel), Done):
            k = some(k for k in range(fuel) if RATIONALS(k) == found.value)
            use(empirical_error_zero_iff, cls.member(k), hardest)
            assert not errs(hardest) or fits_but_errs(law, epsilon)(cls.member(k), hardest)
        use(fitting_is_enough, law, m, cls, 1, epsilon, delta, errs, is_an_atom)
    assert sample_expectation(law, m, errs) <= delta or m < sample_size(1, epsilon, delta)

    is_irrational = not any(is_fraction(x) for x, _ in law.support)
    with steps():
        sample = sample_where(law, m, (ONE, indicator(never_answers)), each=is_an_atom)
        use(it_halts_whenever_a_real_cutoff_fits, named(sample), target)
        use(chance_bounds, law, m, never_answers)
        assert not (is_irrational and never_answers(sample))
    assert not is_irrational or sample_expectation(law, m, never_answers) == 0


the_step_learner_is_pac.control(minds_only_the_positives)

NEAR_ZERO = NamedPoint(Rational(1, 16), Name.constant(Rational(1, 16)))
answer_is_the_first_cutoff_that_fits.pin(examples=((NEAR_ZERO, 0),), fuel=6)
for few in ((NEAR_ZERO, 1),), ():
    it_halts_whenever_a_real_cutoff_fits.pin(examples=few, target=Rational(0))
the_step_learner_is_pac.pin(
    law=Distribution.uniform([(ONE / 16, 0)]),
    name=Name.constant,
    target=ONE,
    m=9,
    epsilon=ONE / 2,
    delta=ONE / 2,
    fuel=6,
)


@proof(of=step_learner, using=SIDES)
def it_halts_past_a_clear_fit(
    step: Learner, examples: Examples, fit: Few, fine: Fine, fuel: Fine
) -> None:
    """The learner answers once its fuel reaches a rational that fits, and a precision that sets
    each point apart from the rationals up to there."""
    sample, tried = names_of(examples), range(fit + 1)
    assume(0 <= fit < fuel and 0 <= fine < fuel and separates(RATIONALS(fit), examples))
    assume(
        all(abs(x.point - RATIONALS(k)) > 2 * tolerance(fine) for k in tried for x, _ in examples)
    )
    with steps():
        assert all(abs(x(fine) - RATIONALS(k)) >= tolerance(fine) for k in tried for x, _ in sample)
        assert all(
            side_of(x.name, RATIONALS(k), fuel) == int(x.point > RATIONALS(k))
            for k in tried
            for x, _ in examples
        )
    assert isinstance(step(sample, fuel), Done)


@it_halts_past_a_clear_fit.control
def gives_up_after_three(sample: NamedSample, fuel: int) -> Outcome[Rational]:
    """Tries three cutoffs and reads three entries, whatever its fuel."""
    return step_learner(sample, 3)


it_halts_past_a_clear_fit.pin(examples=((NEAR_ZERO, 0),), fit=1, fine=6, fuel=7)


# The same learner on irrational points, against the generic search and a sharper bound.

THRESHOLDS, ROOT_TWO = threshold_setting(), Surd(Rational(0), (Rational(1),))
SAMPLES = realizable_samples(THRESHOLDS, max_size=sized(10, proof=2), reach=sized(300, proof=16))
"""Up to `max_size` labelled points that some q among the first `reach` rationals fits, and fuel to
get there. A search takes the points q ± √2/2^k, for k up to 40, or 3,000 in a few large cases.
Exhaustive checking takes any multiples of 1/1200 that are 1/120 or more from the first 23
rationals. Names are off by up to 99% of the tolerance, and `variant=1` negates those errors."""


@claim(of=step_learner)
def separates_the_labels_as_the_generic_search_does(
    step: Learner, problem: Annotated[Problem[Rational], SAMPLES]
) -> None:
    """On a realizable sample the step learner halts. Its cutoff lies above each 0 and below each 1,
    and is the one that the search over ideal points finds from other names."""
    outcome = step(problem.named(), problem.fuel)
    assert isinstance(outcome, Done), "the fuel reaches a cutoff that fits"
    cutoff = outcome.value
    telling(cutoff != 0)
    for point, label in problem.examples:
        assert point.value > cutoff if label == 1 else point.value < cutoff
    other_names = problem.named(variant=1)
    assert cutoff == answer(ideal_point_erm(thresholds(), other_names, problem.fuel)).value


separates_the_labels_as_the_generic_search_does.control(minds_only_the_positives)

ATOMS = tuples(counts(0, 3), counts(1, sized(4, proof=1)))
"""The number of an atom, and its weight."""


@claim(of=partial(threshold_bound, 2))
def failure_probability_le_bound(
    bound: Callable[[Rational, int], Rational],
    atoms: Annotated[list[tuple[int, int]], lists(ATOMS, min_size=2, max_size=sized(4, proof=3))],
    last_zero: Annotated[int, counts(0, 3)],
    m: Annotated[int, counts(1, sized(20, proof=4))],
    blocks: Annotated[int, counts(2, 4)],
) -> None:
    """On $m$ examples the step learner has error $ε = 1/blocks$ or more with probability at most
    the bound $2(1-ε)^m - (1-2ε)^m$, the chance of missing one of two given blocks of weight $ε$.

    Atom $k$ lies at $(k + 1)√2/4$, and those up to `last_zero` have the label 0. Each event
    depends only on the set that is drawn, so `sees="set"` is exact.
    """
    epsilon = Rational(1, blocks)
    names = [RealPoint(ROOT_TWO * Rational(k + 1, 4)).name() for k in range(4)]
    distribution = Distribution.weighted(((k, int(k > last_zero)), w) for k, w in atoms)

    def learn(sample: Sample[int, int]) -> Callable[[int], int]:
        cutoff = answer(step_learner([(names[k], y) for k, y in sample], 30))
        return lambda k: answer(thresholds().evaluate(cutoff, names[k], 30))

    failure = failure_probability(
        learn, distribution, m, lambda error: error >= epsilon, sees="set"
    )
    telling(failure > 0)
    assert failure <= bound(epsilon, m)
    uniform = Distribution.uniform(range(blocks))  # blocks 0 and 1 lie beside the target
    missed = sample_expectation(uniform, m, lambda seen: int(not {0, 1} <= set(seen)), sees="set")
    assert bound(epsilon, m) == missed


@failure_probability_le_bound.control
def only_one_side_counts(epsilon: Rational, m: int) -> Rational:
    """The bound (1 - ε)^m of the learner that cuts at the greatest 0, which errs on one side."""
    return threshold_bound(1, epsilon, m)


# How wide the gap is, and how soon a comparison ends.


def margin_of(cutoff: Rational, sample: NamedSample) -> Rational:
    """How far every example is certain to be from a cutoff, read at precision 128."""
    return min(abs(x(128) - cutoff) for x, _ in sample) - tolerance(128)


@claim(of=margin_of, no_crosshair="it multiplies an unknown by √2")
def fitting_cutoffs_form_an_open_set(
    margin: Callable[[Rational, NamedSample], Rational],
    # Just SAMPLES, but with no large cases: their gaps can be below 2^-128.
    problem: Annotated[Problem[Rational], large_cases(SAMPLES, turns=1)],
) -> None:
    """The cutoff that the learner finds has a positive margin. The irrational cutoffs just inside
    that distance both fit, and one of those just outside it doesn't."""
    assume(len(problem.examples) > 0)
    cutoff = answer(step_learner(problem.named(), problem.fuel))
    radius = margin(cutoff, problem.named())

    def both_fit(share: Rational) -> bool:
        nearby = (ROOT_TWO * (side * share * radius) + cutoff for side in (1, -1))
        return all(THRESHOLDS.fitted_by(index, problem.examples) for index in nearby)

    assert radius > 0
    assert both_fit(Rational(7, 10)), "7/10·√2 is just below 1"
    assert not both_fit(Rational(5, 7)), "and 5/7·√2 is just above"


@fitting_cutoffs_form_an_open_set.control
def looks_at_the_first_example(cutoff: Rational, sample: NamedSample) -> Rational:
    """Takes one example's margin for the whole sample's."""
    return margin_of(cutoff, sample[:1])


def liouville_precision(a: int, b: int, c: int, cutoff: Rational) -> int:
    """A precision that tells the irrational (a + b√2)/c from the cutoff p/r.

    With u = ra - pc and v = rb, |u² - 2v²| ≥ 1, so the two differ by 1/(cr(|u| + 2|v|)) or more.
    """
    p, r = cutoff.numerator, cutoff.denominator
    return (2 * c * r * (abs(r * a - p * c) + 2 * abs(r * b)) - 1).bit_length()


@claim(of=liouville_precision)
def known_precision_settles_each_comparison(
    precision: Callable[[int, int, int, Rational], int],
    power: Annotated[int, counts(0, 6)],
    c: Annotated[int, counts(1, sized(10, proof=4))],
    cutoff: Annotated[Rational, counts(0, sized(30, proof=6)).map(RATIONALS)],
    error: Annotated[int, sampled_from((99, -99), "a name that is 99% too high or too low")],
) -> None:
    """That precision settles on which side of a rational cutoff $(a + b√2)/c$ lies. At the cutoff 0
    it is within five bits of tight.

    Here $a + b√2$ is $√2$, or a positive power of $√2 - 1$, which is as near 0 as its size allows.
    """
    numerator = (ROOT_TWO - 1) ** power if power else ROOT_TWO
    a, b = numerator.rational.numerator, numerator.roots[0].numerator
    x = RealPoint(numerator * Rational(1, c), (error,))
    fuel = precision(a, b, c, cutoff) + 1
    assert thresholds().evaluate(cutoff, x.name(), fuel) == Done(int(x.value > cutoff))
    assert cutoff != 0 or abs(x.value) < 24 * tolerance(fuel), "these points all but attain it"


@known_precision_settles_each_comparison.control
def counts_only_denominators(a: int, b: int, c: int, cutoff: Rational) -> int:
    """Uses the gap 1/(cr) between two rationals, though one of the two is not."""
    return (2 * c * cutoff.denominator).bit_length()
