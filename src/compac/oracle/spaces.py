"""The spaces that a request can name, and the classes on them. Each point is a list of numerals."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from compac import kernel
from compac.kernel import Enumeration, MetricSpace, Presentation, Rational
from compac.oracle.wire import KINDS, Field

SPACES = ("naturals", "reals", "cantor")
CYLINDER = "cylinder"
"""The class on Cantor space. Only the methods with names on demand take it."""

Point: TypeAlias = tuple[Any, ...]
"""Of rationals, or of integers in a space that has no others."""

Reader: TypeAlias = Callable[[Field], Point]


class Space(NamedTuple):
    metric: MetricSpace[Point]
    read_point: Reader


class Presented(NamedTuple):
    presentation: Presentation[Point, Point]
    read_index: Reader
    read_point: Reader


def _natural(field: Field) -> Point:
    (value,) = field.vector(1)
    if value.denominator != 1 or value < 0:
        raise field.error("must hold a whole number from 0 up")
    return (value.numerator,)


def _bits(field: Field) -> Point:
    if not all(bit in ("0", "1") for bit in field.raw_items()):
        raise field.error('each bit must be "0" or "1"')
    return tuple(map(int, field.value))


@lru_cache(8)  # a space keeps the ideal points that it has listed
def reals(dimension: int) -> Space:
    return Space(kernel.power(kernel.REALS, dimension), lambda field: field.vector(dimension))


_NATURALS = Space(kernel.power(kernel.NATURALS, 1), _natural)
_CANTOR = Space(kernel.CANTOR, _bits)


def space(field: Field) -> Space:
    kind = field["kind"].one_of(SPACES)
    if kind == "reals":
        return reals(field["dim"].dimension())
    return _NATURALS if kind == "naturals" else _CANTOR


def presented(field: Field) -> Presented:
    if field["kind"].one_of((*KINDS, CYLINDER)) == CYLINDER:
        return Presented(kernel.cylinders(), _bits, _bits)
    of = field.hypothesis_class()
    whole = of.presentation(of.dimension)
    if of.rows:
        rows: Enumeration[Point] = Enumeration.of((Rational(row),) for row in range(len(of.rows)))
        whole = replace(whole, indices=replace(whole.indices, ideal_points=rows))
    return Presented(whole, lambda index: index.index(of), lambda point: point.point(of))
