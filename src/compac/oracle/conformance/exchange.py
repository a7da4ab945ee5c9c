"""One request to an implementation, and the call-backs that it may make before it responds."""

import json
from typing import Any

from compac.kernel import CompacError
from compac.oracle.wire import Field, Params

MAX_PRECISION = 2**18
MAX_CALL_BACKS = 100_000  # during one request
LATE, ENDLESS, UNREACHED = UNANSWERED = "hangs", "endless", "unreached"
"""The time, the call-backs or the fuel ran out. More might bring an answer, so it is undecided."""


def request_for(method: str, params: Params, number: int = 1) -> Params:
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


class Misbehaved(BaseException):
    """No proper response came. `fault` is hangs, dies, floods, garbage, call-back or endless.

    It is no `Exception`, so that a function which has made a bad call-back can't swallow it.
    """

    def __init__(self, fault: str, why: str, output: str | None = None) -> None:
        super().__init__(fault, why, output)
        self.fault, self.why, self.output = fault, why, output


class CallBacks:
    """Answers the requests that an implementation makes while it holds one of ours."""

    count = 0

    def _answer(self, method: Field, params: Field) -> Params:
        raise NotImplementedError

    def result(self, method: object, params: object) -> Params:
        self.count += 1
        if self.count > MAX_CALL_BACKS:
            raise Misbehaved(ENDLESS, f"it made over {MAX_CALL_BACKS:,} call-backs in one request")
        try:
            return self._answer(Field(method, "method"), Field(params))
        except CompacError as error:
            call = json.dumps({"method": method, "params": params}, default=repr)[:300]
            raise Misbehaved("call-back", f"it made a bad call-back: {error}", call) from None

    def respond(self, request: Any) -> Params:
        if not isinstance(request, dict) or request.get("jsonrpc") != "2.0" or "id" not in request:
            why = 'a call-back has "jsonrpc": "2.0", and an "id" of its own'
            raise Misbehaved("call-back", why, json.dumps(request)[:300])
        result = self.result(request.get("method"), request.get("params"))
        return {"jsonrpc": "2.0", "id": request["id"], "result": result}


class Implementation:
    """Something to test. Get one from `command`, `function`, `learner` or `estimator`."""

    _words: tuple[str, ...] = ()
    """The command that starts it, if it is a program."""

    def _exchange(
        self, method: str, params: Params, timeout: float, call_backs: CallBacks | None = None
    ) -> Params:
        """The JSON-RPC response to a request."""
        raise NotImplementedError

    def _accepts(self, params: Params) -> bool:
        return True

    def _stop(self) -> None:
        """Let go of what it holds. The next exchange starts it again."""
