"""`compac real`."""

import argparse
import json

from compac.answers.reals import real
from compac.tools.commands._options import add_json, whole_number, with_minus_signs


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
    add_json(parser)


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    options = with_minus_signs(parser, words)
    options.expression = options.expression.strip()
    return options


def run(options: argparse.Namespace) -> int:
    found = real(options.expression, options.digits, fuel=options.fuel)
    if options.json:
        assumes = {"assumes": found.assumes} if found.assumes else {}
        print(json.dumps({"format": 1, "value": found.text, "digits": found.digits, **assumes}))
    else:
        print(found, *found.assumes, sep="\n")
    return 0
