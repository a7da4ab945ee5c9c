"""The fast VC dimension agrees with the core.

Statement: on a 0/1 table, the search on sets of rows held as bits finds the core's largest
shattered set. It may refuse instead, past its stated limits.

Why: a set of $k$ columns can grow by $j$ only if each of its patterns is shown by $2^j$ rows.

Not checked: large tables other than a cube less a corner, and the refusals, which the tests cover.

Source: the claims are our own.

Uses: finite_class_laws
"""

from collections.abc import Callable, Sequence
from typing import Annotated

from compac.claims import claim, telling
from compac.fast.dimension import largest_shattered
from compac.kernel import FiniteClass, Row
from compac.strategies import finite_classes, large_cases, sized
from compac.strategies.reference.labellings import PuncturedCube, punctured_cubes

Search = Callable[[Sequence[str]], tuple[int, ...]]


def as_text(rows: Sequence[Row]) -> list[str]:
    return ["".join(map(str, row)) for row in rows]


@claim(of=largest_shattered)
def shattered_set_matches_core(
    search: Search, table: Annotated[FiniteClass, finite_classes(sized(7, proof=3))]
) -> None:
    """The search on bit sets finds the same largest shattered set as the core."""
    telling(table.vc_dimension() > 0)
    assert search(as_text(table.rows)) == table.largest_shattered()


@shattered_set_matches_core.control
def adds_columns_greedily(rows: Sequence[str]) -> tuple[int, ...]:
    """Keeps each column that fits with those it has, and never goes back."""
    table, chosen = FiniteClass(tuple(tuple(map(int, row)) for row in rows)), list[int]()
    for column in range(table.points):
        if table.shatters([*chosen, column]):
            chosen.append(column)
    return tuple(chosen)


CUBES = large_cases(
    punctured_cubes(),
    lambda draw: PuncturedCube(blank=0, marked=3, free=draw.towards(3, 12)),
    lambda draw: PuncturedCube(blank=0, marked=draw.towards(0, 320), free=3),
    lambda draw: PuncturedCube(blank=draw.towards(0, 3_000), marked=2, free=4),
)


@claim(of=largest_shattered, no_crosshair="labellings are hashed")
def punctured_cube_loses_a_dimension(search: Search, cube: Annotated[PuncturedCube, CUBES]) -> None:
    """If a table shows each pattern but one on $d$ columns, and has too few ones elsewhere to
    shatter more, the search finds the first $d - 1$ of those columns."""
    assert search(as_text(cube.rows())) == cube.free_points[:-1]


punctured_cube_loses_a_dimension.control(adds_columns_greedily)
