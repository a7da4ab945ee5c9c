"""Distributions, samples and their sizes, for the claims that compute probabilities exactly."""

from itertools import product
from typing import Annotated, Any, TypeAlias

from compac.claims.domains import large_cases
from compac.kernel import Distribution, FiniteClass, Rational, Sample
from compac.kernel.learning.finite import Row
from compac.strategies import (
    Domain,
    Draw,
    domain,
    finite_classes,
    integers,
    labellings,
    lists,
    sampled_from,
    samples,
    sized,
    tuples,
)
from compac.strategies.named.classes import FEW_POINTS
from compac.strategies.named.numbers import listed
from compac.strategies.reasons import COUNTS, HASHED, NONLINEAR
from compac.strategies.reference.risk import Law

_WEIGHT = listed(1, sized(6, quick=2, proof=3, deep=5), effort=0.5)
_WEIGHTS = lists(_WEIGHT, min_size=1, max_size=sized(4, proof=3))

Draws: TypeAlias = tuple[list[int], int]
"""The weights of the atoms, and the size of a sample."""


@domain("weights ({weights}), and a size of 0 to {most}")
def _draws(draw: Draw, weights: Domain[list[int]], most: int) -> Draws:
    return draw(weights), draw.integer(0, most)


def _light(draw: Draw, count: int) -> list[int]:
    return [1 + draw.index(6) for _ in range(count)]


def _heavy(draw: Draw) -> Draws:
    return [draw.integer(1) for _ in range(3)], draw.towards(0, 3)


def _more_atoms(draw: Draw) -> Draws:
    return _light(draw, draw.towards(3, 9)), draw.towards(0, 3)


def _odd_ones_last(draw: Draw) -> Draws:
    return [2 * weight for weight in _light(draw, draw.towards(1, 320))] + [1, 1], 1


FourDraws = Annotated[
    Draws,
    large_cases(
        _draws(_WEIGHTS, 4),
        _heavy,
        _more_atoms,
        _odd_ones_last,
    ),
]
ThreeDraws = Annotated[Draws, large_cases(_draws(_WEIGHTS, 3), _heavy, _more_atoms)]
ManyDraws = Annotated[
    Draws,
    large_cases(
        _draws(_WEIGHTS, sized(60, quick=3, proof=12, deep=60)),
        _heavy,
        lambda draw: (_light(draw, 2), draw.towards(0, 1_200)),
        # The factorial of this size fits in a double, and its binomials have too many digits.
        lambda draw: (_light(draw, 2), draw.towards(0, 160)),
        turns=6,
    ),
]

_ANY_SIGN = lists(integers(-1, 3), max_size=sized(3, quick=2, proof=3))
WeightsOfAnySign = Annotated[
    list[int],
    large_cases(
        _ANY_SIGN.tuned(no_crosshair=COUNTS, effort=0.5),
        lambda draw: [*_light(draw, draw.towards(0, 1_200)), 0],
        lambda draw: _light(draw, draw.towards(0, 1_200)),
        lambda draw: [draw.integer(1), draw.integer(1) << 64],
    ),
]
SizeOfAnySign = Annotated[int, integers(-1, 1)]
WayToSumOrTypo = Annotated[Any, sampled_from(("set", "sets"), "set, or the typo sets")]


_EXAMPLES = lists(
    tuples(integers(), integers()), max_size=sized(6, quick=2, proof=3, deep=5, large=1_200)
)
SampleOfIntegers = Annotated[list[tuple[int, int]], _EXAMPLES.tuned(effort=0.5)]
Guesses = Annotated[
    list[int], lists(integers(), min_size=2, max_size=sized(5, quick=2, proof=3, large=600))
]
IntegerLabels = Annotated[
    list[int], lists(integers(), max_size=sized(6, quick=1, proof=2, large=1_200))
]


Gamble: TypeAlias = tuple[FiniteClass, Law, int, Rational]
"""A class, a distribution, the size of a sample, and ε."""


@domain(
    "any class and labels on {points} points, with weights 1 to {top}, a size of 0 to {most}, and "
    "ε = 1/2, 1/3 or 1/4"
)
def _gambles(draw: Draw, points: int, top: int, most: int) -> Gamble:
    cls = draw(finite_classes(points))
    law = Distribution.weighted(((x, draw.index(2)), 1 + draw.index(top)) for x in range(points))
    return cls, law, draw.integer(0, most), Rational(1, 2 + draw.index(3))


def _all_zero(weights: list[int]) -> Law:
    return Distribution.weighted(((x, 0), weight) for x, weight in enumerate(weights))


def _ones_at(points: int, *sets: range) -> FiniteClass:
    return FiniteClass(tuple(tuple(int(x in some) for x in range(points)) for some in sets))


def _bad_ones_last(draw: Draw) -> Gamble:
    points = draw.towards(3, 9)
    rows = sorted(product((0, 1), repeat=points), key=sum)
    return FiniteClass(tuple(rows)), _all_zero([1] * points), 3, Rational(2, 3)


def _many_unions(draw: Draw) -> Gamble:
    points, size = draw.towards(1, 10), draw.towards(0, 1_200)
    singletons = _ones_at(points, *(range(x, x + 1) for x in range(points)))
    return singletons, _all_zero(_light(draw, points)), size, Rational(1, 60)


