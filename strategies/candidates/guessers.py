"""The tempting answer to each question that needs the halting set: simulate, and then guess."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from compac.claims.domains import Domain, Draw, aspect, domain
from compac.kernel import Done, EnumerableSet, Outcome, Pending, ProgramTable, Rational, Sample
from compac.theory.halting_class import halting_hypothesis
from compac.theory.sample_functions import NumberListing

G = TypeVar("G")

FATES: tuple[bool | Pending, ...] = (False, True, Pending())
"""To guess that a run never ends, to guess that it will, or to go on waiting."""


@dataclass(frozen=True)
class Guesser(Generic[G]):
    """Follows a run for `steps` steps, and `more` for each example, and then says `guess`.

    Each problem makes a candidate of it with a function that takes it as the first argument.
    """

    steps: int
    guess: G
    more: int = 0

    def patience(self, examples: int = 0) -> int:
        return self.steps + self.more * examples

    def halts(self, run: Callable[[int], Outcome[object]], examples: int = 0) -> bool | G:
        """True if the run ends within its patience, and otherwise the guess."""
        return True if isinstance(run(self.patience(examples)), Done) else self.guess


def guessers(guesses: Sequence[G], words: str, *, steps: int, more: int = 0) -> Domain[Guesser[G]]:
    """`words` say what the guesses are."""
    longer = ", and up to {more} more for each example" if more else ""

    @domain(f"simulates up to {{steps}} steps{longer}, then {words}")
    def family(draw: Draw, steps: int, more: int) -> Guesser[G]:
        taken = draw.towards(0, steps) if aspect(draw, "patient") else draw.integer(0, steps)
        return Guesser(taken, draw.choice(guesses), draw.integer(0, more))

    return family(steps, more)


def membership_decider(
    guesser: Guesser[bool | Pending], members: EnumerableSet, n: int
) -> bool | Pending:
    """Waits for an enumerator to list the number. Each stage is a step."""
    return guesser.halts(lambda stages: members.confirm(n, stages))


def halting_decider(
    guesser: Guesser[bool | Pending], table: ProgramTable, number: int, *, for_a_loop: int = 0
) -> bool | Pending:
    """It also looks for a loop, in that many steps. With no patience it doesn't look for a halt."""
    if table.stalls(number, for_a_loop):
        return False
    return guesser.halts(lambda steps: table.run(number, steps - 1) if steps else Pending())


def simulating_learner(
    guesser: Guesser[bool | Pending],
    table: ProgramTable,
    sample: Sample[int, int],
    *,
    lazy: bool = False,
    needs: int = 1,
) -> object:
    """A would-be proper learner, which guesses the fate of the program whose block it sees.

    A `lazy` one leaves that to its output. On fewer than `needs` examples it names another block.
    """
    if len(sample) < needs:
        return halting_hypothesis(1, False)
    i = sample[0][0] // 2
    fate = partial(guesser.halts, partial(table.run, i), len(sample))
    if lazy:
        return lambda x: fate() if x == 2 * i + 1 else int(x == 2 * i)
    halts = fate()
    return halts if isinstance(halts, Pending) else halting_hypothesis(i, halts)


def looks_ahead(
    guesser: Guesser[int | Pending], listing: NumberListing, epsilon: Rational, delta: Rational
) -> int | Pending:
    """Guesses a size, and goes past each costly number in the stages that it has patience for."""
    past = [k + 1 for k in range(guesser.patience()) if Rational(1, 2 << listing(k)) > epsilon]
    if not past:
        return guesser.guess
    return past[-1] if isinstance(guesser.guess, Pending) else max(guesser.guess, past[-1])
