"""Runs claims under the chosen engines, a fresh process for each pair.

The prover's tasks share a few processes, so that each reads a lemma once.
"""

import os
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from compac.claims.assertions import AuthoringError
from compac.claims.checkable import Checkable
from compac.claims.domains import Recording
from compac.claims.verdicts import ClaimResult, EngineResult, Verdict
from compac.engines.catalog import Theorem
from compac.engines.given import gathered
from compac.engines.isolation import Broken, in_subprocess, run_isolated
from compac.engines.kept import key_of
from compac.engines.merging import cross_checked, merged_control
from compac.engines.search import PROFILES, UNSHARDED, Shard
from compac.engines.verdict import ENGINES, Judgement, Task, judge, prepare
from compac.kernel.errors import CompacError, require
from compac.support.cache import Cache

_REFUTED = "another engine has already refuted it"

_ORDER = "prover", "enumeration", "hypothesis", "crosshair"


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Settings:
    """`seconds` is how long the random search goes on in all, and `kept` is by selector.

    The `cache` has z3's answers, and hears which of them were used.
    """

    engine: str = "all"
    profile: str = "standard"
    seed: int = 0
    jobs: int | None = None
    timeout: float | None = None
    seconds: float = 0
    implementation: str | None = None
    kept: Mapping[str, Sequence[Recording]] = field(default_factory=dict)
    smtlib: Path | None = None
    shard: Shard = UNSHARDED
    cache: Cache | None = None

    def __post_init__(self) -> None:
        require(self.engine in ("all", *ENGINES), f"engine must be all, {', '.join(ENGINES)}")
        require(self.profile in PROFILES, f"profile must be one of {', '.join(PROFILES)}")
        require(self.jobs is None or self.jobs > 0, "jobs must be 1 or more")

    def engines(self, claim: Checkable) -> list[str]:
        """Those that give a verdict on a claim, if only that they skip it."""
        if self.shard.number > 0:
            return ["hypothesis"]
        if self.engine != "all":
            return [self.engine]
        return [engine for engine in ENGINES if claim.is_proof or engine != "prover"]

    def chosen(self, theorems: Sequence[Theorem]) -> list[Theorem]:
        """The claims that the selected engine can run, or all of them if it can run none."""
        if self.engine in ("all", "hypothesis", "crosshair"):
            return list(theorems)
        wanted = self.engine == "prover"
        kept = [
            replace(t, claims=tuple(c for c in t.claims if c.is_proof == wanted)) for t in theorems
        ]
        return [theorem for theorem in kept if theorem.claims] or list(theorems)


def skips(claim: Checkable) -> dict[str, str]:
    return claim.skips | ({} if claim.is_proof else {"prover": "it is no proof: see @proof"})


def finder(selector: str, implementation: str | None) -> str:
    """Python for a claim."""
    theirs = "" if implementation is None else f", implementation={implementation!r}"
    return f"find_claim({selector!r}{theirs})"


def _judged(task: Task) -> Judgement | CompacError:
    try:
        before = set(task.cache.used if task.cache else ())
        found = judge(task)
        return found._replace(reused=frozenset(task.cache.used - before if task.cache else ()))
    except AuthoringError as mistake:
        return CompacError(str(mistake))  # which, unlike it, can be pickled


def _judgements(tasks: list[Task], jobs: int) -> Generator[tuple[Task, Judgement], None, None]:
    """As they finish. The tasks have one time limit."""
    for engine in {task.engine for task in tasks}:
        prepare(engine)
    with ExitStack() as stack:
        proofs = [number for number, task in enumerate(tasks) if task.engine == "prover"]
        ledger = Path(stack.enter_context(TemporaryDirectory())) if len(proofs) > 1 else None
        provers = jobs if len(proofs) == len(tasks) else ceil(jobs / 2)
        length = max(ceil(len(proofs) / provers), 1)
        shares = [proofs[start : start + length] for start in range(0, len(proofs), length)]
        work = [partial(_judged, replace(task, ledger=ledger)) for task in tasks]
        finished = stack.enter_context(
            closing(run_isolated(work, jobs, tasks[0].profile.timeout, shares))
        )
        for number, outcome in finished:
            task = tasks[number]
            if isinstance(outcome, CompacError):
                raise outcome
            if isinstance(outcome, Broken):
                # CrossHair may give a true proof integers that no machine can run.
                is_excused = task.claim.is_proof and task.engine == "crosshair"
                verdict: Verdict = "skipped" if is_excused else "error"
                outcome = Judgement(EngineResult(verdict, reason=outcome.reason))
            yield task, outcome


