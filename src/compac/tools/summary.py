"""The results of a check, in words and as a table."""

import re
import shlex
from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import groupby
from textwrap import indent

from compac.claims.verdicts import (
    REFUTED,
    STRENGTHS,
    ClaimResult,
    EngineResult,
    by_evidence,
    is_unproved,
    sort_of,
)
from compac.support.terminal import counted, one_line, printable, say

_LONGEST_RECORDING = 2_000  # that is worth printing three times
_COLOURS = {"proved": "green", "unrefuted": "cyan", "refuted": "bold red", "skipped": "dim"}


def evidence(engine: str, result: EngineResult) -> str:
    """What a verdict rests on. For `proved` that always includes the bound."""
    unit = {"crosshair": "path", "prover": "obligation"}.get(engine, "case")
    if is_unproved(engine, result):
        return result.reason
    tally = f"{counted(result.cases, unit)}, {result.telling:,} telling"
    if result.verdict == "proved":
        within = "with" if result.bound.startswith("no bound") else "for"
        size = counted(result.cases, unit) if result.cases == result.telling else tally
        return f"{within} {result.bound} ({size}; {result.strength})"
    if result.verdict == "unrefuted":
        pending = f", {result.out_of_fuel:,} out of fuel" if result.out_of_fuel else ""
        within = result.tolerance and f", up to a tolerance of {result.tolerance}"
        return f"in {tally}{pending}{within}; {result.reason}".removesuffix("; ")
    return result.reason


def premises(result: EngineResult | None) -> dict[str, list[str]]:
    """What a proof assumes, is granted, trusts and covers."""
    labels = {"hypothesis": "assumes", "granted": "granted", "trusted": "trusts"}
    said = [sentence.partition(": ") for sentence in (result.assumes if result else ())]
    groups = {
        label: [text for kind, _, text in said if kind == word] for word, label in labels.items()
    }
    if result and result.covers:
        groups["covers"] = [", ".join(re.sub(r"^([a-z_]+\.)+(?!<)", "", n) for n in result.covers)]
    return {label: sentences for label, sentences in groups.items() if sentences}


def closest_cases(result: ClaimResult) -> list[str]:
    """For each inequality, the nearest that any engine saw it come to failing."""
    seen = [one for found in result.engines.values() for one in found.closest]
    nearest = {one.inequality: one for one in seen}  # in the claim's own order
    nearest |= {one.inequality: one for one in sorted(seen, key=lambda one: -Decimal(one.slack))}
    return [
        f"{one.inequality}: {one.left} against {one.right}"
        + f", a slack of {one.slack}" * (one.left == one.right and one.slack != "0")
        + f", at {one.inputs}" * bool(one.inputs)
        for one in nearest.values()
    ]


def trouble(result: ClaimResult, selector: str, implementation: str | None = None) -> str:
    """Why a claim doesn't hold, with what to paste."""
    lines = []
    broken = [(e, r) for e, r in result.engines.items() if r.counterexample]
    if broken:
        engine, found = min(
            broken, key=lambda pair: (pair[1].verdict != "refuted", len(pair[1].counterexample))
        )
        if (proving := result.engines.get("prover")) and proving.reason:
            lines += [one_line(proving.reason)]
        lines += [f"{found.verdict}, by {engine}. To see it in plain Python:", ""]
        lines += [indent(found.counterexample, "    "), ""]
        if len(found.recording) > _LONGEST_RECORDING:
            lines += ["Keep it: give the same arguments to its pin()."]
        elif found.recording:
            theirs = ["--with", implementation] if implementation else []
            command = shlex.join(
                ["compac", "check", selector, *theirs, "--replay", found.recording]
            )
            lines += [
                f"Replay it: {one_line(command)}",
                f"Keep it:   {result.claim}.pin({found.recording!r})",
            ]
    if result.status != REFUTED:
        lines += map(one_line, result.doubts)
        lines += [indent(c.counterexample, "    ") for c in result.controls if c.verdict == "error"]
    return "\n".join(lines)


