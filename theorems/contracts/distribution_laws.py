"""Random reals, and the true error under their distributions.

Statement: `name_of` names its reals. A seed gives a name of one point, whichever entries are read
first. The uniform and the normal points have their distributions, the coordinates of a product are
independent, and an image is the map's value at the same point. `disagreement` is the probability
that two hypotheses differ.

Why: bits that have been read never change. A distribution function takes a box to one whose
probability is its volume.

Not checked: that SHAKE-256 gives fair bits, which the chance of a false alarm assumes. A
distribution that is off by less than a tenth may pass, and the tests go finer.

Source: the claims are our own. The chance is by the inequality of Hoeffding, cited second-hand.

Uses: real_laws
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated

from compac import name_of
from compac.claims import answer, claim, telling
from compac.fast.reals import approximate
from compac.kernel import (
    REALS,
    Done,
    Name,
    Presentation,
    Rational,
    Real,
    Realizer,
    Vector,
    boxes,
    tolerance,
)
from compac.strategies import (
    Domain,
    Draw,
    Surd,
    domain,
    indices,
    irrationals,
    large_cases,
    sampled_from,
    sized,
)
from compac.strategies.reference.measures import (
    CUMULATIVE,
    area_between,
    standard_class,
    weight_between,
)
from compac.theory import RandomPoints, disagreement

Reals = RandomPoints[Rational]
Law = Annotated[str, sampled_from(["uniform", "normal"], "uniform or normal")]
Precision = Annotated[int, indices(sized(80, proof=80, large=3_000))]

SERIES = "elementary functions are summed as series"
SAMPLED = "a sampled frequency proves nothing"


# Random points.


def random_reals(law: str) -> Reals:
    return RandomPoints.uniform() if law == "uniform" else RandomPoints.normal()


@claim(of=random_reals, no_crosshair="a seed is hashed")
def seed_names_one_point(
    of: Callable[[str], Reals], law: Law, seed: int, coarse: Precision, fine: Precision
) -> None:
    """Entries of two draws from one seed are as close as those of one point's names must be, and
    those of its image under doubling are twice as far out. Another point is another real."""
    (x, other), [y] = of(law).sample(2, seed), of(law).sample(1, seed)
    assert abs(x(coarse) - y(fine)) < tolerance(coarse) + tolerance(fine)
    doubling = Realizer[Rational, Rational](REALS, REALS, lambda x, n, _: Done(2 * x(n + 1)))
    [doubled] = of(law).image(doubling, 0).sample(1, seed)
    assert abs(doubled(coarse) - 2 * y(fine)) < tolerance(coarse) + 2 * tolerance(fine)
    assert abs(x(200) - other(200)) > tolerance(199)


@seed_names_one_point.control
def draws_afresh_at_each_precision(law: str) -> Reals:
    """Gives each entry bits of its own."""
    return RandomPoints(lambda seed: Name(lambda n: random_reals(law).draw(f"{seed} {n}")(n)))


@claim(of=random_reals, no_crosshair=SAMPLED, no_enumeration=SAMPLED)
def frequencies_are_near_probabilities(of: Callable[[str], Reals], law: Law) -> None:
    """Among 1,500 pairs, the share in each of 20 quadrants is within 0.0925 of its probability.

    For the two laws together, the chance of a false alarm is at most $80e^{-3000·0.0925^2}$, which
    is below $10^{-9}$.
    """
    pairs = [x(40) for x in RandomPoints.product(of(law), of(law)).sample(1_500)]
    for s in map(Rational, ("-1", "-0.2", "0.25", "0.75", "9")):
        for t in map(Rational, ("-0.5", "0.5", "1", "9")):
            share = Rational(sum(x < s and y < t for x, y in pairs), len(pairs))
            assert abs(share - CUMULATIVE[law](s) * CUMULATIVE[law](t)) < Rational("0.0925")


@frequencies_are_near_probabilities.control
def gives_each_axis_one_seed(law: str) -> Reals:
    """Draws a point's coordinates from the same bits."""
    return RandomPoints(lambda seed: random_reals(law).draw(seed.rpartition("/")[0]))


# Names of targets.

Naming = Callable[[list[Real], int], Name[Vector]]
NAME_OF: Naming = name_of


@domain("1 to {most} numbers a + b√2")
def surd_lists(draw: Draw, most: int) -> list[Surd]:
    return [draw.ordinary(irrationals()) for _ in range(draw.towards(1, most))]


@claim(of=NAME_OF, no_crosshair="it calls FLINT")
def name_of_names_its_reals(
    name: Naming,
    surds: Annotated[list[Surd], surd_lists(sized(3, proof=3, large=300))],
    n: Precision,
) -> None:
    """Entry $n$ of the name of some reals $a + b√2$ is within $2^{-n}$ of each, given the fuel."""
    reals = [x.rational + x.roots[0] * Real.of(2).sqrt() for x in surds]
    entry = name(reals, n + 200)(n)
    assert all(abs(x - near) < tolerance(n) for x, near in zip(surds, entry, strict=True))


@name_of_names_its_reals.control
def keeps_53_bits(reals: list[Real], fuel: int) -> Name[Vector]:
    """Goes no finer than a double."""
    return Name(lambda n: name_of(reals, fuel)(min(n, 53)))


# True errors, to 100 bits.

Class = Presentation[Vector, Vector]
Error = Callable[[Class, RandomPoints[Vector], Vector, Name[Vector]], Real]
ERROR: Error = disagreement


