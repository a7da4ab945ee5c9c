"""In regression, approximate ERM is computable and exact ERM is not.

Statement: let a computable presentation have real values, and ideal points that are indices. Let
$η > 0$ be rational. On a realizable sample that is not empty, an index with mean absolute loss
below $η$ is computable. If the values are $L$-Lipschitz in the index, the search ends once it has
tried an ideal point within $η/(2L)$ of the target, and read its mean loss to within $η/4$. If the
indices also have computable finite nets, then on any sample an index within $η$ of the least mean
loss is computable. But an exact ERM need not be computable even on realizable samples: on indices
$c$ in $[0,1]$ let $h_c(1) = c$, and let $h_c(0)$ go from 0 to 1 in three straight pieces, and stay
at $1/2$ for $1/3 ≤ c ≤ 2/3$. If $h_c(0)$ is computable and rises strictly, an exact ERM is
computable on the realizable samples.

Why: a loss below $η$ shows at some precision, and a loss of 0 never does. On the example
$(0,1/2)$ an ERM must predict at 1 after reading finitely much of the label. A label just below
$1/2$ then forces $c < 1/3$, and one just above forces $c > 2/3$.

Not checked: families other than these ramps, named features, and irrational labels. The realizable
search is run for $η = 1/2$, $1/4$ and $1/8$, and the net at precisions up to 7. Only the would-be
exact ERMs below are fooled, and a strict rise is inverted only for one example at 0. Bounds on
sample size from the pseudo-dimension or the fat-shattering dimension are not checked, and we know
of no effective dimension that characterises computable regression.

Source: our own derivation. Regression is a closing question of the talk.

Uses: computable_is_continuous

Contrasts with: ideal_point_erm
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, product
from math import comb
from typing import Annotated, Literal, TypeAlias

from compac.claims import claim, telling
from compac.kernel import (
    Distribution,
    Done,
    FiniteClass,
    Hypothesis,
    Name,
    Outcome,
    Pending,
    Rational,
    Sample,
    compare,
    empirical_loss,
    failure_probability,
    finite_erm,
    tolerance,
    true_error,
)
from compac.strategies import (
    Cube,
    Draw,
    RealPoint,
    Surd,
    counts,
    cubes,
    domain,
    finite_classes,
    indices,
    lists,
    sampled_from,
    sized,
    tuples,
)
from compac.theory import fat_shattering_dimension
from compac.theory.regression import (
    NamedLabels,
    Ramp,
    RealFamily,
    absolute_loss,
    approximate_erm,
    dyadic_index,
    dyadic_net,
    net_erm,
    read_labels,
    trisect,
)

HALF, THIRD = Rational(1, 2), Rational(1, 3)
RAMP, L = Ramp(rise=Rational(0)), Rational(3, 2)
"""The Statement's family, in which `RAMP(c)` is $h_c$, and its Lipschitz constant.
`tolerance(n)` is $2^{-n}$."""

# No exact ERM.

Erm: TypeAlias = Callable[[Name[Rational], int], Outcome[Rational]]
"""From the label of one example at 0, and fuel, to the prediction at 1 to within 1/8."""
Fooling: TypeAlias = tuple[Rational, list[Rational]]
"""A label, and the first entries of a name of it."""


def fooling_label(erm: Erm, fuel: int) -> Fooling | Pending:
    """Show the label 1/2, and then move it, unseen, away from the prediction."""
    shown = Name.constant(HALF)
    if isinstance(predicted := erm(shown, fuel), Pending):
        return predicted
    unseen = tolerance(shown.use + 2)  # `use` is how far the name was read
    return HALF - unseen if predicted.value >= HALF else HALF + unseen, shown.transcript()


@dataclass(frozen=True)
class InvertingErm:
    """Inverts the label as read at `precision`, and picks `share` of the way along the flat part.

    With no share it runs the approximate ERM, and with no precision it waits for a side of 1/2.
    """

    precision: int | None
    share: Rational | None

    def __call__(self, label: Name[Rational], fuel: int) -> Outcome[Rational]:
        if self.precision is None:
            if isinstance(side := compare(label, Name.constant(HALF), fuel), Pending):
                return side
            return Done(label(5) / L + (THIRD if side.value > 0 else 0))
        if self.share is None:
            return approximate_erm(RAMP, [(0, label)], tolerance(self.precision), fuel)
        y = label(self.precision)
        return Done(y / L + THIRD * (self.share if y == HALF else int(y > HALF)))


@domain(
    "an ERM that reads to a precision up to {most} and picks one of 5 flat indices or an "
    "approximate ERM's; or one that waits"
)
def inverting_erms(draw: Draw, most: int) -> InvertingErm:
    precision = draw.choice([*range(most + 1), None])
    shares = [*(Rational(k, 4) for k in range(5)), None]
    return InvertingErm(precision, None if precision is None else draw.choice(shares))


@claim(of=fooling_label, main=True, no_crosshair="it takes powers of the precision")
def exact_erm_is_fooled(
    adversary: Callable[[Erm, int], Fooling | Pending],
    erm: Annotated[InvertingErm, inverting_erms(sized(20, proof=12))],
) -> None:
    """Each ERM that answers is, on a true name of the adversary's label, more than 1/6 from the
    one index that fits. One that waits to see a side of 1/2 never answers."""
    fuel = 30 + (erm.precision or 0)
    found = adversary(erm, fuel)
    assert isinstance(found, Pending) == (erm.precision is None)
    if isinstance(found, Pending):
        return
    y, start = found
    assert all(abs(entry - y) < tolerance(n) for n, entry in enumerate(start))
    index = 2 * y / 3 if y < HALF else 1 - 2 * (1 - y) / 3
    assert y != HALF and 0 <= index <= 1
    assert empirical_loss(RAMP(index), [(0, y)], absolute_loss) == 0
    predicted = erm(Name.constant(y).after(start), fuel)
    assert isinstance(predicted, Done) and abs(predicted.value - index) > Rational(1, 6)


@exact_erm_is_fooled.control
def always_moves_up(erm: Erm, fuel: int) -> Fooling | Pending:
    """Raises the label whatever was predicted, which suits an ERM that guesses high."""
    found = fooling_label(erm, fuel)
    return found if isinstance(found, Pending) else (HALF + abs(found[0] - HALF), found[1])


@exact_erm_is_fooled.control
def moves_too_far(erm: Erm, fuel: int) -> Fooling | Pending:
    """Moves the label by the whole allowance, so that the last entry read no longer names it."""
    found = fooling_label(erm, fuel)
    return found if isinstance(found, Pending) else (HALF + 4 * (found[0] - HALF), found[1])


# Approximate ERMs, and an exact one for a strict rise.

Percent = Literal[99, -99]
"""Each entry of a label's name is off by this percentage of the error that it is allowed."""


