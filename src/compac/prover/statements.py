"""What a proof says, apart from how it is shown, and the one way to use it: by substitution.

A statement is a list of formulas in its inputs. Each that is no hypothesis was proved, from the
hypotheses before it, whatever trees the inputs are and whatever the opaque types are. So it holds
with any others put for them, and none of the proof's code is run again.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from types import FunctionType
from typing import get_args, get_origin, get_type_hints

from compac.claims.proofs import ProofSpec
from compac.prover import terms
from compac.prover.instances import instance_for
from compac.prover.kinds import Choice, Error, Kind, kind_of, made
from compac.prover.objects import setting
from compac.prover.paths import (
    LOCALS,
    Fact,
    define,
    learn,
    mode,
    now,
    prove,
    refuse,
    settled,
)
from compac.prover.source import definition_of
from compac.prover.terms import BOOL, TREE, Deferred, Term, and_, implies, symbol
from compac.prover.values import Value


@dataclass(eq=False)
class Statement:
    """`definition` is a contract's: what its `function` gives, in the terms of its source.

    It has `compared` the values of some opaque types, and `ranged` over all those of others. Those
    that its function's own code has `named` are the same in each real call.
    """

    argument: ProofSpec
    function: object
    facts: list[Fact] = field(default_factory=list)
    definition: list[Fact] = field(default_factory=list)
    contracts: list[ProofSpec] = field(default_factory=list)  # of the functions that it names
    has_run_its_subject: bool = False  # so it speaks of the source, and not of the call
    compared: set[type] = field(default_factory=set)
    ranged: set[type] = field(default_factory=set)
    named: set[type] = field(default_factory=set)

    @cached_property
    def kinds(self) -> list[Kind]:
        return list(map(kind_of, self.argument.types.values()))

    @cached_property
    def inputs(self) -> list[Term]:
        return [symbol(name, (), TREE, "an input") for name in self.argument.types]

    @property
    def values(self) -> list[Value]:
        """Its inputs, as unknowns."""
        return [
            kind.read(tree, now.owner) for kind, tree in zip(self.kinds, self.inputs, strict=True)
        ]

    def may_take(self, values: Sequence[Value]) -> bool:
        """Whether they seem to be of its inputs' own types."""
        is_each_admitted = all(k.admits(v) for k, v in zip(self.kinds, values, strict=False))
        return (
            len(values) == len(self.kinds)
            and is_each_admitted
            and not instance_for(self.kinds, values)
        )

    @cached_property
    def raises(self) -> tuple[type, ...]:
        """What the `except`s round its subject name. That nothing else is raised is proved."""
        function = self.argument.function
        assert isinstance(function, FunctionType)

        def names(*nodes: ast.AST | None) -> set[str]:
            inside = (part for node in nodes if node for part in ast.walk(node))
            return {part.id for part in inside if isinstance(part, ast.Name)}

        found = (
            function.__globals__.get(name, vars(builtins).get(name))
            for node in ast.walk(definition_of(function, trusted=True) or ast.Pass())
            if isinstance(node, ast.Try)
            and names(*node.body) & {*function.__code__.co_varnames[:1]}
            for name in names(*(handler.type for handler in node.handlers))
        )
        each = (item for one in found for item in (one if isinstance(one, tuple) else [one]))
        errors = {one for one in each if isinstance(one, type) and issubclass(one, Exception)}
        return tuple(sorted(errors, key=repr))

    @cached_property
    def gives(self) -> Kind | None:
        """The kind that its first parameter says that its subject returns, or else an error."""
        hints, code = get_type_hints(self.argument.function), self.argument.function.__code__
        declared = hints.get(code.co_varnames[0]) if code.co_argcount > len(self.inputs) else None
        is_declared = get_origin(declared) is Callable and get_args(declared)
        if not is_declared:
            return None
        result, errors = kind_of(get_args(declared)[-1]), [made(Error, one) for one in self.raises]
        return made(Choice, None, *errors, result) if errors else result

    @cached_property
    def opaques(self) -> list[type]:
        kinds = [*self.kinds, *filter(None, [self.gives])]
        return list(dict.fromkeys(opaque for kind in kinds for opaque in kind.opaques))

    @cached_property
    def unfolding(self) -> Unfolding:
        return Unfolding("a definition", self)

    @cache  # noqa: B019
    def substitution(self, terms_: tuple[Term, ...]) -> Callable[[Term], Term]:
        """Puts a tree for each input, and then a function for each opaque type."""
        by: dict[object, Term] = dict(zip([*self.inputs, *self.opaques], terms_, strict=True))
        by = {
            old: new
            for old, new in by.items()
            if old not in self.opaques or new is not _onto(kind_of(old))
        }
        return terms.substitution({**by, LOCALS: symbol("locals", terms_, TREE, self)})


