r"""The kernel's sum over counts is the sum over sequences.

Statement: of a statistic that ignores order, `by_counts` gives the sum over all sequences of draws.

Why: by induction on the atoms. By Pascal's rule, the last is drawn $c$ times in $m$ with weight
$C(m, c) w^c$.

Not checked: that each vector of counts is visited once.

Source: the binomial theorem.

Uses: summaries, binomials
"""

from collections.abc import Callable

from compac.claims import assume, by_induction, lemma, steps, unfold, use
from compac.kernel import Rational
from compac.kernel.learning.risk import (
    by_counts,
    ways_to_draw,
)
from compac.theorems.lemmas.binomials import (
    binomial,
    binomial_ratio,
    phi,
    phi_at_0_and_1,
    phi_is_a_count,
)
from compac.theorems.lemmas.expectations import ONE, ZERO
from compac.theorems.lemmas.probability import (
    OfMany,
    Size,
)
from compac.theorems.lemmas.remainders import remainder_of_multiple
from compac.theorems.lemmas.summaries import (
    TOTALS,
    Atoms,
    Sample,
    Stat,
    State,
    Statistic,
    Terms,
    a_draw_goes_anywhere,
    after_one_more,
    ignores_order,
    score,
    summary,
    the_last_atom_comes_out,
    total,
    weighted,
    weighted_is_linear,
)
from compac.theorems.lemmas.sums import Item


def way(w: int, m: int, c: int) -> int:
    """C(m, c) times w to the c."""
    return binomial(m, c) * int(w ** max(c, 0))


@lemma(of=way, using=[phi_is_a_count])
def way_is_total(way: Callable[[int, int, int], int], w: int, m: Size, c: Size) -> None:
    """That number has a value."""
    way(w, m, c)


@lemma(using=[phi_is_a_count, way_is_total])
def next_way(w: int, m: Size, c: Size) -> None:
    """The first is 1, and each other comes from the one before by an exact division."""
    assume(m >= 0 and c >= 0)
    with steps():
        for k in (0, c, c + 1):
            unfold(way, w, m, k)
        use(phi_at_0_and_1, m)
        assert phi(m, -1) == 0
        use(binomial_ratio, m, c)
        use(remainder_of_multiple, way(w, m, c + 1), c + 1)
        assert way(w, m, c) * w * (m - c) == way(w, m, c + 1) * (c + 1)
    assert way(w, m, 0) == 1 and way(w, m, c) * w * (m - c) // (c + 1) == way(w, m, c + 1)


@lemma(using=[phi_is_a_count, way_is_total])
def ways_add_up(w: int, m: Size, c: Size) -> None:
    """Pascal's rule holds with weights, and a count outside 0 to $m$ has none."""
    assume(m >= 0 and c >= 0)
    with steps():
        for size, k in ((m + 1, c), (m, c), (m, c - 1)):
            unfold(way, w, size, k)
        for k in (c, c - 1):
            unfold(phi, m + 1, k)
        use(binomial_ratio, m, c)
        assert binomial(m + 1, c) == binomial(m, c) + binomial(m, c - 1)
        assert binomial(m, c - 1) == 0 if c == 0 else w ** max(c, 0) == w * w ** max(c - 1, 0)
    assert way(w, m + 1, c) == way(w, m, c) + w * way(w, m, c - 1)
    assert (c <= m or way(w, m, c) == 0) and (c > 0 or way(w, m, c - 1) == 0)


@lemma(of=ways_to_draw, using=[way_is_total])
def ways_are_binomial(ways: Callable[[int, int], list[int]], w: int, m: Size) -> None:
    """An atom of weight $w$ is drawn in $c$ of $m$ places with weight $C(m, c) w^c$."""
    assume(m >= 0)
    found = ways(w, m)
    assert len(found) == m + 1 and all(found[c] == way(w, m, c) for c in range(m + 1))


@ways_are_binomial.invariant()
def binomial_so_far(weight: int, size: int, ways: list[int], done: int) -> bool:
    use(next_way, weight, size, done)
    return len(ways) == done + 1 and all(ways[c] == way(weight, size, c) for c in range(done + 1))


def repeated(f: Statistic, s: State, z: Item, c: int) -> State:
    """The summary s, with c draws of one atom added."""
    return f.add(repeated(f, s, z, c - 1), z) if c > 0 else s


