r"""The double sample and the swap, as one inequality.

Statement: stake $t$ on each of $m$ draws, with $|t| ≤ 1$, that it falls in a set less often than
the set's weight $μ$ says: one's wealth is multiplied by $1 + tμ - t$ if it falls inside, and by
$1 + tμ$ if not. For a fixed set the game is fair. Pick the set from a family after seeing the
sample, and the mean wealth is still at most the mean number of ways in which it cuts $2m$ draws.

Why: $μ$ is the chance that a second, ghost draw falls inside. Split the family by how it cuts the
first draw and its ghost. Swapping those two changes the sign of the stake, and so cancels it.

Not checked: nothing beyond finite families is stated.

Source: the argument is Vapnik and Chervonenkis's. This form of it is our own derivation.

Uses: probability, families
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias, TypeVar

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import Distribution, Rational
from compac.strategies import sampled_from
from compac.theorems.lemmas.expectations import (
    ONE,
    ZERO,
    Law,
    OfOne,
    OfTwo,
    draw_where,
    expect,
    inner,
    is_distribution,
    turned,
    two_draws_commute,
)
from compac.theorems.lemmas.families import CUTS, Family, Sets, cuts, first_item_splits
from compac.theorems.lemmas.powers import scaling_monotone
from compac.theorems.lemmas.probability import (
    MEANS,
    Joint,
    OfMany,
    Size,
    after_one,
    at,
    draw_commutes_with_sample,
    given,
    mean,
    mean_conditions_on_first,
    over_many,
    over_one,
    sample_where,
)
from compac.theorems.lemmas.sums import Item

A = TypeVar("A")

Stake: TypeAlias = Annotated[
    Rational, sampled_from([Rational(k, 4) for k in (2, 1, 4, 0, -1, -4)], "some from -1 to 1")
]
Pick: TypeAlias = Callable[[list[Item]], int]


def inside(family: Family[A], k: int) -> Callable[[A], Rational]:
    """1 on set k, and 0 off it."""
    return lambda z: Rational(family.holds(k, z))


def bet(law: Distribution[A], t: Rational, f: Callable[[A], Rational]) -> Callable[[A], Rational]:
    """What 1 becomes, if t is staked that f is below its mean."""
    return lambda z: 1 + t * (expect(law, f) - f(z))


def product(f: Callable[[A], Rational], items: list[A]) -> Rational:
    return f(items[0]) * product(f, items[1:]) if items else ONE


def wealth(
    law: Distribution[A], t: Rational, family: Family[A], pick: Callable[[list[A]], int]
) -> Callable[[list[A]], Rational]:
    """After a sample, from the bets on the set that is picked. Outside the family it is 0."""
    return lambda s: (
        product(bet(law, t, inside(family, pick(s))), s) if family.has(pick(s)) else ZERO
    )


def counted(family: Family[A]) -> Callable[[list[A]], Rational]:
    return lambda s: Rational(cuts(family, s))


@lemma(of=product, decreases=lambda f, items: len(items))
def product_ends(
    product: Callable[[OfOne, list[Item]], Rational], f: OfOne, items: list[Item]
) -> None:
    """Finitely many numbers have a product."""
    product(f, items)


@lemma(using=[product_ends])
def product_has_a_first_factor(f: OfOne, z: Item, rest: list[Item]) -> None:
    """The definition, at a list that is written as its first item and the rest."""
    with steps():
        unfold(product, f, [z, *rest])
    assert product(f, [z, *rest]) == f(z) * product(f, rest)


# The mean number of cuts, one draw at a time.


def _split(law: Law, n: int, family: Sets) -> OfOne:
    return lambda z: sum((growth(law, n - 1, half) for half in family.halves(z)), ZERO)


def growth(law: Law, n: int, family: Sets) -> Rational:
    """The mean number of ways in which a family cuts n draws."""
    return Rational(family.is_inhabited()) if n <= 0 else expect(law, _split(law, n, family))


@lemma(of=growth, using=MEANS, decreases=lambda law, n, family: n)
def growth_ends(
    growth: Callable[[Law, int, Sets], Rational], law: Law, n: Size, family: Sets
) -> None:
    """The recursion ends."""
    growth(law, n, family)


_ALL = *MEANS, *CUTS, product_ends, growth_ends


@lemma(using=_ALL, decreases=lambda law, n, family: n)
def growth_counts_cuts(law: Law, n: Size, family: Sets) -> None:
    """It is at most the mean of `cuts`."""
    assume(is_distribution(law) and n >= 0)
    whole = counted(family)
    with steps():
        unfold(growth, law, n, family)
        unfold(cuts, family, [])
        use(mean_conditions_on_first, law, n, whole)
        if n > 0:
            z = draw_where(law, (ONE, _split(law, n, family)), (-ONE, after_one(law, n, whole)))
            low, high = family.halves(z)
            use(growth_counts_cuts, law, n - 1, low)
            use(growth_counts_cuts, law, n - 1, high)
            parts = (ONE, counted(low)), (ONE, counted(high)), (-ONE, given(whole, z))
            use(first_item_splits, family, z, sample_where(law, n - 1, *parts))
    assert growth(law, n, family) <= mean(law, n, whole)


@lemma(using=_ALL, decreases=lambda law, n, family, part: n)
def larger_family_grows_more(law: Law, n: Size, family: Sets, part: Callable[[int], bool]) -> None:
    """A part of a family makes no more cuts than the whole."""
    assume(is_distribution(law))
    assume(all(family.kept(k) for k in range(family.size) if part(k)), "it is a part")
    some = family.only(part)
    with steps():
        unfold(growth, law, n, some)
        unfold(growth, law, n, family)
        if n > 0:
            z = draw_where(law, (ONE, _split(law, n, some)), (-ONE, _split(law, n, family)))
            for side in (False, True):
                whole, smaller = family.where(z, side), some.where(z, side)
                use(larger_family_grows_more, law, n - 1, whole, smaller.kept)
    assert growth(law, n, some) <= growth(law, n, family)


# The swap. A quarter of the family is the sets that cut a draw and its ghost in one way.

_SIDES = (False, False), (False, True), (True, False), (True, True)


def _quarter(family: Sets, z: Item, ghost: Item, a: bool, b: bool) -> Sets:
    return family.where(z, a).where(ghost, b)


def _odds(t: Rational, a: bool, b: bool) -> Rational:
    """The bet on a draw, with its ghost in place of the set's weight."""
    return 1 + t * (b - a)


