"""Radon's theorem, and the dimension of half-spaces.

Statement: any $d + 2$ points of $ℝ^d$ split into two parts whose convex hulls meet. No half-space
holds one part and none of the other. The origin and the $d$ unit vectors are shattered, so
half-spaces with a constant term have VC dimension $d + 1$.

Why: $d + 2$ vectors $(x, 1)$ of $ℝ^{d+1}$ are dependent. The factors sum to 0, and their signs
give the parts. A half-space and its complement are both convex, so the common point would be in
both.

Not checked: points off a grid, and more than a few dimensions.

Source: credited to Radon (1921), and cited second-hand. The dimension is a standard corollary.
"""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Annotated

from compac.claims import claim, telling
from compac.kernel import FiniteClass, Rational, Vector, halfspaces
from compac.strategies import Draw, counts, domain, sized
from compac.strategies.reference.geometry import HALFSPACES
from compac.theory import radon_weights

Points = list[tuple[int, ...]]


@domain("the origin and d + 1 more points with coordinates below {side}, for d from 1 to {most}")
def grid_points(draw: Draw, most: int, side: int) -> Points:
    """Many are collinear or equal. A search moves the first point too, and centres the grid. A few
    of its cases have the `large` side."""
    d = 1 + draw.index(most)
    if draw.searching:
        return [tuple(draw.index(side) - side // 2 for _ in range(d)) for _ in range(d + 2)]
    return [(0,) * d] + [tuple(draw.index(side) for _ in range(d)) for _ in range(d + 1)]


@claim(of=radon_weights, main=True)
def two_hulls_meet(
    radon: Callable[[Sequence[Vector]], list[Rational]],
    points: Annotated[Points, grid_points(sized(4, proof=2), sized(5, proof=3, large=2**1200))],
) -> None:
    """Among $d + 2$ points, a convex combination of some equals a convex combination of the rest.
    By Fourier-Motzkin elimination, no half-space gives the label 1 to just the first part."""
    weights = radon([tuple(map(Rational, x)) for x in points])
    first = [(w, x) for w, x in zip(weights, points, strict=True) if w > 0]
    rest = [(-w, x) for w, x in zip(weights, points, strict=True) if w <= 0]
    telling(len(set(points)) == len(points))
    assert sum(w for w, _ in first) == 1 == sum(w for w, _ in rest)
    for k in range(len(points[0])):
        assert sum(w * x[k] for w, x in first) == sum(w * x[k] for w, x in rest)
    assert not HALFSPACES.separates([x for _, x in first], [x for _, x in rest])


@two_hulls_meet.control
def one_point_is_inside_the_others(points: Sequence[Vector]) -> list[Rational]:
    """Scales the largest weight to 1, as if that point lay among the others. A square has none."""
    weights = radon_weights(points)
    alone = max(weights, key=abs)
    return [w / alone for w in weights]


def halfspace_for(labels: Sequence[int]) -> Vector:
    """The half-space of height 1 or -1 at the origin and at each unit vector, as its label says."""
    origin, *others = (Rational(2 * y - 1) for y in labels)
    return (*(height - origin for height in others), origin)


@claim(of=halfspace_for, main=True)
def simplex_is_shattered(
    index: Callable[[Sequence[int]], Vector], d: Annotated[int, counts(1, 5)]
) -> None:
    """Half-spaces of $ℝ^d$ give each labelling to the origin and the $d$ unit vectors."""
    simplex = [tuple(Rational(j == k) for j in range(1, d + 1)) for k in range(d + 1)]
    chosen = [halfspaces(d).hypothesis(index(labels)) for labels in product((0, 1), repeat=d + 1)]
    assert FiniteClass.of(chosen, simplex).vc_dimension() == d + 1


@simplex_is_shattered.control
def no_constant_term(labels: Sequence[int]) -> Vector:
    """Keeps to half-spaces through the origin, whose dimension is only d."""
    return (*(Rational(2 * y - 1) for y in labels[1:]), Rational(0))
