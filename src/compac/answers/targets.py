"""Reads the index of a target, whose numbers may be any computable reals."""

import re
from collections.abc import Iterable

from compac.answers.classes import HypothesisClass
from compac.answers.expressions import Parser
from compac.answers.named_samples import checked_name
from compac.answers.reals import located
from compac.answers.values import exact
from compac.fast.certifying import Checks
from compac.fast.naming import name_of, settled
from compac.kernel import CompacError, InvalidArgument, Name, Rational, Real, Undefined, Vector
from compac.kernel.errors import require

MOST_DIMENSIONS = 64

_LARGEST = 10**100


def _numbers(given: object) -> list[Real | Rational]:
    """Those that are written as rationals stay so."""
    if isinstance(given, str):
        is_bracketed = re.fullmatch(r"\s*\[.*\]\s*|\s*\([^()]*,[^()]*\)\s*", given)
        parser = Parser(f" {given.strip()[1:-1]}" if is_bracketed else given, several=True)
        try:
            for term in parser.terms:
                settled(term.real, 0)
        except (Undefined, InvalidArgument) as error:
            raise located(parser, error) from None
        return [term.real if term.exact is None else term.exact for term in parser.terms]
    if isinstance(given, Iterable):
        return [number for part in given for number in _numbers(part)]
    return [given if isinstance(given, Real) else exact(given, "one of its numbers")]


def _dimension(kind: HypothesisClass, numbers: list[Real | Rational]) -> int:
    possible = range(1, 2 if kind.on_the_line else MOST_DIMENSIONS + 1)
    dimension = next((d for d in possible if len(kind.entries(d)) == len(numbers)), None)
    if dimension is None:
        shapes = dict.fromkeys(",".join(kind.entries(d)) for d in possible[:2])
        more = f", and so on to dimension {MOST_DIMENSIONS}" * (len(shapes) > 1)
        count = f"{len(numbers)} number{'s' * (len(numbers) != 1)}"
        raise InvalidArgument(f"it has {count}, and its class takes {' or '.join(shapes)}{more}")
    for entry, number in zip(kind.entries(dimension), numbers, strict=True):
        whole = number.numerator if type(number) is Rational and number.denominator == 1 else None
        if entry == "feature":
            last = MOST_DIMENSIONS - 1
            require(whole in range(last + 1), f"its feature must be whole, from 0 to {last}")
            dimension = (whole or 0) + 1
        require(entry != "direction" or whole in (1, -1), "its direction must be 1 or -1")
    return dimension


def read_target(kind: HypothesisClass, given: object, checks: Checks) -> tuple[int, Name[Vector]]:
    """The least dimension in which it is an index, and a name of it."""
    try:
        numbers = _numbers(given)
        dimension, name = _dimension(kind, numbers), name_of(numbers)
        require(all(abs(x) <= _LARGEST for x in name(0)), "each number must be within ±10^100")
    except CompacError as error:
        raise type(error)(f"the target: {error}") from None
    return dimension, checked_name(name, numbers, checks)
