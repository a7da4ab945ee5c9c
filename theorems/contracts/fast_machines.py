"""The fast simulator agrees with the core's.

Statement: running a machine with up to 256 symbols on blocks of cells gives the core's result at
every fuel. It may refuse instead, past its stated limits.

Why: a block's effect depends only on its cells and on how the head enters it, so it can be
remembered and repeated.

Not checked: runs past 150,000 steps, but for a machine that only drifts. The race between block
sizes starts after step 64, so only the random search meets it.

Source: the claims are our own.

Uses: machine_laws
"""

from collections.abc import Callable
from typing import Annotated

from compac.claims import claim, telling
from compac.fast import machines as fast
from compac.kernel import HALT, Machine, Move, Run
from compac.strategies import Draw, counts, domain, indices, large_cases, sized
from compac.strategies.computability import counting_machine, sweeping_machine


@domain("any machine with 2 states and 2 symbols that starts 1RB and has one halting move, 1RZ")
def machines_with_one_halt(draw: Draw) -> Machine:
    """These tend to run for long. A search takes up to 4 states and 3 symbols."""
    states, symbols = (draw.integer(2, 4), draw.integer(2, 3)) if draw.searching else (2, 2)
    others = [
        Move(draw.index(symbols), draw.choice((-1, 1)), draw.index(states))
        for _ in range(states * symbols - 2)
    ]
    others.insert(draw.index(len(others) + 1), Move(1, 1, HALT))
    moves = [Move(1, 1, 1), *others]
    return Machine(tuple(tuple(moves[k : k + symbols]) for k in range(0, len(moves), symbols)))


MACHINES = large_cases(
    machines_with_one_halt(),
    lambda draw: counting_machine(draw.towards(1, 5), 9, halts=True),
    lambda _: Machine.parse("1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA"),  # Marxen and Buntrock's champion
    lambda draw: sweeping_machine(draw.towards(2, 700), draw.choice((1, -1))),
    lambda _: Machine.parse("1RB0RB_0LA1LA"),  # which stays on two cells for ever
    turns=6,
)


@claim(of=fast.run)
def blocks_give_the_plain_run(
    run: Callable[[Machine, int], Run],
    machine: Annotated[Machine, MACHINES],
    fuel: Annotated[int, indices(sized(3_000, proof=40, large=150_000))],
) -> None:
    """A run on blocks of cells has the core's halting, steps and non-blank cells, whether the block
    sizes race or one of them runs alone. A size over 2 may drop out of a long run."""
    expected = machine.run(fuel)
    telling(expected.steps > 3)
    assert run(machine, fuel) == expected
    for size in (2, 3, 12):
        alone = fast._Simulation(machine, size, fuel).advance(6 * fuel + 1)
        assert alone == expected or (alone is None and size > 2 and fuel > fast._LONGEST_CROSSING)


@claim(of=fast.run)
def drifting_run_takes_all_its_fuel(
    run: Callable[[Machine, int], Run],
    k: Annotated[int, counts(1, 5)],
    n: Annotated[int, counts(0, sized(10**12, proof=80, large=2**3_000))],
) -> None:
    """A machine that walks right and marks one cell in $k$ marks $⌈n/k⌉$ cells in $n$ steps."""
    rows = tuple((Move(int(state == 0), 1, (state + 1) % k),) * 2 for state in range(k))
    machine, expected = Machine(rows), Run(halted=False, steps=n, nonblank=-(-n // k))
    assert run(machine, n) == expected


@blocks_give_the_plain_run.control
@drifting_run_takes_all_its_fuel.control
def finishes_the_block(machine: Machine, fuel: int) -> Run:
    """Looks at the fuel only every third step, and so runs over."""
    return fast.run(machine, fuel + -fuel % 3)
