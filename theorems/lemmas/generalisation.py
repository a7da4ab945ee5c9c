r"""How seldom a sample misleads about a countable class.

Statement: let a class have the labels 0 and 1, and VC dimension at most $d$. Some member fits $m$
examples and has a true error of $ε$ or more with chance at most $Φ(2m, d)/(1 + ε)^m$. Some member's
share of mistakes is $g$ or more from its true error with chance at most $2Φ(2m, d)/(1 + g^2)^m$.

Why: a bet on such a member would multiply one's wealth by that power, and no choice of a member
makes the mean wealth more than $Φ(2m, d)$. Finitely many members do all that the whole class does.

Not checked: distributions of infinite support, which `every_distribution` has.

Source: the bounds are of the form of Vapnik and Chervonenkis's. The constants are our own.

Uses: bets, errors, symmetrization
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeAlias, TypeVar

from compac.claims import assume, by_induction, every, lemma, some, steps, use
from compac.kernel import (
    NATURALS,
    Distribution,
    FiniteClass,
    Hypothesis,
    Rational,
    empirical_error,
    sample_expectation,
    true_error,
    zero_one_loss,
)
from compac.strategies import Draw, domain
from compac.theorems.lemmas.bets import (
    Share,
    hits,
    product_at_least,
    straying_makes_wealth,
    strays,
    wealth_is_not_negative,
)
from compac.theorems.lemmas.binomials import Count, phi, phi_monotone, sauer_bound_is_phi
from compac.theorems.lemmas.errors import (
    Example,
    Examples,
    Point,
    Source,
    empirical_error_zero_iff,
    loss,
    true_error_is_mean_loss,
)
from compac.theorems.lemmas.expectations import ONE, expect, expectation_monotone, is_distribution
from compac.theorems.lemmas.families import CUTS, Family, cuts_le_phi
from compac.theorems.lemmas.powers import scaling_monotone
from compac.theorems.lemmas.probability import (
    MEANS,
    Size,
    indicator,
    markov,
    mean,
    poorest,
    sample_where,
    union_is_reached,
)
from compac.theorems.lemmas.shattering import DIMENSION
from compac.theorems.lemmas.symmetrization import (
    Stake,
    bet,
    counted,
    inside,
    product,
    product_ends,
    wealth,
    wealth_le_cuts,
)
from compac.theory import sauer_bound

X = TypeVar("X")

Bad: TypeAlias = Callable[[Hypothesis[X, int], list[tuple[X, int]]], bool]
"""Something that may go wrong with a hypothesis on a sample."""


# The terms of the statements.


@dataclass(frozen=True)
class CountableClass(Generic[X]):
    """The hypotheses `member(k)` for each natural k if it `is_infinite`, and else below `size`."""

    member: Callable[[int], Hypothesis[X, int]]
    size: int = 0
    is_infinite: bool = False

    def positions(self) -> Iterable[int]:
        return every(NATURALS) if self.is_infinite else range(self.size)

    def has(self, k: int) -> bool:
        return k >= 0 and (self.is_infinite or k < self.size)

    def is_binary(self, points: Sequence[X]) -> bool:
        """Whether it has a member, and each gives these points only the labels 0 and 1."""
        return self.has(0) and all(
            0 <= self.member(k)(x) <= 1 for k in self.positions() for x in points
        )

    def table(self, last: int, points: Sequence[X]) -> FiniteClass:
        """The members up to that position, on some points."""
        return FiniteClass.of([self.member(k) for k in range(last + 1)], points)

    def has_dimension_at_most(self, d: int, points: Sequence[X]) -> bool:
        """Whether it shatters no more than d of these points."""
        return all(self.table(last, points).vc_dimension() <= d for last in self.positions())

    def some_member(self, bad: Bad[X]) -> Callable[[list[tuple[X, int]]], bool]:
        """The event that something goes wrong with a member."""
        return lambda sample: any(bad(self.member(k), sample) for k in self.positions())


@domain("up to six hypotheses on three points")
def _classes(draw: Draw) -> CountableClass[Point]:
    rows = [draw.index(8) for _ in range(1 + draw.index(6))]
    return CountableClass(lambda k: lambda x: rows[k % len(rows)] >> x.number & 1, len(rows))


Class: TypeAlias = Annotated[CountableClass[Point], _classes()]
"""Any class, finite or countable. Only its plain runs are small."""


def points_of(law: Distribution[tuple[X, int]]) -> list[X]:
    return [x for x, _ in law.support]


def fits_but_errs(law: Distribution[tuple[X, int]], epsilon: Rational) -> Bad[X]:
    return lambda h, sample: empirical_error(h, sample) == 0 and true_error(h, law) >= epsilon


def deviates(law: Distribution[tuple[X, int]], gap: Rational) -> Bad[X]:
    """Its share of mistakes is the gap or more from its true error."""

    def bad(h: Hypothesis[X, int], sample: list[tuple[X, int]]) -> bool:
        m, error = len(sample), true_error(h, law)
        return not m * (error - gap) < empirical_error(h, sample) < m * (error + gap)

    return bad


def assume_dimension(law: Distribution[tuple[X, int]], cls: CountableClass[X], d: int) -> None:
    """The class has two labels and VC dimension at most d. That is asked only on the atoms."""
    assume(is_distribution(law), "the weights are positive and sum to 1")
    assume(cls.is_binary(points_of(law)) and d >= 0, "the class has a member, and two labels")
    assume(cls.has_dimension_at_most(d, points_of(law)), "its VC dimension is at most d")


LEARNING = *MEANS, *DIMENSION, sauer_bound_is_phi
"""The contracts of a proof that speaks of these."""

_ALL = *LEARNING, *CUTS, product_ends, markov


# Finitely many members.


def _mistakes(cls: CountableClass[Point], last: int) -> Family[Example]:
    """Set k holds the examples that member k gets wrong."""
    return Family(last + 1, lambda k, z: cls.member(k)(z[0]) != z[1], lambda k: True)


@lemma(using=_ALL)
def mean_cuts_le_phi(law: Source, n: Size, cls: Class, d: Count, last: Count) -> None:
    """By the Sauer-Shelah lemma, the members' mistakes cut $n$ draws in at most $Φ(n, d)$ ways."""
    assume_dimension(law, cls, d)
    assume(n >= 0 and cls.has(last))
    family, points = _mistakes(cls, last), points_of(law)

    def numbered(z: Example) -> tuple[int, int]:
        return next((i for i in range(len(points)) if points[i] == z[0]), 0), z[1]

    with steps():
        rows = cls.table(last, points)
        s = sample_where(law, n, (ONE, counted(family)), each=lambda z: z[0] in points)
        for z in s:
            assert 0 <= numbered(z)[0] < len(points) and points[numbered(z)[0]] == z[0]
        use(cuts_le_phi, rows, family, numbered, s)
        use(phi_monotone, n, rows.vc_dimension(), d)
    assert mean(law, n, counted(family)) <= phi(n, d)


