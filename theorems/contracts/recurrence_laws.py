"""Certificates that a machine never halts.

Statement: a recurrence holds for a machine just if, from its start, the states and the symbols read
on the blank tape repeat for ever with its period and its shift. Such a run never halts, and two
short runs give its count of non-blank cells at any step. Marking the steps $0, 1, 2, 4, ...$ finds
the first period that ends before the mark moves on, so enough fuel finds a recurrence whenever
there is one. A run never leaves a closed set of states and symbols.

Why: a run repeats just if one period ends looking as it began, which is what the kernel compares.

Not checked: nothing.

Source: the search is Brent's. The exact fuel is our own.

Uses: machine_laws, repeating_runs
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, by_induction, every, lemma, proof, some, steps, use
from compac.kernel import (
    HALT,
    NATURALS,
    Done,
    Machine,
    Outcome,
    Recurrence,
    Run,
    find_recurrence,
)
from compac.kernel.computability.machines import Tape
from compac.kernel.computability.recurrence import (
    by_recurrence,
    first_recurrence,
    is_closed,
    looks_alike,
)
from compac.strategies import Draw, counts, domain
from compac.theorems.contracts.machine_laws import (
    run_reports_the_configuration,
    shows,
    tape_is_the_configuration,
)
from compac.theorems.lemmas import power_monotone_exponent
from compac.theorems.lemmas.repeating_runs import (
    DEFINED,
    comes_again,
    drift,
    each_period_gains_alike,
    is_in_reach,
    periods_add_up,
    repeating_run_never_halts,
    repeats,
    spans,
    what_one_period_shows,
)
from compac.theorems.lemmas.turing_machines import (
    AnyMachine,
    Configuration,
    Time,
    after,
    is_well_formed,
    move_stays_in_the_table,
    nonblank,
    run_starts,
    run_steps,
)


@domain("any start to 3, period to 3, and shift from -2 to 2")
def recurrences(draw: Draw) -> Recurrence:
    return Recurrence(draw.index(4), 1 + draw.index(3), draw.integer(-2, 2))


AnyRecurrence: TypeAlias = Annotated[Recurrence, recurrences()]
DRIFTER = Machine.parse("1RA1RZ")


def describes(recurrence: Recurrence, machine: Machine) -> bool:
    """Whether the run from the blank tape repeats for ever as a recurrence says."""
    start, period = recurrence.start, recurrence.period
    return recurrence.shift == drift(machine, start, period) and repeats(machine, start, period)


# The comparison, and the loop that makes it.


@lemma(of=looks_alike)
def comparison_covers_all_in_reach(
    looks_alike: Callable[[Tape, Callable[[int], int], int, int, int], bool],
    mark: Tape,
    cell: Callable[[int], int],
    shift: int,
    left: Time,
    right: Time,
) -> None:
    """If only cells between two ends have changed since a mark, then to compare finitely many is to
    compare all that are in reach."""
    assume(left <= mark.head <= right)
    assume(all(cell(p) == mark.cell(p) for p in every(int) if not left <= p <= right))
    assert looks_alike(mark, cell, shift, left, right) == all(
        mark.cell(p) == cell(p + shift) for p in every(int) if is_in_reach(p, shift, left, right)
    )


@lemma(using=[comparison_covers_all_in_reach])
def comparison_is_of_the_cells(
    mark: Tape,
    cell: Callable[[int], int],
    shift: int,
    left: Time,
    right: Time,
    marked: Configuration,
    now: Configuration,
) -> None:
    """The same, of the two configurations that are shown."""
    assume(left <= mark.head <= right and shows(mark, marked))
    assume(all(now.cell(p) == cell(p) for p in every(int)))
    assume(all(now.cell(p) == marked.cell(p) for p in every(int) if not left <= p <= right))
    with steps():
        if not looks_alike(mark, cell, shift, left, right):
            in_reach = (p for p in every(int) if is_in_reach(p, shift, left, right))
            odd = some(p for p in in_reach if mark.cell(p) != cell(p + shift))
            assert marked.cell(odd) != now.cell(odd + shift)
    assert looks_alike(mark, cell, shift, left, right) == all(
        marked.cell(p) == now.cell(p + shift)
        for p in every(int)
        if is_in_reach(p, shift, left, right)
    )


@lemma(
    of=first_recurrence, using=[*DEFINED, tape_is_the_configuration, comparison_covers_all_in_reach]
)
def first_recurrence_is_the_shortest(
    first_recurrence: Callable[[Machine, int, int, int], Recurrence | None],
    machine: AnyMachine,
    start: Time,
    least: Time,
    most: Time,
) -> None:
    """It gives the shortest period in its range with which the run repeats, if there is one."""
    assume(is_well_formed(machine) and start >= 0 and least >= 1)
    found = first_recurrence(machine, start, least, most)
    end = most + 1 if found is None else found.period
    assert all(not repeats(machine, start, period) for period in range(least, end))
    if found is not None:
        assert found.start == start and least <= found.period <= most
        assert describes(found, machine)


@first_recurrence_is_the_shortest.invariant(decreases=lambda most, period: most - period)
def run_since_the_mark(
    machine: Machine,
    start: int,
    cells: list[int],
    state: int,
    head: int,
    first: int,
    period: int,
    left: int,
    right: int,
    done: int,
) -> bool:
    use(run_steps, machine, (), start + done)
    marked, now = after(machine, (), start), after(machine, (), start + done)
    return (
        period == done
        and shows(Tape(state, head, done, first, tuple(cells)), now)
        and spans(machine, start, done, left, right)
        and all(now.cell(p) == marked.cell(p) for p in every(int) if not left <= p <= right)
    )


@first_recurrence_is_the_shortest.invariant()
def no_period_so_far(
    machine: Machine,
    start: int,
    least: int,
    mark: Tape,
    cell: Callable[[int], int],
    head: int,
    left: int,
    right: int,
    done: int,
) -> bool:
    marked, now = after(machine, (), start), after(machine, (), start + done)
    use(comparison_is_of_the_cells, mark, cell, head - mark.head, left, right, marked, now)
    use(what_one_period_shows, machine, start, done, left, right)
    return all(not repeats(machine, start, period) for period in range(least, done))


# The checker.


@proof(of=Recurrence.holds_for, using=[*DEFINED, first_recurrence_is_the_shortest])
def recurrence_holds_iff_run_repeats(
    holds: Callable[[Recurrence, Machine], bool], recurrence: AnyRecurrence, machine: AnyMachine
) -> None:
    """A recurrence holds for a machine just if the run repeats for ever from its start, with its
    period and its shift. The machine then never halts."""
    assume(is_well_formed(machine) and recurrence.start >= 0 and recurrence.period > 0)
    passes = holds(recurrence, machine)
    assert passes == describes(recurrence, machine)
    with steps():
        for t in every(NATURALS):
            use(repeating_run_never_halts, machine, recurrence.start, recurrence.period, t)
    assert not passes or all(after(machine, (), t).state != HALT for t in every(NATURALS))


@recurrence_holds_iff_run_repeats.control
def trusts_two_equal_periods(recurrence: Recurrence, machine: Machine) -> bool:
    """Sees the second period repeat the first, and forgets what lies ahead of a drifting head."""
    start, period = recurrence.start, recurrence.period
    return all(
        comes_again(machine, t, period, recurrence.shift) for t in range(start, start + period + 1)
    )


# One of the few machines whose first repeat doesn't last, and one that drifts from the start.
recurrence_holds_iff_run_repeats.pin(
    recurrence=Recurrence(4, 1, -1), machine=Machine.parse("1RB1RZ_1RC1RZ_1RD1RZ_1LE1RZ_1RZ1LE")
)
recurrence_holds_iff_run_repeats.pin(recurrence=Recurrence(0, 1, 1), machine=DRIFTER)


@proof(
    of=by_recurrence, using=[*DEFINED, tape_is_the_configuration, recurrence_holds_iff_run_repeats]
)
def recurrence_gives_any_later_run(
    by_recurrence: Callable[[Machine, Recurrence, int], Run],
    machine: AnyMachine,
    recurrence: AnyRecurrence,
    fuel: Time,
) -> None:
    """From a recurrence that holds, and has started, come the steps and the non-blank cells of the
    whole run."""
    start, period = recurrence.start, recurrence.period
    assume(is_well_formed(machine) and 0 <= start <= fuel and period > 0)
    assume(recurrence.holds_for(machine), "the recurrence holds")
    ran = by_recurrence(machine, recurrence, fuel)
    with steps():
        periods = (fuel - start) // period
        early = fuel - periods * period
        use(run_reports_the_configuration, machine, early)
        use(run_reports_the_configuration, machine, early + period)
        use(each_period_gains_alike, machine, start, period, early)
        use(periods_add_up, machine, start, period, early, periods)
    assert not ran.halted and ran.steps == fuel and ran.nonblank == nonblank(machine, fuel)


recurrence_gives_any_later_run.without("the recurrence holds", "The machine may do otherwise.")
recurrence_gives_any_later_run.pin(machine=DRIFTER, recurrence=Recurrence(0, 2, 2), fuel=5)


# The search.


def marked_step(k: int) -> int:
    """0, 1, 2, 4, ..."""
    return 0 if k == 0 else 1 << (k - 1)


@proof(of=find_recurrence, using=[*DEFINED, first_recurrence_is_the_shortest])
def search_answers_at_first_period_since_mark(
    find: Callable[[Machine, int], Outcome[Recurrence]],
    machine: AnyMachine,
    fuel: Time,
    k: Annotated[int, counts(0, 3)],
    period: Time,
) -> None:
    """What the search finds is true. It starts at a mark, and its period ends within the fuel and
    by the next mark. If any period does so, the search finds one that ends no later."""
    assume(is_well_formed(machine) and min(fuel, k) >= 0)
    found, mark = find(machine, fuel), marked_step(k)
    if isinstance(found, Done):
        start, length = found.value.start, found.value.period
        assert 0 < length <= min(max(start, 1), fuel - start)
        assert describes(found.value, machine)
        assert any(start == marked_step(j) for j in every(NATURALS))
    if 0 < period <= min(max(mark, 1), fuel - mark) and repeats(machine, mark, period):
        assert isinstance(found, Done) and found.value.start + found.value.period <= mark + period


@search_answers_at_first_period_since_mark.invariant(decreases=lambda fuel, mark: fuel - mark)
def marks_so_far(machine: Machine, fuel: int, mark: int, done: int, k: int, period: int) -> bool:
    use(marks_grow, done, k)
    is_due = 0 < period <= min(max(marked_step(k), 1), fuel - marked_step(k))
    return mark == marked_step(done) and (
        k >= done or not is_due or not repeats(machine, marked_step(k), period)
    )


@search_answers_at_first_period_since_mark.control
def finishes_the_round(machine: Machine, fuel: int) -> Outcome[Recurrence]:
    """Looks at the fuel only when the mark moves, and so runs over."""
    return find_recurrence(machine, fuel + fuel % 2)


search_answers_at_first_period_since_mark.pin(
    machine=Machine.parse("0RB1RZ_0LA1RZ"), fuel=3, k=0, period=0
)
search_answers_at_first_period_since_mark.pin(
    machine=Machine.parse("1RB1RZ_1RB1RZ"), fuel=2, k=1, period=1
)


@lemma
def marks_grow(j: Time, k: Time) -> None:
    """A later mark is at least twice as far on."""
    assume(min(j, k) >= 0)
    with steps():
        if j < k:
            use(power_monotone_exponent, 2, j, k - 1)
    assert k <= j or marked_step(k) >= max(2 * marked_step(j), 1)


# No halting move can be reached.

Some: TypeAlias = tuple[Annotated[int, counts(0, 2)], ...]


@proof(of=is_closed, using=DEFINED)
def run_stays_in_a_closed_set(
    is_closed: Callable[[Machine, Some, Some], bool],
    machine: AnyMachine,
    states: Some,
    symbols: Some,
    t: Time,
) -> None:
    """Some rows and columns pass just if they have the first move, and each of their moves writes
    one of those symbols and enters one of those states. The machine then never halts."""
    assume(is_well_formed(machine) and t >= 0)
    rows = machine.rows
    with steps():
        for state in states:
            if 0 <= state < len(rows):
                use(move_stays_in_the_table, machine, state, 0)

    def leads_inside(state: int, symbol: int) -> bool:
        is_a_place = state in range(len(rows)) and symbol in range(len(rows[state]))
        return (
            is_a_place
            and rows[state][symbol].state in states
            and rows[state][symbol].write in symbols
        )

    passes = is_closed(machine, states, symbols)
    assert passes == (
        0 in states and 0 in symbols and all(leads_inside(q, s) for q in states for s in symbols)
    )
    with steps():

        def is_inside(n: int) -> bool:
            now = after(machine, (), n)
            return now.state in states and all(now.cell(p) in symbols for p in every(int))

        if passes:
            use(run_starts, machine, ())
            assert by_induction(is_inside, t, lambda n: use(run_steps, machine, (), n))
    assert not passes or after(machine, (), t).state != HALT


@run_stays_in_a_closed_set.control
def forgets_the_symbols(
    machine: Machine, states: tuple[int, ...], symbols: tuple[int, ...]
) -> bool:
    """Doesn't ask what the moves write."""
    moves = [machine.rows[state][symbol] for state in states for symbol in symbols]
    return 0 in states and 0 in symbols and all(move.state in states for move in moves)


run_stays_in_a_closed_set.pin(
    machine=Machine.parse("1RB1RZ_1LA1RZ"), states=(0, 1), symbols=(0,), t=3
)
run_stays_in_a_closed_set.pin(machine=Machine.parse("0RA1RZ"), states=(0,), symbols=(0,), t=3)
