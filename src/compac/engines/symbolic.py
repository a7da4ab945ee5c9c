"""Symbolic execution, with CrossHair.

A proof runs the claim on `Unknown` integers, which allow only what is modelled faithfully. If the
claim does anything else, CrossHair's own values take over. They follow much more of Python, but
loosely, so they may find a counterexample and never prove.

Every path is run again in plain Python on one input that takes it, and that run is the one that
counts. So a counterexample is always real.
"""

import dis
import inspect
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from zlib import crc32

import z3
from crosshair import core, core_and_libs, smt  # noqa: F401
from crosshair.libimpl.builtinslib import SymbolicInt
from crosshair.options import DEFAULT_OPTIONS, AnalysisOptionSet
from crosshair.statespace import RootNode, StateSpace, VerificationStatus, context_statespace
from crosshair.tracers import COMPOSITE_TRACER, NoTracing, TracingModule
from crosshair.util import PathTimeout, UnknownSatisfiability

from compac.claims.case import Case, is_past_a_limit
from compac.claims.checkable import Checkable, Control
from compac.claims.domains import Draw, Recording, Replay, Scope, recording_of
from compac.engines import unknowns
from compac.engines.explain import place_of
from compac.engines.reach import Reach
from compac.engines.search import TOO_LARGE, Profile, Search
from compac.engines.soundness import faithful_python
from compac.engines.unknowns import NOTES, Unknown, Unlisted
from compac.kernel.analysis import real_steps
from compac.kernel.analysis.enclosure import Enclosure
from compac.kernel.analysis.rational import lowest_terms
from compac.support.timeouts import OutOfTime, time_limit

_LONGEST_PATH = 1_500
_QUESTION = 3_000_000  # of z3's units of work, for one question
_GIVE_UPS = 3  # paths that may be left undecided, before the rest are too
_BRANCHING = 6
_FIRST_TURNS, _TURNS = (
    5_000,
    200,
)  # of a proof's loops: in all, and more for each path of the budget
_REPLAY_SECONDS = 2  # for a plain run of a proof, on integers that may be huge
_SERIES = ("exp", "log", "sin", "cos", "atan", "root")

core.register_patch(lowest_terms, lambda numerator, denominator: (numerator, denominator))


class _SymbolicDraw(Draw):
    _is_plain = False

    def __init__(self, scope: Scope, make: Callable[[StateSpace, Any], Any]) -> None:
        super().__init__(scope)
        self._make = make
        self.ranges: list[tuple[Any, Any] | int] = []  # the ends of each choice, or its value

    def _choose(self, low: int | None, high: int | None) -> int:
        with NoTracing():
            space = context_statespace()
            value = self._make(space, unknowns.variable(len(self.ranges) + 1))
        if low is not None:
            space.add(value >= low)
        if high is not None:
            space.add(value <= high)
        self.ranges.append((low, high))
        return value  # type: ignore[no-any-return]

    def index(self, count: int) -> int:
        value, low, high = self.integer(0, count - 1), 0, count.__index__() - 1
        while low < high:
            middle = (low + high) // 2
            low, high = (low, middle) if value <= middle else (middle + 1, high)
        self.ranges[-1] = low
        return low


class _ProofDraw(_SymbolicDraw):
    """Only the first few choices of a shape branch. Each later one follows from those, at random.

    An input such as a presentation has a hundred, on which a small budget would all be spent.
    """

    def __init__(self, scope: Scope, make: Callable[[StateSpace, Any], Any]) -> None:
        super().__init__(scope, make)
        self._shape: list[int] = []

    def index(self, count: int) -> int:
        with NoTracing():
            branches = len(self._shape) < _BRANCHING or type(count) is not int or count < 1
        if branches:
            value = super().index(count)
        else:
            with NoTracing():
                value = crc32(repr(self._shape).encode()) % count
                self._choices.append(value)
                self.ranges.append(value)
        self._shape.append(value)
        return value


class _Turns(TracingModule):
    """Ends a path after so many turns of loops, each of which is slow while it is traced."""

    opcodes_wanted = frozenset([dis.opmap["FOR_ITER"]])

    def __init__(self, left: int) -> None:
        self.left = left

    def trace_op(self, *_: object) -> None:
        self.left -= 1
        if self.left < 0:
            raise PathTimeout


def _work_done() -> int:
    """By z3 in this process, in its own units, which are the same on every machine."""
    statistics = z3.SimpleSolver().statistics()
    return int(dict(iter(statistics)).get("rlimit count", 0))


