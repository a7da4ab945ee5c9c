"""The tightest box learns boxes, in any dimension.

Statement: let a box in $ℝ^d$, with its sides along the axes, label $m$ independent points from any
distribution. The least closed box that holds the positive ones has an error above $ε$ with
probability at most $2d(1 - ε/2d)^m$.

Why: it lies inside the target, so it errs only on positive points. Along each of the $2d$ sides
take the thinnest closed strip of the target that has weight $ε/2d$ or more. If the sample meets
each, all that the learner misses lies strictly beyond their inner edges, where the weight is at
most $ε$.

Checked: with no bound, that it lies inside the target and reaches the inner edge of each strip that
the sample meets. By search: its exact probability of failure, on up to five atoms in up to eight
dimensions, and up to 400 examples.

Not checked: the probability on other distributions. The bound is for this learner. The first box
that fits may be wider, so `compac pac` takes a bound that holds of every ERM.

Source: the argument is credited to Blumer, Ehrenfeucht, Haussler and Warmuth (1989), for the plane,
and is cited second-hand.

Uses: exact_risk

Contrasts with: vc_sample_bounds

Claims by sentence:
  "The least closed box": it_misses_only_the_strips, the_bound_holds
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from compac.claims import assume, claim, proof, telling
from compac.kernel import Hypothesis, Rational, Sample, Vector, failure_probability
from compac.strategies.named.proofs import BoxStory
from compac.strategies.named.sampling import BoxLaw, MuchSampleSize
from compac.theory import box_bound
from compac.theory.standard_learners import tightest_box

Learner: TypeAlias = Callable[[Sample[Vector, int]], Hypothesis[Vector, int]]


def is_within(low: Vector, x: Vector, high: Vector) -> bool:
    return all(low[k] <= x[k] <= high[k] for k in range(len(x)))


@proof(of=tightest_box)
def it_misses_only_the_strips(learn: Learner, story: BoxStory) -> None:
    """Let the strips end at the corners `near` and `far`. If the sample meets each strip, the
    learner's box holds the box between those corners. It never reaches outside the target."""
    (low, high, near, far, x), points = story
    d = len(x)
    assume(d > 0 and len(low) == len(high) == len(near) == len(far) == d)
    assume(all(len(p) == d for p in points))
    label = learn([(p, int(is_within(low, p, high))) for p in points])(x)
    assert label == 0 or is_within(low, x, high)
    assume(
        all(
            any(is_within(low, p, high) and p[k] <= near[k] for p in points)
            and any(is_within(low, p, high) and p[k] >= far[k] for p in points)
            for k in range(d)
        ),
        "the sample meets each strip",
    )
    assert label == 1 or not is_within(near, x, far)


it_misses_only_the_strips.without("the sample meets each strip", "With no ones, the box is empty.")


@it_misses_only_the_strips.control
def ignores_the_labels(sample: Sequence[tuple[Vector, int]]) -> Hypothesis[Vector, int]:
    """Holds the negative examples too."""
    return tightest_box([(p, 1) for p, _ in sample])


@claim(of=box_bound)
def the_bound_holds(
    bound: Callable[[int, Rational, int], Rational], law: BoxLaw, m: MuchSampleSize
) -> None:
    """The exact probability of an error above $ε$ is within the bound, for an $ε$ just under the
    weight of each atom."""
    dimension = len(law.support[0][0])
    for epsilon in {weight * Rational(99, 100) for _, weight in law.atoms}:
        failure = failure_probability(tightest_box, law, m, epsilon.__lt__, sees="set")
        assert failure <= bound(dimension, epsilon, m)
    telling(bound(dimension, max(weight for _, weight in law.atoms), m) < 1)


@the_bound_holds.control
def counts_axes_and_not_sides(dimension: int, epsilon: Rational, m: int) -> Rational:
    """Takes one strip for each axis."""
    return dimension * (1 - epsilon / dimension) ** m
