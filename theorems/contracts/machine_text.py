"""The text of a Turing machine.

Statement: a machine with up to 25 states and 10 symbols can be read back from its text.

Why: each move is three characters, and the letter Z is kept for halting.

Not checked: text for larger machines, which print as their rows.

Source: the text is that of busy-beaver hunters.
"""

from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Annotated

from compac.claims import claim
from compac.kernel import (
    HALT,
    InvalidArgument,
    Machine,
    Move,
)
from compac.strategies import (
    Draw,
    domain,
    large_cases,
)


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
