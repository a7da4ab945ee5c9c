"""To use a proof is to instantiate its statement: at any types, and with nothing else of it."""

import runpy
import textwrap
from collections import Counter

import pytest

from compac.claims.proofs import proof_spec_of
from compac.engines import proving
from compac.engines.search import PROFILES
from compac.prover import engine, smtlib, solver
from compac.prover.engine import ProverRun

TOP = """
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from compac.claims import Opaque, assume, by_induction, every, exhibit, lemma, proof, some
from compac.claims import steps, use
from compac.kernel import NATURALS, REALS, Done, Pending, Rational, tolerance
from compac.theorems.lemmas import sum_monotone

class T(Opaque): pass
class U(Opaque): pass

@dataclass(frozen=True)
class Pair:
    left: int
    right: Rational

@lemma
def equals_may_be_swapped(f: Callable[[T], U], a: T, b: T):
    assume(a == b)
    assert f(a) == f(b)

@lemma
def all_holds_of_one(p: Callable[[T], bool], a: T):
    assume(all(p(x) for x in every(T)))
    assert p(a)

@lemma
def a_sum_is_positive(xs: Sequence[int]):
    assume(all(x > 0 for x in xs), "each is positive")
    with steps():
        assert by_induction(lambda k: sum(xs[:k]) >= k, len(xs))
    assert sum(xs) >= len(xs)

def double(n):
    total = 0
    for _ in range(n):
        total += 2
    return total

@proof(of=double)
def double_is_even(double: Callable[[int], int], n: int):
    assume(n >= 0)
    assert double(n) % 2 == 0

@proof(of=double)
def double_grows(double: Callable[[int], int], n: int):
    assert double(n) >= n

@double_is_even.invariant()
@double_grows.invariant()
def so_far(total: int, done: int):
    return total == 2 * done

@lemma(using=[double_is_even])
def a_sum_of_doubles_is_even(a: int, b: int):
    assume(a >= 0 and b >= 0)
    assert (double(a) + double(b)) % 2 == 0

def square(n):
    return n * n

@proof(of=square)
def square_is_positive(square: Callable[[int], int], n: int):
    assume(n > 0)
    assert square(n) > 0

@lemma(using=[square_is_positive])
def a_square_is_not_0(n: int):
    assume(n > 0)
    assert square(n) != 0

@lemma
def a_square_grows(n: int):
    assert square(n) >= n

@lemma
def has_steps(p: Callable[[int], bool], n: int):
    assume(all(p(k * k) for k in every(int)))
    with steps():
        if n > 0:
            exhibit(n)
        assert p(n * n)
    assert p(0)
"""


def it(inputs, body, options=""):
    return f"@lemma({options})\ndef it({inputs}):\n{textwrap.indent(body, '    ')}\n"


def swapped(kind, image):
    body = "assume(a == b)\nuse(equals_may_be_swapped, f, a, b)\nassert f(a) == f(b)"
    return it(f"f: Callable[[{kind}], {image}], a: {kind}, b: {kind}", body)


def summed(items):
    body = f"assume(all(x > 0 for x in xs))\nys = {items}\nuse(a_sum_is_positive, ys)\n"
    return it("xs: list[int], n: int", body + "assert sum(ys) >= len(ys)")


