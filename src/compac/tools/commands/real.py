"""`compac real`."""

import argparse
import json
import sys

from compac.answers.reals import Digits, real
from compac.tools.commands._options import add_certify, add_json, whole_number, with_minus_signs


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("expression", metavar="EXPR", help='such as "exp(pi*sqrt(163))"')
    parser.add_argument(
        "--digits",
        type=whole_number(0),
        default=20,
        metavar="N",
        help="decimal places (default: 20)",
    )
    parser.add_argument(
        "--fuel", type=whole_number(0), metavar="BITS", help="a cap on the working precision"
    )
    add_certify(parser)
    add_json(parser)


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    options = with_minus_signs(parser, words)
    options.expression = options.expression.strip()
    return options


def _standing(found: Digits, is_unlimited: bool) -> str:
    if found.certified:
        return "Certified by the core."
    if found.assumes:
        return "Not certified, since it may have no value."
    if is_unlimited:
        return "Not certified: it needs more fuel, or lies at the edge of a function's domain."
    return "Not certified within the budget, which --certify lifts."


def run(options: argparse.Namespace) -> int:
    found = real(options.expression, options.digits, fuel=options.fuel, certify=options.certify)
    if options.json:
        assumes = {"assumes": found.assumes} if found.assumes else {}
        said = {"value": found.text, "digits": found.digits, "certified": found.certified}
        print(json.dumps({"format": 1, **said, **assumes}))
    else:
        print(found, *found.assumes, sep="\n", flush=True)
        print(_standing(found, options.certify), file=sys.stderr)
    return 0
