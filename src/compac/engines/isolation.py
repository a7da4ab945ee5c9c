"""Runs functions in processes of their own, so that no crash, hang or leak reaches the caller."""

import atexit
import contextlib
import gc
import math
import mmap
import os
import pickle
import resource
import signal
import struct
import sys
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.connection import wait
from pathlib import Path
from typing import NoReturn, TypeVar, cast

from compac.kernel import CompacError, Undecided
from compac.support.processes import Caller, Supervisor, kill_children, kill_group, settle_child

T = TypeVar("T")

MEMORY = 2 * 2**30
"""The address space that one worker may add to what it starts with, in bytes."""

_STUCK_SECONDS = 10
_STUCK = (
    "it hung, waiting for a lock or for another thread. Threads that are started on import don't "
    "run in a claim's process: start them when they are first needed"
)

_NOTE = struct.Struct("d1024s")  # a deadline, and what is wrong if the worker breaks before it
_BEAT = struct.Struct("d")  # after it: when the worker last finished a part of its work
_note: mmap.mmap | None = None


@dataclass(frozen=True)
class Broken:
    """A worker that gave no result. It was `foreseen` if that came about under `deadline`."""

    reason: str
    foreseen: bool = False


@dataclass
class _Worker:
    numbers: list[int]  # of the functions that it has yet to give the results of
    pid: int
    deadline: float
    note: mmap.mmap
    output: bytearray = field(default_factory=bytearray)
    status: int | None = None
    last_seen: tuple[float, list[str]] = (0, [])

    def risk(self) -> tuple[float, str]:
        deadline, words = _NOTE.unpack_from(self.note)
        return deadline or math.inf, words.rstrip(b"\0").decode(errors="replace")

    def is_stuck(self) -> bool:
        """Whether Linux shows each of its threads waiting for another, and none has run lately."""
        try:
            threads = list(Path(f"/proc/{self.pid}/task").iterdir())
            waits = all(
                "futex" in (t / "wchan").read_text() and not (t / "children").read_text()
                for t in threads
            )
            runs = [(thread / "schedstat").read_text() for thread in threads if waits]
        except OSError:
            return False
        if not runs or runs != self.last_seen[1]:
            self.last_seen = time.monotonic(), runs
        return time.monotonic() - self.last_seen[0] > _STUCK_SECONDS


def in_worker() -> bool:
    """Whether this process is ours to change, and may die without harm to a caller."""
    return _note is not None


@contextlib.contextmanager
def deadline(trouble: str, seconds: float) -> Iterator[None]:
    """In a worker: if it dies in this block or stays too long, this trouble is the reason."""
    assert _note is not None
    before = _note[: _NOTE.size]
    _note[: _NOTE.size] = _NOTE.pack(time.monotonic() + seconds, trouble.encode(errors="replace"))
    try:
        yield
    finally:
        _note[: _NOTE.size] = before


def note_progress() -> None:
    """In a worker: a part of the work is done, so the watchdog starts again."""
    if _note is not None:
        _BEAT.pack_into(_note, _NOTE.size, time.monotonic())


def _limit_memory() -> None:
    with contextlib.suppress(OSError, ValueError):
        used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(
            resource.RLIMIT_AS, (used + MEMORY, resource.getrlimit(resource.RLIMIT_AS)[1])
        )


def _work(
    functions: Sequence[Callable[[], object]], pipe: int, note: mmap.mmap, group: int | None
) -> NoReturn:
    global _note
    try:
        # Were the caller's streams freed here, they would write their buffers a second time.
        _note, _streams = note, (sys.stdout, sys.stderr)
        os.setpgid(0, group or 0)
        if group is None:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):
                os.dup2(nowhere, stream)
            sys.stdout = sys.stderr = os.fdopen(nowhere, "w", errors="replace")
        settle_child()
        gc.freeze()
        gc.set_threshold(50_000)  # the engines make millions of objects that stay
        me, out = os.getpid(), os.fdopen(pipe, "wb")
        for function in functions:
            try:
                result = function()
            except BaseException as error:
                result = Broken(f"{type(error).__name__}: {error}".removesuffix(": "))
            if os.getpid() != me:  # a fork that the function made and let return
                break
            try:
                message = pickle.dumps(result)
            except Exception as error:
                message = pickle.dumps(Broken(f"its result can't leave its process: {error}"))
            out.write(len(message).to_bytes(8) + message)
            out.flush()
    finally:
        os._exit(0)


