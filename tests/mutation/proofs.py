"""Asks the prover which functions its proofs run, and whether a mutant breaks one of them."""

import shutil
import signal
import sqlite3
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, TypedDict

from trial import TREE, claims_of, in_child

_WORK = 1_000_000  # for each obligation, as under every profile but the deepest
_NEAREST = 40  # proofs are tried, of those that read the changed function
_ANSWERS = "answers.db"  # in the working folder

Fate = Literal["unproved", "refused", "unloadable", "survived", "unread"]


class Proved(TypedDict):
    """One proof, and the qualified name of each function whose source it runs itself.

    `unfolds` has those that its contracts run, since it may be told what their source gives.
    `size` is the number of proofs that it rests on.
    """

    module: str
    claim: str
    runs: list[str]
    unfolds: list[str]
    size: int


def qualified(file: str, function: str) -> str:
    return ".".join(["compac", *Path(file).with_suffix("").parts, function])


def _prover_of(own: Sequence[Any]) -> Any:
    """One that takes all other proofs on trust, and asks z3 nothing twice."""
    from compac.prover import solver
    from compac.prover.engine import ProverRun

    kept, ask = sqlite3.connect(_ANSWERS, timeout=60, isolation_level=None), solver._answer
    kept.executescript(
        "pragma journal_mode=wal; pragma synchronous=off;"
        "create table if not exists a(k blob primary key, v text)"
    )

    def answer(text: str, work: int, seed: int, without: str) -> str:
        key = sha256(f"{work} {seed} {without} {text}".encode()).digest()
        if row := kept.execute("select v from a where k=?", (key,)).fetchone():
            return row[0]
        said = ask(text, work, seed, without)
        kept.execute("insert or ignore into a values(?, ?)", (key, said))
        return said

    class Trusting(ProverRun):
        def _tally(self, reading: Any, kept_for: Any = None) -> Any:
            return super()._tally(reading) if reading.argument in own else (0, None)

    solver._answer, solver._BACKSTOP = answer, 10_000
    return Trusting(_WORK, 0)


def _run_by(reading: Any) -> list[str]:
    run = [function for function, counts in reading.setting.covers.items() if counts]
    return [f"{f.__module__}.{f.__qualname__.partition('.<')[0]}" for f in run]


def _proved(modules: Sequence[str]) -> Iterator[Proved | None]:
    own = [
        claim
        for module in modules
        for claim in claims_of(module).values()
        if claim.is_proof and claim.function.__module__ == module
    ]
    prover = _prover_of(own)
    for claim in own:
        assert prover.gap_in(claim) is None
        readings = [one for one, _ in prover.readings(claim)]
        contracts = [one for one in readings[1:] if one.view is one.argument]
        yield Proved(
            module=claim.function.__module__,
            claim=claim.name,
            runs=_run_by(readings[0]),
            unfolds=list({name for one in contracts for name in _run_by(one)}),
            size=len(readings),
        )
    yield None  # all went well


def proofs_of(modules: Sequence[str]) -> list[Proved]:
    """One process reads them all, and so reads each lemma once."""
    found = in_child(partial(_proved, modules), memory=8 * 2**30)
    if found[-1:] != [None]:
        raise RuntimeError("some proof fails with no mutation: run `compac check` first")
    return found[:-1]


def in_halves(modules: Sequence[str]) -> list[list[str]]:
    """The contracts, and the rest. They share few lemmas."""
    return [[m for m in modules if (".contracts." in m) == side] for side in (False, True)]


def _fates(proofs: Sequence[Proved]) -> Iterator[tuple[Fate, str]]:
    """The last that it yields holds. A process that dies in a proof has shown nothing."""
    yield "unloadable", ""
    signal.alarm(60)  # a mutant may loop for ever in what a module computes as it is imported
    own = [claims_of(proof["module"])[proof["claim"]] for proof in proofs]
    signal.alarm(0)
    prover = _prover_of(own)
    yield "survived", ""
    for claim in own:
        if (failure := prover.gap_in(claim)) is not None:
            yield "refused" if failure.is_refusal else "unproved", claim.name
            return


def fate_of(file: str, function: str, source: str, proofs: Sequence[Proved]) -> tuple[Fate, str]:
    """What becomes of the proofs with one file changed, and the first that fails.

    Outside any function, a change may be read by each proof that runs a function of its file.
    """
    name = qualified(file, function)

    def is_in(names: list[str]) -> bool:
        return any(one == name if function else one.startswith(name) for one in names)

    nearest = [proof for proof in proofs if is_in(proof["runs"] + proof["unfolds"])]
    if not nearest:
        return "unread", ""
    nearest.sort(key=lambda p: (not is_in(p["runs"]), "contracts" not in p["module"], p["size"]))
    with TemporaryDirectory() as folder:  # the prover reads the file, so it must really change
        shutil.copytree(TREE, folder, dirs_exist_ok=True)
        (Path(folder) / "compac" / file).write_text(source)
        fate, proof = in_child(partial(_fates, nearest[:_NEAREST]), Path(folder))[-1]
    return fate, proof
