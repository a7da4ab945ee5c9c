"""`compac serve`."""

import argparse
import sys

from compac.oracle.server import serve
from compac.oracle.wire import MAX_NESTING


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It speaks JSON-RPC 2.0, one message a line, until its input ends."


def run(options: argparse.Namespace) -> int:
    sys.setrecursionlimit(2 * MAX_NESTING)  # for the JSON parser
    serve(sys.stdin.buffer, sys.stdout.buffer)
    return 0
