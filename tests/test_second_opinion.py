"""The searches beside the prover, and how their findings and its own are put together."""

import json
import textwrap

import pytest

from compac.claims.domains import Recording, Replay
from compac.claims.verdicts import HOLDS, REFUTED, UNDECIDED, ControlResult, EngineResult
from compac.engines.catalog import select
from compac.engines.results import read_results, results_document
from compac.engines.runner import Settings, run_claims
from compac.tools.report.site import pages
from compac.tools.summary import print_table, tally

HEAD = """
from collections.abc import Callable, Sequence

from compac.claims import assume, claim, every, lemma, proof, steps
from compac.kernel import NATURALS

BIG = 10**12 + 39

def double(n):
    total = 0
    for _ in range(n):
        total += 2
    return total
"""

DOUBLES = """
@proof(of=double, main=True)
def it(f, n: int):
    assume(n >= 0)
    assert f(n) == 2 * n
"""

WRONG = 'it.control(lambda n: 2 * n + 1, name="wrong")\n'
RIGHT = 'it.control(lambda n: n + n, name="right")\n'
LEMMA = "@lemma(of=double)\ndef total(f, n: int):\n    f(n)\n"
PROVED = EngineResult("proved", 1, 1, "no bound", strength="verified")


def guarded(statement):
    return (
        f"@proof\ndef it(n: int):\n    assert n == n + 0\n    if n == BIG:\n        {statement}\n"
    )


@pytest.fixture
def checked(tmp_path):
    def run(*parts, engine="all", profile="quick", jobs=1):
        (tmp_path / "mine.py").write_text(HEAD + "".join(map(textwrap.dedent, parts)))
        return run_claims(select([str(tmp_path / "mine.py")]), Settings(engine, profile, 0, jobs))

    return run


@pytest.fixture
def prover_says(monkeypatch):
    def say(result, **fates):
        controls = [ControlResult(name, fate, (), "its reason") for name, fate in fates.items()]
        monkeypatch.setattr("compac.engines.proving.prove", lambda *_: (result, controls, None))

    return say


def test_crosshair_finds_one_integer_and_its_recording_replays(checked, tmp_path):
    [result] = checked(guarded("assert [n - BIG] * 2 == [1, 1]"), engine="crosshair")
    found = result.engines["crosshair"]
    assert (found.verdict, found.recording) == ("refuted", "quick:1000000000039")
    [claim] = select([str(tmp_path / "mine.py")])[0].claims
    assert claim.run(Replay(Recording.parse(found.recording))).status == "failed"
    assert claim.run(Replay(Recording.parse("search:8"))).inputs == {"n": -1}


def test_crosshair_finds_a_function_to_go_with_the_integer(checked):
    stated = """
        @proof
        def it(learner: Callable[[Sequence[tuple[int, int]]], int], size: int, n: int):
            assume(size > 0)
            assert size > 0
            if n == BIG:
                a, b, c = [learner([(2 * i, 1)] * size) for i in range(3)]
                assert a == b or b == c or a == c
        """
    [result] = checked(stated, engine="crosshair", profile="standard")
    assert result.status == REFUTED


def test_crosshair_never_proves_a_proof_though_its_paths_end(checked):
    stated = (
        "@proof\ndef it(n: int):\n    assume(n > 0, 'a')\n    assert n >= 1\nit.without('a', '')"
    )
    [result] = checked(stated, engine="crosshair")
    assert (result.engines["crosshair"].verdict, result.status) == ("unrefuted", HOLDS)


@pytest.mark.parametrize(
    "statement",
    [
        "assert len([0] * BIG) == n",
        "assert len(range(BIG * BIG)) > n",
        "assert (lambda f: f(f, 9999))(lambda f, k: k == 0 or f(f, k - 1))",
        "assert sum(range(BIG)) > n",
        "assert any(k == n for k in every(NATURALS))",
        "found = any(k == n for k in every(NATURALS)); assert found",
    ],
)
def test_a_huge_integer_leaves_a_true_proof_proved(checked, prover_says, monkeypatch, statement):
    monkeypatch.setattr("compac.engines.second_opinion._SECONDS", 4)
    prover_says(PROVED)
    [result] = checked(guarded(statement).replace("@proof", "@lemma"))
    assert result.engines["crosshair"].verdict in ("unrefuted", "skipped")
    assert (result.engines["prover"], result.status) == (PROVED, HOLDS)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("assert n < 0", "refuted"),
        ("1 // (n - BIG)", "error"),
        ("with steps(): assert n < 0", "error"),
    ],
)
def test_a_plain_case_puts_the_prover_at_fault(checked, prover_says, statement, verdict):
    prover_says(PROVED)
    [result] = checked(guarded(statement))
    proving = result.engines["prover"]
    assert result.engines["crosshair"].verdict == verdict
    assert (proving.verdict, proving.strength) == ("error", "")
    assert "the prover is at fault" in proving.reason


def test_running_out_of_recursion_is_not_the_provers_fault(checked, prover_says):
    prover_says(PROVED)
    [result] = checked("@proof\ndef it(n: int):\n    f = lambda: f()\n    assert f()\n")
    assert (result.engines["hypothesis"].verdict, result.engines["prover"]) == ("error", PROVED)


FALSE_INVARIANT = "@it.invariant()\ndef so_far(total: int):\n    return total < 4\n"


