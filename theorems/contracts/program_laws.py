"""A table of programs.

Statement: programs are numbered from 0 as they are added, and each is told its own number and its
input. Fuel counts a program's steps, with those of the programs that it calls.

Why: a program is a generator that yields once for each step, and a call is a `yield from`.

Not checked: `add`, and programs that call each other or never end, are only tested. A proof takes
any finite list of steps, since fuel never reads past the first so many.

Source: our own.
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import all_of, assume, claim, proof
from compac.kernel import Done, Outcome, Pending, Program, ProgramTable, Steps, stall
from compac.kernel.computability.programs import Stalled
from compac.strategies import (
    Timetable,
    counts,
    indices,
    integers,
    large_cases,
    partial_functions,
    sized,
)

Script: TypeAlias = Callable[[int, int, int], tuple[list[bool | None], int]]
"""For a program, the number that it is told and its input: True for each step that stalls, what
each other step yields, and a value."""

Small: TypeAlias = Annotated[int, counts(0, 3)]


def table_of(script: Script, size: int) -> ProgramTable:
    def program(k: int) -> Program:
        def steps(own: int, argument: int) -> Steps:
            stalls, value = script(k, own, argument)
            yield from [Stalled() if does else does for does in stalls]
            return value

        return steps

    return ProgramTable([program(k) for k in range(size)])


@proof(of=ProgramTable.run)
def program_halts_iff_fuel_covers_its_steps(
    run: Callable[[ProgramTable, int, int, int], Outcome[int]],
    script: Script,
    size: Small,
    number: Small,
    fuel: Small,
    argument: int,
) -> None:
    """A program is told its number and its input, which is 0 by default. It gives its value just if
    the fuel covers its steps and none stalls. It is seen to stall just if the fuel reaches that."""
    assume(0 <= number < size and fuel >= 0)
    table, (stalls, value) = table_of(script, size), script(number, number, argument)
    expected = Done(value) if len(stalls) <= fuel and not any(stalls) else Pending()
    assert run(table, number, fuel, argument) == expected
    assert table.function(number)(argument, fuel) == expected
    assert table.stalls(number, fuel, argument) == any(stalls[:fuel])
    assert ProgramTable.__len__(table) == size
    if argument == 0:
        assert table.run(number, fuel) == expected
        assert table.stalls(number, fuel) == any(stalls[:fuel])
        assert len(list(table.steps(number))) == len(stalls)
        assert any(isinstance(step, Stalled) for step in table.steps(number)) == any(stalls)


program_halts_iff_fuel_covers_its_steps.pin(
    script=lambda k, own, argument: ([False], 7), size=1, number=0, fuel=1, argument=0
)

FUNCTIONS = large_cases(
    partial_functions(period=sized(3, proof=1), time=sized(9, proof=5), top=1),
    lambda draw: draw(partial_functions(period=3, time=120_000, top=1)),
)
"""For each of these, `f.entry(n)` is the running time and the value, or None if it diverges."""


@claim(of=ProgramTable.run)
def run_halts_iff_fuel_covers_steps(
    run: Callable[[ProgramTable, int, int, int], Outcome[int]],
    f: Annotated[Timetable, FUNCTIONS],
    argument: Annotated[int, integers(0)],
    fuel: Annotated[int, indices(sized(12, proof=6, large=140_000))],
    earlier: Annotated[int, indices(sized(0, proof=0, large=1_200))],
) -> None:
    """A program is told its number and its input, however many were added earlier. If it calls
    another, it halts just when the fuel covers the other's steps, and stalls just when the other
    does."""
    table, inputs_given = ProgramTable(), list[int]()

    def caller(own: int, n: int) -> Steps:
        inputs_given.append(n)
        return 10 * own + n + (yield from table.steps(own - 1, n))

    numbers = [table.add(program) for program in [f.program()] * (earlier + 1) + [caller]]
    assert [*numbers, len(table)] == list(range(earlier + 3))
    entry, last = f.entry(argument), numbers[-1]
    expected: Outcome[int] = Pending()
    if entry is not None and entry[0] <= fuel:
        expected = Done(10 * last + argument + entry[1])
    assert run(table, last, fuel, argument) == expected
    assert table.function(last)(argument, fuel) == expected
    assert table.stalls(last, fuel, argument) == (entry is None and fuel > 0)
    assert all_of(n == argument for n in inputs_given)


@program_halts_iff_fuel_covers_its_steps.control
@run_halts_iff_fuel_covers_steps.control
def charges_for_the_return(table: ProgramTable, number: int, fuel: int, n: int) -> Outcome[int]:
    """Resumes the program `fuel` times, and so misses a halt after exactly that many steps."""
    return table.run(number, fuel - 1, n) if fuel > 0 else Pending()


@claim(of=ProgramTable.stalls)
def stall_is_seen_once_fuel_reaches_it(
    stalls: Callable[[ProgramTable, int, int], bool],
    delay: Annotated[int, indices(sized(12, proof=6, large=120_000))],
) -> None:
    """A program that takes $t$ steps and then stalls is seen to with fuel $t + 1$, and not $t$."""

    def late(own: int, n: int) -> Steps:
        for _ in range(delay):
            yield None
        return (yield from stall())

    table = ProgramTable()
    number = table.add(late)
    assert stalls(table, number, delay + 1) and not stalls(table, number, delay)


@stall_is_seen_once_fuel_reaches_it.control
def takes_a_long_run_for_a_stall(table: ProgramTable, number: int, fuel: int) -> bool:
    """Says so of any program that has not halted yet."""
    return table.run(number, fuel) == Pending()