def tally(results: Sequence[ClaimResult]) -> str:
    """A line each for results, contracts and modules of lemmas, which are never added together."""
    modules: dict[tuple[str, bool], list[ClaimResult]] = {}
    for result in results:
        modules.setdefault((result.theorem, result.contract), []).append(result)
    sorts = [(sort_of((r.role for r in own), own[0].contract), own) for own in modules.values()]
    lines = []
    for wanted, noun in (("result", "result"), ("contract", "contract"), ("lemmas", "module")):
        if chosen := [own for sort, own in sorts if sort == wanted]:
            group = [result for own in chosen for result in own]
            claims = sum(result.role != "lemma" for result in group)
            count = f", {counted(claims, 'claim')}:" if claims else " of lemmas alone:"
            lines.append(f"{counted(len(chosen), noun)}{count} {_verdicts(group)}")
    return "\n".join(lines)


def _in_words(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{n} {word}" for word, n in counts.items() if n)


def evidence_in_words(results: Sequence[ClaimResult]) -> str:
    """Each claim counts once, under its strongest proof. Lemmas are apart, and are no evidence."""
    claims = _in_words(by_evidence(r for r in results if r.role != "lemma"))
    lemmas = [result for result in results if result.role == "lemma"]
    if not lemmas:
        return claims
    unsettled = _in_words({w: n for w, n in by_evidence(lemmas).items() if w not in STRENGTHS})
    apart = counted(len(lemmas), "lemma") + (unsettled and f" ({unsettled})")
    return f"{claims}, and {apart}" if claims else apart


def _verdicts(results: Sequence[ClaimResult]) -> str:
    controls = [control.verdict for result in results for control in result.controls]
    starved = sum(any(r.out_of_fuel for r in result.engines.values()) for result in results)
    inexact = sum(any(r.tolerance for r in result.engines.values()) for result in results)
    refuted = f"{controls.count('refuted')} of {counted(len(controls), 'control')} refuted"
    if unproved := controls.count("unproved"):
        refuted += f", {unproved} unproved"
    sentences = [
        (evidence_in_words(results), True),
        (f"{counted(inexact, 'claim')} needed a tolerance", inexact),
        (refuted, controls or any(r.role != "lemma" for r in results)),
        (f"{counted(starved, 'claim')} ran out of fuel on some cases", starved),
    ]
    return " ".join(f"{words}." for words, applies in sentences if applies)


def print_table(results: Sequence[ClaimResult]) -> None:
    """A block for each claim: a row for each engine that ran, and one for the controls."""
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = 100
    for (theorem, contract), group in groupby(results, key=lambda r: (r.theorem, r.contract)):
        console.print(Text.assemble((printable(theorem), "bold"), " (a contract)" * contract))
        for result in group:
            table = Table.grid(padding=(0, 2))
            table.add_column(width=11)
            table.add_column(width=9)
            table.add_column(overflow="fold")
            ran = {e: r for e, r in result.engines.items() if r.verdict != "skipped"}
            listed = ran if ran.keys() - {"hypothesis"} else result.engines  # why only a search
            rows = [(e, r.verdict, evidence(e, r)) for e, r in listed.items()]
            for engine, verdict, words in rows:
                table.add_row(
                    engine, Text(verdict, _COLOURS.get(verdict, "yellow")), Text(one_line(words))
                )
            for said, sentences in premises(ran.get("prover")).items():
                table.add_row("", Text(said, "dim"), Text("\n".join(map(one_line, sentences))))
            for words in closest_cases(result):
                table.add_row("", Text("closest", "dim"), Text(one_line(words)))
            for fate, style in (("refuted", "green"), ("survived", "yellow"), ("error", "yellow")):
                if names := [c.name for c in result.controls if c.verdict == fate]:
                    table.add_row("controls", Text(fate, style), Text(printable(", ".join(names))))
            for control in (c for c in result.controls if c.verdict == "unproved"):
                words = one_line(f"{control.name}: {control.counterexample}")
                table.add_row("controls", Text("unproved", "cyan"), Text(words))
            role = {"main": " (main)", "lemma": " (a lemma)"}.get(result.role, "")
            console.print(Text(f"  {printable(result.claim)}{role}"))
            for line in console.render_lines(Padding(table, (0, 0, 0, 4)), pad=False):
                text = Text.assemble(*((piece.text, piece.style or "") for piece in line))
                text.rstrip()
                console.print(text)
        say()


def reuse_in_words(reused: dict[str, int], total: int) -> str:
    return (
        f"Reused from earlier runs: {reused['claims']:,} of {counted(total, 'verdict')}, and "
        f"{counted(reused['answers'], 'answer')} of z3. --fresh reuses nothing."
    )
