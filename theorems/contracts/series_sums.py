"""A series is summed in enclosures, with a bound on what is left out.

Statement: let each term of a series be the one before, times a fixed z with $|z| ≤ 1/2$ and a ratio
in $(0, 1]$. Then its sum in enclosures ends, holds the true sum, and is at most 5 times as wide as
the first term and the factor are, with a few units for each bit. An argument is made small enough
for that by halving it, or its angle.

Why: the sum stops at a term of at most 2 units, and is widened by that term.

Not checked: that the bounds on the widths are the least possible.

Source: standard.

Uses: enclosure_laws, narrowness, power_series, powers, rounding
"""

from collections.abc import Callable
from math import isqrt
from typing import Annotated, TypeAlias

from compac.claims import assume, every, lemma, proof, some, steps, use
from compac.kernel import REALS, Rational
from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.strategies import sampled_from
from compac.theorems.contracts.enclosure_laws import (
    multiples_are_least,
    multiples_hold,
    products_are_bounded,
    products_end,
    products_hold,
    quotients_are_least,
)
from compac.theorems.lemmas.narrowness import holds, is_on_grid, spread
from compac.theorems.lemmas.power_series import (
    Ratio,
    Sums,
    is_at_most_1,
    is_sum,
    sums_start_at_0,
    tail_is_at_most_last_term,
    terms_halve,
)
from compac.theorems.lemmas.powers import (
    power_add,
    power_monotone_exponent,
    power_of_two_exceeds,
    scaling_monotone,
)
from compac.theorems.lemmas.rounding import (
    division_keeps_order,
    quotient_is_between,
    size_scales,
    whole_numbers_multiply,
)

Unary: TypeAlias = Callable[[Enclosure], Enclosure]
Wide: TypeAlias = Annotated[
    Enclosure,
    sampled_from(
        [
            Enclosure(-300, 2, 10),
            Enclosure(-1, 1, 200),
            Enclosure(700, 1030, 10),
            Enclosure(1100, 1100, 10),
        ]
    ),
]
Sum: TypeAlias = Callable[[Enclosure, Enclosure, Ratio], Enclosure]

ARITHMETIC = (multiples_are_least, products_end, quotients_are_least)


@proof(of=series._sum, using=ARITHMETIC)
def sums_are_tight(add_up: Sum, first: Enclosure, factor: Enclosure, ratio: Ratio) -> None:
    """A sum ends, is at most 3 in size, and has at most 5 times the spread of its first term and
    its factor. It is refused just if the term may be past ±1, or the factor past ±1/2."""
    p = first.precision
    assume(is_on_grid(first, p) and is_on_grid(factor, p) and is_at_most_1(ratio))
    is_small = first.size <= 2**p and 2 * factor.size <= 2**p
    try:
        found = add_up(first, factor, ratio)
    except TooCoarse:
        assert not is_small
        return
    with steps():
        use(power_of_two_exceeds, p)
    assert is_small and is_on_grid(found, p) and found.size <= 3 * 2**p
    assert spread(found) <= 5 * (spread(first) + spread(factor))


@sums_are_tight.invariant(decreases=lambda term: term.size)
def is_narrow_so_far(
    first: Enclosure, factor: Enclosure, ratio: Ratio, term: Enclosure, total: Enclosure, k: int
) -> bool:
    p, wide = first.precision, factor.high - factor.low
    if not (0 <= k <= p and is_on_grid(term, p) and term.size <= 2 ** (p - k)):
        return False
    use(terms_shrink, term, factor, *ratio(k + 1), p - k)
    to_come = term.high - term.low + 4 * share(wide, p - k, p)
    return (
        is_on_grid(total, p)
        and total.size + term.size <= 2 * first.size + k
        and total.high - total.low + to_come <= 2 * (first.high - first.low) + 4 * wide + 8 * k
    )


def share(wide: int, bits: int, p: int) -> Rational:
    """What the width of a factor adds to its product with a term of so many bits."""
    return Rational(2**bits, 2**p) * wide


@sums_are_tight.control
def stops_at_once(first: Enclosure, factor: Enclosure, ratio: Ratio) -> Enclosure:
    """Takes all the other terms for the tail, which is right but never gets narrower."""
    return first.widened(first.size)


sums_are_tight.pin(
    first=Enclosure(900, 901, 10), factor=Enclosure(300, 301, 10), ratio=lambda k: (1, k)
)

SUMS = (*ARITHMETIC, sums_are_tight, sums_start_at_0)


@lemma(of=series._sum, using=[*ARITHMETIC, sums_start_at_0])
def sums_hold(
    add_up: Sum,
    first: Enclosure,
    factor: Enclosure,
    ratio: Ratio,
    x: Rational,
    z: Rational,
    sums: Sums,
    value: Rational,
) -> None:
    """A sum holds that of each series whose first term and factor are inside its own."""
    p = first.precision
    assume(holds(first, x, p) and holds(factor, z, p) and is_at_most_1(ratio))
    assume(is_sum(value, sums, x, z, ratio))
    with steps():
        use(size_scales, z, 2**p)
        use(division_keeps_order, 2 * abs(z) * 2**p, 2**p, 2**p)
        assert 2 * factor.size > 2**p or 2 * abs(z) <= 1
    try:
        assert holds(add_up(first, factor, ratio), value, p)
    except TooCoarse:
        return


