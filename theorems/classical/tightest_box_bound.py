"""The tightest box learns boxes, in any dimension.

Statement: let a box in $ℝ^d$, with its sides along the axes, label $m$ independent points from any
distribution. The least closed box that holds the positive ones has an error above $ε$ with
probability at most $2d(1 - ε/2d)^m$.

Why: it lies inside the target, so it errs only on positive points. Along each of the $2d$ sides
take the thinnest closed strip of the target that has weight $ε/2d$ or more. If the sample meets
each, all that the learner misses lies strictly beyond their inner edges, where the weight is at
most $ε$.

Not checked: the probability for any target but $[-2, 1]^d$, for any law but a few atoms of the grid
$-2, …, 2$ with one at the origin, or at an $ε$ that is not near an atom's weight. Above the plane
it is only searched. The bound is for this learner. The first box that fits may be wider, so
`compac pac` takes a bound that holds of every ERM.

Source: the argument is credited to Blumer, Ehrenfeucht, Haussler and Warmuth (1989), for the plane,
and is cited second-hand.

Uses: risk_laws

Contrasts with: vc_sample_bounds
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from compac.claims import assume, claim, proof, telling
from compac.kernel import Distribution, Hypothesis, Rational, Sample, Vector, failure_probability
from compac.strategies import Draw, counts, domain, sized
from compac.theory import box_bound
from compac.theory.standard_learners import tightest_box

Law = Distribution[tuple[Vector, int]]


@domain(
    "the origin with weight 1 to {heavy}, and 1 to {others} points with weights up to {light} and "
    "coordinates -2 to 2, in dimension 1 to {most}"
)
def laws(draw: Draw, heavy: int, others: int, light: int, most: int) -> Law:
    """A heavy origin makes a side easy to miss. The target is the box from -2 to 1 on each axis."""
    d = draw.towards(1, most)
    atoms = [((Rational(0),) * d, 1 + draw.index(heavy))]
    for _ in range(1 + draw.index(others)):
        point = tuple(Rational(draw.choice((0, 1, -1, -2, 2))) for _ in range(d))
        atoms.append((point, 1 + draw.index(light)))
    return Distribution.weighted(((x, int(2 not in x)), weight) for x, weight in atoms)


# The enumeration has up to three atoms in the plane, so that a sample can miss a side on either
# axis, and enough examples to take the bound below 1. A few random cases go as far as `large`.
LAWS = laws(
    heavy=sized(9, proof=2),
    others=sized(4, proof=2),
    light=sized(3, proof=1),
    most=sized(3, proof=2, large=8),
)


@claim(of=box_bound, main=True)
def failure_le_box_bound(
    bound: Callable[[int, Rational, int], Rational],
    law: Annotated[Law, LAWS],
    m: Annotated[int, counts(sized(1, proof=16), sized(60, proof=24, large=400))],
) -> None:
    """The exact probability of an error above $ε$ is at most $2d(1 - ε/2d)^m$, for an $ε$ just
    under the weight of each atom."""
    d, weights = len(law.support[0][0]), {weight for _, weight in law.atoms}

    def failure(epsilon: Rational) -> Rational:  # exact, as the box depends only on the set drawn
        return failure_probability(tightest_box, law, m, lambda error: error > epsilon, sees="set")

    for epsilon in {weight * Rational(99, 100) for weight in weights}:
        assert failure(epsilon) <= bound(d, epsilon, m)
        assert box_bound(d, epsilon, m) == 2 * d * (1 - epsilon / (2 * d)) ** m
    telling(bound(d, max(weights), m) < 1)


@failure_le_box_bound.control
def counts_axes_and_not_sides(d: int, epsilon: Rational, m: int) -> Rational:
    """Takes one strip for each axis."""
    return d * (1 - epsilon / d) ** m


# The geometry, for every box and sample. In a proof, each coordinate is any real.

Boxes = tuple[Vector, Vector, Vector, Vector, Vector, Sequence[Vector]]
"""The target's two corners, the inner box's two corners, a test point, and the sample's points."""


@domain("four corners and a point, and up to four more points, in halves")
def nested_boxes(draw: Draw) -> Boxes:
    """The plain runs of the proof."""
    axes = range(draw.integer(1, 2))

    def vector(low: int, high: int) -> Vector:
        return tuple(Rational(draw.integer(low, high), 2) for _ in axes)

    corners = vector(-4, -2), vector(2, 4), vector(-1, 0), vector(0, 1)
    x = vector(-5, 5)
    points = [vector(-5, 0) if k % 2 else vector(0, 5) for k in range(4 - draw.index(5))]
    return (*corners, x, points)


def is_within(low: Vector, x: Vector, high: Vector) -> bool:
    return all(low[k] <= x[k] <= high[k] for k in range(len(x)))


@proof(of=tightest_box)
def box_misses_only_strips(
    learn: Callable[[Sample[Vector, int]], Hypothesis[Vector, int]],
    boxes: Annotated[Boxes, nested_boxes()],
) -> None:
    """The learner's box never reaches outside the target. If the sample meets each strip between
    the target and an inner box, the learner's box holds the inner one."""
    low, high, inner_low, inner_high, x, points = boxes
    d = len(x)
    assume(d > 0 and len(low) == len(high) == len(inner_low) == len(inner_high) == d)
    assume(all(len(p) == d for p in points))
    label = learn([(p, int(is_within(low, p, high))) for p in points])(x)
    assert label == 0 or is_within(low, x, high)
    assume(
        all(
            any(is_within(low, p, high) and p[k] <= inner_low[k] for p in points)
            and any(is_within(low, p, high) and p[k] >= inner_high[k] for p in points)
            for k in range(d)
        ),
        "the sample meets each strip",
    )
    assert label == 1 or not is_within(inner_low, x, inner_high)


box_misses_only_strips.without("the sample meets each strip", "With no ones, the box is empty.")


@box_misses_only_strips.control
def ignores_the_labels(sample: Sample[Vector, int]) -> Hypothesis[Vector, int]:
    """Holds the negative examples too."""
    return tightest_box([(p, 1) for p, _ in sample])
