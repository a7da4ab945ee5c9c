"""Runs from the blank tape that repeat for ever.

Statement: a run repeats from some step with some period just if, one period later, the state is
back and all that the head can ever reach looks as it did, but for a shift. Such a run never halts,
and each period adds as many non-blank cells.

Why: two configurations that look alike make the same move, and then look alike again. Conversely, a
cell at which they differ is never read, so the head neither visits it nor drifts past it.

Not checked: nothing.

Source: such cycles are Lin's (1963), as used by busy-beaver hunters. The converse is our own.

Uses: turing_machines
"""

from collections.abc import Callable

from compac.claims import assume, by_induction, every, lemma, some, steps, unfold, use
from compac.kernel import HALT, NATURALS, Machine
from compac.theorems.lemmas.turing_machines import (
    AnyMachine,
    Time,
    after,
    blanks_count_for_nothing,
    halted_machine_stays,
    is_well_formed,
    nonblank,
    run_is_defined,
    run_stays_in_the_table,
    run_steps,
    well_formed_machine_has_a_move,
)


def head(machine: Machine, t: int) -> int:
    return after(machine, (), t).head


def drift(machine: Machine, t: int, period: int) -> int:
    return head(machine, t + period) - head(machine, t)


def comes_again(machine: Machine, t: int, period: int, shift: int) -> bool:
    """Whether a step is taken at t, and one period later in the same state, on the same symbol,
    and so many cells further right."""
    now, later = after(machine, (), t), after(machine, (), t + period)
    is_alike = now.state == later.state and now.read == later.read
    return now.state != HALT and is_alike and later.head == now.head + shift


def repeats(machine: Machine, start: int, period: int) -> bool:
    """Whether each step from `start` on comes again, always with the same shift."""
    shift = drift(machine, start, period)
    return all(comes_again(machine, t, period, shift) for t in every(NATURALS) if t >= start)


@lemma(of=comes_again, using=[run_is_defined])
def coming_again_is_defined(
    comes_again: Callable[[Machine, int, int, int], bool],
    machine: AnyMachine,
    t: Time,
    period: Time,
    shift: Time,
) -> None:
    """It is true or false."""
    comes_again(machine, t, period, shift)


@lemma(of=repeats, using=[run_is_defined, coming_again_is_defined])
def repeating_is_defined(
    repeats: Callable[[Machine, int, int], bool], machine: AnyMachine, start: Time, period: Time
) -> None:
    """It is true or false."""
    repeats(machine, start, period)


DEFINED = (run_is_defined, well_formed_machine_has_a_move, repeating_is_defined)
"""The contracts that let a proof speak of runs that repeat."""


@lemma(using=[*DEFINED, coming_again_is_defined])
def each_step_comes_again(machine: AnyMachine, start: Time, period: Time, t: Time) -> None:
    """The definition, at one step. So a run that repeats does so from any later start."""
    assume(0 <= start <= t and repeats(machine, start, period))
    now, later = after(machine, (), t), after(machine, (), t + period)
    with steps():
        unfold(repeats, machine, start, period)
        unfold(repeats, machine, t, period)
        unfold(comes_again, machine, t, period, drift(machine, start, period))
    assert HALT != now.state == later.state and now.read == later.read
    assert drift(machine, t, period) == drift(machine, start, period)
    assert repeats(machine, t, period)


@lemma(using=DEFINED)
def repeating_run_never_halts(machine: AnyMachine, start: Time, period: Time, t: Time) -> None:
    """If a run repeats, then it has not halted at any step."""
    assume(is_well_formed(machine) and min(start, t) >= 0)
    with steps():
        if repeats(machine, start, period):
            use(each_step_comes_again, machine, start, period, max(start, t))
            use(halted_machine_stays, machine, (), t, max(start, t))
    assert not repeats(machine, start, period) or after(machine, (), t).state != HALT


# How to tell from one period.


def spans(machine: Machine, start: int, period: int, left: int, right: int) -> bool:
    """Whether these are the ends of what the head visits in a period."""
    times = range(start, start + period + 1)
    return (
        all(left <= head(machine, t) <= right for t in times)
        and any(head(machine, t) == left for t in times)
        and any(head(machine, t) == right for t in times)
    )


def is_in_reach(p: int, shift: int, left: int, right: int) -> bool:
    """Whether a cell is between two ends, or lies ahead of a drift."""
    return (shift < 0 or left <= p) and (shift > 0 or p <= right)


def cell_comes_again(machine: Machine, t: int, period: int, shift: int, p: int) -> bool:
    return after(machine, (), t).cell(p) == after(machine, (), t + period).cell(p + shift)


