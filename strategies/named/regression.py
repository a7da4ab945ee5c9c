"""Indices, named labels and would-be exact ERMs, for the results about regression."""

from dataclasses import dataclass
from typing import Annotated

from compac.claims.domains import large_cases
from compac.kernel import Done, Name, Outcome, Pending, Rational, compare, tolerance
from compac.strategies import (
    Draw,
    RealPoint,
    Surd,
    domain,
    indices,
    lists,
    sampled_from,
    sized,
    tuples,
)
from compac.strategies.named.outsize import near
from compac.strategies.reasons import COUNTS
from compac.theory.regression import FLAT_RAMP, HALF, RAMP_SLOPE, THIRD, approximate_erm


@dataclass(frozen=True)
class RampErm:
    """Inverts the label as read at `precision`, and picks `share` of the way along the flat part.

    With no share it runs the approximate ERM, and with no precision it waits for a side of 1/2.
    """

    precision: int | None
    share: Rational | None

    def __call__(self, label: Name[Rational], fuel: int) -> Outcome[Rational]:
        if self.precision is None:
            side = compare(label, Name.constant(HALF), fuel)
            if isinstance(side, Pending):
                return side
            return Done(label(5) / RAMP_SLOPE + THIRD * (side.value > 0))
        if self.share is None:
            return approximate_erm(FLAT_RAMP, [(0, label)], tolerance(self.precision), fuel)
        y = label(self.precision)
        return Done(y / RAMP_SLOPE + THIRD * (self.share if y == HALF else int(y > HALF)))


@domain(
    "an ERM that reads to a precision up to {precision} and picks one of 5 flat indices or an "
    "approximate ERM's; or one that waits"
)
def _erms(draw: Draw, precision: int) -> RampErm:
    read = draw.index(precision + 2)
    shares = [*(Rational(k, 4) for k in range(5)), None]
    return RampErm(None, None) if read > precision else RampErm(read, draw.choice(shares))


def _reads_far(draw: Draw) -> RampErm:
    return RampErm(draw.towards(0, 1_300), Rational(draw.index(5), 4))


_ERMS = _erms(sized(20, quick=4, proof=12, deep=20)).tuned(no_crosshair=COUNTS)
WouldBeExactErm = Annotated[RampErm, large_cases(_ERMS, _reads_far, turns=3)]


def name_off_by(percent: int, label: Rational) -> Name[Rational]:
    """A name whose every entry errs by that percentage of what is allowed."""
    return RealPoint(Surd(label), (percent,)).name()


@domain("a multiple of 1/{steps} in [0, 1]")
def _unit(draw: Draw, steps: int) -> Rational:
    return Rational(draw.index(steps + 1), steps)


# For the search among ideal points, whose targets are seldom dyadic.
RampIndex = Annotated[Rational, _unit(sized(105, quick=7, proof=21, deep=105))]
RampPoints = Annotated[list[int], lists(indices(1), min_size=1, max_size=sized(4, proof=2, deep=3))]
ExtraHalvings = Annotated[int, indices(sized(2, quick=1, proof=2))]


def _outvoted_last(draw: Draw) -> list[tuple[int, Rational]]:
    """A mean loss hardly shows one example, so the late ones are a clear majority."""
    half = draw.towards(0, 300)
    return [(1, Rational(0))] * half + [(1, Rational(1))] * (2 * half + 1)


# For the net.
_EXAMPLES = tuples(indices(1), _unit(sized(6, proof=2, deep=6)))
_SAMPLES = lists(_EXAMPLES, min_size=1, max_size=sized(5, quick=2, proof=3))
RealValuedSample = Annotated[
    list[tuple[int, Rational]], large_cases(_SAMPLES, _outvoted_last, turns=6)
]
LowLabel = Annotated[Rational, sampled_from((Rational(0), Rational(1, 4)), "0 or 1/4")]
MajorityOdds = Annotated[int, sampled_from((2, 3, 5), "2, 3 or 5").tuned(no_crosshair=COUNTS)]

# For trisection, whose targets often fall on a cut.
IndexOnACut = Annotated[Rational, _unit(sized(36, quick=4, proof=18))]
Exponent = Annotated[
    int, large_cases(indices(sized(10, quick=3, proof=5, deep=10)), near(200, 0), turns=3)
]
