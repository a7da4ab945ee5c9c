"""Bounded random variables, sets of vectors, and rules that rebuild a hypothesis from a sample."""

from dataclasses import dataclass
from itertools import combinations, product
from typing import Annotated

from compac.claims import assume
from compac.claims.domains import large_cases
from compac.kernel import Distribution, Rational, Vector
from compac.strategies import Draw, domain, integers, lists, rationals, sampled_from, sized
from compac.strategies.named.numbers import listed
from compac.strategies.named.outsize import near
from compac.strategies.reasons import HASHED, SERIES


@domain("any law on -1, 0 and 3 in whole proportions up to {most}")
def _laws(draw: Draw, most: int) -> Distribution[Rational]:
    """A search moves the values too."""
    values = [
        Rational(draw.integer(-8, 8), 2) if draw.searching else Rational(x) for x in (-1, 0, 3)
    ]
    weights = [draw.index(most + 1) for _ in values]
    assume(any(weights))
    return Distribution.weighted((x, w) for x, w in zip(values, weights, strict=True) if w)


_LAWS = _laws(sized(20, quick=2, proof=3, deep=8)).tuned(no_crosshair=SERIES, effort=0.3)
Law = Annotated[Distribution[Rational], _LAWS]
_TILTS = [Rational(text) for text in ("1", "0", "-1/8", "-3")]
Tilt = Annotated[Rational, sampled_from(_TILTS, "-3, -1/8, 0 or 1")]
Copies = Annotated[int, integers(1, sized(3, quick=1, proof=2))]
Draws = Annotated[int, integers(1, sized(6, quick=2, proof=4, deep=8))]

_QUARTERS = listed(1, sized(100, quick=25, proof=50), effort=0.1)
Tosses = Annotated[int, large_cases(_QUARTERS, near(500), turns=6).map(lambda k: 4 * k)]


@dataclass(frozen=True)
class Rebuilding:
    """For each set of up to `size` of the points, where the hypothesis made from it is wrong.

    A hypothesis is bad if it is wrong at `least_error` points or more.
    """

    points: int
    size: int
    errors: dict[frozenset[int], frozenset[int]]
    least_error: int


@domain(
    "any rule from sets of up to {most} of {points} points to hypotheses that are right on them, "
    "and any error from 1/{points} to below 1"
)
def _rules(draw: Draw, points: int, most: int) -> Rebuilding:
    size, errors, is_worst = draw.index(most + 1), {}, draw.searching and draw.index(4) == 3
    for kept in (some for j in range(size + 1) for some in combinations(range(points), j)):
        others = [x for x in range(points) if x not in kept]
        code = -1 if is_worst and len(kept) == size else draw.index(1 << len(others))
        errors[frozenset(kept)] = frozenset(x for k, x in enumerate(others) if code >> k & 1)
    return Rebuilding(points, size, errors, 1 + draw.index(points - 1))


_RULES = _rules(sized(4, quick=2, proof=3), sized(2, proof=1))
Rule = Annotated[Rebuilding, _RULES.tuned(no_crosshair=HASHED, effort=0.4)]
SomeDraws = Annotated[int, sampled_from((1, 6), "1 or 6")]
Size = Annotated[int, listed(1, sized(8, proof=5), effort=0.2)]
ManyDraws = Annotated[
    int, large_cases(integers(0, sized(200, quick=6, proof=12)), near(1_300), turns=3)
]


@domain("any set of vectors with {n} coordinates, each -1, 0 or 1")
def _sets(draw: Draw, n: int) -> set[Vector]:
    """A search also takes fewer coordinates, any rationals, and the negative of each vector."""
    if not draw.searching:
        return {a for a in product(map(Rational, (-1, 0, 1)), repeat=n) if draw.index(2)}
    n, signs = 1 + draw.index(n), draw.choice(((1,), (1, -1)))
    rows = draw(lists(lists(rationals(), min_size=n, max_size=n), min_size=1, max_size=5))
    return {tuple(sign * x for x in row) for row in rows for sign in signs}


VectorSet = Annotated[set[Vector], _sets(sized(4, proof=2)).tuned(no_crosshair=SERIES, effort=0.4)]
CubeDimension = Annotated[int, integers(1, sized(5, quick=3, proof=5)).tuned(no_crosshair=SERIES)]
