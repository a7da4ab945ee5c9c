"""Full enumeration of a finite domain."""

from contextlib import suppress
from math import log10
from random import Random

from compac.claims.case import CURRENT, Abandoned, Case
from compac.claims.checkable import Checkable, Control
from compac.claims.domains import Draw, Scope, recording_of
from compac.engines.reach import Reach
from compac.engines.search import CannotRun, Profile, Search

_PROBES = 24
_ENDLESS = "its inputs are infinitely many"


class _Infinite(BaseException):
    """A draw with no end to its range."""


class _Odometer(Draw):
    """Follows `start`, and then takes the lowest value each time, or a random one."""

    def __init__(self, scope: Scope, start: list[int], random: Random | None = None) -> None:
        super().__init__(scope)
        self._start, self._random = start, random
        self.highs: list[int] = []
        self.width = 1
        self.is_endless = False  # kept here, since a claim that draws as it runs can catch anything

    def _choose(self, low: int | None, high: int | None) -> int:
        if low is None or high is None:
            self.is_endless = True
            raise _Infinite
        place = len(self.highs)
        self.highs.append(high)
        if self._random is not None:
            self.width *= high - low + 1
            return self._random.randint(low, high)
        return self._start[place] if place < len(self._start) else low

    def following(self) -> list[int] | None:
        """How the next case starts, or None after the last."""
        for place in reversed(range(len(self.highs))):
            if self._choices[place] < self.highs[place]:
                return [*self._choices[:place], self._choices[place] + 1]
        return None


def _estimated_size(claim: Checkable, control: Control | None, scope: Scope) -> int:
    """Knuth's estimate of a tree's leaves, from random descents. It decides only whether to try."""
    random, total = Random(0), 0
    token = CURRENT.set(Case())
    try:
        for _ in range(_PROBES):
            probe = _Odometer(scope, [], random)
            with suppress(Abandoned, Exception):  # a crash is reported by the run itself
                claim.draw(probe, control)
            total += probe.width
    finally:
        CURRENT.reset(token)
    return total // _PROBES


def require_few(claim: Checkable, control: Control | None, profile: Profile) -> None:
    """Raise `CannotRun` if the cases look too many to list."""
    try:
        size = _estimated_size(claim, control, profile.scope)
    except _Infinite:
        raise CannotRun(_ENDLESS) from None
    if size > 2 * profile.enumerated:
        raise CannotRun(f"about 10^{log10(size):.0f} cases are too many to list")


def enumerate_cases(claim: Checkable, control: Control | None, profile: Profile) -> Search:
    search, reach = Search(control is not None), Reach(claim, control is None)
    try:
        require_few(claim, control, profile)
        start: list[int] | None = []
        while start is not None and search.cases < profile.enumerated and not profile.is_overdue:
            odometer = _Odometer(profile.scope, start)
            case = claim.run(odometer, control)
            if odometer.is_endless:
                raise _Infinite
            if search.ends_with(case, recording_of(odometer)):
                return search
            reach.add_case(odometer, case)
            start = odometer.following()
    except _Infinite:
        raise CannotRun(_ENDLESS) from None
    search.exhausted, search.reach = start is None, reach
    if not search.exhausted:
        search.shortfall = "the budget ended before the cases did"
    return search
