r"""The mean over $m$ independent draws, which is the kernel's `sample_expectation`.

Statement: it is the mean, over the first draw, of the mean over the rest. It is linear and
monotone, some sample of atoms reaches it, and one more draw may be made before or after. A chance
is between 0 and 1, and that of a countable union is reached by a finite part of it.

Why: by induction on $m$, from the same facts of one draw.

Not checked: `sees="counts"` and `sees="set"`, which `risk_laws` proves equal to this sum.

Source: standard.

Uses: expectations
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, every, lemma, some, steps, unfold, use
from compac.kernel import NATURALS, Distribution, Rational, sample_expectation
from compac.kernel.learning.risk import mean_of_draws
from compac.strategies import integers
from compac.theorems.lemmas.expectations import (
    EXPECTATIONS,
    ONE,
    ZERO,
    Law,
    OfOne,
    draw_where,
    expect,
    inner,
    is_distribution,
    mix,
    turned,
    two_draws_commute,
)
from compac.theorems.lemmas.sums import Item

A = TypeVar("A")
T = TypeVar("T")

mean = mean_of_draws

Size: TypeAlias = Annotated[int, integers(0, 3)]
"""Any int. Only its plain runs are small."""

OfMany: TypeAlias = Callable[[list[Item]], Rational]
Event: TypeAlias = Callable[[list[Item]], bool]
Joint: TypeAlias = Callable[[Item, list[Item]], Rational]


def indicator(event: Callable[[list[A]], bool]) -> Callable[[list[A]], Rational]:
    """1 where an event happens, and 0 elsewhere. `sample_expectation` takes the mean of this."""
    return lambda s: Rational(event(s))


def given(f: Callable[[list[A]], T], z: A) -> Callable[[list[A]], T]:
    """f, once the first draw is known to be z."""
    return lambda rest: f([z, *rest])


def after_one(
    law: Distribution[A], m: int, f: Callable[[list[A]], Rational]
) -> Callable[[A], Rational]:
    """The mean of f over m draws, as a function of the first."""
    return lambda z: mean(law, m - 1, given(f, z))


@lemma(of=mean, decreases=lambda law, m, f: m)
def mean_is_total(
    mean: Callable[[Law, int, OfMany], Rational], law: Law, m: Size, f: OfMany
) -> None:
    """Each function of a sample has a mean."""
    mean(law, m, f)


_MEANS = *EXPECTATIONS, mean_is_total


@lemma(using=_MEANS)
def mean_conditions_on_first(law: Law, m: Size, f: OfMany) -> None:
    """The mean over no draws is the value at the empty sample. That over more is the mean, over the
    first, of the mean over the rest."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    with steps():
        unfold(mean, law, m, f)
        unfold(expect, law, after_one(law, m, f))
        if len(law.atoms) == 1 and m > 0:
            z = law.atoms[0][0]
            unfold(mean, law, m - 1, given(f, z))
            for sign in (ONE, -ONE):
                draw_where(law, (sign, after_one(law, m, f)))
            assert f([z] * m) == (f([z]) if m == 1 else given(f, z)([z] * (m - 1)))
    assert mean(law, m, f) == (f([]) if m == 0 else expect(law, after_one(law, m, f)))


@lemma(using=_MEANS, decreases=lambda law, m, a, f, b, g: m)
def mean_linear(law: Law, m: Size, a: Rational, f: OfMany, b: Rational, g: OfMany) -> None:
    """A mean is linear."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    both = mix(a, f, b, g)
    with steps():
        for one in (f, g, both):
            use(mean_conditions_on_first, law, m, one)
        if m > 0:
            of_both, of_f, of_g = (after_one(law, m, one) for one in (both, f, g))
            for c in (ONE, -ONE):
                z = draw_where(law, (c, of_both), (-c * a, of_f), (-c * b, of_g))
                use(mean_linear, law, m - 1, a, given(f, z), b, given(g, z))
    assert mean(law, m, both) == a * mean(law, m, f) + b * mean(law, m, g)


def high_sample(law: Distribution[A], m: int, f: Callable[[list[A]], Rational]) -> list[A]:
    """A sample in which each draw keeps the mean over the rest as high as it can be."""
    if m == 0:
        return []
    z = draw_where(law, (ONE, after_one(law, m, f)))
    return [z, *high_sample(law, m - 1, given(f, z))]


@lemma(of=high_sample, using=_MEANS, decreases=lambda law, m, f: m)
def some_sample_reaches_the_mean(
    high_sample: Callable[[Law, int, OfMany], list[Item]], law: Law, m: Size, f: OfMany
) -> None:
    """Some sample of $m$ draws is at least as high as the mean."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    with steps():
        use(mean_conditions_on_first, law, m, f)
    s = high_sample(law, m, f)
    assert len(s) == m and mean(law, m, f) <= f(s)


