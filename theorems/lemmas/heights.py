r"""The rationals of one height.

Statement: the height of $±p/q$, in lowest terms, is the greater of $p$ and $q$, and that of 0 is 0.
No number has two heights. `of_height` lists those of one height by size, the positive one first.

Why: it walks round the square of side $h$ from $(1, h)$ to $(h, 1)$, and $p/q$ rises at each step.
By Bézout's identity, the denominator in lowest terms divides any other.

Not checked: nothing.

Source: standard.

Uses: remainders
"""

from collections.abc import Callable
from math import gcd
from typing import Annotated, TypeAlias

from compac.claims import assume, every, exhibit, lemma, some, steps, unfold, use
from compac.kernel import NATURALS, Rational
from compac.kernel.analysis.rational import of_height
from compac.strategies import integers
from compac.theorems.lemmas.remainders import gcd_bezout, gcd_greatest

Small: TypeAlias = Annotated[int, integers(-6, 6)]
"""Any int. Only its plain runs are small."""


def _are_its_terms(x: Rational, h: int, p: int, q: int) -> bool:
    return gcd(p, q) == 1 and max(p, q) == h and abs(x) == Rational(p, q)


def has_height(x: Rational, h: int) -> bool:
    terms = range(1, h + 1)
    return (x == 0 and h == 0) or any(_are_its_terms(x, h, p, q) for p in terms for q in terms)


def height(x: Rational) -> int:
    """It is for use in proofs."""
    return some(h for h in every(NATURALS) if has_height(x, h))


def terms_of(x: Rational, h: int) -> tuple[int, int]:
    """The lowest terms of the size of a number of that height. It is for use in proofs."""
    unfold(has_height, x, h)
    if h == 0:
        return 0, 1
    terms = range(1, h + 1)
    return some((p, q) for p in terms for q in terms if _are_its_terms(x, h, p, q))


def is_simpler(x: Rational, y: Rational) -> bool:
    """Whether it is smaller, or is as large and is the positive one."""
    return abs(x) < abs(y) or x == -y > 0


@lemma(of=has_height)
def having_a_height_is_total(
    has_height: Callable[[Rational, int], bool], x: Rational, h: Small
) -> None:
    """As a contract, it keeps the two quantifiers from the solver."""
    has_height(x, h)


# No number has two heights.


@lemma
def a_combination_divides(p: Small, q: Small, r: Small, s: Small, u: Small, v: Small) -> None:
    """If $up + vq = 1$ and $p/q = r/s$, then $r$ and $s$ are one multiple of $p$ and $q$."""
    assume(min(p, q, r, s) > 0 and p * s == r * q and u * p + v * q == 1)
    with steps():
        times = u * r + v * s
        assert s == s * (u * p + v * q) == times * q
        assert r == r * (u * p + v * q) == times * p
        assert times >= 1
    assert p <= r and q <= s


@lemma
def lowest_terms_are_least(p: Small, q: Small, r: Small, s: Small) -> None:
    """No equal ratio has a smaller term."""
    assume(min(p, q, r, s) > 0 and gcd(p, q) == 1 and Rational(p, q) == Rational(r, s))
    with steps():
        assert p * s == r * q
        use(gcd_bezout, p, q)
        u = some(u for u in every(int) if any(u * p + v * q == 1 for v in every(int)))
        use(a_combination_divides, p, q, r, s, u, some(v for v in every(int) if u * p + v * q == 1))
    assert p <= r and q <= s


@lemma
def a_ratio_is_positive(p: Small, q: Small) -> None:
    """It is if its terms are."""
    assume(p > 0 and q > 0)
    assert Rational(p, q) > 0


@lemma(using=[having_a_height_is_total])
def height_is_unique(x: Rational, g: Small, h: Small) -> None:
    """A number has at most one height."""
    assume(has_height(x, g) and has_height(x, h))
    with steps():
        (p, q), (r, s) = terms_of(x, g), terms_of(x, h)
        for top, bottom in ((p, q), (r, s)):
            if top > 0:
                use(a_ratio_is_positive, top, bottom)
        if g > 0 and h > 0:
            use(lowest_terms_are_least, p, q, r, s)
            use(lowest_terms_are_least, r, s, p, q)
    assert g == h


# The walk round the square.


def _terms(h: int, step: int) -> tuple[int, int]:
    return (step, h) if step <= h else (h, 2 * h - step)


def _size(h: int, step: int) -> Rational:
    return Rational(*_terms(h, step))


