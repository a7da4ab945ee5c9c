"""Judges the methods on names by the three laws of fuel.

An answer is true of the hidden points. More fuel keeps it. And some fuel gives one, if one is owed.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from compac.oracle.conformance.dialogue import Dialogue
from compac.oracle.conformance.exchange import MAX_PRECISION, UNREACHED
from compac.oracle.conformance.geometry import distance, fractions, label_near
from compac.oracle.conformance.hidden import NAMINGS, hidden_points, space_of, visible, with_points
from compac.oracle.conformance.rules import Wrong
from compac.oracle.spaces import presented
from compac.oracle.wire import Field, Params

MOST_FUEL = 2**16
IDLE_FUEL = 64
"""The most where no answer is owed, since a right implementation then uses all of it."""

_OPTIONAL_FUEL = 256
_FUELS = (0, 1, 2, 3, 8, 21, IDLE_FUEL, _OPTIONAL_FUEL, 4096, MOST_FUEL)
_MUCH_FUELS = (4096, 4097, 2**14 + 1, MOST_FUEL - 1, MOST_FUEL)
_MANY_ENTRIES = 1024

Points = dict[str, list[Fraction]]


class Truth(NamedTuple):
    """`read` gives the answer under `key` in a form to compare, and raises `Wrong` if false."""

    key: str
    read: Callable[[Field], object]
    is_owed: bool


def _only(key: str, parse: Callable[[Field], Any], true: object, why: str, is_owed: bool) -> Truth:
    def read(answer: Field) -> object:
        if parse(answer) != true:
            raise Wrong("untrue", why)
        return true

    return Truth(key, read, is_owed)


def _order(case: Params, points: Points) -> Truth:
    left, right = points[case["left"]], points[case["right"]]
    true = None if left == right else "less" if left < right else "greater"
    why = f"the left point is {true} than the right" if true else "the two points are equal"
    return _only("order", lambda said: said.one_of(("less", "greater")), true, why, left != right)


def _membership(case: Params, points: Points) -> Truth:
    apart = distance(case["space"]["kind"], fractions(case["center"]), points[case["name"]])
    radius = Fraction(case["radius"])
    why = f"the point is {'inside' if apart < radius else 'not inside'} the open ball"
    return _only("inside", Field.flag, apart < radius, why, apart != radius)


def _label_of(case: Params, index: list[Fraction], point: list[Fraction]) -> tuple[int, bool]:
    reach = Fraction(1, 2 ** (64 + case["hidden"]["depth"]))
    return label_near(case["class"], index, point, reach)


def _label(case: Params, points: Points) -> Truth:
    true, is_clear = _label_of(case, fractions(case["index"]), points[case["name"]])
    return _only("label", Field.label, true, f"the point has the label {true}", is_clear)


def _fit(case: Params, points: Points) -> Truth:
    sample = list(zip(case["names"], case["labels"], strict=True))

    def read(answer: Field) -> object:
        numbers = presented(Field(case["class"])).read_index(answer)
        index = [Fraction(x.numerator, x.denominator) for x in numbers]
        for name, label in sample:
            if _label_of(case, index, points[name])[0] != label:
                raise Wrong("untrue", f"this index gives {name} the label {1 - label}")
        return index

    fit = fractions(case["hidden"]["fit"])
    is_owed = all(_label_of(case, fit, points[name]) == (label, True) for name, label in sample)
    return Truth("index", read, is_owed)


_TRUTHS = {
    "name.compare": _order,
    "ball.contains": _membership,
    "presentation.label": _label,
    "erm.run": _fit,
}


def _has_an_exact_point(case: Params) -> bool:
    """Whether a sample leaves its class's domain, for a place on some ideal index's boundary."""
    points = (case["hidden"]["points"][name] for name in case.get("names", ()))
    return space_of(case)["kind"] == "reals" and any(0 in x["toward"] for x in points)


def truth_of(method: str, case: Params, extensional: bool = True) -> Truth:
    """No extensional search can answer on every real point, so it owes nothing on exact ones."""
    truth = _TRUTHS[method](case, {name: x.point for name, x in hidden_points(case).items()})
    return truth._replace(is_owed=False) if extensional and _has_an_exact_point(case) else truth


def _renamed(case: Params, shift: int) -> Params:
    def other(naming: str) -> str:
        return NAMINGS[(NAMINGS.index(naming) + shift) % len(NAMINGS)]

    points = case["hidden"]["points"].items()
    return with_points(case, {name: x | {"naming": other(x["naming"])} for name, x in points})


def _reads_much(dialogue: Dialogue) -> bool:
    """Whether four times the last fuel might take a right implementation past our own limits."""
    read = dialogue.turns[-1].names.read
    return len(read) > _MANY_ENTRIES or any(4 * n > MAX_PRECISION for _, n in read)


def try_the_laws(dialogue: Dialogue, case: Params, extensional: bool, most: int) -> None:
    """Raises `Wrong` at the first response that breaks one. `most` is the fuel to go up to."""
    truth = truth_of(dialogue.method, case, extensional)
    is_optional = (if_pending := case["hidden"].get("pending")) == "passes"
    is_owed = truth.is_owed and not is_optional
    most = most if is_owed else _OPTIONAL_FUEL if is_optional else IDLE_FUEL

    def answer(named: Params, fuel: int) -> object:
        result = dialogue.ask(visible(named) | {"fuel": fuel}, hidden_points(named))
        is_pending = result.value is None or result[truth.key].value is None
        return None if is_pending else truth.read(result[truth.key])

    def first_answer(named: Params, least: int = 0) -> tuple[object, int]:
        for fuel in _FUELS:
            if least <= fuel <= most and (found := answer(named, fuel)) is not None:
                return found, fuel
        if is_owed and if_pending == "undecided":
            raise Wrong(UNREACHED, f"the fuel {most} doesn't reach a fit. Is the search bounded?")
        if is_owed:
            why = f"there is an answer, and the fuel {most} doesn't give it"
            excuse = '. Only a search that declares "extensional" may wait on an exact point'
            raise Wrong("pending", why + excuse * _has_an_exact_point(case))
        return None, 0

    found, fuel = first_answer(case)
    if found is None:
        return
    dialogue.keep()
    steps = [fuel + 1, fuel + 2, 3 * fuel + 4] if fuel < 256 else [min(fuel + 1, MOST_FUEL)]
    much = case["hidden"].get("fuel", 0)
    for more in steps + [f for f in sorted({*_MUCH_FUELS, much}) if steps[-1] < f <= much]:
        if more > _MUCH_FUELS[1] and _reads_much(dialogue):
            break
        if answer(case, more) != found:
            raise Wrong("unsteady", f"the fuel {more} doesn't keep the answer that {fuel} gave")
    for shift in (1, 2) if extensional and dialogue.method == "erm.run" else ():
        if first_answer(_renamed(case, shift), fuel)[0] not in (found, None):
            raise Wrong("intensional", "other names of the same points give another index")
