"""`compac refute`."""

import argparse
import json
import os
import re
import shlex
import textwrap
from functools import partial
from itertools import count
from pathlib import Path

from compac.claims import Owed
from compac.claims.certificates import brief
from compac.claims.verdicts import REFUTED, UNDECIDED
from compac.engines.candidates import STEPS
from compac.engines.loading import split_reference
from compac.engines.refutation import (
    Limits,
    Program,
    attack,
    certificate,
    impossibilities,
    no_such_kind,
)
from compac.kernel.errors import InvalidArgument, require
from compac.oracle.candidates import running
from compac.support.files import json_text, require_free, writing
from compac.support.terminal import one_line, say
from compac.tools.commands._options import add_json, seconds, whole_number


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """What follows `--` is a command, unless it is just the usual arguments, as after any `--`."""
    cut = words.index("--") if "--" in words else len(words)
    if re.fullmatch(r"(.+\n)?.+\.py:\w+|.+\.json", "\n".join(words[cut + 1 :])):
        cut = len(words)
    options = parser.parse_intermixed_args(words[:cut])
    options.command = tuple(words[cut + 1 :])
    return options


def candidate_of(options: argparse.Namespace) -> str | Program | None:
    if not options.command:
        return None if options.candidate is None else str(options.candidate)
    require(options.candidate is None, "give a function or a command, and not both")
    return Program(options.command, partial(running, options.command, timeout=options.timeout))


def add_replay_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--from",
        dest="theorem",
        type=Path,
        metavar="FILE.py",
        help="a theorem module of your own, whose Impossibility gives the kind",
    )
    add(
        "--steps",
        type=whole_number(1),
        default=STEPS,
        metavar="N",
        help=f"lines of Python that one call of the candidate may run (default: {STEPS:,})",
    )
    add(
        "--timeout",
        type=seconds,
        default=120,
        metavar="SECONDS",
        help="for the whole run (default: 120)",
    )


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "compac refute [options] WHAT (FILE.py:NAME | -- COMMAND ...)"
    add("what", metavar="WHAT", help="a kind, such as halting: `compac list` has them all")
    add("candidate", nargs="?", metavar="FILE.py:NAME", help="your function")
    add(
        "--size",
        type=whole_number(0, 10**4),
        default=2,
        metavar="M",
        help="the sample size or mistake bound that a learner claims (default: 2)",
    )
    add(
        "--fuel",
        type=whole_number(1, 10**6),
        default=1000,
        metavar="N",
        help="how far the adversary itself goes (default: 1000)",
    )
    add(
        "--output",
        type=Path,
        metavar="FILE",
        help="for the certificate (default: NAME.certificate.json)",
    )
    add("--trace", action="store_true", help="show the adversary's moves")
    add_replay_options(parser)
    add_json(parser)


def _free_name(name: str) -> Path:
    paths = (Path(f"{name}{f'-{n}' if n > 1 else ''}.certificate.json") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def run(options: argparse.Namespace) -> int:
    if (candidate := candidate_of(options)) is None:
        raise InvalidArgument("give the candidate, as FILE.py:NAME or as -- COMMAND ...")
    known = impossibilities(options.theorem, options.what)
    require(options.what in known, no_such_kind(options.what, known))
    name = str(candidate) if isinstance(candidate, Program) else split_reference(candidate)[1]
    if options.output is not None:
        require_free(options.output)
    limits = Limits(options.steps, options.timeout)
    outcome, moves = attack(known[options.what], candidate, options.size, options.fuel, limits)
    if isinstance(outcome, Owed):
        document = {"format": 1, "what": options.what, "owed": outcome.input, "why": outcome.why}
        words = [
            f"No certificate, and no pass: {name} owes an answer to",
            f"    {outcome.input}",
            *textwrap.wrap(outcome.why, 100),
        ]
    else:
        with writing(Path() if options.output is None else options.output.parent) as put:
            require_free(
                path := options.output or _free_name(options.what if options.command else name)
            )
            document = certificate(options.what, candidate, outcome, path)
            put({path.name: json_text(document)})
        source = [] if options.theorem is None else ["--from", str(options.theorem)]
        source += ["--", *options.command] if options.command else []
        words = [
            *textwrap.wrap(f"{name} is refuted. {outcome.explanation}", 100),
            "",
            "Certificate:",
            *(f"    {key}: {brief(json.dumps(value))}" for key, value in outcome.facts.items()),
            "",
            f"Saved. Replay it with: {shlex.join(['compac', 'verify', str(path), *source])}",
        ]
    if options.json:
        print(json.dumps(document | ({"trace": moves} if options.trace else {}), indent=2))
    else:
        say("\n".join(map(one_line, [*moves, ""] * options.trace + words)))
    return UNDECIDED if isinstance(outcome, Owed) else REFUTED
