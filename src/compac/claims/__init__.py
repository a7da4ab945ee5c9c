"""The words that a theorem module is written in. They know no engine."""

from compac.claims.case import all_of, answer, any_of, assume, telling
from compac.claims.certificates import Facts, Rejected, confirm
from compac.claims.claim import Claim, claim
from compac.claims.hints import Opaque
from compac.claims.impossibility import Impossibility
from compac.claims.inequalities import at_most, less_than
from compac.claims.proofs import (
    Proof,
    by_induction,
    every,
    exhibit,
    granted,
    lemma,
    proof,
    some,
    unfold,
    use,
)
from compac.claims.steps import steps
from compac.claims.verdicts import ClaimResult, ControlResult, EngineResult
from compac.theory.attacks import Match, Owed, Refuted

__all__ = [
    "Claim",
    "ClaimResult",
    "ControlResult",
    "EngineResult",
    "Facts",
    "Impossibility",
    "Match",
    "Opaque",
    "Owed",
    "Proof",
    "Refuted",
    "Rejected",
    "all_of",
    "answer",
    "any_of",
    "assume",
    "at_most",
    "by_induction",
    "claim",
    "confirm",
    "every",
    "exhibit",
    "granted",
    "lemma",
    "less_than",
    "proof",
    "some",
    "steps",
    "telling",
    "unfold",
    "use",
]