@sums_hold.invariant(decreases=lambda term: term.size)
def holds_so_far(
    factor: Enclosure,
    ratio: Ratio,
    x: Rational,
    z: Rational,
    sums: Sums,
    value: Rational,
    term: Enclosure,
    total: Enclosure,
    k: int,
) -> bool:
    p = factor.precision
    if not (k >= 0 and holds(term, sums(k + 1) - sums(k), p) and term.size <= 2**p):
        return False
    use(terms_hold, term, factor, ratio, x, z, sums, value, k)
    return holds(total, sums(k + 1), p)


@lemma(of=series._halved, using=ARITHMETIC)
def halving_is_enough(halved: Callable[[Enclosure], tuple[Enclosure, int]], a: Enclosure) -> None:
    """An argument is halved until it is below 1/4, and no more often."""
    p = a.precision
    assume(is_on_grid(a, p))
    small, k = halved(a)
    with steps():
        bits = a.size.bit_length()
        use(power_add, 2, k, p)
        use(power_monotone_exponent, 2, bits + 2, k + p)
        use(power_add, 2, bits, 2)
    assert k >= 0 and is_on_grid(small, p) and small == a.scaled(1, 2**k)
    assert 4 * a.size < 2**k * 2**p and (k == 0 or 2**k * 2**p <= max(8 * a.size, 4))


def square_root(x: Rational) -> Rational:
    use(squares_are_onto, x)
    return abs(some(r for r in every(REALS) if r * r == x))


@lemma(of=square_root)
def square_roots_exist(square_root: Callable[[Rational], Rational], x: Rational) -> None:
    """A real that is not negative has a square root."""
    assume(x >= 0)
    root = square_root(x)
    assert root >= 0 and root * root == x


def half_tangent(x: Rational) -> Rational:
    return x / (1 + square_root(1 + x * x))


@lemma(of=half_tangent, using=[square_roots_exist])
def half_tangents_double(half_tangent: Callable[[Rational], Rational], x: Rational) -> None:
    """The tangent t of half an angle is between -1 and 1, and that of the angle is 2t/(1 - t²)."""
    t = half_tangent(x)
    assert -1 < t < 1 and x * (1 - t * t) == 2 * t


@lemma(of=series._half_angle, using=[*ARITHMETIC, half_tangents_double])
def half_angles_are_tight(half_angle: Callable[[Enclosure], Enclosure], a: Enclosure) -> None:
    """Halving an angle gives the tangents at the two ends, within 2 units, rounded outwards."""
    p = a.precision
    assume(is_on_grid(a, p))
    low, high = (half_tangent(Rational(end, 2**p)) for end in (a.low, a.high))
    with steps():
        for end, t in ((a.low, low), (a.high, high)):
            root = isqrt(a.one * a.one + end * end)
            use(whole_numbers_multiply, end, a.one)
            use(half_tangent_is_between, end, a.one, root, t)
        use(half_tangents_monotone, a.low, a.high, 2**p, low, high)
    found = half_angle(a)
    assert is_on_grid(found, p) and spread(found) <= spread(a) + 4
    assert found.low <= low * 2**p < found.low + 2 and found.high - 2 < high * 2**p <= found.high


# Lemmas.


@lemma(using=ARITHMETIC)
def squares_are_small(a: Enclosure, x: Rational) -> None:
    """A square holds the true one. If the size is at most 1/2, so is that of the square, which is
    hardly wider."""
    p = a.precision
    assume(holds(a, x, p))
    is_small = 4 <= 2**p >= 2 * a.size
    with steps():
        use(products_hold, a, x, a, x)
        if is_small:
            use(products_are_bounded, a, a, Rational(1, 2), Rational(1, 2))
            use(scaling_monotone, 4, 2**p, 2**p)
    try:
        square = a * a
    except TooCoarse:
        assert not is_small
    else:
        assert holds(square, x * x, p) and holds(-square, -(x * x), p)
        assert not is_small or (2 * square.size <= 2**p and spread(square) <= spread(a) + 2)


@lemma(using=ARITHMETIC)
def terms_shrink(term: Enclosure, factor: Enclosure, times: int, over: int, bits: int) -> None:
    """The next term is given, and is about half as large and half as wide."""
    p, wide = term.precision, factor.high - factor.low
    assume(is_on_grid(term, p) and is_on_grid(factor, p) and 2 * factor.size <= 2**p)
    assume(0 < times <= over and 0 <= bits <= p and term.size <= 2**bits)
    with steps():
        use(power_monotone_exponent, 2, bits, p)
        use(shares_halve, 2**bits, 2 ** max(bits - 1, 0), 2**p, wide)
    assert share(wide, bits, p) >= 0 and share(wide, p, p) == wide and term.size <= 2**p
    if term.size > 2:
        with steps():
            use(products_are_bounded, term, factor, Rational(2**bits, 2**p), Rational(1, 2))
            product = term * factor
            use(fraction_shrinks, product.low, product.high, times, over)
            assert 2 * product.size <= term.size + 1
            assert product.scaled(times, over).size <= product.size
        after = (term * factor).scaled(times, over)
        assert bits > 0 and 2 * after.size <= term.size + 1 and after.size <= 2 ** (bits - 1)
        assert 2 * share(wide, bits - 1, p) == share(wide, bits, p)
        assert 2 * (after.high - after.low) <= term.high - term.low + 2 * share(wide, bits, p) + 8


