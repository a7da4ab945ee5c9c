"""The integers that a proof runs on. Their methods are the list of what may be done to one.

Each method says to the solver exactly what `int` does, or has it try the values one by one.
Anything else is unlisted, and ends the proof. `tests/test_unknowns.py` holds each to `int`.
"""

import dis
import operator
import sys
from collections import defaultdict, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial
from types import BuiltinFunctionType, FrameType, MethodDescriptorType, WrapperDescriptorType
from typing import Any, NoReturn, TypeAlias

from crosshair import smt
from crosshair.statespace import StateSpace, optional_context_statespace
from crosshair.tracers import COMPOSITE_TRACER, TraceSwap
from crosshair.util import NotDeterministic, UnexploredPath

Term: TypeAlias = Any

_COMPILED = (BuiltinFunctionType, MethodDescriptorType, WrapperDescriptorType)
CONTAINERS = {list, tuple, dict, set, frozenset, deque, defaultdict}
"""Each method of these treats an integer only by its methods, or doesn't look at it."""

_VIEWS = map(type, ({}.keys(), {}.values(), {}.items()))
_TRANSPARENT = {*CONTAINERS, *_VIEWS, object, str, range, type(None)}
_ASKS_THE_CLASS = {dis.opmap["LOAD_ATTR"], dis.opmap["MATCH_CLASS"]}
_HIGHEST_POWER = 64
_NUMBERS = ("compac.kernel.analysis.rational", "compac.kernel.analysis.real")

_TERMS: dict[tuple[object, ...], tuple[Term, object]] = {}
_TRUTHS = smt.bool_val(False), smt.bool_val(True)
_number = cache(smt.int_val)

untraced = partial(TraceSwap, COMPOSITE_TRACER.ctracer, True)
_is_tracing = COMPOSITE_TRACER.ctracer.enabled

KEEPS_STATE = "a claim that keeps state from one case to the next"


@dataclass
class Notes:
    """What an exploration has met. They are kept here, since a claim can catch any exception."""

    unlisted: str = ""
    tried: dict[str, set[int]] = field(default_factory=dict)  # the values taken at each line
    gave_up: int = 0


NOTES = Notes()


class Unlisted(UnexploredPath):
    """Ends a path on which an unknown met something that is not on the list."""


def place(frame: FrameType | None) -> str:
    """The innermost line of the claim's side: not the engine's, nor the standard library's."""
    while frame and frame.f_back:
        module = frame.f_globals.get("__name__", "")
        ours = module.startswith(("compac.engines", "compac.claims", "crosshair", *_NUMBERS))
        if not ours and module.partition(".")[0] not in sys.stdlib_module_names:
            break
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame else ""


def note_unlisted(what: str) -> None:
    NOTES.unlisted = NOTES.unlisted or f"{place(sys._getframe())}: a proof can't follow {what}"


def _refuse(what: str) -> NoReturn:
    note_unlisted(what)
    raise Unlisted


def is_unknown(value: object) -> bool:
    return type(value) is Unknown or type(value) is UnknownBool


def is_transparent(kind: type) -> bool:
    """Whether all that a class does is Python, or is a container's, and so can be watched."""
    return all(map(_is_in_python, kind.__mro__))


@cache
def _is_in_python(base: Any) -> bool:
    return (
        base in _TRANSPARENT
        or (issubclass(base, BaseException) and base is not OSError)  # it reads its error number
        or base.__module__ == "typing"
        or not any(isinstance(member, _COMPILED) for member in vars(base).values())
    )


def _ask(unknown: "Unknown", question: Callable[[StateSpace], Any]) -> Any:
    if unknown.space is not optional_context_statespace():
        _refuse(KEEPS_STATE)
    try:
        return question(unknown.space)
    except UnexploredPath:
        NOTES.gave_up += 1
        raise
    except NotDeterministic:
        _refuse(KEEPS_STATE)


def _fork(unknown: "Unknown", condition: Term) -> bool:
    return bool(_ask(unknown, lambda space: space.choose_possible(condition)))


def settled(value: Any) -> Any:
    """A plain value for an unknown. Each other value that it could have gets a path later."""
    if type(value) is UnknownBool:
        return _fork(value, value.var)
    if type(value) is not Unknown:
        return value
    plain = _ask(value, lambda space: space.find_model_value(value.var))
    NOTES.tried.setdefault(place(sys._getframe()), set()).add(plain)
    return plain