def name(label: Rational, percent: int) -> Name[Rational]:
    return RealPoint(Surd(label), (percent,)).name()


@domain("a multiple of 1/{steps} in [0, 1]")
def unit_grid(draw: Draw, steps: int) -> Rational:
    return Rational(draw.index(steps + 1), steps)


def mean_loss(index: Rational, sample: Sample[int, Rational]) -> Rational:
    return Rational(sum(abs(RAMP(index)(x) - y) for x, y in sample), len(sample))


@claim(of=approximate_erm, main=True)
def search_gives_approximate_erm(
    erm: Callable[[RealFamily, NamedLabels, Rational, int], Outcome[Rational]],
    target: Annotated[Rational, unit_grid(sized(105, proof=21))],
    points: Annotated[list[int], lists(indices(1), min_size=1, max_size=sized(4, proof=2))],
    k: Annotated[int, counts(1, 3)],
    percent: Percent,
) -> None:
    """On a realizable sample the search finds a mean loss below $η = 2^{-k}$, by the time that it
    has tried an ideal point within $η/(2L)$ of the target with the labels read to $η/4$.

    The ideal points are the dyadic rationals 0, 1, 1/2, 1/4, 3/4, ...
    """
    eta, sample = tolerance(k), [(x, RAMP(target)(x)) for x in points]
    near = next(j for j in count() if abs(dyadic_index(j) - target) <= eta / (2 * L))
    found = erm(RAMP, [(x, name(y, percent)) for x, y in sample], eta, max(near, k + 2) + 1)
    telling(near > 0)
    assert isinstance(found, Done), "the fuel reaches a near ideal point, at precision η/4"
    assert mean_loss(found.value, sample) < eta


