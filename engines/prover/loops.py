"""Loops of any length.

A loop that carries nothing from one turn to the next is a search for the first turn that leaves
it, and needs no help. Any other needs an invariant, or a small constant number of turns.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeAlias

from compac.claims.invariants import DONE, Invariant
from compac.engines.prover import sequences
from compac.engines.prover.expressions import assign, evaluate
from compac.engines.prover.kinds import any_value, conform
from compac.engines.prover.objects import call, lift, setting, truth
from compac.engines.prover.paths import (
    abandon,
    decide,
    explore,
    fresh,
    learn,
    merged,
    mode,
    now,
    prove,
    refuse,
    settled,
)
from compac.engines.prover.scopes import Scope
from compac.engines.prover.source import changed_by, has_exit
from compac.engines.prover.terms import (
    FALSE,
    INT,
    ONE,
    TRUE,
    ZERO,
    Term,
    add,
    and_,
    le,
    lt,
    symbol,
)
from compac.engines.prover.values import Parts, Value, numeric

Block: TypeAlias = Callable[[Sequence[ast.stmt], Scope], None]

_CARRIED = "which a loop changes: name it in an invariant of that loop"


class Break(Exception):
    """`break`, on its way to its loop."""


class Continue(Exception):
    """`continue`, on its way to its loop."""


class Return(Exception):
    """`return`, on its way to its function."""

    def __init__(self, value: Value) -> None:
        self.value = value


def run(loop: ast.For | ast.While, scope: Scope, block: Block) -> None:
    def turn(item: Value) -> None:
        if isinstance(loop, ast.For):
            assign(loop.target, item, scope)
        with suppress(Continue):
            block(loop.body, scope)

    def goes_on() -> Term:
        assert isinstance(loop, ast.While)
        return truth(evaluate(loop.test, scope))

    place = scope.real.__code__.co_filename, loop.lineno
    invariant = next((one for one in setting.invariants if one.place == place), None)
    try:
        if isinstance(loop, ast.For):
            _for(_items(loop, scope), loop, scope, invariant, turn)
        elif invariant is not None:
            _cut(loop, scope, invariant, None, goes_on, turn)
        else:
            _unroll(goes_on, turn)
    except Break:
        return
    block(loop.orelse, scope)


def _items(loop: ast.For, scope: Scope) -> Parts:
    """Python makes the items as the loop goes, so they may not depend on what it changes."""
    read, before = sequences.reader(evaluate(loop.iter, scope)), dict(scope.names)
    scope.forget(changed_by(loop), _CARRIED)
    parts = sequences.finite(read())
    scope.names = before
    return parts


def _unroll(goes_on: Callable[[], Term], turn: Callable[[Value], None]) -> None:
    for _ in range(sequences.UNROLLED):
        if (test := settled(goes_on())) is not TRUE:
            break
        turn(None)
    if test is not FALSE:
        refuse("a while loop with no invariant")


def _for(
    parts: Parts,
    loop: ast.For,
    scope: Scope,
    invariant: Invariant | None,
    turn: Callable[[Value], None],
) -> None:
    def attempt(item: Value) -> Term:
        before = dict(scope.names)
        try:
            turn(item)
        except (Break, Return):
            return TRUE
        finally:
            scope.names = before
        return FALSE

    if (items := sequences.written_out(parts)) is not None:
        for item in items:
            turn(item)
    elif invariant is not None:
        _cut(loop, scope, invariant, parts, lambda: TRUE, turn)
    else:
        scope.forget(changed_by(loop), _CARRIED)
        # The search also runs turns past an exit, of which a lemma's own proof may say nothing.
        with mode(waived=False, using=()) if now.mode.using and has_exit(loop) else mode():
            found = sequences.first(parts, lambda item: merged(explore(lambda: attempt(item))))
        for item in found:
            turn(item)
            abandon()


def _cut(
    loop: ast.For | ast.While,
    scope: Scope,
    invariant: Invariant,
    parts: Parts | None,
    goes_on: Callable[[], Term],
    turn: Callable[[Value], None],
) -> None:
    """Any one turn stands for all. What is known afterwards is known of the last."""
    carried = {name: kind for name, kind in invariant.kinds.items() if name in changed_by(loop)}

    def applied(function: Callable[..., object], done: Term) -> Value:
        names = invariant.sources_of(function)
        with mode(stating=True, catching=(), waived=False, using=()):
            return call(lift(function), [done if o == "done" else scope.read(n) for o, n in names])

    def maintain(done: Term, when: str) -> None:
        for name, kind in carried.items():
            conform(scope.read(name), kind)
        what = f"the invariant {invariant.holds.__name__} holds {when}"
        prove(truth(applied(invariant.holds, done)), what, "firm")

    maintain(ZERO, "as the loop starts")
    now.owner = object()  # the loop may have used up or read anything that was made before it
    scope.forget(changed_by(loop), _CARRIED)
    scope.names.update({name: any_value(kind, *fresh(name)) for name, kind in carried.items()})
    done = symbol(*fresh(DONE), INT)
    length = None if parts is None else sequences.size(parts)
    learn(and_(le(ZERO, done), TRUE if length is None else le(done, length)))
    learn(truth(applied(invariant.holds, done)))
    with mode(apart=True):
        if parts is None and invariant.decreases is None:
            refuse("a while loop whose invariant has no decreases=")
        measure = invariant.decreases if parts is None else None
        before = measure and numeric(applied(measure, done), INT)
        if decide(goes_on() if length is None else lt(done, length)):
            turn(None if parts is None else sequences.item(parts, done))
            maintain(add(done, ONE), "after each turn")
            if measure and before:
                after = numeric(applied(measure, add(done, ONE)), INT)
                prove(and_(le(ZERO, before), lt(after, before)), "the loop ends", "firm")
            abandon()
