"""The stored form of a check's results."""

import re
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any, TypeVar, get_args

from compac.claims.verdicts import (
    HOLDS,
    STRENGTHS,
    ClaimResult,
    Closest,
    ControlResult,
    ControlVerdict,
    EngineResult,
    Role,
    Verdict,
    overall,
)
from compac.kernel import InvalidArgument
from compac.support.files import read_document

T = TypeVar("T")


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


def field_of(holder: object, key: str, kind: type[T], default: T | None = None) -> T:
    value = holder.get(key, default) if isinstance(holder, dict) else None
    if type(value) is not kind:
        raise InvalidArgument(f"{key!r} is missing, or is not of type {kind.__name__}")
    return value


def _verdict(holder: object, allowed: tuple[str, ...]) -> Any:
    if (verdict := field_of(holder, "verdict", str)) not in allowed:
        raise InvalidArgument(f"{verdict[:40]!r} is not a verdict")
    return verdict


def _engine_result(engine: str, found: object) -> EngineResult:
    verdict = _verdict(found, get_args(Verdict))
    bound, reason, counterexample, recording = (
        field_of(found, key, str, "") for key in ("bound", "reason", "counterexample", "recording")
    )
    cases, telling, pending = (
        field_of(found, key, int, 0) for key in ("cases", "telling", "out_of_fuel")
    )
    # A proof that was saved with no strength has the one that its engine and its bound imply.
    solved = "verified" if bound == "no bound" else "bounded"
    implied = "" if verdict != "proved" else "enumerated" if engine == "enumeration" else solved
    strength: Any = field_of(found, "strength", str, implied)
    if strength not in (STRENGTHS if verdict == "proved" else [""]):
        raise InvalidArgument(f"{strength[:40]!r} is not the strength of a {verdict} claim")
    assumes, covers = (
        tuple(map(str, field_of(found, key, list, []))) for key in ("assumes", "covers")
    )
    result = EngineResult(
        verdict,
        cases,
        telling,
        bound,
        reason,
        counterexample,
        recording,
        strength,
        pending,
        assumes,
        covers,
    )
    closest = tuple(
        Closest(*(field_of(one, part.name, str) for part in fields(Closest)))
        for one in field_of(found, "closest", list, [])
    )
    if not all(re.fullmatch(r"\d+(\.\d+)?(e-\d{1,9})?", one.slack) for one in closest):
        raise InvalidArgument("the 'slack' of a closest case is not a number")
    return replace(result, tolerance=field_of(found, "tolerance", str, ""), closest=closest)


def _claim_result(entry: object) -> ClaimResult:
    listed = field_of(entry, "engines", dict)
    engines = {engine: _engine_result(engine, found) for engine, found in listed.items()}
    controls = tuple(
        ControlResult(
            field_of(control, "name", str),
            _verdict(control, get_args(ControlVerdict)),
            tuple(map(str, field_of(control, "engines", list, []))),
            field_of(control, "counterexample", str, ""),
            field_of(control, "why", str, ""),
        )
        for control in field_of(entry, "controls", list)
    )
    theorem, claim = field_of(entry, "theorem", str), field_of(entry, "claim", str)
    role: Any = field_of(entry, "role", str, "other")
    if role not in get_args(Role):
        raise InvalidArgument(f"{role[:40]!r} is not a role")
    is_contract = field_of(entry, "contract", bool, False)
    return ClaimResult(theorem, claim, engines, controls, is_contract, role)


def read_results(path: Path) -> tuple[list[ClaimResult], int, str]:
    """The results, seed and profile in a saved `check --json`."""
    document = read_document(path, "the output of `compac check --json`")
    place = "the top level"
    try:
        seed, profile = (
            field_of(document, "seed", int),
            field_of(document, "profile", str, "standard"),
        )
        results = []
        for number, entry in enumerate(field_of(document, "claims", list), 1):
            place = f"claim {number}"
            results.append(_claim_result(entry))
    except InvalidArgument as error:
        raise InvalidArgument(f"{path}: {place}: {error}") from None
    return results, seed, profile
