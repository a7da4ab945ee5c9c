"""A check of many theorems at a glance: a line for each, by subject."""

from collections.abc import Sequence

from compac.claims.verdicts import HOLDS, REFUTED, ClaimResult, overall
from compac.engines.catalog import Theorem
from compac.support.terminal import one_line, say
from compac.tools.subjects import in_reading_order, subject_of
from compac.tools.summary import evidence_in_words


def print_overview(theorems: Sequence[Theorem], results: Sequence[ClaimResult]) -> None:
    """The evidence is a count of claims, strongest first: one proved lemma is no proved theorem."""
    width = max(len(one_line(theorem.name)) for theorem in theorems)
    lines: dict[str, list[str]] = {}
    for theorem in theorems:
        own = [result for result in results if result.theorem == theorem.name]
        flag = {HOLDS: "", REFUTED: "REFUTED: "}.get(overall(own), "UNDECIDED: ")
        line = f"  {one_line(theorem.name):{width}}  {flag}{evidence_in_words(own)}"
        if inexact := sum(any(r.tolerance for r in one.engines.values()) for one in own):
            line += f"; {inexact} up to a tolerance"
        lines.setdefault(subject_of(theorem, theorem.sort), []).append(line)
    for subject in in_reading_order(lines):
        say("\n".join([subject, *lines[subject], ""]))
