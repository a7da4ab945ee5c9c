"""Lists each function of the kernel, with a proof that runs it: core_table.py RESULTS.json"""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from compac.engines.results import read_results

KERNEL = Path(__file__).resolve().parents[1] / "kernel"


def functions(body: list[ast.stmt], prefix: str = "") -> Iterator[str]:
    for node in body:
        if isinstance(node, ast.FunctionDef):
            yield prefix + node.name
        elif isinstance(node, ast.ClassDef):
            yield from functions(node.body, f"{node.name}.")


# A function is credited to the proof that runs it with the fewest others.
proofs = sorted(
    (len(found.covers), f"{result.theorem}.{result.claim}", found.covers)
    for result in read_results(Path(sys.argv[1]))[0]
    if (found := result.engines.get("prover")) and found.strength
)
for path in sorted(KERNEL.rglob("*.py")):
    module = ".".join(("compac", "kernel", *path.relative_to(KERNEL).with_suffix("").parts))
    for name in functions(ast.parse(path.read_bytes()).body):
        homes = [proof for _, proof, covers in proofs if f"{module}.{name}" in covers]
        print(f"{path.stem:13} {name:36}", f"verified in {homes[0]}" if homes else "only tested")
