"""A program as the candidate of an impossibility: each call of it is one request."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from compac.engines.candidates import Unanswered
from compac.engines.explain import shown
from compac.fast import numerals
from compac.kernel import Done, InvalidArgument, Name, Pending, ProgramTable, Rational
from compac.oracle.conformance.child import Child
from compac.oracle.conformance.exchange import MAX_PRECISION, CallBacks, Misbehaved
from compac.oracle.wire import Field, Params
from compac.support.timeouts import OutOfTime
from compac.theory.adversaries.halting import MAX_STEPS


def _value(field: Field) -> object:
    """A numeral in a string may be whole, since many languages have no long JSON integers."""
    if type(field.value) is list:
        return list(map(_value, field.items()))
    if type(field.value) in (bool, int):
        return field.value
    number = field.rational()
    return number.numerator if number.denominator == 1 else number


class _Arguments(CallBacks):
    """Writes the arguments of one call. What is no plain data gets an id, to be asked about."""

    def __init__(self) -> None:
        self._held: dict[str, dict[str, Any]] = {"name": {}, "table": {}, "function": {}}

    def written(self, value: object) -> object:
        if isinstance(value, (list, tuple)):
            return list(map(self.written, value))
        if isinstance(value, Rational):
            return numerals.write(value)
        if value is None or isinstance(value, (int, str)):
            return value
        if not (callable(value) or isinstance(value, ProgramTable)):
            raise InvalidArgument(f"{shown(value)} can't be sent to a program")
        sort = "name" if isinstance(value, Name) else "function" if callable(value) else "table"
        held = self._held[sort]
        held[key := f"{sort}{len(held)}"] = value
        return key

    def _answer(self, method: Field, params: Field) -> Params:
        sort = method.one_of(("name.entry", "table.run", "function.call")).partition(".")[0]
        held = self._held[sort][params[sort].one_of(self._held[sort])]
        if sort == "name":
            entry = self.written(held(params["precision"].count(MAX_PRECISION)))
            return {"point": entry if isinstance(entry, list) else [entry]}
        if sort == "table":
            run = held.run(params["number"].count(), params["fuel"].count(MAX_STEPS))
            return {"halted": isinstance(run, Done)}
        try:
            return {"value": self.written(held(*map(_value, params["arguments"].items())))}
        except TypeError:
            raise params["arguments"].error("this function doesn't take them") from None


class _Remote:
    """The candidate, or with its first arguments `given`, a function that it returned."""

    def __init__(self, child: Child, kind: str, timeout: float, given: tuple[object, ...]) -> None:
        self._child, self._kind, self._timeout, self._given = child, kind, timeout, given

    def __call__(self, *more: object) -> object:
        arguments, held = (*self._given, *more), _Arguments()

        def unanswered(how: str) -> Unanswered:
            return Unanswered(f"candidate({', '.join(map(shown, arguments))})", how.rstrip("."))

        params = {"kind": self._kind, "arguments": held.written(arguments)}
        try:
            response = self._child._call("candidate.call", params, self._timeout, held)
        except Misbehaved as trouble:
            output = f": {trouble.output}" if trouble.output else ""
            raise unanswered(f"gave none: {trouble.why}{output}") from None
        except OutOfTime as limit:
            raise unanswered(f"was still running after {limit}") from None
        if "error" in response:
            raise unanswered(f"gave the error {shown(response['error'])}")
        result = Field(response["result"], "result")
        if result.has("curried") and result["curried"].flag():
            return _Remote(self._child, self._kind, self._timeout, arguments)
        return Pending() if result["value"].value is None else _value(result["value"])


@contextlib.contextmanager
def running(words: tuple[str, ...], kind: str, timeout: float) -> Iterator[Callable[..., object]]:
    """The program that a command starts, as a function."""
    child = Child(words)
    try:
        child._start()
        yield _Remote(child, kind, timeout, ())
    finally:
        child._stop()
