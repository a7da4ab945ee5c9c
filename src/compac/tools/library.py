"""`compac.check`, with results that read well in a notebook or a script."""

from collections.abc import Iterator, Sequence
from textwrap import fill, indent
from typing import Any

from compac.claims.claim import Claim
from compac.claims.verdicts import HOLDS, REFUTED, UNDECIDED, ClaimResult
from compac.engines import runner
from compac.support.terminal import one_line, printable
from compac.tools.summary import closest_cases, evidence, premises

_OUTCOMES = {HOLDS: "holds", REFUTED: "is refuted", UNDECIDED: "is undecided"}


def _row(first: str, second: str, words: str) -> str:
    start = f"  {first:<12} {second:<10} "
    return fill(one_line(words), 100, initial_indent=start, subsequent_indent=" " * len(start))


def _lines(result: ClaimResult) -> Iterator[str]:
    yield f"{one_line(result.claim)} {_OUTCOMES[result.status]}"
    for engine, found in result.engines.items():
        yield _row(engine, found.verdict, evidence(engine, found))
    for said, sentences in premises(result.engines.get("prover")).items():
        yield _row("", said, "; ".join(sentences))
    yield from (_row("", "closest", words) for words in closest_cases(result))
    for control in result.controls:
        if result.status != REFUTED:
            why = f": {control.counterexample}" * (control.verdict == "unproved")
            yield _row("control", control.verdict, control.name + why)
    broken = [found for found in result.engines.values() if found.counterexample]
    if broken:
        best = min(broken, key=lambda r: (r.verdict != "refuted", len(r.counterexample)))
        yield f"\n  To see it in plain Python:\n\n{indent(best.counterexample, '    ')}"
    if result.status != REFUTED:
        reasons = tuple(found.reason for found in result.engines.values() if found.reason)
        yield from (f"  {one_line(why)}" for why in result.doubts if not why.endswith(reasons))


class _Results(list[ClaimResult]):
    """A list that a notebook shows, and `print` prints, as a block of text for each claim."""

    def __repr__(self) -> str:
        return printable("\n\n".join("\n".join(_lines(result)) for result in self))


def check(
    *selectors: str | Claim[Any] | Sequence[Claim[Any]],
    engine: str = "all",
    profile: str = "standard",
    seed: int = 0,
    jobs: int | None = None,
) -> list[ClaimResult]:
    """What `compac check` does, from Python. It takes names, claims, proofs and lists of claims.

    A result's `status` is 0 if the claim holds. Print the list, or end a cell with it, to read it.
    """
    return _Results(runner.check(*selectors, engine=engine, profile=profile, seed=seed, jobs=jobs))
