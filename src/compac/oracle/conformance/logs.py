"""Passes on what an implementation logs, up to a limit."""

import contextlib
import os

_MOST = 2**20  # bytes
_CUT = b"\ncompac: the implementation has logged 1 MiB, and the rest is left out.\n"


class Logs:
    """The limit is for all the starts of one implementation together."""

    def __init__(self) -> None:
        self._room = _MOST

    def pass_on(self, pipe: int) -> bool:
        """Copy what waits in a non-blocking pipe to standard error. False at the pipe's end."""
        with contextlib.suppress(OSError):  # nothing waits, or nobody reads ours
            if not (chunk := os.read(pipe, _MOST)):
                return False
            room, self._room = self._room, self._room - len(chunk)
            if room >= 0:
                with open(2, "wb", closefd=False) as ours:
                    ours.write(chunk[:room] + _CUT * (len(chunk) > room))
        return True
