"""Classifiers of named reals: one that waits until it is sure, and a way to make one guess."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from compac.kernel import Done, Name, Pending, Rational, compare

Asked = ParamSpec("Asked")
Said = TypeVar("Said")


def is_above(x: Name[Rational], cutoff: Name[Rational], fuel: int) -> int | Pending:
    """1 if x is above the cutoff and 0 if it is below, or pending until the order is certain."""
    side = compare(x, cutoff, fuel)
    return int(side.value == 1) if isinstance(side, Done) else side


def silence_as_0(candidate: Callable[Asked, Said | Pending]) -> Callable[Asked, Said | int]:
    """The candidate that says 0 wherever this one is still pending."""

    def hasty(*asked: Asked.args, **named: Asked.kwargs) -> Said | int:
        said = candidate(*asked, **named)
        return 0 if isinstance(said, Pending) else said

    return hasty
