"""The protocol's rule for each method.

`expect` says what every right answer has in common, as JSON that the test vectors carry. `judge`
raises `Wrong` for an answer that is certainly not right.
"""

from collections.abc import Callable, Iterable
from decimal import Context
from fractions import Fraction
from itertools import product
from typing import Any

from compac.kernel import FiniteClass, InvalidArgument, LimitExceeded, Machine
from compac.oracle.conformance.geometry import fractions, knowledge, reference_of
from compac.oracle.conformance.values import bounds
from compac.oracle.methods import ask
from compac.oracle.wire import Field, Params
from compac.strategies.reference.geometry import Example

FEW_ROWS = 12


class Wrong(Exception):
    """`fault` is a short, stable name for the kind of mistake."""

    def __init__(self, fault: str, why: str) -> None:
        super().__init__(why)
        self.fault = fault


def about(x: Fraction) -> str:
    return f"{Context(prec=20).divide(x.numerator, x.denominator).normalize():g}"


def written(answer: Field) -> Fraction:
    if (
        len(answer.numeral()) > 20_000
        or abs(value := answer.rational()).numerator.bit_length() + value.denominator.bit_length()
        > 140_000
    ):
        raise Wrong("malformed", "a number in the answer has over 20,000 digits")
    return value.fraction()


def _judge_approx(params: Params, result: Field) -> None:
    value, bits = written(result["value"]), params["bits"]
    low, high = bounds(params["expr"], bits + 64 + value.denominator.bit_length())
    if (gap := max(low - value, value - high)) * 2**bits >= 1:
        raise Wrong(
            "inexact",
            f"it is {about(gap)} from the value {about(low)}, which is not less than 2^-{bits}",
        )


def _orders(params: Params) -> list[str]:
    low, high = bounds(["sub", params["left"], params["right"]], params["bits"] + 400)
    width = Fraction(1, 2 ** params["bits"])
    possible = {"less": low < 0, "greater": high > 0, "close": low < width and high > -width}
    return [order for order, allowed in possible.items() if allowed]


def _judge_compare(params: Params, result: Field) -> None:
    if (order := result["order"].one_of(("less", "greater", "close"))) not in _orders(params):
        gap, _ = bounds(["sub", params["left"], params["right"]], params["bits"] + 400)
        raise Wrong(
            "too-close" if order == "close" else "order",
            f"left - right is {about(gap)}, so at {params['bits']} bits the answer can't be "
            f"{order!r}",
        )


