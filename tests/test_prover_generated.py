"""Lemmas, contracts, recursion and every type of input, against CPython.

As in `test_prover_model`, hypotheses pin the inputs, so a plain run says what is true. Each program
comes with the weakest false assertion: that its result is some other one. Each feature has a floor
of true results, so that refusing it doesn't pass. Set COMPAC_PROVER_PROGRAMS for that many programs
of each family, and run with -s to see the counts.
"""

import os
from collections import Counter
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from itertools import count, islice
from random import Random
from traceback import format_exc
from unittest.mock import patch

import prover_proofs
import pytest
from prover_proofs import CONSTRUCTS, PRELUDE, RECURSIONS
from prover_types import (
    FORMS,
    ONCE,
    Seeded,
    T,
    U,
    any_type,
    changed,
    pinned,
    plain,
    spelled,
)

from compac.claims.kinds import small_values
from compac.claims.proofs import proof_spec_of
from compac.kernel import NATURALS
from compac.prover.engine import ProverRun

ASKED = int(os.environ.get("COMPAC_PROVER_PROGRAMS", 0))
WORK = 100_000
BRANCHES = 18
# A program may raise these. Any other is a mistake in its text.
ERRORS = AssertionError, ArithmeticError, LookupError, RuntimeError, StopIteration, ValueError

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def check(condition):
    if not condition:
        raise AssertionError


@contextmanager
def plainly(names):
    """Makes a run raise if it meets a false lemma, an unmet hypothesis or a wrong measure."""

    def measured(function, measure):
        before = []

        def run(*args):
            check(not before or (before[-1] >= 0 and measure(*args) < before[-1]))
            before.append(measure(*args))
            try:
                return function(*args)
            finally:
                before.pop()

        return run if measure else function

    words, lemmas = {}, {}
    for found in names.values():
        if (argument := proof_spec_of(found)) is not None:
            if callable(argument.subject):
                words[argument.subject.__name__] = measured(argument.subject, argument.decreases)
            else:
                lemmas[found] = measured(argument.function, argument.decreases)
    words |= {
        "assume": check,
        "steps": nullcontext,
        "use": lambda lemma, *inputs: lemmas[lemma](*inputs),
        "every": lambda kind: range(0 if kind is NATURALS else -99, 100),
    }
    with patch.dict(names, words):
        yield


