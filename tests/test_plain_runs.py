"""What one plain run of a proof shows: missteps, samples, and the sides of a comparison."""

import runpy
import textwrap

import pytest

from compac.claims.claim import checkables
from compac.engines.explain import what_happened
from compac.kernel import CompacError

HEAD = """
from compac.claims import assume, claim, every, exhibit, lemma, proof, steps, unfold
from compac.kernel import NATURALS

def double(n):
    total = 0
    for _ in range(n):
        total += 2
    return total
"""

DOUBLES = """
@proof(of=double)
def it(f, n: int, spare: int):
    assert f(n) == 2 * n

it.control(lambda n: double(n) + 1, name="one_more")
"""


@pytest.fixture
def made(tmp_path):
    def make(*parts):
        path = tmp_path / "mine.py"
        path.write_text(HEAD + "".join(map(textwrap.dedent, parts)))
        return checkables(runpy.run_path(str(path))["it"])[0]

    return make


@pytest.fixture
def ran(made):
    def run(body, n):
        lines = textwrap.indent(textwrap.dedent(body), "    ")
        return made(f"@proof\ndef it(n: int):\n{lines}\n").run({"n": n})

    return run


def invariant(parameters, condition, name="so_far", options=""):
    return f"@it.invariant({options})\ndef {name}({parameters}):\n    return {condition}\n"


def test_each_invariant_of_a_loop_is_checked_and_none_refutes(made):
    right = invariant("total: int, done: int", "total == 2 * done")
    proof = made(DOUBLES, right, invariant("total: int", "total < 4", "second"))
    case = proof.run({"n": 3, "spare": 0})
    assert (case.status, case.checked) == ("telling", ["f(n) == 2 * n"])
    assert case.misstep.words.endswith(
        "mine.py:19: the invariant second is wrong: it is false after turn 2, with total = 4"
    )
    assert proof.run({"n": 1, "spare": 0}).misstep is None
    controlled = proof.run({"n": 3, "spare": 0}, proof.controls[0])
    assert (controlled.status, controlled.misstep) == ("failed", None)


@pytest.mark.parametrize(
    ("stated", "words"),
    [
        (invariant("total: int", "1 // total"), "it raised ZeroDivisionError"),
        (invariant("total: int", "None"), "it returns None"),
        (invariant("a: int, b: int, c: int", "True"), "no variable a"),
        (invariant("total: int", "True", options="decreases=lambda total: total"), "from 0 to 2"),
    ],
)
def test_other_slips_in_an_invariant_are_missteps(made, stated, words):
    case = made(DOUBLES, stated).run({"n": 2, "spare": 0})
    assert case.status == "telling" and words in case.misstep.words


def test_an_invariant_sees_variables_then_turns_then_inputs_then_renamed_variables(made):
    stated = invariant(
        "n: int, done: int, spare: int, sum_: int", "sum_ == 2 * done and spare == 7"
    )
    proof = made(DOUBLES, stated)
    [found] = proof.invariants
    assert found.sources_of(found.holds) == [
        ("variable", "n"),
        ("done", "done"),
        ("input", "spare"),
        ("variable", "total"),
    ]
    assert found.kinds == {"n": int, "total": int}
    assert proof.run({"n": 2, "spare": 7}).misstep is None
    assert "spare = 8" in proof.run({"n": 2, "spare": 8}).misstep.words