@lemma(using=[*ARITHMETIC, sums_start_at_0])
def terms_hold(
    term: Enclosure,
    factor: Enclosure,
    ratio: Ratio,
    x: Rational,
    z: Rational,
    sums: Sums,
    value: Rational,
    k: int,
) -> None:
    """If an enclosure holds term k, then its size bounds the tail, and it gives term k + 1."""
    p, last, following = factor.precision, sums(k + 1) - sums(k), sums(k + 2) - sums(k + 1)
    assume(is_sum(value, sums, x, z, ratio) and is_at_most_1(ratio) and k >= 0 and 2 * abs(z) <= 1)
    assume(holds(term, last, p) and holds(factor, z, p))
    assume(term.size <= 2**p and 2 * factor.size <= 2**p)
    times, over = ratio(k + 1)
    with steps():
        use(terms_halve, value, sums, x, z, ratio, k)
        use(tail_is_at_most_last_term, value, sums, x, z, ratio, k)
        use(distances_scale, value, sums(k + 1), last, sums(k + 2), 2**p)
        use(terms_shrink, term, factor, times, over, p)
        if term.size > 2:
            use(products_hold, term, last, factor, z)
            use(multiples_hold, term * factor, last * z, times, over)
    assert abs(value * 2**p - sums(k + 1) * 2**p) <= term.size and 0 < times <= over
    assert sums(k + 2) * 2**p == sums(k + 1) * 2**p + following * 2**p
    if term.size > 2:
        after = (term * factor).scaled(times, over)
        assert holds(after, following, p) and after.size < term.size


@lemma
def distances_scale(
    value: Rational, total: Rational, last: Rational, after: Rational, one: Rational
) -> None:
    """The arithmetic behind `terms_hold`."""
    assume(one > 0 and abs(value - total) <= abs(last))
    assert abs(value * one - total * one) <= abs(last * one)
    assert after * one == total * one + (after - total) * one


@lemma
def shares_halve(most: Rational, half: Rational, one: Rational, wide: Rational) -> None:
    """The arithmetic behind `share`."""
    assume(most > 0 and one > 0 and wide >= 0)
    assert most / one * wide >= 0 and one / one * wide == wide and most / one * one == most
    assert most != 2 * half or 2 * (half / one * wide) == most / one * wide
    assert one < 2 or 2 * one <= one * one


@lemma
def fraction_shrinks(low: int, high: int, times: int, over: int) -> None:
    """A factor of at most 1 brings two numbers nearer to 0 and to each other."""
    assume(low <= high and 0 < times <= over)
    u, v = Rational(low * times, over), Rational(high * times, over)
    assert min(low, 0) <= u <= v <= max(high, 0) and v - u <= high - low


@lemma
def half_tangent_is_between(end: Rational, one: Rational, root: Rational, t: Rational) -> None:
    """Rounding the square root down and up moves a half tangent by at most a unit, either way."""
    assume(one > 0 and root >= 0 and root * root <= one * one + end * end < (root + 1) * (root + 1))
    assume(-1 < t < 1 and end / one * (1 - t * t) == 2 * t)
    near, far = end * one / (one + root), end * one / (one + root + 1)
    with steps():
        assert t * t < 1
        exact = one * (1 + t * t) / (1 - t * t)
        assert exact > 0 and exact * exact == one * one + end * end
        assert end * one / (one + exact) == t * one
        assert root <= exact <= root + 1
        use(quotient_is_between, end * one, one + root, one + exact, one + root + 1)
        use(quotients_are_adjacent, end, one, one + root)
    assert near <= t * one <= far <= near + 1 or far <= t * one <= near <= far + 1


@lemma
def half_tangents_monotone(
    u: Rational, v: Rational, one: Rational, s: Rational, t: Rational
) -> None:
    """The tangent of half an angle grows with that of the angle, and no faster."""
    assume(one > 0 and u <= v and -1 < s < 1 and -1 < t < 1)
    assume(u / one * (1 - s * s) == 2 * s and v / one * (1 - t * t) == 2 * t)
    assert 0 <= t * one - s * one <= v - u


@lemma
def quotients_are_adjacent(end: Rational, one: Rational, bottom: Rational) -> None:
    """The arithmetic behind `half_tangent_is_between`."""
    assume(0 < one <= bottom and -bottom - 1 <= end <= bottom + 1)
    assert -1 <= end * one / bottom - end * one / (bottom + 1) <= 1


@lemma
def squares_are_onto(x: Rational) -> None:
    """A real that is not negative is a square."""
    assume(x >= 0)
    assert any(r * r == x for r in every(REALS))
