from itertools import product

import pytest

from compac.kernel import (
    HALT,
    Done,
    InvalidArgument,
    Machine,
    Move,
    Pending,
    ProgramTable,
    Recurrence,
    find_recurrence,
)
from compac.kernel.computability.machines import tape_after

STOP = Move(1, 1, HALT)


def tree_normal_form(states, fuel):
    """Each 2-symbol machine up to mirroring, renaming and unused moves, with its run.

    A first move that stays in state A repeats for ever, so the first goes right, to B.
    """
    waiting = [{(0, 0): Move(write, 1, 1)} for write in (0, 1)]
    while waiting:
        moves = waiting.pop()
        rows = tuple(tuple(moves.get((s, read), STOP) for read in (0, 1)) for s in range(states))
        machine = Machine(rows)
        run = machine.run(fuel)
        yield machine, run
        if run.halted and len(moves) < 2 * states - 1:
            tape = tape_after(machine, (), run.steps - 1)
            needed = (tape.state, tape.cell(tape.head))
            targets = range(min(states, 2 + max(move.state for move in moves.values())))
            waiting += [{**moves, needed: Move(*m)} for m in product((0, 1), (-1, 1), targets)]


@pytest.mark.parametrize(("states", "steps", "ones"), [(2, 6, 4), (3, 21, 6)])
def test_the_busy_beavers(states, steps, ones):
    runs = [run for _, run in tree_normal_form(states, 5 * steps) if run.halted]
    assert max(run.steps for run in runs) == steps
    assert max(run.nonblank for run in runs) == ones


def test_uwe_schults_machine_takes_its_published_time():
    assert Machine.parse("1RB0LC_1RC1RD_1LA0RB_0RE1RZ_1LC1RA").run(10**6) == (True, 134_467, 501)


@pytest.mark.parametrize(("states", "steps"), [(2, 6), (3, 21)])
def test_no_halting_machine_has_a_recurrence(states, steps):
    halting = [machine for machine, run in tree_normal_form(states, steps) if run.halted]
    assert {find_recurrence(machine, 100) for machine in halting} == {Pending()}


@pytest.mark.parametrize(
    ("text", "recurrence"),
    [
        ("0RB---_0LA---", Recurrence(2, 2, 0)),
        ("1RA---", Recurrence(0, 1, 1)),
        ("1LA---", Recurrence(0, 1, -1)),
    ],
)
def test_a_cycle_is_certified(text, recurrence):
    assert find_recurrence(Machine.parse(text), 100) == Done(recurrence)
    assert recurrence.holds_for(Machine.parse(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "a machine needs a move"),
        ("1RB1LB_", "row 2 of the machine is not as long as the first"),
        ("1RB1LB_1LA", "row 2 of the machine is not as long as the first"),
        ("1RB1LB_1LA1R", "row 2, move 2 of the machine is '1R'"),
        ("1RB1XB_1LA1RZ", "row 1, move 2 of the machine is '1XB': expected a digit, L or R"),
        ("1rb1lb_1la1rz", "row 1, move 1 of the machine is '1rb'"),
        ("1RB 1LB_1LA 1RZ", "row 1, move 2 of the machine is ' 1L'"),
        ("1RB1LB_1LA1RZ\n", "row 2, move 3"),
        ("1RB1LB_--A1RZ", "row 2, move 1 of the machine is '--A'"),
        ("١RB1LB_1LA1RZ", "row 1, move 1"),
        ("1RB1LB_2LA1RZ", "row 2 of the machine writes a symbol with no column"),
        ("_".join(["1RA1RA"] * 27), "at most 2[56] rows"),
    ],
)
def test_bad_text_is_named(text, words):
    with pytest.raises(InvalidArgument, match=words):
        Machine.parse(text)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Machine(()), "needs a move"),
        (lambda: Machine(((Move(-1, 1, 0),),)), "row 1 .* no column"),
        (lambda: Machine(((Move(0, 0, 0),),)), "row 1 .* neither -1 nor 1"),
        (lambda: Machine(((Move(0, 1, 1),),)), "row 1 .* unknown state"),
        (lambda: Machine(((Move(0, 1, -2),),)), "row 1 .* unknown state"),
        (lambda: Machine.numbered(-1), "numbered from 0"),
        (lambda: Machine.numbered(0).run(-1), "fuel must be 0 or more"),
        (lambda: Machine.parse("1RZ1RZ").function(), "three symbols"),
        (lambda: Machine.parse("0RZ0RZ0RZ").function()(-1, 5), "natural number"),
        (lambda: Recurrence(-1, 1, 0), "start ≥ 0"),
        (lambda: Recurrence(0, 0, 0), "period > 0"),
        (lambda: ProgramTable().run(0, 5), "no program with that number"),
        (lambda: ProgramTable().run(-1, 5), "no program with that number"),
    ],
)
def test_bad_arguments_are_named(call, words):
    with pytest.raises(InvalidArgument, match=words):
        call()
