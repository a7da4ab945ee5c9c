"""An implementation in another process, spoken to over pipes. Its standard error is passed on."""

import contextlib
import json
import math
import os
import select
import subprocess
import time
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from compac.kernel import InvalidArgument
from compac.kernel.errors import require
from compac.oracle.conformance.exchange import (
    LATE,
    CallBacks,
    Implementation,
    Misbehaved,
    request_for,
)
from compac.oracle.conformance.logs import Logs
from compac.oracle.wire import Params
from compac.support.processes import Caller, Supervisor, kill_group, no_forks, outlast_signals

_LONGEST = 2**22
_decode = json.JSONDecoder(parse_constant=str).decode
_START = 10  # seconds for `hello` at least, since a runtime's start holds it up


def _excerpt(output: bytes | bytearray) -> str:
    return output[:300].decode(errors="replace")


def _tend(words: tuple[str, ...], theirs: list[int], ours: list[int], caller: Caller) -> None:
    """In a supervisor: start the program or say why not, and in the end send its status."""
    outlast_signals()
    stdin, stdout, stderr = theirs
    try:
        process = subprocess.Popen(
            words, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
        )
    except (OSError, ValueError, TypeError) as error:
        caller.line.send(f"{words[0]!r} can't be started: {error}")
        return
    try:
        for pipe in (*theirs, *ours):
            os.close(pipe)
        caller.line.send(None)
        while caller.await_any() is not None:
            pass
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(0.2)
    finally:
        kill_group(process.pid)
    caller.line.send(process.wait())


class _Running(NamedTuple):
    supervisor: Supervisor
    requests: int
    responses: int
    logs: int


def _is_call(message: object) -> bool:
    return isinstance(message, dict) and "method" in message and "result" not in message


class Child(Implementation):
    """It is started when it is first called, and again after any misbehaviour."""

    def __init__(self, words: tuple[str, ...]) -> None:
        self._words, self._sent, self._logs = words, 0, Logs()
        self._running: _Running | None = None
        self._status: object = None
        self._has_answered = False
        self._unsent, self._unread = bytearray(), bytearray()

    def _start(self) -> None:
        with no_forks():  # another supervisor would hold these pipes open
            (stdin, requests), (responses, stdout), (logs, stderr) = os.pipe(), os.pipe(), os.pipe()
            theirs, ours = [stdin, stdout, stderr], [requests, responses, logs]
            supervisor = Supervisor(partial(_tend, self._words, theirs, ours))
            for pipe in theirs:
                os.close(pipe)
        self._running = _Running(supervisor, *ours)
        self._unsent, self._unread = bytearray(), bytearray()
        os.set_blocking(requests, False)
        os.set_blocking(logs, False)
        if (obstacle := supervisor.receive()) is not None:
            self._stop()
            raise InvalidArgument(str(obstacle))

    def _stop(self) -> None:
        if (running := self._running) is not None:
            self._running = None
            os.close(running.requests)
            with contextlib.closing(running.supervisor), contextlib.suppress(ChildProcessError):
                running.supervisor.let_go()
                self._status = running.supervisor.receive()
            self._logs.pass_on(running.logs)
            os.close(running.responses)
            os.close(running.logs)

    def _send(self, message: object) -> None:
        self._unsent += json.dumps(message).encode() + b"\n"

    def _trouble(self, fault: str, why: str) -> Misbehaved:
        return Misbehaved(fault, why, _excerpt(self._unread) or None)

    def _line(self, end: float) -> bytes | None:
        """The next line, or None at the time `end`. It writes what is unsent meanwhile."""
        assert self._running is not None
        (_, requests, responses, logs), is_logging = self._running, True
        while (length := self._unread.find(b"\n")) < 0:
            if len(self._unread) > _LONGEST:
                why = f"it wrote over {_LONGEST >> 20} MiB with no end of line"
                raise self._trouble("floods", why)
            try:
                del self._unsent[: os.write(requests, self._unsent)]
            except BlockingIOError:
                pass
            except BrokenPipeError:
                self._unsent.clear()
            if (left := end - time.monotonic()) <= 0:
                return None
            pipes = select.poll()
            pipes.register(responses, select.POLLIN)
            if self._unsent:
                pipes.register(requests, select.POLLOUT)
            if is_logging:
                pipes.register(logs, select.POLLIN)
            ready = dict(pipes.poll(math.ceil(1000 * min(left, 60))))
            if logs in ready:
                is_logging = self._logs.pass_on(logs)
            if responses in ready:
                if not (chunk := os.read(responses, 2**16)):
                    self._stop()
                    why = f"it ended with no answer, with status {self._status}"
                    raise self._trouble("dies", why)
                self._unread += chunk
        line = bytes(self._unread[:length])
        del self._unread[: length + 1]
        return line

    def _response(self, timeout: float, call_backs: CallBacks | None) -> Params:
        """The response to the last request, after any requests of the program's own."""
        end = time.monotonic() + timeout
        while (line := self._line(end)) is not None:
            try:
                message: Any = _decode(line.decode())
            except (ValueError, RecursionError):
                why = "this line is not JSON in UTF-8. Logs belong on standard error"
                raise Misbehaved("garbage", why, _excerpt(line)) from None
            if call_backs and _is_call(message):
                self._send(call_backs.respond(message))
            elif call_backs and isinstance(message, list) and any(map(_is_call, message)):
                in_time = takewhile(lambda _: time.monotonic() < end, message)
                self._send(list(map(call_backs.respond, in_time)))
            else:
                return self._checked(message, line)
        busy = f", after {call_backs.count:,} call-backs" if call_backs and call_backs.count else ""
        hint = "" if self._has_answered else ". Is its output flushed?"
        raise self._trouble(LATE, f"no whole line in answer in {timeout:g} seconds{busy}{hint}")

    def _checked(self, response: Any, line: bytes) -> Params:
        if self._unread.strip():
            why = "it wrote more than one line. Logs belong on standard error"
            raise Misbehaved("garbage", why, _excerpt(line + b"\n" + self._unread))
        self._unread.clear()
        formed = isinstance(response, dict) and ("result" in response) != ("error" in response)
        if not formed or response.get("jsonrpc") != "2.0" or response.get("id") != self._sent:
            why = (
                'a response has "jsonrpc": "2.0", the request\'s "id", and a "result" or an "error"'
            )
            raise Misbehaved("garbage", why, _excerpt(line))
        self._has_answered = True
        return dict(response) | {"id": 1}

    def _call(
        self, method: str, params: Params, timeout: float, call_backs: CallBacks | None = None
    ) -> Params:
        if self._running is None:
            self._start()
        self._sent += 1
        self._send(request_for(method, params, self._sent))
        try:
            return self._response(timeout, call_backs)
        except Misbehaved:
            self._stop()
            raise

    def _exchange(
        self, method: str, params: Params, timeout: float, call_backs: CallBacks | None = None
    ) -> Params:
        if method == "hello":
            return self._call(method, params, max(timeout, _START))
        if self._running is None:  # so that a restart costs the next case none of its time
            self._exchange("hello", {"protocol": 1}, timeout)
        return self._call(method, params, timeout, call_backs)


def command(*words: str) -> Implementation:
    """A program that speaks the protocol on its standard input and output. No shell runs it."""
    require(len(words) > 0, "give the command that starts the implementation")
    return Child(words)