@lemma(using=_ALL)
def mistakes_are_errors(law: Source, cls: Class, last: Count, k: Count, sample: Examples) -> None:
    """The weight of a member's mistakes is its true error, and their number its empirical one."""
    assume(is_distribution(law))
    family, guess = _mistakes(cls, last), cls.member(k)
    with steps():
        use(true_error_is_mean_loss, law, guess)
        use(expectation_monotone, law, loss(guess), inside(family, k))
        use(expectation_monotone, law, inside(family, k), loss(guess))
        assert by_induction(
            lambda n: (
                sum(family.holds(k, sample[j]) for j in range(n))
                == sum(zero_one_loss(guess, sample[j][0], sample[j][1]) for j in range(n))
            ),
            len(sample),
        )
    assert true_error(guess, law) == expect(law, inside(family, k))
    assert empirical_error(guess, sample) == hits(family, k, sample)


@lemma(using=_ALL)
def a_fit_makes_wealth(
    law: Source, cls: Class, last: Count, k: Count, sample: Examples, epsilon: Share
) -> None:
    """The stake 1 on a member that fits and errs by $ε$ makes the wealth $(1 + ε)^m$ or more."""
    assume(is_distribution(law) and epsilon >= 0)
    assume(fits_but_errs(law, epsilon)(cls.member(k), sample))
    factor = bet(law, ONE, inside(_mistakes(cls, last), k))
    with steps():
        use(mistakes_are_errors, law, cls, last, k, sample)
        use(empirical_error_zero_iff, cls.member(k), sample)
        use(product_at_least, factor, sample, 1 + epsilon)
    assert product(factor, sample) >= (1 + epsilon) ** len(sample)


def _one_up_to(
    cls: CountableClass[Point], last: int, bad: Bad[Point]
) -> Callable[[Examples], bool]:
    return lambda sample: any(bad(cls.member(k), sample) for k in range(last + 1))


def _first_up_to(
    cls: CountableClass[Point], last: int, bad: Bad[Point]
) -> Callable[[Examples], int]:
    return lambda sample: next((k for k in range(last + 1) if bad(cls.member(k), sample)), 0)


