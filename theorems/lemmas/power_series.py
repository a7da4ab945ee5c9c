"""Power series, and the laws that tie down exp, log, sin, cos and atan.

Statement: let each term of a series be the one before, times a fixed z with $|z| ≤ 1/2$ and a ratio
in $(0, 1]$. Then what is left after a term is at most that term. Each elementary function is the
sum of its Taylor series, and has a law for twice its argument, or for the square. Those laws are
hypotheses, of any functions at all. They are asked for only on the way to one point, so that plain
functions meet them at 0, and for log at 1.

Why: the terms that are left add up to at most a half, a quarter, and so on, of the last.

Not checked: that the true functions meet these laws.

Source: standard.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, every, lemma, some, steps, unfold, use
from compac.kernel import NATURALS, REALS, Rational
from compac.strategies import sampled_from

Ratio: TypeAlias = Callable[[int], tuple[int, int]]
"""A numerator and a denominator for each k from 1 up."""
Sums: TypeAlias = Callable[[int], Rational]
"""The sum of the first n terms of a series."""

ZERO, ONE = Rational(0), Rational(1)


@dataclass(frozen=True)
class Function:
    """A real function, and the partial sums of a series at each point."""

    at: Callable[[Rational], Rational]
    sums: Callable[[Rational], Sums]

    def __call__(self, x: Rational) -> Rational:
        return self.at(x)


@dataclass(frozen=True)
class Elementary:
    exp: Function
    log: Function
    sin: Function
    cos: Function
    atan: Function


_0 = Function(lambda _: ZERO, lambda _: lambda _: ZERO)
_1 = Function(lambda _: ONE, lambda _: lambda n: ONE if n > 0 else ZERO)
TRIVIAL = Elementary(exp=_1, log=_0, sin=_0, cos=_1, atan=_0)
"""Right at 0, and for log at 1: the only rationals at which the true values are rational."""

Functions: TypeAlias = Annotated[
    Elementary, sampled_from([TRIVIAL], "functions right at one point")
]
Zero: TypeAlias = Annotated[Rational, sampled_from([ZERO])]
One: TypeAlias = Annotated[Rational, sampled_from([ONE])]
"""These limit only plain runs, in which no other point could meet the laws."""


def term(sums: Sums, k: int) -> Rational:
    return sums(k + 1) - sums(k)


def is_within_from(k: int, sums: Sums, value: Rational, gap: Rational) -> bool:
    return all(abs(sums(n) - value) < gap for n in every(NATURALS) if n >= k)


def stays_within(sums: Sums, value: Rational, gap: Rational) -> bool:
    return any(is_within_from(k, sums, value, gap) for k in every(NATURALS))


def is_sum(value: Rational, sums: Sums, first: Rational, z: Rational, ratio: Ratio) -> bool:
    """Whether it is the sum of a series whose term k is the one before, times z and ratio k."""
    return (
        sums(0) == 0
        and sums(1) == first
        and all(
            term(sums, k) * ratio(k)[1] == term(sums, k - 1) * z * ratio(k)[0]
            for k in every(NATURALS)
            if k > 0
        )
        and all(stays_within(sums, value, gap) for gap in every(REALS) if gap > 0)
    )


def for_exp(k: int) -> tuple[int, int]:
    return 1, k


def for_sin(k: int) -> tuple[int, int]:
    return 1, 2 * k * (2 * k + 1)


def for_cos(k: int) -> tuple[int, int]:
    return 1, 2 * k * (2 * k - 1)


def for_odd(k: int) -> tuple[int, int]:
    return 2 * k - 1, 2 * k + 1


def exp_laws(f: Elementary, y: Rational) -> bool:
    """exp y = 1 + y + y²/2! + ..., and exp 2y = (exp y)²."""
    return is_sum(f.exp(y), f.exp.sums(y), ONE, y, for_exp) and f.exp(2 * y) == f.exp(y) * f.exp(y)


def sin_and_cos_laws(f: Elementary, y: Rational) -> bool:
    """sin y = y - y³/3! + ..., cos y = 1 - y²/2! + ..., and the formulas for a double angle."""
    return (
        is_sum(f.sin(y), f.sin.sums(y), y, -(y * y), for_sin)
        and is_sum(f.cos(y), f.cos.sums(y), ONE, -(y * y), for_cos)
        and f.sin(2 * y) == 2 * (f.sin(y) * f.cos(y))
        and f.cos(2 * y) == 1 - 2 * (f.sin(y) * f.sin(y))
    )


def log_laws(f: Elementary, y: Rational) -> bool:
    """(log y)/2 = r + r³/3 + r⁵/5 + ... for r = (y - 1)/(y + 1), and log y² = 2 log y."""
    r = (y - 1) / (y + 1)
    return is_sum(f.log(y) / 2, f.log.sums(y), r, r * r, for_odd) and f.log(y * y) == 2 * f.log(y)


def atan_laws(f: Elementary, y: Rational) -> bool:
    """atan y = y - y³/3 + y⁵/5 - ..., and atan(2y/(1 - y²)) = 2 atan y."""
    is_doubled = f.atan(2 * y / (1 - y * y)) == 2 * f.atan(y)
    return is_sum(f.atan(y), f.atan.sums(y), y, -(y * y), for_odd) and is_doubled


def is_exp(f: Elementary, x: Rational) -> bool:
    return all(exp_laws(f, y) for y in every(REALS) if abs(y) <= abs(x))


def is_sin_and_cos(f: Elementary, x: Rational) -> bool:
    return all(sin_and_cos_laws(f, y) for y in every(REALS) if abs(y) <= abs(x))


def is_log(f: Elementary, x: Rational) -> bool:
    return all(log_laws(f, y) for y in every(REALS) if y > 0 and (x <= y <= 1 or 1 <= y <= x))


def is_atan(f: Elementary, x: Rational) -> bool:
    return all(atan_laws(f, y) for y in every(REALS) if y * y < 1 and abs(y) <= abs(x))


def is_at_most_1(ratio: Ratio) -> bool:
    return all(0 < ratio(k)[0] <= ratio(k)[1] for k in every(NATURALS) if k > 0)


# These contracts keep the quantifiers out of sight, until a proof unfolds them.

Laws: TypeAlias = Callable[[Elementary, Rational], bool]


@lemma(of=is_within_from)
def is_within_from_is_total(
    is_within_from: Callable[[int, Sums, Rational, Rational], bool],
    k: int,
    sums: Sums,
    value: Rational,
    gap: Rational,
) -> None:
    """The partial sums stay near a value from a given place on, or they don't."""
    is_within_from(k, sums, value, gap)


