"""Machines that are built to run for long, in a way that is known without running them."""

from dataclasses import dataclass
from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import HALT, Machine, Move, Recurrence
from compac.strategies import Draw, domain
from compac.strategies.reasons import WHOLE_TABLE


def counter(digits: int, base: int, *, halts: bool) -> Machine:
    """Writes some digits 0, and counts up in them. At the overflow it halts, or starts again.

    The symbol d + 1 is the digit d.
    """
    back, add = digits, digits + 1
    writing = [(Move(1, 1, state + 1),) * (base + 1) for state in range(digits)]
    returning = (Move(0, -1, add), *(Move(symbol, 1, back) for symbol in range(1, base + 1)))
    raised = (Move(symbol + 1, 1, back) for symbol in range(1, base))
    adding = (Move(0, 1, HALT if halts else back), *raised, Move(1, -1, add))
    return Machine((*writing, returning, adding))


def sweeper(cells: int, way: int) -> Machine:
    """Writes a row of ones, walks back over them in one state, and halts at the far end."""
    writing = [(Move(1, way if k + 1 < cells else -way, k + 1),) * 2 for k in range(cells)]
    return Machine((*writing, (Move(1, way, HALT), Move(1, -way, cells))))


def long_count(draw: Draw) -> Machine:
    """It halts after 132,865 steps or, as it shrinks, fewer."""
    return counter(draw.towards(1, 5), 9, halts=True)


def long_sweep(draw: Draw) -> Machine:
    return sweeper(draw.towards(2, 700), draw.choice((1, -1)))


@dataclass(frozen=True)
class Repeater:
    """A machine whose run repeats for a while as `repeat` says, and for ever if it `lasts`."""

    machine: Machine
    repeat: Recurrence
    lasts: bool


def _cycling(digits: int, base: int) -> Repeater:
    """Each digit that changes costs a step out and a step back, and so does the overflow."""
    period = 2 * sum(base**place for place in range(digits + 1))
    return Repeater(counter(digits, base, halts=False), Recurrence(digits, period, 0), True)


def _sweeping(cells: int, way: int) -> Repeater:
    return Repeater(sweeper(cells, way), Recurrence(cells, 1, -way), False)


@domain("a counter of 1 to 3 digits in base 2 or 3, or a walk either way over 3 to 8 ones")
def _repeaters(draw: Draw) -> Repeater:
    if draw.index(2):
        return _cycling(1 + draw.index(3), 2 + draw.index(2))
    return _sweeping(3 + draw.index(6), draw.choice((1, -1)))


BuiltToRepeat = Annotated[
    Repeater,
    large_cases(
        _repeaters().tuned(no_crosshair=WHOLE_TABLE),
        lambda draw: _cycling(draw.towards(1, 5), 8),
        lambda draw: _sweeping(draw.towards(3, 400), 1),
        lambda draw: _sweeping(draw.towards(3, 400), -1),
        turns=6,
    ),
]
