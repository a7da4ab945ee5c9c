"""Partial functions, run with fuel.

Fuel counts steps, so a run ends the same way on any machine. A run that halts gives the
function's value, and gives it again with any more fuel. On the function's domain, one does halt.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, NoReturn, TypeAlias, TypeVar

from compac.kernel.errors import natural

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
T_co = TypeVar("T_co", covariant=True)


class _NeitherTrueNorFalse:
    def __bool__(self) -> NoReturn:
        raise TypeError("an outcome is neither true nor false: match it with Done or Pending")


@dataclass(frozen=True)
class Done(_NeitherTrueNorFalse, Generic[T_co]):
    """A run that halted, with its answer."""

    value: T_co


@dataclass(frozen=True, kw_only=True)
class Pending(_NeitherTrueNorFalse):
    """A run that used up its fuel. It says nothing about what more fuel would bring.

    A search gives the `position` of the candidate whose test holds it up, or None if all that it
    tried have failed. A test on a sample gives the first `example` that is undecided. Both count
    from 0, and neither matters to equality.
    """

    position: int | None = field(default=None, compare=False)
    example: int | None = field(default=None, compare=False)

    def __repr__(self) -> str:
        known = [f"{name}={value}" for name, value in vars(self).items() if value is not None]
        return f"Pending({', '.join(known)})"


Outcome: TypeAlias = Done[T_co] | Pending
"""What a run with limited fuel gives."""


@dataclass(frozen=True)
class PartialFunction(Generic[A, B]):
    """A function that may never answer. Call it with an argument and fuel."""

    run: Callable[[A, int], Outcome[B]]

    def __call__(self, argument: A, fuel: int) -> Outcome[B]:
        return self.run(argument, natural(fuel, "fuel"))

    @staticmethod
    def total(function: Callable[[A], B]) -> "PartialFunction[A, B]":
        """A function that always halts, and so needs no fuel."""
        return PartialFunction(lambda argument, _: Done(function(argument)))

    def then(self, after: "PartialFunction[B, C]") -> "PartialFunction[A, C]":
        """The composition: `self`, and then `after`. Each gets the whole fuel."""

        def run(argument: A, fuel: int) -> Outcome[C]:
            first = self(argument, fuel)
            return first if isinstance(first, Pending) else after(first.value, fuel)

        return PartialFunction(run)


def least(test: PartialFunction[int, bool], fuel: int, *, below: int | None = None) -> Outcome[int]:
    """The least n that passes `test`, among the first `fuel` and those `below` a bound.

    A pending test makes the search pending, since with more fuel that n might pass.
    """
    fuel = natural(fuel, "fuel")
    for n in range(fuel if below is None else min(fuel, below)):
        passed = test(n, fuel)
        if isinstance(passed, Pending):
            return Pending(position=n, example=passed.example)
        if passed.value:
            return Done(n)
    return Pending()


def dovetail(family: PartialFunction[int, B], fuel: int) -> Outcome[tuple[int, B]]:
    """Some n on which `family` halts, with its answer, however many others diverge.

    Stage s runs the numbers up to s with fuel s. The stages below `fuel` are run in order.
    """
    for stage in range(natural(fuel, "fuel")):
        for n in range(stage + 1):
            outcome = family(n, stage)
            if isinstance(outcome, Done):
                return Done((n, outcome.value))
    return Pending()