@lemma(of=stays_within, using=[is_within_from_is_total])
def stays_within_is_total(
    stays_within: Callable[[Sums, Rational, Rational], bool],
    sums: Sums,
    value: Rational,
    gap: Rational,
) -> None:
    """The partial sums stay near a value from some place on, or they don't."""
    stays_within(sums, value, gap)


@lemma(of=is_sum, using=[stays_within_is_total])
def sums_start_at_0(
    is_sum: Callable[[Rational, Sums, Rational, Rational, Ratio], bool],
    value: Rational,
    sums: Sums,
    first: Rational,
    z: Rational,
    ratio: Ratio,
) -> None:
    """The partial sums start at 0, and then at the first term."""
    assert not is_sum(value, sums, first, z, ratio) or (sums(0) == 0 and sums(1) == first)


@lemma(of=is_exp, using=[sums_start_at_0])
def is_exp_is_total(is_exp: Laws, f: Elementary, x: Rational) -> None:
    """The laws of exp are true or false."""
    is_exp(f, x)


@lemma(of=is_sin_and_cos, using=[sums_start_at_0])
def is_sin_and_cos_is_total(is_sin_and_cos: Laws, f: Elementary, x: Rational) -> None:
    """The laws of sin and cos are true or false."""
    is_sin_and_cos(f, x)


@lemma(of=is_log, using=[sums_start_at_0])
def is_log_is_total(is_log: Laws, f: Elementary, x: Rational) -> None:
    """The laws of log are true or false."""
    is_log(f, x)


@lemma(of=is_atan, using=[sums_start_at_0])
def is_atan_is_total(is_atan: Laws, f: Elementary, x: Rational) -> None:
    """The laws of atan are true or false."""
    is_atan(f, x)


@lemma(using=[sums_start_at_0])
def terms_halve(
    value: Rational, sums: Sums, first: Rational, z: Rational, ratio: Ratio, k: int
) -> None:
    """If |z| is at most 1/2 and each ratio at most 1, a term is at most half the one before."""
    assume(is_sum(value, sums, first, z, ratio) and is_at_most_1(ratio))
    assume(2 * abs(z) <= 1 and k >= 0)
    (times, over), before, after = ratio(k + 1), term(sums, k), term(sums, k + 1)
    with steps():
        unfold(is_sum, value, sums, first, z, ratio)
        use(multiples_halve, before, after, z, times, over)
    assert (
        0 < times <= over and after == before * z * times / over and 2 * abs(after) <= abs(before)
    )


@lemma(using=[sums_start_at_0, stays_within_is_total, is_within_from_is_total])
def tail_is_at_most_last_term(
    value: Rational, sums: Sums, first: Rational, z: Rational, ratio: Ratio, k: int
) -> None:
    """Then the sum is as near to each partial sum as its last term is to 0."""
    assume(is_sum(value, sums, first, z, ratio) and is_at_most_1(ratio))
    assume(2 * abs(z) <= 1 and k >= 0)
    gap = abs(value - sums(k + 1)) - abs(term(sums, k))
    with steps():
        if gap > 0:
            unfold(is_sum, value, sums, first, z, ratio)
            assert stays_within(sums, value, gap)
            unfold(stays_within, sums, value, gap)
            far = some(m for m in every(NATURALS) if is_within_from(m, sums, value, gap))
            unfold(is_within_from, far, sums, value, gap)
            assert abs(sums(k + far + 1) - value) < gap
            assert by_induction(
                lambda j: (
                    abs(sums(k + j + 1) - sums(k + 1)) + abs(term(sums, k + j))
                    <= abs(term(sums, k))
                ),
                far,
                lambda j: use(terms_halve, value, sums, first, z, ratio, k + j),
            )
    assert gap <= 0


@lemma
def multiples_halve(
    before: Rational, after: Rational, z: Rational, times: Rational, over: Rational
) -> None:
    """The arithmetic behind `terms_halve`."""
    assume(0 < times <= over and 2 * abs(z) <= 1 and after * over == before * z * times)
    assert after == before * z * times / over and 2 * abs(after) <= abs(before)
