"""Joins the verdicts to the modules that they are about: a chapter for each theorem."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from textwrap import dedent

from compac.claims.checkable import Checkable
from compac.claims.verdicts import HOLDS, ClaimResult, ControlResult, Sort, by_evidence, sort_of
from compac.engines.catalog import LINKS, Theorem, claims_of
from compac.tools import talk
from compac.tools.report import sources
from compac.tools.report.figures import Picture, figure_for
from compac.tools.strength import established
from compac.tools.subjects import in_reading_order, subject_of


def _slug(name: str, kind: str) -> str:
    """A name that is safe in an address. The report's own names have a hyphen, and are apart."""
    if re.fullmatch("[a-z0-9_]{1,80}", name) and name != "index":
        return name
    return f"{kind}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:12]}"


@dataclass(frozen=True)
class Entry:
    """One claim's verdicts. `found` is the claim and its theorem, if its module is at hand."""

    number: int
    result: ClaimResult
    found: tuple[Theorem, Checkable] | None

    @property
    def anchor(self) -> str:
        return _slug(self.result.claim, "claim")

    @property
    def evidence(self) -> str:
        """Its strongest proof, or else its outcome."""
        return next(word for word, count in by_evidence([self.result]).items() if count)

    @property
    def selector(self) -> str:
        return self.found[0].selector(self.found[1]) if self.found else ""

    @property
    def proposition(self) -> str:
        return self.found[1].proposition if self.found else ""

    @property
    def source(self) -> str:
        return dedent(self.found[1].source) if self.found else ""

    @property
    def making(self) -> str:
        return sources.making_of(self.found[1], self.found[0]) if self.found else ""

    def anchor_of(self, control: ControlResult) -> str:
        return f"{self.anchor}--{_slug(control.name, 'control')}"

    def source_of(self, control: ControlResult) -> str:
        controls = self.found[1].controls if self.found else []
        return "".join(sources.source_of(c) for c in controls if c.name == control.name)


@dataclass(frozen=True)
class Chapter:
    """`theorem` is None for saved results whose module is not at hand."""

    name: str
    theorem: Theorem | None
    results: list[ClaimResult]

    @property
    def file(self) -> str:
        return f"{_slug(self.name, 'theorem')}.html"

    @property
    def title(self) -> str:
        return self.theorem.title if self.theorem else self.name

    @property
    def is_ours(self) -> bool:
        return self.theorem is not None and self.theorem.path is None

    @property
    def sort(self) -> Sort:
        return sort_of((result.role for result in self.results), self.results[0].contract)

    @property
    def subject(self) -> str:
        return subject_of(self.theorem, self.sort)

    @property
    def labels(self) -> list[str]:
        return talk.labels_of(self.theorem) if self.theorem else []

    @property
    def counts(self) -> dict[str, int]:
        """Its claims by their evidence: any that fail, the strongest first, and then lemmas."""
        lemmas = [r for r in self.results if r.role == "lemma" and r.status == HOLDS]
        counts = by_evidence(result for result in self.results if result not in lemmas)
        counts["lemma" if len(lemmas) == 1 else "lemmas"] = len(lemmas)
        return {word: counts[word] for word in ("refuted", "undecided", *counts) if counts[word]}

    @cached_property
    def not_run(self) -> int:
        """How many of the module's claims have no verdict here."""
        claims = claims_of(self.theorem.module) if self.theorem else ()
        run = {entry.found[1] for entry in self.entries if entry.found}
        return len(set(claims) - run)

    @cached_property
    def strength(self) -> str | None:
        """That of its weakest main claim, if they all have a verdict here."""
        return established(self.theorem, self.results) if self.theorem else None

    @cached_property
    def statement(self) -> str:
        return self.theorem.sections.get("Statement", "") if self.theorem else ""

    @cached_property
    def prose(self) -> dict[str, str]:
        """The sections after the Statement."""
        sections = self.theorem.sections if self.theorem else {}
        return {k: text for k, text in sections.items() if k not in ("Statement", *LINKS)}

    @cached_property
    def picture(self) -> Picture | None:
        return figure_for(self.name) if self.is_ours else None

    @cached_property
    def entries(self) -> list[Entry]:
        return [self._entry(number, result) for number, result in enumerate(self.results, 1)]

    def related(self, heading: str) -> list[str]:
        return self.theorem.related(heading) if self.theorem else []

    def first_like(self, entry: Entry) -> Entry:
        """The first claim with the same source, since one function may make many."""
        return next(other for other in self.entries if other.source == entry.source)

    def _entry(self, number: int, result: ClaimResult) -> Entry:
        home, name = self.theorem, result.claim
        found = next(((home, c) for c in home.claims if c.name == name), None) if home else None
        return Entry(number, result, found)


def chapters_of(theorems: Sequence[Theorem], results: Sequence[ClaimResult]) -> dict[str, Chapter]:
    """By name, in the order of their subjects."""
    modules = {theorem.name: theorem for theorem in theorems}
    chapters = [
        Chapter(name, modules.get(name), [r for r in results if r.theorem == name])
        for name in dict.fromkeys(result.theorem for result in results)
    ]
    subjects = in_reading_order(chapter.subject for chapter in chapters)
    return {c.name: c for subject in subjects for c in chapters if c.subject == subject}
