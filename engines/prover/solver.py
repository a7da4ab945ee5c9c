"""Decides obligations with z3, which sees nothing but their SMT-LIB text.

An obligation is put in several ways, from the cheapest on. Each has only facts that are known, so
any one that is unsatisfiable settles it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice

import z3

from compac.engines.prover import terms
from compac.engines.prover.paths import Obligation
from compac.engines.prover.smtlib import Script, first_order, is_interpreted, linear, shape_of
from compac.engines.prover.statements import Unfolding
from compac.engines.prover.terms import (
    FALSE,
    TREE,
    Bound,
    Deferred,
    Term,
    and_,
    by_indices,
    conjuncts,
    not_,
)

_BACKSTOP = 60_000  # milliseconds, since z3's nonlinear arithmetic doesn't count all of its work
_UNFOLDED = 2  # how deeply definitions are filled in
_PAIRS = 24  # of terms that may be equal though their formulas differ


@dataclass(frozen=True)
class Question:
    facts: tuple[Term, ...]
    goal: Term
    is_linear: bool = False

    @cache  # noqa: B019
    def written(self) -> tuple[Script, str]:
        plain = [first_order(term) for term in (*self.facts, self.goal)]
        *facts, goal = map(linear, plain) if self.is_linear else plain
        return (script := Script()), script.question(facts, goal)

    @property
    def text(self) -> str:
        return self.written()[1]

    def solver(self, work: int, seed: int) -> z3.Solver:
        solver = z3.Solver(ctx=z3.Context())
        solver.set(rlimit=work, random_seed=seed % 2**31, timeout=_BACKSTOP)
        solver.from_string(self.text)
        return solver

    def answer(self, work: int, seed: int) -> str:
        key = self.text, work, seed
        if key not in _ANSWERS:
            _ANSWERS[key] = str(self.solver(work, seed).check())
        return _ANSWERS[key]


_ANSWERS: dict[tuple[str, int, int], str] = {}


def _with_witnesses(term: Term, offered: Sequence[Term], is_wanted: bool = True) -> Term:
    """An equivalent formula, in which each "exists" that is wanted also has these instances."""
    if not term.binders or not offered:
        return term
    if term.op in ("not", "and"):
        parts = (
            _with_witnesses(one, offered, is_wanted == (term.op == "and")) for one in term.args
        )
        return and_(*parts) if term.op == "and" else not_(*parts)
    if term.op != "forall":
        return term
    variable, body = terms.opened(term)
    if is_wanted:
        return terms.forall(variable, _with_witnesses(body, offered))
    fitting = [
        terms.real(one) if (one.sort, variable.sort) == (terms.INT, terms.REAL) else one
        for one in offered
    ]
    each = (
        terms.substituted(body, {variable: one}) for one in fitting if one.sort == variable.sort
    )
    return and_(term, *(_with_witnesses(one, offered, False) for one in each))


def without_definitions(facts: Iterable[Term]) -> tuple[Term, ...]:
    kept = (f for f in facts if not any(isinstance(one, Deferred) for one in f.mentions))
    return tuple(map(by_indices, kept))


def _unfolded(facts: Sequence[Term]) -> tuple[Term, ...]:
    """With the definition of each call that a contract stands for."""
    for depth in range(_UNFOLDED + 1):
        rules = {
            one: one if depth < _UNFOLDED else lambda *_: terms.TRUE
            for fact in facts
            for one in fact.mentions
            if isinstance(one, Unfolding)
        }
        put = terms.substitution(rules)
        facts = list(dict.fromkeys(part for fact in facts for part in conjuncts(put(fact))))
    return without_definitions(facts)


@cache
def _with_formulas(term: Term) -> tuple[Term, ...]:
    """The numbers in it that are unknown functions of functions or of lists, outside any binder."""
    inside = [one for part in term.args for one in _with_formulas(part)] if term.binders else []
    is_closed = not any(isinstance(getattr(one, "op", None), Bound) for one in term.mentions)
    is_one = term.binders and term.sort != TREE and is_closed and not is_interpreted(term)
    return tuple(dict.fromkeys([term] * bool(is_one) + inside))


def _congruent(a: Term, b: Term) -> Term:
    """A condition under which two terms of one form are equal."""
    if (a.op, a.sort, len(a.args)) != (b.op, b.sort, len(b.args)):
        return FALSE
    if a is b or a.op in ("lambda", "list", "naturals"):
        return terms.eq(a, b)
    pairs = zip(a.args, b.args, strict=True)
    return and_(
        *(
            FALSE if x.sort != y.sort else _congruent(x, y) if x.sort == TREE else terms.eq(x, y)
            for x, y in pairs
        )
    )


def _extensionality(formulas: Iterable[Term]) -> Iterator[Term]:
    """Functions that agree everywhere, and lists with equal items, have equal sums and results."""
    found = dict.fromkeys(one for formula in formulas for one in _with_formulas(formula))
    for a, b in combinations(found, 2):
        if shape_of(a)[0] is not shape_of(b)[0] and _form(a) == _form(b):
            if (alike := _congruent(a, b)) is not FALSE:
                yield terms.implies(alike, terms.eq(a, b))


@cache
def _form(term: Term, is_whole: bool = True) -> object:
    """All of it but its numbers and the insides of its binders' bodies."""
    if term.sort != TREE and not is_whole:
        return term.sort
    inside = term.args[:1] if isinstance(term.op, Bound) else term.args
    return (
        None if isinstance(term.op, Bound) else term.op,
        term.sort,
        *(_form(one, False) for one in inside),
    )


def decided(
    obligation: Obligation, work: int, seed: int, *, briefly: bool = False
) -> tuple[str, Question]:
    """`unsat` and the question that proves it, or else `sat` or `unknown` of the whole of it."""
    goal = _with_witnesses(by_indices(obligation.goal), obligation.offered)
    known = without_definitions(obligation.known)
    plain = tuple(fact for fact in known if not first_order(fact).binders)
    whole = Question(known, goal)
    for way in (Question(plain, goal, True), Question(known, goal, True), Question(plain, goal)):
        if way.answer(work // 10, seed) == "unsat":
            return "unsat", way
    if (first := whole.answer(work // 10, seed)) == "unsat" or briefly:
        return first, whole
    fullest = _unfolded(obligation.known)
    fullest += tuple(islice(_extensionality([goal, *reversed(fullest)]), _PAIRS))
    more = Question(fullest, goal)
    if (way := Question(fullest, goal, True)).answer(work // 10, seed) == "unsat":
        return "unsat", way
    answers = {whole: first, more: more.answer(work // 10, seed)}
    for share, turn in ((10, 1), (10, 2), (1, 3)):
        for question, answer in answers.items():
            if (
                answer == "unknown"
                and {"unsat"}.isdisjoint(answers.values())
                and answers[more] != "sat"
            ):
                answers[question] = question.answer(work // share, 4 * seed + turn)
    best = next(
        (q for verdict in ("unsat", "sat") for q in (more, whole) if answers[q] == verdict), whole
    )
    return answers[best], best
