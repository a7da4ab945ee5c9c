"""Random reals, and the true error under their distributions.

Statement: `name_of` names its reals. A seed gives a name of one point, whichever entries are read
first. The uniform and the normal points have their distributions, the coordinates of a product are
independent, and an image is the map's value at the same point. `disagreement` is the probability
that two hypotheses differ.

Why: bits that have been read never change. A distribution function takes a box to one whose
probability is its volume.

Checked: the names, to thousands of bits; frequencies among 1,500 points; each true error, to 100
bits, against a sum over cells that uses Arb's error function. The claim on frequencies has a chance
below $10^{-9}$ of a false alarm, in all.

Not checked: that SHAKE-256 gives fair bits, which that chance assumes. A distribution that is off
by less than a tenth may pass, and the tests go finer.

Source: the claims are our own. The chance is by the inequality of Hoeffding, cited second-hand.

Uses: real_arithmetic

Claims by sentence:
  "names its reals": reals_get_names
  "whichever entries": a_seed_names_one_point
  "have their distributions": frequencies_are_as_they_should_be, a_seed_names_one_point
  "two hypotheses differ": the_error_*
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from compac.claims import answer, claim, telling
from compac.fast.naming import name_of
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
from compac.strategies.named.anywhere import SomeSurds
from compac.strategies.named.sampling import (
    AxisRivals,
    GridIntervals,
    HalfPlanes,
    Law,
    Precision,
    SampledLaw,
    Seed,
)
from compac.strategies.reference.measures import BELOW, along_axes, in_the_square
from compac.theory import RandomPoints, disagreement

Reals: TypeAlias = RandomPoints[Rational]
Class: TypeAlias = Presentation[Vector, Vector]
Naming: TypeAlias = Callable[[list[Real], int], Name[Vector]]
Error: TypeAlias = Callable[[Class, RandomPoints[Vector], Vector, Name[Vector]], Real]


def named(law: str) -> Reals:
    return RandomPoints.uniform() if law == "uniform" else RandomPoints.normal()


@claim(of=named)
def a_seed_names_one_point(
    of: Callable[[str], Reals], law: Law, seed: Seed, coarse: Precision, fine: Precision
) -> None:
    """Entries of two draws from one seed are as close as those of one point's names must be, and
    those of its image under doubling are twice as far out. Another point is another real."""
    (x, other), [y] = of(law).sample(2, seed), of(law).sample(1, seed)
    assert abs(x(coarse) - y(fine)) < tolerance(coarse) + tolerance(fine)
    doubling = Realizer[Rational, Rational](REALS, REALS, lambda x, n, _: Done(2 * x(n + 1)))
    [doubled] = of(law).image(doubling, 0).sample(1, seed)
    assert abs(doubled(coarse) - 2 * y(fine)) < tolerance(coarse) + 2 * tolerance(fine)
    assert abs(x(200) - other(200)) > tolerance(199)


@a_seed_names_one_point.control
def draws_afresh_at_each_precision(law: str) -> Reals:
    """Gives each entry bits of its own."""
    return RandomPoints(lambda seed: Name(lambda n: named(law).draw(f"{seed} {n}")(n)))


@claim(of=named)
def frequencies_are_as_they_should_be(of: Callable[[str], Reals], law: SampledLaw) -> None:
    """Among 1,500 pairs, the share in each of 20 quadrants is within 0.0925 of its probability.

    For the two laws together, the chance of a false alarm is at most $80e^{-3000·0.0925^2}$, which
    is below $10^{-9}$.
    """
    pairs = [x(40) for x in RandomPoints.product(of(law), of(law)).sample(1_500)]
    for s in map(Rational, ("-1", "-0.2", "0.25", "0.75", "9")):
        for t in map(Rational, ("-0.5", "0.5", "1", "9")):
            share = Rational(sum(x < s and y < t for x, y in pairs), len(pairs))
            assert abs(share - BELOW[law](s) * BELOW[law](t)) < Rational("0.0925")


@frequencies_are_as_they_should_be.control
def gives_each_axis_one_seed(law: str) -> Reals:
    """Draws a point's coordinates from the same bits."""
    return RandomPoints(lambda seed: named(law).draw(seed.rpartition("/")[0]))


