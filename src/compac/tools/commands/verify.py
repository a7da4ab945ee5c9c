"""`compac verify`."""

import argparse
import json
from pathlib import Path

from compac.claims.certificates import Rejected
from compac.engines.refutation import CERTIFICATE_FORMAT, Limits, verify
from compac.support.files import read_document
from compac.support.terminal import one_line, say
from compac.tools.commands import refute
from compac.tools.commands._options import add_json

parse = refute.parse


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "compac verify [options] FILE [-- COMMAND ...]"
    parser.epilog = "Without a command, this runs the Python file that the certificate names."
    parser.add_argument("file", type=Path, metavar="FILE", help="a certificate")
    parser.add_argument(
        "--candidate", metavar="FILE.py:NAME", help="replay it against this function instead"
    )
    refute.add_replay_options(parser)
    add_json(parser)


def run(options: argparse.Namespace) -> int:
    document = read_document(options.file, "a certificate", CERTIFICATE_FORMAT)
    try:
        refuted, shown = verify(
            document,
            options.file,
            refute.candidate_of(options),
            Limits(options.steps, options.timeout),
            options.theorem,
        )
        ok, words = True, f"Accepted: its facts refute {refuted} ({document['what']}). {shown}"
    except Rejected as error:
        ok, words = False, f"Rejected: {error}."
    say(json.dumps({"format": 1, "ok": ok, "why": words}) if options.json else one_line(words))
    return 0 if ok else 1
