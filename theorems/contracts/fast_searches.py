"""The fast machine simulator and the fast VC dimension agree with the core.

Statement: running a machine with up to 256 symbols on blocks of cells gives the core's result at
every fuel. On a 0/1 table, the search on sets of rows held as bits finds the core's largest
shattered set. Either may refuse instead, past its stated limits.

Why: a block's effect depends only on its cells and on how the head enters it, so it can be
remembered and repeated. A set of $k$ columns can grow by $j$ only if each of its patterns is
shown by $2^j$ rows.

Checked: blocks of 2, 3 and 12 cells on their own, at fuels that end in the middle of a block; the
race between all sizes, by search alone, as it starts after step 64; tables of up to 7 columns.
Against closed forms, a drifting machine with any fuel, and tables of thousands of rows or columns.

Not checked: other runs past 150,000 steps and other large tables, which the tests cover.

Source: the claims are our own.

Uses: turing_machines

Claims by sentence:
  "on blocks of cells": blocks_give_the_plain_run, a_drifting_run_takes_all_its_fuel
  "the core's largest shattered set": bit_sets_find_the_cores_witness,
    bit_sets_see_one_missing_corner
"""

from collections.abc import Callable, Sequence

from compac.claims import claim, telling
from compac.fast import machines as fast
from compac.fast.dimension import largest_shattered
from compac.kernel import FiniteClass, Machine, Move, Recurrence, Run
from compac.strategies.named.classes import CubeForBitSets, WideClass
from compac.strategies.named.machines import AnyFuel, LongRunFuel, RestlessMachine
from compac.strategies.named.numbers import OneToFive


@claim(of=fast.run)
def blocks_give_the_plain_run(
    run: Callable[[Machine, int], Run], machine: RestlessMachine, fuel: LongRunFuel
) -> None:
    """A run on blocks of cells has the core's halting, steps and non-blank cells, whether the block
    sizes race or one of them runs alone. A size over 2 may drop out of a long run."""
    expected = machine.run(fuel)
    telling(expected.steps > 3)
    assert run(machine, fuel) == expected
    for size in (2, 3, 12):
        alone = fast._Simulation(machine, size, fuel).advance(6 * fuel + 1)
        assert alone == expected or (alone is None and size > 2 and fuel > fast._LONGEST_CROSSING)


@blocks_give_the_plain_run.control
def finishes_the_block(machine: Machine, fuel: int) -> Run:
    """Looks at the fuel only every third step, and so runs over."""
    return fast.run(machine, fuel + -fuel % 3)


@claim(of=fast.run)
def a_drifting_run_takes_all_its_fuel(
    run: Callable[[Machine, int], Run], stride: OneToFive, fuel: AnyFuel
) -> None:
    """A machine that walks right and marks one cell in $k$ marks $⌈n/k⌉$ cells in $n$ steps."""
    rows = tuple((Move(int(state == 0), 1, (state + 1) % stride),) * 2 for state in range(stride))
    machine, expected = Machine(rows), Run(False, fuel, -(-fuel // stride))
    assert run(machine, fuel) == expected
    assert fast.by_recurrence(machine, Recurrence(0, stride, stride), fuel) == expected


a_drifting_run_takes_all_its_fuel.control(finishes_the_block)


@claim(of=largest_shattered)
def bit_sets_find_the_cores_witness(
    shattered: Callable[[Sequence[str]], tuple[int, ...]], table: WideClass
) -> None:
    """The search on bit sets finds the same largest shattered set as the core."""
    telling(table.vc_dimension() > 0)
    assert shattered(["".join(map(str, row)) for row in table.rows]) == table.largest_shattered()


@bit_sets_find_the_cores_witness.control
def adds_columns_greedily(rows: Sequence[str]) -> tuple[int, ...]:
    """Keeps each column that fits with those it has, and never goes back."""
    table, chosen = FiniteClass(tuple(tuple(map(int, row)) for row in rows)), list[int]()
    for column in range(table.points):
        chosen += [column] if table.shatters([*chosen, column]) else []
    return tuple(chosen)


@claim(of=largest_shattered)
def bit_sets_see_one_missing_corner(
    shattered: Callable[[Sequence[str]], tuple[int, ...]], cube: CubeForBitSets
) -> None:
    """If a table shows each pattern but one on $d$ columns, and has too few ones elsewhere to
    shatter more, the search finds the first $d - 1$ of those columns."""
    assert shattered(["".join(map(str, row)) for row in cube.rows()]) == cube.free_points[:-1]


bit_sets_see_one_missing_corner.control(adds_columns_greedily)
