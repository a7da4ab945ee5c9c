"""The protocol's methods on names. They run the kernel's own presentations and search."""

from dataclasses import replace
from typing import Any

from compac import kernel
from compac.kernel import Done, Enumeration, Name, Outcome, Presentation, Vector, tolerance
from compac.oracle.wire import MAX_NAME, Class, Field


class _Start(Name[Vector]):
    """The first entries of a name, which are all that is known of it."""

    def __init__(self, entries: list[Vector]) -> None:
        super().__init__(entries.__getitem__)
        self.length = len(entries)


class _OnStarts(Presentation[Vector, Vector]):
    """A presentation for which each name's length is that name's fuel."""

    def evaluate(self, index: Vector, point: Name[Vector], fuel: int) -> Outcome[int]:
        assert isinstance(point, _Start)
        return super().evaluate(index, point, min(fuel, point.length))


def _on_starts(of: Class) -> Presentation[Vector, Vector]:
    plain = of.presentation(of.dimension)
    return _OnStarts(plain.name, plain.indices, plain.points, plain.rule)


def _name(field: Field, of: Class) -> _Start:
    entries = [
        entry.vector(of.dimension) for entry in field.items(MAX_NAME, 1 if of.rows else None)
    ]
    if of.rows:
        field.position(entries[0][0], len(of.rows[0]), "the column")
    for axis in range(of.dimension if entries else 0):
        low = max(entry[axis] - tolerance(n) for n, entry in enumerate(entries))
        if any(entry[axis] + tolerance(n) <= low for n, entry in enumerate(entries)):
            raise field.error("this names no point: none is within 2^-i of entry i for every i")
    return _Start(entries)


def evaluate(params: Field) -> dict[str, Any]:
    of = params["class"].hypothesis_class()
    outcome = _on_starts(of).evaluate(
        params["index"].index(of), _name(params["name"], of), MAX_NAME
    )
    return {"label": outcome.value if isinstance(outcome, Done) else None}


def search(params: Field) -> dict[str, Any]:
    of = params["class"].hypothesis_class()
    listed = [index.index(of) for index in params["ideal_points"].items()]
    names: list[Name[Vector]] = [_name(name, of) for name in params["names"].items()]
    sample = list(zip(names, params["labels"].labels(len(names)), strict=True))
    if not listed:
        return {"position": None}
    whole = _on_starts(of)
    theirs = replace(whole, indices=replace(whole.indices, ideal_points=Enumeration.of(listed)))
    outcome = kernel.ideal_point_erm(theirs, sample, max(len(listed), MAX_NAME))
    return {"position": outcome.value.position if isinstance(outcome, Done) else None}
