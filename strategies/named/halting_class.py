"""Blocks, fates, machines and would-be proper learners, for the halting class."""

from functools import partial
from typing import Annotated

from compac.claims.domains import aspect, large_cases
from compac.kernel import HALT, Machine, Move, Pending
from compac.strategies import (
    Domain,
    Draw,
    booleans,
    domain,
    indices,
    integers,
    lists,
    sampled_from,
    sized,
    tuples,
)
from compac.strategies.candidates.guessers import FATES, Guesser, guessers, simulating_learner
from compac.strategies.named.numbers import listed
from compac.strategies.named.outsize import near
from compac.strategies.reasons import HASHED, WHOLE_TABLE
from compac.strategies.reference.machines import SLOWEST
from compac.theory.adversaries.proper_learner import Candidate


@domain("any naturals i and x < y")
def _index_and_points(draw: Draw) -> tuple[int, int, int]:
    i = draw.integer(0)
    if not draw.searching:
        x = draw.integer(0)
        return i, x, draw.integer(x + 1)
    x = max(2 * i + draw.integer(-2, 1), 0)
    return i, x, x + draw.integer(1, 3)


def _from_a_far_block(draw: Draw) -> tuple[int, int, int]:
    i = draw.towards(1, 2**1_100)
    inside = aspect(draw, "in the block", "across two") == "in the block"
    return (i, 2 * i, 2 * i + 1) if inside else (i, 2 * i - 2, 2 * i)


IndexAndTwoPoints = Annotated[
    tuple[int, int, int], large_cases(_index_and_points(), _from_a_far_block)
]

_FATES = lists(indices(1), min_size=2, max_size=sized(12, quick=5, proof=8, deep=12))
_FEW_FATES = lists(indices(1), min_size=2, max_size=sized(4, quick=3, proof=5, deep=6))
Fates = Annotated[list[int], _FATES.tuned(no_crosshair=HASHED)]
"""For each of the first two or more programs, 1 if it halts and 0 if it doesn't."""
FewFates = Annotated[list[int], _FEW_FATES.tuned(no_crosshair=HASHED, effort=0.5)]

Block = Annotated[int, indices(sized(50, proof=0, large=2**1_100))]
BlockCount = Annotated[int, listed(1, sized(10, quick=4, proof=10, deep=30), effort=0.3)]


@domain("weights up to {most} on 2i, on 2i + 1 and on 2i + 2, or 0, 0, 1 if the first two are 0")
def _block_weights(draw: Draw, most: int) -> tuple[int, int, int]:
    even, odd = draw.index(most + 1), draw.index(most + 1)
    return even, odd, draw.index(most + 1) if even + odd > 0 else 1


ThreeWeights = Annotated[
    tuple[int, int, int], _block_weights(sized(6, quick=1, proof=3, deep=6, large=2**70))
]


@domain("any natural number")
def _crowded_naturals(draw: Draw) -> int:
    return draw.integer(0, 5 if draw.searching else None)


_FAR = 2**64 + 1  # a block whose points are all the same double as its neighbours'


def _positives_last(draw: Draw) -> list[tuple[int, int]]:
    """The best hypothesis is the whole of the far block, but only by the last example."""
    filler = [(2 * _FAR + 2, 0)] * draw.towards(0, 1_300)
    return [*filler, (2 * _FAR, 1), (2 * _FAR + 1, 1)]


_EXAMPLES = tuples(_crowded_naturals(), sampled_from((1, 0), "either label"))
_SAMPLES = lists(_EXAMPLES, max_size=sized(9, quick=1, proof=2, deep=3))
CrowdedNatural = Annotated[
    int, large_cases(_crowded_naturals(), lambda _: _FAR, lambda _: _FAR + 1)
]
"""Any natural number in a proof. A search keeps to three blocks, so that points meet."""
SampleOfNaturals = Annotated[list[tuple[int, int]], large_cases(_SAMPLES, _positives_last)]

_NEEDED = integers(1, sized(6, quick=2, proof=5, deep=20))
_TRIED = indices(sized(12, quick=2, proof=6, deep=20))
ExamplesNeeded = Annotated[int, large_cases(_NEEDED, near(1_200), turns=3)]
ExamplesTried = Annotated[int, large_cases(_TRIED, near(1_400, 0))]


@domain("every {states}-state, 2-symbol machine that shares its first {fixed} moves with {best!s}")
def _machines(draw: Draw, states: int, fixed: int, best: Machine) -> Machine:
    """Few machines run for long, so a search favours the slowest and its neighbours."""
    moves = [move for row in best.rows for move in row]
    if draw.searching:
        fixed = draw.choice((0, 0, len(moves) - 1, len(moves)))
    for place in range(fixed, len(moves)):
        state, action = divmod(draw.index(4 * states + 4), 4)
        moves[place] = Move(action // 2, 2 * (action % 2) - 1, state + HALT)
    return Machine(tuple(zip(moves[::2], moves[1::2], strict=True)))


_TWO_STATES = _machines(2, sized(0, quick=2, proof=0), SLOWEST[2])
_THREE_STATES = _machines(3, sized(0, quick=5, proof=4, deep=1), SLOWEST[3])
TwoStateMachine = Annotated[Machine, _TWO_STATES.tuned(no_crosshair=WHOLE_TABLE)]
ThreeStateMachine = Annotated[Machine, _THREE_STATES.tuned(no_crosshair=WHOLE_TABLE)]


@domain(
    "a learner that {guessers}, in training or in predicting; it needs 1 or 2 examples, and claims "
    "a size up to {size}"
)
def _learners(
    draw: Draw, guessers: Domain[Guesser[bool | Pending]], size: int
) -> tuple[Candidate, int]:
    guesser, lazy, needs = draw(guessers), draw(booleans()), 1 + draw.index(2)
    return partial(simulating_learner, guesser, lazy=lazy, needs=needs), draw.towards(0, size)


_STEPS, _MORE = sized(300, quick=1, proof=6, large=10_000), sized(20, quick=1, proof=2, large=2)
SIMULATING_LEARNERS = _learners(
    guessers(FATES, "guesses either fate or waits", steps=_STEPS, more=_MORE),
    sized(9, quick=2, proof=4, large=1_300),
).tuned(no_crosshair="the adversary writes its numbers into prose")
