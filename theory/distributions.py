"""Expectations of reals, computable distributions, and true errors under those.

`real_expectation` is the mean of a real value under a distribution of finite support.
`RandomPoints` is a computable distribution, whose points draw their bits as their names are read.
`disagreement` is the true error of a hypothesis under one, as a computable real.

A seed stands for an endless string of fair bits, which is its SHAKE-256 stream. What is said of
probability here takes those streams to be independent and fair.

Source: the exact sampler of the normal distribution is that of Karney, "Sampling exactly from the
normal distribution" (2016), after von Neumann (1951). Both are cited second-hand. The true errors
are our own derivation.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import shake_256
from itertools import count, product
from math import floor, isqrt, prod
from typing import Generic, TypeAlias, TypeVar

from compac.kernel import (
    Distribution,
    Name,
    Pending,
    Presentation,
    Rational,
    Real,
    Realizer,
    Undecided,
    Vector,
    tolerance,
)
from compac.kernel.errors import integer, natural, require
from compac.kernel.learning.classes import as_vector, kind_of
from compac.kernel.learning.risk import Sees, mean_by_kinds, whole_weights

A = TypeVar("A")
P = TypeVar("P")
Q = TypeVar("Q")
Index = TypeVar("Index")


# Expectations of real values, such as a moment generating function.


def real_expectation(
    distribution: Distribution[A], value: Callable[[A], Real | Rational | int]
) -> Real:
    """`Distribution.expectation`, for a `value` that may be any real."""
    return real_sample_expectation(distribution, 1, lambda drawn: value(drawn[0]))


def real_sample_expectation(
    distribution: Distribution[A],
    size: int,
    value: Callable[[list[A]], Real | Rational | int],
    *,
    sees: Sees = "order",
) -> Real:
    """`sample_expectation`, for a `value` that may be any real."""
    size = natural(size, "a sample's size")
    require(sees in ("order", "counts", "set"), "sees must be 'order', 'counts' or 'set'")

    def exact(drawn: list[A]) -> Real:
        term = value(drawn)
        require(not isinstance(term, float), "a float was likely rounded: give a Real")
        return Real.of(term)

    if sees != "order":
        return mean_by_kinds(whole_weights(distribution), size, exact, sees, Real.of(0))
    samples = product(distribution.atoms, repeat=size)
    terms = (exact([z for z, _ in s]) * prod(weight for _, weight in s) for s in samples)
    return sum(terms, Real.of(0))


# Computable distributions.

Cumulative: TypeAlias = Callable[[Real], Real]
"""From t to the probability of a real below t."""

_Chance: TypeAlias = Callable[[int], tuple[int, int, int]]
"""From a precision to a, b and c, with a number of [0, 1] between a/c and b/c. They close in."""


@dataclass(frozen=True)
class RandomPoints(Generic[P]):
    """A computable distribution. `draw` takes a seed to the name of a point.

    `marginals` has the distribution function of each coordinate, if they are known, continuous
    and independent. Errors can then be worked out: see `disagreement`.
    """

    draw: Callable[[str], Name[P]]
    marginals: tuple[Cumulative, ...] = ()

    def sample(self, size: int, seed: int | str = 0) -> list[Name[P]]:
        """Independent points. A longer sample with the same seed starts with these."""
        seed = seed if isinstance(seed, str) else integer(seed, "a seed")
        return [self.draw(f"{seed!r}/{k}") for k in range(natural(size, "the size of a sample"))]

    @staticmethod
    def uniform() -> "RandomPoints[Rational]":
        """On the interval from 0 to 1."""
        return RandomPoints(lambda seed: Name(partial(_entry, seed, 0, 1)), (uniform_cumulative,))

    @staticmethod
    def normal() -> "RandomPoints[Rational]":
        """With mean 0 and variance 1. A draw halts with probability 1."""
        return RandomPoints(_normal, (normal_cumulative,))

    @staticmethod
    def product(*factors: "RandomPoints[Q]") -> "RandomPoints[tuple[Q, ...]]":
        """Tuples with an independent entry from each factor."""
        are_factors = factors and all(isinstance(factor, RandomPoints) for factor in factors)
        require(bool(are_factors), "a product takes one or more RandomPoints, each as an argument")

        def draw(seed: str) -> Name[tuple[Q, ...]]:
            names = [factor.draw(f"{seed}/{axis}") for axis, factor in enumerate(factors)]
            return Name(lambda n: tuple([name(n) for name in names]))

        is_known = all(len(factor.marginals) == 1 for factor in factors)
        return RandomPoints(draw, tuple(f.marginals[0] for f in factors) if is_known else ())

    def image(self, function: Realizer[P, Q], fuel: int) -> "RandomPoints[Q]":
        """Under a computable map. An entry that needs more than the fuel raises `Undecided`."""
        fuel = natural(fuel, "fuel")

        def entry(point: Name[P], precision: int) -> Q:
            if isinstance(found := function.run(point, precision, fuel), Pending):
                raise Undecided(f"the map gives no entry {precision} of a point with fuel {fuel}")
            return found.value

        return RandomPoints(lambda seed: Name(partial(entry, self.draw(seed))))


def _bits(seed: str, length: int) -> int:
    """The start of a seed's stream. Its uniform real has these bits after the point."""
    return int.from_bytes(shake_256(seed.encode()).digest(-(-length // 8))) >> -length % 8


def _entry(seed: str, units: int, sign: int, precision: int) -> Rational:
    """The middle of what that many bits leave open, for ±(units + the seed's uniform real)."""
    return Rational(
        sign * (2 * ((units << precision) + _bits(seed, precision)) + 1), 2 << precision
    )


def _happens(seed: str, chance: _Chance, times_rarer: int) -> bool:
    """Whether the seed's uniform real is below the chance, divided by that number."""
    precision = 16
    while True:
        (low, high, scale), drawn = chance(precision), _bits(seed, precision)
        if (drawn + 1) * scale * times_rarer <= low << precision:
            return True
        if drawn * scale * times_rarer >= high << precision:
            return False
        precision *= 2


def _survives(seeds: Iterator[str], chance: _Chance) -> bool:
    """True with probability e^-t. Events of chance t, t/2, ... t/k all happen with t^k/k!."""
    return next(k for k in count(1) if not _happens(next(seeds), chance, k)) % 2 == 1


def _half(_: int) -> tuple[int, int, int]:
    return 1, 1, 2


def _share(seed: str, units: int, precision: int) -> tuple[int, int, int]:
    """x(2k + x)/(2k + 2), for k units and the seed's uniform real x."""
    x, twice = _bits(seed, precision), 2 * units << precision
    return x * (twice + x), (x + 1) * (twice + x + 1), (2 * units + 2) << 2 * precision


def _normal(seed: str) -> Name[Rational]:
    """A normal point, by rejection.

    It takes k with weight e^(-k/2), and keeps k + x with e^(-k(k - 1)/2) and e^(-x(2k + x)/2).
    """
    seeds = (f"{seed}:{turn}" for turn in count())
    while True:
        units, fraction = next(k for k in count() if not _survives(seeds, _half)), next(seeds)
        tests: list[_Chance] = [_half] * (units * (units - 1))
        tests += [partial(_share, fraction, units)] * (units + 1)
        if all(_survives(seeds, chance) for chance in tests):
            return Name(partial(_entry, fraction, units, (-1) ** _bits(next(seeds), 1)))


def uniform_cumulative(t: Real) -> Real:
    """The distribution function of the uniform distribution on [0, 1]."""
    return t.max(0).min(1)


def normal_cumulative(t: Real) -> Real:
    """Φ(t) = 1/2 + φ(t)(t + t³/3 + t⁵/(3·5) + ...), where φ is the density."""

    def within(bits: int) -> Real:
        # Past the edge B lies under e^(-B²/2)/2. What is left after K terms is at most B times
        # the chance that a Poisson variable of mean B²/2 reaches K, which is under e^(B²/2)/2^K.
        edge = isqrt(3 * bits // 2) + 1
        x = t.max(-edge).min(edge)
        square, total = x * x, Real.of(1)
        for k in range(bits + edge.bit_length() + edge**2, 0, -1):
            total = 1 + total * square / (2 * k + 1)
        return total * x * (square / -2).exp() / (2 * Real.pi()).sqrt() + Rational(1, 2)

    return Real.limit(within)


# True errors.

_Block: TypeAlias = dict[int, tuple[Real, Real]]
"""The ends of a box on each axis that bounds it, as probabilities. There the measure is volume."""

_Polygon: TypeAlias = list[tuple[Rational, Rational]]

_SQUARE = [(Rational(x), Rational(y)) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
_SMALLEST_WEIGHT = 2**14  # bits after the point


def _number(index: Name[Vector], place: int) -> Real:
    return Real.named(Name(lambda n: index(n)[place]))


def _threshold(marginals: Sequence[Cumulative], index: Name[Vector]) -> _Block:
    return {0: (marginals[0](_number(index, 0)), Real.of(1))}


def _stump(marginals: Sequence[Cumulative], index: Name[Vector]) -> _Block:
    axis, direction = (floor(whole + Rational(1, 2)) for whole in index(1)[:2])
    require(
        0 <= axis < len(marginals) and abs(direction) == 1,
        "a stump's feature must be below the dimension, and its direction 1 or -1",
    )
    below = marginals[axis](_number(index, 2))
    return {axis: (below, Real.of(1)) if direction == 1 else (Real.of(0), below)}


def _box(marginals: Sequence[Cumulative], index: Name[Vector]) -> _Block:
    return {
        axis: (below(_number(index, 2 * axis)), below(_number(index, 2 * axis + 1)))
        for axis, below in enumerate(marginals)
    }


def _volume(block: _Block) -> Real:
    return prod(((high - low).max(0) for low, high in block.values()), start=Real.of(1))


def _between_blocks(one: _Block, other: _Block) -> Real:
    both = one | other
    for axis in one.keys() & other.keys():
        both[axis] = one[axis][0].max(other[axis][0]), one[axis][1].min(other[axis][1])
    return _volume(one) + _volume(other) - 2 * _volume(both)


def _clipped(polygon: _Polygon, index: Vector) -> _Polygon:
    """The part of a convex polygon to which a half-plane gives the label 1."""
    heights = [index[0] * x + index[1] * y + index[2] for x, y in polygon]
    kept = []
    for k, (x, y) in enumerate(polygon):
        if (heights[k - 1] > 0) != (heights[k] > 0):
            (u, v), share = polygon[k - 1], heights[k] / (heights[k] - heights[k - 1])
            kept.append((x + share * (u - x), y + share * (v - y)))
        if heights[k] > 0:
            kept.append((x, y))
    return kept


def _area(*halfplanes: Vector) -> Rational:
    """The area that these half-planes have in common with the unit square."""
    corners = _SQUARE
    for index in halfplanes:
        corners = _clipped(corners, index)
    edges = zip(corners[-1:] + corners, corners, strict=False)
    return Rational(sum(u * y - v * x for (u, v), (x, y) in edges), 2)


def _between_halfplanes(index: Vector, target: Name[Vector], bits: int) -> Rational:
    """The area of the unit square on which two half-planes differ, to that many bits.

    An entry's error moves each height by under 3 times as much. So the target lies between two
    parallel half-planes, and it is read until those are close.
    """
    precision = bits + 8
    while precision < 2 * (bits + _SMALLEST_WEIGHT):
        *weights, offset = target(precision)
        inner, outer = ((*weights, offset + way * tolerance(precision)) for way in (-3, 3))
        if _area(outer) - _area(inner) < tolerance(bits):
            return _area(index) + _area(inner) - 2 * _area(index, inner)
        precision *= 2
    raise Undecided("the target can't be told from all zeros, where the error is not continuous")


_BLOCKS: dict[str, Callable[[Sequence[Cumulative], Name[Vector]], _Block]] = {
    "threshold": _threshold,
    "interval": _box,
    "stump": _stump,
    "box": _box,
}


def disagreement(
    presentation: Presentation[Index, P], points: RandomPoints[P], index: Index, target: Name[Index]
) -> Real:
    """The probability that an ideal point and a named target give a random point different labels.

    It takes thresholds, intervals, stumps and boxes, where the `marginals` are known, and
    half-spaces in one or two dimensions under the uniform distribution.
    """
    require(isinstance(target, Name), "the target must be a Name: see name_of")
    (kind, dimension), marginals = kind_of(presentation), points.marginals
    require(
        len(marginals) == dimension,
        f"a true error in dimension {dimension} needs that many marginals, and the distribution "
        f"has {len(marginals)}",
    )
    ours, theirs = as_vector(index), Name(lambda n: as_vector(target(n)))
    length = len(as_vector(presentation.indices.ideal_points(0)))
    require(len(ours) == len(theirs(0)) == length, f"an index of this class has {length} entries")
    if kind in _BLOCKS:
        block = partial(_BLOCKS[kind], marginals)
        return _between_blocks(block(Name.constant(ours)), block(theirs))
    require(kind == "halfspace", f"no true error is known for {presentation!r}")
    require(
        dimension <= 2 and set(marginals) == {uniform_cumulative},
        "the true error of a half-space is known only under the uniform distribution, in one or "
        "two dimensions",
    )
    unused = (Rational(0),) * (2 - dimension)
    in_the_plane = Name(lambda n: (*unused, *theirs(n)))
    return Real.named(Name(partial(_between_halfplanes, (*unused, *ours), in_the_plane)))
