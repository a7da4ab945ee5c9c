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

Checked: the adversary, against generated ERMs; both approximate searches and trisection, on this
family with unkind names; the exact chance that the net's ERM fails, on two labels; that the
fat-shattering dimension of a finite class falls with the scale, from its pseudo-dimension; that
dimension on cubes, with hundreds of hypotheses or huge values.

Not checked: other families, and named features. Bounds on sample size from either dimension are
not checked, and we know of no effective dimension that characterises computable regression.

Source: our own derivation. Regression is a closing question of Ackerman, Asilis, Di, Freer and
Tristan, "The Computability of PAC Learning" (talk).

Uses: computable_is_continuous

Contrasts with: ideal_point_erm

Claims by sentence:
  "an index with mean absolute loss below": a_realizable_sample_has_an_approximate_erm
  "the search ends once": a_realizable_sample_has_an_approximate_erm
  "computable finite nets": a_net_gives_an_agnostic_approximate_erm
  "an exact ERM need not be computable": no_exact_erm_is_computable
  "rises strictly": a_strict_rise_has_an_exact_erm
"""

from collections.abc import Callable, Iterator
from itertools import count, product
from math import comb
from typing import TypeAlias

from compac.claims import Match, Owed, claim, telling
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
from compac.strategies.named.cubes import AnyCube
from compac.strategies.named.numbers import NameErrorPercent, ShortSampleSize
from compac.strategies.named.regression import (
    Exponent,
    ExtraHalvings,
    IndexOnACut,
    LowLabel,
    MajorityOdds,
    RampErm,
    RampIndex,
    RampPoints,
    RealValuedSample,
    WouldBeExactErm,
    name_off_by,
)
from compac.strategies.named.witnesses import TernaryClass
from compac.theory.adversaries.exact_regression import Erm, Evidence, attack
from compac.theory.dimensions import fat_shattering_dimension
from compac.theory.regression import (
    FLAT_RAMP,
    HALF,
    RAMP_SLOPE,
    THIRD,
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

NetErm: TypeAlias = Callable[[RealFamily, NamedLabels, int], Rational]
Height: TypeAlias = Callable[[Rational], Rational]


def mean_loss(index: Rational, sample: Sample[int, Rational]) -> Rational:
    return Rational(sum(abs(FLAT_RAMP(index)(x) - y) for x, y in sample), len(sample))


@claim(of=attack)
def no_exact_erm_is_computable(
    adversary: Callable[[Erm, Match], Evidence | Owed], erm: WouldBeExactErm
) -> None:
    """Each ERM that answers is, on a true name of the adversary's label, more than 1/6 from the
    one index that fits. One that waits to see a side of 1/2 owes an answer."""
    fuel = 30 + (erm.precision or 0)
    found = adversary(erm, Match(fuel=fuel))
    assert isinstance(found, Owed) == (erm.precision is None)
    if isinstance(found, Owed):
        return
    y = found.label
    assert all(abs(entry - y) < tolerance(n) for n, entry in enumerate(found.start))
    index = 2 * y / 3 if y < HALF else 1 - 2 * (1 - y) / 3
    assert y != HALF and 0 <= index <= 1
    assert empirical_loss(FLAT_RAMP(index), [(0, y)], absolute_loss) == 0
    predicted = erm(Name.constant(y).after(found.start), fuel)
    assert isinstance(predicted, Done) and abs(predicted.value - index) > Rational(1, 6)


@no_exact_erm_is_computable.control
def moves_by_the_whole_allowance(erm: Erm, match: Match) -> Evidence | Owed:
    """Moves the label so far that the last entry read no longer names it."""
    shown = Name.constant(HALF)
    if isinstance(predicted := erm(shown, match.fuel), Pending):
        return Owed("the example (0, 1/2)", "it is realizable")
    away = -1 if predicted.value >= HALF else 1
    return Evidence(HALF + away * tolerance(shown.use), tuple(shown.transcript()))


@no_exact_erm_is_computable.control
def always_moves_up(erm: Erm, match: Match) -> Evidence | Owed:
    """Raises the label whatever was predicted, which suits an ERM that guesses high."""
    shown = Name.constant(HALF)
    if isinstance(erm(shown, match.fuel), Pending):
        return Owed("the example (0, 1/2)", "it is realizable")
    return Evidence(HALF + tolerance(shown.use + 2), tuple(shown.transcript()))


@claim(of=approximate_erm)
def a_realizable_sample_has_an_approximate_erm(
    erm: Callable[[RealFamily, NamedLabels, Rational, int], Outcome[Rational]],
    target: RampIndex,
    points: RampPoints,
    finer: ExtraHalvings,
    error: NameErrorPercent,
) -> None:
    """On a realizable sample the search finds a mean loss below $η$, by the time that it has tried
    an ideal point within $η/(2L)$ of the target with the labels read to $η/4$."""
    eta, sample = tolerance(1 + finer), [(x, FLAT_RAMP(target)(x)) for x in points]
    near = next(k for k in count() if abs(dyadic_index(k) - target) <= eta / (2 * RAMP_SLOPE))
    named = [(x, name_off_by(error, y)) for x, y in sample]
    found = erm(FLAT_RAMP, named, eta, max(near, 3 + finer) + 1)
    telling(near > 0)
    assert isinstance(found, Done), "the fuel reaches a near ideal point, at precision η/4"
    assert mean_loss(found.value, sample) < eta


@a_realizable_sample_has_an_approximate_erm.control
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


@claim(of=net_erm)
def a_net_gives_an_agnostic_approximate_erm(
    erm: NetErm, sample: RealValuedSample, error: NameErrorPercent
) -> None:
    """On any sample, the ERM over a net at precision $n = 5$ has a mean loss less than
    $(L/2 + 2)2^{-n}$ above that of the best index."""
    # The loss is piecewise linear, so it is least at an end, a corner or an exact fit.
    fits = {c for _, y in sample for c in (y, y / RAMP_SLOPE, y / RAMP_SLOPE + THIRD)}
    best = min(mean_loss(c, sample) for c in [*fits, *(k * THIRD for k in range(4))])
    chosen = erm(FLAT_RAMP, [(x, name_off_by(error, y)) for x, y in sample], 5)
    assert best <= mean_loss(chosen, sample) < best + (RAMP_SLOPE / 2 + 2) * tolerance(5)


@a_net_gives_an_agnostic_approximate_erm.control
def reads_labels_coarsely(family: RealFamily, sample: NamedLabels, precision: int) -> Rational:
    """Refines the net and not the labels, which it reads at precision 2."""
    return net_erm(family, [(x, Name.constant(y(2))) for x, y in sample], precision)


@claim(of=net_erm)
def the_net_erm_fails_as_often_as_a_majority_vote(
    erm: NetErm, low: LowLabel, odds: MajorityOdds, m: ShortSampleSize
) -> None:
    """If one point's label is 1 at the given odds, and otherwise low, the net's ERM misses the best
    expected loss just as often as at most half of $m$ labels are 1. For that ERM is a median."""
    distribution = Distribution.weighted([((1, Rational(1)), odds), ((1, low), 1)])
    best = (1 - low) / (odds + 1)

    def learn(sample: Sample[int, Rational]) -> Hypothesis[int, Rational]:
        return FLAT_RAMP(erm(FLAT_RAMP, [(x, Name.constant(y)) for x, y in sample], 2))

    failure = failure_probability(
        learn, distribution, m, lambda loss: loss > best, sees="counts", loss=absolute_loss
    )
    assert true_error(FLAT_RAMP(Rational(1)), distribution, absolute_loss) == best
    assert failure * (odds + 1) ** m == sum(comb(m, k) * odds**k for k in range(m // 2 + 1))


@the_net_erm_fails_as_often_as_a_majority_vote.control
def least_squares(family: RealFamily, sample: NamedLabels, precision: int) -> Rational:
    """Minimises the squared loss, which gives the mean."""
    net, read = dyadic_net(precision), read_labels(sample, precision)
    return net[finite_erm(map(family, net), read, lambda h, x, y: (h(x) - y) ** 2)]


@claim(of=trisect)
def a_strict_rise_has_an_exact_erm(
    invert: Callable[[Height, Name[Rational], int, int], Outcome[Rational]],
    target: IndexOnACut,
    flatness: Exponent,
    precision: Exponent,
    error: NameErrorPercent,
) -> None:
    """If the height has the slope $2^{-k}$ in the middle, then $n + k + 3$ entries of a label's
    name give its index to within $2^{-n}$."""
    height = Ramp(tolerance(flatness) / 6).height
    found = invert(height, name_off_by(error, height(target)), precision, precision + flatness + 3)
    telling(precision > 0)
    assert isinstance(found, Done) and abs(found.value - target) < tolerance(precision)


@a_strict_rise_has_an_exact_erm.control
def bisection(
    height: Height, label: Name[Rational], precision: int, fuel: int
) -> Outcome[Rational]:
    """Has one cut, and waits for ever when the label is the height there."""
    middle = HALF
    for n in range(precision):
        side = compare(label, Name.constant(height(middle)), fuel)
        if isinstance(side, Pending):
            return side
        middle += side.value * tolerance(n + 2)
    return Done(middle)


@claim(of=fat_shattering_dimension)
def fat_shattering_falls_from_the_pseudo_dimension(
    fat: Callable[[FiniteClass, int], int], members: TernaryClass
) -> None:
    """With the values 0, 1 and 2, the fat-shattering dimension never rises with the gap. At 1 it is
    the VC dimension of the subgraphs, at 2 only the values 0 and 2 count, and at 3 it is 0."""
    places = list(product(range(members.points), (0, 1)))
    subgraphs = FiniteClass(tuple(tuple(int(r[x] > t) for x, t in places) for r in members.rows))
    # A class shatters with the labels 0 and 1, so the middle value is renamed out of the way.
    # Both must occur, and do at two more points, which are constant and so never shattered.
    extremes = FiniteClass(tuple((*((0, 2, 1)[y] for y in row), 0, 1) for row in members.rows))
    dimensions = [fat(members, gap) for gap in (1, 2, 3)]
    telling(dimensions[0] > 0)
    assert dimensions == [subgraphs.vc_dimension(), extremes.vc_dimension(), 0]
    assert dimensions == sorted(dimensions, reverse=True)


@fat_shattering_falls_from_the_pseudo_dimension.control
def wants_a_strict_margin(members: FiniteClass, gap: int) -> int:
    """Asks for values more than the gap apart."""
    return fat_shattering_dimension(members, gap + 1)


@claim(of=fat_shattering_dimension)
def a_cube_is_shattered_up_to_its_gap(
    fat: Callable[[FiniteClass, int], int], cube: AnyCube
) -> None:
    """At the gap between its values, a cube with $d$ axes has fat-shattering dimension $d$, and
    without its highest corner $d - 1$. At one more it has 0."""
    assert fat(cube.whole(), cube.gap) == cube.axes
    assert fat(cube.without_its_last(), cube.gap) == cube.axes - 1
    assert fat(cube.whole(), cube.gap + 1) == 0


a_cube_is_shattered_up_to_its_gap.control(wants_a_strict_margin)


def trace() -> Iterator[str]:
    moves = ["An ERM reads a label at precision 8, and picks the middle of the flat part."]
    attack(RampErm(8, HALF), Match(say=moves.append))
    yield from moves