@lemma(of=repeated, decreases=lambda f, s, z, c: c)
def repeated_is_total(
    repeated: Callable[[Statistic, State, Item, int], State], f: Stat, s: State, z: Item, c: Size
) -> None:
    """That summary has a value."""
    repeated(f, s, z, c)


COUNTS = *TOTALS, repeated_is_total, phi_is_a_count, way_is_total, ways_are_binomial


@lemma(using=COUNTS, decreases=lambda f, s, y, z, c: c)
def repeats_commute(f: Stat, s: State, y: Item, z: Item, c: Size) -> None:
    """A draw may be added before the repeats of another, or after."""
    assume(ignores_order(f))
    with steps():
        unfold(repeated, f, s, z, c)
        unfold(repeated, f, f.add(s, y), z, c)
        if c > 0:
            use(repeats_commute, f, s, y, z, c - 1)
    assert repeated(f, f.add(s, y), z, c) == f.add(repeated(f, s, z, c), y)


@lemma(using=COUNTS, decreases=lambda f, s, z, c, later: c)
def repeats_are_summarised(f: Stat, s: State, z: Item, c: Size, later: Sample) -> None:
    """A sample that starts with repeats has the summary of the rest, with those added."""
    assume(ignores_order(f) and c >= 0)
    sample, rest = [z] * c + later, summary(f, s, later, len(later))
    with steps():
        unfold(repeated, f, rest, z, c)
        if c > 0:
            use(repeats_are_summarised, f, s, z, c - 1, later)
            use(a_draw_goes_anywhere, f, s, z, [z] * (c - 1) + later, sample, 0, len(sample) - 1)
        else:
            for one in (sample, later):
                use(a_draw_goes_anywhere, f, s, z, one, [*later, z], len(later), len(later))
    assert summary(f, s, sample, len(sample)) == repeated(f, rest, z, c)


def of_a_count(f: Statistic, n: int, m: int, s: State, c: int) -> Rational:
    """What the samples of the first n + 1 atoms, with c draws of the last, add to the sum."""
    if not (0 <= c <= m and 0 <= n < len(f.atoms)):
        return ZERO
    z, weight = f.atoms[n]
    return way(weight, m, c) * total(f, n, 0, m - c, repeated(f, s, z, c))


@lemma(of=of_a_count, using=COUNTS)
def each_count_has_a_term(
    of_a_count: Callable[[Statistic, int, int, State, int], Rational],
    f: Stat,
    n: Size,
    m: Size,
    s: State,
    c: Size,
) -> None:
    """A count outside 0 to $m$ adds nothing."""
    assert of_a_count(f, n, m, s, c) == 0 or 0 <= c <= m


TERMS = *COUNTS, each_count_has_a_term


def after_a_draw(f: Statistic, n: int, s: State, term: Callable[[State], Rational]) -> Terms:
    return lambda k: term(f.add(s, f.atoms[k][0])) if 0 <= k < len(f.atoms) else ZERO


@lemma(using=TERMS)
def pascals_rule(f: Stat, n: Size, m: Size, s: State, c: Size) -> None:
    """The first of $m + 1$ draws is one of the last atom's $c$, or it is another atom."""
    assume(ignores_order(f) and 0 <= n < len(f.atoms) and m >= 0 and 0 <= c <= m + 1)
    z, weight = f.atoms[n]
    others = after_a_draw(f, n, s, lambda t: of_a_count(f, n, m, t, c))
    with steps():
        after, factor = repeated(f, s, z, c), way(weight, m, c)
        rest = after_one_more(f, n, 0, m - c, after)
        use(ways_add_up, weight, m, c)
        unfold(of_a_count, f, n, m + 1, s, c)
        unfold(of_a_count, f, n, m, f.add(s, z), c - 1)
        unfold(repeated, f, s, z, c)
        use(repeats_commute, f, s, z, z, c - 1)
        for k in range(n):
            use(repeats_commute, f, s, f.atoms[k][0], z, c)
            unfold(of_a_count, f, n, m, f.add(s, f.atoms[k][0]), c)
            assert others(k) == factor * rest(k)
        use(weighted_is_linear, f, n, others, factor, rest, ZERO, rest)
        unfold(total, f, n, 0, m + 1 - c, after)
        left = total(f, n, 0, m + 1 - c, after)
        assert weighted(f, n, others) == factor * left
        assert of_a_count(f, n, m, f.add(s, z), c - 1) == way(weight, m, c - 1) * left
    assert of_a_count(f, n, m + 1, s, c) == (
        weighted(f, n, others) + weight * of_a_count(f, n, m, f.add(s, z), c - 1)
    )


