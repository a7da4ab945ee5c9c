"""Risk is computed exactly.

Statement: under a distribution of finite support with rational weights, the mean of a
rational-valued function of $m$ independent draws is a rational. It can be summed over sequences,
over vectors of counts if the function ignores order, or over sets if it ignores repeats too, and
the sums are equal. For a hypothesis that is fixed before the draw, the mean of its total loss on a
sample is $m$ times its true error. The first hypothesis of least loss in a finite, non-empty list
is an ERM.

Why: a vector of counts stands for a multinomial number of sequences. All draws fall in a set
$U$ with probability $p(U)^m$, and Möbius inversion gives the probability of drawing exactly $U$.

Checked: each of the three sums against a recursion in Python's own fractions, and against the
binomial law and the coupon collector's; the probability that a learner fails; errors, losses
and the finite ERM, on symbolic labels; that malformed distributions and requests are refused.

Not checked: more than 1,200 draws; more than 60 of them with over three atoms; more than one with
over ten atoms.

Source: elementary probability, and our own derivation.

Claims by sentence:
  "the sums are equal": the_three_sums_agree, long_samples_match_closed_forms
  "times its true error": failure_is_the_weight_of_the_bad_samples
  "The first hypothesis of least loss": finite_erm_is_the_first_of_least_loss
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod
from typing import Protocol, TypeAlias

from compac.claims import all_of, claim, telling
from compac.kernel import (
    Distribution,
    Hypothesis,
    InvalidArgument,
    Loss,
    Rational,
    Sample,
    empirical_error,
    empirical_loss,
    failure_probability,
    finite_erm,
    sample_expectation,
    true_error,
    zero_one_loss,
)
from compac.kernel.errors import require
from compac.kernel.learning.risk import Sees
from compac.strategies.named.numbers import UpToThree
from compac.strategies.named.risk import (
    FourDraws,
    Guesses,
    IntegerLabels,
    ManyDraws,
    SampleOfIntegers,
    SizeOfAnySign,
    ThreeDraws,
    WayToSumOrTypo,
    WeightsOfAnySign,
)
from compac.strategies.reference.risk import Law, mean_by_recursion, misses_a_coupon
from compac.theory.no_free_lunch import Learn

H: TypeAlias = Hypothesis[int, int]
Value: TypeAlias = Callable[[list[int]], int]
Fails: TypeAlias = Callable[[Rational], bool]

WAYS: tuple[Sees, ...] = ("order", "counts", "set")


class Mean(Protocol):
    def __call__(
        self, law: Distribution[int], size: int, value: Value, /, *, sees: Sees = ...
    ) -> Rational: ...


class FailureProbability(Protocol):
    def __call__(
        self,
        learn: Learn,
        law: Law,
        size: int,
        fails: Fails,
        /,
        *,
        sees: Sees = ...,
        loss: Loss[int, int] = ...,
    ) -> Rational: ...


class TrueError(Protocol):
    def __call__(self, h: H, law: Law, loss: Loss[int, int] = ..., /) -> Rational: ...


class Erm(Protocol):
    def __call__(
        self, hypotheses: Iterable[H], sample: Sample[int, int], loss: Loss[int, int] = ..., /
    ) -> int: ...


@claim(of=sample_expectation)
def the_three_sums_agree(mean: Mean, draws: FourDraws) -> None:
    """The sum over sequences gives the mean of any function of a sample. So does that over counts
    if the function ignores order, and that over sets if it ignores repeats too."""
    weights, size = draws
    law = Distribution.weighted(enumerate(weights))
    ways = WAYS if len(weights) <= 10 else WAYS[:2]
    telling(size > 0 and len(weights) > 1)
    values: list[Value] = [  # each tells apart all the samples that it may
        lambda drawn: sum((k + 1) * 5**place for place, k in enumerate(drawn)) ** 2,
        lambda drawn: sum(5**k for k in drawn) ** 2,
        lambda drawn: sum(2**k for k in set(drawn)) ** 2 - 3,
    ]
    assert mean(law, size, values[0]) == mean_by_recursion(weights, size, values[0])
    for coarseness, value in enumerate(values):
        expected = mean_by_recursion(weights, size, value)
        for way in ways[: coarseness + 1]:
            assert mean(law, size, value, sees=way) == expected, way


@the_three_sums_agree.control
def sorts_each_sample(
    law: Distribution[int], size: int, value: Value, sees: Sees = "order"
) -> Rational:
    """Sums over counts to save time, even for a function that looks at the order."""
    return sample_expectation(law, size, value, sees="counts" if sees == "order" else sees)


@claim(of=sample_expectation)
def long_samples_match_closed_forms(mean: Mean, draws: ManyDraws) -> None:
    """The sum over counts gives the binomial law, for an event and for a learner's failure. The sum
    over sets gives the mean number of atoms seen, and the chance to collect all coupons."""
    weights, size = draws
    n, p = len(weights) + 1, Fraction(weights[0], sum(weights) + 1)
    telling(size > 1)
    coin = Distribution(((1, Rational(p)), (0, Rational(1 - p))))
    heads = size // 3
    binomial = comb(size, heads) * p**heads * (1 - p) ** (size - heads)
    assert mean(coin, size, lambda drawn: sum(drawn) == heads, sees="counts") == binomial

    def unlucky(sample: Sample[int, int]) -> H:
        return _constant(int(sample.count((0, 0)) == size - heads))

    tosses = Distribution(tuple(((side, 0), weight) for side, weight in coin.atoms))
    assert failure_probability(unlucky, tosses, size, bool, sees="counts") == binomial
    seen = sum(1 - (1 - Fraction(w, sum(weights))) ** size for w in weights)
    assert mean(Distribution.weighted(enumerate(weights)), size, len, sees="set") == seen
    collected = mean(Distribution.uniform(range(n)), size, lambda s: len(s) == n, sees="set")
    assert collected == 1 - misses_a_coupon(n, size)


@long_samples_match_closed_forms.control
def forgets_the_multinomial(
    law: Distribution[int], size: int, value: Value, sees: Sees = "order"
) -> Rational:
    """Gives a vector of counts the weight of one sequence, though it stands for many."""
    if sees != "counts":
        return sample_expectation(law, size, value, sees=sees)
    weight = dict(law.atoms)
    samples = combinations_with_replacement(law.support, size)
    return Rational(sum(value(list(drawn)) * prod(weight[k] for k in drawn) for drawn in samples))


def _distance(h: H, x: int, y: int) -> Rational:
    return Rational(abs(h(x) - y), 2)


@claim(of=failure_probability)
def failure_is_the_weight_of_the_bad_samples(
    probability: FailureProbability, draws: ThreeDraws, level: UpToThree
) -> None:
    """A learner's probability of failure is the weight of the samples that leave its true error too
    large, for either of two losses. The mean loss on $m$ examples is $m$ times the true error.

    Point $k$ has the label $k$. One learner repeats its last label, and one memorises.
    """
    weights, size = draws
    law = Distribution.weighted(((k, k), w) for k, w in enumerate(weights))
    telling(size > 0 and len(weights) > 1)

    def fails(error: Rational) -> bool:
        return error * sum(weights) > level

    def repeat(sample: Sample[int, int]) -> H:
        return lambda _: sample[-1][1] if sample else 0

    def memorise(sample: Sample[int, int]) -> H:
        return lambda x: dict(sample).get(x, -2)

    def far(drawn: list[int]) -> bool:
        return sum(w * abs(k - [0, *drawn][-1]) for k, w in enumerate(weights)) > 2 * level

    def unseen(drawn: list[int]) -> bool:
        return sum(w for k, w in enumerate(weights) if k not in drawn) > level

    expected = mean_by_recursion(weights, size, far)
    assert probability(repeat, law, size, fails, loss=_distance) == expected
    expected = mean_by_recursion(weights, size, unseen)
    for way in WAYS:
        assert probability(memorise, law, size, fails, sees=way) == expected, way
    total = sample_expectation(law, size, lambda s: empirical_loss(lambda _: 1, s, _distance))
    assert total == size * true_error(lambda _: 1, law, _distance)


@failure_is_the_weight_of_the_bad_samples.control
def drops_the_loss(
    learn: Learn, law: Law, size: int, fails: Fails, sees: Sees = "order", loss: object = None
) -> Rational:
    """Counts mistakes, whatever loss it was given."""
    return failure_probability(learn, law, size, fails, sees=sees)


@claim(of=true_error)
def errors_are_weighted_sums_of_losses(error: TrueError, sample: SampleOfIntegers) -> None:
    """An empirical error is the sum of the losses, and a true error is their weighted mean.

    The hypothesis is $x + 1$. The weights are equal, or are $1, 2, 3, …$
    """

    def h(x: int) -> int:
        return x + 1

    gaps = [abs(x + 1 - y) for x, y in sample]
    wrong = [1 if gap > 0 else 0 for gap in gaps]
    telling(len(sample) > 1)
    assert empirical_error(h, sample) == sum(wrong) == empirical_loss(h, sample)
    assert 2 * empirical_loss(h, sample, _distance) == sum(gaps)
    if sample:
        ramp, total = range(1, len(sample) + 1), comb(len(sample) + 1, 2)
        law = Distribution.weighted(zip(sample, ramp, strict=True))
        assert error(h, Distribution.uniform(sample)) * len(sample) == sum(wrong)
        assert error(h, law) * total == sum(k * wrong[k - 1] for k in ramp)
        assert error(h, law, _distance) * 2 * total == sum(k * gaps[k - 1] for k in ramp)


@errors_are_weighted_sums_of_losses.control
def ignores_the_weights(h: H, law: Law, loss: Loss[int, int] = zero_one_loss) -> Rational:
    """Averages over the support."""
    return true_error(h, Distribution.uniform(law.support), loss)


def _constant(label: int) -> H:
    return lambda _: label


@claim(of=finite_erm)
def finite_erm_is_the_first_of_least_loss(
    erm: Erm, guesses: Guesses, labels: IntegerLabels
) -> None:
    """Among constant hypotheses, the finite ERM chooses the first with the fewest mistakes, or
    the first with the least distance to the labels if that is the loss."""
    sample = list(enumerate(labels))
    telling(len(labels) > 0)
    mistakes = [sum(1 for y in labels if y != guess) for guess in guesses]
    distances = [sum(abs(y - guess) for y in labels) for guess in guesses]
    for losses, loss in ((mistakes, ()), (distances, (_distance,))):
        chosen = erm(map(_constant, guesses), sample, *loss)
        assert all_of(losses[chosen] < other for other in losses[:chosen])
        assert all_of(losses[chosen] <= other for other in losses[chosen:])


@finite_erm_is_the_first_of_least_loss.control
def keeps_the_last_tie(
    hypotheses: Iterable[H], sample: Sample[int, int], loss: Loss[int, int] = zero_one_loss
) -> int:
    """Replaces the best so far by any hypothesis that is as good."""
    losses, best = [empirical_loss(h, sample, loss) for h in hypotheses], 0
    for k, total in enumerate(losses):
        best = k if total <= losses[best] else best
    return best


def _refused(call: Callable[[], object]) -> bool:
    try:
        call()
    except InvalidArgument:
        return True
    return False


@claim(of=Distribution[int])
def only_probabilities_are_accepted(
    make: type[Distribution[int]],
    weights: WeightsOfAnySign,
    size: SizeOfAnySign,
    way: WayToSumOrTypo,
) -> None:
    """A distribution is refused unless its weights are positive and sum to $1$. A mean is refused
    unless the sample's size is $0$ or more and the way to sum is known. Nothing else is refused."""
    positive = len(weights) > 0 and min(weights) > 0
    thirds = tuple((k, Rational(w, 3)) for k, w in enumerate(weights))
    assert _refused(lambda: make(thirds)) != (positive and sum(weights) == 3)
    short = tuple((k, Rational(w, sum(map(abs, weights)) + 1)) for k, w in enumerate(weights))
    assert _refused(lambda: make(short))
    assert _refused(lambda: make.weighted(enumerate(weights))) != positive
    assert _refused(lambda: make.uniform(weights)) == (not weights)
    coin, sensible = make.uniform((0, 1)), size >= 0 and way in WAYS
    assert _refused(lambda: sample_expectation(coin, size, len, sees=way)) != sensible


class _ChecksOnlyTheSum(Distribution[int]):
    """Lets a weight be 0 or negative."""

    def __post_init__(self) -> None:
        require(sum(weight for _, weight in self.atoms) == 1, "the weights must sum to 1")


only_probabilities_are_accepted.control(_ChecksOnlyTheSum, name="checks_only_the_sum")
