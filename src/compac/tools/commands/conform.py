"""`compac conform`."""

import argparse
import json
import sys
from pathlib import Path

from compac.kernel import InvalidArgument
from compac.kernel.errors import require
from compac.oracle.conformance.capabilities import TESTED
from compac.oracle.conformance.child import command
from compac.oracle.conformance.report import Report
from compac.oracle.conformance.suite import replay, run_suite
from compac.support.files import create, json_text, read_document, require_free
from compac.support.suggest import nearest
from compac.support.terminal import one_line, progress_bar, say
from compac.tools.commands._options import add_json, add_search, seconds


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "compac conform [options] -- COMMAND ..."
    add_search(parser)
    add(
        "--only",
        action="append",
        default=[],
        metavar="METHOD",
        help="test just this method; may be repeated",
    )
    add(
        "--timeout",
        type=seconds,
        default=10,
        metavar="SECONDS",
        help="for one answer (default: 10)",
    )
    add(
        "--known-failures",
        type=Path,
        metavar="FILE",
        help="failures that are expected, and must still happen",
    )
    add(
        "--write-known-failures",
        type=Path,
        metavar="FILE",
        help="save this run's failures as a new such file",
    )
    add("--replay", metavar="CASE", help="run the one case that a failure printed")
    add_json(parser)
    add("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="starts the implementation")


parse = argparse.ArgumentParser.parse_args


def read_known_failures(path: Path) -> list[str]:
    known = read_document(path, "a list of known failures").get("known")
    if not isinstance(known, list) or not all(isinstance(name, str) for name in known):
        raise InvalidArgument(f'{path}: "known" must be a list of the ids of failures')
    return [name.strip() for name in known]


def _replayed(words: list[str], options: argparse.Namespace) -> Report:
    require(
        not (options.only or options.known_failures or options.write_known_failures),
        "--replay runs one case, and takes no --only and no list of known failures",
    )
    try:
        recorded = json.loads(options.replay)
    except (ValueError, RecursionError) as error:
        raise InvalidArgument(f"--replay takes the JSON that a failure printed: {error}") from None
    return replay(command(*words), recorded, options.timeout)


def run(options: argparse.Namespace) -> int:
    words = options.command[1:] if options.command[:1] == ["--"] else options.command
    require(bool(words), "give the command to test, as in: compac conform -- python adapter.py")
    for method in options.only:
        require(
            method in TESTED, f"there is no method {method!r} to test.{nearest(method, TESTED)}"
        )
    known = read_known_failures(options.known_failures) if options.known_failures else []
    saved = options.write_known_failures
    if saved is not None:
        require_free(saved)
    if options.replay is not None:
        report = _replayed(words, options)
    else:
        search = options.only, options.seed, options.profile, options.timeout
        with progress_bar() as progress:
            report = run_suite(command(*words), *search, known, progress)
    try:
        if saved is not None:
            create(saved, json_text({"format": 1, "known": report._found}))
            print(f"Wrote {one_line(saved)}.", file=sys.stderr)
    finally:  # the findings go to both places, even if one of them fails
        say(json.dumps(report.to_json(), indent=2) if options.json else repr(report))
    return report.status
