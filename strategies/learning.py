"""Domains of classes, samples and distributions on the points 0, 1, 2, ..., and of ε and δ."""

from itertools import product
from operator import ne
from typing import TypeVar
from weakref import WeakKeyDictionary

from compac.claims.basic import lists
from compac.claims.domains import Domain, Draw, aspect, domain
from compac.kernel import Distribution, FiniteClass, Rational, tolerance

A = TypeVar("A")

_FEW = 128  # labellings, up to which a class may have most of them
_LATEST = WeakKeyDictionary[Draw, FiniteClass]()  # the last class that each case drew


@domain("any labelling of {points} points with {labels} labels")
def labellings(draw: Draw, points: int, labels: int = 2) -> tuple[int, ...]:
    """A label for each point, as plain integers."""
    code = draw.index(labels**points)
    return tuple(code // labels**x % labels for x in range(points))


def _hamming_ball(draw: Draw, points: int, labels: int) -> FiniteClass:
    """The labellings near one. A ball is as large as a class of its dimension can be."""
    center = draw(labellings(points, labels))
    radius = draw.index(points) if points > 1 and draw.index(2) else max(points - 1, 0) // 2
    rows = product(range(labels), repeat=points)
    return FiniteClass(tuple(row for row in rows if sum(map(ne, row, center)) <= radius))


def _searched_class(draw: Draw, points: int, labels: int) -> FiniteClass:
    """A sparse class, a ball, or all that a ball or the case's last class leaves out."""
    way = draw.index(5 if labels**points <= _FEW else 3)
    if way < 3:
        most = (4, 8, 24)[way]
        return FiniteClass(
            tuple(draw(lists(labellings(points, labels), min_size=1, max_size=most)))
        )
    if way == 3:
        return _hamming_ball(draw, points, labels)
    other = _LATEST.get(draw)
    if other is None or len(other.rows[0]) != points:
        other = _hamming_ball(draw, points, labels)
    everything, taken = tuple(product(range(labels), repeat=points)), set(other.rows)
    return FiniteClass(tuple(row for row in everything if row not in taken) or everything)


@domain("every class on {points} points with {labels} labels")
def finite_classes(draw: Draw, points: int, *, labels: int = 2) -> FiniteClass:
    """Non-empty classes. A proof meets each once, and a search favours the sparse ones.

    Among up to 128 labellings, a search also draws Hamming balls, and complements. A large case has
    hundreds of hypotheses, if there are that many.
    """
    if labels**points >= 256 and aspect(draw, "many"):
        count = draw.towards(1, 600)
        return FiniteClass(tuple(draw(labellings(points, labels)) for _ in range(count)))
    if draw.searching:
        _LATEST[draw] = drawn = _searched_class(draw, points, labels)
        return drawn
    members = draw.index(2**labels**points - 1) + 1
    codes = [code for code in range(labels**points) if members >> code & 1]
    return FiniteClass(tuple(tuple(c // labels**x % labels for x in range(points)) for c in codes))


@domain("up to {max_size} examples on {points} points with {labels} labels")
def samples(draw: Draw, points: int, *, max_size: int, labels: int = 2) -> list[tuple[int, int]]:
    """Samples with repeats and contradictions, realizable or not."""
    examples = Domain(lambda d: (d.index(points), d.index(labels)), lambda _: "an example")
    if aspect(draw, "long", "any") == "long":
        return [draw(examples) for _ in range(draw.towards(0, max_size))]
    return draw(lists(examples, max_size=max_size))


@domain("1 to {max_atoms} atoms ({atoms}) in whole proportions from 1 to {max_weight}")
def distributions(
    draw: Draw, atoms: Domain[A], *, max_atoms: int, max_weight: int = 4
) -> Distribution[A]:
    """Distributions of finite support, with exact weights."""
    weighted = Domain(lambda d: (d(atoms), 1 + d.index(max_weight)), lambda _: "an atom")
    if aspect(draw, "many", "any") == "many":
        count = draw.towards(1, max_atoms)
        return Distribution.weighted([draw.ordinary(weighted) for _ in range(count)])
    return Distribution.weighted(draw(lists(weighted, min_size=1, max_size=max_atoms)))


@domain("2^-k for k from 1 to {most}")
def powers_of_a_half(draw: Draw, most: int) -> Rational:
    """1/2, 1/4, 1/8, ..., for an accuracy or a confidence. A large case is near the last."""
    return tolerance(draw.towards(1, most))
