"""Fails unless a full check holds and keeps its proofs, which can lapse while all stays green.

Each result must reach the strength that `compac list` gives it, and the README must count them.
"""

import sys
from pathlib import Path

from compac.claims.verdicts import HOLDS, by_evidence, overall
from compac.engines.catalog import select
from compac.engines.results import read_results
from compac.tools.overview import strengths_in_words, strengths_of
from compac.tools.strength import LEVELS, at_best
from compac.tools.summary import tally, trouble

README = (Path(__file__).resolve().parents[1] / "README.md").read_text()

results, _, _ = read_results(Path(sys.argv[1]))
theorems = select([])
strengths = strengths_of(theorems, results)
problems = [
    f"{r.theorem}.{r.claim}\n{trouble(r, f'{r.theorem}.{r.claim}')}"
    for r in results
    if r.status != HOLDS
]
problems += [
    f"{t.name} is {strengths.get(t.name, 'without a main claim')}, and is written to be {best}"
    for t in theorems
    if t.sort == "result" and (best := at_best(t) or "stated") != strengths.get(t.name)
]

counts = [list(strengths.values()).count(level) for level in LEVELS]
claims = [
    by_evidence(r for r in results if r.contract == is_contract and r.role != "lemma")
    for is_contract in (False, True)
]
for row in (counts, *([found[level] for level in LEVELS] for found in claims)):
    if (cells := " | ".join(map(str, [sum(row), *row]))) not in README:
        problems.append(f"The README's table of strengths should have the row: {cells}")

print(*problems, strengths_in_words(strengths), tally(results), sep="\n\n")
sys.exit(bool(problems) or overall(results))
