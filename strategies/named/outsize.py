"""Large cases that are built, and not drawn at random, so that their last part decides them."""

from collections.abc import Callable
from typing import TypeVar

from compac.claims.domains import Draw
from compac.kernel.learning.finite import Row
from compac.theory.discrete import Examples

T = TypeVar("T")


def near(high: int, low: int = 1) -> Callable[[Draw], int]:
    """A tail within an eighth of `high`, which shrinks to `low`."""
    return lambda draw: draw.towards(low, high)


def decided_last(draw: Draw, target: Row, *, labels: int = 2, length: int = 1_300) -> Examples:
    """Rounds of every label, on which all hypotheses tie, and then the target's examples."""
    rounds = range(draw.towards(1, max(length // labels, 1)))
    return [*((k % len(target), y) for k in rounds for y in range(labels)), *enumerate(target)]
