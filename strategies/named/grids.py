"""Points with whole coordinates, for Radon's theorem and for the compression of boxes."""

from typing import Annotated

from compac.claims.domains import aspect
from compac.strategies import Draw, domain, sized
from compac.strategies.reasons import COUNTS, NONLINEAR


def _on_a_grid(draw: Draw, count: int, dimension: int, side: int) -> list[tuple[int, ...]]:
    return [tuple(draw.index(side) for _ in range(dimension)) for _ in range(count)]


@domain("the origin and d + 1 more points with coordinates below {side}, for d from 1 to {most}")
def _radon_points(draw: Draw, most: int, side: int) -> list[tuple[int, ...]]:
    """A search moves the first point too. A large case is a tiny step from a small one."""
    d = 1 + draw.index(most)
    if not draw.searching:
        return [(0,) * d, *_on_a_grid(draw, d + 1, d, side)]
    scale = 1 << draw.towards(0, 1_200) if aspect(draw, "fine") else 0
    points = _on_a_grid(draw, d + 2, d, side)
    return [tuple(c * scale + draw.index(2) if scale else c - 2 for c in x) for x in points]


_RADON = _radon_points(sized(4, proof=2), sized(5, quick=2, proof=3, deep=5))
RadonPoints = Annotated[list[tuple[int, ...]], _RADON.tuned(no_crosshair=NONLINEAR, effort=0.4)]


@domain("1 to {count} points with coordinates below {side}, in dimension 1 to {most}")
def _grid_points(draw: Draw, count: int, most: int, side: int) -> list[tuple[int, ...]]:
    return _on_a_grid(draw, draw.towards(1, count), 1 + draw.index(most), side)


_POINTS = _grid_points(
    sized(9, proof=3, deep=5, large=300), sized(3, proof=2), sized(9, proof=3, large=10**6)
)
GridPoints = Annotated[list[tuple[int, ...]], _POINTS.tuned(no_crosshair=COUNTS, effort=0.3)]
