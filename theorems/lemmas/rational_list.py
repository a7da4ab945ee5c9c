r"""The kernel's list of the rationals.

Statement: `RATIONALS` lists each fraction and nothing else, so it is dense in the reals. It goes by
height, then by size, and then has the positive one first.

Why: a fraction in lowest terms is in the shell of its height, and the list goes through the shells
in turn. Rounding a real up to a fine grid gives a fraction near it.

Not checked: nothing.

Source: standard.

Uses: heights
"""

from collections.abc import Callable, Sequence, Sized
from math import floor, gcd
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, every, lemma, steps, unfold, use
from compac.kernel import NATURALS, RATIONALS, Rational
from compac.kernel.analysis.rational import of_height
from compac.kernel.computability.enumerations import place_in
from compac.strategies import Draw, domain
from compac.theorems.lemmas.heights import (
    HEIGHTS,
    Small,
    a_shell_has_its_height_in_order,
    has_height,
    height,
    height_is_unique,
    is_simpler,
    lowest_terms_are_in_their_shell,
    terms_of,
)
from compac.theorems.lemmas.sums import Item

# A list in shells.


@domain("shells of one to three items")
def _shells(draw: Draw) -> Callable[[int], Sequence[Item]]:
    lengths = [1 + draw.index(3) for _ in range(3)]
    return lambda number: (Item(number),) * lengths[number % 3]


Shells: TypeAlias = Annotated[Callable[[int], Sequence[Item]], _shells()]


def start_of(shell: Callable[[int], Sized], number: int) -> int:
    return sum(len(shell(n)) for n in range(number))


@lemma(of=place_in.__wrapped__, decreases=lambda shell, position: max(position, 0))
def place_is_in_its_shell(
    place: Callable[[Shells, int], tuple[int, int]], shell: Shells, position: Small
) -> None:
    """A position lies between the start of the shell that it is given, and that of the next."""
    assume(all(len(shell(n)) > 0 for n in every(NATURALS)), "no shell is empty")
    number, start = place(shell, position)
    assert number >= 0 and start == start_of(shell, number)
    assert start <= max(position, 0) and position < start + len(shell(number))


@place_is_in_its_shell.invariant(decreases=lambda position, start: position - start)
def shells_passed_so_far(shell: Shells, position: int, number: int, start: int) -> bool:
    return number >= 0 and start == start_of(shell, number) <= max(position, 0)


@lemma
def shells_start_in_order(shell: Shells, m: Small, n: Small) -> None:
    """A later shell starts after the end of an earlier one."""
    assume(m >= 0 and n >= 0)

    def is_after(k: int) -> bool:
        return k <= m or start_of(shell, m) + len(shell(m)) <= start_of(shell, k)

    with steps():
        assert by_induction(lambda k: start_of(shell, k) >= 0 and is_after(k), n)
    assert start_of(shell, n) >= 0 and is_after(n)


# The list of ℚ.


def is_fraction(x: Rational) -> bool:
    return any(x == Rational(p, q) for p in every(int) for q in every(NATURALS) if q > 0)


@lemma(of=is_fraction)
def being_a_fraction_is_total(is_fraction: Callable[[Rational], bool], x: Rational) -> None:
    """As a contract, it keeps the two quantifiers from the solver."""
    is_fraction(x)


@lemma(using=[being_a_fraction_is_total])
def ratio_is_a_fraction(p: Small, q: Small) -> None:
    """$p/q$ is one, and its negative is $-p/q$."""
    assume(q > 0)
    with steps():
        unfold(is_fraction, Rational(p, q))
    assert is_fraction(Rational(p, q)) and Rational(-p, q) == -Rational(p, q)


