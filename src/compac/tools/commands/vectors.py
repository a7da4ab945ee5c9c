"""`compac vectors`."""

import argparse
import os
from pathlib import Path

from compac.kernel.errors import require
from compac.oracle.conformance.vectors import vector_files
from compac.support.files import writing
from compac.support.terminal import one_line, say


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIR")
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="of the drawn cases (default: 0)"
    )


def run(options: argparse.Namespace) -> int:
    files = vector_files(options.seed)
    with writing(options.directory) as put:
        there = {name for name in files if os.path.lexists(options.directory / name)}
        for name in sorted(there):
            path = options.directory / name
            require(
                path.is_file() and path.read_bytes() == files[name].encode(),
                f"{path} holds something else, and nothing is overwritten: use another folder",
            )
        put({name: text for name, text in files.items() if name not in there})
    folder = one_line(options.directory)
    say(f"{folder} holds {len(files) - 1} files of vectors, and their schema.json.")
    return 0
