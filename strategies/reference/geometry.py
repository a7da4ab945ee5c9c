"""Each class of hypotheses, straight from its definition.

None uses the kernel's presentations or solvers, so they can test the kernel and anyone else.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from math import gcd, lcm
from typing import Any, TypeAlias

from compac.claims.case import plainly

Numbers: TypeAlias = Sequence[Any]
"""Fractions, rationals, surds or symbolic values, or for a picture the arrays of a mesh.

So a label never branches on a coordinate.
"""

Example: TypeAlias = tuple[Sequence[Fraction], int]
Region: TypeAlias = Sequence[tuple[Fraction, Fraction]]
"""The ends of a box of points along each axis."""

_Points: TypeAlias = Sequence[tuple[int, ...]]


@dataclass(frozen=True)
class ReferenceClass:
    """What the hypotheses of a class can label. Indices and points are sequences.

    `label(index, x)` is whether x gets a 1. `separates(ones, zeros)` is whether some hypothesis
    gives those labels to those points. `meets(index, region, closed)` is whether the region has a
    point with the label 0, and whether it has one with the label 1. It is None for a class on the
    naturals, where a name gives its point exactly.
    """

    label: Callable[[Numbers, Numbers], bool]
    separates: Callable[[_Points, _Points], bool]
    meets: Callable[[Numbers, Region, bool], tuple[bool, bool]] | None

    def fewest_mistakes(
        self,
        examples: Sequence[Example],
        *,
        forced: Sequence[Example] = (),
        at_most: int | None = None,
    ) -> int | None:
        """The fewest examples to leave out so that the rest fit, together with the `forced` ones.

        It tries every subset, and so is for a dozen examples or so.
        """
        scale = lcm(*(c.denominator for x, _ in [*examples, *forced] for c in x))
        free, kept = (
            [(tuple(int(c * scale) for c in x), y) for x, y in some] for some in (examples, forced)
        )
        for mistakes in range(len(free) + 1 if at_most is None else at_most + 1):
            for rest in combinations(free, len(free) - mistakes):
                both = [*rest, *kept]
                if self.separates([x for x, y in both if y], [x for x, y in both if not y]):
                    return mistakes
        return None


def _reaches(low: Fraction, edge: Fraction | int, closed: bool) -> bool:
    """Whether a range that starts at `low` has a point at or below an edge."""
    return low <= edge if closed else low < edge


def _halfspace_label(index: Numbers, x: Numbers) -> bool:
    first, *rest = (c * w for w, c in zip(index[:-1], x, strict=True))
    positive: bool = sum(rest, first) + index[-1] > 0
    return positive


def _all_positive(vectors: set[tuple[int, ...]]) -> bool:
    """Whether some w has w·z > 0 for every z, by Fourier-Motzkin elimination."""
    if not vectors or not all(map(any, vectors)):
        return not vectors
    up, down = [z for z in vectors if z[-1] > 0], [z for z in vectors if z[-1] < 0]
    if len(next(iter(vectors))) == 1:
        return not (up and down)
    rest = [z[:-1] for z in vectors if z[-1] == 0]
    rest += [
        tuple(a * -q[-1] + b * p[-1] for a, b in zip(p[:-1], q[:-1], strict=True))
        for p in up
        for q in down
    ]
    return _all_positive({tuple(a // (gcd(*z) or 1) for a in z) for z in rest})


def _halfspace_separates(ones: _Points, zeros: _Points) -> bool:
    return _all_positive({(*x, 1) for x in ones} | {(*(-c for c in x), -1) for x in zeros})


def _halfspace_meets(index: Numbers, region: Region, closed: bool) -> tuple[bool, bool]:
    *weights, offset = index
    ends = [sorted((w * low, w * high)) for w, (low, high) in zip(weights, region, strict=True)]
    least, most = (offset + sum(end[side] for end in ends) for side in (0, 1))
    return most <= 0 or _reaches(least, 0, closed), most > 0


def _stump_label(index: Numbers, x: Numbers) -> bool:
    value, cutoff = x[int(index[0])], index[2]
    beyond: bool = value > cutoff if index[1] == 1 else value < cutoff
    return beyond


def _above(upper: _Points, lower: _Points) -> bool:
    """Whether, along some axis, all of the first points are above all of the second."""
    if not upper or not lower:
        return True
    axes = range(len(upper[0]))
    return any(max(x[k] for x in lower) < min(x[k] for x in upper) for k in axes)


def _stump_meets(index: Numbers, region: Region, closed: bool) -> tuple[bool, bool]:
    feature, direction, cutoff = index
    return _halfspace_meets((direction, -direction * cutoff), [region[int(feature)]], closed)


def _box_label(sides: Numbers, x: Numbers) -> bool:
    """Along axis k the low side is entry 2k, and the high side is the next.

    It can't use `all_of`, which takes truth values alone, and not a mesh of them.
    """
    inside = True
    for j in range(2 * len(x)):
        inside = inside & (x[j // 2] < sides[j] if j % 2 else x[j // 2] > sides[j])
        if plainly(inside, False):
            break
    return inside


def _box_separates(ones: _Points, zeros: _Points) -> bool:
    hull = [(min(values), max(values)) for values in zip(*ones, strict=True)]
    return not ones or not any(
        all(low <= c <= high for c, (low, high) in zip(x, hull, strict=True)) for x in zeros
    )


def _box_meets(sides: Numbers, region: Region, closed: bool) -> tuple[bool, bool]:
    axes = list(zip(region, sides[::2], sides[1::2], strict=True))
    return (
        any(_reaches(low, a, closed) or _reaches(-high, -b, closed) for (low, high), a, b in axes),
        all(max(low, a) < min(high, b) for (low, high), a, b in axes),
    )


THRESHOLDS = ReferenceClass(
    lambda index, x: x[0] > index[0],
    _above,
    lambda index, region, closed: _halfspace_meets((1, -index[0]), region, closed),
)
STUMPS = ReferenceClass(
    _stump_label, lambda ones, zeros: _above(ones, zeros) or _above(zeros, ones), _stump_meets
)
BOXES = ReferenceClass(_box_label, _box_separates, _box_meets)
"""In dimension 1 these are the intervals."""
HALFSPACES = ReferenceClass(_halfspace_label, _halfspace_separates, _halfspace_meets)

REFERENCES = {
    "threshold": THRESHOLDS,
    "interval": BOXES,
    "stump": STUMPS,
    "box": BOXES,
    "halfspace": HALFSPACES,
}
"""By the name that `learn` and the protocol use."""


def table_reference(rows: Sequence[str]) -> ReferenceClass:
    """For the class whose hypothesis k gives the point x the label `rows[k][x]`."""

    def separates(ones: _Points, zeros: _Points) -> bool:
        return any(
            all(row[x] == "1" for (x,) in ones) and all(row[x] == "0" for (x,) in zeros)
            for row in rows
        )

    return ReferenceClass(lambda index, x: rows[int(index[0])][int(x[0])] == "1", separates, None)
