"""Keeps docs/verified.md true to a full check: core_table.py RESULTS.json [--write]"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from compac.engines.results import read_results

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "verified.md"
HEADER = "| file | function | state | proved in |\n| --- | --- | --- | --- |\n"


def functions(body: list[ast.stmt], prefix: str = "") -> Iterator[str]:
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name
        elif isinstance(node, ast.ClassDef):
            yield from functions(node.body, f"{node.name}.")


def table(results_file: Path) -> str:
    """A function is credited to the module of the proof that runs it with the fewest others."""
    proofs = sorted(
        (len(found.covers), result.theorem, found.covers)
        for result in read_results(results_file)[0]
        if (found := result.engines.get("prover")) and found.strength
    )
    rows = []
    for path in sorted((ROOT / "kernel").rglob("*.py")):
        file = path.relative_to(ROOT / "kernel")
        module = ".".join(("compac", "kernel", *file.with_suffix("").parts))
        for name in functions(ast.parse(path.read_bytes()).body):
            homes = [theorem for _, theorem, covers in proofs if f"{module}.{name}" in covers]
            state = f"verified | `{homes[0]}`" if homes else "only tested |"
            rows.append(f"| {file.stem} | `{name}` | {state} |\n")
    return HEADER + "".join(rows)


text = PAGE.read_text().partition(HEADER)[0] + table(Path(sys.argv[1]))
if "--write" in sys.argv:
    PAGE.write_text(text)
elif text != PAGE.read_text():
    sys.exit("docs/verified.md is out of date: run .ci/core_table.py on a full check, with --write")