@dataclass(frozen=True, eq=False)
class Unfolding(Deferred):
    """That a contract's definition holds of a call. It is filled in only if a goal needs it."""

    statement: Statement

    def __call__(self, *terms_: Term) -> Term:
        put = self.statement.substitution(terms_)
        return and_(*(put(fact.formula) for fact in self.statement.definition))


@cache
def _onto(kind: Kind) -> Term:
    """The function that takes any tree to one of this kind."""
    return terms.function(tree := terms.new_variable(TREE), kind.whole(tree))


class Use:
    """A statement, at some values. To make one is to prove that they are of its inputs' types."""

    def __init__(
        self, statement: Statement, values: Sequence[Value], *, is_own: bool = False
    ) -> None:
        name, count = statement.argument.name, len(statement.kinds)
        if len(values) != count:
            refuse(f"a use of {name} with other than its {count} inputs")
        self.statement = statement
        self.instance = {} if is_own else instance_for(statement.kinds, values)
        self.kinds = [kind.at(self.instance) for kind in statement.kinds]
        self.trees = tuple(map(Kind.written, self.kinds, values))
        self.terms = (*self.trees, *(_onto(self._at(one)) for one in statement.opaques))
        setting.ranged.update(
            one for opaque in statement.ranged for one in self._at(opaque).opaques
        )

    def _at(self, opaque: type) -> Kind:
        return kind_of(opaque).at(self.instance)

    @property
    def values(self) -> list[Value]:
        return [
            kind.read(tree, now.owner) for kind, tree in zip(self.kinds, self.trees, strict=True)
        ]

    @property
    def gives(self) -> Kind:
        if self.statement.gives is None:
            name = self.statement.argument.name
            refuse(f"{name} as a contract, until its subject is a Callable[..., ResultType]")
        return self.statement.gives.at(self.instance)

    @property
    def result(self) -> Term:
        """The tree of what a contract's function returns on these values."""
        statement, label = self.statement, getattr(self.statement.function, "__name__", "result")
        return symbol(
            label, self.terms, TREE, (statement.function, *statement.kinds, statement.gives)
        )

    def require_parametric(self) -> None:
        """For a real call: its code must do to these values what it did to opaque ones."""
        for opaque in self.statement.opaques:
            kind, said = (
                self._at(opaque),
                f"for {opaque.__name__} in {self.statement.argument.name}",
            )
            if any(one.is_once for one in kind.inside):
                refuse(f"{kind} {said}, which may read it twice")
            if opaque in self.statement.named:
                if kind is not kind_of(opaque):
                    refuse(f"{kind} {said}, whose function has every({opaque.__name__})")
                setting.named.add(opaque)
            if opaque in self.statement.compared:
                if not kind.has_plain_equality:
                    refuse(f"{kind} {said}, whose == must be identity")
                setting.compared.update(kind.opaques)

    @property
    def unfolding(self) -> Term:
        return terms.make(self.statement.unfolding, self.terms, BOOL)

    def apply(self) -> None:
        """Prove the hypotheses, and know the rest."""
        self._take(self.statement.facts)

    def unfold(self) -> None:
        self._take(self.statement.definition)

    def _take(self, facts: Sequence[Fact]) -> None:
        put, hypotheses = self.statement.substitution(self.terms), list[Term]()
        for fact in facts:
            guards, holds = [put(guard) for guard in fact.guards], put(fact.term)
            here = implies(and_(*map(settled, guards)), holds)
            with mode(private=True):
                if fact.hypothesis:
                    name = self.statement.argument.name
                    prove(here, f"the lemma's hypothesis holds: {fact.hypothesis}, of {name}")
                    hypotheses.append(implies(and_(*guards), holds))
                elif fact.is_definition:
                    define(holds)
                else:
                    learn(here)
                    if facts is self.statement.facts:
                        now.valid[implies(and_(*hypotheses, *guards), holds)] = None
