"""Five classes that separate the notions of computable learning.

- `DiagonalClass` is decidable, and has no computable learner. It is our own form of Delle Rose,
  Kozachinskiy, Rojas and Steifer, COLT 2023, Theorem 15, which diagonalises against witnesses.
- `GapClass` has VC dimension 1, and a larger effective VC dimension. It is our own form of
  Kattermann and Krapp, COLT 2026, Theorem 27.
- The marked pairs have no computable proper agnostic learner. They follow Agarwal, Ananthakrishnan,
  Ben-David, Lechner and Urner, ALT 2020, Theorem 11, with programs in place of formulas.
- The blocks have a computable proper learner, and no computable ERM. They are from Delle Rose,
  Kozachinskiy, Rojas and Steifer, Theorem 14.
- The thresholds on ℚ have a computable ERM, though a real cutoff may not be computable.
"""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from itertools import count
from math import isqrt
from typing import TypeAlias

from compac.kernel import (
    Done,
    EnumerableSet,
    Outcome,
    PartialFunction,
    Pending,
    Rational,
    Row,
    Sample,
    finite_erm,
    pair,
    thresholds,
    unpair,
)
from compac.kernel.errors import require
from compac.theory.attacks import Owed
from compac.theory.discrete import Examples, Listing, Support, best_of
from compac.theory.no_free_lunch import Defeat, Predictions, search_for_defeat

# The diagonal class, which is built against a list of learners.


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
        """Whether a set is a member. This is total, because the marker says how long to run."""
        markers = [x for x in support if x % 2 == 1]
        if len(markers) != 1 or markers[0] < 0:
            return False
        e, fuel = unpair(markers[0] // 2)
        return self.member(e, fuel) == Done(frozenset(support))


# The gap class, which is built against a list of would-be witnesses.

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
    """A list of sets: first ∅, and at 1 + ⟨e,s⟩ what candidate e has forbidden after s steps.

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


# The marked pairs: ∅, and {2n, 2t + 1} whenever stage t of the halting set lists n.


def marked_pair(halting: EnumerableSet, stage: int) -> Support:
    """{2n, 2·stage + 1} if that stage lists n, and otherwise the empty set."""
    require(stage >= 0, "a stage must be 0 or more")
    n = halting.at_stage(stage)
    return Support(() if n is None else (2 * n, 2 * stage + 1))


def in_pair_class(halting: EnumerableSet, support: Support) -> bool:
    """Whether a set is empty or a marked pair. Its marker names the one stage to run."""
    return not support or any(support == marked_pair(halting, x // 2) for x in support if x % 2)


# The blocks: each block with one point left out, and block `sizes(a)` with the marker 2a + 1.

BlockSizes: TypeAlias = Callable[[int], int]
"""A list of positive numbers without repetition. Entry a is the block that 2a + 1 marks."""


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


# The thresholds on ℚ, whose cutoffs may be any reals.


def cutoffs_near(points: Sequence[Rational]) -> list[Rational]:
    """Cutoffs that give these points each labelling that a threshold can. It is never empty."""
    return [Rational(0), *points, *(x - 1 for x in points)]


def best_cutoff(sample: Sample[Rational, int]) -> Rational:
    """A rational cutoff that makes no more mistakes than any real one. Total, on exact points."""
    cutoffs = cutoffs_near([x for x, _ in sample])
    return cutoffs[finite_erm(map(thresholds().hypothesis, cutoffs), sample)]
