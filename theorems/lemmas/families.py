r"""Families of sets, and the ways in which they cut a list of items.

Statement: a family shatters at least as many sublists of a list as it cuts it in ways. So if it
cuts $n$ items in more than $Φ(n, d)$ ways, then it shatters more than $d$ of them.
The sets of mistakes of a class of VC dimension $d$ therefore make at most $Φ(n, d)$ cuts.

Why: split the family by the first item. A sublist that one half shatters counts once. One that
both halves shatter counts twice, because it is also shattered with that item in front.

Not checked: nothing beyond finite families is stated.

Source: Pajor's form of the Sauer-Shelah lemma, as in Keskin, "Sauer-Shelah Lemma", Archive of
Formal Proofs.

Uses: binomials, shattering
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

from compac.claims import assume, by_induction, lemma, some, steps, unfold, use
from compac.theorems.lemmas.binomials import phi, phi_is_a_count
from compac.theorems.lemmas.probability import given
from compac.theorems.lemmas.shattering import (
    DIMENSION,
    Table,
    gives,
    is_table,
    missed,
    shattered_le_dimension,
)
from compac.theorems.lemmas.sums import Item

A = TypeVar("A")

Test: TypeAlias = Callable[[list[Item]], bool]


@dataclass(frozen=True)
class Family(Generic[A]):
    """The sets numbered k below `size` for which `kept(k)`. Set k holds z if `holds(k, z)`."""

    size: int
    holds: Callable[[int, A], bool]
    kept: Callable[[int], bool]

    def has(self, k: int) -> bool:
        return 0 <= k < self.size and self.kept(k)

    def is_inhabited(self) -> bool:
        return any(map(self.kept, range(self.size)))

    def where(self, z: A, is_in: bool) -> "Family[A]":
        """The sets that hold z, or those that don't."""
        return Family(self.size, self.holds, lambda k: self.kept(k) and self.holds(k, z) == is_in)

    def halves(self, z: A) -> "tuple[Family[A], Family[A]]":
        return self.where(z, False), self.where(z, True)

    def only(self, kept: Callable[[int], bool]) -> "Family[A]":
        return Family(self.size, self.holds, kept)


Sets: TypeAlias = Family[Item]


def cuts(family: Family[A], items: list[A]) -> int:
    """The number of different ways in which the sets cut some items."""
    if not items:
        return int(family.is_inhabited())
    return sum(cuts(half, items[1:]) for half in family.halves(items[0]))


def shatters(family: Family[A], items: list[A]) -> bool:
    """Whether they are cut in every way."""
    if not items:
        return family.is_inhabited()
    return all(shatters(half, items[1:]) for half in family.halves(items[0]))


def _shattered_by(family: Family[A]) -> Callable[[list[A]], bool]:
    return lambda items: shatters(family, items)


def sublists(test: Callable[[list[A]], bool], items: list[A]) -> int:
    """How many of the 2^n sublists pass a test."""
    if not items:
        return int(test([]))
    return sublists(test, items[1:]) + sublists(given(test, items[0]), items[1:])


@lemma(of=cuts, decreases=lambda family, items: len(items))
def cuts_is_a_count(
    cuts: Callable[[Sets, list[Item]], int], family: Sets, items: list[Item]
) -> None:
    """It is never negative."""
    assert cuts(family, items) >= 0


@lemma(of=shatters, decreases=lambda family, items: len(items))
def shatters_ends(
    shatters: Callable[[Sets, list[Item]], bool], family: Sets, items: list[Item]
) -> None:
    """A list is shattered or not."""
    shatters(family, items)


@lemma(of=sublists, decreases=lambda test, items: len(items))
def sublists_ends(count: Callable[[Test, list[Item]], int], test: Test, items: list[Item]) -> None:
    """The sublists that pass can be counted."""
    count(test, items)


_COUNTS = cuts_is_a_count, shatters_ends, sublists_ends, phi_is_a_count


@lemma(using=_COUNTS)
def first_item_splits(family: Sets, z: Item, rest: list[Item]) -> None:
    """The two definitions, at a list that is written as its first item and the rest."""
    with steps():
        unfold(cuts, family, [z, *rest])
        unfold(shatters, family, [z, *rest])
    assert cuts(family, [z, *rest]) == sum(cuts(half, rest) for half in family.halves(z))
    assert shatters(family, [z, *rest]) == all(shatters(half, rest) for half in family.halves(z))


