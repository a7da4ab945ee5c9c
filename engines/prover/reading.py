"""The run of one proof on unknowns, which gives its statement and its obligations.

Here are the rules for hypotheses, lemmas, contracts and recursion. A function that has a contract
is *named*: a call of it is a symbol, for whatever the function returns on those arguments.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from types import FunctionType

from compac.claims import assume, granted, unfold, use
from compac.claims.checkable import NO_SUBJECT, Control
from compac.claims.proofs import Argument, argument_of
from compac.engines.prover import terms, trusted
from compac.engines.prover.blocks import source_of
from compac.engines.prover.kinds import Map, Named
from compac.engines.prover.library import LIBRARY, modelled
from compac.engines.prover.objects import Setting, arguments, call, lift, setting, truth
from compac.engines.prover.paths import (
    Case,
    Fact,
    Mode,
    Obligation,
    State,
    Unreadable,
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
from compac.engines.prover.source import signature_of
from compac.engines.prover.statements import Statement, Unfolding, Use
from compac.engines.prover.terms import BOOL, INT, REAL, TREE, ZERO, Deferred, Term, and_, le, lt
from compac.engines.prover.values import Run, Value, numeric
from compac.engines.prover.words import WORDS, first_argument
from compac.kernel import Rational


class _Again(Exception):
    """The reading must start again, now that it names one more function."""


def _in_order(function: object, args: Sequence[Value], named: Mapping[str, Value]) -> list[Value]:
    assert isinstance(function, FunctionType)
    return list(arguments(signature_of(function), args, named).values())


@dataclass(eq=False)
class Reading:
    """`proved(lemma, view)` gives a statement that has been proved.

    With a `view`, the statement names its subject as that contract does. A proof that is its own
    view is read as a contract. It inherits the contracts that its lemmas speak of, but for those
    that are `declined`. With a `case`, its obligations are that those inputs meet so many
    hypotheses, or with None for their number, that they meet all and then fail an assertion.
    """

    argument: Argument
    proved: Callable[[Argument, Argument | None], Statement]
    view: Argument | None = None
    control: Control | None = None
    declined: tuple[object, ...] = ()
    case: tuple[Mapping[str, object], int | None] | None = None

    named: dict[object, Argument] = field(init=False, default_factory=dict)
    rests_on: dict[Statement, None] = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        argument, control = self.argument, self.control
        is_own = control is None or control.subject is NO_SUBJECT
        self.subject = argument.subject if is_own or control is None else control.subject
        self.named = {one.subject: one for one in argument.contracts if self.case is None}
        if argument.decreases and not is_own and self.case is None:
            self.named.setdefault(argument.subject, argument)
        while True:
            try:
                return self._read()
            except _Again:
                pass

    def _read(self) -> None:
        argument = self.argument
        self.statement, self.rests_on = Statement(argument, self.subject), {}
        self._by_source: set[object] = set()
        self._results: dict[Term, Term] = {}
        self._requires, self._ensures = Deferred("its hypotheses"), Deferred("its conclusions")
        self.state = State(mode=Mode((argument.place,)))
        self.setting = Setting(
            self._run_function, self._models(), argument.invariants_with(self.subject), self._input
        )
        if self.case is not None:
            self.setting.is_on_a_case, self.setting.is_refuting = True, self.case[1] is None
        with standing_in(now, self.state), standing_in(setting, self.setting):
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
        place = list(self.argument.types).index(name)
        if self.case is not None:
            return lift(self.case[0][name])
        return self.statement.kinds[place].read(self.statement.inputs[place], now.owner)

    def _run(self) -> None:
        self._has_called, self._hypotheses = False, 0
        setting.followed.clear()
        inputs = list(map(self._input, self.argument.types))
        assert isinstance(self.argument.function, FunctionType)
        subject = [] if self.subject is NO_SUBJECT else [lift(self.subject)]
        source_of(self.argument.function, trusted=True)([*subject, *inputs], {})
        if setting.is_refuting:
            fail("an assertion fails")
        if self.view is self.argument and not self._has_called:
            name = self.argument.name
            refuse(f"{name} as a contract, unless it always calls its subject on its own inputs")

    # Hypotheses.

    def _assume(self, condition: Value, name: Value, is_granted: bool) -> None:
        said = terms.string_of(name) if isinstance(name, Term) else None
        words, holds = said or first_argument(), truth(condition)
        if now.mode.apart:
            refuse("a hypothesis inside a loop, a condition or steps(): state it with all(...)")
        if name is not None and said is None:
            refuse("a hypothesis whose name is not plain text")
        is_dropped = said is not None and self.control is not None and said == self.control.dropped
        if self.case is not None:
            prove(terms.TRUE if is_dropped else holds, words)
            self._hypotheses += 1
            if self._hypotheses == self.case[1]:
                abandon()
        elif not is_dropped:
            setting.assumes[f"{'granted' if is_granted else 'hypothesis'}: {words}"] = None
            learn(holds) if is_granted else suppose(holds, words)

    # Lemmas.

    def _statement_of(self, lemma: Argument, view: Argument | None) -> Statement:
        statement = self.proved(lemma, view)
        if statement not in self.rests_on:
            self.rests_on[statement] = None
            for contract in statement.contracts:
                self._inherit(contract)
        return statement

    def _inherit(self, contract: Argument) -> None:
        function = contract.subject
        is_taken = function in self.named or (self.view is not None and function is self.subject)
        has_invariants = any(one.function is function for one in setting.invariants)
        if not (is_taken or has_invariants or contract in self.declined):
            self.named[function] = contract
            if function in self._by_source:
                raise _Again

    def _use(self, proof: Value, /, *values: Value) -> None:
        if (lemma := argument_of(getattr(proof, "real", None))) is None:
            refuse("a use other than use(a_proof, its, inputs)")
        if self.case is not None:
            return
        if lemma is self.argument and lemma.decreases is not None:
            self._inductively(Use(self.statement, values, is_own=True))
            return
        view = None
        if isinstance(function := lemma.subject, FunctionType):
            if any(one.function is function for one in lemma.invariants) and _is_a_contract(lemma):
                self._inherit(lemma)
            if all(one.subject is not function for one in lemma.contracts):
                view = self.named.get(function)
                self._by_source.add(function)
        statement = self._statement_of(lemma, view)
        widened = [
            _widened(value, kind.of) for value, kind in zip(values, statement.kinds, strict=False)
        ]
        Use(statement, [*widened, *values[len(widened) :]]).apply()

    def _inductively(self, smaller: Use) -> None:
        """The proof's own statement, which is not known until the reading ends."""

        def falls() -> None:
            own = list(map(self._input, self.argument.types))
            measure = lift(self.argument.decreases)
            before, after = (numeric(call(measure, one), INT) for one in (own, smaller.values))
            prove(
                and_(le(ZERO, before), lt(after, before)),
                "the recursion ends, as its measure falls",
            )

        prove(terms.make(self._requires, smaller.terms, BOOL), "the lemma's hypothesis holds")
        explored(falls)
        with mode(private=True):
            learn(terms.make(self._ensures, smaller.terms, BOOL))

    # Contracts.

    def _run_function(self, function: FunctionType) -> Run:
        if function is self.subject and self.view is not None:
            return self._call_subject
        if function in self.named:
            return partial(self._call_by_contract, self.named[function])
        if function is self.subject and self.argument.decreases and self.case is None:
            if any(one.real is function for one in now.mode.calls):
                self.view = self.argument
                raise _Again
        self._by_source.add(function)
        return trusted.made_by_positions(function) or source_of(function)

    def _applied(self, contract: Argument, values: Sequence[Value]) -> Use:
        statement = self._statement_of(contract, contract)
        with mode(blame=None if contract in self.argument.contracts else contract):
            (found := Use(statement, values)).apply()
        return found

    def _call_by_contract(
        self, contract: Argument, args: Sequence[Value], named: Mapping[str, Value]
    ) -> Value:
        found = self._applied(contract, _in_order(contract.subject, args, named))
        learn(found.unfolding)
        return found.gives.read(found.result, now.owner)

    def _unfold(self, function: Value, /, *args: Value) -> None:
        real = getattr(function, "real", None)
        if self.case is not None:
            return
        if not isinstance(real, FunctionType) or real not in self.named:
            refuse("unfold() of a function that has no contract in using=")
        self._applied(self.named[real], _in_order(real, args, {})).unfold()

    def _call_subject(self, args: Sequence[Value], named: Mapping[str, Value]) -> Value:
        """Its source is run, but the statement speaks only of the call's result."""
        assert isinstance(function := self.subject, FunctionType) and self.view is not None
        is_own, values = self.view is self.argument, _in_order(function, args, named)
        is_inductive = is_own and self.argument.decreases is not None
        contract = self.statement if is_own else self._statement_of(self.view, self.view)
        if is_own and now.mode.catching:
            refuse(f"{self.argument.name} as a contract, since it catches its subject's errors")
        fits = len(values) == len(contract.kinds) and all(
            kind.opaques or kind.admits(value)
            for kind, value in zip(contract.kinds, values, strict=True)
        )
        if not is_inductive and (now.mode.apart or now.mode.catching or not fits):
            return source_of(function)(args, named)
        found = Use(contract, values, is_own=is_own)
        if found.instance.keys() & contract.ranged:
            refuse(f"{function.__name__} at another type than the one that it gives to every()")
        result = terms.symbol("result", (), TREE, found.result)
        if result not in now.path.cases and now.mode.apart:
            self._inductively(found)
            learn(found.unfolding)
            return found.gives.read(found.result, now.owner)
        if result not in now.path.cases:
            self._results[result] = found.result
            now.path.cases[result] = self._cases(found, is_own)
        return found.gives.read(result, now.owner)

    def _cases(self, found: Use, is_own: bool) -> list[Case]:
        function, outer = self.subject, now.path
        assert isinstance(function, FunctionType)
        whole, parameters = found.gives.whole(found.result), signature_of(function).parameters

        def run() -> Case:
            given = list(zip(parameters.values(), found.values, strict=True))
            if any(one.kind is one.VAR_POSITIONAL for one, _ in given):
                refuse("a contract for a function that has *args")
            named = {one.name: value for one, value in given if one.kind is one.KEYWORD_ONLY}
            args = [value for one, value in given if one.name not in named]
            tree = found.gives.written(source_of(function)(args, named))
            known = [fact for fact in now.path.known if fact not in outer.known]
            return Case(tree, (*known, *[terms.eq(whole, tree)] * (not whole.binders)))

        ends, facts = explored(run)
        own = map(self._input, self.argument.types)
        if is_own and found.trees == Use(self.statement, list(own), is_own=True).trees:
            self._has_called = True
            facts += [
                Fact(tuple(guards), terms.eq(whole, case.result), False) for guards, case in ends
            ]
            self.statement.definition += [
                fact if fact.is_definition else fact._replace(guards=(*outer.guards, *fact.guards))
                for fact in facts
                if not fact.is_private
            ]
        return [case for _, case in ends]

    # The end.

    def _conclude(self, facts: list[Fact]) -> None:
        statement, found = self.statement, self.setting

        def by_name(term: Term) -> Term:
            for result in reversed(self._results):
                term = terms.substituted(term, {result: self._results[result]})
            return term

        def stated(some: list[Fact]) -> list[Fact]:
            each = (
                f._replace(guards=tuple(map(by_name, f.guards)), term=by_name(f.term)) for f in some
            )
            return list(dict.fromkeys(fact for fact in each if not fact.is_private))

        statement.facts, statement.definition = stated(facts), stated(statement.definition)
        statement.compared, statement.ranged = found.compared, found.ranged
        mentioned = (one for fact in statement.facts for one in fact.term.mentions)
        contracts = {one.statement.argument for one in mentioned if isinstance(one, Unfolding)}
        statement.contracts = sorted(contracts | ({self.view} - {None}), key=lambda one: one.place)
        if self.view is self.argument and (stray := found.ranged - {*statement.opaques}):
            name = min(one.__name__ for one in stray)
            raise Unreadable(f"{self.argument.place}: a contract must have {name} in its types")
        self.obligations = [
            whole for one in self.state.obligations.values() for whole in self._filled_in(one)
        ]
        kinds = [inner for kind in statement.kinds for inner in kind.inside]
        trusts = {
            trusted.FUNCTIONS: any(isinstance(kind, (Map, Named)) for kind in kinds),
            trusted.ITERATORS: any(kind.is_once for kind in kinds),
            trusted.EQUALITY: bool(found.compared),
        }
        self.trusts = [f"trusted: {sentence}" for sentence, does in trusts.items() if does]
        has_reals = any(
            REAL in t.mentions for one in self.obligations for t in (one.goal, *one.known)
        )
        if has_reals and self.argument.subject is not Rational:
            found.assumes[f"trusted: {trusted.EXACT}"] = None

    def _filled_in(self, obligation: Obligation) -> list[Obligation]:
        """With the proof's own statement wherever it used that."""
        if not self.argument.decreases:
            return [obligation]
        statement = self.statement
        hypotheses = [fact for fact in statement.facts if fact.hypothesis]

        def formulas(facts: list[Fact], *given: Term) -> Term:
            return and_(*(statement.substitution(given)(fact.formula) for fact in facts))

        others = [fact for fact in statement.facts if not fact.hypothesis]
        put = terms.substitution(
            {
                self._requires: partial(formulas, hypotheses),
                self._ensures: partial(formulas, others),
            }
        )
        known = tuple(part for fact in obligation.known for part in terms.conjuncts(put(fact)))
        if obligation.goal.op is not self._requires:
            return [replace(obligation, known=known)]
        given = obligation.goal.args
        known += terms.conjuncts(formulas([fact for fact in others if fact.is_definition], *given))
        return [
            replace(
                obligation, known=known, goal=goal, what=f"{obligation.what}: {fact.hypothesis}"
            )
            for fact in hypotheses
            if (goal := formulas([fact], *given)) is not terms.TRUE
        ]


def _is_a_contract(proof: Argument) -> bool:
    """Whether it has the form of one."""
    assert isinstance(proof.subject, FunctionType)
    is_declared = Statement(proof, proof.subject).gives is not None
    return is_declared and len(signature_of(proof.subject).parameters) == len(proof.types)


def _widened(value: Value, sort: object) -> Value:
    """A lemma about any number holds of an int, and one about any int holds of 0 and 1."""
    if not isinstance(value, Term) or value.sort not in (BOOL, INT):
        return value
    return terms.real(value) if sort == REAL else terms.number(value) if sort == INT else value
