"""Python's object model: real objects as values, attributes, calls, truth and equality."""

import ast
import dataclasses
import inspect
from abc import ABCMeta
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from types import (
    BuiltinFunctionType,
    FunctionType,
    MemberDescriptorType,
    MethodType,
    MethodWrapperType,
    ModuleType,
)

from compac.claims import Opaque, Proof
from compac.claims.hints import fields_of
from compac.claims.invariants import Invariant
from compac.kernel import Name, Rational
from compac.kernel.computability import enumerations
from compac.prover import sequences, terms
from compac.prover.admitted import flaw_in_class, is_a_named_tuple, is_generated
from compac.prover.paths import either, explored, fail, now, out_of_turn, prove, refuse
from compac.prover.source import signature_of
from compac.prover.terms import (
    BOOL,
    FALSE,
    INT,
    REAL,
    TEXT,
    TRUE,
    ZERO,
    Sort,
    Term,
    and_,
    eq,
    not_,
)
from compac.prover.values import (
    Function,
    Inert,
    Items,
    Record,
    Run,
    Stream,
    Value,
    described,
)

ENTRIES = "its entries"
"""The field of a name that holds its function. No attribute is called that."""

ALL_OF_THEM = "*"
"""A keyword that passes any number of arguments, to a function that has just `*args`."""

_TYPES: dict[Sort, type] = {INT: int, BOOL: bool, REAL: Rational, TEXT: str}
_CACHE = type(cache(abs))
_COMPILED = (MethodWrapperType, BuiltinFunctionType)
_POSSIBLE: dict[type, list[type]] = {Sequence: [list, tuple, range]}
_ABSTRACT = {Sequence, Iterator, Iterable}


@dataclass
class Setting:
    """What one proof runs with, and what it has relied on. `models` replace real callables."""

    run_function: Callable[[FunctionType], Run] = lambda _: refuse("no proof is running")
    models: dict[object, Run] = field(default_factory=dict)
    invariants: list[Invariant] = field(default_factory=list)
    inputs: Callable[[str], Value] = lambda _: None
    assumes: dict[str, None] = field(default_factory=dict)
    # The functions that it reads. One with inner functions counts only if one of those is run.
    covers: dict[FunctionType, bool] = field(default_factory=dict)
    compared: set[type] = field(default_factory=set)  # the opaque types that met ==
    ranged: set[type] = field(default_factory=set)  # and those that every() was given
    named: set[type] = field(default_factory=set)  # and those that the code itself gave it
    heads: dict[Term, object] = field(default_factory=dict)  # of loops, by a fact known there
    followed: list[Record] = field(default_factory=list)  # the names whose use may be known
    call: ast.Call | None = None  # the last one, for the words of a message
    is_on_a_case: bool = False  # the inputs are a plain case, so no assertion is to be proved
    is_refuting: bool = False  # and instead one of them is to be shown false


setting = Setting()


def lift(thing: object) -> Value:
    """A real object as a value. One that could change is refused."""
    kind = type(thing)
    if thing is None:
        return None
    if isinstance(thing, int) and kind in (int, bool):
        return terms.constant(thing, BOOL if kind is bool else INT)
    if isinstance(thing, Rational) and kind is Rational:
        return terms.constant(thing.fraction(), REAL)
    if isinstance(thing, str) and kind is str:
        return terms.text(thing)
    if isinstance(thing, (tuple, list)) and kind in (tuple, list)[: 1 + setting.is_on_a_case]:
        return Items(kind, tuple(map(lift, thing)))
    if isinstance(thing, MethodType):
        return bound(lift(thing.__func__), lift(thing.__self__))
    if isinstance(thing, _COMPILED) and type(thing.__self__) in (tuple, list):
        return attribute(lift(thing.__self__), thing.__name__)
    if isinstance(thing, (FunctionType, BuiltinFunctionType, type)) or behind_a_cache(thing):
        return Function(partial(_run_real, thing), real=thing)
    if kind in (ModuleType, object, Proof):
        return Inert(thing)
    if kind is Name and vars(thing).keys() == {"_approximate", "_read"}:
        return Record(Name, {ENTRIES: lift(vars(thing)["_approximate"])})
    if isinstance(thing, tuple) and is_a_named_tuple(kind):
        return Record(kind, {name: lift(getattr(thing, name)) for name in field_names(kind)})
    is_frozen = getattr(getattr(kind, "__dataclass_params__", None), "frozen", False)
    if not (is_frozen and dataclasses.is_dataclass(thing)) or isinstance(thing, Opaque):
        refuse(f"an object of type {kind.__name__} from outside the proof")
    names = [part.name for part in dataclasses.fields(plain_class(kind))]
    if more := set(getattr(thing, "__dict__", ())) - {*names, "__orig_class__"}:
        refuse(f"an object of type {kind.__name__} that has {min(more)} beside its fields")
    stored = {name: partial(lambda name: lift(getattr(thing, name)), name) for name in names}
    return Record(kind, stored=stored, real=thing)


