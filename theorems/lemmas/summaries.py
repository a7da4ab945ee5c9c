r"""Functions of a sample that ignore its order, and their sum over all sequences of draws.

Statement: a `Statistic` depends only on a summary, to which the draws are added. With whole
weights, its sum over all sequences is its mean times their total weight.

Why: by induction on the number of draws, with the first of them moved into the summary.

Not checked: that each function which ignores order is a `Statistic`.

Source: standard.

Uses: probability
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from compac.claims import Opaque, assume, every, lemma, steps, unfold, use
from compac.kernel import Distribution, Rational
from compac.strategies import Draw, domain
from compac.theorems.lemmas.expectations import ONE, ZERO, Law, OfOne, expect, is_distribution
from compac.theorems.lemmas.probability import (
    MEANS,
    Size,
    after_one,
    given,
    mean,
    mean_conditions_on_first,
    sample_where,
)
from compac.theorems.lemmas.sums import Item


class State(Opaque):
    """The summaries of samples."""


Atoms: TypeAlias = Sequence[tuple[Item, int]]
Terms: TypeAlias = Callable[[int], Rational]


@dataclass(frozen=True)
class Statistic:
    """A function of samples of these atoms: the `value` of what they `add` to a summary."""

    atoms: Atoms
    add: Callable[[State, Item], State]
    value: Callable[[State], Rational]


@domain("up to three atoms, and a function of their counts or of their set")
def statistics(draw: Draw) -> Statistic:
    atoms = [(Item(k), 1 + draw.index(3)) for k in range(1 + draw.index(3))]
    if draw.index(2):
        return Statistic(atoms, lambda s, z: State(s.number + z.number), _square)
    return Statistic(atoms, lambda s, z: State(max(s.number, z.number)), _square)


def _square(s: State) -> Rational:
    return Rational(s.number * s.number, 2)


Stat: TypeAlias = Annotated[Statistic, statistics()]


def ignores_order(f: Statistic) -> bool:
    return all(
        f.add(f.add(s, y), z) == f.add(f.add(s, z), y)
        for s in every(State)
        for y in every(Item)
        for z in every(Item)
    )


def ignores_repeats(f: Statistic) -> bool:
    return all(f.add(f.add(s, z), z) == f.add(s, z) for s in every(State) for z in every(Item))


Sample: TypeAlias = list[Item]


def summary(f: Statistic, s: State, sample: Sample, n: int) -> State:
    """The summary s, with the first n draws of a sample added to it."""
    return f.add(summary(f, s, sample, n - 1), sample[n - 1]) if 0 < n <= len(sample) else s


@lemma(of=summary, decreases=lambda f, s, sample, n: n)
def summary_is_total(
    summary: Callable[[Statistic, State, Sample, int], State],
    f: Stat,
    s: State,
    sample: Sample,
    n: Size,
) -> None:
    """Each sample has a summary."""
    summary(f, s, sample, n)


def scored(f: Statistic, s: State, sample: Sample) -> Rational:
    """The function of a sample, from the summary s on."""
    return f.value(summary(f, s, sample, len(sample)))


@lemma(of=scored, using=[summary_is_total])
def scored_is_total(
    scored: Callable[[Statistic, State, Sample], Rational], f: Stat, s: State, sample: Sample
) -> None:
    """It is the value of the whole sample's summary."""
    assert scored(f, s, sample) == f.value(summary(f, s, sample, len(sample)))


def score(f: Statistic, s: State) -> Callable[[Sample], Rational]:
    return lambda sample: scored(f, s, sample)


