"""The upper bounds of the fundamental theorem, for every distribution.

Statement: let a countable class have the labels 0 and 1, and VC dimension at most $d$. Take any
distribution, continuous or not, under which each member's mistakes are measurable. On $m$ examples,
some member fits and yet has a true error of $ε$ or more with probability at most
$Φ(2m, d)/(1 + ε)^m$. Some member's share of mistakes is $ε/2$ or more from its true error with
probability at most $2Φ(2m, d)/(1 + ε²/4)^m$. From `sample_size` on, each is at most $δ$. The ideal
points of a presentation with two labels and that dimension are such a class.

Why: whether one of the first $n$ members misleads depends only on which of them get each example
wrong. That puts the examples in finitely many cells, so the bound for finite support applies, and
it doesn't mention $n$. The event for the whole class is the rising union of these.

Not checked: two facts of measure theory, which are granted: push-forward, and continuity from
below. Uncountable classes, whose events may not be measurable. The step from these two events to
the failure of a given learner, which is proved only for finite support.

Source: our own derivation. Both facts are in Billingsley, "Probability and Measure", sections 2
and 13, cited second-hand.

Uses: generalisation, sample_sizes
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from compac.claims import assume, every, granted, lemma, proof, steps, unfold, use
from compac.kernel import (
    NATURALS,
    Distribution,
    Rational,
    empirical_error,
    sample_expectation,
    true_error,
    zero_one_loss,
)
from compac.strategies import Draw, domain
from compac.theorems.classical.fundamental_theorem import (
    ALL_FOUR,
    FAIR,
    FROM_ONE,
    HALVES,
    ONLY_0,
    SURE,
    TWO_POINTS,
    takes_the_realizable_size,
)
from compac.theorems.lemmas import scaling_monotone
from compac.theorems.lemmas.binomials import Count
from compac.theorems.lemmas.errors import Example, Examples, Guess, Point
from compac.theorems.lemmas.expectations import ONE, is_distribution
from compac.theorems.lemmas.fitting import PAC, Small, halving_both_sides
from compac.theorems.lemmas.generalisation import (
    Class,
    CountableClass,
    a_fit_seldom_errs,
    deviates,
    errors_seldom_deviate,
    fits_but_errs,
    points_of,
)
from compac.theorems.lemmas.probability import Size, indicator, sample_where
from compac.theorems.lemmas.sample_sizes import SampleSize, enough_makes_it_small
from compac.theory import sample_size, sauer_bound

Cell: TypeAlias = list[int]
Event: TypeAlias = Callable[[Examples], bool]
Misleads: TypeAlias = Callable[[Rational, int, int], bool]
"""Whether a true error is at odds with so many mistakes on so many examples."""


@dataclass(frozen=True)
class Measure:
    """A probability measure P on examples. Nothing is known of it but the two granted facts.

    `mean(f)` is the integral of f, and `chance(m, event)` is Pᵐ of the event. For a map with
    finitely many values, `image(cell)` has one example from each cell of positive probability, with
    that probability for its weight.
    """

    mean: Callable[[Callable[[Example], int]], Rational]
    chance: Callable[[int, Event], Rational]
    image: Callable[[Callable[[Example], Cell]], Distribution[Example]]

    def true_error(self, h: Guess) -> Rational:
        return self.mean(lambda z: zero_one_loss(h, z[0], z[1]))

    def some_member(self, cls: Class, m: int, misleads: Misleads) -> Rational:
        """The probability that some member misleads on m examples."""

        def event(sample: Examples) -> bool:
            members = map(cls.member, cls.positions())
            return any(misleads(self.true_error(h), empirical_error(h, sample), m) for h in members)

        return self.chance(m, event)


def of_finite_support(law: Distribution[Example]) -> Measure:
    def image(cell: Callable[[Example], Cell]) -> Distribution[Example]:
        chosen = {tuple(cell(z)): z for z in law.support}
        return Distribution(tuple((chosen[tuple(cell(z))], weight) for z, weight in law.atoms))

    return Measure(law.expectation, lambda m, event: sample_expectation(law, m, event), image)


@domain("measures on up to three examples")
def _measures(draw: Draw) -> Measure:
    atoms = [((Point(k), draw.index(2)), 1 + draw.index(3)) for k in range(1 + draw.index(3))]
    return of_finite_support(Distribution.weighted(atoms))


AnyMeasure: TypeAlias = Annotated[Measure, _measures()]
"""Any measure. Only its plain runs have finite support."""


def mistakes_up_to(cls: Class, last: int) -> Callable[[Example], Cell]:
    """The cell of an example: which of the members up to that position get it wrong."""
    return lambda z: [zero_one_loss(cls.member(k), z[0], z[1]) for k in range(last + 1)]


def has_dimension_at_most(measure: Measure, cls: Class, d: int, last: int) -> bool:
    """It has two labels and that VC dimension, on the points that stand for some cells."""
    points = points_of(measure.image(mistakes_up_to(cls, last)))
    return cls.is_binary(points) and cls.has_dimension_at_most(d, points)


@lemma(of=has_dimension_at_most, using=PAC)
def dimension_test_is_total(
    test: Callable[[Measure, Class, int, int], bool],
    measure: AnyMeasure,
    cls: Class,
    d: Count,
    last: Count,
) -> None:
    """As a contract, it keeps its quantifiers from the solver."""
    test(measure, cls, d, last)


CONTRACTS = *PAC, dimension_test_is_total


def assume_dimension(measure: Measure, cls: Class, d: int) -> None:
    assume(cls.has(0) and d >= 0, "the class has a member")
    assume(
        all(has_dimension_at_most(measure, cls, d, last) for last in cls.positions()),
        "its VC dimension is at most d",
    )


def fits_and_errs(epsilon: Rational) -> Misleads:
    return lambda error, mistakes, m: mistakes == 0 and error >= epsilon


def is_far(gap: Rational) -> Misleads:
    return lambda error, mistakes, m: not m * (error - gap) < mistakes < m * (error + gap)


@proof(main=True, using=CONTRACTS)
def a_fit_seldom_errs_under_any_measure(
    measure: AnyMeasure, m: Size, cls: Class, d: Count, epsilon: Small, delta: Small
) -> None:
    """Some member fits and yet errs by $ε$ with probability at most $Φ(2m, d)/(1 + ε)^m$. From
    `sample_size` on, that is at most $δ$."""
    assume_dimension(measure, cls, d)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    failure = measure.some_member(cls, m, fits_and_errs(epsilon))
    gain, most = (1 + epsilon) ** m, sauer_bound(2 * m, d)
    with steps():
        for last in cls.positions():
            use(first_fits_seldom_err, measure, m, cls, d, last, epsilon)
        use(bound_passes_to_the_union, measure, m, cls, fits_and_errs(epsilon), gain, most)
        use(enough_makes_it_small, failure, d, epsilon, delta, m)
    assert failure * gain <= most
    assert failure <= delta or m < sample_size(d, epsilon, delta)


a_fit_seldom_errs_under_any_measure.without("its VC dimension is at most d", "A rich class fits.")


@proof(of=sample_size, main=True, using=CONTRACTS)
def errors_converge_under_any_measure(
    size: SampleSize,
    measure: AnyMeasure,
    m: Size,
    cls: Class,
    d: Count,
    epsilon: Small,
    delta: Small,
) -> None:
    """Some member's share of mistakes is $ε/2$ from its true error with probability at most
    $2Φ(2m, d)/(1 + ε²/4)^m$. From the agnostic `sample_size` on, that is at most $δ$."""
    assume_dimension(measure, cls, d)
    assume(m >= 0 and 0 < epsilon < 1 and 0 < delta < 1)
    failure, most = measure.some_member(cls, m, is_far(epsilon / 2)), sauer_bound(2 * m, d)
    with steps():
        gain = (1 + epsilon / 2 * (epsilon / 2)) ** m
        for last in cls.positions():
            use(first_errors_seldom_deviate, measure, m, cls, d, last, epsilon / 2)
        use(bound_passes_to_the_union, measure, m, cls, is_far(epsilon / 2), gain, 2 * most)
        use(halving_both_sides, failure, epsilon, m, most)
        use(enough_makes_it_small, failure / 2, d, epsilon * epsilon / 4, delta / 2, m)
    assert failure * (1 + epsilon * epsilon / 4) ** m <= 2 * most
    assert failure <= delta or m < size(d, epsilon, delta, agnostic=True)


errors_converge_under_any_measure.control(takes_the_realizable_size)

# Cases that are large enough for `sample_size`. The class is the two constant hypotheses.

a_fit_seldom_errs_under_any_measure.pin(measure=of_finite_support(TWO_POINTS), m=9, **HALVES)
errors_converge_under_any_measure.pin(measure=of_finite_support(SURE), m=120, **HALVES)

# Cases that refute the controls.
a_fit_seldom_errs_under_any_measure.pin(
    measure=of_finite_support(TWO_POINTS), cls=ALL_FOUR, **FROM_ONE
)
errors_converge_under_any_measure.pin(measure=of_finite_support(FAIR), cls=ONLY_0, **FROM_ONE)


# The two granted facts.


def grant_push_forward(
    measure: Measure,
    m: int,
    cell: Callable[[Example], Cell],
    count: int,
    value: Callable[[int, Cell], int],
    event: Callable[[list[Cell]], bool],
) -> None:
    """Some values and an event that depend only on cells have the same means under the image."""
    law = measure.image(cell)

    def keeps_its_mean(k: int) -> bool:
        return measure.mean(lambda z: value(k, cell(z))) == law.expectation(
            lambda z: value(k, cell(z))
        )

    def happens(sample: Examples) -> bool:
        return event([cell(z) for z in sample])

    granted(
        is_distribution(law)
        and all(map(keeps_its_mean, range(count)))
        and measure.chance(m, happens) == sample_expectation(law, m, happens),
        "push-forward: along a map with finitely many values, a measure and its powers have images "
        "of finite support, which give functions of those values the same means",
    )


def grant_continuity(
    measure: Measure, m: int, events: Callable[[int, Examples], bool], bound: Rational
) -> None:
    def up_to(last: int) -> Rational:
        return measure.chance(m, lambda s: any(events(k, s) for k in range(last + 1)))

    union = measure.chance(m, lambda s: any(events(k, s) for k in every(NATURALS)))
    granted(
        union <= bound or any(up_to(last) > bound for last in every(NATURALS)),
        "continuity from below: a countable union is no likelier than a bound on its finite parts",
    )


# The steps.


def first(cls: Class, last: int) -> Class:
    return CountableClass(cls.member, last + 1)


@lemma(using=PAC)
def first_members_see_only_cells(
    measure: AnyMeasure, m: Size, cls: Class, last: Count, misleads: Misleads
) -> None:
    """Finitely many members mislead no more often than under a distribution of finite support."""
    assume(m >= 0 and cls.has(last))
    cell = mistakes_up_to(cls, last)
    law = measure.image(cell)

    def of_cells(cells: list[Cell]) -> bool:
        return any(
            misleads(measure.true_error(cls.member(k)), sum(one[k] for one in cells), m)
            for k in range(last + 1)
        )

    grant_push_forward(measure, m, cell, last + 1, lambda k, one: one[k], of_cells)
    event = cls.some_member(
        lambda h, s: misleads(true_error(h, law), empirical_error(h, s), len(s))
    )
    with steps():
        for k in range(last + 1):
            assert measure.true_error(cls.member(k)) == true_error(cls.member(k), law)
        under_p: Callable[[Examples], Rational] = indicator(lambda s: of_cells(list(map(cell, s))))
        sample_where(law, m, (ONE, under_p), (-ONE, indicator(event)))
    assert is_distribution(law)
    assert measure.some_member(first(cls, last), m, misleads) <= sample_expectation(law, m, event)


@lemma(using=CONTRACTS)
def first_fits_seldom_err(
    measure: AnyMeasure, m: Size, cls: Class, d: Count, last: Count, epsilon: Small
) -> None:
    """The realizable bound, for the members up to any position."""
    assume(m >= 0 and d >= 0 and epsilon >= 0 and cls.has(last))
    assume(has_dimension_at_most(measure, cls, d, last))
    gain = (1 + epsilon) ** m
    failure = measure.some_member(first(cls, last), m, fits_and_errs(epsilon))
    with steps():
        unfold(has_dimension_at_most, measure, cls, d, last)
        law = measure.image(mistakes_up_to(cls, last))
        use(first_members_see_only_cells, measure, m, cls, last, fits_and_errs(epsilon))
        use(a_fit_seldom_errs, law, m, cls, d, epsilon)
        event = cls.some_member(fits_but_errs(law, epsilon))
        use(scaling_monotone, failure, sample_expectation(law, m, event), gain)
    assert failure * gain <= sauer_bound(2 * m, d)


@lemma(using=CONTRACTS)
def first_errors_seldom_deviate(
    measure: AnyMeasure, m: Size, cls: Class, d: Count, last: Count, gap: Small
) -> None:
    """The bound on a deviation, for the members up to any position."""
    assume(m >= 0 and d >= 0 and 0 < 2 * gap <= 1 and cls.has(last))
    assume(has_dimension_at_most(measure, cls, d, last))
    gain = (1 + gap * gap) ** m
    failure = measure.some_member(first(cls, last), m, is_far(gap))
    with steps():
        unfold(has_dimension_at_most, measure, cls, d, last)
        law = measure.image(mistakes_up_to(cls, last))
        use(first_members_see_only_cells, measure, m, cls, last, is_far(gap))
        use(errors_seldom_deviate, law, m, cls, d, gap)
        event = cls.some_member(deviates(law, gap))
        use(scaling_monotone, failure, sample_expectation(law, m, event), gain)
    assert failure * gain <= 2 * sauer_bound(2 * m, d)


@lemma
def bound_passes_to_the_union(
    measure: AnyMeasure, m: Size, cls: Class, misleads: Misleads, gain: Rational, most: Rational
) -> None:
    """A bound that holds for the members up to each position holds for the whole class."""
    assume(cls.has(0) and gain > 0)

    def up_to(last: int) -> Rational:
        return measure.some_member(first(cls, last), m, misleads)

    def event(k: int, sample: Examples) -> bool:
        h = cls.member(k)
        return misleads(measure.true_error(h), empirical_error(h, sample), m)

    assume(all(up_to(last) * gain <= most for last in cls.positions()))
    if cls.is_infinite:
        grant_continuity(measure, m, event, most / gain)
    with steps():
        assert all(up_to(last) <= most / gain for last in cls.positions())
        assert cls.is_infinite or up_to(cls.size - 1) * gain <= most
    assert measure.some_member(cls, m, misleads) * gain <= most