def _built(build: Callable[..., Term], *parts: Term) -> Term:
    """Each path builds nearly the same terms, and a call into z3 is slow."""
    key = (build, *map(id, parts))
    if key not in _TERMS:
        _TERMS[key] = build(*parts), parts  # the parts are kept, so that their ids stay theirs
    return _TERMS[key][0]


def _term(value: Any) -> Term:
    if type(value) is UnknownBool:
        return _built(smt.ite, value.var, _number(1), _number(0))
    return value.var if type(value) is Unknown else _number(int(value))


def _listed(method: Callable[..., object]) -> Callable[..., Any]:
    def call(*arguments: object) -> object:
        with untraced():
            return method(*arguments)

    return call


def _binary(meaning: Callable[["Unknown", Any, Any], object], *, reflected: bool = False) -> Any:
    """`meaning` takes the unknown, for its solver, and then the left and the right operand."""

    def method(self: "Unknown", other: object, *modulus: object) -> object:
        with untraced():
            if modulus:
                _refuse("a power with a modulus")
            if type(other) in (int, bool, Unknown, UnknownBool):
                return meaning(self, other, self) if reflected else meaning(self, self, other)
            if is_transparent(type(other)):
                return NotImplemented  # as `int` says
            _refuse(f"an operation on an unknown integer and a {type(other).__name__}")

    return method


def _both_ways(meaning: Callable[["Unknown", Any, Any], object]) -> tuple[Any, Any]:
    return _binary(meaning), _binary(meaning, reflected=True)


def _arithmetic(build: Callable[[Term, Term], Term]) -> tuple[Any, Any]:
    return _both_ways(lambda u, a, b: Unknown(u.space, _built(build, _term(a), _term(b))))


def _comparison(build: Callable[[Term, Term], Term]) -> Any:
    def meaning(u: "Unknown", a: Any, b: Any) -> object:
        condition = UnknownBool(u.space, _built(build, _term(a), _term(b)))
        # Python insists that `__bool__` gives a real `bool`.
        return settled(condition) if sys._getframe(2).f_code.co_name == "__bool__" else condition

    return _binary(meaning)


def _product(u: "Unknown", a: Any, b: Any) -> "Unknown":
    if type(u) is Unknown and any(type(factor) is int and factor == 1 for factor in (a, b)):
        return u
    return Unknown(u.space, _built(smt.mul, _term(a), _term(b)))


def _divmod(u: "Unknown", a: Any, b: Any) -> tuple["Unknown", "Unknown"]:
    """The solver's division agrees with Python's for a positive divisor."""
    x, y, zero = _term(a), _term(b), _number(0)
    if _fork(u, _built(smt.gt, y, zero)) if is_unknown(b) else b > 0:
        return Unknown(u.space, _built(smt.div, x, y)), Unknown(u.space, _built(smt.mod, x, y))
    if _fork(u, _built(smt.eq, y, zero)) if is_unknown(b) else b == 0:
        raise ZeroDivisionError("integer division or modulo by zero")
    x, y = _built(smt.neg, x), _built(smt.neg, y)
    return Unknown(u.space, _built(smt.div, x, y)), Unknown(
        u.space, _built(smt.neg, _built(smt.mod, x, y))
    )


def _power(u: "Unknown", base: Any, exponent: Any) -> object:
    exponent = settled(exponent)
    if not is_unknown(base) or not 0 <= exponent <= _HIGHEST_POWER:
        return settled(base) ** exponent
    result = _number(1)
    for _ in range(exponent):
        result = _built(smt.mul, result, _term(base))
    return Unknown(u.space, result)


def _bitwise(plain: Callable[[Any, Any], Any], logic: Callable[..., Term]) -> tuple[Any, Any]:
    def meaning(u: "Unknown", a: Any, b: Any) -> object:
        if type(a) in (bool, UnknownBool) and type(b) in (bool, UnknownBool):
            sides = (side.var if is_unknown(side) else _TRUTHS[side] for side in (a, b))
            return UnknownBool(u.space, _built(logic, *sides))
        mask = b if a is u else a
        if plain is operator.and_ and type(mask) is int and mask >= 0 and mask & (mask + 1) == 0:
            return _divmod(u, u, mask + 1)[1]
        return plain(settled(a), settled(b))

    return _both_ways(meaning)


