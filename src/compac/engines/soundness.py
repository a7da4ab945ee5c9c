"""The tracer that holds a proof to what is listed.

A proof runs Python's own functions and containers, and none of CrossHair's models of them.
"""

import abc
import dis
import functools
import gc
import operator
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    WrapperDescriptorType,
)
from typing import Any

from crosshair import core
from crosshair.tracers import (
    NoTracing,
    TracingModule,
    call_stack_info,
    frame_stack_read,
    frame_stack_write,
)

from compac.claims.case import plainly
from compac.engines.listed import CALLS, HIGHER_ORDER, SHALLOW, is_listed, is_plain, looks_outside
from compac.engines.unknowns import (
    Unknown,
    UnknownBool,
    is_transparent,
    is_unknown,
    note_unlisted,
    plain_type,
    settled,
)
from compac.kernel.analysis import rational
from compac.kernel.analysis.rational import Rational, lowest_terms

_FIXED = {type, abc.ABCMeta, BuiltinFunctionType, MethodDescriptorType, WrapperDescriptorType}
_TRUSTED = ("compac.engines.", "compac.prover.", "compac.claims.checkable")
_NEVER_FUSSY = {abs, len, super, list.append, object.__new__, object.__setattr__}
_UNKNOWNS = {Unknown, UnknownBool}
_CACHED = type(functools.cache(abs))
_OPS = dis.opmap
_OPERATORS = {_OPS.get(op, 256) for op in ("IS_OP", "CONTAINS_OP", "BINARY_OP", "BINARY_SUBSCR")}


@functools.lru_cache(maxsize=4096)
def _is_simple(function: Any) -> bool:
    """Whether a call needs no look at its arguments."""
    is_class = isinstance(function, type) and function not in CALLS
    return function in _NEVER_FUSSY or (is_class and is_listed(function))


def _is_lookup(key: object, container: Any) -> bool:
    """Whether an unknown is sought among plain integers, so that it can be compared with each."""
    hashed = type(container) in (dict, set, frozenset)
    return is_unknown(key) and hashed and all(type(item) is int for item in container)


def _as_key(key: Any, container: Any) -> object:
    with NoTracing():
        return next((item for item in container if key == item), None)


def _in_range(key: Any, span: range) -> object:
    if not span:
        return False
    low, high = sorted((span[0], span[-1]))
    return (low <= key) & (key <= high) & ((key - low) % span.step == 0)


def _counting(*ends: Any) -> Iterator[object]:
    count, stop = (+ends[0], ends[1]) if len(ends) == 2 else (0, ends[0])
    while count < stop:
        yield count
        count += 1


def _is_looped_over(frame: FrameType) -> bool:
    """Whether the call that is about to be made gives a `for` its items."""
    following = filter(None, frame.f_code.co_code[frame.f_lasti + 2 :: 2])  # 0 is a cache's slot
    return next(following, None) == dis.opmap["GET_ITER"]


def _stand_in(
    frame: FrameType, function: Any, arguments: list[Any]
) -> Callable[..., object] | None:
    """What to call in place of a function that would see through an unknown, or try each value."""
    if function is plainly:
        return (lambda *_: False) if is_unknown(arguments[0]) else None
    if function is lowest_terms:
        # The solver can't follow a gcd. `rational_laws` claims that no value depends on it.
        return (lambda *pair: pair) if any(map(is_unknown, arguments)) else None
    if function is dict.get and len(arguments) > 1 and _is_lookup(arguments[1], arguments[0]):
        return lambda table, key, *default: table.get(_as_key(key, table), *default)
    if function is range and len(arguments) < 3 and any(map(is_unknown, arguments)):
        whole = all(is_unknown(end) or type(end) is int for end in arguments)
        return _counting if whole and _is_looped_over(frame) else None
    if not arguments or not is_unknown(arguments[0]):
        return None
    kind = plain_type(arguments[0])
    if function is type and len(arguments) == 1:
        return lambda _: kind
    if function is int and len(arguments) == 1:
        return operator.pos
    if function is isinstance and len(arguments) == 2:
        classes = getattr(arguments[1], "__args__", arguments[1])
        classes = classes if type(classes) is tuple else (classes,)
        if all(type(each) in (type, abc.ABCMeta) for each in classes):
            return lambda *_: issubclass(kind, classes)
    return None


def _described(function: object) -> str:
    """With its library, if that is not Python's own, since a name such as `mpz` says little."""
    name = getattr(function, "__qualname__", type(function).__name__)
    if hasattr(function, "cache_info"):
        return f"{name} under lru_cache"
    library = str(getattr(function, "__module__", None) or "builtins").partition(".")[0]
    return name if library in sys.stdlib_module_names else f"{library}'s {name}"


