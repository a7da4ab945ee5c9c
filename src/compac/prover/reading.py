"""The run of one proof on unknowns, which gives its statement and its obligations.

Here are the rules for hypotheses, lemmas and contracts. A function that has a contract is *named*:
a call of it is a symbol, for whatever the function returns on those arguments.
"""

from __future__ import annotations

import ast
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from types import FunctionType

from compac.claims import assume, granted, unfold, use
from compac.claims.checkable import NO_SUBJECT, Control
from compac.claims.proofs import ProofSpec, proof_spec_of
from compac.kernel import RATIONALS, Rational
from compac.kernel.errors import CompacError
from compac.prover import terms, trusted
from compac.prover.blocks import source_of
from compac.prover.induction import Induction
from compac.prover.instances import widened
from compac.prover.library import LIBRARY, modelled
from compac.prover.objects import Setting, lift, setting, truth
from compac.prover.paths import (
    MOST_RUNS,
    Fact,
    Mode,
    State,
    abandon,
    explored,
    fail,
    learn,
    mode,
    now,
    prove,
    refuse,
    standing_in,
    suppose,
)
from compac.prover.primitives import WORDS, first_argument
from compac.prover.source import definition_of, signature_of
from compac.prover.statements import Statement, Unfolding, Use
from compac.prover.subjects import Subject, in_order
from compac.prover.terms import REAL, Term
from compac.prover.values import Run, Value


class _Again(Exception):
    """The reading must start again, now that it names one more function."""


