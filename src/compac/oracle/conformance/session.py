"""Puts cases to one implementation, and makes a small finding of each failure."""

import json
import re
import shlex
from dataclasses import dataclass, field, replace

from compac.kernel import CompacError
from compac.oracle.conformance.capabilities import Capabilities
from compac.oracle.conformance.cases import is_valid, right_answer
from compac.oracle.conformance.dialogue import Dialogue
from compac.oracle.conformance.exchange import (
    ENDLESS,
    LATE,
    UNANSWERED,
    UNREACHED,
    Implementation,
    Misbehaved,
)
from compac.oracle.conformance.fixed_cases import FixedCase
from compac.oracle.conformance.hidden import DEEPEST, at_depth
from compac.oracle.conformance.laws import MOST_FUEL, try_the_laws
from compac.oracle.conformance.metrics import try_distance, try_ideal_point
from compac.oracle.conformance.report import Finding, Tally
from compac.oracle.conformance.rules import Wrong, judge
from compac.oracle.conformance.shrink import shrink
from compac.oracle.demand_methods import ON_NAMES
from compac.oracle.wire import Params

_PATIENCE = {LATE: 20, ENDLESS: 3, "floods": 5, "dies": 20, "garbage": 20, "call-back": 20}
"""How often each may happen before a method is given up."""

_SILENCE = 7
"""A method is also given up if so many cases were late, and none was answered."""

_ATTEMPTS = {LATE: 0, UNREACHED: 0, ENDLESS: 0, "floods": 0, "sparse": 0}
_ATTEMPTS |= {"dies": 12, "garbage": 12, "call-back": 12}  # each costs a restart
_LONGEST_REPLAY = 4000  # characters


@dataclass(frozen=True)
class _Failure:
    fault: str
    why: str
    case: Params
    dialogue: Dialogue

    def kind(self) -> tuple[str, str]:
        """The fault, with the words of an error or a death. Their numbers vary with the case."""
        if self.fault == "error":
            words = json.dumps(self.dialogue.turns[-1].response["error"])
            return self.fault, re.sub(r"[^a-zA-Z]|(?<=\d)e", "", words)[:60]
        return self.fault, self.why if self.fault == "dies" else ""


