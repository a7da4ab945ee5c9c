"""`compac list`."""

import argparse
import json
import sys
from collections import Counter

from compac.engines.catalog import select
from compac.support.terminal import counted, one_line, say, without_markup
from compac.tools.commands._options import add_json
from compac.tools.strength import at_best, main_claims
from compac.tools.talk import labels_of


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="*",
        metavar="NAME",
        help="theorems, files or folders (default: every theorem)",
    )
    add_json(parser)


def run(options: argparse.Namespace) -> int:
    theorems = select(options.names)
    if options.json:
        listed = [
            {
                "name": t.name,
                "subject": t.subject,
                "title": without_markup(t.title),
                "claims": [c.name for c in t.claims],
                "main": [c.name for c in main_claims(t)],
                "at_best": at_best(t),
                "contract": t.is_contract,
                "lemmas": [c.name for c in t.claims if t.role_of(c) == "lemma"],
                "refutes": [impossibility.kind for impossibility in t.impossibilities],
            }
            for t in theorems
        ]
        print(json.dumps({"format": 1, "theorems": listed}, indent=2))
        return 0
    width = max(len(theorem.name) for theorem in theorems)
    for theorem in theorems:
        kinds = "".join(f" (refute {held.kind})" for held in theorem.impossibilities)
        talk = f" [{', '.join(labels)}]" if (labels := labels_of(theorem)) else ""
        title = without_markup(theorem.title)
        strength = f" (at best {best})" if (best := at_best(theorem)) else ""
        say(one_line(f"{theorem.name:{width}}  {theorem.sort:8}  {title}{talk}{kinds}{strength}"))
    # Standard output holds a line for each module and nothing else, for scripts to read.
    sys.stdout.flush()
    sorts = Counter(theorem.sort for theorem in theorems)
    total = f"{counted(sorts['result'], 'result')} and {counted(sorts['contract'], 'contract')}"
    lemmas = f", with {counted(sorts['lemmas'], 'module')} of lemmas" if sorts["lemmas"] else ""
    print(f"\n{total}{lemmas}.", file=sys.stderr)
    return 0
