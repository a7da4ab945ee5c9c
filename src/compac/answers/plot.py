"""Draws a sample and its rule. Doubles are good enough for a picture, and decide nothing."""

import io
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from compac.answers.classes import CLASSES
from compac.answers.learning import Fit
from compac.fast.columns import Mask
from compac.kernel import InvalidArgument
from compac.kernel.errors import require
from compac.strategies.reference.geometry import REFERENCES
from compac.support.files import require_free
from compac.support.terminal import printable

MOST_POINTS = 5_000  # points drawn
_ZERO, ONE = "#0072b2", "#d55e00"

Doubles = NDArray[np.float64]


def check_name(path: Path) -> None:
    require(
        path.suffix.lower() in (".png", ".svg", ".pdf"),
        f"{path}: a plot's name ends in .png, .svg or .pdf",
    )
    require_free(path)


def check_plot(path: Path, kind: str, dimension: int) -> None:
    check_name(path)
    require(
        dimension <= 2 or "feature" in CLASSES[kind].entries(dimension),
        f"a plot takes one or two features, not {dimension}: pick them with --features",
    )


def _axes(fit: Fit) -> list[int]:
    """All the features if they are few, and else the one that the index picks."""
    dimension = len(fit.features)
    if dimension <= 2:
        return list(range(dimension))
    return [fit._index[fit._class.entries(dimension).index("feature")].numerator]


def span(values: Doubles) -> Doubles:
    margin = (np.ptp(values) or abs(values[0]) or 1) / 12
    return np.linspace(values.min() - margin, values.max() + margin, 600)


def with_examples(values: Sequence[Doubles], labels: Mask, size: int = 18) -> tuple[Figure, Axes]:
    """A new figure. With one feature, the labels go up the side."""
    x, y = values[0], values[1] if len(values) == 2 else labels.astype(float)
    figure = Figure(figsize=(7, 5 if len(values) == 2 else 3), layout="constrained")
    plot = figure.subplots()
    plot.scatter(x[~labels], y[~labels], s=size, color=_ZERO, marker="o", label="label 0")
    plot.scatter(x[labels], y[labels], s=1.2 * size, color=ONE, marker="^", label="label 1")
    if len(values) == 1:
        plot.set_yticks([0, 1])
    return figure, plot


def draw_fit(fit: Fit) -> Figure:
    axes = _axes(fit)
    rows = np.arange(0, fit.rows, -(-fit.rows // MOST_POINTS))
    values = [np.array([float(fit._columns[k].value(row)) for row in rows.tolist()]) for k in axes]
    if max(np.abs(some).max() for some in values) > 1e300:
        raise OverflowError
    labels, wrong = fit._labels[rows], fit._wrong[rows]
    x, y = values[0], values[1] if len(axes) == 2 else labels.astype(float)
    figure, plot = with_examples(values, labels)
    mesh = np.meshgrid(span(x), span(y) if len(axes) == 2 else np.array([-0.5, 1.5]))
    coordinates = mesh if len(axes) == 2 else [mesh[0]] * len(fit.features)
    shaded = REFERENCES[fit.kind].label(list(map(float, fit._index)), coordinates)
    plot.contourf(*mesh, shaded, levels=[0.5, 1.5], colors=[ONE], alpha=0.15)
    plot.scatter(x[wrong], y[wrong], s=90, facecolors="none", edgecolors="black", label="mistake")
    plot.set_xlabel(printable(fit.features[axes[0]]))
    plot.set_ylabel(printable(fit.features[axes[1]]) if len(axes) == 2 else "label")
    drawn = "" if len(rows) == fit.rows else f"; {len(rows):,} rows are drawn"
    plot.set_title(
        printable(f"Shaded: {fit.rule[:90]}\nMistakes: {fit.errors:,} of {fit.rows:,}{drawn}"),
        fontsize=10,
    )
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    return figure


def picture(
    draw: Callable[[], Figure], path: Path, note: Callable[[str], None] = lambda _: None
) -> bytes:
    """The content of a file in the format that `path` ends in. An SVG leaves text to its viewer."""
    out = io.BytesIO()
    as_text = rc_context({"text.parse_math": False, "text.usetex": False, "svg.fonttype": "none"})
    with as_text, warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            draw().savefig(out, format=path.suffix[1:].lower(), dpi=130)
        except OverflowError:
            raise InvalidArgument("these numbers are too large to draw: leave out --plot") from None
    if path.suffix.lower() != ".svg" and any("Glyph" in str(each.message) for each in warned):
        note(f"The font lacks some letters, which {path} shows as boxes. An .svg plot keeps them.")
    return out.getvalue()
