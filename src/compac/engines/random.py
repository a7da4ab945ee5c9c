"""Random search, with Hypothesis."""

from contextlib import suppress

from compac.claims.case import Case
from compac.claims.checkable import Checkable, Control
from compac.claims.domains import Draw, Recording, recording_of
from compac.engines.search import Search
from compac.strategies.bridge import explore


class _Over(BaseException):
    """Leaves Hypothesis at the first failure. One shrinker serves all the engines."""


def search_randomly(
    claim: Checkable, control: Control | None, search: Search, cases: int, key: str
) -> list[Recording]:
    """Add up to `cases` cases to a search, and return them. The same key gives the same cases."""
    seen: list[Recording] = []

    def run(draw: Draw) -> tuple[Case, Recording]:
        return claim.run(draw, control), recording_of(draw)

    def visit(ran: tuple[Case, Recording]) -> None:
        seen.append(ran[1])
        if search.ends_with(*ran):
            raise _Over

    with suppress(_Over):
        explore(run, visit, cases, key)
    return seen


def warm_up() -> None:
    """Have Hypothesis do the importing that it leaves until its first run."""
    explore(lambda draw: draw.integer(), lambda _: None, 2, "")
