"""`compac check`."""

import argparse
import json
import sys
from pathlib import Path

from compac.claims.domains import Recording, Replay
from compac.claims.verdicts import HOLDS, REFUTED, UNDECIDED, ClaimResult, overall
from compac.engines import explain
from compac.engines.catalog import Theorem, candidates, select, with_implementation
from compac.engines.closest import CloseCalls
from compac.engines.isolation import Broken, run_isolated
from compac.engines.kept import KEPT, keep, read_kept
from compac.engines.results import results_document
from compac.engines.reuse import Earlier
from compac.engines.runner import Settings
from compac.engines.search import PROFILES
from compac.engines.verdict import ENGINES
from compac.kernel.errors import require
from compac.support.terminal import one_line, progress_bar, say
from compac.tools.commands._options import add_fresh, add_jobs, add_json, add_search, seconds
from compac.tools.overview import print_overview, strengths_in_words, strengths_of
from compac.tools.summary import print_table, reuse_in_words, tally, trouble

_SCOPE = {"ran": "Run on yours", "left_out": "Left out, as about something else or not tried"}


def _scope(asked: list[Theorem], ran: list[str]) -> dict[str, list[str]]:
    """Under `--with`: which claims tested the implementation, and which say nothing of it."""
    every = [theorem.selector(claim) for theorem in asked for claim in theorem.claims]
    return {"ran": ran, "left_out": [selector for selector in every if selector not in ran]}


def _tried(theorem: Theorem, results: list[ClaimResult]) -> tuple[list[str], list[ClaimResult]]:
    """Under `--with`: drops each proof that no engine could try, unless that leaves nothing."""
    pairs = list(zip(theorem.claims, results, strict=True))
    tried = [(c, r) for c, r in pairs if not c.is_proof or r.has_run] or pairs
    return [theorem.selector(claim) for claim, _ in tried], [result for _, result in tried]


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="NAME",
        help="THEOREM, THEOREM.CLAIM, FILE.py, FILE.py::CLAIM or a folder (default: every theorem)",
    )
    add("--engine", choices=["all", *ENGINES], default="all")
    add_search(parser)
    add_jobs(parser)
    add_fresh(parser)
    add_json(parser)
    add("--verbose", action="store_true", help="print every claim, as a run on one theorem does")
    add(
        "--with",
        dest="implementation",
        metavar="FILE.py:NAME",
        help="put your own implementation under the theorem's claims",
    )
    add(
        "--time",
        type=seconds,
        default=0,
        metavar="SECONDS",
        help="search for about this long in all; under deep, proofs stop by then too",
    )
    add(
        "--timeout",
        type=seconds,
        metavar="SECONDS",
        help="give up on one engine's run of one claim after this long",
    )
    add(
        "--smtlib",
        type=Path,
        metavar="DIR",
        help="write each obligation of a proof to a file there",
    )
    add("--replay", metavar="RECORDING", help="run the one case that a failure printed")


def _replay(theorems: list[Theorem], options: argparse.Namespace) -> int:
    claims = candidates(theorems)
    require(len(claims) == 1, "--replay needs one claim, as THEOREM.CLAIM or FILE.py::CLAIM")
    recording = Recording.parse(options.replay)

    def replay() -> tuple[str, str]:
        case = claims[0].run(Replay(recording))
        if case.error and case.is_sampled:
            return (
                "sampled",
                f"{explain.in_words(case)}\nafter every() ran out, which settles nothing",
            )
        if case.error or case.sure_misstep:
            return case.status if case.error else "misstep", explain.in_words(case)
        (calls := CloseCalls()).add(case)
        within = f", up to a tolerance of 2^-{calls.bits}" if calls.bits else ""
        return case.status, f"this case is {case.status}, and does not fail{within}"

    [(_, outcome)] = run_isolated([replay], 1, options.timeout or PROFILES[options.profile].timeout)
    status, words = ("crashed", outcome.reason) if isinstance(outcome, Broken) else outcome
    say(json.dumps({"format": 1, "case": status, "details": words}) if options.json else words)
    return {"failed": REFUTED, "telling": HOLDS, "dull": HOLDS}.get(status, UNDECIDED)


def run(options: argparse.Namespace) -> int:
    earlier = Earlier.unless(options.fresh)
    settings = Settings(
        options.engine,
        options.profile,
        options.seed,
        options.jobs,
        options.timeout,
        options.time,
        options.implementation,
        read_kept(),
        options.smtlib,
    )
    theorems = asked = select(options.names)
    if options.implementation is None or settings.engine == "prover":
        theorems = settings.chosen(theorems)
    if options.implementation is not None:
        proving = settings.engine == "prover"
        theorems = with_implementation(theorems, options.implementation, proving=proving)
    if options.replay is not None:
        return _replay(theorems, options)
    if options.smtlib is not None:
        proofs = [c for t in theorems for c in t.claims if c.is_proof and "prover" not in c.skips]
        is_proving = any("prover" in settings.engines(proof) for proof in proofs)
        require(is_proving, "--smtlib writes the obligations of proofs, and this run proves none")
        options.smtlib.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        results, reused = earlier.run(theorems, settings, progress)
    selectors = [theorem.selector(claim) for theorem in theorems for claim in theorem.claims]
    if options.implementation is not None:
        selectors, results = _tried(theorems[0], results)
    scope = {} if options.implementation is None else _scope(asked, selectors)
    strengths = {} if scope else strengths_of(theorems, results)
    troubled = [
        (s, result) for s, result in zip(selectors, results, strict=True) if result.status != HOLDS
    ]
    found = [
        (s, r.recording) for s, result in troubled for r in result.engines.values() if r.recording
    ]
    is_kept = options.profile == "deep" and bool(found)
    try:
        if is_kept:
            keep(found)
    finally:  # the findings go to both places, even if one of them fails
        if options.json:
            document = results_document(results, options.seed, options.profile)
            more = {"with": scope, "strengths": strengths, "reused": reused}
            document |= {key: part for key, part in more.items() if part}
            print(json.dumps(document, indent=2))
        else:
            if options.verbose or len(theorems) == 1 or options.implementation is not None:
                print_table(results)
            else:
                print_overview(theorems, results, strengths)
                print_table([result for _, result in troubled])
            for selector, result in troubled:
                words = trouble(result, selector, options.implementation)
                say(f"== {one_line(selector)}\n{words}\n")
            for word, claims in scope.items():
                say(one_line(f"{_SCOPE[word]}: {', '.join(claims) or 'none'}."))
            if strengths:
                say(strengths_in_words(strengths))
            say(tally(results))
            if reused:
                say(reuse_in_words(reused, len(results)))
    if is_kept:
        print(f"Kept in {KEPT}. Each later run from this folder starts with them.", file=sys.stderr)
    return overall(results)
