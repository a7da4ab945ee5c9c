"""A fast path proposes, and a proved function of the core checks, within a counted budget."""

from dataclasses import dataclass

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
