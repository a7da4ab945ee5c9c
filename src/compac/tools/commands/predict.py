"""`compac predict`."""

import argparse
import csv
import json
import re
import sys
from itertools import pairwise
from pathlib import Path

from compac.answers.learning import features_used, labelled
from compac.answers.saved import SavedFit, read_fit
from compac.answers.summaries import refuse_summaries
from compac.answers.tables.grid import Grid, read_grid
from compac.answers.tables.labels import folded
from compac.answers.tables.numbers import is_number
from compac.fast.columns import Column
from compac.kernel.errors import require
from compac.support.terminal import counted, one_line, progress_bar
from compac.tools.commands._options import add_features, add_json, add_table


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("fit", type=Path, metavar="FIT", help="what compac learn --json wrote")
    add_table(parser)
    add_features(parser, "the columns for the fit's features, in its order (default: by name)")
    add_json(parser)


def _matched(grid: Grid, fit: SavedFit, options: argparse.Namespace) -> dict[int, int]:
    """The column for each feature, or where they go by name, for each that the rule uses."""
    listed = ", ".join(fit.features[:12])
    way_out = f": give --features, with a column for each of {listed}"
    if options.features:
        chosen = grid.find_all(options.features)
        require(
            len(chosen) == len(fit.features),
            f"--features has {counted(len(chosen), 'column')}, and the fit takes {listed}",
        )
        return dict(enumerate(chosen))
    numbered = all(re.fullmatch(r"column \d+", name) for name in fit.features)
    if grid.header:
        require(not numbered, f"{grid.source} has a header, and the fit has no names{way_out}")
        present = set(map(folded, grid.names))
        used = {k: fit.features[k] for k in features_used(fit.kind, fit.index, len(fit.features))}
        for name in used.values():
            require(folded(name) in present, f"{grid.source} has no column {name!r}{way_out}")
        chosen = [grid.find(name) for name in fit.features if folded(name) in present]
        require(len(set(chosen)) == len(chosen), f"the fit has two features of one name{way_out}")
        return {k: grid.find(name) for k, name in used.items()}
    require(
        options.header is False or not set(fit.features) <= {cells[0] for cells in grid.columns},
        f"{grid.source}, row {grid.lines[0]} could name the columns, or be a row. Say which, with "
        "--header or --no-header",
    )
    require(
        numbered or options.header is False or not any("a heading" in n for n in grid.notes),
        f"{grid.source}: the lines above row {grid.lines[0]} don't name its columns. Mend them, or "
        "give --no-header",
    )
    width = len(grid.names)
    lacks_last = fit.columns == width + 1 and fit.label == f"column {width + 1}"
    if (
        numbered
        and {*fit.features} <= {*grid.names}
        and (fit.columns in (None, width) or lacks_last)
    ):
        chosen = list(map(grid.find, fit.features))
    else:
        require(width == len(fit.features), f"{grid.source} has no header{way_out}")
        chosen = list(range(width))
    numbers = ", ".join(str(k + 1) for k in chosen[:12])
    grid.notes.append(f"With no header, column {numbers} is read as {listed}. See --features.")
    return dict(enumerate(chosen))


def _cell(text: str) -> str:
    """As neither a terminal nor a spreadsheet will run it."""
    is_formula = len(text) > 1 and text[0] in "=+-@\t" and not is_number(text)
    return "'" * is_formula + one_line(text)


def run(options: argparse.Namespace) -> int:
    fit = read_fit(options.fit)
    with progress_bar() as progress:
        grid = read_grid(
            options.file,
            options.encoding,
            options.header,
            options.skip,
            names=",".join(options.features).split(",") if options.features else fit.features,
            progress=progress,
        )
        usual = fit.decimal == "point" and not grid.suggests_commas()
        chosen = _matched(grid, fit, options)

        used = features_used(fit.kind, fit.index, len(fit.features))
        texts = {k: grid.numerals(chosen[k], options.decimal, usual) for k in used}
        refuse_summaries(grid, [chosen[k] for k in used], [*texts.values()], only_named=True)

        def column(k: int) -> Column:
            return Column.of_numerals(texts[k])

        progress(1, 2, "labelling")
        bits = labelled(fit.kind, fit.index, len(fit.features), len(grid.lines), column)
    starts = [grid.header] * bool(grid.header) + grid.lines
    if gap := next((line + 1 for line, after in pairwise(starts) if after > line + 1), 0):
        grid.notes.append(f"Line {gap} is the first that starts no row, and so gets no label.")
    if fit.labels is None:
        grid.notes.append(f"{options.fit} has no record of its labels, so they are 0 and 1 here.")
    spelled = fit.labels or ["0", "1"]
    if options.json:
        labels = [spelled[bit] for bit in bits]
        print(json.dumps({"format": 1, "rows": grid.lines, "labels": labels, "notes": grid.notes}))
        return 0
    for note in grid.notes:
        print(one_line(note), file=sys.stderr)
    cells, table = list(map(_cell, spelled)), csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["row", _cell(fit.label)])
    table.writerows(zip(grid.lines, map(cells.__getitem__, bits), strict=True))
    return 0
