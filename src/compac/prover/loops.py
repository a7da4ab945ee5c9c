"""Loops of any length.

A loop that carries nothing from one turn to the next is a search for the first turn that leaves
it, and needs no help. Any other needs an invariant, or a small constant number of turns.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from compac.claims.invariants import DONE, YIELDED, Invariant
from compac.prover import sequences
from compac.prover.changes import changed_in
from compac.prover.expressions import assign, evaluate, iterated
from compac.prover.kinds import Kind, kind_of
from compac.prover.objects import call, lift, setting, truth
from compac.prover.paths import (
    Raised,
    abandon,
    decide,
    explore,
    explored,
    learn,
    local,
    merged,
    mode,
    now,
    prove,
    refuse,
    settled,
)
from compac.prover.scopes import Late, Scope
from compac.prover.source import SO_FAR, bound_on_exit, has_exit
from compac.prover.terms import FALSE, INT, ONE, TRUE, ZERO, Term, add, and_, le, leaf, lt
from compac.prover.values import Parts, Span, Value, numeric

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


class Head(NamedTuple):
    """The head of a loop on any turn, where only the invariants are known of its variables."""

    place: str
    invariants: list[str]
    variables: dict[str, tuple[Kind, Term]]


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
    invariants = [one for one in setting.invariants if one.place == place]
    try:
        if isinstance(loop, ast.For):
            _for(iterated(loop.iter, scope, changed_in(loop))[0], loop, scope, invariants, turn)
        elif invariants:
            _cut(loop, scope, invariants, None, goes_on, turn)
        else:
            _unroll(goes_on, turn)
    except Break:
        return
    block(loop.orelse, scope)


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
    invariants: list[Invariant],
    turn: Callable[[Value], None],
) -> None:
    catching, items, on_exit = now.mode.catching, sequences.written_out(parts), bound_on_exit(loop)

    def leaves(item: Value) -> Term:
        """Each turn is run, even past one that leaves, and from what is known before the loop."""
        before = scope.names
        scope.names = dict(before)
        try:
            with mode(catching=catching):
                turn(item)
        except (Break, Return, Raised):
            return TRUE
        else:
            for name in (name for name in on_exit if scope.names[name] is not before[name]):
                refuse(f"{name}, {_CARRIED}")
        finally:
            scope.names = before
        return FALSE

    is_a_quantifier = all(
        not isinstance(one, Span) or (one.dense and not one.is_run) for one in parts
    )
    if invariants or catching or has_exit(loop) or not is_a_quantifier:
        sequences.finite(parts)
    if items is not None:
        for item in items:
            turn(item)
    elif invariants:
        _cut(loop, scope, invariants, parts, lambda: TRUE, turn)
    else:
        scope.forget(changed_in(loop) - on_exit, _CARRIED)
        for item in sequences.first(parts, lambda item: merged(explore(lambda: leaves(item)))):
            turn(item)
            abandon()


def _cut(
    loop: ast.For | ast.While,
    scope: Scope,
    invariants: list[Invariant],
    parts: Parts | None,
    goes_on: Callable[[], Term],
    turn: Callable[[Value], None],
) -> None:
    """Any one turn stands for all. What is known afterwards is known of the last."""
    carried: dict[str, Kind] = {}
    for one in invariants:
        for origin, name in one.sources_of(one.holds):
            if (variable := SO_FAR if origin == YIELDED else name) in changed_in(loop):
                carried.setdefault(variable, kind_of(one.kinds[name]))

    def applied(one: Invariant, function: Callable[..., object], done: Term) -> Value:
        read: dict[str, Callable[[str], Value]] = {"variable": scope.read, "input": setting.inputs}
        read |= {DONE: lambda _: done, YIELDED: lambda _: scope.read(SO_FAR)}
        for how, name in one.sources_of(function):
            if how == "variable" and not (
                scope.is_local(name) or name in scope.real.__code__.co_freevars
            ):
                refuse(f"the invariant {one.holds.__name__}, whose {name} is no variable here")
        with mode(catching=(), apart=True):
            return call(lift(function), [read[how](name) for how, name in one.sources_of(function)])

    def maintain(done: Term, when: str) -> None:
        for name, kind in carried.items():
            if isinstance(scope.names.get(name), Late):
                refuse(f"{name}, a function that is kept from turn to turn as its variables change")
            explored(lambda: kind.written(scope.read(name)))  # noqa: B023
        for one in invariants:
            what = f"the invariant {one.holds.__name__} holds {when}"
            prove(truth(applied(one, one.holds, done)), what, "invariant")

    def measure(done: Term) -> Term:
        (one, decreases), *_ = ((one, one.decreases) for one in invariants if one.decreases)
        return numeric(applied(one, decreases, done), INT)

    if parts is None and not any(one.decreases for one in invariants):
        refuse("a while loop whose invariant has no decreases=")
    now.owner = object()  # the loop may use up or read anything that was made before it
    for followed in setting.followed:
        followed.use = None
    maintain(ZERO, "as the loop starts")
    scope.forget(changed_in(loop), _CARRIED)
    trees = {name: (kind, local(name, loop)) for name, kind in carried.items()}
    scope.names.update({name: kind.read(tree) for name, (kind, tree) in trees.items()})
    done = leaf(turns := local(DONE, loop), INT)
    names = [one.holds.__name__ for one in invariants]
    variables = {"turns so far": (kind_of(int), turns)} | trees
    setting.heads[le(ZERO, done)] = Head(now.mode.places[-1], names, variables)
    length = None if parts is None else sequences.size(parts)
    learn(and_(le(ZERO, done), TRUE if length is None else le(done, length)))
    for one in invariants:
        learn(truth(applied(one, one.holds, done)))
    with mode(apart=True):
        before = measure(done) if parts is None else None
        if decide(goes_on() if length is None else lt(done, length)):
            turn(None if parts is None else sequences.item(parts, done))
            maintain(add(done, ONE), "after each turn")
            if before is not None:
                ends = and_(le(ZERO, before), lt(measure(add(done, ONE)), before))
                prove(ends, "the loop ends, as its measure falls and is not negative", "invariant")
            abandon()
