"""Classes, samples, programs and candidates, for the results on agnostic and robust learning."""

from functools import partial
from itertools import product
from typing import Annotated, TypeVar, get_args

from compac.claims.domains import large_cases
from compac.kernel import FiniteClass, Pending, Rational
from compac.kernel.learning.finite import Row
from compac.strategies import (
    Domain,
    Draw,
    Surd,
    Timetable,
    domain,
    finite_classes,
    indices,
    integers,
    labellings,
    lists,
    partial_functions,
    sampled_from,
    samples,
    sized,
)
from compac.strategies.candidates.agnostic import (
    BlockGuess,
    FateGuess,
    PairGuess,
    Wasteful,
    slow_witness,
)
from compac.strategies.candidates.guessers import Guesser, guessers
from compac.strategies.named.outsize import decided_last
from compac.strategies.reasons import COUNTS, HASHED, NONLINEAR
from compac.strategies.reference.blocks import BLOCKS
from compac.theory.discrete import Examples
from compac.theory.robust import PAIR_TRAP, THRESHOLD_TRAP, RobustTrap
from compac.theory.separations import BlockSchedule, WitnessRoster

G = TypeVar("G")


@domain(
    "on {points} points, the labellings with at most d ≤ {most} ones or changes, flipped anywhere"
)
def _maximum_classes(draw: Draw, points: int, most: int) -> FiniteClass:
    """Changes are counted from a first 0, so that d = 1 gives thresholds and d = 2 intervals."""
    dimension, by_changes = draw.index(most + 1), draw.index(2) == 1
    flips = draw(labellings(points))

    def size(row: Row) -> int:
        return sum(a != b for a, b in zip((0, *row), row, strict=False)) if by_changes else sum(row)

    rows = (row for row in product((0, 1), repeat=points) if size(row) <= dimension)
    return FiniteClass(tuple(tuple(a ^ b for a, b in zip(r, flips, strict=True)) for r in rows))


_WIDE = 9  # points, in a large case


def _best_last(draw: Draw, most: int) -> FiniteClass:
    """The labellings with fewest ones, and then the one with no zeros."""
    rows = sorted(product((0, 1), repeat=_WIDE), key=sum)
    return FiniteClass((*rows[: draw.towards(0, most)], rows[-1]))


def _ones_last(draw: Draw, length: int) -> Examples:
    return decided_last(draw, (1,) * _WIDE, length=length)


def _wide_maximum_class(draw: Draw) -> FiniteClass:
    return draw(_maximum_classes(_WIDE, 2))


_SOME = sized(4, proof=2, deep=3)
_FEW_ROWS, _SHORT = partial(_best_last, most=8), partial(_ones_last, length=2)
LISTED_CLASSES = large_cases(
    finite_classes(_SOME).tuned(no_crosshair=HASHED),
    partial(_best_last, most=320),
    _FEW_ROWS,
    _FEW_ROWS,
)
ListedClass = Annotated[FiniteClass, LISTED_CLASSES]
MaximumClass = Annotated[
    FiniteClass,
    large_cases(_maximum_classes(_SOME, _SOME).tuned(no_crosshair=COUNTS), _wide_maximum_class),
]
MistakesAllowed = Annotated[int, large_cases(indices(3), lambda _: 3)]
_SAMPLES = samples(_SOME, max_size=sized(8, quick=2, proof=4, deep=3))
SampleOnThatClass = Annotated[
    Examples, large_cases(_SAMPLES, partial(_ones_last, length=1_300), _SHORT, _SHORT)
]


@domain("1 to {size} examples on {points} points with 2 labels")
def _short_samples(draw: Draw, points: int, size: int) -> Examples:
    return [(draw.index(points), draw.index(2)), *draw(samples(points, max_size=size - 1))]


@domain("an ERM on all but the first 0 to {wasted} examples, with ties to either end")
def _wasteful(draw: Draw, wasted: int, *, proper: bool) -> Wasteful:
    return Wasteful(draw.index(wasted + 1), draw.index(2) == 1, proper)


@domain("any perturbations among {points} points")
def _perturbations(draw: Draw, points: int) -> list[set[int]]:
    rows = [draw(labellings(points - 1)) for _ in range(points)]
    return [{(x + 1 + k) % points for k, bit in enumerate(r) if bit} for x, r in enumerate(rows)]


_CROWD = 300  # points, in a large case. The first perturbs into all, and only the last stands out.


def _odd_one_last(_: Draw) -> FiniteClass:
    return FiniteClass(tuple((y,) * (_CROWD - 1) + (z,) for y in (0, 1) for z in (1 - y, y)))


