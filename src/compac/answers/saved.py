"""A rule, as `compac learn --json` wrote it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from compac.answers.classes import CLASSES
from compac.answers.values import exact
from compac.kernel import Vector
from compac.kernel.errors import require
from compac.support.files import read_record

_WHAT = "a fit from compac learn --json"


class _Class(Struct):
    kind: str
    dim: int | None = None


class _Stored(Struct):
    of: _Class = field(name="class")
    index: list[str]
    features: list[str]
    label: str | None = None
    labels: tuple[str, str] | None = None
    columns: int | None = None
    decimal: Literal["point", "comma"] = "point"


@dataclass(frozen=True)
class SavedFit:
    """`labels` spell 0 and 1, and `columns` is the table's width. A fit may have neither."""

    kind: str
    index: Vector
    features: list[str]
    label: str
    labels: list[str] | None
    columns: int | None
    decimal: str = "point"


def read_fit(path: Path) -> SavedFit:
    fit = read_record(path, _WHAT, _Stored)

    def need(key: str, is_right: bool) -> None:
        require(is_right, f'{path} is not {_WHAT}: its "{key}" is missing or wrong')

    kind, width = fit.of.kind, len(fit.features)
    need("class", kind in CLASSES)
    need("features", 0 < width == (1 if CLASSES[kind].on_the_line else fit.of.dim))
    index = tuple(exact(entry, f'{path}, "index"') for entry in fit.index)
    entries = CLASSES[kind].entries(width)
    need("index", len(index) == len(entries))
    allowed = {"feature": range(width), "direction": (1, -1)}
    for entry, value in zip(entries, index, strict=True):
        need("index", entry not in allowed or value in allowed[entry])
    of_the_table = {"label": fit.label, "labels": fit.labels, "columns": fit.columns}
    for key, given in of_the_table.items():
        need(key, given is not None or set(of_the_table.values()) == {None})
    label, labels = "label" if fit.label is None else fit.label, fit.labels and list(fit.labels)
    return SavedFit(kind, index, fit.features, label, labels, fit.columns, fit.decimal)
