"""Borrows python-flint's working precision, of which the whole process has only one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import RLock

from flint import ctx

_LOCK = RLock()
_FOUND: list[int] = []  # what each call that is under way found, the earliest first

# A child would otherwise inherit the lock from a thread that it doesn't have.
os.register_at_fork(
    before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
)


@contextmanager
def working_at(bits: int) -> Iterator[None]:
    """One thread at a time. No caller's code may run inside, as it might wait for another."""
    with _LOCK, ctx.workprec(bits):
        yield


@contextmanager
def restored() -> Iterator[None]:
    """Undoes what a caller's code sets inside. The last thread to leave restores the first's."""
    with _LOCK:
        _FOUND.append(ctx.prec)
    try:
        yield
    finally:
        with _LOCK:
            ctx.prec = _FOUND.pop()
