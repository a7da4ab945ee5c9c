"""Maps of the line and of ℕ, with the points, balls, precisions and fuel that they are tried on."""

from typing import Annotated

from compac.claims.domains import aspect, within
from compac.kernel import RATIONALS, REALS, Ball, MetricSpace, Rational, tolerance
from compac.strategies import (
    Domain,
    Draw,
    RealPoint,
    Surd,
    Timetable,
    domain,
    grid_rationals,
    indices,
    integers,
    partial_functions,
    real_points,
    sized,
)
from compac.strategies.named.numbers import seldom_large, up_to
from compac.strategies.points import FINEST, GRID, NAMED, huge, name_errors
from compac.strategies.reasons import COUNTS
from compac.strategies.reference.kinks import Kink, Question

BLURRED = MetricSpace("a blurred line", RATIONALS, lambda a, b, n: abs(a - b) + tolerance(n + 1))
"""The line, with distances that are too great by half of what is allowed."""

_STEEP = "x ↦ x + |x|", Kink(Rational(1), Rational(1), Rational(0), Rational(0))
_FLAT = "x ↦ 1", Kink(Rational(0), Rational(0), Rational(0), Rational(1))
_GENTLE = "x ↦ 1/3 - x/2", Kink(Rational(-1, 2), Rational(0), Rational(0), Rational(1, 3))


def _kinks(last: int, *maps: tuple[str, Kink]) -> Domain[Kink]:
    """In a proof, the maps up to place `last`. A search draws each coefficient, a half up to ±2."""
    position, formulas = indices(last), [formula for formula, _ in maps]

    def build(draw: Draw) -> Kink:
        if not draw.searching:
            return maps[draw(position)][1]
        return Kink(*(Rational(draw.integer(-4, 4), 2) for _ in range(4)))

    return Domain(build, lambda scope: " or ".join(formulas[: within(scope, last) + 1]))


@domain(f"any multiple of 1/{GRID}, {NAMED}")
def _points(draw: Draw) -> RealPoint:
    """A search stays where the images are near the first ideal points."""
    if not draw.searching:
        return draw(real_points())
    root = draw.choice((0, 1, -1)) * tolerance(draw.choice((3, 10)))
    return RealPoint(Surd(Rational(draw.integer(-6, 6), 8), (root,)), name_errors(draw))


@domain(f"{{maps}}, and any two balls whose centres and radii are multiples of 1/{GRID}")
def _questions(draw: Draw, maps: Domain[Kink]) -> Question:
    """In a large case the ball is small, tiny or far off, and its image may fill the goal."""
    f = draw(maps)
    if not draw.searching:
        ball, goal = (
            Ball(REALS, draw(grid_rationals()), Rational(draw.integer(1), GRID)) for _ in range(2)
        )
        return Question(f, ball, goal)
    if way := aspect(draw, "small", "tiny", "far"):
        radius = tolerance(draw.towards(0, FINEST if way == "tiny" else 24))
        middle = Rational(huge(draw) if way == "far" else draw.integer(-6, 6), 7)
        spread = f.lipschitz * radius if way != "small" else 8 * radius
        slack = radius * tolerance(FINEST) * draw.choice((1, 0, -1))
        goal = Ball(REALS, f.at(middle) + radius, spread + radius + slack)
        return Question(f, Ball(REALS, middle, radius), goal)
    ball = Ball(REALS, Rational(draw.integer(-6, 6), 8), tolerance(draw.choice((4, 3, 2, 1, 0, 6))))
    center = f.at(ball.center) + Rational(draw.integer(-4, 4), 4)
    return Question(f, ball, Ball(REALS, center, Rational(draw.choice((8, 4, 6, 12, 2, 1)), 4)))


@domain("{questions}")
def _never_large(draw: Draw, questions: Domain[Question]) -> Question:
    return draw.ordinary(questions)


_ALL_THREE = sized(2, quick=0, proof=2)
SteepMap = Annotated[Kink, _kinks(sized(2, quick=0, proof=1, deep=2), _STEEP, _FLAT, _GENTLE)]
# The gentlest slope comes first, since only for it is an answer already due at stage 1.
LineMap = Annotated[Kink, _kinks(_ALL_THREE, _GENTLE, _STEEP, _FLAT)]
MapBallAndGoal = Annotated[Question, _questions(_kinks(_ALL_THREE, _STEEP, _FLAT, _GENTLE))]
MapAndGoal = Annotated[Question, _never_large(_questions(_kinks(0, _STEEP))).tuned(effort=0.5)]
"""A goal that some of the first few balls are mapped into."""
SmallReal = Annotated[RealPoint, _points()]

OutputPrecision = Annotated[int, seldom_large(up_to(sized(8, quick=0, proof=1, deep=3, large=68)))]
CoarsePrecision = Annotated[int, up_to(sized(2, quick=0, proof=1, large=7))]
GridPrecision = Annotated[int, up_to(sized(8, quick=0, proof=3, deep=12, large=2 * FINEST))]
_NESTED = "two nested searches make too many paths"
RoundTripPrecision = Annotated[int, indices(1).tuned(no_crosshair=_NESTED, effort=0.3)]

SpareFuel = Annotated[int, indices(sized(16, quick=1, proof=2, deep=6))]
Stage = Annotated[int, up_to(sized(16, quick=1, proof=3, deep=6, large=150))]
LastCode = Annotated[int, up_to(sized(40, quick=1, proof=4, deep=14, large=400))]
_SLACK = up_to(sized(200, quick=66, proof=70, large=FINEST)).tuned(no_crosshair=COUNTS, effort=0.2)
BitsOfSlack = Annotated[int, _SLACK]
BallCount = Annotated[int, indices(sized(60, quick=2, proof=6, deep=12))]

_STEPS = sized(4, proof=10**6, large=2**70)
_ON_N = partial_functions(period=sized(4, proof=1), time=_STEPS, top=sized(9, quick=0, proof=1))
MapOfNaturals = Annotated[Timetable, _ON_N.tuned(effort=0.5)]
AnyFuel = Annotated[int, integers(0, sized(20, proof=10**6, large=2**73))]
