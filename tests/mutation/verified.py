"""Breaks the kernel, and sees whether the prover alone notices.

    python tests/mutation/verified.py [FILE [FUNCTION ...]] [--sample N] [--seed N]
                                      [--theorems NAME ...] [--jobs N] [--folder DIR]

It draws a sample of the one-token mutants, outside printing, parsing, hashing and guards that only
raise. A mutant dies if a proof that reads the changed function, and is proved as it was, is no
longer proved. `--theorems` keeps to the modules whose dotted names contain a NAME. To work on one
function:

    python tests/mutation/verified.py kernel/learning/finite.py subsets --theorems finite_class
"""

import argparse
import ast
import multiprocessing
import os
import random
import sys
from collections import Counter
from functools import partial
from pathlib import Path

from breaks import Mutant, mutants_of
from mutmut.configuration import config
from proofs import Proved, fate_of, in_halves, proofs_of
from trial import PACKAGE, ROOT, modules_of_theorems, snapshot

TARGET = 0.9

EXEMPT = {
    "printing": {"__repr__", "__str__", "__float__"},
    "parsing": {"parse", "split_numeral", "_read", "_is_finite", "as_vector"},
    "hashing": {"__hash__"},
    "guards": {
        *("require", "integer", "natural", "__post_init__"),
        *("_check_labels", "_is_label", "_check_points", "_has_0_and_1"),
    },
}
"""Whole functions, by name. `_WithoutGuards` finds the guards inside the others."""

_PARSING_CONSTANTS = ("_NUMERAL", "MAX_DIGITS")


class _WithoutGuards(ast.NodeTransformer):
    """Leaves out each refusal of a bad argument."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if ast.unparse(node.func) == "require":
            return ast.Constant(None)
        if ast.unparse(node.func) in ("integer", "natural"):
            node.args, node.keywords = node.args[:1], []
        return self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST:
        first = ast.unparse(node.body[0])
        is_a_guard = first.startswith(("raise InvalidArgument", "raise LimitExceeded"))
        return ast.Pass() if is_a_guard and not node.orelse else self.generic_visit(node)


def _computing(file: str) -> list[Mutant]:
    """The mutants of a file that change what it computes."""

    def core(source: str) -> str:
        return ast.dump(_WithoutGuards().visit(ast.parse(source)))

    original, exempt = core((PACKAGE / file).read_text()), set().union(*EXEMPT.values())
    return [
        mutant
        for mutant in mutants_of(PACKAGE, file)
        if mutant.function.rpartition(".")[2] not in exempt
        and not mutant.before.startswith(_PARSING_CONSTANTS)
        and not mutant.only_a_message
        and core(mutant.source) != original
    ]


def _tried(proofs: list[Proved], mutant: Mutant) -> tuple[Mutant, str]:
    return mutant, fate_of(mutant.file, mutant.function, mutant.source, proofs)[0]


def main() -> int:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("file", nargs="?", default="kernel")
    parser.add_argument("functions", nargs="*")
    parser.add_argument("--sample", type=int, default=300, metavar="N")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("--theorems", nargs="+", default=[""], metavar="NAME")
    parser.add_argument("--jobs", type=int, choices=range(1, 257), metavar="N")
    parser.add_argument("--folder", type=Path, default=ROOT / "mutants", metavar="DIR")
    options = parser.parse_args()
    config()  # mutmut reads pyproject.toml from the current folder, once
    options.folder.mkdir(parents=True, exist_ok=True)
    os.chdir(options.folder)
    snapshot()
    paths = sorted((PACKAGE / "kernel").rglob("[!_]*.py"))
    files = [f for path in paths if (f := str(path.relative_to(PACKAGE))).startswith(options.file)]
    modules = [m for m in modules_of_theorems() if any(name in m for name in options.theorems)]
    fates = Counter[str]()
    with multiprocessing.get_context("fork").Pool(options.jobs) as pool:
        mutants = [
            mutant
            for some in pool.map(_computing, files, 1)
            for mutant in some
            if not options.functions or {*options.functions} & {*mutant.function.split(".")}
        ]
        if not mutants:
            sys.exit("that names no mutant of the kernel")
        drawn = random.Random(options.seed).sample(mutants, min(options.sample, len(mutants)))
        drawn.sort(key=lambda mutant: (mutant.file, mutant.lines.start))
        proofs = [proof for some in pool.map(proofs_of, in_halves(modules), 1) for proof in some]
        for mutant, fate in pool.imap(partial(_tried, proofs), drawn):
            fates[fate] += 1
            if fate in ("survived", "unread"):
                where = f"{mutant.file} {mutant.function} ({fate})"
                print(f"{where}\n  - {mutant.before}\n  + {mutant.after}", flush=True)
    died = fates["unproved"] + fates["refused"] + fates["unloadable"]
    print(
        f"{died} of {len(drawn)} died ({died / len(drawn):.1%}), of {len(mutants)} in all: "
        f"{fates['unproved']} fail an obligation, {fates['refused']} do what the prover refuses, "
        f"and with {fates['unloadable']} the proofs don't load. "
        f"{fates['survived']} survived their proofs, and no proof reads {fates['unread']}."
    )
    return int(died < TARGET * len(drawn))


if __name__ == "__main__":
    sys.exit(main())