def looks_the_same(machine: Machine, t: int, period: int, left: int, right: int) -> bool:
    """Whether a period later the state is back, and all that is in reach is there, shifted."""
    shift = drift(machine, t, period)
    return HALT != after(machine, (), t).state == after(machine, (), t + period).state and all(
        cell_comes_again(machine, t, period, shift, p)
        for p in every(int)
        if is_in_reach(p, shift, left, right)
    )


@lemma(using=[*DEFINED, coming_again_is_defined])
def repeats_iff_it_looks_the_same(
    machine: AnyMachine, start: Time, period: Time, left: Time, right: Time
) -> None:
    """A run repeats for ever just if its first period ends looking as it began."""
    assume(is_well_formed(machine) and start >= 0 and period > 0)
    assume(spans(machine, start, period, left, right))
    with steps():
        shift, times = drift(machine, start, period), range(start, start + period + 1)
        if repeats(machine, start, period):
            use(each_step_comes_again, machine, start, period, start)
            at_left = some(t for t in times if head(machine, t) == left)
            at_right = some(t for t in times if head(machine, t) == right)
            for p in every(int):
                if not cell_comes_again(machine, start, period, shift, p):
                    use(head_avoids_a_difference, machine, start, period, p, at_left)
                    use(head_avoids_a_difference, machine, start, period, p, at_right)
                    use(head_drifts_from_a_difference, machine, start, period, p, start)
                    assert not is_in_reach(p, shift, left, right)
        else:
            unfold(repeats, machine, start, period)
            odd = some(
                t
                for t in every(NATURALS)
                if t >= start and not comes_again(machine, t, period, shift)
            )
            unfold(comes_again, machine, odd, period, shift)
            if looks_the_same(machine, start, period, left, right):
                use(it_goes_on_looking_the_same, machine, start, period, left, right, odd)
    assert repeats(machine, start, period) == looks_the_same(machine, start, period, left, right)


@lemma(using=DEFINED, decreases=lambda machine, start, period, left, right, t: t)
def it_goes_on_looking_the_same(
    machine: AnyMachine, start: Time, period: Time, left: Time, right: Time, t: Time
) -> None:
    """If the first period ends looking as it began, so does each later one, with the same shift.
    The head stays in reach."""
    assume(is_well_formed(machine) and 0 <= start <= t and period > 0)
    assume(all(left <= head(machine, u) <= right for u in range(start, start + period + 1)))
    assume(looks_the_same(machine, start, period, left, right))
    shift = drift(machine, start, period)
    with steps():
        if t > start + period:
            use(it_goes_on_looking_the_same, machine, start, period, left, right, t - period)
        else:
            use(halted_machine_stays, machine, (), t, start + period)
        assert after(machine, (), t).state != HALT
        assert is_in_reach(head(machine, t), shift, left, right)
        if t > start:
            use(it_goes_on_looking_the_same, machine, start, period, left, right, t - 1)
            use(one_step_keeps_the_look, machine, t - 1, period, left, right)
    assert is_in_reach(head(machine, t), shift, left, right) and drift(machine, t, period) == shift
    assert looks_the_same(machine, t, period, left, right)


@lemma(using=DEFINED)
def one_step_keeps_the_look(
    machine: AnyMachine, t: Time, period: Time, left: Time, right: Time
) -> None:
    """Two configurations that look the same make the same move."""
    shift = drift(machine, t, period)
    assume(is_well_formed(machine) and t >= 0 and period > 0)
    assume(is_in_reach(head(machine, t), shift, left, right))
    assume(
        looks_the_same(machine, t, period, left, right) and after(machine, (), t + 1).state != HALT
    )
    with steps():
        assert after(machine, (), t).read == after(machine, (), t + period).read
        use(run_steps, machine, (), t)
        use(run_steps, machine, (), t + period)
    assert drift(machine, t + 1, period) == shift
    assert looks_the_same(machine, t + 1, period, left, right)


@lemma(using=DEFINED, decreases=lambda machine, start, period, p, t: t)
def head_avoids_a_difference(
    machine: AnyMachine, start: Time, period: Time, p: Time, t: Time
) -> None:
    """If a run repeats and a cell doesn't, that cell stays so, and the head keeps to one side."""
    shift = drift(machine, start, period)
    assume(is_well_formed(machine) and 0 <= start <= t and period > 0)
    assume(repeats(machine, start, period))
    assume(not cell_comes_again(machine, start, period, shift, p))
    with steps():
        use(each_step_comes_again, machine, start, period, t)
        if t > start:
            use(head_avoids_a_difference, machine, start, period, p, t - 1)
            use(each_step_comes_again, machine, start, period, t - 1)
            use(run_steps, machine, (), t - 1)
            use(run_steps, machine, (), t - 1 + period)
    assert not cell_comes_again(machine, t, period, shift, p)
    assert head(machine, t) != p and (head(machine, t) < p) == (head(machine, start) < p)