TRUE = {
    "at numbers": swapped("int", "Rational"),
    "at a tuple and a list": swapped("tuple[int, bool]", "list[int]"),
    "at a list and a dataclass": swapped("list[Rational]", "Pair"),
    "at a union and another opaque type": swapped("int | None", "T"),
    "at a function": it(
        "p: Callable[[Callable[[int], int]], bool], f: Callable[[int], int]",
        "use(equals_may_be_swapped, lambda k: p(f), 1, 1)",
    ),
    "a quantifier at the reals": it(
        "p: Callable[[Rational], bool]",
        "assume(all(p(x) for x in every(REALS)))\nuse(all_holds_of_one, p, Rational(1, 2))",
    ),
    "a quantifier at pairs": it(
        "p: Callable[[int, int], bool]",
        "assume(all(p(a, b) for a in every(int) for b in every(int)))\n"
        "use(all_holds_of_one, lambda both: p(*both), (1, 2))",
    ),
    "a filtered list": summed("[x for x in xs if x != n]"),
    "a slice": summed("xs[1:]"),
    "joined lists": summed("[1, *xs, *xs[:2]]"),
    "a nested comprehension": summed("[x + k for x in xs for k in range(n)]"),
    "a constant list": summed("[2] * n"),
    "a range": summed("range(1, n)").replace("len(ys)", "len(list(ys))"),
    "ints for Rationals": it(
        "xs: list[int], f: Callable[[int], int]",
        "use(sum_monotone, xs, f, lambda x: f(x) + 1)\n"
        "assert sum(map(f, xs)) <= sum(f(x) + 1 for x in xs)",
    ),
    "a lemma's contracts come with it": it(
        "n: int", "use(a_sum_of_doubles_is_even, abs(n), 1)\nassert double(abs(n)) != 1 - double(1)"
    ),
    "a call before the lemma": it(
        "n: int", "m = double(abs(n))\nuse(a_sum_of_doubles_is_even, abs(n), 1)\nassert m != 1"
    ),
    "a second proof about a function with a contract": it(
        "n: int", "use(double_grows, abs(n))\nassert double(abs(n)) >= 0", "using=[double_is_even]"
    ),
    "a proof about a loop, with no using": it(
        "n: int", "use(double_grows, n)\nassert double(n) >= n"
    ),
    "an inherited contract hides nothing": it(
        "n: int", "use(a_square_is_not_0, 3)\nassert square(2) == 4"
    ),
    "nor does it limit the calls": it(
        "n: int", "use(a_square_is_not_0, 3)\nassert square(-2) == 4"
    ),
    "a lemma about the source": it(
        "n: int",
        "assume(n > 9)\nuse(a_square_grows, n)\nassert square(n) > 9",
        "using=[square_is_positive]",
    ),
    "a loop over every number": it(
        "p: Callable[[int], bool]",
        "assume(all(p(k) == (k > 0) for k in every(int)))\n"
        "for k in every(NATURALS):\n    assert p(k + 1)",
    ),
    "a flag that is set on the way out": (
        "def has(xs, t):\n    found = False\n    for x in xs:\n        if x == t:\n"
        "            found = True\n            break\n    return found\n"
        + it("xs: list[int], t: int", "assert has(xs, t) == (t in xs)")
    ),
    "a split on an exists": it(
        "p: Callable[[int], bool]",
        "if any(p(2 * k) for k in every(NATURALS)):\n"
        "    exhibit(2 * some(k for k in every(NATURALS) if p(2 * k)))\n"
        "    assert any(p(k) for k in every(NATURALS))",
    ),
    "a contract that calls twice in one condition": (
        "@proof(of=double)\ndef bounded(double: Callable[[int], int], n: int):\n"
        "    assert double(n) >= 0 and double(n) <= 2 * abs(n) and double(abs(n) + 1) > 0\n"
        "bounded.invariant()(so_far)\n"
        + it("n: int", "assert double(n) <= 2 * abs(n)", "using=[bounded]")
    ),
}

FALSE = {
    "a type whose == is not identity": (
        swapped("Done[int] | Pending", "int"),
        "the lemma's hypothesis holds: a == b",
    ),
    "1 and True": (
        it("f: Callable[[int | bool], int]", "use(equals_may_be_swapped, f, 1, True)"),
        "the lemma's hypothesis holds: a == b",
    ),
    "a contract that compares, at such a type": (
        "def same(a, b):\n    return a == b\n"
        "@lemma(of=same)\ndef total(same: Callable[..., bool], a: T, b: T):\n    same(a, b)\n"
        + it(
            "n: int", "assert not same(Pending(position=0), Pending(position=1))", "using=[total]"
        ),
        "whose == must be identity",
    ),
    "two types for one": (
        it("n: int", "use(equals_may_be_swapped, lambda x: 0, n, (n,))"),
        "where the type is int",
    ),
    "a quantifier over too few": (
        it(
            "p: Callable[[int], bool]",
            "assume(all(p(k) for k in every(NATURALS)))\nuse(all_holds_of_one, p, -1)",
        ),
        "the lemma's hypothesis holds",
    ),
    "a filter that lets 0 in": (summed("[x - 1 for x in xs if x != n]"), "each is positive"),
    "a hypothesis in steps": (
        it("n: int", "with steps():\n    assume(n > 0)"),
        "a hypothesis inside",
    ),
    "a variable of the steps": (
        it("n: int", "with steps():\n    m = n\nassert m == n"),
        "m, which is bound in steps()",
    ),
    "a return from the steps": (
        it("n: int", "with steps():\n    return\nassert False"),
        "`return`",
    ),
    "a false step": (it("n: int", "with steps():\n    assert n > 0\nassert n == n"), "n > 0"),
    "a witness that is none": (
        it("n: int", "exhibit(n)\nassert any(k * k == n for k in every(NATURALS))"),
        "can't prove",
    ),
    "a flag that is set by a turn that goes on": (
        "def has(xs):\n    found = False\n    for x in xs:\n        if x:\n"
        "            found = True\n            if x > 0:\n                continue\n"
        "            break\n    return found\n"
        + it("xs: list[int]", "assert has(xs) == any(x < 0 for x in xs)"),
        "found, which a loop changes",
    ),
    "a generator": (it("n: int", "assert n > n\nyield"), "a proof that is a generator"),
    "a contract that ranges over a type that it doesn't take": (
        "def is_small():\n    return all(a == b for a in every(T) for b in every(T))\n"
        "@lemma(of=is_small)\ndef total(is_small: Callable[[], bool]):\n    is_small()\n"
        + it("n: int", "is_small()", "using=[total]"),
        "must take a T",
    ),
}


