"""A check at a glance: a line for each theorem, and the results by their strength."""

from collections import Counter
from collections.abc import Sequence

from compac.claims.verdicts import HOLDS, REFUTED, ClaimResult, overall
from compac.engines.catalog import Theorem
from compac.support.terminal import counted, one_line, say
from compac.tools.strength import LEVELS, established
from compac.tools.subjects import in_reading_order, subject_of
from compac.tools.summary import evidence_in_words


def _own(theorem: Theorem, results: Sequence[ClaimResult]) -> list[ClaimResult]:
    return [result for result in results if result.theorem == theorem.name]


def strengths_of(theorems: Sequence[Theorem], results: Sequence[ClaimResult]) -> dict[str, str]:
    """The strength of each result whose main claims all ran, by its name."""
    stated = (theorem for theorem in theorems if not theorem.is_contract)
    found = {theorem.name: established(theorem, _own(theorem, results)) for theorem in stated}
    return {name: strength for name, strength in found.items() if strength}


def strengths_in_words(strengths: dict[str, str]) -> str:
    counts = Counter(strengths.values())
    said = [f"{counts[word]} {word}" for word in (*LEVELS, "refuted", "undecided") if counts[word]]
    return f"By the weakest main claim, of {counted(len(strengths), 'result')}: {', '.join(said)}."


def _evidence(own: list[ClaimResult], strength: str | None) -> str:
    """A result's strength. With none, a count of its claims, since a proved lemma is no theorem."""
    status = overall(own)
    if strength and status == HOLDS:
        return strength
    flag = {HOLDS: "", REFUTED: "REFUTED: "}.get(status, "UNDECIDED: ")
    return flag + evidence_in_words(own)


def print_overview(
    theorems: Sequence[Theorem], results: Sequence[ClaimResult], strengths: dict[str, str]
) -> None:
    width = max(len(one_line(theorem.name)) for theorem in theorems)
    lines: dict[str, list[str]] = {}
    for theorem in theorems:
        own = _own(theorem, results)
        line = f"  {one_line(theorem.name):{width}}  {_evidence(own, strengths.get(theorem.name))}"
        if inexact := sum(any(r.tolerance for r in one.engines.values()) for one in own):
            line += f"; {counted(inexact, 'claim')} up to a tolerance"
        lines.setdefault(subject_of(theorem, theorem.sort), []).append(line)
    for subject in in_reading_order(lines):
        say("\n".join([subject, *lines[subject], ""]))
