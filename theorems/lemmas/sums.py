r"""Finite sums.

Statement: a sum is linear and monotone in its terms. One with no negative term is at least each
term, and is 0 just if each is. A sum may be split, or telescope, and two sums may be swapped.

Why: by induction on the number of terms.

Not checked: infinite series.

Source: standard.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compac.claims import Opaque, assume, by_induction, lemma, steps, use
from compac.kernel import Rational


class Item(Opaque):
    """The type of a sequence's items."""


class Other(Opaque):
    """The type of a second sequence's items."""


Term: TypeAlias = Callable[[Item], Rational]


def _first(xs: Sequence[Item], f: Term, m: int) -> Rational:
    return sum((f(xs[k]) for k in range(m)), Rational(0))


@lemma
def sum_constant(xs: Sequence[Item], f: Term, c: Rational) -> None:
    """A sum of equal terms is their number times their value."""
    assume(all(f(x) == c for x in xs))
    with steps():
        assert by_induction(lambda m: _first(xs, f, m) == m * c, len(xs))
    assert sum(f(x) for x in xs) == len(xs) * c


@lemma
def sum_add(xs: Sequence[Item], f: Term, g: Term, h: Term) -> None:
    """The sum of f + g is the sum of f plus the sum of g."""
    assume(all(h(x) == f(x) + g(x) for x in xs))
    with steps():
        assert by_induction(
            lambda m: _first(xs, h, m) == _first(xs, f, m) + _first(xs, g, m), len(xs)
        )
    assert sum(h(x) for x in xs) == sum(f(x) for x in xs) + sum(g(x) for x in xs)


@lemma
def sum_scale(xs: Sequence[Item], c: Rational, f: Term, h: Term) -> None:
    """A constant factor comes out of a sum."""
    assume(all(h(x) == c * f(x) for x in xs))
    with steps():
        assert by_induction(lambda m: _first(xs, h, m) == c * _first(xs, f, m), len(xs))
    assert sum(h(x) for x in xs) == c * sum(f(x) for x in xs)


@lemma
def sum_monotone(xs: Sequence[Item], f: Term, g: Term) -> None:
    """A sum grows with its terms."""
    assume(all(f(x) <= g(x) for x in xs))
    with steps():
        assert by_induction(lambda m: _first(xs, f, m) <= _first(xs, g, m), len(xs))
    assert sum(f(x) for x in xs) <= sum(g(x) for x in xs)


@lemma
def sum_congruent(xs: Sequence[Item], f: Term, g: Term) -> None:
    """Equal terms have equal sums."""
    assume(all(f(x) == g(x) for x in xs))
    with steps():
        use(sum_monotone, xs, f, g)
        use(sum_monotone, xs, g, f)
    assert sum(f(x) for x in xs) == sum(g(x) for x in xs)


@lemma
def sum_triangle(xs: Sequence[Item], f: Term, g: Term) -> None:
    """Bounds on the sizes of the terms add up to a bound on the size of the sum."""
    assume(all(abs(f(x)) <= g(x) for x in xs))
    with steps():
        assert by_induction(lambda m: abs(_first(xs, f, m)) <= _first(xs, g, m), len(xs))
    assert abs(sum((f(x) for x in xs), Rational(0))) <= sum(g(x) for x in xs)


@lemma
def sum_at_least_term(xs: Sequence[Item], f: Term) -> None:
    """If no term is negative, each is at most the sum."""
    assume(all(f(x) >= 0 for x in xs))
    with steps():
        assert by_induction(
            lambda m: _first(xs, f, m) >= 0 and all(f(x) <= _first(xs, f, m) for x in xs[:m]),
            len(xs),
        )
    assert all(sum(f(x) for x in xs) >= f(y) for y in xs)


@lemma
def sum_nonnegative(xs: Sequence[Item], f: Term) -> None:
    """If no term is negative, nor is the sum, and it is 0 just if each term is."""
    assume(all(f(x) >= 0 for x in xs))
    with steps():
        use(sum_monotone, xs, lambda x: 0, f)
        use(sum_at_least_term, xs, f)
        if all(f(x) == 0 for x in xs):
            use(sum_constant, xs, f, 0)
    assert sum(f(x) for x in xs) >= 0
    assert (sum(f(x) for x in xs) == 0) == all(f(x) == 0 for x in xs)


@lemma(decreases=lambda f, a, b, c: c - b)
def sum_split_range(f: Callable[[int], Rational], a: int, b: int, c: int) -> None:
    """A sum over a range may be split at any place in it."""
    assume(a <= b <= c)
    with steps():
        if b < c:
            use(sum_split_range, f, a, b, c - 1)
    assert sum(f(k) for k in range(a, c)) == (
        sum(f(k) for k in range(a, b)) + sum(f(k) for k in range(b, c))
    )


@lemma(decreases=lambda f, g, a, b: b - a)
def sum_telescopes(
    f: Callable[[int], Rational], g: Callable[[int], Rational], a: int, b: int
) -> None:
    """The sum of the steps of g is its last value less its first."""
    assume(a <= b)
    assume(all(f(k) == g(k + 1) - g(k) for k in range(a, b)))
    with steps():
        if a < b:
            use(sum_telescopes, f, g, a, b - 1)
    assert sum(f(k) for k in range(a, b)) == g(b) - g(a)


@lemma
def sum_swap(xs: Sequence[Item], ys: Sequence[Other], f: Callable[[Item, Other], Rational]) -> None:
    """The sum of a table's rows is the sum of its columns."""
    with steps():

        def columns(m: int) -> Callable[[Other], Rational]:
            return lambda y: _first(xs, lambda x: f(x, y), m)

        assert by_induction(
            lambda m: (
                _first(xs, lambda x: sum((f(x, y) for y in ys), Rational(0)), m)
                == sum(map(columns(m), ys))
            ),
            len(xs),
            lambda m: use(sum_add, ys, columns(m), lambda y: f(xs[m], y), columns(m + 1)),
        )
    assert sum(sum((f(x, y) for y in ys), Rational(0)) for x in xs) == (
        sum(sum((f(x, y) for x in xs), Rational(0)) for y in ys)
    )
