"""The adversary of a sample function: it holds a number back until the candidate has answered."""

from collections.abc import Callable
from typing import TypeAlias

from compac.kernel import InvalidArgument, LimitExceeded, Pending, Rational
from compac.kernel.errors import require
from compac.theory.attacks import Match, Owed, Refuted
from compac.theory.sample_functions import NumberListing, guessing_accuracy

Candidate: TypeAlias = Callable[[NumberListing, Rational, Rational], object]

LARGEST_SIZE = 10**100


class _Filler:
    """The listing while no even number has arrived. It notes how many stages are committed."""

    def __init__(self) -> None:
        self.committed = 0

    def __call__(self, stage: int) -> int:
        require(isinstance(stage, int) and stage >= 0, "a stage is a natural number")
        self.committed = max(self.committed, stage + 1)
        return 2 * stage + 1

    def __repr__(self) -> str:
        return "<the listing 1, 3, 5, ...>"


def attack(candidate: Candidate, match: Match) -> Refuted | Owed:
    """Play the candidate's part of the diagonal listing, in which it owns the number 0."""
    listing, epsilon, delta = _Filler(), guessing_accuracy(0), Rational(1, 2)
    asked = f"the listing 1, 3, 5, ... with ε = {epsilon} and δ = {delta}"
    size = candidate(listing, epsilon, delta)
    if isinstance(size, Pending):
        return Owed(asked, "If it never answers, 0 never arrives, and some size is valid.")
    if not isinstance(size, int) or isinstance(size, bool) or size < 0:
        raise InvalidArgument(f"on {asked} the answer was {size!r:.80}, and not a natural number")
    stage = max(size, listing.committed)
    if stage > LARGEST_SIZE:
        raise LimitExceeded("a size, or a stage that is read, may be at most 10^100")
    match.say(f"It is asked about {asked}.")
    match.say(f"It names a size, and has read no stage from {listing.committed} on.")
    match.say("The number 0 is listed at the first unread stage that is at least that size.")
    return Refuted(
        {"epsilon": str(epsilon), "delta": str(delta), "size": size, "number": 0, "stage": stage},
        f"It promises that from `size` on, the error exceeds {epsilon} with probability at most "
        f"{delta}. It did not read the listing at `stage`, which is no less than `size`, so it "
        "promises the same for the listing that has 0 there. With the empty target and `stage` "
        "examples, the learner then guesses the point 0, of weight 1/2. Its error is 1/2 for "
        "certain.",
    )
