"""Runs the prover on one proof, and looks for plain cases: a witness, or a counterexample."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from hashlib import sha256
from itertools import islice
from pathlib import Path

from compac.claims.case import Case
from compac.claims.checkable import Control
from compac.claims.domains import Recording, Replay
from compac.claims.proofs import Argument
from compac.claims.verdicts import ControlResult, EngineResult, Strength
from compac.engines.prover.engine import Attempt, Gap, in_words
from compac.engines.random import search_randomly
from compac.engines.search import Profile, Search
from compac.kernel import Rational
from compac.support.files import writing
from compac.support.terminal import one_line
from compac.support.timeouts import OutOfTime, time_limit

Source = Recording | Mapping[str, object]

_CANDIDATES = 3  # telling cases that are tried as witnesses
_SECONDS = 5  # for a plain run on the solver's values, which may be huge


def _cases(argument: Argument, seed: int) -> Iterator[tuple[Source, Case]]:
    """Its pins, and then random cases."""
    for pin in argument.pins:
        yield pin, argument.run(Replay(pin) if isinstance(pin, Recording) else pin)
    for count in (5, 20, 100, 400):
        for found in search_randomly(argument, None, Search(False), count, f"{seed} {count}"):
            yield found, argument.run(Replay(found))


def _solved_inputs(argument: Argument, values: Mapping[str, Fraction]) -> dict[str, object]:
    kinds = [(name, kind) for name, kind in argument.types.items() if name in values]
    return {
        name: Rational(values[name]) if kind is Rational else kind(values[name])
        for name, kind in kinds
        if kind is int or kind is bool or kind is Rational
    }


def counterexample(argument: Argument, gap: Gap, seed: int) -> Source | None:
    """A plain case that fails: a random one, or one with the solver's numbers in it."""
    solved, last = _solved_inputs(argument, gap.values), None
    for source, last in _cases(argument, seed):
        if last.error is not None and not last.is_sampled:
            return source
    inputs = {**(last.inputs if last else {}), **solved}
    if not solved or len(inputs) < len(argument.types):
        return None
    try:
        with time_limit(_SECONDS):
            case = argument.run(inputs)
    except OutOfTime:
        return None
    is_real = case.error is not None and not isinstance(case.error, (MemoryError, OverflowError))
    return inputs if is_real and not case.is_sampled else None


def _lack_of_a_witness(attempt: Attempt, argument: Argument, seed: int) -> str:
    gaps = []
    telling = (case for _, case in _cases(argument, seed) if case.status == "telling")
    for case in islice(telling, _CANDIDATES):
        if (gap := attempt.gap_in_witness(argument, case)) is None:
            return ""
        gaps.append(f". Of the first that seems to: {gap.reason}")
    lack = f"{argument.place}: no case is known to meet its hypotheses: give one with pin()"
    return lack + "".join(gaps[:1])


def confirms(argument: Argument, case: Case, control: Control | None) -> bool:
    """Whether a sampled case's hypotheses hold of every value."""
    return False


def _export(attempt: Attempt, folder: Path) -> None:
    """A file is named after its content, so one that is there already is left as it is."""
    files = {}
    for (argument, text), obligation in attempt.texts.items():
        module = Path(argument.function.__code__.co_filename).stem
        name = f"{module}.{argument.name}.{sha256(text.encode()).hexdigest()[:12]}.smt2"
        files[name] = f"; {one_line(in_words(obligation, 'goal'))}\n{text}"
    with writing(folder) as put:
        put({name: text for name, text in files.items() if not (folder / name).exists()})


def prove(
    argument: Argument, profile: Profile, seed: int, folder: Path | None
) -> tuple[EngineResult, list[ControlResult], Source | None]:
    """The verdict, the fates of the controls, and a counterexample if there is one."""
    attempt = Attempt(profile.proving, seed)
    gap = attempt.gap_in(argument)
    if folder is not None:
        _export(attempt, folder)
    count, assumes = len(attempt.texts), tuple(attempt.assumes)
    covers = tuple(sorted(attempt.covers))
    base = EngineResult("unrefuted", count, count, assumes=assumes, covers=covers)
    if gap is not None:
        values = [f"{k} = {v}" for k, v in _solved_inputs(argument, gap.values).items()]
        hint = (
            f". The solver's values: {', '.join(values)}" if values and not gap.is_refusal else ""
        )
        return replace(base, reason=gap.reason + hint), [], counterexample(argument, gap, seed)
    controls = [attempt.control(argument, control) for control in argument.controls]
    if lack := _lack_of_a_witness(attempt, argument, seed):
        return replace(base, verdict="vacuous", reason=lack), controls, None
    fates = {control.verdict for control in controls} - {"skipped"}
    if fates != {"refuted"}:
        reason = "each obligation holds, but a proof needs a control, and must fail with each"
        return replace(base, reason=reason), controls, None
    is_conditional = any(said.startswith("granted") for said in assumes)
    strength: Strength = "conditional" if is_conditional else "verified"
    return replace(base, verdict="proved", bound="no bound", strength=strength), controls, None
