"""Decidable and computably enumerable sets of natural numbers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from compac.kernel.computability.enumerations import unpair
from compac.kernel.computability.fuel import Done, Outcome, PartialFunction, least
from compac.kernel.errors import natural


@dataclass(frozen=True)
class EnumerableSet:
    """A c.e. set. Each stage lists a member or None, so the empty set is no exception."""

    at_stage: Callable[[int], int | None]

    def listed(self, stages: int) -> list[int]:
        """What the first `stages` stages list, in order."""
        stages = natural(stages, "the number of stages")
        return [n for n in map(self.at_stage, range(stages)) if n is not None]

    def confirm(self, n: int, fuel: int) -> Outcome[int]:
        """The stage that lists n. For a number outside the set this is pending for ever."""
        return least(PartialFunction.total(lambda stage: self.at_stage(stage) == n), fuel)

    @staticmethod
    def domain_of(function: PartialFunction[int, int]) -> "EnumerableSet":
        """The numbers on which `function` halts, without repetition.

        Stage `pair(n, s)` lists n if s is the least fuel with which it halts there.
        """

        def at_stage(stage: int) -> int | None:
            n, fuel = unpair(stage)
            halted_sooner = fuel > 0 and isinstance(function(n, fuel - 1), Done)
            return n if isinstance(function(n, fuel), Done) and not halted_sooner else None

        return EnumerableSet(at_stage)


@dataclass(frozen=True)
class DecidableSet:
    """A set whose characteristic function always halts."""

    decide: Callable[[int], bool]

    def __contains__(self, n: int) -> bool:
        return self.decide(n)

    @staticmethod
    def finite(members: Iterable[int]) -> "DecidableSet":
        """The set with these members written into its program."""
        kept = tuple(members)
        return DecidableSet(lambda n: n in kept)

    def enumerated(self) -> EnumerableSet:
        """The same set as a c.e. one: stage n lists n if it is a member."""
        return EnumerableSet(lambda n: n if self.decide(n) else None)
