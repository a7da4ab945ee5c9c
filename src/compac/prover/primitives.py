"""What the primitives of a proof mean, but for those that use another proof: see `reading`."""

import ast
from collections.abc import Callable

from compac.claims import Opaque, by_induction, every, exhibit, some, telling
from compac.kernel import NATURALS, REALS, Rational
from compac.prover import sequences
from compac.prover.library import modelled
from compac.prover.objects import call, setting, truth
from compac.prover.paths import explore, explored, learn, note, now, prove, refuse, variable
from compac.prover.terms import (
    FALSE,
    INT,
    ONE,
    REAL,
    TRUE,
    ZERO,
    Sort,
    Term,
    add,
    le,
    within,
)
from compac.prover.values import Span, Stream, Value, described, numeric


def first_argument() -> str:
    """Of the call that has just begun, as it is written."""
    assert setting.call is not None
    given = [*setting.call.args, *(one.value for one in setting.call.keywords)]
    return ast.unparse(given[0] if given else setting.call)


def _every(kind: Value) -> Stream:
    real = getattr(kind, "real", None)
    sort: Sort = REAL if real is REALS else INT
    if real is Rational:
        refuse("every(Rational), since a Rational may be any real: write every(REALS)")
    if isinstance(real, type) and issubclass(real, Opaque):
        sort = real
        setting.ranged.add(real)
        setting.named.add(real)
    elif not any(real is one for one in (NATURALS, REALS, int)):
        refuse(f"every({first_argument()})")
    whole = Span(ZERO if real is NATURALS else None, None, lambda k: (k,), sort=sort)
    return Stream(lambda: ((whole,), None))


def _some(items: Value) -> Value:
    words = first_argument()
    found = sequences.first(sequences.parts_of(items), lambda _: TRUE)
    if not found:
        prove(FALSE, f"there is some{words if words[0] == '(' else f'({words})'}", keep=True)
    return found[0]


def _exhibit(*values: Value) -> None:
    for value in values:
        if not isinstance(value, Term):
            refuse(f"{described(value)} as a witness: give each number in it")
        now.path.offered += (value,)


def _telling(condition: Value) -> None:
    truth(condition)


def _by_induction(statement: Value, n: Value, step: Value = None) -> Term:
    def at(k: Term) -> Term:
        return truth(call(statement, [k]))

    def onwards() -> None:
        note(at(k))
        if step is not None:
            call(step, [k])
        prove(at(add(k, ONE)), "the induction goes from each number to the next")

    last, k = numeric(n, INT), variable(INT)
    prove(le(ZERO, last), "the induction is up to a natural number")
    explored(lambda: prove(at(ZERO), "the induction starts at 0"))
    explored(onwards, within(ZERO, k, last), k)
    explore(lambda: learn(at(last)))
    return TRUE


_MODELS: dict[object, Callable[..., Value]] = {
    every: _every,
    some: _some,
    exhibit: _exhibit,
    telling: _telling,
    by_induction: _by_induction,
}

WORDS = {real: modelled(model) for real, model in _MODELS.items()}