class Judge:
    """`fates` counts what became of all programs, and `proved` the true results by feature."""

    def __init__(self, folder):
        self.files = (folder / f"program_{k}.py" for k in count())
        self.prelude = self.load(PRELUDE, {"__name__": __name__})
        self.fates, self.proved, self.faults, self.text = Counter(), Counter(), [], ""

    def load(self, text, names):
        file, names = next(self.files), dict(names)
        file.write_text(text, encoding="utf-8")
        exec(compile(text, file, "exec", dont_inherit=True), names)
        return names

    def gap_in(self, text, names, attempt):
        """In the proof `stated`. If there is none, `used` has the proofs that it rests on."""
        self.text, stated = text, proof_spec_of(self.load(text, names)["stated"])
        self.gap = attempt.gap_in(stated)
        assert self.gap is None or "contradict each other" not in self.gap.reason, self.gap.reason
        self.used = set() if self.gap else {one.argument for one, _ in attempt.readings(stated)}
        return self.gap

    def refuses_to_prove(self, *stated):
        self.fates["false assertions"] += 1
        assert self.gap_in(*stated) is not None, "Something false is proved."

    def fate_of(self, script):
        names, attempt = self.load(script.source, self.prelude), ProverRun(WORK, 0)
        pins = (pinned(name, *pair, Random(0), names) for name, pair in script.inputs.items())
        head = (
            f"@proof(using=USING)\ndef stated({script.parameters}):\n"
            + "".join(f"    assume({pin})\n" for pin in pins)
            + f"    result = program({', '.join(script.inputs)})\n"
        )

        def stated(statement):
            return f"{head}    {statement}\n{script.below}", names, attempt

        try:
            with plainly(names):
                result = names["program"](*(value for _, value in script.inputs.values()))
        except ERRORS:
            self.refuses_to_prove(*stated("pass"))
            return "raises"
        self.refuses_to_prove(*stated(f"assert result != {result!r}"))
        if gap := self.gap_in(*stated(f"assert result == {result!r}")):
            return "refused" if gap.is_refusal else "not proved"
        own = {proof_spec_of(names[name]) for name in names.keys() - self.prelude.keys()} - {None}
        return "proved" if own <= self.used else "proved without its lemmas"

    @contextmanager
    def trying(self, shown):
        """A crash is a fault, as a false proof is. The other programs are still tried."""
        self.fates["programs"] += 1
        self.text = ""
        try:
            yield
        except Exception:
            self.faults.append(f"{shown}\n{self.text}\n{format_exc(-3)}")

    def note(self, fate, features):
        self.fates[fate] += 1
        self.proved.update(dict.fromkeys(features, int(fate == "proved")))

    def conclude(self, share, features):
        print(f"\n{dict(self.fates)}\n{dict(sorted(self.proved.items()))}")
        if self.faults:
            pytest.fail(f"{len(self.faults)} faults. The shortest:\n{min(self.faults, key=len)}")
        assert self.fates["proved"] >= share * self.fates["programs"], self.fates
        floor = max(1, self.fates["programs"] // 150)
        assert not {one: self.proved[one] for one in features if self.proved[one] < floor}


@pytest.fixture
def judge(tmp_path):
    return Judge(tmp_path)


TYPES = [
    *("int", "bool", "Rational", "str", "None", "Literal", "union", "Literal in a union"),
    *("row", "list", "tuple", "Sequence", "record", "Callable", "Name"),
]
ARGUMENTS = [
    *(f"given {kind}" for kind in (*TYPES, "Iterator")),
    *(f"a {form} list" for form in ("constant", "filtered", "sliced", "joined", "nested")),
    *(f"an Opaque at {kind}" for kind in ("int", "Rational", "row", "list", "record", "union")),
    *("a closure with a captured value", "plain", "with branches"),
    *("with a hypothesis", "with a hypothesis in a branch"),
]
USES = [
    *(f"used {how}" for how in ("directly", "in steps", "in a loop", "by another lemma")),
    "an inherited contract",
]
CONTRACTS = [
    *(f"gives {kind}" for kind in ("Callable", "Iterator", "Name", "record", "list", "union")),
    *("by definition", "unfolded"),
]

FAMILIES = {
    # How many programs, the share of them that must be proved, and the features that have a floor.
    "of_any_inputs": (48, 0.85, TYPES),
    "with_a_lemma": (70, 0.55, ARGUMENTS + USES),
    "with_a_contract": (56, 0.55, ARGUMENTS + CONTRACTS),
    "with_recursion": (64, 0.4, RECURSIONS),
    "with_a_construct": (126, 0.6, CONSTRUCTS),
}


def script_of(family, seed, names):
    """The seed picks the main feature. A script with many branches is drawn again."""
    random = Random(f"{family} {seed}")
    scripts = (getattr(prover_proofs, family)(seed, random, names) for _ in count())
    return next(script for script in scripts if script.source.count(" if ") <= BRANCHES)


@pytest.mark.parametrize("family", FAMILIES)
def test_nothing_false_is_proved_and_each_feature_gives_true_results(judge, family):
    programs, share, features = FAMILIES[family]
    for seed in range(max(programs, ASKED)):
        script = script_of(family, seed, judge.prelude)
        with judge.trying(f"# {family}, seed {seed}\n{script.source}"):
            judge.note(judge.fate_of(script), script.features)
    judge.conclude(share, features)


@pytest.mark.parametrize("word", ["use(fact", "unfold(g"])
def test_a_result_that_comes_through_a_word_is_not_proved_without_it(judge, word):
    family = "with_a_lemma" if "use" in word else "with_a_contract"
    scripts = (script_of(family, seed, judge.prelude) for seed in count())
    fitting = (one for one in scripts if word in one.body and "USING" in one.above)
    for script in islice((one for one in fitting if ") + 1\ndef holds" in one.above), 4):
        without = replace(script, body=script.body.replace(word, "(None"))
        assert not judge.fate_of(without).startswith("proved"), without.source


def test_the_unknown_of_each_type_can_equal_each_plain_value_of_it(judge):
    """A case counts as proved if z3 finds that value, so that no refusal passes for it."""
    forms = (*FORMS, *ONCE, "union", "union")
    for seed in range(max(200, ASKED)):
        random, names = Random(seed), judge.prelude
        form = forms[seed % len(forms)]
        kind = any_type(
            random, random.choice((1, 2, 2)), (T, U) * (seed % 3 == 0), form, of_ints=False
        )
        if kind.forms & {"T", "U"} or seed % 2:
            value = Seeded(random)(small_values(eval(str(kind), names), "x"))
        else:  # These have more strings than the empty one.
            value = plain(kind, random, names)
        differs = f"not ({pinned('x', kind, value, random, names)})"
        with judge.trying(f"# seed {seed}"):
            text = f"@proof\ndef stated(x: {kind}):\n    assert {differs}\n"
            judge.refuses_to_prove(text, names, ProverRun(WORK, 0))
            is_found = judge.gap.answer == "sat" and not judge.gap.is_refusal
            judge.note("proved" if is_found else "refused", kind.forms)
    judge.conclude(0.9, {*forms, "None", "T", "Literal in a union"})


CALLERS = {
    "an input function": "",
    "a contract": """
def g(f, x): return f(x)
@lemma(of=g)
def contract(g: Callable[[Callable[[{0}], int], {0}], int], f: Callable[[{0}], int], x: {0}):
    g(f, x)
USING = [contract]
""",
}


@pytest.mark.parametrize("caller", CALLERS)
def test_different_values_are_not_proved_to_give_equal_results(judge, caller):
    """That one value gives one result, however it is spelled, is what must often be proved."""
    forms = (*FORMS, *ONCE, "list", "list")
    for seed in range(max(60, ASKED)):
        random, names = Random(f"{caller} {seed}"), judge.prelude
        kind = any_type(random, random.choice((1, 2)), form=forms[seed % len(forms)])
        first = plain(kind, random, names)
        near = (changed(kind, first, random, names) for _ in range(20))
        others = [one for one in near if spelled(kind, one) != spelled(kind, first)][:1]
        call = "g(f, {})" if CALLERS[caller] else "f({})"
        above, attempt = CALLERS[caller].format(kind), ProverRun(WORK, 0)
        with judge.trying(f"# seed {seed}{above}"):
            names = judge.load(above, names)
            texts = [
                f"@proof(using=USING)\ndef stated(f: Callable[[{kind}], int], one: int):\n"
                f"    assume(one == 1)\n    assert {call.format(spelled(kind, first, random))} == "
                f"{call.format(spelled(kind, second, random))}\n"
                for second in (first, *others)
            ]
            for text in texts[1:]:
                judge.refuses_to_prove(text, names, attempt)
            gap = judge.gap_in(texts[0], names, attempt)
            fate = "proved" if gap is None else "refused" if gap.is_refusal else "not proved"
            judge.note(fate, kind.forms)
    judge.conclude(0.6, {*forms, "None", "Literal in a union"})
