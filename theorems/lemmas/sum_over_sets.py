r"""The kernel's sum over sets is the sum over sequences.

Statement: of a statistic that ignores order and repeats, the sum over `sets_from`, with the weights
`masses_of_sets`, is the sum over all sequences of draws.

Why: by induction on the atoms. The samples that have the last are those that may have it, less
those that don't.

Not checked: that each set is listed once.

Source: inclusion and exclusion.

Uses: summaries
"""

from collections.abc import Callable

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import Rational
from compac.kernel.learning.risk import (
    masses_of_sets,
    sets_from,
)
from compac.theorems.lemmas.expectations import ONE, ZERO
from compac.theorems.lemmas.probability import (
    Size,
)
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
    ignores_repeats,
    score,
    summary,
    the_last_atom_comes_out,
    total,
    weighted,
    weighted_is_linear,
)


@lemma(using=TOTALS, decreases=lambda f, n, spare, m, s: m)
def a_seen_atom_is_spare(f: Stat, n: Size, spare: int, m: Size, s: State) -> None:
    """Once an atom is in the summary, more of it add nothing."""
    assume(ignores_order(f) and ignores_repeats(f) and 0 <= n < len(f.atoms) and m >= 0)
    z, weight = f.atoms[n]
    seen = f.add(s, z)
    with steps():
        unfold(total, f, n, spare + weight, m, seen)
        if m == 0:
            unfold(total, f, n + 1, spare, m, seen)
        else:
            use(the_last_atom_comes_out, f, n, spare, m, seen)
            use(a_seen_atom_is_spare, f, n, spare, m - 1, s)
            more = after_one_more(f, n + 1, spare, m - 1, seen)
            fewer = after_one_more(f, n, spare + weight, m - 1, seen)
            for k in range(n):
                use(a_seen_atom_is_spare, f, n, spare, m - 1, f.add(s, f.atoms[k][0]))
                assert more(k) == fewer(k)
            use(weighted_is_linear, f, n, more, ONE, fewer, ZERO, fewer)
            assert more(n) == total(f, n, spare + weight, m - 1, seen)
    assert total(f, n + 1, spare, m, seen) == total(f, n, spare + weight, m, seen)


@lemma(using=TOTALS, decreases=lambda f, n, spare, m, s: m)
def inclusion_and_exclusion(f: Stat, n: Size, spare: int, m: Size, s: State) -> None:
    """The samples with an atom are those that may have it, less those that don't."""
    assume(ignores_order(f) and ignores_repeats(f) and 0 <= n < len(f.atoms) and m >= 0)
    z, weight = f.atoms[n]
    seen = f.add(s, z)
    with steps():
        unfold(total, f, n, spare, m, s)
        unfold(total, f, n, spare + weight, m, seen)
        unfold(total, f, n, spare, m, seen)
        if m == 0:
            unfold(total, f, n + 1, spare, m, s)
        else:
            use(the_last_atom_comes_out, f, n, spare, m, s)
            use(inclusion_and_exclusion, f, n, spare, m - 1, s)
            use(a_seen_atom_is_spare, f, n, spare, m - 1, s)
            whole = after_one_more(f, n + 1, spare, m - 1, s)
            without = after_one_more(f, n, spare, m - 1, s)
            may = after_one_more(f, n, spare + weight, m - 1, seen)
            dont = after_one_more(f, n, spare, m - 1, seen)
            for k in range(n):
                use(inclusion_and_exclusion, f, n, spare, m - 1, f.add(s, f.atoms[k][0]))
                assert whole(k) == without(k) + may(k) - dont(k)
            use(weighted_is_linear, f, n, lambda k: may(k) - dont(k), ONE, may, -ONE, dont)
            use(weighted_is_linear, f, n, whole, ONE, without, ONE, lambda k: may(k) - dont(k))
            assert whole(n) == total(f, n, spare + weight, m - 1, seen)
    assert total(f, n + 1, spare, m, s) == (
        total(f, n, spare, m, s)
        + total(f, n, spare + weight, m, seen)
        - total(f, n, spare, m, seen)
    )


@lemma(of=sets_from, decreases=lambda atoms, n: n)
def n_atoms_have_2_to_the_n_sets(
    sets_from: Callable[[Atoms, int], list[Sample]], atoms: Atoms, n: Size
) -> None:
    """Each atom doubles the number of sets."""
    assume(0 <= n <= len(atoms))
    assert len(sets_from(atoms, n)) == 2**n


@lemma(of=masses_of_sets, decreases=lambda atoms, n, m, spare: n)
def each_set_has_a_mass(
    masses: Callable[[Atoms, int, int, int], list[int]], atoms: Atoms, n: Size, m: Size, spare: int
) -> None:
    """There are as many masses as sets."""
    assume(0 <= n <= len(atoms) and m >= 0)
    assert len(masses(atoms, n, m, spare)) == 2**n


def up_to(term: Terms, n: int) -> Rational:
    """The sum of the first n terms."""
    return up_to(term, n - 1) + term(n - 1) if n > 0 else ZERO


