"""Decides obligations with z3, which sees nothing but their SMT-LIB text.

An obligation is put in several ways, from the cheapest on. Each has only facts that are known, so
any one that is unsatisfiable settles it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

import z3

from compac.prover import hints
from compac.prover.paths import Obligation
from compac.prover.smtlib import Script, first_order, linear, unquantified
from compac.prover.terms import Symbol, Term, by_indices
from compac.support.cache import Cache, digest

_BACKSTOP = 60_000  # milliseconds, since z3's nonlinear arithmetic doesn't count all of its work

# Each question gets a new context, so that no answer depends on the questions before it. A context
# fills megabytes. Once glibc has freed a block this large, it keeps such memory for the next.
bytes(31 << 20)


@dataclass(frozen=True)
class Question:
    facts: tuple[Term, ...]
    goal: Term
    is_linear: bool = False
    is_unquantified: bool = False  # z3 seldom sees that two copies of a quantifier are one

    def written(self, script: Script) -> str:
        plain = [first_order(term) for term in (*self.facts, self.goal)]
        plain = list(map(unquantified, plain)) if self.is_unquantified else plain
        *facts, goal = map(linear, plain) if self.is_linear else plain
        return script.question(facts, goal)

    @property
    def text(self) -> str:
        return _text(self)

    def answer(self, work: int, seed: int, without: str = "") -> str:
        return _answer(self.text, work, seed, without)


@lru_cache(maxsize=2**7)
def _text(question: Question) -> str:
    return question.written(Script())


def solver_of(text: str, work: int, seed: int) -> z3.Solver:
    solver = z3.Solver(ctx=z3.Context())
    solver.set(rlimit=work, random_seed=seed % 2**31, timeout=_BACKSTOP)
    solver.from_string(text)
    return solver


@lru_cache(maxsize=2**11)
def _answer(text: str, work: int, seed: int, without: str) -> str:
    """`without` names a heuristic of z3 to turn off."""
    solver = solver_of(text, work, seed)
    if without:
        solver.set(without, False)
    return str(solver.check())


@cache
def _unknowns_in(term: Term) -> frozenset[Term]:
    """Its variables, and its applications of unknown functions."""
    own = [term] if isinstance(term.op, Symbol) else []
    return frozenset(own).union(*map(_unknowns_in, term.args))


@cache
def _functions_in(term: Term) -> frozenset[object]:
    return frozenset(one.op for one in _unknowns_in(term) if one.args)


def decided(
    obligation: Obligation,
    work: int,
    seed: int,
    *,
    briefly: bool = False,
    kept: Cache | None = None,
) -> tuple[str, Question]:
    """`unsat` and the question that proves it, or else `sat` or `unknown` of the whole of it.

    What z3 said on the way to a proof is `kept`, by all that it was told.
    """
    if kept is None:
        return _tried(obligation, work, seed, briefly, Question.answer)
    new = {}

    def ask(question: Question, work: int, seed: int, without: str) -> str:
        key = digest(z3.get_full_version(), question.text, work, seed, without)
        if (answer := kept.get(key)) is None:
            answer = new[key] = question.answer(work, seed, without).encode()
        return answer.decode()

    answer, question = _tried(obligation, work, seed, briefly, ask)
    kept.put(new if answer == "unsat" else {})
    return answer, question


def _tried(
    obligation: Obligation,
    work: int,
    seed: int,
    briefly: bool,
    ask: Callable[[Question, int, int, str], str],
) -> tuple[str, Question]:
    offered = list(map(by_indices, obligation.offered))
    goal = hints.with_witnesses(by_indices(obligation.goal), offered)
    known = hints.without_definitions(obligation.known)
    plain = tuple(fact for fact in known if not first_order(fact).binders)
    wanted = _functions_in(first_order(goal))
    near = tuple(f for f in known if f in plain or wanted & _functions_in(first_order(f)))
    own = tuple(f for f in plain if _unknowns_in(first_order(f)) <= _unknowns_in(first_order(goal)))
    ways = [Question(facts, goal, True) for facts in (own, plain, known, near)]
    ways.insert(2, Question(known, goal, True, True))
    for way in (*ways, Question(own, goal), Question(plain, goal), whole := Question(known, goal)):
        if (answer := ask(way, work // 10, seed, "")) == "unsat":
            return answer, way
    if briefly:
        return answer, whole
    for more in (known, hints.with_definitions(obligation.known)):
        fullest = Question(more + hints.extensionality([goal, *reversed(more)]), goal)
        ways.append(way := Question(fullest.facts, goal, True))
        if ask(way, work // 10, seed, "") == "unsat":
            return "unsat", way
    answers = {fullest: "unknown", whole: answer}
    for turn, share in enumerate((10, 10, 10, 1)):
        for way in [way for way in answers if answers[way] == "unknown"]:
            answers[way] = ask(way, work // share, seed + turn * 1_000, "")
            if answers[way] == "unsat" or answers[fullest] == "sat":
                return answers[way], way
    # Which instances of a quantifier z3 tries is partly luck, and other heuristics have other luck.
    undecided = [way for way in (*ways, whole) if ask(way, work // 10, seed, "") == "unknown"]
    for without, way in product(("", "smt.ematching", "smt.auto_config"), undecided):
        if ask(way, work // 4, seed, without) == "unsat":
            return "unsat", way
    return answers[whole], whole
