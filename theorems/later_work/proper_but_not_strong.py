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

Checked: the adversary, against generated ERMs and learners with a claimed sample size; the bound on
mistakes, and that it is attained; the reduction, with an oracle; membership and the dimension. The
lists put the first four blocks at early stages, at none, or after thousands.

Not checked: larger blocks, and either direction of the equivalence with an asymptotic ERM. The
adversary meets one candidate at a time, which reads $f$ as a black box; that one $f$ defeats them
all rests on the reduction.

Source: Delle Rose, Kozachinskiy, Rojas and Steifer, "Find a witness or shatter: the landscape
of computable PAC learning", COLT 2023 (PMLR 195), Theorem 14 and Proposition 13, in finite
form. They bound the dimension by 3; its exact value and the adversary are our own derivation.

Uses: strong_learner_gives_erm, halting_undecidable

Contrasts with: no_proper_agnostic_learner, sample_function_noncomputable

Claims by sentence:
  "is decidable and has VC dimension 2": the_class_is_decidable_with_dimension_two
  "mistakes more than the best member": the_learner_is_an_asymptotic_erm
  "has no ERM that is computable": every_total_erm_is_improper_or_beaten,
    an_exact_erm_decides_what_is_listed
"""

from collections.abc import Callable, Iterator
from functools import partial

from compac.claims import Match, Owed, claim, telling
from compac.kernel import Done, FiniteClass, Name, Pending
from compac.strategies.candidates.agnostic import block_erm
from compac.strategies.candidates.guessers import Guesser
from compac.strategies.named.agnostic import (
    BlockGuesser,
    BlockNumber,
    EarlySchedule,
    LateSchedule,
    RunsOfExamples,
    Schedule,
    ample_fuel,
)
from compac.strategies.reference.blocks import BLOCKS, block_traces
from compac.strategies.reference.mistakes import fewest_mistakes, mistakes
from compac.theory.discrete import Examples, Support, best_of
from compac.theory.separations import (
    BlockErm,
    BlockSchedule,
    BlockSizes,
    asymptotic_block_erm,
    best_block_by,
    block_erm_attack,
    block_punctures,
    even_block,
    exact_block_erm,
    in_block_class,
    marked_block,
)


@claim(of=block_erm_attack)
def every_total_erm_is_improper_or_beaten(
    adversary: Callable[[BlockErm, int, Match], BlockSchedule | Owed],
    erm: BlockGuesser,
    k: BlockNumber,
) -> None:
    """On the adversary's list and block $k$ labelled 1, a would-be ERM outputs no member, or some
    member does better. One that waits for the block to be listed owes an answer."""
    candidate, sample = partial(block_erm, erm), [(x, 1) for x in BLOCKS[k]]
    sizes = adversary(candidate, k, Match(fuel=ample_fuel(erm)))
    assert isinstance(sizes, Owed) == isinstance(erm.guess, Pending)
    if isinstance(sizes, Owed):
        return
    output = candidate(sizes, sample, ample_fuel(erm))
    assert isinstance(output, Done)
    # Either it does worse than the best member, or better, which no member can.
    assert mistakes(output.value, sample) != fewest_mistakes(block_traces(sizes), sample)


@every_total_erm_is_improper_or_beaten.control
def always_lists_the_block(erm: BlockErm, size: int, match: Match) -> BlockSchedule | Owed:
    """Lists the block just after the last entry read, which rewards a guess at its marker."""
    shown = Name(BlockSchedule((None,) * size))
    if isinstance(erm(shown, [(x, 1) for x in even_block(size)], match.fuel), Pending):
        return Owed(f"block {size} labelled 1", "an ERM is total")
    return BlockSchedule((None,) * (size - 1) + (shown.use + 1,))


@claim(of=asymptotic_block_erm)
def the_learner_is_an_asymptotic_erm(
    learn: Callable[[BlockSizes, Examples], Support], sizes: Schedule, runs: RunsOfExamples
) -> None:
    """On $m$ examples the learner outputs a member with at most $m/k$ mistakes more than the best,
    where $k$ is the smallest block listed after stage $m$."""
    sample = [example for run in runs for example in run]
    output, m = learn(sizes, sample), len(sample)
    best = fewest_mistakes(block_traces(sizes), sample)
    k = min(sizes(a) for a in (m + 1, *sizes.stages) if a is not None and a > m)
    telling(best < mistakes(Support(), sample))
    assert in_block_class(sizes, output)
    assert 0 <= (mistakes(output, sample) - best) * k <= m


@the_learner_is_an_asymptotic_erm.control
def omits_the_punctured_blocks(sizes: BlockSizes, sample: Examples) -> Support:
    """Falls back on the empty set, which misses every point of a block that is listed late."""
    stages = range(max([len(sample), *dict(sample)]) + 1)
    return best_of([Support(), *(marked_block(sizes, a) for a in stages)], sample)


@the_learner_is_an_asymptotic_erm.control
def reads_no_further_on_more_data(sizes: BlockSizes, sample: Examples) -> Support:
    """Reads the list only as far as the greatest point, so repeating a sample never helps."""
    return best_block_by(sizes, sample, max(dict(sample), default=0))


@claim(of=exact_block_erm)
def an_exact_erm_decides_what_is_listed(
    erm: Callable[[BlockSizes, Callable[[int], bool], Examples], Support],
    sizes: LateSchedule,
    k: BlockNumber,
) -> None:
    """An exact ERM fits block $k$, all ones, just when that block is listed. The learner misses
    exactly one point of a block that is listed late or never, and none of one listed in time."""
    sample, stage = [(x, 1) for x in BLOCKS[k]], sizes.stages[k - 1]
    output = erm(sizes, sizes.lists, sample)
    assert in_block_class(sizes, output)
    assert mistakes(output, sample) == (1 if stage is None else 0)
    in_time = stage is not None and stage <= max(k, *BLOCKS[k])
    assert mistakes(asymptotic_block_erm(sizes, sample), sample) == (0 if in_time else 1)


@an_exact_erm_decides_what_is_listed.control
def the_learner_itself(sizes: BlockSizes, _: Callable[[int], bool], sample: Examples) -> Support:
    """Takes the asymptotic ERM for an exact one."""
    return asymptotic_block_erm(sizes, sample)


@claim(of=in_block_class)
def the_class_is_decidable_with_dimension_two(
    member: Callable[[BlockSizes, Support], bool], sizes: EarlySchedule
) -> None:
    """The test for membership is right on the first three blocks, with up to one point off and any
    early marker. On the points up to 10 the class has VC dimension 2."""
    traces = block_traces(sizes)  # the members, cut down to four blocks and the early markers
    for whole in (set(BLOCKS[k]) for k in (1, 2, 3)):
        for evens in [whole, *(whole ^ {x} for x in range(0, 12, 2))]:
            for near in (Support(evens | odd) for odd in (set(), {1}, {3}, {5}, {7}, {1, 3})):
                # A lone marker is only the trace of a member, whose block lies further out.
                assert member(sizes, near) == (near in traces and (bool(evens) or not near))
    assert FiniteClass.of(traces, range(11)).vc_dimension() == 2


@the_class_is_decidable_with_dimension_two.control
def trusts_any_marker(sizes: BlockSizes, support: Support) -> bool:
    """Checks that a whole block has one marker, and not that it is the right one."""
    evens = {x for x in support if x % 2 == 0}
    if len(support) == len(evens) + 1:
        return bool(evens) and evens == set(even_block(len(evens)))
    return support in block_punctures(len(support) + 1)


def trace() -> Iterator[str]:
    for guess in ("best seen", "guessed marker"):
        moves = [f"An ERM that falls back on the {guess} is shown block 2 with the label 1."]
        block_erm_attack(partial(block_erm, Guesser(5, guess)), 2, Match(say=moves.append))
        yield from moves
