"""Certificates that a machine never halts.

Statement: a recurrence holds for a machine just if, from its start, the states and the symbols read
on the blank tape repeat for ever with its period and its shift. Such a run never halts. With enough
fuel, marking the steps $0, 1, 2, 4, ...$ finds a recurrence whenever there is one.

Why: if a period ends in the state that it began in, and all that the head can reach looks as it
did, then the next period repeats it. Some mark comes after the start of the recurrence, and stays
for longer than its period.

Not checked: machines with more than three states, but for two families that are built to repeat.
"For ever" is seen on a finite run, since with two or three states a machine that halts does so
within 6 or 21 steps. That is a published theorem.

Source: the running times are due to Radó (1962) and Lin (1963), as reported in mxdys's Coq-BB5,
which proves them again. The exact fuel is our own.

Uses: machine_laws
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from compac.claims import claim, telling
from compac.kernel import Done, Machine, Outcome, Pending, Recurrence, find_recurrence
from compac.strategies import Draw, counts, domain, large_cases, normal_form_machines, sized
from compac.strategies.computability import counting_machine, sweeping_machine
from compac.strategies.reference.machines import simulate, watch_for_repeats

Find: TypeAlias = Callable[[Machine, int], Outcome[Recurrence]]
SmallMachine = Annotated[Machine, normal_form_machines(sized(3, proof=2))]


@claim(of=Recurrence.holds_for)
def recurrence_holds_iff_run_repeats(
    holds: Callable[[Recurrence, Machine], bool],
    machine: SmallMachine,
    last: Annotated[int, counts(sized(6, proof=8), sized(10, proof=8))],
) -> None:
    """A recurrence that ends its first period by step `last` holds for a machine just if the run
    repeats from its start with its period and its shift. So none holds for a machine that halts."""
    history, repeats = watch_for_repeats(machine, last), False
    heads = [head for _, _, head in history.moments] + [0] * last
    for start, period in ((s, p) for s in range(last) for p in range(1, last - s + 1)):
        drift, moved = history.drift(start, period), heads[start + period] - heads[start]
        repeats |= drift is not None
        assert holds(Recurrence(start, period, moved), machine) == (drift is not None)
        assert drift is None or not holds(Recurrence(start, period, drift + 1), machine)
    telling(repeats or history.halted)


@recurrence_holds_iff_run_repeats.control
def trusts_two_equal_periods(recurrence: Recurrence, machine: Machine) -> bool:
    """Sees the second period repeat the first, and forgets what lies ahead of a drifting head."""
    history = simulate(machine.rows, recurrence.start + 2 * recurrence.period + 1)
    return history.drift(recurrence.start, recurrence.period) == recurrence.shift


# One of the few machines whose first repeat doesn't last, and its mirror image.
recurrence_holds_iff_run_repeats.pin(machine=Machine.parse("1RB1RZ_0RC1RZ_1LC0RC"), last=6)
recurrence_holds_iff_run_repeats.pin(machine=Machine.parse("1LB1RZ_0LC1RZ_1RC0LC"), last=6)


def last_mark(step: int) -> int:
    """The greatest of 0, 1, 2, 4, ... that is below `step`."""
    return (1 << (step - 1).bit_length()) // 2


@claim(of=find_recurrence)
def search_answers_at_first_period_since_mark(
    find: Find,
    machine: SmallMachine,
    fuel: Annotated[int, counts(sized(8, proof=24), sized(32, proof=24))],
) -> None:
    """The search for a recurrence answers at the first step that ends a true period since the last
    mark, and no sooner."""
    history = watch_for_repeats(machine, fuel)
    expected: Outcome[Recurrence] = Pending()
    for step in range(1, fuel + 1):
        mark = last_mark(step)
        if (drift := history.drift(mark, step - mark)) is not None:
            expected = Done(Recurrence(mark, step - mark, drift))
            assert (find(machine, step - 1), find(machine, step)) == (Pending(), expected)
            break
    telling(isinstance(expected, Done) or history.halted)
    assert find(machine, fuel) == expected


@search_answers_at_first_period_since_mark.control
def waits_for_the_same_configuration(machine: Machine, fuel: int) -> Outcome[Recurrence]:
    """Looks for cycles in place, and misses each one that drifts."""
    tried = (Recurrence(last_mark(k), k - last_mark(k), 0) for k in range(1, fuel + 1))
    return next((Done(found) for found in tried if found.holds_for(machine)), Pending())


# Long repeats, which are known from how a machine is built.


@dataclass(frozen=True)
class Repeater:
    """A machine whose run repeats for a while as `repeat` says, and for ever if it `lasts`."""

    machine: Machine
    repeat: Recurrence
    lasts: bool


def cycling(digits: int, base: int) -> Repeater:
    """A counter that starts again. Each change of a digit, and the overflow, costs two steps."""
    period = 2 * sum(base**place for place in range(digits + 1))
    machine = counting_machine(digits, base, halts=False)
    return Repeater(machine, Recurrence(digits, period, 0), lasts=True)


def sweeping(cells: int, way: int) -> Repeater:
    """A walk back over a row of ones, which ends in a halt."""
    return Repeater(sweeping_machine(cells, way), Recurrence(cells, 1, -way), lasts=False)


@domain("a counter of 1 to 3 digits in base 2 or 3, or a walk either way over 3 to 8 ones")
def repeaters(draw: Draw) -> Repeater:
    if draw.index(2):
        return cycling(1 + draw.index(3), 2 + draw.index(2))
    return sweeping(3 + draw.index(6), draw.choice((1, -1)))


REPEATERS = large_cases(
    repeaters(),
    lambda draw: cycling(draw.towards(1, 5), 8),
    lambda draw: sweeping(draw.towards(3, 400), 1),
    lambda draw: sweeping(draw.towards(3, 400), -1),
    turns=6,
)


@claim(of=find_recurrence, no_crosshair="it reads a machine's whole table")
def repeat_is_certified_iff_it_lasts(find: Find, built: Annotated[Repeater, REPEATERS]) -> None:
    """A counter that starts again has a recurrence, which is found one period after the first mark
    that is past its start and stays for a period. A walk over ones that ends in a halt has none."""
    machine, repeat = built.machine, built.repeat
    assert repeat.holds_for(machine) == built.lasts
    if built.lasts:
        mark = 2 * last_mark(max(repeat.start, repeat.period))
        assert find(machine, mark + repeat.period) == Done(Recurrence(mark, repeat.period, 0))
    else:
        assert find(machine, 4 * repeat.start) == Pending()


@repeat_is_certified_iff_it_lasts.control
def never_moves_the_mark(machine: Machine, fuel: int) -> Outcome[Recurrence]:
    """Compares each step with the start, and misses a run that takes a while to settle."""
    moments = simulate(machine.rows, fuel + 1).moments
    tried = (Recurrence(0, k, head) for k, (_, _, head) in enumerate(moments) if k > 0)
    return next((Done(found) for found in tried if found.holds_for(machine)), Pending())
