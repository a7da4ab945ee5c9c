"""Selecting, listing and showing theorems, and putting one's own code under their claims."""

import re
from pathlib import Path

import pytest

from compac.engines.catalog import SECTIONS, known_theorems, select
from compac.support.terminal import without_markup

THEOREMS = select([])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["chek"], "Did you mean check"),
        (["check", "ideal_point_emr"], "Did you mean ideal_point_erm"),
        (["check", "ideal_point_erm.finds_zero"], "Did you mean finds_zero_error"),
        (["show", "stepp_learner"], "Did you mean step_learner"),
        (["check", "."], "holds no claims"),
        (["check", ""], "no theorem is named"),
        (["check", "missing.py"], "there is no file"),
        (["check", "--jobs", "0"], "whole number from 1"),
        (["check", "--with", "a.py:b"], "--with needs one theorem"),
        (["check", "ball_laws", "--with", "a.py"], "FILE.py:NAME"),
        (["check", "real_apartness", "--replay", "nonsense"], "not a recording"),
        (["refute", "haltin", "a.py:b"], "Did you mean halting"),
        (["verify", "missing.json"], "can't be read"),
        ([], "COMMAND"),
    ],
)
def test_bad_usage_gets_status_2_and_a_way_out(compac, words, message):
    assert compac(*words).refused(message)


def test_a_claim_that_every_chosen_engine_skips_is_no_pass(compac):
    assert compac("check", "ball_laws", "--engine", "enumeration").returncode == 3


def test_contracts_are_counted_apart(compac):
    listed, ran = compac("list", "--json").json["theorems"], compac("list")
    sorts = [
        "lemmas" if one["lemmas"] == one["claims"] else "contract" if one["contract"] else "result"
        for one in listed
    ]
    assert [line.split()[:2] for line in ran.stdout.splitlines()] == [
        [name, sort] for name, sort in zip(known_theorems(), sorts, strict=True)
    ]
    assert listed == sorted(listed, key=lambda one: one["contract"])
    assert f"{sorts.count('result')} results and {sorts.count('contract')} contracts" in ran.stderr
    both = ["real_apartness", "ball_laws.formal_inclusion_is_inclusion", "--profile", "quick"]
    totals = compac("check", *both).stdout.splitlines()[-2:]
    assert [line.partition(":")[0] for line in totals] == [
        "1 result, 2 claims",
        "1 contract, 1 claim",
    ]
    claims = compac("check", *both, "--json").json["claims"]
    assert [claim.get("contract") for claim in claims] == [None, None, True]


def test_show(compac):
    shown = compac("show", "ideal_point_erm").stdout
    for part in (
        "Statement",
        "Not checked",
        "Source",
        "control skips_undecided_points",
        "bound of a proof",
        "fuel: int",
    ):
        assert part in shown
    assert "read to precision" in compac("show", "ideal_point_erm", "--trace").stdout
    assert "the case is telling" in compac("show", "tables", "--trace").stdout  # it has a helper
    assert (
        "the case is telling" in compac("show", "ball_laws", "--trace", "--json").json["trace"][-1]
    )


@pytest.mark.parametrize("theorem", THEOREMS, ids=lambda theorem: theorem.name)
def test_each_module_says_what_it_shows_and_what_it_does_not(theorem):
    assert set(SECTIONS[:4]) <= set(theorem.sections)
    assert {*theorem.related("Uses"), *theorem.related("Contrasts with")} <= set(known_theorems())
    assert all(control.why for claim in theorem.claims for control in claim.controls)


@pytest.mark.parametrize("theorem", THEOREMS, ids=lambda theorem: theorem.name)
def test_each_module_states_its_claims_and_leaves_the_budgets_to_the_profile(theorem):
    assert all(claim.proposition.endswith(".") for claim in theorem.claims)
    source = Path(theorem.module.__file__).read_text()
    assert not re.findall(r"\b(quick|deep)=|\.tuned\(", source)


def test_with_puts_a_users_function_under_the_claims(compac, write):
    write(
        "mine.py",
        """
        from compac.kernel import Done, compare
        def right(a, b, fuel):
            return compare(a, b, fuel)
        def wrong(a, b, fuel):
            return Done(1 if a(fuel - 1) > b(fuel - 1) else -1)
        """,
    )
    assert (
        compac(
            "check", "real_apartness", "--profile", "quick", "--with", "mine.py:right"
        ).returncode
        == 0
    )
    ran = compac("check", "real_apartness", "--profile", "quick", "--with", "mine.py:wrong")
    assert ran.returncode == 1 and "implementation='mine.py:wrong'" in ran.stdout
    yours, others = (
        ran.stdout.partition(w)[2].splitlines()[0] for w in ("Run on yours", "Left out")
    )
    claims = {theorem.selector(c) for theorem in select(["real_apartness"]) for c in theorem.claims}
    assert "order_is_right_and_comes_in_time" in yours and "any_two_reals" in yours
    assert all(
        (f"{name}," in f"{yours[:-1]},") != (f"{name}," in f"{others[:-1]},") for name in claims
    )
    replay = ran.stdout.partition("Replay it: compac ")[2].splitlines()[0].split()
    assert compac(*replay).returncode == 1
    assert compac("check", "real_apartness", "--with", "mine.py:rihgt").refused(
        "Did you mean right"
    )


@pytest.mark.parametrize("body", ["while True: pass", "import time; time.sleep(999)"])
def test_a_candidate_that_never_answers_is_reported_with_its_input(compac, write, body):
    write("mine.py", f"def equal(a, b):\n    a(3)\n    {body}\n")
    limit = ["--timeout", 1] if "sleep" in body else ["--steps", 1000]
    ran = compac("refute", "real-equality", "mine.py:equal", *limit)
    assert ran.returncode == 3 and "equal(<name read to precision 3" in ran.stdout
    assert ("1 seconds" if "sleep" in body else "1,000 steps") in ran.stdout


def test_a_certificate_is_tied_to_its_candidate_and_never_overwritten(compac, write, tmp_path):
    write("mine.py", "def equal(a, b):\n    return a(5) == b(5)\n")
    for _ in range(2):
        assert compac("refute", "real-equality", "mine.py:equal").returncode == 1
    assert sorted(path.name for path in tmp_path.glob("*.json")) == [
        "equal-2.certificate.json",
        "equal.certificate.json",
    ]
    assert compac(
        "refute", "real-equality", "mine.py:equal", "--output", "equal.certificate.json"
    ).refused("exists")
    write("mine.py", "def equal(a, b):\n    return a(50) == b(50)\n")
    changed = compac("verify", "equal.certificate.json")
    assert changed.returncode == 1 and "not the file that was refuted" in changed.stdout
    assert (
        compac("verify", "equal.certificate.json", "--candidate", "mine.py:equal").returncode == 1
    )


def test_an_exponent_of_several_letters_keeps_its_brackets():
    assert without_markup("$e^{λR} 2^{-n} x_{10}$") == "e^(λR) 2^-n x_10"
