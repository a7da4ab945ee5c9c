"""The operators."""

import ast
from collections.abc import Callable

from compac.prover import sequences, sets, terms
from compac.prover.objects import call, equal, has_the_first_turn, special, truth, type_of
from compac.prover.paths import define, prove, refuse
from compac.prover.terms import (
    BOOL,
    FALSE,
    INT,
    ONE,
    TRUE,
    ZERO,
    Term,
    add,
    and_,
    constant,
    eq,
    implies,
    ite,
    le,
    lt,
    mul,
    not_,
    sub,
    within,
)
from compac.prover.values import Inert, Items, Record, Value, described, numeric

TWO = constant(2)


def ratio(a: Term, b: Term) -> Term:
    prove(not_(eq(b, ZERO)), "it doesn't divide by zero")
    return terms.over(a, b)


def remainder(a: Term, b: Term) -> Term:
    """Python's `%`. Only `//` ties it to the quotient, since that takes a product of unknowns."""
    prove(not_(eq(b, ZERO)), "it doesn't divide by zero")
    rest = terms.remainder(a, b)
    if b.value is None:
        define(implies(lt(ZERO, b), within(ZERO, rest, b)))
        define(implies(lt(b, ZERO), and_(lt(b, rest), le(rest, ZERO))))
        define(implies(within(ZERO, a, b), eq(rest, a)))
    return rest


def quotient(a: Term, b: Term) -> Term:
    """Python's `//`, which rounds down."""
    rest, times = remainder(a, b), terms.quotient(a, b)
    if b.value is None:
        define(implies(not_(eq(b, ZERO)), eq(a, add(mul(times, b), rest))))
    return times


def power(base: Term, n: Term) -> Term:
    """Each mention of a power comes with its last step, and with its sign if the base shows it."""
    prove(le(ZERO, n), "the exponent is not negative")
    result, before = (terms.power(base, k) for k in (n, sub(n, ONE)))
    if n.value is None or (result.value is None and n.value > sequences.UNROLLED):
        define(eq(result, ite(le(n, ZERO), ONE, mul(before, base))))
        for one in (result, before):
            define(
                and_(implies(le(ONE, base), le(ONE, one)), implies(lt(ZERO, base), lt(ZERO, one)))
            )
    elif base.value is not None and base.sort == INT:  # for an exponent that is found to equal it
        define(eq(terms.make("power", (base, n), INT), result))
    return result


def _true_division(a: Term, b: Term) -> Term:
    return refuse("/ on two ints, which rounds") if a.sort == b.sort == INT else ratio(a, b)


_OPERATORS: dict[type, tuple[str, tuple[str, ...], Callable[[Term, Term], Term]]] = {
    ast.Add: ("add", (), add),
    ast.Sub: ("sub", (), sub),
    ast.Mult: ("mul", (), mul),
    ast.Div: ("truediv", (), _true_division),
    ast.Pow: ("pow", (), lambda a, b: power(a, numeric(b, INT))),
    ast.FloorDiv: ("floordiv", (INT,), quotient),
    ast.Mod: ("mod", (INT,), remainder),
    ast.LShift: ("lshift", (INT,), lambda a, b: mul(a, power(TWO, b))),
    ast.RShift: ("rshift", (INT,), lambda a, b: quotient(a, power(TWO, b))),
}
_ORDERS: dict[type, tuple[str, str, Callable[[Term, Term], Term]]] = {
    ast.Lt: ("lt", "gt", lt),
    ast.LtE: ("le", "ge", le),
    ast.Gt: ("gt", "lt", lambda a, b: lt(b, a)),
    ast.GtE: ("ge", "le", lambda a, b: le(b, a)),
}


def _by_method(a: Value, b: Value, name: str, reflected: str) -> Value:
    """Only where no other method could have the first turn. `NotImplemented` is refused."""
    if isinstance(a, Record) and has_the_first_turn(a, b):
        return call(special(a, f"__{name}__"), [b])
    if isinstance(b, Record) and type_of(a) in (int, bool):
        return call(special(b, f"__{reflected}__"), [a])
    refuse(f"an operator between {described(a)} and {described(b)}")


def binary(operator: ast.operator, a: Value, b: Value) -> Value:
    match operator, a, b:
        case ast.BitAnd() | ast.BitOr(), Term() as p, Term() as q if p.sort == q.sort == BOOL:
            return and_(p, q) if isinstance(operator, ast.BitAnd) else terms.or_(p, q)
        case ast.Add(), Items() as x, Items() as y if x.type is y.type in (list, tuple):
            return Items(x.type, x.parts + y.parts)
        case (ast.Mult(), Items() as x, n) | (ast.Mult(), n, Items() as x) if x.type in (
            list,
            tuple,
        ):
            is_single = len(sequences.written_out(x.parts) or ()) == 1
            return Items(
                x.type, sequences.span(ZERO, numeric(n, INT), lambda _: x.parts, is_single)
            )
    if type(operator) not in _OPERATORS:
        refuse(f"the operator {type(operator).__name__}")
    name, sorts, apply = _OPERATORS[type(operator)]
    if isinstance(a, Record) or isinstance(b, Record):
        return _by_method(a, b, name, f"r{name}")
    return apply(numeric(a, *sorts), numeric(b, *sorts))


def unary(name: str, value: Value, apply: Callable[[Term], Term]) -> Value:
    return (
        call(special(value, f"__{name}__"), [])
        if isinstance(value, Record)
        else apply(numeric(value))
    )


def compared(operator: ast.cmpop, a: Value, b: Value) -> Value:
    match operator:
        case ast.Eq():
            return equal(a, b, inside=False)
        case ast.In() if isinstance(b, Record) and b.type is set:
            return sets.contains(b, a)
        case ast.In() if isinstance(b, Record):
            return truth(call(special(b, "__contains__"), [a]))
        case ast.In():
            return sequences.exists(sequences.finite(sequences.parts_of(b)), lambda x: equal(x, a))
        case ast.Is() if a is None or b is None:
            other = b if a is None else a
            if isinstance(other, Term) or (isinstance(other, Inert) and other.real is None):
                type_of(other)  # which refuses a value of any type, since that may be None
            return TRUE if other is None else FALSE
        case ast.Is():
            refuse("`is`, except with None")
        case ast.NotEq() | ast.NotIn() | ast.IsNot():
            opposite = {ast.NotEq: ast.Eq, ast.NotIn: ast.In, ast.IsNot: ast.Is}[type(operator)]
            return not_(truth(compared(opposite(), a, b)))
    name, reflected, apply = _ORDERS[type(operator)]
    if isinstance(a, Record) or isinstance(b, Record):
        return _by_method(a, b, name, reflected)
    return apply(numeric(a), numeric(b))