_HIGH = *_MEANS, some_sample_reaches_the_mean


@lemma(using=_HIGH, decreases=lambda law, m, f, holds: m)
def high_sample_is_of_atoms(law: Law, m: Size, f: OfMany, holds: Callable[[Item], bool]) -> None:
    """What holds of each atom holds of each draw in that sample."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    assume(all(map(holds, law.support)), "it holds of each atom")
    with steps():
        unfold(high_sample, law, m, f)
        if m > 0:
            z = draw_where(law, (ONE, after_one(law, m, f)))
            use(high_sample_is_of_atoms, law, m - 1, given(f, z), holds)
    assert all(map(holds, high_sample(law, m, f)))


Scaled: TypeAlias = tuple[Rational, Callable[[list[A]], Rational]]
"""A factor, and a function of a sample."""

_Term: TypeAlias = Scaled[Item]


def high_for_three(
    law: Distribution[A],
    m: int,
    one: Scaled[A],
    two: Scaled[A],
    three: Scaled[A],
    each: Callable[[A], bool],
) -> list[A]:
    """The high sample for a sum of three terms."""
    both = mix(*one, *two)
    whole = mix(ONE, both, *three)
    use(mean_linear, law, m, *one, *two)
    use(mean_linear, law, m, ONE, both, *three)
    use(high_sample_is_of_atoms, law, m, whole, each)
    return high_sample(law, m, whole)


@lemma(of=high_for_three, using=_HIGH)
def some_sample_serves_three(
    high: Callable[[Law, int, _Term, _Term, _Term, Callable[[Item], bool]], list[Item]],
    law: Law,
    m: Size,
    one: _Term,
    two: _Term,
    three: _Term,
    each: Callable[[Item], bool],
) -> None:
    """At some sample of atoms, a sum of three terms is at least the sum of their means."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    assume(all(map(each, law.support)), "`each` holds of each atom")
    s, terms = high(law, m, one, two, three, each), (one, two, three)
    assert len(s) == m and all(map(each, s))
    assert sum(c * mean(law, m, f) for c, f in terms) <= sum(c * f(s) for c, f in terms)


MEANS = *_MEANS, some_sample_serves_three
"""The contracts of a proof that calls `draw_where` or `sample_where`."""


def sample_where(
    law: Distribution[A], m: int, *terms: Scaled[A], each: Callable[[A], bool] = lambda z: True
) -> list[A]:
    """A sample s at which the sum of c·f(s), over the terms (c, f), is at least its mean.

    This is the probabilistic method. `each` must hold of each atom, and is then known of each draw.
    """
    first, *rest = (*terms, (ZERO, lambda s: ZERO), (ZERO, lambda s: ZERO))[: max(len(terms), 3)]
    for term in rest[2:]:
        use(mean_linear, law, m, *first, *term)
        first = ONE, mix(*first, *term)
    return high_for_three(law, m, first, rest[0], rest[1], each)


@lemma(using=MEANS)
def chance_bounds(law: Law, m: Size, event: Event) -> None:
    """A chance is between 0 and 1."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    with steps():
        for sign in (ONE, -ONE):
            sample_where(law, m, (sign, indicator(event)))
    assert 0 <= sample_expectation(law, m, event) <= 1


def poorest(
    law: Distribution[A],
    m: int,
    event: Callable[[list[A]], bool],
    f: Callable[[list[A]], Rational],
    gain: Rational,
) -> list[A]:
    """A sample at which f is no further above `gain` on an event, or 0 off it, than on average."""
    return sample_where(law, m, (gain, indicator(event)), (-ONE, f))


@lemma(of=poorest, using=MEANS)
def markov(
    poorest: Callable[[Law, int, Event, OfMany, Rational], list[Item]],
    law: Law,
    m: Size,
    event: Event,
    f: OfMany,
    gain: Rational,
) -> None:
    """Markov's inequality. If f is never negative, and is `gain` or more on an event, then that
    times the event's chance is at most the mean of f. One sample settles whether it is."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    s = poorest(law, m, event, f, gain)
    assert len(s) == m
    if f(s) >= (gain if event(s) else ZERO):
        assert sample_expectation(law, m, event) * gain <= mean(law, m, f)


