"""Runs one engine on one claim and its controls, and decides the verdict."""

import random
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TypeAlias

from compac.claims.annotations import WrongType
from compac.claims.assertions import AuthoringError
from compac.claims.case import CANNOT_FAIL, Case, is_past_a_limit
from compac.claims.checkable import Checkable, Control
from compac.claims.domains import Recording, Replay
from compac.claims.proofs import ProofSpec
from compac.claims.source import module_source
from compac.claims.verdicts import ControlResult, EngineResult, Strength
from compac.engines import explain
from compac.engines.enumeration import enumerate_cases, is_a_path_for_each_case
from compac.engines.large import search_large
from compac.engines.search import PROFILES, UNSHARDED, CannotRun, Profile, Search, Shard
from compac.engines.second_opinion import search_proof, shrink_apart
from compac.engines.shrink import shrink
from compac.support.cache import Cache

ENGINES = ("hypothesis", "crosshair", "enumeration", "prover")

_SECOND_LOOK = 4  # times the cases, before a claim is called vacuous
_CONTROL_CASES = 2_000  # before a control is said to survive
_CONFIRMED = 2  # of a control's failures that rest on a sample, how many the prover is asked about
_SAMPLED = ", on a case that rests on just the first values of every()"

Source: TypeAlias = Recording | Mapping[str, object]


@dataclass(frozen=True)
class Task:
    """`finder` is code that gives the claim. `kept` holds counterexamples from earlier runs.

    `ledger` is a folder in which the tasks of one run note the proofs that they have proved.
    """

    claim: Checkable
    engine: str
    profile: Profile
    seed: int
    finder: str
    kept: tuple[Recording, ...] = ()
    seconds: float = 0
    smtlib: Path | None = None
    shard: Shard = UNSHARDED
    is_alone: bool = True  # no other engine runs the claim
    ledger: Path | None = None
    cache: Cache | None = None


class Judgement(NamedTuple):
    """`is_plainly_wrong` says that a plain case went wrong in a way that a proof rules out.

    `reused` has the keys of the cache that its process first read for it.
    """

    result: EngineResult
    controls: Sequence[ControlResult] = ()
    is_plainly_wrong: bool = False
    reused: frozenset[bytes] = frozenset()


def prepare(engine: str) -> None:
    """Load an engine once, so that the workers don't each have to."""
    if engine in ("hypothesis", "prover"):
        from compac.engines.random import warm_up

        warm_up()
    if engine == "prover":
        import compac.engines.proving
    if engine == "crosshair":
        import compac.engines.symbolic  # noqa: F401


def _too_dull(search: Search, task: Task) -> bool:
    """A proof's hypotheses may be rare among random cases, since it doesn't rest on those."""
    telling, is_random = search.counts["telling"], task.engine == "hypothesis"
    return telling == 0 or (is_random and not task.claim.is_proof and 5 * telling < search.cases)


def _replayed(claim: Checkable, control: Control | None, recordings: list[Recording]) -> Search:
    search = Search(control is not None)
    for recording in recordings:
        if search.ends_with(claim.run(Replay(recording), control), recording):
            break
    return search


def _search(task: Task, control: Control | None, seen: list[Recording]) -> Search:
    """`seen` gathers the claim's own random cases, which are the first that its controls meet."""
    claim, profile = task.claim, task.profile
    if task.seconds and profile.scope == "deep":
        allowed = task.seconds if control is None else task.seconds / 4
        profile = replace(
            profile,
            cases=PROFILES["quick"].cases,
            large=PROFILES["standard"].large,
            deadline=time.monotonic() + allowed,
        )
    if task.engine == "crosshair" and claim.is_proof:
        return search_proof(claim, control, profile)
    if task.engine == "crosshair":
        from compac.engines.symbolic import explore_symbolically

        if not task.is_alone and control is None and is_a_path_for_each_case(claim, profile.scope):
            raise CannotRun("no input is symbolic, so each case would be a path of its own")
        return explore_symbolically(claim, control, profile)
    if task.engine == "enumeration":
        return enumerate_cases(claim, control, profile)
    from compac.engines.random import search_randomly

    key = f"{task.seed} {claim.name}"
    if control is not None:
        search = _replayed(claim, control, [] if control.domains else seen)
        if not search.is_over:
            search_large(claim, control, search, profile.large, key)
        if not search.is_over:
            search_randomly(claim, control, search, _CONTROL_CASES, f"{key} {control.name}")
        return search
    search, shard = Search(False), task.shard
    cases = max(len(shard.share(round(profile.cases * claim.effort))), 10)
    end, rounds = time.monotonic() + task.seconds, 0
    while True:
        before = search.cases
        found = search_randomly(
            claim, None, search, cases, f"{key} {rounds * shard.of + shard.number}"
        )
        seen += found[: _CONTROL_CASES - len(seen)]
        if search.is_over:
            return search
        rounds += 1
        looks_again = rounds <= _SECOND_LOOK and _too_dull(search, task)
        if search.cases - before < cases or (time.monotonic() >= end and not looks_again):
            search_large(claim, None, search, profile.large, key, shard)
            return search


