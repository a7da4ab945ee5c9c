"""The adversary that moves a real by less than a test of equality has seen."""

from collections.abc import Callable
from typing import TypeAlias

from compac.kernel import InvalidArgument, LimitExceeded, Name, Pending, Rational, tolerance
from compac.theory.attacks import Match, Owed, Refuted

EqualityTest: TypeAlias = Callable[[Name[Rational], Name[Rational]], object]

MAX_ZEROS = 10**5
"""The longest start of a name that a certificate holds."""


def mistaken_for_zero(name: Name[Rational]) -> tuple[int, Rational]:
    """The number of zeros read of a name of 0, and a positive real whose name may start so."""
    return name.use + 1, tolerance(name.use + 1)


def attack(candidate: EqualityTest, match: Match) -> Refuted | Owed:
    """Ask about 0 and 0, and then move the second by less than the candidate has seen."""
    second = Name.constant(Rational(0))
    match.say("Both names give 0 at every precision.")
    said = candidate(Name.constant(Rational(0)), second)
    if isinstance(said, Pending):
        return Owed("two names that give 0 at every precision", "Both are names of a real.")
    if not isinstance(said, bool):
        raise InvalidArgument(f"on two names of 0 the candidate gave {said!r:.60}, not a bool")
    if not said:
        match.say("The candidate says that they differ.")
        return Refuted({"zeros": 0, "value": "0"}, "It says that 0 differs from 0.")
    if second.use >= MAX_ZEROS:
        raise LimitExceeded(f"a candidate must read names at precisions below {MAX_ZEROS:,}")
    zeros, value = mistaken_for_zero(second)
    match.say(f"The candidate says equal, and has not read the second past precision {zeros - 1}.")
    match.say(f"From precision {zeros} on, the second name now gives 2^-{zeros}, and names that.")
    return Refuted(
        {"zeros": zeros, "value": str(value)},
        f"It called two names of 0 equal without reading the second past precision {zeros - 1}. "
        f"A name of 2^-{zeros} may give 0 up to there, so it also says that 0 equals 2^-{zeros}.",
    )
