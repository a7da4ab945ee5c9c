"""Distributions, learners and programs, for the results about non-uniform learning."""

from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import Distribution
from compac.strategies import Draw, Timetable, domain, integers, sized
from compac.strategies.candidates.learners import ByParity
from compac.strategies.named.outsize import near
from compac.strategies.reasons import COUNTS


@domain("weights up to {most} on the points 0 and 1, any labels, perhaps 1 more on 0's other label")
def _noisy(draw: Draw, most: int) -> Distribution[tuple[int, int]]:
    atoms = [((x, draw.index(2)), 1 + draw.index(most)) for x in (0, 1)]
    noise = [((0, 1 - atoms[0][0][1]), 1)] * draw.index(2)
    return Distribution.weighted(atoms + noise)


NoisyOnTwoPoints = Annotated[
    Distribution[tuple[int, int]],
    _noisy(sized(4, quick=1, proof=2, deep=4)).tuned(no_crosshair=COUNTS, effort=0.5),
]
FirstCode = Annotated[int, integers(sized(0, quick=3, proof=2, deep=0), 3)]
"""Where a list of finite sets starts."""


@domain(
    "any consistent learner whose guesses depend only on the first label and the point's parity"
)
def _by_parity(draw: Draw) -> ByParity:
    return ByParity(tuple(draw.index(2) for _ in range(4)))


ConsistentLearner = Annotated[ByParity, _by_parity().tuned(no_crosshair=COUNTS, effort=0.25)]


@domain(
    "three programs that give 0 at once, but the k-th errs or diverges on one point k + j mod 3, "
    "with j < {spread}"
)
def _rivals(draw: Draw, spread: int) -> list[Timetable]:
    def rival(k: int) -> Timetable:
        time = draw.index(5) if draw.searching else 0
        point = (k + draw.index(spread)) % 3
        slip = draw.choice(((time, 1), None))
        return Timetable(tuple(slip if x == point else (time, 0) for x in range(3)))

    return [rival(k) for k in range(3)]


WrongOnOnePoint = Annotated[
    list[Timetable],
    _rivals(sized(3, quick=1, proof=2, deep=3)).tuned(no_crosshair=COUNTS, effort=0.25),
]
"""Programs that give 0 within 4 steps on two of the points 0, 1 and 2, and not on the third."""
ConfidenceBits = Annotated[
    int, large_cases(integers(1, sized(4, quick=1, proof=2, deep=8)), near(80), turns=6)
]
