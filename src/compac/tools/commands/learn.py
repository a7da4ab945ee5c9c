"""`compac learn`."""

import argparse
import gc
import json
import shlex
from collections.abc import Callable
from pathlib import Path

import numpy as np

from compac.answers.classes import CLASSES
from compac.answers.identifiers import is_key, is_label
from compac.answers.learning import Fit, check_request, fit, refuse_identifiers
from compac.answers.summaries import refuse_summaries
from compac.answers.tables.grid import Grid, read_grid
from compac.answers.tables.labels import read_labels
from compac.answers.tables.numbers import marks_thousands
from compac.fast import numerals
from compac.fast.columns import Column
from compac.kernel.errors import require
from compac.support.files import create
from compac.support.terminal import one_line, progress_bar, say
from compac.tools.commands._options import add_certify, add_features, add_json, add_table


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_table(parser)
    add("--class", dest="kind", required=True, choices=list(CLASSES), help="the hypothesis class")
    add("--label", metavar="COLUMN", help="by name, or by number from 1 (default: the last)")
    add_features(parser, "the columns to use (default: all the others)")
    add("--positive", metavar="VALUE", help="the label that counts as 1")
    add("--one-vs-rest", action="store_true", help="count every label but --positive as 0")
    add("--delta", default="0.05", help="the chance that the guarantee fails (default: 0.05)")
    add(
        "--plot",
        type=Path,
        metavar="FILE",
        help="draw the data and the rule, as .png, .svg or .pdf",
    )
    add_certify(parser)
    add_json(parser)


def _features_option(grid: Grid, columns: list[int]) -> str:
    """To paste into a shell. A column goes by its number where its name would not do."""
    words = [
        name if grid.names.count(name := grid.names[k]) == 1 and "," not in name else str(k + 1)
        for k in columns
    ]
    return shlex.join(["--features", ",".join(words)]) if words else "--features"


def _learned(
    options: argparse.Namespace, progress: Callable[[int, int, str], None]
) -> tuple[Grid, Fit, dict[str, object]]:
    """The table, the fit, and what `predict` needs to know of the table."""
    require(
        options.positive is not None or not options.one_vs_rest,
        "--one-vs-rest needs --positive VALUE",
    )
    grid = read_grid(
        options.file,
        options.encoding,
        options.header,
        options.skip,
        names=[options.label] if options.label else [],
        progress=progress,
    )
    require(
        len(grid.names) > 1,
        f"{grid.source} has one column. It needs features and labels, with commas, semicolons or "
        "tabs between",
    )
    label = len(grid.names) - 1 if options.label is None else grid.find(options.label)
    others = [k for k in range(len(grid.names)) if k != label]
    chosen = grid.find_all(options.features) if options.features else grid.without_row_names(others)
    require(label not in chosen, f"{grid.names[label]} holds the labels, so it can't be a feature")
    names = [grid.names[k] for k in chosen]
    is_picked = options.label or options.features or is_label(grid.names[label])
    for k in [] if is_picked else chosen:
        require(
            not (is_label(grid.names[k]) and len({*grid.columns[k]}) == 2),
            f"{grid.source}: the labels could be column {k + 1} ({grid.names[k]}), or the last "
            f"({grid.names[label]}). Say which, with --label",
        )
    delta = check_request(options.kind, names, options.delta, "pick one with --features")
    if options.plot is not None:
        from compac.answers.plot import check_plot

        check_plot(options.plot, options.kind, len(names))
    progress(0, len(chosen) + 2, "checking the numbers")
    labels, one, zeros = read_labels(
        grid.columns[label],
        lambda row: grid.place(row, label),
        options.positive,
        rest=options.one_vs_rest,
        flag="--",
    )

    def place(k: int) -> str:
        return f"{grid.source}, column {k + 1} ({grid.names[k]})"

    if len(zeros) > 1:
        require(
            options.label is not None or not is_key(grid.names[label]),
            f"{place(label)} could be an identifier or the labels. Name the labels, with --label",
        )
        more = f" and {len(zeros) - 12:,} more" * (len(zeros) > 12)
        grid.notes.append(f"Counted as 0: {', '.join(repr(y[:40]) for y in zeros[:12])}{more}.")
    commas = grid.suggests_commas()
    texts = [
        grid.numerals(k, options.decimal, usual=not (commas or marks_thousands(grid.columns[k])))
        for k in chosen
    ]
    refuse_summaries(grid, chosen, texts)
    columns = []
    for done, text in enumerate(texts, 1):
        progress(done, len(chosen) + 2, "sorting")
        columns.append(Column.of_numerals(text))
    progress(len(chosen) + 1, len(chosen) + 2, "searching")
    found = fit(
        options.kind,
        names,
        columns,
        np.array(labels, dtype=np.bool_),
        delta,
        f"{grid.names[label]} is {one_line(one)}",
        options.certify,
    )
    if not options.features:
        refuse_identifiers(
            found,
            columns.__getitem__,
            lambda k: place(chosen[k]),
            lambda wanted: _features_option(grid, [chosen[k] for k in wanted]),
        )
    spelled = [zeros[0] if len(zeros) == 1 else f"not {one}", one]
    decimal = options.decimal or ("comma" if commas else "point")
    table = {"label": grid.names[label], "labels": spelled, "columns": len(grid.names)}
    return grid, found, {**table, "decimal": decimal}


def run(options: argparse.Namespace) -> int:
    gc.disable()  # millions of cells and no cycles: collecting would only slow the reading
    try:
        with progress_bar() as progress:
            grid, found, table = _learned(options, progress)
    finally:
        gc.enable()
    is_certified = found.certified  # a failed check must come before a plot is written
    if options.plot is not None:
        from compac.answers.plot import draw_fit, picture

        create(options.plot, picture(lambda: draw_fit(found), options.plot, grid.notes.append))
    status = 0 if found.at_least == found.errors else 3
    if not options.json:
        say("\n".join([found._described(grid.lines), *map(one_line, grid.notes)]))
        return status
    dimension = {} if CLASSES[found.kind].on_the_line else {"dim": len(found.features)}
    promise = found.guarantee
    document = {
        "format": 1,
        "rows": found.rows,
        "features": found.features,
        **table,
        "class": {"kind": found.kind, **dimension},
        "index": list(map(numerals.write, found._index)),
        "errors": found.errors,
        "at_least": found.at_least,
        "rule": found.rule,
        "realizable": found.realizable,
        "mistakes": [grid.lines[row] for row in found.mistakes],
        "conflict": [grid.lines[row] for row in found.conflict],
        "guarantee": {
            "bound": str(promise.bound),
            "delta": str(promise.delta),
            "name": promise.name,
            "basis": promise.basis,
            "assumption": promise.assumption,
            "meaningful": promise.meaningful,
        },
        "certified": is_certified,
        "unconfirmed": found.unconfirmed,
        "notes": grid.notes,
    }
    print(json.dumps(document))
    return status
