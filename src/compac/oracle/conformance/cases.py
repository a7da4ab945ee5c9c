"""Which cases a method gets, and whether a case is one that may be put to anybody."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from compac.answers.classes import CLASSES
from compac.claims.domains import Draw
from compac.fast.columns import Column
from compac.kernel import CompacError
from compac.kernel.errors import require
from compac.oracle.conformance.capabilities import EVERYTHING, EXPRESSIONS, Capabilities
from compac.oracle.conformance.fixed_cases import FixedCase, fixed_cases
from compac.oracle.conformance.geometry import fractions
from compac.oracle.conformance.hidden import (
    DEEPEST,
    NAMINGS,
    PRIMES,
    hidden_points,
    space_of,
    visible,
)
from compac.oracle.conformance.large import LARGE, Large, last_rows
from compac.oracle.conformance.laws import IDLE_FUEL, MOST_FUEL, truth_of
from compac.oracle.conformance.name_cases import NAME_CASES, NameCases, fixed_scenes
from compac.oracle.conformance.requests import BUILDERS, Requests, SeededDraw
from compac.oracle.conformance.rules import FEW_ROWS
from compac.oracle.conformance.values import is_fair
from compac.oracle.demand_methods import ON_NAMES, with_names
from compac.oracle.methods import ask
from compac.oracle.spaces import presented, space
from compac.oracle.wire import Field, Params
from compac.strategies.bridge import explore


class Profile(NamedTuple):
    """A method's drawn `cases`, its `rounds` of large ones, and the `depth` that ends a chase."""

    cases: int
    rounds: int
    depth: int


PROFILES = {
    "quick": Profile(60, 0, 100),
    "standard": Profile(300, 1, DEEPEST),
    "deep": Profile(5000, 8, DEEPEST),
}


def right_answer(method: str, case: Params) -> Params:
    """The oracle's own, with fuel enough. On exact points, where its search may wait, the fit."""
    if method == "space.ideal_point":
        return ask(method, {"position": 0} | case)
    if method not in ON_NAMES:
        return ask(method, case)
    is_owed = truth_of(method, case).is_owed
    if not is_owed and truth_of(method, case, extensional=False).is_owed:
        return {"index": case["hidden"]["fit"]}
    fuel = MOST_FUEL if is_owed else IDLE_FUEL
    points = hidden_points(case)
    named = with_names(method, visible(case), lambda name, n: points[name].entry(n))
    return ask(method, named | {"fuel": fuel})


def _check_hidden(case: Field) -> None:
    hidden, of = case["hidden"], space_of(case.value)
    hidden["depth"].count(DEEPEST)
    if "fuel" in hidden.value:
        hidden["fuel"].count(MOST_FUEL)
    if "pending" in hidden.value:
        hidden["pending"].one_of(("passes", "undecided"))
    classed = presented(case["class"]) if case.has("class") else None
    read = classed.read_point if classed else space(Field(of)).read_point
    if classed and case.has("names"):
        classed.read_index(hidden["fit"])
    names = [case[key] for key in ("left", "right", "name") if case.has(key)]
    if type(hidden["points"].value) is not dict:
        raise hidden["points"].error("must be an object")
    for name in names + (case["names"].items() if case.has("names") else []):
        name.one_of(hidden["points"].value)
    for point in map(hidden["points"].__getitem__, hidden["points"].value):
        near = read(point["near"])
        point["naming"].one_of(NAMINGS)
        for side in point["toward"].items(len(PRIMES), len(near) if of["kind"] == "reals" else 0):
            if type(side.value) is not int or abs(side.value) > 1:
                raise side.error("must be -1, 0 or 1")


def _is_hard(case: Field) -> bool:
    """Whether a sample is a large one that nothing fits, whose best index takes long to find."""
    of, rows = case["class"].hypothesis_class(), len(case["points"].raw_items())
    if rows <= FEW_ROWS or of.dimension == 1:
        return False
    columns = list(map(Column.of_numerals, case["points"].columns(of.dimension)))
    labels = np.array(case["labels"].labels(rows), dtype=np.bool_)
    return "feature" not in of.entries and bool(CLASSES[of.kind].conflict(columns, labels))


def require_valid(method: str, case: Params) -> None:
    """A valid case is well formed and defined, so that any error in reply is a failure."""
    field = Field(case)
    if method in ON_NAMES:
        ask(method, with_names(method, case, lambda name, n: None) | {"fuel": 0})
        _check_hidden(field)
        return
    require(not (field.has("points") and _is_hard(field)), "so large a sample must be realizable")
    right_answer(method, case)
    require(
        all(is_fair(case[key]) for key in EXPRESSIONS if key in case),
        "an expression must be surely defined, and of a fair size",
    )
    require(all(case.get("names", [case.get("name", True)])), "a name must have an entry")
    queries = [tuple(fractions(query)) for query in case.get("queries", [])]
    require(len(set(queries)) == len(queries), "the queries must differ")
    if method == "space.ideal_point" and "position" not in case:
        require(case["space"].get("dim", 1) <= 2, "density is tested up to two dimensions")


def is_valid(method: str, case: Params) -> bool:
    try:
        require_valid(method, case)
    except CompacError:
        return False
    return True


def fixed(method: str) -> list[FixedCase]:
    return [probe for probe in [*fixed_cases(), *fixed_scenes()] if probe.method == method]


def _request(method: str, offer: Capabilities, kind: str, draw: Draw) -> Params:
    return BUILDERS[method](Requests(draw, offer, kind))


def keys_of(method: str) -> list[str]:
    """The keys that its cases have."""
    draw, kind = SeededDraw(Random(0)), EVERYTHING.kinds(method)[0]
    if method in NAME_CASES:
        return list(NAME_CASES[method](NameCases(draw, EVERYTHING, kind)))
    return list(_request(method, EVERYTHING, kind, draw))


def drawn(method: str, offer: Capabilities, profile: Profile, seed: int) -> Iterator[FixedCase]:
    """For each class or space: a search among small cases, and then the large ones."""
    kinds = offer.kinds(method)
    for kind in kinds:
        key, count = f"{seed} {method} {kind}", max(profile.cases // len(kinds), profile.cases // 4)
        draw, small = SeededDraw(Random(key)), list[Params]()
        if method in NAME_CASES:
            small = [NAME_CASES[method](NameCases(draw, offer, kind)) for _ in range(count // 2)]
        else:
            explore(partial(_request, method, offer, kind), small.append, count, key)
        rounds = range(profile.rounds if method in LARGE else 0)
        large = [case for _ in rounds for case in LARGE[method](Large(draw, offer, kind))]
        if (most := offer.max_rows) is not None:
            large += [last_rows(case, most) for case in large if len(case.get("labels", ())) > most]
        for size, cases in (("search", small), ("large", large)):
            name = "/".join(filter(None, [method, kind, size]))
            yield from (
                FixedCase(name, method, case, "") for case in cases if is_valid(method, case)
            )
