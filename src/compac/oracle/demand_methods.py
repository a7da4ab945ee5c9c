"""The protocol's methods on spaces, and on names whose entries come on demand."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from compac import kernel
from compac.fast import numerals
from compac.fast.reals import MAX_BITS
from compac.kernel import Done, LimitExceeded, Name
from compac.oracle.spaces import Point, Reader, presented, reals, space
from compac.oracle.wire import Field, Params

MAX_FUEL = 2**17
MAX_LISTED = 9  # numbers in an ideal point. A list of k-tuples is built 2^k and more at a time

Entries: TypeAlias = Callable[[str, int], Any]
"""From a name's id and a precision to that entry, as it is written."""


def with_names(method: str, params: Any, entries: Entries) -> Any:
    """The same params with a function in the place of each id, which is how Python takes them."""
    if method not in ON_NAMES or type(params) is not dict:
        return params

    def bound(value: object) -> object:
        return partial(entries, value) if type(value) is str else value

    names = {key: bound(params[key]) for key in ("left", "right", "name") if key in params}
    if type(params.get("names")) is list:
        names["names"] = list(map(bound, params["names"]))
    return params | names


def _name(field: Field, read: Reader) -> Name[Point]:
    if not callable(field.value):
        raise field.error("a name must be an id on a stream, or in Python a function")
    return Name(lambda n: read(field.outcome(field.value(n), n)))


def _written(point: Point) -> list[str]:
    return list(map(numerals.write, point))


def _require_short(field: Field, numbers: int) -> None:
    if numbers > MAX_LISTED:
        raise field.error(f"ideal points are listed up to {MAX_LISTED} numbers", LimitExceeded)


def compare(params: Field) -> Params:
    left, right = (_name(params[key], reals(1).read_point) for key in ("left", "right"))
    fuel = params["fuel"].count(MAX_FUEL)
    sign = kernel.compare(Name(lambda n: left(n)[0]), Name(lambda n: right(n)[0]), fuel)
    return {"order": {-1: "less", 1: "greater"}[sign.value] if isinstance(sign, Done) else None}


def contains(params: Field) -> Params:
    metric, point = space(params["space"])
    if (radius := params["radius"].rational()) <= 0:
        raise params["radius"].error("must be positive")
    ball = kernel.Ball(metric, point(params["center"]), radius)
    inside = ball.contains(_name(params["name"], point), params["fuel"].count(MAX_FUEL))
    return {"inside": inside.value if isinstance(inside, Done) else None}


def label(params: Field) -> Params:
    presentation, index, point = presented(params["class"])
    given = presentation.evaluate(
        index(params["index"]), _name(params["name"], point), params["fuel"].count(MAX_FUEL)
    )
    return {"label": given.value if isinstance(given, Done) else None}


def run_erm(params: Field) -> Params:
    presentation, _, point = presented(params["class"])
    _require_short(params["class"], len(presentation.indices.ideal_points(0)))
    names = [_name(name, point) for name in params["names"].items()]
    sample = list(zip(names, params["labels"].labels(len(names)), strict=True))
    found = kernel.ideal_point_erm(presentation, sample, params["fuel"].count(MAX_FUEL))
    if isinstance(found, Done):
        return {"index": _written(found.value.value)}
    if found.position is None:
        return {"index": None}
    tried = _written(presentation.indices.ideal_points(found.position))
    return {"index": None, "held_up": {"example": found.example, "index": tried}}


def ideal_point(params: Field) -> Params:
    listed = space(params["space"]).metric.ideal_points
    _require_short(params["space"], len(listed(0)))
    return {"point": _written(listed(params["position"].count(MAX_FUEL)))}


def distance(params: Field) -> Params:
    metric, point = space(params["space"])
    apart = metric.distance(point(params["a"]), point(params["b"]), params["bits"].count(MAX_BITS))
    return {"distance": numerals.write(apart)}


ON_NAMES = {
    "name.compare": compare,
    "ball.contains": contains,
    "presentation.label": label,
    "erm.run": run_erm,
}
ON_SPACES = {"space.ideal_point": ideal_point, "space.distance": distance}
