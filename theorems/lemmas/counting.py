r"""Counting the items that pass a test.

Statement: a count is a sum of zeros and ones, and lies between 0 and the length. It is monotone in
the test, and adds up over complements and unions. Many items in few boxes crowd some box.
An item counts as often as it occurs.

Why: by induction on the number of items, or of tests or boxes.

Not checked: the sizes of Python's sets, which the prover doesn't read.

Source: standard.

Uses: sums
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compac.claims import assume, by_induction, lemma, steps, use
from compac.theorems.lemmas.sums import Item, Other, sum_constant, sum_nonnegative

Test: TypeAlias = Callable[[Item], bool]


def _first(xs: Sequence[Item], p: Test, m: int) -> int:
    return sum(p(xs[k]) for k in range(m))


@lemma
def count_as_sum(xs: Sequence[Item], p: Test) -> None:
    """The length of a filtered list is a sum of zeros and ones."""
    assert len([x for x in xs if p(x)]) == sum(p(x) for x in xs)


@lemma
def count_bounds(xs: Sequence[Item], p: Test) -> None:
    """A count lies between 0 and the length."""
    with steps():
        assert by_induction(lambda m: _first(xs, p, m) <= m, len(xs))
    assert 0 <= len([x for x in xs if p(x)]) <= len(xs)


@lemma
def count_zero_iff_none(xs: Sequence[Item], p: Test) -> None:
    """A count is 0 just if no item passes."""
    with steps():
        use(sum_nonnegative, xs, p)
    assert (len([x for x in xs if p(x)]) == 0) == (not any(p(x) for x in xs))


@lemma
def count_complement(xs: Sequence[Item], p: Test) -> None:
    """Those that pass and those that don't are all of them."""
    with steps():
        assert by_induction(
            lambda m: _first(xs, p, m) + _first(xs, lambda x: not p(x), m) == m, len(xs)
        )
    assert len([x for x in xs if p(x)]) + len([x for x in xs if not p(x)]) == len(xs)


@lemma
def count_monotone(xs: Sequence[Item], p: Test, q: Test) -> None:
    """At least as many pass a weaker test."""
    assume(all(q(x) for x in xs if p(x)))
    with steps():
        assert by_induction(lambda m: _first(xs, p, m) <= _first(xs, q, m), len(xs))
    assert len([x for x in xs if p(x)]) <= len([x for x in xs if q(x)])


@lemma
def count_union(xs: Sequence[Item], p: Test, q: Test) -> None:
    """The counts of a union and of an intersection add up to those of the two tests."""
    with steps():
        assert by_induction(
            lambda m: (
                _first(xs, lambda x: p(x) or q(x), m) + _first(xs, lambda x: p(x) and q(x), m)
                == _first(xs, p, m) + _first(xs, q, m)
            ),
            len(xs),
        )
    assert len([x for x in xs if p(x) or q(x)]) + len([x for x in xs if p(x) and q(x)]) == (
        len([x for x in xs if p(x)]) + len([x for x in xs if q(x)])
    )


@lemma
def count_union_bound(
    xs: Sequence[Item], ys: Sequence[Other], p: Callable[[Item, Other], bool]
) -> None:
    """The union bound: no more pass some test than the sum of the counts of the tests."""
    with steps():

        def passes(m: int) -> Test:
            return lambda x: any(p(x, ys[j]) for j in range(m))

        def step(m: int) -> None:
            use(count_union, xs, passes(m), lambda x: p(x, ys[m]))
            use(count_monotone, xs, passes(m + 1), lambda x: passes(m)(x) or p(x, ys[m]))

        assert by_induction(
            lambda m: (
                _first(xs, passes(m), len(xs))
                <= sum(len([x for x in xs if p(x, ys[j])]) for j in range(m))
            ),
            len(ys),
            step,
        )
    assert len([x for x in xs if any(p(x, y) for y in ys)]) <= (
        sum(len([x for x in xs if p(x, y)]) for y in ys)
    )


@lemma
def count_pigeonhole(xs: Sequence[Item], box: Callable[[Item], int], n: int, k: int) -> None:
    """If more than n times k items go in n boxes, then some box has more than k."""
    assume(all(0 <= box(x) < n for x in xs))
    assume(n >= 0 and len(xs) > n * k)
    with steps():

        def step(m: int) -> None:
            use(count_union, xs, lambda x: box(x) < m, lambda x: box(x) == m)
            use(count_monotone, xs, lambda x: box(x) < m + 1, lambda x: box(x) < m or box(x) == m)

        use(count_zero_iff_none, xs, lambda x: box(x) < 0)
        use(sum_constant, xs, lambda x: box(x) < n, 1)
        if all(len([x for x in xs if box(x) == j]) <= k for j in range(n)):
            assert by_induction(lambda m: len([x for x in xs if box(x) < m]) <= m * k, n, step)
    assert any(len([x for x in xs if box(x) == j]) > k for j in range(n))
