"""Properly learnable, but with no computable sample function.

Statement: cut the even numbers into blocks $I_k$ of $k$ points, and let $f$ be a computable list of
an undecidable set of positive numbers, without repetition. Let $H$ hold each block with one point
left out, and each $I_{f(a)}$ with the marker $2a+1$. Then $H$ is decidable and has VC dimension 2.
On $m$ examples a computable proper learner makes at most $m/k$ mistakes more than the best member,
where $k$ is the least $f(a)$ with $a > m$, so it learns $H$ agnostically. But $H$ has no ERM that
is computable on all samples, and so no total computable proper agnostic learner of $H$ has a
computable sample function.

A class on $ℕ$ with two labels has a total computable proper agnostic learner if and only if it has
finite VC dimension and a computable asymptotic ERM: one whose mistakes on $m$ examples exceed the
best member's by a share that tends to 0 with $m$, uniformly in the sample.

Why: a marked block that the learner has not yet seen listed is nearly matched by the same block
without its least sampled point. Blocks listed late are large, at a rate that can't be computed.
The sample that labels all of $I_k$ with 1 is realizable just when $f$ lists $k$.

Not checked: blocks past the fourth, or for membership and the dimension past the third; either
direction of the equivalence with an asymptotic ERM, and so that the learner learns; that a sample
function would give an ERM. The adversary meets only the would-be ERMs below, one at a time, which
read $f$ as a black box; that one $f$ defeats every program rests on the reduction.

Source: Delle Rose, Kozachinskiy, Rojas and Steifer, COLT 2023, Theorem 14 and Proposition 13, in
finite form. They bound the dimension by 3; its exact value and the adversary are our own
derivation.

Uses: strong_learner_gives_erm, halting_undecidable

Contrasts with: no_proper_agnostic_learner, sample_function_noncomputable
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal, TypeAlias

from compac.claims import claim, telling
from compac.kernel import Done, FiniteClass, Name, Outcome, Pending
from compac.strategies import Draw, counts, domain, lists, sized
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory import Support, asymptotic_block_erm, erm_by_resampling, in_block_class
from compac.theory.discrete import Examples
from compac.theory.separations import BlockSizes, best_block_by, exact_block_erm

BLOCKS = {1: (0,), 2: (2, 4), 3: (6, 8, 10), 4: (12, 14, 16, 18)}


@dataclass(frozen=True)
class Schedule:
    """A list f that has k at `stages[k - 1]`, or never if that is None. Each other stage lists a
    number beyond these."""

    stages: tuple[int | None, ...]

    def __call__(self, stage: int) -> int:
        return 1 + (self.stages.index(stage) if stage in self.stages else len(self.stages) + stage)


def members(f: Schedule) -> list[Support]:
    """The class, cut down to the four blocks, the first ten markers and the scheduled ones."""
    stages = {*range(10), *(a for a in f.stages if a is not None)}
    punctured = [Support(set(block) - {x}) for block in BLOCKS.values() for x in block]
    return punctured + [Support((*BLOCKS.get(f(a), ()), 2 * a + 1)) for a in stages]


# No computable ERM. A `Support` is a finite set as a hypothesis, and `in_block_class` tests for H.

Erm: TypeAlias = Callable[[BlockSizes, Examples, int], Outcome[Support]]
"""A would-be ERM, which is given the list f, a sample and fuel."""


def fooling_schedule(erm: Erm, k: int, fuel: int) -> Schedule | Pending:
    """A list that has k just if the ERM does not fit block k, and then later than it looked."""
    never = Schedule((None,) * k)
    shown = Name(never)  # a name's `use` is how far it was read
    output = erm(shown, [(x, 1) for x in BLOCKS[k]], fuel)
    if isinstance(output, Pending):
        return output
    if output.value.issuperset(BLOCKS[k]):
        return never
    return Schedule((*never.stages[1:], shown.use + 1))


@dataclass(frozen=True)
class ImpatientErm:
    """Reads some stages of f, in search of a perfect fit to a sample on one block. Failing that, it
    outputs the best that it saw, or the whole block with no marker or the next one, or it waits.

    With "resampling" it is the ERM that the learner would give if a sample size of 1 or 2 sufficed:
    its best output on the sequences of so many examples. `best_block_by` gives the best of the
    punctured blocks, and the marked ones that are listed by some stage.
    """

    stages: Annotated[int, counts(0, sized(19, proof=11, large=2_400))]  # a few cases go to 2,400
    fallback: Literal["best seen", "resampling", "no marker", "next marker", "it waits"]

    def __call__(self, f: BlockSizes, sample: Examples, fuel: int) -> Outcome[Support]:
        if self.fallback == "resampling":
            learn, size = partial(asymptotic_block_erm, f), 1 + self.stages % 2
            return Done(erm_by_resampling(learn, lambda _, __: size, sample))
        best = best_block_by(f, sample, fuel if self.fallback == "it waits" else self.stages)
        if self.fallback == "best seen" or mistakes(best, sample) == 0:
            return Done(best)
        if self.fallback == "it waits":
            return Pending()
        marker = [2 * self.stages + 3] if self.fallback == "next marker" else []
        return Done(Support([*dict(sample), *marker]))


@claim(of=fooling_schedule, main=True)
def erm_is_improper_or_beaten(
    adversary: Callable[[Erm, int, int], Schedule | Pending],
    erm: ImpatientErm,
    k: Annotated[int, counts(1, 4)],
) -> None:
    """On the adversary's list and block $k$ labelled 1, a would-be ERM outputs no member, or some
    member does better. One that waits for the block to be listed never answers."""
    sample, fuel = [(x, 1) for x in BLOCKS[k]], 80 + erm.stages
    f = adversary(erm, k, fuel)
    assert isinstance(f, Pending) == (erm.fallback == "it waits")
    if isinstance(f, Pending):
        return
    output = erm(f, sample, fuel)
    assert isinstance(output, Done)
    # Either it does worse than the best member, or better, which no member can.
    assert mistakes(output.value, sample) != fewest_mistakes(members(f), sample)


@erm_is_improper_or_beaten.control
def always_lists_the_block(erm: Erm, k: int, fuel: int) -> Schedule | Pending:
    """Lists the block just after the last entry read, which rewards a guess at its marker."""
    shown = Name(Schedule((None,) * k))
    output = erm(shown, [(x, 1) for x in BLOCKS[k]], fuel)
    return output if isinstance(output, Pending) else Schedule((*[None] * (k - 1), shown.use + 1))


@domain(
    "each of the first {blocks} blocks is listed at its own stage below {stages}, or never, and "
    "any other stage s lists block s + 5"
)
def schedules(draw: Draw, blocks: int, stages: int) -> Schedule:
    chosen: list[int | None] = [None] * len(BLOCKS)
    for k in range(blocks):
        if not (draw.searching and draw.index(4) == 3):
            chosen[k] = draw.choice([*(a for a in range(stages) if a not in chosen), None])
    return Schedule(tuple(chosen))


@claim(of=exact_block_erm, main=True)
def exact_erm_decides_listing(
    erm: Callable[[BlockSizes, Callable[[int], bool], Examples], Support],
    f: Annotated[Schedule, schedules(blocks=sized(4, proof=2), stages=sized(24, proof=12))],
    k: Annotated[int, counts(1, 4)],
) -> None:
    """An exact ERM, which has an oracle for the listed set, fits block $k$ labelled 1 just when $f$
    lists $k$. The learner misses one point of it, unless $f$ lists $k$ by the stage
    that is the greater of $k$ and the block's last point."""
    sample, stage = [(x, 1) for x in BLOCKS[k]], f.stages[k - 1]
    output = erm(f, lambda block: f.stages[block - 1] is not None, sample)
    assert in_block_class(f, output)
    assert mistakes(output, sample) == (1 if stage is None else 0)
    in_time = stage is not None and stage <= max(k, *BLOCKS[k])
    assert mistakes(asymptotic_block_erm(f, sample), sample) == (0 if in_time else 1)


