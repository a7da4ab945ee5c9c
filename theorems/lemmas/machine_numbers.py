"""The numbers of the Turing machines of one shape.

Statement: a move is a digit, a row is a block of digits, and a machine is a numeral. So the kernel
takes the numbers below a power, one to one, to the well-formed machines of one shape.

Why: numerals of one length are unique.

Not checked: nothing.

Source: the numbering is our own.

Uses: numerals, turing_machines
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from compac.claims import assume, lemma, steps, unfold, use
from compac.kernel import (
    HALT,
    Machine,
    Move,
)
from compac.kernel.computability.machines import (
    digits,
    machine_numbered,
    move_numbered,
    row_numbered,
)
from compac.strategies import counts
from compac.theorems.lemmas.numerals import (
    Small,
    are_digits,
    digits_make_the_number,
    numeral,
    numeral_is_a_sum,
    numeral_is_below_the_power,
    numerals_are_unique,
    one_more_shift,
    shifted,
)
from compac.theorems.lemmas.powers import power_multiply, scaling_monotone
from compac.theorems.lemmas.remainders import division_unique
from compac.theorems.lemmas.turing_machines import (
    AnyMachine,
    is_well_formed,
    well_formed_machine_has_a_move,
)

Number: TypeAlias = Annotated[int, counts(0, 700)]
"""Any int. Only its plain runs are small."""


def choices(states: int, symbols: int) -> int:
    """How many moves there are: each writes, shifts, and enters a state or halts."""
    return symbols * 2 * (states + 1)


def digit_of(move: Move, states: int) -> int:
    """Moves go by what they write, then left before right, then by state, with `HALT` first."""
    return (2 * move.write + (move.shift == 1)) * (states + 1) + move.state - HALT


def row_number(row: tuple[Move, ...], states: int) -> int:
    return numeral([digit_of(move, states) for move in row], choices(states, len(row)))


def place_of(machine: Machine) -> int:
    """Its number among those of its shape. A row is a block of digits, so a digit itself."""
    states, symbols = len(machine.rows), len(machine.rows[0])
    rows = [row_number(row, states) for row in machine.rows]
    return numeral(rows, choices(states, symbols) ** symbols)


# Digits, moves and rows.


def is_a_move(move: Move, states: int, symbols: int) -> bool:
    return 0 <= move.write < symbols and move.shift in (-1, 1) and HALT <= move.state < states


def is_a_row(row: tuple[Move, ...], states: int, symbols: int) -> bool:
    return len(row) == symbols and all(is_a_move(move, states, symbols) for move in row)


@lemma(of=digit_of)
def digit_is_defined(digit_of: Callable[[Move, int], int], move: Move, states: Small) -> None:
    """Each move has a digit."""
    digit_of(move, states)


@lemma(of=row_number, using=[numeral_is_a_sum, digit_is_defined])
def row_number_is_defined(
    row_number: Callable[[tuple[Move, ...], int], int], row: tuple[Move, ...], states: Small
) -> None:
    """Each row has a number."""
    row_number(row, states)


@lemma(of=digits, using=[numeral_is_a_sum])
def digits_are_the_numeral(
    digits: Callable[[int, int, int], list[int]], whole: Small, base: Small, count: Small
) -> None:
    """The digits of a number that has no more stand for it."""
    assume(base >= 1 and count >= 0 and 0 <= whole < base**count)
    found = digits(whole, base, count)
    with steps():
        use(digits_make_the_number, found, whole, base)
    assert len(found) == count and are_digits(found, base) and numeral(found, base) == whole


@digits_are_the_numeral.invariant()
def digits_so_far(whole: int, number: int, base: int, found: list[int], done: int) -> bool:
    use(one_more_shift, whole, base, done)
    return (
        number == shifted(whole, base, done)
        and len(found) == done
        and all(found[k] == shifted(whole, base, k) % base for k in range(done))
    )


@lemma(of=move_numbered, using=[digit_is_defined])
def move_has_its_digit(
    move_numbered: Callable[[int, int], Move], digit: Number, states: Small
) -> None:
    """Each natural number is the digit of a move, for some number of symbols."""
    assume(digit >= 0 and states >= 0)
    move = move_numbered(digit, states)
    with steps():
        unfold(digit_of, move, states)
    assert is_a_move(move, states, move.write + 1) and digit_of(move, states) == digit


@lemma(using=[digit_is_defined])
def digit_is_in_range(move: Move, states: Small, symbols: Small) -> None:
    """A move's digit is below the number of moves just if its symbol is below that of symbols."""
    assume(states >= 0 and is_a_move(move, states, move.write + 1))
    with steps():
        unfold(digit_of, move, states)
        action = 2 * move.write + (move.shift == 1)
        use(scaling_monotone, 0, action, states + 1)
        if move.write < symbols:
            use(scaling_monotone, action + 1, 2 * symbols, states + 1)
        else:
            use(scaling_monotone, 2 * symbols, action, states + 1)
    assert digit_of(move, states) >= 0
    assert (digit_of(move, states) < choices(states, symbols)) == (move.write < symbols)


