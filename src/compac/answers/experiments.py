"""From ε and δ to a hypothesis: draw a sample, learn from it, and certify the true error."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import Any

from compac.answers.classes import CLASSES, HypothesisClass
from compac.answers.guarantees import BASES, Bound, enough_examples
from compac.answers.learning import check_request
from compac.answers.named_samples import PRECISION, fitted
from compac.answers.targets import read_target
from compac.answers.values import exact
from compac.fast import numerals
from compac.fast.certifying import Budget, Checks, standing
from compac.fast.checked_reals import confirmed
from compac.fast.naming import settled
from compac.kernel import (
    LimitExceeded,
    Name,
    Pending,
    Rational,
    Real,
    Undecided,
    Vector,
    tolerance,
)
from compac.kernel.errors import integer, natural, require
from compac.theory import RandomPoints, disagreement
from compac.theory.distributions import normal_cumulative

MOST_COORDINATES = 500_000  # in one sample, which then takes about a gigabyte
MOST_IN_ALL = 50_000_000
MOST_TRIALS = 100_000

DISTRIBUTIONS: dict[str, RandomPoints[Any]] = {
    "uniform": RandomPoints.uniform(),
    "normal": RandomPoints.normal(),
}

_BITS = (24, 64, 256)  # of a true error. The later ones are for an error that is close to ε

Progress = Callable[[int, int, str], None]


@dataclass(frozen=True)
class Trial:
    """What was learned from one sample. Its true error lies between the two ends of `error`."""

    index: tuple[Fraction, ...]
    error: tuple[Fraction, Fraction]


@dataclass(frozen=True)
class Task:
    """A class, a distribution and a target, and the ε that an error is held against."""

    kind: str
    dimension: int
    points: RandomPoints[Vector]
    target: Name[Vector]
    epsilon: Rational
    seed: int
    checks: Checks

    @property
    def hypotheses(self) -> HypothesisClass:
        return CLASSES[self.kind]

    def sample(
        self, size: int, trial: int, tick: Callable[[int], None] = lambda _: None
    ) -> list[tuple[Name[Vector], int]]:
        """A smaller sample of the same trial is the start of this one."""
        labeller, sample = self.hypotheses.presentation(self.dimension).as_map(), []
        for drawn, point in enumerate(self.points.sample(size, f"{self.seed} {trial}")):
            if drawn % 2_000 == 0:
                tick(drawn)
            label = labeller.run(Name(partial(self._with_the_target, point)), 0, PRECISION)
            if isinstance(label, Pending):
                raise Undecided(
                    f"the target gives a random point no label within {PRECISION:,} bits: all of "
                    "its numbers may be 0"
                )
            sample.append((point, label.value))
        return sample

    def _with_the_target(self, point: Name[Vector], precision: int) -> tuple[Vector, Vector]:
        return self.target(precision), point(precision)

    def true_error(self, index: Vector) -> Real:
        standard = self.hypotheses.standard(self.dimension)
        return disagreement(standard, self.points, index, self.target)

    def trial(self, size: int, trial: int, tick: Callable[[int], None] = lambda _: None) -> Trial:
        sample = self.sample(size, trial, tick)
        index = fitted(self.hypotheses, self.dimension, sample, sample, self.checks)
        error = self.true_error(index)
        for bits in _BITS:
            near = settled(error, bits)
            low, high = near - tolerance(bits), near + tolerance(bits)
            if not low <= self.epsilon < high:
                break
        if not confirmed(error, near, bits, self.checks.budget):
            self.checks.skip("a true error")
        ends = max(low.fraction(), Fraction(0)), min(high.fraction(), Fraction(1))
        return Trial(tuple(entry.fraction() for entry in index), ends)


def _shown(error: tuple[Fraction, Fraction]) -> str:
    """Rounded outwards."""
    ends = floor(error[0] * 10**7), ceil(error[1] * 10**7)
    return " to ".join(numerals.decimal(Rational(end, 10**7), 7) for end in ends)


@dataclass(frozen=True, repr=False, eq=False)
class Experiment:
    """Some `trials`, each on a fresh sample of `size` examples.

    `bound` names the bound by which that size is enough, and `basis` says whether that is
    "proved" here, "cited", or only "tested". Both are empty if no bound says so. `unconfirmed`
    says what the core has not confirmed, of the fits and of their true errors.
    """

    size: int
    bound: str
    epsilon: Fraction
    delta: Fraction
    trials: tuple[Trial, ...]
    basis: str = ""
    unconfirmed: tuple[str, ...] = field(kw_only=True)
    _task: Task = field(kw_only=True)

    @property
    def certified(self) -> bool:
        """Whether the core has confirmed each fit, each true error, and the bound's arithmetic."""
        return not self.unconfirmed

    @property
    def failures(self) -> int:
        """The trials whose error is certainly above ε."""
        return sum(trial.error[0] > self.epsilon for trial in self.trials)

    @property
    def undecided(self) -> int:
        """Those whose error is within 2^-255 of ε, and so can't be told from it."""
        return sum(trial.error[0] <= self.epsilon < trial.error[1] for trial in self.trials)

    def __repr__(self) -> str:
        task, count = self._task, len(self.trials)
        epsilon, delta = (f"{float(x):g}" for x in (self.epsilon, self.delta))
        why = f"enough by {self.bound}" if self.bound else "fewer than any bound asks for"
        facts = {"Sample": f"{self.size:,} example{'s' * (self.size != 1)}, which is {why}"}
        if self.basis:
            facts["Bound"] = BASES[self.basis]
        errors = sorted(trial.error for trial in self.trials)
        if count == 1:
            names = [f"x{axis}" for axis in range(task.dimension)]
            index = tuple(map(Rational, self.trials[0].index))
            side = "above" if self.failures else "too close to tell from" * self.undecided
            facts["Rule"] = task.hypotheses.condition(index, names)
            facts["True error"] = f"{_shown(errors[0])}, which is {side or 'within'} ε = {epsilon}"
        else:
            facts["True error"] = f"median {_shown(errors[count // 2])}, worst {_shown(errors[-1])}"
            facts["Failures"] = (
                f"{self.failures:,} of {count:,} errors are above ε = {epsilon}: a share of "
                f"{self.failures / count:.3g}, beside δ = {delta}"
                + f". Another {self.undecided:,} can't be told from ε"
                * bool(self.undecided)
            )
        facts["Certified"] = standing(self.unconfirmed)
        return "\n".join(f"{key:12}{text}" for key, text in facts.items())