@lemma(using=DEFINED, decreases=lambda machine, start, period, p, t: abs(p - head(machine, t)))
def head_drifts_from_a_difference(
    machine: AnyMachine, start: Time, period: Time, p: Time, t: Time
) -> None:
    """If a run repeats and a cell doesn't, that cell is not ahead of the drift."""
    shift = drift(machine, start, period)
    assume(is_well_formed(machine) and 0 <= start <= t and period > 0)
    assume(repeats(machine, start, period))
    assume(not cell_comes_again(machine, start, period, shift, p))
    is_ahead = shift > 0 if head(machine, start) < p else shift < 0
    with steps():
        if is_ahead:
            use(each_step_comes_again, machine, start, period, t)
            use(head_avoids_a_difference, machine, start, period, p, t)
            use(head_avoids_a_difference, machine, start, period, p, t + period)
            use(head_drifts_from_a_difference, machine, start, period, p, t + period)
    assert not is_ahead


@lemma(using=DEFINED)
def what_one_period_shows(
    machine: AnyMachine, start: Time, period: Time, left: Time, right: Time
) -> None:
    """A period ends in a halt, and then none repeats. Or else its looks say whether it does."""
    assume(is_well_formed(machine) and min(start, period) >= 0)
    assume(spans(machine, start, period, left, right))
    with steps():
        for other in every(NATURALS):
            use(repeating_run_never_halts, machine, start, other, start + period)
        if period > 0:
            use(repeats_iff_it_looks_the_same, machine, start, period, left, right)
    if after(machine, (), start + period).state == HALT:
        assert all(not repeats(machine, start, other) for other in every(NATURALS))
    elif period > 0:
        is_the_same = looks_the_same(machine, start, period, left, right)
        assert repeats(machine, start, period) == is_the_same


# The cells that are not blank.


@lemma(using=DEFINED)
def step_changes_one_cell(machine: AnyMachine, t: Time) -> None:
    """A step changes the count of non-blank cells by what it does to the one under the head."""
    assume(is_well_formed(machine) and t >= 0)
    now, then = after(machine, (), t), after(machine, (), t + 1)
    gain = (then.cell(now.head) != 0) - (now.read != 0)
    with steps():
        use(run_stays_in_the_table, machine, (), t)
        use(run_steps, machine, (), t)
        use(blanks_count_for_nothing, now.cell, -t - 1, -t, t, t + 1)
        assert by_induction(
            lambda n: (
                sum(then.cell(p) != 0 for p in range(-t - 1, n - t - 1))
                == sum(now.cell(p) != 0 for p in range(-t - 1, n - t - 1))
                + (gain if now.head < n - t - 1 else 0)
            ),
            2 * t + 2,
        )
    assert nonblank(machine, t + 1) == nonblank(machine, t) + gain


@lemma(using=DEFINED, decreases=lambda machine, start, period, t: t)
def each_period_gains_alike(machine: AnyMachine, start: Time, period: Time, t: Time) -> None:
    """In a run that repeats, any period adds as many non-blank cells as the first."""
    assume(is_well_formed(machine) and 0 <= start <= t and period > 0)
    assume(repeats(machine, start, period))
    with steps():
        if t > start:
            use(each_period_gains_alike, machine, start, period, t - 1)
            use(each_step_comes_again, machine, start, period, t - 1)
            for u in (t - 1, t - 1 + period):
                use(run_steps, machine, (), u)
                use(step_changes_one_cell, machine, u)
    first = nonblank(machine, start + period) - nonblank(machine, start)
    assert nonblank(machine, t + period) - nonblank(machine, t) == first


@lemma(using=DEFINED, decreases=lambda machine, start, period, t, count: count)
def periods_add_up(machine: AnyMachine, start: Time, period: Time, t: Time, count: Time) -> None:
    """So several periods add that many times as much."""
    assume(is_well_formed(machine) and 0 <= start <= t and period > 0 and count >= 0)
    assume(repeats(machine, start, period))
    with steps():
        if count > 0:
            use(periods_add_up, machine, start, period, t + period, count - 1)
            use(each_period_gains_alike, machine, start, period, t)
    first = nonblank(machine, start + period) - nonblank(machine, start)
    assert nonblank(machine, t + count * period) == nonblank(machine, t) + count * first
