"""Arithmetic is computable.

Statement: Turing machines with binary input and output compute $n + 1$, $2n$, $3n + 1$,
$⌊n/2⌋$, $⌊n/3⌋$ and $2^n$. Each halts on every $n$, after a number of steps with a closed form.

Why: the school algorithms, with the carry or the remainder kept in the state. For $2^n$, count
$n$ down to 0 and write a 0 bit each time.

Checked: the value and the exact running time of each machine.

Not checked: inputs past $2^{3000}$, or past 360 for $2^n$; other polynomials, divisors and bases.

Source: Ackerman, Asilis, Di, Freer and Tristan, "The Computability of PAC Learning" (talk), the
examples after the definition of a computable function. The machines and their running times are
our own derivation.

Uses: turing_machines

Claims by sentence:
  "with binary input and output compute": adds_one, doubles, triples_and_adds_one, halves,
    divides_by_three, raises_two_to_a_power
  "steps with a closed form": adds_one, doubles, triples_and_adds_one, halves, divides_by_three,
    raises_two_to_a_power
"""

from collections.abc import Iterator

from compac.claims import claim
from compac.kernel import Done, Machine, Pending
from compac.strategies.named.machines import BinaryInput, Exponent
from compac.strategies.reference.machines import simulate
from compac.theory import computability


def _gives(machine: Machine, n: int, value: int, *, steps: int) -> bool:
    """Whether it halts on n with that value after just that many steps, and stays halted."""
    runs = [machine.function()(n, fuel) for fuel in (steps - 1, steps, 2 * steps)]
    return runs == [Pending(), Done(value), Done(value)]


@claim(of=computability.SUCCESSOR_MACHINE)
def adds_one(machine: Machine, n: BinaryInput) -> None:
    """The successor machine gives $n + 1$, after two steps for each bit that changes."""
    changed = (n ^ (n + 1)).bit_length()
    assert _gives(machine, n, n + 1, steps=2 * changed)


adds_one.control(
    Machine.parse("0LB2LB1RA_0RZ1LB2LB"),
    name="drops_the_last_carry",
    why="Writes no new bit when the carry runs off the end.",
)


@claim(of=computability.DOUBLING_MACHINE)
def doubles(machine: Machine, n: BinaryInput) -> None:
    """The doubling machine gives $2n$ after three steps."""
    assert _gives(machine, n, 2 * n, steps=3)


doubles.control(
    Machine.parse("1LB1RA2RA_0RZ1LB2LB"),
    name="appends_at_the_high_end",
    why="Writes the 0 bit on the right, as one would on paper.",
)


@claim(of=computability.TRIPLE_PLUS_ONE_MACHINE)
def triples_and_adds_one(machine: Machine, n: BinaryInput) -> None:
    """The tripling machine gives $3n + 1$ after $2b + 2$ steps, where the output has $b$ bits."""
    assert _gives(machine, n, 3 * n + 1, steps=2 * (3 * n + 1).bit_length() + 2)


triples_and_adds_one.control(
    Machine.parse("2RB2RB1RC_0LD1RB2RA_1RA1RA2RA_0RZ1LD2LD"),
    name="carries_one_out_of_five",
    why="Carries 1 out of 3 + 2, as if this were an addition.",
)


@claim(of=computability.HALVING_MACHINE)
def halves(machine: Machine, n: BinaryInput) -> None:
    """The halving machine gives $⌊n/2⌋$ after one step."""
    assert _gives(machine, n, n // 2, steps=1)


halves.control(
    Machine.parse("0LZ0LZ0LZ"), name="shifts_the_wrong_way", why="Steps away from the other bits."
)


@claim(of=computability.DIVISION_BY_THREE_MACHINE)
def divides_by_three(machine: Machine, n: BinaryInput) -> None:
    """The dividing machine gives $⌊n/3⌋$ after $2b + 2$ steps, where $n$ has $b$ bits."""
    assert _gives(machine, n, n // 3, steps=2 * n.bit_length() + 2)


divides_by_three.control(
    Machine.parse("0LB1RA2RA_0RZ1LB1LC_0RZ1LD2LB_0RZ2LC2LC"),
    name="leaves_one_from_five",
    why="Has one wrong remainder in its table.",
)


@claim(of=computability.POWER_OF_TWO_MACHINE)
def raises_two_to_a_power(machine: Machine, n: Exponent) -> None:
    """The power machine gives $2^n$ after $n^2 + 8n + 8 + 2z$ steps, if $z$ bits of $n$ are 0."""
    zeros = n.bit_length() - n.bit_count()
    assert _gives(machine, n, 2**n, steps=n * n + 8 * n + 8 + 2 * zeros)


raises_two_to_a_power.control(
    Machine.parse(str(computability.POWER_OF_TWO_MACHINE).replace("0LH2RE", "0LH1RE")),
    name="borrows_without_paying_back",
    why="Leaves a 0 bit as it is when it borrows past it, and so counts only the 1 bits.",
)


def trace() -> Iterator[str]:
    machine = computability.TRIPLE_PLUS_ONE_MACHINE
    yield f"{machine} on 7, lowest bit first, with the head in brackets:"
    for fuel in range(13):
        history = simulate(machine.rows, fuel, [2, 2, 2])
        left, right = ("".join("·01"[s] for s in side) for side in (history.left, history.right))
        yield f"  {fuel:2}  {left[::-1]}[{right[:1] or '·'}]{right[1:]}"
    if isinstance(output := machine.function()(7, 12), Done):
        yield f"The output is {output.value}."
