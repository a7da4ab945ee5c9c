"""Dimensions, accuracies and confidences, for the bounds on generalisation."""

from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import Rational, tolerance
from compac.strategies import Draw, domain, integers, sampled_from, sized
from compac.strategies.named.numbers import listed
from compac.strategies.named.outsize import near
from compac.strategies.reasons import SERIES
from compac.theory import dimensions
from compac.theory.dimensions import Capacity


@domain("2^-k for k from 1 to {most}")
def _halvings(draw: Draw, most: int) -> Rational:
    return tolerance(1 + draw.index(most))


def _tiny(draw: Draw, bits: int) -> Rational:
    """No power of two, so that no double holds it."""
    return Rational(1, 3 << draw.towards(0, bits))


_HALF_TO_A_256TH = _halvings(sized(8, quick=2, proof=5, deep=10))
_DELTAS = _halvings(sized(60, quick=2, proof=8, deep=60)).tuned(no_crosshair=SERIES, effort=0.25)
Dimension = Annotated[int, large_cases(integers(1, sized(8, proof=4, deep=10)), near(300), turns=6)]
Epsilon = Annotated[Rational, large_cases(_HALF_TO_A_256TH, lambda draw: _tiny(draw, 90), turns=3)]
Delta = Annotated[Rational, large_cases(_DELTAS, lambda draw: _tiny(draw, 1_250), turns=3)]

_MODERATE = sampled_from([Rational(1, k) for k in (2, 4, 10)], "1/2, 1/4 or 1/10")
ModerateDelta = Annotated[Rational, _MODERATE.tuned(no_crosshair=SERIES)]

ExpectedMistakes = Annotated[int, sampled_from((40, 8, 24), "8, 24 or 40")]
Singletons = Annotated[int, integers(2, sized(7, quick=5, proof=7, deep=10))]
FewRows = Annotated[int, sampled_from((20, 1, 14), "1, 14 or 20")]
_SOME_ROWS = sampled_from((20, 50, 120), "20, 50 or 120")
_ANY_ROWS = sampled_from((100, 1, 5_000_000), "1, 100 or 5,000,000")
SomeRows = Annotated[int, _SOME_ROWS]
ManyRows = Annotated[int, large_cases(_SOME_ROWS, near(1_300, 20), turns=3)]
AnyRows = Annotated[int, large_cases(_ANY_ROWS, near(2**100), turns=2)]

_DRAWS = listed(0, sized(60, quick=3, proof=12, deep=60))
DrawCount = Annotated[int, large_cases(_DRAWS, near(2_400, 0), turns=3)]

_PLAIN = listed(1, sized(9, quick=4, proof=9), effort=0.3)
ManyPoints = Annotated[int, large_cases(_PLAIN, near(2**70), near(2**200), near(1_300))]
DimensionOfAnySize = Annotated[int, large_cases(_PLAIN, near(320), turns=3)]
LabelCount = Annotated[int, large_cases(listed(1, 4), near(2**70), turns=3)]
ManySingletons = Annotated[
    int, large_cases(listed(2, sized(9, quick=4, proof=9), effort=0.1), near(300, 2), turns=6)
]

_WITH_TAILS = (
    dimensions.threshold_capacity(),
    dimensions.stump_capacity(3),
    dimensions.box_capacity(1),
)
CapacityWithTails = Annotated[
    Capacity, sampled_from(_WITH_TAILS, "thresholds, stumps on 3 features, or intervals")
]
_CAPACITIES = (
    dimensions.threshold_capacity(),
    dimensions.halfspace_capacity(8),
    dimensions.sauer_capacity(0),
)
AnyCapacity = Annotated[
    Capacity, sampled_from(_CAPACITIES, "thresholds, half-spaces of ℝ^8, or one hypothesis")
]