def _bit_length(u: "Unknown") -> int:
    size, length = _built(smt.abs_, _term(u)), 0
    while _fork(u, _built(smt.ge, size, _number(1 << length))):
        length += 1
    return length


def _as_int(u: "Unknown", *rest: object) -> "Unknown":
    if rest:
        _refuse("rounding to digits")
    return u if type(u) is Unknown else Unknown(u.space, _term(u))


class Unknown:
    """An integer that stands for every value that the path so far allows."""

    __slots__ = ("space", "var")

    def __init__(self, space: StateSpace, var: Term) -> None:
        self.space, self.var = space, var

    __add__, __radd__ = _arithmetic(smt.add)
    __sub__, __rsub__ = _arithmetic(smt.sub)
    __mul__, __rmul__ = _both_ways(_product)
    __divmod__, __rdivmod__ = _both_ways(_divmod)
    __floordiv__, __rfloordiv__ = _both_ways(lambda u, a, b: _divmod(u, a, b)[0])
    __mod__, __rmod__ = _both_ways(lambda u, a, b: _divmod(u, a, b)[1])
    __pow__, __rpow__ = _both_ways(_power)
    __lshift__, __rlshift__ = _both_ways(lambda u, a, b: a * (1 << settled(b)))
    __rshift__, __rrshift__ = _both_ways(lambda u, a, b: a // (1 << settled(b)))
    __and__, __rand__ = _bitwise(operator.and_, smt.and_)
    __or__, __ror__ = _bitwise(operator.or_, smt.or_)
    __xor__, __rxor__ = _bitwise(operator.xor, smt.xor)
    __truediv__, __rtruediv__ = _both_ways(lambda *_: _refuse("`/`, which gives a float"))
    __float__ = _listed(lambda _: _refuse("an unknown integer into a float"))

    __eq__, __ne__ = _comparison(smt.eq), _comparison(smt.distinct)
    __lt__, __le__ = _comparison(smt.lt), _comparison(smt.le)
    __gt__, __ge__ = _comparison(smt.gt), _comparison(smt.ge)

    __neg__ = _listed(lambda u: Unknown(u.space, _built(smt.neg, _term(u))))
    __abs__ = _listed(lambda u: Unknown(u.space, _built(smt.abs_, _term(u))))
    __invert__ = _listed(lambda u: -1 - u)
    __pos__ = __floor__ = __ceil__ = __trunc__ = __round__ = _listed(_as_int)
    __bool__ = _listed(lambda u: settled(u if type(u) is UnknownBool else u != 0))
    __index__ = __int__ = _listed(lambda u: int(settled(u)))
    __hash__ = _listed(lambda u: hash(settled(u)))
    __repr__ = _listed(lambda u: repr(settled(u)))
    __format__ = _listed(lambda u, style: format(settled(u), style))

    numerator, denominator = property(_listed(_as_int)), 1
    bit_length = _listed(_bit_length)
    as_integer_ratio = _listed(lambda u: (_as_int(u), 1))

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """Python may ask. Compiled code that asks would go on to read an `int`'s own memory."""
        watched = _is_tracing()
        with untraced():
            asker = sys._getframe(1)
            if watched and asker.f_code.co_code[asker.f_lasti] not in _ASKS_THE_CLASS:
                _refuse("compiled code that asks an unknown integer's class")
            return plain_type(self) if watched else type(self)

    def __getattr__(self, name: str) -> NoReturn:
        if _is_tracing():
            with untraced():
                _refuse(f"the attribute {name} of an unknown integer")
        raise AttributeError(name)


class UnknownBool(Unknown):
    """A condition that has not been branched on yet."""

    __slots__ = ()


@cache
def variable(number: int) -> Term:
    return smt.const(f"k{number}", smt.int_sort)


def plain_type(unknown: object) -> type:
    return bool if type(unknown) is UnknownBool else int


def may_exceed(unknown: Unknown, size: int) -> bool:
    """Whether the path so far lets an unknown be past `size`, on that side of 0."""
    with suppress(UnexploredPath):
        return bool(unknown.space.is_possible(unknown > size if size > 0 else unknown < size))
    return False
