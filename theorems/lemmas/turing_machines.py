"""What a Turing machine does.

Statement: a configuration is a state, a head and a symbol in each cell of a two-way tape. A step
writes, shifts and changes the state as the table says. A well-formed machine has a move until it
halts, then stays as it is, and at step $t$ all is blank past its input and $t$ cells each way.

Why: each is an induction on the number of steps.

Not checked: nothing. `step` and `after` are the definition that the kernel is held to.

Source: standard.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from compac.claims import assume, every, lemma, steps, unfold, use
from compac.kernel import HALT, Machine
from compac.strategies import counts, machines
from compac.theorems.lemmas.sums import sum_constant, sum_split_range

# The definition.


@dataclass(frozen=True)
class Configuration:
    state: int
    head: int
    cell: Callable[[int], int]

    @property
    def read(self) -> int:
        return self.cell(self.head)


def step(machine: Machine, now: Configuration) -> Configuration:
    """The next configuration. With no move to make, as in the state `HALT`, nothing changes."""
    if not (0 <= now.state < len(machine.rows) and 0 <= now.read < len(machine.rows[now.state])):
        return now
    move = machine.rows[now.state][now.read]
    return Configuration(
        move.state, now.head + move.shift, lambda p: move.write if p == now.head else now.cell(p)
    )


def after(machine: Machine, written: tuple[int, ...], t: int) -> Configuration:
    """The configuration after t steps, from state 0 with the head at the start of `written`."""
    if t <= 0:
        return Configuration(0, 0, lambda p: written[p] if 0 <= p < len(written) else 0)
    return step(machine, after(machine, written, t - 1))


def nonblank(machine: Machine, t: int) -> int:
    """How many cells are not blank after t steps from the blank tape. None further out can be."""
    return sum(after(machine, (), t).cell(p) != 0 for p in range(-t, t))


def is_well_formed(machine: Machine) -> bool:
    """Whether the table is a rectangle, and each move stays in it or halts."""
    rows = machine.rows
    return (
        len(rows) > 0
        and len(rows[0]) > 0
        and all(len(row) == len(rows[0]) for row in rows)
        and all(
            0 <= move.write < len(row) and move.shift in (-1, 1) and HALT <= move.state < len(rows)
            for row in rows
            for move in row
        )
    )


def can_run(machine: Machine, written: tuple[int, ...]) -> bool:
    """Whether a machine is well formed, and has a column for each symbol that is written."""
    return is_well_formed(machine) and all(0 <= s < len(machine.rows[0]) for s in written)


# Any machine, tape and int. Only their plain runs are small.
AnyMachine: TypeAlias = Annotated[Machine, machines(2)]
Written: TypeAlias = tuple[Annotated[int, counts(0, 1)], ...]
Time: TypeAlias = Annotated[int, counts(0, 5)]


@lemma(of=after, decreases=lambda machine, written, t: t)
def run_is_defined(
    after: Callable[[Machine, Written, int], Configuration],
    machine: AnyMachine,
    written: Written,
    t: Time,
) -> None:
    """There is a configuration at each time."""
    after(machine, written, t)


@lemma(of=is_well_formed)
def well_formed_machine_has_a_move(
    is_well_formed: Callable[[Machine], bool], machine: AnyMachine
) -> None:
    """A well-formed machine has a row and a column."""
    assert not is_well_formed(machine) or (len(machine.rows) > 0 and len(machine.rows[0]) > 0)


@lemma(using=[well_formed_machine_has_a_move])
def move_stays_in_the_table(machine: AnyMachine, state: Time, symbol: Time) -> None:
    """Each row is as long as the first, and its moves write, shift and enter what they may."""
    rows = machine.rows
    assume(is_well_formed(machine) and 0 <= state < len(rows) and 0 <= symbol < len(rows[0]))
    with steps():
        unfold(is_well_formed, machine)
    assert len(rows[state]) == len(rows[0])
    move = rows[state][symbol]
    assert 0 <= move.write < len(rows[0]) and HALT <= move.state < len(rows)
    assert move.shift in (-1, 1)


@lemma(using=[run_is_defined])
def run_starts(machine: AnyMachine, written: Written) -> None:
    """The first configuration, as it is defined."""
    now = after(machine, written, 0)
    with steps():
        unfold(after, machine, written, 0)
    assert now.state == 0 and now.head == 0
    assert all(now.cell(p) == (written[p] if 0 <= p < len(written) else 0) for p in every(int))


@lemma(using=[run_is_defined])
def step_follows_the_table(machine: AnyMachine, written: Written, t: Time) -> None:
    """The definition of a step, as a relation between one configuration and the next."""
    assume(t >= 0)
    now, then = after(machine, written, t), after(machine, written, t + 1)
    with steps():
        unfold(after, machine, written, t + 1)
    expected = step(machine, now)
    assert then.state == expected.state and then.head == expected.head
    assert all(then.cell(p) == expected.cell(p) for p in every(int))


@lemma(
    using=[run_is_defined, well_formed_machine_has_a_move], decreases=lambda machine, written, t: t
)
def run_stays_in_the_table(machine: AnyMachine, written: Written, t: Time) -> None:
    """The state has a row or is `HALT`, and each symbol has a column. The head is within $t$ of its
    start, and so is each cell that is not blank, but for the input."""
    assume(can_run(machine, written) and t >= 0)
    with steps():
        if t == 0:
            use(run_starts, machine, written)
        else:
            use(run_stays_in_the_table, machine, written, t - 1)
            before = after(machine, written, t - 1)
            if before.state != HALT:
                use(move_stays_in_the_table, machine, before.state, before.read)
            use(step_follows_the_table, machine, written, t - 1)
    now = after(machine, written, t)
    assert HALT <= now.state < len(machine.rows) and -t <= now.head <= t
    assert all(0 <= now.cell(p) < len(machine.rows[0]) for p in every(int))
    assert all(now.cell(p) == 0 for p in every(int) if not -t <= p < max(t, len(written)))


@lemma(using=[run_is_defined, well_formed_machine_has_a_move])
def run_steps(machine: AnyMachine, written: Written, t: Time) -> None:
    """Unless it has halted, a machine has a move, and makes it. That shifts the head by one."""
    assume(can_run(machine, written) and t >= 0)
    now, then = after(machine, written, t), after(machine, written, t + 1)
    with steps():
        use(run_stays_in_the_table, machine, written, t)
        if now.state != HALT:
            use(move_stays_in_the_table, machine, now.state, now.read)
        use(step_follows_the_table, machine, written, t)
    if now.state == HALT:
        assert then.state == HALT and then.head == now.head
        assert all(then.cell(p) == now.cell(p) for p in every(int))
        return
    assert 0 <= now.state < len(machine.rows) and 0 <= now.read < len(machine.rows[now.state])
    move = machine.rows[now.state][now.read]
    assert then.state == move.state and then.head == now.head + move.shift
    assert move.shift in (-1, 1)
    assert all(then.cell(p) == (move.write if p == now.head else now.cell(p)) for p in every(int))


@lemma(
    using=[run_is_defined, well_formed_machine_has_a_move],
    decreases=lambda machine, written, s, t: t - s,
)
def halted_machine_stays(machine: AnyMachine, written: Written, s: Time, t: Time) -> None:
    """A machine that has halted by step $s$ is in the same configuration at each later step."""
    assume(can_run(machine, written) and 0 <= s <= t)
    now, later = after(machine, written, s), after(machine, written, t)
    with steps():
        if s < t:
            use(halted_machine_stays, machine, written, s, t - 1)
            use(run_steps, machine, written, t - 1)
    if now.state == HALT:
        assert later.state == HALT and later.head == now.head
        assert all(later.cell(p) == now.cell(p) for p in every(int))


@lemma
def blanks_count_for_nothing(
    cell: Callable[[int], int], a: Time, b: Time, c: Time, d: Time
) -> None:
    """A stretch of cells may be widened by blanks."""
    assume(a <= b <= c <= d and all(cell(p) == 0 for p in every(int) if not b <= p < c))
    with steps():
        use(sum_split_range, lambda p: cell(p) != 0, a, b, d)
        use(sum_split_range, lambda p: cell(p) != 0, b, c, d)
        use(sum_constant, range(a, b), lambda p: cell(p) != 0, 0)
        use(sum_constant, range(c, d), lambda p: cell(p) != 0, 0)
    assert sum(cell(p) != 0 for p in range(a, d)) == sum(cell(p) != 0 for p in range(b, c))
