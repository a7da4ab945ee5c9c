"""Loop invariants: which loop and which variables each is about, and their check in a plain run."""

import ast
import inspect
import linecache
import reprlib
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from types import FrameType, FunctionType
from typing import Any, Literal, TypeAlias, TypeVar, get_origin, get_type_hints

from compac.claims.assertions import AuthoringError, bound_by
from compac.claims.case import Case, current_case, truth
from compac.claims.steps import aside

T = TypeVar("T")

DONE, YIELDED = "done", "yielded"
"""What an invariant may name beside variables: the number of turns, and what has been yielded."""

Origin: TypeAlias = Literal["variable", "done", "yielded", "input"]
Known: TypeAlias = Mapping[Origin, Mapping[str, object]]


class _Wrong(Exception):
    """How an invariant failed."""


@dataclass(frozen=True, eq=False)
class Invariant:
    """`holds` before each turn of loop number `loop` of a function, and after the last.

    `inputs` has the names of its proof's inputs.
    """

    function: object
    loop: int
    holds: Callable[..., bool]
    decreases: Callable[..., int] | None
    inputs: tuple[str, ...] = ()

    @property
    def key(self) -> tuple[object, int, str]:
        return self.function, self.loop, self.holds.__name__

    @cached_property
    def _nodes(self) -> tuple[ast.FunctionDef, ast.For | ast.While] | None:
        if not isinstance(self.function, FunctionType):
            return None
        code = self.function.__code__
        for node in ast.walk(ast.parse("".join(linecache.getlines(code.co_filename)))):
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                start = (node.decorator_list[0] if node.decorator_list else node).lineno
                loops = [part for part in ast.walk(node) if isinstance(part, (ast.For, ast.While))]
                if start == code.co_firstlineno and self.loop < len(loops):
                    return node, sorted(loops, key=lambda part: part.lineno)[self.loop]
        return None

    @cached_property
    def place(self) -> tuple[str, int] | None:
        """The loop's file and line, if the function has such a loop."""
        file = getattr(getattr(self.function, "__code__", None), "co_filename", "")
        return self._nodes and (file, self._nodes[1].lineno)

    @cached_property
    def _variables(self) -> set[str]:
        """Those of the loop's function, and of any functions round it."""
        if self._nodes is None or not isinstance(self.function, FunctionType):
            return set()
        function, loop = self._nodes
        names = set(self.function.__code__.co_freevars)
        for node in ast.walk(function):
            if isinstance(node, ast.FunctionDef) and loop in ast.walk(node):
                names |= {part.arg for part in ast.walk(node.args) if type(part) is ast.arg}
                names |= {name for statement in node.body for name in bound_by(statement)}
        return names

    @cached_property
    def _renamed(self) -> dict[str, str]:
        """Names that the function no longer has go, in order, to the variables that are left."""
        if self._nodes is None:
            return {}
        function, loop = self._nodes
        bound = [(0, k, p.arg) for k, p in enumerate(ast.walk(function.args)) if type(p) is ast.arg]
        bound += [
            (part.lineno, part.col_offset, part.id)
            for part in ast.walk(function)
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
        ]
        before = dict.fromkeys(name for line, _, name in sorted(bound) if line < loop.lineno)
        named = list(inspect.signature(self.holds).parameters)
        lost = [name for name in named if name not in (*before, DONE, YIELDED)]
        left = [name for name in before if name not in named]
        # A name that is also an input's may be of a variable that was renamed, or of none.
        for names in (lost, [name for name in lost if name not in self.inputs]):
            if len(names) == len(left):
                return dict(zip(names, left, strict=True))
        return {}

    def _source_of(self, name: str) -> tuple[Origin, str]:
        if name in self._variables:
            return "variable", name
        if name in (DONE, YIELDED):
            return "done" if name == DONE else "yielded", name
        if name in self.inputs:
            return "input", name
        return "variable", self._renamed.get(name, name)

    def sources_of(self, function: Callable[..., object]) -> list[tuple[Origin, str]]:
        """Where each parameter of `holds` or of `decreases` comes from, and its name there."""
        return list(map(self._source_of, inspect.signature(function).parameters))

    @cached_property
    def kinds(self) -> dict[str, object]:
        """The type of each of the function's variables that it names, and of `yielded`."""
        hints = get_type_hints(self.holds)
        sources = [(*self._source_of(n), kind) for n, kind in hints.items() if n != "return"]
        return {name: kind for origin, name, kind in sources if origin in ("variable", "yielded")}

    def validate(self) -> None:
        """The mistakes that no edit of the loop's function could mend."""
        hints = get_type_hints(self.holds)
        for name in inspect.signature(self.holds).parameters:
            if name not in hints:
                raise AuthoringError(self.holds, f"give the invariant's parameter {name} its type")
        is_list = get_origin(hints.get(YIELDED, list[int])) is list
        if not is_list and YIELDED not in self._variables:
            raise AuthoringError(self.holds, f"the type of {YIELDED} must be list[...]")
        if not (self.decreases is None or inspect.isfunction(self.decreases)):
            raise AuthoringError(self.holds, "decreases= takes a function of the loop's variables")

    def _applied(self, function: Callable[..., T], known: Known) -> T:
        sources = self.sources_of(function)
        if lost := [name for origin, name in sources if name not in known[origin]]:
            raise _Wrong(f"the loop has no variable {lost[0]} at its head")
        if (result := function(*(known[origin][name] for origin, name in sources))) is None:
            raise _Wrong("it returns None: write `return`, and not `assert`")
        return result

    def _blame(self, known: Known, error: Exception) -> str:
        code, done = self.holds.__code__, known["done"][DONE]
        what = str(error) if isinstance(error, _Wrong) else f"it raised {error!r}"
        when = f"after turn {done}" if done else "as the loop starts"
        values = ", ".join(
            f"{name} = {reprlib.repr(known[origin][name])}"
            for origin, name in self.sources_of(self.holds)
            if origin != "done" and name in known[origin]
        )
        return (
            f"{code.co_filename}:{code.co_firstlineno}: the invariant {self.holds.__name__} is "
            f"wrong: {what} {when}{values and ', with '}{values}"
        )

    def watcher(self, case: Case) -> Callable[[FrameType, str, Any], Any]:
        """A trace function for one call."""
        assert self._nodes is not None
        loop, yielded = self._nodes[1], list[object]()
        done, last, measures = 0, 0, dict[int, int]()

        def check(known: Known) -> None:
            if not truth(self._applied(self.holds, known)):
                raise _Wrong("it is false")
            case.ran_out = False
            if self.decreases is not None:
                measures[done] = after = self._applied(self.decreases, known)
                before = measures.pop(done - 1, None)
                if before is not None and not (after < before and before >= 0):
                    raise _Wrong(
                        f"what decreases from a natural number went from {before} to {after}"
                    )

        def watch(frame: FrameType, event: str, given: Any) -> Any:
            nonlocal done, last
            if event == "return":
                yielded.append(given)
            if event != "line" or case.misstep is not None:
                return watch
            is_within = loop.lineno <= last <= (loop.body[-1].end_lineno or 0)
            has_turned, last = is_within and last >= loop.body[0].lineno, frame.f_lineno
            if last == loop.lineno and (has_turned or not is_within):
                done = done + 1 if has_turned else 0
                known: Known = {
                    "variable": frame.f_locals,
                    "done": {DONE: done},
                    "yielded": {YIELDED: list(yielded)},
                    "input": case.inputs,
                }
                with aside(case, partial(self._blame, known)):
                    check(known)
            return watch

        return watch


@contextmanager
def watching(invariants: Sequence[Invariant]) -> Iterator[None]:
    """Check the invariants, each time that a plain run comes to the head of their loops."""
    by_code: dict[object, list[Invariant]] = {}
    for invariant in invariants:
        by_code.setdefault(getattr(invariant.function, "__code__", None), []).append(invariant)
    before = sys.gettrace()

    def on_call(frame: FrameType, event: Any, given: Any) -> Any:
        if frame.f_code not in by_code:
            return before and before(frame, event, given)
        case = current_case() or Case()
        watchers = [invariant.watcher(case) for invariant in by_code[frame.f_code]]

        def each(frame: FrameType, event: str, given: Any) -> Any:
            for watch in watchers:
                watch(frame, event, given)
            return each

        return frame.f_trace or each  # a generator that is resumed has its own already

    sys.settrace(on_call if invariants else before)
    try:
        yield
    finally:
        sys.settrace(before)
