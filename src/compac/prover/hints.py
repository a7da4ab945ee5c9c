"""What is added to an obligation to help the solver: witnesses, definitions and extensionality.

Each addition holds by itself, so it changes no obligation's truth.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice

from compac.prover import terms
from compac.prover.smtlib import is_closed, is_interpreted, shape_of
from compac.prover.statements import Unfolding
from compac.prover.terms import (
    FALSE,
    INT,
    REAL,
    TREE,
    TRUE,
    Bound,
    Deferred,
    Term,
    and_,
    by_indices,
    conjuncts,
    eq,
)

_UNFOLDED = 2  # how deeply definitions are filled in
_PAIRS = 24  # of terms that may be equal though their formulas differ


def with_witnesses(term: Term, offered: Sequence[Term]) -> Term:
    """An equivalent formula, in which each quantifier also has these instances."""
    if not term.binders or not offered or not is_interpreted(term):
        return term
    if term.op != "forall":
        return terms.make(
            term.op, tuple(with_witnesses(one, offered) for one in term.args), term.sort
        )
    variable, body = terms.opened(term)
    body = with_witnesses(body, offered)
    widened = (
        terms.real(one) if (one.sort, variable.sort) == (INT, REAL) else one for one in offered
    )
    fitting = (one for one in widened if one.sort == variable.sort)
    return and_(
        terms.forall(variable, body), *(terms.substituted(body, {variable: one}) for one in fitting)
    )


def _filled(facts: Sequence[Term], is_given: bool) -> list[Term]:
    """With each call's definition, or with nothing in its place. No fact denies a definition."""
    calls = {one for fact in facts for one in fact.mentions if isinstance(one, Unfolding)}
    put = terms.substitution({call: call if is_given else lambda *_: TRUE for call in calls})
    return list(dict.fromkeys(part for fact in facts for part in conjuncts(put(fact))))


@cache
def _bare(fact: Term) -> tuple[Term, ...]:
    parts = _filled([fact], is_given=False)
    kept = (f for f in parts if not any(isinstance(one, Deferred) for one in f.mentions))
    return tuple(map(by_indices, kept))


def without_definitions(facts: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(dict.fromkeys(part for fact in facts for part in _bare(fact)))


def with_definitions(facts: Sequence[Term]) -> tuple[Term, ...]:
    """With what the source gives, for each call that a contract stands for."""
    for _ in range(_UNFOLDED):
        facts = _filled(facts, is_given=True)
    return without_definitions(facts)


@cache
def _of_formulas(term: Term) -> tuple[Term, ...]:
    """The numbers in it that are unknown functions of a function or of a list."""
    if not term.binders:
        return ()
    is_one = term.sort != TREE and is_closed(term) and not is_interpreted(term)
    inside = (one for part in term.args for one in _of_formulas(part))
    return tuple(dict.fromkeys([*[term] * is_one, *inside]))


@cache
def _form(term: Term) -> object:
    """All of it but the numbers that it is made of."""
    op = None if isinstance(term.op, Bound) else term.op
    return op, term.sort, *(_form(one) if one.sort == TREE else one.sort for one in term.args)


@cache
def _shapes(term: Term) -> object:
    """Terms that share these are one function of their numbers, as z3 knows unaided."""
    shape, holes = shape_of(term)
    return shape, *(_shapes(one) for one in holes if one.sort == TREE and one.args)


def _congruent(a: Term, b: Term) -> Term:
    """A condition under which two terms of one form are equal."""
    if a is b or a.op in ("lambda", "list", "naturals") or not a.args:
        return eq(a, b)
    pairs = zip(a.args, b.args, strict=True)
    return and_(*((_congruent if x.sort == TREE else eq)(x, y) for x, y in pairs))


def extensionality(formulas: Iterable[Term]) -> tuple[Term, ...]:
    """Functions that agree everywhere, and lists with equal items, have equal sums and results."""

    def each() -> Iterator[Term]:
        found = dict.fromkeys(one for formula in formulas for one in _of_formulas(formula))
        for a, b in combinations(found, 2):
            is_needed = _form(a) == _form(b) and _shapes(a) != _shapes(b)
            if is_needed and (alike := _congruent(a, b)) is not FALSE:
                yield terms.implies(alike, eq(a, b))

    return tuple(islice(each(), _PAIRS))
