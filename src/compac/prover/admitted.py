"""The syntax and the classes that the prover reads. Whatever is not listed here is refused."""

import ast
import dataclasses
from collections.abc import Iterator
from functools import cache
from types import FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import NamedTuple

from compac.prover.source import Definition, has_effects, own_nodes

SYNTAX: dict[type[ast.AST], str] = {
    # Each kind of node, with the fields that may be filled. A new field of Python's must be empty.
    ast.FunctionDef: "name args body returns",
    ast.arguments: "posonlyargs args vararg kwonlyargs kw_defaults defaults",
    ast.arg: "arg annotation",
    ast.Return: "value",
    ast.Assign: "targets value",
    ast.AugAssign: "target op value",
    ast.AnnAssign: "target annotation value simple",
    ast.Expr: "value",
    ast.Pass: "",
    ast.If: "test body orelse",
    ast.For: "target iter body orelse",
    ast.While: "test body orelse",
    ast.Break: "",
    ast.Continue: "",
    ast.Raise: "exc cause",
    ast.Try: "body handlers orelse",
    ast.ExceptHandler: "type body",
    ast.Assert: "test msg",
    ast.With: "items body",
    ast.withitem: "context_expr",
    ast.Match: "subject cases",
    ast.match_case: "pattern guard body",
    ast.MatchAs: "pattern name",
    ast.MatchValue: "value",
    ast.MatchSingleton: "value",
    ast.MatchClass: "cls patterns kwd_attrs kwd_patterns",
    ast.MatchOr: "patterns",
    ast.Constant: "value kind",
    ast.Name: "id ctx",
    ast.Attribute: "value attr ctx",
    ast.Tuple: "elts ctx",
    ast.List: "elts ctx",
    ast.Starred: "value ctx",
    ast.Subscript: "value slice ctx",
    ast.Slice: "lower upper",
    ast.UnaryOp: "op operand",
    ast.BinOp: "left op right",
    ast.BoolOp: "op values",
    ast.Compare: "left ops comparators",
    ast.IfExp: "test body orelse",
    ast.NamedExpr: "target value",
    ast.Call: "func args keywords",
    ast.keyword: "arg value",
    ast.Lambda: "args body",
    ast.ListComp: "elt generators",
    ast.SetComp: "elt generators",
    ast.GeneratorExp: "elt generators",
    ast.comprehension: "target iter ifs",
    ast.JoinedStr: "values",
    ast.FormattedValue: "value conversion",
    ast.Yield: "value",
    ast.YieldFrom: "value",
}

_IN_A_TYPE = (
    *(ast.Name, ast.Load, ast.Attribute, ast.Constant),
    *(ast.Subscript, ast.Tuple, ast.List, ast.BinOp, ast.BitOr),
)
_WRITTEN_IN_PYTHON = 1 << 9  # CPython's flag for a class that is made at run time
_OPERATORS = (ast.operator, ast.unaryop, ast.boolop, ast.cmpop, ast.expr_context)

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
SPECIAL_METHODS = {
    *(f"__{side}{name}__" for name in _ARITHMETIC.split() for side in ("", "r", "i")),
    *(
        f"__{name}__"
        for name in [
            "init",
            "post_init",
            "call",
            "eq",
            "lt",
            "le",
            "gt",
            "ge",
            "bool",
            "len",
            "contains",
        ]
    ),
    *(f"__{name}__" for name in ["getitem", "neg", "abs", "floor", "ceil"]),
    # No operation that the prover reads runs one of these.
    *(
        f"__{name}__"
        for name in ["repr", "str", "format", "hash", "float", "int", "index", "round", "trunc"]
    ),
    *(
        f"__{name}__"
        for name in [
            "pos",
            "invert",
            "iter",
            "next",
            "reversed",
            "setitem",
            "delitem",
            "enter",
            "exit",
        ]
    ),
    *(f"__{name}__" for name in ["getstate", "setstate", "reduce", "copy", "deepcopy", "replace"]),
    *(f"__{name}__" for name in ["annotate", "annotate_func", "class_getitem", "init_subclass"]),
}
_RECORDS = {
    # What Python and `dataclass` note of a class.
    *("module", "qualname", "doc", "slots", "slotnames", "firstlineno", "static_attributes"),
    *("annotations", "annotations_cache", "orig_bases", "parameters", "type_params"),
    *("dataclass_fields", "dataclass_params", "match_args", "classdictcell"),
}


def _is_listed(node: ast.AST) -> bool:
    if type(node) not in SYNTAX:
        return isinstance(node, _OPERATORS)
    filled = {name for name, value in ast.iter_fields(node) if value}
    return filled <= set(SYNTAX[type(node)].split()) and all(
        map(_is_listed, filter(_is_a_clause, ast.iter_child_nodes(node)))
    )


def _is_a_clause(node: ast.AST) -> bool:
    """Whether it is read only as a part of the node above it."""
    is_a_part = isinstance(node, (ast.Slice, ast.FormattedValue))
    return is_a_part or not isinstance(node, (ast.stmt, ast.expr))