def _supervise(
    functions: Sequence[Callable[[], object]],
    shares: Sequence[Sequence[int]],
    jobs: int,
    timeout: float,
    group: int | None,
    caller: Caller,
) -> None:
    """In the supervisor: send the position of each function, and a pickle of its outcome."""
    waiting = [list(share) for share in reversed(shares)]
    running: dict[int, _Worker] = {}

    def start() -> None:
        numbers = waiting.pop()
        (reading, writing), note = os.pipe(), mmap.mmap(-1, _NOTE.size + _BEAT.size)
        if (pid := os.fork()) == 0:
            caller.line.close()
            _work([functions[number] for number in numbers], writing, note, group)
        os.close(writing)
        os.set_blocking(reading, False)
        running[reading] = _Worker(numbers, pid, time.monotonic() + timeout, note)

    def end(pipe: int) -> int:
        """Kill a worker and all that it started, and return how it ended."""
        worker = running.pop(pipe)
        os.close(pipe)
        kill_group(worker.pid)
        if worker.status is None:
            os.kill(worker.pid, signal.SIGKILL)
            worker.status = os.waitpid(worker.pid, 0)[1]
        kill_children(spare=[other.pid for other in running.values()])
        return os.waitstatus_to_exitcode(worker.status)

    def look_at(pipe: int, worker: _Worker) -> None:
        # Its own forks may hold the pipe open, so the end of the output is not the only sign.
        over, status = os.waitpid(worker.pid, os.WNOHANG)
        worker.status = status if over else None
        with contextlib.suppress(BlockingIOError):
            while chunk := os.read(pipe, 1 << 20):
                worker.output += chunk
            over = True
        (limit, trouble), now = worker.risk(), time.monotonic()
        while len(worker.output) >= (size := 8 + int.from_bytes(worker.output[:8])):
            message = worker.numbers.pop(0), worker.output[8:size]
            if not worker.numbers:
                end(pipe)
            caller.line.send(message)
            if not worker.numbers:
                return
            del worker.output[:size]
            worker.deadline = now + timeout
        if over:
            reason = "its process died, with {}"
        elif now >= max(worker.deadline, _BEAT.unpack_from(worker.note, _NOTE.size)[0] + timeout):
            reason = f"it hung: no result in {timeout:g} seconds"
        elif now >= limit:
            reason = "it hung"
        elif worker.is_stuck():
            reason = _STUCK
        else:
            return
        status = end(pipe)
        reason = reason.format(f"signal {-status}" if status < 0 else f"status {status}")
        outcome = Broken(f"{trouble}: {reason}" if trouble else reason, foreseen=bool(trouble))
        number, *rest = worker.numbers
        caller.line.send((number, pickle.dumps(outcome)))
        waiting.extend([rest] if rest else [])

    try:
        while waiting or running:
            while waiting and len(running) < jobs:
                start()
            if caller.await_any(running) is None:
                break
            for pipe, worker in list(running.items()):
                look_at(pipe, worker)
    finally:
        for pipe, worker in list(running.items()):
            if group is not None and worker.status is None:  # it has a terminal to put back
                os.kill(worker.pid, signal.SIGTERM)
                wait([pipe], 1)
            end(pipe)


def _outcomes(
    functions: Sequence[Callable[[], T]],
    shares: Sequence[Sequence[int]],
    jobs: int,
    timeout: float,
    group: int | None,
) -> Generator[tuple[int, T | Broken], None, None]:
    """A worker that joins a process `group` keeps the caller's streams and signal handlers."""
    with contextlib.closing(
        Supervisor(partial(_supervise, functions, shares, jobs, timeout, group))
    ) as supervisor:
        for _ in functions:
            number, outcome = cast(tuple[int, bytes], supervisor.receive())
            yield number, pickle.loads(outcome)


def run_isolated(
    functions: Sequence[Callable[[], T]],
    jobs: int,
    timeout: float,
    shares: Sequence[Sequence[int]] = (),
) -> Generator[tuple[int, T | Broken], None, None]:
    """Each function's position and result, as they finish. Close it to stop all workers.

    Each of the `shares` has the positions of some functions that run first, in turn, in one worker.
    If one breaks it, the rest get a new one.
    """
    shared = {number for share in shares for number in share}
    shares = [*shares, *([number] for number in range(len(functions)) if number not in shared)]

    def limited(function: Callable[[], T]) -> T:
        _limit_memory()
        return function()

    return _outcomes(
        [partial(limited, function) for function in functions], shares, jobs, timeout, None
    )


def in_subprocess(function: Callable[[], T], *, in_foreground: bool = False) -> T:
    """Call a function in a worker with no limits, where it may import users' files.

    In the foreground it has the caller's streams, and stops with the caller's job.
    """

    def call() -> T | CompacError:
        # The caller's exit handlers are not ours to run, but those of the modules loaded here are.
        atexit._clear()  # noqa: SLF001
        try:
            return function()
        except CompacError as error:
            is_plain = type(error).__module__ == CompacError.__module__  # and so can be pickled
            return error if is_plain else CompacError(str(error))
        finally:
            atexit._run_exitfuncs()  # noqa: SLF001

    [(_, outcome)] = _outcomes([call], [[0]], 1, math.inf, os.getpgrp() if in_foreground else None)
    if isinstance(outcome, Broken):
        if outcome.foreseen:
            raise CompacError(outcome.reason)
        raise Undecided(f"the run broke: {outcome.reason}")
    if isinstance(outcome, CompacError):
        raise outcome
    return outcome
