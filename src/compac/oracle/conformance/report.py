"""What a conformance run found."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from compac.claims.verdicts import HOLDS, REFUTED, UNDECIDED
from compac.oracle.conformance.capabilities import TESTED
from compac.oracle.conformance.exchange import UNANSWERED
from compac.oracle.wire import Params
from compac.support.terminal import one_line

_WIDEST = 2000  # characters of one line of a dialogue
_SHOWN = 3  # failures written out for each method; the JSON has them all


def _clipped(text: str) -> str:
    return text if len(text) <= _WIDEST else f"{text[:_WIDEST]} ... ({len(text):,} characters)"


@dataclass(frozen=True)
class Finding:
    """`response` is the JSON-RPC response, or else the start of what was printed, or None.

    They end the `dialogue`, whose lines each have a word and a text. The `note` is about the case
    as it was before it was `shrunk`.
    """

    id: str
    request: Params
    response: Any
    why: str
    right: Params | None = None
    fault: str = ""
    note: str = ""
    shrunk: bool = False
    dialogue: list[tuple[str, str]] = field(default_factory=list)
    replay: str = ""

    def __str__(self) -> str:
        lines = [*self.dialogue, ("undecided" if self.fault in UNANSWERED else "wrong", self.why)]
        lines += [] if self.right is None else [("right", json.dumps(self.right))]
        origin = ", shrunk from" if self.shrunk else ""
        text = [
            f"{self.id}{origin}: {self.note}" if self.note else self.id,
            *(f"  {word:10}{_clipped(words)}" for word, words in lines),
            *[f"  replay    {self.replay}"] * bool(self.replay),
        ]
        return "\n".join(map(one_line, text))


@dataclass
class Tally:
    """One method's cases. Those after many late answers or crashes are given up."""

    cases: int = 0
    failed: int = 0
    undecided: int = 0
    not_offered: int = 0
    given_up: int = 0
    findings: list[Finding] = field(default_factory=list)

    @property
    def failures(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fault not in UNANSWERED]

    @property
    def unanswered(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.fault in UNANSWERED]


class Report:
    """The outcome of `conform`. Print it, or read `ok`, `status`, `failures` or `to_json()`."""

    def __init__(
        self, _name: str, _methods: dict[str, Tally], _known: frozenset[str], _only: Collection[str]
    ) -> None:
        self._name, self._methods, self._known = _name, _methods, _known
        self._untested = [m for m, tally in _methods.items() if m in _only and not tally.cases]

    @property
    def failures(self) -> list[Params]:
        """Each failure that is not a known one, as in the JSON."""
        every = (f for method in self._methods_as_json().values() for f in method["failures"])
        return [failure for failure in every if not failure["known"]]

    @property
    def _found(self) -> list[str]:
        return sorted(finding.id for tally in self._methods.values() for finding in tally.failures)

    @property
    def _happened(self) -> set[str]:
        """The known failures that did. A list may also name a case that goes unanswered."""
        return {f.id for tally in self._methods.values() for f in tally.findings} & self._known

    @property
    def _unfinished(self) -> set[str]:
        return {
            method
            for method, tally in self._methods.items()
            if tally.given_up or any(f.id not in self._known for f in tally.unanswered)
        }

    @property
    def _stale(self) -> list[str]:
        """Known failures that didn't happen, apart from those of methods that were left out."""
        skipped = self._unfinished | (set(TESTED) - set(self._methods))
        return sorted(
            name for name in self._known - self._happened if name.partition("/")[0] not in skipped
        )

    @property
    def status(self) -> int:
        """0 if it conforms, 1 if not, and 3 if a part is undecided or a known failure is stale."""
        if self.failures:
            return REFUTED
        is_empty = not any(tally.cases for tally in self._methods.values())
        return UNDECIDED if is_empty or self._untested or self._unfinished or self._stale else HOLDS

    @property
    def ok(self) -> bool:
        return self.status == HOLDS

    def __bool__(self) -> bool:
        return self.ok

    def _methods_as_json(self) -> Params:
        return {
            method: {
                **{
                    key: getattr(tally, key)
                    for key in ("cases", "failed", "undecided", "not_offered", "given_up")
                },
                "failures": [vars(f) | {"known": f.id in self._known} for f in tally.failures],
                "unanswered": [vars(f) | {"known": f.id in self._known} for f in tally.unanswered],
            }
            for method, tally in self._methods.items()
        }

    def to_json(self) -> Params:
        """What `compac conform --json` prints."""
        return {
            "format": 1,
            "ok": self.ok,
            "implementation": self._name,
            "methods": self._methods_as_json(),
            "no_longer_failing": self._stale,
        }

    def __repr__(self) -> str:
        lines = [f"Tested: {one_line(self._name)}", ""] if self._name else []
        lines.append(f"{'method':22}{'ran':>7}{'failed':>8}{'not offered':>13}")
        for method, t in self._methods.items():
            lines.append(
                f"{method:22}{t.cases:7}{t.failed:8}{t.not_offered:13}"
                + (f"  with {t.undecided} undecided" if t.undecided else "")
                + (f"  and {t.given_up} given up" if t.given_up else "")
            )
        for found in (part for t in self._methods.values() for part in (t.failures, t.unanswered)):
            new = [finding for finding in found if finding.id not in self._known]
            lines += [f"\n{finding}" for finding in new[:_SHOWN]]
            lines += [f"\nAlso: {', '.join(f.id for f in new[_SHOWN:])}"] if new[_SHOWN:] else []
        lines += [
            f"\nNo longer fails, so take it off the list: {one_line(name)}" for name in self._stale
        ]
        lines += [f"\n{m} was asked for, and no case of it is offered." for m in self._untested]
        cases, known = sum(t.cases for t in self._methods.values()), len(self._happened)
        verdict = {
            HOLDS: f"No {'new ' if known else ''}failure in {cases:,} cases.",
            REFUTED: "It does not conform.",
            UNDECIDED: "Undecided: no new failure, but see above."
            if cases
            else "Nothing was tested, which is not a pass.",
        }[self.status]
        return "\n".join(
            [*lines, "", verdict + (f" Known failures: {known}." if known else "")]
        ).strip()
