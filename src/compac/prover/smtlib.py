"""Terms as SMT-LIB, which has no trees.

A term that has trees in it becomes an unknown function of the numbers in it. Two terms share that
function just if they have one shape, and a shape is the term itself, with holes for those numbers.
"""

from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from urllib.parse import quote
from zlib import crc32

from compac.prover.terms import (
    BINDERS,
    BOOL,
    INT,
    REAL,
    TEXT,
    TREE,
    Bound,
    Deferred,
    Sort,
    Symbol,
    Term,
    make,
    not_,
    symbol,
)

_INTERPRETED = {
    *("constant", "and", "not", "ite", "=", "<=", "forall"),
    *("+", "*", "/", "div", "to_int", "to_real", "natural"),
}
_LONG = 120  # characters, from which a term with no bound variable is written once and named
_COMMUTATIVE = ("+", "*", "=", "and")


def is_interpreted(term: Term) -> bool:
    return term.op in _INTERPRETED or isinstance(term.op, Bound)


def is_closed(term: Term) -> bool:
    """Whether no binder round it has a variable in it."""
    return not any(isinstance(one, Term) and isinstance(one.op, Bound) for one in term.mentions)


def _label(term: Term) -> str:
    if isinstance(term.op, Symbol):
        return term.op.label
    is_a_reading = term.op in ("leaf", "apply") or type(term.op) is tuple
    return _label(term.args[0]) if is_a_reading else term.op if type(term.op) is str else "any"


@cache
def _rank(shape: Term) -> int:
    """Puts the parts of a sum in one order. A tie only leaves two equal terms with two shapes."""
    op = shape.op.label if isinstance(shape.op, Symbol) else shape.op
    return crc32(repr((op, *map(_rank, shape.args))).encode())


@cache
def shape_of(term: Term, bound: tuple[Term, ...] = ()) -> tuple[Term, tuple[Term, ...]]:
    """Its shape, and what stands in each hole. `bound` has the variables that the shape binds."""
    assert not isinstance(term.op, Deferred)
    bound = (*bound, term.args[0]) if term.op in BINDERS else bound

    def of(inner: Term) -> tuple[Term, tuple[Term, ...]]:
        if inner in bound:
            return make(Bound(bound.index(inner)), (), inner.sort), ()
        is_fixed = inner.mentions.isdisjoint(bound)
        is_an_argument = isinstance(term.op, Symbol) and inner.op == "tuple" and inner.binders
        if is_fixed and (inner.sort != TREE or isinstance(inner.op, Bound) or is_an_argument):
            return make("hole", (), inner.sort), (inner,)
        return shape_of(inner, () if is_fixed else bound)

    parts = list(map(of, term.args))
    if term.op in _COMMUTATIVE:
        parts.sort(key=lambda part: _rank(part[0]))
    shape = make(term.op, tuple(shape for shape, _ in parts), term.sort)
    return shape, tuple(hole for _, holes in parts for hole in holes)


@cache
def first_order(term: Term) -> Term:
    if is_interpreted(term):
        return make(term.op, tuple(map(first_order, term.args)), term.sort) if term.args else term
    shape, holes = shape_of(term)
    return symbol(_label(term), map(first_order, holes), term.sort, shape)


@cache
def linear(term: Term) -> Term:
    """With each product or quotient of unknowns as a function of which nothing is known."""
    parts = tuple(map(linear, term.args))
    if term.op in ("*", "/") and parts[1].value is None:
        return symbol("times" if term.op == "*" else "over", parts, term.sort)
    return make(term.op, parts, term.sort) if parts else term


@cache
def unquantified(term: Term) -> Term:
    """With each outermost quantified formula as a truth value of which nothing is known."""
    if term.op == "forall":
        return symbol("holds", (), BOOL, term)
    return make(term.op, tuple(map(unquantified, term.args)), term.sort) if term.binders else term


class Script:
    """Writes first-order terms. Names are numbered as they come, so the text depends on nothing
    but the terms."""

    def __init__(self) -> None:
        self.declarations: list[str] = []
        self._names: dict[object, str] = {INT: INT, REAL: REAL, BOOL: BOOL, TEXT: INT}
        self._strings: dict[Term, int] = {}
        self.text = cache(self._text)

    def question(self, facts: Iterable[Term], goal: Term) -> str:
        """It is unsatisfiable just if the goal follows from the facts."""
        asserted = [f"(assert {self.text(term)})" for term in (*facts, not_(goal))]
        return "\n".join(["(set-logic ALL)", *self.declarations, *asserted, "(check-sat)\n"])

    def _declared(self, thing: object, label: str, how: str) -> str:
        if thing not in self._names:
            self._names[thing] = f"|{quote(label)}~{len(self.declarations)}|"
            self.declarations.append(how.format(self._names[thing]))
        return self._names[thing]

    def _sort(self, sort: Sort) -> str:
        return self._declared(sort, getattr(sort, "__name__", TREE), "(declare-sort {} 0)")

    def _constant(self, term: Term) -> str:
        assert term.value is not None
        if term.sort == BOOL:
            return "true" if term.value else "false"
        if term.sort == TEXT:
            return str(self._strings.setdefault(term, len(self._strings)))
        top, bottom = map(Decimal, abs(term.value).as_integer_ratio())
        size = f"{top}.0" if bottom == 1 else f"(/ {top}.0 {bottom}.0)"
        size = f"{top}" if term.sort == INT else size
        return size if term.value >= 0 else f"(- {size})"

    def _text(self, term: Term) -> str:
        parts = [self.text(part) for part in term.args]
        match term.op:
            case "constant":
                return self._constant(term)
            case Bound(depth):
                return f"_{depth}"
            case "natural":
                return f"(let ((_n {parts[0]})) (ite (<= 0 _n) _n 0))"
            case "forall":
                return f"(forall (({parts[0]} {self._sort(term.args[0].sort)})) {parts[1]})"
            case Symbol(label):
                takes = " ".join(self._sort(part.sort) for part in term.args)
                signature = f"({takes}) {self._sort(term.sort)}"
                op = self._declared((term.op, signature), label, f"(declare-fun {{}} {signature})")
            case _:
                op = str(term.op)
        text = f"({op} {' '.join(parts)})" if parts else op
        if len(text) < _LONG or not is_closed(term):
            return text
        return self._declared(term, "term", f"(define-fun {{}} () {self._sort(term.sort)} {text})")
