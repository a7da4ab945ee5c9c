"""`compac vc`."""

import argparse
import json

from compac.answers.dimensions import shattering
from compac.answers.tables.grid import read_grid
from compac.fast.dimension import MAX_CELLS
from compac.support.terminal import one_line, say
from compac.tools.commands._options import add_certify, add_json, add_table


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Each row is a hypothesis, and each column a point. A row may be written 0110."
    add_table(parser)
    add_certify(parser)
    add_json(parser)


def run(options: argparse.Namespace) -> int:
    # The names of rows and columns may take as much room as the cells.
    grid = read_grid(
        options.file, options.encoding, options.header, options.skip, most_cells=2 * MAX_CELLS
    )
    points = grid.without_row_names(range(len(grid.columns)))
    columns = [grid.columns[k] for k in points]
    if len(columns) == 1 and any(len(cell) > 1 and cell.isdecimal() for cell in columns[0]):
        found = shattering(
            columns[0],
            lambda k, j: f"{grid.source}, row {grid.lines[k]}, column {j + 1}",
            options.certify,
        )
        names = [f"column {k + 1}" for k in found.shattered]
    else:
        found = shattering(
            list(zip(*columns, strict=True)), lambda k, j: grid.place(k, points[j]), options.certify
        )
        names = [grid.names[points[k]] for k in found.shattered]
    if options.json:
        document = {
            "format": 1,
            "rows": len(grid.lines),
            "dimension": found.dimension,
            "shattered": found.shattered,
            "names": names,
            "certified": found.certified,
            "unconfirmed": found.unconfirmed,
            "notes": grid.notes,
        }
        print(json.dumps(document))
    else:
        witness = f"Shattered: {', '.join(names)}." if names else "All rows are the same."
        lines = [f"VC dimension {found.dimension}. {witness}", found._standing, *grid.notes]
        say("\n".join(map(one_line, lines)))
    return 0