@dataclass(eq=False)
class Obligations:
    """`proved(lemma, view)` gives a statement that has been proved.

    With a `view`, the statement names its subject as that contract does. A proof that is its own
    view is read as a contract. It inherits the contracts that its lemmas speak of, but for those
    that are `declined`. With a `case`, its obligations are that those inputs meet so many
    hypotheses, or with None for their number, that they meet all and then fail an assertion.
    """

    argument: ProofSpec
    proved: Callable[[ProofSpec, ProofSpec | None], Statement]
    view: ProofSpec | None = None
    control: Control | None = None
    declined: tuple[object, ...] = ()
    case: tuple[Mapping[str, object], int | None] | None = None
    most_runs: int = MOST_RUNS

    def __post_init__(self) -> None:
        argument, control = self.argument, self.control
        is_own = control is None or control.subject is NO_SUBJECT
        self._function = argument.subject if is_own or control is None else control.subject
        self._named = {one.subject: one for one in argument.contracts if self.case is None}
        if argument.decreases and not is_own and self.case is None and _is_a_contract(argument):
            self._named.setdefault(argument.subject, argument)
        asserts = any(isinstance(node, ast.Assert) for node in _syntax(argument))
        if self.case is None and not asserts and _is_a_contract(argument):
            self.view = argument
        while True:
            try:
                return self._read()
            except _Again:
                pass

    def _read(self) -> None:
        argument, function, view = self.argument, self._function, self.view
        self.statement = statement = Statement(argument, function)
        self.rests_on: dict[Statement, None] = {}
        self._by_source: set[object] = set()
        self._induction, self._subject = Induction(statement), None
        if view is not None and isinstance(function, FunctionType):
            contract = (lambda: statement) if view is argument else partial(self._of, view, view)
            self._subject = Subject(function, statement, contract, self._induction)
        self.state = State(mode=Mode((argument.place,)), most_runs=self.most_runs)
        invariants = argument.invariants_with(function)
        self.setting = Setting(self._run_function, self._models(), invariants, self._input)
        if self.case is not None:
            self.setting.is_on_a_case, self.setting.is_refuting = True, self.case[1] is None
        with standing_in(now, self.state), standing_in(setting, self.setting):
            for lemma in _lemmas_in(argument) if self.case is None else []:
                self._met(lemma)  # so that a call which comes before its use has its contracts
            _, facts = explored(self._run, apart=False)
        self._conclude(facts)

    def _models(self) -> dict[object, Run]:
        words: dict[object, Callable[..., Value]] = {
            assume: lambda condition, hypothesis=None: self._assume(condition, hypothesis, False),
            granted: lambda condition, fact: self._assume(condition, fact, True),
            use: self._use,
            unfold: self._unfold,
        }
        models = LIBRARY | WORDS | trusted.TRUSTED | {w: modelled(m) for w, m in words.items()}
        return models | ({} if self.argument.subject is Rational else trusted.AS_REALS)

    def _input(self, name: str) -> Value:
        if self.case is not None:
            return lift(self.case[0][name])
        place = list(self.argument.types).index(name)
        return self.statement.kinds[place].read(self.statement.inputs[place], now.owner)

    def _run(self) -> None:
        argument, self._hypotheses = self.argument, 0
        setting.followed.clear()
        if self._subject is not None:
            self._subject.is_called = False
        if not isinstance(argument.function, FunctionType) or inspect.isgeneratorfunction(
            argument.function
        ):
            refuse("a proof that is a generator")
        subject = [] if self._function is NO_SUBJECT else [lift(self._function)]
        inputs = {name: self._input(name) for name in argument.types}
        source_of(argument.function, trusted=True)(subject, inputs)
        if setting.is_refuting:
            fail("an assertion fails")
        if self.view is argument and not (self._subject and self._subject.is_called):
            refuse(f"{argument.name} as a contract, unless each path calls it on its own inputs")

    # Hypotheses.

    def _assume(self, condition: Value, name: Value, is_granted: bool) -> None:
        said = terms.string_of(name) if isinstance(name, Term) else None
        words, holds = said or first_argument(), truth(condition)
        if now.mode.apart:
            refuse("a hypothesis inside a loop, a condition or steps(): state it with all(...)")
        if name is not None and said is None and self.control and self.control.dropped:
            refuse("a hypothesis whose name is not plain text")
        is_dropped = said is not None and self.control is not None and said == self.control.dropped
        if self.case is not None:
            prove(terms.TRUE if is_dropped else holds, words)
            self._hypotheses += 1
            if self._hypotheses == self.case[1]:
                abandon()
        elif is_granted and not is_dropped:
            setting.assumes[f"granted: {words}"] = None
            learn(holds)
        elif not is_dropped:
            setting.assumes[f"hypothesis: {words}"] = None
            suppose(holds, words)

    # Lemmas.

    def _of(self, lemma: ProofSpec, view: ProofSpec | None) -> Statement:
        statement = self.proved(lemma, view)
        if statement not in self.rests_on:
            self.rests_on[statement] = None
            for contract in statement.contracts:
                self._inherit(contract)
        return statement

    def _inherit(self, contract: ProofSpec) -> None:
        function = contract.subject
        is_taken = function in self._named or (self.view is not None and function is self._function)
        has_invariants = any(one.function is function for one in setting.invariants)
        if not (is_taken or has_invariants or contract in self.declined):
            self._named[function] = contract
            if function in self._by_source:
                raise _Again

    def _use(self, proof: Value, /, *values: Value) -> None:
        if (lemma := proof_spec_of(getattr(proof, "real", None))) is None:
            refuse("a use other than use(a_proof, its, inputs)")
        if self.case is not None:
            return
        if lemma is self.argument and lemma.decreases is not None:
            self._induction.apply(
                Use(self.statement, widened(values, self.statement.kinds), is_own=True)
            )
            return
        statement = self._met(lemma)
        Use(statement, widened(values, statement.kinds)).apply()

    def _met(self, lemma: ProofSpec) -> Statement:
        """Its statement, in which its subject is named if it is named here."""
        if not self.proved(lemma, None).has_run_its_subject:
            return self._of(lemma, None)
        function = lemma.subject
        if any(one.function is function for one in lemma.invariants) and _is_a_contract(lemma):
            self._inherit(lemma)
        self._by_source.add(function)
        return self._of(lemma, self._named.get(function))

    # Contracts.

    def _run_function(self, function: FunctionType) -> Run:
        if function is self._function and self._subject is not None:
            return self._subject
        if function in self._named:
            return partial(self._call_by_contract, self._named[function])
        is_inside_itself = any(one.real is function for one in now.mode.calls)
        may_recur = function is self._function and self.argument.decreases and self.case is None
        if is_inside_itself and may_recur:
            self.view = self.argument
            raise _Again
        self._by_source.add(function)
        if self.case is not None and function.__module__.startswith("compac.theory."):
            return partial(_run_on_a_case, function)
        return source_of(function)

    def _applied(self, contract: ProofSpec, values: Sequence[Value]) -> Use:
        statement = self._of(contract, contract)
        with mode(blame=None if contract in self.argument.contracts else contract):
            (found := Use(statement, values)).require_parametric()
            found.apply()
        return found

    def _call_by_contract(
        self, contract: ProofSpec, args: Sequence[Value], named: Mapping[str, Value]
    ) -> Value:
        found = self._applied(contract, in_order(contract.subject, args, named))
        learn(found.unfolding)
        return found.gives.read(found.result, now.owner)

    def _unfold(self, function: Value, /, *args: Value) -> None:
        real = getattr(function, "real", None)
        if self.case is not None:
            return
        if real is RATIONALS and len(args) == 1:
            trusted.unfold_rational(*args)
            return
        if not isinstance(real, FunctionType) or real not in self._named:
            refuse("unfold() of a function that has no contract in using=")
        self._applied(self._named[real], in_order(real, args, {})).unfold()

    # The end.

    def _conclude(self, facts: list[Fact]) -> None:
        argument, statement, found = self.argument, self.statement, self.setting
        put = self._subject.by_name if self._subject else lambda term: term

        def stated(some: list[Fact]) -> list[Fact]:
            public = (fact for fact in some if not fact.is_private)
            each = (f._replace(guards=tuple(map(put, f.guards)), term=put(f.term)) for f in public)
            return list(dict.fromkeys(each))

        statement.facts, statement.definition = stated(facts), stated(statement.definition)
        statement.compared, statement.ranged = found.compared, found.ranged
        is_a_function = isinstance(self._function, FunctionType) and self._subject is None
        statement.has_run_its_subject = is_a_function and self._function not in self._named
        mentioned = (one for fact in statement.facts for one in fact.term.mentions)
        contracts = {one.statement.argument for one in mentioned if isinstance(one, Unfolding)}
        contracts.update(filter(None, [self.view]))
        statement.contracts = sorted(contracts, key=lambda one: one.place)
        self.obligations = list(self.state.obligations.values())
        if argument.decreases is not None:
            self.obligations = self._induction.filled_in(self.obligations)
        formulas = (term for one in self.obligations for term in (one.goal, *one.known))
        if argument.subject is not Rational and any(REAL in term.mentions for term in formulas):
            found.assumes[f"trusted: {trusted.EXACT}"] = None


