"""Draws results as one column of boxes, with each line in a lane of the margin beside them.

So no line can cross a box, and the drawing fits any width.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Edge:
    """`end` rests on `start`, unless the two are only set in contrast."""

    start: str
    end: str
    is_contrast: bool = False


@dataclass(frozen=True)
class Line:
    """Rows count from the top, and lanes outwards from the boxes, both from 0."""

    edge: Edge
    start: int
    end: int
    lane: int


@dataclass(frozen=True)
class Map:
    rows: Sequence[str]
    lines: Sequence[Line]
    lanes: int


def arrange(rows: Sequence[str], edges: Sequence[Edge]) -> Map:
    """The lines of one kind that leave one box share a lane. The shortest go nearest."""
    bundles: dict[tuple[str, bool], list[Edge]] = {}
    for edge in edges:
        bundles.setdefault((edge.start, edge.is_contrast), []).append(edge)

    def span(bundle: list[Edge]) -> set[int]:
        ends = [rows.index(name) for edge in bundle for name in (edge.start, edge.end)]
        return set(range(min(ends), max(ends) + 1))

    taken: list[set[int]] = [set() for _ in bundles]
    lines = []
    for bundle in sorted(bundles.values(), key=lambda bundle: len(span(bundle))):
        lane = next(k for k, busy in enumerate(taken) if busy.isdisjoint(span(bundle)))
        taken[lane] |= span(bundle)
        lines += [Line(e, rows.index(e.start), rows.index(e.end), lane) for e in bundle]
    return Map(rows, lines, sum(map(bool, taken)))


def downwards(uses: Mapping[str, Sequence[str]]) -> list[str]:
    """Each result as soon as all that it uses has come. A circle is entered at its first."""
    order: list[str] = []

    def lateness(name: str) -> tuple[bool, int, int]:
        is_waiting = any(used not in order for used in uses[name])
        latest = max((order.index(used) for used in uses[name] if used in order), default=-1)
        return is_waiting, -latest, sum(name in used for used in uses.values()) * (latest >= 0)

    while left := [name for name in uses if name not in order]:
        order.append(min(left, key=lateness))
    return order
