"""The tempting answer to each question that needs the halting set: simulate, and then guess."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from compac.claims.domains import Domain, Draw, aspect, domain
from compac.kernel import Done, Outcome

G = TypeVar("G")


@dataclass(frozen=True)
class Guesser(Generic[G]):
    """A strategy that follows a run for `steps` steps and `more` for each example, then guesses."""

    steps: int
    guess: G
    more: int = 0

    def patience(self, examples: int = 0) -> int:
        return self.steps + self.more * examples

    def halts(self, run: Callable[[int], Outcome[object]], examples: int = 0) -> bool | G:
        """True if the run ends within its patience, and otherwise the guess."""
        return True if isinstance(run(self.patience(examples)), Done) else self.guess


def guessers(guesses: Sequence[G], words: str, *, steps: int, more: int = 0) -> Domain[Guesser[G]]:
    """The guessers with one of these guesses, which `words` describe."""
    longer = ", and up to {more} more for each example" if more else ""

    @domain(f"simulates up to {{steps}} steps{longer}, then {words}")
    def family(draw: Draw, steps: int, more: int) -> Guesser[G]:
        taken = draw.towards(0, steps) if aspect(draw, "patient") else draw.integer(0, steps)
        return Guesser(taken, draw.choice(guesses), draw.integer(0, more))

    return family(steps, more)
