"""Turing machines: their runs, their text and their numbers.

Statement: a run is the one that the machine's table describes, with input and output in binary from
the head rightwards. A machine with up to 25 states and 10 symbols can be read back from its text.
The machines with two symbols or more are numbered by $ℕ$ one to one.

Why: the machines of one size are the numerals of one length, with a move for each digit.

Not checked: runs of more than 150,000 steps. The table's meaning is that of a second simulator,
which keeps the tape as two stacks.

Source: the text is that of busy-beaver hunters. The numbering is our own.

Uses: enumeration_laws
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count, islice, product, takewhile
from string import ascii_uppercase
from typing import Annotated, Literal

from compac.claims import claim, telling
from compac.kernel import (
    HALT,
    Done,
    InvalidArgument,
    Machine,
    Move,
    Outcome,
    PartialFunction,
    Pending,
    Run,
)
from compac.kernel.computability.machines import Tape
from compac.strategies import (
    Draw,
    domain,
    indices,
    integers,
    large_cases,
    machines,
    normal_form_machines,
    sized,
)
from compac.strategies.computability import counting_machine, sweeping_machine
from compac.strategies.reference.machines import machines_before, number_of, simulate

# Runs.


@domain("any {states}-state 2-symbol machine")
def small_machines(draw: Draw, states: int) -> Machine:
    """A search also takes a few more states and symbols, and machines that are slow to halt."""
    if not draw.searching:
        return draw(machines(states))
    if draw.index(2):
        return draw(machines(states + draw.index(4), 2 + draw.index(3)))
    return draw(normal_form_machines(3))


def large_machine(draw: Draw) -> Machine:
    return draw(machines(draw.towards(1, 30), draw.towards(2, 12)))


MACHINES_TO_RUN = large_cases(
    small_machines(2),
    lambda draw: counting_machine(draw.towards(1, 5), 9, halts=True),
    lambda draw: sweeping_machine(draw.towards(2, 700), draw.choice((1, -1))),
    large_machine,
)
STEPS = large_cases(
    integers(sized(0, proof=4), sized(60, proof=4)), lambda draw: draw.towards(1, 150_000)
)


@claim(of=Machine.run)
def run_agrees_with_second_simulator(
    run: Callable[[Machine, int], Run],
    machine: Annotated[Machine, MACHINES_TO_RUN],
    fuel: Annotated[int, STEPS],
) -> None:
    """A run agrees with a second simulator on halting, on its steps and on its non-blank cells."""
    history = simulate(machine.rows, fuel)
    nonblank = sum(symbol != 0 for symbol in history.left + history.right)
    telling(fuel > 0)
    assert run(machine, fuel) == Run(history.halted, len(history.moments), nonblank)


@run_agrees_with_second_simulator.control
def counts_each_written_cell(machine: Machine, fuel: int) -> Run:
    """Takes the size of the tape's dictionary, and forgets that a machine may write a blank."""
    tape = Tape(machine)
    tape.advance(fuel)
    return Run(tape.state == HALT, tape.steps, len(tape.cells))


@domain("1 state and 4 symbols, with any halt on a blank, and one move that goes on for the rest")
def four_symbol_machines(draw: Draw) -> Machine:
    """The symbols are the blank, the two bits, and one that is neither."""
    if draw.searching:
        return draw(machines(1 + draw.index(3), 4))
    halt, other = (Move(draw.index(4), draw.choice((-1, 1)), state) for state in (HALT, 0))
    return Machine(((halt, other, other, other),))


@claim(of=Machine.function)
def input_and_output_start_at_the_head(
    function: Callable[[Machine], PartialFunction[int, int]],
    machine: Annotated[Machine, four_symbol_machines()],
    n: Annotated[int, indices(sized(255, proof=31, large=2**3_000))],
    fuel: Literal[30],
) -> None:
    """A machine's input and output run rightwards from the head, lowest bit first, and the output
    ends at the first symbol that is no bit."""
    history = simulate(machine.rows, fuel, [int(bit) + 1 for bit in f"{n:b}".lstrip("0")[::-1]])
    bits = "".join(str(s - 1) for s in takewhile(lambda s: s in (1, 2), history.right))
    telling(history.halted)
    expected = Done(int("0" + bits[::-1], 2)) if history.halted else Pending()
    assert function(machine)(n, fuel) == expected


input_and_output_start_at_the_head.pin(
    machine=counting_machine(5, 9, halts=True), n=0, fuel=140_000
)


@input_and_output_start_at_the_head.control
def writes_zero_as_one_bit(machine: Machine) -> PartialFunction[int, int]:
    """Starts from a 0 bit for the input 0, where the blank tape is meant."""

    def run(n: int, fuel: int) -> Outcome[int]:
        history = simulate(machine.rows, fuel, [int(bit) + 1 for bit in f"{n:b}"[::-1]])
        bits = takewhile(lambda s: s in (1, 2), history.right)
        return Done(sum((s - 1) << k for k, s in enumerate(bits))) if history.halted else Pending()

    return PartialFunction(run)


