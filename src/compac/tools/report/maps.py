"""Which results each map shows."""

from collections.abc import Mapping

from compac.tools.report.chapters import Chapter
from compac.tools.report.layout import Edge, Map, arrange, downwards


def edges_of(chapters: Mapping[str, Chapter]) -> list[Edge]:
    """Those whose two ends are both in the report. A contrast is listed from each end."""

    def pairs(heading: str) -> list[tuple[str, str]]:
        named = [(other, name) for name, c in chapters.items() for other in c.related(heading)]
        return [(other, name) for other, name in named if other in chapters and other != name]

    uses = [Edge(used, name) for used, name in pairs("Uses")]
    contrasts = [Edge(*ends, True) for a, b in pairs("Contrasts with") for ends in ((a, b), (b, a))]
    return list(dict.fromkeys(uses + contrasts))


def neighbours(name: str, edges: list[Edge]) -> Map:
    """What a result rests on, then itself, then what it leads to and contrasts with."""
    above = [edge for edge in edges if edge.end == name and not edge.is_contrast]
    below = [edge for edge in edges if edge.start == name]
    rows = [*(edge.start for edge in above), name, *(edge.end for edge in below)]
    return arrange(list(dict.fromkeys(rows)), above + below)


def whole(chapters: Mapping[str, Chapter], edges: list[Edge]) -> Map:
    """What rests on what, among the results. The rest is left to each page."""
    results = [name for name, chapter in chapters.items() if chapter.sort == "result"]
    kept = [e for e in edges if not e.is_contrast and e.start in results and e.end in results]
    joined = [name for name in results if any(name in (e.start, e.end) for e in kept)]
    order = downwards({name: [e.start for e in kept if e.end == name] for name in joined})
    return arrange([*order, *(name for name in results if name not in joined)], kept)
