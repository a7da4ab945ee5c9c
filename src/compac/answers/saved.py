"""A rule, as `compac learn --json` wrote it."""

from dataclasses import dataclass
from pathlib import Path

from compac.answers.classes import CLASSES
from compac.answers.values import exact
from compac.kernel import Vector
from compac.kernel.errors import require
from compac.support.files import read_document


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
    what = "a fit from compac learn --json"
    document = read_document(path, what)

    def need(key: str, is_right: bool) -> None:
        require(is_right, f'{path} is not {what}: its "{key}" is missing or wrong')

    def texts(key: str) -> list[str]:
        found = document.get(key)
        need(key, isinstance(found, list) and set(map(type, found)) == {str})
        return list(document[key])

    features, of = texts("features"), document.get("class")
    kind = str(of.get("kind")) if isinstance(of, dict) else ""
    need("class", kind in CLASSES)
    need(
        "features",
        len(features) == (1 if CLASSES[kind].on_the_line else document["class"].get("dim")),
    )
    index = tuple(exact(entry, f'{path}, "index"') for entry in texts("index"))
    entries = CLASSES[kind].entries(len(features))
    need("index", len(index) == len(entries))
    allowed = {"feature": range(len(features)), "direction": (1, -1)}
    for entry, value in zip(entries, index, strict=True):
        need("index", entry not in allowed or value in allowed[entry])
    if not {"label", "labels", "columns"} & set(document):
        return SavedFit(kind, index, features, "label", None, None)
    need("label", isinstance(document.get("label"), str))
    need("labels", len(texts("labels")) == 2)
    need("columns", type(document.get("columns")) is int)
    need("decimal", (decimal := document.get("decimal", "point")) in ("point", "comma"))
    label, columns = document["label"], document["columns"]
    return SavedFit(kind, index, features, label, texts("labels"), columns, decimal)