@lemma(using=_ALL)
def first_bad_member(cls: Class, last: Count, bad: Bad[Point], sample: Examples) -> None:
    """It is a member, and is bad if any is."""
    assume(last >= 0)
    k = _first_up_to(cls, last, bad)(sample)
    assert 0 <= k <= last and _one_up_to(cls, last, bad)(sample) == bad(cls.member(k), sample)


def _unlucky(
    law: Source, m: int, cls: Class, last: int, bad: Bad[Point], t: Rational, gain: Rational
) -> tuple[int, Examples]:
    """The one member and sample at which Markov's inequality needs the wealth to be high."""
    pick = _first_up_to(cls, last, bad)
    rich = wealth(law, t, _mistakes(cls, last), pick)
    sample = poorest(law, m, _one_up_to(cls, last, bad), rich, gain)
    return pick(sample), sample


@lemma(using=_ALL)
def rich_members_are_rare(
    law: Source,
    m: Size,
    cls: Class,
    d: Count,
    last: Count,
    bad: Bad[Point],
    t: Stake,
    gain: Rational,
) -> None:
    """If a bet on a bad member wins `gain`, then one is bad with chance $Φ(2m, d)$ over that."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and cls.has(last) and -1 <= t <= 1)
    family, event, pick = (
        _mistakes(cls, last),
        _one_up_to(cls, last, bad),
        _first_up_to(cls, last, bad),
    )
    k, s = _unlucky(law, m, cls, last, bad, t, gain)
    assume(not bad(cls.member(k), s) or product(bet(law, t, inside(family, k)), s) >= gain)
    with steps():
        use(first_bad_member, cls, last, bad, s)
        use(wealth_is_not_negative, law, t, family, k, s)
        use(wealth_le_cuts, law, m, t, family, pick)
        use(mean_cuts_le_phi, law, 2 * m, cls, d, last)
    assert sample_expectation(law, m, event) * gain <= sauer_bound(2 * m, d)


def _strays(law: Source, gap: Rational) -> Bad[Point]:
    """Its share of mistakes is below its true error by the gap, or above it if that is negative."""
    return lambda h, s: strays(
        true_error(h, law), gap, Rational(empirical_error(h, s)), Rational(len(s))
    )


@lemma(using=_ALL)
def a_stray_makes_wealth(
    law: Source, cls: Class, last: Count, k: Count, sample: Examples, gap: Stake
) -> None:
    """The stake $2g$ on a member that strays by $g$ makes the wealth $(1 + g^2)^m$ or more."""
    assume(is_distribution(law) and 0 < 2 * abs(gap) <= 1)
    assume(_strays(law, gap)(cls.member(k), sample))
    family = _mistakes(cls, last)
    with steps():
        use(mistakes_are_errors, law, cls, last, k, sample)
        use(straying_makes_wealth, law, gap, family, k, sample)
    assert product(bet(law, 2 * gap, inside(family, k)), sample) >= (1 + gap * gap) ** len(sample)


@lemma(using=_ALL)
def few_fits_seldom_err(
    law: Source, m: Size, cls: Class, d: Count, last: Count, epsilon: Share
) -> None:
    """The realizable bound, for the members up to any position."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and cls.has(last) and epsilon >= 0)
    bad, gain = fits_but_errs(law, epsilon), (1 + epsilon) ** m
    with steps():
        k, s = _unlucky(law, m, cls, last, bad, ONE, gain)
        if bad(cls.member(k), s):
            use(a_fit_makes_wealth, law, cls, last, k, s, epsilon)
        use(rich_members_are_rare, law, m, cls, d, last, bad, ONE, gain)
    assert sample_expectation(law, m, _one_up_to(cls, last, bad)) * gain <= sauer_bound(2 * m, d)


