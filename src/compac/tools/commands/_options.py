"""The options that several commands share."""

import argparse
import codecs
from collections.abc import Callable


def whole_number(low: int, high: int | None = None) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.replace("_", "")
        numeral = digits.isascii() and digits.isdigit() and len(digits) < 40
        if numeral and int(digits) >= low and (high is None or int(digits) <= high):
            return int(digits)
        limits = f"from {low} up" if high is None else f"from {low} to {high:,}"
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number {limits}")

    return read


def seconds(text: str) -> float:
    try:
        if 0 < float(text) < 10**9:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a positive number of seconds")


def codec(text: str) -> str:
    try:
        return codecs.lookup(text).name.removesuffix("-sig")
    except LookupError:
        raise argparse.ArgumentTypeError(f"{text[:40]!r} is not an encoding") from None


def with_minus_signs(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """An expression may start with a minus, which a space in front keeps from being an option."""
    negative = [word for word in words if word[:1] == "-" and word[:2] != "--" and word != "-h"]
    return parser.parse_args([f" {word}" if word in negative else word for word in words])


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON document")


def add_certify(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--certify",
        action="store_true",
        help="let the core check the answer, however long that takes (default: about a second)",
    )


def add_search(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--profile",
        choices=["quick", "standard", "deep"],
        default="standard",
        help="how hard to try (default: standard)",
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the random search (default: 0)"
    )


def add_fresh(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fresh", action="store_true", help="reuse nothing from earlier runs, and keep nothing"
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=whole_number(1, 1024),
        metavar="N",
        help="processes at once (default: all cores)",
    )


def add_table(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a table as text, or - for standard input")
    parser.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether a row names the columns (default: work it out)",
    )
    parser.add_argument(
        "--skip",
        type=lambda text: list(map(whole_number(1), text.replace(" ", "").split(","))),
        action="extend",
        default=[],
        metavar="ROW,ROW",
        help="lines to leave out, such as a title, units or totals",
    )
    parser.add_argument(
        "--encoding", type=codec, help="such as cp1251 or utf-16-le (default: work it out)"
    )


def add_features(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("--features", metavar="A,B", action="append", help=meaning)
    parser.add_argument(
        "--decimal",
        choices=["point", "comma"],
        help="the decimal mark, if the file doesn't show it",
    )
