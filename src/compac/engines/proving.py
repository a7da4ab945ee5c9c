"""The prover's verdict on one proof: its obligations, its controls and a case that meets it."""

import fcntl
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from hashlib import sha256
from itertools import islice
from pathlib import Path

from compac.claims.case import Case, is_past_a_limit
from compac.claims.checkable import Control
from compac.claims.domains import Recording, Replay
from compac.claims.proofs import ProofSpec
from compac.claims.verdicts import ControlResult, EngineResult, Strength
from compac.engines import diagnosis, explain
from compac.engines.isolation import note_progress
from compac.engines.random import search_randomly
from compac.engines.search import PROFILES, Profile, Search
from compac.engines.shrink import shrink
from compac.prover.engine import ProofFailure, ProverRun, Tally, in_words
from compac.prover.trusted import trusts_of
from compac.support.cache import Cache
from compac.support.files import writing
from compac.support.terminal import one_line

Source = Recording | Mapping[str, object]

_CANDIDATES = 3  # cases that rest on a sample, of which the prover is asked
_CONTROL_SHARE = 10  # of the work, for a control that a plain case has already refuted


def _run(argument: ProofSpec, source: Source, control: Control | None = None) -> Case:
    return argument.run(Replay(source) if isinstance(source, Recording) else source, control)


def _cases(
    argument: ProofSpec, seed: int, control: Control | None = None
) -> Iterator[tuple[Source, Case]]:
    """Its pins, and then random cases."""
    for pin in argument.pins if control is None or not control.domains else []:
        yield pin, _run(argument, pin, control)
    for count in (5, 20, 100, 400):
        search = Search(control is not None)
        for found in search_randomly(argument, control, search, count, f"{seed} {count}"):
            yield found, _run(argument, found, control)