@dataclass
class Session:
    """`depth` is where a chase ends. `options` are those of a command that repeats the run."""

    implementation: Implementation
    timeout: float
    depth: int = DEEPEST
    options: tuple[str, ...] = ()
    offer: Capabilities = field(default_factory=lambda: Capabilities("", frozenset()))

    def _try(self, dialogue: Dialogue, case: Params, fuel: int) -> None:
        method = dialogue.method
        if method == "hello":
            self.offer = Capabilities.read(dialogue.ask(case).value)
        elif method in ON_NAMES:
            try_the_laws(dialogue, case, self.offer.extensional, fuel)
        elif method == "space.ideal_point":
            try_ideal_point(dialogue, case)
        elif method == "space.distance":
            try_distance(dialogue, case)
        else:
            judge(method, case, dialogue.ask(case).value, self.offer.proper)

    def _attempt(self, method: str, case: Params, fuel: int = MOST_FUEL) -> _Failure | int:
        """A failure, or else the depth to which it read."""
        dialogue = Dialogue(self.implementation, method, self.timeout)
        try:
            self._try(dialogue, case, fuel)
        except Misbehaved as trouble:
            dialogue.turns[-1].response = trouble.output
            return _Failure(trouble.fault, trouble.why, case, dialogue)
        except (Wrong, CompacError) as wrong:
            if not dialogue.turns or dialogue.turns[-1].response is None:
                raise  # it is no fault of a response, as when the program can't be started
            return _Failure(getattr(wrong, "fault", "malformed"), str(wrong), case, dialogue)
        return dialogue.depth

    def greet(self) -> Finding | None:
        failure = self._attempt("hello", {"protocol": 1})
        if isinstance(failure, int):
            return None
        [turn] = failure.dialogue.turns
        return Finding(
            "hello",
            turn.request,
            turn.response,
            failure.why,
            fault=failure.fault,
            dialogue=turn.lines(),
        )

    def may_ask(self, method: str, case: Params) -> bool:
        return self.offer.covers(method, case) and self.implementation._accepts(case)

    def _shrunk(self, failure: _Failure) -> _Failure:
        method, smallest, is_stuck = failure.dialogue.method, failure, False
        fuel = failure.dialogue.turns[-1].request["params"].get("fuel", 0)  # no more is needed

        def still_fails(case: Params) -> bool:
            nonlocal smallest, is_stuck
            if is_stuck or not (is_valid(method, case) and self.may_ask(method, case)):
                return False
            if isinstance(again := self._attempt(method, case, fuel), int):
                return False
            is_stuck = again.fault in (LATE, ENDLESS)  # one wait is enough
            smallest = again if again.kind() == failure.kind() else smallest
            return smallest is again

        # An attempt on names is many requests, and a pending one burns all its fuel.
        most = 600 if method not in ON_NAMES else 15 if failure.fault == "pending" else 60
        shrink(failure.case, still_fails, _ATTEMPTS.get(failure.fault, most))
        return smallest

    def _replay(self, method: str, case: Params) -> str:
        if not self.implementation._words:
            return ""
        text = json.dumps({"method": method, **case}, separators=(",", ":"))
        which = (
            ["--replay", text]
            if len(text) <= _LONGEST_REPLAY
            else ["--only", method, *self.options]
        )
        timeout = ["--timeout", f"{self.timeout:g}"] * (self.timeout != 10)
        return shlex.join(
            ["compac", "conform", *which, *timeout, "--", *self.implementation._words]
        )

    def _finding(self, failure: _Failure) -> Finding:
        method, turns = failure.dialogue.method, failure.dialogue.turns
        return Finding(
            failure.fault,
            turns[-1].request,
            turns[-1].response,
            failure.why,
            None if failure.fault in ("sparse", LATE) else right_answer(method, failure.case),
            failure.fault,
            dialogue=[line for turn in turns for line in turn.lines()],
            replay=self._replay(method, failure.case),
        )

    def _deeper(self, probe: FixedCase, read: int) -> FixedCase | None:
        """Just past the depth that was read. If that keeps pace with the point, much deeper."""
        if not probe.is_chased or (depth := probe.params["hidden"]["depth"]) >= self.depth:
            return None
        deeper = min(max(read + 2, 5 * depth), self.depth)
        return replace(probe, params=at_depth(probe.params, deeper))

    def run(self, probes: list[FixedCase], shrinks: bool = True) -> Tally:
        """The large cases come last, so that to be slow on them costs no other its turn."""
        tally, faults = Tally(), dict.fromkeys(_PATIENCE, 0)
        waiting = sorted(probes, key=lambda probe: probe.id.endswith("/large"))[::-1]
        while waiting:
            probe = waiting.pop()
            if not self.may_ask(probe.method, probe.params):
                tally.not_offered += 1
                continue
            is_silent = tally.cases == tally.undecided == _SILENCE
            if is_silent or any(faults[fault] >= most for fault, most in _PATIENCE.items()):
                tally.given_up += 1
                continue
            tally.cases += 1
            if isinstance(outcome := self._attempt(probe.method, probe.params), int):
                waiting += filter(None, [self._deeper(probe, outcome)])
                continue
            tally.undecided += outcome.fault in UNANSWERED
            tally.failed += outcome.fault not in UNANSWERED
            faults[outcome.fault] = faults.get(outcome.fault, 0) + 1
            name = probe.id if probe.note else f"{probe.id}:{outcome.fault}"
            if all(name != other.id for other in tally.findings):
                # One fault with names fails every chase, and each attempt is a whole dialogue.
                alike = sum(other.fault == outcome.fault for other in tally.findings)
                is_left = probe.is_chased and alike >= 2
                smallest = self._shrunk(outcome) if shrinks and not is_left else outcome
                found = replace(self._finding(smallest), id=name, note=probe.note)
                tally.findings.append(replace(found, shrunk=smallest is not outcome))
        tally.findings.sort(key=lambda finding: len(str(finding.dialogue)))
        return tally