@dataclass(frozen=True)
class IndexPair:
    """A hypothesis and a target of one standard class."""

    kind: str
    dimension: int
    index: Vector
    target: Vector
    percents: tuple[int, ...]

    def target_name(self) -> Name[Vector]:
        """A name whose entries are off by each of the `percents` of their allowance in turn."""

        def entry(n: int) -> Vector:
            off = [Rational(percent, 100) * tolerance(n) for percent in self.percents]
            return tuple(x + off[(n + k) % len(off)] for k, x in enumerate(self.target))

        return Name(entry)


def draw_index(draw: Draw, kind: str, dimension: int, unit: Rational) -> Vector:
    """An index in twelfths of the unit. Now and then a weight is 0, or a side is backwards."""

    def number() -> Rational:
        return unit * Rational(draw.integer(-24, 24) or 5, 12)

    if kind == "threshold":
        return (number(),)
    if kind == "stump":
        return Rational(draw.index(dimension)), Rational(draw.choice((1, -1))), number()
    if kind == "halfspace":
        weights = [number() if draw.index(5) < 4 else Rational(0) for _ in range(dimension)]
        return (*weights, number())
    sides = [[number(), number()] for _ in range(dimension)]
    return tuple(x for side in sides for x in (sorted(side) if draw.index(6) < 5 else side))


def index_pairs(*kinds: str) -> Domain[IndexPair]:
    """Pairs in one or two dimensions. In a large case their numbers are huge or tiny."""

    def pair(draw: Draw, unit: Rational) -> IndexPair:
        kind = draw.choice(kinds)
        d = 1 if kind in ("threshold", "interval") else 2 - draw.index(2)
        index, target = (draw_index(draw, kind, d, unit) for _ in range(2))
        percents = [draw.choice((0, 99, -99, 98, -98, 50, -50)) for _ in range(1 + draw.index(3))]
        return IndexPair(kind, d, index, target, tuple(percents))

    @domain("two indices in twelfths from -2 to 2")
    def usual(draw: Draw) -> IndexPair:
        return pair(draw, Rational(1))

    def huge(draw: Draw) -> Rational:
        least = 1 << draw.towards(0, 1_100)
        return Rational(draw.integer(least, 2 * least))

    return large_cases(
        usual(),
        lambda draw: pair(draw, huge(draw)),
        lambda draw: pair(draw, 1 / huge(draw)),
    )


@claim(of=ERROR, no_crosshair=SERIES, effort=0.3)
def error_along_axes_is_weight(
    error: Error,
    law: Law,
    pair: Annotated[IndexPair, index_pairs("threshold", "interval", "stump", "box")],
) -> None:
    """For thresholds, intervals, stumps and boxes, the true error is the weight of the cells that
    differ. The normal weights are from Arb's error function."""
    points = RandomPoints.product(*[random_reals(law)] * pair.dimension)
    found = error(standard_class(pair.kind, pair.dimension), points, pair.index, pair.target_name())
    weight = weight_between(pair.kind, pair.dimension, pair.index, pair.target, CUMULATIVE[law])
    telling(weight > 0)
    assert abs(answer(approximate(found, 100)) - weight) < 2 * tolerance(100)


@claim(of=ERROR, no_crosshair=SERIES)
def half_plane_error_is_area(
    error: Error, pair: Annotated[IndexPair, index_pairs("halfspace")]
) -> None:
    """On the unit square or interval, the true error is the area where two half-spaces differ."""
    points = RandomPoints.product(*[RandomPoints.uniform()] * pair.dimension)
    found = error(standard_class(pair.kind, pair.dimension), points, pair.index, pair.target_name())
    unused = (Rational(0),) * (2 - pair.dimension)
    area = area_between((*unused, *pair.index), (*unused, *pair.target))
    telling(area > 0)
    assert abs(answer(found.approximate(100, 1_000)) - area) < tolerance(100)


@error_along_axes_is_weight.control
@half_plane_error_is_area.control
def rounds_the_target(
    cls: Class, points: RandomPoints[Vector], index: Vector, target: Name[Vector]
) -> Real:
    """Takes the target to be what a double would hold of it."""
    return disagreement(cls, points, index, Name.constant(target(53)))


@domain("two intervals with ends at multiples of 1/{cells}, from one below 0 to one above 1")
def grid_intervals(draw: Draw, cells: int) -> tuple[int, Vector, Vector]:
    a, b, c, d = (Rational(draw.index(cells + 3) - 1, cells) for _ in range(4))
    return cells, (a, b), (c, d)


@claim(of=ERROR)
def grid_error_counts_cells(
    error: Error,
    grid: Annotated[tuple[int, Vector, Vector], grid_intervals(sized(12, proof=2, large=300))],
) -> None:
    """On $[0, 1]$, the true error is the share of cells whose middle lies in just one interval."""
    cells, (a, b), (c, d) = grid
    middles = (Rational(2 * k + 1, 2 * cells) for k in range(cells))
    share = Rational(sum((a < x < b) != (c < x < d) for x in middles), cells)
    points = RandomPoints.product(RandomPoints.uniform())
    found = error(boxes(1), points, (a, b), Name.constant((c, d)))
    telling(share > 0)
    assert abs(answer(approximate(found, 100)) - share) < tolerance(100)


@grid_error_counts_cells.control
def measures_lengths(
    cls: Class, points: RandomPoints[Vector], index: Vector, target: Name[Vector]
) -> Real:
    """Forgets that the distribution ends, or thins out."""
    lengths = replace(points, marginals=(lambda t: t,) * len(points.marginals))
    return disagreement(cls, lengths, index, target)
