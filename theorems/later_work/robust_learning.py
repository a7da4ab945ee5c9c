"""Computable learning does not give computable robust learning.

Statement: a hypothesis has robust loss 1 on $(x,y)$ if it gives $x$ or some perturbation of $x$ a
label other than $y$. If a point's perturbations come as a computable finite list, a finite class of
computable hypotheses that is not empty has a computable robust ERM. But some classes with a
computable ERM, which are robustly PAC learnable, have no computable robust agnostic learner, proper
or not. One is the sets of at most two numbers, where $2i$ and $2i+1$ perturb into each other if
program $i$ halts. Another, a class of thresholds, has decidable perturbations. For each total
computable learner and sample size, some distribution gives an excess robust loss of at least $1/2$
for the first, or $1/6$ for the second, at least half of the time.

Why: on a distribution made for program $i$, each hypothesis is that far from the best if the
program halts, or else if it loops. Say that one of the first kind bets on looping. Program $i$ runs
the learner on every sample, and halts just if at least half of the outputs, by weight, are such.

Not checked: that the classes have a computable ERM and are robustly PAC learnable; that the second
has decidable perturbations; the robust shattering dimension. The adversary faces only the learners
below, which simulate and then guess, on at most three examples.

Source: Gourdeau, Lechner and Urner, COLT 2024, Example 1 and Theorem 15, in finite form. In the
second we put programs for formulas, and let $6i$ perturb into one odd number at most, not all. The
adversary is our own derivation.

Uses: halting_undecidable

Contrasts with: strong_learner_gives_erm
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Annotated, Literal, TypeAlias

from compac.claims import answer, claim, telling
from compac.kernel import (
    FiniteClass,
    Hypothesis,
    Loss,
    Pending,
    ProgramTable,
    Rational,
    Steps,
    empirical_loss,
    failure_probability,
    finite_erm,
    sample_expectation,
    stall,
    true_error,
)
from compac.strategies import (
    Draw,
    Timetable,
    counts,
    domain,
    finite_classes,
    labellings,
    sampled_from,
    samples,
    sized,
)
from compac.theory import Support, robust_loss
from compac.theory.computability import Work, finish, watch
from compac.theory.discrete import Examples
from compac.theory.robust import (
    PAIRS,
    THRESHOLDS,
    PerturbedClass,
    RobustLearner,
    add_contrary_program,
    chance_of_looping_bet,
)

Classifier: TypeAlias = Hypothesis[int, int]
HALF = Rational(1, 2)

EitherClass = Annotated[
    PerturbedClass, sampled_from((PAIRS, THRESHOLDS), "the pairs or the thresholds")
]
"""One of the two classes, with a distribution for each program $i$.

The pairs have the `gap` 1/2, and $(2i,1)$ and $(2i+1,0)$ are equally likely. The threshold $h_t$
gives 1 to each odd number and each $x ≤ t$. The thresholds have the gap 1/6, and $(6i,1)$,
$(6i+2,1)$ and $(6i+4,0)$ come at the odds 3:1:2. There $6i+4$ perturbs into $6i+2$, and if the
program halts then $6i$ and $6i+4$ perturb into an odd number, which each member labels 1. The loss
depends on the program's running `time`, which is None if it loops. A hypothesis bets on looping if
it gives the pair the labels 1, 0, or for thresholds $6i+2$ a 0.