def _first_reaches_all(_: Draw) -> list[set[int]]:
    return [set(range(_CROWD)), *(set() for _ in range(1, _CROWD))]


def _first_point_last(draw: Draw) -> Examples:
    return [(1, k % 2) for k in range(draw.towards(0, 1_300))] + [(0, draw.index(2))]


_FEW = sized(4, proof=2)
_NARROW = finite_classes(_FEW).tuned(no_crosshair=COUNTS)
_ON_FEW = samples(_FEW, max_size=sized(6, proof=2, deep=4))
PerturbedClass = Annotated[FiniteClass, large_cases(_NARROW, _odd_one_last)]
PerturbedSample = Annotated[Examples, large_cases(_ON_FEW, _first_point_last)]
Perturbations = Annotated[list[set[int]], large_cases(_perturbations(_FEW), _first_reaches_all)]
NarrowClass = Annotated[FiniteClass, _NARROW]
NonEmptySample = Annotated[Examples, _short_samples(_FEW, sized(3, quick=2, proof=3))]
WastefulLearner = Annotated[
    Wasteful, _wasteful(sized(2, proof=1, deep=2), proper=True).tuned(effort=2)
]
IMPROPER_LEARNERS = _wasteful(1, proper=False)

IRRATIONAL_POINTS = [Surd(Rational(0), (Rational(k, 4),)) for k in (8, 1, -4, 2, 4, -2)]
ENOUGH_RATIONALS = 14
"""So many of the first rationals have one in each gap between those points, and beyond each end."""


@domain("one of the first {count} of 2√2, √2/4, -√2, √2/2, √2, -√2/2, with either label")
def _irrational_examples(draw: Draw, count: int) -> tuple[Surd, int]:
    return draw.choice(IRRATIONAL_POINTS[:count]), draw.index(2)


def _irrational_last(draw: Draw) -> list[tuple[Surd, int]]:
    """Every cutoff ties until the last example, which the first cutoff gets wrong."""
    return [(IRRATIONAL_POINTS[x], y) for x, y in decided_last(draw, (0,), length=1_200)]


_EXAMPLES = _irrational_examples(sized(6, quick=4, proof=5)).tuned(no_crosshair=COUNTS)
_IRRATIONAL = lists(_EXAMPLES, max_size=sized(8, quick=2, proof=3, deep=4))
IrrationalSample = Annotated[
    list[tuple[Surd, int]], large_cases(_IRRATIONAL, _irrational_last, turns=6)
]


def _fates(period: int, time: int, *, slow: int, turns: int = 0) -> Domain[Timetable]:
    def all_slow(draw: Draw) -> Timetable:
        return Timetable(tuple((draw.towards(0, slow), 0) for _ in range(period)))

    usual = partial_functions(period=period, time=time, top=0).tuned(no_crosshair=NONLINEAR)
    return large_cases(usual, all_slow, turns=turns)


def horizon(fates: Timetable) -> int:
    """Steps enough for each program that halts, and for a fair wait on the others."""
    return max(9, *(entry[0] if entry else 0 for entry in fates.entries))


OneFate = Annotated[Timetable, _fates(1, sized(9, quick=3, proof=9), slow=2**1_100)]
# A program that takes 75 steps is listed at a stage past 2,048.
TwoFates = Annotated[Timetable, _fates(2, sized(9, quick=3, proof=6, deep=9), slow=75, turns=3)]
ThreeFates = Annotated[
    Timetable, _fates(3, sized(4, quick=2, proof=4, deep=8), slow=2**1_100).tuned(effort=0.5)
]
AnyTrap = Annotated[
    RobustTrap, sampled_from((PAIR_TRAP, THRESHOLD_TRAP), "the pairs or the thresholds")
]


def ample_fuel(guesser: Guesser[G], examples: int = 0) -> int:
    """More steps than a guesser takes on one sample, unless it waits for ever."""
    return 80 + guesser.patience(examples)


