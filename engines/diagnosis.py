"""Why a proof didn't go through, and what its author can do about it.

z3's values are tried in plain Python. Only if they fail there are they called a counterexample.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

import z3

from compac.claims.case import Case, is_past_a_limit
from compac.claims.checkable import Control
from compac.engines.explain import shown
from compac.engines.prover import terms
from compac.engines.prover.engine import Gap
from compac.engines.prover.kinds import Kind, Many
from compac.engines.prover.loops import Head
from compac.engines.prover.models import Model, NoValue
from compac.engines.prover.smtlib import first_order
from compac.support.timeouts import OutOfTime, time_limit

_WORK = 100_000
_SHORT = 3  # items in each list, in the first model that is asked for
_SECONDS = 5  # for a plain run on the solver's values, which may be huge

Values = Mapping[str, tuple[Kind, terms.Term]]


def _inputs(gap: Gap) -> Values:
    assert gap.reading is not None
    statement = gap.reading.statement
    both = zip(statement.kinds, statement.inputs, strict=True)
    return dict(zip(statement.argument.types, both, strict=True))


def _heads(gap: Gap) -> list[Head]:
    """The loops that the obligation is in or after, where only invariants are known."""
    assert gap.reading is not None and gap.obligation is not None
    found = map(gap.reading.setting.heads.get, gap.obligation.known)
    return [head for head in found if isinstance(head, Head)]


def _models(gap: Gap) -> Iterator[Model]:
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
    for asked in (replace(question, facts=question.facts + short), question):
        if (solver := asked.solver(_WORK, 0)).check() == z3.sat:
            yield Model(asked, solver)
            return


def _plain(model: Model, values: Values) -> dict[str, object]:
    return {name: model.plain(kind, tree) for name, (kind, tree) in values.items()}


def tried(gap: Gap, control: Control | None = None) -> Iterator[tuple[Model, Case]]:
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


def fresh_inputs(gap: Gap, model: Model) -> dict[str, object]:
    """Those of the model's case again, with no iterator used up."""
    return _plain(model, _inputs(gap))


def _in_words(values: Mapping[str, object]) -> str:
    return ", ".join(f"{name} = {shown(value)}" for name, value in values.items())


def _state(gap: Gap, head: Head) -> str:
    for model in _models(gap):
        with suppress(NoValue):
            turn, inputs = _plain(model, head.variables), _plain(model, _inputs(gap))
            return _in_words(turn) + f", with the inputs {_in_words(inputs)}" * bool(inputs)
    return ""


def advice(gap: Gap, passing: Case | None) -> str:
    """For a gap of which no plain case shows the cause. `passing` is z3's, if it was run."""
    if gap.obligation is None or gap.is_refusal:
        return ""
    heads, is_of_an_invariant = _heads(gap), gap.obligation.duty == "invariant"
    names = " and ".join(heads[-1].invariants) if heads else ""
    if gap.answer != "sat":
        weak = (
            f" If it needs more of the loop at {heads[-1].place}, add that to {names}."
            if heads
            else ""
        )
        return (
            "z3 gave up on it, so it may be true or false. Assert a step on the way, give a "
            f"witness with exhibit(), or move a product of unknowns to a lemma.{weak}"
        )
    if heads:
        state, fails = _state(gap, heads[-1]), "the next turn" if is_of_an_invariant else "it"
        return (
            f"No case that was tried breaks the invariant {names}, so it may be too weak. It allows "
            f"a state of the loop at {heads[-1].place} from which {fails} fails"
            f"{state and f': {state}'}. That is no counterexample, since a run may never come to "
            "it. Add what rules it out, or use() a lemma if it can't be so."
        )
    values = f"z3 can't rule out {_in_words(passing.inputs)}, but" if passing else "z3 finds"
    seen = "that is no counterexample in plain Python" if passing else "no plain counterexample"
    return (
        f"{values} {seen}. The prover may lack a fact of a sum, a power, a remainder or a "
        "function that has a contract: use() one from compac.theorems.lemmas, or prove it by "
        "induction."
    )
