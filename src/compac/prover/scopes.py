"""Variables."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FunctionType
from typing import TypeAlias

from compac.prover.changes import changing_after
from compac.prover.objects import lift
from compac.prover.paths import mode, now, refuse
from compac.prover.source import Comprehension, Definition, read_later_by, rebound
from compac.prover.values import Value


@dataclass(frozen=True)
class Unknown:
    """What a variable holds when its value may not be read. `why` follows its name."""

    why: str


@dataclass(frozen=True)
class Late:
    """An inner function whose variables may change. It is made anew each time that it is read."""

    make: Callable[[], Value]


Held: TypeAlias = "Value | Unknown | Late"

UNSET = Unknown("before it has a value")


@dataclass(eq=False)
class Scope:
    """The variables of `node`, with the `outer` ones that it was given as it was made. Past those
    lie the closure and the module of `real`."""

    real: FunctionType
    closure: Callable[[Definition, Scope], Callable[[], Value]]  # for functions defined in it
    node: ast.AST
    names: dict[str, Held]
    outer: dict[str, Held] = field(default_factory=dict)
    loans: list[str] = field(default_factory=list)
    changing: frozenset[str] = frozenset()  # of the outer variables of a list comprehension

    def is_local(self, name: str) -> bool:
        return name in self.names or name in self.outer

    def read(self, name: str) -> Value:
        if name.startswith("__") and not name.endswith("__"):
            refuse("a name that Python mangles")
        if self.is_local(name):
            value = self._held(name)
            return refuse(f"{name}, {value.why}") if isinstance(value, Unknown) else value
        code = self.real.__code__
        if name in rebound(code.co_filename):
            refuse(f"{name}, which a function changes")
        if name in code.co_freevars and self.real.__closure__:
            try:
                return lift(self.real.__closure__[code.co_freevars.index(name)].cell_contents)
            except ValueError:
                refuse(f"{name}, {UNSET.why}")
        module = self.real.__globals__ if name in self.real.__globals__ else vars(builtins)
        return lift(module[name]) if name in module else refuse(f"{name}, which is not defined")

    def _held(self, name: str) -> Value | Unknown:
        held = self.names[name] if name in self.names else self.outer[name]
        if not isinstance(held, Late):
            return held
        self.names[name] = Unknown("an inner function that calls itself: move it to the module")
        try:
            return held.make()
        finally:
            self.names[name] = held

    def may_change(self, node: Definition | Comprehension) -> frozenset[str]:
        """Those that it reads, and that may change once it has been made."""
        late = {name for name, held in self.names.items() if isinstance(held, Late)}
        return read_later_by(node) & (changing_after(self.node, node) | self.changing | late)

    def lend(self, node: Definition | Comprehension) -> dict[str, Held]:
        """The values that a function or a comprehension is made with.

        Each that may change is a loan. A loan is paid when an expression round it gives a value
        that can hold no code. One that outlasts the whole expression is refused.
        """
        if not isinstance(node, (ast.ListComp, ast.SetComp)):
            self.loans += sorted(self.may_change(node))
        return {n: self._held(n) for n in sorted(read_later_by(node)) if self.is_local(n)}

    def forget(self, names: Iterable[str], why: str) -> None:
        self.names.update(dict.fromkeys(names, Unknown(why)))

    @contextmanager
    def at(self, node: ast.AST) -> Iterator[None]:
        """Run some code as part of a line."""
        place = f"{self.real.__code__.co_filename}:{getattr(node, 'lineno', 0)}"
        with mode(places=(*now.mode.places[:-1], place)):
            yield