@search_gives_approximate_erm.control
def trusts_the_labels_as_read(
    family: RealFamily, sample: NamedLabels, eta: Rational, fuel: int
) -> Outcome[Rational]:
    """Makes no allowance for the error in a name."""
    for stage in range(fuel):
        read = read_labels(sample, stage)
        for index in map(dyadic_index, range(stage + 1)):
            if empirical_loss(family(index), read, absolute_loss) < eta * len(sample):
                return Done(index)
    return Pending()


NetErm: TypeAlias = Callable[[RealFamily, NamedLabels, int], Rational]
EXAMPLES = tuples(indices(1), unit_grid(sized(6, proof=2)))  # the point 0 or 1, and a label


@claim(of=net_erm, main=True)
def net_gives_agnostic_approximate_erm(
    erm: NetErm,
    sample: Annotated[
        list[tuple[int, Rational]], lists(EXAMPLES, min_size=1, max_size=sized(5, proof=3))
    ],
    n: Annotated[int, counts(0, sized(7, proof=5))],
    percent: Percent,
) -> None:
    """On any sample, the best multiple of $2^{-n}$, for the labels as read at precision $n$, has a
    mean loss less than $η = (L/2 + 2)2^{-n}$ above that of the best index."""
    # The loss is piecewise linear, so it is least at an end, a corner or an exact fit.
    fits = {c for _, y in sample for c in (y, y / L, y / L + THIRD)}
    best = min(mean_loss(c, sample) for c in [*fits, *(k * THIRD for k in range(4))])
    chosen = erm(RAMP, [(x, name(y, percent)) for x, y in sample], n)
    assert best <= mean_loss(chosen, sample) < best + (L / 2 + 2) * tolerance(n)


@net_gives_agnostic_approximate_erm.control
def reads_labels_coarsely(family: RealFamily, sample: NamedLabels, precision: int) -> Rational:
    """Refines the net and not the labels, which it reads at precision 2."""
    return net_erm(family, [(x, Name.constant(y(2))) for x, y in sample], precision)


Height: TypeAlias = Callable[[Rational], Rational]


@claim(of=trisect, main=True)
def strict_rise_has_exact_erm(
    invert: Callable[[Height, Name[Rational], int, int], Outcome[Rational]],
    target: Annotated[Rational, unit_grid(sized(36, proof=18))],
    k: Annotated[int, counts(0, sized(10, proof=5))],
    n: Annotated[int, counts(0, sized(10, proof=5))],
    percent: Percent,
) -> None:
    """If $h_c(0)$ has the slope $2^{-k}$ in the middle, then $n + k + 3$ entries of a label's name
    give its index to within $2^{-n}$."""
    # From c = 1/3 to c = 2/3, it goes from 1/2 - rise to 1/2 + rise.
    height = Ramp(rise=tolerance(k) / 6).height
    found = invert(height, name(height(target), percent), n, n + k + 3)
    telling(n > 0)
    assert isinstance(found, Done) and abs(found.value - target) < tolerance(n)


@strict_rise_has_exact_erm.control
def bisection(height: Height, label: Name[Rational], n: int, fuel: int) -> Outcome[Rational]:
    """Has one cut, and waits for ever when the label is the height there."""
    middle = HALF
    for step in range(n):
        if isinstance(side := compare(label, Name.constant(height(middle)), fuel), Pending):
            return side
        middle += side.value * tolerance(step + 2)
    return Done(middle)


