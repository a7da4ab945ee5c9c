"""What a run established about a claim, and no more."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

Verdict: TypeAlias = Literal[
    "proved", "unproved", "unrefuted", "refuted", "vacuous", "skipped", "error"
]

ControlVerdict: TypeAlias = Literal["refuted", "survived", "unproved", "error", "skipped"]

Strength: TypeAlias = Literal["verified", "conditional", "bounded", "enumerated"]
"""How much a `proved` says, from the most to the least. No total adds two of them together."""

Role: TypeAlias = Literal["main", "lemma", "other"]
"""A lemma is only a step towards other proofs, and no total counts it as evidence."""

Sort: TypeAlias = Literal["result", "contract", "lemmas"]

STRENGTHS: tuple[Strength, ...] = get_args(Strength)

HOLDS, REFUTED, UNDECIDED = 0, 1, 3  # exit statuses; 2 is for bad input


@dataclass(frozen=True)
class Closest:
    """The telling case in which an inequality had the least `slack`, as a share of its larger side.

    The numbers are rounded, for a reader.
    """

    inequality: str
    left: str
    right: str
    slack: str
    inputs: str


@dataclass(frozen=True)
class EngineResult:
    """One engine's verdict on one claim. Text that doesn't apply is empty.

    The prover's `cases` are obligations. It alone says what a proof `assumes`, in sentences, and
    which functions it `covers` by running their source. With a `tolerance`, such as `2^-1000`, some
    inequality between reals was shown to hold only within that.
    """

    verdict: Verdict
    cases: int = 0
    telling: int = 0
    bound: str = ""
    reason: str = ""
    counterexample: str = ""
    recording: str = ""
    strength: Strength | Literal[""] = ""
    out_of_fuel: int = 0
    assumes: tuple[str, ...] = ()
    covers: tuple[str, ...] = ()
    tolerance: str = ""
    closest: tuple[Closest, ...] = ()


def is_unproved(engine: str, result: EngineResult) -> bool:
    """Whether the prover couldn't finish. Results that were saved earlier say `unrefuted`."""
    return engine == "prover" and result.verdict in ("unproved", "unrefuted")


@dataclass(frozen=True)
class ControlResult:
    """`error` is for a control that crashed and was never refuted.

    One that no case refutes, and that the prover can't prove, is `unproved`. With any verdict but
    `refuted`, `counterexample` has the reason.
    """

    name: str
    verdict: ControlVerdict
    engines: tuple[str, ...] = ()
    counterexample: str = ""
    why: str = ""


@dataclass(frozen=True)
class ClaimResult:
    """All that the chosen engines found. A `contract` tests code, and states no result."""

    theorem: str
    claim: str
    engines: dict[str, EngineResult] = field(default_factory=dict)
    controls: tuple[ControlResult, ...] = ()
    contract: bool = False
    role: Role = "other"

    @property
    def has_run(self) -> bool:
        """Whether any engine gave it a verdict other than `skipped`."""
        return any(result.verdict != "skipped" for result in self.engines.values())

    @property
    def doubts(self) -> list[str]:
        """Each reason why this claim, if it is not refuted, is still not to be believed."""
        results = self.engines.items()
        found = [
            f"{r.verdict} under {engine}: {r.reason}"
            for engine, r in results
            if r.verdict in ("vacuous", "error") or is_unproved(engine, r)
        ]
        if not self.has_run:
            return ["not run: every chosen engine skipped it"]
        is_verified = "prover" in self.engines and self.engines["prover"].verdict == "proved"
        found += [
            f"out of fuel in {r.out_of_fuel:,} of {r.cases:,} cases under {engine}, which says "
            "nothing of them: give more fuel, or assume() what makes a run halt"
            for engine, r in results
            if r.verdict == "unrefuted" and 5 * r.out_of_fuel > r.cases and not is_verified
        ]
        has_told = any(r.telling or r.strength or r.verdict == "refuted" for _, r in results)
        if not (found or has_told or self.role == "lemma"):
            found.append("no engine reached a telling case")
        if not (self.controls or self.role == "lemma"):
            found.append("uncontrolled: nothing shows that this claim can fail; add a control")
        for control in self.controls:
            if control.verdict == "survived":
                why = control.counterexample or "the claim is too weak"
                found.append(f"the control {control.name} survived: {why}")
            if control.verdict == "error":
                found.append(f"the control {control.name} crashed, which refutes nothing")
        return found

    @property
    def status(self) -> int:
        if any(r.verdict == "refuted" for r in self.engines.values()):
            return REFUTED
        return UNDECIDED if self.doubts else HOLDS


def by_evidence(results: Iterable[ClaimResult]) -> dict[str, int]:
    """How many claims have each strength as their best, and how many have each other outcome."""
    counts = dict.fromkeys([*STRENGTHS, "unrefuted", "refuted", "undecided"], 0)
    for result in results:
        proofs = {found.strength for found in result.engines.values()}
        best = next((strength for strength in STRENGTHS if strength in proofs), "unrefuted")
        counts[{HOLDS: best, REFUTED: "refuted", UNDECIDED: "undecided"}[result.status]] += 1
    return counts


def sort_of(roles: Iterable[Role], is_contract: bool) -> Sort:
    """What a module counts as, from the roles of its claims."""
    return "lemmas" if set(roles) == {"lemma"} else "contract" if is_contract else "result"


def overall(results: list[ClaimResult]) -> int:
    """The exit status of a run. One that checked nothing is undecided."""
    statuses = {result.status for result in results}
    return REFUTED if REFUTED in statuses else HOLDS if statuses == {HOLDS} else UNDECIDED