def _is_lowest(h: int, step: int) -> bool:
    return gcd(*_terms(h, step)) == 1


@lemma(of=_size)
def a_size_is_a_number(size: Callable[[int, int], Rational], h: Small, step: Small) -> None:
    """As a contract, it keeps quotients from under the quantifiers."""
    assume(0 <= step < 2 * h)
    size(h, step)


@lemma(of=_is_lowest)
def being_lowest_is_total(is_lowest: Callable[[int, int], bool], h: Small, step: Small) -> None:
    """As a contract, it keeps remainders from under the quantifiers."""
    is_lowest(h, step)


_WALK = having_a_height_is_total, a_size_is_a_number, being_lowest_is_total


@lemma
def ratios_compare_crosswise(p: Small, q: Small, r: Small, s: Small) -> None:
    """A ratio rises with its numerator, and falls with its denominator."""
    assume(0 <= p <= r and 0 < s <= q and r > 0 and (p < r or s < q))
    with steps():
        assert p * s < r * q
    assert 0 <= Rational(p, q) < Rational(r, s)


@lemma(using=_WALK)
def each_step_is_larger(h: Small, step: Small) -> None:
    """The size rises at each step. In lowest terms it has the height, with either sign."""
    assume(0 < step < 2 * h)
    size, (p, q) = _size(h, step), _terms(h, step)
    with steps():
        unfold(_size, h, step - 1)
        unfold(_size, h, step)
        unfold(_is_lowest, h, step)
        use(ratios_compare_crosswise, *_terms(h, step - 1), p, q)
        if gcd(p, q) == 1:
            for x in (size, -size):
                unfold(has_height, x, h)
                exhibit(p, q)
                assert any(
                    _are_its_terms(x, h, a, b) for a in range(1, h + 1) for b in range(1, h + 1)
                )
    assert 0 <= _size(h, step - 1) < size == Rational(p, q)
    assert _is_lowest(h, step) == (gcd(p, q) == 1)
    assert not _is_lowest(h, step) or (has_height(size, h) and has_height(-size, h))


def _is_in_order(found: list[Rational], h: int) -> bool:
    places = range(len(found))
    return all(has_height(found[j], h) for j in places) and all(
        is_simpler(found[i], found[j]) for j in places for i in range(j)
    )


def _has_each_size(found: list[Rational], h: int, last: int) -> bool:
    return all(
        sign * _size(h, step) in found
        for sign in (1, -1)
        for step in range(1, last + 1)
        if _is_lowest(h, step)
    )


@lemma(of=of_height, using=_WALK)
def a_shell_is_not_empty(of_height: Callable[[int], list[Rational]], h: Small) -> None:
    """It starts with $1/h$, or is just 0."""
    with steps():
        assert h <= 0 or (1 % gcd(1, h) == 0 and gcd(1, h) == 1)
    assert len(of_height(h)) > 0


@a_shell_is_not_empty.invariant()
def walked_so_far(h: int, found: list[Rational], done: int) -> bool:
    if done + 1 < 2 * h:
        use(each_step_is_larger, h, done + 1)
    return (
        (done == 0 or len(found) > 0)
        and all(abs(found[j]) <= _size(h, done) for j in range(len(found)))
        and _is_in_order(found, h)
        and _has_each_size(found, h, done)
    )


HEIGHTS = (*_WALK, a_shell_is_not_empty)


@lemma(using=HEIGHTS)
def a_shell_has_its_height_in_order(h: Small) -> None:
    """Each item of shell $h$ has that height, and is simpler than those after it."""
    assume(h >= 0)
    with steps():
        unfold(of_height, h)
        if h == 0:
            unfold(has_height, Rational(0), 0)
    assert _is_in_order(of_height(h), h)
    assert h > 0 or of_height(h) == [0]


@lemma(using=HEIGHTS)
def lowest_terms_are_in_their_shell(k: Small, h: Small, x: Rational) -> None:
    """Shell $h$ has $±k/h$ and $±h/k$, for each $k ≤ h$ that is prime to $h$."""
    assume(0 < k <= h and gcd(k, h) == 1 and abs(x) in (Rational(k, h), Rational(h, k)))
    with steps():
        use(gcd_greatest, k, h, gcd(h, k))
        step = k if abs(x) == Rational(k, h) else 2 * h - k
        use(each_step_is_larger, h, step)
        assert _is_lowest(h, step) and abs(x) == _size(h, step)
        unfold(of_height, h)
    assert x in of_height(h)