def _run(claim: Checkable, source: Source, control: Control | None = None) -> Case:
    return claim.run(Replay(source) if isinstance(source, Recording) else source, control)


def _shrunk(task: Task, control: Control | None, found: Recording) -> Recording:
    is_large = found.scope == "large"
    is_unlimited = task.claim.is_proof and found.scope not in ("search", "large")
    if control is not None:
        attempts = 0 if is_large or is_unlimited else 3 * task.profile.cases
        return shrink(task.claim, control, found, attempts)
    if is_unlimited:
        return shrink_apart(task.claim, found, 2_000)
    return shrink(task.claim, None, found, 100 if is_large else 2_000)


def _failures(task: Task, control: Control, found: list[Recording]) -> Iterator[Case]:
    """The different cases that some failures shrink to."""
    seen = set[Recording]()
    for recording in found[: 2 * _CONFIRMED]:
        if (small := _shrunk(task, control, recording)) not in seen:
            seen.add(small)
            yield _run(task.claim, small, control)


def _control(task: Task, control: Control, seen: list[Recording]) -> ControlResult:
    claim = task.claim

    def refuted_by(case: Case) -> ControlResult:
        return ControlResult(control.name, "refuted", (task.engine,), explain.in_words(case))

    # A pin may lie outside the bound, within which an engine that proves must refute a control.
    meets_pins = (claim.is_proof or task.engine == "hypothesis") and not control.domains
    pins = claim.pins if meets_pins else []
    failed = [case for pin in pins if (case := _run(claim, pin, control)).status == "failed"]
    if sure := next((case for case in failed if not case.is_sampled), None):
        return refuted_by(sure)
    try:
        search = _search(task, control, seen)
    except CannotRun:
        return ControlResult(control.name, "skipped")
    if isinstance(claim, ProofSpec) and not search.failure and (failed or search.sampled):
        from compac.engines.proving import confirms

        for case in islice(chain(failed, _failures(task, control, search.sampled)), _CONFIRMED):
            if case.status == "failed" and confirms(claim, case, control):
                return refuted_by(case)
        return ControlResult(control.name, "skipped")
    found = search.failure or search.crash
    if found is None:
        is_a_glance = claim.is_proof and task.engine == "crosshair"
        return ControlResult(control.name, "skipped" if is_a_glance else "survived")
    case = _run(claim, _shrunk(task, control, found), control)
    if case.status != "failed":
        return ControlResult(control.name, "error", (), explain.in_words(case))
    return refuted_by(case)


def _is_plainly_wrong(claim: Checkable, case: Case) -> bool:
    """Whether it ran and went wrong, other than on a sample, a size or an idle condition."""
    if case.error is None:
        return case.sure_misstep is not None
    is_idle = case.status == "crashed" and str(case.error).startswith(CANNOT_FAIL)
    has_run = len(case.inputs) == len(claim.domains)
    return has_run and not (case.is_sampled or is_idle or is_past_a_limit(case.error))


def _failure(task: Task, source: Source, base: EngineResult) -> Judgement:
    recording = _shrunk(task, None, source) if isinstance(source, Recording) else None
    case = _run(task.claim, recording or source)
    if isinstance(case.error, WrongType):
        raise AuthoringError(task.claim.function, str(case.error))
    reason = explain.what_happened(case)[0] + (_SAMPLED if case.is_sampled else "")
    result = replace(
        base,
        verdict="refuted" if case.status == "failed" and not case.is_sampled else "error",
        reason=f"{base.reason}; {reason}" if task.engine == "prover" and base.reason else reason,
        counterexample=explain.as_code(task.claim, case, recording, task.finder),
        recording=str(recording or ""),
    )
    return Judgement(result, [], _is_plainly_wrong(task.claim, case))


