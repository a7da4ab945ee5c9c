"""The protocol's methods on names. They run the kernel's own presentations and search."""

from typing import Any

from compac.kernel import (
    Done,
    Name,
    PartialFunction,
    Presentation,
    Rational,
    Vector,
    fits,
    least,
    tolerance,
)
from compac.oracle.wire import MAX_NAME, Class, Field


def _known(entries: list[Vector]) -> Name[Vector]:
    """The first entries of a name are all that is known of it. The others are empty."""
    return Name(lambda n: entries[n] if n < len(entries) else ())


def _on_starts(of: Class) -> Presentation[Vector, Vector]:
    """The class's presentation, for which an empty entry settles nothing."""
    plain = of.presentation(of.dimension)

    def rule(index: Vector, x: Vector) -> tuple[int, Rational]:
        return plain.rule(index, x) if x else (0, Rational(0))

    return Presentation(plain.name, plain.indices, plain.points, rule)


def _entries(field: Field, of: Class) -> list[Vector]:
    entries = [
        entry.vector(of.dimension) for entry in field.items(MAX_NAME, 1 if of.rows else None)
    ]
    if of.rows:
        field.position(entries[0][0], len(of.rows[0]), "the column")
    for axis in range(of.dimension if entries else 0):
        low = max(entry[axis] - tolerance(n) for n, entry in enumerate(entries))
        if any(entry[axis] + tolerance(n) <= low for n, entry in enumerate(entries)):
            raise field.error("this names no point: none is within 2^-i of entry i for every i")
    return entries


def evaluate(params: Field) -> dict[str, Any]:
    of = params["class"].hypothesis_class()
    index, entries = params["index"].index(of), _entries(params["name"], of)
    outcome = _on_starts(of).evaluate(index, _known(entries), len(entries))
    return {"label": outcome.value if isinstance(outcome, Done) else None}


def search(params: Field) -> dict[str, Any]:
    of = params["class"].hypothesis_class()
    listed = [index.index(of) for index in params["ideal_points"].items()]
    starts = [_entries(name, of) for name in params["names"].items()]
    sample = list(zip(map(_known, starts), params["labels"].labels(len(starts)), strict=True))
    presentation, longest = _on_starts(of), max(map(len, starts), default=0)
    test = PartialFunction[int, bool](lambda k, _: fits(presentation, listed[k], sample, longest))
    outcome = least(test, len(listed))
    return {"position": outcome.value if isinstance(outcome, Done) else None}