@lemma(using=[digit_is_defined])
def digit_tells_the_move(one: Move, other: Move, states: Small, symbols: Small) -> None:
    """No two moves share a digit."""
    assume(is_a_move(one, states, symbols) and is_a_move(other, states, symbols))
    with steps():
        for move in (one, other):
            unfold(digit_of, move, states)
            action = 2 * move.write + (move.shift == 1)
            use(division_unique, digit_of(move, states), states + 1, action, move.state - HALT)
    assert (digit_of(one, states) == digit_of(other, states)) == (one == other)


@lemma(of=row_numbered, using=[digits_are_the_numeral, move_has_its_digit, row_number_is_defined])
def row_has_its_number(
    row_numbered: Callable[[int, int, int], tuple[Move, ...]],
    number: Number,
    states: Small,
    symbols: Small,
) -> None:
    """Each number in range is that of a row."""
    base = choices(states, symbols)
    assume(min(states, symbols) >= 1 and 0 <= number < base**symbols)
    row = row_numbered(number, states, symbols)
    with steps():
        found = digits(number, base, symbols)
        for digit in found:
            use(digit_is_in_range, move_numbered(digit, states), states, symbols)
        unfold(row_number, row, states)
        use(numerals_are_unique, [digit_of(move, states) for move in row], found, base)
    assert is_a_row(row, states, symbols) and row_number(row, states) == number


@lemma(using=[row_number_is_defined, digit_is_defined])
def number_tells_the_row(
    one: tuple[Move, ...], other: tuple[Move, ...], states: Small, symbols: Small
) -> None:
    """The number of a row is in range, and no other has it."""
    assume(min(states, symbols) >= 1)
    assume(is_a_row(one, states, symbols) and is_a_row(other, states, symbols))
    base = choices(states, symbols)
    with steps():
        for k in range(symbols):
            use(digit_is_in_range, one[k], states, symbols)
            use(digit_is_in_range, other[k], states, symbols)
            use(digit_tells_the_move, one[k], other[k], states, symbols)
        unfold(row_number, one, states)
        unfold(row_number, other, states)
        xs, ys = [digit_of(m, states) for m in one], [digit_of(m, states) for m in other]
        use(numeral_is_below_the_power, xs, base)
        use(numerals_are_unique, xs, ys, base)
    assert 0 <= row_number(one, states) < base**symbols
    assert (row_number(one, states) == row_number(other, states)) == (one == other)


# Machines of one shape.


@lemma(of=place_of, using=[numeral_is_a_sum, row_number_is_defined])
def place_is_defined(place_of: Callable[[Machine], int], machine: AnyMachine) -> None:
    """Each machine has a place."""
    assume(len(machine.rows) > 0)
    place_of(machine)


def has_shape(machine: Machine, states: int, symbols: int) -> bool:
    return is_well_formed(machine) and (len(machine.rows), len(machine.rows[0])) == (
        states,
        symbols,
    )


@lemma(
    of=machine_numbered,
    using=[
        digits_are_the_numeral,
        row_has_its_number,
        place_is_defined,
        well_formed_machine_has_a_move,
    ],
)
def machine_has_its_place(
    machine_numbered: Callable[[int, int, int], Machine],
    number: Number,
    states: Small,
    symbols: Small,
) -> None:
    """Each number in range is the place of a machine of that shape."""
    assume(min(states, symbols) >= 1)
    assume(0 <= number < choices(states, symbols) ** (symbols * states))
    with steps():
        use(power_multiply, choices(states, symbols), symbols, states)
    machine = machine_numbered(number, states, symbols)
    with steps():
        base = choices(states, symbols) ** symbols
        unfold(is_well_formed, machine)
        unfold(place_of, machine)
        numbers = [row_number(row, states) for row in machine.rows]
        use(numerals_are_unique, numbers, digits(number, base, states), base)
    assert has_shape(machine, states, symbols) and place_of(machine) == number


@lemma(using=[place_is_defined, row_number_is_defined, well_formed_machine_has_a_move])
def place_tells_the_machine(
    one: AnyMachine, other: AnyMachine, states: Small, symbols: Small
) -> None:
    """The place of a machine is in range, and no other of its shape has it."""
    assume(has_shape(one, states, symbols) and has_shape(other, states, symbols))
    with steps():
        base = choices(states, symbols) ** symbols
        for machine in (one, other):
            unfold(is_well_formed, machine)
            unfold(place_of, machine)
        for k in range(states):
            use(number_tells_the_row, one.rows[k], other.rows[k], states, symbols)
            use(number_tells_the_row, other.rows[k], other.rows[k], states, symbols)
        xs = [row_number(row, states) for row in one.rows]
        use(numeral_is_below_the_power, xs, base)
        use(numerals_are_unique, xs, [row_number(row, states) for row in other.rows], base)
        use(power_multiply, choices(states, symbols), symbols, states)
    assert 0 <= place_of(one) < choices(states, symbols) ** (symbols * states)
    assert place_of(one) != place_of(other) or one == other
