"""Proves a proof, and before it each that it uses. Only a proved statement is ever handed out."""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TypeAlias

from compac.claims.checkable import Control
from compac.claims.proofs import ProofSpec
from compac.prover.hints import without_definitions
from compac.prover.paths import MOST_RUNS, Obligation, Unreadable
from compac.prover.reading import Obligations
from compac.prover.solver import Question, decided
from compac.prover.statements import Statement
from compac.prover.terms import FALSE
from compac.support.cache import Cache

Tally: TypeAlias = tuple[int, int | None]
"""How many different questions proved a reading's obligations, and the first that isn't proved."""

_DEPTH = 20_000  # of Python's calls: a lemma is read inside the proof that uses it
_CONTRADICTORY = -1


@dataclass(eq=False)
class ProofFailure(Exception):
    """Why a proof doesn't go through. If an obligation of its own is the cause, then z3 gave
    `answer` to `question`."""

    reason: str
    is_refusal: bool = True
    reading: Obligations | None = None
    obligation: Obligation | None = None
    answer: str = ""
    question: Question | None = None


@dataclass
class ProverRun:
    """One run of the prover. `once(key, work)` lets several processes share what they prove.

    `texts` has the SMT-LIB of each obligation that this one proved, by its proof.
    """

    work: int
    seed: int
    once: Callable[[str, Callable[[], Tally]], Tally] = lambda _, work: work()
    kept: Cache | None = None
    texts: dict[tuple[ProofSpec, str], Obligation] = field(default_factory=dict)
    _proved: dict[tuple[ProofSpec, ProofSpec | None], Statement] = field(default_factory=dict)
    _readings: dict[Statement, tuple[Obligations, int]] = field(default_factory=dict)
    _open: list[ProofSpec] = field(default_factory=list)

    def gap_in(
        self, argument: ProofSpec, control: Control | None = None, *, is_known_to_fail: bool = False
    ) -> ProofFailure | None:
        """A control that is known to fail is only a test of the prover, and gets a brief try."""
        try:
            if control is None:
                self._statement(argument, None)
            elif is_known_to_fail:
                brief = partial(Obligations, argument, control=control, most_runs=MOST_RUNS // 6)
                reading = self._read(brief)
                each = (
                    decided(one, self.work, self.seed, briefly=True, kept=self.kept)
                    for one in reading.obligations
                )
                return (
                    None
                    if all(answer == "unsat" for answer, _ in each)
                    else ProofFailure("it fails")
                )
            else:
                self._prove(argument, None, control)
        except ProofFailure as gap:
            return gap
        return None

    def gap_in_case(
        self,
        argument: ProofSpec,
        inputs: Mapping[str, object],
        count: int | None,
        control: Control | None = None,
    ) -> ProofFailure | None:
        """Why a plain case may not meet so many hypotheses, or with None, be a counterexample."""
        try:
            reading = self._read(
                partial(Obligations, argument, control=control, case=(inputs, count))
            )
        except ProofFailure as gap:
            return gap
        return self._gap(reading, self._tally(reading))

    def readings(self, argument: ProofSpec) -> list[tuple[Obligations, int]]:
        """Of a proof that is proved, and of all that it rests on, each with its obligations."""
        found = [self._proved[argument, None]]
        for statement in found:
            found += [one for one in self._readings[statement][0].rests_on if one not in found]
        return [self._readings[statement] for statement in found]

    def _statement(self, argument: ProofSpec, view: ProofSpec | None) -> Statement:
        if (argument, view) not in self._proved:
            if argument in self._open:
                raise ProofFailure(
                    f"{argument.place}: {argument.name} uses itself, through "
                    f"{self._open[-1].name}: only a proof with decreases= may, and directly"
                )
            self._open.append(argument)
            try:
                reading = self._prove(argument, view, None)
            finally:
                self._open.pop()
            self._proved[argument, view] = self._proved.setdefault(
                (argument, reading.view), reading.statement
            )
        return self._proved[argument, view]

    def _lemma(self, lemma: ProofSpec, view: ProofSpec | None) -> Statement:
        try:
            return self._statement(lemma, view)
        except ProofFailure as gap:
            raise ProofFailure(
                f"it uses {lemma.name}, and there {gap.reason}", gap.is_refusal
            ) from None

    def _read(self, read: partial[Obligations]) -> Obligations:
        sys.setrecursionlimit(max(limit := sys.getrecursionlimit(), _DEPTH))
        try:
            return read(proved=self._lemma)
        except Unreadable as error:
            raise ProofFailure(str(error)) from None
        except RecursionError:
            raise ProofFailure(
                f"{read.args[0].place}: it nests too deeply: split it into lemmas"
            ) from None
        finally:
            sys.setrecursionlimit(limit)

    def _prove(
        self,
        argument: ProofSpec,
        view: ProofSpec | None,
        control: Control | None,
        declined: tuple[object, ...] = (),
    ) -> Obligations:
        """A call that doesn't suit an inherited contract is run from its source instead."""
        reading = self._read(
            partial(Obligations, argument, view=view, control=control, declined=declined)
        )
        key = "-".join(str(id(one)) for one in (argument, reading.view, *declined))
        work = partial(self._tally, reading, argument if control is None else None)
        tally = self.once(key, work) if control is None else work()
        if (gap := self._gap(reading, tally)) is None:
            self._readings[reading.statement] = reading, tally[0]
            return reading
        if gap.obligation is not None and (blamed := gap.obligation.mode.blame) is not None:
            try:
                return self._prove(argument, view, control, (*declined, blamed))
            except ProofFailure:
                pass
        raise gap

    def _tally(self, reading: Obligations, kept_for: ProofSpec | None = None) -> Tally:
        texts = set[str]()
        for place, obligation in enumerate(reading.obligations):
            answer, question = decided(obligation, self.work, self.seed, kept=self.kept)
            texts.add(question.text)
            if kept_for is not None:
                self.texts[kept_for, question.text] = obligation
            if answer != "unsat":
                return len(texts), place
        facts = Question(without_definitions(reading.state.valid), FALSE)
        is_absurd = kept_for is not None and facts.answer(self.work // 50, self.seed) == "unsat"
        return len(texts), _CONTRADICTORY if is_absurd else None

    def _gap(self, reading: Obligations, tally: Tally) -> ProofFailure | None:
        if tally[1] is None:
            return None
        if tally[1] == _CONTRADICTORY:
            return ProofFailure(
                f"{reading.argument.place}: the facts that it is given contradict each other, "
                "whatever is assumed: a granted one is false, or the prover is at fault"
            )
        obligation = reading.obligations[tally[1]]
        answer, question = decided(obligation, self.work, self.seed, kept=self.kept)
        is_refusal = obligation.duty == "refusal"
        return ProofFailure(in_words(obligation), is_refusal, reading, obligation, answer, question)


def _places(obligation: Obligation) -> Iterator[str]:
    """From the inside out. The kernel's guards say less than the line that calls them."""
    places = obligation.mode.places
    lines = [place for place in places[1:] if place] or places[:1]
    return (place for place in reversed(lines) if "/kernel/errors.py:" not in place)


def in_words(obligation: Obligation, verb: str = "") -> str:
    here, *callers = dict.fromkeys(_places(obligation))
    verb = verb or ("the prover doesn't model" if obligation.duty == "refusal" else "can't prove")
    part = obligation.part if obligation.part.strip("`") not in ("", obligation.what) else ""
    said = f"{here}: {verb}: {obligation.what}{part and f', in the part {part}'}"
    return said + "".join(f" (from {place})" for place in callers[-1:])