@lemma(using=[summary_is_total], decreases=lambda f, s, z, sample, longer, at, n: n)
def a_draw_goes_anywhere(
    f: Stat, s: State, z: Item, sample: Sample, longer: Sample, at: Size, n: Size
) -> None:
    """To put a draw into a sample is to add it before the others, or after them."""
    assume(ignores_order(f) and 0 <= at <= len(sample) == len(longer) - 1 and 0 <= n <= len(sample))
    assume(longer[at] == z and all(y == longer[k + (k >= at)] for k, y in enumerate(sample)))
    with steps():
        for one in (s, f.add(s, z)):
            unfold(summary, f, one, sample, n)
        for k in (n, n + 1):
            unfold(summary, f, s, longer, k)
        if n > 0:
            use(a_draw_goes_anywhere, f, s, z, sample, longer, at, n - 1)
            assert sample[n - 1] == longer[n - 1 + (n - 1 >= at)]
    before = summary(f, s, sample, n)
    assert summary(f, f.add(s, z), sample, n) == f.add(before, z)
    assert n > at or summary(f, s, longer, n) == before
    assert n < at or summary(f, s, longer, n + 1) == f.add(before, z)


# The sum over sequences, with whole weights.


def weighted(f: Statistic, n: int, term: Terms) -> Rational:
    """The sum over the first n atoms, of a weight times a term."""
    return sum((f.atoms[k][1] * term(k) for k in range(n)), ZERO)


@lemma(of=weighted)
def weighted_is_total(
    weighted: Callable[[Statistic, int, Terms], Rational], f: Stat, n: Size, term: Terms
) -> None:
    """That sum has a value."""
    assume(0 <= n <= len(f.atoms))
    weighted(f, n, term)


@lemma
def distributes(
    w: Rational, h: Rational, a: Rational, p: Rational, b: Rational, q: Rational
) -> None:
    """A weight distributes over a linear combination."""
    assume(h == a * p + b * q)
    assert w * h == a * (w * p) + b * (w * q)


@lemma(using=[weighted_is_total], decreases=lambda f, n, h, a, p, b, q: n)
def weighted_is_linear(
    f: Stat, n: Size, h: Terms, a: Rational, p: Terms, b: Rational, q: Terms
) -> None:
    """That sum is linear in its terms."""
    assume(0 <= n <= len(f.atoms) and all(h(k) == a * p(k) + b * q(k) for k in range(n)))
    with steps():
        for term in (h, p, q):
            unfold(weighted, f, n, term)
        if n > 0:
            use(weighted_is_linear, f, n - 1, h, a, p, b, q)
            for term in (h, p, q):
                unfold(weighted, f, n - 1, term)
            use(distributes, f.atoms[n - 1][1], h(n - 1), a, p(n - 1), b, q(n - 1))
    assert weighted(f, n, h) == a * weighted(f, n, p) + b * weighted(f, n, q)


def after_one_more(f: Statistic, n: int, spare: int, m: int, s: State) -> Terms:
    return lambda k: (
        total(f, n, spare, m, f.add(s, f.atoms[k][0])) if 0 <= k < n <= len(f.atoms) else ZERO
    )


def total(f: Statistic, n: int, spare: int, m: int, s: State) -> Rational:
    """The sum of weight times value over each m draws, from the first n atoms and from one more, of
    weight `spare`, that adds nothing to a summary."""
    if m <= 0 or not 0 <= n <= len(f.atoms):
        return f.value(s)
    rest = after_one_more(f, n, spare, m - 1, s)
    return spare * total(f, n, spare, m - 1, s) + weighted(f, n, rest)


@lemma(of=total, using=[weighted_is_total], decreases=lambda f, n, spare, m, s: m)
def total_is_total(
    total: Callable[[Statistic, int, int, int, State], Rational],
    f: Stat,
    n: Size,
    spare: int,
    m: Size,
    s: State,
) -> None:
    """That sum has a value."""
    total(f, n, spare, m, s)


TOTALS = scored_is_total, summary_is_total, weighted_is_total, total_is_total


@lemma(using=TOTALS)
def the_last_atom_comes_out(f: Stat, n: Size, spare: int, m: Size, s: State) -> None:
    """The first draw is the spare atom, one of the first $n$, or the next."""
    assume(0 <= n < len(f.atoms) and m > 0)
    rest = after_one_more(f, n + 1, spare, m - 1, s)
    with steps():
        unfold(total, f, n + 1, spare, m, s)
        unfold(weighted, f, n + 1, rest)
        unfold(weighted, f, n, rest)
    assert total(f, n + 1, spare, m, s) == (
        spare * total(f, n + 1, spare, m - 1, s) + weighted(f, n, rest) + f.atoms[n][1] * rest(n)
    )


