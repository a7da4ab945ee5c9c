"""A proof's use of itself, at inputs where its measure is smaller.

Its statement is not known until it has been read. So two deferred conditions stand for its
hypotheses and its conclusions, and are filled in at the end.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from compac.prover import terms
from compac.prover.objects import call, lift
from compac.prover.paths import Fact, Obligation, explored, learn, mode, prove
from compac.prover.statements import Statement, Use
from compac.prover.terms import BOOL, INT, TRUE, ZERO, Deferred, Term, and_, conjuncts
from compac.prover.values import Value, numeric


@dataclass
class Induction:
    statement: Statement
    requires: Deferred = field(default_factory=lambda: Deferred("its hypotheses"))
    ensures: Deferred = field(default_factory=lambda: Deferred("its conclusions"))

    def apply(self, smaller: Use) -> None:
        def measure(values: Sequence[Value]) -> Term:
            return numeric(call(lift(self.statement.argument.decreases), values), INT)

        def falls() -> None:
            before, after = measure(self.statement.values), measure(smaller.values)
            prove(terms.le(ZERO, before), "the recursion ends, as its measure is not negative")
            prove(terms.lt(after, before), "the recursion ends, as its measure falls")

        prove(terms.make(self.requires, smaller.terms, BOOL), "the lemma's hypothesis holds")
        explored(falls)
        with mode(private=True):
            learn(terms.make(self.ensures, smaller.terms, BOOL))

    def _at(self, wanted: Callable[[Fact], object], *given: Term) -> Term:
        put = self.statement.substitution(given)
        return and_(*(put(fact.formula) for fact in self.statement.facts if wanted(fact)))

    def filled_in(self, obligations: Sequence[Obligation]) -> list[Obligation]:
        """A goal that stood for all the hypotheses becomes one for each."""
        put = terms.substitution(
            {
                self.requires: partial(self._at, lambda fact: fact.hypothesis),
                self.ensures: partial(self._at, lambda fact: not fact.hypothesis),
            }
        )
        found = []
        for one in obligations:
            known = tuple(part for fact in one.known for part in conjuncts(put(fact)))
            if one.goal.op is not self.requires:
                found.append(replace(one, known=known))
                continue
            known += conjuncts(self._at(lambda fact: fact.is_definition, *one.goal.args))
            for fact in (fact for fact in self.statement.facts if fact.hypothesis):
                if (goal := self._at(fact.__eq__, *one.goal.args)) is not TRUE:
                    what = f"{one.what}: {fact.hypothesis}"
                    found.append(replace(one, known=known, goal=goal, what=what))
        return found
