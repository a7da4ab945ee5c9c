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
_FEW = 100  # cases, which CrossHair may as well take one by one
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
        self.plain = 0  # how many of its choices a solver would take one by one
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

    def index(self, count: int) -> int:
        self.plain += 1
        return super().index(count)

    def following(self) -> list[int] | None:
        """How the next case starts, or None after the last."""
        for place in reversed(range(len(self.highs))):
            if self._choices[place] < self.highs[place]:
                return [*self._choices[:place], self._choices[place] + 1]
        return None


def _descents(claim: Checkable, control: Control | None, scope: Scope) -> list[_Odometer]:
    """The choices of a few random cases. They decide only which engines try a claim."""
    random = Random(0)
    probes = [_Odometer(scope, [], random) for _ in range(_PROBES)]
    token = CURRENT.set(Case())
    try:
        for probe in probes:
            with suppress(Abandoned, Exception):  # a crash is reported by the run itself
                claim.draw(probe, control)
    finally:
        CURRENT.reset(token)
    return probes


def _estimated_size(probes: list[_Odometer]) -> int:
    """Knuth's estimate of the number of leaves in the tree of choices."""
    return sum(probe.width for probe in probes) // len(probes)


def is_a_path_for_each_case(claim: Checkable, scope: Scope) -> bool:
    """Whether it has many cases and no symbolic input, so that a solver would only list them."""
    try:
        probes = _descents(claim, None, scope)
    except _Infinite:
        return False
    is_plain = all(probe.plain == len(probe.highs) for probe in probes)
    return is_plain and not claim.is_unlimited and _estimated_size(probes) > _FEW


def require_few(claim: Checkable, control: Control | None, profile: Profile) -> None:
    """Raise `CannotRun` if the cases look too many to list."""
    try:
        size = _estimated_size(_descents(claim, control, profile.scope))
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