@lemma(using=_COUNTS, decreases=lambda family, part, items: len(items))
def larger_family_shatters_more(
    family: Sets, part: Callable[[int], bool], items: list[Item]
) -> None:
    """What a part of a family shatters, the whole does."""
    assume(all(family.kept(k) for k in range(family.size) if part(k)), "it is a part")
    with steps():
        unfold(shatters, family, items)
        unfold(shatters, family.only(part), items)
        if items:
            for side in (False, True):
                smaller = family.only(part).where(items[0], side).kept
                use(larger_family_shatters_more, family.where(items[0], side), smaller, items[1:])
    assert shatters(family, items) or not shatters(family.only(part), items)


def _surplus(a: Test, b: Test, c: Test, d: Test, items: list[Item]) -> int:
    return sublists(a, items) + sublists(b, items) - sublists(c, items) - sublists(d, items)


def telling_sublist(a: Test, b: Test, c: Test, d: Test, items: list[Item]) -> list[Item]:
    """A sublist that passes more of a and b than of c and d, if in all they pass more."""
    for test in (a, b, c, d):
        unfold(sublists, test, items)
    if not items:
        return []
    z, rest = items[0], items[1:]
    if _surplus(a, b, c, d, rest) > 0:
        return telling_sublist(a, b, c, d, rest)
    return [z, *telling_sublist(given(a, z), given(b, z), given(c, z), given(d, z), rest)]


@lemma(of=telling_sublist, using=_COUNTS, decreases=lambda a, b, c, d, items: len(items))
def surplus_shows_in_a_sublist(
    find: Callable[[Test, Test, Test, Test, list[Item]], list[Item]],
    a: Test,
    b: Test,
    c: Test,
    d: Test,
    items: list[Item],
) -> None:
    """If a and b pass more sublists than c and d, then they do so at one of them."""
    one = find(a, b, c, d, items)
    assert _surplus(a, b, c, d, items) <= 0 or a(one) + b(one) > c(one) + d(one)


@lemma(using=(*_COUNTS, surplus_shows_in_a_sublist), decreases=lambda family, items: len(items))
def pajor(family: Sets, items: list[Item]) -> None:
    """A family shatters at least as many sublists as it makes cuts."""
    whole = _shattered_by(family)
    with steps():
        unfold(cuts, family, items)
        unfold(sublists, whole, items)
        unfold(shatters, family, [])
        if items:
            z, rest = items[0], items[1:]
            low, high = map(_shattered_by, family.halves(z))
            one = telling_sublist(low, high, whole, given(whole, z), rest)
            use(first_item_splits, family, z, one)
            for half in family.halves(z):
                use(pajor, half, rest)
                use(larger_family_shatters_more, family, half.kept, one)
    assert cuts(family, items) <= sublists(whole, items)


def long_sublist(test: Callable[[list[A]], bool], d: int, items: list[A]) -> list[A]:
    """A sublist of more than d items that passes, if more than Φ(n, d) do."""
    unfold(sublists, test, items)
    unfold(phi, len(items), d)
    if not items:
        return []
    z, rest = items[0], items[1:]
    if sublists(test, rest) > phi(len(rest), d):
        return long_sublist(test, d, rest)
    return [z, *long_sublist(given(test, z), d - 1, rest)]


@lemma(of=long_sublist, using=_COUNTS, decreases=lambda test, d, items: len(items))
def of_many_sublists_one_is_long(
    find: Callable[[Test, int, list[Item]], list[Item]], test: Test, d: int, items: list[Item]
) -> None:
    """Only $Φ(n, d)$ sublists have $d$ items or fewer."""
    one = find(test, d, items)
    assert sublists(test, items) <= phi(len(items), d) or (len(one) > d and test(one))


CUTS = *_COUNTS, of_many_sublists_one_is_long
"""The contracts of a proof that speaks of `cuts` or `shatters`."""


@lemma(using=CUTS, decreases=lambda test, d, items, holds: len(items))
def long_sublist_is_of_items(
    test: Test, d: int, items: list[Item], holds: Callable[[Item], bool]
) -> None:
    """What holds of each item holds of each in that sublist."""
    assume(all(map(holds, items)))
    with steps():
        unfold(long_sublist, test, d, items)
        if items:
            use(long_sublist_is_of_items, test, d, items[1:], holds)
            use(long_sublist_is_of_items, given(test, items[0]), d - 1, items[1:], holds)
    assert all(map(holds, long_sublist(test, d, items)))


