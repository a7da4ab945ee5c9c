"""A fast path proposes, and a proved function of the core checks, within a counted budget."""

from collections.abc import Sequence
from dataclasses import dataclass, field

SECOND = 1_000_000
"""Work is counted in units that take about a microsecond, so that no answer depends on a clock."""


class FailedCheck(RuntimeError):
    """A fast path proposed something that the core shows to be wrong. It is a fault in compac."""


@dataclass
class Budget:
    """The work that the checks of one answer may still do. None is no limit."""

    left: int | None = SECOND

    @staticmethod
    def of(certify: bool) -> "Budget":
        """The default, unless the caller wants a certificate at any cost."""
        return Budget(None) if certify else Budget()

    def affords(self, work: int) -> bool:
        """Whether so much is left. If so, it is spent."""
        if self.left is None:
            return True
        if work > self.left:
            return False
        self.left -= work
        return True


def confirm(holds: bool, claimed: str) -> None:
    """Stop an answer whose check has failed. `claimed` is what the fast path said, as a clause."""
    if not holds:
        raise FailedCheck(
            f"a fast path found that {claimed}, and the core's check shows that this is wrong. "
            "It is a fault in compac: please report it, with your input"
        )


@dataclass
class Checks:
    """The budget of an answer that has several parts, and a clause for each that is unconfirmed."""

    budget: Budget
    unconfirmed: list[str] = field(default_factory=list)

    def leave(self, clause: str) -> None:
        if clause not in self.unconfirmed:
            self.unconfirmed.append(clause)

    def skip(self, part: str) -> None:
        """For a part whose check didn't start, or didn't end."""
        why = "the core couldn't settle it within its fuel"
        if self.budget.left is not None:
            why = "its check is past the budget, which --certify lifts"
        self.leave(f"{part} rests on the search, as {why}")

    def affords(self, work: int, part: str) -> bool:
        """Whether the check of a part may run. If not, that part is skipped."""
        is_affordable = self.budget.affords(work)
        if not is_affordable:
            self.skip(part)
        return is_affordable


def standing(unconfirmed: Sequence[str]) -> str:
    """What follows the word "Certified"."""
    return f"no: {'; '.join(unconfirmed)}" if unconfirmed else "yes, by the core"