def loaded(folder, text=""):
    (folder / "it.py").write_text(TOP + text)
    return {k: proof_spec_of(v) for k, v in runpy.run_path(str(folder / "it.py")).items()}


@pytest.mark.parametrize("text", TRUE.values(), ids=TRUE)
def test_it_is_proved(tmp_path, text):
    gap = ProverRun(1_000_000, 0).gap_in(loaded(tmp_path, text)["it"])
    assert gap is None, gap.reason


@pytest.mark.parametrize(("text", "words"), FALSE.values(), ids=FALSE)
def test_it_is_not_proved(tmp_path, text, words):
    assert words in ProverRun(100_000, 0).gap_in(loaded(tmp_path, text)["it"]).reason


def test_no_step_and_no_branch_of_the_steps_reaches_a_user(tmp_path):
    attempt, proof = ProverRun(1_000_000, 0), loaded(tmp_path)["has_steps"]
    assert attempt.gap_in(proof) is None
    [(reading, _)] = attempt.readings(proof)
    said = [(bool(fact.hypothesis), fact.guards) for fact in reading.statement.facts]
    assert said == [(True, ()), (False, ())]


def test_each_proof_is_proved_once_in_a_run(tmp_path, monkeypatch):
    proofs = loaded(tmp_path, summed("xs[1:]") + summed("xs[2:]").replace("def it", "def other"))
    asked = Counter()

    def counted(obligation, *args, **options):
        asked[obligation.mode.places[0], obligation.goal] += 1
        return solver.decided(obligation, *args, **options)

    monkeypatch.setattr(engine, "decided", counted)
    (ledger := tmp_path / "ledger").mkdir()
    for name in ("it", "a_sum_is_positive", "other"):
        result, _, _ = proving.prove(proofs[name], PROFILES["quick"], 0, None, ledger)
        assert result.verdict == "proved"
    shared = [n for (place, _), n in asked.items() if place == proofs["a_sum_is_positive"].place]
    assert set(shared) == {1}


def test_facts_that_contradict_each_other_prove_nothing(tmp_path, monkeypatch):
    """With a fault planted, by which each call of one function has the same symbol."""
    text = (
        "def same(n):\n    return n\n"
        "@lemma(of=same)\ndef it_is(same: Callable[[int], int], n: int):\n    assert same(n) == n\n"
        + it("n: int", "if n == 10**9:\n    assert same(0) + same(1) == 7", "using=[it_is]")
    )

    def forgetful(term):
        if term.op == "leaf" and getattr(term.args[0].op, "label", "") == "same":
            return smtlib.symbol("same", (), term.sort)
        if smtlib.is_interpreted(term) and term.args:
            return smtlib.make(term.op, tuple(map(forgetful, term.args)), term.sort)
        return smtlib.first_order(term)

    monkeypatch.setattr(solver, "first_order", forgetful)
    assert (
        "contradict each other" in ProverRun(100_000, 0).gap_in(loaded(tmp_path, text)["it"]).reason
    )


def test_theorem_4_2_applies_to_a_class_whose_indices_are_pairs(tmp_path):
    text = """
from compac.kernel import IRRATIONALS, RATIONALS, Presentation, ideal_point_erm, power, signed
from compac.theorems.continuous.ideal_point_erm import the_search_finds_the_first_fit
from compac.theory import LearningProblem, Semantics, NamedPoint

def depth(i, x): return min(x - i[0], i[1] - x)
def apart(i, j): return max(abs(i[0] - j[0]), abs(i[1] - j[1]))

BETWEEN = Presentation("between", power(REALS, 2), IRRATIONALS, lambda i, x: signed(depth(i, x)))
MEANING = Semantics(
    BETWEEN, lambda i, x: int(i[0] < x < i[1]), lambda a, b: abs(a - b), apart,
    lambda i, x: abs(depth(i, x)) / 2, lambda i, x: abs(depth(i, x)),
)

@lemma
def it(examples: Sequence[tuple[NamedPoint[Rational], int]], ends: tuple[Rational, Rational]):
    problem, listed = LearningProblem(MEANING, examples, ends), BETWEEN.indices.ideal_points
    N = NATURALS
    assume(all(any(apart(listed(k), ends) < tolerance(n) for k in every(N)) for n in every(N)))
    assume(all(abs(x.name(n) - x.point) < tolerance(n) for x, _ in examples for n in every(N)))
    assume(all(x.point != RATIONALS(k) for x, _ in examples for k in every(NATURALS)), "irrational")
    assume(problem.is_fitted_by(ends) and all(x.point not in ends for x, _ in examples))
    use(the_search_finds_the_first_fit, problem, 0)
    assert any(isinstance(ideal_point_erm(BETWEEN, problem.sample, f), Done) for f in every(N))

it.without("irrational", "A point may be on an ideal boundary.")
"""
    attempt, proof = ProverRun(1_000_000, 0), loaded(tmp_path, text)["it"]
    assert attempt.gap_in(proof) is None
    assert "no point is on the boundary" in attempt.gap_in(proof, proof.controls[0]).reason
