"""A copy of this process that makes calls, and can be killed when one of them doesn't return."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection, Pipe, wait
from typing import Generic, TypeVar

from compac.oracle.conformance.exchange import LATE, Misbehaved
from compac.oracle.conformance.logs import Logs
from compac.support.processes import Caller, Supervisor, kill_group, no_forks, settle_child

T = TypeVar("T")

_GRACE = 1  # seconds past its time limit for a call to be stopped, or to be found waiting
_GLANCE = 0.2  # seconds for which a late call is watched


class Waits(Exception):
    """A call is late and asleep. It may be waiting for a thread, since a fork has only one."""


def _watch(line: Connection, timeout: float, done: threading.Event) -> None:
    if not done.wait(timeout + _GLANCE):
        before = time.process_time()
        if not done.wait(_GLANCE) and time.process_time() - before < _GLANCE / 100:
            line.send(Waits())


def _make_calls(function: Callable[..., object], line: Connection, logs: int) -> None:
    try:
        settle_child()
        for stream, to in enumerate((os.open(os.devnull, os.O_RDONLY), logs, logs)):
            os.dup2(to, stream)
        sys.stdout = sys.stderr = printed = os.fdopen(logs, "w", 1, errors="backslashreplace")
        while True:
            (arguments, timeout), done = line.recv(), threading.Event()
            (watcher := threading.Thread(target=_watch, args=(line, timeout, done))).start()
            outcome = function(*arguments)
            done.set()
            watcher.join()
            printed.flush()
            line.send(outcome)
    finally:
        os._exit(0)


def _tend(function: Callable[..., object], line: Connection, logs: int, caller: Caller) -> None:
    """In a supervisor: start the copy, and end it when the caller lets go."""
    if (pid := os.fork()) == 0:
        os.setpgid(0, 0)
        caller.line.close()
        _make_calls(function, line, logs)
    line.close()
    while caller.await_any() is not None:
        pass
    kill_group(pid)
    os.kill(pid, signal.SIGKILL)


class Fork(Generic[T]):
    """The copy is made at the first call, and again after one that hung or died."""

    def __init__(self, function: Callable[..., T]) -> None:
        self._function, self._logs, self.lacks_threads = function, Logs(), False
        self._running: tuple[Supervisor, Connection, Connection] | None = None

    def _start(self) -> tuple[Supervisor, Connection, Connection]:
        self.lacks_threads = threading.active_count() > 1
        with no_forks():
            (ours, theirs), (logs, printed) = Pipe(), Pipe(duplex=False)
            os.set_blocking(logs.fileno(), False)
            with theirs, printed:
                return (
                    Supervisor(partial(_tend, self._function, theirs, printed.fileno())),
                    ours,
                    logs,
                )

    def _replies(self, line: Connection, logs: Connection, timeout: float) -> bool:
        """Whether it does in time. What it prints meanwhile is passed on."""
        end = time.monotonic() + min(timeout + _GRACE, 10**6)
        while (left := end - time.monotonic()) > 0:
            ready = wait([line, logs], left)
            if logs in ready:
                self._logs.pass_on(logs.fileno())
            if line in ready:
                return True
        return False

    def call(self, arguments: tuple[object, ...], timeout: float) -> T:
        _, line, logs = self._running = self._running or self._start()
        trouble: BaseException = Misbehaved(LATE, "no answer in time, and no signal stops it")
        try:
            line.send((arguments, timeout))
            if self._replies(line, logs, timeout):
                outcome: T | Waits = line.recv()
                if not isinstance(outcome, Waits):
                    return outcome
                trouble = outcome
        except (EOFError, OSError):
            trouble = Misbehaved("dies", "it ended its process, with no answer")
        self.stop()
        raise trouble

    def stop(self) -> None:
        if (running := self._running) is not None:
            self._running = None
            for held in running:
                held.close()