def _a_hair_apart(draw: Draw) -> Gamble:
    """One hypothesis has the error ε, and the other just less."""
    weight = draw.integer(1) * 2**64 + 1
    law = _all_zero([weight, weight + 1, weight + 3])
    return _ones_at(3, range(1), range(1, 2)), law, 2, Rational(weight + 1, 3 * weight + 4)


def _many_atoms(draw: Draw) -> Gamble:
    points = draw.towards(2, 320)
    cls = _ones_at(points, range(1, points, 2), range(points // 2, points))
    return cls, _all_zero(_light(draw, points)), 1, Rational(1, 4)


_GAMBLES = _gambles(FEW_POINTS, sized(4, proof=1), sized(9, quick=2, proof=3, deep=5))
AnyGamble = Annotated[
    Gamble,
    large_cases(
        _GAMBLES.tuned(no_crosshair=HASHED),
        _bad_ones_last,
        _many_unions,
        _a_hair_apart,
        _many_atoms,
        turns=6,
    ),
]


@domain("any class and labelling of {points} points, with weights up to {top}")
def _problems(draw: Draw, points: int, top: int) -> tuple[FiniteClass, Law]:
    cls = draw(finite_classes(points))
    inside = draw.searching and draw.index(4) > 0
    target = draw.choice(cls.rows) if inside else draw(labellings(points))
    return cls, Distribution.weighted((xy, 1 + draw.index(top)) for xy in enumerate(target))


@domain("every class on {points} points that holds the target 0, with weights up to {top}")
def _realizable(draw: Draw, points: int, top: int) -> tuple[FiniteClass, Law]:
    """Flipping labels takes any target to this one."""
    cls = FiniteClass((*draw(finite_classes(points)).rows, (0,) * points))
    return cls, Distribution.weighted(((x, 0), 1 + draw.index(top)) for x in range(points))


_POINTS = sized(3, proof=2, deep=3)
ClassAndLaw = Annotated[
    tuple[FiniteClass, Law],
    _problems(_POINTS, sized(4, quick=1, proof=3)).tuned(no_crosshair=NONLINEAR, effort=0.5),
]
ClassAndRealizableLaw = Annotated[
    tuple[FiniteClass, Law],
    _realizable(_POINTS, sized(4, quick=2, proof=4)).tuned(no_crosshair=NONLINEAR, effort=0.3),
]
ANY_CLASS_AND_LAW = _problems(2, 1)


@domain("any labels, and weights up to {top}, on the points 0, 1, 2 or on 1, 1, 2")
def _three_examples(draw: Draw, top: int) -> Law:
    points = (draw.index(2), 1, 2)
    return Distribution.weighted(((x, draw.index(2)), 1 + draw.index(top)) for x in points)


_THREE_EXAMPLES = _three_examples(sized(3, quick=1, proof=2, deep=3))
LawOnThreeExamples = Annotated[Law, _THREE_EXAMPLES.tuned(no_crosshair=NONLINEAR, effort=0.3)]

Odds = Annotated[int, listed(2, sized(9, quick=3, proof=5))]
NoisySampleSize = Annotated[int, sampled_from((16, 9, 24), "9, 16 or 24")]
OneOrTwoPoints = Annotated[int, integers(1, sized(2, quick=1, proof=2))]
OneOverEpsilon = Annotated[int, listed(3, sized(12, quick=4, proof=10), effort=0.25)]
SizeOfASet = Annotated[int, listed(1, sized(5, quick=4, proof=6, deep=8))]

_MISTAKES = labellings(sized(6, quick=2, proof=4, deep=6)).tuned(no_crosshair=COUNTS, effort=0.5)
MistakesOnPairs = Annotated[list[Row], lists(_MISTAKES, min_size=1, max_size=sized(4, proof=2))]
_ROWS = lists(labellings(2), max_size=sized(4, quick=1, proof=3))
RowsOrNone = Annotated[list[Row], _ROWS.tuned(no_crosshair=COUNTS, effort=0.5)]
SampleOnTwoPoints = Annotated[Sample[int, int], samples(2, max_size=sized(5, proof=2))]

FOUR_EXAMPLES = [(0, 0), (0, 1), (1, 0), (1, 1)]
TOTAL = 1200
"""What their weights sum to, and their counts in a sample too."""


@domain("any class of 2 to {most} hypotheses on two points")
def _classes_on_two_points(draw: Draw, most: int) -> FiniteClass:
    mask = draw.choice([mask for mask in range(16) if 2 <= mask.bit_count() <= most])
    return FiniteClass(tuple(row for k, row in enumerate(FOUR_EXAMPLES) if mask >> k & 1))


@domain("any split of {total} among the 4 examples on two points, with {least} or more each")
def _splits(draw: Draw, total: int, least: int) -> list[int]:
    parts: list[int] = []
    for later in (3, 2, 1):
        parts.append(draw.integer(least, total - sum(parts) - later * least))
    return [*parts, total - sum(parts)]


ClassOnTwoPoints = Annotated[FiniteClass, _classes_on_two_points(sized(4, quick=2, proof=4))]
FourWeights = Annotated[
    list[int], _splits(TOTAL, 1).tuned(no_enumeration="the weights are meant for the solver")
]
FourCounts = Annotated[list[int], _splits(TOTAL, 0)]
