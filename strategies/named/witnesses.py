"""Witnesses, with samples and classes on their points: for two labels, and for three."""

from itertools import combinations, product
from typing import Annotated

from compac.claims.domains import aspect, large_cases
from compac.kernel import FiniteClass, Sample
from compac.kernel.learning.finite import Row
from compac.strategies import Domain, Draw, domain, finite_classes, labellings, samples, sized
from compac.strategies.candidates.learners import Claimant, claimants
from compac.strategies.named.outsize import decided_last
from compac.strategies.reasons import COUNTS, HASHED
from compac.strategies.reference.witnesses import WitnessTable
from compac.theory.witnesses import Points, label_pairs


@domain("every k-witness on {points} points with {labels} labels, for k up to {max_k}")
def _tables(draw: Draw, points: int, max_k: int, labels: int = 2) -> WitnessTable:
    """Few tables leave any class at all, so a search mostly steers them round one function."""
    k = draw.index(max_k + 1)
    spared = draw(labellings(points, labels)) if draw.searching and draw.index(4) > 0 else None
    patterns = {}
    for some in combinations(range(points), k + 1):
        for pairs in label_pairs(k + 1, labels):
            own = None if spared is None else tuple(spared[x] for x in some)
            patterns[some, pairs] = draw.choice([p for p in product(*pairs) if p != own])
    return WitnessTable(k, labels, points, patterns)


@domain("{tables}, and any labelling of those points")
def _with_a_target(draw: Draw, tables: Domain[WitnessTable]) -> tuple[WitnessTable, Row]:
    table = draw(tables)
    if draw.searching and draw.index(4) > 0 and (members := table.members()):
        return table, draw.choice(members)
    return table, draw(labellings(table.points))


@domain("{learners}, on the first points")
def _placed(draw: Draw, learners: Domain[Claimant]) -> tuple[Claimant, Points]:
    claimant, points = draw(learners), [draw.integer(0) if aspect(draw, "far out") else 0]
    while len(points) < 2 * claimant.size:
        points.append(points[-1] + 1 + (draw.index(3) if draw.searching else 0))
    return claimant, tuple(points)


@domain("any class of 1 to {most} hypotheses on two points with 3 labels")
def _few_hypotheses(draw: Draw, most: int) -> FiniteClass:
    rows = list(product(range(3), repeat=2))
    return FiniteClass(draw.choice(list(combinations(rows, 1 + draw.index(most)))))


def _samples(points: int, max_size: int, labels: int = 2) -> Domain[Sample[int, int]]:
    def long(draw: Draw) -> Sample[int, int]:
        return decided_last(draw, (labels - 1,) * points, labels=labels)

    return large_cases(samples(points, max_size=max_size, labels=labels), long, turns=3)


# Two labels. A claim that tries each table with each sample can afford fewer tables.
_POINTS = sized(5, proof=3)
_SHORT = _tables(_POINTS, sized(2, quick=0, proof=2)).tuned(no_crosshair=COUNTS, effort=0.6)
_LONG = _tables(sized(5, proof=3, deep=4), 2).tuned(no_crosshair=COUNTS, effort=0.4)
SmallBinaryWitness = Annotated[WitnessTable, _SHORT]
BinaryWitness = Annotated[WitnessTable, _LONG]
WitnessAndLabelling = Annotated[tuple[WitnessTable, Row], _with_a_target(_SHORT).tuned(effort=0.3)]
BinarySample = Annotated[Sample[int, int], _samples(_POINTS, sized(8, quick=1, proof=2, deep=4))]
LearnerAndPoints = Annotated[
    tuple[Claimant, Points], _placed(claimants(2)).tuned(no_crosshair=COUNTS, effort=0.5)
]
"""A learner with the sample size that it claims, and twice that many increasing points."""

# Three labels.
_FEWER = sized(3, proof=2)
SmallTernaryWitness = Annotated[
    WitnessTable, _tables(_FEWER, sized(1, proof=0), 3).tuned(no_crosshair=COUNTS, effort=0.4)
]
TernaryWitness = Annotated[
    WitnessTable,
    _tables(_FEWER, sized(1, proof=0, deep=1), 3).tuned(no_crosshair=COUNTS, effort=0.3),
]
TernarySample = Annotated[Sample[int, int], _samples(_FEWER, sized(6, quick=1, proof=2, deep=4), 3)]
TernaryClass = Annotated[FiniteClass, finite_classes(_FEWER, labels=3).tuned(no_crosshair=HASHED)]
TernaryClassOnTwoPoints = Annotated[
    FiniteClass,
    _few_hypotheses(sized(4, quick=2, proof=4, deep=9)).tuned(no_crosshair=COUNTS, effort=0.3),
]
