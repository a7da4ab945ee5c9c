"""Reads a function's annotations as they stood at its `def`.

Python works one out only when asked, from 3.14 on or if it is quoted. By then a name in it may
have another value, and a claim would be checked within another bound than was written.
"""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CellType, FrameType, FunctionType
from typing import get_type_hints


def callers() -> Iterator[FrameType]:
    """The frames that are running, from the innermost out."""
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        yield frame
        frame = frame.f_back


def any_signature(function: Callable[..., object]) -> inspect.Signature:
    """Its signature, even if an annotation names something that isn't defined."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        return inspect.signature(function, annotation_format=Format.FORWARDREF)
    return inspect.signature(function)


def fix_annotations(function: Callable[..., object]) -> Callable[[], None]:
    """Replace a new function's annotations by their values, now if that can be done.

    The result tries again, and raises if it can't. Only the names that were missing are then
    looked up afresh.
    """
    code = function.__code__
    around = (f for f in callers() if any(part is code for part in f.f_code.co_consts))
    local = next((dict(f.f_locals) for f in around if f.f_code.co_name != "<module>"), {})
    with suppress(Exception):
        function.__annotations__ = get_type_hints(function, None, local, include_extras=True)
        return lambda: None
    then = {**function.__globals__, **local}

    def retry() -> None:
        names = function.__globals__ | then
        if annotate := getattr(function, "__annotate__", None):
            cells = zip(annotate.__code__.co_freevars, annotate.__closure__ or (), strict=True)
            closure = tuple(CellType(local[n]) if n in local else cell for n, cell in cells)
            function.__annotations__ = FunctionType(annotate.__code__, names, closure=closure)(1)
        function.__annotations__ = get_type_hints(function, names, include_extras=True)

    return retry
