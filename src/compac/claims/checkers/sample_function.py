"""Replays a certificate against a sample function for the learner that guesses from a listing.

Stage k of the listing is 2k + 1, except that `stage` lists the even `number`. On it the candidate
answers `size` for `epsilon` and `delta`. Given `stage` negative examples the learner guesses
`number`, whose weight 2^-(number + 1) is then its error with probability 1.
"""

from collections.abc import Callable

from compac.claims.certificates import Facts, brief, conclude, confirm
from compac.kernel import Rational, tolerance


def check(
    candidate: Callable[[Callable[[int], int], Rational, Rational], object], facts: Facts
) -> None:
    epsilon, delta = facts.rational("epsilon"), facts.rational("delta")
    size, stage = facts.integer("size", 0, 10**100), facts.integer("stage", 0, 10**100)
    number = facts.integer("number", 0, 10**4)
    confirm(number % 2 == 0, "an odd number may be listed twice, and the learner not be PAC")
    confirm(0 < delta < 1, "delta must lie strictly between 0 and 1")
    confirm(0 < epsilon < tolerance(number + 1), "epsilon must be positive, and below the error")
    confirm(size <= stage, "the number arrives before the size that was named")
    said = candidate(lambda k: number if k == stage else 2 * k + 1, epsilon, delta)
    confirm(isinstance(said, int) and said == size, "the candidate names another size")
    conclude(
        facts,
        lambda: (
            f"For ε = {brief(epsilon)} and δ = {brief(delta)} it names the size {size}, on a "
            f"listing where the learner's error on samples of size {stage} is surely "
            f"2^-{number + 1}."
        ),
    )