def _attained(params: Params, bits: int) -> tuple[Fraction, Fraction]:
    """The operation takes a value at or below the first, and one at or above the second."""
    operation = params["operation"]
    balls = [(Fraction(ball["center"]), Fraction(ball["radius"])) for ball in params["balls"]]
    tried = [{c - r, c + r, *([Fraction(0)] if abs(c) <= r else [])} for c, r in balls]
    values = [bounds([operation, *map(str, point)], bits) for point in product(*tried)]
    if operation in ("sin", "cos"):
        [(c, r)] = balls
        turns = [bounds(["div", str(2 * end), ["pi"]], 200) for end in (c - r, c + r)]
        first, last = -(-turns[0][1] // 1), turns[1][0] // 1  # multiples of π/2 surely inside
        peaks = [
            Fraction((0, 1, 0, -1)[(k + (operation == "cos")) % 4])
            for k in range(first, min(last, first + 3) + 1)
        ]
        values += [(peak, peak) for peak in peaks]
    return min(high for _, high in values), max(low for low, _ in values)


def _must_tighten(params: Params) -> bool:
    return all(
        Fraction(b["radius"]) * 2**40 <= 1 and 1 <= 16 * abs(Fraction(b["center"])) <= 256
        for b in params["balls"]
    )


def _judge_image(params: Params, result: Field) -> None:
    center, radius = written(result["center"]), written(result["radius"])
    low, high = _attained(
        params, 200 + center.denominator.bit_length() + radius.denominator.bit_length()
    )
    if center - radius > low or center + radius < high:
        missed = low if center - radius > low else high
        raise Wrong(
            "leaks",
            f"the operation takes a value near {about(missed)}, "
            f"{about(abs(missed - center) - radius)} outside this ball",
        )
    if _must_tighten(params) and radius * 2**20 > 1 + abs(center):
        raise Wrong("loose", "for such small balls the radius must be at most 2^-20·(1 + |center|)")


def _plain_run(params: Params) -> Params:
    return Machine.parse(params["machine"]).run(params["fuel"])._asdict()


def _judge_machine(params: Params, result: Field) -> None:
    given = {
        "halted": result["halted"].flag(),
        "steps": result["steps"].count(),
        "nonblank": result["nonblank"].count(),
    }
    for key, value in _plain_run(params).items():
        if given[key] != value:
            raise Wrong(key, f"after at most {params['fuel']} steps, {key} is {str(value).lower()}")


def _labels(params: Params) -> list[int | None]:
    certain, plain = knowledge(params["class"], params["index"], params["name"])
    return [*([] if certain is None else [certain]), *([] if plain else [None])]


def _judge_label(params: Params, result: Field) -> None:
    label = None if result["label"].value is None else result["label"].label()
    if label not in (allowed := _labels(params)):
        if label is None:
            raise Wrong("pending", f"the label is plainly {allowed[0]}, so null is not allowed")
        raise Wrong("uncertain", f"the name allows a point with the label {1 - label}")


def _search_states(params: Params) -> list[tuple[bool, bool, bool]]:
    """For each ideal point: it surely fits, it surely misses, all its labels are plain."""
    states = []
    for index in params["ideal_points"]:
        known = [knowledge(params["class"], index, name) for name in params["names"]]
        pairs = list(zip(known, params["labels"], strict=True))
        fits, misses = (all(c == y for (c, _), y in pairs), any(c == 1 - y for (c, _), y in pairs))
        states.append((fits, misses, all(plain for _, plain in known)))
    return states


def _positions(params: Params) -> list[int | None]:
    states = _search_states(params)
    stop = next((k for k, (_, misses, _) in enumerate(states) if not misses), None)
    if stop is None or not states[stop][0]:
        return [None]
    return [stop] if all(plain for _, _, plain in states[: stop + 1]) else [stop, None]


def _judge_search(params: Params, result: Field) -> None:
    position = None if result["position"].value is None else result["position"].count()
    if position in (allowed := _positions(params)):
        return
    if position is None:
        raise Wrong(
            "pending",
            f"ideal point {allowed[0]} is the first to fit, and every label up to it is plain",
        )
    states = _search_states(params)
    if position >= len(states) or not states[position][0]:
        raise Wrong("uncertain", f"ideal point {position} is not certain to fit every label")
    earlier = next(k for k, (_, misses, _) in enumerate(states) if not misses)
    raise Wrong("skips", f"the earlier ideal point {earlier} is not certain to miss a label")


def _examples(params: Params) -> list[Example]:
    return list(zip(map(fractions, params["points"]), params["labels"], strict=True))


def _mistakes(params: Params, index: list[Fraction]) -> int:
    label = reference_of(params["class"]).label
    return sum(label(index, x) != y for x, y in _examples(params))


def _one_mistake(params: Params, labels: Iterable[int]) -> str:
    """Where to look, in a sample that is too long to read."""
    if len(points := params["points"]) <= FEW_ROWS:
        return ""
    row = next(k for k, y in enumerate(labels) if y != params["labels"][k])
    return f". One is at points[{row}], ({', '.join(points[row])}), of {len(points)}"


def _is_large(params: Params) -> bool:
    """Whether a sample is too large for a judge that tries each subset."""
    return len(params["points"]) > FEW_ROWS or params["class"].get("dim", 1) > 3


def fewest(
    params: Params, forced: list[Example] | None = None, at_most: int | None = None
) -> int | None:
    """For a large sample, our own index's mistakes. Whoever makes more is surely not the best."""
    if _is_large(params):
        return _mistakes(params, fractions(ask("learn.index", params)["index"]))
    return reference_of(params["class"]).fewest_mistakes(
        _examples(params), forced=forced or (), at_most=at_most
    )


def _judge_index(params: Params, result: Field) -> None:
    of = Field(params["class"]).hypothesis_class()
    index = list(map(written, result["index"].items(length=len(of.entries))))
    result["index"].index(of)
    made = _mistakes(params, index)
    if made and made > (least := fewest(params) or 0):
        label = reference_of(params["class"]).label
        where = _one_mistake(params, (label(index, x) for x, _ in _examples(params)))
        raise Wrong(
            "not-best",
            f"this index makes {made} mistakes, and a hypothesis makes only {least}{where}",
        )
    if made != result["errors"].count():
        raise Wrong("miscounts", f"this index makes {made} mistakes, not {result['errors'].value}")


def _explains(params: Params, labels: list[int], least: int | None) -> bool:
    """Whether a hypothesis with the fewest mistakes gives the first queries these labels."""
    return (
        fewest(params, list(zip(map(fractions, params["queries"]), labels, strict=False)), least)
        is not None
    )


def _predictions(params: Params) -> list[list[int]]:
    least, starts = fewest(params), list[list[int]]([[]])
    for _ in params["queries"]:
        starts = [[*s, y] for s in starts for y in (0, 1) if _explains(params, [*s, y], least)]
    return starts


def _may_be_proper(params: Params, labels: list[int], least: int | None) -> bool:
    """A large sample's queries are its points, so labels with no mistake are a hypothesis's."""
    if not _is_large(params):
        return _explains(params, labels, least)
    return not least or not fewest(params | {"points": params["queries"], "labels": labels})


def _judge_predict(params: Params, result: Field, proper: bool = True) -> None:
    labels, least = result["labels"].labels(len(params["queries"])), fewest(params)
    said = dict(zip((tuple(fractions(query)) for query in params["queries"]), labels, strict=True))
    given = [said.get(tuple(x), y) for x, y in _examples(params)]
    made = sum(y != z for y, z in zip(given, params["labels"], strict=True))
    if least is not None and made > least:
        raise Wrong(
            "not-best",
            f"these labels make {made} mistakes on the sample, and a hypothesis makes only {least}"
            + _one_mistake(params, given),
        )
    if proper and not _may_be_proper(params, labels, least):
        raise Wrong(
            "improper", f"no hypothesis with the fewest mistakes, {least}, gives all these labels"
        )


def _table(params: Params) -> FiniteClass:
    return FiniteClass(tuple(tuple(map(int, row)) for row in params["rows"]))


def _judge_dimension(params: Params, result: Field) -> None:
    table, dimension = _table(params), result["dimension"].count()
    columns = [column.count() for column in result["shattered"].items(length=dimension)]
    if len(set(columns)) < dimension or any(column >= table.points for column in columns):
        raise Wrong("not-shattered", "the columns must be different ones of this table")
    if (missing := table.missing_pattern(columns)) is not None:
        raise Wrong("not-shattered", f"no row has {''.join(map(str, missing))} in these columns")
    if len(larger := table.largest_shattered()) > dimension:
        raise Wrong("not-largest", f"the {len(larger)} columns {list(larger)} are shattered")


def _ends(low: Fraction, high: Fraction) -> Params:
    return {"low": str(low), "high": str(high)}


RULES: dict[str, tuple[Callable[[Params, Field], None], Callable[[Params], Params], str]] = {
    "real.approx": (
        _judge_approx,
        lambda params: _ends(*bounds(params["expr"], params["bits"] + 200)),
        "The true value is from low to high. Wrong if value <= low - 2^-bits or value >= high + "
        "2^-bits.",
    ),
    "real.compare": (
        _judge_compare,
        lambda params: {"allowed": _orders(params)},
        "Right if order is in allowed.",
    ),
    "ball.image": (
        _judge_image,
        lambda params: _ends(*_attained(params, 200)) | {"tight": _must_tighten(params)},
        "Wrong if center - radius > low or center + radius < high, or if tight and radius > "
        "2^-20 * (1 + |center|).",
    ),
    "machine.run": (_judge_machine, _plain_run, "Right if the result equals expect."),
    "presentation.evaluate": (
        _judge_label,
        lambda params: {"allowed": _labels(params)},
        "Right if label is in allowed.",
    ),
    "erm.search": (
        _judge_search,
        lambda params: {"allowed": _positions(params)},
        "Right if position is in allowed.",
    ),
    "learn.index": (
        _judge_index,
        lambda params: {"errors": fewest(params)},
        "Right if errors is as expected, and the index makes that many mistakes on the sample.",
    ),
    "learn.predict": (
        _judge_predict,
        lambda params: {"errors": fewest(params), "allowed": _predictions(params)},
        "Right if labels is in allowed. An improper learner need only make at most `errors` "
        "mistakes on the sample.",
    ),
    "vc.dimension": (
        _judge_dimension,
        lambda params: {"dimension": _table(params).vc_dimension()},
        "Right if dimension is as expected, and the rows show every pattern on that many listed "
        "columns.",
    ),
}
"""For each method: its judge, its expectation, and how to use the expectation."""


def judge(method: str, params: Params, result: Any, proper: bool = True) -> None:
    try:
        if method == "learn.predict":
            _judge_predict(params, Field(result, "result"), proper)
        else:
            RULES[method][0](params, Field(result, "result"))
    except (InvalidArgument, LimitExceeded) as error:
        raise Wrong("malformed", str(error)) from None
