"""Learners on ℕ for the diagonal arguments to defeat, online and from a sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import Done, FiniteClass, Outcome, PartialFunction, Pending, Sample
from compac.kernel.learning.finite import Row
from compac.strategies import (
    Draw,
    domain,
    finite_classes,
    indices,
    integers,
    labellings,
    lists,
    sized,
)
from compac.strategies.candidates.learners import (
    Claimant,
    OnlineRule,
    claimants,
    claiming,
    textbook_claimants,
)
from compac.strategies.named.numbers import listed
from compac.strategies.named.outsize import near
from compac.strategies.reasons import COUNTS, HASHED
from compac.theory.separations import RosterEntry

LEARNERS_WITH_SIZES = (
    claimants(sized(3, quick=1, proof=3), spacing=2)
    .map(lambda claimant: (claimant.learn, claimant.size))
    .tuned(no_crosshair=COUNTS, effort=0.4)
)
FourLabels = Annotated[Row, labellings(4).tuned(no_crosshair=COUNTS, effort=0.4)]


@dataclass(frozen=True)
class Timed:
    """A claimant that needs `time` fuel for each answer, or never gives one."""

    claimant: Claimant
    time: int | None

    def entry(self) -> RosterEntry:
        def predict(question: tuple[Sample[int, int], Sequence[int]], fuel: int) -> Outcome[Row]:
            if self.time is None or fuel < self.time:
                return Pending()
            return Done(tuple(map(self.claimant.learn(question[0]), question[1])))

        return RosterEntry(PartialFunction(predict), self.claimant.size)


@domain("one of four textbook learners, of size 1 to {max_size}, that loops or needs 0 or 7 fuel")
def _timed(draw: Draw, max_size: int) -> Timed:
    drawn = draw(claimants(max_size, spacing=2) if draw.searching else textbook_claimants(max_size))
    return Timed(drawn, draw.choice((0, 7, None)))


def _slow_roster(draw: Draw) -> list[Timed]:
    return [Timed(draw(textbook_claimants(1)), draw.towards(0, 2**70))]


def enough_fuel(roster: list[Timed]) -> int:
    """For every labelling of four points, and for the slowest learner that halts."""
    return max(16, *(timed.time or 0 for timed in roster))


_ROSTERS = lists(_timed(sized(2, proof=1, deep=2)), min_size=1, max_size=sized(3, proof=2))
TimedRoster = Annotated[
    list[Timed],
    large_cases(_ROSTERS.tuned(no_crosshair=COUNTS, effort=0.25), _slow_roster, turns=3),
]

TinyBinaryClass = Annotated[
    FiniteClass, finite_classes(sized(4, quick=2, proof=3)).tuned(no_crosshair=HASHED, effort=0.4)
]
"""Few enough points to try them in every order."""

_POINT_COUNTS = listed(1, sized(16, quick=8, proof=16, deep=33), effort=0.3)
PointCount = Annotated[
    int, large_cases(_POINT_COUNTS, lambda draw: 2 ** draw.towards(1, 6) - 1, turns=6)
]
"""At one below a power of two, the dimension needs every threshold."""


@domain("any rule in the last label and the majority label, which may wait in a round up to {last}")
def _rules(draw: Draw, last: int) -> OnlineRule:
    waits = draw.index(4 if draw.searching else 2) == 1
    return OnlineRule(draw(labellings(4)), draw.index(last + 1) if waits else None)


RULES_WITH_MISTAKE_BOUNDS = claiming(
    _rules(sized(8, quick=1, proof=4)),
    large_cases(indices(sized(12, quick=2, proof=6, deep=40)), near(1_200, 0), turns=3),
).tuned(no_crosshair=COUNTS)

MistakeBound = Annotated[
    int, large_cases(integers(2, sized(7, quick=3, proof=6)), near(25, 2), turns=6)
]
