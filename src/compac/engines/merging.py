"""Puts together what the engines found of one claim."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from compac.claims.checkable import Checkable, Control
from compac.claims.verdicts import ControlResult, EngineResult
from compac.engines.verdict import Judgement

_UNREFUTED = "no case that was tried refutes it"


def _first_of(verdicts: Sequence[str], found: Sequence[ControlResult]) -> ControlResult | None:
    """Those with the first verdict that any has, as one. The shortest counterexample is kept."""
    for verdict in verdicts:
        if alike := [result for result in found if result.verdict == verdict]:
            engines = tuple(engine for result in alike for engine in result.engines)
            plain = [result for result in alike if result.engines != ("prover",)] or alike
            shortest = min((result.counterexample for result in plain), key=len)
            return replace(alike[0], engines=engines, counterexample=shortest)
    return None


def merged_control(
    claim: Checkable, control: Control, parts: Mapping[str, Judgement]
) -> ControlResult:
    """A control is refuted if any engine refutes it. Failing that, the prover knows best."""
    said = {e: r for e, part in parts.items() for r in part.controls if r.name == control.name}
    found, proving = list(said.values()), [said["prover"]] if "prover" in said else []
    best = (
        _first_of(["refuted"], found)
        or _first_of(["survived", "unproved"], proving)
        or _first_of(["error", "survived"], found)
    )
    is_proved_too = any(result.verdict == "survived" for result in proving)
    if claim.is_proof and best and best.verdict == "survived" and not is_proved_too:
        # If the proof itself failed, its statement may well be exact.
        best = (
            replace(best, counterexample=_UNREFUTED) if proving or "prover" not in parts else None
        )
    return replace(best or ControlResult(control.name, "skipped"), why=control.why)


def cross_checked(parts: Mapping[str, Judgement]) -> dict[str, EngineResult]:
    """Each engine's verdict. The prover's `proved` doesn't stand against a plain case."""
    results = {engine: part.result for engine, part in parts.items()}
    against = [engine for engine, part in parts.items() if part.is_plainly_wrong]
    if against and "prover" in results and results["prover"].verdict == "proved":
        reason = (
            f"the prover is at fault: it proved this, and {against[0]} has a case that goes wrong "
            "in plain Python. Please report it as a bug in compac"
        )
        results["prover"] = replace(
            results["prover"], verdict="error", reason=reason, bound="", strength=""
        )
    return results
