"""Decidable classes on ℕ that separate the notions of computable learning."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from itertools import count, product
from math import isqrt
from typing import TypeAlias

from compac.kernel import (
    Done,
    EnumerableSet,
    Hypothesis,
    Name,
    Outcome,
    PartialFunction,
    Pending,
    ProgramTable,
    Sample,
    Steps,
    empirical_error,
    pair,
    stall,
    unpair,
)
from compac.kernel.errors import require
from compac.kernel.learning.finite import Row
from compac.theory.attacks import Match, Owed
from compac.theory.computability import Work, finish
from compac.theory.discrete import Examples, Listing, Support, best_of
from compac.theory.no_free_lunch import Defeat, Predictions, search_for_defeat

# A decidable class of VC dimension at most 1, built against a roster of learners.
#
# Source: our own form of Delle Rose, Kozachinskiy, Rojas and Steifer, "Find a witness or shatter"
# (COLT 2023), Theorem 15, which diagonalises against witnesses.


@dataclass(frozen=True)
class RosterEntry:
    """A learner that may not halt, and the sample size that it claims.

    `predict` takes a sample and some points, and gives the labels of those points.
    """

    predict: PartialFunction[tuple[Sample[int, int], Sequence[int]], Row]
    size: int

    def __post_init__(self) -> None:
        require(self.size >= 1, "a learner's sample size must be 1 or more")


@dataclass(frozen=True)
class DiagonalClass:
    """Disjoint finite sets, one for each entry whose search for a defeat ends.

    No total learner on the roster learns it. The theorem's roster has every program and size.
    """

    roster: tuple[RosterEntry, ...]

    def block(self, e: int) -> range:
        """The even numbers that belong to entry e alone: twice as many as it asks examples."""
        start = 4 * sum(entry.size for entry in self.roster[:e])
        return range(start, start + 4 * self.roster[e].size, 2)

    def search(self, e: int, fuel: int) -> Outcome[Defeat]:
        """The first labelling of its block that defeats entry e."""
        if not 0 <= e < len(self.roster):
            return Pending()
        entry, block = self.roster[e], self.block(e)
        on_block: Predictions = PartialFunction(lambda s, left: entry.predict((s, block), left))
        return search_for_defeat(on_block, block, entry.size, fuel)

    def member(self, e: int, fuel: int) -> Outcome[frozenset[int]]:
        """The 1s of the labelling that defeats entry e, and an odd marker of the fuel it took."""
        found = self.search(e, fuel)
        if isinstance(found, Pending):
            return found
        short, needed = -1, fuel  # a marker may name more fuel than `bisect` can index
        while needed - short > 1:
            middle = (short + needed) // 2
            ends = isinstance(self.search(e, middle), Done)
            short, needed = (short, middle) if ends else (middle, needed)
        ones = [x for x, y in zip(self.block(e), found.value.labels, strict=True) if y == 1]
        return Done(frozenset([*ones, 2 * pair(e, needed) + 1]))

    def __contains__(self, support: Set[int]) -> bool:
        """Total, because the marker says how long to run."""
        markers = [x for x in support if x % 2 == 1]
        if len(markers) != 1 or markers[0] < 0:
            return False
        e, fuel = unpair(markers[0] // 2)
        return self.member(e, fuel) == Done(frozenset(support))


# A class of VC dimension 1 that defeats each of some would-be witnesses to a larger one.
#
# That the effective VC dimension can be so far above the VC dimension is due to Kattermann and
# Krapp, COLT 2026. This construction is our own.


def first_misfit(
    erm: Callable[[Examples], Hypothesis[int, int]], points: Sequence[int]
) -> Row | None:
    """The first labelling that an ERM fails to fit, or None if its class shatters the points."""
    for labels in product((0, 1), repeat=len(points)):
        sample = list(zip(points, labels, strict=True))
        if empirical_error(erm(sample), sample) > 0:
            return labels
    return None


WitnessCandidate: TypeAlias = Callable[[Listing, Sequence[int], int], Outcome[Row]]
"""Forbids a labelling of some points. With fuel s it may read the class up to member s."""


@dataclass(frozen=True)
class WitnessRoster:
    """Would-be witnesses that each label `width` points."""

    width: int
    candidates: tuple[WitnessCandidate, ...]

    def __post_init__(self) -> None:
        require(self.width >= 1, "a witness labels 1 point or more")


@dataclass(frozen=True)
class GapClass:
    """Member 0 is empty. Member 1 + ⟨e,s⟩ is what candidate e has forbidden after s steps.

    A candidate with s steps reads no member past s, and each of those gives a candidate fewer
    steps, so the definition is not circular.
    """

    roster: WitnessRoster
    _members: dict[int, Support] = field(default_factory=dict, repr=False, compare=False)

    def block(self, candidate: int) -> range:
        """The points that this candidate, and no other, is asked about."""
        return range(candidate * self.roster.width, (candidate + 1) * self.roster.width)

    def answer_of(self, candidate: int, steps: int) -> Outcome[Row]:
        """The labelling of its block that a candidate forbids within so many steps."""
        if candidate >= len(self.roster.candidates):
            return Pending()
        return self.roster.candidates[candidate](self, self.block(candidate), steps)

    def __call__(self, position: int) -> Support:
        if position > 0 and position not in self._members:
            candidate, steps = unpair(position - 1)
            if isinstance(labels := self.answer_of(candidate, steps), Done):
                labelled = zip(self.block(candidate), labels.value, strict=True)
                self._members[position] = Support(x for x, y in labelled if y == 1)
        return self._members.get(position, Support())

    def refute(self, candidate: int, fuel: int) -> int | Owed:
        """The position of a member that gives the candidate's block the forbidden labels."""
        for steps in range(fuel + 1):
            if isinstance(self.answer_of(candidate, steps), Done):
                return 1 + pair(candidate, steps)
        return Owed(f"the points {list(self.block(candidate))}", "a witness is total")