@cache
def is_admitted(node: ast.AST) -> bool:
    """Of one node. An expression that isn't admitted is refused where it is reached."""
    match node:
        case ast.ListComp(_, loops) | ast.SetComp(_, loops) | ast.GeneratorExp(_, loops):
            names = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
            targets = (part for loop in loops for part in ast.walk(loop.target))
            bound = [part.id for part in targets if isinstance(part, ast.Name)]
            if any(isinstance(n.ctx, ast.Load) and bound.count(n.id) > 1 for n in names):
                return False
        case ast.FunctionDef(args=given) | ast.Lambda(given):
            hints = [part.annotation for part in given.args] + [getattr(node, "returns", None)]
            parts = (part for hint in hints if hint is not None for part in ast.walk(hint))
            may_be_mangled = any(part.arg.startswith("__") for part in given.args)
            is_plain = not (given.vararg or given.kwonlyargs or given.posonlyargs or may_be_mangled)
            if not is_plain or not all(isinstance(part, _IN_A_TYPE) for part in parts):
                return False
    return _is_listed(node)


def _flaws(function: Definition) -> Iterator[ast.AST]:
    if getattr(function, "type_params", None):
        parameters = {one.name for one in getattr(function, "type_params", ())}
        names = (part for statement in own_nodes(function) for part in ast.walk(statement))
        yield from (part for part in names if isinstance(part, ast.Name) and part.id in parameters)
    for part in own_nodes(function):
        match part:
            case ast.With(body=body):
                exits = (ast.Return, ast.Yield, ast.YieldFrom)
                yield from (one for one in own_nodes(part) if isinstance(one, exits))
                yield from (one for statement in body for one in _jumps_out_of(statement))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() if has_effects(part):
                yield part
            case ast.FunctionDef(args=given) | ast.Lambda(given) if has_effects(given):
                yield part
            case ast.FunctionDef() if not is_admitted(part):
                yield part
            case ast.DictComp() if has_effects(part):
                yield part
        if isinstance(part, ast.stmt) and not _is_listed(part):
            yield part


def _jumps_out_of(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, (ast.Break, ast.Continue)):
        yield node
    inside = node.orelse if isinstance(node, (ast.For, ast.While)) else ast.iter_child_nodes(node)
    for part in inside:
        yield from _jumps_out_of(part)


@cache
def flaw_in(function: Definition) -> ast.AST | None:
    """Syntax for which a whole function is refused, since it could change what a name means even
    where it never runs."""
    return next(_flaws(function), None)


def is_generated(method: object) -> bool:
    """Whether `dataclass` wrote it."""
    code = method.__code__ if isinstance(method, FunctionType) else None
    return code is not None and (code.co_filename, code.co_qualname.partition(".")[0]) == (
        "<string>",
        "__create_fn__",
    )


class _Bare(NamedTuple):
    field: int


def is_a_named_tuple(kind: type) -> bool:
    """Whether `NamedTuple` made it, from nothing but its fields."""
    members, bare = vars(kind), vars(_Bare)
    fields = {name for name, member in members.items() if type(member) is type(bare["field"])}
    return (
        (type(kind), kind.__bases__) == (type, (tuple,))
        and fields == set(members.get("_fields", [None]))
        and all(members[name].__reduce__()[1][0] == k for k, name in enumerate(members["_fields"]))
        and members.keys() - fields == bare.keys() - {"field"}
        and kind.__new__.__module__ == f"namedtuple_{kind.__name__}"
    )


def _is_a_plain_member(owner: type, name: str, member: object) -> bool:
    if is_generated(member):
        is_a_dataclass = "__dataclass_params__" in vars(owner)
        its_own = f"{owner.__name__}.{name}"
        if not (is_a_dataclass and getattr(member, "__qualname__", "").endswith(its_own)):
            return False
    if name in ("__setattr__", "__delattr__"):
        return is_generated(member)
    if name == "__doc__" and type(member).__module__ == "dataclasses":  # lazy since Python 3.15
        return True
    if name in ("__dict__", "__weakref__"):
        return type(member) is GetSetDescriptorType
    if name.startswith("__") and name.endswith("__"):
        return name in SPECIAL_METHODS or name[2:-2] in _RECORDS
    is_known = type(member) is property or (
        type(member) is MemberDescriptorType and member.__name__ == name
    )
    return is_known or not any(hasattr(type(member), hook) for hook in ("__set__", "__delete__"))


@cache
def flaw_in_class(kind: type) -> str:
    """What may change how its instances are made, read or written, if anything does."""
    for base in kind.__mro__[:-1]:
        if base.__module__ == "typing" and base.__name__ == "Generic":
            continue
        if type(base) is not type:
            return f"has the metaclass {type(base).__name__}"
        if base.__module__ == "builtins" or not base.__flags__ & _WRITTEN_IN_PYTHON:
            return "is compiled" if base is kind else f"is a kind of {base.__name__}"
        for name, member in vars(base).items():
            if not _is_a_plain_member(base, name, member):
                return f"defines {name} in a way that changes its instances"
    if dataclasses.is_dataclass(kind):
        for part in dataclasses.fields(kind):
            members = (vars(base)[part.name] for base in kind.__mro__ if part.name in vars(base))
            found = type(next(members, None))
            if found is property or not (kind.__dictoffset__ or found is MemberDescriptorType):
                return f"has no plain place for its field {part.name}"
    return ""
