"""Domains of the values that no solver follows and no list exhausts: they are only searched."""

import math
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from compac.claims.basic import lists, rationals
from compac.claims.domains import Domain, Draw, Tuning, sized
from compac.kernel import Rational, Real

T = TypeVar("T")

_EDGES = (-0.0, math.inf, -math.inf, math.nan, math.ulp(0), sys.float_info.max, 2.0**53, 1 - 2**-53)
_ALPHABETS = ((97, 99), (32, 126), (0, 0x24F), (0, 0xD7FF), (0xE000, sys.maxunicode))
_IRRATIONALS = (("√2", Real.of(2).sqrt()), ("π", Real.pi()), ("e", Real.of(1).exp()))


def _searched(build: Callable[[Draw], T], plural: str, advice: str = "") -> Domain[T]:
    tuning = Tuning(
        None, f"the solver can't follow {plural}{advice}", f"{plural} are too many to list"
    )
    return Domain(build, lambda _: plural, False, tuning, _literal=True)


def _float(draw: Draw) -> float:
    way = draw.index(8)
    if way < 4:
        return draw.integer(-20, 20) / draw.choice((1, 2, 10, 3))
    if way < 7:
        exponent = draw.integer(-8, 8) if way < 6 else draw.integer(-1080, 1018)
        return math.ldexp(draw.integer(-63, 63) + draw.index(2**47) / 2**47, exponent)
    return draw.choice(_EDGES)


def _character(draw: Draw) -> str:
    return chr(draw.integer(*draw.choice(_ALPHABETS)))


class _WrittenReal(Real):
    """A sum of two reals that can say what it is, in a counterexample."""

    def __init__(self, first: Real, second: Real, text: str) -> None:
        super().__init__("add", (first, second))
        self._text = text

    def __repr__(self) -> str:
        return f"<the real {self._text}>"


def _real(draw: Draw) -> Real:
    way, start = draw.index(4), draw(rationals())
    if way == 0:
        return Real.of(start)
    name, constant = draw.choice(_IRRATIONALS)
    if way == 1:  # a rational that no precision shows to be one
        return _WrittenReal(constant + start, -constant, f"{name} + {start} - {name}")
    times = draw.ordinary(rationals()) or Rational(1)
    return _WrittenReal(Real.of(start), constant * times, f"{start} + {times}·{name}")


_CHARACTERS = lists(_searched(_character, "characters"), max_size=sized(12, proof=0, large=1_200))
_USE_RATIONAL = "; it can follow a Rational"

FRACTIONS: Domain[Fraction] = _searched(
    lambda draw: draw(rationals()).fraction(), "Fractions", _USE_RATIONAL
)
FLOATS = _searched(_float, "floats", _USE_RATIONAL)
STRINGS = _searched(lambda draw: "".join(draw(_CHARACTERS)), "strings")
REAL_NUMBERS = _searched(_real, "reals")