def _watch_call(frame: FrameType, opcode: int) -> None:
    position, function, _ = call_stack_info(frame, opcode)
    kind = type(function)
    if kind is FunctionType and function is not lowest_terms and function is not plainly:
        return
    if is_listed(function) if kind is MethodType else kind in _FIXED and _is_simple(function):
        return
    arguments = []
    for offset in range(position + 1, 0):
        with suppress(ValueError):  # an empty slot
            arguments.append(frame_stack_read(frame, offset))
    if opcode == _OPS["CALL_FUNCTION_EX"]:
        arguments = [part for given in arguments for part in _spread(given)]
    elif (stand_in := _stand_in(frame, function, arguments)) is not None:
        frame_stack_write(frame, position, stand_in)
        return
    elif kind in _FIXED and function in SHALLOW and not any(map(is_unknown, arguments)):
        return
    if kind is _CACHED or function is _CACHED:  # which never looks inside a function
        arguments = [one for one in arguments if type(one) not in (FunctionType, _CACHED)]
    name = getattr(function, "__name__", "")
    is_import = frame.f_code.co_filename.startswith("<frozen ")
    if not is_import and looks_outside(function):
        note_unlisted(f"a call to {name}, which looks outside this process")
    calls_others = name in HIGHER_ORDER and kind is not MethodType
    for called in [function, *filter(callable, arguments if calls_others else [])]:
        given = [getattr(function, "__self__", None), *(a for a in arguments if a is not called)]
        if not is_listed(called) and not is_plain(given):
            note_unlisted(f"an unknown integer into {_described(called)}")
    if any(map(is_unknown, arguments)) and kind in _FIXED:
        frame_stack_write(frame, position, functools.partial(_unless_fussy, function))


def _unless_fussy(function: Any, /, *arguments: object, **named: object) -> object:
    """Some arguments, such as a deque's length, must be real `int`s. The claim may catch that."""
    try:
        return function(*arguments, **named)
    except TypeError:
        with NoTracing():
            note_unlisted(f"an unknown integer as that argument of {function.__name__}")
        raise


def _spread(given: Any) -> list[Any]:
    """The arguments that `*given` or `**given` passes."""
    if type(given) is dict:
        return list(given.values())
    return list(given) if type(given) in (tuple, list) else [given]


def _watch_operands(frame: FrameType, opcode: int, left: Any, right: Any) -> None:
    if opcode == _OPS["IS_OP"]:
        kinds = {plain_type(side) if is_unknown(side) else type(side) for side in (left, right)}
        if kinds == {int}:
            note_unlisted("`is` between integers; write ==")
        if kinds == {bool}:
            frame_stack_write(frame, -2, settled(left))
            frame_stack_write(frame, -1, settled(right))
    elif opcode == _OPS["CONTAINS_OP"] and _is_lookup(left, right):
        frame_stack_write(frame, -1, tuple(right))
    elif opcode == _OPS["CONTAINS_OP"] and type(right) is range:
        frame_stack_write(frame, -2, True)
        frame_stack_write(frame, -1, (_in_range(left, right),))
    else:
        for kind in {type(side) for side in (left, right) if not is_unknown(side)} - {int, bool}:
            if not is_transparent(kind):
                note_unlisted(f"an operation on an unknown integer and a {kind.__name__}")


class _Watcher(TracingModule):
    opcodes_wanted = TracingModule.opcodes_wanted | _OPERATORS

    def __call__(self, frame: FrameType, _code: CodeType, opcode: int) -> None:
        if opcode in _OPERATORS:
            left, right = frame_stack_read(frame, -2), frame_stack_read(frame, -1)
            if type(left) in _UNKNOWNS or type(right) in _UNKNOWNS:
                _watch_operands(frame, opcode, left, right)
        elif not frame.f_globals.get("__name__", "").startswith(_TRUSTED):
            _watch_call(frame, opcode)


def _reduced_for_others(part: int) -> property:
    """Only `Rational`'s own arithmetic may see a fraction that is not in lowest terms."""

    def read(q: Rational) -> Any:
        with NoTracing():
            pair = q._top, q._bottom
            is_whole = type(pair[1]) is int and pair[1] == 1
            if is_whole or sys._getframe(1).f_globals is vars(rational):
                return pair[part]
            return lowest_terms(*map(settled, pair))[part]

    return property(read)


@contextmanager
def faithful_python() -> Iterator[None]:
    """Put the tracer here in place of CrossHair's models, for explorations inside the block."""
    models = core._PATCH_REGISTRATIONS, core._OPCODE_PATCHES
    parts = {name: vars(Rational)[name] for name in ("numerator", "denominator")}
    core._PATCH_REGISTRATIONS, core._OPCODE_PATCHES = {}, [_Watcher()]
    gc.callbacks.clear()  # Hypothesis's reads a clock, which would be laid at the claim's door
    for part, name in enumerate(parts):
        setattr(Rational, name, _reduced_for_others(part))
    try:
        yield
    finally:
        core._PATCH_REGISTRATIONS, core._OPCODE_PATCHES = models
        for name, original in parts.items():
            setattr(Rational, name, original)
