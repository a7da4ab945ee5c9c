"""`compac machine`."""

import argparse
import json
from dataclasses import asdict

from compac.answers.machines import machine
from compac.tools.commands._options import add_certify, add_json, whole_number


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", metavar="TEXT", help="such as 1RB1LB_1LA1RZ")
    parser.add_argument(
        "--fuel",
        type=whole_number(0),
        default=10**6,
        metavar="N",
        help="the most steps to take (default: 1,000,000)",
    )
    add_certify(parser)
    add_json(parser)


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """A machine may start with ---, which a space in front keeps from being an option."""
    return parser.parse_args([f" {word}" if word.startswith("---") else word for word in words])


def run(options: argparse.Namespace) -> int:
    fate = machine(options.text, options.fuel, certify=options.certify)
    print(
        json.dumps({"format": 1, **asdict(fate), "verdict": fate.verdict})
        if options.json
        else repr(fate)
    )
    return 3 if fate.verdict == "undecided" else 0
