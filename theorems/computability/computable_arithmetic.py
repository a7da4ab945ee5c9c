"""Arithmetic is computable.

Statement: Turing machines with binary input and output compute $n + 1$, $2n$, $3n + 1$,
$⌊n/2⌋$, $⌊n/3⌋$ and $2^n$. Each halts on every $n$, after a number of steps with a closed form.

Why: the school algorithms, with the carry or the remainder kept in the state. For $2^n$, count
$n$ down to 0 and write a 0 bit each time.

Not checked: every $n$. The machines are run, and not proved correct.

Source: the talk, the examples after the definition of a computable function. The machines and
their running times are ours.

Uses: machine_laws
"""

from typing import Annotated

from compac.claims import claim
from compac.kernel import Done, Machine, Pending
from compac.strategies import counts, sized

# A machine is written as its states A, B, ..., with a move for each symbol: 1RB writes 1, goes
# right and enters B, and Z halts. The symbols are the blank and the bits 0 and 1, in that order.
# The lowest bit is on the left.

Input = Annotated[int, counts(0, sized(2**64, proof=1023, large=2**3000))]
"""A few large random cases have 3,000 bits."""


def computes(machine: Machine, n: int, value: int, *, steps: int) -> bool:
    """Whether it halts on n with that value after just that many steps, and stays halted."""
    runs = [machine.function()(n, fuel) for fuel in (steps - 1, steps, 2 * steps)]
    return runs == [Pending(), Done(value), Done(value)]


# State A carries, and B rewinds.
@claim(of=Machine.parse("2LB2LB1RA_0RZ1LB2LB"), main=True)
def adds_one(machine: Machine, n: Input) -> None:
    """The machine gives $n + 1$, after two steps for each bit that changes."""
    changed = (n ^ (n + 1)).bit_length()
    assert computes(machine, n, n + 1, steps=2 * changed)


adds_one.control(
    Machine.parse("0LB2LB1RA_0RZ1LB2LB"),
    name="drops_the_last_carry",
    why="Writes no new bit when the carry runs off the end.",
)


@claim(of=Machine.parse("0LB1LB2LB_1LC------_0RZ------"), main=True)
def doubles(machine: Machine, n: Input) -> None:
    """The machine gives $2n$ after three steps, by writing a 0 bit below the lowest."""
    assert computes(machine, n, 2 * n, steps=3)


doubles.control(
    Machine.parse("1LB1RA2RA_0RZ1LB2LB"),
    name="appends_at_the_high_end",
    why="Writes the 0 bit on the right, as one would on paper.",
)


# States A, B and C hold the carries 1, 0 and 2, and D rewinds.
@claim(of=Machine.parse("2RB2RB1RC_0LD1RB2RA_1RA1RA2RC_0RZ1LD2LD"), main=True)
def triples_and_adds_one(machine: Machine, n: Input) -> None:
    """The machine gives $3n + 1$ after $2b + 2$ steps, where the output has $b$ bits."""
    assert computes(machine, n, 3 * n + 1, steps=2 * (3 * n + 1).bit_length() + 2)


triples_and_adds_one.control(
    Machine.parse("2RB2RB1RC_0LD1RB2RA_1RA1RA2RA_0RZ1LD2LD"),
    name="carries_one_out_of_five",
    why="Carries 1 out of 3 + 2, as if this were an addition.",
)


@claim(of=Machine.parse("0RZ0RZ0RZ"), main=True)
def halves(machine: Machine, n: Input) -> None:
    """The machine gives $⌊n/2⌋$ after one step, by erasing the lowest bit."""
    assert computes(machine, n, n // 2, steps=1)


halves.control(
    Machine.parse("0LZ0LZ0LZ"), name="shifts_the_wrong_way", why="Steps away from the other bits."
)


# State A finds the highest bit, and B, C and D hold the remainders 0, 1 and 2.
@claim(of=Machine.parse("0LB1RA2RA_0RZ1LB1LC_0RZ1LD2LB_0RZ2LC2LD"), main=True)
def divides_by_three(machine: Machine, n: Input) -> None:
    """The machine gives $⌊n/3⌋$ after $2b + 2$ steps, where $n$ has $b$ bits."""
    assert computes(machine, n, n // 3, steps=2 * n.bit_length() + 2)


divides_by_three.control(
    Machine.parse("0LB1RA2RA_0RZ1LB1LC_0RZ1LD2LB_0RZ2LC2LC"),
    name="leaves_one_from_five",
    why="Has one wrong remainder in its table.",
)

# States A to C write 1 to the left of n. D to G take one from n and double the output. Once n is
# used up, H and I rewind.
POWER = "0LB1LB2LB_0LC------_2RD------_0RE1RD2RD_0LH2RE1LF_0LG1LF2LF_1RD1LG2LG_0LI1LH2LH_0RZ1LI2LI"


@claim(of=Machine.parse(POWER), main=True)
def raises_two_to_a_power(machine: Machine, n: Annotated[int, counts(0, 40)]) -> None:
    """The machine gives $2^n$ after $n^2 + 8n + 8 + 2z$ steps, if $z$ bits of $n$ are 0."""
    zeros = n.bit_length() - n.bit_count()
    assert computes(machine, n, 2**n, steps=n * n + 8 * n + 8 + 2 * zeros)


raises_two_to_a_power.control(
    Machine.parse(POWER.replace("0LH2RE", "0LH1RE")),
    name="borrows_without_paying_back",
    why="Leaves a 0 bit as it is when it borrows past it, and so counts only the 1 bits.",
)