@dataclass(frozen=True)
class Plan:
    """An experiment that is within the limits."""

    task: Task
    size: int
    bound: Bound | None
    delta: Rational
    trials: int

    def run(self, progress: Progress = lambda *_: None) -> Experiment:
        def tick(trial: int, drawn: int) -> None:
            label = f"trial {trial + 1:,} of {self.trials:,}"
            progress(trial * self.size + drawn, self.trials * self.size, label)

        trials = [self.task.trial(self.size, k, partial(tick, k)) for k in range(self.trials)]
        epsilon, delta = self.task.epsilon.fraction(), self.delta.fraction()
        name, basis = self.bound or ("", "")
        unconfirmed = tuple(self.task.checks.unconfirmed)
        return Experiment(
            self.size,
            name,
            epsilon,
            delta,
            tuple(trials),
            basis,
            unconfirmed=unconfirmed,
            _task=self.task,
        )


def _points(distribution: str | RandomPoints[Any], dimension: int) -> RandomPoints[Vector]:
    require(
        isinstance(distribution, RandomPoints) or distribution in list(DISTRIBUTIONS),
        f"the distribution must be uniform, normal or a RandomPoints, not {distribution!r:.40}",
    )
    given = DISTRIBUTIONS[distribution] if isinstance(distribution, str) else distribution
    is_of_vectors = isinstance(given.draw("")(0), tuple)
    return given if is_of_vectors else RandomPoints.product(*[given] * dimension)


def plan(
    kind: str,
    distribution: str | RandomPoints[Any],
    target: object,
    epsilon: object,
    delta: object,
    size: int | None,
    trials: int,
    seed: int,
    certify: bool,
) -> Plan:
    """Refuse what can't be done before any point is drawn."""
    chance, allowed = check_request(kind, ["x0"], delta, ""), exact(epsilon, "epsilon")
    require(Rational(1, 10**300) <= allowed < 1, "epsilon must be below 1, and at least 1e-300")
    checks = Checks(Budget.of(certify))
    dimension, name = read_target(CLASSES[kind], target, checks)
    points = _points(distribution, dimension)
    if "feature" in CLASSES[kind].entries(dimension):
        dimension = max(dimension, len(points.marginals))
    task = Task(kind, dimension, points, name, allowed, integer(seed, "the seed"), checks)
    task.true_error(name(0))  # which raises if no true error is known here
    if "weight" in CLASSES[kind].entries(dimension):
        checks.leave("a true error rests on the clipping of polygons, which is only tested")
    elif normal_cumulative in points.marginals:
        checks.leave("a true error rests on a series for the normal law, which is only tested")
    most = MOST_COORDINATES // dimension
    capacity, vc = task.hypotheses.capacity(dimension), task.hypotheses.vc_at_most(dimension)
    enough = enough_examples(capacity, vc, allowed, chance, most)
    limit = f"a sample in dimension {dimension} may have {most:,} examples"
    if size is None:
        if enough is None:
            raise LimitExceeded(f"{limit}, and each bound asks for more: raise ε, or give a size")
        size = enough[0]
    size, trials = natural(size, "the size", 1), natural(trials, "the number of trials", 1)
    if size > most:
        raise LimitExceeded(f"{limit}, and not {size:,}")
    if trials > (most_trials := min(MOST_TRIALS, MOST_IN_ALL // (size * dimension))):
        raise LimitExceeded(f"on samples of {size:,} there may be {most_trials:,} trials at most")
    return Plan(task, size, enough[1] if enough and size >= enough[0] else None, chance, trials)


def pac(
    kind: str,
    distribution: str | RandomPoints[Any],
    target: str | Sequence[Real | Rational | Fraction | float | str] | Real | Fraction | float,
    epsilon: Fraction | Rational | float | str,
    delta: Fraction | Rational | float | str = "0.05",
    *,
    size: int | None = None,
    trials: int = 1,
    seed: int = 0,
    certify: bool = False,
) -> Experiment:
    """Learn a target to within ε, with probability 1 - δ or more, and certify the true error.

    `kind` is as for `learn`. `distribution` is "uniform" or "normal", or `RandomPoints` whose
    marginals are known. `target` is an index: text such as `"1/pi, sqrt(2)/2"`, or numbers and
    reals. The `size` is by default the least that a bound of `compac.theory` shows to be enough.
    The core checks the trials for about a second, and with `certify`, for as long as that takes.
    """
    return plan(kind, distribution, target, epsilon, delta, size, trials, seed, certify).run()
