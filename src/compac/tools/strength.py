"""The strength of a result, which is that of its weakest main claim."""

from collections.abc import Sequence
from inspect import iscode, isfunction
from types import CodeType

from compac.claims.checkable import Checkable
from compac.claims.proofs import ProofSpec, granted, proof_spec_of
from compac.claims.verdicts import HOLDS, REFUTED, STRENGTHS, ClaimResult, by_evidence, overall
from compac.engines.catalog import Theorem, claims_of
from compac.engines.enumeration import is_a_path_for_each_case, require_few
from compac.engines.search import PROFILES, CannotRun

LEVELS = (*STRENGTHS, "unrefuted")
"""From the strongest to the weakest."""


def main_claims(theorem: Theorem) -> list[Checkable]:
    """All of its module's, whichever were chosen."""
    return [claim for claim in claims_of(theorem.module) if theorem.role_of(claim) == "main"]


def established(theorem: Theorem, results: Sequence[ClaimResult]) -> str | None:
    """What a run showed of a result. None if it has no main claim, or the run left one out."""
    wanted = {claim.name for claim in main_claims(theorem)}
    main = [result for result in results if result.role == "main"]
    if not wanted or wanted != {result.claim for result in main}:
        return None
    if (status := overall(list(results))) != HOLDS:
        return "refuted" if status == REFUTED else "undecided"
    counts = by_evidence(main)
    return next(level for level in reversed(LEVELS) if counts[level])


def at_best(theorem: Theorem) -> str | None:
    """The most that a standard run can show of a result. None if it has no main claim."""
    return max(map(ceiling, main_claims(theorem)), key=LEVELS.index, default=None)


def ceiling(claim: Checkable) -> str:
    """The most that a standard run can show of a claim, told from how it is written."""
    if isinstance(claim, ProofSpec):
        return "conditional" if _is_granted_a_fact(claim) else "verified"
    if "crosshair" not in claim.skips and not is_a_path_for_each_case(claim, "standard"):
        return "verified" if claim.is_unlimited else "bounded"
    if "enumeration" in claim.skips:
        return "unrefuted"
    try:
        require_few(claim, None, PROFILES["standard"])
    except CannotRun:
        return "unrefuted"
    return "enumerated"


def _names_in(code: CodeType) -> list[str]:
    inner = [name for part in code.co_consts if iscode(part) for name in _names_in(part)]
    return [*code.co_names, *inner]


def _is_granted_a_fact(proof: ProofSpec) -> bool:
    """Whether it names `granted`, itself or through the proofs and functions that it names."""
    reached: list[object] = [proof]
    for item in reached:
        named: list[object] = []
        if isinstance(item, ProofSpec):
            named = [item.function, *item.contracts]
        elif isfunction(item) and not item.__module__.startswith("compac.claims"):
            values = map(item.__globals__.get, _names_in(item.__code__))
            named = [proof_spec_of(value) or value for value in values]
        reached += [
            one
            for one in named
            if callable(one) or isinstance(one, ProofSpec)
            if not any(one is seen for seen in reached)
        ]
    return any(item is granted for item in reached)
