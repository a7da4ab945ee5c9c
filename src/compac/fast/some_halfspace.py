"""A half-space that certainly fits named points, from the exact solver."""

from math import lcm
from typing import TypeVar

from flint import fmpq

from compac.fast.entries import entry_of
from compac.fast.separation import separating
from compac.kernel.analysis.names import Name
from compac.kernel.analysis.rational import Rational
from compac.kernel.analysis.spaces import Vector
from compac.kernel.computability.fuel import Done, Outcome, Pending
from compac.kernel.learning.samples import Sample

X = TypeVar("X")


def some_halfspace(dimension: int, sample: Sample[Name[X], int], fuel: int) -> Outcome[Vector]:
    """Separates the cubes that entries confine the points to, by their corners.

    The solver sees a corner only once an answer has cut it off. If the corners conflict, those
    points are read to twice the precision. Pending gives an `example` of the last conflict.
    """
    if len({label for _, label in sample}) < 2 and (fuel or not sample):
        return Done((*[Rational(0)] * dimension, Rational(any(y for _, y in sample))))
    if fuel <= 8:
        return Pending(example=0)
    precisions = [8] * len(sample)

    def cube(example: int) -> tuple[list[int], int]:
        """±(x, 1) and the error in x, both scaled to integers."""
        (point, label), precision = sample[example], precisions[example]
        entry = [*entry_of(point, precision, dimension, example), fmpq(1)]
        scale = lcm(1 << precision, *(int(x.q) for x in entry))
        return [int((x * scale).p) * (1 if label else -1) for x in entry], scale >> precision

    cubes = [cube(example) for example in range(len(sample))]
    corners: list[tuple[int, tuple[int, ...]]] = []
    direction = [0] * (dimension + 1)
    while True:
        signs = [(w > 0) - (w < 0) for w in direction[:-1]]
        slope = sum(map(abs, direction[:-1]))
        cut_off = [
            (example, (*(x - error * s for x, s in zip(centre, signs, strict=False)), centre[-1]))
            for example, (centre, error) in enumerate(cubes)
            if sum(map(int.__mul__, direction, centre)) <= error * slope
        ]
        if not cut_off:
            return Done(tuple(map(Rational, direction)))
        corners += cut_off[:: len(cut_off) // 200 + 1]
        found, conflict = separating([corner for _, corner in corners])
        direction, doubtful = found or direction, {corners[k][0] for k in conflict}
        coarsest = min((precisions[example] for example in doubtful), default=0)
        if 2 * coarsest >= fuel:
            return Pending(example=min(doubtful))
        doubtful = {example for example in doubtful if precisions[example] == coarsest}
        for example in doubtful:
            precisions[example] *= 2
            cubes[example] = cube(example)
        corners = [corner for corner in corners if corner[0] not in doubtful]
