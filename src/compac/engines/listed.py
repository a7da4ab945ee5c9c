"""The list of calls that an unknown may meet in a proof.

Python code can reach an unknown only through its methods. Compiled code could look at what it
really is, so it may get one only if it is listed here.
"""

import abc
import bisect
import collections
import functools
import gc
import itertools
import math
import operator
import re
from dataclasses import is_dataclass
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    FunctionType,
    MethodType,
    ModuleType,
)
from typing import Any

from compac.engines.unknowns import (
    CONTAINERS,
    is_transparent,
    is_unknown,
)


def _named(home: object, names: str) -> list[Any]:
    return [getattr(home, name) for name in names.split()]


CALLS = {
    *(abs, all, any, bin, bool, callable, chr, dict, divmod, enumerate, filter, format, frozenset),
    *(getattr, hasattr, hash, hex, int, iter, len, list, map, max, min, next, pow, range, repr),
    *(reversed, round, set, setattr, slice, sorted, str, sum, super, tuple, zip),
    *_named(math, "ceil comb factorial floor gcd isqrt lcm perm prod trunc"),
    *_named(operator, "abs add and_ eq floordiv ge gt index itemgetter le lt mod mul ne neg"),
    *_named(operator, "not_ or_ pow sub truth xor"),
    *_named(itertools, "accumulate chain combinations combinations_with_replacement compress"),
    *_named(itertools, "cycle dropwhile groupby islice pairwise permutations product repeat"),
    *_named(itertools, "starmap takewhile zip_longest"),
    *(functools.partial, functools.reduce, collections.defaultdict, collections.deque),
    *_named(collections, "_count_elements"),
    *_named(bisect, "bisect_left bisect_right"),
}
"""Each treats an integer only by its methods, or doesn't look at it."""

_PLUMBING = {
    *((object, name) for name in ("__init__", "__new__", "__setattr__")),
    *((str, "join"), (str, "format"), (itertools.chain, "from_iterable")),
    *((kind, "__init__") for kind in (BaseException, Exception, AssertionError, ValueError)),
}
SHALLOW = {type, id, isinstance, issubclass, abc._abc_instancecheck}  # type: ignore[attr-defined]
HIGHER_ORDER = {
    *("accumulate", "defaultdict", "dropwhile", "filter", "groupby", "iter", "map", "max", "min"),
    *("partial", "reduce", "sort", "sorted", "starmap", "takewhile", "bisect_left", "bisect_right"),
}
_OUTSIDE = re.compile(
    r"(time|_posixsubprocess|_random|_socket|numpy\.random)\..*|_io\.(?!StringIO|BytesIO).*\.read.*"
    r"|posix\.(urandom|system|fork|posix_spawn|read)|datetime\.date(time)?\.(now|utcnow|today)"
)
_MUST_RETURN_PLAIN = ("__bool__", "__index__", "__int__", "__hash__")
_ATOMS = {int, bool, str, bytes, float, type(None), range, ModuleType, BuiltinFunctionType}


def is_plain(values: list[Any]) -> bool:
    """Whether there is surely no unknown in these values, or to be had by calling one."""
    waiting, seen = list(values), set()
    while waiting:
        value = waiting.pop()
        if is_unknown(value) or type(value) in (FunctionType, CodeType, FrameType):
            return False
        is_a_type = isinstance(value, type) or type(value).__module__ == "typing"
        if type(value) not in _ATOMS and not is_a_type and id(value) not in seen:
            seen.add(id(value))
            waiting += gc.get_referents(value)
    return True


def is_listed(function: Any) -> bool:
    kind = type(function)
    if kind in (MethodType, functools.partial):
        return is_listed(function.__func__ if kind is MethodType else function.func)
    if isinstance(function, type):
        ours = function.__module__.startswith("compac.")
        slots = _MUST_RETURN_PLAIN[: 3 if is_dataclass(function) else None]
        own = any(type(getattr(function, slot, None)) is FunctionType for slot in slots)
        return function in CALLS or (is_transparent(function) and (ours or not own))
    if kind in (FunctionType, operator.itemgetter) or is_transparent(kind):
        return True
    if kind is BuiltinFunctionType and type(function.__self__) is ModuleType:
        return function in CALLS
    home, name = _defined(function)
    return home in CONTAINERS or (home, name) in _PLUMBING


def _defined(method: Any) -> tuple[type | None, str]:
    """The class that a compiled method comes from, and its name there."""
    owner, name = getattr(method, "__self__", None), getattr(method, "__name__", "")
    owner = getattr(method, "__objclass__", owner if isinstance(owner, type) else type(owner))
    return next((base for base in owner.__mro__ if name in vars(base)), None), name


def looks_outside(function: Any) -> bool:
    """Whether compiled code reads a clock, chance, a file or another process."""
    home, name = _defined(function)
    where = getattr(function, "__module__", None) if home is None else None
    where = where or (home and f"{home.__module__}.{home.__name__}")
    return _OUTSIDE.fullmatch(f"{where}.{name}") is not None
