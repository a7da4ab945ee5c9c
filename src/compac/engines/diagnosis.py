"""Why a proof didn't go through, and what its author can do about it.

z3's values are tried in plain Python. Only if they fail there are they called a counterexample.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import reduce

import z3

from compac.claims.case import Case, is_past_a_limit
from compac.claims.checkable import Control
from compac.engines.explain import shown
from compac.prover import terms
from compac.prover.engine import ProofFailure
from compac.prover.kinds import Kind, Many, kind_of
from compac.prover.loops import Head
from compac.prover.models import Model, NoValue
from compac.prover.smtlib import Script, first_order
from compac.prover.solver import solver_of
from compac.support.timeouts import OutOfTime, time_limit

_WORK = 100_000
_SHORT = 3  # items in each list, in the first model that is asked for
_SHOWN = 200  # characters of a value
_SECONDS = 5  # for a plain run on the solver's values, which may be huge

Values = Mapping[str, tuple[Kind, terms.Term]]


def _inputs(gap: ProofFailure) -> Values:
    assert gap.reading is not None
    statement = gap.reading.statement
    both = zip(statement.kinds, statement.inputs, strict=True)
    return dict(zip(statement.argument.types, both, strict=True))


def _heads(gap: ProofFailure) -> list[Head]:
    """The loops that the obligation is in or after, where only invariants are known."""
    assert gap.reading is not None and gap.obligation is not None
    found = map(gap.reading.setting.heads.get, gap.obligation.known)
    return [head for head in found if isinstance(head, Head)]


def _short_sums(formulas: Iterable[terms.Term]) -> Iterator[terms.Term]:
    """That each sum outside a quantifier is its first few items. z3 has no other idea of it."""
    seen = list(dict.fromkeys(formulas))
    for term in seen:
        if term.op == "sum":
            (low, high, each), zero = term.args[0].args, terms.constant(0, term.sort)
            places = (terms.add(low, terms.constant(k)) for k in range(_SHORT))
            items = (terms.ite(terms.le(high, k), zero, terms.applied(each, k)) for k in places)
            yield terms.eq(term, reduce(terms.add, items))
        elif term.op not in ("lambda", "forall"):
            seen += (one for one in term.args if one.binders and one not in seen)


def _models(gap: ProofFailure) -> Iterator[Model]:
    """If z3 gave up, then one that heeds just the facts with no quantifier may still be useful."""
    if (question := gap.question) is None:
        return
    if gap.answer != "sat":
        question = replace(
            question, facts=tuple(f for f in question.facts if not first_order(f).binders)
        )
    values = [*_inputs(gap).values(), *(v for head in _heads(gap) for v in head.variables.values())]
    lengths = [kind.length(tree) for kind, tree in values if isinstance(kind, Many)]
    short = tuple(terms.le(length, terms.constant(_SHORT)) for length in lengths)
    numbers = [terms.leaf(tree, terms.INT) for kind, tree in values if kind is kind_of(int)]
    small = tuple(terms.within(terms.constant(-9), n, terms.constant(10)) for n in numbers)
    sums = tuple(_short_sums([*question.facts, question.goal]))
    for limits in dict.fromkeys((short + small + sums, short + small, short, ())):
        asked = replace(question, facts=question.facts + limits)
        if (solver := solver_of(asked.written(script := Script()), _WORK, 0)).check() == z3.sat:
            yield Model(script, solver)
            return


def _plain(model: Model, values: Values) -> dict[str, object]:
    return {name: model.plain(kind, tree) for name, (kind, tree) in values.items()}


def tried(gap: ProofFailure, control: Control | None = None) -> Iterator[tuple[Model, Case]]:
    """The plain run on the solver's values, if it has any that Python can run."""
    for model in _models(gap):
        assert gap.reading is not None
        with suppress(NoValue, OutOfTime), time_limit(_SECONDS):
            case = gap.reading.argument.run(_plain(model, _inputs(gap)), control)
            if not (isinstance(case.error, NoValue) or is_past_a_limit(case.error)):
                break
    else:
        return
    yield model, case


def fresh_inputs(gap: ProofFailure, model: Model) -> dict[str, object]:
    """Those of the model's case again, with no iterator used up."""
    return _plain(model, _inputs(gap))


def _in_words(values: Mapping[str, object]) -> str:
    texts = {name: shown(value) for name, value in values.items()}
    return ", ".join(
        f"{n} = {t if len(t) < _SHOWN else t[:_SHOWN] + '...'}" for n, t in texts.items()
    )


def _state(gap: ProofFailure, head: Head) -> str:
    for model in _models(gap):
        with suppress(NoValue):
            turn, inputs = _plain(model, head.variables), _plain(model, _inputs(gap))
            return _in_words(turn) + f", with the inputs {_in_words(inputs)}" * bool(inputs)
    return ""


def advice(gap: ProofFailure, passing: Case | None) -> str:
    """For a gap of which no plain case shows the cause. `passing` is z3's, if it was run."""
    if gap.obligation is None or gap.is_refusal:
        return ""
    head = next(reversed(_heads(gap)), None)
    if gap.answer != "sat":
        return (
            "z3 gave up on it, so it may be true or false. Assert a step on the way, give a "
            "witness with exhibit(), or move a product of unknowns to a lemma."
        ) + (f" It knows only the invariants of the loop at {head.place}." if head else "")
    if head is not None:
        state = _state(gap, head)
        fails = "the next turn" if gap.obligation.duty == "invariant" else "this"
        return (
            f"No case that was tried breaks an invariant of the loop at {head.place} "
            f"({', '.join(head.invariants)}), so they may be too weak. They allow a state from "
            f"which {fails} fails{state and f': {state}'}. That is no counterexample, since a run "
            "may never come to that state. Add to an invariant what rules it out, or use() a lemma "
            "if the state can't be."
        )
    seen = "No plain counterexample is known"
    if passing is not None:
        seen = f"z3 can't rule out {_in_words(passing.inputs)}, but that is no counterexample"
    return (
        f"{seen}. The prover may lack a fact of a sum, a power, a remainder or a function that has "
        "a contract: use() one from compac.theorems.lemmas, or prove it by induction."
    )