def behind_a_cache(thing: object) -> FunctionType | None:
    """The function that one of the caches of the kernel's lists stands before. No other cache is
    read, since it may take True for 1, or hand out one iterator twice."""
    function = getattr(thing, "__wrapped__", None) if type(thing) is _CACHE else None
    is_ours = isinstance(function, FunctionType) and function.__globals__ is vars(enumerations)
    return function if is_ours else None


def through_a_cache(run: Run, args: Sequence[Value], named: Mapping[str, Value]) -> Value:
    """A cache takes equal keys for one, as it does 2 and Rational(2), so only some are read."""

    def require_an_int(key: Value) -> Term:
        if not (isinstance(key, Term) and key.sort == INT):
            refuse(f"{described(key)} in the key of a cache")
        return FALSE

    for key in (*args, *named.values()):
        if isinstance(key, Items) and key.type is tuple:
            sequences.exists(key.parts, require_an_int)
        elif not isinstance(key, Function):
            require_an_int(key)
    setting.assumes["trusted: functools.cache gives what its function gives"] = None
    with out_of_turn(paused=True, catching=now.mode.catching):  # Python may have run it before
        return run(args, named)


def _run_real(thing: object, args: Sequence[Value], named: Mapping[str, Value]) -> Value:
    if thing in setting.models:
        return setting.models[thing](args, named)
    if function := behind_a_cache(thing):
        return through_a_cache(partial(_run_real, function), args, named)
    if isinstance(thing, FunctionType):
        return setting.run_function(thing)(args, named)
    if isinstance(thing, type) and thing.__module__ != "builtins":
        return construct(thing, args, named)
    refuse(f"{getattr(thing, '__name__', thing)}()")


def plain_class(kind: type) -> type:
    if flaw := flaw_in_class(kind):
        refuse(f"the class {kind.__name__}, which {flaw}")
    if issubclass(kind, (Name, Opaque)):
        refuse(f"the class {kind.__name__}, which is a kind of Name or of Opaque")
    return kind


def arguments(
    signature: inspect.Signature, args: Sequence[Value], named: Mapping[str, Value]
) -> dict[str, Value]:
    """The value of each parameter. The defaults of a real function are lifted."""
    if ALL_OF_THEM in named:
        if [one.kind for one in signature.parameters.values()] != [
            inspect.Parameter.VAR_POSITIONAL
        ]:
            refuse("a * before a sequence of any length")
        return dict.fromkeys(signature.parameters, named[ALL_OF_THEM])
    try:
        given = signature.bind(*args, **named).arguments
    except TypeError as error:
        fail(f"the call fits its function ({error})")

    def value(parameter: inspect.Parameter) -> Value:
        if parameter.kind is parameter.VAR_KEYWORD:
            refuse("a ** parameter")
        if parameter.kind is parameter.VAR_POSITIONAL:
            return Items(tuple, given.get(parameter.name, ()))
        found: Value = given.get(parameter.name, parameter.default)
        is_value = isinstance(found, (Term, Items, Stream, Record, Function, Inert))
        return found if is_value else lift(found)

    return {name: value(parameter) for name, parameter in signature.parameters.items()}


def field_names(kind: type) -> list[str]:
    """Of a named tuple or a dataclass."""
    return [name for name, _ in fields_of(kind)]


def construct(kind: type, args: Sequence[Value], named: Mapping[str, Value]) -> Record:
    if is_a_named_tuple(kind):  # It has only its fields: `special` refuses a tuple's methods.
        signature = signature_of(vars(kind)["__new__"].__func__)
        _, *fields = arguments(signature, [None, *args], named).items()
        return Record(kind, dict(fields))
    record, start = Record(plain_class(kind)), _member(kind, "__init__")
    if start is dataclasses.MISSING:
        return fail(f"{kind.__name__}() is given no arguments") if args or named else record
    if not isinstance(start, FunctionType):
        refuse(f"__init__ of {kind.__name__}, which is no plain method")
    if not is_generated(start):
        calls, owner = now.mode.calls, now.owner
        record.maker = lambda: now.mode.calls[:-1] == calls and now.owner is owner
        result = call(lift(start), [record, *args], named)
        record.maker = lambda: False
        return record if result is None else fail("__init__ returns None")
    _, *given = arguments(signature_of(start), [None, *args], named).items()
    record.fields = dict(given)
    maker, *_ = (base for base in kind.__mro__ if vars(base).get("__init__") is start)
    if not all(
        set(record.fields) == {part.name for part in dataclasses.fields(one)}
        for one in (kind, maker)
    ):
        refuse(f"the class {kind.__name__}, whose fields are not its arguments")
    if "__post_init__" in start.__code__.co_names:
        call(attribute(record, "__post_init__"), [])
    return record


