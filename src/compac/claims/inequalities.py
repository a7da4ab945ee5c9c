"""Inequalities between reals.

No finite precision shows that two reals are equal, and yet most bounds are attained somewhere. So
an assertion may pass within a tolerance, which the verdict then states. Anywhere else a wrong
`True` could refute a true claim, and so a comparison there is certain, or ends the case.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from compac.claims.case import Abandoned, Comparison, running_case
from compac.kernel import InvalidArgument, Rational, Real, Undefined
from compac.kernel.analysis.enclosure import Enclosure, TooCoarse
from compac.kernel.analysis.real import bottom_up
from compac.kernel.analysis.real_steps import run
from compac.kernel.errors import natural

Side: TypeAlias = Real | Rational | Fraction | int

_TOLERANCE = 1_000  # bits, which a working precision of 1,024 leaves room for
_APART = 4_000  # bits, past which `less_than` gives up
_FUEL = 1 << 15  # the most working precision
_VAST = 1 << 13  # bits of a side or a divisor. Past them one series takes seconds, mostly in vain
_SHARP = 16  # bits of a side that is shown. Twice as many of the gap are found


def at_most(x: Side, y: Side, *, bits: int = _TOLERANCE) -> bool:
    """Whether x ≤ y, for reals or rationals. False is always certain.

    Where a claim asserts it, sides that can't be told apart pass if x ≤ y + 2^-bits is certain,
    and the verdict states that tolerance. Anywhere else they end the case as out of fuel.
    """
    return _compare(None, x, y, bits=bits)


def less_than(x: Side, y: Side) -> bool:
    """Whether x < y, for reals or rationals. Either answer is certain.

    Reals that are within about 2^-4000 of each other end the case as out of fuel.
    """
    return _compare(None, x, y, bits=_APART, strict=True)


def asserted(function: Callable[..., object], text: str) -> Callable[..., object]:
    """What to call in place of a function, where a True from it can only help an assertion."""
    if function is less_than:
        return lambda x, y: _compare(text, x, y, bits=_APART, strict=True)
    return partial(_compare, text) if function is at_most else function


def _exact_or_real(side: Side) -> Real | Rational:
    if isinstance(side, Real):
        return side._source if isinstance(side._source, Rational) else side
    if not isinstance(side, (Rational, int, Fraction)):
        raise InvalidArgument(f"an inequality is between reals or rationals, and not {side!r:.40}")
    return Rational(side)


def _about(side: Enclosure) -> Rational:
    """For a reader. A side that is too small to have its leading bits yet is 0 beside the gap."""
    is_sharp = side.size >= (side.high - side.low) << _SHARP
    return Rational(side.low + side.high, 2 * side.one) if is_sharp else Rational(0)


def _enclosures(x: Real, precision: int, fuel: int) -> Iterator[Enclosure]:
    """Ever finer enclosures, which hold the value if there is one.

    They are held back while more precision might show that a root has no value.
    """
    steps, held = x._expression(), list[Enclosure]()
    while precision <= fuel:
        with suppress(TooCoarse):
            found, is_in_doubt = run(steps(precision), precision)
            held.append(found)
            while held and not is_in_doubt:
                yield held.pop(0)
        precision *= 2
    yield from held


def _roots_are_defined(side: Real, precision: int, bits: int) -> bool:
    """Whether each even root is surely of a number that is not negative.

    Raises `Undefined` if one is surely negative. False leaves it within 2^-bits of 0.
    """

    def is_not_negative(argument: Real) -> bool:
        for found in _enclosures(argument, 64, _FUEL):
            if found.high < 0:
                raise Undefined("an even root of a negative number")
            if found.low >= 0 or (found.high - found.low).bit_length() + bits <= found.precision:
                return found.low >= 0
        return False

    nodes = bottom_up(side, precision)
    under = [
        parts[0] for node, parts in nodes if type(node._source) is int and node._source % 2 == 0
    ]
    return min(map(is_not_negative, under), default=True)


def _compare(
    text: str | None, x: Side, y: Side, *, bits: int = _TOLERANCE, strict: bool = False
) -> bool:
    """`text` is that of the call, if it is asserted."""

    def note(left: Rational, right: Rational, tolerance: int | None = None) -> None:
        if text is not None:
            running_case("an inequality").compared.append(Comparison(text, left, right, tolerance))

    def has_a_value() -> bool:
        return _roots_are_defined(Real.of(left) - right, precision // 2, bits)

    left, right, bits = _exact_or_real(x), _exact_or_real(y), natural(bits, "bits", 1)
    if isinstance(left, Rational) and isinstance(right, Rational):
        note(left, right)
        return left < right if strict else left <= right
    precision = 64
    while precision <= _FUEL:
        a, b = (next(_enclosures(Real.of(s), precision, precision), None) for s in (left, right))
        precision *= 2
        if a is None or b is None:
            if precision > _VAST:
                break
            continue
        gap = b - a
        width = gap.high - gap.low
        is_fine = width.bit_length() + bits <= gap.precision or width == 0
        is_sharp = gap.size >= width << 2 * _SHARP
        holds, fails = gap.low >= int(strict), gap.high < int(strict)
        if (holds or fails) and (is_sharp or is_fine or precision > _FUEL):
            is_sure = has_a_value()
            if not (is_sure or (holds and text is not None)):
                break
            note(_about(a), _about(b), None if is_sure else bits)
            return holds
        if is_fine:
            if strict or text is None:
                break
            has_a_value()
            note(_about(b), _about(b), bits)
            return True
    running_case("an inequality between reals that are this close").end("out of fuel")
    raise Abandoned