@exact_erm_decides_listing.control
def the_learner_itself(f: BlockSizes, _: Callable[[int], bool], sample: Examples) -> Support:
    """Takes the asymptotic ERM for an exact one."""
    return asymptotic_block_erm(f, sample)


# The learner, and the class.


@domain("a point below {points} with either label")
def sample_parts(draw: Draw, points: int) -> Examples:
    """A search also draws whole blocks of ones, where the learner can fall short."""
    if draw.searching and draw.index(2):
        return [(x, 1) for x in BLOCKS[1 + draw.index(4)]]
    return [(draw.index(points), 1 - draw.index(2))]


@claim(of=asymptotic_block_erm, main=True)
def learner_is_asymptotic_erm(
    learn: Callable[[BlockSizes, Examples], Support],
    f: Annotated[Schedule, schedules(blocks=sized(4, proof=2), stages=sized(24, proof=6))],
    parts: Annotated[
        list[Examples], lists(sample_parts(sized(20, proof=6)), max_size=sized(4, proof=2))
    ],
) -> None:
    """On $m$ examples the learner outputs a member with at most $m/k$ mistakes more than the best,
    where $k$ is the smallest block listed after stage $m$. The sample is the `parts`, joined, and
    the learner takes the best member listed by stage $m$, or by the greatest point if later."""
    sample = [example for part in parts for example in part]
    output, m = learn(f, sample), len(sample)
    best = fewest_mistakes(members(f), sample)
    k = min(f(a) for a in (m + 1, *f.stages) if a is not None and a > m)
    telling(best < mistakes(Support(), sample))
    assert in_block_class(f, output)
    assert 0 <= (mistakes(output, sample) - best) * k <= m


@learner_is_asymptotic_erm.control
def reads_no_further_on_more_data(f: BlockSizes, sample: Examples) -> Support:
    """Reads the list only as far as the greatest point, so repeating a sample never helps."""
    return best_block_by(f, sample, max(dict(sample), default=0))


@claim(of=in_block_class, main=True, no_crosshair="it hashes sets of points")
def class_is_decidable_of_dimension_two(
    is_member: Callable[[BlockSizes, Support], bool],
    f: Annotated[Schedule, schedules(blocks=3, stages=4)],
) -> None:
    """The test for membership is right on the first three blocks, with up to one point off and any
    early marker. On the points up to 10 the class has VC dimension 2."""
    cls = members(f)
    for block in (set(BLOCKS[k]) for k in (1, 2, 3)):
        for evens in [block, *(block ^ {x} for x in range(0, 12, 2))]:
            for near in (Support(evens | odd) for odd in (set(), {1}, {3}, {5}, {7}, {1, 3})):
                # A lone marker is only what is left of a member whose block lies further out.
                is_lone_marker = bool(near) and not evens
                assert is_member(f, near) == (near in cls and not is_lone_marker)
    assert FiniteClass.of(cls, range(11)).vc_dimension() == 2


@class_is_decidable_of_dimension_two.control
def trusts_any_marker(f: BlockSizes, support: Support) -> bool:
    """Checks that a whole block has one marker, and not that it is the right one."""
    evens = tuple(sorted(x for x in support if x % 2 == 0))
    if len(support) == len(evens) + 1:
        return evens in BLOCKS.values()
    return in_block_class(f, support)