# These two watch a program that runs them, so each step of patience nests another generator.
_PAIRS = guessers(
    (*get_args(PairGuess), Pending()),
    "makes one of 4 guesses, or waits",
    steps=sized(20, quick=3, proof=8, deep=20, large=120),
    more=1,
)
_FATES = guessers(
    (*get_args(FateGuess), Pending()),
    "makes one of 4 guesses, or waits",
    steps=sized(3, quick=1, proof=3),
)
_LEAPS = guessers(
    (0, 1, 2, 3, Pending()),
    "leaps up to 3 members, or waits",
    steps=sized(60, quick=8, proof=60, large=2_400),
)
_BLOCKS = guessers(
    (*get_args(BlockGuess), Pending()),
    "makes one of 3 guesses, or resamples a learner at size 1 or 2, or waits",
    steps=sized(19, quick=2, proof=11, large=2_400),
)
PairGuesser = Annotated[Guesser[PairGuess | Pending], _PAIRS.tuned(no_crosshair=COUNTS)]
FateGuesser = Annotated[Guesser[FateGuess | Pending], _FATES.tuned(no_crosshair=COUNTS)]
LeapGuesser = Annotated[Guesser[int | Pending], _LEAPS.tuned(no_crosshair=COUNTS)]
BlockGuesser = Annotated[Guesser[BlockGuess | Pending], _BLOCKS.tuned(no_crosshair=COUNTS)]


@domain(
    "{count} candidates on 1 to {width} points, each of which never answers, or takes 0 or "
    "{time} steps and gives any fixed labels or those that it finds missing"
)
def _rosters(draw: Draw, count: int, width: int, time: int) -> WitnessRoster:
    points = 1 + draw.index(width)

    def guesser() -> Guesser[Row | Pending | None]:
        kind = draw.choice(("fixed", "searching", "silent"))
        if kind == "silent":
            return Guesser(0, Pending())
        steps = draw.index(time + 1) if draw.searching else draw.choice((0, time))
        return Guesser(steps, draw(labellings(points)) if kind == "fixed" else None)

    return WitnessRoster(points, tuple(partial(slow_witness, guesser()) for _ in range(count)))


def _wide_roster(draw: Draw) -> WitnessRoster:
    """One candidate, whose only 1 is at its last point."""
    labels = (0,) * draw.towards(0, 300) + (1,)
    return WitnessRoster(len(labels), (partial(slow_witness, Guesser(0, labels)),))


SLOWEST_WITNESS = 6
_UP_TO_FOUR = sized(4, quick=2, proof=4)
_ROSTERS = _rosters(sized(3, proof=2, deep=3), _UP_TO_FOUR, sized(SLOWEST_WITNESS, proof=4))
AnyRoster = Annotated[
    WitnessRoster, large_cases(_ROSTERS.tuned(no_crosshair=COUNTS), _wide_roster, turns=6)
]


@domain(
    "each of the first {blocks} blocks is listed at its own stage below {stages}, or never, and "
    "any other stage s lists block s + 5"
)
def _schedules(draw: Draw, blocks: int, stages: int) -> BlockSchedule:
    chosen: list[int | None] = [None] * len(BLOCKS)
    for k in range(blocks):
        chosen[k] = draw.choice([*(a for a in range(stages) if a not in chosen), None])
        if draw.searching and draw.index(4) == 3:
            chosen[k] = None
    return BlockSchedule(tuple(chosen))


@domain("a point below {points} with either label")
def _runs(draw: Draw, points: int) -> Examples:
    """A search also draws whole blocks of ones, where the learner can fall short."""
    if draw.searching and draw.index(2):
        return [(x, 1) for x in BLOCKS[1 + draw.index(4)]]
    return [(draw.index(points), 1 - draw.index(2))]


def _all_listed_by(draw: Draw, last: int) -> BlockSchedule:
    first = draw.towards(0, last)
    return BlockSchedule(tuple(range(first, first + len(BLOCKS))))


def _one_block_often(draw: Draw) -> list[Examples]:
    """More examples than the sooner tail of a schedule has stages, and fewer than the later."""
    return [[(x, 1) for x in BLOCKS[4]]] * draw.towards(0, 360)


_SOON, _LATER = partial(_all_listed_by, last=1_200), partial(_all_listed_by, last=2_400)
_SCHEDULES = large_cases(_schedules(_FEW, sized(24, quick=2, proof=6, deep=8)), _SOON, _LATER)
_LATE = large_cases(_schedules(_SOME, sized(24, quick=6, proof=12)), _LATER, turns=2)
_EARLY = _schedules(sized(3, quick=2, proof=3), _UP_TO_FOUR)
Schedule = Annotated[BlockSchedule, _SCHEDULES.tuned(no_crosshair=COUNTS)]
LateSchedule = Annotated[BlockSchedule, _LATE.tuned(no_crosshair=COUNTS)]
EarlySchedule = Annotated[BlockSchedule, _EARLY.tuned(no_crosshair=COUNTS, effort=0.5)]
BlockNumber = Annotated[int, integers(1, _UP_TO_FOUR)]
_RUNS = lists(_runs(sized(20, quick=5, proof=6)), max_size=_SOME)
RunsOfExamples = Annotated[list[Examples], large_cases(_RUNS, _one_block_often, turns=3)]
