"""Judges the two methods on spaces. The order of ideal points is an implementation's own."""

from fractions import Fraction
from itertools import product

from compac.oracle.conformance.dialogue import Dialogue
from compac.oracle.conformance.geometry import distance, fractions
from compac.oracle.conformance.rules import Wrong, about, written
from compac.oracle.spaces import space
from compac.oracle.wire import Field, Params

EARLY = 4096
"""So many ideal points must meet each of a few large balls. Density itself has no finite test."""


def try_distance(dialogue: Dialogue, case: Params) -> None:
    true = distance(case["space"]["kind"], fractions(case["a"]), fractions(case["b"]))
    if abs(written(dialogue.ask(case)["distance"]) - true) * 2 ** case["bits"] >= 1:
        raise Wrong("inexact", f"it is not within 2^-{case['bits']} of the distance {about(true)}")


def _listed(dialogue: Dialogue, of: Params, position: int) -> list[Fraction]:
    point = dialogue.ask({"space": of, "position": position})["point"]
    space(Field(of)).read_point(point)
    return list(map(written, point.items()))


def _landmarks(of: Params) -> tuple[set[tuple[Fraction, ...]], Fraction]:
    """The centres of those balls, and their radius."""
    if of["kind"] == "naturals":
        return {(Fraction(n),) for n in range(32)}, Fraction(1)
    if of["kind"] == "cantor":
        return set(product(fractions("01"), repeat=5)), Fraction(1, 16)
    if of["dim"] == 1:
        return {(Fraction(k, 4),) for k in range(-12, 13)}, Fraction(1, 8)
    return set(product([Fraction(k, 2) for k in range(-2, 3)], repeat=2)), Fraction(1, 4)


def _try_density(dialogue: Dialogue, of: Params) -> None:
    centres, radius = _landmarks(of)
    for position in range(EARLY):
        nearest = point = _listed(dialogue, of, position)
        if of["kind"] == "reals":
            nearest = [round(x / (2 * radius)) * 2 * radius for x in point]
        elif of["kind"] == "cantor":
            nearest = [*point, *fractions("00000")][:5]
        if tuple(nearest) in centres and distance(of["kind"], nearest, point) < radius:
            centres.remove(tuple(nearest))
        if not centres:
            return
    missed = ", ".join(map(str, min(centres)))
    raise Wrong(
        "sparse", f"none of the first {EARLY} ideal points is within {radius} of ({missed})"
    )


def try_ideal_point(dialogue: Dialogue, case: Params) -> None:
    """A case with no position is about the start of the list."""
    of = case["space"]
    if "position" not in case:
        return _try_density(dialogue, of)
    first = _listed(dialogue, of, case["position"])
    dialogue.keep()
    _listed(dialogue, of, case["position"] + 1)
    if distance(of["kind"], first, _listed(dialogue, of, case["position"])) != 0:
        raise Wrong("unsteady", "one position gives two points")
    return None