def run_claims(
    theorems: Sequence[Theorem],
    settings: Settings,
    progress: Callable[[int, int, str], None] = lambda done, total, name: None,
) -> list[ClaimResult]:
    """The results, in the order of the claims. They don't depend on the number of jobs."""
    profile, jobs = PROFILES[settings.profile], settings.jobs or all_cores()
    claims = [(theorem, claim) for theorem in theorems for claim in theorem.claims]
    for _, claim in claims:
        claim.validate_assertions()
    every = [
        (engine, theorem, claim)
        for engine in _ORDER
        for theorem, claim in claims
        if engine in settings.engines(claim) and engine not in skips(claim)
    ]
    # CrossHair waits to hear which claims the others refute. It searches a proof in any case.
    rounds = [
        [one for one in every if (one[0] == "crosshair" and not one[2].is_proof) == is_late]
        for is_late in (False, True)
    ]
    timed = ENGINES[:3] if settings.profile == "deep" else ("hypothesis",)
    sharing = [sum(engine in timed for engine, _, _ in pairs) for pairs in rounds]
    found: dict[tuple[Checkable, str], Judgement] = {}
    for pairs, sharers in zip(rounds, sharing, strict=True):
        share = settings.seconds * min(jobs, sharers) / max(sum(sharing), 1)
        timeout = (settings.timeout or profile.timeout) + 2 * share
        for (claim, _), part in list(found.items()):
            is_due = "crosshair" in settings.engines(claim) and "crosshair" not in skips(claim)
            if is_due and part.result.verdict == "refuted" and not claim.is_proof:
                found[claim, "crosshair"] = Judgement(EngineResult("skipped", reason=_REFUTED))
        tasks = [
            Task(
                claim,
                engine,
                replace(profile, timeout=timeout),
                settings.seed,
                theorem.expressions.get(claim)
                or finder(theorem.selector(claim), settings.implementation),
                tuple(settings.kept.get(key_of(theorem.selector(claim)), ())),
                share,
                settings.smtlib,
                settings.shard,
                settings.engine != "all",
                cache=settings.cache,
            )
            for engine, theorem, claim in pairs
            if (claim, engine) not in found
        ]
        if tasks:
            with closing(_judgements(tasks, jobs)) as finished:
                for task, judgement in finished:
                    found[task.claim, task.engine] = judgement
                    if settings.cache is not None:
                        settings.cache.used |= judgement.reused
                    progress(len(found), sum(map(len, rounds)), task.claim.name)

    def result(theorem: Theorem, claim: Checkable) -> ClaimResult:
        for engine, why in skips(claim).items():
            found[claim, engine] = Judgement(EngineResult("skipped", reason=why))
        parts = {engine: found[claim, engine] for engine in settings.engines(claim)}
        return ClaimResult(
            theorem.name,
            claim.name,
            cross_checked(parts),
            tuple(merged_control(claim, control, parts) for control in claim.controls),
            theorem.is_contract,
            theorem.role_of(claim),
        )

    return [result(theorem, claim) for theorem, claim in claims]


def check(
    *selectors: object,
    engine: str = "all",
    profile: str = "standard",
    seed: int = 0,
    jobs: int | None = None,
) -> list[ClaimResult]:
    """Load and run some claims, all of it away from the caller's process."""
    settings = Settings(engine, profile, seed, jobs, cache=Cache.of_this_user())
    return in_subprocess(lambda: run_claims(settings.chosen(gathered(selectors)), settings))
