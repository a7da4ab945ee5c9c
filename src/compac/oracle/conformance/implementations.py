"""The implementations that are Python objects."""

import copy
import json
import math
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from fractions import Fraction
from functools import partial
from typing import Any, Literal, NamedTuple, TypeAlias

from compac.answers.classes import CLASSES
from compac.kernel import Rational
from compac.kernel.errors import require
from compac.oracle.conformance.capabilities import TESTED
from compac.oracle.conformance.exchange import LATE, CallBacks, Implementation, Misbehaved
from compac.oracle.conformance.fork import Fork, Waits
from compac.oracle.conformance.geometry import fractions
from compac.oracle.demand_methods import with_names
from compac.oracle.wire import Params
from compac.strategies.reference.geometry import REFERENCES
from compac.support.timeouts import OutOfTime, time_limit

Outcome: TypeAlias = Params | Misbehaved


class _Made(NamedTuple):
    """A call in the fork: how it ended, what it read, and the processor's time that it took."""

    outcome: Outcome
    call_backs: CallBacks | None
    seconds: float


def _as_json(value: Any) -> Any:
    return str(value) if isinstance(value, (Fraction, Rational)) else value.tolist()


def _late(timeout: float) -> Misbehaved:
    return Misbehaved(LATE, f"no answer in {timeout:g} seconds")


def _is_late(outcome: Outcome) -> bool:
    return isinstance(outcome, Misbehaved) and outcome.fault == LATE


def _aside(call: Callable[[], Outcome], timeout: float) -> Outcome:
    """In a thread, which is left asleep if the call doesn't return."""
    outcomes = list[Outcome]()
    (thread := threading.Thread(target=lambda: outcomes.append(call()), daemon=True)).start()
    thread.join(timeout)
    return outcomes[0] if outcomes else _late(timeout)


class _Local(Implementation):
    """No signal stops compiled code, so each call is made in a fork, which can be killed."""

    def __init__(
        self, method: str, answer: Callable[[Params], object], hello: Params, empty: bool = True
    ) -> None:
        self._answer, self._empty = answer, empty
        self._hello = {"protocol": 1, "version": "", "methods": [method], **hello}
        self._fork: Fork[_Made] = Fork(self._in_the_fork)
        self._needs_threads = False

    def _accepts(self, params: Params) -> bool:
        return self._empty or bool(params["points"] and params.get("queries", True))

    def _outcome(
        self, method: str, params: Params, timeout: float, call_backs: CallBacks | None
    ) -> Outcome:
        def entry(name: str, precision: int) -> Any:
            assert call_backs is not None
            return call_backs.result("name.entry", {"name": name, "precision": precision})["point"]

        given = with_names(method, copy.deepcopy(params), entry)
        try:
            with time_limit(timeout) if timeout < math.inf else nullcontext():
                result = self._hello if method == "hello" else self._answer(given)
            return {"result": json.loads(json.dumps(result, default=_as_json))}
        except OutOfTime:
            return _late(timeout)
        except Misbehaved as trouble:
            return trouble
        except (Exception, SystemExit) as error:
            return {"error": {"message": f"{type(error).__name__}: {error}"}}

    def _in_the_fork(
        self, method: str, params: Params, timeout: float, call_backs: CallBacks | None
    ) -> _Made:
        start = time.process_time()
        outcome = self._outcome(method, params, timeout, call_backs)
        return _Made(outcome, call_backs, time.process_time() - start)

    def _guarded(self, call: tuple[str, Params, float, CallBacks | None]) -> Outcome:
        """Make the call in the fork. If it sleeps there for want of a thread, try it here."""
        here, (_, _, timeout, call_backs) = partial(self._outcome, *call), call
        try:
            made = self._fork.call(call, timeout)
        except Waits:
            outcome = _aside(here, timeout)
        else:
            has_slept = _is_late(made.outcome) and made.seconds < timeout / 10
            is_main = threading.current_thread() is threading.main_thread()  # or no alarm rings
            if not (has_slept and self._fork.lacks_threads and is_main):
                if call_backs is not None:
                    vars(call_backs).update(vars(made.call_backs))
                return made.outcome
            outcome = here()
        self._needs_threads = not _is_late(outcome)
        return outcome

    def _exchange(
        self, method: str, params: Params, timeout: float, call_backs: CallBacks | None = None
    ) -> Params:
        call = method, params, timeout, call_backs
        forks = method != "hello" and 0 < timeout < math.inf and not self._needs_threads
        outcome = self._guarded(call) if forks else self._outcome(*call)
        if isinstance(outcome, Misbehaved):
            raise outcome
        return outcome

    def _stop(self) -> None:
        self._fork.stop()


def _called(thing: object) -> str:
    return getattr(thing, "__name__", type(thing).__name__)


def function(method: str, answer: Callable[[Params], Params], **hello: object) -> Implementation:
    """A function from a request's params to its result, for one method of the protocol.

    Keywords are further fields of `hello`. A `Fraction` in the result stands for its text. A
    name on demand is a function from a precision to that entry.
    """
    require(method in TESTED, f"{method!r} is not one of {', '.join(TESTED)}")
    return _Local(method, answer, {"name": _called(answer), **hello})


def _offer(thing: object, kind: str, agnostic: bool, numbers: str) -> Params:
    require(kind in CLASSES, f"kind must be one of {', '.join(CLASSES)}")
    return {"name": _called(thing), "classes": [kind], "agnostic": agnostic, "numbers": numbers}


def learner(
    learn: Callable[[list[list[Fraction]], list[int]], Sequence[Fraction | Rational | int | float]],
    *,
    kind: str,
    agnostic: bool = False,
    numbers: Literal["exact", "binary64", "binary32"] = "exact",
    **hello: object,
) -> Implementation:
    """A function from points and labels to an index with the fewest mistakes.

    The empty sample is left out, since it doesn't show the dimension. Other keywords are further
    fields of `hello`.
    """

    def answer(params: Params) -> Params:
        points, labels = list(map(fractions, params["points"])), params["labels"]
        index = [Rational(entry).fraction() for entry in learn(copy.deepcopy(points), labels[:])]
        mistakes = sum(
            REFERENCES[kind].label(index, x) != y for x, y in zip(points, labels, strict=True)
        )
        return {"index": index, "errors": mistakes}

    return _Local(
        "learn.index", answer, _offer(learn, kind, agnostic, numbers) | hello, empty=False
    )


def estimator(
    model: Any, *, kind: str, agnostic: bool = False, proper: bool = True, **hello: object
) -> Implementation:
    """An object with scikit-learn's `fit` and `predict`. A fresh copy is fitted for each case.

    It gets arrays of doubles, and never the empty sample. Other keywords are further fields of
    `hello`.
    """
    import numpy as np

    require(hasattr(model, "fit") and hasattr(model, "predict"), "an estimator has fit and predict")

    def answer(params: Params) -> Params:
        points, queries = (
            np.array(list(map(fractions, params[key])), dtype=float)
            for key in ("points", "queries")
        )
        fitted = copy.deepcopy(model)
        fitted.fit(points, np.array(params["labels"]))
        return {"labels": [int(y) if y in (0, 1) else y for y in fitted.predict(queries)]}

    return _Local(
        "learn.predict",
        answer,
        _offer(model, kind, agnostic, "binary64") | {"proper": proper} | hello,
        empty=False,
    )
