"""Breaks the kernel, and sees whether the claims notice.

    python tests/mutation/run.py [FILE ...] [--only tokens|large] [--theorems NAME ...]
                           [--jobs N] [--folder DIR]

There are two families: one-token mutants of the kernel, and breaks that show only on large inputs,
of the fast paths and of each function of the kernel that no proof runs. A break that survives must
be listed with its reason, in equivalent.toml or large.toml. The default is every file. `--theorems`
keeps to the modules whose dotted names contain a NAME. To work on one file:

    python tests/mutation/run.py kernel/learning/finite.py --only large --theorems finite_class

It resumes from its folder, mutants/ by default. A break that died stays dead until its function
changes, and one that survived is tried again. Delete the folder to start afresh.
"""

import argparse
import gc
import json
import multiprocessing
import os
import sys
import tomllib
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import large
from breaks import Mutant, mutants_of
from caps import files_to_break
from mutmut.configuration import config
from proofs import Proved, fate_of, in_halves, proofs_of
from trial import (
    PACKAGE,
    ROOT,
    TABLES,
    Coverage,
    coverage_of,
    in_child,
    killer,
    modules_of_theorems,
    snapshot,
)

TARGET = 0.98
RESULTS = Path("results.jsonl")

_NEAREST = 60  # claims are tried, of those that call the changed function
_SECOND_ROUND = 4  # of the claims most specific to it get the default profile's number of cases


def _warm_up() -> None:
    """Load the libraries once, ahead of all the forks."""
    sys.dont_write_bytecode = False  # or each trial would compile the snapshot again
    import flint  # noqa: F401
    import numpy  # noqa: F401
    import pytest  # noqa: F401
    from hypothesis import given, settings, strategies

    settings(max_examples=2, database=None, deadline=None)(
        given(strategies.integers())(lambda _: None)
    )()
    gc.freeze()


def _covered(module: str) -> list[Coverage]:
    found: list[Coverage] = in_child(partial(coverage_of, module))
    if not found or found.pop()["claim"]:
        raise RuntimeError(f"{module} doesn't pass with no mutation: run `compac check` first")
    return found


def _try_all(
    claims: list[Coverage], proofs: list[Proved], digest: str, mutants: list[Mutant]
) -> None:
    """The mutants of one function. Claims that have killed its other mutants go first."""
    file, lines = mutants[0].file, mutants[0].lines
    calling = [
        c for c in claims if not lines or any(line in lines for line in c["calls"].get(file, []))
    ]

    def distance(covered: Coverage) -> tuple[bool, float]:
        own = covered["own"].get(file, [])
        share = len(own) / (1 + sum(map(len, covered["own"].values())))
        return not any(line in lines for line in own), -share / (covered["seconds"] + 0.1)

    calling.sort(key=distance)
    chosen = calling[:_NEAREST] if lines else calling[:]  # any claim may use a constant
    chosen += [c for c in calling if c["claim"] == TABLES.stem and c not in chosen]
    for mutant in mutants:
        plan = [(c, 40) for c in chosen] + [(c, 250) for c in calling[:_SECOND_ROUND]]
        found = killer(file, mutant.source, plan)
        if found is not None:
            chosen.insert(0, chosen.pop(chosen.index(found)))
        fate, broken = ("", "") if found else fate_of(file, mutant.function, mutant.source, proofs)
        proof = broken if fate == "unproved" else None  # to be refused is not to be shown wrong
        row = {"key": mutant.key, "killer": found["claim"] if found else proof, "claims": digest}
        with RESULTS.open("a") as results:
            print(json.dumps(row | {"by_proof": bool(proof)}), file=results)


def _results(digest: str) -> dict[str, bool]:
    """Whether each mutant died, where that is known."""
    rows = list(map(json.loads, RESULTS.read_text().splitlines())) if RESULTS.exists() else []
    return {
        row["key"]: bool(row["killer"]) for row in rows if row["killer"] or row["claims"] == digest
    }


def _report(mutants: list[Mutant], died: dict[str, bool]) -> int:
    listed = tomllib.loads((ROOT / "tests/mutation/equivalent.toml").read_text())["equivalent"]
    equivalent = {(entry["function"], after) for entry in listed for after in entry["after"]}
    counts = Counter[str]()
    for mutant in mutants:
        fate = "message" if mutant.only_a_message else "died" if died[mutant.key] else "survived"
        fate = (
            "equivalent"
            if fate == "survived" and (mutant.function, mutant.after) in equivalent
            else fate
        )
        counts[fate] += 1
        if fate == "survived":
            print(f"{mutant.file} {mutant.function}\n  - {mutant.before}\n  + {mutant.after}")
    judged = len(mutants) - counts["message"]
    print(
        f"{counts['died']} of {judged} mutants died ({counts['died'] / judged:.1%}). Of the rest, "
        f"{counts['equivalent']} are listed as equivalent and {counts['survived']} are not. "
        f"{counts['message']} more change only a message."
    )
    return int(counts["died"] < TARGET * judged or counts["survived"] > 0)


def _tokens(
    files: list[str],
    modules: list[str],
    spread: Callable[..., list[Any]],
    proofs: list[Proved],
    digest: str,
) -> int:
    mutants = [m for some in spread(mutants_of, [(PACKAGE, file) for file in files]) for m in some]
    known = _results(digest)
    waiting = [m for m in mutants if not m.only_a_message and m.key not in known]
    print(f"{len(waiting)} of {len(mutants)} mutants to try", flush=True)
    if waiting:
        covered = spread(_covered, [(module,) for module in [TABLES.stem, *modules]])
        claims = [claim for some in covered for claim in some if claim["calls"]]
        waiting.sort(key=lambda m: (m.file, m.lines.start))
        groups = [(list(group),) for _, group in groupby(waiting, lambda m: (m.file, m.lines))]
        spread(partial(_try_all, claims, proofs, digest), groups)
    return _report(mutants, _results(digest))


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("files", nargs="*", metavar="FILE")
    parser.add_argument("--only", choices=("tokens", "large"))
    parser.add_argument("--theorems", nargs="+", default=[""], metavar="NAME")
    parser.add_argument("--jobs", type=int, choices=range(1, 257), metavar="N")
    parser.add_argument("--folder", type=Path, default=ROOT / "mutants", metavar="DIR")
    options = parser.parse_args()
    config()  # mutmut reads pyproject.toml from the current folder, once
    options.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(options.folder)
    digest = f"{snapshot()}{' '.join(options.theorems)}"
    files = options.files or files_to_break(PACKAGE)
    modules = modules_of_theorems()
    unknown = [file for file in files if file not in files_to_break(PACKAGE)]
    unknown += [name for name in options.theorems if not any(name in m for m in modules)]
    if unknown:
        sys.exit(f"{unknown[0]} names no file of kernel/ or fast/, and no module of theorems")
    modules = [m for m in modules if any(name in m for name in options.theorems)]
    core = [file for file in files if not file.startswith("fast/")]
    if options.only == "tokens" and not core:
        sys.exit("fast/ has no one-token mutants")
    _warm_up()
    status = 0
    with multiprocessing.get_context("fork").Pool(options.jobs) as pool:
        spread = partial(pool.starmap, chunksize=1)
        proofs = [proof for some in spread(proofs_of, zip(in_halves(modules))) for proof in some]
        if options.only != "large" and core:
            status |= _tokens(core, modules, spread, proofs, digest)
        if options.only != "tokens":
            status |= large.run(files, modules, spread, {f for p in proofs for f in p["runs"]})
    return status


if __name__ == "__main__":
    sys.exit(main())
