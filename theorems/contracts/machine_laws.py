"""Runs of Turing machines.

Statement: the kernel's tape after some fuel is the configuration that the definition of a step
gives. A run reports whether that has halted, the steps taken and the cells that are not blank. A
machine's function has its input and its output in binary, from the head rightwards. The
constructor accepts just the well-formed tables.

Why: the loop keeps a list of cells that holds the head, and outside which the tape is blank.

Not checked: nothing.

Source: standard.

Uses: turing_machines, numerals
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from compac.claims import assume, by_induction, every, lemma, proof, steps, use
from compac.kernel import (
    HALT,
    Done,
    InvalidArgument,
    Machine,
    Outcome,
    PartialFunction,
    Pending,
    Run,
)
from compac.kernel.computability.machines import Tape, in_binary, tape_after
from compac.strategies import counts, machines
from compac.theorems.lemmas.numerals import (
    digits_make_the_number,
    numeral,
    numeral_is_a_sum,
    one_more_shift,
    shifted,
)
from compac.theorems.lemmas.turing_machines import (
    AnyMachine,
    Configuration,
    Time,
    Written,
    after,
    blanks_count_for_nothing,
    can_run,
    halted_machine_stays,
    is_well_formed,
    nonblank,
    run_is_defined,
    run_starts,
    run_stays_in_the_table,
    run_steps,
    well_formed_machine_has_a_move,
)


def shows(tape: Tape, now: Configuration) -> bool:
    """Whether a tape is in a configuration, with the head on one of the cells that it keeps."""
    return (
        (tape.state, tape.head) == (now.state, now.head)
        and 0 <= tape.head - tape.first < len(tape.cells)
        and all(now.cell(p) == tape.cell(p) for p in every(int))
    )


def takes(machine: Machine, written: tuple[int, ...], fuel: int, taken: int) -> bool:
    """Whether a run takes so many steps: all its fuel, or else those up to its halt."""
    return (
        0 <= taken <= fuel
        and all(after(machine, written, t).state != HALT for t in range(taken))
        and (taken == fuel or after(machine, written, taken).state == HALT)
    )


@proof(of=tape_after, using=[run_is_defined, well_formed_machine_has_a_move])
def tape_is_the_configuration(
    tape_after: Callable[[Machine, Written, int], Tape],
    machine: AnyMachine,
    written: Written,
    fuel: Time,
) -> None:
    """The tape after some fuel shows the configuration after that many steps, and counts those that
    were taken before any halt."""
    assume(can_run(machine, written) and fuel >= 0)
    with steps():
        use(run_starts, machine, written)
    tape = tape_after(machine, written, fuel)
    assert takes(machine, written, fuel, tape.steps)
    with steps():
        use(halted_machine_stays, machine, written, tape.steps, fuel)
    assert shows(tape, after(machine, written, fuel))


@tape_is_the_configuration.invariant(decreases=lambda fuel, steps: fuel - steps)
def tape_so_far(
    machine: Machine,
    written: tuple[int, ...],
    fuel: int,
    cells: list[int],
    state: int,
    head: int,
    steps: int,
    first: int,
    done: int,
) -> bool:
    use(run_steps, machine, written, done)
    return (
        steps == done <= fuel
        and takes(machine, written, done, done)
        and shows(Tape(state, head, steps, first, tuple(cells)), after(machine, written, done))
    )


@tape_is_the_configuration.control
def counts_steps_after_the_halt(machine: Machine, written: tuple[int, ...], fuel: int) -> Tape:
    """Reports the fuel as the number of steps."""
    tape = tape_after(machine, written, fuel)
    return Tape(tape.state, tape.head, fuel, tape.first, tape.cells)


@proof(of=Machine.run, using=[tape_is_the_configuration])
def run_reports_the_configuration(
    run: Callable[[Machine, int], Run], machine: AnyMachine, fuel: Time
) -> None:
    """A run says whether the machine has halted, how many steps it took, and how many cells are not
    blank. Those are all within `fuel` of the start."""
    assume(is_well_formed(machine) and fuel >= 0)
    ran, now = run(machine, fuel), after(machine, (), fuel)
    assert ran.halted == (now.state == HALT) and takes(machine, (), fuel, ran.steps)
    with steps():
        use(run_stays_in_the_table, machine, (), fuel)
        use(cells_hold_all_that_is_written, tape_after(machine, (), fuel), now.cell, fuel)
    assert all(now.cell(p) == 0 for p in every(int) if not -fuel <= p < fuel)
    assert ran.nonblank == nonblank(machine, fuel)


@run_reports_the_configuration.control
def counts_each_kept_cell(machine: Machine, fuel: int) -> Run:
    """Takes the length of the tape, and forgets that a cell may be blank."""
    tape = tape_after(machine, (), fuel)
    return Run(tape.state == HALT, tape.steps, len(tape.cells))


@proof(of=in_binary, using=[numeral_is_a_sum])
def input_is_in_binary(
    in_binary: Callable[[int], tuple[int, ...]], number: Annotated[int, counts(0, 40)]
) -> None:
    """The symbols for a number are 1 and 2 for its bits 0 and 1, lowest first, up to its top 1."""
    assume(number >= 0)
    symbols = in_binary(number)
    bits = [symbol - 1 for symbol in symbols]
    with steps():
        use(digits_make_the_number, bits, number, 2)
    assert all(bit in (0, 1) for bit in bits) and (len(bits) == 0 or bits[-1] == 1)
    assert numeral(bits, 2) == number


@input_is_in_binary.invariant(decreases=lambda n: n)
def bits_so_far(number: int, n: int, symbols: list[int], done: int) -> bool:
    use(one_more_shift, number, 2, done)
    return (
        n == shifted(number, 2, done)
        and len(symbols) == done
        and all(symbols[k] == 1 + shifted(number, 2, k) % 2 for k in range(done))
        and (done == 0 or n > 0 or symbols[-1] == 2)
    )


@input_is_in_binary.control
def writes_zero_as_one_bit(n: int) -> tuple[int, ...]:
    """Starts from a 0 bit for the input 0, where the blank tape is meant."""
    return in_binary(n) or (1,)


input_is_in_binary.pin(number=0)


@proof(of=Machine.function, using=[tape_is_the_configuration, input_is_in_binary])
def output_starts_at_the_head(
    function: Callable[[Machine], PartialFunction[int, int]],
    machine: Annotated[Machine, machines(1, 4)],
    n: Time,
    fuel: Time,
    length: Annotated[int, counts(0, 2)],
) -> None:
    """A machine's function answers just if the run on its input in binary has halted. The answer
    has the bits from the head rightwards, lowest first, up to the first symbol that is no bit."""
    assume(is_well_formed(machine) and len(machine.rows[0]) >= 3 and min(n, fuel, length) >= 0)
    outcome, now = function(machine)(n, fuel), after(machine, in_binary(n), fuel)
    assert isinstance(outcome, Done) == (now.state == HALT)
    are_bits = all(now.cell(now.head + k) in (1, 2) for k in range(length))
    if isinstance(outcome, Done) and are_bits and now.cell(now.head + length) not in (1, 2):
        assert outcome.value == read_from_the_head(now, length)


def read_from_the_head(now: Configuration, length: int) -> int:
    return sum((now.cell(now.head + k) - 1) * 2**k for k in range(length))


@output_starts_at_the_head.invariant(
    of=Tape.output, decreases=lambda self, place: self.first + len(self.cells) - self.head - place
)
def output_so_far(
    self: Tape, value: int, place: int, done: int, machine: Machine, n: int, fuel: int, length: int
) -> bool:
    now = after(machine, in_binary(n), fuel)
    return (
        place == done
        and (done <= length or now.cell(now.head + length) in (1, 2))
        and value == read_from_the_head(now, done)
    )


@output_starts_at_the_head.control
def reads_from_the_first_cell(machine: Machine) -> PartialFunction[int, int]:
    """Takes the output from where the input began, wherever the head is."""

    def run(n: int, fuel: int) -> Outcome[int]:
        tape = tape_after(machine, in_binary(n), fuel)
        return Done(replace(tape, head=0).output()) if tape.state == HALT else Pending()

    return PartialFunction(run)


output_starts_at_the_head.pin(machine=Machine.parse("2RZ2RZ2RZ"), n=0, fuel=1, length=0)
output_starts_at_the_head.pin(machine=Machine.parse("2RZ2RZ2RZ"), n=5, fuel=1, length=2)


@lemma
def constructor_accepts_iff_well_formed(machine: AnyMachine) -> None:
    """The constructor takes a table just if it is well formed."""
    try:
        Machine(machine.rows)
    except InvalidArgument:
        assert not is_well_formed(machine)
    else:
        assert is_well_formed(machine)


@lemma
def cells_hold_all_that_is_written(tape: Tape, cell: Callable[[int], int], reach: Time) -> None:
    """A tape's list has as many symbols that are not blank as any stretch that holds them all."""
    assume(reach >= 0 and all(cell(p) == tape.cell(p) for p in every(int)))
    assume(all(cell(p) == 0 for p in every(int) if not -reach <= p < reach))
    with steps():
        first, size = tape.first, len(tape.cells)
        assert by_induction(
            lambda n: (
                sum(tape.cells[k] != 0 for k in range(n))
                == sum(cell(p) != 0 for p in range(first, first + n))
            ),
            size,
        )
        low, high = min(first, -reach), max(first + size, reach)
        use(blanks_count_for_nothing, cell, low, first, first + size, high)
        use(blanks_count_for_nothing, cell, low, -reach, reach, high)
    assert len([s for s in tape.cells if s != 0]) == sum(cell(p) != 0 for p in range(-reach, reach))
