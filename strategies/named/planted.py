"""Large samples of exact numbers whose fewest mistakes are known from how they were built."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from compac.claims.domains import large_cases
from compac.strategies import Domain, Draw, domain
from compac.strategies.named.classes import PAST_16_BITS
from compac.strategies.reasons import COMPILED

Group: TypeAlias = tuple[tuple[Fraction | int, ...], int, int]
"""A point, a label, and how many rows there are with them."""


@dataclass(frozen=True)
class Planted:
    groups: list[Group]
    fewest: int


def _line(zeros: int, ones: int, noise: int) -> Planted:
    """A threshold's labels, with the first and the last `noise` points outvoted two to one.

    Each of those costs any hypothesis a mistake, and the threshold makes no other.
    """
    groups: list[Group] = []
    for x in range(zeros + ones):
        label, noisy = int(x >= zeros), not noise <= x < zeros + ones - noise
        groups += [((x,), 1 - label, 1), ((x,), label, 2)] if noisy else [((x,), label, 1)]
    return Planted(groups, 2 * noise)


@domain("a threshold's labels on 2 to 8 points of a line, with the ends outvoted or not")
def _short(draw: Draw) -> Planted:
    return _line(1 + draw.index(4), 1 + draw.index(4), draw.index(2))


def _long(draw: Draw) -> Planted:
    return _line(PAST_16_BITS + draw.index(100), draw.towards(300, 700), 300)


def _moved(planted: Planted, start: Fraction | int, *units: Fraction | int) -> Planted:
    """With each axis stretched and shifted, which changes no count of mistakes."""
    groups = [
        (tuple(start + c * unit for c, unit in zip(x, units, strict=True)), y, times)
        for x, y, times in planted.groups
    ]
    return replace(planted, groups=groups)


def _spread_out(draw: Draw) -> Planted:
    count = draw.towards(1, 320)
    return _moved(_line(count, count, count), 40_000, 1_001)


def _wrong_last(most: int, draw: Draw) -> Planted:
    """The one wrong label is last, at a point that is past 64 bits."""
    count, far = draw.towards(2, most), (2**70,)
    return Planted([*_line(count, count, 0).groups, (far, 1, 2), (far, 0, 1)], 1)


def _heavy(label: int, draw: Draw) -> Planted:
    """A point that is there many times lies between two with the other label."""
    few, many = draw.towards(1, 100), PAST_16_BITS + draw.index(100)
    groups: list[Group] = [((0,), 1 - label, few), ((2,), 1 - label, few), ((1,), label, many)]
    return Planted(groups, few)


def _heavy_ones(draw: Draw) -> Planted:
    """As above, with a lone 1 beyond the zeros, so that no box fits either."""
    groups = _heavy(1, draw).groups
    return Planted([((3,), 1, 1), *groups], 1)


def _fine(draw: Draw) -> Planted:
    """No double tells two of these points apart."""
    unit = Fraction(1, 3 ** draw.towards(0, 1_500))
    return _moved(_line(6, 6, 1), Fraction(draw.integer(), 7), unit)


def _on_a_late_axis(way: int, draw: Draw) -> Planted:
    """Only the eighth or a later feature varies. Another follows it, for a box to sweep."""
    before, line = (0,) * draw.towards(0, 8), _line(30, 30, 12)
    return replace(line, groups=[((*before, way * x, 0), y, n) for (x,), y, n in line.groups])


def _on_axis(axis: int, length: int, dimension: int) -> tuple[int, ...]:
    return tuple(length * (k == axis) for k in range(dimension))


def _star(dimension: int, outliers: int, zeros: int, draw: Draw) -> Planted:
    """A 1 on each axis, after many distant zeros, and after some ones that are outvoted."""
    far: Group = ((9,) * dimension, 0, zeros + draw.index(100))
    bad = [(_on_axis(k, -5, dimension), y, 2 - y) for k in range(outliers) for y in (0, 1)]
    good = [(_on_axis(k, 5, dimension), 1, 1) for k in range(dimension - 1)]
    return Planted([far, *bad, *good], outliers)


def _simplex(draw: Draw) -> Planted:
    """The corners are ones, twice each, and a 0 lies inside. The conflict is all of them."""
    late = draw.towards(0, 2)
    lengths, dimension = [8] * 7 + [17 + draw.integer(0) % 2**200 for _ in range(late)], 7 + late
    corners = [(_on_axis(k, length, dimension), 1, 2) for k, length in enumerate([*lengths, 0])]
    return _moved(Planted([*corners, ((1,) * dimension, 0, 1)], 1), -1, *[1] * dimension)


def _fine_parabola(draw: Draw) -> Planted:
    line, unit = _line(4, 4, 4), Fraction(1, 3 ** draw.towards(0, 500))
    curve = replace(line, groups=[((x, x * x), y, times) for (x,), y, times in line.groups])
    return _moved(curve, 1, unit, unit / 5**90)


def _collinear(draw: Draw) -> Planted:
    """A 0 lies between two ones, and each has denominators of its own."""
    total, xs = Fraction(1, 11**30), (3 ** (40 + draw.index(60)), 11**15, 2)
    points = [(Fraction(1, x), total - Fraction(1, x)) for x in xs]
    return Planted([(x, y, 1) for x, y in zip(points, (1, 0, 1), strict=True)], 1)


def _oblique(draw: Draw) -> Planted:
    """A half-space's labels, with the points nearest to its boundary last.

    The later axes are so fine that no double tells two points apart along them.
    """
    dimension, count = draw.towards(1, 9), draw.towards(2, 1_300)
    weights = [draw.integer(1, 1_000) for _ in range(dimension)]
    points = [tuple(draw.integer(-999, 999) for _ in weights) for _ in range(count)]
    heights = sorted((-abs(h := sum(map(int.__mul__, weights, x))), h, x) for x in points)
    units = [Fraction(1, 3**50) if axis >= 7 else 1 for axis in range(dimension)]
    return _moved(Planted([(x, int(h > 0), 1) for _, h, x in heights], 0), 1, *units)


_SHORT = _short().tuned(no_crosshair=COMPILED)
_ON_A_LINE = (_long, partial(_wrong_last, 700), _fine)

PLANTED: dict[str, Domain[Planted]] = {
    "threshold": large_cases(_SHORT, *_ON_A_LINE, turns=6),
    "stump": large_cases(
        _SHORT, *_ON_A_LINE, partial(_on_a_late_axis, -1), partial(_heavy, 0), turns=6
    ),
    "interval": large_cases(_SHORT, *_ON_A_LINE, partial(_heavy, 0), _heavy_ones, turns=6),
    "box": large_cases(
        _SHORT,
        partial(_on_a_late_axis, 1),
        partial(_star, 9, 4, 128),
        partial(_star, 3, 1, PAST_16_BITS),
        turns=6,
    ),
    "halfspace": large_cases(
        _SHORT,
        _spread_out,
        partial(_wrong_last, 450),
        partial(_heavy, 0),
        _simplex,
        _fine_parabola,
        _oblique,
    ),
}


def _many_mistakes(draw: Draw) -> Planted:
    return _line(150, draw.towards(270, 300), 140)


_ANY_SIZE = (_many_mistakes, partial(_heavy, 0), _simplex, partial(_wrong_last, 1_500))

SEARCHED: dict[str, Domain[Planted]] = {
    "box": large_cases(
        _SHORT, *_ANY_SIZE, partial(_on_a_late_axis, 1), partial(_star, 9, 4, 128)
    ).tuned(effort=0.1),
    "halfspace": large_cases(_SHORT, *_ANY_SIZE, _fine_parabola, _collinear).tuned(effort=0.1),
}
"""For the searches that are not exhaustive, which take any size."""
