"""The probability that two hypotheses disagree, from cells in which neither varies."""

from collections.abc import Callable
from itertools import combinations, pairwise, product
from math import prod
from typing import Any

from flint import arb

from compac.fast.numerals import to_flint
from compac.fast.precision import working_at
from compac.kernel import (
    Presentation,
    Rational,
    Vector,
    boxes,
    halfspaces,
    intervals,
    stumps,
    thresholds,
)
from compac.strategies.reference.geometry import REFERENCES

Cumulative = Callable[[Rational], Rational]


def _normal(t: Rational) -> Rational:
    """The normal distribution function, by Arb's error function, to 200 bits or so."""
    with working_at(256):
        value = (
            1 + (arb(to_flint(max(min(t, Rational(30)), Rational(-30)))) / arb(2).sqrt()).erf()
        ) / 2
        mantissa, exponent = value.mid().man_exp()
    return int(mantissa) * Rational(2) ** int(exponent)


CUMULATIVE: dict[str, Cumulative] = {
    "uniform": lambda t: max(min(t, Rational(1)), Rational(0)),
    "normal": _normal,
}


def standard_class(kind: str, dimension: int) -> Presentation[Any, Any]:
    """The kernel's class of that kind."""
    if kind in ("threshold", "interval"):
        return thresholds() if kind == "threshold" else intervals()
    return {"stump": stumps, "box": boxes, "halfspace": halfspaces}[kind](dimension)


def _differ(kind: str, one: Vector, other: Vector, x: Vector) -> bool:
    indices = [(i[0].numerator, *i[1:]) if kind == "stump" else i for i in (one, other)]
    return REFERENCES[kind].label(indices[0], x) != REFERENCES[kind].label(indices[1], x)


def weight_between(
    kind: str, dimension: int, one: Vector, other: Vector, below: Cumulative
) -> Rational:
    """The weight of the cells that two indices label differently. Their numbers cut each axis."""
    cuts = sorted({*one, *other})
    middles = [cuts[0] - 1, *((a + b) / 2 for a, b in pairwise(cuts)), cuts[-1] + 1]
    masses = [b - a for a, b in pairwise([Rational(0), *map(below, cuts), Rational(1)])]
    cells = product(zip(middles, masses, strict=True), repeat=dimension)
    return Rational(
        sum(
            prod((mass for _, mass in cell), start=Rational(1))
            for cell in cells
            if _differ(kind, one, other, tuple(x for x, _ in cell))
        )
    )


def area_between(one: Vector, other: Vector) -> Rational:
    """The area of the unit square on which two half-planes differ.

    Between crossings, the height of the difference is linear in x.
    """
    zero, unit = Rational(0), Rational(1)
    lines = [one, other, (zero, unit, zero), (zero, unit, -unit)]
    crossings = {
        (b * f - c * e) / (a * e - b * d)
        for (a, b, c), (d, e, f) in combinations(lines, 2)
        if a * e != b * d
    }
    area = zero
    for left, right in pairwise(sorted({zero, unit, *(x for x in crossings if 0 < x < 1)})):
        x = (left + right) / 2
        heights = {-(a * x + c) / b for a, b, c in lines if b}
        for low, high in pairwise(sorted(y for y in heights if 0 <= y <= 1)):
            if _differ("halfspace", one, other, (x, (low + high) / 2)):
                area += (right - left) * (high - low)
    return area