def _paired(law: Law, n: int, t: Rational, family: Sets) -> OfTwo:
    return lambda z, ghost: sum(
        (growth(law, n, _quarter(family, z, ghost, a, b)) * _odds(t, a, b) for a, b in _SIDES), ZERO
    )


@lemma(using=_ALL)
def swapping_cancels_the_stake(law: Law, n: Size, t: Stake, family: Sets) -> None:
    """The quarters' growths, each at its odds, have no greater mean than with no stake."""
    assume(is_distribution(law) and n >= 0)
    pair = _paired(law, n, t, family)
    with steps():
        use(two_draws_commute, law, pair)
        unfold(growth, law, n + 2, family)
        both = (ONE, inner(law, pair)), (ONE, inner(law, turned(pair)))
        z = draw_where(law, *both, (-2 * ONE, _split(law, n + 2, family)))
        low, high = family.halves(z)
        unfold(growth, law, n + 1, low)
        unfold(growth, law, n + 1, high)
        ghost = draw_where(
            law,
            (ONE, at(pair, z)),
            (ONE, at(turned(pair), z)),
            (-2 * ONE, _split(law, n + 1, low)),
            (-2 * ONE, _split(law, n + 1, high)),
        )
        for a, b in _SIDES:
            one, other = _quarter(family, z, ghost, a, b), _quarter(family, ghost, z, b, a)
            use(larger_family_grows_more, law, n, one, other.kept)
            use(larger_family_grows_more, law, n, other, one.kept)
            assert growth(law, n, one) == growth(law, n, other)
    assert expect(law, inner(law, pair)) <= growth(law, n + 2, family)


# The double sample.


