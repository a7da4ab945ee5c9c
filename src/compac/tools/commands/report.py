"""`compac report`."""

import argparse
from dataclasses import replace
from pathlib import Path

from compac.engines.catalog import known_theorems, select
from compac.engines.kept import read_kept
from compac.engines.results import read_results
from compac.engines.reuse import Earlier
from compac.engines.runner import Settings
from compac.support.terminal import one_line, progress_bar, say
from compac.tools.commands._options import add_fresh, add_jobs, add_search
from compac.tools.report.site import check_folder, pages, write_site
from compac.tools.summary import reuse_in_words, tally


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "directory",
        type=Path,
        metavar="DIR",
        help="a new folder, or one that holds an earlier report",
    )
    add(
        "names",
        nargs="*",
        metavar="NAME",
        help="theorems, files or folders (default: every theorem)",
    )
    add(
        "--from",
        dest="saved",
        type=Path,
        metavar="FILE",
        help="use the saved output of `check --json`, and run nothing",
    )
    add_search(parser)
    add_jobs(parser)
    add_fresh(parser)


def run(options: argparse.Namespace) -> int:
    check_folder(options.directory)
    if options.saved is None:
        earlier = Earlier.unless(options.fresh)
        theorems, seed, profile = select(options.names), options.seed, options.profile
        with progress_bar() as progress:
            results, reused = earlier.run(
                theorems, Settings("all", profile, seed, options.jobs, kept=read_kept()), progress
            )
        if reused:
            say(reuse_in_words(reused, len(results)))
    else:
        # Saved results never decide which files get imported: a user's own are named here.
        results, seed, profile = read_results(options.saved)
        theorems = select(options.names) if options.names else []
        missing = {result.theorem for result in results} - {theorem.name for theorem in theorems}
        ours = [name for name in known_theorems() if name in missing]
        theorems += select(ours) if ours else []
        # The earliest results don't say which are contracts.
        contracts = {theorem.name for theorem in theorems if theorem.is_contract}
        results = [replace(r, contract=r.contract or r.theorem in contracts) for r in results]
    write_site(options.directory, pages(theorems, results, seed, profile))
    say(f"{tally(results)}\nWrote {one_line(options.directory / 'index.html')}.")
    return 0