def _why_vacuous(task: Task, search: Search) -> str:
    counts, code = search.counts, task.claim.function.__code__
    advice = {
        "rejected": "assume() set aside {}: build the hypothesis into the inputs' domain",
        "out of fuel": "{} ran out of fuel: give more, or draw smaller inputs",
        "dull": "{} ran no assertion or failed telling(): draw inputs that are more to the point",
    }
    if re.search(r"\b(at_most|less_than)\b", module_source(task.claim.function)):
        advice["out of fuel"] += (
            ". Reals that are equal pass only in the claim's own `assert at_most`"
        )
    commonest = max(advice, key=lambda status: counts[status])
    return (
        f"{counts['telling']} of {search.cases} cases were telling. "
        f"{code.co_filename}:{code.co_firstlineno}: {advice[commonest].format(counts[commonest])}"
    )


def _of_a_proof(task: Task, search: Search, result: EngineResult) -> EngineResult:
    """A search that finds nothing wrong with a proof neither proves it nor calls it vacuous."""
    if search.sampled:
        doubt = f"{len(search.sampled)} went wrong after every() ran out, which settles nothing"
        return replace(result, reason=f"{doubt}; {result.reason}".removesuffix("; "))
    if search.counts["telling"] or (task.claim.role == "lemma" and search.cases):
        return result
    tried = "random case" if task.engine == "hypothesis" else "path that was tried"
    return EngineResult("skipped", reason=search.shortfall or f"no {tried} meets its hypotheses")


def judge(task: Task) -> Judgement:
    last_call = time.monotonic() + 0.8 * task.profile.timeout
    task = replace(task, profile=replace(task.profile, last_call=last_call))
    claim, engine, is_first = task.claim, task.engine, task.shard.number == 0
    pins, pinned = [*claim.pins, *task.kept] * is_first, list[Case]()
    for pin in pins:
        pinned.append(case := _run(claim, pin))
        if case.error is not None and not (claim.is_proof and case.is_sampled):
            return _failure(task, pin, EngineResult("refuted", 1))
    if isinstance(claim, ProofSpec) and engine == "prover":
        from compac.engines.proving import prove

        proved, outcomes, failing = prove(
            claim, task.profile, task.seed, task.smtlib, task.ledger, task.cache
        )
        return Judgement(
            proved if failing is None else _failure(task, failing, proved).result, outcomes
        )
    seen, chance = [pin for pin in claim.pins if isinstance(pin, Recording)], random.getstate()
    try:
        search = _search(task, None, seen)
    except CannotRun as obstacle:
        return Judgement(EngineResult("skipped", reason=str(obstacle)))
    counts = search.counts
    result = EngineResult(
        "unrefuted",
        search.cases - (counts["rejected"] if search.exhausted else 0),
        counts["telling"],
        reason=search.shortfall,
        # A solver goes out of its way to find integers that are past the end of `every`.
        out_of_fuel=0 if claim.is_proof and engine == "crosshair" else counts["out of fuel"],
    )
    missteps = [pin for pin, case in zip(pins, pinned, strict=True) if case.sure_misstep]
    sampled = [] if claim.is_proof else search.sampled  # only the prover can settle a proof's
    for found in (search.failure, search.crash, search.misstep, *missteps, *sampled):
        if found is not None:
            return _failure(task, found, result)
    if task.seconds and search.shortfall and not counts["telling"]:
        return Judgement(EngineResult("skipped", reason="its time ended before any telling case"))
    for case in pinned if engine == "hypothesis" else ():  # a pin may be outside a proof's bound
        search.close_calls.add(case)
    result = search.close_calls.noted_in(result)
    took_chances = random.getstate() != chance
    controls = [_control(task, control, seen) for control in claim.controls if is_first]
    if claim.is_proof:
        return Judgement(_of_a_proof(task, search, result), controls)
    if _too_dull(search, task) and not (engine == "crosshair" and search.shortfall):
        return Judgement(
            replace(result, verdict="vacuous", reason=_why_vacuous(task, search)), controls
        )
    if not search.exhausted or search.reach is None:
        return Judgement(result, controls)
    within = result.tolerance and f"; up to a tolerance of {result.tolerance}"
    result = replace(result, bound=search.reach.bound(task.profile.scope) + within)
    same_bound = [r for r, c in zip(controls, claim.controls, strict=True) if not c.domains]
    if counts["out of fuel"]:
        reason = "a case that runs out of fuel rules out a proof"
    elif took_chances:
        reason = "it draws from `random`, so its cases are more than its inputs"
    elif not any(control.verdict == "refuted" for control in same_bound):
        reason = "every case holds, but no control is refuted within this bound"
    else:
        solved: Strength = "verified" if search.reach.is_unbounded and not within else "bounded"
        strength = solved if engine == "crosshair" else "enumerated"
        return Judgement(replace(result, verdict="proved", strength=strength), controls)
    return Judgement(replace(result, reason=reason), controls)
