"""What the engines have in common: budgets, and the tally of a search."""

import math
import time
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from compac.claims.case import Case
from compac.claims.domains import Recording, Scope
from compac.engines.closest import CloseCalls
from compac.engines.reach import Reach

TOO_LARGE = "a large case took too much time, memory or recursion to finish"

_SAMPLED = 20  # failures of a control that rest on a sample, before no better one is sought


@dataclass(frozen=True)
class Profile:
    """How hard to try. Every budget but the watchdog's is a count, so that verdicts repeat."""

    scope: Scope
    cases: int
    large: int
    enumerated: int
    paths: int
    branches: int
    solving: int  # in z3's units of work
    timeout: float
    proving: int = 1_000_000  # likewise, for each obligation of a proof
    proof_paths: int = 48  # for CrossHair's search of a proof. A control gets a sixth
    deadline: float = math.inf  # on the monotonic clock, for a deep search that was given a time
    last_call: float = math.inf  # likewise, for the solver to give up before the watchdog acts

    @property
    def is_overdue(self) -> bool:
        return time.monotonic() > self.deadline


PROFILES = {
    "quick": Profile("quick", 40, 0, 3_000, 300, 15_000, 20_000_000, 60, proof_paths=12),
    "standard": Profile("standard", 250, 6, 100_000, 3_000, 200_000, 200_000_000, 600),
    "deep": Profile(
        "deep", 2_000, 60, 3_000_000, 50_000, 5_000_000, 3_000_000_000, 3_600, 10**8, 600
    ),
}


class Shard(NamedTuple):
    """One part of a random search. The first also has the pins, controls and other engines."""

    number: int = 0
    of: int = 1

    def share(self, count: int) -> range:
        return range(self.number, count, self.of)


UNSHARDED = Shard()


@dataclass
class Search:
    """What an engine saw of a claim, or of one of its controls.

    `sampled` has the cases that failed after an `every` ran out, which settles nothing.
    """

    is_control: bool
    counts: Counter[str] = field(default_factory=Counter)
    failure: Recording | None = None
    crash: Recording | None = None
    misstep: Recording | None = None
    sampled: list[Recording] = field(default_factory=list)
    exhausted: bool = False
    shortfall: str = ""
    reach: Reach | None = None
    close_calls: CloseCalls = field(default_factory=CloseCalls)

    @property
    def cases(self) -> int:
        return self.counts.total()

    @property
    def is_over(self) -> bool:
        """After a misstep, or a control's crash, it goes on to look for an assertion that fails."""
        is_enough = len(self.sampled) >= _SAMPLED if self.is_control else self.crash is not None
        return self.failure is not None or is_enough

    def ends_with(self, case: Case, recording: Recording) -> bool:
        """Count a case, and say whether the search is over."""
        self.counts[case.status] += 1
        if not self.is_control:
            self.close_calls.add(case)
        if case.error is not None and case.is_sampled:
            self.sampled += [recording] * (case.status == "failed" or not self.is_control)
        elif case.status == "failed":
            self.failure = recording
        elif case.status == "crashed":
            self.crash = self.crash or recording
        elif case.sure_misstep is not None:
            self.misstep = self.misstep or recording
        return self.is_over


class CannotRun(Exception):
    """This engine has to skip this claim. The message is the reason."""
