"""Claims and their controls, as an author writes them."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, overload

from compac.claims.assertions import AuthoringError
from compac.claims.checkable import NO_SUBJECT, Checkable, Control, NoSubject, first_paragraph
from compac.claims.domains import Domain, Recording, Replay, Tuning
from compac.claims.source import is_interactive
from compac.claims.written import callers
from compac.kernel.errors import CompacError, require

if TYPE_CHECKING:
    import typing_extensions

    # The default keeps a bare `Claim` a complete type.
    S = typing_extensions.TypeVar("S", default=Any)
else:
    S = TypeVar("S")

Declared = TypeVar("Declared")
Given = TypeVar("Given")
Given_co = TypeVar("Given_co", covariant=True)
Declared_contra = TypeVar("Declared_contra", contravariant=True)
Given_contra = TypeVar("Given_contra", contravariant=True)

_MADE = "__compac_made__"  # in a module: the code that imports it, and the claims made meanwhile


class _Markable:
    """pytest marks only what is callable and has a `__name__`. It swallows anything else."""

    _checkable: Checkable

    if not TYPE_CHECKING:  # to call a claim stays a type error

        def __call__(self, *arguments, **named):
            raise TypeError(f"{self!r} can't be called: replay a claim, or use() a proof")

    @property
    def pytestmark(self) -> list[object]:
        if not self._checkable.marks:
            raise AttributeError("pytestmark")
        return self._checkable.marks

    @pytestmark.setter
    def pytestmark(self, marks: list[object]) -> None:
        self._checkable.marks = marks


@dataclass(repr=False, eq=False)
class Claim(_Markable, Generic[S]):
    """A statement that can run and can fail, about a subject of type `S`. Make one with `claim`."""

    _checkable: Checkable
    name: str

    def __post_init__(self) -> None:
        self.__name__, function = self.name, self._checkable.function
        top = next((frame for frame in callers() if frame.f_code.co_name == "<module>"), None)
        if top is not None and top.f_globals is function.__globals__:
            code, made = top.f_globals.get(_MADE, (None, []))
            top.f_globals[_MADE] = top.f_code, [*made * (code is top.f_code), self._checkable]

    def control(self, subject: S, *, name: str | None = None, why: str | None = None) -> S:
        """Add a plausible wrong implementation, which this claim must refute. A decorator.

        Its name and the first paragraph of its docstring say what is wrong with it.
        """
        function = self._checkable.function
        if self._checkable.subject is NO_SUBJECT:
            raise AuthoringError(
                function,
                f"{self.name} has no subject for a control to replace: write @claim(of=...), or "
                f"drop a hypothesis with {self.name}.without(...)",
            )
        called = name or getattr(subject, "__name__", "<lambda>")
        if called == "<lambda>":
            raise AuthoringError(function, f"a control of {self.name} needs name=...")
        self._add(Control(called, why or first_paragraph(subject), subject))
        return subject

    def without(self, hypothesis: str, why: str, /, **domains: Domain[object]) -> None:
        """Add the control that drops a hypothesis, which this claim must then refute.

        The hypothesis is a named `assume`, or is built into inputs that `domains` replace. A
        control with other domains has another bound, so it doesn't count towards `proved`.
        """
        name = "without_" + "_".join(hypothesis.split())
        self._add(Control(name, why, dropped=hypothesis, domains=domains))

    def pin(self, recording: str | None = None, /, **inputs: object) -> None:
        """Keep a case for ever. Each search starts with the pinned ones."""
        self._checkable.pins.append(inputs if recording is None else Recording.parse(recording))

    def replay(self, recording: str | None = None, /, **inputs: object) -> str:
        """Run one case in plain Python. A failure raises; otherwise say how the case went."""
        source = inputs if recording is None else Replay(Recording.parse(recording))
        case = self._checkable.run(source)
        if case.error is not None:
            raise case.error
        if case.sure_misstep is not None:
            raise CompacError(case.sure_misstep.words)
        return case.status

    def __repr__(self) -> str:
        return f"<claim {self.name}>"

    def _add(self, control: Control) -> None:
        function, controls = self._checkable.function, self._checkable.controls
        others = [other for other in controls if other.name != control.name]
        if len(others) < len(controls) and not is_interactive(function):
            problem = f"{self.name} has two controls named {control.name}: rename one"
            raise AuthoringError(function, problem)
        author = sys._getframe(2)
        place = author.f_code.co_filename, author.f_lineno
        controls[:] = [*others, replace(control, added_at=place)]


def checkables(value: object) -> list[Checkable]:
    """The engines' side of a claim, or of each claim in a list. Anything else has none."""
    items = value if isinstance(value, (list, tuple)) else [value]
    return [item._checkable for item in items if isinstance(item, Claim)]


def made_by(module: ModuleType) -> list[Checkable]:
    """The claims that a module made of its own functions as it loaded, whatever became of them."""
    made: list[Checkable] = vars(module).get(_MADE, (None, []))[1]
    return made


class TakesSubject(Protocol[Given_contra, Declared_contra]):
    """A function whose first parameter is declared to have one type, and accepts the other.

    Saying so twice has a type checker take the claim's type from the declaration. Taken from the
    subject, that type would make each control copy the names of the subject's parameters.
    """

    @overload
    def __call__(self, subject: Given_contra, /, *inputs: Any, **named: Any) -> object: ...
    @overload
    def __call__(self, subject: Declared_contra, /, *inputs: Any, **named: Any) -> object: ...


class ClaimOf(Protocol[Given_co]):
    def __call__(self, function: TakesSubject[Given_co, Declared], /) -> Claim[Declared]: ...


@overload
def claim(function: Callable[..., object], /) -> Claim[NoSubject]: ...
@overload
def claim(
    *,
    of: Given,
    main: bool = ...,
    name: str | None = ...,
    no_crosshair: str | None = ...,
    no_enumeration: str | None = ...,
    effort: float = ...,
) -> ClaimOf[Given]: ...
@overload
def claim(
    *,
    main: bool = ...,
    name: str | None = ...,
    no_crosshair: str | None = ...,
    no_enumeration: str | None = ...,
    effort: float = ...,
) -> Callable[[Callable[..., object]], Claim[NoSubject]]: ...
def claim(
    function: Callable[..., object] | None = None,
    /,
    *,
    of: object = NO_SUBJECT,
    main: bool = False,
    name: str | None = None,
    no_crosshair: str | None = None,
    no_enumeration: str | None = None,
    effort: float = 1,
) -> Claim | Callable[..., Claim]:
    """Make a typed function a claim. Its annotations give the inputs.

    `of` is the thing under test, and is passed as the first argument. `no_crosshair`,
    `no_enumeration` and `effort` are as for `Domain.tuned`, for what no one input is the cause of.
    `main` marks a main statement of its module.
    """
    tuning = Tuning(effort, no_crosshair, no_enumeration)

    def make(stated: Callable[..., object]) -> Claim:
        require(inspect.isfunction(stated), "@claim goes on a function; its subject is of=...")
        called = name or stated.__name__
        return Claim(
            Checkable(called, stated, of, tuning, role="main" if main else "other"), called
        )

    return make if function is None else make(function)