@lemma(of=up_to, decreases=lambda term, n: n)
def up_to_is_total(up_to: Callable[[Terms, int], Rational], term: Terms, n: Size) -> None:
    """That is the sum over a range."""
    assert up_to(term, n) == sum(map(term, range(n)))


SETS = *TOTALS, up_to_is_total, n_atoms_have_2_to_the_n_sets, each_set_has_a_mass


def of_a_set(f: Statistic, n: int, spare: int, m: int, s: State) -> Terms:
    """What the set with each number adds to the sum."""
    sets, masses = sets_from(f.atoms, n), masses_of_sets(f.atoms, n, m, spare)
    return lambda k: masses[k] * score(f, s)(sets[k]) if 0 <= k < 2**n else ZERO


@lemma(using=SETS, decreases=lambda f, spare, m, s: m)
def only_the_spare_atom(f: Stat, spare: int, m: Size, s: State) -> None:
    """With no other atom there is one sample."""
    assume(m >= 0)
    with steps():
        unfold(total, f, 0, spare, m, s)
        if m > 0:
            unfold(weighted, f, 0, after_one_more(f, 0, spare, m - 1, s))
            use(only_the_spare_atom, f, spare, m - 1, s)
    assert total(f, 0, spare, m, s) == spare**m * f.value(s)


@lemma(using=SETS)
def a_set_has_the_last_atom_or_not(
    f: Stat, n: Size, spare: int, m: Size, s: State, k: Size
) -> None:
    """The first half of the sets lack the last atom, and the second are those with it added."""
    assume(ignores_order(f) and 0 <= n < len(f.atoms) and m >= 0 and 0 <= k < 2**n)
    z, weight = f.atoms[n]
    seen, term = f.add(s, z), of_a_set(f, n + 1, spare, m, s)
    with steps():
        unfold(sets_from, f.atoms, n + 1)
        unfold(masses_of_sets, f.atoms, n + 1, m, spare)
        some, sets = sets_from(f.atoms, n)[k], sets_from(f.atoms, n + 1)
        use(a_draw_goes_anywhere, f, s, z, some, sets[2**n + k], len(some), len(some))
        use(a_draw_goes_anywhere, f, s, z, sets[k], sets[2**n + k], len(some), len(some))
        assert score(f, s)(sets[k]) == score(f, s)(some)
        assert score(f, s)(sets[2**n + k]) == score(f, seen)(some)
    assert term(k) == of_a_set(f, n, spare, m, s)(k)
    assert term(2**n + k) == (
        of_a_set(f, n, spare + weight, m, seen)(k) - of_a_set(f, n, spare, m, seen)(k)
    )


@lemma(using=SETS, decreases=lambda f, n, spare, m, s: n)
def sets_give_the_total(f: Stat, n: Size, spare: int, m: Size, s: State) -> None:
    """The sum over sets is the sum over sequences."""
    assume(ignores_order(f) and ignores_repeats(f) and 0 <= n <= len(f.atoms) and m >= 0)
    term = of_a_set(f, n, spare, m, s)
    with steps():
        if n == 0:
            unfold(sets_from, f.atoms, n)
            unfold(masses_of_sets, f.atoms, n, m, spare)
            unfold(summary, f, s, sets_from(f.atoms, n)[0], 0)
            use(only_the_spare_atom, f, spare, m, s)
            unfold(up_to, term, 1)
            unfold(up_to, term, 0)
        else:
            z, weight = f.atoms[n - 1]
            half, ways = (
                2 ** (n - 1),
                ((spare, s), (spare + weight, f.add(s, z)), (spare, f.add(s, z))),
            )
            without, may, dont = (of_a_set(f, n - 1, b, m, t) for b, t in ways)
            for b, t in ways:
                use(sets_give_the_total, f, n - 1, b, m, t)
            use(inclusion_and_exclusion, f, n - 1, spare, m, s)
            for k in range(half):
                use(a_set_has_the_last_atom_or_not, f, n - 1, spare, m, s, k)
            use(halves_add_up, term, without, may, dont, half, 2**n)
    assert up_to(term, 2**n) == total(f, n, spare, m, s)


@lemma(using=[up_to_is_total], decreases=lambda term, a, b, c, n, j: j)
def halves_add_up(term: Terms, a: Terms, b: Terms, c: Terms, n: Size, j: Size) -> None:
    """A sum is that of its first $n$ terms and that of the rest."""
    assume(n >= 0 and all(term(k) == a(k) and term(n + k) == b(k) - c(k) for k in range(n)))
    assume(0 <= j <= 2 * n)
    with steps():
        for one, count in ((term, j), (a, j), (b, j - n), (c, j - n)):
            unfold(up_to, one, count)
        if j > 0:
            use(halves_add_up, term, a, b, c, n, j - 1)
            assert j <= n or term(n + (j - 1 - n)) == b(j - 1 - n) - c(j - 1 - n)
            unfold(up_to, b, j - 1 - n)
            unfold(up_to, c, j - 1 - n)
    assert up_to(term, j) == up_to(a, min(j, n)) + up_to(b, j - n) - up_to(c, j - n)