def over_one(law: Distribution[A], f: Callable[[A, T], Rational]) -> Callable[[T], Rational]:
    """The mean over the single draw, as a function of the sample."""
    return lambda s: expect(law, lambda z: f(z, s))


def over_many(
    law: Distribution[A], m: int, f: Callable[[A, list[A]], Rational]
) -> Callable[[A], Rational]:
    """The mean over the sample, as a function of the single draw."""
    return lambda z: mean(law, m, at(f, z))


def at(f: Callable[[A, T], Rational], z: A) -> Callable[[T], Rational]:
    return lambda s: f(z, s)


def _behind(f: Joint, x: Item) -> Joint:
    return lambda z, rest: f(z, [x, *rest])


@lemma(using=MEANS, decreases=lambda law, m, f: m)
def draw_commutes_with_sample(law: Law, m: Size, f: Joint) -> None:
    """One more draw may be made after a sample, or before it."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    after, before = over_one(law, f), over_many(law, m, f)

    def both(x: Item, z: Item) -> Rational:
        return mean(law, m - 1, at(_behind(f, x), z))

    with steps():
        use(mean_conditions_on_first, law, m, after)
        use(two_draws_commute, law, both)
        for c in (ONE, -ONE):
            rest: OfOne = (lambda y: f(y, [])) if m == 0 else inner(law, turned(both))
            z = draw_where(law, (c, before), (-c, rest))
            use(mean_conditions_on_first, law, m, at(f, z))
            if m > 0:
                x = draw_where(law, (c, after_one(law, m, after)), (-c, inner(law, both)))
                use(draw_commutes_with_sample, law, m - 1, _behind(f, x))
    assert mean(law, m, after) == expect(law, before)


# A countable union. There are finitely many samples, so one stage serves them all.

Stage: TypeAlias = Callable[[list[Item]], int]


def greatest(law: Distribution[A], m: int, stage: Callable[[list[A]], int]) -> int:
    """The greatest value on any sample of m atoms."""
    if m == 0:
        return stage([])
    return max(greatest(law, m - 1, given(stage, z)) for z in law.support)


@lemma(of=greatest, using=_MEANS, decreases=lambda law, m, stage: m)
def greatest_is_total(
    greatest: Callable[[Law, int, Stage], int], law: Law, m: Size, stage: Stage
) -> None:
    """There is one."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    greatest(law, m, stage)


@lemma(using=(*MEANS, greatest_is_total), decreases=lambda law, m, stage, n: m)
def nothing_exceeds_the_greatest(law: Law, m: Size, stage: Stage, n: int) -> None:
    """The chance to exceed it is 0."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")
    assume(n >= greatest(law, m, stage))
    exceeds: OfMany = indicator(lambda s: stage(s) > n)
    with steps():
        unfold(greatest, law, m, stage)
        use(mean_conditions_on_first, law, m, exceeds)
        if m > 0:
            z = draw_where(law, (ONE, after_one(law, m, exceeds)))
            use(nothing_exceeds_the_greatest, law, m - 1, given(stage, z), n)
    assert mean(law, m, exceeds) <= 0


@lemma(using=(*MEANS, greatest_is_total))
def union_is_reached(law: Law, m: Size, events: Callable[[int, list[Item]], bool]) -> None:
    """The chance that one of countably many events happens is that of some finite part of them."""
    assume(is_distribution(law) and m >= 0, "it is a distribution, and m is a size")

    def one_of_all(s: list[Item]) -> bool:
        return any(events(k, s) for k in every(NATURALS))

    def one_up_to(n: int) -> Event:
        return lambda s: any(events(k, s) for k in range(n + 1))

    def stage(s: list[Item]) -> int:
        return some(k for k in every(NATURALS) if events(k, s)) if one_of_all(s) else 0

    def is_reached(n: int) -> bool:
        return sample_expectation(law, m, one_of_all) <= sample_expectation(law, m, one_up_to(n))

    with steps():
        last = max(greatest(law, m, stage), 0)
        use(nothing_exceeds_the_greatest, law, m, stage, last)
        s = sample_where(
            law,
            m,
            (ONE, indicator(one_of_all)),
            (-ONE, indicator(one_up_to(last))),
            (-ONE, indicator(lambda s: stage(s) > last)),
        )
        assert stage(s) >= 0 and is_reached(last)
    assert any(map(is_reached, every(NATURALS)))