def _limit(space: StateSpace, profile: Profile, is_proof: bool) -> None:
    """End a path and a question by counts, where CrossHair would look at a clock."""

    def check() -> None:
        if len(space.choices_made) > min(_LONGEST_PATH, profile.branches // 3):
            raise PathTimeout

    space.check_timeout = check  # type: ignore[method-assign]
    space.solver._solver = z3.SimpleSolver()  # which keeps what it learns, and CrossHair's doesn't
    space.solver.set_rlimit(min(_QUESTION, profile.solving // 4))
    # On products of unknowns z3 does work that it doesn't count.
    space.solver.set_timeout(int(profile.timeout * 1000 / (300 if is_proof else 40)))


def _replayed(claim: Checkable, control: Control | None, recording: Recording) -> Case | None:
    """A path in plain Python. None if it is a proof's, and its integers are too large to run."""
    if not claim.is_proof:
        return claim.run(Replay(recording), control)
    try:
        with time_limit(_REPLAY_SECONDS):
            case = claim.run(Replay(recording), control)
    except OutOfTime:
        return None
    return None if is_past_a_limit(case.error) else case


def _explore(
    claim: Checkable, control: Control | None, profile: Profile, search: Search, *, proving: bool
) -> None:
    """Add paths to a search. If none fails and no shortfall is left, they are all the paths."""
    root, reach = RootNode(), Reach(claim, control is None and proving)
    paths: list[tuple[Recording, Case]] = []
    spaces: list[StateSpace] = []
    branches, work = 0, _work_done() + profile.solving
    turns = _Turns(_FIRST_TURNS + _TURNS * profile.paths)
    NOTES.unlisted, NOTES.tried, NOTES.gave_up = "", {}, 0

    def run(_: object) -> tuple[_SymbolicDraw, Case] | None:
        nonlocal branches
        with NoTracing():
            branches += len(spaces.pop().choices_made) if spaces else 0
            spaces.append(context_statespace())
            _limit(spaces[0], profile, claim.is_proof)
            is_stuck = NOTES.gave_up >= _GIVE_UPS or _work_done() > work
            if NOTES.unlisted or is_stuck or time.monotonic() > profile.last_call:
                search.shortfall = "the solver gave up"
            if (
                search.shortfall == "the solver gave up"
                or branches > profile.branches
                or turns.left < 0
                or profile.is_overdue
            ):
                options.max_iterations = 0
                raise PathTimeout
            kind = _ProofDraw if claim.is_proof else _SymbolicDraw
            draw = kind(profile.scope, Unknown if proving else lambda _, k: SymbolicInt(k))
            if claim.is_proof:
                COMPOSITE_TRACER.push_module(turns)
        try:
            return draw, claim.run(draw, control)
        finally:
            with NoTracing():
                if claim.is_proof:
                    COMPOSITE_TRACER.pop_config(turns)
            branches += len(draw.ranges) if claim.is_proof else 0  # which cost as much

    def complete(space: StateSpace, _pre: object, _args: object, ran: Any, *_: object) -> bool:
        with NoTracing():
            try:
                model = space.witness()
            except UnknownSatisfiability:
                NOTES.gave_up += 1
                raise
            if ran is None or model is None:
                search.shortfall = "CrossHair gave up on a path"
                return True
            draw, case = ran
            drawn: tuple[Any, ...] = recording_of(draw).choices
            values: list[Any] = [
                c if type(c) is int else smt.to_python(smt.model_eval(model, c.var)) for c in drawn
            ]
            paths.append((Recording(profile.scope, tuple(map(int, values))), case))
            reach.add_path(draw, draw.ranges, case)
        return True

    forever = float("inf")
    options = DEFAULT_OPTIONS.overlay(
        AnalysisOptionSet(
            max_iterations=profile.paths,
            per_condition_timeout=forever,
            per_path_timeout=forever,
            max_uninteresting_iterations=0,
        )
    )
    exploration = core.explore_paths(
        run,
        inspect.Signature(),
        options,
        root,
        complete,
        lambda: unknowns.note_unlisted(unknowns.KEEPS_STATE),
    )
    for _ in exploration:
        while paths:
            recording, symbolic = paths.pop()
            try:
                case = _replayed(claim, control, recording)
            except Unlisted:  # it met an unknown that an earlier case left behind
                continue
            if case is None:
                search.shortfall = TOO_LARGE
                continue
            if search.ends_with(case, recording):
                return
            if (case.status, case.checked) != (symbolic.status, symbolic.checked):
                error = symbolic.error
                met = f", which met {type(error).__name__} at {place_of(error)}" if error else ""
                search.shortfall = f"on {recording}, plain Python disagrees with CrossHair{met}"
    if turns.left < 0:
        search.shortfall = TOO_LARGE
    elif NOTES.gave_up:
        search.shortfall = "the solver gave up"
    elif not exploration.exhausted or options.max_iterations == 0:
        line = max(NOTES.tried, key=lambda line: len(NOTES.tried[line]), default="")
        slow = line and f": {line} takes its values one by one"
        search.shortfall = search.shortfall or f"the budget ended before the paths did{slow}"
    elif root.child.get_result().verification_status != VerificationStatus.CONFIRMED:
        search.shortfall = search.shortfall or "the solver left a path undecided"
    search.shortfall, search.reach = NOTES.unlisted or search.shortfall, reach


@contextmanager
def _without_series() -> Iterator[None]:
    """End a proof at a series or a root of an unknown, where z3 would spend all that it may."""
    enclose = real_steps.enclose

    def refusing(step: real_steps.Step, a: Enclosure, b: Enclosure) -> Enclosure:
        with NoTracing():
            is_unknown = type(a.low) is not int or type(a.high) is not int
            if is_unknown and type(step.operation) is str and step.operation in _SERIES:
                unknowns.note_unlisted(f"the {step.operation} of an unknown")
                raise Unlisted
        return enclose(step, a, b)

    real_steps.enclose = refusing
    try:
        yield
    finally:
        real_steps.enclose = enclose


@_without_series()
def explore_loosely(claim: Checkable, control: Control | None, profile: Profile) -> Search:
    """With CrossHair's own models alone. What it leaves unexplored is of no interest."""
    search = Search(control is not None)
    _explore(claim, control, profile, search, proving=False)
    return replace(search, reach=None, shortfall=TOO_LARGE * (search.shortfall == TOO_LARGE))


@_without_series()
def explore_symbolically(claim: Checkable, control: Control | None, profile: Profile) -> Search:
    search = Search(control is not None)
    with faithful_python():
        _explore(claim, control, profile, search, proving=True)
    if search.is_over:
        return search
    reason, search.exhausted = search.shortfall, not search.shortfall
    if reason and (NOTES.unlisted or NOTES.tried or "disagrees" in reason):
        search.shortfall = ""
        briefly = replace(profile, paths=profile.paths // 10)
        _explore(claim, control, briefly, search, proving=False)
        search.shortfall = reason
    return search