def test_a_wrong_invariant_is_an_error_with_a_case_to_replay(compac, write):
    write("mine.py", HEAD + DOUBLES + WRONG + FALSE_INVARIANT)
    ran = compac("check", "mine.py", "--engine", "hypothesis", "--json")
    found = ran.json["claims"][0]["engines"]["hypothesis"]
    assert (ran.returncode, found["verdict"], found["recording"]) == (3, "error", "search:2")
    assert "the invariant so_far is wrong" in found["reason"]
    again = compac("check", "mine.py", "--replay", "search:2")
    assert again.returncode == 3 and "the invariant so_far is wrong" in again.stdout


def test_a_failure_comes_before_a_misstep(checked):
    stated = DOUBLES.replace("2 * n", "2 * n + (n == 9)")
    [result] = checked(stated, FALSE_INVARIANT, engine="hypothesis")
    assert result.status == REFUTED


@pytest.mark.parametrize(
    ("verdict", "fates", "merged", "status"),
    [
        ("proved", {"right": "unproved"}, "unproved", HOLDS),
        ("proved", {"right": "error"}, "error", UNDECIDED),
        ("proved", {"right": "survived"}, "survived", UNDECIDED),
        ("unproved", {}, "skipped", UNDECIDED),
        ("unrefuted", {}, "skipped", UNDECIDED),
    ],
)
def test_the_prover_settles_a_control_that_no_case_refutes(
    checked, prover_says, verdict, fates, merged, status
):
    prover_says(PROVED if verdict == "proved" else EngineResult(verdict), wrong="unproved", **fates)
    [result] = checked(DOUBLES, WRONG, RIGHT)
    assert [control.verdict for control in result.controls] == ["refuted", merged]
    assert result.status == status
    assert any("survived" in doubt for doubt in result.doubts) == (merged == "survived")


def test_with_no_prover_a_survivor_is_not_said_to_show_a_weak_claim(checked):
    [result] = checked(DOUBLES, RIGHT, engine="hypothesis")
    assert result.doubts == ["the control right survived: no case that was tried refutes it"]


def test_a_pin_is_tried_on_each_control(checked):
    late = 'it.control(lambda n: 0 if n == 40 else 2 * n, name="late")\nit.pin(n=40)\n'
    [result] = checked(DOUBLES, late, engine="hypothesis")
    assert result.controls[0].counterexample.startswith("n = 40")


@pytest.mark.parametrize(("is_confirmed", "fate"), [(True, "refuted"), (False, "skipped")])
def test_a_sampled_case_refutes_a_control_only_if_confirmed(
    checked, monkeypatch, tmp_path, is_confirmed, fate
):
    def confirms(*_):
        with (tmp_path / "asked").open("a") as log:
            log.write("x")
        return is_confirmed

    monkeypatch.setattr("compac.engines.proving.confirms", confirms)
    stated = DOUBLES.replace("n >= 0", "all(n + k >= 0 for k in every(NATURALS))")
    [result] = checked(stated, WRONG, "it.pin(n=1)\nit.pin(n=2)\nit.pin(n=3)", engine="hypothesis")
    assert result.controls[0].verdict == fate
    assert (tmp_path / "asked").read_text() == ("x" if is_confirmed else "xx")


def test_lemmas_and_unproved_controls_are_counted_apart(checked, prover_says, tmp_path, capsys):
    prover_says(PROVED, right="unproved")
    results = checked(DOUBLES, WRONG, RIGHT, LEMMA)
    assert [(r.role, r.status) for r in results] == [("main", HOLDS), ("lemma", HOLDS)]
    assert tally(results) == (
        "1 result, 1 claim: 1 verified, and 1 lemma. 1 of 2 controls refuted, 1 unproved."
    )
    assert tally(results[1:]) == "1 module of lemmas alone: 1 lemma."
    print_table(results)
    assert "unproved   right: its reason" in capsys.readouterr().out
    page = pages([], results, 0, "quick")["mine.html"]
    assert ">1 verified<" in page and ">1 lemma<" in page and "its reason" in page
    saved = tmp_path / "results.json"
    saved.write_text(json.dumps(results_document(results, 0, "quick")))
    assert read_results(saved)[0] == results


def test_results_with_no_roles_still_open(root):
    results, _, _ = read_results(root / "tests/fixtures/format-1/results.json")
    assert {result.role for result in results} == {"other"}


def test_a_file_of_lemmas_is_found_listed_and_shown(compac, write):
    write("mine/facts.py", "from compac.claims import lemma\ndouble = abs\n" + LEMMA)
    listed = compac("list", "mine")
    assert listed.stdout.split()[:2] == ["facts", "lemmas"]
    assert "0 results and 0 contracts, with 1 module of lemmas." in listed.stderr
    assert "Lemma total" in compac("show", "mine/facts.py").stdout
    ran = compac("check", "mine", "--engine", "hypothesis", "--json")
    assert (ran.returncode, ran.json["claims"][0]["role"]) == (0, "lemma")


UNIONS = """
from typing import Annotated
from compac.kernel import FiniteClass
from compac.strategies import finite_classes, sized

C = Annotated[FiniteClass, finite_classes(sized(5, proof=2))]

@claim
def at_most_twice_the_larger(a: C, b: C) -> None:
    d = max(a.vc_dimension(), b.vc_dimension())
    assume(d >= 2)
    assert FiniteClass(a.rows + b.rows).vc_dimension() <= 2 * d
"""


def test_a_ball_and_its_complement_are_found_and_crosshair_is_spared(checked):
    [result] = checked(UNIONS, profile="standard")
    assert [result] == checked(UNIONS, profile="standard", jobs=3)
    assert result.engines["crosshair"].reason == "another engine has already refuted it"
    assert ".vc_dimension() = 5\n# where 2 * d = 4" in result.engines["hypothesis"].counterexample
