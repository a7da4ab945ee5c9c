"""Would-be agnostic learners, ERMs and witnesses. A guess of `Pending()` is to wait for ever."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import Literal, TypeAlias

from compac.kernel import (
    Done,
    FiniteClass,
    Hypothesis,
    Outcome,
    Pending,
    ProgramTable,
    empirical_error,
    pair,
)
from compac.kernel.learning.finite import Row
from compac.strategies import Timetable
from compac.strategies.candidates.guessers import Guesser
from compac.strategies.reference.mistakes import mistakes
from compac.theory.agnostic import erm_by_resampling
from compac.theory.computability import Work, watch
from compac.theory.discrete import Examples, Listing, Support, best_of_first
from compac.theory.robust import RobustTrap
from compac.theory.separations import BlockSizes, asymptotic_block_erm, best_block_by, first_misfit

PairGuess: TypeAlias = Literal["nothing", "the point", "a later marker", "program 0's pair"]
FateGuess: TypeAlias = Literal["it loops", "it halts next", "the first label", "the positives"]
BlockGuess: TypeAlias = Literal["best seen", "resampling", "unmarked", "guessed marker"]


def table_with(programs: int) -> ProgramTable:
    """A table that starts with some programs that halt at once."""
    table = ProgramTable()
    for _ in range(programs):
        table.add(Timetable(((0, 0),)).program())
    return table


def pair_learner(
    guesser: Guesser[PairGuess | Pending], table: ProgramTable, sample: Examples
) -> Work[Support]:
    """Watches the first example's program, and outputs its marked pair if it halts."""
    n, patience, guess = sample[0][0] // 2, guesser.patience(len(sample)), guesser.guess
    time = yield from watch(table, n, None if guess == Pending() else patience)
    if time is None and guess == "a later marker":
        time = patience + 1
    if time is not None:
        return Support((2 * n, 2 * pair(n, time) + 1))
    return Support({"the point": (2 * n,), "program 0's pair": (0, 1)}.get(str(guess), ()))


def robust_learner(
    guesser: Guesser[FateGuess | Pending],
    trap: RobustTrap,
    table: ProgramTable,
    i: int,
    sample: Examples,
) -> Work[Hypothesis[int, int]]:
    """Watches program i, and is a robust ERM for what it saw.

    Failing that it guesses a fate, or takes one from a label, or outputs the positive examples.
    """
    guess = guesser.guess
    time = yield from watch(table, i, None if guess == Pending() else guesser.steps)
    if time is None and guess == "the positives":
        return Support(x for x, y in sample if y == 1)
    halts = guess == "it halts next" or (guess == "the first label" and sample[0][1] == 1)
    return trap.erm(i, guesser.steps + 1 if time is None and halts else time, sample)


def stopping_rule(
    guesser: Guesser[int | Pending], listing: Listing, sample: Examples, fuel: int
) -> Outcome[int]:
    """Stops at a perfect fit, or gives up after its number of stages with no better member.

    It then keeps the best so far if its guess is 0, and otherwise leaps that far ahead.
    """
    best, fewest, leap = 0, len(sample) + 1, guesser.guess
    for stage in range(fuel):
        if (errors := empirical_error(listing(stage), sample)) < fewest:
            best, fewest = stage, errors
        if fewest == 0:
            return Done(best)
        if stage - best == guesser.steps and not isinstance(leap, Pending):
            return Done(stage + leap if leap else best)
    return Pending()


def block_erm(
    guesser: Guesser[BlockGuess | Pending], sizes: BlockSizes, sample: Examples, fuel: int
) -> Outcome[Support]:
    """Reads the list in search of a perfect fit to a sample on one block.

    Failing that it settles for the best seen, or outputs the whole block with no marker or the
    next one. "resampling" is the learner, with a claimed sample size of 1 or 2.
    """
    guess = guesser.guess
    if guess == "resampling":
        learn = partial(asymptotic_block_erm, sizes)
        return Done(erm_by_resampling(learn, lambda _, __: 1 + guesser.steps % 2, sample))
    best = best_block_by(sizes, sample, fuel if guess == Pending() else guesser.steps)
    if guess == "best seen" or mistakes(best, sample) == 0:
        return Done(best)
    marker = [2 * guesser.steps + 3] if guess == "guessed marker" else []
    return guess if isinstance(guess, Pending) else Done(Support([*dict(sample), *marker]))


def slow_witness(
    guesser: Guesser[Row | Pending | None], listing: Listing, points: Sequence[int], fuel: int
) -> Outcome[Row]:
    """Takes its steps, and then forbids the labelling that it guesses.

    With None for a guess, it reads a member at each step, and forbids a labelling that they miss.
    """
    if isinstance(guesser.guess, Pending) or fuel < guesser.steps:
        return Pending()
    erm = partial(best_of_first, listing, guesser.steps + 1)
    return Done(guesser.guess or first_misfit(erm, points) or (1,) * len(points))


@dataclass(frozen=True)
class Wasteful:
    """A PAC learner that is no ERM: it minimises mistakes on all but its first few examples."""

    wasted: int
    ties_to_last: bool
    proper: bool

    def of(self, members: FiniteClass) -> Callable[[Examples], Hypothesis[int, int]]:
        every = FiniteClass(tuple(product((0, 1), repeat=members.points)))
        allowed = (members if self.proper else every).hypotheses()
        if self.ties_to_last:
            allowed.reverse()
        return lambda sample: min(allowed, key=lambda h: mistakes(h, sample[self.wasted :]))