def test_a_variable_named_done_or_yielded_is_the_subjects(made):
    subject = """
        def has_zero(xs):
            done, yielded = False, 5
            for x in xs:
                if x == 0:
                    done = True
            return done

        @proof(of=has_zero)
        def it(has_zero, xs: list[int]):
            assert not has_zero(xs) or 0 in xs
        """
    stated = invariant("xs: list[int], done: bool, yielded: int", "yielded == 5 and not done")
    proof = made(subject, stated)
    assert proof.run({"xs": [1, 2]}).misstep is None
    assert "done = True" in proof.run({"xs": [1, 0]}).misstep.words


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ("assert n < 0", "mine.py:14: the step n < 0 is false"),
        ("1 // (n - 1)", "mine.py:14: a step raised ZeroDivisionError"),
    ],
)
def test_a_wrong_step_is_a_misstep_and_the_statement_goes_on(ran, step, words):
    body = f"\nwith steps():\n    {step}\n    assert n > 9\nassert n == 1"
    case = ran(body, 1)
    assert (case.status, case.checked) == ("telling", ["n == 1"])
    assert words in case.misstep.words
    assert ran(body, 0).status == "failed"


def test_steps_make_no_case_telling(ran):
    case = ran("with steps():\n    exhibit(n)\n    unfold(double, n)\n    assert n == n + 0", 1)
    assert (case.status, case.misstep) == ("dull", None)


def test_variables_bound_in_steps_do_not_outlive_them(ran):
    body = "with steps():\n    n = m = n + 1\n    assert n == 2\n"
    assert ran(body + "assert n == 1", 1).status == "telling"
    assert ran(body + "assert n == 5", 5).status == "telling"
    assert isinstance(ran(body + "assert m == 2", 1).error, UnboundLocalError)


def test_another_block_keeps_its_variables(ran):
    body = "from contextlib import nullcontext as steps\nwith steps():\n    n += 1\nassert n == 2"
    assert ran(body, 1).status == "telling"


FOUND = "any(k == n for k in every(NATURALS))"


@pytest.mark.parametrize(
    "body",
    [
        f"if not {FOUND}:\n    assert n > 0\n    assert n < 0",
        f"found = {FOUND}\nassert n > 0\nassert found",
        f"assert (found := {FOUND}) or n > 0\nassert found",
        f"found = {FOUND}\nwith steps():\n    assert n > 0\nassert found",
        "for k in every(NATURALS):\n    assert k >= 0\n    if k == n: return\nassert n < 0",
    ],
)
def test_a_failure_that_rests_on_a_sample_says_so(ran, body):
    case = ran(body, 99)
    assert (case.status, case.is_sampled) == ("failed", True)


@pytest.mark.parametrize(
    "before",
    [
        "assert all(k >= 0 for k in every(NATURALS))",
        f"with steps():\n    found = {FOUND}\n    assert found",
        f"with steps():\n    assert {FOUND}",
    ],
)
def test_a_sample_ends_with_its_assertion_or_its_steps(ran, before):
    case = ran(f"{before}\nassert n < 0", 99)
    assert (case.status, case.is_sampled, case.misstep) == ("failed", False, None)


def test_a_sample_in_an_invariant_stays_there(made):
    stated = invariant("n: int", FOUND) + invariant("total: int", "total < 6", "second")
    case = made(DOUBLES, stated).run({"n": 99, "spare": 0})
    assert (case.status, case.is_sampled) == ("telling", False)
    assert "the invariant second" in case.misstep.words


def test_only_a_lemma_with_a_subject_may_assert_nothing(made):
    assert made("@lemma(of=double)\ndef it(f, n: int):\n    f(n)\n").run({"n": 1}).status == "dull"
    for silent in ("@lemma\ndef it(n: int):", "@proof(of=double)\ndef it(f, n: int):"):
        with pytest.raises(CompacError, match="asserts nothing"):
            made(f"{silent}\n    double(n)\n").validate()


def test_a_failed_comparison_shows_each_side_that_it_worked_out_once(made):
    stated = """
        @claim
        def it(ks: list[int]):
            for _ in range(2):
                assert 0 < ks.pop() <= double(ks.pop()) < len(ks) + 9
        """
    ks = [5, 1, 4, 3, 2]
    assert what_happened(made(stated).run({"ks": ks}))[1:] == [
        "where ks.pop() = 4",
        "where double(ks.pop()) = 2",
    ]
    assert ks == [5]