# The mean.


@lemma(using=(*TOTALS, *MEANS), decreases=lambda f, law, whole, m, s: m)
def the_total_is_the_mean(f: Stat, law: Law, whole: int, m: Size, s: State) -> None:
    """The sum over sequences, with whole weights, is the mean times the weight of them all."""
    assume(ignores_order(f) and is_distribution(law) and m >= 0)
    assume(whole > 0 and is_scaled(law, whole, f.atoms))
    n = len(f.atoms)
    with steps():
        use(mean_conditions_on_first, law, m, score(f, s))
        unfold(total, f, n, 0, m, s)
        if m == 0:
            unfold(summary, f, s, [], 0)
            assert score(f, s)([]) == f.value(s)
            assert total(f, n, 0, m, s) == whole**m * mean(law, m, score(f, s))
        else:
            later = after_one(law, m, score(f, s))
            rest = after_one_more(f, n, 0, m - 1, s)
            for k in range(n):
                z = f.atoms[k][0]
                use(the_total_is_the_mean, f, law, whole, m - 1, f.add(s, z))
                use(the_first_draw_joins_the_summary, f, law, m - 1, s, z)
                assert rest(k) == whole ** (m - 1) * later(z)
            use(weights_scale, f, law, whole, whole ** (m - 1), rest, later, n)
            unfold(expect, law, later)
            assert total(f, n, 0, m, s) == weighted(f, n, rest)
            assert weighted(f, n, rest) == whole * whole ** (m - 1) * expect(law, later)
            assert mean(law, m, score(f, s)) == expect(law, later)
            assert whole**m == whole * whole ** (m - 1)
    assert total(f, n, 0, m, s) == whole**m * mean(law, m, score(f, s))


def is_scaled(law: Distribution[Item], whole: int, atoms: Atoms) -> bool:
    """Whether these are the atoms of a distribution, with its weights times `whole`."""
    return len(atoms) == len(law.atoms) and all(
        z == law.atoms[k][0] and weight == whole * law.atoms[k][1]
        for k, (z, weight) in enumerate(atoms)
    )


@lemma(using=(*TOTALS, *MEANS))
def the_first_draw_joins_the_summary(f: Stat, law: Law, m: Size, s: State, z: Item) -> None:
    """To know the first draw is to start from a summary with it."""
    assume(ignores_order(f) and is_distribution(law) and m >= 0)
    known, added = given(score(f, s), z), score(f, f.add(s, z))
    with steps():
        for sign in (ONE, -ONE):
            rest = sample_where(law, m, (sign, known), (-sign, added))
            use(a_draw_goes_anywhere, f, s, z, rest, [z, *rest], 0, m)
            assert known(rest) == added(rest)
    assert mean(law, m, known) == mean(law, m, added)


@lemma(using=TOTALS, decreases=lambda f, law, whole, c, term, g, n: n)
def weights_scale(f: Stat, law: Law, whole: int, c: int, term: Terms, g: OfOne, n: Size) -> None:
    """A sum with whole weights is a multiple of that with the distribution's."""
    assume(is_scaled(law, whole, f.atoms) and 0 <= n <= len(f.atoms))
    assume(all(term(k) == c * g(f.atoms[k][0]) for k in range(n)))
    with steps():
        unfold(weighted, f, n, term)
        if n > 0:
            use(weights_scale, f, law, whole, c, term, g, n - 1)
            unfold(weighted, f, n - 1, term)
            z, weight = law.atoms[n - 1]
            assert f.atoms[n - 1][1] == whole * weight and term(n - 1) == c * g(z)
    part = sum((law.atoms[k][1] * g(law.atoms[k][0]) for k in range(n)), ZERO)
    assert weighted(f, n, term) == whole * c * part
