"""The series enclose the elementary functions closely.

Statement: the enclosures of exp, sin, cos, log, atan and $π$ lose only a few of the working bits,
and hold the values that plain Taylor sums give. `exponential_laws` and `logarithm_laws` prove that
they hold the true values, but with a far cruder bound on their widths.

Why: each argument is first made so small that a term is at most half the one before. The rest of
the sum is then at most the last term, and the enclosure is widened by that.

Not checked: more than 3,020 working bits. The Taylor sums have 64 bits more. Arguments past ±5 are
left to `real_laws`.

Source: standard.

Uses: enclosure_laws
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Annotated, Literal

from compac.claims import assume, claim, telling
from compac.kernel import Rational
from compac.kernel.analysis import series
from compac.kernel.analysis.enclosure import Enclosure
from compac.strategies import counts, integers, sized
from compac.strategies.reference import taylor

WorkingBits = Annotated[int, counts(20, sized(50, proof=20, large=3_020))]


def sum_series(function: str, x: Enclosure) -> Enclosure:
    if function in ("sin", "cos"):
        sin, cos = series.sin_and_cos(x)
        return sin if function == "sin" else cos
    return {"exp": series.exp, "log": series.log, "atan": series.atan}[function](x)


@claim(of=sum_series)
def series_enclose_their_functions(
    enclosed: Callable[[str, Enclosure], Enclosure],
    function: Literal["exp", "sin", "cos", "log", "atan"],
    eighths: Annotated[int, integers(sized(-40, proof=-3), sized(40, proof=9))],
    bits: WorkingBits,
) -> None:
    """The series for exp, sin, cos, log and atan each enclose the function's value, and lose at
    most 14 of the working bits, and one more for each doubling of those past 64."""
    assume(function != "log" or eighths > 0)
    x = Fraction(eighths, 8)
    found = enclosed(function, Enclosure.around(Rational(x), bits))
    low, high = Fraction(found.low, found.one), Fraction(found.high, found.one)
    telling(eighths != 0)
    assert found.high - found.low < 2**14 * max(high, Fraction(1)) * (1 + (bits - 20) // 64)
    assert taylor.lies_between(function, x, low, high, found.precision)


@series_enclose_their_functions.control
def forgets_the_error(function: str, x: Enclosure) -> Enclosure:
    """Rounds to the nearest point of the grid, as if that were exact."""
    nearest = round(getattr(math, function)(x.low / x.one) * x.one)
    return x.between(nearest, nearest)


@claim(of=series.pi)
def pi_is_enclosed_closely(pi: Callable[[int], Enclosure], bits: WorkingBits) -> None:
    """The enclosure of $π$ holds 4 atan 1, and is at most 32 units wide for each working bit."""
    found = pi(bits)
    low, high = (Fraction(end, 4 * found.one) for end in (found.low, found.high))
    assert found.precision == bits and found.high - found.low <= 32 * bits
    assert taylor.lies_between("atan", Fraction(1), low, high, bits)


@pi_is_enclosed_closely.control
def takes_22_sevenths(precision: int) -> Enclosure:
    """Encloses an approximation, and forgets its error."""
    return Enclosure.around(Rational(22, 7), precision)
