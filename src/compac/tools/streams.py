"""The command's standard streams, any of which may be closed, full, or a pipe with no reader."""

import io
import os
import sys
from typing import TYPE_CHECKING, Any

from compac.kernel.errors import InvalidArgument, require

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer, WriteableBuffer


class OutputLost(BaseException):
    """It is no `OSError`, which argparse would pass over and rich would turn into the status 1."""

    def __init__(self, errno: int) -> None:
        self.errno = errno


class _Output(io.RawIOBase):
    """After one failure it drops the rest. Only standard output's is worth stopping for."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor, self._matters, self._lost = descriptor, descriptor == 1, False

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self.descriptor

    def isatty(self) -> bool:
        return os.isatty(self.descriptor)

    def write(self, data: "ReadableBuffer", /) -> int:
        try:
            if not self._lost:
                return os.write(self.descriptor, data)
        except OSError as error:
            self._lost = True
            if self._matters:
                raise OutputLost(error.errno or 0) from None
        return memoryview(data).nbytes


class _NoInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _: "WriteableBuffer", /) -> int:
        raise InvalidArgument("standard input is closed")


_OUTPUT = _Output(1)


def _text(raw: _Output, old: Any) -> io.TextIOWrapper:
    prompt = old is not None and (old.line_buffering or old.write_through)
    encoding = "utf-8" if old is None else old.encoding
    return io.TextIOWrapper(io.BufferedWriter(raw), encoding, "backslashreplace", None, prompt)


def take_over() -> None:
    for descriptor, stream in enumerate((sys.stdin, sys.stdout, sys.stderr)):
        if stream is None:  # the next file to be opened would take its number, and its traffic
            stand_in = os.open(os.devnull, os.O_RDONLY if descriptor < 2 else os.O_WRONLY)
            os.set_inheritable(stand_in, True)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_NoInput()))
    sys.stdout, sys.stderr = _text(_OUTPUT, sys.stdout), _text(_Output(2), sys.stderr)


def require_output() -> None:
    require(sys.__stdout__ is not None, "standard output is closed: to discard it, use >/dev/null")


def reserve_output() -> None:
    """Send to standard error whatever compiled code or a child writes to standard output."""
    _OUTPUT.descriptor = os.dup(1)
    os.dup2(2, 1)
