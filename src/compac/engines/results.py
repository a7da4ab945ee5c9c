"""The stored form of a check's results."""

import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from compac.claims.verdicts import HOLDS, ClaimResult, ControlResult, EngineResult, overall
from compac.kernel.errors import require
from compac.support.files import read_record


@dataclass(frozen=True)
class _Saved:
    seed: int
    claims: list[ClaimResult]
    profile: str = "standard"


def _filled(result: EngineResult | ControlResult, engine: str = "") -> dict[str, Any]:
    return {
        key: value
        for key, value in asdict(result).items()
        if value != "" and (key, value) not in (("out_of_fuel", 0), ("closest", ()))
        if engine == "prover" or key not in ("assumes", "covers")
    }


def results_document(results: list[ClaimResult], seed: int, profile: str) -> dict[str, Any]:
    claims = [
        {
            "theorem": result.theorem,
            "claim": result.claim,
            "role": result.role,
            "status": result.status,
            "engines": {e: _filled(found, e) for e, found in result.engines.items()},
            "controls": [_filled(control) for control in result.controls],
            "doubts": result.doubts,
        }
        | ({"contract": True} if result.contract else {})
        for result in results
    ]
    ok = overall(results) == HOLDS
    return {"format": 1, "seed": seed, "profile": profile, "ok": ok, "claims": claims}


def _checked(engine: str, found: EngineResult, place: str) -> EngineResult:
    """A proof that was saved with no strength gets the one that its engine and bound imply."""
    require(
        all(re.fullmatch(r"\d+(\.\d+)?(e-\d{1,9})?", one.slack) for one in found.closest),
        f"{place}: the 'slack' of a closest case is not a number",
    )
    if found.verdict != "proved":
        require(not found.strength, f"{place}: a claim that is {found.verdict} has no strength")
        return found
    if engine == "enumeration":
        return replace(found, strength=found.strength or "enumerated")
    is_unbounded = found.bound == "no bound"
    return replace(found, strength=found.strength or ("verified" if is_unbounded else "bounded"))


def read_results(path: Path) -> tuple[list[ClaimResult], int, str]:
    """The results, seed and profile in a saved `check --json`."""
    saved = read_record(path, "the output of `compac check --json`", _Saved)
    for number, result in enumerate(saved.claims, 1):
        for engine, found in result.engines.items():
            result.engines[engine] = _checked(engine, found, f"{path}: claim {number}")
    return saved.claims, saved.seed, saved.profile
