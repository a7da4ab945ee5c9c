"""Named reals, programs that claim to tell them apart, and points of other metric spaces."""

from typing import Annotated

from compac.claims.domains import aspect, large_cases
from compac.kernel import Rational, tolerance
from compac.strategies import (
    Draw,
    RealPoint,
    Surd,
    Timetable,
    domain,
    indices,
    integers,
    lists,
    partial_functions,
    rationals,
    real_points,
    sampled_from,
    sized,
    tuples,
)
from compac.strategies.candidates.classifiers import Compares, Rounding, Stripes
from compac.strategies.named.numbers import listed, seldom_large, up_to
from compac.strategies.points import FINEST, GRID, NAMED, huge, name_errors
from compac.strategies.reasons import COUNTS, NONLINEAR
from compac.theory.adversaries.real_classifier import Classifier
from compac.theory.analysis import euclidean_space

PLANE = euclidean_space(2)


@domain(f"any two multiples of 1/{GRID}, {NAMED}")
def _pairs(draw: Draw) -> tuple[RealPoint, RealPoint]:
    if not draw.searching:
        return draw(real_points()), draw(real_points())
    if aspect(draw, "close", "apart", "apart") == "close":
        x = draw.ordinary(real_points())
        gap = Rational(draw.choice((1, -1)), 1 << draw.towards(0, 2_000))
    else:
        x = draw(real_points())
        gap = draw.integer(-5, 5) * tolerance(draw.choice((0, 1, 2, 3, 5, 38)))
    return x, RealPoint(x.value + gap, name_errors(draw))


NamedReal = Annotated[RealPoint, real_points()]
Irrational = Annotated[RealPoint, real_points().tuned(no_crosshair=NONLINEAR)]
TwoReals = Annotated[tuple[RealPoint, RealPoint], _pairs().tuned(effort=2)]
LastEntry = Annotated[int, up_to(sized(44, quick=1, proof=10, deep=24, large=FINEST + 500))]
Precision = Annotated[int, up_to(sized(140, proof=40, large=FINEST)).tuned(no_crosshair=COUNTS)]


@domain(f"says 1 if the entry at a precision up to {{precision}} is above any multiple of 1/{GRID}")
def _classifiers(draw: Draw, precision: int) -> Classifier:
    n = draw.towards(0, precision)
    if not draw.searching:
        return Rounding(Rational(draw.integer(), GRID), n)
    if draw.index(5) == 4:
        return Stripes(draw.choice((1, 3, 7, 2, 1001)), n)
    return Rounding(Rational(draw.integer(0, 24), 24), n, draw.index(4), 1 - draw.index(2))


@domain("says 1 if an entry up to precision {last} is above any rational threshold")
def _steps(draw: Draw, last: int) -> Rounding:
    precision = draw.towards(0, last)
    return Rounding(draw(rationals()), precision)


@domain("says equal if two entries up to precision {last} differ by less than any rational")
def _equality_tests(draw: Draw, last: int) -> Compares:
    first, second, threshold = draw.towards(0, last), draw.towards(0, last), draw(rationals())
    if draw.searching and draw.index(4) > 0:
        threshold = tolerance(second + draw.integer(0, 3)) * 2
    return Compares(first, second, threshold)


TOTAL_CLASSIFIERS = seldom_large(_classifiers(sized(16, quick=1, proof=4, deep=7, large=900)))
TotalClassifier = Annotated[Classifier, TOTAL_CLASSIFIERS]
_STEPS = seldom_large(_steps(sized(20, quick=1, proof=5, deep=16, large=300)))
WouldBeStep = Annotated[Rounding, _STEPS.tuned(effort=0.5)]
EQUALITY_TESTS = _equality_tests(sized(64, quick=1, proof=4, deep=16, large=FINEST))

BRIEF_RUN = 5
BriefProgram = Annotated[Timetable, partial_functions(period=1, time=BRIEF_RUN, top=0)]
"""A program that halts within `BRIEF_RUN` steps, or never."""


@domain(f"any multiple of 1/{GRID} from 0 up to, but not including, 1")
def _cutoffs(draw: Draw) -> Rational:
    if aspect(draw, "long"):
        below = huge(draw)
        return Rational(draw.integer(0, below - 1), below)
    if draw.searching and draw.index(2):
        return Rational(draw.index(16), 16)
    return Rational(draw.integer(0, GRID - 1), GRID)


_SURDS = sampled_from(
    [
        *(Surd(Rational(0), (Rational(k, 8),)) for k in (4, 1, 5)),
        *(Surd(Rational(text)) for text in ("1/3", "5/7", "1/2", "3/8", "0", "1")),
    ],
    "0, 1/3, 3/8, 1/2, 5/7, 1, √2/8, √2/2 or 5√2/8",
)
Cutoff = Annotated[Rational, _cutoffs().tuned(no_enumeration="a million cutoffs take few paths")]
RealCutoff = Annotated[Surd, _SURDS.tuned(no_crosshair=COUNTS, effort=0.3)]
Halvings = Annotated[int, seldom_large(up_to(sized(20, quick=1, proof=3, deep=8, large=2_000)))]
MoreHalvings = Annotated[int, indices(sized(9, quick=0, proof=5, deep=30))]

_EXAMPLES = tuples(integers(0, sized(6, proof=2)), indices(1))
_SAMPLES = lists(_EXAMPLES, max_size=sized(3, proof=2, quick=1))
SampleInThirds = Annotated[list[tuple[int, int]], _SAMPLES.tuned(no_crosshair=COUNTS, effort=3)]
"""Up to three examples, each a number of thirds and a label."""
PositiveThirds = Annotated[int, integers(1, sized(30, proof=4))]
ShortLength = Annotated[int, listed(0, 8)]
_READS = lists(up_to(sized(9, proof=3, large=FINEST)), max_size=3).tuned(no_crosshair=COUNTS)


def _finest_first(draw: Draw) -> list[int]:
    """Every entry, so that the read which sets the use is thousands of reads old."""
    return list(reversed(range(draw.towards(0, FINEST))))


FewPrecisions = Annotated[list[int], large_cases(_READS, lambda draw: draw(_READS), _finest_first)]
FewBitsOrThousands = Annotated[int, up_to(sized(3, proof=3, large=FINEST))]
Depth = Annotated[int, up_to(sized(8, proof=8, large=FINEST)).tuned(no_crosshair=COUNTS)]

Extent = Annotated[
    int, up_to(sized(12, quick=3, proof=6, large=1_300)).tuned(no_crosshair=COUNTS, effort=0.1)
]
"""A length, a count or a precision, for a claim that is about little else."""
