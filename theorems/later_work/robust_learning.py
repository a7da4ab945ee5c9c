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
program halts, or else if it loops. Program $i$ runs the learner on every sample, and takes the
fate that is worse for at least half of the outputs, by weight.

Checked: the adversary on both classes, against generated learners, by the exact probability of
failure under the program's true fate; the reduction, with an oracle for programs of known fate; the
robust loss and its ERM against a count by sets, with up to 300 perturbations and 1,300 examples.

Not checked: that the classes are robustly PAC learnable; the robust shattering dimension.

Source: Gourdeau, Lechner and Urner, "On the Computability of Robust PAC Learning", COLT 2024
(PMLR 247), Example 1 and Theorem 15, in finite form. In the second we put programs for formulas,
and let $6i$ perturb into one odd number at most, not all. The adversary is our own derivation.

Uses: halting_undecidable

Contrasts with: strong_learner_gives_erm

Claims by sentence:
  "has a computable robust ERM": explicit_perturbations_have_a_robust_erm
  "no computable robust agnostic learner": every_total_learner_fails_half_the_time,
    a_robust_learner_decides_halting
  "at least half of the time": every_total_learner_fails_half_the_time
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from typing import TypeAlias

from compac.claims import Match, Owed, answer, claim, telling
from compac.kernel import (
    Done,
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
from compac.strategies import Timetable
from compac.strategies.candidates.agnostic import robust_learner, table_with
from compac.strategies.candidates.guessers import Guesser
from compac.strategies.named.agnostic import (
    AnyTrap,
    FateGuesser,
    OneFate,
    Perturbations,
    PerturbedClass,
    PerturbedSample,
)
from compac.strategies.named.numbers import SmallCount, TinySampleSize
from compac.theory.computability import finish, watch
from compac.theory.discrete import Examples, Support
from compac.theory.robust import (
    PAIR_TRAP,
    THRESHOLD_TRAP,
    RobustLearner,
    RobustTrap,
    chance_of_looping_bet,
    robust_attack,
    robust_loss,
)

Classifier: TypeAlias = Hypothesis[int, int]
Perturb: TypeAlias = Callable[[int], Iterable[int]]

HALF = Rational(1, 2)
BEST = {"pairs": (Rational(0), HALF), "thresholds": (Rational(1, 6), Rational(1, 3))}
"""The least robust loss in the class if the program loops, and if it halts."""


@claim(of=robust_attack)
def every_total_learner_fails_half_the_time(
    adversary: Callable[[RobustLearner, RobustTrap, ProgramTable, Match], int | Owed],
    learner: FateGuesser,
    trap: AnyTrap,
    program: SmallCount,
    size: TinySampleSize,
) -> None:
    """Under the true fate of the adversary's program, a learner's excess robust loss reaches the
    gap with probability at least 1/2. A learner that waits to be sure owes an answer."""
    candidate, table = partial(robust_learner, learner), table_with(program)
    fuel = 3**size * (1 + learner.steps) + 1  # enough to run it on each sample from three points
    i = adversary(candidate, trap, table, Match(size, fuel))
    assert isinstance(i, Owed) == isinstance(learner.guess, Pending)
    if isinstance(i, Owed):
        return
    time = answer(finish(watch(table, i, fuel), fuel + 1))
    assert time is not None or table.stalls(i, fuel), "the program's fate must be certain"
    distribution, loss = trap.distribution(i), trap.loss(i, time)
    best = min(true_error(h, distribution, loss) for h in trap.members(i))
    failure = failure_probability(
        lambda sample: answer(finish(candidate(trap, table, i, sample), fuel)),
        distribution,
        size,
        lambda error: error >= best + trap.gap,
        loss=loss,
    )
    assert failure >= HALF


@every_total_learner_fails_half_the_time.control
def wants_every_output_to_agree(
    learner: RobustLearner, trap: RobustTrap, table: ProgramTable, match: Match
) -> int | Owed:
    """Halts only if every output bets on looping, so a learner that mostly does is right."""
    chance = partial(chance_of_looping_bet, learner, trap, table, size=match.size)

    def contrary(own: int, _: int) -> Steps:
        return 0 if (yield from chance(own)) == 1 else (yield from stall())

    i = table.add(contrary)
    return i if isinstance(finish(chance(i), match.fuel), Done) else Owed("a sample", "it is total")


def erm_with_oracle(trap: RobustTrap, fates: Timetable, i: int, sample: Examples) -> Classifier:
    """The robust ERM of one who can look up whether, and when, a program halts."""
    entry = fates.entry(i)
    return trap.erm(i, None if entry is None else entry[0], sample)


@claim(of=erm_with_oracle)
def a_robust_learner_decides_halting(
    learn: Callable[[RobustTrap, Timetable, int, Examples], Classifier],
    trap: AnyTrap,
    fates: OneFate,
    i: SmallCount,
) -> None:
    """On four examples, a robust ERM more likely than not bets on looping just if the program
    loops. The best labelling with the wrong bet, proper or not, is exactly the gap worse than the
    best member."""
    entry, distribution = fates.entry(i), trap.distribution(i)
    time = None if entry is None else entry[0]
    bets = sample_expectation(
        distribution, 4, lambda s: trap.bets_on_looping(i, learn(trap, fates, i, s)), sees="counts"
    )
    assert (bets > HALF) == (time is None)
    error = partial(true_error, distribution=distribution, loss=trap.loss(i, time))
    points = {z for x, _ in distribution.support for z in (x, *trap.perturb(i, time, x))}
    every = [Support(s) for k in range(len(points) + 1) for s in combinations(points, k)]
    wrong = [h for h in every if trap.bets_on_looping(i, h) != (time is None)]
    best = min(map(error, trap.members(i)))
    assert best == BEST[trap.name][time is not None]
    assert min(map(error, wrong)) == best + trap.gap


@a_robust_learner_decides_halting.control
def lists_perturbations_for_a_while(
    trap: RobustTrap, fates: Timetable, i: int, sample: Examples
) -> Classifier:
    """Uses only the perturbations that have shown after two steps of the program."""
    seen = isinstance(fates.function()(i, 2), Done)
    return erm_with_oracle(trap, fates, i, sample) if seen else trap.erm(i, None, sample)


@claim(of=robust_loss)
def explicit_perturbations_have_a_robust_erm(
    loss_for: Callable[[Perturb], Loss[int, int]],
    members: PerturbedClass,
    reach: Perturbations,
    sample: PerturbedSample,
) -> None:
    """The robust loss counts each example unless its point and all its perturbations get its label,
    and the robust ERM is the first member with the least count."""
    loss = loss_for(reach.__getitem__)
    counts = [sum({r[z] for z in reach[x] | {x}} != {y} for x, y in sample) for r in members.rows]
    telling(any(reach[x] for x, _ in sample))
    assert [empirical_loss(h, sample, loss) for h in members.hypotheses()] == counts
    assert finite_erm(members.hypotheses(), sample, loss) == counts.index(min(counts))


@explicit_perturbations_have_a_robust_erm.control
def asks_only_for_stability(perturb: Perturb) -> Loss[int, int]:
    """Compares each perturbation with the prediction at the point, and not with the label."""
    return lambda h, x, y: int(any(h(z) != h(x) for z in perturb(x)))


def trace() -> Iterator[str]:
    learner = partial(robust_learner, Guesser(3, "it loops"))
    for trap in (PAIR_TRAP, THRESHOLD_TRAP):
        moves = [f"On the {trap.name}, a robust ERM watches for 3 steps and then assumes a loop."]
        robust_attack(learner, trap, table_with(1), Match(size=3, say=moves.append))
        yield from moves