`members(i)` is the four subsets of the pair, or $h_t$ for the even $t$ from $6i-2$ to $6i+4$. On
the points that the loss reads, each member of the class agrees with one of those.
"""


# `watch(table, i, n)` runs program i, and gives its running time, or None if that is over n steps.
# `finish(work, fuel)` is `Done` with the work's value, or `Pending` if it needs more than the fuel.


@dataclass(frozen=True)
class SimulatingLearner:
    """Runs program i for some steps, and is a robust ERM for what it saw. If it saw no halt, it
    guesses the outcome, or takes that from the first label, or outputs the positive examples."""

    steps: Annotated[int, counts(0, 3)]
    guess: Literal["it loops", "it halts next", "the first label", "the positives", "it waits"]

    def __call__(
        self, cls: PerturbedClass, table: ProgramTable, i: int, sample: Examples
    ) -> Work[Classifier]:
        guess = self.guess
        time = yield from watch(table, i, None if guess == "it waits" else self.steps)
        if time is not None:
            return cls.erm(i, time, sample)
        if guess == "the positives":
            return Support(x for x, y in sample if y == 1)
        halts = guess == "it halts next" or (guess == "the first label" and sample[0][1] == 1)
        return cls.erm(i, self.steps + 1 if halts else None, sample)


@claim(of=add_contrary_program, main=True)
def learner_fails_half_the_time(
    adversary: Callable[[RobustLearner, PerturbedClass, ProgramTable, int], int],
    learner: SimulatingLearner,
    cls: EitherClass,
    earlier_programs: Annotated[int, counts(0, sized(9, proof=3))],
    size: Annotated[int, counts(1, 3)],
) -> None:
    """On the distribution for the adversary's program, a learner's excess robust loss reaches the
    gap with probability at least 1/2. A learner that waits to be sure never answers."""
    table = ProgramTable()
    for _ in range(earlier_programs):
        table.add(Timetable(((0, 0),)).program())  # which halts at once
    i = adversary(learner, cls, table, size)
    fuel = 3**size * (1 + learner.steps) + 1  # enough to run it on each sample from three points
    on_all_samples = finish(chance_of_looping_bet(learner, cls, table, i, size), fuel)
    assert isinstance(on_all_samples, Pending) == (learner.guess == "it waits")
    if isinstance(on_all_samples, Pending):
        return
    time = answer(finish(watch(table, i, fuel), fuel + 1))
    # `stalls` says that the program enters the endless loop `stall` within the fuel.
    assert time is not None or table.stalls(i, fuel), "it must be certain whether the program halts"
    distribution, loss = cls.distribution(i), cls.loss(i, time)
    best = min(true_error(h, distribution, loss) for h in cls.members(i))
    failure = failure_probability(
        lambda sample: answer(finish(learner(cls, table, i, sample), fuel)),
        distribution,
        size,
        lambda error: error >= best + cls.gap,
        loss=loss,
    )
    assert failure >= HALF


@learner_fails_half_the_time.control
def wants_every_output_to_agree(
    learner: RobustLearner, cls: PerturbedClass, table: ProgramTable, size: int
) -> int:
    """Halts only if every output bets on looping, so a learner that mostly does is right."""

    def contrary(i: int, _: int) -> Steps:
        chance = yield from chance_of_looping_bet(learner, cls, table, i, size)
        return 0 if chance == 1 else (yield from stall())

    return table.add(contrary)


LEAST_LOSS = {"pairs": (Rational(0), HALF), "thresholds": (Rational(1, 6), Rational(1, 3))}
"""The least robust loss in the class if the program loops, and if it halts."""


@claim(of=PerturbedClass.erm, main=True)
def robust_learner_decides_halting(
    erm: Callable[[PerturbedClass, int, int | None, Examples], Classifier],
    cls: EitherClass,
    i: Annotated[int, counts(0, sized(9, proof=3))],
    time: Annotated[int, counts(0, 9)] | None,
) -> None:
    """On four examples, a robust ERM more likely than not bets on looping just if the program
    loops. The best labelling with the wrong bet, proper or not, is exactly the gap worse than the
    best member. Summing over the counts drawn is exact, since an ERM ignores the order."""
    distribution, loops = cls.distribution(i), time is None
    chance = sample_expectation(
        distribution, 4, lambda s: cls.bets_on_looping(i, erm(cls, i, time, s)), sees="counts"
    )
    assert (chance > HALF) == loops
    error = partial(true_error, distribution=distribution, loss=cls.loss(i, time))
    points = {z for x, _ in distribution.support for z in (x, *cls.perturb(i, time, x))}
    every = [Support(s) for k in range(len(points) + 1) for s in combinations(points, k)]
    wrong = [h for h in every if cls.bets_on_looping(i, h) != loops]
    best = min(map(error, cls.members(i)))
    assert best == LEAST_LOSS[cls.name][0 if loops else 1]
    assert min(map(error, wrong)) == best + cls.gap


@robust_learner_decides_halting.control
def lists_perturbations_for_a_while(
    cls: PerturbedClass, i: int, time: int | None, sample: Examples
) -> Classifier:
    """Uses only the perturbations that have shown after two steps of the program."""
    return cls.erm(i, time if time is not None and time <= 2 else None, sample)


# Perturbations that come as a list.

Perturb: TypeAlias = Callable[[int], Iterable[int]]
POINTS = sized(4, proof=2)


@domain("any perturbations among {points} points")
def perturbations(draw: Draw, points: int) -> list[set[int]]:
    """For each point, any set of the others."""
    rows = [draw(labellings(points=points - 1)) for _ in range(points)]
    return [{(x + 1 + k) % points for k, bit in enumerate(r) if bit} for x, r in enumerate(rows)]


@claim(of=robust_loss, main=True)
def listed_perturbations_give_robust_erm(
    loss_for: Callable[[Perturb], Loss[int, int]],
    cls: Annotated[FiniteClass, finite_classes(points=POINTS)],
    near: Annotated[list[set[int]], perturbations(POINTS)],
    sample: Annotated[Examples, samples(POINTS, max_size=sized(6, proof=2))],
) -> None:
    """The robust loss counts each example unless its point and all its perturbations get its label,
    and the robust ERM is the first member with the least count.

    The class is any non-empty set of 0/1 rows on the points, and the sample any list of examples.
    """
    loss = loss_for(near.__getitem__)
    losses = [sum({row[z] for z in near[x] | {x}} != {y} for x, y in sample) for row in cls.rows]
    telling(any(near[x] for x, _ in sample))
    assert [empirical_loss(h, sample, loss) for h in cls.hypotheses()] == losses
    assert finite_erm(cls.hypotheses(), sample, loss) == losses.index(min(losses))


@listed_perturbations_give_robust_erm.control
def asks_only_for_stability(perturb: Perturb) -> Loss[int, int]:
    """Compares each perturbation with the prediction at the point, and not with the label."""
    return lambda h, x, y: int(any(h(z) != h(x) for z in perturb(x)))