# How often an ERM fails, and the dimensions of a real-valued class. `finite_classes` is any
# non-empty set of rows on its points, and a few random cubes go as far as `large`.


@claim(of=net_erm)
def net_erm_fails_as_often_as_majority_vote(
    erm: NetErm,
    low: Annotated[Rational, sampled_from((Rational(0), Rational(1, 4)), "0 or 1/4")],
    odds: Literal[2, 3, 5],
    m: Annotated[int, counts(1, sized(8, proof=7))],
) -> None:
    """If one point's label is 1 at the given odds, and otherwise low, the net's ERM misses the best
    expected loss just as often as at most half of $m$ labels are 1. For that ERM is a median."""
    distribution = Distribution.weighted([((1, Rational(1)), odds), ((1, low), 1)])
    best = (1 - low) / (odds + 1)

    def learn(sample: Sample[int, Rational]) -> Hypothesis[int, Rational]:
        return RAMP(erm(RAMP, [(x, Name.constant(y)) for x, y in sample], 2))

    failure = failure_probability(
        learn, distribution, m, lambda loss: loss > best, sees="counts", loss=absolute_loss
    )
    assert true_error(RAMP(Rational(1)), distribution, absolute_loss) == best
    assert failure * (odds + 1) ** m == sum(comb(m, k) * odds**k for k in range(m // 2 + 1))


@net_erm_fails_as_often_as_majority_vote.control
def least_squares(family: RealFamily, sample: NamedLabels, precision: int) -> Rational:
    """Minimises the squared loss, which gives the mean."""
    net, read = dyadic_net(precision), read_labels(sample, precision)
    return net[finite_erm(map(family, net), read, lambda h, x, y: (h(x) - y) ** 2)]


@claim(of=fat_shattering_dimension)
def fat_shattering_falls_from_pseudo_dimension(
    fat: Callable[[FiniteClass, int], int],
    cls: Annotated[FiniteClass, finite_classes(points=sized(3, proof=2), labels=3)],
) -> None:
    """With the values 0, 1 and 2, the fat-shattering dimension never rises with the gap. At 1 it is
    the VC dimension of the subgraphs, at 2 only the values 0 and 2 count, and at 3 it is 0."""
    places = list(product(range(cls.points), (0, 1)))
    subgraphs = FiniteClass(tuple(tuple(int(row[x] > t) for x, t in places) for row in cls.rows))
    # A class shatters with the labels 0 and 1, so the middle value is renamed out of the way.
    # Both must occur, and do at two more points, which are constant and so never shattered.
    extremes = FiniteClass(tuple((*((0, 2, 1)[y] for y in row), 0, 1) for row in cls.rows))
    dimensions = [fat(cls, gap) for gap in (1, 2, 3)]
    telling(dimensions[0] > 0)
    assert dimensions == [subgraphs.vc_dimension(), extremes.vc_dimension(), 0]
    assert dimensions == sorted(dimensions, reverse=True)


@fat_shattering_falls_from_pseudo_dimension.control
def wants_a_strict_margin(cls: FiniteClass, gap: int) -> int:
    """Asks for values more than the gap apart."""
    return fat_shattering_dimension(cls, gap + 1)


@claim(of=fat_shattering_dimension, no_crosshair="it hashes labellings")
def cube_is_shattered_up_to_its_gap(
    fat: Callable[[FiniteClass, int], int],
    cube: Annotated[Cube, cubes(max_axes=sized(4, proof=4, large=9))],
) -> None:
    """A cube has every choice between two values at $d$ of its points. At the gap between them its
    fat-shattering dimension is $d$, or $d - 1$ without its highest corner. At one more it is 0."""
    assert fat(cube.whole(), cube.gap) == cube.axes
    assert fat(cube.without_highest_corner(), cube.gap) == cube.axes - 1
    assert fat(cube.whole(), cube.gap + 1) == 0


cube_is_shattered_up_to_its_gap.control(wants_a_strict_margin)
