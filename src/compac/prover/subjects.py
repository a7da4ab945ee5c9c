"""Calls of a proof's own subject, where its statement is to name them as a contract does.

The source is run, and the obligations are about what it gives. But the statement speaks only of
the call, so none of the source reaches whoever uses it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FunctionType
from typing import Any

from compac.prover import terms
from compac.prover.blocks import source_of
from compac.prover.induction import Induction
from compac.prover.objects import arguments, setting
from compac.prover.paths import Case, Fact, Raised, Unreadable, explored, learn, mode, now, refuse
from compac.prover.source import signature_of
from compac.prover.statements import Statement, Use
from compac.prover.terms import TREE, Term, eq
from compac.prover.values import Value


def in_order(function: object, args: Sequence[Value], named: Mapping[str, Value]) -> list[Value]:
    assert isinstance(function, FunctionType)
    return list(arguments(signature_of(function), args, named).values())


@dataclass
class Subject:
    """`contract` gives the statement whose types name the calls. It is `own` if the proof is being
    read as that contract, which it is only if each path has called the subject on its inputs.

    Only a call at the contract's own types is named, so its name fixes what the source gives.
    """

    function: FunctionType
    own: Statement
    contract: Callable[[], Statement]
    induction: Induction
    is_called: bool = False
    _names: dict[Term, Term] = field(default_factory=dict)

    def __call__(self, args: Sequence[Value], named: Mapping[str, Value]) -> Value:
        contract, values = self.contract(), in_order(self.function, args, named)
        is_own = contract is self.own
        is_recursive = is_own and contract.argument.decreases is not None
        may_raise_more = bool(now.mode.catching) and not contract.raises
        if is_own and may_raise_more:
            refuse(f"{contract.argument.name} as a contract, since it catches its subject's errors")
        if not is_recursive and (may_raise_more or not contract.may_take(values)):
            return source_of(self.function)(args, named)
        use = Use(contract, values, is_own=True)
        result = terms.symbol("result", (), TREE, use.result)
        if result not in now.path.cases:
            if now.mode.apart:
                return self._inductively(use) if is_recursive else self._linked(use)
            self._names[result] = use.result
            now.path.cases[result] = self._cases(use)
        return use.gives.read(result, now.owner)

    def _written(self, use: Use) -> Term:
        """The tree of what the source gives."""
        given = list(zip(signature_of(self.function).parameters.values(), use.values, strict=True))
        if any(one.kind is one.VAR_POSITIONAL for one, _ in given):
            refuse("a contract for a function that has *args")
        named = {one.name: value for one, value in given if one.kind is one.KEYWORD_ONLY}
        args = [value for one, value in given if one.name not in named]
        before, setting.ranged = setting.ranged, set()
        earlier, setting.named = setting.named, set()
        try:
            tree = use.gives.written(self._outcome(args, named, use.statement.raises))
        finally:
            ranged, setting.ranged = setting.ranged, before
            before |= ranged
            self.own.named |= setting.named
            setting.named |= earlier
            if stray := sorted(one.__name__ for one in ranged - {*use.statement.opaques}):
                raise Unreadable(
                    f"{now.mode.places[-1]}: a contract for {self.function.__name__}, which has "
                    f"every({stray[0]}), must take a {stray[0]}"
                )
        return tree

    def _outcome(
        self, args: Sequence[Value], named: Mapping[str, Value], raises: tuple[type, ...]
    ) -> Any:
        """What the source returns, or else what it raises."""
        try:
            with mode(catching=raises):
                return source_of(self.function)(args, named)
        except Raised as raised:
            return raised

    def _inductively(self, use: Use) -> Value:
        self.induction.apply(use)
        learn(use.unfolding)
        return use.gives.read(use.result, now.owner)

    def _linked(self, use: Use) -> Value:
        """In a loop or a condition there can be no cases, so the statement has the source too."""
        learn(eq(use.gives.whole(use.result), tree := self._written(use)))
        return use.gives.read(tree, now.owner)

    def _cases(self, use: Use) -> list[Case]:
        outer, whole = now.path, use.gives.whole(use.result)

        def run() -> Case:
            tree = self._written(use)
            known = [fact for fact in now.path.known if fact not in outer.known]
            return Case(tree, (*known, *([] if whole.binders else [eq(whole, tree)])))

        ends, facts = explored(run)
        if (
            use.statement is self.own
            and use.trees == Use(self.own, self.own.values, is_own=True).trees
        ):
            self.is_called = True
            facts += [Fact(tuple(guards), eq(whole, case.result), False) for guards, case in ends]
            self.own.definition += [
                fact if fact.is_definition else fact._replace(guards=(*outer.guards, *fact.guards))
                for fact in facts
            ]
        return [case for _, case in ends]

    def by_name(self, term: Term) -> Term:
        """With each call in place of the variable that stood for its result."""
        for result in reversed(self._names):
            term = terms.substituted(term, {result: self._names[result]})
        return term
