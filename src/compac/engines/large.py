"""The few large cases that end a random search. Hypothesis draws only a few kilobytes for one."""

from random import Random

from compac.claims.case import Case
from compac.claims.checkable import Checkable, Control
from compac.claims.domains import Draw, recording_of
from compac.engines.search import TOO_LARGE, UNSHARDED, Search, Shard
from compac.support.timeouts import OutOfTime, time_limit

# Bits, and signs. Past these a double, a machine word and a double's exponent are too short.
_WIDTHS = (3_000, -1_100, 54, -65, -54, 65, 1_100, -3_000)
_SECONDS = 30


class _LargeDraw(Draw):
    def __init__(self, key: str, turn: int) -> None:
        super().__init__("large")
        self._random, self._turn = Random(f"{key} {turn}"), turn
        self._first = [_WIDTHS[turn % len(_WIDTHS)]]  # so that a few cases are sure to try each

    def _choose(self, low: int | None, high: int | None) -> int:
        if low is not None and high is not None:
            return self._random.randint(low, high)
        width = self._random.choice(_WIDTHS)
        if self._scope == "large":
            width = self._first.pop() if self._first else width
            size = (1 << abs(width)) + self._random.getrandbits(
                self._random.choice((2, abs(width)))
            )
        else:
            size = self._random.getrandbits(self._random.choice((3, 3, 8, 32)))
        if low is not None:
            return low + size
        return (size if width > 0 else -size) if high is None else high - size

    def _take_turn(self, count: int) -> int:
        self._turn += 1
        return self.integer(self._turn % count, self._turn % count)

    def _take_much(self, count: int) -> int:
        if self._scope != "large":
            return self.index(count)
        return self.integer(count - 1 - count // 8, count - 1)


def _if_feasible(claim: Checkable, draw: Draw, control: Control | None) -> Case | None:
    try:
        with time_limit(_SECONDS):
            case = claim.run(draw, control)
    except OutOfTime:
        return None
    return None if isinstance(case.error, (MemoryError, RecursionError)) else case


def search_large(
    claim: Checkable,
    control: Control | None,
    search: Search,
    count: int,
    key: str,
    shard: Shard = UNSHARDED,
) -> None:
    """Add large cases to a search.

    A claim may be written for small inputs, and try every subset of a list. If a case is too much
    for it, that is said beside the verdict, and the rest are left out.
    """
    for turn in shard.share(count):
        draw = _LargeDraw(key, turn)
        if (case := _if_feasible(claim, draw, control)) is None:
            search.shortfall = TOO_LARGE
            break
        if search.ends_with(case, recording_of(draw)):
            break
