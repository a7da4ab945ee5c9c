"""Asks the prover which functions its proofs run, and whether a mutant breaks one of them."""

import shutil
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypedDict

from trial import TREE, claims_of, in_child

_WORK = 1_000_000  # for each obligation, as under every profile but the deepest


class Proved(TypedDict):
    """One proof, and the qualified name of each function whose source it runs itself."""

    module: str
    claim: str
    runs: list[str]


def qualified(file: str, function: str) -> str:
    return ".".join(["compac", *Path(file).with_suffix("").parts, function])


def _proved(module: str) -> Iterator[Proved | None]:
    from compac.prover.engine import ProverRun

    prover = ProverRun(_WORK, 0)
    for name, claim in claims_of(module).items():
        if claim.is_proof and claim.function.__module__ == module:
            assert prover.gap_in(claim) is None
            own, _ = prover.readings(claim)[0]
            run = [function for function, counts in own.setting.covers.items() if counts]
            names = [f"{f.__module__}.{f.__qualname__.partition('.<')[0]}" for f in run]
            yield Proved(module=module, claim=name, runs=names)
    yield None  # all went well


def proofs_of(module: str) -> list[Proved]:
    found = in_child(partial(_proved, module))
    if found[-1:] != [None]:
        raise RuntimeError(f"{module} isn't proved with no mutation: run `compac check` first")
    return found[:-1]


def _breaks(proofs: Sequence[Proved]) -> Iterator[str]:
    from compac.prover.engine import ProverRun

    prover = ProverRun(_WORK, 0)
    for proof in proofs:
        failure = prover.gap_in(claims_of(proof["module"])[proof["claim"]])
        if failure is not None and not failure.is_refusal:
            yield proof["claim"]
            return


def broken_proof(file: str, function: str, source: str, proofs: Sequence[Proved]) -> str | None:
    """The first proof that fails with one file changed. That the prover refuses to read it doesn't
    count."""
    nearest = [proof for proof in proofs if qualified(file, function) in proof["runs"]]
    if not nearest:
        return None
    with TemporaryDirectory() as folder:  # the prover reads the file, so it must really change
        shutil.copytree(TREE, folder, dirs_exist_ok=True)
        (Path(folder) / "compac" / file).write_text(source)
        return next(iter(in_child(partial(_breaks, nearest), Path(folder))), None)