# The marked pairs: a decidable class with no computable proper agnostic learner.
#
# It holds the empty set, and {2n, 2t + 1} whenever stage t of the halting set lists n. After
# Agarwal, Ananthakrishnan, Ben-David, Lechner and Urner, "On Learnability with Computable
# Learners", ALT 2020, Theorem 11, with programs in place of formulas.

PairLearner: TypeAlias = Callable[[ProgramTable, Examples], Work[Support]]
"""A would-be proper learner of the marked pairs of a table's programs."""


def marked_pair(halting: EnumerableSet, stage: int) -> Support:
    """{2n, 2·stage + 1} if that stage lists n, and otherwise the empty set."""
    require(stage >= 0, "a stage must be 0 or more")
    n = halting.at_stage(stage)
    return Support(() if n is None else (2 * n, 2 * stage + 1))


def in_pair_class(halting: EnumerableSet, support: Support) -> bool:
    """Whether a set is empty or a marked pair. Its marker names the one stage to run."""
    return not support or any(support == marked_pair(halting, x // 2) for x in support if x % 2)


def marked_pair_witness(halting: EnumerableSet, x: int, y: int) -> tuple[int, int]:
    """A labelling of two points that no member gives. A member's two points never part."""
    require(x != y, "the two points must differ")
    return (1, 0) if in_pair_class(halting, Support((x, y))) else (1, 1)


def marked_pair_erm(
    halting: EnumerableSet, halts: Callable[[int], bool], sample: Examples
) -> Support:
    """An ERM. Only the members that meet the sample matter, and an oracle says which to await."""
    stages = [x // 2 for x, _ in sample if x % 2]
    for n in {x // 2 for x, _ in sample if x % 2 == 0 and halts(x // 2)}:
        stages.append(next(t for t in count() if halting.at_stage(t) == n))
    return best_of([Support(), *(marked_pair(halting, t) for t in stages)], sample)


@dataclass(frozen=True)
class PairEvidence:
    """On copies of (2·program, 1), the learner's output is improper or else has error 1."""

    program: int
    output: Support
    improper: bool


def marked_pair_attack(
    learner: PairLearner, table: ProgramTable, match: Match
) -> PairEvidence | Owed:
    """Add the program that halts just when the learner leaves out its number."""

    def contrary(own: int, _: int) -> Steps:
        output = yield from learner(table, [(2 * own, 1)] * match.size)
        return (yield from stall()) if 2 * own in output else 0

    n = table.add(contrary)
    match.say(f"Program {n} shows the learner {match.size} copies of ({2 * n}, 1).")
    output = finish(learner(table, [(2 * n, 1)] * match.size), match.fuel)
    if isinstance(output, Pending):
        return Owed(f"{match.size} copies of ({2 * n}, 1)", "it must halt on every sample")
    improper = 2 * n in output.value
    match.say(f"The learner outputs {sorted(output.value)}.")
    match.say(
        f"So the program loops, no member contains {2 * n}, and the output is improper."
        if improper
        else "So the program halts, some member has error 0, and the output has error 1."
    )
    return PairEvidence(n, output.value, improper)


# Punctured and marked blocks: a class with a computable proper learner, and no computable ERM.
#
# It holds each block with one point left out, and block `sizes(a)` with the marker 2a + 1. From
# Delle Rose, Kozachinskiy, Rojas and Steifer, "Find a witness or shatter", COLT 2023, Theorem 14.

BlockSizes: TypeAlias = Callable[[int], int]
"""A list of positive numbers without repetition. Entry a is the block that 2a + 1 marks."""

BlockErm: TypeAlias = Callable[[BlockSizes, Examples, int], Outcome[Support]]
"""A would-be ERM for the class of any such list. It takes fuel."""


def even_block(size: int) -> range:
    """The even numbers, cut into blocks of 1, 2, 3, ... points."""
    require(size >= 1, "a block has 1 point or more")
    return range(size * (size - 1), size * (size + 1), 2)


def marked_block(sizes: BlockSizes, stage: int) -> Support:
    """The block that a stage lists, with that stage's marker."""
    return Support((*even_block(sizes(stage)), 2 * stage + 1))


def block_punctures(size: int) -> list[Support]:
    """The block with each one point left out. For the first block that is the empty set."""
    block = even_block(size)
    return [Support(x for x in block if x != hole) for hole in block]


def in_block_class(sizes: BlockSizes, support: Support) -> bool:
    """Whether a set is a member. A marker names the one entry of the list to compute."""
    markers = [x for x in support if x % 2]
    if markers:
        return support == marked_block(sizes, markers[0] // 2)
    return support < set(even_block(len(support) + 1))


def _blocks_met(sample: Examples) -> list[int]:
    require(all(x >= 0 for x, _ in sample), "points must be 0 or more")
    return sorted({(isqrt(4 * x + 1) + 1) // 2 for x, _ in sample if x % 2 == 0})


def best_block_by(sizes: BlockSizes, sample: Examples, stage: int) -> Support:
    """The best of the punctured blocks, and of the marked ones listed by some stage.

    A member that meets no example does as well as the empty set, which stands for them all.
    """
    met, points = _blocks_met(sample), dict(sample)
    stages = [a for a in range(stage + 1) if sizes(a) in met or 2 * a + 1 in points]
    punctured = [h for size in met for h in block_punctures(size)]
    return best_of([Support(), *punctured, *(marked_block(sizes, a) for a in stages)], sample)


def asymptotic_block_erm(sizes: BlockSizes, sample: Examples) -> Support:
    """The proper learner. It reads the list as far as the sample's size and its greatest point."""
    return best_block_by(sizes, sample, max([len(sample), *dict(sample)]))


def exact_block_erm(sizes: BlockSizes, listed: Callable[[int], bool], sample: Examples) -> Support:
    """An ERM. An oracle says which of the sample's blocks are listed, and so worth waiting for."""
    awaited = filter(listed, _blocks_met(sample))
    stages = [next(a for a in count() if sizes(a) == size) for size in awaited]
    return best_block_by(sizes, sample, max([0, *dict(sample), *stages]))


@dataclass(frozen=True)
class BlockSchedule:
    """A list that has block k at `stages[k - 1]`, or never if that is None.

    Each other stage lists a block beyond these.
    """

    stages: tuple[int | None, ...]

    def __call__(self, stage: int) -> int:
        return 1 + (self.stages.index(stage) if stage in self.stages else len(self.stages) + stage)

    def lists(self, size: int) -> bool:
        """The oracle: whether any stage lists this block."""
        if size <= len(self.stages):
            return self.stages[size - 1] is not None
        return size - 1 - len(self.stages) not in self.stages


def block_erm_attack(erm: BlockErm, size: int, match: Match) -> BlockSchedule | Owed:
    """A list on which the ERM fails: it has the block just when the ERM did not fit it."""
    block, never = even_block(size), BlockSchedule((None,) * size)
    shown = Name(never)  # a name records how far it was read
    output = erm(shown, [(x, 1) for x in block], match.fuel)
    if isinstance(output, Pending):
        return Owed(f"block {size} labelled 1, and never listed", "an ERM is total")
    match.say(f"It reads the list up to stage {shown.use}, and outputs {sorted(output.value)}.")
    if output.value.issuperset(block):
        match.say(f"So block {size} is never listed, and the output is outside the class.")
        return never
    match.say(f"So stage {shown.use + 1} lists block {size}, and a member beats the output.")
    return BlockSchedule((*never.stages[1:], shown.use + 1))
