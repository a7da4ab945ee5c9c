"""Numerals, with the lowest digit first.

Statement: the numerals with $n$ digits in base $b$ stand for the numbers below $b^n$, one each.

Why: the top digit is the quotient by $b^{n-1}$, and the others make the remainder.

Not checked: nothing.

Source: standard.

Uses: remainders, powers
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, lemma, steps, unfold, use
from compac.strategies import counts
from compac.theorems.lemmas.powers import scaling_monotone
from compac.theorems.lemmas.remainders import division_unique

Small: TypeAlias = Annotated[int, counts(0, 3)]
"""Any int. Only its plain runs are small."""


def numeral(digits: list[int], base: int) -> int:
    return _lowest(digits, base, len(digits))


def _lowest(digits: list[int], base: int, count: int) -> int:
    return sum(digits[k] * base**k for k in range(count))


def are_digits(digits: list[int], base: int) -> bool:
    return base >= 1 and all(0 <= digit < base for digit in digits)


def shifted(number: int, base: int, places: int) -> int:
    """A number without so many of its lowest digits."""
    return number if places <= 0 else shifted(number, base, places - 1) // base


@lemma(of=numeral)
def numeral_is_a_sum(
    numeral: Callable[[list[int], int], int], digits: list[Small], base: Small
) -> None:
    """Each list has a value."""
    numeral(digits, base)


@lemma(of=shifted, decreases=lambda number, base, places: places)
def shifted_is_natural(
    shifted: Callable[[int, int, int], int], number: Small, base: Small, places: Small
) -> None:
    """A shift leaves a natural number."""
    assume(number >= 0 and base >= 1)
    assert shifted(number, base, places) >= 0


@lemma(using=[shifted_is_natural])
def one_more_shift(number: Small, base: Small, places: Small) -> None:
    """The definition of a shift."""
    assume(number >= 0 and base >= 1 and places >= 0)
    with steps():
        unfold(shifted, number, base, 0)
        unfold(shifted, number, base, places + 1)
    assert shifted(number, base, 0) == number
    assert shifted(number, base, places + 1) == shifted(number, base, places) // base


@lemma(using=[numeral_is_a_sum, shifted_is_natural])
def digits_make_the_number(digits: list[Small], number: Small, base: Small) -> None:
    """A number is the numeral of its lowest digits, plus what a shift leaves, in its place. That
    is nothing if the number is below the power of the base."""
    count = len(digits)
    assume(number >= 0 and base >= 1)
    assume(all(digits[k] == shifted(number, base, k) % base for k in range(count)))
    rest = shifted(number, base, count)
    with steps():
        unfold(numeral, digits, base)
        use(one_more_shift, number, base, 0)

        def onwards(n: int) -> None:
            use(one_more_shift, number, base, n)
            use(digit_is_split_off, shifted(number, base, n), base, digits[n], n)

        assert by_induction(
            lambda n: _lowest(digits, base, n) + shifted(number, base, n) * base**n == number,
            count,
            onwards,
        )
        use(numeral_is_below_the_power, digits, base)
        if rest > 0:
            use(scaling_monotone, 1, rest, base**count)
    assert are_digits(digits, base)
    assert (numeral(digits, base) == number) == (rest == 0) == (number < base**count)


@lemma
def digit_is_split_off(rest: Small, base: Small, digit: Small, n: Small) -> None:
    """Division with remainder, in the place $n$."""
    assume(base >= 1 and n >= 0 and digit == rest % base)
    assert digit * base**n + rest // base * base ** (n + 1) == rest * base**n


@lemma(decreases=lambda digits, base, count: count)
def lowest_are_below_the_power(digits: list[Small], base: Small, count: Small) -> None:
    """The lowest $n$ digits make less than $b^n$."""
    assume(are_digits(digits, base) and 0 <= count <= len(digits))
    with steps():
        if count > 0:
            use(lowest_are_below_the_power, digits, base, count - 1)
            use(scaling_monotone, 0, digits[count - 1], base ** (count - 1))
            use(scaling_monotone, digits[count - 1] + 1, base, base ** (count - 1))
    assert 0 <= _lowest(digits, base, count) < base**count


@lemma(using=[numeral_is_a_sum])
def numeral_is_below_the_power(digits: list[Small], base: Small) -> None:
    """A numeral of $n$ digits stands for a natural number below $b^n$."""
    assume(are_digits(digits, base))
    with steps():
        unfold(numeral, digits, base)
        use(lowest_are_below_the_power, digits, base, len(digits))
    assert 0 <= numeral(digits, base) < base ** len(digits)


@lemma(decreases=lambda xs, ys, base, count: count)
def lowest_are_unique(xs: list[Small], ys: list[Small], base: Small, count: Small) -> None:
    """The lowest digits of two numerals make one number just if they are the same."""
    assume(are_digits(xs, base) and are_digits(ys, base) and 0 <= count <= min(len(xs), len(ys)))
    with steps():
        if (n := count - 1) >= 0:
            use(lowest_are_unique, xs, ys, base, n)
            for digits in (xs, ys):
                use(lowest_are_below_the_power, digits, base, n)
                whole, low = _lowest(digits, base, count), _lowest(digits, base, n)
                use(division_unique, whole, base**n, digits[n], low)
    is_equal = _lowest(xs, base, count) == _lowest(ys, base, count)
    assert is_equal == all(xs[k] == ys[k] for k in range(count))


@lemma(using=[numeral_is_a_sum])
def numerals_are_unique(xs: list[Small], ys: list[Small], base: Small) -> None:
    """Two numerals of one length stand for one number just if they are the same."""
    assume(are_digits(xs, base) and are_digits(ys, base) and len(xs) == len(ys))
    with steps():
        unfold(numeral, xs, base)
        unfold(numeral, ys, base)
        use(lowest_are_unique, xs, ys, base, len(xs))
    assert (numeral(xs, base) == numeral(ys, base)) == (xs == ys)
