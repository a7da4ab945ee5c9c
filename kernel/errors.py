"""The errors that compac raises on purpose, and the guards that raise them."""

from numbers import Integral


class CompacError(ValueError):
    """Something that the caller can mend. The message names the cause."""


class InvalidArgument(CompacError):
    """A value that is malformed, or outside the range that a definition allows."""


class Undefined(CompacError):
    """An expression that provably has no value, such as the square root of -1."""


class Undecided(CompacError):
    """The fuel ran out, in a call whose result has no room to say `Pending`."""


class LimitExceeded(CompacError):
    """A request past a documented limit."""


def require(condition: bool, message: str) -> None:
    if not condition:
        raise InvalidArgument(message)


def integer(value: object, what: str) -> int:
    """An integer as Python's own. One of NumPy's would overflow, and a float would round."""
    if isinstance(value, int):
        return value
    if isinstance(value, Integral):
        return int(value)
    raise InvalidArgument(f"{what} must be an int, and not {value!r:.40}")


def natural(value: object, what: str, least: int = 0) -> int:
    """The same for a count, such as fuel, a precision or a size."""
    count = integer(value, what)
    if count < least:
        raise InvalidArgument(f"{what} must be {least} or more")
    return count