def bound(function: Value, first: Value) -> Function:
    return Function(lambda args, named: call(function, [first, *args], named))


def special(record: Record, name: str) -> Function:
    """A special method of the record's class, other than `object`'s own."""
    found = _member(record.type, name)
    if not isinstance(found, FunctionType):
        refuse(f"{name} of {record.type.__name__}, which has no such plain method")
    return bound(lift(found), record)


def _member(kind: type, name: str) -> object:
    """What an instance finds in its class, or `dataclasses.MISSING`."""
    found = (vars(base)[name] for base in kind.__mro__[:-1] if name in vars(base))
    return next(found, dataclasses.MISSING)


def has_method(record: Record, name: str) -> bool:
    return _member(record.type, name) is not dataclasses.MISSING


def call(function: Value, args: Sequence[Value], named: Mapping[str, Value] | None = None) -> Value:
    if isinstance(function, Record):
        function = special(function, "__call__")
    if not isinstance(function, Function):
        refuse(f"a call of {described(function)}")
    return function.run(args, named or {})


def attribute(value: Value, name: str) -> Value:
    if name.startswith("__") and not name.endswith("__"):
        refuse("a name that Python mangles")
    if isinstance(value, Inert) and isinstance(value.real, ModuleType):
        found = vars(value.real).get(name)
        if isinstance(found, (FunctionType, BuiltinFunctionType, type, Proof)):
            return lift(found)
    elif isinstance(value, Function) and value.real is object and name == "__new__":
        return lift(object.__new__)
    elif isinstance(value, Function) and type(value.real) is type:
        return _method(value.real, name, None)
    elif isinstance(value, Record):
        found = _member(value.type, name)
        if type(found) is property:
            return call(lift(found.fget), [value])
        if name in value.fields or name in value.stored:
            return value.fields[name] if name in value.fields else value.stored[name]()
        return _method(value.type, name, value)
    elif (method := (type_of(value), name)) in setting.models:
        return Function(lambda args, named: setting.models[method]([value, *args], named))
    refuse(f"the attribute {name} of {described(value)}")


def _method(kind: type, name: str, instance: Value) -> Value:
    """Data that a class holds is refused, since anyone could change it."""
    found = _member(kind, name)
    if type(found) is staticmethod:
        return lift(found.__func__)
    if type(found) is classmethod:
        return bound(lift(found.__func__), lift(kind))
    if not isinstance(found, FunctionType):
        refuse(f"the attribute {name} of {kind.__name__}, which is no field and no method")
    return lift(found) if instance is None else bound(lift(found), instance)


def set_attribute(target: Value, name: str, value: Value) -> None:
    if not isinstance(target, Record) or not target.maker() or name in target.fields:
        refuse("a change to an object, other than to set each field once as it is made")
    found, has_a_dict = _member(target.type, name), has_method(target, "__dict__")
    is_free = type(found) is MemberDescriptorType or (found is dataclasses.MISSING and has_a_dict)
    if not is_free or name.startswith("__") or has_method(target, "__setattr__"):
        refuse(f"a change to the attribute {name}")
    target.fields[name] = value


def type_of(value: Value) -> type:
    """An abstract type stands for one that is only known to be of that kind."""
    if isinstance(value, (Items, Record, Stream)):
        return value.type
    if isinstance(value, Term) and value.sort in _TYPES:
        return _TYPES[value.sort]
    return type(None) if value is None else refuse(f"the type of {described(value)}")


def is_instance(value: Value, classes: Value) -> bool:
    if isinstance(classes, Items) and classes.type is tuple:
        return any(is_instance(value, one) for one in unpacked(classes))
    if not isinstance(classes, Function) or type(classes.real) not in (type, ABCMeta):
        refuse(f"isinstance of {described(classes)}")
    assert isinstance(classes.real, type)
    kind = type_of(value)
    answers = {issubclass(one, classes.real) for one in _POSSIBLE.get(kind, [kind])}
    may_be_a_subclass = kind is Sequence and is_a_named_tuple(classes.real)
    if (
        may_be_a_subclass
        or len(answers) > 1
        or (kind in (Iterator, Iterable) and classes.real not in (kind, Iterable, object))
    ):
        refuse(f"whether any {kind.__name__} is a {classes.real.__name__}")
    return answers.pop()