def below(f: Statistic, n: int, m: int, s: State, count: int) -> Rational:
    """The same of those with fewer draws of it than `count`."""
    return below(f, n, m, s, count - 1) + of_a_count(f, n, m, s, count - 1) if count > 0 else ZERO


@lemma(of=below, using=TERMS, decreases=lambda f, n, m, s, count: count)
def below_is_total(
    below: Callable[[Statistic, int, int, State, int], Rational],
    f: Stat,
    n: Size,
    m: Size,
    s: State,
    count: Size,
) -> None:
    """An empty sum is 0."""
    assert below(f, n, m, s, count) == 0 or count > 0


SUMS = *TERMS, below_is_total


@lemma(using=SUMS, decreases=lambda f, n, m, s, count: count)
def pascals_rule_summed(f: Stat, n: Size, m: Size, s: State, count: Size) -> None:
    """Pascal's rule holds of each partial sum."""
    assume(ignores_order(f) and 0 <= n < len(f.atoms) and m >= 0 and 0 <= count <= m + 2)
    z, weight = f.atoms[n]
    others = after_a_draw(f, n, s, lambda t: below(f, n, m, t, count))
    with steps():
        if count == 0:
            use(weighted_is_linear, f, n, others, ZERO, others, ZERO, others)
        else:
            use(pascals_rule_summed, f, n, m, s, count - 1)
            use(pascals_rule, f, n, m, s, count - 1)
            fewer = after_a_draw(f, n, s, lambda t: below(f, n, m, t, count - 1))
            last = after_a_draw(f, n, s, lambda t: of_a_count(f, n, m, t, count - 1))
            for k in range(n):
                unfold(below, f, n, m, f.add(s, f.atoms[k][0]), count)
                assert others(k) == fewer(k) + last(k)
            unfold(below, f, n, m + 1, s, count)
            unfold(below, f, n, m, f.add(s, z), count - 1)
            unfold(below, f, n, m, f.add(s, z), count - 2)
            unfold(of_a_count, f, n, m, f.add(s, z), count - 2)
            use(weighted_is_linear, f, n, others, ONE, fewer, ONE, last)
    assert below(f, n, m + 1, s, count) == (
        weighted(f, n, others) + weight * below(f, n, m, f.add(s, z), count - 1)
    )


@lemma(using=SUMS, decreases=lambda f, n, m, s: m)
def binomial_theorem(f: Stat, n: Size, m: Size, s: State) -> None:
    """The sum over sequences is that over the number of draws of the last atom."""
    assume(ignores_order(f) and 0 <= n < len(f.atoms) and m >= 0)
    with steps():
        if m == 0:
            use(next_way, f.atoms[n][1], m, 0)
            for atoms in (n, n + 1):
                unfold(total, f, atoms, 0, m, s)
            unfold(of_a_count, f, n, m, s, 0)
            unfold(below, f, n, m, s, m + 1)
            assert below(f, n, m, s, m) == 0
            unfold(repeated, f, s, f.atoms[n][0], 0)
        else:
            use(the_last_atom_comes_out, f, n, 0, m, s)
            use(pascals_rule_summed, f, n, m - 1, s, m + 1)
            rest = after_one_more(f, n + 1, 0, m - 1, s)
            others = after_a_draw(f, n, s, lambda t: below(f, n, m - 1, t, m + 1))
            use(binomial_theorem, f, n, m - 1, f.add(s, f.atoms[n][0]))
            for k in range(n):
                use(binomial_theorem, f, n, m - 1, f.add(s, f.atoms[k][0]))
                unfold(below, f, n, m - 1, f.add(s, f.atoms[k][0]), m + 1)
                assert of_a_count(f, n, m - 1, f.add(s, f.atoms[k][0]), m) == 0
                assert rest(k) == others(k)
            use(weighted_is_linear, f, n, rest, ONE, others, ZERO, others)
            assert rest(n) == below(f, n, m - 1, f.add(s, f.atoms[n][0]), m)
            assert total(f, n + 1, 0, m, s) == weighted(f, n, others) + f.atoms[n][1] * rest(n)
            assert total(f, n + 1, 0, m, s) == below(f, n, m, s, m + 1)
    assert total(f, n + 1, 0, m, s) == below(f, n, m, s, m + 1)