@lemma(using=_ALL)
def few_members_seldom_stray(
    law: Source, m: Size, cls: Class, d: Count, last: Count, gap: Stake
) -> None:
    """The bound on one side, for the members up to any position."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and cls.has(last) and 0 < 2 * abs(gap) <= 1)
    bad, gain = _strays(law, gap), (1 + gap * gap) ** m
    with steps():
        k, s = _unlucky(law, m, cls, last, bad, 2 * gap, gain)
        if bad(cls.member(k), s):
            use(a_stray_makes_wealth, law, cls, last, k, s, gap)
        use(rich_members_are_rare, law, m, cls, d, last, bad, 2 * gap, gain)
    assert sample_expectation(law, m, _one_up_to(cls, last, bad)) * gain <= sauer_bound(2 * m, d)


# The whole class.


@lemma(using=MEANS)
def finitely_many_do_it_all(
    law: Source, m: Size, cls: Class, bad: Bad[Point], gain: Rational, most: Rational
) -> None:
    """A bound that holds for the members up to each position holds for the whole class."""
    assume(is_distribution(law) and m >= 0 and cls.has(0) and gain >= 0)

    def up_to(last: int) -> Rational:
        return sample_expectation(law, m, _one_up_to(cls, last, bad))

    assume(all(up_to(last) * gain <= most for last in cls.positions()))
    whole = sample_expectation(law, m, cls.some_member(bad))
    with steps():
        if cls.is_infinite:
            use(union_is_reached, law, m, lambda k, sample: bad(cls.member(k), sample))
            last = some(n for n in every(NATURALS) if whole <= up_to(n))
        else:
            last = cls.size - 1
        assert whole <= up_to(last) and up_to(last) * gain <= most
        use(scaling_monotone, whole, up_to(last), gain)
    assert whole * gain <= most


@lemma(using=_ALL)
def a_fit_seldom_errs(law: Source, m: Size, cls: Class, d: Count, epsilon: Share) -> None:
    """Some member fits and yet errs by $ε$ with chance at most $Φ(2m, d)/(1 + ε)^m$."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and epsilon >= 0)
    bad, gain, most = fits_but_errs(law, epsilon), (1 + epsilon) ** m, sauer_bound(2 * m, d)
    with steps():
        for last in cls.positions():
            use(few_fits_seldom_err, law, m, cls, d, last, epsilon)
        use(finitely_many_do_it_all, law, m, cls, bad, gain, most)
    assert sample_expectation(law, m, cls.some_member(bad)) * gain <= most


@lemma(using=_ALL)
def one_side_seldom_strays(law: Source, m: Size, cls: Class, d: Count, gap: Stake) -> None:
    """Some member strays by $g$ on a given side with chance at most $Φ(2m, d)/(1 + g^2)^m$."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and 0 < 2 * abs(gap) <= 1)
    bad, gain, most = _strays(law, gap), (1 + gap * gap) ** m, sauer_bound(2 * m, d)
    with steps():
        for last in cls.positions():
            use(few_members_seldom_stray, law, m, cls, d, last, gap)
        use(finitely_many_do_it_all, law, m, cls, bad, gain, most)
    assert sample_expectation(law, m, cls.some_member(bad)) * gain <= most


@lemma(using=MEANS)
def deviation_le_two_sides(law: Source, m: Size, cls: Class, gap: Share) -> None:
    """The chance of a deviation is at most the sum of those of its two sides."""
    assume(is_distribution(law) and m >= 0 and gap > 0)
    either = cls.some_member(deviates(law, gap))
    below, above = cls.some_member(_strays(law, gap)), cls.some_member(_strays(law, -gap))
    with steps():
        sides = (-ONE, indicator(below)), (-ONE, indicator(above))
        sample_where(law, m, (ONE, indicator(either)), *sides)
    chance, low, high = (sample_expectation(law, m, one) for one in (either, below, above))
    assert chance <= low + high


@lemma
def two_sides_add_up(
    chance: Rational, low: Rational, high: Rational, gain: Rational, most: Rational
) -> None:
    """Two bounds of one form add up."""
    assume(gain >= 0 and chance <= low + high and low * gain <= most and high * gain <= most)
    assert chance * gain <= 2 * most


@lemma(using=_ALL)
def errors_seldom_deviate(law: Source, m: Size, cls: Class, d: Count, gap: Share) -> None:
    """Some member deviates by $g$ with chance at most $2Φ(2m, d)/(1 + g^2)^m$."""
    assume_dimension(law, cls, d)
    assume(m >= 0 and 0 < 2 * gap <= 1)
    gain, most = (1 + gap * gap) ** m, sauer_bound(2 * m, d)

    def chance(bad: Bad[Point]) -> Rational:
        return sample_expectation(law, m, cls.some_member(bad))

    with steps():
        assert -gap * -gap == gap * gap
        use(one_side_seldom_strays, law, m, cls, d, gap)
        use(one_side_seldom_strays, law, m, cls, d, -gap)
        use(deviation_le_two_sides, law, m, cls, gap)
        low, high = chance(_strays(law, gap)), chance(_strays(law, -gap))
        use(two_sides_add_up, chance(deviates(law, gap)), low, high, gain, most)
    assert chance(deviates(law, gap)) * gain <= 2 * most
