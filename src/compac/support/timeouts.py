"""The one way to put a time limit on a call in this process."""

import ctypes
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_AGAIN = 2  # seconds


class OutOfTime(BaseException):
    """A call passed its limit. It is no `Exception`, so that the call can't swallow it."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raise `OutOfTime` inside the block if it lasts longer than `seconds`.

    There is no limit outside the main thread, where no signal arrives. And a timer that is
    already running, such as a test runner's, is left to do the job.
    """

    class Late(OutOfTime):
        def __str__(self) -> str:
            return f"{seconds:g} seconds"

    def ring(*_: object) -> None:
        """It rings until it is heard, since Python drops an exception in a `__del__`."""
        if once.acquire(blocking=False) or (is_running and time.monotonic() > end + _AGAIN / 2):
            raise Late

    def interrupt(thread: int) -> None:
        """On Python 3.13, a busy loop in a fork of a thread never looks at its signals."""
        if once.acquire(blocking=False):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread), ctypes.py_object(Late)
            )

    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or any(signal.getitimer(signal.ITIMER_REAL)):
        yield
        return
    once, wait = threading.Lock(), min(seconds + 0.1, threading.TIMEOUT_MAX)
    is_running, end = True, time.monotonic() + seconds
    spare = threading.Timer(wait, interrupt, [threading.get_ident()])
    previous = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, seconds, _AGAIN)
    try:
        if sys.version_info >= (3, 13):
            spare.start()
        yield
    finally:
        is_running = False
        once.acquire(blocking=False)
        spare.cancel()
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
        if spare.is_alive():
            spare.join()