@lemma
def dividing_both_keeps_the_ratio(k: Small, h: Small, g: Small) -> None:
    """A common factor above 1 gives the same ratio in smaller numbers."""
    assume(0 < k <= h and g > 1 and k % g == 0 and h % g == 0)
    with steps():
        assert k // g * g == k and h // g * g == h
    assert 0 < k // g <= h // g < h
    assert Rational(k // g, h // g) == Rational(k, h)


@lemma
def ratios_turn_over(a: Small, b: Small, k: Small, h: Small) -> None:
    """Equal ratios have equal reciprocals."""
    assume(min(a, b, k, h) > 0 and Rational(k, h) == Rational(a, b))
    assert Rational(h, k) == Rational(b, a)


_SHELLS = place_is_in_its_shell, being_a_fraction_is_total, *HEIGHTS


def _shell(n: int) -> Sequence[Rational]:
    return tuple(of_height(n))


@lemma(using=_SHELLS)
def item_of_a_shell_is_listed(x: Rational, h: Small) -> None:
    """It stands at the start of its shell, plus its place there."""
    assume(h >= 0 and x in of_height(h))
    with steps():
        position = start_of(_shell, h) + of_height(h).index(x)
        use(shells_start_in_order, _shell, 0, h)
        number, _ = place_in(_shell, position)
        use(shells_start_in_order, _shell, h, number)
        use(shells_start_in_order, _shell, number, h)
        unfold(RATIONALS, position)
        assert RATIONALS(position) == x
    assert any(RATIONALS(k) == x for k in every(NATURALS))


@lemma(using=_SHELLS, decreases=lambda k, h, x: h)
def ratio_is_listed(k: Small, h: Small, x: Rational) -> None:
    """For $0 < k ≤ h$, each of $±k/h$ and $±h/k$ is listed. Divide by the gcd, unless it is 1."""
    assume(0 < k <= h and abs(x) in (Rational(k, h), Rational(h, k)))
    with steps():
        if (g := gcd(k, h)) == 1:
            use(lowest_terms_are_in_their_shell, k, h, x)
            use(item_of_a_shell_is_listed, x, h)
        else:
            use(dividing_both_keeps_the_ratio, k, h, g)
            use(ratios_turn_over, k, h, k // g, h // g)
            use(ratio_is_listed, k // g, h // g, x)
    assert any(RATIONALS(n) == x for n in every(NATURALS))


@lemma(using=_SHELLS)
def each_fraction_is_listed(p: Small, q: Small) -> None:
    """$p/q$ is in the list."""
    assume(q > 0)
    with steps():
        if p == 0:
            use(a_shell_has_its_height_in_order, 0)
            use(item_of_a_shell_is_listed, Rational(p, q), 0)
        else:
            assert abs(Rational(p, q)) == Rational(abs(p), q)
            use(ratio_is_listed, min(abs(p), q), max(abs(p), q), Rational(p, q))
    assert any(RATIONALS(k) == Rational(p, q) for k in every(NATURALS))


@lemma(using=_SHELLS)
def an_item_has_the_height_of_its_shell(position: Small) -> None:
    """It is as far into that shell as its position is past the start."""
    assume(position >= 0)
    h, start = place_in(_shell, position)
    with steps():
        unfold(RATIONALS, position)
        use(a_shell_has_its_height_in_order, h)
    assert RATIONALS(position) == of_height(h)[position - start]
    assert has_height(RATIONALS(position), h)


@lemma(using=_SHELLS)
def items_are_in_order(j: Small, k: Small) -> None:
    """An earlier item has a lower height, or has the same and is smaller or the positive one."""
    assume(0 <= j < k)
    x, y = RATIONALS(j), RATIONALS(k)
    with steps():
        g, h = place_in(_shell, j)[0], place_in(_shell, k)[0]
        use(an_item_has_the_height_of_its_shell, j)
        use(an_item_has_the_height_of_its_shell, k)
        use(shells_start_in_order, _shell, h, g)
        use(a_shell_has_its_height_in_order, h)
        use(height_is_unique, x, g, height(x))
        use(height_is_unique, y, h, height(y))
    assert all(any(has_height(z, n) for n in every(NATURALS)) for z in (x, y))
    assert height(x) < height(y) or (height(x) == height(y) and is_simpler(x, y))


@lemma(using=_SHELLS)
def each_item_is_a_fraction(position: Small) -> None:
    """So no irrational number is in the list."""
    assume(position >= 0)
    with steps():
        x, h = RATIONALS(position), place_in(_shell, position)[0]
        use(an_item_has_the_height_of_its_shell, position)
        p, q = terms_of(x, h)
        use(ratio_is_a_fraction, p, q)
        use(ratio_is_a_fraction, -p, q)
    assert is_fraction(RATIONALS(position))


@lemma
def fine_grid_comes_near(x: Rational, gap: Rational, q: Small) -> None:
    """Rounding up to a multiple of $1/q$ moves $x$ by less than any gap above $1/q$."""
    assume(gap > 0 and q > 0 and q > 1 / gap)
    with steps():
        assert 0 < floor(x * q) + 1 - x * q <= 1 < gap * q
    assert x < Rational(floor(x * q) + 1, q) < x + gap


@lemma
def the_list_is_dense(low: Rational, high: Rational) -> None:
    """Between any two reals there is an item of the list."""
    assume(low < high)
    with steps():
        q = floor(1 / (high - low)) + 1
        use(fine_grid_comes_near, low, high - low, q)
        use(each_fraction_is_listed, floor(low * q) + 1, q)
    assert any(low < RATIONALS(k) < high for k in every(NATURALS))
