"""All that passes between the suite and an implementation over one case."""

import json
from dataclasses import dataclass
from typing import Any

from compac.oracle.conformance.exchange import Implementation, request_for
from compac.oracle.conformance.hidden import Hidden, Names
from compac.oracle.conformance.rules import Wrong
from compac.oracle.wire import Field, Params

_SHOWN = 150  # entries at each end of a longer run of them


@dataclass
class Turn:
    """One request, the entries that were read for it, and the response."""

    request: Params
    names: Names
    response: Any = None

    def _entries(self, read: list[tuple[str, int]]) -> list[tuple[str, str]]:
        points = self.names.points
        return [
            ("entry", f"{name} at {n}: {json.dumps(points[name].entry(n))}") for name, n in read
        ]

    def lines(self) -> list[tuple[str, str]]:
        read = self.names.read
        first, middle, last = read[:_SHOWN], read[_SHOWN:-_SHOWN], read[_SHOWN:][-_SHOWN:]
        return [
            *(("hidden", f"{name} is {point.words}") for name, point in self.names.points.items()),
            ("request", json.dumps(self.request)),
            *self._entries(first),
            *[("", f"and {len(middle):,} more, and then")] * bool(middle),
            *self._entries(last),
            *[("response", json.dumps(self.response))] * (self.response is not None),
        ]


class Dialogue:
    """It holds the last turn, and any earlier one that was kept as evidence."""

    def __init__(self, implementation: Implementation, method: str, timeout: float) -> None:
        self._implementation, self._timeout, self.method = implementation, timeout, method
        self.turns: list[Turn] = []
        self._kept: list[Turn] = []
        self.depth = 0
        """The greatest precision that was read for the answer that was kept."""

    def ask(self, params: Params, points: dict[str, Hidden] | None = None) -> Field:
        turn = Turn(request_for(self.method, params), Names(points or {}))
        self.turns = [*self._kept, turn]
        names = None if points is None else turn.names
        turn.response = self._implementation._exchange(self.method, params, self._timeout, names)
        if "error" in turn.response:
            raise Wrong("error", "it gave an error for a well-formed, defined case")
        return Field(turn.response["result"], "result")

    def keep(self) -> None:
        self._kept = self.turns[-1:]
        self.depth = max((n for _, n in self.turns[-1].names.read), default=0)