@frequencies_are_as_they_should_be.control
def forgets_the_sign(law: str) -> Reals:
    """Stops at the size of a normal point."""
    size = Realizer[Rational, Rational](REALS, REALS, lambda x, n, _: Done(abs(x(n))))
    return named(law).image(size, 0)


NAME_OF: Naming = name_of


@claim(of=NAME_OF)
def reals_get_names(name: Naming, surds: SomeSurds, n: Precision) -> None:
    """Entry $n$ of the name of some reals $a + b√2$ is within $2^{-n}$ of each, given the fuel."""
    reals = [x.rational + x.roots[0] * Real.of(2).sqrt() for x in surds]
    entry = name(reals, n + 200)(n)
    assert all(abs(x - near) < tolerance(n) for x, near in zip(surds, entry, strict=True))


@reals_get_names.control
def keeps_53_bits(reals: list[Real], fuel: int) -> Name[Vector]:
    """Goes no finer than a double."""
    return Name(lambda n: name_of(reals, fuel)(min(n, 53)))


ERROR: Error = disagreement


@claim(of=ERROR)
def the_error_along_axes_is_right(error: Error, law: Law, rivals: AxisRivals) -> None:
    """For thresholds, intervals, stumps and boxes, it is the weight of the cells that differ."""
    points = RandomPoints.product(*[named(law)] * rivals.dimension)
    found = error(rivals.presentation, points, rivals.index, rivals.name())
    weight = along_axes(rivals.kind, rivals.dimension, rivals.index, rivals.target, BELOW[law])
    telling(weight > 0)
    assert abs(answer(approximate(found, 100)) - weight) < 2 * tolerance(100)


@claim(of=ERROR)
def the_error_of_a_half_plane_is_right(error: Error, rivals: HalfPlanes) -> None:
    """On the unit square or interval, it is the area of the strips where they differ."""
    points = RandomPoints.product(*[named("uniform")] * rivals.dimension)
    found = error(rivals.presentation, points, rivals.index, rivals.name())
    unused = (Rational(0),) * (2 - rivals.dimension)
    area = in_the_square((*unused, *rivals.index), (*unused, *rivals.target))
    telling(area > 0)
    assert abs(answer(found.approximate(100, 1_000)) - area) < tolerance(100)


@claim(of=ERROR)
def the_error_on_a_grid_counts_cells(error: Error, grid: GridIntervals) -> None:
    """On the unit interval, it is the share of cells whose middle lies in just one interval."""
    cells, (a, b), (c, d) = grid
    middles = (Rational(2 * k + 1, 2 * cells) for k in range(cells))
    share = Rational(sum((a < x < b) != (c < x < d) for x in middles), cells)
    found = error(boxes(1), RandomPoints.product(named("uniform")), (a, b), Name.constant((c, d)))
    telling(share > 0)
    assert abs(answer(approximate(found, 100)) - share) < tolerance(100)


@the_error_along_axes_is_right.control
@the_error_of_a_half_plane_is_right.control
def rounds_the_target(
    presentation: Class, points: RandomPoints[Vector], index: Vector, target: Name[Vector]
) -> Real:
    """Takes the target to be what a double would hold of it."""
    return disagreement(presentation, points, index, Name.constant(target(53)))


@the_error_along_axes_is_right.control
@the_error_on_a_grid_counts_cells.control
def measures_lengths(
    presentation: Class, points: RandomPoints[Vector], index: Vector, target: Name[Vector]
) -> Real:
    """Forgets that the distribution ends, or thins out."""
    lengths = replace(points, marginals=(lambda t: t,) * len(points.marginals))
    return disagreement(presentation, lengths, index, target)
