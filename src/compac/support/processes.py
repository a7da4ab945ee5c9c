"""The one way to start processes: under a supervisor, which ends them all however its caller ends.

A signal such as SIGKILL gives the caller no chance to clean up, so another process has to. On
Linux the supervisor also adopts each orphan below it, even one that has left its process group.
"""

import contextlib
import contextvars
import ctypes
import gc
import os
import re
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Callable, Collection, Iterator
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import NoReturn, cast

_STOPS = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGPIPE}
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_GLANCE = 0.2  # seconds between a supervisor's looks at its caller

_QUIET = ("ignore", re.compile(".*use of fork"), DeprecationWarning, re.compile(r"compac\."), 0)

_forking = threading.RLock()
_inherited: list[threading.local] = []  # in a fork, where `gc.freeze` hides them from a search


def no_forks() -> contextlib.AbstractContextManager[bool]:
    """Keeps other threads from starting a supervisor, which would inherit a job half done."""
    return _forking


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, ctypes.c_ulong(value))


def kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def kill_children(spare: Collection[int] = ()) -> None:
    """In a supervisor: end its children, and then those that it adopts from them."""
    listing, spared = Path(f"/proc/self/task/{os.getpid()}/children"), set(spare)
    while listing.exists() and (children := set(map(int, listing.read_text().split())) - spared):
        for child in children:
            try:
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
            except PermissionError:  # it has become another user's
                spared.add(child)


def settle_child() -> None:
    """In a supervisor's new child: die with it, hold on to one's own orphans, and hear signals."""
    _prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    _prctl(_PR_SET_CHILD_SUBREAPER, 1)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)


class Caller:
    """A supervisor's line to the process that started it."""

    def __init__(self, line: Connection, pid: int) -> None:
        self.line, self._pid = line, pid

    def await_any(self, pipes: Collection[int] = ()) -> list[int] | None:
        """The pipes that can be read after a short wait, or None once the caller has let go."""
        ready = wait([self.line, *pipes], _GLANCE)
        # Another fork of the caller may hold the line open after its death.
        if self.line in ready or os.getppid() != self._pid:
            return None
        return [pipe for pipe in pipes if pipe in ready]


def _forget_unfinished_imports(mine: int) -> None:
    """Another thread's import will never end in a fork, so there it must start again."""
    locks = vars(sys.modules["_frozen_importlib"])["_module_locks"]
    for name, lock in list(locks.items()):
        if getattr(lock(), "owner", None) not in (None, mine):
            del locks[name]
            if getattr(getattr(sys.modules.get(name), "__spec__", None), "_initializing", False):
                del sys.modules[name]


@contextlib.contextmanager
def _unwarned() -> Iterator[None]:
    """Python warns at each fork of a thread, and from 3.15 on may raise that once the child exists.

    `catch_warnings` would undo what other threads do to the filters meanwhile.
    """
    filters = cast(list[object], warnings.filters)
    filters.insert(0, _QUIET)
    try:
        yield
    finally:
        with contextlib.suppress(ValueError):
            filters.remove(_QUIET)


def _thread_locals() -> list[threading.local]:
    kinds = [threading.local]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return _inherited + [one for one in gc.get_referrers(*kinds) if type(one) in kinds]


def _data_of(local: threading.local) -> dict[str, object]:
    """What it holds for this thread. A subclass's `__init__` runs in each thread, and may fail."""
    with contextlib.suppress(Exception):
        return cast(dict[str, object], threading.local.__getattribute__(local, "__dict__"))
    return {}


def _keep(work: Callable[[Caller], None], caller: Caller, thread: int) -> NoReturn:
    global _forking
    try:
        _forking = threading.RLock()
        _forget_unfinished_imports(thread)
        os.setpgid(0, 0)
        _prctl(_PR_SET_CHILD_SUBREAPER, 1)
        signal.set_wakeup_fd(-1)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        try:
            work(caller)
        except OSError as error:
            caller.line.send(error)
        finally:
            kill_children()
    finally:
        os._exit(0)


class Supervisor:
    """Runs `work` in a new process, which must return when its `Caller` lets go.

    It is forked from a new thread. OpenMP keeps a pool of helpers for each thread, and a fork of a
    thread that has used its pool waits for them for ever. And that thread can block the signals
    which a supervisor must outlast, with no change to the caller's handlers. It takes over the
    caller's thread-local data, which a plain fork would have kept.
    """

    def __init__(self, work: Callable[[Caller], None]) -> None:
        thread, held = threading.get_ident(), [(one, _data_of(one)) for one in _thread_locals()]

        def fork_and_reap() -> None:
            signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
            try:
                for local, data in held:
                    _data_of(local).update(data)
                with caller.line, _unwarned():
                    if (pid := os.fork()) == 0:
                        _inherited[:] = [local for local, _ in held]
                        self._socket.close()
                        self._line.close()
                        _keep(work, caller, thread)
            except OSError:
                return  # `receive` reports it
            finally:
                forked.set()
            with contextlib.suppress(ChildProcessError):
                os.waitpid(pid, 0)

        with no_forks():
            self._socket, theirs = socket.socketpair()
            for end in (self._socket, theirs):
                end.setblocking(True)  # whatever `socket.setdefaulttimeout` has said
            caller, forked = Caller(Connection(theirs.detach()), os.getpid()), threading.Event()
            self._thread = threading.Thread(
                target=contextvars.copy_context().run, args=[fork_and_reap], daemon=True
            )
            self._line = Connection(os.dup(self._socket.fileno()))
            try:
                self._thread.start()
                forked.wait()
            except BaseException:
                self.let_go()
                raise

    def receive(self) -> object:
        """The next thing that the supervisor sends."""
        try:
            message = self._line.recv()
        except EOFError:
            raise ChildProcessError("a process of compac's was killed, or couldn't start") from None
        if isinstance(message, OSError):
            raise message
        return message

    def let_go(self) -> None:
        with contextlib.suppress(OSError):  # it may have ended
            self._socket.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        """Let go, and wait until every process under the supervisor has ended."""
        with self._socket, self._line, contextlib.suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._thread.join()


def outlast_signals() -> None:
    """In a supervisor: disregard the signals to stop, in a way that a program won't inherit."""
    for stop in _STOPS:
        signal.signal(stop, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOPS)