def _run_on_a_case(
    function: FunctionType, args: Sequence[Value], named: Mapping[str, Value]
) -> Value:
    """Python works out a number such as a sample size, whose search the prover can't follow."""

    def plain(value: Value) -> object:
        if not isinstance(value, Term) or value.value is None or value.sort == terms.TEXT:
            return None
        if value.sort == terms.BOOL:
            return bool(value.value)
        return int(value.value) if value.sort == terms.INT else Rational(value.value)

    given, keyed = list(map(plain, args)), {name: plain(one) for name, one in named.items()}
    if not any(one is None for one in (*given, *keyed.values())):
        with suppress(CompacError):
            if isinstance(result := function(*given, **keyed), (int, Rational)):
                return lift(result)
    return source_of(function)(args, named)


def _is_a_contract(proof: ProofSpec) -> bool:
    """Whether it has the form of one."""
    if not isinstance(proof.subject, FunctionType) or Statement(proof, None).gives is None:
        return False
    return len(signature_of(proof.subject).parameters) == len(proof.types)


def _syntax(proof: ProofSpec) -> list[ast.AST]:
    assert isinstance(proof.function, FunctionType)
    return list(ast.walk(definition_of(proof.function, trusted=True) or ast.Pass()))


def _lemmas_in(proof: ProofSpec) -> Iterator[ProofSpec]:
    """The other proofs that its own code plainly uses."""
    module, code = proof.function.__globals__, proof.function.__code__
    for node in _syntax(proof):
        match node:
            case ast.Call(ast.Name("use"), [ast.Name(name), *_]):
                lemma = proof_spec_of(module.get(name))
                is_local = name in (*code.co_varnames, *code.co_cellvars, *code.co_freevars)
                if lemma is not None and lemma.function is not proof.function and not is_local:
                    yield lemma
