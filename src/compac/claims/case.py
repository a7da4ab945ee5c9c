"""What a claim can say about the case that it is running on."""

import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType
from typing import Any, Literal, NamedTuple, NoReturn, TypeAlias, TypeVar

from compac.claims.functions import DrawnFunction
from compac.claims.source import argument_text
from compac.kernel import Outcome, Pending, Rational, Real
from compac.kernel.errors import InvalidArgument, require

T = TypeVar("T")

CANNOT_FAIL = "this condition can't fail"

_FUNCTIONS = (FunctionType, BuiltinFunctionType, MethodType, partial, type, DrawnFunction)

Sides: TypeAlias = tuple[tuple[str, object], ...]
Status: TypeAlias = Literal["rejected", "out of fuel", "dull", "telling", "failed", "crashed"]


class ClaimFailure(AssertionError):
    """One of a claim's own assertions was false. Nothing else refutes a claim or a control.

    `sides` has the text and the value of each side that its comparisons worked out.
    """

    def __init__(
        self, line: int, text: str, message: Callable[[], object] | None, sides: Sides = ()
    ) -> None:
        super().__init__(text)
        self.line, self.text, self.message, self.sides = line, text, message, sides


def is_past_a_limit(error: BaseException | None) -> bool:
    """Whether an error is about the sizes that Python can hold, of which no proof speaks."""
    is_text = type(error) is ValueError and "integer string conversion" in str(error)
    return is_text or isinstance(error, (RecursionError, MemoryError, OverflowError))


class Abandoned(BaseException):
    """Ends a case early. It is no `Exception`, so that code under test can't swallow it."""


class Comparison(NamedTuple):
    """An inequality that was asserted, about what its sides came to, and any tolerance in bits."""

    text: str
    left: Rational
    right: Rational
    tolerance: int | None


class Misstep(NamedTuple):
    """An invariant or a step that was false. The statement may still be true."""

    words: str


@dataclass(eq=False)
class Case:
    """One run of a claim on one input."""

    dropped: str | None = None
    status: Status = "dull"
    inputs: Mapping[str, Any] = field(default_factory=dict)
    checked: list[str] = field(default_factory=list)
    tellings: list[bool] = field(default_factory=list)
    compared: list[Comparison] = field(default_factory=list)
    error: Exception | None = None
    set_aside_at: tuple[CodeType, int] | None = None
    hypotheses: int = 0  # how many it has met
    ran_out: bool = False  # in the condition that is being worked out, `every` came to its end
    is_sampled: bool = False  # it did so elsewhere, so what ran may rest on a falsehood
    misstep: Misstep | None = None  # the first
    _context: tuple[AbstractContextManager[Any], Any] | None = None

    def entered(self, context: AbstractContextManager[T]) -> T:
        """Stay in a context for the rest of `with case:`. Only the first is entered."""
        self._context = self._context or (context, context.__enter__())
        value: T = self._context[1]
        return value

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if self._context is not None:
            self._context[0].__exit__(kind, error, traceback)

    def end(self, status: Status, error: Exception | None = None) -> None:
        """The first ending stands, even if the claim catches what was raised to bring it about."""
        if self.status == "dull":
            self.status, self.error = status, error

    def settle(self) -> None:
        """Note that the rest of the run may rest on any `every` that has just run out."""
        self.is_sampled, self.ran_out = self.is_sampled or self.ran_out, False

    @property
    def sure_misstep(self) -> Misstep | None:
        """Its misstep, if it ran to its end, met its hypotheses and rests on no sample."""
        is_sure = self.status in ("telling", "dull") and not self.is_sampled
        return self.misstep if is_sure else None

    @property
    def assumption(self) -> str:
        """The condition that set it aside, unless that was in a domain of ours, which says so."""
        return argument_text(*self.set_aside_at) if self.set_aside_at else ""


CURRENT: ContextVar[Case | None] = ContextVar("case", default=None)


RUNNING: list[Case] = []
"""For a thread that a claim starts, which doesn't inherit `CURRENT`."""


def current_case() -> Case | None:
    return CURRENT.get() or (RUNNING[-1] if RUNNING else None)


def running_case(word: str) -> Case:
    case = current_case()
    require(case is not None, f"{word}() works only while a claim is running")
    assert case is not None
    return case


def truth(condition: Any) -> bool:
    """`bool`, but for a value that is true whatever the claim is about."""
    kind = type(condition)
    if kind is bool:
        return bool(condition)
    if kind is tuple and {bool, str} <= {type(item) for item in condition}:
        mistake = "a condition and its message are one tuple: take the brackets away"
    elif hasattr(kind, "__next__") or hasattr(kind, "__await__"):
        mistake = f"a {kind.__name__} is always true: put it inside all(...)"
    elif issubclass(kind, _FUNCTIONS):
        mistake = "a function is always true: call it"
    elif issubclass(kind, Real):
        mistake = "a real is always true, even 0: compare it with at_most or less_than"
    else:
        return bool(condition)
    raise refused(mistake)


def refused(mistake: str) -> InvalidArgument:
    """The error for a condition that can't fail. It ends the case even if the claim catches it."""
    error = InvalidArgument(f"{CANNOT_FAIL}, since {mistake}")
    if (case := current_case()) is not None:
        case.end("crashed", error)
    return error


def set_aside() -> NoReturn:
    """For a domain of ours, whose words already leave this case out."""
    running_case("a domain").end("rejected")
    raise Abandoned from None


def assume(condition: object, hypothesis: str | None = None) -> None:
    """Set this case aside unless `condition` holds.

    Give the hypothesis a name, and `Claim.without` can drop it to make a control.
    """
    case = running_case("assume")
    if (hypothesis is None or hypothesis != case.dropped) and not truth(condition):
        caller = sys._getframe(1)
        if not caller.f_globals.get("__name__", "").startswith("compac.strategies"):
            case.set_aside_at = caller.f_code, caller.f_lasti
        set_aside()
    case.hypotheses += 1
    case.settle()


def telling(condition: object) -> None:
    """Say whether a wrong implementation would be likely to show on this case.

    A case is telling if every such condition holds and one of the claim's assertions ran.
    """
    running_case("telling").tellings.append(truth(condition))


def answer(outcome: Outcome[T]) -> T:
    """The value of a run. If it is pending, the case ends as neither a pass nor a failure."""
    if isinstance(outcome, Pending):
        running_case("answer").end("out of fuel")
        raise Abandoned
    return outcome.value


def plainly(condition: bool, value: bool) -> bool:
    """Whether a condition has a value that takes no solver to know."""
    return id(condition) == id(value)


def _as_bool(condition: bool) -> bool:
    """A solver's condition is left as it is, since to test it would be to branch."""
    return condition if type(condition) is bool else truth(condition)


def all_of(conditions: Iterable[bool]) -> bool:
    """`all`, as one question to a solver and not a branch for each condition."""
    result = True
    for condition in conditions:
        result = result & _as_bool(condition)
        if plainly(result, False):
            break
    return result


def any_of(conditions: Iterable[bool]) -> bool:
    """`any`, as one question to a solver and not a branch for each condition."""
    result = False
    for condition in conditions:
        result = result | _as_bool(condition)
        if plainly(result, True):
            break
    return result