def _haunted(law: Law, t: Rational, family: Sets, pick: Pick, z: Item) -> Joint:
    """The wealth from z and then the rest, with a ghost for the set's weight in the first bet."""

    def on(ghost: Item, rest: list[Item]) -> Rational:
        f = inside(family, pick(rest))
        return (1 + t * (f(ghost) - f(z))) * wealth(law, t, family, pick)(rest)

    return on


@lemma(using=_ALL)
def ghost_stands_for_the_weight(
    law: Law, m: Size, t: Stake, family: Sets, pick: Pick, z: Item
) -> None:
    """The mean wealth, given the first draw, is at most its mean over that draw's ghost."""
    assume(is_distribution(law) and m >= 0)
    later = given(pick, z)
    true, ghostly = given(wealth(law, t, family, pick), z), _haunted(law, t, family, later, z)
    with steps():
        s = sample_where(law, m, (ONE, true), (-ONE, over_one(law, ghostly)))
        f, rest = inside(family, later(s)), wealth(law, t, family, later)(s)
        use(product_has_a_first_factor, bet(law, t, f), z, s)
        draw_where(law, (t * rest, f), (-ONE, lambda ghost: ghostly(ghost, s)))
        use(draw_commutes_with_sample, law, m, ghostly)
    assert mean(law, m, true) <= expect(law, over_many(law, m, ghostly))


@lemma(using=_ALL)
def quarters_split_the_wealth(
    law: Law, m: Size, t: Stake, family: Sets, pick: Pick, z: Item, ghost: Item
) -> None:
    """The set that is picked lies in one quarter, which fixes the first bet."""
    assume(is_distribution(law) and m >= 0)
    whole = at(_haunted(law, t, family, pick, z), ghost)
    parts: list[tuple[Rational, OfMany]] = [
        (_odds(t, a, b), wealth(law, t, _quarter(family, z, ghost, a, b), pick)) for a, b in _SIDES
    ]
    with steps():
        s = sample_where(law, m, (ONE, whole), *[(-odds, part) for odds, part in parts])
        assert whole(s) == sum(odds * part(s) for odds, part in parts)
    assert mean(law, m, whole) <= sum(mean(law, m, part) * odds for odds, part in parts)


@lemma(using=_ALL, decreases=lambda law, m, t, family, pick: m)
def wealth_le_growth(law: Law, m: Size, t: Stake, family: Sets, pick: Pick) -> None:
    """The induction on the number of draws."""
    assume(is_distribution(law) and m >= 0 and -1 <= t <= 1)
    whole = wealth(law, t, family, pick)
    with steps():
        use(mean_conditions_on_first, law, m, whole)
        if m == 0:
            unfold(growth, law, 0, family)
            unfold(product, bet(law, t, inside(family, pick([]))), [])
        else:
            n = 2 * (m - 1)
            pair = _paired(law, n, t, family)
            use(swapping_cancels_the_stake, law, n, t, family)
            z = draw_where(law, (ONE, after_one(law, m, whole)), (-ONE, inner(law, pair)))
            use(ghost_stands_for_the_weight, law, m - 1, t, family, pick, z)
            later = given(pick, z)
            ghostly = over_many(law, m - 1, _haunted(law, t, family, later, z))
            ghost = draw_where(law, (ONE, ghostly), (-ONE, at(pair, z)))
            use(quarters_split_the_wealth, law, m - 1, t, family, later, z, ghost)
            for a, b in _SIDES:
                part = _quarter(family, z, ghost, a, b)
                use(wealth_le_growth, law, m - 1, t, part, later)
                less = mean(law, m - 1, wealth(law, t, part, later))
                use(scaling_monotone, less, growth(law, n, part), _odds(t, a, b))
    assert mean(law, m, whole) <= growth(law, 2 * m, family)


@lemma(using=_ALL)
def wealth_le_cuts(law: Law, m: Size, t: Stake, family: Sets, pick: Pick) -> None:
    """The mean wealth after $m$ draws is at most the mean number of cuts of $2m$ draws."""
    assume(is_distribution(law) and m >= 0 and -1 <= t <= 1)
    with steps():
        use(wealth_le_growth, law, m, t, family, pick)
        use(growth_counts_cuts, law, 2 * m, family)
    assert mean(law, m, wealth(law, t, family, pick)) <= mean(law, 2 * m, counted(family))