def unpacked(value: Value, count: int | None = None) -> list[Value]:
    """The items of a sequence, whose length must be a constant or else is shown to be `count`."""
    parts = sequences.parts_of(value)
    if count is not None:
        prove(
            eq(sequences.size(sequences.kept(parts)), terms.constant(count)),
            f"it has {count} items",
        )
        return [sequences.item(parts, terms.constant(k)) for k in range(count)]
    if (items := sequences.written_out(parts)) is None:
        refuse("a * before a sequence of any length")
    return items


def truth(value: Value) -> Term:
    if isinstance(value, Term) and value.sort in (BOOL, INT, REAL):
        return value if value.sort == BOOL else not_(eq(value, ZERO))
    if isinstance(value, Items):
        return sequences.exists(value.parts, lambda _: TRUE)
    if isinstance(value, Record) and has_method(value, "__bool__"):
        result = call(special(value, "__bool__"), [])
        return result if isinstance(result, Term) and result.sort == BOOL else fail("it is a bool")
    if isinstance(value, Record) and not has_method(value, "__len__"):
        return TRUE
    return FALSE if value is None else refuse(f"the truth of {described(value)}")


def has_the_first_turn(record: Record, other: Value) -> bool:
    """Whether no method of the other operand could be tried first, as a subclass's would be."""
    if isinstance(other, Record):
        return other.type is record.type
    return other is None or isinstance(other, Items) or getattr(other, "sort", None) in _TYPES


def equal(a: Value, b: Value, inside: bool = True) -> Term:
    """`inside` a container Python takes an object to equal itself, so `__eq__` is refused there."""
    are_alike = isinstance(a, Record) and isinstance(b, Record) and a.type is b.type
    if are_alike and is_a_named_tuple(kind := type_of(a)):
        return and_(*(equal(attribute(a, n), attribute(b, n)) for n in field_names(kind)))
    for one, other in ((a, b), (b, a)):
        if isinstance(one, Record) and not is_generated(_member(one.type, "__eq__")):
            if not has_method(one, "__eq__"):
                refuse(
                    f"== on {one.type.__name__}, which compares by identity: make it a dataclass"
                )
            if inside or one is not a or not has_the_first_turn(one, other):
                refuse(f"this comparison of {described(one)}")
            result = call(special(one, "__eq__"), [other])
            if not isinstance(result, Term) or result.sort != BOOL:
                refuse("an __eq__ that gives anything but a bool")
            return result
    if isinstance(a, Term) and isinstance(b, Term) and a.sort == b.sort:
        setting.compared |= {a.sort} if isinstance(a.sort, type) else set()
        return eq(a, b)
    kinds = {type_of(a), type_of(b)}
    if kinds <= {int, bool, Rational} and isinstance(a, Term) and isinstance(b, Term):
        return eq(a, b)
    if kinds & _ABSTRACT and None not in (a, b):
        refuse("== on a sequence of unknown type: make it a list")
    if len(kinds) > 1 or a is None:
        return TRUE if len(kinds) == 1 else FALSE
    if isinstance(a, Record):
        return and_(*(equal(attribute(a, n), attribute(b, n)) for n in compared_fields(a.type)))
    assert isinstance(a, Items) and isinstance(b, Items)
    length, other_length = sequences.size(a.parts), sequences.size(b.parts)

    def differs(k: Value) -> Term:
        assert isinstance(k, Term)
        return not_(equal(sequences.item(a.parts, k), sequences.item(b.parts, k)))

    def agree(count: Term) -> Term:
        return not_(sequences.exists(sequences.span(ZERO, count, lambda k: (k,)), differs))

    def differ_in_length() -> Term:
        if a.type is tuple:  # Python compares their items first
            explored(lambda: agree(sequences.smaller(length, other_length)))
        return FALSE

    return either(eq(length, other_length), lambda: agree(length), differ_in_length)


def compared_fields(kind: type) -> list[str]:
    """Those that the `__eq__` of a dataclass looks at. With any other `__eq__`, there are none."""
    maker, *_ = (base for base in kind.__mro__ if "__eq__" in vars(base))
    is_plain = is_generated(vars(maker)["__eq__"]) and dataclasses.is_dataclass(maker)
    return [part.name for part in dataclasses.fields(maker) if part.compare] if is_plain else []
