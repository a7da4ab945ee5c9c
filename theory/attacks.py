"""The terms on which an adversary meets a candidate, and the two ways in which that ends."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import TypeAlias, TypeVar

from compac.kernel import InvalidArgument, Pending

# The terms on which an adversary meets a candidate, and the two ways in which that ends.
#
# An adversary never says that a candidate passed. It shows the candidate wrong, or points to a
# question that it was bound to answer and didn't.

C = TypeVar("C")

Json: TypeAlias = "bool | int | str | Sequence[Json] | Mapping[str, Json] | None"


def _is_json(value: object) -> bool:
    if isinstance(value, Mapping):
        return all(isinstance(key, str) and _is_json(item) for key, item in value.items())
    if isinstance(value, (list, tuple)):
        return all(map(_is_json, value))
    return value is None or isinstance(value, (int, str))


@dataclass(frozen=True)
class Refuted:
    """The candidate is wrong. `facts` are for a checker, and `explanation` for a person."""

    facts: Mapping[str, Json]
    explanation: str

    def __post_init__(self) -> None:
        if not (isinstance(self.facts, dict) and _is_json(self.facts)):
            raise TypeError("facts are a dict of ints, bools, text and lists: write str(rational)")


@dataclass(frozen=True)
class Owed:
    """The candidate must answer on `input`, and has not. `why` says why it must."""

    input: str
    why: str


def _silent(_: str) -> None:
    """Nobody is following the moves."""


@dataclass(frozen=True)
class Match:
    """The terms of one attack.

    `size` is the sample size, or the mistake bound, that the candidate claims. `fuel` is how far
    the adversary itself goes, and `say` is told each of its moves.
    """

    size: int = 2
    fuel: int = 1000
    say: Callable[[str], None] = _silent


Adversary: TypeAlias = Callable[[C, Match], Refuted | Owed]


def as_label(answer: object, asked: Callable[[], str], why: str) -> int | Owed:
    """A candidate's answer as 0 or 1. `asked` describes the input, and `why` the duty to answer."""
    if isinstance(answer, Pending):
        return Owed(asked(), why)
    if not isinstance(answer, (int, Integral)) or answer not in (0, 1):
        raise InvalidArgument(f"on {asked()} the answer was {answer!r:.80}, and not 0 or 1")
    return 1 if answer else 0


# Grammar for the sentences that hold a count.

_COUNTED = "step|simulated step|stage|halving|operation|example|point|labelled point|label|bit"
_ONE = re.compile(rf"(?<![\w.,/^-])(1 (?:{_COUNTED}))s\b")


def agreeing(text: str) -> str:
    """The same text, with "1 step" for "1 steps", and so for the other things that we count."""
    return _ONE.sub(r"\1", text)