def shattered_among(
    family: Family[A], d: int, items: list[A], each: Callable[[A], bool]
) -> list[A]:
    """More than d of the items that are shattered, if there are more than Φ(n, d) cuts.

    `each` must hold of all the items, and is then known of these.
    """
    use(pajor, family, items)
    use(long_sublist_is_of_items, _shattered_by(family), d, items, each)
    return long_sublist(_shattered_by(family), d, items)


def cutting(family: Family[A], items: list[A], is_in: Callable[[int], bool]) -> int:
    """The number of a set that holds the item at place j just if `is_in(j)`."""
    unfold(shatters, family, items)
    if not items:
        return some(k for k in range(family.size) if family.kept(k))
    half = family.where(items[0], True) if is_in(0) else family.where(items[0], False)
    return cutting(half, items[1:], lambda j: is_in(j + 1))


@lemma(of=cutting, using=_COUNTS, decreases=lambda family, items, is_in: len(items))
def shattering_gives_each_cut(
    find: Callable[[Sets, list[Item], Callable[[int], bool]], int],
    family: Sets,
    items: list[Item],
    is_in: Callable[[int], bool],
) -> None:
    """Shattered items are cut in any way that is asked."""
    assume(shatters(family, items), "they are shattered")
    k = find(family, items, is_in)
    assert family.has(k) and all(family.holds(k, items[j]) == is_in(j) for j in range(len(items)))


@lemma(using=_COUNTS, decreases=lambda family, items: len(items))
def distinct_sets_make_distinct_cuts(family: Sets, items: list[Item]) -> None:
    """If each two sets differ on some item, then there are as many cuts as sets, or more."""
    assume(
        all(
            any(family.holds(j, z) != family.holds(k, z) for z in items)
            for k in range(family.size)
            for j in range(k)
            if family.kept(j) and family.kept(k)
        ),
        "each two differ",
    )

    def count(part: Sets, n: int) -> int:
        return sum(part.kept(k) for k in range(n))

    with steps():
        unfold(cuts, family, items)
        size = max(family.size, 0)
        if items:
            low, high = family.halves(items[0])
            use(distinct_sets_make_distinct_cuts, low, items[1:])
            use(distinct_sets_make_distinct_cuts, high, items[1:])
            assert by_induction(lambda n: count(family, n) == count(low, n) + count(high, n), size)
        else:
            assert by_induction(lambda n: count(family, n) <= any(map(family.kept, range(n))), size)
    assert count(family, family.size) <= cuts(family, items)


@lemma(using=(*CUTS, *DIMENSION, shattering_gives_each_cut))
def cuts_le_phi(
    cls: Table, family: Sets, example: Callable[[Item], tuple[int, int]], items: list[Item]
) -> None:
    """Let each item stand for a labelled point, and let set $k$ hold the items on which hypothesis
    $k$ is wrong. Then those sets cut $m$ items in at most $Φ(m, d)$ ways."""

    def is_faithful(z: Item) -> bool:
        x, y = example(z)
        return 0 <= x < cls.points and all(
            family.holds(k, z) == (cls.rows[k][x] != y) for k in range(family.size)
        )

    assume(is_table(cls) and family.size == len(cls.rows))
    assume(all(map(is_faithful, items)), "the sets are the mistakes")
    d = cls.vc_dimension()
    with steps():
        many = shattered_among(family, d, items, is_faithful)
        if cuts(family, items) > phi(len(items), d):
            points = [example(z)[0] for z in many]
            label = missed(cls, points)

            def is_wrong(j: int) -> bool:
                y = example(many[j])[1] if 0 <= j < len(many) else 0
                return 0 <= y <= 1 and label(j) != y

            row = cls.rows[cutting(family, many, is_wrong)]
            for j in range(len(many)):
                assert is_faithful(many[j]) and 0 <= row[points[j]] <= 1
                assert row[points[j]] == label(j)
            assert gives(cls, points, label)
            use(shattered_le_dimension, cls, points)
    assert cuts(family, items) <= phi(len(items), d)
