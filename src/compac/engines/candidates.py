"""Holds a user's function to a budget of steps, so that one that loops is reported."""

import dis
import re
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

from compac.claims.written import any_signature
from compac.engines.explain import place_of, shown
from compac.kernel import InvalidArgument
from compac.support.timeouts import OutOfTime

STEPS = 2_000_000
"""The lines of Python that one call may run, unless the user gives another budget."""


# A loop such as `while True: pass` may jump back with no new line to count.
_TIGHT_LOOP = re.compile(re.escape(bytes([dis.opmap["JUMP_BACKWARD"]])) + b"[\x01\x02]")


class Unanswered(BaseException):
    """A call that gave no answer. It passes through the adversary, up to the command."""

    def __init__(self, call: str, how: str) -> None:
        self.call, self.how = call, how


class _OutOfSteps(BaseException):
    """The run was cut short. The message says after how much."""


def _takes(function: Callable[..., Any], arguments: tuple[object, ...]) -> bool:
    try:
        any_signature(function).bind(*arguments)
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)  # it has no signature to go by
    return True


class Metered:
    """A candidate, or a function that it returned, with each call limited to `steps` lines."""

    def __init__(self, function: Callable[..., Any], label: str, steps: int) -> None:
        self._function, self._label, self._steps = function, label, steps

    def __call__(self, *arguments: object) -> Any:
        left, importing = self._steps, list[FrameType]()

        def count(frame: FrameType, event: str, _: object) -> Any:
            nonlocal left
            if importing:  # loading a library is no part of the computation
                if event == "return" and frame is importing[0]:
                    importing.clear()
                return None if event == "call" else count
            if event == "call" and frame.f_code.co_name == "_find_and_load":
                importing.append(frame)
            elif event == "call" and _TIGHT_LOOP.search(frame.f_code.co_code):
                frame.f_trace_opcodes = True
            left -= 1
            if left < 0:
                raise _OutOfSteps(f"{self._steps:,} steps")
            return count

        def call() -> str:
            return f"{self._label}({', '.join(map(shown, arguments))})"

        # A call made on behalf of another, as when a program asks about itself, shares its budget.
        outer = sys.gettrace()
        nested = getattr(outer, "__code__", None) is count.__code__
        try:
            try:
                sys.settrace(outer if nested else count)
                result = self._function(*arguments)
            finally:
                if not nested:
                    sys.settrace(outer)
        except (_OutOfSteps, OutOfTime) as spent:
            if nested:
                raise
            raise Unanswered(call(), f"was still running after {spent}") from None
        except (Exception, SystemExit) as error:
            if nested:
                raise
            if isinstance(error, TypeError) and not _takes(self._function, arguments):
                raise InvalidArgument(
                    f"{self._label} can't be called with {len(arguments)} arguments"
                ) from None
            how = f"raised {type(error).__name__}: {error} ({place_of(error)})"
            raise Unanswered(call(), how) from None
        if type(result).__module__ == "numpy" and getattr(result, "ndim", 1) == 0:
            return result.item()
        return Metered(result, call(), self._steps) if callable(result) else result