@lemma(of=by_counts, using=[ways_are_binomial], decreases=lambda atoms, n, m, later, value: n)
def counts_come_to_an_end(
    by_counts: Callable[[Atoms, int, int, Sample, OfMany], Rational],
    atoms: Atoms,
    n: Size,
    m: Size,
    later: Sample,
    value: OfMany,
) -> None:
    """There are finitely many vectors of counts."""
    assume(0 < n <= len(atoms) and m >= 0)
    by_counts(atoms, n, m, later, value)


@lemma(using=SUMS, decreases=lambda f, m, s: m)
def only_the_first_atom(f: Stat, m: Size, s: State) -> None:
    """With one atom there is one sample."""
    assume(ignores_order(f) and len(f.atoms) > 0 and m >= 0)
    z, weight = f.atoms[0]
    with steps():
        unfold(repeated, f, s, z, m)
        if m == 0:
            unfold(total, f, 1, 0, m, s)
        else:
            use(the_last_atom_comes_out, f, 0, 0, m, s)
            unfold(weighted, f, 0, after_one_more(f, 1, 0, m - 1, s))
            use(only_the_first_atom, f, m - 1, f.add(s, z))
            use(repeats_commute, f, s, z, z, m - 1)
    assert total(f, 1, 0, m, s) == weight**m * f.value(repeated(f, s, z, m))


@lemma(using=(*SUMS, counts_come_to_an_end), decreases=lambda f, s, n, m, later: n)
def counts_give_the_total(f: Stat, s: State, n: Size, m: Size, later: Sample) -> None:
    """The sum over counts is the sum over sequences."""
    assume(ignores_order(f) and 0 < n <= len(f.atoms) and m >= 0)
    start, value = summary(f, s, later, len(later)), score(f, s)

    def part(last: int, c: int) -> Rational:
        z, weight = f.atoms[last]
        return by_counts(f.atoms, last, m - c, [z] * c + later, value) * ways_to_draw(weight, m)[c]

    def row(last: int, count: int) -> Rational:
        return sum((part(last, c) for c in range(1, count + 1)), ZERO)

    def one_more(last: int, c: int) -> None:
        z, weight = f.atoms[last]
        use(counts_give_the_total, f, s, last, m - c, [z] * c + later)
        use(repeats_are_summarised, f, s, z, c, later)
        unfold(of_a_count, f, last, m, start, c)
        unfold(below, f, last, m, start, c + 1)
        assert ways_to_draw(weight, m)[c] == way(weight, m, c)
        assert part(last, c) == of_a_count(f, last, m, start, c)

    def one_more_row(last: int) -> None:
        use(binomial_theorem, f, last, m, start)
        use(next_way, f.atoms[last][1], m, 0)
        unfold(of_a_count, f, last, m, start, 0)
        unfold(repeated, f, start, f.atoms[last][0], 0)
        unfold(below, f, last, m, start, 1)
        fewer = total(f, last, 0, m, start)
        assert below(f, last, m, start, 0) == 0 and below(f, last, m, start, 1) == fewer
        assert by_induction(
            lambda c: fewer + row(last, c) == below(f, last, m, start, c + 1),
            m,
            lambda c: one_more(last, c + 1),
        )

    with steps():
        unfold(by_counts, f.atoms, n, m, later, value)
        use(only_the_first_atom, f, m, start)
        use(repeats_are_summarised, f, s, f.atoms[0][0], m, later)
        first = total(f, 1, 0, m, start)
        assert value([f.atoms[0][0]] * m + later) * f.atoms[0][1] ** m == first
        assert by_induction(
            lambda j: (
                sum((row(last, m) for last in range(1, j + 1)), first)
                == total(f, j + 1, 0, m, start)
            ),
            n - 1,
            lambda j: one_more_row(j + 1),
        )
        for atoms in (1, n):
            unfold(total, f, atoms, 0, 0, start)
    assert by_counts(f.atoms, n, m, later, value) == total(f, n, 0, m, start)
