"""Makes a failing request smaller, whether it was fixed or drawn."""

import json
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice
from typing import Any

from compac.oracle.conformance.capabilities import EXPRESSIONS, IN_A_SPACE, NUMERIC
from compac.oracle.conformance.hidden import at_depth, space_of, with_points
from compac.oracle.conformance.rules import FEW_ROWS
from compac.oracle.conformance.values import operands
from compac.oracle.wire import Field, Params


def _weight(params: Params) -> tuple[int, str]:
    """A hidden point's depth counts, since the dialogue grows with it."""
    text = json.dumps(params)
    depth = params.get("hidden", {}).get("depth", 0)
    return len(text) + depth - 20 * text.count('"plain"'), text


def _simpler_numerals(numeral: str) -> Iterator[str]:
    value = Fraction(numeral)
    size = value.numerator.bit_length() - value.denominator.bit_length()
    yield from ("0", "1", "2", "-1", str(abs(value)), str(value))
    for power in (size // 2, size * 3 // 4, size - size // 8, size - 1, size + 1, size):
        yield str(Fraction(2) ** power * (1 if value > 0 else -1))
    yield from (str(value.limit_denominator(2**bits)) for bits in (0, 2, 6, 12, 30, 60))


def _simpler_counts(count: int) -> Iterator[int]:
    yield from (n for n in (0, 1, count // 2, count - count // 8, count - 1) if 0 <= n < count)


def _simpler_expressions(expression: Any) -> Iterator[Any]:
    if isinstance(expression, str):
        yield from _simpler_numerals(expression)
        return
    yield from [*operands(expression), "0", "1", "2"]
    for place, operand in enumerate(operands(expression), 1):
        for simpler in _simpler_expressions(operand):
            yield [*expression[:place], simpler, *expression[place + 1 :]]
    if expression[0] == "pow":
        yield from ([*expression[:2], n] for n in _simpler_counts(abs(expression[2])))


def _with_simpler_numbers(value: Any) -> Iterator[Any]:
    if isinstance(value, str):
        yield from _simpler_numerals(value)
    elif isinstance(value, dict):
        yield from (
            value | {key: s} for key, part in value.items() for s in _with_simpler_numbers(part)
        )
    else:
        for k, part in enumerate(value):
            yield from ([*value[:k], s, *value[k + 1 :]] for s in _with_simpler_numbers(part))


def _without(items: Any, k: int, length: int = 1) -> Any:
    return items[:k] + items[k + length :]


def _runs(count: int) -> Iterator[tuple[int, int]]:
    """The starts and lengths of runs to leave out: halves, then quarters, down to single items."""
    for power in reversed(range(max(count - 1, 1).bit_length())):
        yield from ((k, 2**power) for k in range(0, count, 2**power))


def _shorter_samples(params: Params, key: str) -> Iterator[Params]:
    for run in _runs(len(params[key])):
        change = {k: _without(params[k], *run) for k in (key, "labels")}
        if "queries" in params:
            gone = set(map(tuple, params[key])) - set(map(tuple, change[key]))
            yield change | {"queries": [q for q in params["queries"] if tuple(q) not in gone]}
        if "hidden" in params:
            points = params["hidden"]["points"]
            change = with_points(params, {name: points[name] for name in change[key]}) | change
        if run[1] == 1 or "queries" not in params:
            yield change


def _shorter_strings(case: Params) -> Iterator[Params]:
    """A point of Cantor space and its ball or cylinder, each without its first bits."""
    key, name = "center" if "center" in case else "index", case["name"]
    point, depth = case["hidden"]["points"][name], case["hidden"]["depth"]
    for length in (
        len(case[key]) >> halvings for halvings in range(1, len(case[key]).bit_length())
    ):
        change = {key: case[key][length:]}
        if "radius" in case:
            change["radius"] = str(Fraction(case["radius"]) * 2**length)
        shorter = with_points(case, {name: point | {"near": point["near"][length:]}})
        yield at_depth(shorter, max(depth - length, 0)) | change


def _simpler_scenes(case: Params) -> Iterator[Params]:
    points = case["hidden"]["points"]
    if "name" in case and space_of(case)["kind"] == "cantor":
        yield from _shorter_strings(case)
    if "names" in case:
        yield from _shorter_samples(case, "names")
    yield from (at_depth(case, depth) for depth in _simpler_counts(case["hidden"]["depth"]))
    for name, point in points.items():
        yield with_points(case, points | {name: point | {"naming": "plain"}})
    # A point is near a boundary only while the two move together.
    for old in dict.fromkeys(c for point in points.values() for c in point["near"]):
        for new in ("0", "1"):
            yield json.loads(json.dumps(case).replace(f'"{old}"', f'"{new}"'))


def _fewer_axes(params: Params) -> Iterator[Params]:
    """The same case with one coordinate of each point left out, and its part of each index."""
    key = "space" if "space" in params else "class"
    dimension = params.get(key, {}).get("dim", 0)

    def cut(value: Any, k: int) -> Any:
        return (
            [cut(v, k) for v in value]
            if not value or type(value[0]) is list
            else _without(value, k)
        )

    def cut_index(index: list[str], k: int) -> list[str]:
        entries = Field(params["class"]).hypothesis_class().entries
        if "feature" in entries:
            return [str(Fraction(index[0]) - (Fraction(index[0]) > k)), *index[1:]]
        return list(_without(index, 2 * k, 2) if "low" in entries else _without(index, k))

    for k in range(dimension if dimension > 1 else 0):
        change: Params = {key: params[key] | {"dim": dimension - 1}}
        if "index" in params:
            change["index"] = cut_index(params["index"], k)
        if "ideal_points" in params:
            change["ideal_points"] = [cut_index(index, k) for index in params["ideal_points"]]
        keys = ["center", "a", "b", "points", "queries"]
        if "hidden" in params:
            points = {
                name: x | {"near": cut(x["near"], k), "toward": cut(x["toward"], k)}
                for name, x in params["hidden"]["points"].items()
            }
            fit = {"fit": cut_index(params["hidden"]["fit"], k)} if "names" in params else {}
            change["hidden"] = params["hidden"] | {"points": points} | fit
        else:
            keys += ["name", "names"]
        change |= {part: cut(params[part], k) for part in keys if part in params}
        if "queries" in change:
            change["queries"] = list(map(list, dict.fromkeys(map(tuple, change["queries"]))))
        yield change


def _simpler_names(name: list[Any]) -> Iterator[list[Any]]:
    yield from (name[:length] for length in _simpler_counts(len(name)))
    yield from ([point] * len(name) for point in [name[-1], *_with_simpler_numbers(name[-1])])


def _candidates(params: Params) -> Iterator[Params]:
    """Changes to some of the parameters. Many are invalid, and the caller weeds those out."""
    if len(params.get("points", ())) > FEW_ROWS:  # halves and quarters make all else cheaper
        yield from islice(_shorter_samples(params, "points"), 6)
    yield from _fewer_axes(params)
    if "hidden" in params:
        yield from _simpler_scenes(params)
        return
    for key in {"points", "names"} & set(params):
        yield from _shorter_samples(params, key)
    for key in ("queries", "ideal_points", "rows"):
        yield from ({key: _without(params[key], *run)} for run in _runs(len(params.get(key, ()))))
    for run in _runs(len(params["rows"][0]) if "rows" in params else 0):
        yield {"rows": [_without(row, *run) for row in params["rows"]]}
    if params.get("space") == {"kind": "cantor"}:
        for key in sorted({"a", "b"} & set(params)):
            yield from ({key: params[key][:n]} for n in _simpler_counts(len(params[key])))
    lists = [key for key in ("points", "queries") if key in params]
    # A point and the query at it have to move together.
    for old in dict.fromkeys(c for key in lists for point in params[key] for c in point):
        for new in _simpler_numerals(old):
            yield {
                key: [[new if c == old else c for c in point] for point in params[key]]
                for key in lists
            }
    if "name" in params:
        yield from ({"name": name} for name in _simpler_names(params["name"]))
    for k, name in enumerate(names := params.get("names", [])):
        yield from (
            {"names": [*names[:k], simpler, *names[k + 1 :]]} for simpler in _simpler_names(name)
        )
    for key, value in params.items():
        if key in ("bits", "fuel", "position"):
            yield from ({key: count} for count in _simpler_counts(value))
        elif key in EXPRESSIONS:
            yield from ({key: simpler} for simpler in _simpler_expressions(value))
        elif key in (*NUMERIC, *IN_A_SPACE) and key not in ("name", "names"):
            yield from ({key: simpler} for simpler in _with_simpler_numbers(value))
    if "machine" in params:
        rows = params["machine"].split("_")
        yield {"machine": "_".join(rows[:-1])}
        yield {"machine": "_".join(row[:-3] if len(row) > 6 else row for row in rows)}


def shrink(params: Params, still_fails: Callable[[Params], bool], attempts: int) -> Params:
    """A long case counts as several attempts, so that one which can't shrink is soon left."""
    tried: set[tuple[int, str]] = set()
    while True:
        current = _weight(params)
        for change in _candidates(params):
            weight = _weight(candidate := params | change)
            if weight < current and weight not in tried:
                if attempts <= 0:
                    return params
                tried.add(weight)
                attempts -= 1 + weight[0] // 4000
                if still_fails(candidate):
                    params = candidate
                    break
        else:
            return params
