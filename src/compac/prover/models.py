"""Plain Python values from one of z3's models. Nothing here is trusted: they are only tried."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

import z3

from compac.kernel import Name, Rational
from compac.prover import terms
from compac.prover.kinds import Choice, Constant, Kind, Many, Map, Named, Row, Scalar
from compac.prover.smtlib import Script, first_order
from compac.prover.terms import BOOL, INT, REAL, Term, applied, constant, leaf, part

_LONGEST = 200


class NoValue(Exception):
    """The model has something here that plain Python can't."""


class _Function:
    """Asks the model for each result, and shows those that were asked for."""

    def __init__(self, model: "Model", gives: Kind, tree: Term, takes_one_number: bool) -> None:
        self.model, self.gives, self.tree, self.takes_one_number = (
            model,
            gives,
            tree,
            takes_one_number,
        )
        self.asked: dict[str, object] = {}

    def __call__(self, *args: object) -> object:
        given = self.model.tree_of(args[0] if self.takes_one_number else args)
        result = self.model.plain(self.gives, applied(self.tree, given))
        self.asked[", ".join(map(repr, args))] = result
        return result

    def __repr__(self) -> str:
        pairs = ", ".join(f"{x} ↦ {y!r}" for x, y in self.asked.items())
        return f"<a function with {pairs}>" if pairs else "<any function>"


class Model:
    def __init__(self, script: Script, solver: z3.Solver) -> None:
        self._script, self._model, self._context = script, solver.model(), solver.ctx
        self._opaque: dict[object, Term] = {}
        self._numbers: dict[str, int] = {}

    def _value(self, term: Term) -> z3.ExprRef:
        text = self._script.text(first_order(term))
        whole = "\n".join([*self._script.declarations, f"(assert (= {text} {text}))"])
        [same] = z3.parse_smt2_string(whole, ctx=self._context)
        return self._model.eval(same.arg(0), model_completion=True)

    def _scalar(self, term: Term) -> object:
        value = self._value(term)
        if isinstance(term.sort, type):
            plain = term.sort(self._numbers.setdefault(str(value), len(self._numbers)))
            self._opaque.setdefault(plain, term)
            return plain
        if term.sort == BOOL:
            return z3.is_true(value)
        if not (z3.is_int_value(value) or z3.is_rational_value(value)):
            raise NoValue
        number = Rational(value.as_string())
        return number if term.sort == REAL else number.numerator if term.sort == INT else ""

    def tree_of(self, value: object) -> Term:
        if isinstance(value, tuple):
            return terms.tuple_(*map(self.tree_of, value))
        if isinstance(value, (int, Rational)):
            sort = {int: INT, bool: BOOL}.get(type(value), REAL)
            return constant(Fraction(value.numerator, value.denominator), sort)
        with suppress(KeyError, TypeError):
            return self._opaque[value]
        return terms.tuple_()

    def plain(self, kind: Kind, tree: Term) -> object:
        match kind:
            case Scalar(sort):
                return self._scalar(leaf(tree, sort))
            case Constant((_, value)):
                return value
            case Choice(_, options):
                places = range(len(options) - 1)
                k = next((k for k in places if self._scalar(leaf(part(tree, 2 * k), BOOL))), -1)
                return self.plain(options[k], part(tree, 2 * (k % len(options)) + 1))
            case Row(made, kinds):
                parts = [self.plain(one, part(tree, k)) for k, one in enumerate(kinds)]
                try:
                    return (
                        tuple(parts)
                        if made is tuple
                        else made(**dict(zip(kind.names, parts, strict=True)))
                    )
                except Exception:
                    raise NoValue from None
            case Many((made, _), (each,)):
                length = self._scalar(kind.length(tree))
                if not isinstance(length, int) or length > _LONGEST:
                    raise NoValue
                items = [self.plain(each, kind.place(tree, constant(k))) for k in range(length)]
                return tuple(items) if made is tuple else iter(items) if made is Iterator else items
            case Map(_, kinds):
                return _Function(self, kinds[-1], tree, False)
            case Named(_, (each,)):
                return Name(_Function(self, each, part(tree, 0), True))
        raise NoValue