def confirms(argument: ProofSpec, case: Case, control: Control | None) -> bool:
    """Whether a case that fails on the first values of `every` also fails on all of them."""
    attempt = ProverRun(PROFILES["quick"].proving // _CONTROL_SHARE, 0)
    return attempt.gap_in_case(argument, case.inputs, None, control) is None


def _is_wrong(case: Case) -> bool:
    return case.error is not None and not case.is_sampled and not is_past_a_limit(case.error)


def _explained(argument: ProofSpec, gap: ProofFailure, seed: int) -> tuple[str, Source | None]:
    """The reason for a gap, and a plain case that fails if one is found."""
    misstep, passing = None, None
    for source, case in _cases(argument, seed):
        if _is_wrong(case):
            return gap.reason, source
        misstep = misstep or (case if case.sure_misstep else None)
    for model, case in diagnosis.tried(gap):
        if _is_wrong(case):
            return gap.reason, diagnosis.fresh_inputs(gap, model)
        misstep, passing = misstep or (case if case.sure_misstep else None), case
    if misstep is None:
        return f"{gap.reason}. {diagnosis.advice(gap, passing)}".removesuffix(". "), None
    said = "; ".join(explain.in_words(misstep).splitlines())
    return f"{gap.reason}. The statement is not refuted, but a plain case goes wrong: {said}", None


def _refutation(argument: ProofSpec, control: Control, seed: int) -> Case | None:
    doubtful = 0
    for source, case in _cases(argument, seed, control):
        if case.status == "failed" and not case.is_sampled:
            if isinstance(source, Recording):
                return _run(argument, shrink(argument, control, source, 100), control)
            return case
        if case.status == "failed" and doubtful < _CANDIDATES:
            doubtful += 1
            if confirms(argument, case, control):
                return case
    return None


def _control_verdict(
    attempt: ProverRun, argument: ProofSpec, control: Control
) -> tuple[ControlResult, bool]:
    """What becomes of a control, and whether the prover proves what a plain case refutes."""
    if control.domains:
        return ControlResult(control.name, "skipped"), False
    case = _refutation(argument, control, attempt.seed)
    gap = attempt.gap_in(argument, control, is_known_to_fail=case is not None)
    if case is None and gap is not None:
        cases = (one for _, one in diagnosis.tried(gap, control))
        case = next((one for one in cases if one.status == "failed" and not one.is_sampled), None)
    if case is not None:
        return ControlResult(control.name, "refuted", ("prover",), explain.in_words(case)), not gap
    if gap is None:
        return ControlResult(control.name, "survived", (), "the prover proves it too"), False
    if gap.is_refusal and gap.answer != "unknown":
        return ControlResult(control.name, "error", (), gap.reason), False
    reason = f"no plain case is known to refute it, and {gap.reason}"
    return ControlResult(control.name, "unproved", (), reason), False


def _lack_of_a_witness(attempt: ProverRun, argument: ProofSpec) -> str:
    gaps = []
    telling = (case for _, case in _cases(argument, attempt.seed) if case.status == "telling")
    for case in islice(telling, _CANDIDATES):
        is_sure = not (case.is_sampled and case.hypotheses)
        if is_sure or (gap := attempt.gap_in_case(argument, case.inputs, case.hypotheses)) is None:
            return ""
        gaps.append(f". Of the first that seems to: {gap.reason}")
    lack = f"{argument.place}: no case is known to meet its hypotheses: give one with pin()"
    return lack + "".join(gaps[:1])


def _export(attempt: ProverRun, folder: Path) -> None:
    """A file is named after its content, so one that is there already is left as it is."""
    files = {}
    for (argument, text), obligation in attempt.texts.items():
        module = Path(argument.function.__code__.co_filename).stem
        name = f"{module}.{argument.name}.{sha256(text.encode()).hexdigest()[:12]}.smt2"
        files[name] = f"; {one_line(in_words(obligation, 'goal'))}\n{text}"
    with writing(folder) as put:
        put({name: text for name, text in files.items() if not (folder / name).exists()})
    attempt.texts.clear()


def _once(ledger: Path | None, key: str, work: Callable[[], Tally]) -> Tally:
    """The first process to ask does the work, and any other waits for its answer. Each lemma has
    the watchdog's whole time."""
    note_progress()
    if ledger is None:
        return work()
    with (ledger / key).open("a+") as entry:
        fcntl.flock(entry, fcntl.LOCK_EX)
        entry.seek(0)
        if not (noted := entry.read()):
            entry.write(noted := json.dumps(work()))
    count, place = json.loads(noted)
    return count, place


@cache
def _shared(work: int, seed: int, ledger: Path | None, kept: Cache | None) -> ProverRun:
    """The run of the prover that serves all the proofs which this process is given."""
    return ProverRun(work, seed, partial(_once, ledger), kept)


def _proved(attempt: ProverRun, argument: ProofSpec) -> EngineResult:
    """With all that it assumes and covers, itself or through what it uses."""
    (own, _), *others = readings = attempt.readings(argument)
    inherited = (
        said for one, _ in others for said in one.setting.assumes if not said.startswith("hyp")
    )
    said = dict.fromkeys([*own.setting.assumes, *trusts_of(own.statement), *inherited])
    run = (f for one, _ in readings for f, counts in one.setting.covers.items() if counts)
    covers = sorted({f"{f.__module__}.{f.__qualname__}" for f in run})
    count = sum(count for _, count in readings)
    strength: Strength = "conditional" if any(s.startswith("granted") for s in said) else "verified"
    return EngineResult(
        "proved",
        count,
        count,
        "no bound",
        strength=strength,
        assumes=tuple(said),
        covers=tuple(covers),
    )


def prove(
    argument: ProofSpec,
    profile: Profile,
    seed: int,
    folder: Path | None,
    ledger: Path | None = None,
    kept: Cache | None = None,
) -> tuple[EngineResult, list[ControlResult], Source | None]:
    """The verdict, those of the controls, and a counterexample if there is one."""
    attempt = _shared(profile.proving, seed, ledger, kept)
    gap = attempt.gap_in(argument)
    if folder is not None:
        _export(attempt, folder)
    if gap is not None:
        reason, failing = _explained(argument, gap, seed)
        return EngineResult("unproved", reason=reason), [], failing
    proved = _proved(attempt, argument)
    short = replace(proved, bound="", strength="")
    outcomes = [_control_verdict(attempt, argument, control) for control in argument.controls]
    controls = [control for control, _ in outcomes]
    for control in (control for control, is_proved_wrongly in outcomes if is_proved_wrongly):
        reason = f"the prover is at fault: it proved the control {control.name}, which is refuted"
        return replace(short, verdict="error", reason=reason), controls, None
    if argument.role != "lemma" and (lack := _lack_of_a_witness(attempt, argument)):
        return replace(short, verdict="vacuous", reason=lack), controls, None
    verdicts = {control.verdict for control in controls} - {"skipped"}
    if verdicts - {"refuted", "unproved"} or not (verdicts or argument.role == "lemma"):
        reason = "each obligation holds, but a proof needs a control, and must fail with each"
        return replace(short, verdict="unproved", reason=reason), controls, None
    return proved, controls, None