# Text.


@dataclass(frozen=True)
class Spelling:
    """A machine's moves, some text for it, and the text that it should print."""

    rows: tuple[tuple[Move, ...], ...]
    text: str
    printed: str


def spelling_of_size(draw: Draw, states: int, symbols: int) -> Spelling:
    halts = [h for h in ("Z", "H", ascii_uppercase[states]) if h not in ascii_uppercase[:states]]

    def cell() -> tuple[Move, str, str]:
        state = draw.index(states + 2) - 2
        if state < HALT:
            return Move(1, 1, HALT), "---", "1RZ"
        write, (shift, side) = draw.index(symbols), draw.choice(((-1, "L"), (1, "R")))
        printed = "Z" if state == HALT else ascii_uppercase[state]
        spelled = draw.choice(halts) if state == HALT else printed
        return Move(write, shift, state), f"{write}{side}{spelled}", f"{write}{side}{printed}"

    cells = [[cell() for _ in range(symbols)] for _ in range(states)]
    return Spelling(
        tuple(tuple(move for move, _, _ in row) for row in cells),
        "_".join("".join(text for _, text, _ in row) for row in cells),
        "_".join("".join(text for _, _, text in row) for row in cells),
    )


@domain("any text for one state and two symbols, with ---, Z, H or B for a halt")
def spellings(draw: Draw) -> Spelling:
    if not draw.searching:
        return spelling_of_size(draw, 1, 2)
    states = draw.choice((2, 1, 3, 5, 25))
    return spelling_of_size(draw, states, draw.choice((2, 3, 10)) if states < 3 else 2)


SPELLINGS = large_cases(
    spellings(),
    lambda draw: spelling_of_size(draw, draw.towards(1, 25), 9),
    lambda draw: spelling_of_size(draw, draw.towards(1, 25), 10),
)


@claim(of=Machine.parse)
def text_gives_the_machine_back(
    parse: Callable[[str], Machine], spelling: Annotated[Spelling, SPELLINGS]
) -> None:
    """A machine's text parses to its moves, where a letter with no row halts and --- is 1RZ. The
    machine prints with Z for each halt, and that text parses to it again. A last move that writes
    a symbol with no column is refused."""
    machine = parse(spelling.text)
    assert machine.rows == spelling.rows
    assert str(machine) == spelling.printed
    assert repr(machine) == f"Machine.parse('{spelling.printed}')"
    assert parse(spelling.printed) == machine
    try:
        parse(f"{spelling.text[:-3]}9RA")
    except InvalidArgument:
        assert len(machine.rows[0]) < 10
    else:
        assert len(machine.rows[0]) == 10


@text_gives_the_machine_back.control
def an_undefined_move_writes_a_blank(text: str) -> Machine:
    """Reads --- as 0RZ, which changes the published counts of ones."""
    return Machine.parse(text.replace("---", "0RZ"))


# Numbers.


@domain("0 to {last}")
def machine_numbers(draw: Draw, last: int) -> int:
    """A search favours those at which the machines change size."""
    if draw.searching and draw.index(2):
        return machines_before(2 + draw.index(3), 2 + draw.index(3)) + draw.integer(-2, 2)
    return draw.index(last + 1)


@claim(of=Machine.numbered)
def numbering_is_injective(
    numbered: Callable[[int], Machine],
    number: Annotated[int, machine_numbers(sized(10**40, proof=2_000, large=2**3_000))],
) -> None:
    """A number can be recovered from its machine, so no two numbers share one."""
    assert number_of(numbered(number)) == number


@claim(of=Machine.numbered, no_crosshair="it reads a machine's whole table")
def numbering_is_surjective(
    numbered: Callable[[int], Machine],
    machine: Annotated[Machine, large_cases(small_machines(1), large_machine, turns=2)],
) -> None:
    """The numbering misses no machine with two symbols or more."""
    assert numbered(number_of(machine)) == machine


def decoded(number: int, *, sized_like: Machine, least_state: int) -> Machine:
    """The machine of a given size whose moves are the digits of a number's place in that size."""
    states, symbols = len(sized_like.rows), len(sized_like.rows[0])
    digits = [Move(*move) for move in product(range(symbols), (-1, 1), range(least_state, states))]
    place = number - machines_before(states, symbols)
    moves = (digits[place // len(digits) ** k % len(digits)] for k in count())
    return Machine(tuple(tuple(islice(moves, symbols)) for _ in range(states)))


@numbering_is_injective.control
def changes_size_one_late(number: int) -> Machine:
    """Has > for ≥ at the end of a size, so that one number wraps round to that size's start."""
    return decoded(number, sized_like=Machine.numbered(max(number - 1, 0)), least_state=HALT)


@numbering_is_surjective.control
def has_no_digit_for_a_halt(number: int) -> Machine:
    """Decodes the next state among the rows alone."""
    return decoded(number, sized_like=Machine.numbered(number), least_state=0)
